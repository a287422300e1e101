"""The keywords that each function takes. Each means what the command's option of that name does."""

import os
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any, Literal, TypeAlias, TypedDict

import numpy as np

from ._rows import Row

FilePath: TypeAlias = str | os.PathLike[str]
#: A list, or a text with commas.
Names: TypeAlias = str | Iterable[str]
#: 4.2, "3.5-3.9", "9.0-" or (9.0, None).
Band: TypeAlias = str | float | tuple[float | None, float | None]
#: A file, some files, some rows, a data frame or an array of puzzles.
Source: TypeAlias = FilePath | Sequence[FilePath] | Iterable[Row | Mapping[str, Any]] | np.ndarray


class Common(TypedDict, total=False):
    rules: str | None
    threads: int | None


class Grading(Common, total=False):
    scale: Literal["se", "sukaku"]
    level_set: Literal["standard", "newspaper", "week", "kids"]
    levels_file: FilePath


class Worded(Grading, total=False):
    lang: str
    labels: FilePath


class Order(Grading, total=False):
    level: Names | Mapping[str, int]
    rating: Band | list[Band] | Mapping[str, int]
    backtracks: Band
    hardest: Names
    needs: Names
    avoid: Names
    clues: int | str | tuple[int, int]
    same_clues: bool
    symmetry: str
    pattern: FilePath
    minimal: bool
    balanced: bool
    fill: str
    method: Literal["erase", "reveal", "scatter", "deduce"]
    attempts: int
    depth: int
    from_date: str | date
    to_date: str | date
    days: Names


class Reading(Grading, total=False):
    puzzle_column: str | int
    input_format: str
    encoding: str


class WordedOrder(Order, Worded, total=False):
    pass


class WordedReading(Reading, Worded, total=False):
    pass


class Verify(Reading, total=False):
    minimal: bool
    balanced: bool
    rules_needed: bool
    symmetry: str
    grades: bool
    answer_column: str | int
    verdicts: FilePath
    force: bool


class Dedupe(WordedReading, total=False):
    columns: Names
    dropped: FilePath
    force: bool


class Draw(WordedReading, total=False):
    format: Literal["svg", "png", "pdf"]
    size: str
    dpi: int
    from_date: str | date
    credit: str
    words: FilePath
    outlines: bool
    renumber: bool
    symbols: Literal["digits", "letters", "shapes"]
    font: FilePath
    bold_font: FilePath
    regrade: bool
    force: bool


class Dataset(WordedOrder, WordedReading, total=False):
    split: str
    test_level: Names
    test_rating: Band | list[Band]
    group_by: str
    keep_apart: str
    augment: int
    by_level: bool
    layout: str
    format: str
    compress: Literal["gz", "zst"]
    columns: Names
    keep_columns: bool
    blank: Literal[".", "0"]
    time_limit: float
    force: bool


class Section(TypedDict, total=False):
    puzzles: FilePath | Sequence[FilePath]
    heading: str
    introduction: FilePath
    text: str


class Book(WordedReading, total=False):
    sections: Sequence[Section]
    title: str
    subtitle: str
    author: str
    copyright: str
    headings: dict[str, str]
    front: Sequence[str]
    back: Sequence[str]
    logo: FilePath
    running_head: str
    dividers: bool
    words: FilePath
    index: FilePath
    sort: Literal["level", "ramp", "file"]
    printer: Literal["kdp", "lulu"]
    paper: Literal["white", "cream"]
    trim: str
    per_page: int
    large_print: bool
    answers: bool
    answers_per_page: int
    symbols: Literal["digits", "letters", "shapes"]
    font: FilePath
    bold_font: FilePath
    cover: FilePath
    blurb: str
    colour: str
    cover_image: FilePath
    title_over_image: bool
    regrade: bool
    force: bool
