"""How each packer is run and timed, and how its pages and frames are read back."""
import json
import plistlib
import re
import shutil
import subprocess
import sys
import tempfile
from collections import namedtuple
from pathlib import Path

HERE = Path(__file__).resolve().parent
GAP = 2

Usage = namedtuple("Usage", "wall cpu peak_mib")
# frames: (x, y, width, height) for each sprite; merged sprites repeat one.
Page = namedtuple("Page", "image frames")


class PackerFailed(Exception):
    pass


def timed(command):
    stopwatch = [sys.executable, "-I", "-S", HERE / "packers_stopwatch.py"]
    done = subprocess.run(stopwatch + command, capture_output=True, text=True)
    if done.returncode:
        raise PackerFailed(done.stderr.strip() or f"exit status {done.returncode}")
    wall, cpu, peak_kib = map(float, done.stdout.split())
    return Usage(wall, cpu, peak_kib / 1024)


def measure(packer, folder, runs, examine):
    """Returns the usage of the quickest run, each into an empty folder, and examine(output folder)."""
    usages = []
    with tempfile.TemporaryDirectory(prefix="packers-") as scratch:
        source = packer.prepare(folder, Path(scratch))
        output = Path(scratch, "output")
        for _ in range(runs):
            shutil.rmtree(output, ignore_errors=True)
            output.mkdir()
            usages.append(timed(packer.command(source, output)))
        return min(usages), examine(output)


def png_files(folder):
    return sorted(path for path in folder.rglob("*") if path.suffix.lower() == ".png" and path.is_file())


def box(rectangle):
    return tuple(rectangle[key] for key in "xywh")


class Snugsheet:
    def __init__(self, program, name, options):
        self.program, self.name, self.options = program, name, options

    def prepare(self, folder, scratch):
        return folder

    def command(self, source, output):
        target = [] if "--target" in self.options else ["--target", "cocos2d"]
        return [self.program, "pack", source, "-o", output, *target, "--padding", str(GAP), "--extrude", "0",
                *self.options]

    def pages(self, output):
        for path in output.glob("*.plist"):
            sheet = plistlib.loads(path.read_bytes())
            if "frames" not in sheet:  # the animations
                continue
            frames = []
            for frame in sheet["frames"].values():
                place = tuple(map(int, re.findall(r"\d+", frame["textureRect"])))
                frames += [place] * (1 + len(frame["aliases"]))
            yield Page(output / sheet["metadata"]["textureFileName"], frames)


class FreeTexPacker:
    name = "free-tex-packer-core"

    def __init__(self):
        if not (HERE / "node_modules" / self.name).is_dir():
            subprocess.run(["npm", "install", "--no-package-lock", "--no-audit", "--no-fund"], cwd=HERE,
                           stdout=sys.stderr, check=True)

    def prepare(self, folder, scratch):
        """Copies the images without any bytes after IEND, since it drops the files that have some."""
        for path in png_files(folder):
            copy = scratch / "source" / path.relative_to(folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            body, end, _ = path.read_bytes().partition(b"IEND\xaeB`\x82")
            copy.write_bytes(body + end)
        return scratch / "source"

    def command(self, source, output):
        return ["node", HERE / "packers_free_tex.js", source, output]

    def pages(self, output):
        for path in output.glob("*.json"):
            sheet = json.loads(path.read_bytes())
            frames = [box(frame["frame"]) for frame in sheet["frames"].values()]
            yield Page(output / sheet["meta"]["image"], frames)


class Spright:
    name = "spright"

    def __init__(self, program):
        self.program = program

    def prepare(self, folder, scratch):
        lines = ['output "atlas{0-}.png"', "max-width 2048", "max-height 2048", f"padding {GAP} 0",
                 "allow-rotate", "duplicates share", f'path "{folder}"', 'glob "**/*.png"']
        definition = scratch / "spright.conf"
        definition.write_text("\n".join(lines) + "\n", encoding="utf-8")
        return definition

    def command(self, source, output):
        return [self.program, "--input", source, "--path", output, "--output", "atlas.json"]

    def pages(self, output):
        sheet = json.loads((output / "atlas.json").read_bytes())
        for texture in sheet["textures"]:
            frames = [box(sheet["sprites"][index]["trimmedRect"]) for index in texture["spriteIndices"]]
            yield Page(output / texture["filename"], frames)
