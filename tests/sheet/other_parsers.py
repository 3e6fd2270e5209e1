"""Reads our data files with parsers that are not ours, and feeds our reader Python's binary plists.

    other_parsers.py SHEET_TOOL C_COMPILER...
"""
import configparser
import json
import plistlib
import struct
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path
from xml.etree import ElementTree

TOOL, *COMPILER = sys.argv[1:]


def tool(*arguments):
    return subprocess.run([TOOL, *arguments], capture_output=True, encoding="utf-8", check=False)


def write_sample(target, folder):
    """Saves a sheet of two pages, and returns the names of its frames."""
    result = tool("write", target, folder)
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


def names_stay_text(target):
    def test(folder):
        pattern, read_names = NAME_READERS[target]
        expected = write_sample(target, folder)
        assert sorted(name for path in folder.glob(pattern) for name in read_names(path)) == expected
    test.__name__ = f"names_stay_text in {target}"
    return test


def header_compiles(folder):
    write_sample("c-header", folder)
    (folder / "game.c").write_text(
        '#include "ui.h"\n#include "ui.h"\n'
        "typedef char frames[UI_FRAME_ICONS_GEM11 == 11 && UI_NUM_FRAMES == 44 ? 1 : -1];\n"
        "typedef char clips[UI_NUM_CLIPS == 3 ? 1 : -1];\n")
    flags = ["-std=c89", "-pedantic", "-Werror", "-fsyntax-only"]
    subprocess.run([*COMPILER, *flags, folder / "game.c"], check=True)


def binary_plist(value):
    return plistlib.dumps(value, fmt=plistlib.FMT_BINARY)


def binary_plists_read_like_xml(folder):
    write_sample("cocos2d", folder)
    expected = tool("read", folder / "ui.plist").stdout
    for path in folder.glob("*.plist"):
        path.write_bytes(binary_plist(plistlib.loads(path.read_bytes())))
    assert "clip" in expected and tool("read", folder / "ui.plist").stdout == expected


def assert_refused(path, data, reason):
    path.write_bytes(data)
    result = tool("read", path)
    assert result.returncode == 1 and path.name in result.stderr and reason in result.stderr, result.stderr


def hostile_binary_plists_are_refused(folder):
    wide, deep = ["x"], []
    for _ in range(40):
        wide = [wide, wide]  # stored once, so the file is tiny
    for _ in range(100):
        deep = [deep]
    cycle = []
    cycle.append(cycle)
    for value in wide, deep, cycle:
        assert_refused(folder / "bomb.plist", binary_plist({"frames": value}), "limits")
    whole = binary_plist({"frames": {"a": {"frame": "{{0,0},{1,1}}"}}})
    for length in range(8, len(whole), 7):
        assert_refused(folder / "cut.plist", whole[:length], "damaged")


def main():
    tests = [*map(names_stay_text, NAME_READERS), header_compiles, binary_plists_read_like_xml,
             hostile_binary_plists_are_refused]
    print(f"1..{len(tests)}")
    for number, test in enumerate(tests, 1):
        with tempfile.TemporaryDirectory() as folder:
            try:
                test(Path(folder))
                print(f"ok {number} {test.__name__}")
            except Exception:
                traceback.print_exc()
                print(f"not ok {number} {test.__name__}")


if __name__ == "__main__":
    main()
