"""From the forms in which callers hold grids to text, which the library reads."""

import math
import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from . import _native
from ._rows import Row

#: The last stands for any number that is no symbol.
SYMBOLS = b".123456789ABCDEFG#"
SYMBOLS_WITH_STAR = b".123456789S#"


@dataclass
class Array:
    """An array that the native half spells out. Making a string of each grid would take longer than marking it."""

    cells: bytes
    width: int
    symbols: bytes

    def __len__(self) -> int:
        return len(self.cells) // self.width

    def __str__(self) -> str:
        return self.cells.translate(self.symbols.ljust(256, b"#")).decode()


Texts: TypeAlias = list[str] | Array


def spelled(array: np.ndarray, symbols: bytes = SYMBOLS) -> Texts:
    """A text for each grid along the first axis."""
    if array.size == 0:
        return [""] * len(array)
    cells, stray = array.reshape(len(array), -1), len(symbols) - 1
    if cells.dtype != np.uint8:
        cells = np.where((cells >= 0) & (cells < stray) & (cells % 1 == 0), cells, stray).astype(np.uint8)
    return Array(cells.tobytes(), cells.shape[1], symbols)


def numbers(value: object) -> np.ndarray | None:
    """`value` as an array, if it is one or is lists of numbers that make one."""
    first = value
    while isinstance(first, list | tuple) and first:
        first = first[0]
    if not isinstance(first, int | float) and not hasattr(first, "__array__"):
        return None
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    return array if array.dtype.kind in "iuf" and array.ndim > 0 else None


def puzzle_texts(function: str, puzzles: object, rules: object) -> tuple[Texts, bool]:
    """The text of each puzzle, and whether they came in bulk."""
    if isinstance(puzzles, str | Row):
        return [str(puzzles)], False
    if (array := numbers(puzzles)) is not None:
        cells, kind = _native.cells((function, {"rules": rules}))
        symbols = SYMBOLS_WITH_STAR if kind == "stars-and-stripes" else SYMBOLS
        if array.ndim > 1 and math.prod(array.shape[1:]) == cells:
            return spelled(array, symbols), True
        if array.size == cells:
            return spelled(array[np.newaxis], symbols), False
        raise ValueError(f"{function}() got an array of shape {array.shape}, and a {kind} puzzle has {cells} cells")
    if isinstance(puzzles, bytes | dict) or not isinstance(puzzles, Iterable):
        raise TypeError(f"{function}() takes a str, a Row, an array or a list of them, not {type(puzzles).__name__}")
    return [it if type(it) is str else one_puzzle(function, it, rules) for it in puzzles], True


def one_puzzle(function: str, puzzle: object, rules: object) -> str:
    texts, is_bulk = puzzle_texts(function, puzzle, rules)
    if is_bulk:
        raise ValueError(f"{function}() got a list whose items are not one puzzle each")
    return str(texts) if isinstance(texts, Array) else texts[0]


def answer_text(answer: Any) -> str:
    """Whatever a model may have made. Only text and numbers can be right."""
    if isinstance(answer, bytes):
        return answer.decode(errors="replace")
    if isinstance(answer, str):
        return answer if answer.isascii() else answer.encode(errors="replace").decode()
    if (array := numbers(answer)) is not None:
        return str(np.where((array >= 0) & (array < 99) & (array % 1 == 0), array, 99).astype(int).tolist())
    if answer is None or isinstance(answer, int | float | list | tuple | np.ndarray):
        return str(answer)
    raise TypeError(f"check() takes an answer as a str, a list or an array, not {type(answer).__name__}")


def answer_texts(answers: object) -> Texts:
    if hasattr(answers, "__array__") and (array := numbers(answers)) is not None and array.ndim > 1:
        return spelled(array)
    if isinstance(answers, str | bytes | dict) or not isinstance(answers, Iterable):
        raise TypeError(f"check() takes a list of answers for a list of puzzles, not {type(answers).__name__}")
    return [it if type(it) is str and it.isascii() else answer_text(it) for it in answers]


def files_or_rows(function: str, source: object, rules: object) -> dict[str, Texts]:
    """A path or some paths; or else puzzles, which as plain texts would be taken for paths."""
    if isinstance(source, str | os.PathLike):
        return {"files": [os.fspath(source)]}
    if isinstance(source, list | tuple) and source and all(isinstance(it, str | os.PathLike) for it in source):
        return {"files": [os.fspath(it) for it in source]}
    return {"texts": puzzle_texts(function, source, rules)[0]}
