"""Hostile and damaged files: each gets an error that names it, and nothing is written."""
import gzip
import json
import os
import struct
import zlib
from pathlib import Path

import tap
from sheets import egret_sheet, plist_frame, plist_sheet
from workshop import cli, random_art, save, solid

ENTITIES = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10 if n else "boom"}">' for n in range(12))


def assert_refused(path, *words, culprit=None):
    before = sorted(Path().rglob("*"))
    message = cli("import", path, "-o", "new/game.snug", "--overwrite", status=1).stderr
    assert all(word in message for word in (culprit or Path(path).name, *words)), message
    assert len(message.splitlines()) == 1, message
    assert sorted(Path().rglob("*")) == before


def write(path, content):
    Path(path).write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def test_names_that_lead_out_of_the_folder():
    for name in ("../gem.png", "a/../../gem.png", "..\\gem.png", str(Path("gem.png").resolve()),
                 "C:\\gem.png", ""):
        assert_refused(plist_sheet({"fine.png": plist_frame(0, 0, 2, 2), name: plist_frame(2, 0, 2, 2)}),
                       "folder")


def test_a_link_that_leads_out_of_the_folder():
    sheet = egret_sheet({"icons/gem_png": (0, 0, 2, 2)})
    Path("elsewhere").mkdir()
    Path("new/game-sprites").mkdir(parents=True)
    Path("new/game-sprites/icons").symlink_to("../../elsewhere")
    assert_refused(sheet, "outside", culprit="gem.png")


def test_a_linked_file_is_replaced_and_not_written_through():
    Path("out").mkdir()
    write("precious.png", "mine")
    Path("out/gem.png").symlink_to("../precious.png")
    cli("unpack", egret_sheet({"gem_png": (0, 0, 2, 2)}), "-o", "out", "--overwrite")
    assert Path("precious.png").read_text() == "mine"


def test_rectangles_off_the_page():
    for box in ((15, 0, 2, 2), (0, 0, 16, 17), (-1, 0, 2, 2), (0, 0, -2, 2), (2**31 - 1, 0, 2, 2),
                (0, 0, 1e300, 2)):
        assert_refused(egret_sheet({"fine_png": (0, 0, 2, 2), "gem_png": box}), "gem_png")
    assert_refused(plist_sheet({"gem.png": plist_frame(0, 12, 8, 2, textureRotated=True)}), "gem.png",
                   "outside")


def test_entity_bombs():
    assert_refused(
        write(
            "ui.plist", f'<?xml version="1.0"?><!DOCTYPE plist [{ENTITIES}]><plist><dict><key>frames</key>'
            "<dict><key>&e11;</key><dict/></dict></dict></plist>"))
    assert_refused(write("ui.xml", f'<!DOCTYPE a [{ENTITIES}]><TextureAtlas imagePath="&e11;"/>'))
    assert_refused(write("ui.tps", f"<!DOCTYPE data [{ENTITIES}]><data><struct><key>fileList</key><array>"
                                   "<filename>&e11;</filename></array></struct></data>"))


def test_deep_nesting():
    assert_refused(write("ui.tps", "<data>" + "<array>" * 100000), "limit")
    for name in ("ui.ftpp", "ui.tmproject", "ui.json"):
        assert_refused(write(name, '{"a":' * 100000), "limit")


def test_gzip_bombs():
    sheet = plist_sheet({"gem.png": plist_frame(0, 0, 2, 2)}, textureFileName="ui.pvr.ccz")
    header = struct.pack("<4sI8s9I", b"PVR\3", 0, b"rgba\10\10\10\10", 0, 0, 4, 4, 1, 1, 1, 1, 0)
    flood = header + bytes(20 << 20)
    for bomb in (gzip.compress(flood, 1),
                 b"CCZ!" + struct.pack(">HHII", 0, 2, 0, 2**32 - 1) + zlib.compress(flood, 1)):
        write("in/ui.pvr.ccz", bomb)
        assert_refused(sheet, culprit="ui.pvr.ccz")


def test_a_small_sheet_cannot_ask_for_endless_work():
    huge = {"x": 0, "y": 0, "w": 1, "h": 1, "sourceW": 16384, "sourceH": 16384}
    assert_refused(egret_sheet({f"s{number}": huge for number in range(100)}), "limit")
    outline = plist_frame(0, 0, 2, 2, spriteSourceSize="{4000,4000}", vertices="0 0 4000 0 0 4000",
                          triangles="0 1 2 " * 10000)
    assert_refused(plist_sheet({"gem.png": outline}), "limit")
    assert_refused(write("ui.tmproject", json.dumps({"files": ["a.png"] * 200001})), "limit")


def test_damaged_and_missing_pages():
    sheet = egret_sheet({"gem_png": (0, 0, 2, 2)})
    for content in (Path("in/ui.png").read_bytes()[:200], b"",
                    b"version https://git-lfs.github.com/spec/v1\n"):
        write("in/ui.png", content)
        assert_refused(sheet, culprit="ui.png")
    os.remove("in/ui.png")
    assert_refused(sheet, "no such file", culprit="ui.png")
    if hasattr(os, "mkfifo"):
        os.mkfifo("in/ui.png")
        assert_refused(sheet, culprit="ui.png")


def test_an_alpha_file_of_another_size():
    for folder, side in (("small", 4), ("large", 32)):
        save(f"art/{folder}/gem.png", solid(side, side, (9, 9, 9, 128)))
        cli("pack", f"art/{folder}", "-o", folder, "--name", "ui", "--texture", "etc1-alpha")
    os.replace("small/ui.pkm@alpha", "large/ui.pkm@alpha")
    assert_refused("large/ui.plist", "size", culprit="ui.pkm@alpha")


def test_truncated_sheets():
    random_art("ui", 5, seed=1)
    for target, extension in (("cocos2d", "plist"), ("egret", "json"), ("starling", "xml"), ("binary", "snb"),
                              ("blo", "blo"), ("ini", "ini")):
        cli("pack", "ui", "-o", target, "--target", target)
        sheet = Path(target, f"ui.{extension}")
        whole = sheet.read_bytes()
        for length in (0, 7, len(whole) // 2, len(whole) - 12):
            assert_refused(write(sheet, whole[:length]))


def test_files_that_are_not_projects():
    for name in ("ui.tps", "ui.ftpp", "ui.tmproject"):
        for content in ("", "{}", '{"files": [', "<data/>", "<data><struct><key>fileList</key>",
                        b"\xff\0\x89"):
            assert_refused(write(name, content))
    assert_refused("absent.tps")


def test_a_binary_tps_is_refused_by_name():
    assert_refused(write("ui.tps", b"\0\0\0\x1a" + "TexturePacker".encode("utf-16-be")), "TexturePacker 2")


tap.run(globals())
