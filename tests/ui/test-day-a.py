"""A day in an Egret team: 41 atlases with Chinese names, from the morning's pull to the build server."""
import json
import random
import re
import shutil

from PIL import Image, ImageDraw

from driver import Window, cli, make_sprites, read_files, run_tests

SHOP, LOBBY, FESTIVAL = "商店", "大厅", "春节活动"
FOLDERS = [SHOP, LOBBY] + [f"界面{number}" for number in range(1, 39)]
GROUPS = [{"keys": "music", "name": "preload"}]
MUSIC = {"url": "music.mp3", "type": "sound", "name": "music"}


def make_folder(folder, count, seed):
    for path in list(make_sprites(folder, count, seed).glob("sprite*")):
        path.replace(folder / path.name.replace("sprite", folder.name + "_"))


def make_lobby_heavy(folder):
    """Noise is about three times smaller as PNG-8."""
    Image.frombytes("RGB", (160, 160), random.Random(1).randbytes(3 * 160 * 160)).save(folder / "背景.png")
    glow = Image.new("RGBA", (300, 300))
    ImageDraw.Draw(glow).ellipse((0, 0, 60, 60), "#ffcc00")
    glow.putpixel((299, 299), (255, 255, 255, 2))
    glow.save(folder / "光晕.png")


def clone_colleagues_repository(folder):
    theirs = folder / "theirs"
    for seed, name in enumerate(FOLDERS):
        make_folder(theirs / "ui" / name, 12 if name == SHOP else 3, seed)
    make_lobby_heavy(theirs / "ui" / LOBBY)
    Image.new("RGBA", (30, 30), "red").save(theirs / "ui" / SHOP / "btn_close.png")
    resources = theirs / "resource" / "default.res.json"
    resources.parent.mkdir()
    resources.write_text(json.dumps({"groups": GROUPS, "resources": [MUSIC]}))
    path = theirs / "game.snug"
    cli("pack", theirs / "ui", "-o", theirs / "resource" / "sheets", "--each-folder", "--target", "egret",
        "--egret-resources", resources, "--save", path)

    project = json.loads(path.read_text())
    project["atlases"][0]["edits"] = {f"ui\\{LOBBY}": {"download-budget": "60kB"}}
    path.write_text(json.dumps(project, indent="\t", ensure_ascii=False), "utf-8-sig", newline="\r\n")
    return theirs.rename(folder / "game")


def add_festival(game):
    staging = game.parent / FESTIVAL
    make_folder(staging, 2, 77)
    Image.new("RGBA", (30, 30), "gold").save(staging / "btn_close.png")
    Image.new("RGBA", (2200, 40), "crimson").save(staging / "横幅.png")
    staging.rename(game / "ui" / FESTIVAL)


def watch_the_shop_change(window, game):
    window.click(window.find(SHOP, "label"))
    before = window.wait_for_text("13 sprites.*[Bs] on disk")
    make_folder(game / "ui" / SHOP, 12, 99)
    window.wait(lambda: window.wait_for_text("13 sprites.*[Bs] on disk") != before, "the new buttons")


def mend_the_festival(window):
    window.press("Problems")
    window.wait_for_text("btn_close_png is in both")
    window.wait_for_text(f"{FESTIVAL}/横幅.png: .*2200×40")
    window.press("Select It")
    window.find("2200 × 40", "label")
    window.press("Export as a Loose File")
    window.wait_until_gone("Export as a Loose File")
    window.press("Rename")
    window.wait_until_gone("Rename")

    window.set_text("Search sprites", "_1")
    window.click(window.find(f"{FESTIVAL}_1.png", "label"))
    window.set_text("Nine-slice", "8,8,8,8")
    window.find("Reset “Nine-slice”")
    window.set_text("Search sprites", "")


def slim_the_lobby(window):
    window.wait_for_text(f"“{LOBBY}” .* over its budget of 60")
    window.press("Show Largest Sprites")
    window.wait_for_text("^5 sprites")
    assert window.labels_in("Sprites")[:2] == ["光晕.png", "背景.png"]
    window.press("Trim Them")
    window.wait(lambda: window.labels_in("Sprites")[0] == "背景.png", "the glow to be trimmed")

    window.press("This Atlas")
    window.wait_for_text(f"For “{LOBBY}” alone")
    window.find("From the project", "label")
    window.press("Texture")
    window.press("PNG-8")
    window.wait_until_gone("Show Largest Sprites")

    window.activate("view", "overview")
    window.find(f"Open “{FESTIVAL}”")
    window.find(re.compile(r"of 60.0\skB"), "label")
    window.wait_until_gone("…")


def test_day_a(folder):
    game = clone_colleagues_repository(folder)
    sheets = game / "resource" / "sheets"
    morning = {path.name: path.stat().st_ino for path in sheets.glob("*.png")}
    server = shutil.copytree(game / "resource", folder / "server" / "resource").parent

    with Window(game / "game.snug") as window:
        window.find("40 atlases", "label")
        window.find("1 problem", "label")
        add_festival(game)
        window.find("41 atlases", "label")
        watch_the_shop_change(window, game)
        mend_the_festival(window)
        slim_the_lobby(window)
        window.activate("export")
        window.wait_for_export(sheets / f"{FESTIVAL}.png")
        window.save()

    rewritten = {path.name for path in sheets.glob("*.png") if path.stat().st_ino != morning.get(path.name)}
    assert rewritten == {f"{SHOP}.png", f"{LOBBY}.png", f"{FESTIVAL}.png", "横幅.png"}, rewritten
    assert Image.open(sheets / f"{LOBBY}.png").mode == "P"
    assert Image.open(sheets / "横幅.png").size == (2200, 40)
    frames = json.loads((sheets / f"{FESTIVAL}.json").read_text())["frames"]
    assert "scale9grid" in frames[f"{FESTIVAL}_1_png"]

    resources = json.loads((game / "resource" / "default.res.json").read_text())
    assert resources["groups"] == GROUPS and MUSIC in resources["resources"]
    festival = next(entry for entry in resources["resources"] if entry["name"] == f"{FESTIVAL}_json")
    assert f"{FESTIVAL}_btn_close_png" in festival["subkeys"].split(",")

    shutil.copytree(game / "ui", server / "ui")
    cli("export", shutil.copy(game / "game.snug", server))
    assert read_files(server / "resource") == read_files(game / "resource")


run_tests(globals())
