"""The jobs that write files."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, Unpack

import numpy as np

from . import _grids, _keywords, _native
from ._keywords import FilePath
from ._rows import Row
from ._streams import seed_or_random

#: A file, some files, some rows or an array of puzzles.
Source: TypeAlias = FilePath | Sequence[FilePath] | Iterable[Row | Mapping[str, Any]] | np.ndarray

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


def book(source: Source, output: FilePath, **options: Unpack[_keywords.Book]) -> BookSummary:
    """Lays out a print-ready PDF. `front` and `back` are texts, and `headings` is by level or kind.

    Bad records are left out, with a warning.
    """
    given = _grids.files_or_rows("book", source, options.get("rules"))
    # One text is one page, and no list with commas.
    lone = {name: [text] for name, text in options.items() if name in ("front", "back") and isinstance(text, str)}
    puzzles, pages, problems = _native.book(given, os.fspath(output), ("book", {**options, **lone}))
    _warn(problems)
    return BookSummary(puzzles, pages)


def _warn(problems: list[str]) -> None:
    for problem in problems:
        warnings.warn(problem, stacklevel=3)
