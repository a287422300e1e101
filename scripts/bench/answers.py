"""Questions for a solver, and the marking of its answers."""

from __future__ import annotations

import random
import re
from typing import NamedTuple

import solving

NONE, ONE, MANY = 0, 1, 2
HOW_MANY = ["no solution", "one solution", "many solutions"]


class Question(NamedTuple):
    puzzle: str
    # NONE, ONE or MANY.
    solutions: int
    # The only solution, where that is known.
    solution: str | None = None


class Answer(NamedTuple):
    solutions: int | None
    solution: str | None

    @staticmethod
    def parse(line: str) -> Answer:
        """The solution is a line's last full grid, and the count a number before any other word."""
        words = re.findall(r"[^\s,:;]+", line)
        grids = [word for word in words if re.fullmatch("[1-9]{81}", word)]
        first = next((word for word in words if len(word) != 81), "")
        count = int(first) if re.fullmatch("[0-9]{1,20}", first) else None
        return Answer(count, grids[-1] if grids else None)


def fault(question: Question, answer: Answer) -> str | None:
    """What is wrong with `answer`, if anything is."""
    if answer.solutions is not None and min(answer.solutions, MANY) != question.solutions:
        return f"a count of {answer.solutions}"
    if answer.solution is None:
        may_lack = question.solutions == NONE or (question.solutions == MANY and answer.solutions)
        return None if may_lack else "no solution"
    if answer.solution == question.solution or solving.solves(answer.solution, question.puzzle):
        return None
    return "a false solution"


def with_cell(puzzle: str, cell: int, mark: str) -> str:
    return puzzle[:cell] + mark + puzzle[cell + 1 :]


def with_false_clue(sound: Question, chance: random.Random) -> Question:
    """One more clue, which clashes with no other but is not the solution's."""
    puzzle, houses = sound.puzzle, solving.ROWS + solving.COLUMNS + solving.BOXES
    choices = []
    for cell in (cell for cell, mark in enumerate(puzzle) if mark == "."):
        taken = {puzzle[peer] for house in houses if cell in house for peer in house}
        taken.add(str(sound.solution)[cell])
        choices += [(cell, digit) for digit in "123456789" if digit not in taken]
    return Question(with_cell(puzzle, *chance.choice(choices)), NONE)


def without_a_clue(minimal: Question, chance: random.Random) -> Question:
    clues = [cell for cell, mark in enumerate(minimal.puzzle) if mark != "."]
    return Question(with_cell(minimal.puzzle, chance.choice(clues), "."), MANY)


def exam(minimal: list[Question], seed: int) -> list[list[Question]]:
    """Puzzles with one solution, with none and with many, each kind true by its making."""
    papers = [minimal]
    for spoil in [with_false_clue, without_a_clue]:
        chance = random.Random(seed)
        papers.append([spoil(it, chance) for it in minimal])
    return papers
