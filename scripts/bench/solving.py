"""The sections that read puzzles: solving, rating and canonical forms."""

import math
import random
from pathlib import Path

import measure
import tables
from bench import Bench, lines, sample
from measure import Job, require
from programs import ROOT

SETS = [ROOT / f"data/puzzles/{name}.txt" for name in ["17-clue", "18-clue", "hardest"]]
# A set is repeated until it keeps gridmill busy for about this many seconds.
LEAST_SECONDS = 0.2
# At any --size, that is also at least this many times as long as gridmill takes to start.
AIMED_STARTS = 20
# QQwing gets a sample: one puzzle for this many that the others solve.
QQWING_SHARE = 2_000
# How many random puzzles are rated.
RATED = 2_000

SOLVE = "solve --format lines --columns solutions,solution"

ROWS = [range(9 * row, 9 * row + 9) for row in range(9)]
COLUMNS = [range(column, 81, 9) for column in range(9)]
BOXES = [
    [27 * (box // 3) + 3 * (box % 3) + 9 * (n // 3) + n % 3 for n in range(9)] for box in range(9)
]


def solves(solution, puzzle):
    """The rules of Sudoku, so that no solver is its own judge."""
    kept = len(solution) == 81 and all(
        clue in (".", digit) for clue, digit in zip(puzzle, solution)
    )
    digits = set("123456789")
    return kept and all(
        {solution[cell] for cell in house} == digits for house in ROWS + COLUMNS + BOXES
    )


def counted_answers(path):
    """Each line's count of solutions, with the solution if it is the only one."""
    return [("1", line[2:]) if line[0] == "1" else (line[0], None) for line in lines(path)]


def true_answers(bench, puzzles):
    """gridmill's answers. Solutions are held to the rules, and uniqueness to Dancing Links."""
    path = bench.write("set.txt", puzzles)
    answers = counted_answers(bench.write("answers.txt", bench.output(SOLVE, path).splitlines()))
    require(len(answers) == len(puzzles), "gridmill left out some puzzles")
    unique = [(puzzle, found) for puzzle, (_, found) in zip(puzzles, answers) if found]
    require(all(solves(found, puzzle) for puzzle, found in unique), "gridmill broke the rules")
    if unique:
        bench.output("verify", bench.write("unique.txt", (puzzle for puzzle, _ in unique)))
    return answers


def start_up(bench: Bench) -> float:
    """The CPU seconds that gridmill takes for one easy puzzle."""
    command = bench.command(SOLVE, bench.write("set.txt", bench.random_puzzles(1)))
    return min(measure.run(Job("start", command, 1, None), bench.folder)[0].cpu for _ in range(5))


def repeats_needed(bench, puzzles, words=SOLVE):
    """How often gridmill must solve `puzzles` for its start-up not to matter."""
    wanted, repeats = max(LEAST_SECONDS * bench.options.size, AIMED_STARTS * tables.start_up), 1
    while True:
        command = bench.command(words, bench.write("set.txt", puzzles * repeats))
        seconds = measure.run(Job("trial", command, 0, None), bench.folder)[0].cpu
        if seconds >= 0.8 * wanted:
            return repeats
        repeats = math.ceil(repeats * wanted / max(seconds, 1e-3))


def solver_jobs(bench, puzzles, answers):
    """Every solver on one file, but QQwing on a sample of it."""
    peers, path, count = bench.peers, bench.write("set.txt", puzzles), len(puzzles)

    def check(output):
        require(counted_answers(output) == answers, "its answers differ from the true ones")

    def check_schoku(output):
        # It prints no counts, only a solution after each puzzle.
        found = [line[82:] for line in lines(output)]
        agreed = all(true in (None, its) for (_, true), its in zip(answers, found))
        require(agreed and len(found) == count, "its solutions differ from the true ones")

    # QQwing counts every solution, with no limit, so it gets only puzzles that have one.
    unique = [(puzzle, true) for puzzle, (_, true) in zip(puzzles, answers) if true]
    few = sample(list(dict(unique).items()), math.ceil(count / QQWING_SHARE))
    few_path = bench.write("few.txt", (puzzle for puzzle, _ in few))

    def check_qqwing(output):
        require(lines(output)[::2] == [true for _, true in few], "its solutions differ")

    schoku_output = bench.folder / "schoku.txt"
    schoku = [peers.schoku, "-t1", "-rM", path, schoku_output]
    qqwing = [peers.qqwing if few else None, "--solve", "--count-solutions", "--one-line"]
    return [
        Job("gridmill", bench.command(SOLVE, path), count, check),
        Job("tdoku", [peers.tdoku_solve, path], count, check),
        Job("Schoku", schoku, count, check_schoku, output=schoku_output),
        Job("sudoku crate", [peers.crate, "solve", path], count, check),
        Job("QQwing, a sample", qqwing, len(few), check_qqwing, stdin=few_path),
    ]


def solve_set(bench, name, puzzles):
    """Shows the table of one set, and returns its results."""
    answers, repeats = true_answers(bench, puzzles), repeats_needed(bench, puzzles)
    results = bench.race(solver_jobs(bench, puzzles * repeats, answers * repeats))
    if solved := [(puzzle, true) for puzzle, (_, true) in zip(puzzles, answers) if true]:
        results += [entrant.result(solved) for entrant in bench.entrants]
    tables.leads(f"Solve and prove unique: {name} ({len(puzzles):,} x {repeats})", results)
    return results


def solve(bench):
    """Solve and prove unique: random, low-clue and hard sets, and each FILE"""
    sets = {"random minimal": bench.random_puzzles(bench.scaled(20_000))}
    for path in SETS + bench.options.solve:
        if path.exists():
            sets[path.relative_to(ROOT) if path in SETS else path] = bench.read(path)
        else:
            tables.note(f"Skipped: {path.relative_to(ROOT)}, which does not exist.")
    for name, puzzles in sets.items():
        solve_set(bench, name, puzzles)


def skfr_job(bench, puzzles, ratings):
    """skfr's job. Its check leaves the ratings in `ratings`."""
    bench.write("skfr.txt", puzzles)

    def check(output):
        ratings[:] = [line.partition("ED=")[2].split("/")[0] for line in lines(output)]
        require(len(ratings) == len(puzzles) and all(ratings), "it left puzzles unrated")

    command = [bench.peers.skfr, "--input=skfr"]
    return Job("skfr", command, len(puzzles), check, output=bench.folder / "skfr_rat.txt")


def sukaku_forge_job(bench: Bench, path: Path, count: int, ratings: list[str]) -> Job:
    """sukaku-forge's job. Its check leaves the ratings in `ratings`."""

    def check(output: Path) -> None:
        ratings[:] = [line.split("/")[0] for line in lines(output)]
        require(len(ratings) == count and all(ratings), "it left puzzles unrated")

    return Job("sukaku-forge", [bench.peers.sukaku_forge, "--allow-uniqueness"], count, check, stdin=path)


def rate_set(bench, name, puzzles):
    # These are the three figures that skfr prints.
    words = "rate --format lines --columns rating,pearl,diamond"
    puzzles = puzzles * repeats_needed(bench, puzzles, words)
    path, ours, theirs = bench.write("set.txt", puzzles), [], []

    def check(output):
        # Asking for the effort turns the rater's shortcuts off.
        ours[:] = [line.split()[0] for line in lines(output)]
        slow = bench.output("rate --format lines --columns rating,effort", path).split()[::2]
        require(ours == slow and len(ours) == len(puzzles), "a shortcut changed a rating")

    command = bench.command(words, path)
    jobs = [Job("gridmill", command, len(puzzles), check), skfr_job(bench, puzzles, theirs)]
    exact = []
    jobs.append(sukaku_forge_job(bench, path, len(puzzles), exact))
    tables.leads(f"Rate: {name}", bench.race(jobs))
    for peer, ratings in [("skfr, which approximates the scale,", theirs), ("sukaku-forge", exact)]:
        if ratings:
            same = sum(one == other for one, other in zip(ours, ratings)) / len(ours)
            tables.note(f"{peer} gives the same rating to {same:.1%}.")


def rate(bench):
    """Rate random minimal puzzles, and each --rate FILE"""
    rate_set(bench, "random minimal", bench.random_puzzles(bench.scaled(RATED)))
    for path in bench.options.rate:
        rate_set(bench, path, bench.read(path))


def disguise(puzzle, chance):
    """An equivalent puzzle: its digits, bands, stacks, rows and columns shuffled."""

    def order():
        return [
            3 * third + line
            for third in chance.sample(range(3), 3)
            for line in chance.sample(range(3), 3)
        ]

    rows, columns = order(), order()
    digits = str.maketrans("123456789", "".join(chance.sample("123456789", 9)))
    return "".join(puzzle[9 * row + column] for row in rows for column in columns).translate(digits)


def canonical(bench):
    """Canonical forms of random puzzles and of a disguise of each"""
    puzzles, chance = bench.random_puzzles(bench.scaled(10_000)), random.Random(bench.options.seed)
    half = len(puzzles)
    path = bench.write("set.txt", puzzles + [disguise(puzzle, chance) for puzzle in puzzles])

    def check(output):
        forms = lines(output)
        require(forms[:half] == forms[half:], "a disguise changed a form")
        require(len(set(forms)) == half, "different puzzles share a form")

    ours = bench.command("solve --format lines --columns canonical", path)
    jobs = [
        Job("gridmill", ours, 2 * half, check),
        Job("sudoku crate", [bench.peers.crate, "canonical", path], 2 * half, check),
    ]
    tables.leads("Canonical forms, solving included", bench.race(jobs))
