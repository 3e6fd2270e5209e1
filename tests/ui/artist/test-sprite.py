"""Pivots, nine-slices and strips, edited with a real pointer and keyboard, and found in the export."""
import json

from PIL import Image

from driver import Window, run_tests
from atelier import (assert_all_named, export, make_project, middle, save_image, select, wait_for_colour,
                     wait_for_values)

RED, BLUE, KEY = "#ff0000", "#0000ff", "#ff00ff"


def framed(size, margin, inner=RED, outer=(0, 0, 0, 0)):
    image = Image.new("RGBA", size, outer)
    image.paste(inner, (margin, margin, size[0] - margin, size[1] - margin))
    return image


def read_frames(path):
    return {frame["filename"]: frame for frame in json.loads(path.read_text())["frames"]}


def wait_for_pivot(window, x, y):
    wait_for_values(window, {"Pivot X": x, "Pivot Y": y})


def test_a_dragged_pivot_is_exported_at_every_scale(folder):
    for number in (1, 2):
        save_image(framed((40, 60), 8 + 2 * number), folder / f"art/hero/run_{number}.png")
    project = make_project(folder, "--target", "json-array", "--scale", "50,200")
    with Window(project) as window:
        window.activate("view", "sprite")
        select(window, "run_2.png")
        window.press("Top Left")
        wait_for_pivot(window, 0, 0)
        select(window, "hero")
        window.wait_for_text("run_1.png and 1 more")
        window.wait_for_text("no pivot yet")
        assert_all_named(window)

        box = wait_for_colour(window, "The sprite and its pivot", RED)
        zoom, (x, y) = round((box[3] - box[1]) / 40), middle(box)
        window.drag((x, y), (x - 10 * zoom, y + 18 * zoom))
        wait_for_pivot(window, 10, 48)
        output = export(window, project)
        for sheet, size in (("art@0.5x.json", (20, 30)), ("art@2x.json", (80, 120))):
            frames = read_frames(output / sheet)
            assert len(frames) == 2
            for frame in frames.values():
                assert tuple(frame["sourceSize"].values()) == size
                assert frame["pivot"] == {"x": 0.25, "y": 0.8}

        window.keys("Right", "shift+Up")
        wait_for_pivot(window, 11, 38)
        window.press("Feet")
        wait_for_pivot(window, 20, 50)
        for expected in ((11, 38), (10, 48), (20, 30)):
            window.activate("undo")
            wait_for_pivot(window, *expected)

        window.press("Settings")
        window.press("Target")
        window.press("Egret")
        window.wait_for_text("Egret has no place for pivots")


def test_a_dragged_guide_is_exported_at_every_scale(folder):
    save_image(framed((48, 32), 6, BLUE, RED), folder / "art/panel.png")
    project = make_project(folder, "--target", "json-array", "--scale", "50,200")
    with Window(project) as window:
        window.activate("view", "sprite")
        window.press("Nine-slice")
        select(window, "panel.png")
        box = wait_for_colour(window, "The sprite and its guides", BLUE)
        zoom, (x, y) = round((box[2] - box[0]) / 36), middle(box)
        assert_all_named(window)

        window.drag((x - 24 * zoom, y), (x - 14 * zoom, y))
        window.drag((x, y + 16 * zoom), (x, y + 8 * zoom))
        window.set_value("Top", 4)
        output = export(window, project)
        for sheet, middle_box in (("art@0.5x.json", (5, 2, 19, 10)), ("art@2x.json", (20, 8, 76, 40))):
            assert tuple(read_frames(output / sheet)["panel.png"]["scale9Borders"].values()) == middle_box

        window.activate("undo")
        window.activate("undo")
        wait_for_values(window, {"Left": 10, "Top": 0, "Bottom": 0})
        window.set_value("Right", 100)
        window.wait(lambda: window.value("Right") == 37, "a pixel to be left for stretching")

        window.press("Detect")
        wait_for_values(window, dict.fromkeys(("Left", "Top", "Right", "Bottom"), 7))
        window.wait_for_text(r"Saves 8\d%")
        window.press("Shrink the middle")
        window.find("Reset “Shrink nine-slices”")
        assert read_frames(export(window, project) / "art@2x.json")["panel.png"]["frame"]["w"] < 48


def test_a_strip_is_cut_and_keyed(folder):
    strip = Image.new("RGB", (64, 16), KEY)
    for cell in range(4):
        strip.paste(RED, (16 * cell + 2, 4, 16 * cell + 6 + cell, 12))
    save_image(strip, folder / "art/walk.png")
    project = make_project(folder, "--target", "json-array", "--no-rotate")
    with Window(project) as window:
        window.activate("view", "sprite")
        window.press("Cut")
        select(window, "walk.png")
        sheet = wait_for_colour(window, "The sheet and its cells", KEY)
        window.press("Grid")
        window.wait_for_text("4 sprites, cut again")
        assert_all_named(window)

        window.press("Pick the Colour from the Image")
        window.wait_for_text("Click the colour")
        window.click((sheet[2] - 3, sheet[3] - 3))
        window.wait(lambda: window.find("Transparent colour", "text box").text == KEY, "the colour key")
        frames = read_frames(export(window, project) / "art.json")
        assert {name: tuple(frame["spriteSourceSize"].values()) for name, frame in frames.items()} == {
            f"walk_{cell + 1}.png": (2, 4, 4 + cell, 8) for cell in range(4)}

        # The sheet stays in view while it has no cells, or the mistake could not be mended.
        window.set_value("Cell height", 17)
        window.wait_for_text("This cannot be cut")
        window.press("Islands")
        window.wait_for_text("4 sprites, cut again")
        frames = read_frames(export(window, project) / "art.json")
        assert frames["walk_4.png"]["sourceSize"] == {"w": 7, "h": 8}


run_tests(globals())
