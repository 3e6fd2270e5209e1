#!/usr/bin/python3
"""Usage: tests/bench/window.py [--features] FOLDER...

Times the window on each folder, in milliseconds, on a private display with the software renderer.
With --features it uses each feature once, on a copy of the folder.
SNUG_BUILD_DIR names the build folder, by default `_build`.
"""
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SNUG_BUILD_DIR", ROOT / "_build")).resolve()
ROWS = {
    "first-sprites": "From a drop to the first sprites",
    "first-sprites-cpu": "  the same, CPU of all threads",
    "all-sprites": "From a drop to the whole atlas",
    "new-layout": "From a change to the new layout",
    "new-layout-cpu": "  the same, CPU of all threads",
    "callback-drop": "Longest callback (CPU): drop",
    "callback-edit": "  change",
    "empty-repaint": "A frame (CPU): the empty window",
    "pan-fitted": "  panning, fitted",
    "pan-actual-size": "  panning at 100%",
    "zoom": "  zooming",
}


def measure(folder):
    output = subprocess.check_output([BUILD / "tests/bench/bench-window", folder], text=True)
    return dict(line.split() for line in output.splitlines())


def print_comparison(folders):
    results = [measure(folder) for folder in folders]
    print(" " * 36 + "".join(f"{Path(folder).name:>12}" for folder in folders))
    for key, label in ROWS.items():
        print(f"{label:36}" + "".join(f"{result[key]:>12}" for result in results))


def print_features(folders, scratch):
    for number, folder in enumerate(folders):
        art = shutil.copytree(folder, scratch / str(number) / "art")
        print(folder, flush=True)
        subprocess.run([BUILD / "tests/bench/bench-features", art], check=True)


def main(arguments):
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(ROOT / "tests/ui"))
    import desktop

    subprocess.run(["ninja", "-C", BUILD, "tests/bench/bench-window", "tests/bench/bench-features",
                    "data/gschemas.compiled"], check=True, stdout=subprocess.DEVNULL)
    scratch = desktop.start()
    os.environ.update(GSETTINGS_SCHEMA_DIR=str(BUILD / "data"), GTK_A11Y="none")
    if arguments[0] == "--features":
        print_features(arguments[1:], scratch)
    else:
        print_comparison(arguments)


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
