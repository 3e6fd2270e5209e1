"""Other packers' projects: the settings arrive, the frames keep their names, and what is lost is listed."""
import json
from pathlib import Path
from xml.sax.saxutils import escape

import tap
from workshop import cli, noise, read_frames, report, save


def make_art(*paths):
    for seed, path in enumerate(paths):
        save(path, noise(12, 10, seed))


def bring_in(path, content):
    """Returns the saved project and the notes."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes((content if isinstance(content, str) else json.dumps(content)).encode())
    notes = report("import", path, "-o", "game.snug", "--overwrite")["notes"]
    return json.loads(Path("game.snug").read_bytes()), notes


def exported_frames(sheet):
    cli("export", "game.snug")
    return json.loads(Path(sheet).read_bytes())["frames"]


def as_xml(value):
    """In a map, a tuple is several keys that share a value."""
    if isinstance(value, bool):
        return f"<{str(value).lower()}/>"
    if isinstance(value, list):
        return f"<array>{''.join(map(as_xml, value))}</array>"
    if not isinstance(value, dict):
        return f"<string>{escape(str(value))}</string>"
    members = ""
    for keys, member in value.items():
        members += "".join(f"\n\t<key>{key}</key>" for key in (keys if isinstance(keys, tuple) else [keys]))
        members += as_xml(member)
    return f'<struct type="Settings">{members}</struct>'


def tps(data_file="out/ui.json", **settings):
    settings = {
        "dataFormat": "pixijs4", "dataFileNames": {"data": {"name": data_file}}, "fileList": ["art"],
        **settings}
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<data version="1.0">{as_xml(settings)}</data>\n'


def test_texture_merger():
    make_art("res/gem.png", "res/deep/coin.png")
    options = {"layoutMath": "2", "sizeMode": "2n", "useExtension": 1, "layoutGap": 1, "extend": 1}
    old = {"projectName": "ui", "version": 5, "files": ["./gem.png", ".\\deep\\coin.png"], "options": options}
    project, notes = bring_in("res/old.tmproject", old)
    assert notes == []
    wanted = {"target": "egret", "size": "pot", "padding": 3, "extrude": 1}
    assert project["settings"].items() >= wanted.items()
    assert sorted(exported_frames("res/ui.json")) == ["coin_png", "gem_png"]

    options.update(useExtension=0, sizeMode="free", layoutMath="4")
    project, notes = bring_in("res/old.tmproject", old)
    assert "size" not in project["settings"] and len(notes) == 1 and "layoutMath" in notes[0]
    assert sorted(exported_frames("res/ui.json")) == ["coin", "gem"]


def test_a_missing_source_stays_listed():
    project, notes = bring_in("old.tmproject", {"files": ["gone.png", "D:\\lost\\art\\far.png"]})
    assert project["atlases"][0]["sources"] == ["gone.png", "far.png"]
    assert len(notes) == 2 and "D:\\lost\\art\\far.png" in notes[1]


def test_free_tex_packer_names():
    make_art("art/icons/gem.png", "extra/logo.png")
    old = {"savePath": "out", "folders": ["art"],
           "images": [{"name": "art/icons/gem.png", "path": "art/icons/gem.png", "folder": "art"},
                      {"name": "brand/logo.png", "path": "extra/logo.png", "folder": ""}]}
    for options, names in [({}, ["art/icons/gem.png", "brand/logo.png"]),
                           ({"prependFolderName": False}, ["gem.png", "logo.png"]),
                           ({"removeFileExtension": True}, ["art/icons/gem", "brand/logo"])]:
        assert bring_in("old.ftpp", {**old, "packOptions": options})[1] == []
        assert sorted(exported_frames("out/texture.json")) == names


def test_free_tex_packer_settings_and_secrets():
    make_art("art/gem.png")
    options = {
        "textureName": "ui", "exporter": "cocos2d", "width": 512, "height": "256", "fixedSize": True,
        "padding": 2, "extrude": 1, "alphaThreshold": "8", "allowRotation": False, "detectIdentical": False,
        "scale": 0.5, "textureFormat": "jpg", "filter": "grayscale", "tinify": True, "tinifyKey": "s3cret",
        "trimMode": "crop", "base64Export": False}
    project, notes = bring_in("old.ftpp", {"folders": ["art"], "packOptions": options})
    assert project["settings"] == {
        "texture": "jpeg", "rotate": False, "padding": 6, "max-size": "512x256", "merge": False,
        "trim-threshold": 8, "extrude": 1, "border": 3, "size": "fixed", "source-scale": "200",
        "prefix-folder": True}
    assert [note.split()[2] for note in notes] == ["trimMode", "filter", "tinify", "tinifyKey"]
    assert "s3cret" not in json.dumps([project, notes])


def test_values_that_we_cannot_hold_are_noted():
    options = {
        "exporter": "UnrealEngine", "padding": 1e30, "width": "wide", "scale": 0, "textureName": "../../x"}
    project, notes = bring_in("old.ftpp", {"packOptions": options})
    assert all(
        any(word in note for note in notes) for word in ("UnrealEngine", "padding", "width", "source-scale"))
    assert project["atlases"][0]["settings"]["name"] == "x"


def test_paths_of_another_machine_are_found_near_the_project():
    make_art("clone/art/ui/gem.png", "clone/art/logo.png", "clone/tools/ui/decoy.png")
    for root in ("C:\\Users\\someone\\game", "/Users/someone/game", "\\\\server\\share\\game"):
        old = {
            "folders": [f"{root}/art/ui"], "images": [{"name": "logo.png", "path": f"{root}/art/logo.png"}],
            "savePath": f"{root}/build", "packOptions": {}}
        project, notes = bring_in("clone/tools/old.ftpp", old)
        assert project["atlases"][0]["sources"] == ["clone/art/ui", "clone/art/logo.png"] and notes == []
        assert project["output"] == "clone/build"


def test_texture_packer_names():
    make_art("art/icons/gem.png", "art/draft.png", "loose/a&b.png")
    sources = {"fileList": ["art", "loose/a&b.png"], "ignoreFileList": ["art/draft.png"]}
    for settings, names in [({}, ["a&b.png", "icons/gem.png"]),
                            ({"trimSpriteNames": True}, ["a&b", "icons/gem"]),
                            ({"prependSmartFolderName": True}, ["a&b.png", "art/icons/gem.png"])]:
        assert bring_in("old.tps", tps(**sources, **settings))[1] == []
        assert sorted(exported_frames("out/ui.json")) == names


def test_texture_packer_pivots_and_nine_slices():
    make_art("art/a.png", "art/b.png", "art/panel.png")
    sprites = {
        ("art/a.png", "art/b.png"): {"pivotPoint": "0.25,1", "scale9Enabled": False},
        "art/panel.png": {"pivotPoint": "0.5,0.5", "scale9Enabled": True, "scale9Borders": "1,2,8,4"}}
    general = {"writePivotPoints": True, "defaultPivotPoint": "0.5,0.5"}
    bring_in("old.tps", tps(individualSpriteSettings=sprites, globalSpriteSettings=general))
    frames = exported_frames("out/ui.json")
    assert frames["a.png"]["anchor"] == frames["b.png"]["anchor"] == {"x": 0.25, "y": 1}
    assert frames["panel.png"]["borders"] == {"left": 1, "top": 2, "right": 3, "bottom": 4}
    assert frames["panel.png"]["anchor"] == {"x": 0.5, "y": 0.5} and "borders" not in frames["a.png"]

    project, notes = bring_in("old.tps",
                              tps("cocos/ui.plist", dataFormat="cocos2d-x", individualSpriteSettings=sprites))
    cli("export", "game.snug")
    assert "panel.png" in read_frames("cocos") and len(notes) == 1 and "nine-slice" in notes[0]
    assert "edits" not in project["atlases"][0]


def test_texture_packer_settings_and_secrets():
    make_art("art/gem.png")
    old = tps("../res/{v}/ui.plist", dataFormat="cocos2d-x", textureFormat="pvr3ccz", outputFormat="RGBA4444",
              ditherType="FloydSteinbergAlpha", alphaHandling="PremultiplyAlpha", shapePadding=3,
              borderPadding=1, dpi=72, maxTextureSize={"width": 1024, "height": 512},
              contentProtection={"key": "s3cret"}, flipPVR=True,
              algorithmSettings={"algorithm": "Polygon", "sizeConstraints": "POT", "forceSquared": True},
              globalSpriteSettings={"extrude": 2, "trimThreshold": 5, "scaleMode": "Fast"},
              autoSDSettings=[{"scale": 1, "extension": "1x"}, {"scale": 0.5, "extension": "SD"}])
    project, notes = bring_in("old.tps", old)
    assert project["output"] == "../res" and project["settings"] == {
        "texture": "rgba4444:pvr.ccz", "padding": 7, "max-size": "1024x512", "scale": "50,100",
        "trim-threshold": 4, "extrude": 2, "border": 3, "size": "pot", "square": True, "filter": "nearest",
        "alpha": "premultiply", "dither": "diffused", "path-pattern": "{scale}/{name}{-page}"}
    words = ("Polygon", "“SD/ui” will be “0.5x/ui”", "contentProtection.key", "flipPVR")
    assert len(notes) == len(words) and all(word in note for word, note in zip(words, notes))
    assert "s3cret" not in json.dumps([project, notes])


def test_texture_packer_pages_keep_their_file_names():
    make_art("art/a.png", "art/b.png")
    old = tps("out/ui-{n}.json", multiPack=True, maxTextureSize={"width": 12, "height": 12})
    assert bring_in("old.tps", old)[1] == []
    assert {*exported_frames("out/ui-0.json"), *exported_frames("out/ui-1.json")} == {"a.png", "b.png"}


def test_texture_packer_sheets_become_atlases():
    make_art("sky/sun.png", "hero/walk.png")
    lists = {"default": {"files": []}, "Sky": {"files": ["sky"]}, "Hero": {"files": ["hero"]}}
    old = tps("out/{n}-sheet.json", fileList=[], fileLists=lists, multiPackMode="MultiPackManual",
              globalSpriteSettings={"writePivotPoints": True},
              individualSpriteSettings={"hero/walk.png": {"pivotPoint": "0,1"}})
    bring_in("old.tps", old)
    assert list(exported_frames("out/Sky-sheet.json")) == ["sun.png"]
    assert exported_frames("out/Hero-sheet.json")["walk.png"]["anchor"] == {"x": 0, "y": 1}


def test_projects_as_windows_saves_them():
    make_art("art/icons/gem.png")
    for name, text in [("old.tps", tps(fileList=["art/icons"])),
                       ("old.ftpp", json.dumps({"folders": ["art/icons"], "packOptions": {}}, indent=1)),
                       ("old.tmproject", json.dumps({"files": ["art/icons/gem.png"]}, indent=1))]:
        backslash = "\\" if name == "old.tps" else "\\\\"
        saved = "\ufeff" + text.replace("\n", "\r\n").replace("art/icons", f"art{backslash}icons")
        assert bring_in(name, saved) == bring_in(name, text)


tap.run(globals())
