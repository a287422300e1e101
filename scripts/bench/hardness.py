"""The sections about puzzles that are hard for a solver, by their `backtracks`."""

import csv
import math
import random
import statistics
from collections import defaultdict
from pathlib import Path

import chart
import export
import measure
import solving
import tables
from bench import Bench, lines, sample
from measure import Job, Usage, require

# The bands of backtracks that random puzzles reach, and those that take a walk.
COMMON = [(0, 0), (1, 2), (3, 5)]
HUNTED = [(6, 11), (12, 21), (22, 39), (40, 79)]
RANDOM = 30_000
# A set has at most this many different puzzles, each in this many disguises.
PUZZLES, DISGUISES = 200, 10
PATIENCE = 60
COLUMNS = "--columns puzzle,backtracks --format lines"

# Each puzzle of a set, with its backtracks.
PuzzleSet = dict[str, float]


def parse(text: str) -> PuzzleSet:
    return {puzzle: float(value) for puzzle, value in map(str.split, text.splitlines())}


def hunted(bench: Bench, low: int, high: int) -> PuzzleSet:
    """Unrelated puzzles in the band. Their order may run out of time first."""
    words = f"generate --backtracks {low}-{high} -n {bench.scaled(PUZZLES)}"
    words += f" --seed {bench.options.seed} --time-limit {PATIENCE}s {COLUMNS}"
    job = Job(words, bench.command(words, threads=bench.cores), 0, lambda _: None)
    return parse(measure.run(job, bench.folder, codes=[0, 1])[1].read_text())


def sets(bench: Bench) -> dict[str, PuzzleSet]:
    words = f"generate -n {bench.scaled(RANDOM)} --seed {bench.options.seed} {COLUMNS}"
    common, made = parse(bench.output(words)), {}
    for low, high in COMMON + HUNTED:
        found = common if (low, high) in COMMON else hunted(bench, low, high)
        within = [(puzzle, value) for puzzle, value in found.items() if low <= value <= high]
        name = f"backtracks {low}-{high}" if low < high else f"backtracks {low}"
        if within:
            made[name] = dict(sample(within, bench.scaled(PUZZLES)))
        else:
            tables.note(f"Skipped: {name}, since no such puzzle was found.")
    return made


def solve(bench: Bench) -> None:
    """Solve sets of rising backtracks, made on the spot, and chart the times"""
    chance, rows = random.Random(bench.options.seed), []
    curves: dict[str, chart.Points] = defaultdict(list)
    for name, puzzles in sets(bench).items():
        # A solver's luck on a puzzle depends on how that lies, so each comes in several disguises.
        disguised = [solving.disguise(it, chance) for _ in range(DISGUISES) for it in puzzles]
        (bench.options.results / f"{export.stem(name)}.txt").write_text("\n".join(disguised) + "\n")
        mean = statistics.mean(puzzles.values())
        for result in solving.solve_set(bench, name, disguised):
            usages = {result.name: result.usage, f"{result.name}, baseline": result.baseline}
            for solver, usage in usages.items():
                if usage and result.count and not math.isnan(tables.seconds_each(result)):
                    time = usage.cpu / result.count * 1e6
                    curves[solver].append((mean, time))
                    rows.append([solver, name, f"{mean:.1f}", tables.figure(time)])
    title = "Time against hardness"
    rows.sort(key=lambda row: list(curves).index(row[0]))
    tables.show(title, ["Solver", "Set", "Mean backtracks", "µs each"], rows)
    path = bench.options.results / "time-against-hardness.svg"
    path.write_text(chart.svg(title, curves), encoding="utf-8")
    tables.note(f"Chart: {path}")


def hunt_job(bench: Bench, low: int, families: int, count: int) -> Job:
    path = bench.folder / "hard.csv"

    def check(output: Path) -> None:
        bench.verifier(count)(output)
        rows = list(csv.DictReader(lines(output)))
        require(
            len(bench.output("dedupe", output).splitlines()) == 1 + count, "some are equivalent"
        )
        require(len({row["family"] for row in rows}) <= families, "it has too many families")
        claimed = {row["puzzle"]: float(row["backtracks"]) for row in rows}
        require(min(claimed.values()) >= low, f"some take fewer than {low} backtracks")
        few = bench.write("few.txt", sample(list(claimed), PUZZLES))
        measured = parse(bench.output(f"solve {COLUMNS}", few))
        require(measured.items() <= claimed.items(), "its backtracks are not those of solve")

    words = f"hunt --backtracks {low}- --families {families} -n {count}"
    command = bench.command(f"{words} --seed {bench.options.seed} -o", path)
    return Job(words, command, count, check, output=path)


def dataset_job(bench: Bench, hunt: Job) -> Job:
    folder = bench.folder / "hard"

    def check(output: Path) -> None:
        rows = sum(len(lines(split)) - 1 for split in output.glob("*.csv"))
        require(rows == hunt.count, f"its splits hold {rows} puzzles")
        card = " ".join((output / "README.md").read_text().split())
        require("Near copies: 0 of" in card, "a held-out puzzle is near a training one")

    words = "dataset --layout sudoku-extreme"
    command = bench.command(f"{words} --seed 1 --from", hunt.output, "-o", folder)
    return Job(words, command, hunt.count, check, output=folder)


def speed(job: Job, usage: Usage) -> list[str]:
    figures = [usage.cpu, job.count / usage.cpu, usage.memory]
    return [job.name, f"{job.count:,}", *map(tables.figure, figures)]


def families(bench: Bench) -> None:
    """Hunt 20,000 puzzles of 22 backtracks or more, and split them (2 minutes)"""
    hunt = hunt_job(bench, 22, bench.scaled(20), bench.scaled(20_000))
    rows = [
        speed(job, measure.checked(job, bench.folder)) for job in [hunt, dataset_job(bench, hunt)]
    ]
    header = ["Run", "Puzzles", "CPU s", "A CPU second", "Peak MB"]
    tables.show("A dataset that is hard for solvers, one run", header, rows)
