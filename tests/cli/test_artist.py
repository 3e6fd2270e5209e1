"""Pivots, nine-slices, clips, strips and fonts, from a project file."""
import base64
import gzip
import json
import plistlib
from pathlib import Path

import numpy as np
import tap
from PIL import Image
from workshop import cli, looks_same, noise, on_canvas, read_frames, rebuild, save, solid, write_project


def export(settings, **atlas):
    cli("export", write_project("p.snug", ["art"], settings, **atlas))


def read_json(name):
    return json.loads(Path("out", name).read_text())


def panel(width=40, height=30):
    """Borders of 6, 4, 8 and 5 round a plain middle."""
    return (
        noise(15, 10).repeat([1] * 6 + [width - 14] + [1] * 8, 1).repeat([1] * 4 + [height - 9] + [1] * 5, 0)
    )


def test_a_folders_pivot_is_measured_on_the_untrimmed_canvas():
    for number in range(8):
        save(f"art/run/{number}.png", on_canvas(noise(5, 9, number), 21, 30, number, 3))
    export({"scale": "50,100"}, edits={"art/run": {"pivot": "0.5,1"}})
    for name, anchor in ("art.plist", "{0.5,0}"), ("art@0.5x.plist", "{0.477273,0}"):
        frames = plistlib.loads(Path("out", name).read_bytes())["frames"]
        assert [frame["anchor"] for frame in frames.values()] == [anchor] * 8


def test_nine_slices_are_neither_trimmed_nor_turned():
    save("art/panel.png", on_canvas(noise(20, 8), 24, 12, 2, 2))
    cli(
        "export",
        write_project(
            "p.snug",
            ["art"],
            {"target": "binary", "max-size": "12x24"},
            edits={"art/panel.png": {"nine-slice": "5,5,5,5"}},
        ),
        status=1,
    )
    export({"target": "egret", "scale": "50,100,200"}, edits={"art/panel.png": {"nine-slice": "5,5,5,5"}})
    frames = [read_json(f"art{scale}.json")["frames"]["panel_png"] for scale in ("@0.5x", "", "@2x")]
    assert [(frame["w"], frame["scale9grid"]) for frame in frames] == [
        (12, "3,3,6,1"),
        (24, "5,5,14,2"),
        (48, "10,10,28,4"),
    ]


def test_markers_are_stripped_and_drawn_again():
    marked = on_canvas(panel(), 42, 32, 1, 1)
    marked[0, 7:33] = marked[5:26, 0] = (0, 0, 0, 255)
    save("art/box.9.png", marked)
    export({"target": "cocos2d,egret", "scale": "100,200"})
    frames = read_frames("out")
    assert looks_same(rebuild(frames["box.9.png"]), marked) and looks_same(
        rebuild(frames["box_png"]), panel()
    )
    assert read_json("art.json")["frames"]["box_png"]["scale9grid"] == "6,4,26,21"
    doubled = rebuild(read_frames("out", "@2x")["box.9.png"])
    assert doubled.shape[:2] == (62, 82) and np.flatnonzero(doubled[0, :, 3]).tolist() == list(range(13, 65))


def test_a_shrunk_nine_slice_stretches_back_exactly():
    save("art/box.png", panel(200, 120))
    export(
        {"target": "egret", "shrink": True, "scale": "50,100,200"},
        edits={"art/box.png": {"nine-slice": "6,4,8,5"}},
    )
    small = rebuild(read_frames("out")["box_png"])
    x, y, w, h = map(int, read_json("art.json")["frames"]["box_png"]["scale9grid"].split(","))
    wide, high = 200 - small.shape[1] + w, 120 - small.shape[0] + h
    columns = [*range(x), *(x + i * w // wide for i in range(wide)), *range(x + w, small.shape[1])]
    rows = [*range(y), *(y + i * h // high for i in range(high)), *range(y + h, small.shape[0])]
    assert max(small.shape) < 24 and looks_same(small[rows][:, columns], panel(200, 120))
    assert read_frames("out", "@2x")["box_png"].w < 48 and read_frames("out", "@0.5x")["box_png"].w < 24


def clips():
    return read_json("art.json")["mc"]


def test_numbered_files_become_clips_that_can_be_edited():
    for number in 1, 2, 10:
        save(f"art/run_{number}.png", noise(4 + number, 4))
    save("art/lonely7.png", noise(3, 3))

    def widths(clip):
        return [
            (read_json("art.json")["res"][step["res"]]["w"], step.get("duration", 1))
            for step in clip["frames"]
        ]

    export({"target": "egret-movieclip"})
    assert widths(clips()["run"]) == [(5, 1), (6, 1), (14, 1)] and clips()["run"]["frameRate"] == 12

    steps = [
        {"frame": "art/run_2.png", "hold": 3, "label": "start"},
        {"frame": "art/run_1.png", "hold": 0},
        {"frame": "art/deleted.png"},
    ]
    export(
        {"target": "egret-movieclip"},
        clips=[{"name": "sprint", "follows": "run", "rate": 30, "steps": steps}],
    )
    assert "run" not in clips() and widths(clips()["sprint"]) == [(6, 3), (14, 1)]
    assert clips()["sprint"]["labels"][0]["name"] == "start"


def test_a_gif_becomes_a_clip_with_its_timing():
    Path("art").mkdir()
    frames = [Image.new("RGB", (4, 4), colour) for colour in ("red", "lime", "blue")]
    frames[0].save("art/blink.gif", save_all=True, append_images=frames[1:], duration=[100, 50, 200])
    export({"target": "cocos2d,egret-movieclip"})
    assert clips()["blink"]["frameRate"] == 20 and [
        step.get("duration", 1) for step in clips()["blink"]["frames"]
    ] == [2, 1, 4]
    assert list(plistlib.loads(Path("out/art.plist").read_bytes())["frames"]) == [
        f"blink_{n}.gif" for n in (1, 2, 3)
    ]


def test_each_clip_keeps_to_one_page_and_one_trim_box():
    for clip in "ab":
        for number in range(3):
            save(
                f"art/{clip}{number}.png",
                on_canvas(noise(24, 26, ord(clip) * 9 + number), 40, 40, 2 * number, 5),
            )
        save(f"art/{clip}3.png", solid(40, 40, (0, 0, 0, 0)))
    export({"max-size": "64", "clip-one-page": True, "clip-shared-trim": True})
    frames = read_frames("out")
    pages = [{frames[f"{clip}{number}.png"].page for number in range(4)} for clip in "ab"]
    assert len(pages[0]) == len(pages[1]) == 1 and pages[0] != pages[1]
    assert {(frame.left, frame.top, frame.w, frame.h) for frame in frames.values()} == {(0, 5, 28, 26)}


def test_strips_are_cut_by_a_grid_or_by_islands():
    cells = [noise(8, 6, number) for number in range(3)]
    sheet = solid(30, 8, (255, 0, 255, 255))
    for number, cell in enumerate(cells):
        sheet[1:7, 1 + 10 * number:9 + 10 * number] = cell
    save("art/grid.png", sheet)
    save("art/isles.png", sheet)
    export(
        {},
        edits={
            "art/grid.png": {"cut": "grid", "cell": "8x6", "cell-margin": 1, "cell-spacing": 2},
            "art/grid.png/2": {"exclude": True},
            "art/grid.png/3": {"frame-name": "last.png"},
            "art/isles.png": {"cut": "islands", "colour-key": "#ff00ff"},
        },
    )
    frames = read_frames("out")
    expected = {"grid_1.png": 0, "isles_1.png": 0, "isles_2.png": 1, "isles_3.png": 2, "last.png": 2}
    assert list(frames) == list(expected)
    assert all(looks_same(rebuild(frames[name]), cells[number]) for name, number in expected.items())


def test_glyphs_come_from_names_or_edits():
    for number, name in enumerate(["7", "score_金", "U+0041", "comma", "mystery"]):
        save(f"art/{name}.png", noise(5, 7, number))
    assert (
        "mystery.png"
        in cli("export", write_project("p.snug", ["art"], {"target": "egret-font"}), status=1).stderr
    )
    export({"target": "egret-font"}, edits={"art/mystery.png": {"glyph": "?"}})
    assert set(read_json("art.fnt")["frames"]) == set("7金A,?")


def test_particle_plists_share_one_texture():
    spark = save("art/spark.png", on_canvas(noise(4, 6), 10, 10, 1, 1))
    embedded = base64.b64encode(gzip.compress(Path("art/spark.png").read_bytes())).decode()
    emitters = {
        "fire": {"textureFileName": "gone.png", "textureImageData": embedded},
        "smoke": {"textureFileName": "spark.png"},
    }
    for name, texture in emitters.items():
        Path(f"art/{name}.plist").write_bytes(plistlib.dumps({"maxParticles": 50, "angle": 90.5, **texture}))
    Path("art/Info.plist").write_bytes(plistlib.dumps({"unrelated": True}))
    export({"target": "cocos2d,binary", "scale": "100,200"})
    frames = read_frames("out")
    assert (
        list(frames) == ["fire.plist", "smoke.plist", "spark.png"]
        and frames["fire.plist"] == frames["smoke.plist"]
    )
    assert frames["fire.plist"][3:6] == (10, 10, False) and looks_same(rebuild(frames["fire.plist"]), spark)
    written = plistlib.loads(Path("out/fire@2x.plist").read_bytes())
    assert written["angle"] == 90.5 and "fire.plist" in written.values() and "textureImageData" not in written
    assert b"maxParticles" in Path("out/art.snb").read_bytes()
    Path("art/spark.png").unlink()
    assert "spark.png" in cli("export", "p.snug", status=1).stderr


def test_the_pixel_art_preset_adds_no_colours():
    pixels = save("art/tile.png", noise(3, 9))
    cli("pack", "art", "-o", "out", "--preset", "pixel-art", "--scale", 200)
    assert looks_same(rebuild(read_frames("out", "@2x")["tile.png"]), pixels.repeat(2, 0).repeat(2, 1))


def test_markers_that_another_engine_would_sample_are_noted():
    save("art/panel.png", noise(12, 12))
    project = write_project("p.snug", ["art"], edits={"art/panel.png": {"nine-slice": "2,2,2,2"}})
    assert "markers" not in cli("export", project).stderr
    assert "markers" in cli("export", project, "--target", "cocos2d,egret").stderr


tap.run(globals())
