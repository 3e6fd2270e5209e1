"""Art is never harmed, exports are whole, and nothing is dropped in silence."""
import json
import os
import random
import resource
import shutil
import signal
import subprocess
import time
from collections import Counter
from pathlib import Path

import tap
from PIL import Image
from workshop import (
    CLI,
    cli,
    looks_same,
    noise,
    random_art,
    read_frames,
    rebuild,
    report,
    save,
    snapshot,
    solid,
    visible_files,
    write_project,
)


def test_broken_files_are_named_with_their_cause():
    save("art/fine.png", noise(30, 30))
    Path("art/empty.png").write_bytes(b"")
    Path("art/cut.png").write_bytes(Path("art/fine.png").read_bytes()[:200])
    Path("art/lfs.png").write_text("version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n")
    Path("art/gone.png").symlink_to("nowhere.png")
    os.mkfifo("art/pipe.png")
    Image.new("1", (16385, 1)).save("art/wide.png")
    problems = report("pack", "art", "absent", "-o", "out", status=1)["atlases"][0]["problems"]
    assert {Path(problem["path"]).name: problem["kind"] for problem in problems} == {
        "empty.png": "broken",
        "cut.png": "broken",
        "lfs.png": "broken",
        "gone.png": "missing",
        "pipe.png": "broken",
        "wide.png": "oversized",
        "absent": "missing",
    }
    assert all(problem["path"] in problem["message"] for problem in problems)
    assert not Path("out").exists()
    excluded = {
        f"art/{name}.png": {"exclude": True} for name in ("empty", "cut", "lfs", "gone", "pipe", "wide")
    }
    cli("export", write_project("p.snug", ["art"], edits=excluded))
    assert list(read_frames("out")) == ["fine.png"]


def test_an_oversized_sprite_names_the_limit():
    save("art/big.png", noise(65, 65))
    save("art/small.png", noise(8, 8))
    message = cli("pack", "art", "-o", "out", "--max-size", 64, status=1).stderr
    assert "big.png" in message and "64×64" in message


def test_loops_of_links_are_walked_once():
    save("art/a/x.png", solid(2, 2))
    Path("art/a/back").symlink_to("..")
    cli("pack", "art", "-o", "out")
    assert list(read_frames("out")) == ["a/x.png"]


def test_deep_nesting_is_refused():
    save(Path("art", *"d" * 70, "x.png"), solid(1, 1))
    assert "64 levels" in cli("pack", "art", "-o", "out", status=1).stderr


def test_an_atlas_is_not_packed_into_itself():
    pixels = save("art/status0.png", noise(5, 5))
    for folder in "art", "art/packed":
        for _ in range(2):
            cli("pack", "art", "-o", folder, "--name", "status")
            assert list(read_frames(folder)) == ["status0.png"]
    cli("pack", *Path("art").glob("*.png"), "-o", "elsewhere")
    assert (
        looks_same(rebuild(read_frames("elsewhere").pop("status0.png")), pixels)
        and len(read_frames("elsewhere")) == 1
    )


def test_a_source_is_never_replaced():
    save("art/art.png", noise(5, 5))
    save("art/other.png", noise(6, 6))
    Path("alias").symlink_to("art")
    before = snapshot("art")
    assert "art.png" in cli("pack", "art", "-o", "alias", "--overwrite", status=1).stderr
    cli(
        "export",
        write_project("p.snug", ["art"], output="art", edits={"art/art.png": {"exclude": True}}),
        "--overwrite",
        status=1,
    )
    assert snapshot("art") == before


def test_foreign_and_edited_files_need_consent():
    save("art/a.png", noise(5, 5))
    save("out/art.png", solid(1, 1))
    before = snapshot("out")
    assert "out/art.png" in cli("pack", "art", "-o", "out", status=1).stderr
    assert snapshot("out") == before
    cli("pack", "art", "-o", "out", "--overwrite")
    plist = Path("out/art.plist")
    plist.write_bytes(plist.read_bytes().replace(b"\n", b"\r\n"))
    cli("pack", "art", "-o", "out", "--border", 1)
    plist.write_text(plist.read_text() + "<!-- mine -->")
    cli("pack", "art", "-o", "out", status=1)


def test_identical_files_need_no_manifest():
    save("art/a.png", noise(5, 5))
    cli("pack", "art", "-o", "out")
    before = snapshot("out")
    Path("out/.art.snugsheet").write_text("<<<<<<< HEAD\n")
    cli("pack", "art", "-o", "out")
    assert snapshot("out") == before


def test_only_our_own_unedited_pages_are_removed():
    for number in range(3):
        save(f"ui/{number}x.png", noise(20, 20, number))
    save("heroes/a.png", noise(4, 4))
    cli("pack", "ui", "-o", "out", "--max-size", 20)
    cli("pack", "heroes", "-o", "out")
    cli("pack", "ui", "-o", "out", "--scale", 50)
    assert len(visible_files("out")) == 10
    save("out/ui-2.png", solid(1, 1))
    cli("pack", "ui", "-o", "out")
    assert visible_files("out") == [
        "heroes.plist",
        "heroes.png",
        "ui-2.png",
        "ui.plist",
        "ui.png",
        "ui@0.5x.plist",
        "ui@0.5x.png",
    ]


def test_a_manifest_cannot_reach_outside_its_folder():
    save("art/a.png", noise(5, 5))
    cli("pack", "art", "-o", "out")
    shutil.copy("out/art.png", "precious.png")
    manifest = json.loads(Path("out/.art.snugsheet").read_text())
    manifest["files"]["../precious.png"] = manifest["files"]["art.png"]
    Path("out/.art.snugsheet").write_text(json.dumps(manifest))
    cli("pack", "art", "-o", "out", "--border", 1)
    assert Path("precious.png").exists()


def test_a_failed_export_leaves_the_old_set():
    random_art("art", 30, 1)
    cli("pack", "art", "-o", "out")
    before = snapshot("out")
    Path("out/art@2x.plist").mkdir()
    assert (
        "art@2x.plist"
        in cli(
            "pack", "art", "-o", "out", "--scale", "100,200", "--padding", 5, "--overwrite", status=1
        ).stderr
    )
    assert snapshot("out") == before

    def shrink_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (12000, 12000))

    assert (
        "art.png" in cli("pack", "art", "-o", "out", "--padding", 5, status=1, preexec_fn=shrink_disk).stderr
    )
    assert snapshot("out") == before


def variant(padding, folder="out"):
    return [CLI, "pack", "art", "-o", folder, "-q", "--max-size", "64", "--padding", str(padding)]


def test_the_next_export_finishes_after_a_kill():
    random_art("art", 60, 2)
    start = time.monotonic()
    subprocess.run(variant(2, "clean"), check=True)
    duration, dice = time.monotonic() - start, random.Random(0)
    for attempt in range(25):
        process = subprocess.Popen(variant(3 + attempt % 6))
        time.sleep(dice.uniform(0.3, 1.2) * duration)
        process.kill()
        process.wait()
        if attempt % 2:
            subprocess.run(variant(2), check=True)
            assert snapshot("out") == snapshot("clean")


def test_two_exports_at_once_leave_one_whole_set():
    random_art("art", 60, 3)
    for padding in 2, 7:
        subprocess.run(variant(padding, f"clean{padding}"), check=True)
    for _ in range(5):
        processes = [subprocess.Popen(variant(padding)) for padding in (2, 7)]
        assert [process.wait() for process in processes] == [0, 0]
        assert snapshot("out") in (snapshot("clean2"), snapshot("clean7"))


def test_save_never_replaces_another_project_unasked():
    save("art/a.png", noise(5, 5))
    for _ in range(2):
        cli("pack", "art", "-o", "out", "--save", "p.snug")
    before = Path("p.snug").read_bytes()
    cli("pack", "art", "-o", "out", "--save", "p.snug", "--padding", 4, status=1)
    cli("pack", "art", "-o", "out", "--save", "art/a.png", "--overwrite", status=2)
    assert Path("p.snug").read_bytes() == before


def test_an_atlas_is_not_packed_into_itself_through_links():
    save("art/a.png", noise(4, 4))
    flags = "-o", "out", "--path-pattern", "{scale}/{name}"
    cli("pack", "art", *flags)
    before = snapshot("out")
    os.symlink("../out/1x", "art/latest")
    cli("pack", "art", *flags)
    assert snapshot("out") == before


def test_the_parent_of_a_linked_folder_is_its_real_one():
    save("game/art/a.png", noise(4, 4))
    os.mkdir("game/tools")
    os.symlink("game/tools", "link")
    cli("pack", "../art", "-o", "../out", cwd="link", env={**os.environ, "PWD": os.path.abspath("link")})
    assert visible_files("game/out") == ["art.plist", "art.png"]


def test_a_new_atlas_cannot_take_the_page_of_one_that_is_skipped():
    for number in range(2):
        save(f"art/ui/s{number}x.png", noise(30, 30, number))
    cli("pack", "art", "-o", "out", "--each-folder", "--max-size", 32, "--save", "p.snug")
    before = snapshot("out")
    save("art/a/more.png", noise(4, 4))
    project = json.loads(Path("p.snug").read_text())
    project["atlases"][0]["edits"] = {"art/a": {"name": "ui-1"}}
    Path("p.snug").write_text(json.dumps(project))
    assert "two of the exported files" in cli("export", "p.snug", "--overwrite", "-j1", status=1).stderr
    assert snapshot("out") == before


def test_art_that_would_fill_the_memory_is_refused_unscaled():
    save("art/big.png", noise(150, 150))
    assert "15000×15000, too large" in cli("pack", "art", "-o", "out", "--scale", 10000, status=1).stderr
    for number in range(100):
        save(f"art/s{number}x.png", noise(40, 40, number))
    assert "over the limit" in cli("pack", "art", "-o", "out", "--scale", 10000, status=1).stderr


def test_a_huge_image_is_refused_unless_trimming_makes_it_fit():
    canvas = Image.new("LA", (4200, 4200))
    canvas.paste((9, 255), (2000, 10, 2100, 110))
    canvas.putpixel((4199, 20), (9, 3))
    canvas.save("big.png", compress_level=1)
    pack = "pack", "big.png", "-o", "out"
    assert "4200×4200, too large" in cli(*pack, status=1).stderr
    assert "4200×4200, too large" in cli(*pack, "--no-trim", "--trim-threshold", 3, status=1).stderr
    for flags in ("--trim-threshold", 3), ("--max-size", 2200), ("--scale", 50):
        cli(*pack, *flags)
    Image.new("L", (4200, 4200)).save("big.jpg")
    assert "2100×2100, too large" in cli("pack", "big.jpg", "-o", "out", "--scale", 50, status=1).stderr


def test_thousands_of_problems_are_each_named_once():
    count = 2000
    save("good.png", solid(2, 2))
    for folder in "art/a", "art/b":
        Path(folder).mkdir(parents=True)
    for number in range(count):
        Path(f"art/a/empty{number}.png").touch()
        for folder in "ab":
            os.link("good.png", f"art/{folder}/twin{number}.png")
    missing = [f"gone{number}.png" for number in range(count)]
    write_project("p.snug", ["art/a", "art/b", *missing], {"scale": "50,100", "target": "cocos2d,egret"})
    result = cli("export", "p.snug", "--json", status=1)
    problems = json.loads(result.stdout)["atlases"][0]["problems"]
    assert Counter(problem["kind"] for problem in problems) == dict(missing=count, broken=count, clash=count)
    assert len({problem["path"] for problem in problems}) == 3 * count
    assert result.stderr.count("problem: ") == 3 * count and f"{3 * count} problems" in result.stderr
    assert not Path("out").exists()


def test_a_web_of_links_is_refused_for_every_atlas():
    save("more/a.png", noise(4, 4))
    for here in range(14):
        os.makedirs(f"art/{here}")
        for there in range(14):
            os.symlink(f"../{there}", f"art/{here}/to{there}")
    atlases = [{"sources": ["art"]}, {"sources": ["more"]}]
    Path("p.snug").write_text(json.dumps({"snugsheet": 1, "output": "out", "atlases": atlases}))
    assert "links lead" in cli("export", "p.snug", "--atlas", "more", status=1).stderr


def test_an_exported_page_that_is_named_as_a_source_is_left_out_with_a_note():
    save("a.png", noise(4, 4))
    cli("pack", "a.png", "-o", ".")
    before = snapshot(".")
    assert "atlas.png: an export wrote this" in cli("pack", "a.png", "atlas.png", "-o", ".").stderr
    cli("pack", "atlas.png", "-o", ".", status=1)
    assert snapshot(".") == before


tap.run(globals())
