"""`python -m lintel.batch` on two Dask workers. `lintel batch` is its oracle."""

import signal
from collections.abc import Iterator
from pathlib import Path
from subprocess import PIPE

import pytest
import s3fs
from rebuilding import (
    NATIVE,
    PYTHON,
    assert_same,
    counts_in,
    environment,
    fill,
    many_scenes,
    outputs_in,
    read_lines,
    report_in,
    run,
    started,
    until,
)
from services import dask_cluster, is_building, s3_server


def test_a_stalled_worker_costs_nothing_and_a_lost_scheduler_ends_the_job(
    tmp_path: Path,
) -> None:
    scenes, out = fill(tmp_path / "in", many_scenes(200)), tmp_path / "out"
    run(*NATIVE, scenes, "-o", tmp_path / "whole")
    env = environment(DASK_DISTRIBUTED__SCHEDULER__WORKER_TTL="1s")
    with dask_cluster(tmp_path, env) as cluster:
        command = (*PYTHON, scenes, "-o", out, "--scheduler", cluster.address)
        with started(*command, stdout=PIPE) as job:
            read_lines(job, 1)
            until(lambda: is_building(cluster.workers[0]))
            cluster.workers[0].send_signal(signal.SIGSTOP)
            assert counts_in(job.communicate()[0]) == (198, 0, 2)
        assert_same(out, tmp_path / "whole")

        env = environment(DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT="3s")
        flags = ("--units=ft", "--chunk=1")
        with started(*command, *flags, env=env, stdout=PIPE, stderr=PIPE) as job:
            read_lines(job, 1)
            cluster.scheduler.kill()
            assert "lost the scheduler" in job.communicate()[1]
        assert job.returncode == 1
        assert sum(entry["status"] == "built" for entry in report_in(out)) == 198


@pytest.fixture
def s3_env(tmp_path_factory: pytest.TempPathFactory) -> Iterator[dict[str, str]]:
    with s3_server(tmp_path_factory.mktemp("s3")) as env:
        yield env


@pytest.fixture
def s3(s3_env: dict[str, str], monkeypatch: pytest.MonkeyPatch) -> s3fs.S3FileSystem:
    """It has the bucket "plans"."""
    monkeypatch.setattr("os.environ", s3_env)
    system = s3fs.S3FileSystem(
        endpoint_url=s3_env["AWS_ENDPOINT_URL"],
        key=s3_env["AWS_ACCESS_KEY_ID"],
        secret=s3_env["AWS_SECRET_ACCESS_KEY"],
        use_listings_cache=False,
    )
    system.mkdir("plans")
    return system


@pytest.mark.services
def test_three_shards_in_s3_equal_one_run_despite_kills(
    tmp_path: Path, s3: s3fs.S3FileSystem, s3_env: dict[str, str]
) -> None:
    files = many_scenes(1000)
    scenes, whole = fill(tmp_path / "in", files), tmp_path / "whole"
    run(*NATIVE, scenes, "-o", whole)
    files[".hidden/0.json"] = files["0/0.json"]

    def built_in_first_shard() -> int:
        return s3.cat_file("plans/out/report-0-of-3.jsonl").count(b'"status":"built"')

    stranger = {**s3_env, "AWS_SECRET_ACCESS_KEY": "wrong"}
    refused = run(*PYTHON, "s3://plans/in", "-o", "s3://plans/out", env=stranger)
    assert refused.stderr.startswith("error: PermissionError: s3://plans/in: ")

    with dask_cluster(tmp_path, s3_env) as cluster:
        # As late as can be: SeaweedFS 4.18 holds up writes for its first 15 s.
        s3.pipe({f"plans/in/{name}": text.encode() for name, text in files.items()})
        spread = (*PYTHON, "--scheduler", cluster.address, "-o", "s3://plans/out")
        first = (*spread, "s3://plans/in", "--shard=0/3")
        with started(*first, env=s3_env, stdout=PIPE) as job:
            read_lines(job, 160)
        kept = built_in_first_shard()
        built, unchanged, _ = counts_in(run(*first, env=s3_env).stdout)
        assert 0 < kept == unchanged < unchanged + built == built_in_first_shard()

        run(*spread, "s3://plans/in/*/*.json", "--shard=1/3", env=s3_env)

        last = (*spread, "s3://plans/in/", "--shard=2/3")
        with started(*last, env=s3_env, stdout=PIPE) as job:
            read_lines(job, 100)
            until(lambda: is_building(cluster.workers[0]))
            cluster.workers[0].kill()
            assert counts_in(job.communicate()[0])[0] > 250

    out = tmp_path / "out"
    s3.get("plans/out", str(out), recursive=True)
    assert len(outputs_in(out)) == 990
    assert sum("JSON" in entry.get("error", "") for entry in report_in(out)) == 10
    assert_same(out, whole)
