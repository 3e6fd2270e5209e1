"""Bitmap fonts made from an installed font and from images."""
import re

from PIL import Image

from driver import Window, make_sprites, read_files, run_tests
from atelier import assert_all_named, export, make_project, middle, save_image, select, wait_for_colour


def read_advances(path):
    return {chr(int(code)): int(advance)
            for code, advance in re.findall(r"char id=(\d+).* xadvance=(\d+)", path.read_text())}


def ask_for_font(window, button, characters, colour):
    window.press(button)
    window.find("Characters", "text box").text = characters
    window.find("Colour", "text box").text = colour
    assert_all_named(window)
    window.press("Create")


def test_a_font_is_drawn_from_an_installed_one(folder):
    make_sprites(folder / "art", 2)
    project = make_project(folder)
    with Window(project) as window:
        window.activate("view", "sprite")
        window.press("Font")
        window.set_text("Search sprites", "sprite1")
        ask_for_font(window, "From an Installed Font…", "Wi i/", "#ff0000")
        window.find("U+0057.png", "label")
        wait_for_colour(window, "The sample in this font", "#ff0000")
        glyphs = read_files(folder / "font")
        assert glyphs.keys() == {"U+0057.png", "U+0069.png", "U+0020.png", "U+002F.png"}
        assert len({Image.open(folder / "font" / name).height for name in glyphs}) == 1
        advances = read_advances(export(window, project) / "font.fnt")
        assert advances.keys() == set("Wi /") and advances["W"] > advances["i"] > 0

        window.find("Sample", "text box").text = "Wix"
        window.wait_for_text("no image for “x”")

        ask_for_font(window, "New Font…", "Wx", "#0000ff")
        window.wait_for_text("1 image in .* would be replaced")
        assert read_files(folder / "font") == glyphs
        window.press("Replace")
        window.wait_for_text("Drawn from the packed page")
        wait_for_colour(window, "The sample in this font", "#0000ff")

        window.activate("undo")
        window.wait_for_text("Make a Bitmap Font")
        assert not window.is_enabled("undo")
        assert len(read_files(folder / "font")) == 5


def test_a_font_is_made_of_images(folder):
    make_sprites(folder / "art", 2)
    save_image(Image.new("RGBA", (9, 20), "#ff0000"), folder / "art/score/7.png")
    save_image(Image.new("RGBA", (12, 20), "#0000ff"), folder / "art/score/8.png")
    project = make_project(folder)
    with Window(project) as window:
        window.activate("view", "sprite")
        window.press("Font")
        select(window, "score")
        window.wait_for_text("7.png and 1 more")
        window.press("From the Selected Images")
        window.click(middle(wait_for_colour(window, "The sample in this font", "#0000ff")))
        window.wait(lambda: window.find("Character of the selected image", "text box").text == "8", "the 8")
        window.set_text("Character of the selected image", "€")
        output = export(window, project)
    assert read_advances(output / "score.fnt") == {"7": 9, "€": 12}
    assert "score" not in (output / "art.plist").read_text()


run_tests(globals())
