"""Drives the real window from outside, as a user would: through accessibility, the pointer and the keyboard.

    def test_padding(folder):
        with Window(make_sprites(folder / "art")) as window:
            window.set_value("Padding", 7)
            window.wait_for_text("12 sprites")

    run_tests(globals())

Importing this starts a private desktop. The programs come from SNUG_BUILD_DIR, by default `_build`, or
from the installation that SNUG_PREFIX names.
Everything that looks for a control waits for it, and a window that printed a warning fails its test.
"""
import itertools
import os
import random
import re
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

from gi.repository import Gio, GLib
from PIL import Image, ImageDraw, ImageGrab

import accessible
import desktop
from desktop import wait_for, xdotool

SCRATCH = desktop.start()
ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SNUG_BUILD_DIR", ROOT / "_build")).resolve()
APP_ID = "io.github.snugsheet.Snugsheet"
WINDOW_PATH = "/" + APP_ID.replace(".", "/") + "/window/1"
# Leak reports stop inside GLib, so the toolkit's cannot be told from ours. test-session.c checks for leaks.
NO_LEAK_CHECK = {"ASAN_OPTIONS": "detect_leaks=0"}
COMPLAINT = re.compile(r"WARNING|CRITICAL|ERROR|Sanitizer|runtime error")

if "SNUG_PREFIX" in os.environ:
    PREFIX = Path(os.environ["SNUG_PREFIX"])
    WINDOW, CLI = PREFIX / "bin/snugsheet", PREFIX / "bin/snugsheet-cli"
else:
    WINDOW, CLI = BUILD / "src/ui/snugsheet", BUILD / "src/cli/snugsheet-cli"
    os.environ.update(GSETTINGS_SCHEMA_DIR=str(BUILD / "data"), SNUG_DATA_DIR=str(ROOT / "data"),
                      SNUG_LOCALE_DIR=str(BUILD / "po"))
os.environ.pop("G_DEBUG", None)
bus = Gio.bus_get_sync(Gio.BusType.SESSION)
accessibility_bus = accessible.connect(bus)


def cli(*arguments):
    """Runs snugsheet-cli, which must succeed, and returns what it printed."""
    return subprocess.run([CLI, *map(str, arguments)], check=True, stdout=subprocess.PIPE, text=True).stdout


def make_sprites(folder, count=12, seed=1):
    """Fills `folder` with sprite1.png, sprite2.png and so on: all different, with clear margins."""
    folder.mkdir(parents=True, exist_ok=True)
    chance = random.Random(seed)
    for number in range(1, count + 1):
        width, height = chance.randint(24, 90), chance.randint(24, 90)
        image = Image.new("RGBA", (width, height))
        colour = tuple(chance.randrange(256) for _ in range(3))
        ImageDraw.Draw(image).rounded_rectangle((3, 2, width - 5, height - 4), 6, colour)
        image.save(folder / f"sprite{number}.png")
    return folder


def read_files(folder):
    """Every file below `folder`, by its relative name."""
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def _search(*terms):
    return xdotool("search", "--onlyvisible", *terms)


def _is_match(node, name, roles):
    is_named = name.search(node.name) if isinstance(name, re.Pattern) else node.name == name
    return is_named and (not roles or node.role in roles)


class Window:
    """A running `snugsheet ARGUMENTS`. Other keywords go into its environment."""

    def __init__(self, *arguments, size=(1280, 800), dark=False, **environment):
        self.log = tempfile.TemporaryFile("a+")
        scheme = "prefer-dark" if dark else "prefer-light"
        self.process = desktop.spawn([WINDOW, *arguments], stdout=self.log, stderr=self.log,
                                     env={**os.environ, **NO_LEAK_CHECK, "ADW_DEBUG_COLOR_SCHEME": scheme,
                                          "XDG_STATE_HOME": tempfile.mkdtemp(dir=SCRATCH),
                                          **environment})
        self.id = self.wait(lambda: _search("--pid", self.process.pid), "the window")
        self.root = self.wait(lambda: accessible.find_program(accessibility_bus, self.process.pid))
        self.frame = self.root.children[0]
        xdotool("windowsize", self.id, *size, "windowmove", self.id, 0, 0, "windowactivate", self.id)
        self.wait(lambda: self._geometry(self.id)[:2] == (0, 0), "the window to move")

    def __enter__(self):
        return self

    def __exit__(self, kind, error, trace):
        if error:
            print(f"# The screen is in {self.screenshot(BUILD / 'window-failure.png', whole_screen=True)}")
        desktop.stop(self.process)
        assert not COMPLAINT.search(self.output), f"the window printed:\n{self.output}"

    @property
    def output(self):
        self.log.seek(0)
        return self.log.read()

    @staticmethod
    def _geometry(window_id):
        facts = dict(line.split("=") for line in xdotool("getwindowgeometry", "--shell", window_id).split())
        return tuple(int(facts[key]) for key in ("X", "Y", "WIDTH", "HEIGHT"))

    def wait(self, condition, what="a condition"):
        """As wait_for(), but it fails at once if the window has died."""
        def check():
            assert self.process.poll() is None, f"the window ended early:\n{self.output}"
            return condition()
        return wait_for(check, what)

    # ---- Looking ----

    @property
    def title(self):
        return xdotool("getwindowname", self.id)

    def nodes(self):
        """Everything accessible, the newest dialog first."""
        return [node for top in reversed(self.root.read().children) for node in top.walk()]

    def look(self, name, *roles):
        """The control with this name (a string, or a compiled pattern) and one of these roles, or None."""
        return next((node for node in self.nodes() if _is_match(node, name, roles)), None)

    def find(self, name, *roles):
        return self.wait(lambda: self.look(name, *roles), f"“{name}”")

    def wait_for_text(self, pattern):
        """Waits for a label in which the regular expression is found, and returns its whole text."""
        return self.find(re.compile(pattern), "label").name

    def wait_until_gone(self, name):
        self.wait(lambda: not self.look(name), f"“{name}” to go")

    def labels_in(self, name):
        """The text of each label inside the list that has this name."""
        return [node.name for node in self.find(name, "list", "list box").walk() if node.role == "label"]

    def wait_for_export(self, some_file):
        """On a busy machine the toast may come and go between two looks, so this watches the output."""
        self.wait(lambda: some_file.exists() and self.is_enabled("export"), "the export")

    def value(self, name):
        return self.find(name, "spin button").value

    def is_enabled(self, action):
        return self._call("Describe", GLib.Variant("(s)", (action,)))[0][0]

    def state(self, action):
        return self._call("Describe", GLib.Variant("(s)", (action,)))[0][2][0]

    def box(self, node):
        """(x, y, width, height) on the screen, for a control of the main window."""
        self.wait(lambda: node.box()[2], f"{node} to have a size")
        x, y, width, height = node.box()
        left, top, outer_width, _ = self._geometry(self.id)
        frame_x, _, frame_width, _ = self.frame.box()
        # GTK 4.22 counts the window's border as part of the frame, and takes it off where it should add it.
        edge = (outer_width - frame_width) // 2 - 2 * frame_x
        return left + edge + x, top + edge + y, width, height

    def centre(self, node):
        x, y, width, height = self.box(node)
        return x + width // 2, y + height // 2

    def grab(self, whole_screen=False):
        """The window as a Pillow image, once two looks in a row agree."""
        x, y, width, height = (0, 0, *desktop.SCREEN) if whole_screen else self._geometry(self.id)
        shots = [None]
        for _ in range(20):
            xdotool("sleep", 0.15)
            shots.append(ImageGrab.grab((x, y, x + width, y + height), xdisplay=os.environ["DISPLAY"]))
            if shots[-1] == shots[-2]:
                break
        return shots[-1]

    def screenshot(self, path, whole_screen=False):
        self.grab(whole_screen).save(path)
        return path

    # ---- Acting ----

    def _call(self, method, arguments):
        return bus.call_sync(APP_ID, WINDOW_PATH, "org.gtk.Actions", method, arguments, None,
                             Gio.DBusCallFlags.NO_AUTO_START, desktop.TIMEOUT * 1000).unpack()

    def activate(self, action, parameter=None):
        """Runs `win.ACTION`, once it is enabled. The parameter is a string or a whole number."""
        self.wait(lambda: self.is_enabled(action), f"{action} to be enabled")
        kind = "s" if isinstance(parameter, str) else "i"
        values = [] if parameter is None else [GLib.Variant(kind, parameter)]
        self._call("Activate", GLib.Variant("(sava{sv})", (action, values, {})))

    def press(self, name):
        """Presses a button, switch or menu item. For check boxes and rows, use click()."""
        self.wait(lambda: any(node.press() for node in self.nodes() if _is_match(node, name, ())),
                  f"“{name}” to be pressed")

    def set_value(self, name, value):
        self.find(name, "spin button").value = value

    def set_text(self, name, text):
        """Replaces an entry's text, and presses Enter."""
        node = self.find(name, "text box", "search box")
        self.click(node)
        self.wait(lambda: node.has_state(accessible.FOCUSED), f"{node} to take the focus")
        node.text = text
        self.keys("Return")

    def click(self, target, button=1, count=1):
        """With the real pointer, on a node or at (x, y) on the screen."""
        x, y = target if isinstance(target, tuple) else self.centre(target)
        xdotool("mousemove", x, y, "click", "--repeat", count, "--delay", 30, button)

    def drag(self, start, end, steps=8):
        xdotool("mousemove", *start, "mousedown", 1)
        for step in range(1, steps + 1):
            xdotool("mousemove", *(a + (b - a) * step // steps for a, b in zip(start, end)), "sleep", 0.03)
        xdotool("mouseup", 1)

    def keys(self, *keys):
        xdotool("key", *keys)

    def drop(self, *paths):
        """Drags the paths from another process onto the middle of the window."""
        with tempfile.NamedTemporaryFile("w+") as log:
            command = [sys.executable, Path(__file__).with_name("drag-source.py"), *paths]
            source = desktop.spawn(command, stdout=log, env={**os.environ, "GTK_A11Y": "none"})
            source_id = self.wait(lambda: _search("--name", "^drag-source$"), "the source")
            x, y = desktop.SCREEN[0] - 70, desktop.SCREEN[1] - 70
            wiggle = itertools.cycle((0, 30))

            def wiggle_until(word, x, y, *first):
                def step():
                    xdotool(*first, "mousemove", x - next(wiggle), y)
                    return word in Path(log.name).read_text()
                self.wait(step, f"the drag to have {word}")

            wiggle_until("hovered", x, y, "windowmove", source_id, x - 60, y - 60)
            xdotool("mousedown", 1)
            wiggle_until("began", x, y)
            wiggle_until("accepted", *self.centre(self.frame))
            xdotool("mouseup", 1)
            self.wait(lambda: "finished" in Path(log.name).read_text(), "the drop")
            desktop.stop(source)
        xdotool("windowactivate", self.id)

    def choose(self, title, path):
        """Answers the file chooser that has this title."""
        def chooser():
            return _search("--name", f"^{title}$")

        chooser_id = self.wait(chooser, f"the chooser “{title}”")
        xdotool("windowactivate", "--sync", chooser_id, "key", "ctrl+l")
        dialog = self.find(title)
        entry = self.wait(lambda: [node for node in dialog.read().walk()
                                   if node.role == "text box" and node.has_state(accessible.FOCUSED)])[0]
        entry.text = str(path)
        # The chooser ignores Enter until it has read the folder.
        self.wait(lambda: xdotool("key", "Return", "sleep", 0.5) or not chooser(), "the chooser to close")

    def answer(self, name):
        """Gives a name to the dialog that asks for one."""
        entry = self.find("Name", "text box")
        self.wait(lambda: entry.has_state(accessible.FOCUSED), "the dialog to take the focus")
        self.wait(lambda: xdotool("getwindowfocus") not in ("", self.id), "the dialog to take the keyboard")
        entry.text = name
        self.keys("Return")
        self.wait(lambda: xdotool("getwindowfocus") == self.id and not self.look("Name", "text box"),
                  "the dialog to close")

    def save(self):
        """For a project that has a file already."""
        self.activate("save")
        self.wait(lambda: not self.title.endswith("•"), "the project to be saved")

    def quit(self):
        """Ctrl+Q, which must end it cleanly."""
        xdotool("windowactivate", "--sync", self.id, "key", "ctrl+q")
        self.wait_for_exit()

    def wait_for_exit(self):
        assert self.process.wait(desktop.TIMEOUT) == 0, f"the window did not end cleanly:\n{self.output}"


def run_tests(namespace):
    """Runs each `test_*(folder)`, or those named on the command line, and reports in TAP."""
    tests = [test for name, test in namespace.items()
             if name.startswith("test_") and name in (sys.argv[1:] or [name])]
    print(f"1..{len(tests)}")
    failed = False
    for number, test in enumerate(tests, 1):
        try:
            (SCRATCH / test.__name__).mkdir()
            test(SCRATCH / test.__name__)
            print(f"ok {number} {test.__name__}", flush=True)
        except Exception:
            failed = True
            print(re.sub(r"(?m)^", "# ", traceback.format_exc().rstrip()))
            print(f"not ok {number} {test.__name__}", flush=True)
    sys.exit(failed)
