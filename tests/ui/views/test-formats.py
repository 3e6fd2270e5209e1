"""The Formats view: its figures are the command line's, and its pixels are the decoded ones."""
import json
import random
from operator import itemgetter

from PIL import Image

from accessible import SELECTED, SENSITIVE
from driver import Window, cli, make_sprites, run_tests

# Counted from both ends, since only some versions of GTK list the hidden column between them.
MEMORY = 1
FILE, DOWNLOAD, QUALITY, WORST, WORST_NAME = range(-5, 0)


def make_project(folder, *settings):
    cli("pack", folder / "art", "-o", folder / "output", "--save", folder / "game.snug", *settings)
    return folder / "game.snug"


def make_noise(path, size, seed=1):
    Image.frombytes("RGB", size, random.Random(seed).randbytes(3 * size[0] * size[1])).save(path)


def open_formats(window):
    window.wait_for_text("on disk")
    window.activate("view", "formats")
    window.find("BC3", "list item")


def cells(window, name):
    row = window.find(name, "list item")
    return [" ".join(node.name.split()) for node in row.walk() if node.role == "label"]


def choose(window, name):
    """By keyboard, since the row may be out of sight."""
    rows = [node for node in window.find("Texture formats").children if node.role == "list item"]
    start = next(i for i, row in enumerate(rows) if row.has_state(SELECTED))
    steps = [row.name for row in rows].index(name) - start
    window.click(rows[start])
    window.keys(*["Down" if steps > 0 else "Up"] * abs(steps))
    window.wait(lambda: rows[start + steps].has_state(SELECTED), f"{name} to be chosen")


def is_sensitive(window, name):
    return window.find(name, "button").has_state(SENSITIVE)


def saved_texture(window, project):
    window.activate("save")
    window.wait(lambda: window.title == project.name, "the project to be saved")
    texture = json.loads(project.read_text()).get("settings", {}).get("texture", "png")
    return texture if isinstance(texture, str) else ",".join(texture)


def kilobytes(size):
    return f"{size / 1000:.1f} kB" if size >= 1000 else f"{size} bytes"


def expect_rows(window, project, labels):
    report = json.loads(cli("cost", project, "--measure", "--json", "--quiet"))
    measured = {row["format"]: row for row in report["formats"]}
    for name, label in labels.items():
        row = measured[name]
        expected = kilobytes(row["file_bytes"]), kilobytes(row["gzipped_bytes"]), row["worst_sprite"]
        window.wait(lambda: itemgetter(FILE, DOWNLOAD, WORST_NAME)(cells(window, label)) == expected, label)
        shown = cells(window, label)
        assert shown[MEMORY] == f"{row['gpu_bytes'] / 1024:.1f} KiB"
        assert abs(float(shown[QUALITY].split()[0]) - row["psnr"]) < 0.06
        assert abs(float(shown[WORST].split()[0]) - row["worst_psnr"]) < 0.06


def test_rows_agree_with_the_command_line_and_follow_the_art(folder):
    art = make_sprites(folder / "art", 4)
    project = make_project(folder, "--target", "axmol")
    with Window(project) as window:
        open_formats(window)
        expect_rows(window, project, {"astc-6x6": "ASTC 6×6", "pvrtc-4": "PVRTC 4 bpp", "rgb888": "RGB888"})
        assert cells(window, "PNG")[QUALITY] == "Exact"

        make_noise(art / "sprite2.png", (40, 24))
        window.activate("refresh")
        expect_rows(window, project, {"etc2-rgba": "ETC2 RGBA"})
        assert cells(window, "ETC2 RGBA")[WORST_NAME] == "sprite2.png"


def test_the_wipe_and_the_heat_map_show_decoded_pixels(folder):
    colour, in_four_bits = (0x17, 0x6c, 0xd7), (0x11, 0x66, 0xdd)
    (folder / "art").mkdir()
    Image.new("RGB", (900, 600), colour).save(folder / "art" / "flat.png")
    with Window(make_project(folder, "--dither", "none")) as window:
        open_formats(window)
        x, y = window.centre(window.find("Decoded page"))

        def expect(left, right):
            points = (x - 60, y - 24), (x + 60, y - 24)
            window.wait(lambda: list(map(window.grab().getpixel, points)) == [left, right], (left, right))

        expect(colour, colour)
        choose(window, "RGBA4444")
        expect(colour, in_four_bits)
        window.drag((x, y), (x - 100, y))
        expect(in_four_bits, in_four_bits)
        window.keys(*["shift+Right"] * 8)
        expect(colour, colour)

        def is_grey():
            return len(set(window.grab().getpixel((x, y - 24)))) == 1

        window.press("Heat Map")
        window.wait(lambda: window.grab().getpixel((x - 60, y - 24)) != colour, "the heat map")
        assert not is_grey()
        choose(window, "PNG")
        window.wait(is_grey, "an exact page to be cold")


def test_one_click_goes_to_the_worst_sprite_on_another_page(folder):
    (folder / "art").mkdir()
    Image.new("RGB", (60, 60), "#ffffff").save(folder / "art" / "plain.png")
    make_noise(folder / "art" / "rough.png", (40, 40))
    with Window(make_project(folder, "--max-size", "64")) as window:
        open_formats(window)
        window.wait_for_text("^1 of 2$")
        choose(window, "RGBA4444")
        window.wait(lambda: is_sensitive(window, "Worst Sprite"), "the worst sprite to be known")
        window.press("Worst Sprite")
        window.wait_for_text("^2 of 2$")
        window.wait_for_text("^40 × 40$")
        window.press("Previous Page")
        window.wait_for_text("^1 of 2$")


def test_a_format_is_used_only_if_it_can_be(folder):
    make_sprites(folder / "art", 3)
    project = make_project(folder, "--target", "cocos2d", "--texture", "etc1-alpha,png")
    with Window(project, size=(1024, 640)) as window:
        open_formats(window)
        assert not is_sensitive(window, "In Use")
        choose(window, "ASTC 4×4")
        window.wait_for_text("Cocos2d-x cannot load astc-4x4")
        assert not is_sensitive(window, "Use Format")
        choose(window, "JPEG")
        window.wait_for_text("JPEG cannot store transparency, and “sprite1.png” has some")
        assert not is_sensitive(window, "Use Format")

        choose(window, "PVRTC 4 bpp")
        window.press("Use Format")
        window.find("In Use", "button")
        assert saved_texture(window, project) == "pvrtc-4,png"


def test_a_recommendation_is_what_auto_picks_and_one_step_to_undo(folder):
    art = make_sprites(folder / "art", 3)
    project = make_project(folder, "--target", "binary")
    report = cli("pack", art, "-o", folder / "auto", "--target", "binary", "--texture", "auto", "--platforms",
                 "android,ios,web", "--quality-floor", "48")
    with Window(project) as window:
        open_formats(window)
        window.press("Recommend")
        window.wait_for_text("^ASTC.*falling back to")
        window.set_value("Quality floor", 48)
        window.press("Web")
        window.wait_for_text("falling back to PNG")
        window.press("Apply")
        window.wait(lambda: not window.look("Apply"), "the popover to close")
        assert f" as {saved_texture(window, project)}, " in report

        window.activate("undo")
        assert saved_texture(window, project) == "png"
        assert "web" in project.read_text()


def test_gauges_show_the_budgets(folder):
    (folder / "art").mkdir()
    make_noise(folder / "art" / "rough.png", (64, 64))
    with Window(make_project(folder, "--memory-budget", "64KiB")) as window:
        open_formats(window)
        window.wait_for_text(r"^25% of 64\.0\sKiB$")
        window.press("Download budget")
        window.find("Download budget", "text box").text = "5kB"
        window.keys("Return")
        window.wait_for_text(r"^Over 5\.0\skB$")


def test_an_emptied_atlas_and_quitting_while_encoding(folder):
    (folder / "art").mkdir()
    make_noise(folder / "art" / "rough.png", (700, 700))
    with Window(make_project(folder, "--target", "axmol")) as window:
        open_formats(window)
        window.click(window.find("rough.png", "label"))
        window.keys("Delete")
        window.wait(lambda: cells(window, "BC3")[FILE] == "0 bytes", "the empty atlas to be measured")
        window.activate("view", "scene")
        window.wait_for_text("no sprites to draw")

        window.activate("undo")
        window.wait_for_text("^1 draw call$")
        window.activate("view", "formats")
        window.press("Recommend")
        window.find("Apply")
        window.activate("save")
        window.keys("Escape")
        window.wait(lambda: not window.look("Apply"), "the popover to close")
        window.quit()


run_tests(globals())
