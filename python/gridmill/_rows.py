"""What the functions give."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeAlias, TypeVar

from . import _native

Verdict: TypeAlias = Literal[
    "ok", "no-solution", "many-solutions", "no-answer", "wrong-shape", "changed-clue", "incomplete", "broken-rule"
]


@dataclass(slots=True)
class Row:
    """One puzzle with the command's columns. What was not asked for, or does not exist, is None.

    A grid has a character for each cell, in reading order, and a dot for a blank.
    """

    id: int | str
    puzzle: str
    clues: int
    solution: str | None = None
    #: How many there are, up to the limit, which is 2 unless `solve` was given another.
    solutions: int | None = None
    level: str | None = None
    rating: float | None = None
    technique: str | None = None
    pearl: float | None = None
    diamond: float | None = None
    effort: int | None = None
    techniques: list[str] | None = None
    canonical: str | None = None
    backtracks: int | None = None
    family: str | None = None
    link: str | None = None
    rules: str = "9x9"
    regions: str | None = None
    cages: str | None = None
    fault: str | None = None
    #: The other columns of its file, as they were written.
    extra: dict[str, str] = field(default_factory=dict)
    constraints: str | None = None
    prompt: str | None = None
    date: str | None = None

    def _repr_svg_(self) -> str:
        """Its picture, which a notebook shows."""
        return _native.svg(str(self))

    def __str__(self) -> str:
        """The whole puzzle on one line, with its rules unless it is classic."""
        rules = None if self.rules == "9x9" else self.rules
        parts = [rules, self.puzzle, self.regions, self.cages, self.fault, self.constraints]
        return " ".join(filter(None, parts))


@dataclass(slots=True)
class Step:
    """One step of a solving path. A candidate is like {"cell": "r4c7", "digit": 5}."""

    technique: str
    rating: float
    reason: str
    places: dict[str, Any] | None
    removes: list[dict[str, Any]]
    #: The cells, houses and digits of its pattern.
    cells: list[str]
    houses: list[str]
    digits: list[int | str]
    chains: list[list[dict[str, Any]]]


@dataclass(slots=True)
class Explanation:
    """How a puzzle is solved. Its grades are None if `up_to` ended the steps early."""

    puzzle: str
    solution: str
    level: str | None
    rating: float | None
    technique: str | None
    effort: int | None
    steps: list[Step]
    rules: str = "9x9"
    regions: str | None = None
    cages: str | None = None
    fault: str | None = None
    constraints: str | None = None


_Data = TypeVar("_Data", Step, Explanation)


def build(kind: type[_Data], values: Mapping[str, Any]) -> _Data:
    """The step or the explanation that has those of `values` for which it has fields."""
    return kind(**{it.name: values[it.name] for it in fields(kind) if it.name in values})
