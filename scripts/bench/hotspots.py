"""Where gridmill's time goes, by perf."""

import shutil
import subprocess

import phases
from bench import BARE
from measure import require
from solving import SOLVE

VARIANT_ORDERS = {
    "--rules x": 20_000,
    "--rules x --level hard": 5_000,
    "--rules jigsaw --level medium": 5_000,
    "--rules killer --level hard": 2_000,
}


def show(bench):
    require(shutil.which("perf"), "--profile needs perf, which Debian has in linux-perf")
    sets = {"random minimal": bench.random_puzzles(bench.scaled(50_000)) * 20}
    sets |= {path: bench.read(path) for path in bench.options.solve}
    profile(bench, "generate, graded", bench.order("", "", 20_000).command)
    profile(bench, "generate, ungraded", bench.order("", BARE, 100_000).command)
    profile(bench, "generate --level extreme", bench.order("", "--level extreme", 500).command)
    for words, count in VARIANT_ORDERS.items():
        profile(bench, f"generate {words}", bench.order("", words, count).command)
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
    phases.show(title, report)
