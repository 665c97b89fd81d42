"""Pillow reads the pictures, and finds in them what the scene has."""

import io
import math

import numpy as np
import pytest
from built import EXAMPLE, build, cottage, run
from PIL import Image

RED = {"color": "#ff0000", "roughness": 1}


def rendered(scene, tmp_path, *flags, size="240x160"):
    build(scene, tmp_path / "out.png", "--size", size, *flags)
    return np.array(Image.open(tmp_path / "out.png"), float)


def box(id, material, position=(0, 1, 0), size=(2, 2, 2)):
    position, size = (dict(zip("xyz", v, strict=True)) for v in (position, size))
    transform = {"position": position, "scale": size}
    return {"id": id, "box": {}, "transform": transform, "slots": {"surface": material}}


def scene_of(*nodes, **materials):
    return {"resources": {"materials": materials}, "nodes": nodes}


def is_red(pixels):
    return pixels[..., 0] > 1.6 * np.maximum(pixels[..., 1], pixels[..., 2]) + 10


def camera(**fields):
    return {"id": "eye", "camera": fields, "transform": {"position": {"y": 1, "z": 6}}}


@pytest.mark.parametrize("view", ["south-east", "north", "top", "above"])
@pytest.mark.parametrize("away", [0, 300_000])
def test_a_view_frames_the_whole_subject(view, away, tmp_path):
    scene = scene_of(box("a", "red", (away, 1, away), (5, 2, 3)), red=RED)
    rows, columns = np.nonzero(is_red(rendered(scene, tmp_path, "--view", view)))
    assert min(rows.min(), columns.min(), 159 - rows.max(), 239 - columns.max()) > 5
    assert max(np.ptp(rows) / 160, np.ptp(columns) / 240) == pytest.approx(
        0.86, abs=0.03
    )


def test_a_camera_sees_what_its_lens_does_with_smooth_edges(tmp_path):
    lens = camera(perspective={"fieldOfView": 2 * math.atan(0.41)})
    pixels = rendered(
        scene_of(box("a", "red"), lens, red=RED), tmp_path, "--view", "eye"
    )
    # The face is 1 m each way at 5 m, so its edge is 39.02 pixels from the middle.
    assert np.count_nonzero(is_red(pixels[60])) == 78
    lens = camera(orthographic={"width": 6, "height": 4})
    scene = scene_of(box("a", "red", size=(2.025, 2, 2)), lens, red=RED)
    inside, edge, outside = rendered(scene, tmp_path, "--view", "eye")[60, 159:162, 2]
    assert inside + 40 < edge < outside - 40


def test_the_sun_casts_a_soft_shadow_and_corners_are_darker(tmp_path):
    scene = scene_of(
        box("floor", "grey", (0, 0.4, 0), (12, 0.8, 8)),
        box("tower", "red", (-2, 3.8, 1.5), (1, 6, 1)),
        red=RED,
        grey={"color": "#aaaaaa", "roughness": 1},
    )
    pixels = rendered(scene, tmp_path, "--view", "top", size="480x320")[40:-40, 60:-60]
    floor = np.where(is_red(pixels), np.nan, pixels[..., 1])
    lit = np.nanmedian(floor)
    rows, columns = np.nonzero(is_red(pixels))
    behind = floor[rows.min() - 25, columns.min() :]
    shade = behind.min()
    assert shade < 0.75 * lit
    assert np.count_nonzero((behind > shade + 8) & (behind < lit - 8)) >= 4
    # The tower hides some of the sky from the sunlit floor at its foot.
    assert floor[rows.max() + 2, int(columns.mean())] < lit - 5


def test_glass_shows_what_is_behind_it(tmp_path):
    def redness(opacity):
        pane = box("pane", "glass", (0, 1, 2), (3, 2, 0.01))
        glass = {"color": "#aaccee", "opacity": opacity, "roughness": 0.1}
        scene = scene_of(box("a", "red"), pane, camera(), red=RED, glass=glass)
        red, green, _ = rendered(scene, tmp_path, "--view", "eye")[70, 120]
        return red - green

    assert redness(1) < 0 < 30 < redness(0.3) < redness(0)


@pytest.mark.parametrize("suffix", ["png", "jpg", "webp"])
def test_a_texture_repeats_by_the_metre(suffix, tmp_path):
    stripes = np.zeros((64, 64, 3), np.uint8)
    stripes[:, :32, 0] = stripes[:, 32:, 2] = 255
    Image.fromarray(stripes).save(tmp_path / f"stripes.{suffix}")
    wall = {"start": {"x": -2}, "end": {"x": 2}}
    scene = scene_of(
        {"id": "level", "level": {}},
        {"id": "w", "parent": "level", "wall": wall, "slots": {"interior": "striped"}},
        camera(orthographic={"width": 6, "height": 4}),
        striped={"texture": {"uri": f"stripes.{suffix}", "repeatU": 2}, "roughness": 1},
    )
    row = is_red(rendered(scene, tmp_path, "--view", "eye", "--assets", tmp_path)[60])
    assert np.count_nonzero(row[1:] & ~row[:-1]) == 8
    (tmp_path / f"stripes.{suffix}").write_bytes(
        (tmp_path / f"stripes.{suffix}").read_bytes()[:40]
    )
    assert "texture-missing" in build(
        scene, tmp_path / "out.png", "--size", "8x8", "--assets", tmp_path
    )


def test_from_above_the_roof_is_off(tmp_path):
    roof = [
        {
            "id": "roof",
            "parent": "level",
            "roof": {},
            "transform": {"position": {"y": 2.5}},
        },
        {"id": "slopes", "parent": "roof", "roofSegment": {"followsWalls": True}},
    ]
    roof[0]["slots"] = {"top": "slate"}
    rug = {**box("rug", "red", (4, 0.1, 2), (2, 0.1, 2)), "parent": "level"}
    scene = scene_of(*cottage(), *roof, rug, red=RED, slate={"color": "#445566"})
    assert np.count_nonzero(is_red(rendered(scene, tmp_path, "--view", "top"))) == 0
    assert np.count_nonzero(is_red(rendered(scene, tmp_path, "--view", "above"))) > 500


def test_equal_scenes_give_equal_bytes(client, tmp_path):
    served = client.import_session(EXAMPLE).export("png", width=400, height=300)
    assert Image.open(io.BytesIO(served)).size == (400, 300)
    for threads in ("1", "4"):
        build(EXAMPLE, tmp_path / "out.png", "--size", "400x300", "--threads", threads)
        assert (tmp_path / "out.png").read_bytes() == served


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--size 5000x100", "at most 4096"),
        ("--size 4096x4096 --samples 33", "samples may be at most 32"),
        ("--size 12", "must be a width and a height"),
        ("--view north --view south", "only one view"),
        ("--view plans", 'there is no view "plans"; give above'),
    ],
)
def test_options_past_their_limits_are_refused(flags, message, tmp_path):
    assert (
        message
        in run("build", EXAMPLE, "-o", tmp_path / "out.png", *flags.split()).stderr
    )


def test_a_house_on_a_slope_is_framed_down_to_its_foot(tmp_path):
    heights = [5 - 2.5 * row for row in range(5) for _ in range(5)]
    terrain = {"origin": {"x": -6, "z": -6}, "spacing": 3, "columns": 5}
    site = {"id": "site", "site": {"terrain": {**terrain, "heights": heights}}}
    scene = scene_of(site, box("a", "red", (0, 1, 0), (4, 8, 6)), red=RED)
    rows, _ = np.nonzero(is_red(rendered(scene, tmp_path, "--view", "south")))
    assert rows.max() < 155
