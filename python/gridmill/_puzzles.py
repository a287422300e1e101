"""Solving, grading, explaining, marking and reading the puzzles that the caller has."""

import contextlib
import json
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias, Unpack, overload

import numpy as np

from . import _grids, _native
from ._keywords import (
    Band,
    Common,
    FilePath,
    Grading,
    Names,
    Source,
    Worded,
    WordedReading,
)
from ._rows import Explanation, Row, Step, Verdict, build
from ._streams import GRADED, seed_or_random

#: Text in any common layout, a row, a mapping with a row's columns, or the numbers of its cells.
Puzzle: TypeAlias = str | Row | Mapping[str, Any] | Sequence[int]
#: A list of texts or of rows. An array, or lists of lists, is one puzzle or many by its shape.
Puzzles: TypeAlias = (
    list[str] | list[Row] | Sequence[Mapping[str, Any]] | tuple[str | Row, ...] | Iterator[str | Row | Mapping[str, Any]]
)
Numbers: TypeAlias = np.ndarray | Iterable[Any]


def _survey(function: str, puzzles: object, keywords: Mapping[str, Any]) -> Row | list[Row]:
    texts, is_bulk = _grids.puzzle_texts(function, puzzles, keywords.get("rules"))
    stream = _native.survey({"texts": texts}, (function, dict(keywords)))
    rows = [Row(**it) for taken in iter(stream.take, []) for it in taken if isinstance(it, dict)]
    return rows if is_bulk else rows[0]


@overload
def solve(puzzles: Puzzle, /, *, limit: int = ..., **options: Unpack[Common]) -> Row: ...
@overload
def solve(puzzles: Puzzles, /, *, limit: int = ..., **options: Unpack[Common]) -> list[Row]: ...
@overload
def solve(puzzles: Numbers, /, *, limit: int = ..., **options: Unpack[Common]) -> Any: ...
def solve(puzzles: object, /, *, limit: int = 2, **options: Unpack[Common]) -> Any:
    """The row of a puzzle, or a list of them for many.

    `solutions` is counted up to the `limit`, and always to 2. `solution` is None unless that count is 1.
    """
    return _survey("solve", puzzles, {**options, "columns": "solution", "limit": limit})


def solutions(puzzle: Puzzle | Numbers, /, limit: int, **options: Unpack[Common]) -> list[str]:
    """The solutions of one puzzle, up to the `limit`, as `solve --list` gives them."""
    text = _grids.one_puzzle("solutions", puzzle, options.get("rules"))
    stream = _native.survey({"texts": [text]}, ("solutions", {**options, "limit": limit, "list": True}))
    return [row.solution for row in rows_of(stream, strict=True) if row.solution]


@overload
def rate(puzzles: Puzzle, /, *, columns: Names = ..., **options: Unpack[Worded]) -> Row: ...
@overload
def rate(puzzles: Puzzles, /, *, columns: Names = ..., **options: Unpack[Worded]) -> list[Row]: ...
@overload
def rate(puzzles: Numbers, /, *, columns: Names = ..., **options: Unpack[Worded]) -> Any: ...
def rate(puzzles: object, /, *, columns: Names = GRADED, **options: Unpack[Worded]) -> Any:
    """The same as `solve`, with the grades or whatever other `columns` are named."""
    return _survey("rate", puzzles, {**options, "columns": columns})


def explain(
    puzzle: Puzzle | Numbers, /, *, up_to: float | None = None, hardest: bool = False, **options: Unpack[Grading]
) -> Explanation:
    """The solving path: all of it, the steps before one that rates above `up_to`, or the `hardest` alone.

    Raises ValueError unless the puzzle has exactly one solution.
    """
    text = _grids.one_puzzle("explain", puzzle, options.get("rules"))
    row, steps = _native.explain(text, ("explain", {**options, "up_to": up_to, "hardest": hardest}))
    ungraded = dict.fromkeys(["level", "rating", "technique", "effort"])
    return build(Explanation, {**ungraded, **row, "steps": [build(Step, step) for step in json.loads(steps)]})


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
    texts, given, is_bulk = _grids.answered("check", puzzles, answers, options.get("rules"))
    verdicts = _native.check(texts, given, ("check", dict(options)))
    return verdicts if is_bulk else verdicts[0]


def read(
    *files: FilePath, columns: Names = "solution", strict: bool = True, **options: Unpack[WordedReading]
) -> Iterator[Row]:
    """The rows of any files that the command reads, lazily.

    The `columns` are worked out afresh. Otherwise the level, rating and technique are the file's own.
    A bad record raises ValueError or, unless `strict`, gives a warning and is left out.
    """
    stream = _native.survey({"files": [os.fspath(it) for it in files]}, ("read", {**options, "columns": columns}))
    return rows_of(stream, strict)


def hunt(
    count: int | None = None,
    *,
    clues: int | None = None,
    rating: Band | None = None,
    backtracks: Band | None = None,
    families: int | None = None,
    source: Source | None = None,
    seed: int | None = None,
    time_limit: float | None = None,
    memory: int | None = None,
    columns: Names | None = None,
    **options: Unpack[Worded],
) -> Iterator[Row]:
    """The rows of a hunt for few `clues`, a `rating` or `backtracks`, as they are found.

    The puzzles of one `family` are close relatives. It starts from those of `source` too, and does not repeat them.
    `time_limit` is in seconds and `memory` in bytes. Dropping the iterator stops its workers.
    """
    if columns is None:
        columns = GRADED if backtracks is None else "solution,backtracks"
    target = {"clues": clues, "rating": rating, "backtracks": backtracks}
    limits = {"count": count, "families": families, "time_limit": time_limit, "memory": memory}
    keywords = {**options, **target, **limits, "seed": seed_or_random(seed), "columns": columns}
    starts = None if source is None else _grids.files_or_rows("hunt", source, None)
    return rows_of(_native.hunt(starts, ("hunt", keywords)), strict=False)


def rows_of(stream: _native.Stream, strict: bool) -> Iterator[Row]:
    """A bad record raises ValueError or, unless `strict`, gives a warning and is left out."""
    for taken in iter(stream.take, []):
        for record in taken:
            if isinstance(record, dict):
                yield _with_claims(Row(**record))
            elif strict:
                raise ValueError(record)
            else:
                warnings.warn(record, stacklevel=2)


def _with_claims(row: Row) -> Row:
    if row.rating is None:
        row.level, row.technique = row.extra.get("level") or None, row.extra.get("technique") or None
        with contextlib.suppress(ValueError):
            row.rating = float(row.extra.get("rating", ""))
    return row
