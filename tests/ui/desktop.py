"""A private X display, window manager, D-Bus session and home folder, for as long as this process lives."""
import atexit
import os
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

TIMEOUT = int(os.environ.get("SNUG_TEST_PATIENCE", 120))  # seconds; only a failing test waits this long
SCREEN = (1600, 1000)


def wait_for(condition, what="a condition", timeout=TIMEOUT):
    """Returns the first true value of `condition()`."""
    deadline = time.monotonic() + timeout
    pause = 0.02
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(pause)
        pause = min(pause * 1.5, 0.4)
    return value


def xdotool(*arguments):
    """Returns what it printed, which is nothing if it failed."""
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT).stdout.strip()


def spawn(command, **options):
    """Starts a process that ends, along with its children, when this one does."""
    process = subprocess.Popen([str(part) for part in command], start_new_session=True, **options)
    atexit.register(stop, process)
    return process


def stop(process):
    if process.poll() is None:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def _announcement(command):
    server = spawn(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    return server.stdout.readline().strip()


def start():
    """Points this process's environment at a new desktop, and returns its scratch folder."""
    signal.signal(signal.SIGTERM, lambda *_: exit(1))
    scratch = Path(tempfile.mkdtemp(prefix="snug-"))
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    (scratch / "run").mkdir(mode=0o700)
    for name in ("WAYLAND_DISPLAY", "AT_SPI_BUS_ADDRESS", "GTK_A11Y", "GTK_THEME", "LANGUAGE",
                 "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME",
                 "XDG_CURRENT_DESKTOP"):
        os.environ.pop(name, None)
    os.environ.update(
        HOME=str(scratch), XDG_RUNTIME_DIR=str(scratch / "run"), LC_ALL="C.UTF-8", GDK_BACKEND="x11",
        GSK_RENDERER="cairo", GSETTINGS_BACKEND="keyfile", GIO_USE_VFS="local", GTK_USE_PORTAL="0",
        ADW_DISABLE_PORTAL="1",
        # Loading Mesa is slow, and leaks. GTK 4.16 moved the switch from the first variable to the second.
        GDK_DEBUG="gl-disable", GDK_DISABLE="gl,vulkan")
    _configure_gtk(scratch / ".config" / "gtk-4.0")

    number = _announcement(["Xvfb", "-displayfd", 1, "-nolisten", "tcp", "-noreset", "-screen", 0,
                            "{}x{}x24".format(*SCREEN)])
    os.environ["DISPLAY"] = f":{number}"
    os.environ["DBUS_SESSION_BUS_ADDRESS"] = _announcement(["dbus-daemon", "--session", "--print-address"])
    spawn(["openbox"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    wait_for(lambda: xdotool("get_num_desktops"), "the window manager")
    return scratch


def _configure_gtk(folder):
    folder.mkdir(parents=True)
    (folder / "settings.ini").write_text(
        "[Settings]\ngtk-enable-animations=0\ngtk-cursor-blink=0\ngtk-font-name=Cantarell 11\n"
        "gtk-decoration-layout=:close\n")
