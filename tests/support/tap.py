"""Runs a script's test_* functions, each in a fresh folder, and reports them as TAP."""
import os
import sys
import tempfile
import traceback


class Skip(Exception):
    """Raised by a test that cannot run here; the message says why."""


def run(namespace):
    """Words on the command line that start with `test_` pick some of the tests."""
    wanted = [word for word in sys.argv[1:] if word.startswith("test_")]
    tests = [
        (name, test)
        for name, test in namespace.items()
        if name.startswith("test_") and callable(test) and (not wanted or name in wanted)
    ]
    print(f"1..{len(tests)}", flush=True)
    home, failures = os.getcwd(), 0
    for number, (name, test) in enumerate(tests, 1):
        with tempfile.TemporaryDirectory(prefix="snugsheet-") as folder:
            os.chdir(folder)
            try:
                test()
                print(f"ok {number} {name}", flush=True)
            except Skip as reason:
                print(f"ok {number} {name} # SKIP {reason}", flush=True)
            except Exception:
                failures += 1
                print(f"not ok {number} {name}")
                print(
                    "".join(f"# {line}\n" for line in traceback.format_exc().splitlines()), end="", flush=True
                )
            finally:
                os.chdir(home)
    sys.exit(failures > 0)
