"""Usage: test_limits.py [uncapped]. Input past each stated limit is refused by name, within 1 GiB of address
space. The processor time of each refusal is printed, but not judged."""
import gzip
import json
import os
import plistlib
import resource
import struct
import sys
import zlib
from pathlib import Path

import tap
from PIL import Image
from workshop import cli, save, solid, write_project

SIDE, SPRITES, BYTES, DEPTH = 16385, 200001, (64 << 20) + 1, 65
PACK = ("pack", "art", "-o", "out")


def cap_memory():
    if "uncapped" not in sys.argv:
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


def assert_refused(label, limit, *words, status=1):
    before = os.times()
    message = cli(*words, "--jobs", 2, status=status, preexec_fn=cap_memory).stderr
    print(f"# {sum(os.times()[2:4]) - sum(before[2:4]):.2f} s {label}")
    assert limit in message and len(message) < 2000, message[:2000]
    assert not Path("out").exists()


def write(path, content):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def assert_import_refused(limit, name, content, label=""):
    assert_refused(f"{name} {label}", limit, "import", write(name, content), "-o", "out/p.snug")


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def test_image_sides():
    side, line = SIDE.to_bytes(3, "little"), Image.new("L", (SIDE, 1))
    files = {
        "png": b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">II5B", SIDE, SIDE, 8, 6, 0, 0, 0))
        + chunk(b"IDAT", zlib.compress(bytes(99))) + chunk(b"IEND", b""),
        "webp": b"RIFF\x16\0\0\0WEBPVP8X\x0a\0\0\0" + bytes(4) + side + side,
        "svg": f'<svg xmlns="http://www.w3.org/2000/svg" width="{SIDE}" height="{SIDE}"/>',
    }
    for extension, content in files.items():
        write(f"a.{extension}", content)
    for extension in "jpg", "gif", "bmp", "tga", "tif":
        line.save(f"a.{extension}")
    for name in sorted(os.listdir()):
        assert_refused(name, "16384", "pack", name, "-o", "out")


def test_page_sides():
    save("art/a.png", solid(9000, 1))
    assert_refused("--max-size", "16384", *PACK, "--max-size", SIDE, status=2)
    assert_refused("--scale", "16384", *PACK, "--max-size", 16384, "--scale", 200)
    assert_refused("max-size", "16384", "export", write_project("p.snug", ["art"], {"max-size": SIDE}))
    pvr = struct.pack("<4sI8s9I", b"PVR\3", 0, b"rgba\10\10\10\10", 0, 0, SIDE, SIDE, 1, 1, 1, 1, 0)
    pages = {
        "pvr": pvr,
        "pvr.gz": gzip.compress(pvr),
        "pkm": b"PKM 10" + struct.pack(">5H", 0, SIDE + 3, SIDE + 3, SIDE, SIDE),
        "astc": bytes.fromhex("13aba15c040401") + SIDE.to_bytes(3, "little") * 2 + b"\1\0\0",
        "ktx": b"\xabKTX 11\xbb\r\n\x1a\n"
        + struct.pack("<14I", 0x04030201, 0, 1, 0, 0x8D64, 0x1907, SIDE, SIDE, 0, 0, 1, 1, 0, 0),
        "dds": b"DDS " + struct.pack("<4I56x2I4s40x", 124, 0x1007, SIDE, SIDE, 32, 4, b"DXT1"),
    }
    for extension, content in pages.items():
        sheet = {"file": write(f"ui.{extension}", content), "frames": {"a": dict(x=0, y=0, w=1, h=1)}}
        assert_import_refused("16384", "ui.json", json.dumps(sheet), extension)
    sheet = {"file": "art/a.png", "frames": {"a": dict(x=0, y=0, w=1, h=1, sourceW=SIDE, sourceH=SIDE)}}
    assert_import_refused("16384", "ui.json", json.dumps(sheet), "frame")


def test_sprites_in_folders():
    save("pile/0.png", solid(1, 1))
    for number in range(1, 500):
        os.link("pile/0.png", f"pile/{number}.png")
    Path("art").mkdir()
    for number in range(SPRITES // 500 + 1):
        os.symlink("../pile", f"art/{number}")
    assert_refused("files", "200000", *PACK)


def test_sprites_in_documents():
    save("art/a.png", solid(500, 500))
    project = write_project("p.snug", ["art"], edits={"art/a.png": {"cut": "grid", "cell": "1x1"}})
    assert_refused("cells", "200000", "export", project)
    project = write_project("p.snug", [f"{number}.png" for number in range(SPRITES)])
    assert_refused("sources", "200000", "export", project)

    def frames(pattern, between=""):
        return between.join(pattern % number for number in range(SPRITES))

    plist = "<key>%d</key><dict><key>frame</key><string>{{0,0},{1,1}}</string></dict>"
    boxes = frames('"%d":{"x":0,"y":0,"w":1,"h":1}', ",")
    for name, content in {
        "ui.json": '{"file": "a.png", "frames": {' + boxes + "}}",
        "phaser.json": '{"textures": [' + ",".join(['{"frames": {' + boxes + "}}"] * 8) + "]}",
        "ui.plist": f"<plist><dict><key>frames</key><dict>{frames(plist)}</dict></dict></plist>",
        "ui.xml": "<TextureAtlas>" + frames('<SubTexture name="%d" x="0" y="0" width="1" height="1"/>')
        + "</TextureAtlas>",
        "ui.atlas": "a.png\nsize: 1,1\n" + frames("%d\nbounds: 0,0,1,1\n"),
        "ui.tmproject": '{"files": [' + frames('"%d.png"', ",") + "]}",
    }.items():
        assert_import_refused("200000", name, content)


def test_document_sizes():
    def oversized(name):
        os.truncate(write(name, "{"), BYTES)
        return name

    save("art/a.png", solid(1, 1))
    assert_refused("project", "64 MiB", "export", oversized("big.snug"))
    assert_refused("template", "64 MiB", *PACK, "--target", "template", "--template", oversized("big.mst"))
    oversized("p.snug-layout")
    assert_refused("layout", "64 MiB", "export", write_project("p.snug", ["art"], {"keep-layout": True}))
    for extension in "json", "plist", "snb", "atlas", "tps", "tmproject", "ftpp":
        assert_refused(extension, "64 MiB", "import", oversized(f"ui.{extension}"), "-o", "out/p.snug")


def test_nesting_in_json():
    for label, start in ("project", ""), ("block comment", "/* it's */"), ("line comment", "// it's\n"):
        assert_refused(label, "64 levels", "export", write("p.snug", f'{{{start}"a":' + "[" * 1000000))
    assert_import_refused("64 levels", "ui.json", '{"frames":' * DEPTH + "0" + "}" * DEPTH)


def test_nesting_in_xml():
    nested = []
    for _ in range(DEPTH):
        nested = [nested]
    for form in plistlib.FMT_XML, plistlib.FMT_BINARY:
        plist = plistlib.dumps({"frames": nested}, fmt=form)
        assert_import_refused("64 levels", "ui.plist", plist, form.name)
    assert_import_refused("64 levels", "ui.plist", "<plist><dict><key>frames</key>" + "<array>" * 1000000)
    assert_import_refused("64 levels", "ui.xml", "<TextureAtlas>" + "<a>" * 1000000)
    assert_import_refused("64 levels", "ui.tps", "<data>" + "<array>" * DEPTH)


def test_nesting_in_templates():
    save("art/a.png", solid(1, 1))
    for label, text in ("sections", "{{#config}}" * DEPTH + "{{/config}}" * DEPTH), ("partials", "{{>t}}"):
        assert_refused(label, "64 levels", *PACK, "--target", "template", "--template", write("t.mst", text))


def test_nesting_in_folders():
    save(Path("art", *"d" * DEPTH, "a.png"), solid(1, 1))
    assert_refused("art", "64 levels", *PACK)
    save("a.png", solid(1, 1))
    resources = write("res.json", '{"resources": []}')
    settings = {"target": "egret", "egret-resources": resources, "egret-skins": "art"}
    assert_refused("skins", "64 levels", "export", write_project("p.snug", ["a.png"], settings))


tap.run(globals())
