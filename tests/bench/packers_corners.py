"""Times the settings and the sizes of input that could be slow while the usual case is quick."""
import os
import random
import re
import struct
import subprocess
import tempfile
import zlib
from pathlib import Path

from packers_tools import PackerFailed, Snugsheet, measure, png_files

ROW = "{:<40}{:>7}{:>9}{:>9}{:>10}{:>9}"
SETTINGS = [
    *(f"--scale {scale} --filter {name}" for name in ("smooth", "nearest") for scale in (50, 75, 200)),
    "--scale 50,100,200",
    "--size pot",
    "--square",
    "--size pot --square",
    "--layout grid",
    "--alpha bleed",
]


def targets(cli):
    """The targets in the program's help, but for the one that needs a file of the user's."""
    in_english = {**os.environ, "LC_ALL": "C", "LANGUAGE": "C"}
    text = subprocess.check_output([cli, "pack", "--help"], env=in_english, encoding="utf-8")
    section = text.split("\nTargets\n")[1].split("\n\n")[0]
    return [target for target in re.findall(r"^  (\S+)", section, re.MULTILINE) if target != "template"]


def png_chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def sprite(number, chance):
    """A striped block with clear sides. Its first stripe spells its number, so that no two merge."""
    width, height, margin = chance.randint(8, 64), chance.randint(8, 64), chance.randint(0, 6)
    stripes = [number.to_bytes(3, "big"), *(chance.randbytes(3) for _ in range(3))]
    clear = bytes(4 * margin)
    rows = b"".join(b"\0" + clear + (stripes[y % 4] + b"\xff") * width + clear for y in range(height))
    header = struct.pack(">IIBBBBB", width + 2 * margin, height, 8, 6, 0, 0, 0)
    chunks = [(b"IHDR", header), (b"IDAT", zlib.compress(rows, 1)), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(png_chunk(*chunk) for chunk in chunks)


def generate(parent, count):
    chance = random.Random(1)
    for number in range(count):
        path = parent / f"{count}/{number // 500}/{number}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(sprite(number, chance))
    return parent / str(count)


def table(title, cases, runs):
    """Times (packer, folder) pairs, each against the first. Returns whether all succeeded."""
    print(ROW.format(title, "pages", "wall s", "CPU s", "peak MiB", "time"))
    walls = []
    for packer, folder in cases:
        try:
            usage, pages = measure(packer, folder, runs, lambda output: len(png_files(output)))
        except PackerFailed as failure:
            print(f"{packer.name} failed: {failure}".splitlines()[0])
            continue
        walls.append(usage.wall)
        print(ROW.format(packer.name, pages, f"{usage.wall:.3f}", f"{usage.cpu:.3f}", f"{usage.peak_mib:.0f}",
                         f"{usage.wall / walls[0]:.2f}x"))
    print()
    return len(walls) == len(cases)


def time_corners(cli, folders, runs):
    settings = ["", *SETTINGS, *(f"--target {target}" for target in targets(cli))]
    packers = [Snugsheet(cli, options or "defaults", options.split()) for options in settings]
    results = [table(folder.name, [(packer, folder) for packer in packers], runs) for folder in folders]
    with tempfile.TemporaryDirectory(prefix="packers-") as scratch:
        cases = [(Snugsheet(cli, f"{count:,} sprites", []), generate(Path(scratch), count))
                 for count in (5600, 56000, 20)]
        results.append(table("generated", cases, runs))
    return all(results)
