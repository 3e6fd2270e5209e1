"""Export keeps an Egret project's resource file and skins in step."""
import json
import shutil
from pathlib import Path

import tap
from workshop import cli, noise, read_frames, report, save, snapshot, write_project

RESOURCES = Path("resource/default.res.json")
SOUND = (
    '{\r\n\t\t\t"url" :  "assets/\\u97f3.mp3", "volume": 1.50,'
    '\r\n\t\t\t"type": "sound",\r\n\t\t\t"name": "boom"\r\n\t\t}'
)
SKIN = (
    '\ufeff<?xml version="1.0"?>\r\n<e:Skin>\r\n\t<!-- <e:Image source="{0}"/> -->\r\n'
    '\t<e:Image source="{1}"  source.down = \'{2}\' id="{0}"/>\r\n'
    '\t<e:Button icon="{3}" label="a > b" source="bg_png"/><e:Image source="{{data.icon}}"/>\r\n</e:Skin>'
)


def make_game():
    for number, name in enumerate(["ui/关闭", "ui/panel", "ui/new", "bg"]):
        save(f"resource/assets/{name}.png", noise(20, 20, number))
    images = [
        {"url": "assets/ui/关闭.png", "type": "image", "name": "btnClose"},
        {"url": "assets\\ui\\panel.png", "type": "image", "name": "panel_png", "scale9grid": "3,4,10,8"},
        {"url": "assets/bg.png", "type": "image", "name": "bg_png"},
    ]
    text = json.dumps(
        {
            "groups": [
                {"keys": "boom,btnClose,bg_png,panel_png", "name": "preload"},
                {"keys": "bg_png", "name": "late"},
            ],
            "resources": [*images, "SOUND"],
            "mine": {"a": [1, 2]},
        },
        indent="\t",
        ensure_ascii=False,
    )
    RESOURCES.write_bytes(("\ufeff" + text.replace("\n", "\r\n").replace('"SOUND"', SOUND)).encode())
    Path("resource/skins/deep").mkdir(parents=True)
    Path("resource/skins/deep/A.exml").write_bytes(
        SKIN.format("btnClose", "btnClose", "panel_png", "resource/assets/ui/new.png").encode()
    )


def export(*flags, edits=None, status=0, **settings):
    settings = {"target": "egret", "egret-resources": str(RESOURCES), **settings}
    write_project("p.snug", ["resource/assets/ui"], settings, output="resource/sheets", edits=edits or {})
    return cli("export", "p.snug", *flags, status=status)


def resources():
    root = json.loads(RESOURCES.read_text(encoding="utf-8-sig"))
    return {entry["name"]: entry for entry in root["resources"]}, {
        group["name"]: group["keys"] for group in root["groups"]
    }


def test_sheets_replace_loose_entries_and_all_else_stays():
    make_game()
    export()
    entries, groups = resources()
    assert list(entries) == ["bg_png", "boom", "ui_json"]
    assert [entries["ui_json"][key] for key in ("url", "type", "subkeys")] == [
        "sheets/ui.json",
        "sheet",
        "new_png,panel_png,btnClose",
    ]
    assert groups == {"preload": "boom,ui_json,bg_png", "late": "bg_png"}
    text = RESOURCES.read_bytes()
    assert (
        text.startswith(b"\xef\xbb\xbf")
        and SOUND.encode() in text
        and b"\n" not in text.replace(b"\r\n", b"")
    )
    assert (
        json.loads(Path("resource/sheets/ui.json").read_text())["frames"]["panel_png"]["scale9grid"]
        == "3,4,10,8"
    )

    before = snapshot("resource")
    export("--check")
    for path in Path("resource/sheets").iterdir():
        path.unlink()
    export()
    assert snapshot("resource") == before


def test_pages_come_and_go():
    make_game()
    export(**{"max-size": "24", "texture": "etc1-alpha"})
    entries, groups = resources()
    assert groups["preload"] == "boom,ui_json,ui-1_json,ui-2_json,bg_png"
    assert entries["ui-1_ktx"] == {
        "url": "sheets/ui-1.ktx",
        "name": "ui-1_ktx",
        "type": "etc1.ktx",
        "etc1_alpha_url": "sheets/ui-1_alpha.ktx",
    }
    export()
    entries, groups = resources()
    assert list(entries) == ["bg_png", "boom", "ui_json"] and groups["preload"] == "boom,ui_json,bg_png"
    assert "btnClose" in read_frames("resource/sheets")


def test_an_excluded_image_gets_its_entry_back():
    make_game()
    original = resources()[0]["panel_png"]
    skins = {"egret-skins": "resource/skins"}
    export(**skins)
    export(edits={"resource/assets/ui/panel.png": {"exclude": True}}, **skins)
    assert resources()[1]["preload"] == "boom,ui_json,panel_png,bg_png"
    assert "= 'panel_png'" in Path("resource/skins/deep/A.exml").read_text()
    assert resources()[0]["panel_png"] == original


def test_skins_change_in_their_references_alone():
    make_game()
    skins = {"egret-skins": "resource/skins"}
    before = snapshot("resource")
    assert "btnClose becomes ui_json.btnClose" in export("--dry-run", **skins).stdout
    assert snapshot("resource") == before
    for size in "2048", "24", "2048":
        export(**skins, **{"max-size": size})
        sheets = {key: frame.page.stem + "_json" for key, frame in read_frames("resource/sheets").items()}
        expected = SKIN.format(
            "btnClose", *(f"{sheets[key]}.{key}" for key in ("btnClose", "panel_png", "new_png"))
        )
        assert Path("resource/skins/deep/A.exml").read_bytes() == expected.encode()


def test_faults_change_nothing():
    make_game()
    RESOURCES.write_text(
        '{"groups": [], "resources": [{"name": "ui_json", "type": "json", "url": "config/ui.json"}]}'
    )
    before = snapshot("resource")
    assert "ui_json" in export(status=1).stderr and snapshot("resource") == before
    RESOURCES.write_text('{"groups": [], "resources": [')
    assert "default.res.json" in export(status=1).stderr and not Path("resource/sheets").exists()
    RESOURCES.write_text('{"groups":[],"resources":[]}')
    export()
    assert list(resources()[0]) == ["ui_json"]


def test_groups_and_skins_follow_a_sheet_that_is_named_anew():
    make_game()
    export(**{"egret-skins": "resource/skins"})
    export(**{"egret-skins": "resource/skins", "path-pattern": "{name}_{page}"})
    assert resources()[1]["preload"] == "boom,ui_0_json,bg_png"
    assert '"ui_0_json.btnClose"' in Path("resource/skins/deep/A.exml").read_text()


def test_skins_follow_a_frame_to_another_atlas():
    make_game()
    export(**{"egret-skins": "resource/skins"})
    project, panel = json.loads(Path("p.snug").read_text()), "resource/assets/ui/panel.png"
    project["atlases"][0]["edits"] = {panel: {"exclude": True}}
    project["atlases"].append({"settings": {"name": "shop"}, "sources": [panel]})
    Path("p.snug").write_text(json.dumps(project))
    cli("export", "p.snug")
    assert "'shop_json.panel_png'" in Path("resource/skins/deep/A.exml").read_text()
    assert resources()[1]["preload"] == "boom,ui_json,shop_json,bg_png"


def rewrite_atlases(*atlases, path="p.snug"):
    project = json.loads(Path("p.snug").read_text())
    project["atlases"] = [{"settings": {"name": name}, "sources": [source]} for name, source in atlases]
    Path(path).write_text(json.dumps(project))
    return path


def test_a_renamed_atlas_hands_over_its_entry_groups_and_skins():
    make_game()
    export(**{"egret-skins": "resource/skins", "texture": "etc1-alpha"})
    old = snapshot("resource/sheets")
    rewrite_atlases(("hud", "resource/assets/ui"))
    assert ": ui. If it was renamed" in cli("export", "p.snug", "--atlas", "hud").stderr
    entries, groups = resources()
    assert list(entries) == ["bg_png", "boom", "hud_json", "hud_ktx"]
    assert entries["hud_json"]["subkeys"] == "new_png,panel_png,btnClose"
    assert groups["preload"] == "boom,hud_json,bg_png"
    assert '"hud_json.new_png"' in Path("resource/skins/deep/A.exml").read_text()
    assert old.items() <= snapshot("resource/sheets").items()
    assert report("export", "p.snug", "--check")["leftovers"] == [
        {"atlas": "ui", "files": ["ui.json", "ui.ktx", "ui_alpha.ktx"]}
    ]


def test_a_deleted_atlas_gives_its_images_their_entries_back():
    make_game()
    original = resources()[0]
    export(**{"egret-skins": "resource/skins"})
    rewrite_atlases(("back", "resource/assets/bg.png"))
    cli("export", "p.snug", "--atlas", "back")
    assert "ui_json" in resources()[0]
    Path("resource/sheets/ui.json").unlink()
    Path("resource/sheets/ui.png").unlink()
    assert report("export", "p.snug")["leftovers"] == []
    entries, groups = resources()
    assert "ui_json" not in entries and entries["panel_png"] == original["panel_png"]
    assert groups["preload"] == "boom,btnClose,panel_png,back_json"
    assert "= 'panel_png'" in Path("resource/skins/deep/A.exml").read_text()


def test_the_sheet_of_another_project_stays_and_a_shared_name_is_noted():
    make_game()
    export()
    save("english/new.png", noise(9, 9))
    other = rewrite_atlases(("english", "english"), path="other.snug")
    assert "“ui_json” also has a frame named new_png" in cli("export", other).stderr
    cli("export", "p.snug", "--check")
    assert {"ui_json", "english_json"} <= resources()[0].keys()


def test_art_that_is_away_for_an_export_loses_nothing():
    make_game()
    settings = {"egret-skins": "resource/skins", "each-folder": True, "target": "egret"}
    write_project("p.snug", ["resource/assets"], {**settings, "egret-resources": str(RESOURCES)},
                  output="resource/sheets")
    cli("export", "p.snug")
    before = resources(), snapshot("resource/skins"), snapshot("resource/sheets")
    for away in Path("resource/assets/ui"), Path("resource/assets/ui/关闭.png"):
        away.rename("away")
        printed = cli("export", "p.snug").stderr
        cli("export", "p.snug", "--check")
        Path("away").rename(away)
        cli("export", "p.snug")
        assert (resources(), snapshot("resource/skins"), snapshot("resource/sheets")) == before
    assert "will not find “btnClose”" in printed


def test_a_moved_image_keeps_its_key_and_grid():
    make_game()
    export()
    Path("resource/assets/ui/deep").mkdir()
    for name in "关闭.png", "panel.png":
        Path("resource/assets/ui", name).rename(f"resource/assets/ui/deep/{name}")
    export()
    export("--check")
    frames = json.loads(Path("resource/sheets/ui.json").read_text())["frames"]
    assert set(frames) == {"new_png", "panel_png", "btnClose"} and "scale9grid" in frames["panel_png"]
    urls = [entry["url"] for entry in resources()[0]["ui_json"]["replaces"]]
    assert urls == ["assets/ui/deep/关闭.png", "assets/ui/deep/panel.png"]


def test_entries_follow_the_output_folder_and_the_listed_scale():
    make_game()
    settings = {"egret-skins": "resource/skins", "texture": "etc1-alpha"}
    export(scale="50", **settings)
    for flags in (), ("-o", "resource/other"):
        export(*flags, scale="50,100", **settings)
        entries, groups = resources()
        assert list(entries) == ["bg_png", "boom", "ui_json", "ui_ktx"]
        assert groups["preload"] == "boom,ui_json,bg_png" and len(entries["ui_json"]["replaces"]) == 2
        assert '"ui_json.btnClose"' in Path("resource/skins/deep/A.exml").read_text()
    assert [entries[name]["url"] for name in ("ui_json", "ui_ktx")] == ["other/ui.json", "other/ui.ktx"]


def test_an_atlas_that_is_renamed_after_a_clean_hands_over_too():
    make_game()
    export(**{"egret-skins": "resource/skins"})
    shutil.rmtree("resource/sheets")
    cli("export", rewrite_atlases(("hud", "resource/assets/ui")))
    entries, groups = resources()
    assert list(entries) == ["bg_png", "boom", "hud_json"] and groups["preload"] == "boom,hud_json,bg_png"
    assert '"hud_json.btnClose"' in Path("resource/skins/deep/A.exml").read_text()


def test_a_loose_file_is_listed_until_it_is_packed():
    make_game()
    save("resource/assets/ui/sky.png", noise(70, 70))
    loose = {"max-size": "64", "loose": "oversized"}
    export(**loose)
    export("--check", **loose)
    assert resources()[0]["sky_png"] == {"url": "sheets/sky.png", "name": "sky_png", "type": "image"}
    export()
    assert "sky_png" not in resources()[0] and "sky_png" in resources()[0]["ui_json"]["subkeys"]


def test_a_strip_that_is_named_like_its_atlas_is_no_loose_file():
    make_game()
    save("resource/assets/ui/ui.png", noise(32, 16))
    export(edits={"resource/assets/ui/ui.png": {"cut": "grid", "cell": "16"}})
    assert list(resources()[0]) == ["bg_png", "boom", "ui_json"]


def test_auto_lists_a_texture_that_every_platform_loads():
    make_game()
    settings = {"texture": "auto", "quality-floor": "10"}
    export(platforms="android", **settings)
    assert resources()[0]["ui_ktx"]["type"] == "etc1.ktx"
    export(platforms="android,ios", **settings)
    assert "ui_ktx" not in resources()[0]


tap.run(globals())
