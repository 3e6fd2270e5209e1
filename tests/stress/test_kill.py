"""Usage: test_kill.py SAVER [ROUNDS]. Kills exports and saves, and deletes art under a running export."""
import itertools
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import game
import tap
from workshop import CLI, cli, noise, save, snapshot, write_project

SAVER = os.path.abspath(sys.argv[1])


def start_export():
    return subprocess.Popen([CLI, "export", game.PROJECT, "-q"], stderr=subprocess.PIPE, encoding="utf-8")


def time_export():
    start = time.monotonic()
    start_export().communicate()
    return time.monotonic() - start


def assert_recovers(old, new):
    now = snapshot("game")
    for name in {*old, *new} - {"out/.art.snugsheet"}:
        assert now.get(name) in (old.get(name), new.get(name)), name
    cli("export", game.PROJECT)
    game.assert_is(new)


def test_exports_killed_at_random():
    old, new = game.make()
    duration, dice, killed = time_export(), random.Random(1), 0
    while killed < game.ROUNDS:
        game.restore(old)
        process = start_export()
        time.sleep(dice.uniform(0, duration))
        process.kill()
        process.communicate()
        killed += process.returncode != 0
        assert_recovers(old, new)


def test_exports_killed_at_each_rename():
    """The renames are over too soon for chance to fall between them."""
    if not shutil.which("strace") or subprocess.run(["strace", "true"], capture_output=True).returncode:
        raise tap.Skip("this needs strace")
    old, new = game.make()
    for number in itertools.count(1):
        game.restore(old)
        kill = f"--inject=/^rename:signal=KILL:when={number}"
        result = subprocess.run(["strace", kill, CLI, "export", game.PROJECT], capture_output=True)
        assert_recovers(old, new)
        if result.returncode != -signal.SIGKILL:
            break
    assert number > 10
    print(f"# {number - 1} renames")


def test_killed_saves():
    save("art/a.png", noise(5, 5))
    for name, count in ("short.snug", 1), ("long.snug", 300):
        write_project(name, ["art"], edits={f"art/{n}.png": {"pivot": "0,1"} for n in range(count)})

    def kill_saver(delay, *projects):
        with subprocess.Popen([SAVER, "game.snug", *projects], stdout=subprocess.PIPE) as process:
            assert process.stdout.readline()
            time.sleep(delay)
            process.kill()
        return Path("game.snug").read_bytes()

    whole, dice = {kill_saver(0, "short.snug"), kill_saver(0, "long.snug")}, random.Random(2)
    for _ in range(game.ROUNDS):
        assert kill_saver(dice.uniform(0, 0.02), "short.snug", "long.snug") in whole
        cli("export", "game.snug")
    cli("pack", "art", "-o", "out", "--save", "game.snug", "--overwrite")
    assert sorted(os.listdir()) == ["art", "game.snug", "long.snug", "out", "short.snug"]


def test_art_deleted_during_an_export():
    """The export sees the file or not, or names it and changes nothing."""
    old, _ = game.make()
    duration, dice, refused = time_export(), random.Random(3), 0
    art = sorted(name for name in old if name.startswith("art/"))
    for _ in range(game.ROUNDS):
        game.restore(old)
        doomed = dice.sample(art, 5)
        process = start_export()
        for name in doomed:
            time.sleep(dice.uniform(0, duration / 10))
            Path("game", name).unlink()
        message = process.communicate()[1]
        if process.returncode:
            refused += 1
            assert process.returncode == 1 and any(name in message for name in doomed), message
            assert game.differences(old) == sorted(doomed)
        cli("export", game.PROJECT)
        assert [name for name in game.differences(old) if name in (*art, "game.snug")] == sorted(doomed)
    print(f"# {refused} of {game.ROUNDS} exports missed a file that they had listed")


tap.run(globals())
