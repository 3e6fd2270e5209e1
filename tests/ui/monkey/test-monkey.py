#!/usr/bin/python3
"""Usage: tests/ui/monkey/test-monkey.py [STEPS [SEED]]

Lets the monkey loose on a private display. SNUG_BUILD_DIR names the build folder, by default `_build`.
"""
import os
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("SNUG_BUILD_DIR", ROOT / "_build")).resolve()


def main(steps="60", seed="1"):
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(ROOT / "tests/ui"))
    import desktop

    folder = desktop.start() / "monkey"
    os.environ.update(GSETTINGS_SCHEMA_DIR=str(BUILD / "data"), SNUG_DATA_DIR=str(ROOT / "data"),
                      GTK_A11Y="none", G_SLICE="always-malloc")
    return desktop.spawn([BUILD / "tests/ui/monkey/monkey", folder, steps, seed]).wait()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
