"""Makes art, runs snugsheet-cli on it, and reads exports back by the engines' rules alone."""
import json
import os
import plistlib
import random
import re
import subprocess
from collections import namedtuple
from pathlib import Path

import numpy as np
from PIL import Image

CLI = os.environ["SNUG_CLI"]

# (x, y): place in the page. (w, h): upright size kept. (left, top): where that sat in the source.
Frame = namedtuple("Frame", "page x y w h turned left top source_w source_h")


def cli(*words, status=0, **options):
    result = subprocess.run(
        [CLI, *map(str, words)],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=300,
        **options,
    )
    assert result.returncode == status, f"exit {result.returncode}: {result.stdout}{result.stderr}"
    return result


def report(*words, **options):
    return json.loads(cli(*words, "--json", **options).stdout)


def save(path, pixels):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(np.asarray(pixels, np.uint8)).save(path)
    return pixels


def load(path):
    with Image.open(path) as image:
        return np.array(image.convert("RGBA"))


def solid(width, height, colour=(200, 40, 90, 255)):
    return np.full((height, width, 4), colour, np.uint8)


def noise(width, height, seed=0):
    pixels = np.random.default_rng(seed).integers(0, 256, (height, width, 4), np.uint8)
    pixels[..., 3] = 255
    return pixels


def on_canvas(pixels, width, height, left, top):
    canvas = np.zeros((height, width, 4), np.uint8)
    canvas[top:top + pixels.shape[0], left:left + pixels.shape[1]] = pixels
    return canvas


def random_art(folder, count, seed, largest=40):
    """Sprites with margins, soft and hidden pixels, twins and blanks. Returns them by name."""
    dice, art = random.Random(seed), {}
    for number in range(count):
        pixels = noise(dice.randint(1, largest), dice.randint(1, largest), seed * 1000 + number)
        pixels[..., 3] = np.random.default_rng(number).choice([0, 90, 255, 255], pixels.shape[:2])
        left, top = dice.randint(0, 5), dice.randint(0, 5)
        pixels = on_canvas(
            pixels,
            pixels.shape[1] + left + dice.randint(0, 5),
            pixels.shape[0] + top + dice.randint(0, 5),
            left,
            top,
        )
        if art and number % 7 == 0:
            pixels = dice.choice(list(art.values()))
        elif number % 19 == 5:
            pixels[..., 3] = 0
        name = f"{dice.choice(['', 'a/', 'b/c/'])}s{number}x.png"
        art[name] = save(Path(folder, name), pixels)
    return art


def write_project(path, sources, settings=None, output="out", **atlas):
    Path(path).write_text(
        json.dumps(
            {
                "snugsheet": 1,
                "output": output,
                "settings": settings or {},
                "atlases": [{"sources": sources, **atlas}],
            }
        )
    )
    return path


def snapshot(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in Path(folder).rglob("*")
        if path.is_file()
    }


def visible_files(folder):
    return sorted(name for name in snapshot(folder) if not name.startswith("."))


def read_plist(path):
    sheet = plistlib.loads(path.read_bytes())
    keys = {
        2: ("frame", "offset", "sourceSize", "rotated"),
        3: ("textureRect", "spriteOffset", "spriteSourceSize", "textureRotated"),
    }
    for name, frame in sheet.get("frames", {}).items():
        *geometry, turned = (frame[key] for key in keys[sheet["metadata"]["format"]])
        x, y, w, h, dx, dy, sw, sh = map(float, re.findall(r"-?\d+(?:\.\d+)?", "".join(geometry)))
        numbers = (x, y, w, h, turned, (sw - w) / 2 + dx, (sh - h) / 2 - dy, sw, sh)
        assert all(number == int(number) for number in numbers), name
        yield name, Frame(path.parent / sheet["metadata"]["textureFileName"], *map(int, numbers))


def read_egret(path):
    sheet = json.loads(path.read_bytes())
    for name, f in sheet["frames"].items():
        yield name, Frame(
            path.parent / sheet["file"],
            f["x"],
            f["y"],
            f["w"],
            f["h"],
            False,
            f["offX"],
            f["offY"],
            f["sourceW"],
            f["sourceH"],
        )


def read_frames(folder, scale=""):
    """The frames of every plist and Egret sheet in the folder whose name has this scale suffix."""
    readers = {".plist": read_plist, ".json": read_egret}
    return {
        name: frame
        for path in sorted(Path(folder).iterdir())
        if path.suffix in readers and "".join(path.stem.partition("@")[1:]) == scale
        for name, frame in readers[path.suffix](path)
    }


def footprint(frame):
    return (frame.x, frame.y, frame.h, frame.w) if frame.turned else frame[1:5]


def rebuild(frame):
    x, y, w, h = footprint(frame)
    kept = load(frame.page)[y:y + h, x:x + w]
    return on_canvas(
        np.rot90(kept) if frame.turned else kept, frame.source_w, frame.source_h, frame.left, frame.top
    )


def looks_same(a, b):
    return a.shape == b.shape and np.array_equal(a * (a[..., 3:] > 0), b * (b[..., 3:] > 0))
