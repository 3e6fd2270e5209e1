"""Small sheets as other tools write them."""
import json
import plistlib
from pathlib import Path

from workshop import noise, save


def egret_sheet(frames, page=None, **members):
    """`frames` maps a name to x, y, w and h, or to its whole entry."""
    save("in/ui.png", noise(16, 16) if page is None else page)
    frames = {name: dict(zip("xywh", box)) if isinstance(box, tuple) else box for name, box in frames.items()}
    Path("in/ui.json").write_text(json.dumps({"file": "ui.png", "frames": frames, **members}))
    return "in/ui.json"


def plist_frame(x, y, w, h, **members):
    return {
        "textureRect": f"{{{{{x},{y}}},{{{w},{h}}}}}", "spriteSize": f"{{{w},{h}}}", "spriteOffset": "{0,0}",
        "spriteSourceSize": f"{{{w},{h}}}", "textureRotated": False, "aliases": [], **members}


def plist_sheet(frames, page=None, fmt=plistlib.FMT_XML, **metadata):
    save("in/ui.png", noise(16, 16) if page is None else page)
    sheet = {"frames": frames, "metadata": {"format": 3, "textureFileName": "ui.png", **metadata}}
    Path("in/ui.plist").write_bytes(plistlib.dumps(sheet, fmt=fmt))
    return "in/ui.plist"
