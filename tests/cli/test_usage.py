"""Options, exit codes and project files."""
import json
import shutil
from pathlib import Path

import tap
from workshop import cli, noise, random_art, report, save, snapshot, write_project


def test_wrong_usage_exits_with_2():
    save("art/a.png", noise(2, 2))
    pack = ("pack", "art", "-o", "out")
    for words in [
        (),
        ("frobnicate",),
        ("pack", "art"),
        ("pack", "-o", "out"),
        ("pack", "", "-o", "out"),
        (*pack, "--padding"),
        (*pack, "--padding", -1),
        (*pack, "--no-padding"),
        (*pack, "--target", "unreal"),
        (*pack, "--scale", 0),
        (*pack, "--max-size", 16385),
        (*pack, "--jobs", 0),
        (*pack, "--name", "../x"),
        (*pack, "--texture", "png:ktx"),
        (*pack, "--watch"),
        ("export", "a.snug", "b.snug"),
    ]:
        assert cli(*words, status=2).stderr, words
    assert not Path("out").exists()


def test_help_and_version():
    text = cli("--help").stdout
    assert all(
        word in text for word in ("pack SOURCE", "--[no-]trim", "--max-size", "egret", "astc-6x6", "--jobs")
    )
    assert cli("--version").stdout.startswith("snugsheet-cli ")


def test_quiet_prints_nothing():
    save("art/a.png", noise(2, 2))
    result = cli("pack", "art", "-oout", "--padding=3", "-q")
    assert result.stdout + result.stderr == "" and Path("out/art.png").exists()


def test_no_sprites_is_a_fault():
    Path("art").mkdir()
    cli("pack", "art", "-o", "out", status=1)


def test_a_saved_project_holds_only_what_differs_and_travels():
    random_art("game/art", 10, 1)
    cli(
        "pack",
        "art",
        "-o",
        "out",
        "--padding",
        4,
        "--trim",
        "--scale",
        "100,50",
        "--save",
        "p.snug",
        cwd="game",
    )
    assert json.loads(Path("game/p.snug").read_text()) == {
        "snugsheet": 1,
        "output": "out",
        "settings": {"padding": 4, "scale": "50,100"},
        "atlases": [{"settings": {"name": "art"}, "sources": ["art"]}],
    }
    before = snapshot("game/out")
    shutil.rmtree("game/out")
    Path("game").rename("moved")
    cli("export", "moved/p.snug")
    assert snapshot("moved/out") == before


def test_a_project_as_windows_keeps_it():
    random_art("art/界面", 6, 1)
    project = {"snugsheet": 1, "atlases": [{"sources": ["art/界面"], "edits": {"art/界面/a": {"trim": False}}}]}
    Path("clean.snug").write_text(json.dumps(project, ensure_ascii=False))
    text = json.dumps(project, indent="\t").replace("/", "\\\\").replace("\n", "\r\n")
    Path("windows.snug").write_bytes(b"\xef\xbb\xbf" + text.encode())
    for name in "clean", "windows":
        cli("export", f"{name}.snug", "-o", name)
    assert snapshot("clean") == snapshot("windows")


def test_bad_projects_name_the_file_and_the_cause():
    causes = {
        "": "no JSON",
        '{"snugsheet": 1,\n"atlases": [}': "line 2",
        '{"frames": {}}': "not a Snugsheet",
        '{"snugsheet": 7}': "version 7",
        '{"snugsheet": 1, "settings": {"pading": 1}}': "pading",
        '{"snugsheet": 1, "settings": {"padding": "wide"}}': "wide",
        '{"snugsheet": 1, "atlases": 3}': "atlases",
        "[" * 100: "64 levels",
    }
    for text, cause in causes.items():
        Path("bad.snug").write_text(text)
        message = cli("export", "bad.snug", "-o", "out", status=1).stderr
        assert "bad.snug" in message and cause in message, message
    with open("huge.snug", "wb") as file:
        file.truncate((64 << 20) + 1)
    assert "64 MiB" in cli("export", "huge.snug", status=1).stderr


def test_flags_outrank_a_project():
    random_art("art", 6, 1)
    cli("export", write_project("p.snug", ["art"], {"padding": 9}), "--padding", 3)
    cli("pack", "art", "-o", "direct", "--padding", 3)
    assert snapshot("out") == snapshot("direct")


def test_json_reports_a_fault_that_comes_before_the_export():
    Path("deep.snug").write_text('{/* " */ "atlases": ' + "[" * 300000)
    for command in "export", "cost":
        result = report(command, "deep.snug", status=1)
        assert result["ok"] is False and "nesting" in result["error"]


def test_a_project_that_cannot_be_saved_stops_the_export():
    save("art/a.png", noise(4, 4))
    assert "nowhere" in cli("pack", "art", "-o", "out", "--save", "nowhere/p.snug", status=1).stderr
    assert not Path("out").exists()
    cli("pack", "art", "-o", "new/out", "--save", "new/p.snug")


def test_text_after_a_project_is_not_dropped():
    Path("p.snug").write_text('{"snugsheet": 1}{"output": "out"}')
    assert "not valid JSON" in cli("export", "p.snug", status=1).stderr


tap.run(globals())
