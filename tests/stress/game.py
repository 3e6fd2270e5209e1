"""A small Egret game in the folder `game`, whose export writes many files and edits the game's own."""
import json
import shutil
import sys
from pathlib import Path

from workshop import cli, random_art, snapshot, write_project

PROJECT = "game/game.snug"
ROUNDS = next((int(word) for word in sys.argv[1:] if word.isdigit()), 6)


def set_max_size(side):
    settings = {
        "target": "egret,binary",
        "scale": "50,100",
        "max-size": side,
        "effort": "fast",
        "keep-layout": True,
        "egret-resources": "default.res.json",
        "egret-skins": "skins",
    }
    write_project(PROJECT, ["art"], settings)


def make():
    """Exports once, then changes the pages' size. Returns the files as they are, and as the next export will
    leave them."""
    names = list(random_art("game/art", 30, 4, largest=24))
    entries = [{"url": f"art/{name}", "type": "image", "name": f"k{n}"} for n, name in enumerate(names)]
    Path("game/default.res.json").write_text(json.dumps({"groups": [], "resources": entries}))
    Path("game/skins").mkdir()
    Path("game/skins/A.exml").write_text("".join(f'<Image source="k{n}"/>' for n in range(len(names))))
    set_max_size(40)
    cli("export", PROJECT)
    Path("game/skins/B.exml").write_text('<Image source="k0"/>')
    set_max_size(56)
    old = snapshot("game")
    cli("export", PROJECT)
    new = snapshot("game")
    restore(old)
    return old, new


def restore(files):
    for path in Path("game").iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    for name, content in files.items():
        Path("game", name).parent.mkdir(parents=True, exist_ok=True)
        Path("game", name).write_bytes(content)


def differences(files):
    now = snapshot("game")
    return sorted(name for name in {*now, *files} if now.get(name) != files.get(name))


def assert_is(files):
    assert not differences(files), differences(files)


def assert_next_export_gives(files):
    cli("export", PROJECT)
    assert_is(files)
