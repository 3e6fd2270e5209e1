"""Memory costs, measuring, recommending and budgets."""
import struct
from pathlib import Path

import numpy as np
import tap
from workshop import cli, footprint, noise, random_art, read_frames, report, save, solid, visible_files


def costs(*words):
    return {row["format"]: row for row in report("cost", *words)["formats"]}


def test_the_published_case():
    sizes = (
        [(85, 121)] * 15
        + [(52, 139), (52, 200), (56, 138)]
        + [(125, 42)] * 6
        + [(79, 46)] * 2
        + [(79, 47)] * 2
        + [(37, 37)] * 3
        + [(49, 47), (49, 48), (16, 16)]
    )
    for number, size in enumerate(sizes):
        save(f"art/{number}x.png", noise(*size, number))
    result = report("cost", "art", "--size", "pot", "--padding", 0)
    assert result["loose_bytes"] == sum(4 * w * h for w, h in sizes)
    assert result["loose_pot_bytes"] == 1553 * 1024
    assert next(row for row in result["formats"] if row["format"] == "rgba8888")["gpu_bytes"] == 1024 * 1024


def test_a_full_page():
    save("art/a.png", solid(8, 8))
    rows = costs("art", "--size", "fixed")
    assert [rows[name]["gpu_bytes"] for name in ("rgba8888", "etc2-rgba", "astc-6x6")] == [
        16777216,
        4194304,
        1871424,
    ]
    rows = costs("art", "--size", "fixed", "--max-size", 1024)
    assert [rows[name]["gpu_bytes_with_mipmaps"] for name in ("rgb565", "pvrtc-4", "astc-12x12")] == [
        2796202,
        699136,
        158448,
    ]


def test_every_scale_is_costed():
    save("art/a.png", solid(10, 6))
    rows = report("cost", "art", "--scale", "50,200")["formats"]
    assert {row["scale"]: row["gpu_bytes"] for row in rows if row["format"] == "rgba8888"} == {
        50: 60,
        200: 960,
    }


def test_payloads_are_what_the_table_said():
    random_art("art", 25, 4)
    rows = costs("art", "--max-size", 128)
    for name in "astc-6x6", "astc-10x5", "etc2-rgba", "etc1-alpha", "pvrtc-2", "bc3", "rgba4444":
        cli("pack", "art", "-o", name, "--target", "binary", "--texture", f"{name}:pvr", "--max-size", 128)
        files = [path.read_bytes() for path in Path(name).glob("*.pvr")]
        payload = sum(len(file) - 52 - int.from_bytes(file[48:52], "little") for file in files)
        assert payload == rows[name]["gpu_bytes"], name


def test_ktx_row_padding_is_costed():
    save("art/a.png", solid(7, 5))
    for texture, levels in ("rgb888", [5 * 24, 2 * 12, 4]), ("rgb565", [5 * 16, 2 * 8, 4]):
        row = costs("art", "--target", "binary", "--texture", texture)[texture]
        assert (row["gpu_bytes"], row["gpu_bytes_with_mipmaps"]) == (levels[0], sum(levels))
    assert costs("art", "--target", "binary", "--texture", "rgb888:pvr")["rgb888"]["gpu_bytes"] == 7 * 5 * 3


def test_cocos_finds_every_raw_mipmap():
    """Its loader steps over at least 2x2 pixels for each level."""
    save("art/a.png", noise(32, 4))
    for target in "cocos2d", "cocos2d-2", "axmol":
        cli("pack", "art", "-o", target, "--target", target, "--texture", "rgba4444:pvr", "--mipmaps")
        file = Path(target, "art.pvr").read_bytes()
        height, width, *_, levels = struct.unpack_from("<6I", file, 24)
        skipped = sum(2 * max(width >> level, 2) * max(height >> level, 2) for level in range(levels - 1))
        assert 52 + skipped + 2 == len(file), target
    assert costs("art")["rgba4444"]["gpu_bytes"] == 2 * 32 * 4
    assert costs("art", "--mipmaps", "--target", "json-array")["rgba4444"]["gpu_bytes"] == 2 * 32 * 4


def test_loose_files_are_counted():
    save("art/small.png", solid(4, 4))
    save("art/large.png", noise(40, 30))
    flags = "--max-size", 16, "--loose", "oversized"
    cli("pack", "art", "-o", "out", *flags)
    weight = sum(path.stat().st_size for path in Path("out").rglob("*.png"))
    row = costs("art", "--measure", *flags)["png"]
    assert (row["gpu_bytes"], row["file_bytes"], row["gzipped_bytes"]) == (4 * (16 + 1200), weight, weight)
    for command in ("cost", "art"), ("pack", "art", "-o", "budget"):
        for budget, size in ("--download-budget", weight), ("--memory-budget", row["gpu_bytes"]):
            cli(*command, *flags, budget, size - 1, status=1)
            cli(*command, *flags, budget, size)


def test_no_block_holds_two_sprites():
    random_art("art", 40, 5)
    cli("pack", "art", "-o", "out", "--target", "axmol", "--texture", "astc-8x6,png")
    blocks = [
        (column, row)
        for x, y, w, h in set(map(footprint, read_frames("out/png").values()))
        for column in range(max(x - 1, 0) // 8, (x + w) // 8 + 1)
        for row in range(max(y - 1, 0) // 6, (y + h) // 6 + 1)
    ]
    assert len(blocks) == len(set(blocks))


def test_what_an_engine_cannot_load_is_refused():
    save("art/soft.png", solid(8, 8, (1, 2, 3, 99)))
    message = cli("pack", "art", "-o", "out", "--texture", "astc-6x6,png", status=1).stderr
    assert "axmol" in message.lower() and "creator" in message.lower()
    assert "soft.png" in cli("pack", "art", "-o", "out", "--texture", "etc1", status=1).stderr
    assert not Path("out").exists()


def test_creator_texture_string():
    save("art/a.png", solid(8, 8))
    atlas = report("pack", "art", "-o", "out", "--target", "creator", "--texture", "astc-6x6,webp")[
        "atlases"
    ][0]
    assert atlas["creator_texture"] == "7@34_4,9729,9729,33071,33071,0,0,1"


def test_measure_finds_the_worst_sprite():
    save("art/plain.png", solid(24, 24, (0, 255, 255, 255)))
    pixels = save("art/busy.png", noise(24, 24))
    rows = costs("art", "--measure", "--dither", "none")
    assert rows["png"]["exact"] and rows["astc-8x8"]["worst_sprite"] == "busy.png"
    error = np.mean((np.round(pixels / 17) * 17 - pixels) ** 2)
    assert abs(rows["rgba4444"]["worst_psnr"] - 10 * np.log10(255**2 / error)) < 0.02
    cli("pack", "art", "-o", "out")
    assert rows["png"]["file_bytes"] == Path("out/art.png").stat().st_size


def test_only_some_formats_are_measured_over_many_pages():
    for number in range(5):
        save(f"art/{number}x.png", noise(20 + number, 24, number))
    flags = "--max-size", 32, "--target", "binary"
    rows = costs("art", *flags, "--measure", "--only", "etc2-rgba,webp")
    assert list(rows) == ["png", "webp", "etc2-rgba"]
    assert rows.items() <= costs("art", *flags, "--measure").items()
    cli("pack", "art", "-o", "out", *flags, "--texture", "webp")
    sizes = [path.stat().st_size for path in Path("out").glob("*.webp")]
    assert len(sizes) == 5 and rows["webp"]["file_bytes"] == sum(sizes)
    assert "etc3" in cli("cost", "art", "--only", "etc3", status=2).stderr


def test_auto_picks_the_cheapest_that_meets_the_floor():
    y, x = np.mgrid[:48, :48]
    save(
        "art/waves.png", np.dstack([128 + 100 * np.sin(x / 3), 128 + 100 * np.cos(y / 4), x * 5, 255 - y * 2])
    )
    rows = costs("art", "--measure")
    for floor in 28, 36:
        chosen = report(
            "pack",
            "art",
            "-o",
            floor,
            "--target",
            "axmol",
            "--texture",
            "auto",
            "--platforms",
            "android",
            "--quality-floor",
            floor,
        )["atlases"][0]["texture"].split(",")
        good = [
            row["gpu_bytes"]
            for name, row in rows.items()
            if name.startswith(("astc", "etc")) and row["alpha"] and row["worst_psnr"] >= floor
        ]
        assert len(chosen) == 2 and rows[chosen[0]]["gpu_bytes"] == min(good), chosen
    cli("pack", "art", "-o", "exact", "--texture", "auto", "--quality-floor", 99)
    assert visible_files("exact") == ["art.plist", "art.png"]


def test_going_over_a_budget_fails():
    save("art/a.png", noise(32, 32))
    cli("pack", "art", "-o", "out", "--memory-budget", "4KiB", "--download-budget", "5kB")
    for flags in ("--memory-budget", "4095"), ("--download-budget", "1kB"):
        assert "budget" in cli("pack", "art", "-o", "over", *flags, status=1).stderr
        cli("cost", "art", *flags, status=1)


tap.run(globals())
