"""`python -m lintel.batch` without a cluster. `lintel batch` is its oracle."""

import json
import os
import pty
import sys
import zipfile
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE

import pytest
from rebuilding import (
    NATIVE,
    PYTHON,
    assert_same,
    counts_in,
    fill,
    many_scenes,
    outputs_in,
    peak_memory,
    report_in,
    run,
    scene_of,
    slow_scene,
    started,
    until,
)
from support import HOUSE, PROGRAM, png_of


@pytest.fixture
def out(tmp_path: Path) -> Path:
    return tmp_path / "out"


@pytest.fixture
def one(tmp_path: Path) -> Path:
    return fill(tmp_path / "one", {"a.json": scene_of(1)})


def test_ifc_files_are_scenes_unless_lintel_exported_them(
    tmp_path: Path, one: Path, out: Path
) -> None:
    run(PROGRAM, "build", one / "a.json", "-o", one / "a.ground.ifc")
    exported = (one / "a.ground.ifc").read_text()
    other = exported.replace("'Lintel'", "'Other'")
    fill(one, {"a.ifc": other, "a.other.ifc": other, "b.ifc": exported})
    run(*PYTHON, one, "-o", out)
    assert outputs_in(out).keys() == {"a.glb", "a.other.glb", "b.glb"}
    run(*NATIVE, one, "-o", tmp_path / "native")
    assert_same(out, tmp_path / "native")


def test_either_command_resumes_a_job_that_was_killed(
    tmp_path: Path, out: Path
) -> None:
    scenes, whole = fill(tmp_path / "in", many_scenes(200)), tmp_path / "whole"
    run(*NATIVE, scenes, "-o", whole)
    with started(*PYTHON, scenes, "-o", out, "--threads=1", "--chunk=10"):
        until(lambda: len(report_in(out)) > 60)
    kept = sum(entry["status"] == "built" for entry in report_in(out))
    assert kept < 198
    assert counts_in(run(*PYTHON, scenes, "-o", out).stdout) == (198 - kept, kept, 2)
    assert_same(out, whole)
    assert counts_in(run(*NATIVE, scenes, "-o", out).stdout) == (0, 198, 2)
    assert counts_in(run(*PYTHON, scenes, "-o", whole).stdout) == (0, 198, 2)


@pytest.mark.parametrize(
    "command", [NATIVE, (*PYTHON, "--chunk=5")], ids=["native", "python"]
)
def test_memory_does_not_grow_with_the_scenes(
    command: tuple[str, ...], tmp_path: Path
) -> None:
    """To keep the inputs or the outputs of 100 more would take 20 MB."""
    nodes = [{"id": f"g{i}", "name": "x" * 200, "group": {}} for i in range(1000)]
    scene = json.dumps({"nodes": nodes})

    def peak_for(count: int) -> int:
        files = {f"{i}.json": scene for i in range(count)}
        scenes, out = fill(tmp_path / f"in{count}", files), tmp_path / f"out{count}"
        peak = peak_memory(
            *command, scenes, "-o", out, "--format=lintel", "--threads=2"
        )
        assert (out / "0.lintel").stat().st_size > 200_000
        return peak

    assert peak_for(120) - peak_for(20) < 5e6


def test_shards_are_those_of_the_program(tmp_path: Path, out: Path) -> None:
    scenes = fill(tmp_path / "in", {**many_scenes(30), "é.json": scene_of(1)})
    run(*NATIVE, scenes, "-o", tmp_path / "whole")
    for shard in ("0/3", "1/3", "2/3"):
        built, *_ = counts_in(run(*PYTHON, scenes, "-o", out, "--shard", shard).stdout)
        again = run(*NATIVE, scenes, "-o", out, "--shard", shard)
        assert counts_in(again.stdout) == (0, built, 0)
    assert_same(out, tmp_path / "whole")


def test_only_what_has_changed_is_built_and_compared(tmp_path: Path) -> None:
    names = ["same", "longer", "broken", "gone", "spoilt", "lost"]
    scenes = fill(tmp_path, {f"{name}.json": scene_of(1) for name in names})
    out = scenes / "out"
    assert run(*PYTHON, scenes, "-o", out).returncode == 0
    fill(scenes, {"longer.json": scene_of(2), "broken.json": ""})
    fill(scenes, {"new.json": scene_of(1), "out/stray.json": ""})
    fill(out, {"spoilt.glb": "x", "same.glb.12.part": "x"})
    (scenes / "gone.json").unlink()
    (out / "lost.glb").unlink()
    with (out / "report.jsonl").open("a") as report:
        report.write('{"scene":"cut sh')
    second = run(*PYTHON, scenes, "-o", out, "--compare", out / "report.jsonl")
    assert (second.returncode, counts_in(second.stdout)) == (1, (4, 1, 1))
    size = "2 nodes and 12 triangles"
    assert second.stdout.splitlines()[-4:] == [
        f"changed: broken.json: was {size}, now failed",
        f"changed: longer.json: was {size}, now {size}",
        "new: new.json",
        "gone: gone.json",
    ]
    outputs = outputs_in(out)
    assert outputs["spoilt.glb"] == outputs["lost.glb"] == outputs["same.glb"]
    assert not outputs.keys() & {"broken.glb", "same.glb.12.part"}
    in_feet = run(*PYTHON, scenes, "--units", "ft", "-o", out)
    assert counts_in(in_feet.stdout) == (5, 0, 1)


@pytest.mark.parametrize(
    "words",
    [
        ["{}/*/plan*", "--format", "lintel.json", "--units=cm"],
        ["--compress", "{}/b/", "{}/b/#1.json"],
        ["--manifest", "{}/lists/all.txt"],
    ],
)
def test_scenes_are_found_and_named_as_by_the_program(
    words: list[str], tmp_path: Path, out: Path
) -> None:
    names = ["a/plan.json", "b/plan.lintel.json", 'b/é "x" [1].JSON', "b/#1.json"]
    names += ["b/notes.txt", "b/.old/x.json", ".c/plan.json", "lists/.x/odd.txt"]
    scenes = fill(tmp_path / "in", {n: scene_of(i + 1) for i, n in enumerate(names)})
    manifest = "\ufeff# Three\r\n../a/plan.json\r\n\r\nnone.json\r\n.x/odd.txt"
    fill(scenes, {"lists/all.txt": manifest})
    words = [word.format(scenes) for word in words]
    expected = run(*NATIVE, *words, "-o", tmp_path / "native")
    ended = run(*PYTHON, *words, "-o", out)
    assert (ended.returncode, ended.stderr) == (expected.returncode, expected.stderr)
    assert len(outputs_in(out)) >= 2
    assert_same(out, tmp_path / "native")


@pytest.mark.parametrize(
    "flags",
    [
        "--format=glb --animations --profile pascal --omit roofs --omit items --rooms",
        "--format=stl --scale 100 --per-level",
        "--format=obj --levels ground,upper --per-level",
        "--format=csv --by level,kind --clashes",
        "--format=pascal.json",
        "--format=ifc",
        "--format=svg --levels upper",
    ],
)
def test_flags_shape_the_outputs_as_for_the_program(
    flags: str, tmp_path: Path, out: Path
) -> None:
    run(*NATIVE, HOUSE, *flags.split(), "-o", tmp_path / "native")
    assert counts_in(run(*PYTHON, *flags.split(), HOUSE, "-o", out).stdout) == (1, 0, 0)
    assert_same(out, tmp_path / "native")


def test_the_files_of_a_scene_come_and_go_together(one: Path, out: Path) -> None:
    def counts() -> tuple[int, ...]:
        ended = run(*PYTHON, one, "-o", out, "--format=obj", "--per-level")
        return counts_in(ended.stdout)

    assert (counts(), counts()) == ((1, 0, 0), (0, 1, 0))
    whole = outputs_in(out)
    assert whole.keys() == {"a.l.obj", "a.l.mtl"}
    (out / "a.l.mtl").rename(out / "a.l.mtl.12.part")
    assert (counts(), outputs_in(out)) == ((1, 0, 0), whole)
    fill(one, {"a.json": scene_of(1).replace('"l"', '"m"')})
    assert (counts(), outputs_in(out).keys()) == ((1, 0, 0), {"a.m.obj", "a.m.mtl"})
    fill(one, {"a.json": ""})
    assert (counts(), outputs_in(out)) == ((0, 0, 1), {})


def test_a_report_cannot_have_other_files_removed(one: Path, out: Path) -> None:
    entry = {"scene": "a.json", "status": "built", "files": ["../one/a.json", "b.glb"]}
    fill(out, {"report.jsonl": json.dumps(entry), "b.glb": ""})
    assert counts_in(run(*PYTHON, one, "-o", out).stdout) == (1, 0, 0)
    assert (one / "a.json").exists()
    assert outputs_in(out).keys() == {"a.glb", "b.glb"}


def test_a_scene_is_rebuilt_when_a_texture_of_its_changes(
    tmp_path: Path, one: Path, out: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    def counts(command: tuple[str, ...]) -> tuple[int, ...]:
        flags = ("--assets", "assets", "--catalogue", "catalogue.json")
        return counts_in(run(*command, one, "-o", out, *flags).stdout)

    monkeypatch.chdir(tmp_path)
    paint = {"materials": {"default:wall/edge": {"texture": {"uri": "/oak.png"}}}}
    fill(tmp_path, {"catalogue.json": json.dumps(paint), "assets/other.png": ""})
    fill(one, {"bare.json": json.dumps({"nodes": []})})
    assert counts(PYTHON) == (2, 0, 0)
    assert [entry.get("references") for entry in report_in(out)] == [["/oak.png"], None]
    (tmp_path / "assets/oak.png").write_bytes(image := png_of(2))
    assert (counts(PYTHON), counts(NATIVE)) == ((1, 1, 0), (0, 2, 0))
    assert image in outputs_in(out)["a.glb"]


def test_no_name_leaves_the_folder(tmp_path: Path) -> None:
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
        for name in ("in/a.json", "in/../../up.json", "in/two\nlines.json"):
            archive.writestr(name, scene_of(1))
        archive.writestr("in/list", "../../up.json")
    folder, manifest = (f"zip://{n}::{tmp_path}/in.zip" for n in ("in", "in/list"))
    ended = run(*PYTHON, folder, "--manifest", manifest, "-o", tmp_path / "x/y/out")
    assert outputs_in(tmp_path).keys() == {"in.zip", "x/y/out/a.glb", "x/y/out/up.glb"}
    assert "two\\x0alines.json: its name cannot" in ended.stderr


def test_a_scene_that_stalls_costs_only_itself(one: Path, out: Path) -> None:
    fill(one, {"slow.json": slow_scene()})
    ended = run(*PYTHON, one, "-o", out, "--timeout", "2s", "--chunk=2")
    assert counts_in(ended.stdout) == (1, 0, 1)
    assert "slow.json: it took over 2s" in ended.stderr


def test_a_task_that_dies_is_split_and_tried_again(
    tmp_path: Path, one: Path, out: Path
) -> None:
    """The program dies twice with one scene, and every time with another."""
    script = f"""#!/bin/sh
        for word; do case $word in --manifest=*) list=${{word#*=}};; esac; done
        if grep -q cursed "$list"; then echo >>{tmp_path}/tries; kill -9 $$; fi
        if grep -q flaky "$list" && mkdir {tmp_path}/once; then kill -9 $$; fi
        exec {PROGRAM} "$@"
    """
    program = fill(tmp_path, {"dying": script}) / "dying"
    program.chmod(0o755)
    fill(one, {"cursed.json": scene_of(1), "flaky.json": scene_of(1)})
    run(*PYTHON, one, "-o", out, "--program", program, "--chunk=3", "--retries=1")
    errors = [entry.get("error") for entry in report_in(out)]
    assert errors == [None, "`lintel batch` ended with the status -9", None]
    assert (tmp_path / "tries").read_text() == "\n" * 3


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["--shard", "3/3"], 2, "must be I/N"),
        (["--colour", "red"], 2, "--colour"),
        (["--format", "../glb"], 2, "must be a format's suffix"),
        (["--units", "m", "{}"], 2, "give the inputs before the flags"),
        (["--assets", "memory://assets"], 2, "every worker can read"),
        (["--scale", "100"], 1, "has no option scale"),
        (["--sessions"], 2, "only `lintel batch`"),
        (["--program", "{}/none"], 1, "cannot find the program"),
        (["{}/*.none"], 1, "matches no file"),
        (["{}/a.lintel"], 1, "would both be written to a.glb"),
        (["{}/../out/b.lintel", "--format=lintel"], 1, "its own output"),
    ],
)
def test_a_wrong_command_changes_nothing(
    words: list[str], status: int, message: str, one: Path, out: Path
) -> None:
    ended = run(*PYTHON, "-o", out, one, *(word.format(one) for word in words))
    assert ended.returncode == status
    [line] = ended.stderr.splitlines()
    assert message in line
    assert not out.exists()


def test_the_extra_is_optional(one: Path, out: Path) -> None:
    code = (
        "import runpy, sys\n"
        "sys.modules.update(fsspec=None, xxhash=None, distributed=None)\n"
        "import lintel\n"
        "runpy.run_module('lintel.batch', run_name='__main__')"
    )
    ended = run(sys.executable, "-c", code, one, "-o", out)
    assert ended.returncode == 1
    assert ended.stderr.endswith("fsspec and xxhash: install the extra lintel[batch]\n")


def test_a_terminal_gets_a_bar(one: Path, out: Path) -> None:
    screen, terminal = pty.openpty()
    with started(*PYTHON, one, "-o", out, stdout=PIPE, stderr=terminal) as job:
        os.close(terminal)
        said, _ = job.communicate()
    drawn = b""
    with os.fdopen(screen, "rb", buffering=0) as file, suppress(OSError):
        while block := file.read(4096):
            drawn += block
    assert b"#] 1/1" in drawn
    assert said.startswith("1 built")
