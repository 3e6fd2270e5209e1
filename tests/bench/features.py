#!/usr/bin/python3
"""Times each feature of the command line once on the PNG files of each folder, and prints a table of wall
seconds, processor seconds and peak MiB. SNUG_BUILD_DIR names the build folder, by default `_build`."""
import argparse
import json
import os
import re
import shutil
import tempfile
import unicodedata
from pathlib import Path

from packers_corners import targets
from packers_tools import PackerFailed, png_files, timed

BUILD = Path(os.environ.get("SNUG_BUILD_DIR", Path(__file__).resolve().parents[2] / "_build")).resolve()
CLI = BUILD / "src/cli/snugsheet-cli"
FONTS = "egret-font", "bmfont"
EACH_FOLDER = {"each-folder": True, "prefix-folder": True}
TEXTURES = (
    "png8 webp jpeg rgba8888 rgba4444 etc1-alpha etc2-rgba pvrtc-4 astc-4x4 astc-8x8 bc3 auto".split()
)
TEMPLATE = "{{#rects}}{{name}} {{frame.x | add : 1}} {{frame.y}} {{frame.w}} {{frame.h}}\n{{/rects}}"


class Game:
    """A copy of the art, and the projects that the features share, each made when it is first needed."""

    def __init__(self, folder, root):
        self.root, self.art, self.repaints = root, root / "art", 0
        shutil.copytree(folder, self.art)
        self.sprites = [path.relative_to(root).as_posix() for path in png_files(self.art)]

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
        return path

    def empty(self):
        shutil.rmtree(self.root / "scratch", ignore_errors=True)
        return self.root / "scratch"

    def pack(self, *flags):
        return ["pack", self.art, "-o", self.empty(), *flags]

    def project(self, name):
        settings, atlas = PROJECTS[name](self)
        content = {"snugsheet": 1, "output": name, "settings": settings}
        return self.write(f"{name}.snug", {**content, "atlases": [{"sources": ["art"], **atlas}]})

    def export(self, name):
        shutil.rmtree(self.root / name, ignore_errors=True)
        return ["export", self.project(name)]

    def export_again(self, name, *flags):
        if not (self.root / name).exists():
            timed([CLI, *self.export(name)])
        return ["export", self.root / f"{name}.snug", *flags]

    def export_after_edit(self, name):
        command = self.export_again(name)
        timed([CLI, *command])
        self.repaints += 1
        shutil.copyfile(self.root / self.sprites[-self.repaints], self.root / self.sprites[self.repaints])
        return command

    def sheet(self, name, extension):
        self.export_again(name)
        return self.root / name / f"art{extension}"


def batches(items, size):
    return [items[start:start + size] for start in range(0, len(items), size)]


def egret_game(game, **settings):
    """Every sprite has a loose entry, and is in a group and a skin."""
    keys = [f"key{number}" for number in range(len(game.sprites))]
    groups = [{"name": batch[0], "keys": ",".join(batch)} for batch in batches(keys, 50)]
    entries = [{"url": url, "type": "image", "name": key} for url, key in zip(game.sprites, keys)]
    game.write("default.res.json", json.dumps({"groups": groups, "resources": entries}, indent="\t"))
    for batch in batches(keys, 50):
        game.write(f"skins/{batch[0]}.exml", "".join(f'<e:Image source="{key}"/>\n' for key in batch))
    return {"target": "egret", "egret-resources": "default.res.json", "egret-skins": "skins", **settings}, {}


def edited_game(game):
    """Every sprite is a source by itself, has a name and a pivot of its own, and is in a clip."""
    edits = {
        path: {"frame-name": f"{number}x.png", "pivot": f"{number % 100 / 100},1"}
        for number, path in enumerate(game.sprites)
    }
    clips = [
        {"name": f"clip{number}", "rate": 12, "steps": [{"frame": path} for path in batch]}
        for number, batch in enumerate(batches(game.sprites, 10))
    ]
    atlas = dict(settings={"name": "art"}, sources=game.sprites, edits=edits, clips=clips)
    return {"target": "binary"}, atlas


def font_game(target):
    """Egret draws only characters of 16 bits, of which some 53,000 stay as they are in normal form."""
    glyphs = [glyph for glyph in map(chr, range(0x100, 0xD800)) if unicodedata.is_normalized("NFC", glyph)]
    return lambda game: (
        {"target": target},
        {"edits": {path: {"glyph": glyph} for glyph, path in zip(glyphs, game.sprites)}},
    )


PROJECTS = {
    "plain": lambda game: ({}, {}),
    "kept": lambda game: ({"keep-layout": True}, {}),
    "folders": lambda game: (EACH_FOLDER, {}),
    "egret": egret_game,
    "egret-folders": lambda game: egret_game(game, **EACH_FOLDER),
    "edited": edited_game,
    **{target: font_game(target) for target in FONTS},
}


def target_feature(target):
    return lambda game: game.export(target) if target in FONTS else game.pack("--target", target)


def all_targets(game):
    return game.pack("--target", ",".join(target for target in targets(CLI) if target not in FONTS))


def texture_feature(texture):
    return lambda game: game.pack("--target", "binary", "--texture", texture)


def list_features():
    """Each prepares what it needs, and returns the command to time."""
    return {
        "pack --save": lambda game: game.pack("--save", game.root / "saved.snug"),
        "export": lambda game: game.export("plain"),
        "export, unchanged": lambda game: game.export_again("plain"),
        "export --check": lambda game: game.export_again("plain", "--check"),
        "export --json, unchanged": lambda game: game.export_again("plain", "--json"),
        "export --depfile, unchanged": lambda game: game.export_again("plain", "--depfile", game.root / "d"),
        "export, after one edit": lambda game: game.export_after_edit("plain"),
        "keep-layout": lambda game: game.export("kept"),
        "keep-layout, unchanged": lambda game: game.export_again("kept"),
        "keep-layout, after one edit": lambda game: game.export_after_edit("kept"),
        "each-folder": lambda game: game.export("folders"),
        "each-folder, unchanged": lambda game: game.export_again("folders"),
        "each-folder, after one edit": lambda game: game.export_after_edit("folders"),
        "Egret resources and skins": lambda game: game.export("egret"),
        "Egret, unchanged": lambda game: game.export_again("egret"),
        "Egret with each-folder": lambda game: game.export("egret-folders"),
        "edits and clips for all": lambda game: game.export("edited"),
        "edits and clips, unchanged (load)": lambda game: game.export_again("edited"),
        "scale 50": lambda game: game.pack("--scale", "50"),
        "scale 50,100,200": lambda game: game.pack("--scale", "50,100,200"),
        "clips on one page, one trim": lambda game: game.pack("--clip-one-page", "--clip-shared-trim"),
        "template": lambda game: game.pack("--target", "template", "--template", game.write("t", TEMPLATE)),
        "cost": lambda game: ["cost", game.art],
        "cost --measure": lambda game: ["cost", game.art, "--measure"],
        "cost --measure, two formats": lambda game: ["cost", game.art, "--measure", "--only", "png8,bc3"],
        "unpack a plist": lambda game: ["unpack", game.sheet("plain", ".plist"), "-o", game.empty()],
        "import a sheet with edits (save)": lambda game: [
            "import", game.sheet("edited", ".snb"), "-o", game.empty() / "p.snug"
        ],
        "import a project (save)": lambda game: [
            "import", game.write("p.tmproject", {"files": game.sprites}), "-o", game.empty() / "p.snug"
        ],
        **{f"target {target}": target_feature(target) for target in targets(CLI)},
        "all targets at once": all_targets,
        **{f"texture {texture}": texture_feature(texture) for texture in TEXTURES},
    }


def time_feature(feature, game):
    try:
        usage = timed([CLI, *feature(game)])
    except PackerFailed as failure:
        return str(failure).splitlines()[-1]
    return f"{usage.wall:.3f} | {usage.cpu:.3f} | {usage.peak_mib:.0f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--only", default="", help="a regular expression that picks features")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="features-") as scratch:
        games = [Game(folder, Path(scratch, str(number))) for number, folder in enumerate(options.folders)]
        print("| Feature |", *(f"{len(game.sprites):,} sprites: wall s | CPU s | MiB |" for game in games))
        print("|---|" + "---|---|---|" * len(games))
        for label, feature in list_features().items():
            if re.search(options.only, label):
                print(f"| {label} |", *(f"{time_feature(feature, game)} |" for game in games), flush=True)


if __name__ == "__main__":
    main()
