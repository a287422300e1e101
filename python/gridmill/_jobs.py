"""The jobs that write files, or that sum up a source."""

import json
import os
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Unpack, overload

from . import _grids, _keywords, _native
from ._keywords import FilePath, Names, Source
from ._puzzles import rows_of
from ._rows import Row
from ._streams import seed_or_random

SPLITS = ("train", "validation", "test")


@dataclass(slots=True)
class DatasetSummary:
    """What went into a dataset."""

    seed: int
    #: How many each split has.
    puzzles: dict[str, int]
    #: The same with the disguised copies.
    rows: dict[str, int]
    #: Whether the time limit ended the order.
    cut_short: bool


@dataclass(slots=True)
class BookSummary:
    """What went into a book."""

    puzzles: int
    pages: int


@dataclass(slots=True)
class DedupeSummary:
    """How many puzzles were written, and how many repeated earlier ones."""

    kept: int
    dropped: int


@dataclass(slots=True)
class VerifySummary:
    """What verifying found. It is true if no record is bad."""

    good: int
    #: The faulty puzzles, and the records that could not be read.
    bad: int
    #: How often each check failed, as in {"not-minimal": 2}.
    faults: dict[str, int]
    #: The place and the cause of each bad record.
    problems: list[str]

    def __bool__(self) -> bool:
        return self.bad == 0


def dataset(
    folder: FilePath,
    count: int | None = None,
    *,
    source: Source | None = None,
    seed: int | None = None,
    **options: Unpack[_keywords.Dataset],
) -> DatasetSummary:
    """Writes splits that share no solution grid, and their card: of an order, or of the `source`.

    Bad records are left out, with a warning.
    """
    puzzles = None if source is None else _grids.files_or_rows("dataset", source, options.get("rules"))
    seed = seed_or_random(seed)
    keywords = ("dataset", {**options, "count": count, "seed": seed})
    (sizes, rows, cut_short, near_copies), problems = _native.dataset(os.fspath(folder), puzzles, keywords)
    if near_copies:
        problems.append(f"{near_copies} held-out puzzles are nearly training puzzles, as keep_apart='puzzle' allows")
    _warn(problems)
    if not any(sizes):
        raise ValueError("there is no puzzle to make a dataset of")
    return DatasetSummary(seed, dict(zip(SPLITS, sizes, strict=True)), dict(zip(SPLITS, rows, strict=True)), cut_short)


def book(source: Source | None, output: FilePath, **options: Unpack[_keywords.Book]) -> BookSummary:
    """Lays out a print-ready PDF. `front` and `back` are texts in Markdown, and `headings` is by level or kind.

    With `sections`, which are like those of a recipe, the source is None. Bad records are left out, with a warning.
    """
    given = {"files": []} if source is None else _grids.files_or_rows("book", source, options.get("rules"))
    # One text is one page, and no list with commas.
    lone = {name: [text] for name, text in options.items() if name in ("front", "back") and isinstance(text, str)}
    puzzles, pages, problems = _native.book(given, os.fspath(output), ("book", {**options, **lone}))
    _warn(problems)
    return BookSummary(puzzles, pages)


def draw(source: Source, folder: FilePath, **options: Unpack[_keywords.Draw]) -> int:
    """Fills a folder with a picture of each puzzle and of each solution, and returns how many puzzles it drew.

    Bad records are left out, with a warning.
    """
    given = _grids.files_or_rows("draw", source, options.get("rules"))
    drawn, problems = _native.draw(given, os.fspath(folder), ("draw", dict(options)))
    _warn(problems)
    return drawn


def verify(source: Source, **options: Unpack[_keywords.Verify]) -> VerifySummary:
    """Checks, by a second solver, that each puzzle has exactly one solution and that its columns are true."""
    given = _grids.files_or_rows("verify", source, options.get("rules"))
    (puzzles, faulty, bad, graded, faults), problems = _native.verify(given, ("verify", dict(options)))
    if options.get("grades") and puzzles and not graded:
        raise ValueError("no puzzle has a rating or a level to check; rate() adds them")
    return VerifySummary(puzzles - faulty, bad, dict(faults), problems)


def stats(source: Source, *, only: Names | None = None, **options: Unpack[_keywords.Reading]) -> dict[str, Any]:
    """The counts of `puzzles` and of `bad` records, and a histogram for each topic, as in {"levels": {"easy": 5}}."""
    given = _grids.files_or_rows("stats", source, options.get("rules"))
    histograms, problems = _native.stats(given, ("stats", {**options, "only": only}))
    _warn(problems)
    return dict(json.loads(histograms))


@overload
def dedupe(
    source: Source, *, against: FilePath | Sequence[FilePath] = ..., **options: Unpack[_keywords.Dedupe]
) -> list[Row]: ...
@overload
def dedupe(
    source: Source, output: FilePath, *, against: FilePath | Sequence[FilePath] = ..., **options: Unpack[_keywords.Dedupe]
) -> DedupeSummary: ...
def dedupe(
    source: Source,
    output: FilePath | None = None,
    *,
    against: FilePath | Sequence[FilePath] = (),
    **options: Unpack[_keywords.Dedupe],
) -> list[Row] | DedupeSummary:
    """Keeps the first of all equivalent puzzles, unless a file in `against` has one.

    It writes those to `output`, or else returns their rows. Bad records are left out, with a warning.
    """
    given = _grids.files_or_rows("dedupe", source, options.get("rules"))
    earlier = [os.fspath(it) for it in ([against] if isinstance(against, str | os.PathLike) else against)]
    if output is None:
        return list(rows_of(_native.distinct(given, earlier, ("dedupe", dict(options))), strict=False))
    kept, dropped, problems = _native.dedupe(given, earlier, os.fspath(output), ("dedupe", dict(options)))
    _warn(problems)
    return DedupeSummary(kept, dropped)


def _warn(problems: list[str]) -> None:
    for problem in problems:
        warnings.warn(problem, stacklevel=3)
