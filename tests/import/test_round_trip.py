"""Our own exports, unpacked and imported again."""
import json
from pathlib import Path

import numpy as np

import tap
from workshop import (cli, load, looks_same, noise, on_canvas, random_art, report, save, snapshot, solid,
                      visible_files, write_project)

# The targets whose sheets give every sprite's whole canvas, and the extension of their data file.
WHOLE = {"cocos2d": "plist", "cocos2d-2": "plist", "axmol": "plist", "creator": "plist", "egret": "json",
         "egret-movieclip": "json", "pixi": "json", "phaser": "json", "json-array": "json", "libgdx": "atlas",
         "spine": "atlas", "starling": "xml", "css": "css", "binary": "snb", "blo": "blo", "ini": "ini",
         "unity": "tpsheet"}
FLAT = ("css", "unity")


def exported(folder):
    return {name: content for name, content in snapshot(folder).items() if not name.startswith(".")}


def assert_same_art(art, folder, context=""):
    assert visible_files(folder) == sorted(art), context
    for name, pixels in art.items():
        assert looks_same(load(Path(folder, name)), pixels), (context, name)


def test_every_target_gives_its_sprites_back():
    art = random_art("ui", 30, seed=1)
    for target, extension in WHOLE.items():
        # Unity's sheet has no place for a trimmed margin.
        trim = "--no-trim" if target == "unity" else "--trim"
        cli("pack", "ui", "-o", target, "--target", target, "--max-size", 96, trim)
        assert Path(target, "ui-1.png").exists()
        cli("unpack", f"{target}/ui.{extension}", "-o", f"{target}-back")
        names = {name.replace("/", "-") if target in FLAT else name: pixels for name, pixels in art.items()}
        assert_same_art(names, f"{target}-back", target)


def test_godot_gives_a_sprite_for_each_resource():
    art = {"gem.png": save("ui/gem.png", on_canvas(noise(6, 4), 13, 10, 2, 1))}
    cli("pack", "ui", "-o", "out", "--target", "godot")
    cli("unpack", next(Path("out").rglob("gem.tres")), "-o", "back")
    assert_same_art(art, "back")


def test_twenty_round_trips_lose_nothing():
    art = random_art("trip0", 8, seed=2, largest=12)
    art["a.b.c.png"] = save("trip0/a.b.c.png", on_canvas(noise(2, 30), 9, 35, 3, 1))
    art['按钮 a&b".png'] = save('trip0/按钮 a&b".png', noise(30, 3))
    targets = ["cocos2d", "pixi", "libgdx", "binary", "starling"]
    for trip in range(20):
        target = targets[trip % len(targets)]
        cli("pack", f"trip{trip}", "-o", f"out{trip}", "--name", "ui", "--target", target)
        cli("unpack", f"out{trip}/ui.{WHOLE[target]}", "-o", f"trip{trip + 1}")
    assert_same_art(art, "trip20")
    assert snapshot("trip20") == snapshot("trip15")


def assert_imports_whole(sheet, context):
    """The imported project must export the very files that it was made from."""
    folder = Path(sheet).parent
    assert report("import", sheet, "-o", f"{folder}-project/game.snug")["notes"] == [], context
    cli("export", f"{folder}-project/game.snug", "-o", f"{folder}-again", "--rotate")
    before, after = exported(folder), exported(f"{folder}-again")
    assert before.keys() == after.keys(), context
    assert not [name for name in before if before[name] != after[name]], context


def test_an_imported_sheet_exports_the_same_files():
    for number in range(1, 4):
        save(f"ui/hero/walk_{number}.png", on_canvas(noise(4 + number, 9, number), 16, 12, number, 2))
    save("ui/panel.png", noise(12, 10))
    edits = {"ui/hero": {"pivot": "0.25,0.75"}, "ui/panel.png": {"nine-slice": "1,2,3,4", "pivot": "0.5,0.5"}}
    steps = [{"frame": "ui/hero/walk_1.png", "hold": 2, "label": "start"},
             {"frame": "ui/hero/walk_3.png", "event": "@step"}, {"frame": "ui/hero/walk_2.png"}]
    clips = [{"name": "hop", "rate": 8, "playback": "ping-pong", "steps": steps}]
    for target in ("cocos2d", "egret", "egret-movieclip", "pixi", "phaser", "json-array", "libgdx", "spine",
                   "starling", "binary", "css"):
        write_project("game.snug", ["ui"], {"target": target}, target, edits=edits, clips=clips)
        cli("export", "game.snug")
        assert_imports_whole(f"{target}/ui.{WHOLE[target]}", target)


def test_a_scaled_sheet_keeps_its_scale():
    save("ui/gem.png", noise(12, 10))
    cli("pack", "ui", "-o", "out", "--target", "pixi", "--scale", 200, "--source-scale", 200)
    assert_imports_whole("out/ui@2x.json", "pixi")


def test_fonts_keep_their_characters():
    for seed, name in enumerate(["A", "small_a", "slash", "dot", "金", "space"]):
        save(f"ui/{name}.png",
             solid(4, 9, (0, 0, 0, 0)) if name == "space" else on_canvas(noise(3, 5, seed), 6, 9, 1, 2))
    for target in ("egret-font", "bmfont"):
        cli("pack", "ui", "-o", target, "--target", target)
        cli("import", f"{target}/ui.fnt", "-o", f"{target}.snug")
        cli("export", f"{target}.snug", "--target", "egret-font", "-o", f"{target}-again")
        glyphs = json.loads(Path(f"{target}-again/ui.fnt").read_bytes())["frames"]
        assert sorted(glyphs) == sorted("Aa/.金 ")
        box = glyphs["a"]
        assert (box["offX"], box["offY"], box["sourceW"], box["sourceH"]) == (1, 2, 6, 9)
        assert np.array_equal(load(f"{target}-again/ui.png")[box["y"]:, box["x"]:][:5, :3], noise(3, 5, 1))


def test_marked_nine_slices_come_back_with_their_markers():
    marked = on_canvas(noise(10, 8), 12, 10, 1, 1)
    marked[0, 3:8] = marked[4:6, 0] = (0, 0, 0, 255)
    art = {"panel.9.png": save("ui/panel.9.png", marked)}
    cli("pack", "ui", "-o", "out")
    cli("unpack", "out/ui.plist", "-o", "back")
    assert_same_art(art, "back")


def test_lossless_containers():
    art = random_art("ui", 6, seed=3)
    for texture in ("webp", "rgba8888:pvr", "rgba8888:pvr2", "rgba8888:pvr.ccz", "rgba8888:ktx",
                    "rgba8888:dds"):
        folder = texture.replace(":", "-")
        cli("pack", "ui", "-o", folder, "--target", "json-array", "--texture", texture)
        cli("unpack", f"{folder}/ui.json", "-o", f"{folder}-back")
        assert_same_art(art, f"{folder}-back", texture)


def test_lossy_pages_keep_their_alpha_wherever_it_is_stored():
    soft = save("ui/soft.png", solid(16, 14, (200, 40, 88, 120)))
    save("ui/hard.png", solid(9, 16))
    for target, texture in [("cocos2d", "etc1-alpha"), ("egret", "etc1-alpha"), ("creator", "etc1-alpha"),
                            ("binary", "etc1-alpha"), ("axmol", "astc-4x4"), ("axmol", "etc2-rgba:pkm"),
                            ("cocos2d", "bc3"), ("cocos2d", "rgba4444"), ("cocos2d", "png8")]:
        folder = f"{target}-{texture}".replace(":", "-")
        cli("pack", "ui", "-o", folder, "--target", target, "--texture", texture, "--padding=8",
            "--extrude=4")
        cli("unpack", f"{folder}/ui.{WHOLE[target]}", "-o", f"{folder}-back")
        assert np.abs(load(f"{folder}-back/soft.png").astype(int) - soft).max() <= 17, folder


def test_the_lossless_alternative_is_preferred():
    art = random_art("ui", 4, seed=4)
    cli("pack", "ui", "-o", "out", "--target", "binary", "--texture", "astc-8x8,png")
    cli("unpack", "out/ui.snb", "-o", "back")
    assert_same_art(art, "back")


def test_premultiplied_pages_are_undone_once():
    save("ui/mist.png", solid(3, 3, (255, 255, 255, 128)))
    for target, texture in [("cocos2d", "png"), ("cocos2d", "rgba8888:pvr"), ("libgdx", "png"),
                            ("binary", "png"), ("json-array", "rgba8888:pvr")]:
        folder = f"{target}-{texture}".replace(":", "-")
        cli("pack", "ui", "-o", folder, "--target", target, "--texture", texture, "--alpha", "premultiply")
        cli("import", f"{folder}/ui.{WHOLE[target]}", "-o", f"{folder}.snug")
        assert tuple(load(f"{folder}-sprites/mist.png")[1, 1]) == (255, 255, 255, 128), folder
        assert json.loads(Path(f"{folder}.snug").read_bytes())["settings"]["alpha"] == "premultiply"


tap.run(globals())
