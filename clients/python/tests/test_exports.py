"""Export options and textures. `lintel build` is the oracle."""

import subprocess
from pathlib import Path

import pytest
from support import HOUSE, PROGRAM, Server, png_of

import lintel


def files_in(folder: Path) -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.filterwarnings("ignore::lintel.ExportWarning")
@pytest.mark.parametrize(
    ("format", "flags", "options"),
    [
        ("glb", "--animations", {"animations": True, "compress": False}),
        ("glb", "--profile pascal", {"profile": "pascal"}),
        ("pascal.json", "", {}),
        ("ifc", "--omit roofs,items", {"omit": ["roofs", "items"]}),
        ("svg", "--levels upper", {"levels": ["upper"]}),
        ("obj", "--levels upper", {"levels": ["upper"]}),
        ("stl", "--scale 50", {"scale": 50}),
        ("3mf", "--stack --min-thickness 1", {"stack": True, "min_thickness": 1}),
        ("dxf", "--view north --view roof", {"views": ["north", "roof"]}),
        ("pdf", "--feet --paper letter", {"feet": True, "paper": "letter"}),
        ("png", "--size 64x48 --samples 2", {"width": 64, "height": 48, "samples": 2}),
        ("bill.csv", "--properties maker", {"properties": ["maker"]}),
        ("csv", "--by level,kind", {"group_by": ["level", "kind"]}),
    ],
)
def test_options_do_what_the_flags_do(
    format: str,
    flags: str,
    options: lintel.ExportOptions,
    client: lintel.Client,
    tmp_path_factory: pytest.TempPathFactory,
) -> None:
    built, saved = tmp_path_factory.mktemp("built"), tmp_path_factory.mktemp("saved")
    name = f"model.{format}"
    command = [str(PROGRAM), "build", HOUSE, "-o", built / name, *flags.split()]
    subprocess.run(command, check=True)
    client.import_session(HOUSE).save(saved / name, **options)
    assert files_in(saved) == files_in(built)
    assert client.build(HOUSE, format, **options).content == (built / name).read_bytes()


def test_an_obj_names_the_mtl_beside_it(
    session: lintel.Session, tmp_path: Path
) -> None:
    session.save(tmp_path / "a.b.obj")
    session.save(tmp_path / "c.obj", material_file="paint.mtl")
    files = files_in(tmp_path)
    assert files["a.b.obj"].startswith(b"mtllib a.b.mtl\n")
    assert files["c.obj"].startswith(b"mtllib paint.mtl\n")
    assert files["a.b.mtl"] == files["paint.mtl"] == session.export("mtl")


def test_what_a_file_lacks_is_a_warning_at_the_call(session: lintel.Session) -> None:
    with pytest.warns(lintel.ExportWarning, match="the print is empty") as issued:
        session.export("stl", omit=["walls"])
    [warning] = issued
    assert warning.filename == __file__
    assert warning.message.diagnostic.code == "nothing-solid"


def test_a_wrong_option_is_explained(session: lintel.Session) -> None:
    with pytest.raises(lintel.InvalidError, match="did you mean 'levels'"):
        session.export(level=["ground"])
    with pytest.raises(lintel.InvalidError, match=r"\.glb file has no option scale"):
        session.export(scale=100)


def test_the_image_of_a_texture_is_read_whole(tmp_path: Path) -> None:
    (tmp_path / "oak.png").write_bytes(content := png_of(700))
    assert len(content) > 1 << 20
    with (
        Server("--in-memory", "--assets", tmp_path) as server,
        lintel.Client(server.address) as client,
    ):
        assert client.read_image("/oak.png") == lintel.Image(content, "image/png")
        with pytest.raises(lintel.NotFoundError):
            client.read_image("/ash.png")
