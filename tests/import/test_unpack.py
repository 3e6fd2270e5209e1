"""Other tools' sheets, and what unpacking may and may not write."""
import json
import plistlib
from pathlib import Path

import numpy as np

import tap
from sheets import egret_sheet, plist_frame, plist_sheet
from workshop import (cli, load, looks_same, noise, on_canvas, read_frames, rebuild, report, save, snapshot,
                      solid, visible_files)


def test_a_trimmed_and_turned_frame_comes_back_upright():
    kept = noise(6, 4)
    frame = plist_frame(12, 2, 6, 4, textureRotated=True, spriteOffset="{-1.5,2}", spriteSourceSize="{13,10}")
    for fmt in (plistlib.FMT_XML, plistlib.FMT_BINARY):
        sheet = plist_sheet({"a.b.c.png": frame}, on_canvas(np.rot90(kept, -1), 16, 16, 12, 2), fmt)
        assert report("unpack", sheet, "-o", fmt.name)["sprites"] == ["a.b.c.png"]
        assert np.array_equal(load(f"{fmt.name}/a.b.c.png"), on_canvas(kept, 13, 10, 2, 1))


def test_a_numbered_neighbour_is_a_page_only_if_it_was_exported_as_one():
    for name in "a", "b":
        save(f"art/{name}.png", noise(12, 12, ord(name)))
    cli("pack", "art/a.png", "-o", "apart", "--name", "level")
    cli("pack", "art/b.png", "-o", "apart", "--name", "level-1")
    cli("pack", "art", "-o", "paged", "--name", "level", "--max-size", "16", "--target", "egret,pixi")

    def unpack(sheet):
        result = report("unpack", sheet, "-o", "sprites")
        return len(result["sprites"]), result["notes"]

    assert unpack("apart/level.plist") == (1, [])
    assert unpack("paged/egret/level.json") == (2, [])
    Path("paged/.level.snugsheet").unlink()
    count, notes = unpack("paged/egret/level.json")
    assert count == 1 and "level-1.json was left out" in notes[0]


def test_polygons_leave_their_neighbours_behind():
    is_lower = np.tri(8, k=-1, dtype=bool)[..., None]
    is_upper = is_lower.transpose(1, 0, 2)
    page = solid(8, 8, (255, 0, 0, 255)) * is_lower + solid(8, 8, (0, 0, 255, 255)) * is_upper
    shapes = {"lower.png": "0 0 0 8 8 8", "upper.png": "0 0 8 8 8 0"}
    frames = {name: plist_frame(0, 0, 8, 8, vertices=corners, verticesUV=corners, triangles="0 1 2")
              for name, corners in shapes.items()}
    notes = report("import", plist_sheet(frames, page, size="{8,8}"), "-o", "game.snug")["notes"]
    assert looks_same(load("game-sprites/lower.png"), page * is_lower)
    assert looks_same(load("game-sprites/upper.png"), page * is_upper)
    assert len(notes) == 1 and "polygons" in notes[0]


def test_any_name_gets_a_file_and_keeps_its_spelling():
    names = [
        "gem.png", "GEM.png", "gem.jpg", "gem", "gem.png/inner.png", ".git/config", "a/./b.png", "photo.PNG",
        "back\\slash.png", "plain.9.png", "x" * 300 + ".png", "d/" * 100 + "deep.png", "é" * 150, "0", ".png"]
    page = noise(len(names), 3)
    sheet = plist_sheet({name: plist_frame(x, 0, 1, 3) for x, name in enumerate(names)}, page)
    files = report("import", sheet, "-o", "game.snug")["sprites"]
    assert len({file.casefold() for file in files}) == len(names) == len(snapshot("game-sprites"))
    assert all(file.lower().endswith(".png") and "/." not in f"/{file}" for file in files)
    cli("export", "game.snug", "-o", "out")
    frames = read_frames("out")
    assert sorted(frames) == sorted(names)
    assert all(np.array_equal(rebuild(frames[name]), page[:, x:x + 1]) for x, name in enumerate(names))


def test_names_without_extensions_need_no_edits():
    cli("import", egret_sheet({"gem": (0, 0, 2, 2), "coin": (2, 0, 2, 2), "sky_jpg": (4, 0, 2, 2)}), "-o",
        "game.snug")
    assert visible_files("game-sprites") == ["coin.png", "gem.png", "sky.png"]
    assert list(json.loads(Path("game.snug").read_bytes())["atlases"][0]["edits"]) == ["game-sprites/sky.png"]
    cli("export", "game.snug", "-o", "out")
    assert sorted(read_frames("out")) == ["coin", "gem", "sky_jpg"]


def test_a_game_is_not_given_turns_or_trims_that_it_never_had():
    for members, settings in [({}, {"rotate": False, "trim": False}),
                              ({"textureRotated": True, "spriteSourceSize": "{4,4}"}, {})]:
        cli("import", plist_sheet({"gem.png": plist_frame(0, 0, 2, 2, **members)}), "-o", "game.snug",
            "--overwrite")
        assert json.loads(Path("game.snug").read_bytes())["settings"] == {**settings, "clips": False}


def test_a_name_that_must_change_is_noted():
    notes = report("import", egret_sheet({"v1.2": (0, 0, 2, 2)}), "-o", "game.snug")["notes"]
    assert len(notes) == 1 and "“v1.2”" in notes[0]


def test_a_page_named_by_its_address_is_found_beside_the_sheet():
    for file in ("res://art/ui.png", "C:\\game\\ui.png", "ui.png?v=3"):
        cli("unpack", egret_sheet({"gem_png": (0, 0, 2, 2)}, file=file), "-o", "out")


def test_a_resized_page_is_noted():
    sheet = plist_sheet({"gem.png": plist_frame(0, 0, 2, 2)}, size="{32,32}")
    assert "32×32" in cli("unpack", sheet, "-o", "out").stderr


def test_files_in_the_way_stop_everything():
    sheet = egret_sheet({"a_png": (0, 0, 2, 2), "b_png": (2, 0, 2, 2), "c_png": (4, 0, 2, 2)})
    save("out/b.png", solid(1, 1))
    save("out/c.png", solid(1, 1))
    before = snapshot("out")
    message = cli("unpack", sheet, "-o", "out", status=1).stderr
    assert "b.png and 1 other file" in message and "--overwrite" in message
    assert snapshot("out") == before
    cli("unpack", sheet, "-o", "out", "--overwrite")
    assert sorted(snapshot("out")) == ["a.png", "b.png", "c.png"]
    assert np.array_equal(load("out/b.png"), noise(16, 16)[:2, 2:4])
    result = cli("unpack", sheet, "-o", "out", "--quiet")
    assert result.stdout == result.stderr == ""


def test_a_project_in_the_way_stops_the_sprites_too():
    sheet = egret_sheet({"gem_png": (0, 0, 2, 2)})
    Path("game.snug").write_text("mine")
    assert not report("import", sheet, "-o", "game.snug", status=1)["ok"]
    assert Path("game.snug").read_text() == "mine" and not Path("game-sprites").exists()
    assert report("import", sheet, "-o", "game.snug",
                  "--overwrite")["project"] == str(Path("game.snug").resolve())


def test_the_page_is_never_replaced_by_its_own_sprite():
    sheet = egret_sheet({"ui_png": (0, 0, 2, 2)})
    before = snapshot("in")
    assert "another folder" in cli("unpack", sheet, "-o", "in", "--overwrite", status=1).stderr
    assert snapshot("in") == before


def test_a_file_that_cannot_be_written_leaves_no_others():
    sheet = egret_sheet({"a/a_png": (0, 0, 2, 2), "b_png": (2, 0, 2, 2)})
    Path("out/b.png").mkdir(parents=True)
    cli("unpack", sheet, "-o", "out", "--overwrite", status=1)
    assert [path.name for path in Path("out").iterdir()] == ["b.png"]


def test_thread_count_changes_nothing():
    sheet = egret_sheet({f"s{x}_png": (x, 0, 1, 16) for x in range(16)})
    for jobs in (1, 5):
        cli("import", sheet, "-o", f"{jobs}/game.snug", "--jobs", jobs)
    assert snapshot("1") == snapshot("5")


def test_wrong_usage():
    sheet = egret_sheet({"gem_png": (0, 0, 2, 2)})
    Path("old.ftpp").write_text("{}")
    for words in (["unpack", sheet], ["unpack", sheet, sheet, "-o", "out"], ["import", sheet, "-o", "out"],
                  ["unpack", "old.ftpp", "-o", "out"]):
        cli(*words, status=2)
    assert not Path("out").exists()


tap.run(globals())
