"""Making atlases, moving sprites between them, and mending and repacking them."""
import itertools
import json
import plistlib
import signal

from accessible import SELECTED
from desktop import xdotool
from driver import Window, cli, make_sprites, run_tests


def export_names(project):
    """Each atlas's frames, as the command line exports the project."""
    output = project.parent / "fresh"
    cli("export", project, "-o", output)
    return {page.stem: sorted(plistlib.loads(page.with_suffix(".plist").read_bytes())["frames"])
            for page in output.glob("*.png")}


def save_project(folder, *arguments):
    cli("pack", *arguments, "-o", folder / "output", "--save", folder / "game.snug")
    return folder / "game.snug"


def count_surfaces():
    return len(xdotool("search", "--onlyvisible", "--class", "snugsheet").split())


def drag_row(window, name, onto):
    """A drop is lost unless the target has answered, so this waits for its highlight."""
    (x, y), target = window.centre(window.find(name, "list item")), window.find(onto, "list item")
    left, top, width, height = window.box(target)

    def edge():
        return window.grab(whole_screen=True).getpixel((left + width // 2, top))

    plain = edge()
    xdotool("mousemove", x, y, "mousedown", 1, "mousemove", x, y - 12)
    wiggle = itertools.cycle((20, 30))
    window.wait(lambda: xdotool("mousemove", left + next(wiggle), top + height // 2) or edge() != plain,
                "the target to light up")
    xdotool("mouseup", 1)


def test_atlases_are_made_and_filled(folder):
    make_sprites(folder / "art" / "hero", 1)
    make_sprites(folder / "art" / "items", 3, seed=2)
    project = save_project(folder, folder / "art")
    with Window(project) as window:
        window.press("One Atlas per Subfolder")
        window.find("2 atlases", "label")
        window.keys("ctrl+Page_Down")
        window.wait_for_text("^3 sprites")

        window.click(window.find("sprite2.png", "label"))
        window.keys("F2")
        window.answer("金币.png")
        drag_row(window, "金币.png", onto="hero")
        window.wait_for_text("^2 sprites")

        window.click(window.find("sprite3.png", "label"))
        window.keys("ctrl+m")
        window.find("Move to Atlas", "label")
        window.press("Move")
        window.wait_for_text("^1 sprite")

        window.activate("rename-atlas")
        window.find("Name", "text box").text = "HERO"
        window.wait_for_text("already an atlas")
        window.answer("道具")
        window.find("道具", "label")

        window.press("New Atlas")
        window.answer("spare")
        window.find("3 atlases", "label")
        window.activate("delete-atlas")
        window.find("2 atlases", "label")

        window.activate("view", "overview")
        window.click(window.find("Open “hero”"))
        window.wait_for_text("^3 sprites")
        window.find("Atlas pages")
        window.save()
    assert export_names(project) == {"hero": ["sprite1.png", "sprite3.png", "金币.png"],
                                     "道具": ["sprite1.png"]}


def test_a_tooltip_lets_the_pointer_through(folder):
    with Window(make_sprites(folder / "art", 3)) as window:
        window.wait_for_text("^3 sprites")
        first, second = (window.centre(window.find(f"sprite{number}.png", "label")) for number in (1, 2))
        wiggle = itertools.cycle((0, 3))
        window.wait(lambda: xdotool("mousemove", first[0] + next(wiggle), first[1], "sleep", 0.7)
                    or count_surfaces() > 1, "the tooltip")
        # Paused, the window cannot take the tooltip away before the click lands.
        window.process.send_signal(signal.SIGSTOP)
        window.click(second)
        window.process.send_signal(signal.SIGCONT)
        window.wait(lambda: window.find("sprite2.png", "list item").has_state(SELECTED), "the selection")


def test_a_moved_folder_is_found(folder):
    art = make_sprites(folder / "art", 6)
    project = save_project(folder, *sorted(art.iterdir()))
    art.rename(folder / "moved")
    with Window(project) as window:
        window.press("Problems")
        window.wait_for_text("3 more like these")
        window.press("Show More")
        window.wait_for_text("sprite6.png: there is no such file")
        window.press("Find Folder…")
        window.choose("Find “art”", folder / "moved")
        window.wait_for_text("^6 sprites")
        window.wait_until_gone("Find Folder…")


def test_a_kept_layout_is_repacked(folder):
    art = make_sprites(folder / "art", 20)
    project = save_project(folder, art, "--keep-layout")
    cli("export", project)
    for number in range(1, 20, 2):
        (art / f"sprite{number}.png").unlink()
    with Window(project) as window:
        window.wait_for_text("Layout kept, wasting")
        window.press("Repack")
        window.wait_for_text("with no waste")
        window.save()
    assert json.loads(project.read_text())["atlases"][0]["settings"]["repack"] == 1


def test_a_double_click_opens_the_sprite(folder):
    with Window(make_sprites(folder / "art", 2)) as window:
        window.click(window.find("sprite2.png", "label"), count=2)
        window.wait(lambda: window.state("view") == "sprite", "the Sprite view")


run_tests(globals())
