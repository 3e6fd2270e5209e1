"""Which files are sprites, and what frames and exported files are called."""
import os
import unicodedata
from pathlib import Path

import tap
from PIL import Image
from workshop import (
    cli,
    looks_same,
    noise,
    read_frames,
    rebuild,
    save,
    snapshot,
    solid,
    visible_files,
    write_project,
)


def test_extension_picks_candidates_and_content_picks_the_decoder():
    save("art/deep/er/A.PNG", solid(2, 2))
    Image.new("RGB", (3, 3), "red").save("art/photo.png", "JPEG")
    Path("art/drawing.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4">'
        '<rect width="0.5" height="4" fill="blue"/></svg>'
    )
    for name in "notes.txt", ".hidden.png", "._A.PNG":
        Path("art", name).write_text("not art")
    cli("pack", "art", "-o", "out", "--scale", "100,200")
    assert list(read_frames("out")) == ["deep/er/A.PNG", "drawing.svg", "photo.png"]
    assert rebuild(read_frames("out", "@2x")["drawing.svg"])[0, :2].tolist() == [
        [0, 0, 255, 255],
        [0, 0, 0, 0],
    ]


def test_awkward_names_stay_text_in_any_locale():
    names = ["按钮.png", "é.png", 'a&b"<.png']
    for number, name in enumerate(names):
        save(Path("art", unicodedata.normalize("NFD", name)), noise(3, 3, number))
    for locale in "C", "de_DE.UTF-8":
        cli(
            "pack",
            "art",
            "-o",
            locale,
            "--name",
            "界面",
            "--target",
            "cocos2d,egret",
            env={**os.environ, "LC_ALL": locale},
        )
        assert visible_files(locale) == ["界面.json", "界面.plist", "界面.png"]
        assert set(read_frames(locale)) == {*names, *(name.replace(".", "_") for name in names)}


def test_clashes_name_both_files():
    for name in "a/x.png", "b/x.png", "c/é.png", "c/e\u0301.png", "d/x_y.png", "d/x.y.png":
        save(name, solid(2, 2))
    message = cli("pack", "a", "b", "-o", "out", status=1).stderr
    assert "a/x.png" in message and "b/x.png" in message and not Path("out").exists()
    cli("pack", "c", "-o", "out", status=1)
    cli("pack", "d", "-o", "out", "--target", "egret", status=1)
    cli("pack", "a", "b", "a/x.png", "-o", "out", "--prefix-folder")
    assert list(read_frames("out")) == ["a/x.png", "b/x.png"]


def test_a_name_that_is_not_text_is_a_problem():
    save("art/ok.png", solid(2, 2))
    Path(os.fsdecode(b"art/\xb0\xb4.png")).write_bytes(Path("art/ok.png").read_bytes())
    assert "UTF-8" in cli("pack", "art", "-o", "out", status=1).stderr


def test_name_rules():
    pixels = save("art/icons/gem.png", noise(3, 3))
    cli("pack", "art", "-o", "out", "--name-prefix", "ui_", "--no-name-folders", "--no-name-extension")
    assert list(read_frames("out")) == ["ui_gem"]
    cli("export", write_project("p.snug", ["art"], edits={"art/icons/gem.png": {"frame-name": "ruby.png"}}))
    assert looks_same(rebuild(read_frames("out")["ruby.png"]), pixels)


def test_files_that_would_share_a_name_get_subfolders():
    save("ui/a.png", solid(4, 4))
    cli("pack", "ui", "-o", "shared", "--target", "cocos2d,egret", "--scale", "50,100")
    assert visible_files("shared") == [
        f"ui{scale}.{kind}" for scale in ("", "@0.5x") for kind in ("json", "plist", "png")
    ]
    cli("pack", "ui", "-o", "targets", "--target", "cocos2d,cocos2d-2")
    assert visible_files("targets") == [
        "cocos2d-2/ui.plist",
        "cocos2d-2/ui.png",
        "cocos2d/ui.plist",
        "cocos2d/ui.png",
    ]
    cli("pack", "ui", "-o", "textures", "--target", "axmol", "--texture", "astc-6x6,png")
    assert visible_files("textures") == [
        "astc-6x6/ui.astc",
        "astc-6x6/ui.plist",
        "png/ui.plist",
        "png/ui.png",
    ]
    cli("pack", "ui", "-o", "listed", "--target", "binary", "--texture", "astc-4x4:astc,astc-6x6:astc")
    assert visible_files("listed") == ["astc-4x4/ui.astc", "astc-6x6/ui.astc", "ui.snb"]
    assert b"astc-6x6/ui.astc" in snapshot("listed")["ui.snb"]


def test_each_engine_gets_its_own_alpha_plane():
    save("ui/a.png", solid(4, 4, (9, 9, 9, 99)))
    cli("pack", "ui", "-o", "out", "--target", "cocos2d,egret", "--texture", "etc1-alpha")
    assert visible_files("out") == ["ui.json", "ui.ktx", "ui.pkm", "ui.pkm@alpha", "ui.plist", "ui_alpha.ktx"]


def test_path_pattern_and_a_max_size_for_each_scale():
    for number in range(2):
        save(f"ui/{number}x.png", noise(20, 20, number))
    cli(
        "pack",
        "ui",
        "-o",
        "out",
        "--scale",
        "50,100",
        "--max-size",
        "24,50:64",
        "--path-pattern",
        "{target}/{scale}/{name}_{page}",
    )
    assert [name for name in visible_files("out") if name.endswith("png")] == [
        "cocos2d/0.5x/ui_0.png",
        "cocos2d/1x/ui_0.png",
        "cocos2d/1x/ui_1.png",
    ]
    assert len(read_frames("out/cocos2d/1x")) == 2
    for pattern in "../{name}", "/tmp/{name}", "{nonsense}", "{page}/{name}":
        cli("pack", "ui", "-o", "out", "--path-pattern", pattern, status=2)


def test_a_frame_name_never_leads_outside_the_output():
    save("art/a.png", solid(2, 2))
    cli(
        "export",
        write_project("p.snug", ["art"], edits={"art/a.png": {"frame-name": "../x.png", "loose": "always"}}),
        status=1,
    )
    assert sorted(snapshot(".")) == ["art/a.png", "p.snug"]


tap.run(globals())
