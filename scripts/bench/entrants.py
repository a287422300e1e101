"""The user's own solvers, as peers. docs/benchmarking.md has the protocol."""

from __future__ import annotations

import math
import random
import re
import shlex
from itertools import cycle, islice

import answers
import capped
import tables
from answers import HOW_MANY, ONE, Answer, Question
from bench import Bench
from measure import Failure, Result, Usage, require

EXAM_PUZZLES = 10
KEPT_PUZZLES = 10_000
# A timed run lasts at least this many seconds, and at any --size this many times the solver's start.
LEAST_SECONDS = 0.3
LEAST_STARTS = 10
# It also has this many puzzles, since a few hard ones take most of the time.
FAIR_SAMPLE = 200
# No timed run is planned to take more than this share of the time cap.
SHARE_OF_CAP = 0.25
FEWEST_PUZZLES, MOST_PUZZLES = 4, 1_000_000
# How many times as many puzzles one trial may have as the last.
GROWTH = 16


class Entrant:
    """A solver that is given as `[NAME: ]COMMAND`. It sits its exam at once."""

    def __init__(self, bench: Bench, option: str, exam: list[list[Question]]) -> None:
        named = re.fullmatch(r"([\w .+-]+): (.+)", option, re.DOTALL)
        self.name, self.command = named.groups() if named else (option, option)
        self.bench, self.cap = bench, bench.options.cap
        # Whether it gave a count in every answer, and so proves that a solution is the only one.
        self.counts = True
        self.refusal: str | None = None
        try:
            self.start_up = min(self.ask(exam[0][:1]).cpu for _ in range(2))
            for paper in exam:
                self.ask(paper)
        except Failure as failure:
            self.refusal = str(failure)

    def ask(self, questions: list[Question]) -> Usage:
        """Runs it once, and marks every answer."""
        path = self.bench.write("questions.txt", (it.puzzle for it in questions))
        line = self.command.replace("{}", shlex.quote(str(path)))
        ending = capped.run(line, path, self.bench.folder, self.cap)
        where = f"on puzzles with {HOW_MANY[questions[0].solutions]}"
        if ending.hung:
            raise self.failure(f"hung: over {self.cap:g} s", where)
        if ending.signal_name():
            raise self.failure(f"crashed: {ending.signal_name()}", where)
        with ending.stdout.open(errors="replace") as output:
            printed = list(islice(output, len(questions) + 1))
        # An exit code alone is no fault, since many solvers report a bad puzzle by one.
        if ending.code and len(printed) < len(questions):
            raise self.failure(
                f"crashed: exit code {ending.code}", f"{where}\n{ending.last_words()}"
            )
        if len(printed) != len(questions):
            which = "few" if len(printed) < len(questions) else "many"
            raise self.failure(f"wrong: too {which} lines", where)
        for question, text in dict.fromkeys(zip(questions, printed)):
            answer = Answer.parse(text)
            if fault := answers.fault(question, answer):
                has = HOW_MANY[question.solutions]
                raise self.failure(f"wrong: {fault}", f"for a puzzle with {has}\n{question.puzzle}")
            self.counts &= answer.solutions is not None or question.solutions != ONE
        return ending.usage

    def failure(self, verdict: str, details: str) -> Failure:
        """Tells the details at once, since its row has room only for the verdict."""
        tables.note(f"{self.name}: {verdict} {details}".rstrip())
        return Failure(verdict)

    def workload(self, questions: list[Question]) -> list[Question]:
        """The first of `questions`, or all of them repeated: enough to time, and within the cap."""
        start_up = max(self.start_up, tables.start_up)
        wanted = max(self.bench.options.size * LEAST_SECONDS, LEAST_STARTS * start_up)
        count, fair = FEWEST_PUZZLES, self.bench.scaled(FAIR_SAMPLE)
        while True:
            # A set that is repeated comes whole, so that its puzzles weigh as they do for gridmill.
            whole = count - count % len(questions)
            workload = list(islice(cycle(questions), whole or count))
            usage = self.ask(workload)
            needed = max(wanted / max(usage.cpu, 1e-3), fair / count)
            growth = min(needed, SHARE_OF_CAP * self.cap / usage.wall)
            if growth < 1.25 or count == MOST_PUZZLES:
                return workload
            count = min(math.ceil(count * min(growth, GROWTH)), MOST_PUZZLES)

    def result(self, solved: list[tuple[str, str]]) -> Result:
        """Its row for a set of puzzles, each with its only solution."""
        if self.refusal:
            return self.untimed(self.refusal)
        questions = [Question(puzzle, ONE, solution) for puzzle, solution in solved]
        # A slow solver gets only the first few, which must be a fair sample.
        random.Random(self.bench.options.seed).shuffle(questions)
        try:
            workload = self.workload(questions)
            usage = Usage.median([self.ask(workload) for _ in range(self.bench.options.rounds)])
        except Failure as failure:
            return self.untimed(str(failure))
        verdict = "right" if self.counts else "right; first solution only"
        return Result(self.name, len(workload), usage, verdict=verdict, start_up=self.start_up)

    def untimed(self, verdict: str) -> Result:
        return Result(self.name, 0, Usage(0, 0, None), verdict=verdict)


def enter(bench: Bench) -> list[Entrant]:
    """Each --solver, once it has sat its exam."""
    if not bench.options.solver:
        return []
    exam = papers(bench, EXAM_PUZZLES)
    return [Entrant(bench, option, exam) for option in bench.options.solver]


def papers(bench: Bench, count: int) -> list[list[Question]]:
    """`count` puzzles with one solution, as many with none, and as many with many."""
    order = f"generate -n {count} --seed {bench.options.seed} --minimal"
    rows = bench.output(f"{order} --format lines --columns puzzle,solution").splitlines()
    minimal = [Question(puzzle, ONE, solution) for puzzle, solution in map(str.split, rows)]
    return answers.exam(minimal, bench.options.seed)


def keep_sets(bench: Bench) -> None:
    """Write 10,000 puzzles each with no, one and many solutions, to test a solver by"""
    rows = []
    for paper in papers(bench, bench.scaled(KEPT_PUZZLES)):
        solutions = paper[0].solutions
        path = bench.options.results / f"{HOW_MANY[solutions].replace(' ', '-')}.txt"
        path.write_text("".join(f"{it.puzzle}\n" for it in paper))
        counts = bench.output("solve --format lines --columns solutions", path).split()
        require(counts == [str(solutions)] * len(paper), f"not all of {path} have {HOW_MANY[solutions]}")
        rows.append([HOW_MANY[solutions], f"{len(paper):,}", str(path)])
    tables.show("Sets to keep", ["Each has", "Puzzles", "File"], rows)
