"""The tree, the canvas and the inspector for a real pointer, a keyboard and a screen reader."""
import json
import re

from PIL import Image

from accessible import FOCUSABLE, FOCUSED
from driver import Window, cli, make_sprites, run_tests

CONTROLS = ("button", "checkbox", "check box", "radio", "switch", "spin button", "text box", "search box",
            "img")


def unnamed_controls(window):
    """GTK gives a control without a name that of its type."""
    return [node for node in window.nodes()
            if node.role in CONTROLS and re.fullmatch(r"((Gtk|Adw|Snug)[A-Z]\w+)?", node.name)
            and node.has_state(FOCUSABLE)]


def test_every_control_has_a_name(folder):
    art = make_sprites(folder / "art")
    (art / "broken.png").write_bytes(b"")
    with Window() as window:
        assert not unnamed_controls(window)
        window.drop(art)
        window.press("Problems")
        window.find("Select It")
        window.activate("view", "formats")
        window.find("ASTC 12×12")

        # Unfolding a group moves only those below it.
        for group in ("Game project", "Names", "Sources", "Budgets", "Pixels", "Packing"):
            window.click(window.find(group, "label"))
        window.find("Extrude", "spin button")
        window.press("Texture")
        window.find("Also use PNG")
        assert not unnamed_controls(window)

        window.keys("Escape")
        window.activate("view", "atlas")
        window.press("Select It")
        window.find("Pivot", "text box")
        assert not unnamed_controls(window)

        window.press("New Atlas")
        window.answer("more")
        window.activate("view", "overview")
        window.find("Open “more”")
        assert not unnamed_controls(window)


def test_the_canvas_and_the_tree_share_a_selection(folder):
    art = folder / "art"
    (art / "deep").mkdir(parents=True)
    Image.new("RGBA", (40, 30), "#ff0000").save(art / "deep" / "red.png")
    with Window(art) as window:
        window.wait_for_text("1 sprite .*[Bs] on disk")
        middle = window.centre(window.find("Atlas pages"))
        assert window.grab().getpixel(middle) == (255, 0, 0)

        window.click(middle)
        window.find("deep/red.png", "label")
        window.find("Frame name", "text box")
        window.keys("Delete")
        window.wait_for_text("Nothing to Pack")
        assert (art / "deep" / "red.png").exists()

        window.click(window.find("red.png", "label"))
        window.press("Include")
        window.wait_for_text("1 sprite  ·  1 page")


def test_sprites_have_settings_of_their_own(folder):
    project = folder / "game.snug"
    cli("pack", make_sprites(folder / "art"), "-o", folder / "output", "--save", project)
    with Window(project) as window:
        window.press("Target")
        window.press("Egret")
        window.wait_for_text("Egret cannot")

        window.set_text("Search sprites", "SPRITE1")
        window.wait_until_gone("sprite2.png")
        window.click(window.find("sprite11.png", "label"))
        window.keys("shift+Down")
        window.wait_for_text("2 selected")
        window.set_text("Pivot", "middle")
        window.wait_for_text("middle")
        window.set_text("Pivot", "0.5,1")
        window.press("Trim")
        window.press("Reset “Trim”")
        window.wait_until_gone("Reset “Trim”")
        window.save()

    saved = json.loads(project.read_text())
    assert "egret" in str(saved["settings"]["target"])
    edits = saved["atlases"][0]["edits"]
    assert {name: list(edit) for name, edit in edits.items()} == {
        "art/sprite11.png": ["pivot"], "art/sprite12.png": ["pivot"]}


def test_tab_passes_the_tree_and_the_shortcuts_are_listed(folder):
    with Window(make_sprites(folder / "art")) as window:
        for key, neighbour in (("Tab", "Atlas"), ("shift+Tab", "Sort by Area")):
            window.click(window.find("sprite5.png", "label"))
            window.keys(key)
            window.wait(lambda: window.find(neighbour, "button").has_state(FOCUSED), "the focus to leave")
        window.keys("ctrl+question")
        window.find("Export to another folder", "label")
        window.grab()


run_tests(globals())
