"""Clips edited and exported, and a player that shows the packed page."""
import json

from PIL import Image, ImageDraw

from accessible import FOCUSED
from driver import Window, run_tests
from atelier import (assert_all_named, export, find_colour, make_project, pick_next, save_image, select,
                     wait_for_colour)

COLOURS = ("#ff0000", "#00ff00", "#0000ff")
STILL = "#ffff00"
STEP_PITCH = 48


def make_clip(folder, name="run"):
    """Each frame has its own colour and trimmed box, and the same still block."""
    for number, colour in enumerate(COLOURS, 1):
        image = Image.new("RGBA", (64, 64))
        ImageDraw.Draw(image).rectangle((31 - 9 * number, 5 + 3 * number, 41, 25), colour)
        ImageDraw.Draw(image).rectangle((27, 41, 52, 56), STILL)
        save_image(image, folder / f"art/{name}_{number}.png")


def read_clips(output):
    return json.loads((output / "art.json").read_text())["mc"]


def steps_of(clip):
    return [(frame["res"], frame.get("duration", 1)) for frame in clip["frames"]]


def step_on_screen(window, index):
    x, y, _, height = window.box(window.find("Steps"))
    return x + 34 + STEP_PITCH * index, y + height // 2


def test_a_found_clip_is_edited_and_exported(folder):
    make_clip(folder)
    project = make_project(folder, "--target", "egret-movieclip")
    with Window(project) as window:
        window.activate("view", "animation")
        window.wait_for_text("3 steps, 0.25 s")
        window.set_value("Frames a second", 10)
        window.drag(step_on_screen(window, 0), step_on_screen(window, 2))
        window.set_value("Hold", 3)
        window.set_text("Event", "foot <down>")
        window.click(step_on_screen(window, 0))
        # The player's keys are only text here.
        window.click(window.find("Label", "text box"))
        window.keys("a", "comma", "space", "b", "period", "Return")
        window.press("Clip Options")
        window.wait(lambda: window.find("Clip name", "text box").has_state(FOCUSED), "the name")
        assert_all_named(window)
        window.keys("ctrl+a", *"dash", "Return", "Escape")
        window.find("dash", "label")

        clip = read_clips(export(window, project))["dash"]
        assert steps_of(clip) == [("run_2_png", 1), ("run_3_png", 1), ("run_1_png", 3)]
        assert clip["frameRate"] == 10
        assert clip["labels"] == [{"name": "a, b.", "frame": 1, "end": 5}]
        assert clip["events"] == [{"name": "foot <down>", "frame": 3}]

        # It still follows its files, and a step that was removed stays out.
        save_image(Image.new("RGBA", (64, 64), "white"), folder / "art/run_4.png")
        window.activate("refresh")
        window.wait_for_text("4 steps")
        window.press("Remove Step")
        assert [name for name, _ in steps_of(read_clips(export(window, project))["dash"])] == [
            "run_3_png", "run_1_png", "run_4_png"]

        for _ in range(7):
            window.activate("undo")
        window.wait_for_text("4 steps, 0.33 s")
        assert not window.is_enabled("undo")


def test_clips_are_made_and_deleted(folder):
    make_clip(folder)
    project = make_project(folder, "--target", "egret-movieclip")
    with Window(project) as window:
        window.activate("view", "animation")
        window.wait_for_text("3 steps")
        window.press("Clip Options")
        window.press("Delete Clip")
        window.wait_for_text("No Clips Yet")
        assert "run" not in read_clips(export(window, project))

        select(window, "run_2.png")
        window.keys("shift+Down")
        window.wait_for_text("2 selected")
        window.press("New Clip")
        window.wait_for_text("2 steps")
        window.press("Repeat Step")
        window.wait_for_text("3 steps")
        window.press("Move Step Later")
        pick_next(window, "Playback", "Once")
        clip = read_clips(export(window, project))["run"]
        assert [name for name, _ in steps_of(clip)] == ["run_2_png", "run_3_png", "run_2_png"]
        assert clip["playback"] == "once"

        window.press("Settings")
        window.press("Target")
        window.press("Phaser")
        window.wait_for_text("Phaser has no place for clips")


def test_a_clip_outgrows_its_row_and_is_reset(folder):
    for number in range(6):
        save_image(Image.new("RGBA", (8 + number, 8), "red"), folder / f"art/hero/run_{number}.png")
    with Window(make_project(folder), size=(1024, 640)) as window:
        window.activate("view", "animation")
        select(window, "hero")
        for command, steps in (("Add Selected Sprites", 12), ("Reset Clip", 6), ("Add Selected Sprites", 12)):
            window.press("Clip Options")
            window.press(command)
            window.wait_for_text(f"^{steps} steps")
            window.grab()


def test_the_player_steps_and_plays_with_still_parts_still(folder):
    make_clip(folder)
    with Window(make_project(folder, "--scale", "50", "--pivot", "0.5,1")) as window:
        window.press("Animation")
        stills = set()
        for colour, key in zip(COLOURS + COLOURS[:1], ("period", "period", "period", "comma")):
            wait_for_colour(window, "Player", colour)
            left, top, right, bottom = find_colour(window, "Player", STILL)
            around = (left - 20, top - 20, right + 20, bottom + 20)
            stills.add((around, window.grab(whole_screen=True).crop(around).tobytes()))
            window.keys(key)
        assert len(stills) == 1
        wait_for_colour(window, "Player", COLOURS[2])

        pick_next(window, "Playback", "Once")
        window.click(step_on_screen(window, 0))
        wait_for_colour(window, "Player", COLOURS[0])
        window.keys("space")
        wait_for_colour(window, "Player", COLOURS[2])
        window.find("Play", "button")


def test_the_player_shows_the_texture_format(folder):
    for number in (1, 2):
        save_image(Image.new("RGBA", (30 + number, 30), "#7d0000"), folder / f"art/red_{number}.png")
    project = make_project(folder, "--target", "binary", "--texture", "rgba4444,png", "--dither", "none")
    with Window(project) as window:
        window.activate("view", "animation")
        wait_for_colour(window, "Player", "#770000")
        pick_next(window, "Played from", "PNG")
        wait_for_colour(window, "Player", "#7d0000")


run_tests(globals())
