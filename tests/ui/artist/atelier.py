"""What the tests of the artist's tools share."""
import re

from PIL import Image, ImageChops

from accessible import FOCUSABLE
from driver import cli

CONTROLS = ("button", "checkbox", "check box", "switch", "spin button", "text box", "img", "combo box")


def make_project(folder, *settings):
    """A saved project of the images in `folder`/art, which exports to `folder`/output."""
    project = folder / "game.snug"
    cli("pack", folder / "art", "-o", folder / "output", "--save", project, *settings)
    return project


def save_image(image, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path)


def select(window, name):
    window.click(window.find(name, "label"))


def pick_next(window, drop_down, item):
    """Chooses `item`, which follows the one that is chosen."""
    window.click(window.find(drop_down, "combo box"))
    window.find(item, "label")
    window.grab()
    window.keys("Down", "Return")
    window.grab()


def wait_for_values(window, values):
    """`values` holds a number for each spin button's name."""
    window.wait(lambda: {name: window.value(name) for name in values} == values, str(values))


def export(window, project):
    """Saves, and exports what was saved with the command line. Returns the output folder."""
    window.wait(lambda: window.title != project.name, "an edit")
    window.activate("save")
    window.wait(lambda: window.title == project.name, "the project to be saved")
    cli("export", project)
    return project.parent / "output"


def find_colour(window, canvas, colour):
    """The box (left, top, right, bottom) on the screen round the canvas's pixels of just that colour."""
    x, y, width, height = window.box(window.find(canvas))
    picture = window.grab(whole_screen=True).crop((x, y, x + width, y + height)).convert("RGB")
    red, green, blue = ImageChops.difference(picture, Image.new("RGB", picture.size, colour)).split()
    distance = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    box = distance.point(lambda value: 255 * (value == 0)).getbbox()
    return box and (x + box[0], y + box[1], x + box[2], y + box[3])


def wait_for_colour(window, canvas, colour):
    return window.wait(lambda: find_colour(window, canvas, colour), f"{colour} in “{canvas}”")


def middle(box):
    return (box[0] + box[2]) // 2, (box[1] + box[3]) // 2


def assert_all_named(window):
    """GTK gives a control without a name that of its type."""
    assert not [node for node in window.nodes() if node.role in CONTROLS and
                re.fullmatch(r"((Gtk|Adw|Snug)[A-Z]\w+)?", node.name) and node.has_state(FOCUSABLE)]
