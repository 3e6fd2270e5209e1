#!/usr/bin/python3
"""Print the quality and time of the GPU encoders on PNG pages, beside those of etc1tool and astcenc.

Every program converts a page to a file on one thread, and its time is the least CPU time of the whole
process. Quality is the PSNR over premultiplied RGBA; an ETC1 colour plane borrows the page's alpha.
"""
import argparse
import resource
import subprocess
import tempfile
from pathlib import Path

YARDSTICKS = {
    "etc1tool": ("out.pkm", lambda page, out: ["etc1tool", page, "-o", out]),
    "astcenc 4x4": ("out.astc", lambda page, out: astcenc(page, out, "4x4")),
    "astcenc 6x6": ("out.astc", lambda page, out: astcenc(page, out, "6x6")),
}
FORMATS = {
    "etc2-rgba": "etc1tool",
    "etc1-alpha": "etc1tool",
    "pvrtc-4": "etc1tool",
    "astc-4x4": "astcenc 4x4",
    "astc-6x6": "astcenc 6x6",
    "bc3": "etc1tool",
}


def astcenc(page, out, block):
    return ["astcenc", "-cl", page, out, block, "-medium", "-j", "1", "-silent"]


def run(command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def cpu_seconds(command):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run(command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measure(tool, page, runs, folder):
    """Yield a table row for each encoder."""
    yardstick_seconds = {}
    for name, (file_name, command) in YARDSTICKS.items():
        out = folder / file_name
        seconds = yardstick_seconds[name] = min(cpu_seconds(command(page, out)) for _ in range(runs))
        yield name, f"{float(run([tool, 'score', page, out])):.2f}", f"{1000 * seconds:.0f}", ""

    out = folder / "out.ktx"
    for name, yardstick in FORMATS.items():
        try:
            whole = min(float(run([tool, "time", page, f"{name}:ktx", out])) for _ in range(runs))
        except subprocess.CalledProcessError as failure:
            yield name, "", "", failure.stderr.strip()
            continue
        yield (name, f"{float(run([tool, 'score', page, out])):.2f}", f"{1000 * whole:.0f}",
               f"{whole / yardstick_seconds[yardstick]:.2f} × {yardstick}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tool", default="_build/tests/texture/texture-tool")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("pages", nargs="+", type=Path)
    arguments = parser.parse_args()

    print("| Page | Encoder | dB | CPU ms | Time |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for page in arguments.pages:
            for row in measure(arguments.tool, page, arguments.runs, Path(folder)):
                print(f"| {page.stem} | {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
