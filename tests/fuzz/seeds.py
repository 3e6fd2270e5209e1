"""Usage: seeds.py FOLDER. Makes each harness's first inputs, most of them with snugsheet-cli."""
import base64
import gzip
import json
import os
import plistlib
import re
import struct
import sys
import tempfile
from pathlib import Path

from PIL import Image
from workshop import cli, noise, on_canvas, save, solid, write_project

HERE = Path(__file__).resolve().parent
CORPUS = Path(sys.argv[1]).resolve()
TARGETS = """cocos2d cocos2d-2 axmol creator egret egret-movieclip egret-font bmfont pixi phaser json-array
    libgdx spine starling godot unity css binary blo ini""".split()
TEXTURES = """png8 webp jpeg rgba8888:ktx rgba4444:pvr rgba5551:pvr2 rgb565:dds rgb888:ktx rgba4444:pvr.ccz
    etc1:pkm etc1-alpha:ktx etc2-rgb:pkm etc2-rgba:ktx etc2-rgba:pvr astc-4x4:astc astc-6x6:ktx
    pvrtc-4:pvr pvrtc-2:pvr2 bc1:dds bc3:dds""".split()


def seed(harness, name, content):
    (CORPUS / harness).mkdir(parents=True, exist_ok=True)
    (CORPUS / harness / re.sub(r"\W", "-", str(name))).write_bytes(content)


def fold(paths):
    """Several files as one input, in the form that scratch_unfold() reads."""
    return b"\n\f\n".join(path.name.encode() + b"\n" + path.read_bytes() for path in map(Path, paths))


def seed_emitters():
    image = base64.b64encode(gzip.compress(Path("ui/b.png").read_bytes())).decode()
    emitter = {"maxParticles": 50, "angle": 90.5, "textureFileName": "b.png", "textureImageData": image}
    for form in plistlib.FMT_XML, plistlib.FMT_BINARY:
        Path("ui/e.plist").write_bytes(plistlib.dumps(emitter, fmt=form))
        seed("sheet", form.name, fold(["ui/e.plist"]))


def seed_sheets():
    edits = {"ui/b.png": {"nine-slice": "1,1,2,2"}, "ui/walk_1.png": {"pivot": "0.5,1"}}
    for target in TARGETS:
        left_out = {f"ui/{name}": {"exclude": True} for name in ("walk_1.png", "walk_2.png", "e.plist")}
        settings = {"target": target, "size": "fixed", "max-size": 64}
        own_edits = left_out if "font" in target else edits
        cli("export", write_project("p.snug", ["ui"], settings, output=target, edits=own_edits))
        files = sorted(
            path for path in Path(target).rglob("[!.]*.*") if path.suffix not in (".png", ".sprites")
        )
        for number, first in enumerate(files):
            for harness in "sheet", "import":
                seed(harness, first, fold(files[number:] + files[:number]))
    seed("binary", "ui.snb", Path("binary/ui.snb").read_bytes())
    sheet = plistlib.loads(Path("cocos2d/ui.plist").read_bytes())
    seed("sheet", "bplist", b"ui.plist\n" + plistlib.dumps(sheet, fmt=plistlib.FMT_BINARY))
    sheet["frames"]["walk_1.png"].update(vertices="0 0 5 0 0 5", verticesUV="0 0 5 0 0 5", triangles="0 1 2")
    for harness in "sheet", "import":
        seed(harness, "polygon", b"ui.plist\n" + plistlib.dumps(sheet))


def seed_textures():
    for number, texture in enumerate(TEXTURES):
        target = "cocos2d" if "ccz" in texture else "binary"
        flags = ["--mipmaps"] if texture.endswith((":ktx", ":dds")) else []
        cli("pack", "ui/b.png", "-o", number, "--target", target, "--texture", texture, *flags)
        for path in Path(str(number)).glob("[!.]*"):
            if path.suffix not in (".snb", ".plist"):
                seed("texture", path, path.read_bytes())
                seed("binary", path, path.read_bytes())
    seed("texture", "gzip", gzip.compress(Path("3/atlas.ktx").read_bytes()))


def seed_images():
    image, turned = Image.open("ui/walk_1.png"), Image.Exif()
    turned[0x112] = 6
    moving = {"save_all": True, "append_images": [image.rotate(180)]}
    for extension, modes, options in [
        ("png", "RGBA RGB P LA 1 I", {"exif": turned}),
        ("jpg", "RGB L CMYK", {"exif": turned}),
        ("webp", "RGBA", {"exif": turned, **moving}),
        ("gif", "P", {"disposal": 3, **moving}),
        ("bmp", "RGBA RGB P 1", {}),
        ("tga", "RGBA P L", {"rle": True}),
        ("tga", "RGB LA", {}),
        ("tif", "RGBA P I;16", {"exif": turned}),
    ]:
        for mode in modes.split():
            path = Path(f"{mode}.{extension}")
            image.convert("L" if "I" in mode else "RGBA").convert(mode).save(path, **options)
            seed("texture", path, path.read_bytes())


def seed_bitmap_runs():
    """Pillow does not write these."""
    runs = bytes([2, 1, 0, 3, 1, 0, 1, 0, 0, 0, 0, 2, 1, 0, 3, 1, 0, 1])
    for bits, compression in (8, 1), (4, 2):
        header = struct.pack("<2sI4xIIiiHHII8xI4x", b"BM", 80, 62, 40, 5, 2, 1, bits, compression, 18, 2)
        seed("texture", f"runs-{bits}", header + bytes(range(8)) + runs)


def seed_export():
    """The project is that of fuzz-export.c."""
    for name, size in {"a": (4, 4), "b": (6, 3), "c": (14, 14)}.items():
        save(f"{name}.png", solid(*size, (255, 255, 255, 255)))
    entries = [{"url": "a.png", "type": "image", "name": "gem", "scale9grid": "1,1,2,2"},
               {"url": "x.json", "type": "sheet", "name": "x_json", "subkeys": "b_png,x"}]
    groups = [{"keys": "gem,x_json", "name": "g"}]
    Path("res.json").write_text(json.dumps({"groups": groups, "resources": entries}))
    Path("s.exml").write_text("""<!--a--><![CDATA[b]]><Image source="gem" icon.up = 'atlas_json.c_png'/>""")
    seed("export", "before", fold(["res.json", "s.exml"]))
    settings = {"target": "egret", "keep-layout": True, "max-size": 16, "effort": "fast",
                "egret-resources": "res.json", "egret-skins": "."}
    cli("export", write_project("game.snug", ["a.png", "b.png", "c.png"], settings, output="."))
    seed("export", "after", fold(["res.json", "s.exml"]))
    for name in "game.snug-layout", ".atlas.snugsheet":
        seed("export", name, b'res.json\n{"resources":[]}\n\f\n' + fold([name]))


def seed_projects():
    seed("project", "version-1", (HERE.parent / "project/fixtures/version-1.snug").read_bytes())
    cli("pack", "ui", "-o", "out", "--save", "saved.snug", "--preset", "pixel-art", "--ignore", "*.tmp")
    seed("project", "saved", Path("saved.snug").read_bytes())


def write_dictionary():
    """The words that the parsers compare their input with, since libFuzzer cannot see into GLib."""
    words = {
        word
        for folder in ("project", "sheet", "import", "export", "atlas", "files")
        for path in (HERE.parents[1] / "src" / folder).glob("*.c")
        for word in re.findall(r'"([\w.:=<>-]{2,30})"', path.read_text(), re.ASCII)
    } | {"1e308", "-1", "2147483647", "16384", "nan", "null", "true", "{{", "}}", "\\\\u0000", "\\\\ud800"}
    (CORPUS / "words").write_text("".join(f'"{word}"\n' for word in sorted(words)))


with tempfile.TemporaryDirectory(prefix="snugsheet-") as scratch:
    os.chdir(scratch)
    save("ui/b.png", noise(7, 6))
    for step in 1, 2:
        save(f"ui/walk_{step}.png", on_canvas(noise(3, 9, step), 8, 12, step, 1))
    seed_emitters()
    seed_sheets()
    seed_textures()
    seed_images()
    seed_bitmap_runs()
    seed_export()
    seed_projects()
    for given in [*(HERE / "seeds").iterdir(), *(HERE / "findings").iterdir()]:
        seed(given.name.split("-")[0], given.name, given.read_bytes())
    write_dictionary()
