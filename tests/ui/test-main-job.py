"""An artist's whole job in the real window, checked against the command line."""
import json
import shutil

from driver import Window, cli, make_sprites, read_files, run_tests


def export_by_command_line(project, folder):
    cli("export", project, "-o", folder)
    return read_files(folder)


def test_drop_edit_export_save_and_reopen(folder):
    art = make_sprites(folder / "精灵 #1")
    project, output = folder / "game.snug", folder / "output"
    output.mkdir()

    with Window() as window:
        window.wait_for_text("Drop Your Sprites Here")
        window.drop(art)
        tight = window.wait_for_text("12 sprites.*[Bs] on disk")

        window.set_value("Padding", 9)
        window.wait(lambda: window.wait_for_text("[Bs] on disk") != tight, "a looser atlas")
        window.press("Undo")
        window.wait(lambda: window.wait_for_text("[Bs] on disk") == tight, "the first atlas")
        assert window.value("Padding") == 2
        window.set_value("Padding", 4)

        window.press("Export at 50%")
        window.press("Export at 200%")
        window.find("50%", "button")
        window.keys("ctrl+e")
        window.choose("Export To", output)
        window.wait_for_export(output / "精灵 #1.png")

        window.keys("ctrl+s")
        window.choose("Save Project", project)
        window.wait(lambda: window.title == "game.snug", "the title to show that it is saved")
        window.quit()

    assert json.loads(project.read_text())["settings"]["padding"] == 4
    expected = export_by_command_line(project, folder / "expected")
    assert {"精灵 #1@0.5x.png", "精灵 #1.plist", "精灵 #1@2x.png"} <= expected.keys()
    assert read_files(output) == expected

    shutil.rmtree(output)
    with Window(project) as window:
        window.wait_for_text("12 sprites")
        assert window.value("Padding") == 4
        window.press("Export")
        window.wait_for_export(output / "精灵 #1.png")
        window.quit()
    assert read_files(output) == expected


def test_nothing_is_lost_unasked(folder):
    art = make_sprites(folder / "art")
    project, output = folder / "game.snug", folder / "output"
    cli("pack", art, "-o", output, "--save", project)
    packed = read_files(output)
    (output / "art.png").write_text("painted over")

    with Window(project) as window:
        window.activate("export")
        window.wait_for_text("Replace File")
        assert (output / "art.png").read_text() == "painted over"
        window.press("Replace")
        window.wait(lambda: (output / "art.png").read_bytes() == packed["art.png"], "the page to be replaced")
        window.wait_for_export(output / "art.png")
        assert read_files(output) == packed

        window.set_value("Padding", 5)
        window.activate("new")
        window.wait_for_text("Save Changes")
        window.press("Cancel")
        window.wait(lambda: window.look("Save Changes?") is None, "the question to go")
        assert window.title == "game.snug •"

        window.press("Close")
        window.wait_for_text("Save Changes")
        window.press("Save")
        window.wait_for_exit()
    assert json.loads(project.read_text())["settings"]["padding"] == 5


def test_a_broken_file_is_named_and_can_be_excluded(folder):
    art = make_sprites(folder / "art")
    (art / "a<b>&.png").write_bytes(b"")
    with Window(art) as window:
        window.wait_for_text("12 sprites")
        window.press("Problems")
        window.wait_for_text("a<b>&.png")
        window.press("Exclude")
        window.wait(lambda: window.look("1 problem") is None, "the problem to go")
    assert (art / "a<b>&.png").exists()


run_tests(globals())
