"""Where gridmill's time goes, by perf."""

import shutil
import subprocess

import tables
from bench import BARE
from measure import require
from solving import SOLVE

SHOWN = 15
LONGEST_NAME = 90


def show(bench):
    require(shutil.which("perf"), "--profile needs perf, which Debian has in linux-perf")
    sets = {"random minimal": bench.random_puzzles(bench.scaled(50_000)) * 20}
    sets |= {path: bench.read(path) for path in bench.options.solve}
    profile(bench, "generate, graded", bench.order("", "", 20_000).command)
    profile(bench, "generate, ungraded", bench.order("", BARE, 100_000).command)
    for name, puzzles in sets.items():
        profile(bench, f"solve {name}", bench.command(SOLVE, bench.write("set.txt", puzzles)))
    for path in bench.options.rate:
        profile(
            bench, f"rate {path}", bench.command("rate", bench.write("set.txt", bench.read(path)))
        )


def perf(*words, stdout):
    done = subprocess.run(
        ["perf", *map(str, words)], stdout=stdout, stderr=subprocess.PIPE, text=True
    )
    require(done.returncode == 0, f"perf {words[0]} failed:\n{done.stderr}")
    return done.stdout


def profile(bench, title, command):
    data = bench.folder / "perf.data"
    perf("record", "--no-buildid-cache", "-o", data, "--", *command, stdout=subprocess.DEVNULL)
    report = perf(
        "report", "-i", data, "--stdio", "--quiet", "--sort=symbol", stdout=subprocess.PIPE
    )
    # A line has the share, a mark for user or kernel code, and the function.
    entries = [line.split(None, 2) for line in report.splitlines() if "%" in line][:SHOWN]
    rows = [[name.split("  ")[0][:LONGEST_NAME], share] for share, _, name in entries]
    tables.show(f"Profile: {title}", ["Function, with all that is inlined into it", "Share"], rows)
