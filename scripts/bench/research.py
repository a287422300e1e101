"""The sections about what researchers rest on: unbiased grids, unrelated hard puzzles and the top ratings."""

import math
from collections import Counter
from itertools import combinations
from pathlib import Path

import hunts
import measure
import tables
from bench import BARE, Bench, lines
from measure import Job, require

FILLS = ["backtrack", "digits", "bands", "uniform"]
GRIDS = 400_000
# The corners of every rectangle that lies in two boxes, clockwise.
RECTANGLES = [
    (9 * top + left, 9 * top + right, 9 * bottom + right, 9 * bottom + left)
    for top, bottom in combinations(range(9), 2)
    for left, right in combinations(range(9), 2)
    if (top // 3 == bottom // 3) != (left // 3 == right // 3)
]
TEST_SPLIT = 1_000


def rectangle_counts(grids: list[str]) -> bytes:
    """For each grid, how many of its rectangles have two digits that could trade places."""
    text = "".join(grids).encode()
    # Each number holds one cell of every grid, a byte each.
    cells = [int.from_bytes(text[cell::81], "big") for cell in range(81)]
    is_zero = bytes([1] + [0] * 255)
    total = 0
    for a, b, c, d in RECTANGLES:
        differences = (cells[a] ^ cells[c] | cells[b] ^ cells[d]).to_bytes(len(grids), "big")
        total += int.from_bytes(differences.translate(is_zero), "big")
    return total.to_bytes(len(grids), "big")


def fills(bench: Bench) -> None:
    """The bias and the cost of each fill"""
    rows = []
    for fill in FILLS:
        words = f"generate -n {bench.scaled(GRIDS)} --seed {bench.options.seed} --fill {fill} --clues 81"
        counts = rectangle_counts(bench.output(f"{words} {BARE}").split())
        mean = sum(counts) / len(counts)
        variance = sum(count * count for count in counts) / len(counts) - mean * mean
        rows.append([fill, f"{mean:.3f}", f"{math.sqrt(variance / len(counts)):.3f}"])
    tables.show("Four-cell rectangles (all grids have 11.579)", ["Fill", "Mean", "Standard error"], rows)
    jobs = [bench.order(fill, f"--fill {fill} {BARE}", 60_000, "--minimal") for fill in FILLS]
    tables.leads("Minimal puzzles by fill, ungraded", measure.race(jobs, bench.folder, bench.options.rounds))


def constant_match(solutions: list[str]) -> float:
    """The share of all cells that the best single answer has right."""
    commonest = (max(Counter(column).values()) for column in zip(*solutions))
    return sum(commonest) / (81 * len(solutions))


def unrelated(bench: Bench) -> None:
    """Unrelated puzzles of 22 backtracks or more, beside a hunt with a family for each"""
    count, columns = bench.scaled(200), "--columns puzzle,backtracks --format lines"

    def check(output: Path) -> None:
        bench.verifier(count, "--minimal")(output)
        measured = bench.output(f"solve {columns}", output).split()[1::2]
        require(min(map(int, measured)) >= 22, "some take fewer than 22 backtracks")

    options = f"--backtracks 22- -n {count} --seed {bench.options.seed} {columns}"
    hunt = bench.command(f"hunt --families {count} {options}")
    hunt[0] = bench.peers.baseline or hunt[0]
    jobs = [
        Job("generate", bench.command(f"generate {options}"), count, check),
        Job("hunt" + (", baseline" if bench.peers.baseline else ""), hunt, count, check),
    ]
    tables.leads("Unrelated puzzles of 22 backtracks", measure.race(jobs, bench.folder, bench.options.rounds))

    folder, size = bench.folder / "extreme", bench.scaled(TEST_SPLIT)
    words = f"dataset -n {2 * size} --split 1/1 --backtracks 22- --layout sudoku-extreme"
    command = bench.command(f"{words} --seed {bench.options.seed} -o", folder)
    usage, _ = measure.run(Job(words, command, 2 * size, lambda _: None, output=folder), bench.folder, weigh=True)
    solutions = [line.split(",")[2] for line in lines(folder / "test.csv")[1:]]
    require(len(solutions) == size, f"its test split has {len(solutions)} puzzles")
    row = [f"{2 * size:,}", tables.figure(usage.cpu), tables.figure(usage.memory), f"{constant_match(solutions):.1%}"]
    tables.show("A Sudoku-Extreme, one run", ["Puzzles", "CPU s", "Peak MB", "Best constant answer"], [row])


def top(bench: Bench) -> None:
    """The first puzzle rated 11.2, and the first rated 11.6, on two threads (up to half an hour a seed)"""
    header = ["Hunt", "Found", "Best", "Wall s", "CPU s", "Peak MB"]
    for rating, seconds in [(11.2, 300), (11.6, 1800)]:
        rows = [hunts.climb(bench, rating, 1, seed, bench.scaled(seconds)) for seed in hunts.seeds(bench)]
        tables.show(f"Hunt for a rating of {rating}, on two threads", header, rows)
