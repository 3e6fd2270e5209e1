"""A program's accessibility tree, over AT-SPI.

The calls for each level of the tree are sent together. One after another they take seconds on a busy machine.
"""
from gi.repository import Gio, GLib

from desktop import TIMEOUT

FOCUSABLE, FOCUSED, SELECTED, SENSITIVE = 11, 12, 23, 24
CHECKED, PRESSED = 4, 20
WINDOW_COORDINATES = 1
PROPERTIES = "org.freedesktop.DBus.Properties"
ATSPI = "org.a11y.atspi."
# The tests use the names of GTK 4.8, which tells fewer roles apart.
OLD_ROLES = {"toggle button": "button"}


def call(bus, name, path, interface, method, signature=None, *arguments):
    parameters = GLib.Variant(f"({signature})", arguments) if signature else None
    reply = bus.call_sync(name, path, interface, method, parameters, None, 0, TIMEOUT * 1000).unpack()
    return reply[0] if reply else None


def connect(session_bus):
    address = call(session_bus, "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress")
    flags = Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION
    return Gio.DBusConnection.new_for_address_sync(address, flags)


def find_program(bus, pid):
    """The root of that process's tree, or None while it has no window."""
    daemon = (bus, "org.freedesktop.DBus", "/", "org.freedesktop.DBus")
    registry = (bus, ATSPI + "Registry", "/org/a11y/atspi/accessible/root", ATSPI + "Accessible")
    for owner, path in call(*registry, "GetChildren"):
        try:
            root = Node(bus, owner, path)
            if call(*daemon, "GetConnectionUnixProcessID", "s", owner) == pid and root.read().children:
                return root
        except GLib.Error:
            continue


def _plain(name):
    """GTK 4.8 names a button with a mnemonic “_Save Save”."""
    half = len(name) // 2
    return name[half + 1:] if name[:half].replace("_", "") == name[half + 1:] else name


class Node:
    """A control. `name`, `role` and `children` are as they were at the last read()."""

    def __init__(self, bus, owner, path):
        self.bus, self.owner, self.path = bus, owner, path
        self.name, self.role, self.children = "", "", []

    def __repr__(self):
        return f"{self.role} “{self.name}”"

    def _call(self, interface, *rest):
        return call(self.bus, self.owner, self.path, interface, *rest)

    def _ask(self, waiting, field, convert, interface, method, parameters=None):
        def answered(bus, result):
            waiting.pop()
            try:
                setattr(self, field, convert(bus.call_finish(result).unpack()[0]))
            except GLib.Error:
                pass  # it has just been removed

        waiting.append(field)
        self.bus.call(self.owner, self.path, interface, method, parameters, None, 0, TIMEOUT * 1000, None,
                      answered)

    def read(self):
        """Reads this node and all below it afresh."""
        level, waiting = [self], []
        name = GLib.Variant("(ss)", (ATSPI + "Accessible", "Name"))
        while level:
            for node in level:
                node._ask(waiting, "name", _plain, PROPERTIES, "Get", name)
                node._ask(waiting, "role", lambda role: OLD_ROLES.get(role, role), ATSPI + "Accessible",
                          "GetRoleName")
                node._ask(waiting, "children", lambda found: [Node(self.bus, *child) for child in found],
                          ATSPI + "Accessible", "GetChildren")
            while waiting:
                GLib.MainContext.default().iteration(True)
            level = [child for node in level if node.role != "scroll bar" for child in node.children]
        return self

    def walk(self):
        yield self
        for child in self.children:
            yield from child.walk()

    def has_state(self, state):
        return bool(self._call(ATSPI + "Accessible", "GetState")[0] >> state & 1)

    def box(self):
        """(x, y, width, height) in its window."""
        return self._call(ATSPI + "Component", "GetExtents", "u", WINDOW_COORDINATES)

    def press(self):
        """Returns whether it could be pressed."""
        try:
            actions = self._call(ATSPI + "Action", "GetActions")
            is_button = actions and actions[0][0].lower() in ("click", "toggle")
            return is_button and self._call(ATSPI + "Action", "DoAction", "i", 0)
        except GLib.Error:
            return False

    @property
    def value(self):
        return self._call(PROPERTIES, "Get", "ss", ATSPI + "Value", "CurrentValue")

    @value.setter
    def value(self, number):
        self._call(PROPERTIES, "Set", "ssv", ATSPI + "Value", "CurrentValue", GLib.Variant("d", number))

    @property
    def text(self):
        length = self._call(PROPERTIES, "Get", "ss", ATSPI + "Text", "CharacterCount")
        return self._call(ATSPI + "Text", "GetText", "ii", 0, length)

    @text.setter
    def text(self, text):
        self._call(ATSPI + "EditableText", "SetTextContents", "s", text)
