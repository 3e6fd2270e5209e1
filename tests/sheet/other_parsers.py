"""Reads our data files with parsers that are not ours, and feeds our reader Python's binary plists.

    other_parsers.py SHEET_TOOL C_COMPILER...
"""
import configparser
import json
import plistlib
import struct
import subprocess
import sys
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import tap

TOOL, COMPILER = Path(sys.argv[1]).resolve(), sys.argv[2:]


def tool(*arguments):
    return subprocess.run([TOOL, *arguments], capture_output=True, encoding="utf-8", check=False)


def write_sample(target):
    """Saves a sheet of two pages, and returns the names of its frames."""
    result = tool("write", target, ".")
    assert result.returncode == 0, result.stderr
    return sorted(line.split(": page ")[0] for line in result.stdout.split("\n") if ": page " in line)


def load_json(path):
    return json.loads(path.read_bytes())


def listed_names(path):
    return path.with_name(path.name + ".txt").read_text(encoding="utf-8").split("\n")[:-1]


def plist_names(path):
    return plistlib.loads(path.read_bytes()).get("frames", [])


def blo_names(path):
    data = path.read_bytes()
    version, image, side, count = struct.unpack_from("<i64sii", data)
    assert (version, image.rstrip(b"\0").decode(), side) == (1, path.stem + ".png", 256)
    assert len(list(struct.iter_unpack("<6i?3x", data[76:]))) == count == len(listed_names(path))
    return listed_names(path)


def ini_names(path):
    ini = configparser.ConfigParser()
    ini.read(path, encoding="utf-8")
    assert ini.getint("BigTexture", "BlockSize") == len(ini["Block"]) == len(listed_names(path))
    return listed_names(path)


NAME_READERS = {
    "cocos2d": ("*.plist", plist_names),
    "cocos2d-2": ("*.plist", plist_names),
    "egret": ("*.json", lambda path: load_json(path)["frames"]),
    "egret-movieclip": ("*.json", lambda path: load_json(path)["res"]),
    "pixi": ("*.json", lambda path: load_json(path)["frames"]),
    "json-array": ("*.json", lambda path: [frame["filename"] for frame in load_json(path)["frames"]]),
    "phaser": ("*.json", lambda path: [frame["filename"] for page in load_json(path)["textures"]
                                       for frame in page["frames"]]),
    "starling": ("*.xml", lambda path: [frame.get("name") for frame in ElementTree.parse(path).getroot()]),
    "blo": ("*.blo", blo_names),
    "ini": ("*.ini", ini_names),
}


def check_names(target):
    pattern, read_names = NAME_READERS[target]
    expected = write_sample(target)
    assert sorted(name for path in Path().glob(pattern) for name in read_names(path)) == expected


def test_header_compiles():
    write_sample("c-header")
    Path("game.c").write_text(
        '#include "ui.h"\n#include "ui.h"\n'
        "typedef char frames[UI_FRAME_ICONS_GEM11 == 11 && UI_NUM_FRAMES == 44 ? 1 : -1];\n"
        "typedef char clips[UI_NUM_CLIPS == 3 ? 1 : -1];\n")
    flags = ["-std=c89", "-pedantic", "-Werror", "-fsyntax-only"]
    subprocess.run([*COMPILER, *flags, "game.c"], check=True)


def binary_plist(value):
    return plistlib.dumps(value, fmt=plistlib.FMT_BINARY)


def test_binary_plists_read_like_xml():
    write_sample("cocos2d")
    expected = tool("read", "ui.plist").stdout
    for path in Path().glob("*.plist"):
        path.write_bytes(binary_plist(plistlib.loads(path.read_bytes())))
    assert "clip" in expected and tool("read", "ui.plist").stdout == expected


def assert_refused(path, data, reason):
    path.write_bytes(data)
    result = tool("read", path)
    assert result.returncode == 1 and path.name in result.stderr and reason in result.stderr, result.stderr


def test_hostile_binary_plists_are_refused():
    wide, deep = ["x"], []
    for _ in range(40):
        wide = [wide, wide]  # stored once, so the file is tiny
    for _ in range(100):
        deep = [deep]
    cycle = []
    cycle.append(cycle)
    for value in wide, deep, cycle:
        assert_refused(Path("bomb.plist"), binary_plist({"frames": value}), "limits")
    whole = binary_plist({"frames": {"a": {"frame": "{{0,0},{1,1}}"}}})
    for length in range(8, len(whole), 7):
        assert_refused(Path("cut.plist"), whole[:length], "damaged")


NAME_TESTS = {f"test_names_in_{target}": partial(check_names, target) for target in NAME_READERS}
tap.run(NAME_TESTS | globals())
