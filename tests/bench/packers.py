#!/usr/bin/env python3
"""Packs each folder with Snugsheet and its rivals, and prints how tight, small and quick each was.

All trim, turn and merge sprites, keep 2 px between frames and write PNG pages of up to 2048 px. The rivals
are given only PNG files, so compare the frame counts. Waste is the share of the pages that no frame covers,
with pages and frames both grown by the gap. Speed is free-tex-packer-core's wall time over this one's.
Times are of whole processes, and compare only within one run of this program.
"""
import argparse
import struct
import sys
from pathlib import Path

from packers_corners import time_corners
from packers_tools import GAP, HERE, FreeTexPacker, PackerFailed, Snugsheet, Spright, measure

ROW = "{:<22}{:>8}{:>7}{:>13}{:>8}{:>13}{:>9}{:>9}{:>10}{:>8}"


def png_size(path):
    with path.open("rb") as file:
        return struct.unpack(">16xII", file.read(24))


def grown_area(sizes):
    return sum((width + GAP) * (height + GAP) for width, height in sizes)


def describe(pages):
    if not pages:
        raise PackerFailed("it wrote no page")
    sizes = [png_size(page.image) for page in pages]
    covered = grown_area(frame[2:] for page in pages for frame in set(page.frames))
    return [
        f"{sum(len(page.frames) for page in pages):,}",
        len(pages),
        f"{sum(width * height for width, height in sizes):,}",
        f"{1 - covered / grown_area(sizes):.2%}",
        f"{sum(page.image.stat().st_size for page in pages):,}",
    ]


def compare(packers, folder, runs):
    """Prints a row for each packer, with its speed against the first. Returns whether all succeeded."""
    print(ROW.format(folder.name, "frames", "pages", "area", "waste", "PNG bytes", "wall s", "CPU s",
                     "peak MiB", "speed"))
    walls = {}
    for packer in packers:
        try:
            usage, cells = measure(packer, folder, runs, lambda output: describe(list(packer.pages(output))))
        except PackerFailed as failure:
            print(f"{packer.name} failed: {failure}")
            continue
        walls[packer] = usage.wall
        speed = f"{walls[packers[0]] / usage.wall:.1f}x" if packers[0] in walls else ""
        print(ROW.format(packer.name, *cells, f"{usage.wall:.3f}", f"{usage.cpu:.3f}",
                         f"{usage.peak_mib:.0f}", speed))
    print()
    return len(walls) == len(packers)


def existing(text):
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"{text} does not exist")
    return Path(text).resolve()


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", metavar="FOLDER", nargs="*", type=existing)
    parser.add_argument("--cli", metavar="PATH", type=existing, help="snugsheet-cli, if not that in _build",
                        default=str(HERE.parents[1] / "_build/src/cli/snugsheet-cli"))
    parser.add_argument("--spright", metavar="PATH", type=existing, help="measure this spright too")
    parser.add_argument("--no-free-tex", action="store_true",
                        help="leave free-tex-packer-core out; speed is then against the first row")
    parser.add_argument("--runs", metavar="N", type=int, default=1, help="report the quickest of N runs")
    parser.add_argument("--corners", action="store_true",
                        help="time Snugsheet alone: other settings on each FOLDER, then generated sets")
    arguments = parser.parse_args()
    if arguments.runs < 1 or not (arguments.folders or arguments.corners):
        parser.error("name a FOLDER or --corners, and at least one run")
    return arguments


def main():
    arguments = parse_arguments()
    sys.stdout.reconfigure(line_buffering=True)
    if arguments.corners:
        return time_corners(arguments.cli, arguments.folders, arguments.runs)
    packers = [] if arguments.no_free_tex else [FreeTexPacker()]
    if arguments.spright:
        packers.append(Spright(arguments.spright))
    packers.append(Snugsheet(arguments.cli, "snugsheet", []))
    packers.append(Snugsheet(arguments.cli, "snugsheet, best", ["--effort", "best"]))
    return all([compare(packers, folder, arguments.runs) for folder in arguments.folders])


if __name__ == "__main__":
    sys.exit(not main())
