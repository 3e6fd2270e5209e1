#!/usr/bin/python3
"""Usage: tests/bench/project.py FOLDER

Deals 3,000 of the folder's images into 40 atlases, and times the project in milliseconds. Then it times
the whole folder as one atlas. SNUG_BUILD_DIR names the build folder, by default `_build`.
"""
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from packers_tools import png_files, timed

BUILD = Path(os.environ.get("SNUG_BUILD_DIR", Path(__file__).resolve().parents[2] / "_build")).resolve()
CLI = BUILD / "src/cli/snugsheet-cli"
ATLASES, SPRITES, RUNS = 40, 3000, 3


def deal(images, root):
    for number in range(SPRITES):
        folder = root / f"界面{number * ATLASES // SPRITES}"
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(images[number * len(images) // SPRITES], folder / f"图{number}号.png")


def show(label, command, prepare=lambda run: None):
    seconds = []
    for run in range(RUNS):
        prepare(run)
        seconds.append(timed([CLI, *command]).wall)
    print(f"{label:44}{1000 * min(seconds):8.0f}")


def time_exports(title, project, output):
    show(f"{title}: exported", ["export", project], lambda run: shutil.rmtree(output))
    show(f"{title}: exported unchanged", ["export", project])


def main(folder):
    subprocess.run(["ninja", "-C", BUILD, "src/cli/snugsheet-cli", "tests/bench/bench-project"], check=True,
                   stdout=subprocess.DEVNULL)
    images = png_files(folder)
    with tempfile.TemporaryDirectory(prefix="project-") as name:
        art, output, project = (Path(name, part) for part in ("art", "out", "game.snug"))
        deal(images, art)
        sprite = next((art / "界面0").iterdir())
        timed([CLI, "pack", art, "-o", output, "--each-folder", "--target", "egret", "--save", project])
        time_exports(f"{ATLASES} atlases", project, output)
        show(f"{ATLASES} atlases: exported after one edit", ["export", project],
             lambda run: shutil.copyfile(images[-1 - run * len(images) // RUNS], sprite))
        session = BUILD / "tests/bench/bench-project"
        opened, followed = subprocess.check_output([session, project, sprite]).split()
        print(f"{f'{ATLASES} atlases: opened':44}{int(opened):8}")
        print(f"{f'{ATLASES} atlases: a saved sprite is shown':44}{int(followed):8}")

        shutil.rmtree(output)
        timed([CLI, "pack", folder, "-o", output, "--save", project, "--overwrite"])
        time_exports("One atlas", project, output)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve()) if len(sys.argv) == 2 else sys.exit(__doc__)
