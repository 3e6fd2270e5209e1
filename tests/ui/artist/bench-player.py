#!/usr/bin/python3
"""Usage: tests/ui/artist/bench-player.py FOLDER [TEXTURE]

Times the animation player on a private display with the software renderer.
"""
import os
import subprocess
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

if __name__ == "__main__":
    arguments = sys.argv[1:] or sys.exit(__doc__)
    from driver import BUILD

    program = "tests/ui/artist/bench-player"
    subprocess.run(["ninja", "-C", BUILD, program, "data/gschemas.compiled"], check=True,
                   stdout=subprocess.DEVNULL)
    subprocess.run([BUILD / program, *arguments], check=True, env={**os.environ, "GTK_A11Y": "none"})
