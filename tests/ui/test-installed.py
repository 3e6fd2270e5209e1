"""All that `meson install` puts in SNUG_PREFIX, beside the programs. build-aux/check-install runs this."""
import os
import re
import shlex
import subprocess

from PIL import Image

from driver import APP_ID, CLI, PREFIX, ROOT, Window, cli, read_files, run_tests

SHARE = PREFIX / "share"
EXAMPLE = SHARE / "snugsheet/example"
COMPLETION = SHARE / "bash-completion/completions/snugsheet-cli"


def run(*command, input=None, **environment):
    """What the command printed. It must succeed, with no complaint."""
    result = subprocess.run(command, input=input, capture_output=True, text=True,
                            env={**os.environ, **environment})
    assert result.returncode == 0 and not result.stderr, result
    return result.stdout


def test_the_example_opens_and_exports(folder):
    installed = read_files(EXAMPLE)
    with Window() as window:
        window.press("Try the Example")
        window.wait_for_text(f"^{len(read_files(EXAMPLE / 'sprites'))} sprites.*on disk")
        window.activate("export")
        window.choose("Export To", folder)
        window.wait_for_export(folder / "example.png")
    exported = read_files(folder)
    cli("export", EXAMPLE / "example.snug", "-o", folder / "expected")
    assert exported == read_files(folder / "expected")
    assert read_files(EXAMPLE) == installed


def test_both_programs_speak_chinese(folder):
    run("localedef", "-i", "zh_CN", "-f", "UTF-8", folder / "zh_CN.UTF-8")
    chinese = {"LOCPATH": str(folder), "LC_ALL": "zh_CN.UTF-8"}
    assert "把图片和文件夹打包成图集" in run(CLI, "--help", **chinese)
    with Window(**chinese) as window:
        window.wait_for_text("把精灵拖到这里")


def test_the_desktop_knows_the_program_and_its_projects(folder):
    launcher = SHARE / f"applications/{APP_ID}.desktop"
    metainfo = SHARE / f"metainfo/{APP_ID}.metainfo.xml"
    assert not run("desktop-file-validate", launcher)
    run("appstreamcli", "validate", "--no-net", metainfo)
    assert "[zh_CN]" in launcher.read_text() and 'xml:lang="zh' in metainfo.read_text()
    for icon in (f"scalable/apps/{APP_ID}.svg", f"symbolic/apps/{APP_ID}-symbolic.svg"):
        assert (SHARE / "icons/hicolor" / icon).is_file()

    desktop = {"XDG_DATA_DIRS": f"{SHARE}:/usr/share", "PATH": f"{CLI.parent}:{os.environ['PATH']}"}
    kind = run("gio", "info", "-a", "standard::content-type", EXAMPLE / "example.snug", **desktop).split()[-1]
    assert kind == "application/x-snugsheet"
    assert launcher.name in run("gio", "mime", kind, **desktop)


def test_the_man_pages_name_every_command(folder):
    pages = {name: run("man", "--warnings", "-M", SHARE / "man", name)
             for name in ("snugsheet", "snugsheet-cli")}
    commands = re.findall(r"(?m)^snugsheet-cli ([a-z]+)", cli("--help"))
    assert commands and all(re.search(rf"(?m)^ +{command} ", pages["snugsheet-cli"]) for command in commands)
    assert "PROJECT.snug" in pages["snugsheet"]


def test_bash_completes(folder):
    def complete(*words):
        script = ('source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1));'
                  '_snugsheet_cli "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"')
        return run("bash", "-c", script, COMPLETION, CLI, *words).split()

    assert complete("ex") == ["export"]
    assert complete("pack", "--no-ro") == ["--no-rotate"]
    assert complete("pack", "--target", "egret,pi") == ["egret,pixi"]
    assert complete("pack", "--texture", "etc2") == ["etc2-rgb", "etc2-rgba"]
    assert complete("pack", "--effort", "b") == ["best"]


def test_a_game_builds_with_the_runtime_library(folder):
    package, = PREFIX.rglob("snugrt.pc")
    flags = run("pkg-config", "--cflags", "--libs", "snugrt", "egl", "glesv2", "libpng",
                PKG_CONFIG_PATH=str(package.parent))
    run("cc", *ROOT.glob("examples/gles/*.c"), *shlex.split(flags), "-o", folder / "scene")
    cli("pack", EXAMPLE / "sprites", "-o", folder, "--target", "binary")
    log = run(folder / "scene", folder, "sprites.snb", folder / "scene.png",
              input="100 100 0 0 icons/gem.png\n", LIBGL_ALWAYS_SOFTWARE="1")
    picture = Image.open(folder / "scene.png")
    assert "draw calls: 1\n" in log and picture.getpixel((100, 100)) != picture.getpixel((400, 400))


run_tests(globals())
