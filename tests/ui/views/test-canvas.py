"""The atlas's canvas: what it draws of huge atlases and large selections."""
from PIL import Image

from driver import Window, make_sprites, run_tests

RED, GREEN, SELECTION = (255, 0, 0), (0, 255, 0), (54, 133, 227)


def count_pixels(window, colour):
    x, y, width, height = window.box(window.find("Atlas pages"))
    canvas = window.grab(whole_screen=True).convert("RGB").crop((x, y, x + width, y + height))
    counts = canvas.getcolors(width * height)
    return sum(count for count, found in counts if all(abs(a - b) <= 1 for a, b in zip(found, colour)))


def test_a_huge_atlas_is_sharp_close_up(folder):
    stripes = Image.frombytes("RGB", (2048, 2048), bytes(RED + GREEN) * (1024 * 2048))
    (folder / "art").mkdir()
    for number in range(11):
        stripes.putpixel((number, 0), (0, 0, 0))
        stripes.save(folder / f"art/{chr(97 + number)}.png", compress_level=1)
    with Window(folder / "art") as window:
        window.wait_for_text("11 pages")
        assert count_pixels(window, RED) == 0
        window.activate("zoom-original")
        window.wait(lambda: count_pixels(window, RED) > 50_000, "single pixels to show")


def test_each_of_many_selected_sprites_is_outlined(folder):
    with Window(make_sprites(folder / "art", 30)) as window:
        window.wait_for_text("on disk")
        assert count_pixels(window, SELECTION) < 30
        window.click(window.find("art", "list item"))
        window.wait(lambda: count_pixels(window, SELECTION) > 30 * 4 * 16, "the outlines")


run_tests(globals())
