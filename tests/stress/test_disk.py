"""A full disk, missing permissions and looped links: a clear error, no harm, and nothing to clean up."""
import contextlib
import itertools
import os
import resource
import shutil
import signal
import subprocess
from pathlib import Path

import game
import tap
from workshop import CLI, cli, save, solid

NOBODY, BLOCK = 65534, 4096


@contextlib.contextmanager
def small_disk(folder):
    Path(folder).mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", folder]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        raise tap.Skip("mounting a small disk needs root")
    try:
        yield
    finally:
        subprocess.run(["umount", folder], check=True)


def export(program=CLI, **options):
    return subprocess.run([program, "export", game.PROJECT], capture_output=True, encoding="utf-8", **options)


def assert_refused(result, cause):
    assert result.returncode == 1 and cause in result.stderr, result


def test_a_disk_that_fills_at_any_point():
    with small_disk("game"):
        old, new = game.make()
        for blocks in itertools.count(0, 1 if game.ROUNDS > 50 else 5):
            game.restore(old)
            Path("game/ballast").write_bytes(bytes(shutil.disk_usage("game").free - blocks * BLOCK))
            result = export()
            Path("game/ballast").unlink()
            if result.returncode == 0:
                break
            assert_refused(result, "No space left")
            game.assert_is(old)
            game.assert_next_export_gives(new)
        assert blocks > 0
        game.assert_is(new)


def test_saving_with_no_room():
    def allow_no_bytes():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    save("game/art/a.png", solid(2, 2))
    pack = ["pack", "game/art", "-o", "game/out", "--save", game.PROJECT, "--overwrite"]
    cli(*pack)
    Path(game.PROJECT).write_text('{"snugsheet": 1}')
    assert "game.snug" in cli(*pack, status=1, preexec_fn=allow_no_bytes).stderr
    assert Path(game.PROJECT).read_text() == '{"snugsheet": 1}'
    assert sorted(os.listdir("game")) == ["art", "game.snug", "out"]
    cli(*pack)


def export_unprivileged():
    """Permissions do not bind root, and another user may not reach the build folder."""
    if os.geteuid() != 0:
        return export()
    program = shutil.copy(CLI, ".")
    for path in Path(), *Path().rglob("*"):
        os.chown(path, NOBODY, NOBODY)
    return export(program, user=NOBODY, group=NOBODY, extra_groups=[], env={**os.environ, "LSAN_OPTIONS": ""})


def test_permissions_taken_away():
    old, new = game.make()
    sprite = min(name for name in old if name.startswith("art/"))
    unreadable = ["art", "art/a", sprite, "out", "game.snug", "game.snug-layout", "default.res.json", "skins",
                  "skins/A.exml"]
    cases = [(name, 0) for name in unreadable] + [("art/a", 0o444)]
    cases += [(name, 0o555) for name in (".", "out", "skins")]
    for name, mode in cases:
        game.restore(old)
        Path("game", name).chmod(mode)
        result = export_unprivileged()
        Path("game", name).chmod(0o755)
        assert_refused(result, "Permission denied")
        assert str(Path("game", name)) in result.stderr, result
        game.assert_is(old)
        game.assert_next_export_gives(new)


def test_a_link_to_itself_in_place_of_anything():
    old, new = game.make()
    for name in "art", "art/loop.png", "out", "game.snug", "default.res.json", "skins", "skins/A.exml":
        game.restore(old)
        path = Path("game", name)
        exists = path.exists() and path.rename("aside")
        path.symlink_to(path.name)
        assert_refused(export(), path.name)
        path.unlink()
        if exists:
            os.rename("aside", path)
        game.assert_is(old)
        game.assert_next_export_gives(new)


def test_folders_that_all_link_to_each_other():
    """No path meets a folder twice, yet there are billions of paths."""
    save("art/gem.png", solid(2, 2))
    for here, there in itertools.permutations("abcdefghijklmn", 2):
        Path("art", here).mkdir(exist_ok=True)
        Path("art", here, there).symlink_to(f"../{there}")
    assert "limit of 2000" in cli("pack", "art", "-o", "out", status=1).stderr


tap.run(globals())
