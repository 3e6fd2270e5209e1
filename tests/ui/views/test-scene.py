"""The Scene view: draw calls and memory, for loose images against atlases."""
import re

from PIL import Image

from driver import Window, cli, make_sprites, run_tests


def figures(window):
    """The draw calls, then the textures' memory, each for loose images and for the atlases."""
    labels = [" ".join(node.name.split()) for node in window.nodes() if node.role == "label"]
    calls = [int(found[1]) for found in map(re.compile(r"(\d+) draw calls?$").match, labels) if found]
    return calls, [label for label in labels if re.search(r" in \d+ textures?$", label)]


def wait_for_figures(window, condition):
    return window.wait(lambda: (found := figures(window))[0] and condition(*found) and found, "the scene")


def screen(window, name):
    x, y, width, height = window.box(window.find(name))
    return window.grab().crop((x, y, x + width, y + height - 16)).convert("RGB")


def hues(image):
    """The sixths of the colour wheel that fill a fair part of the image."""
    vivid = [hue // 43 for hue, saturation, _ in image.convert("HSV").getdata() if saturation > 110]
    return {hue for hue in set(vivid) if vivid.count(hue) > len(vivid) / 20}


def test_34_images_drawn_100_times_each_take_one_call(folder):
    art = make_sprites(folder / "art", 34)
    loose_bytes = sum(4 * image.width * image.height for image in map(Image.open, art.iterdir()))
    with Window(art) as window:
        atlas_memory = re.search(r"([\d.]+)\sKiB in memory", window.wait_for_text("34 sprites.*on disk"))[1]
        window.activate("view", "scene")
        calls, memory = wait_for_figures(window, lambda calls, memory: True)
        assert window.value("Sprites in the scene") == 3400
        # A sprite follows one with the same texture 99 times in 3399.
        assert 3250 < calls[0] < 3350 and calls[1] == 1
        assert memory == [f"{loose_bytes / 1024:.1f} KiB in 34 textures", f"{atlas_memory} KiB in 1 texture"]
        assert len(hues(screen(window, "The scene from loose images"))) >= 4
        assert len(hues(screen(window, "The scene from the atlases"))) == 1

        window.set_value("Sprites in the scene", 10)
        assert "in 10 textures" in wait_for_figures(window, lambda now, _: now == [10, 1])[1][0]
        window.set_value("Sprites in the scene", 3400)
        wait_for_figures(window, lambda now, _: now == calls)

        before = screen(window, "The scene from the atlases")
        window.press("Scatter Again")
        window.wait(lambda: screen(window, "The scene from the atlases") != before, "another scene")
        window.click(window.find("Colour by draw call", "label"))
        window.wait(lambda: len(hues(screen(window, "The scene from the atlases"))) > 1, "the art’s colours")


def test_every_atlas_of_the_project_takes_part(folder):
    make_sprites(folder / "art" / "heroes", 5, seed=1)
    make_sprites(folder / "art" / "menus", 5, seed=2)
    cli("pack", folder / "art", "--each-folder", "-o", folder / "output", "--save", folder / "game.snug")
    with Window(folder / "game.snug", size=(1024, 640), dark=True) as window:
        window.wait_for_text("on disk")
        window.activate("view", "scene")
        calls, memory = wait_for_figures(window, lambda calls, memory: True)
        assert "in 10 textures" in memory[0] and "in 2 textures" in memory[1]
        assert 1600 < calls[1] < 1800

        make_sprites(folder / "art" / "trees", 2, seed=3)
        window.activate("refresh")
        wait_for_figures(window, lambda _, now: "in 12 textures" in now[0] and "in 3 textures" in now[1])


run_tests(globals())
