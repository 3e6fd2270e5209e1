"""What is exported is the art, under every setting."""
import os
import random
import shutil
from pathlib import Path

import numpy as np
import tap
from workshop import (
    cli,
    footprint,
    load,
    looks_same,
    noise,
    on_canvas,
    random_art,
    read_frames,
    rebuild,
    save,
    snapshot,
    solid,
    visible_files,
)

TIGHT = ("--padding", 0, "--extrude", 0)


def assert_apart(frames, gap, border):
    for page in {frame.page for frame in frames}:
        height, width = load(page).shape[:2]
        taken = np.zeros((height + gap, width + gap), bool)
        for x, y, w, h in {footprint(frame) for frame in frames if frame.page == page}:
            assert min(x, y) >= border and x + w + border <= width and y + h + border <= height
            assert not taken[y:y + h + gap, x:x + w + gap].any()
            taken[y:y + h + gap, x:x + w + gap] = True


def test_random_settings_round_trip():
    for seed in range(24):
        dice = random.Random(seed)
        art = random_art(f"art{seed}", dice.randint(1, 40), seed)
        target = dice.choice(["cocos2d", "cocos2d-2", "creator", "egret"])
        padding, border, extrude = dice.randint(0, 5), dice.randint(0, 3), dice.randint(0, 3)
        cli(
            "pack",
            f"art{seed}",
            "-o",
            f"out{seed}",
            "--target",
            target,
            "--padding",
            padding,
            "--border",
            border,
            "--extrude",
            extrude,
            "--max-size",
            dice.choice(["64", "128x70", "2048"]),
            "--size",
            dice.choice(["any", "any", "pot"]),
            "--layout",
            dice.choice(["tight", "tight", "grid"]),
            "--alpha",
            dice.choice(["auto", "clear", "bleed", "keep"]),
            "--trim-margin",
            dice.choice([0, 0, 2]),
            *(dice.choice([f"--{flag}", f"--no-{flag}"]) for flag in ("trim", "rotate", "merge", "square")),
        )
        frames = read_frames(f"out{seed}")
        assert len(frames) == len(art), seed
        for name, pixels in art.items():
            frame = frames[name.replace(".", "_") if target == "egret" else name]
            assert looks_same(rebuild(frame), pixels), (seed, name)
        assert_apart(frames.values(), max(padding, 2 * extrude), border)


def test_offsets_keep_their_half_pixel():
    save("art/a.png", on_canvas(solid(3, 2), 8, 8, 1, 1))
    cli("pack", "art", "-o", "out", "--target", "cocos2d,egret")
    assert "{-1.5,2}" in Path("out/art.plist").read_text()
    assert read_frames("out")["a_png"][6:] == (1, 1, 8, 8)


def test_twins_share_one_region():
    for name, left in ("a", 0), ("b", 0), ("c", 3):
        pixels = on_canvas(noise(4, 4), 9, 9, left, 1)
        pixels[8, 8] = (ord(name), 0, 0, 0)
        save(f"art/{name}.png", pixels)
    cli("pack", "art", "-o", "merged")
    cli("pack", "art", "-o", "apart", "--no-merge")
    assert len({footprint(frame) for frame in read_frames("merged").values()}) == 1
    assert len({footprint(frame) for frame in read_frames("apart").values()}) == 3


def test_sizes_round_up_and_never_to_zero():
    save("art/tall.png", solid(8, 1440))
    save("art/dot.png", solid(1, 1))
    cli("pack", "art", "-o", "out", "--scale", "55,50")
    assert rebuild(read_frames("out", "@0.55x")["tall.png"]).shape[:2] == (792, 5)
    assert looks_same(rebuild(read_frames("out", "@0.5x")["dot.png"]), solid(1, 1))
    assert_apart(read_frames("out", "@0.5x").values(), 2, 0)


def test_the_steepest_reduction_keeps_the_mean_colour():
    save("art/a.png", noise(256, 256))
    cli("pack", "art", "-o", "out", "--scale", 0.01, "--source-scale", 10000)
    pixel = rebuild(read_frames("out", "@0.0001x")["a.png"])
    assert pixel.shape == (1, 1, 4) and abs(pixel[0, 0, :3].astype(int) - 127).max() < 8


def test_nearest_adds_no_colours():
    checker = save(
        "art/a.png", np.array([[[255, 0, 0, 255], [0, 0, 255, 255]], [[0, 0, 255, 255], [255, 0, 0, 255]]])
    )
    cli("pack", "art", "-o", "out", "--scale", 200, "--filter", "nearest")
    assert looks_same(rebuild(read_frames("out", "@2x")["a.png"]), checker.repeat(2, 0).repeat(2, 1))


def test_source_scale_says_what_is_full_size():
    pixels = save("art/a.png", noise(12, 8))
    cli("pack", "art", "-o", "out", "--scale", "100,200", "--source-scale", 200)
    assert looks_same(rebuild(read_frames("out", "@2x")["a.png"]), pixels)
    assert read_frames("out")["a.png"][8:] == (6, 4)


def test_scaled_edges_do_not_darken():
    y, x = np.ogrid[-20:20, -20:20]
    save("art/disc.png", solid(40, 40, (255,) * 4) * (x * x + y * y < 200)[..., None])
    save("art/panel.png", solid(31, 17))
    cli("pack", "art", "-o", "out", "--scale", 50)
    frames = read_frames("out", "@0.5x")
    disc = rebuild(frames["disc.png"])
    assert (disc[disc[..., 3] > 0][:, :3] == 255).all()
    assert looks_same(rebuild(frames["panel.png"]), solid(16, 9))


def test_still_parts_do_not_shimmer():
    for number in range(1, 7):
        pixels = on_canvas(noise(15, 15), 64, 64, 41, 37)
        pixels[number:number + 5, 2 * number + 1:2 * number + 6] = 255
        save(f"art/wave_{number}.png", pixels)
    cli("pack", "art", "-o", "out", "--scale", "50,37")
    for scale, corner in ("@0.5x", 16), ("@0.37x", 12):
        stills = [rebuild(frame)[corner:, corner:] for frame in read_frames("out", scale).values()]
        assert len(stills) == 6 and stills[0].any() and all(looks_same(still, stills[0]) for still in stills)


def test_a_sprite_is_turned_to_fit():
    pixels = save("art/a.png", noise(2, 5))
    cli("pack", "art", "-o", "out", "--max-size", "5x2", *TIGHT)
    frame = read_frames("out")["a.png"]
    assert frame.turned and looks_same(rebuild(frame), pixels)


def test_nothing_is_turned_for_egret_or_on_request():
    for number in range(12):
        save(f"art/{number}x.png", noise(*((60, 5), (5, 60))[number % 2], number))
    for number, flags in enumerate([["--no-rotate"], ["--target", "cocos2d,egret", "--effort", "fast"]]):
        cli("pack", "art", "-o", number, *flags)
        assert not any(frame.turned for frame in read_frames(str(number)).values())


def test_tiles_have_no_seams_at_any_scale():
    colours = {"red.png": (255, 0, 0, 255), "green.png": (0, 255, 0, 255)}
    for name, colour in colours.items():
        save(f"art/{name}", solid(4, 4, colour))
    cli("pack", "art", "-o", "out", "--scale", "50,100,200")
    for scale in "@0.5x", "", "@2x":
        for name, frame in read_frames("out", scale).items():
            x, y, w, h = footprint(frame)
            assert (
                load(frame.page)[max(y - 1, 0):y + h + 1, max(x - 1, 0):x + w + 1] == colours[name]
            ).all()


def test_the_kept_edge_is_extruded():
    save("art/a.png", on_canvas(noise(2, 3), 8, 8, 3, 3))
    for size in "4x5", "5x4":
        cli("pack", "art", "-o", size, "--border", 1, "--max-size", size)
        page = load(f"{size}/art.png")
        assert np.array_equal(page, np.pad(page[1:-1, 1:-1], ((1, 1), (1, 1), (0, 0)), "edge"))


def test_alpha_modes():
    save("art/a.png", [[[255, 255, 255, 128], [9, 9, 9, 0]]])
    expected = {
        "clear": [[255, 255, 255, 128], [0, 0, 0, 0]],
        "bleed": [[255, 255, 255, 128], [255, 255, 255, 0]],
        "premultiply": [[128, 128, 128, 128], [0, 0, 0, 0]],
        "keep": [[255, 255, 255, 128], [9, 9, 9, 0]],
    }
    for mode, row in expected.items():
        cli("pack", "art", "-o", mode, "--alpha", mode, "--no-trim", "--no-rotate")
        assert load(f"{mode}/art.png").tolist() == [row], mode


def test_threshold_and_margin():
    pixels = solid(10, 10, (1, 2, 3, 4))
    pixels[4:6, 4:6] = 255
    save("art/a.png", pixels)
    cli("pack", "art", "-o", "out", "--trim-threshold", 4, "--trim-margin", 1)
    frame = read_frames("out")["a.png"]
    assert looks_same(rebuild(frame), on_canvas(pixels[3:7, 3:7], 10, 10, 3, 3))


def test_the_last_page_is_no_larger_than_it_needs():
    save("art/big.png", noise(64, 64))
    save("art/small.png", noise(8, 8))
    cli("pack", "art", "-o", "out", "--max-size", 64, *TIGHT)
    assert visible_files("out") == ["art-1.plist", "art-1.png", "art.plist", "art.png"]
    assert load("out/art-1.png").shape[:2] == (8, 8)


def test_order_is_natural():
    for name in "a10", "a2", "a1":
        save(f"art/{name}.png", noise(4, 4, len(name) + ord(name[1])))
    cli("pack", "art", "-o", "out", "--layout", "grid", "--target", "egret")
    frames = read_frames("out")
    assert list(frames) == ["a1_png", "a2_png", "a10_png"]
    assert sorted(frames, key=lambda name: (frames[name].y, frames[name].x)) == list(frames)


def test_same_bytes_whatever_the_jobs_folder_order_or_locale():
    art = random_art("first/art", 150, 1)
    for name in reversed(art):
        Path("second/art", name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(Path("first/art", name), Path("second/art", name))
    exports = []
    for jobs, folder, locale in (1, "first", "C"), (2, "second", "de_DE.UTF-8"), (8, "first", "C.UTF-8"):
        cli(
            "pack",
            "art",
            "-o",
            f"out{jobs}",
            "--jobs",
            jobs,
            "--scale",
            "50,100",
            "--max-size",
            200,
            "--target",
            "cocos2d,binary",
            cwd=folder,
            env={**os.environ, "LC_ALL": locale},
        )
        exports.append(snapshot(f"{folder}/out{jobs}"))
    assert exports[0] == exports[1] == exports[2]


tap.run(globals())
