"""A whole game's art: many atlases, small changes, and a build server."""
import contextlib
import json
import os
import plistlib
import select
import shutil
import subprocess
from pathlib import Path

import tap
from workshop import (
    CLI,
    cli,
    footprint,
    load,
    looks_same,
    noise,
    on_canvas,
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


def make_folders():
    for number, folder in enumerate(["商店", "大厅", "icons", "shared_a", "drafts"]):
        for index in range(3):
            save(f"ui/{folder}/{folder}{index}号.png", noise(9, 9, 3 * number + index))


def changed(result):
    return sorted(
        file["name"] for atlas in result["atlases"] for file in atlas["files"] if file["state"] != "unchanged"
    )


def places(folder="out"):
    return {name: (frame.page.name, *footprint(frame)) for name, frame in read_frames(folder).items()}


def test_one_atlas_for_each_subfolder():
    make_folders()
    save("ui/top.png", solid(2, 2))
    save("ui/商店/x_old.png", solid(2, 2))
    cli(
        "pack",
        "ui",
        "-o",
        "out",
        "--each-folder",
        "--join",
        "common=icons+shared*",
        "--ignore",
        "drafts/, *_old.png",
        "--target",
        "egret",
        "--save",
        "p.snug",
    )
    assert [name for name in visible_files("out") if name.endswith("json")] == [
        "common.json",
        "ui.json",
        "商店.json",
        "大厅.json",
    ]
    assert len(read_frames("out")) == 13
    save("ui/春节活动/灯笼.png", solid(3, 3))
    assert changed(report("export", "p.snug")) == ["春节活动.json", "春节活动.png"]


def test_a_working_day_on_an_egret_game():
    for folder in range(40):
        for number in range(3):
            save(f"resource/ui/界面{folder}/按钮{folder}_{number}号.png", noise(12, 12, 3 * folder + number))
    save("resource/ui/界面0/btn_close.png", noise(9, 9))
    resources = Path("resource/default.res.json")
    loose = {"name": "btn_close_png", "type": "image", "url": "ui/界面0/btn_close.png"}
    groups = [{"name": "preload", "keys": "btn_close_png"}, {"name": "later", "keys": "music"}]
    resources.write_text(json.dumps({"groups": groups, "resources": [loose]}))

    def save_as_on_windows(edits):
        settings = {"target": "egret", "egret-resources": str(resources)}
        atlas = {"settings": {"each-folder": True}, "sources": ["resource/ui"], "edits": edits}
        project = {"snugsheet": 1, "output": "resource/sheets", "settings": settings, "atlases": [atlas]}
        text = json.dumps(project, indent="\t", ensure_ascii=False).replace("/", "\\\\")
        Path("game.snug").write_bytes(("\ufeff" + text.replace("\n", "\r\n")).encode())

    save_as_on_windows({})
    assert len(report("export", "game.snug")["atlases"]) == 40

    save("resource/ui/春节活动/btn_close.png", noise(9, 9, 1))
    save("resource/ui/春节活动/横幅.png", solid(2200, 8))
    save("resource/ui/界面1/按钮1_0号.png", noise(12, 12, 999))
    atlases = report("export", "game.snug", status=1)["atlases"]
    kinds = {problem["kind"] for atlas in atlases for problem in atlas["problems"]}
    assert len(atlases) == 41 and kinds == {"shared-name", "oversized"}

    save_as_on_windows(
        {
            "resource/ui/春节活动/btn_close.png": {"frame-name": "关闭.png"},
            "resource/ui/春节活动/横幅.png": {"loose": "oversized"},
            "resource/ui/界面2/按钮2_0号.png": {"nine-slice": "3,3,3,3"},
        }
    )
    rewritten = {Path(name).stem for name in changed(report("export", "game.snug"))}
    assert rewritten == {"春节活动", "横幅", "界面1", "界面2"}
    listed = json.loads(resources.read_text())
    assert listed["groups"] == [{"name": "preload", "keys": "界面0_json"}, groups[1]]
    assert {entry["name"]: entry.get("subkeys") for entry in listed["resources"]}["春节活动_json"] == "关闭_png"

    server = Path("server")
    shutil.copytree("resource", server / "resource", ignore=shutil.ignore_patterns("sheets"))
    shutil.copy("game.snug", server)
    cli("export", server / "game.snug")
    assert snapshot(server / "resource") == snapshot("resource")


def test_settings_are_inherited_and_overridden():
    for name in "tiles/a", "tiles/b", "hero/c":
        save(f"art/{name}.png", on_canvas(noise(4, 4, ord(name[-1])), 8, 8, 2, 2))
    edits = {"art/tiles": {"trim": False, "scale": "50,100"}, "art/tiles/b.png": {"trim": True, "extrude": 3}}
    project = {
        "snugsheet": 1,
        "output": "out",
        "settings": {"border": 3},
        "atlases": [{"settings": {"each-folder": True}, "sources": ["art"], "edits": edits}],
    }
    Path("p.snug").write_text(json.dumps(project))
    cli("export", "p.snug")
    frames = read_frames("out")
    assert [frames[name].w for name in ("a.png", "b.png", "c.png")] == [8, 4, 4]
    assert sorted(read_frames("out", "@0.5x")) == ["a.png", "b.png"] and frames["c.png"].x == 3
    x, y, w, h = footprint(frames["b.png"])
    assert (load("out/tiles.png")[y - 3:y + h + 3, x - 3:x + w + 3, 3] == 255).all()
    assert looks_same(rebuild(frames["a.png"]), load("art/tiles/a.png"))


def test_only_what_changed_is_exported():
    make_folders()
    cli("pack", "ui", "-o", "out", "--each-folder", "--save", "p.snug")
    times = {path: path.stat().st_mtime_ns for path in Path("out").iterdir()}
    Path("ui/icons/icons0号.png").touch()
    first = report("export", "p.snug", "--check")
    assert all(atlas["skipped"] and atlas["scales"][0]["pages"] for atlas in first["atlases"])
    cli("export", "p.snug")
    assert times == {path: path.stat().st_mtime_ns for path in Path("out").iterdir()}

    save("ui/商店/商店1号.png", noise(9, 9, 99))
    before = snapshot("out")
    cli("export", "p.snug", "--check", status=1)
    assert "商店.png" in cli("export", "p.snug", "--dry-run").stdout and snapshot("out") == before
    Path("out/大厅.plist").unlink()
    assert changed(report("export", "p.snug", "--atlas", "商店")) == ["商店.png"]
    assert changed(report("export", "p.snug")) == ["大厅.plist"]
    cli("export", "p.snug", "--atlas", "nonsense", status=2)


def test_an_edit_of_one_sprite_is_noticed():
    make_folders()
    cli("export", write_project("p.snug", ["ui"]))
    cli(
        "export",
        write_project("p.snug", ["ui"], edits={"ui/icons/icons1号.png": {"pivot": "0,1"}}),
        "--check",
        status=1,
    )


def test_an_oversized_image_passes_through():
    banner = save("ui/big/banner.png", noise(100, 10))
    save("ui/a.png", noise(4, 4))
    cli("pack", "ui", "-o", "out", "--max-size", 32, "--loose", "oversized", "--scale", "50,100")
    assert list(read_frames("out")) == ["a.png"] and looks_same(load("out/big/banner.png"), banner)
    assert load("out/big/banner@0.5x.png").shape[:2] == (5, 50)


def test_a_kept_layout_stays_put():
    for flags in [], ["--layout", "grid"], ["--target", "axmol", "--texture", "astc-6x5", "--border", 1]:
        shutil.rmtree("game", ignore_errors=True)
        art = random_art("game/art", 60, 6)
        cli(
            "pack",
            "art",
            "-o",
            "out",
            "--keep-layout",
            "--max-size",
            128,
            "--save",
            "p.snug",
            *flags,
            cwd="game",
        )
        before = places("game/out")
        gone, resized = list(art)[3], list(art)[8]
        Path("game/art", gone).unlink()
        del art[gone]
        art[resized] = save(Path("game/art", resized), noise(13, 17))
        art["new.png"] = save("game/art/new.png", noise(6, 5))
        cli("export", "game/p.snug")
        after = places("game/out")
        assert len({page for page, *_ in before.values()}) > 1 and set(after) == set(art)
        assert all(after[name] == before[name] for name in art if name not in (resized, "new.png")), flags
        assert "--texture" in flags or all(
            looks_same(rebuild(frame), art[name]) for name, frame in read_frames("game/out").items()
        )
        cli("export", "game/p.snug", "-o", "game/again")
        assert snapshot("game/again") == snapshot("game/out")


def test_a_changed_twin_leaves_its_place_to_the_other():
    for name in "ab":
        save(f"art/{name}.png", noise(8, 8))
    cli("pack", "art", "-o", "out", "--keep-layout", "--save", "p.snug")
    before = places()
    save("art/a.png", noise(8, 8, 1))
    cli("export", "p.snug")
    assert places()["b.png"] == before["b.png"] != places()["a.png"]
    Path("p.snug-layout").write_text("<<<<<<< HEAD")
    assert "p.snug-layout" in cli("export", "p.snug", status=1).stderr


def test_creator_frames_stay_on_their_pages_and_meta_files_are_untouched():
    for number in range(9):
        save(f"art/m{number}x.png", noise(28 - number, 28, number))
    cli("pack", "art", "-o", "out", "--target", "creator", "--max-size", 64, "--save", "p.snug")
    Path("out/art.plist.meta").write_text("uuid")
    before = {name: place[0] for name, place in places().items()}
    save("art/a.png", noise(40, 40))
    cli("export", "p.snug", "--padding", 3)
    assert all(places()[name][0] == page for name, page in before.items())
    assert Path("out/art.plist.meta").read_text() == "uuid"


def test_advice():
    glow = on_canvas(noise(40, 40), 200, 200, 10, 10)
    glow[199, 199] = (255, 255, 255, 1)
    save("ui/shop/glow.png", glow)
    for folder in "shop", "lobby":
        save(f"ui/{folder}/close.png", noise(40, 40, 1))
    save("ui/lobby/panel.png", solid(200, 100))
    problems = report("cost", "ui", "--each-folder", "--target", "egret")["problems"]
    assert {problem["kind"] for problem in problems} == {
        "shared-name",
        "shared-pixels",
        "faint-pixels",
        "shrinkable",
    }
    for number in range(3):
        save(f"tiles/{number}x.png", noise(*(120, 250) if number < 2 else (9, 9), number))
    assert [
        problem["kind"] for problem in report("cost", "tiles", "--max-size", 256, "--padding", 9)["problems"]
    ] == ["last-page"]


def test_make_knows_when_to_run():
    save("art/a #$b.png", noise(4, 4))
    save("art/New folder (2)/c;d=e.png", noise(4, 4, 2))
    write_project("p.snug", ["art"])
    Path("Makefile").write_text(f"art.d:\n\t{CLI} export p.snug --depfile $@\n-include art.d\n")
    subprocess.run(["make", "-s"], check=True, capture_output=True, timeout=60)
    assert subprocess.run(["make", "-q"]).returncode == 0
    save("art/new.png", noise(4, 4, 1))
    subprocess.run(["touch", "-d", "1 hour ago", "art.d"], check=True)
    subprocess.run(["make", "-s"], check=True, capture_output=True, timeout=60)
    assert sorted(read_frames("out")) == ["New folder (2)/c;d=e.png", "a #$b.png", "new.png"]


def make_a_game_with_companions():
    save("textures/spark.png", noise(4, 4))
    Path("art").mkdir()
    Path("art/fire.plist").write_bytes(
        plistlib.dumps({"maxParticles": 5, "textureFileName": "../textures/spark.png"})
    )
    Path("templates").mkdir()
    Path("templates/list.txt").write_text("{{>row}}")
    Path("templates/row.txt").write_text("first")
    return {"target": "cocos2d,template", "template": "templates/list.txt"}


def test_the_dependency_file_lists_textures_partials_and_skins():
    settings = make_a_game_with_companions()
    Path("skins/deep").mkdir(parents=True)
    Path("skins/deep/A.exml").write_text("<e:Skin/>")
    Path("res.json").write_text('{"resources": []}')
    settings |= {"egret-resources": "res.json", "egret-skins": "skins"}
    cli("export", write_project("p.snug", ["art"], settings), "--depfile", "art.d")
    lines = Path("art.d").read_text().splitlines()
    assert {os.path.relpath(line[:-1]) for line in lines if line[-1] == ":"} == {
        *("p.snug", "art", "art/fire.plist", "textures/spark.png", "templates/list.txt", "templates/row.txt"),
        *("res.json", "skins", "skins/deep", "skins/deep/A.exml"),
    }


@contextlib.contextmanager
def watching():
    """Gives a function that waits for the frames to meet a condition, and returns what was printed."""
    command = [CLI, "export", "p.snug", "--watch"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, bufsize=0) as process:

        def wait_until(condition):
            printed = b""
            while True:
                assert select.select([process.stdout], [], [], 60)[0] and process.poll() is None, printed
                printed += process.stdout.read(65536)
                if Path("out/art.plist").exists() and condition(read_frames("out")):
                    return printed.decode()

        try:
            yield wait_until
        finally:
            process.kill()


def test_watch_follows_the_art_and_the_project():
    save("art/a.png", noise(4, 4))
    write_project("p.snug", ["art"])
    with watching() as wait_until:
        wait_until(lambda frames: "a.png" in frames)
        save("art/new/b.png", noise(5, 5))
        wait_until(lambda frames: "new/b.png" in frames)
        save("art/new/.draft.png", noise(7, 7))
        Path("art/new/.draft.png").rename("art/new/b.png")
        wait_until(lambda frames: frames["new/b.png"].w == 7)
        Path("art/a.png").unlink()
        wait_until(lambda frames: "a.png" not in frames)
        write_project("p.snug", ["art"], {"border": 4})
        wait_until(lambda frames: frames["new/b.png"].x == 4)


def test_watch_follows_textures_and_partials():
    write_project("p.snug", ["art"], make_a_game_with_companions())
    with watching() as wait_until:
        wait_until(lambda frames: frames)
        save("textures/spark.png", noise(6, 6))
        wait_until(lambda frames: frames["fire.plist"].w == 6)
        Path("templates/row.txt").write_text("second")
        wait_until(lambda frames: Path("out/art.txt").read_text() == "second")


def test_watch_keeps_the_edits_of_a_renamed_sprite_and_leaves_the_project_alone():
    save("art/a.png", on_canvas(noise(4, 4), 9, 9, 1, 1))
    edits = {"art/a.png": {"trim": False}}
    project = Path(write_project("p.snug", ["art"], edits=edits)).read_bytes()
    with watching() as wait_until:
        wait_until(lambda frames: "a.png" in frames)
        for old, new in "ab", "bc":
            Path(f"art/{old}.png").rename(f"art/{new}.png")
            printed = wait_until(lambda frames: f"{new}.png" in frames and frames[f"{new}.png"].w == 9)
        assert "p.snug to keep them" in printed and Path("p.snug").read_bytes() == project
        write_project("p.snug", ["art"], {"border": 4}, edits=edits)
        wait_until(lambda frames: frames["c.png"].x == 4 and frames["c.png"].w == 9)


def test_watch_gives_the_edits_back_to_a_sprite_that_was_saved_anew():
    save("art/a.png", on_canvas(noise(4, 4), 9, 9, 1, 1))
    write_project("p.snug", ["art"], edits={"art/a.png": {"trim": False}})
    with watching() as wait_until:
        wait_until(lambda frames: "a.png" in frames)
        Path("art/a.png").rename("art/old.png")
        wait_until(lambda frames: "old.png" in frames)
        save("art/a.png", on_canvas(noise(4, 4, 1), 9, 9, 1, 1))
        wait_until(lambda frames: "a.png" in frames and (frames["a.png"].w, frames["old.png"].w) == (9, 4))


def test_every_export_reports_the_same_notes():
    for number in range(3):
        save(f"art/run_{number}.png", noise(30, 30, number))
    creator = "--target", "creator", "--texture", "astc-6x6,webp"
    for folder, flags in ("a", creator), ("b", ("--max-size", 32, "--clip-one-page")):
        first, second = (report("pack", "art", "-o", folder, *flags)["atlases"][0] for _ in range(2))
        assert first["problems"] and second["problems"] == first["problems"]
        assert second["skipped"] == (folder == "a")


def test_the_files_of_a_renamed_subfolder_are_named_and_kept():
    make_folders()
    cli("pack", "ui", "-o", "out", "--each-folder", "--save", "p.snug")
    assert report("export", "p.snug", "--atlas", "icons")["leftovers"] == []
    Path("ui/icons").rename("ui/badges")
    assert "does not have: icons." in cli("export", "p.snug").stderr
    assert report("export", "p.snug")["leftovers"] == [
        {"atlas": "icons", "files": [name for name in visible_files("out") if name.startswith("icons")]}
    ]
    assert "does not have" not in cli("pack", "ui/drafts", "-o", "out").stderr


def test_only_the_sprite_at_fault_loses_its_kept_place():
    art = {f"s{n}x.png": save(f"art/s{n}x.png", noise(5 + n, 20 - n, n)) for n in range(12)}
    settings = {"keep-layout": True, "rotate": False}
    cli("export", write_project("p.snug", ["art"], settings))
    before = places()
    layout = json.loads(Path("p.snug-layout").read_text())
    kept = layout["atlases"]["art@100"]["places"]
    kept["s9x.png"][1:3] = kept["s0x.png"][1] + 1, kept["s0x.png"][2]
    Path("p.snug-layout").write_text(json.dumps(layout))
    cli("export", write_project("p.snug", ["art"], settings, edits={"art/s3x.png": {"extrude": 4}}))
    after = places()
    assert {name for name in art if after[name] != before[name]} <= {"s3x.png", "s9x.png"}
    assert all(looks_same(rebuild(frame), art[name]) for name, frame in read_frames("out").items())


def test_a_clip_that_no_page_holds_is_noted_and_stays_put():
    for number in range(6):
        save(f"art/run{number}.png", noise(30, 30, number))
    flags = "--keep-layout", "--clip-one-page", "--max-size", 64
    assert "“run” is too large" in cli("pack", "art", "-o", "out", "--save", "p.snug", *flags).stderr
    before = places()
    save("art/run2.png", noise(30, 30, 9))
    cli("export", "p.snug")
    assert places() == before


def test_a_path_is_ignored_inside_a_subfolders_atlas():
    make_folders()
    cli("pack", "ui", "-o", "out", "--each-folder", "--ignore", "icons/icons1*")
    assert [name for name in read_frames("out") if "icons" in name] == ["icons0号.png", "icons2号.png"]


def test_an_export_over_the_last_equals_a_fresh_one():
    random_art("art", 5, 3, largest=16)
    shutil.copy(next(Path("art").rglob("*.png")), "art/twin.png")
    save("art/glow.png", on_canvas(noise(12, 12) // 2, 20, 20, 3, 3))
    changes = (
        "--padding=4 --extrude=2 --no-trim --trim --trim-margin=1 --trim-threshold=100 --no-merge --border=2 "
        "--size=pot --square --no-rotate --layout=grid --alpha=bleed --alpha=keep --alpha=premultiply "
        "--effort=fast --source-scale=200 --filter=nearest --pivot=0,1 --name-prefix=x --no-name-extension "
        "--cut=islands --frame-rate=5 --sampling=nearest --wrap=repeat --texture=webp --quality=50 "
        "--texture=rgba4444 --dither=none --mipmaps --alpha=bleed"
    ).split()
    for count in range(len(changes) + 1):
        for folder in "out", f"fresh{count}":
            cli("pack", "art", "-o", folder, "--target=binary", *changes[:count])
        assert snapshot("out") == snapshot(f"fresh{count}"), changes[count - 1]


tap.run(globals())
