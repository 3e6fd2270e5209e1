"""The window among other programs: watched art, changed projects, crashes, imports and skins."""
import json
import os
import signal
from pathlib import Path

from PIL import Image

from driver import Window, cli, make_sprites, read_files, run_tests


def write_project(folder, settings=None, **atlas):
    project = folder / "game.snug"
    project.write_text(json.dumps({"snugsheet": 1, "output": "out", "settings": settings or {},
                                   "atlases": [{"sources": ["art"], **atlas}]}))
    return project


def save(window, project):
    window.activate("save")
    window.wait(lambda: window.title == project.name, "the project to be saved")
    return json.loads(project.read_text())


def test_the_view_follows_the_art(folder):
    art = make_sprites(folder / "art", 3)
    project = write_project(folder, {"target": "egret", "export-on-change": True},
                            edits={"art/sprite1.png": {"nine-slice": "5,5,5,5"}})
    sheet = folder / "out/art.json"

    def frames():
        return json.loads(sheet.read_text())["frames"] if sheet.exists() else {}

    with Window(project) as window:
        window.wait_for_text("3 sprites")
        make_sprites(art / "新", 2, seed=2)
        window.wait_for_text("5 sprites")

        whole = (art / "sprite2.png").read_bytes()
        (art / "sprite2.png").write_bytes(whole[:60])
        window.find("1 problem")
        (art / "sprite2.png").write_bytes(whole)
        window.wait(lambda: window.look("1 problem") is None, "the problem to go")

        Image.new("RGBA", (33, 21), "red").save(art / "draft.tmp", "PNG")
        (art / "sprite1.png").rename(art / "sprite1.png~")
        (art / "draft.tmp").rename(art / "sprite1.png")
        window.wait(lambda: frames().get("sprite1_png", {}).get("scale9grid") == "5,5,23,11", "the new art")

        (art / "sprite1.png").rename(art / "新/panel.png")
        (art / "sprite3.png").unlink()
        window.wait_for_text("4 sprites")
        window.wait(lambda: "scale9grid" in frames().get("新/panel_png", {}), "the edit to follow its file")
        assert list(save(window, project)["atlases"][0]["edits"]) == ["art/新/panel.png"]


def test_a_changed_project_is_never_overwritten_unasked(folder):
    make_sprites(folder / "art", 3)
    project = write_project(folder)
    with Window(project) as window:
        window.wait_for_text("3 sprites")
        window.set_value("Padding", 5)
        theirs = write_project(folder, {"padding": 9}).read_text()
        window.wait_for_text("changed by another program")
        window.activate("save")
        window.wait_for_text("Replace the Changed Project")
        window.press("Cancel")
        assert project.read_text() == theirs

        window.press("Reload")
        window.wait(lambda: window.value("Padding") == 9 and window.title == "game.snug", "the reload")
        window.activate("undo")
        assert save(window, project)["settings"] == {"padding": 5}


def test_unsaved_work_survives_a_kill(folder):
    make_sprites(folder / "art", 3)
    project = write_project(folder)
    state = {"XDG_STATE_HOME": str(folder / "state")}
    with Window(project, **state) as window:
        window.wait_for_text("3 sprites")
        window.set_value("Padding", 7)
        window.wait(lambda: list(folder.glob("state/**/work.ini")), "the copy")
        os.kill(window.process.pid, signal.SIGKILL)
        window.process.wait()
    with Window(**state) as window:
        window.wait_for_text("Unsaved work on “game.snug”")
        window.press("Restore")
        window.wait(lambda: window.title == "game.snug •", "the work to come back")
        assert save(window, project)["settings"] == {"padding": 7}
        window.quit()
    assert not read_files(folder / "state")


def test_skins_change_only_after_the_changes_are_shown(folder):
    make_sprites(folder / "art", 2)
    (folder / "default.res.json").write_text('{"groups": [], "resources": []}')
    skin = folder / "A.exml"
    skin.write_text('<e:Image source="sprite1_png"/>')
    settings = {"target": "egret", "egret-resources": "default.res.json", "egret-skins": "."}
    project = write_project(folder, settings)
    with Window(project) as window:
        window.activate("export")
        window.wait_for_text("sprite1_png becomes art_json.sprite1_png")
        assert not (folder / "out").exists()
        window.press("Update Skins")
        window.wait(lambda: skin.read_text() == '<e:Image source="art_json.sprite1_png"/>', "the skin")


def test_a_cancelled_export_leaves_nothing(folder):
    (folder / "art").mkdir()
    Image.frombytes("RGB", (1024, 1024), os.urandom(3 << 20)).save(folder / "art/noise.png")
    settings = {"target": "binary", "texture": "png,astc-6x6", "effort": "best", "scale": "100,300"}
    project = write_project(folder, settings)
    with Window(project) as window:
        window.activate("export")
        window.press("Cancel")
        window.wait(lambda: window.is_enabled("export"), "the export to stop")
    assert not (folder / "out").exists()


def test_a_dropped_sheet_is_imported(folder):
    art = make_sprites(folder / "art", 5)
    cli("pack", art, "-o", folder / "old", "--target", "egret")
    with Window() as window:
        window.drop(folder / "old/art.json")
        window.wait_for_text("^5 sprites")
        assert window.title == "Untitled •"
    assert sorted(path.name for path in Path(folder, "old/art-sprites").iterdir()) == sorted(read_files(art))


def test_a_preset_sets_up_a_new_project(folder):
    project = folder / "game.snug"
    with Window() as window:
        window.press("Pixel art")
        window.drop(make_sprites(folder / "art", 2))
        window.wait_for_text("2 sprites")
        window.activate("save")
        window.choose("Save Project", project)
        window.wait(project.exists, "the project")
    assert json.loads(project.read_text())["settings"]["filter"] == "nearest"


run_tests(globals())
