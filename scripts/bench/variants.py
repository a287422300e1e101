"""The sections for other sizes and variants: beside Solo, and every kind at every level."""

from __future__ import annotations

from pathlib import Path

import measure
import tables
from bench import Bench, lines
from measure import Job, require

# Solo's parameters for each kind, and how many puzzles it makes in a round at its two levels.
SOLO = {
    "6x6": ("2x3a", 2000, 25),
    "12x12": ("3x4a", 150, 40),
    "16x16": ("4x4a", 40, 10),
    "x": ("3x3xa", 800, 150),
    "jigsaw": ("9ja", 100, 60),
    "killer": ("3x3ka", 250, 50),
}
# gridmill makes this many times as many puzzles as Solo does.
LEVELS = {"medium": ("db", 10), "hard": ("di", 2)}
KINDS = ["4x4", "6x6", "8x8", "12x12", "16x16", "x", "windoku", "jigsaw", "killer", "anti-knight", "anti-king", "non-consecutive", "samurai", "stars-and-stripes", "earthquake"]
EACH_LEVEL = 100
# The second of the two orders that show the memory is this many times as large.
LONG_RUN = 50


def order(bench: Bench, kind: str, level: str, count: int) -> Job:
    """Every puzzle is proven afresh, and the first few by the independent checker, with grades."""
    count = bench.scaled(count)

    def check(output: Path) -> None:
        counts = bench.output("solve --format lines --columns solutions", output).split()
        require(counts == ["1"] * count, "not every puzzle has one solution")
        bench.output("verify --grades", bench.write("first", lines(output)[: EACH_LEVEL + 1]))

    words = f"generate --rules {kind} --level {level} -n {count} --seed {bench.options.seed}"
    return Job(f"{kind} {level}", bench.command(words), count, check)


def solo_job(bench: Bench, parameters: str, count: int) -> Job:
    count = bench.scaled(count)

    def check(output: Path) -> None:
        require(len(lines(output)) == count, "it fell short")
        bench.output("verify", output)

    seeded = f"{parameters}#{bench.options.seed}"
    return Job(f"Solo {parameters}", [bench.peers.solo, "--generate", count, seeded], count, check)


def beside_solo(bench: Bench) -> None:
    rows = []
    for kind, (parameters, *counts) in SOLO.items():
        for (level, (solo_level, more)), count in zip(LEVELS.items(), counts):
            jobs = [
                order(bench, kind, level, more * count),
                solo_job(bench, parameters + solo_level, count),
            ]
            results = measure.race(jobs, bench.folder, bench.options.rounds)
            ours, theirs = (1e3 * tables.seconds_each(result) for result in results)
            figures = map(tables.figure, [ours, theirs, theirs / ours])
            rows.append([kind, level, solo_level, *figures])
    header = ["Kind", "Level", "Solo's level", "ms each", "Solo's ms each", "Lead"]
    tables.show("Variants beside Solo", header, rows)


def every_kind(bench: Bench) -> None:
    def seconds(kind: str, level: str) -> float | None:
        if kind == "4x4" and level != "easy":
            return None
        return measure.checked(order(bench, kind, level, EACH_LEVEL), bench.folder).cpu

    levels = ["easy", "medium", "hard"]
    rows = [[kind, *(tables.figure(seconds(kind, level)) for level in levels)] for kind in KINDS]
    title = f"CPU seconds for {bench.scaled(EACH_LEVEL)} puzzles"
    tables.show(title, ["Kind", *levels], rows)


def memory(bench: Bench) -> None:
    rows = []
    for kind, count in [("6x6", 20_000), ("jigsaw", 500), ("killer", 500)]:
        jobs = [order(bench, kind, "medium", times * count) for times in [1, LONG_RUN]]
        peaks = [measure.run(job, bench.folder, weigh=True)[0].memory for job in jobs]
        rows.append([kind, f"{jobs[0].count:,}", *map(tables.figure, peaks)])
    tables.show("Memory of variants", ["Kind", "Puzzles", "Peak MB", f"With {LONG_RUN} times as many"], rows)


def make(bench: Bench) -> None:
    """Other sizes and variants: beside Solo, at each level, and their memory (2 minutes)"""
    if bench.peers.solo:
        beside_solo(bench)
    every_kind(bench)
    memory(bench)
