"""The section that sets each kind's cost beside the baseline's, and beside a classic puzzle's."""

from __future__ import annotations

import statistics
from pathlib import Path

import baseline
import measure
import tables
from bench import BARE, Bench, lines
from measure import Job, Result, require

LEVELS = ["medium", "hard", "expert"]
# How many puzzles a run makes at each of those levels. A rare level's cost is mostly luck, so no run has few.
COUNTS = {
    "6x6": (10_000, 100, 100),
    "8x8": (5_000, 100, 100),
    "12x12": (1_500, 100, 60),
    "16x16": (600, 60, 30),
    "x": (4_000, 400, 150),
    "windoku": (3_000, 300, 150),
    "jigsaw": (1_500, 300, 100),
    "killer": (1_000, 300, 50),
    "anti-knight": (2_000, 300, 60),
    "anti-king": (4_000, 400, 150),
    "non-consecutive": (100, 60, 30),
    "samurai": (400, 40, 30),
    "stars-and-stripes": (1_000, 80, 50),
    "earthquake": (2_000, 300, 120),
}
MINIMAL = {"6x6": 20_000, "x": 1_500, "windoku": 1_500, "anti-king": 1_500, "anti-knight": 200}
NINE_BY_NINE = ["x", "windoku", "jigsaw", "killer", "anti-knight", "anti-king", "non-consecutive", "earthquake"]
WITH_MARKS = [
    *["kropki", "kropki-pairs", "consecutive", "xv", "xv-pairs", "greater-than", "even-odd"],
    *["thermo", "arrow", "whispers", "renban", "quadruple", "sandwich", "little-killer"],
]
# `verify` proves this many puzzles of each run. The solver counts the solutions of all.
VERIFIED = 50


def order(bench: Bench, kind: str, options: str, count: int, verify: str = "") -> Job:
    count = bench.scaled(count)

    def check(output: Path) -> None:
        counts = bench.output(f"solve --rules {kind} --format lines --columns solutions", output).split()
        require(counts == ["1"] * count, "not every puzzle has one solution")
        bench.output(f"verify --rules {kind} {verify}", bench.write("first", lines(output)[:VERIFIED]))

    words = f"generate --rules {kind} {options} -n {count} --seed {bench.options.seed}"
    return Job(kind, bench.command(words), count, check)


def show(title: str, results: list[Result], mean: bool = True) -> None:
    """Each run's cost. With a baseline, also how many times as fast as that gridmill is."""
    header = ["Run", "Puzzles", "µs each"]
    costs = [1e6 * tables.seconds_each(result) for result in results]
    rows = [[it.name, f"{it.count:,}", tables.figure(cost)] for it, cost in zip(results, costs)]
    theirs = [1e6 * it.baseline.cpu / it.count for it in results if it.baseline]
    if theirs:
        header += ["Baseline's µs each", "Times as fast"]
        leads = [their / cost for their, cost in zip(theirs, costs)]
        for row, their, lead in zip(rows, theirs, leads):
            row += [tables.figure(their), tables.figure(lead)]
        if mean:
            rows.append(["Geometric mean", "-", "-", "-", tables.figure(statistics.geometric_mean(leads))])
    tables.show(title, header, rows)


def minimal(bench: Bench) -> None:
    jobs = [order(bench, kind, f"--minimal {BARE}", count, "--minimal") for kind, count in MINIMAL.items()]
    show("Minimal variants, ungraded", bench.race(jobs))


def levels(bench: Bench) -> None:
    for place, level in enumerate(LEVELS):
        jobs = [order(bench, kind, f"--level {level}", counts[place]) for kind, counts in COUNTS.items()]
        show(f"Variants at {level}", bench.race(jobs))


def minimal_xs(bench: Bench) -> None:
    words = f"generate --rules x --minimal -n {bench.scaled(5_000)} --seed {bench.options.seed}"
    made = bench.output(f"{words} --format lines --columns puzzle,solution")
    rows = 4 * [row.split() for row in made.splitlines()]
    rated = rows[: bench.scaled(400)]

    def check_solutions(output: Path) -> None:
        require(lines(output) == [row[-1] for row in rows], "it gave other solutions")

    def check_ratings(output: Path) -> None:
        require(sum(float(it) >= 1 for it in lines(output)) == len(rated), "some have no rating")

    def command(name: str, column: str, puzzles: list[list[str]]) -> list[object]:
        path = bench.write(f"{name}-xs.txt", (row[-2] for row in puzzles))
        return bench.command(f"{name} --rules x --format lines --columns {column}", path)

    jobs = [
        Job("solve", command("solve", "solution", rows), len(rows), check_solutions),
        Job("rate", command("rate", "rating", rated), len(rated), check_ratings),
    ]
    show("Minimal Xs, solved and rated", bench.race(jobs), mean=False)


def no_level(bench: Bench) -> None:
    """The baseline takes no part: an earlier release may take minutes for these orders."""
    jobs = [order(bench, "classic", "", 20_000), *(order(bench, kind, "", 2_000) for kind in NINE_BY_NINE)]
    results = measure.race(jobs, bench.folder, bench.options.rounds)
    costs = [1e6 * tables.seconds_each(result) for result in results]
    ratios = [cost / costs[0] for cost in costs]
    rows = [[it.name, *map(tables.figure, figures)] for it, *figures in zip(results, costs, ratios)]
    rows.append(["Geometric mean of the variants", "-", tables.figure(statistics.geometric_mean(ratios[1:]))])
    tables.show("The 9x9 kinds with no level", ["Run", "µs each", "Times the classic cost"], rows)


def costs(bench: Bench) -> None:
    """What each kind costs: minimal, at each level, solved, rated, and with no level (1 minute, or 7 with a baseline)"""
    minimal(bench)
    levels(bench)
    minimal_xs(bench)
    no_level(bench)


def marks(bench: Bench) -> None:
    """What the kinds with dots, lines and outside sums cost, beside a hard killer (1 minute)"""
    killer = order(bench, "killer", "--level hard", 300)
    if other := bench.peers.baseline:
        killer = baseline.twin(killer, other)
    mixes = [order(bench, kind, "--level easy,medium,hard", 150) for kind in WITH_MARKS]
    results = measure.race([killer, *mixes], bench.folder, bench.options.rounds)
    costs = [1e3 * tables.seconds_each(result) for result in results]
    rows = [[it.name, *map(tables.figure, [cost, cost / costs[0]])] for it, cost in zip(results, costs)]
    title = "An even mix of easy, medium and hard, beside a hard killer"
    tables.show(title, ["Run", "ms each", "Times the killer's cost"], rows)
