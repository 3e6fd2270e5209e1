"""Usage: drag-source.py PATH...

A small window from which the paths can be dragged, as from a file manager. It prints each step of a drag.
"""
import sys
from pathlib import Path

import gi

gi.require_versions({"Gdk": "4.0", "Gtk": "4.0"})
from gi.repository import Gdk, GLib, Gtk  # noqa: E402

uris = "".join(Path(path).absolute().as_uri() + "\r\n" for path in sys.argv[1:])
source = Gtk.DragSource(content=Gdk.ContentProvider.new_for_bytes("text/uri-list", GLib.Bytes(uris.encode())))


def began(_source, drag):
    print("began", flush=True)
    drag.connect("notify::selected-action",
                 lambda *_: drag.get_selected_action() and print("accepted", flush=True))
    drag.connect("dnd-finished", lambda _: print("finished", flush=True))


source.connect("drag-begin", began)
motion = Gtk.EventControllerMotion()
motion.connect("motion", lambda *_: print("hovered", flush=True))
label = Gtk.Label(label="Drag")
label.add_controller(source)
label.add_controller(motion)
Gtk.Window(title="drag-source", child=label, decorated=False, default_width=120, default_height=120).present()
GLib.MainLoop().run()
