"""Reads texture files by their specifications, and decodes them with Mesa or npm's PVRTC decoder."""
import ctypes
import functools
import struct
import subprocess
import zlib
from collections import namedtuple
from pathlib import Path

import numpy as np

import tap

# `gl` is OpenGL's internal format. A raw format's texels are also described by `channels` and `type`.
Format = namedtuple("Format", "gl pvr block_width block_height block_bytes channels type", defaults=(0, 0))
Texture = namedtuple("Texture", "id width height levels premultiplied padding", defaults=(False, 0))

RGB, RGBA, BYTE = 0x1907, 0x1908, 0x1401
ASTC_BLOCKS = ((4, 4), (5, 4), (5, 5), (6, 5), (6, 6), (8, 5), (8, 6), (8, 8), (10, 5), (10, 6), (10, 8),
               (10, 10), (12, 10), (12, 12))
FORMATS = {
    "rgba8888": Format(0x8058, b"rgba\10\10\10\10", 1, 1, 4, RGBA, BYTE),
    "rgb888": Format(0x8051, b"rgb\0\10\10\10\0", 1, 1, 3, RGB, BYTE),
    "rgba4444": Format(0x8056, b"rgba\4\4\4\4", 1, 1, 2, RGBA, 0x8033),
    "rgba5551": Format(0x8057, b"rgba\5\5\5\1", 1, 1, 2, RGBA, 0x8034),
    "rgb565": Format(0x8D62, b"rgb\0\5\6\5\0", 1, 1, 2, RGB, 0x8363),
    "etc1": Format(0x8D64, 6, 4, 4, 8),
    "etc2-rgb": Format(0x9274, 22, 4, 4, 8),
    "etc2-rgba": Format(0x9278, 23, 4, 4, 16),
    "pvrtc-2": Format(0x8C03, 1, 8, 4, 8),
    "pvrtc-4": Format(0x8C02, 3, 4, 4, 8),
    "bc1": Format(0x83F0, 7, 4, 4, 8),
    "bc3": Format(0x83F3, 11, 4, 4, 16),
    **{f"astc-{w}x{h}": Format(0x93B0 + n, 27 + n, w, h, 16) for n, (w, h) in enumerate(ASTC_BLOCKS)},
}


def find(**wanted):
    (key, value), = wanted.items()
    return next(name for name, form in FORMATS.items() if getattr(form, key) == value)


def level_size(width, height, level):
    return max(width >> level, 1), max(height >> level, 1)


def level_bytes(name, width, height):
    form, fewest = FORMATS[name], 2 if name.startswith("pvrtc") else 1
    columns, rows = -(-width // form.block_width), -(-height // form.block_height)
    return max(columns, fewest) * max(rows, fewest) * form.block_bytes


def split(name, width, height, count, data, premultiplied=False):
    levels = []
    for level in range(count):
        size = level_bytes(name, *level_size(width, height, level))
        assert len(data) >= size
        levels.append(data[:size])
        data = data[size:]
    assert not data
    return Texture(name, width, height, levels, premultiplied)


def parse_astc(file):
    assert file[:4] == b"\x13\xab\xa1\x5c" and file[6] == 1 and file[13:16] == b"\1\0\0"
    width, height = (int.from_bytes(file[at:at + 3], "little") for at in (7, 10))
    return split(f"astc-{file[4]}x{file[5]}", width, height, 1, file[16:])


def parse_pkm(file):
    magic, kind, padded_width, padded_height, width, height = struct.unpack_from(">6s5H", file)
    assert (padded_width, padded_height) == (width + -width % 4, height + -height % 4)
    names = {(b"PKM 10", 0): "etc1", (b"PKM 20", 1): "etc2-rgb", (b"PKM 20", 3): "etc2-rgba"}
    return split(names[magic, kind], width, height, 1, file[16:])


def parse_pvr(file):
    magic, flags, code, _, _, height, width, *counts, levels, metadata = struct.unpack_from("<4sI8s9I", file)
    assert magic == b"PVR\3" and counts == [1, 1, 1] and flags in (0, 2)
    name = find(pvr=code if any(code[4:]) else code[0])
    return split(name, width, height, levels, file[52 + metadata:], flags == 2)


def parse_pvr2(file):
    header, height, width, extra, flags, size, bits, *masks, magic, _ = struct.unpack_from("<11I4sI", file)
    name = {0x10: "rgba4444", 0x11: "rgba5551", 0x12: "rgba8888", 0x13: "rgb565", 0x15: "rgb888",
            0x18: "pvrtc-2", 0x19: "pvrtc-4"}[flags & 0xFF]
    assert (header, magic, size) == (52, b"PVR!", len(file) - 52)
    assert bits == level_bytes(name, 16, 16) // 32 and bool(flags & 0x100) == bool(extra)
    assert bool(flags & 0x8000) == bool(masks[3]) == (FORMATS[name].channels != RGB)
    return split(name, width, height, extra + 1, file[52:])


def parse_ccz(file):
    magic, method, version, _, size = struct.unpack_from(">4s2H2I", file)
    inner = zlib.decompress(file[16:])
    assert (magic, method, size) == (b"CCZ!", 0, len(inner)) and version <= 2
    return parse_pvr(inner)


def parse_ktx(file):
    assert file[:16] == b"\xabKTX 11\xbb\r\n\x1a\n\1\2\3\4"
    kind, _, channels, gl, _, width, height, *counts, levels, metadata = struct.unpack_from("<12I", file, 16)
    name, at, data = find(gl=gl), 64 + metadata, b""
    assert counts == [0, 0, 1] and (channels, kind) == FORMATS[name][-2:]
    for level in range(levels):
        size, = struct.unpack_from("<I", file, at)
        w, h = level_size(width, height, level)
        rows = np.frombuffer(file, np.uint8, size, at + 4).reshape(h if kind else 1, -1)
        assert rows.shape[1] % 4 == 0
        data += rows[:, :level_bytes(name, w, 1 if kind else h)].tobytes()
        at += 4 + size
    assert at == len(file)
    return split(name, width, height, levels, data)._replace(
        padding=at - 64 - metadata - 4 * levels - len(data))


def parse_dds(file):
    magic, header, _, height, width, _, _, levels = struct.unpack_from("<4s7I", file)
    assert (magic, header) == (b"DDS ", 124)
    names = {(b"DXT1", 0, 0): "bc1", (b"DXT5", 0, 0): "bc3", (bytes(4), 32, 0xFF): "rgba8888",
             (bytes(4), 16, 0xF800): "rgb565"}
    return split(names[struct.unpack_from("<4s2I", file, 84)], width, height, levels, file[128:])


PARSERS = {"astc": parse_astc, "pkm": parse_pkm, "pvr": parse_pvr, "pvr2": parse_pvr2, "pvr.ccz": parse_ccz,
           "ktx": parse_ktx, "dds": parse_dds}


@functools.cache
def open_gl():
    surfaceless, opengl_api = 0x31DD, 0x30A2
    try:
        egl = ctypes.CDLL("libEGL.so.1")
    except OSError:
        raise tap.Skip("there is no EGL here")
    for name in ("eglGetPlatformDisplay", "eglCreateContext", "eglGetProcAddress"):
        getattr(egl, name).restype = ctypes.c_void_p
    display = ctypes.c_void_p(egl.eglGetPlatformDisplay(surfaceless, None, None))
    assert egl.eglInitialize(display, None, None) and egl.eglBindAPI(opengl_api)
    context = ctypes.c_void_p(egl.eglCreateContext(display, None, None, None))
    assert egl.eglMakeCurrent(display, None, None, context)

    def call(name, *arguments):
        return ctypes.CFUNCTYPE(ctypes.c_int)(egl.eglGetProcAddress(name.encode()))(*arguments)
    return call


def decode_with_mesa(name, width, height, data):
    texture_2d, unpack_alignment = 0x0DE1, 0x0CF5
    # Desktop OpenGL has ETC1 only as a part of ETC2.
    gl, form = open_gl(), FORMATS["etc2-rgb" if name == "etc1" else name]
    gl("glPixelStorei", unpack_alignment, 1)
    if form.type:
        gl("glTexImage2D", texture_2d, 0, form.gl, width, height, 0, form.channels, form.type, data)
    else:
        gl("glCompressedTexImage2D", texture_2d, 0, form.gl, width, height, 0, len(data), data)
    pixels = ctypes.create_string_buffer(4 * width * height)
    gl("glGetTexImage", texture_2d, 0, RGBA, BYTE, pixels)
    assert gl("glGetError") == 0
    return pixels.raw


def decode_pvrtc(name, width, height, data):
    here = Path(__file__).parent
    if not (here / "node_modules").exists():
        raise tap.Skip(f"run npm install in {here}")
    bgra = subprocess.run(["node", here / "decode-pvrtc.js", name[-1], str(width), str(height)], input=data,
                          capture_output=True, check=True).stdout
    return np.frombuffer(bgra, np.uint8).reshape(-1, 4)[:, [2, 1, 0, 3]].tobytes()


def decode(texture, level=0):
    width, height = level_size(texture.width, texture.height, level)
    decoder = decode_pvrtc if texture.id.startswith("pvrtc") else decode_with_mesa
    pixels = decoder(texture.id, width, height, texture.levels[level])
    return np.frombuffer(pixels, np.uint8).reshape(height, width, 4)
