"""Exported textures against decoders that are not ours, and our reader against other tools' files."""
import gzip
import struct
import subprocess
import sys
from pathlib import Path

import numpy as np
from PIL import Image

import tap
from other_decoders import FORMATS, PARSERS, decode, level_bytes, split
from workshop import cli, load, report, save, solid

TOOL = Path(sys.argv[1]).absolute()
OPAQUE_FORMATS = ("jpeg", "rgb888", "rgb565", "etc1", "etc2-rgb", "bc1")


def run(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def containers_by_format():
    return {words[0]: words[1:] for words in map(str.split, run(TOOL, "list").splitlines())}


def read_ours(path):
    width, height, _ = map(int, run(TOOL, "decode", path, "decoded.rgba").split())
    return np.fromfile("decoded.rgba", np.uint8).reshape(height, width, 4)


def assert_close(one, other, tolerance, what):
    assert one.shape == other.shape, what
    difference = np.abs(one.astype(int) - other).max()
    assert difference <= tolerance, f"{what}: off by {difference}"


def tolerance_of(name):
    """BC leaves its rounding to the GPU, and ASTC and the 16-bit formats may pass through floats."""
    return {"bc": 2, "as": 1, "rg": 1}.get(name[:2], 0)


def disc(side, colour, opaque=False):
    y, x = np.mgrid[:side, :side] - (side - 1) / 2
    depth = side / 2 - np.hypot(x, y)
    pixels = solid(side, side, (*colour, 255))
    pixels[..., :3] = pixels[..., :3] * np.where(depth < 2, 0.5, 0.8 + y / side / 3)[..., None]
    if not opaque:
        pixels[..., 3] = np.clip(depth * 160, 0, 255)
    return pixels


def make_art(name):
    folder = "opaque" if name in OPAQUE_FORMATS else "soft"
    if not Path(folder).exists():
        for side, colour in ((23, (250, 120, 20)), (17, (30, 200, 240)), (12, (240, 240, 240))):
            save(f"{folder}/{side}.png", disc(side, colour, folder == "opaque"))
    return folder


def export(art, texture, *settings):
    """Returns the page's file, then that of its alpha plane if it has one."""
    folder = Path("-".join(("out", texture, *settings)).replace(":", "-"))
    target = "json-array" if texture.endswith("ccz") else "binary"  # the runtime cannot unpack a CCZ
    cli("pack", art, "-o", folder, "--name", "page", "--target", target, "--texture", texture, *settings)
    return sorted(path for path in folder.glob("page*") if path.suffix not in (".snb", ".json"))


def check_exports(family):
    names = [name for name in containers_by_format() if name.startswith(family)]
    assert names
    for name in names:
        art, pixels = make_art(name), {}
        for container in containers_by_format()[name]:
            table = report("cost", art, "--target", "json-array", "--texture", f"{name}:{container}")
            cost, = (row for row in table["formats"] if row["format"] == name)
            mipmaps = container not in ("astc", "pkm")
            paths = export(art, f"{name}:{container}", *["--mipmaps"] * mipmaps)
            textures = [PARSERS[container](path.read_bytes()) for path in paths]
            payload = sum(sum(map(len, texture.levels)) + texture.padding for texture in textures)
            assert payload == cost["gpu_bytes_with_mipmaps" if mipmaps else "gpu_bytes"], (name, container)
            for path, texture in zip(paths, textures):
                assert texture.id == name.removesuffix("-alpha")
                if texture.levels[0] not in pixels:
                    pixels[texture.levels[0]] = decode(texture)
                assert_close(read_ours(path), pixels[texture.levels[0]], tolerance_of(name), path)


def test_raw_exports():
    check_exports("rgb")


def test_etc_exports():
    check_exports("etc")


def test_pvrtc_exports():
    check_exports("pvrtc")


def test_astc_exports():
    check_exports("astc")


def test_bc_exports():
    check_exports("bc")


def test_pillow_reads_exports():
    for texture in ("png", "png8", "webp", "jpeg", "bc1:dds", "bc3:dds"):
        path, = export(make_art(texture.partition(":")[0]), texture)
        assert_close(read_ours(path), load(path), 0, path)
    with Image.open(export("soft", "png8")[0]) as image:
        assert image.mode == "P"


def test_etc1tool_reads_exports():
    for path in export(make_art("etc1-alpha"), "etc1-alpha:pkm", "--effort", "best"):
        run("etc1tool", path, "--decode", "-o", "theirs.png")
        assert_close(read_ours(path), load("theirs.png"), 0, path)


def test_astcenc_reads_exports():
    for texture in ("astc-5x4:astc", "astc-10x8:ktx"):
        path, = export(make_art(texture), texture)
        run("astcenc", "-dl", path, "theirs.png", "-silent")
        assert_close(read_ours(path), load("theirs.png"), 1, path)


def pvr_file(code, width, height, data):
    code = code if isinstance(code, bytes) else bytes([code])
    return struct.pack("<4sI8s9I", b"PVR\3", 0, code, 0, 0, height, width, 1, 1, 1, 1, 15) + bytes(15) + data


def check_random_blocks(name, width, height):
    data = np.random.default_rng(1).bytes(level_bytes(name, width, height))
    Path("random.pvr").write_bytes(pvr_file(FORMATS[name].pvr, width, height, data))
    theirs = decode(split(name, width, height, 1, data))
    assert_close(read_ours("random.pvr"), theirs, tolerance_of(name), name)


def test_random_blocks_reach_every_mode():
    for name in ("etc2-rgb", "etc2-rgba", "bc3"):
        check_random_blocks(name, 255, 126)


def test_random_pvrtc_words_reach_every_mode():
    for name, width, height in (("pvrtc-4", 128, 32), ("pvrtc-2", 128, 64), ("pvrtc-2", 32, 128)):
        check_random_blocks(name, width, height)


def test_mipmaps_have_no_halo():
    pixels = disc(96, (0, 0, 0))
    pixels[..., :3] = 255 * (pixels[..., 3:] > 0)
    save("art/disc.png", np.pad(pixels, ((48, 48), (48, 48), (0, 0))))
    for name in ("astc-6x6", "etc2-rgba"):
        texture = PARSERS["ktx"](export("art", f"{name}:ktx", "--mipmaps", "--no-trim")[0].read_bytes())
        for level in range(len(texture.levels)):
            seen = decode(texture, level)
            assert seen[seen[..., 3] > 0, :3].min() >= 250, (name, level)
            assert not seen[:24 >> level, :, 3].any() or level > 2, (name, level)


def test_premultiplied_flag_matches_the_pixels():
    save("art/dot.png", solid(1, 1, (255, 255, 255, 128)))
    for alpha, colour in (("premultiply", 128), ("bleed", 255)):
        texture = PARSERS["pvr"](export("art", "rgba8888:pvr", "--alpha", alpha)[0].read_bytes())
        assert texture.premultiplied == (alpha == "premultiply")
        assert texture.levels[0][:4] == bytes([colour] * 3 + [128])


def test_reads_what_other_encoders_write():
    save("disc.png", disc(21, (90, 200, 40)))
    run("etc1tool", "disc.png", "-o", "disc.pkm")
    run("etc1tool", "disc.pkm", "--decode", "-o", "theirs.png")
    assert_close(read_ours("disc.pkm"), load("theirs.png"), 0, "etc1tool")
    for profile, path in (("l", "disc.astc"), ("l", "disc.ktx"), ("s", "srgb.ktx")):
        run("astcenc", f"-c{profile}", "disc.png", path, "6x5", "-fast", "-silent")
        run("astcenc", f"-d{profile}", path, "theirs.png", "-silent")
        assert_close(read_ours(path), load("theirs.png"), 1, path)
    for mode in ("RGB", "RGBA"):
        with Image.open("disc.png") as image:
            image.convert(mode).save("disc.dds")
        assert_close(read_ours("disc.dds"), load("disc.dds"), 0, mode)


def test_reads_the_other_raw_pvr_formats_gzipped():
    for code, old_code, texel, rgba in ((b"bgra\10\10\10\10", 0x1A, b"\1\2\3\4", (3, 2, 1, 4)),
                                        (b"a\0\0\0\10", 0x1B, b"\7", (255, 255, 255, 7)),
                                        (b"l\0\0\0\10", 0x16, b"\7", (7, 7, 7, 255)),
                                        (b"la\0\0\10\10", 0x17, b"\5\6", (5, 5, 5, 6))):
        old_header = struct.pack("<11I4sI", 52, 2, 3, 0, old_code, 6 * len(texel), 8 * len(texel), 0, 0, 0, 0,
                                 b"PVR!", 1)
        for file in (pvr_file(code, 3, 2, texel * 6), old_header + texel * 6):
            Path("page.pvr.gz").write_bytes(gzip.compress(file))
            assert_close(read_ours("page.pvr.gz"), solid(3, 2, rgba), 0, code)


def test_reads_a_gzipped_png():
    pixels = save("disc.png", disc(9, (1, 2, 3)))
    Path("disc.png.gz").write_bytes(gzip.compress(Path("disc.png").read_bytes()))
    assert_close(read_ours("disc.png.gz"), pixels, 0, "gzip")


tap.run(globals())
