"""The section for the rater and for rare orders, beside the baseline and beside plain filtering."""

from __future__ import annotations

import csv
import statistics
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import baseline
import measure
import tables
from bench import Bench, lines
from measure import Job, Result, Usage, require

Row = dict[str, str]

GRADES = "--columns level,rating,techniques"
# Puzzles in a round of `rate`, and of the default `generate`.
RANDOM = 15_000
# Default puzzles, among which those of each order are counted.
CENSUS = 250_000
# gridmill makes this many times as many rare puzzles as the baseline does.
MORE = 3


@dataclass
class Order:
    words: str
    # How many puzzles the baseline makes in a round.
    count: int
    admits: Callable[[Row], bool]


def band(low: float, high: float, count: int) -> Order:
    return Order(f"--rating {low}-{high}", count, lambda row: low <= float(row["rating"]) <= high)


EXTREME = Order("--level extreme", 400, lambda row: row["level"] == "extreme")
RARE = [
    band(3.5, 3.9, 50),
    band(5.0, 5.4, 12),
    band(6.0, 6.4, 16),
    band(9.0, 9.4, 40),
    Order("--needs jellyfish", 14, lambda row: "jellyfish" in row["techniques"].split("+")),
]


@dataclass
class Timing:
    """CPU seconds for one puzzle, and how many puzzles that rests on."""

    seconds: float
    count: int | None = None

    @staticmethod
    def of(runs: list[Result]) -> Timing:
        count = sum(run.count for run in runs)
        cpu = statistics.mean(run.usage.cpu for run in runs)
        average = Result("", runs[0].count, Usage(cpu, cpu, None))
        return Timing(tables.seconds_each(average), count)

    @staticmethod
    def geometric_mean(timings: list[Timing]) -> Timing:
        return Timing(statistics.geometric_mean(it.seconds for it in timings))

    def cells(self) -> list[str]:
        return [f"{self.count:,}" if self.count else "-", tables.figure(self.seconds * 1e3)]


@dataclass
class Cost:
    """A row of the table."""

    name: str
    ours: Timing
    baseline: Timing | None
    filtering: Timing | None = None

    def cells(self) -> list[str]:
        cells = [self.name, *self.ours.cells()]
        for rival in [self.baseline, self.filtering]:
            if rival:
                cells += [*rival.cells(), tables.figure(rival.seconds / self.ours.seconds)]
            else:
                cells += ["-"] * 3
        return cells


HEADER = ["Job", "Puzzles", "ms each", "Baseline's puzzles", "Its ms each", "Lead over it"]
HEADER += ["Found by filtering", "Filtering's ms each", "Lead over filtering"]


def graded(bench: Bench, words: str, *paths: Path) -> list[Row]:
    return list(csv.DictReader(bench.output(f"{words} {GRADES}", *paths).splitlines()))


def order_job(bench: Bench, order: Order, count: int, seed: int) -> Job:
    verify = bench.verifier(count, "--grades")

    def check(output: Path) -> None:
        verify(output)
        if order.words:
            rows = graded(bench, "rate", output)
            require(all(map(order.admits, rows)), "a puzzle misses the order")

    words = f"generate -n {count} --seed {seed} {order.words}"
    return Job(words, bench.command(words), count, check)


def rate_job(bench: Bench, count: int, seed: int) -> Job:
    words = f"generate -n {count} --seed {seed} --columns puzzle,rating --format lines"
    rows = bench.output(words).splitlines()
    path = bench.write("set.txt", (row.split()[0] for row in rows))

    def check(output: Path) -> None:
        require(lines(output) == rows, "its ratings are not those that gridmill generated")

    command = bench.command("rate --columns puzzle,rating --format lines", path)
    return Job("rate", command, count, check)


def cost(bench: Bench, name: str, jobs: Callable[[int], tuple[Job, Job]]) -> Cost:
    """`jobs` gives gridmill's job and the baseline's for a seed. The time of a rare puzzle is mostly
    luck, so each round has a new seed, and the rounds are added up."""
    ours, theirs = [], []
    for seed in range(bench.options.seed, bench.options.seed + bench.options.rounds):
        job, other = jobs(seed)
        if bench.peers.baseline:
            theirs.append(timed(bench, baseline.twin(other, bench.peers.baseline)))
        ours.append(timed(bench, job))
    return Cost(name, Timing.of(ours), Timing.of(theirs) if theirs else None)


def timed(bench: Bench, job: Job) -> Result:
    return Result(job.name, job.count, measure.checked(job, bench.folder))


def order_cost(bench: Bench, order: Order, more: int) -> Cost:
    def jobs(seed: int) -> tuple[Job, Job]:
        count = bench.scaled(order.count)
        return order_job(bench, order, more * count, seed), order_job(bench, order, count, seed)

    return cost(bench, order.words or "generate", jobs)


def geometric_mean(costs: list[Cost]) -> Cost:
    def mean(timings: list[Timing | None]) -> Timing | None:
        return Timing.geometric_mean(list(filter(None, timings))) if all(timings) else None

    return Cost(
        f"Geometric mean of the last {len(costs)}",
        Timing.geometric_mean([it.ours for it in costs]),
        mean([it.baseline for it in costs]),
        mean([it.filtering for it in costs]),
    )


def orders(bench: Bench) -> None:
    """The rater and rare orders, beside the baseline and filtering (3 minutes)"""

    def rate_jobs(seed: int) -> tuple[Job, Job]:
        job = rate_job(bench, bench.scaled(RANDOM), seed)
        return job, job

    rating = cost(bench, "rate, random minimal", rate_jobs)
    default = order_cost(bench, Order("", RANDOM, lambda _: True), more=1)
    census = graded(bench, f"generate -n {bench.scaled(CENSUS)} --seed {bench.options.seed}")
    costs = []
    for order in [EXTREME, *RARE]:
        found = sum(map(order.admits, census))
        filtering = Timing(default.ours.seconds * len(census) / found, found) if found else None
        costs.append(replace(order_cost(bench, order, MORE), filtering=filtering))
    costs = [rating, default, *costs, geometric_mean(costs[-len(RARE) :])]
    tables.show("The rater and rare orders", HEADER, [it.cells() for it in costs])
    tables.note(
        f"A lead is how many times as fast gridmill is. Filtering costs a default generate of "
        f"{len(census):,} puzzles,\nover the number found among them. A figure that rests on N rare "
        f"puzzles is uncertain by 1 in √N."
    )
