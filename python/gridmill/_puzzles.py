"""Solving, grading, explaining, marking and reading the puzzles that the caller has."""

import contextlib
import json
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from typing import Any, TypeAlias, TypeVar, Unpack, overload

import numpy as np

from . import _grids, _native
from ._keywords import Common, FilePath, Grading, Names, Reading
from ._rows import Explanation, Row, Step, Verdict
from ._streams import GRADED

#: Text in any common layout, a row, a mapping with a row's columns, or the numbers of its cells.
Puzzle: TypeAlias = str | Row | Mapping[str, Any] | Sequence[int]
#: A list of texts or of rows. An array, or lists of lists, is one puzzle or many by its shape.
Puzzles: TypeAlias = (
    list[str] | list[Row] | Sequence[Mapping[str, Any]] | tuple[str | Row, ...] | Iterator[str | Row | Mapping[str, Any]]
)
Numbers: TypeAlias = np.ndarray | Iterable[Any]

_Data = TypeVar("_Data", Step, Explanation)


def _survey(function: str, puzzles: object, keywords: Mapping[str, Any]) -> Row | list[Row]:
    texts, is_bulk = _grids.puzzle_texts(function, puzzles, keywords.get("rules"))
    stream = _native.survey({"texts": texts}, (function, dict(keywords)))
    rows = [Row(**it) for taken in iter(stream.take, []) for it in taken if isinstance(it, dict)]
    return rows if is_bulk else rows[0]


@overload
def solve(puzzles: Puzzle, /, **options: Unpack[Common]) -> Row: ...
@overload
def solve(puzzles: Puzzles, /, **options: Unpack[Common]) -> list[Row]: ...
@overload
def solve(puzzles: Numbers, /, **options: Unpack[Common]) -> Any: ...
def solve(puzzles: object, /, **options: Unpack[Common]) -> Any:
    """The row of a puzzle, or a list of them for many. `solution` is None unless `solutions` is 1."""
    return _survey("solve", puzzles, {**options, "columns": "solution"})


@overload
def rate(puzzles: Puzzle, /, *, columns: Names = ..., **options: Unpack[Grading]) -> Row: ...
@overload
def rate(puzzles: Puzzles, /, *, columns: Names = ..., **options: Unpack[Grading]) -> list[Row]: ...
@overload
def rate(puzzles: Numbers, /, *, columns: Names = ..., **options: Unpack[Grading]) -> Any: ...
def rate(puzzles: object, /, *, columns: Names = GRADED, **options: Unpack[Grading]) -> Any:
    """The same as `solve`, with the grades or whatever other `columns` are named."""
    return _survey("rate", puzzles, {**options, "columns": columns})


def _build(kind: type[_Data], values: Mapping[str, Any]) -> _Data:
    return kind(**{it.name: values[it.name] for it in fields(kind) if it.name in values})


def explain(
    puzzle: Puzzle | Numbers, /, *, up_to: float | None = None, hardest: bool = False, **options: Unpack[Grading]
) -> Explanation:
    """The solving path: all of it, the steps before one that rates above `up_to`, or the `hardest` alone.

    Raises ValueError unless the puzzle has exactly one solution.
    """
    text = _grids.one_puzzle("explain", puzzle, options.get("rules"))
    row, steps = _native.explain(text, ("explain", {**options, "up_to": up_to, "hardest": hardest}))
    ungraded = dict.fromkeys(["level", "rating", "technique", "effort"])
    return _build(Explanation, {**ungraded, **row, "steps": [_build(Step, step) for step in json.loads(steps)]})


@overload
def check(puzzles: Puzzle, answers: object, /, **options: Unpack[Common]) -> Verdict: ...
@overload
def check(puzzles: Puzzles, answers: object, /, **options: Unpack[Common]) -> list[Verdict]: ...
@overload
def check(puzzles: Numbers, answers: object, /, **options: Unpack[Common]) -> Any: ...
def check(puzzles: object, answers: object, /, **options: Unpack[Common]) -> Any:
    """The verdict "ok", or the name of the answer's fault; for many puzzles and as many answers, a list of those.

    An answer may be one line, rows, a table, nested lists or an array, with any words around it. Its last
    <answer> or \\boxed{} counts, and never its <think>. Each puzzle is proven, and one that is unsound
    gets "many-solutions" or "no-solution" whatever the answer.
    """
    texts, is_bulk = _grids.puzzle_texts("check", puzzles, options.get("rules"))
    given = _grids.answer_texts(answers) if is_bulk else [_grids.answer_text(answers)]
    if len(given) != len(texts):
        raise ValueError(f"check() got {len(texts)} puzzles and {len(given)} answers")
    verdicts = _native.check(texts, given, ("check", dict(options)))
    return verdicts if is_bulk else verdicts[0]


def read(
    *files: FilePath, columns: Names = "solution", strict: bool = True, **options: Unpack[Reading]
) -> Iterator[Row]:
    """The rows of any files that the command reads, lazily.

    The `columns` are worked out afresh. Otherwise the level, rating and technique are the file's own.
    A bad record raises ValueError or, unless `strict`, gives a warning and is left out.
    """
    stream = _native.survey({"files": [os.fspath(it) for it in files]}, ("read", {**options, "columns": columns}))

    def rows() -> Iterator[Row]:
        for taken in iter(stream.take, []):
            for record in taken:
                if isinstance(record, dict):
                    yield _with_claims(Row(**record))
                elif strict:
                    raise ValueError(record)
                else:
                    warnings.warn(record, stacklevel=2)

    return rows()


def _with_claims(row: Row) -> Row:
    if row.rating is None:
        row.level, row.technique = row.extra.get("level") or None, row.extra.get("technique") or None
        with contextlib.suppress(ValueError):
            row.rating = float(row.extra.get("rating", ""))
    return row
