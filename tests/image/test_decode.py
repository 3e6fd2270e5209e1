"""Checks every decoder against files that Pillow wrote, or that are spelled out here. Prints TAP."""

import io
import json
import pathlib
import random
import struct
import subprocess
import sys
import tempfile
import zlib

import tap
from PIL import Image, ImageOps

PROBE = pathlib.Path(sys.argv[1]).resolve()
SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" {}>{}</svg>'


def decode(*files, percent=0):
    """What the probe says of each file, with its "image" and "frames" if it could be read."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [pathlib.Path(folder, str(i)) for i in range(len(files))]
        for path, data in zip(paths, files):
            path.write_bytes(data)
        run = subprocess.run([PROBE, str(percent), *paths], capture_output=True)
        assert (run.returncode, run.stderr) == (0, b""), run.stderr.decode()
        results = json.loads(run.stdout)["files"]
        for path, result in zip(paths, results):
            if "error" not in result:
                size, data = (result["width"], result["height"]), path.with_suffix(".rgba").read_bytes()
                step = 4 * size[0] * size[1]
                images = [Image.frombytes("RGBA", size, data[i:i + step]) for i in range(0, len(data), step)]
                result["image"], *result["frames"] = images
        return results


def pixels(data, percent=0):
    return list(decode(data, percent=percent)[0]["image"].getdata())


def noise(mode, size=(13, 9), seed=1):
    return Image.frombytes("RGBA", size, random.Random(seed).randbytes(4 * size[0] * size[1])).convert(mode)


def saved(image, form, **options):
    file = io.BytesIO()
    image.save(file, form, **options)
    return file.getvalue()


def assert_close(image, expected, tolerance=0):
    assert image.size == expected.size, (image.size, expected.size)
    worst = max(abs(a - b) for a, b in zip(image.tobytes(), expected.convert("RGBA").tobytes()))
    assert worst <= tolerance, worst


def assert_read_as_pillow_does(files, tolerance=0):
    for data, result in zip(files, decode(*files)):
        assert "error" not in result, (data[:20], result)
        assert_close(result["image"], ImageOps.exif_transpose(Image.open(io.BytesIO(data))), tolerance)


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(size, depth, colour, rows, extra=b"", interlace=0, first=b""):
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", *size, depth, colour, 0, 0, interlace))
    stream = zlib.compress(b"".join(b"\0" + row for row in rows))
    data = chunk(b"IDAT", stream[:5]) + chunk(b"IDAT", stream[5:])
    return b"\x89PNG\r\n\x1a\n" + first + header + extra + data + chunk(b"IEND", b"")


def test_png_of_every_kind():
    files = [saved(noise(mode), "PNG") for mode in ("1", "L", "LA", "P", "RGB", "RGBA")]
    files += [saved(noise("RGB").quantize(1 << bits), "PNG", bits=bits, transparency=1) for bits in (1, 2, 4)]
    assert_read_as_pillow_does(files + [saved(noise("RGBA", (200, 190)), "PNG")])


def test_grey_png():
    assert pixels(png((1, 1), 8, 0, [b"\x80"])) == [(128, 128, 128, 255)]
    assert pixels(png((1, 1), 8, 4, [b"\x80\x07"])) == [(128, 128, 128, 7)]
    one_bit = png((2, 1), 1, 0, [b"\x80"], chunk(b"tRNS", b"\0\1"))
    assert pixels(one_bit) == [(255, 255, 255, 0), (0, 0, 0, 255)]


def test_colour_tags_change_nothing():
    for tag in chunk(b"gAMA", struct.pack(">I", 100000)), chunk(b"iCCP", b"x\0\0" + zlib.compress(b"odd")):
        assert pixels(png((1, 1), 8, 2, [b"\x10\x80\xf0"], tag)) == [(16, 128, 240, 255)]


def test_16_bit_png_is_rounded():
    row = struct.pack(">4H", 0x00FF, 0x0080, 0xFF00, 0x8080)
    assert pixels(png((1, 1), 16, 6, [row], chunk(b"gAMA", struct.pack(">I", 100000)))) == [(1, 0, 254, 128)]


def test_odd_png():
    plain = png((2, 2), 8, 0, [b"\1\2", b"\3\4"])
    interlaced = png((2, 2), 8, 0, [b"\1", b"\2", b"\3\4"], interlace=1)
    too_long = png((2, 2), 8, 0, [b"\1\2", b"\3\4", bytes(5000)])
    bad_comment = png((2, 2), 8, 0, [b"\1\2", b"\3\4"], chunk(b"tEXt", b"a\0b")[:-4] + bytes(4))
    for data in plain + b"junk after the end", interlaced, too_long, bad_comment:
        assert pixels(data) == pixels(plain)


def test_damaged_png_is_never_misread():
    data = saved(noise("RGBA", (3, 3)), "PNG")
    end_checksum = 4  # It guards no data, and newer versions of libpng let it be wrong.
    flipped = [data[:i] + bytes([data[i] ^ 4]) + data[i + 1:] for i in range(len(data) - end_checksum)]
    assert all("error" in result for result in decode(*flipped, png((2, 2), 8, 0, [b"\1\2"])))


def test_jpeg():
    files = [saved(noise(mode), "JPEG", progressive=on) for mode in ("L", "RGB", "CMYK") for on in (0, 1)]
    assert_read_as_pillow_does(files, tolerance=1)


def test_orientation():
    for orientation in range(1, 9):
        exif = Image.Exif()
        exif[0x112] = orientation
        intel = b"Exif\0\0II*\0" + struct.pack("<IHHHIII", 8, 1, 0x112, 3, 1, orientation, 0)
        assert_read_as_pillow_does([saved(noise("RGB"), "JPEG", exif=tag) for tag in (exif, intel)], 1)
        upright = ImageOps.exif_transpose(Image.open(io.BytesIO(saved(noise("RGB"), "PNG", exif=exif))))
        assert_close(decode(saved(noise("RGB"), "TIFF", tiffinfo={0x112: orientation}))[0]["image"], upright)


def test_webp():
    assert_read_as_pillow_does([saved(noise("RGBA"), "WEBP", lossless=exact) for exact in (False, True)])


def test_bmp_tga_and_tiff():
    files = [saved(noise(mode), "BMP") for mode in ("1", "L", "P", "RGB")]
    for mode in "L", "LA", "RGB", "RGBA":
        files += [saved(noise(mode), "TGA", rle=way > 0, orientation=way) for way in (-1, 1)]
        files += [saved(noise(mode), "TIFF", compression=method) for method in (None, "tiff_lzw")]
    assert_read_as_pillow_does(files + [saved(noise("RGB").quantize(9), "TGA")])


def test_bmp_with_alpha():
    for size in 56, 108, 124:
        header = struct.pack("<IiiHHI20x4I", size, 1, -1, 1, 32, 3, 0xFF0000, 0xFF00, 0xFF, 0xFF000000)
        data = b"BM" + struct.pack("<III", size + 18, 0, size + 14) + header.ljust(size, b"\0") + b"\1\2\3\4"
        assert pixels(data) == [(3, 2, 1, 4)]


def test_bmp_from_the_top_down():
    image = noise("RGB")
    data = bytearray(saved(image.transpose(Image.FLIP_TOP_BOTTOM), "BMP"))
    struct.pack_into("<i", data, 22, -image.height)
    assert pixels(data) == list(image.convert("RGBA").getdata())


def bmp_with_runs(depth, size, runs):
    """Index i is the colour (i, 2i, 3i)."""
    palette = b"".join(bytes((3 * i, 2 * i, i, 0)) for i in range(16))
    header = struct.pack("<IiiHHII8xII", 40, *size, 1, depth, 8 // depth, len(runs), 16, 0) + palette
    return b"BM" + struct.pack("<III", 14 + len(header + runs), 0, 14 + len(header)) + header + runs


def test_bmp_with_runs():
    whole = bmp_with_runs(8, (5, 2), bytes((2, 7, 0, 3, 1, 2, 3, 0, 0, 0, 5, 9, 0, 1)))
    nibbles = bmp_with_runs(4, (7, 2), bytes((3, 0x12, 0, 4, 0x34, 0x56, 0, 0, 7, 0xF0, 0, 1)))
    assert_read_as_pillow_does([whole, nibbles])
    moved = bmp_with_runs(8, (2, -2), bytes((0, 2, 1, 1, 200, 1, 0, 1)))
    assert pixels(moved) == [(0, 0, 0, 0)] * 3 + [(1, 2, 3, 255)]
    assert all("error" in result for result in decode(*(whole[:length] for length in range(2, len(whole)))))


def test_still_gif():
    image = noise("RGB", (17, 21)).quantize(20)
    assert_read_as_pillow_does([saved(image, "GIF", interlace=order) for order in (False, True)])


def gif_frame(left, index, disposal):
    """One pixel in a row, shown for 70 ms."""
    codes = struct.pack("<H", 4 | index << 3 | 5 << 6)
    control = b"!\xf9\4" + struct.pack("<BHB", disposal << 2 | 1, 7, 3) + b"\0"
    return control + b"," + struct.pack("<4HB", left, 0, 1, 1, 0) + b"\2\2" + codes + b"\0"


def test_gif_frames_build_on_each_other():
    red, green, blue, clear = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)
    keep, erase, restore = 1, 2, 3
    head = b"GIF89a" + struct.pack("<HHBBB", 2, 1, 0x81, 0, 0) + bytes(red[:3] + green[:3] + blue[:3] * 2)
    steps = [(0, 0, keep), (0, 1, restore), (1, 2, erase), (0, 3, keep), (9, 1, erase)]
    result = decode(head + b"".join(gif_frame(*step) for step in steps) + b";")[0]
    expected = [[red, clear], [green, clear], [red, blue], [red, clear], [red, clear]]
    assert [list(frame.getdata()) for frame in result["frames"]] == expected
    assert list(result["image"].getdata()) == expected[0]


def animation(form):
    frames = [noise("RGB", seed=seed).quantize(16).convert("RGB") for seed in range(3)]
    return frames, saved(frames[0], form, save_all=True, append_images=frames[1:], duration=[40, 100, 250],
                         lossless=True)


def test_animations_keep_their_timing():
    for form in "GIF", "WEBP":
        frames, data = animation(form)
        result = decode(data)[0]
        assert result["delays"] == [40, 100, 250]
        for image, expected in zip([result["image"]] + result["frames"], frames[:1] + frames):
            assert_close(image, expected)


def test_svg_is_rendered_at_the_exact_factor():
    for size in 'width="3.75pt" height="0.75pt"', 'viewBox="0 0 5 1"', 'width="5" viewBox="0 0 2.5 0.5"':
        data = ("\ufeff" + SVG.format(size, '<rect width="9" height="9" fill="#f00"/>')).encode()
        assert pixels(data) == [(255, 0, 0, 255)] * 5
    data = SVG.format('width="5" height="2"', '<rect x="2" width="2" height="2" fill="#0f0"/>').encode()
    assert pixels(data, 50) == [(0, 0, 0, 0), (0, 255, 0, 255), (0, 0, 0, 0)]


def test_svg_loads_no_other_file():
    with tempfile.NamedTemporaryFile(suffix=".png") as other:
        noise("RGB").save(other.name)
        link = f'<image width="1" height="1" xlink:href="{pathlib.Path(other.name).as_uri()}"/>'
        assert pixels(SVG.format('width="1" height="1"', link).encode()) == [(0, 0, 0, 0)]


def test_files_cut_short():
    image = noise("RGB", (12, 9))
    files = [saved(image, form) for form in ("PNG", "JPEG", "WEBP", "BMP", "TIFF")]
    optional_tga_footer = 26
    files += [saved(image, "TGA", rle=packed)[:-optional_tga_footer] for packed in (False, True)]
    files += [animation("GIF")[1], animation("WEBP")[1], saved(image, "JPEG", progressive=True)]
    files += [saved(image, "TIFF", compression="tiff_lzw"), SVG.format('viewBox="0 0 1 1"', "").encode()]
    for data in files:
        lengths = [*range(18, len(data), 23), len(data) - 1]
        for length, result in zip(lengths, decode(*[data[:length] for length in lengths])):
            assert "cut short" in result.get("error", ""), (data[:12], length, len(data), result)


def test_causes_are_named():
    causes = {
        b"": "empty",
        b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n": "Git LFS",
        b"Remember to draw the hero.\n": "not a PNG",
        png((1, 1), 8, 0, [b"\0"], first=chunk(b"CgBI", bytes(4))): "Xcode",
        SVG.format("", "").encode(): "no width",
        SVG.format("", "<g>").encode(): "damaged",
    }
    for cause, result in zip(causes.values(), decode(*causes)):
        assert cause in result["error"], result


def test_size_limit():
    line = Image.new("L", (16385, 1))
    files = [saved(line, form) for form in ("PNG", "JPEG", "GIF", "BMP", "TGA", "TIFF")]
    files += [png((1 << 30, 1 << 30), 8, 6, []), SVG.format('width="1e30" height="1"', "").encode()]
    assert all(result["limit"] for result in decode(*files))
    assert decode(SVG.format('width="9000" height="1"', "").encode(), percent=200)[0]["limit"]
    assert decode(saved(line.crop((0, 0, 16384, 1)), "PNG"))[0]["width"] == 16384


tap.run(globals())
