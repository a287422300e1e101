"""From the forms in which callers hold grids to text, which the library reads."""

import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any, TypeAlias

import numpy as np

from . import _native
from ._rows import Row

#: The last stands for any number that is no symbol.
SYMBOLS = b".123456789ABCDEFG#"
SYMBOLS_WITH_STAR = b".123456789S#"
#: How Python and pandas print an empty field.
EMPTY = {"None", "nan", "<NA>", "NaT"}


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
    except (TypeError, ValueError):
        return None
    return array if array.dtype.kind in "iuf" and array.ndim > 0 else None


def well_formed(text: str) -> str:
    """`text` without lone surrogates, which UTF-8 cannot hold."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def field_text(value: Any) -> str:
    """A value of a row, as a file would have it."""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    text = str(value.tolist() if hasattr(value, "tolist") else value)
    return "" if text in EMPTY else well_formed(text)


def as_row(function: str, value: Any, rules: object, place: int) -> Row | None:
    """The row whose columns `value` has, if it has any. A pandas Series may be a row or a list of puzzles."""
    is_mapping = isinstance(value, Mapping)
    if not is_mapping and not (hasattr(value, "keys") and all(isinstance(it, str) for it in value.keys())):  # noqa: SIM118
        return None
    columns = [(field_text(name), field_text(field)) for name, field in dict(value).items()]
    if values := _native.row(columns, place, (function, {"rules": rules})):
        return Row(**values)
    if is_mapping:
        raise ValueError(f"{function}() got a mapping with no 'puzzle' among its keys {list(value)[:10]}")
    return None


def frame_rows(value: Any) -> Any:
    """The rows of a data frame of pandas, Polars or Arrow. Anything else stays as it is."""
    if hasattr(value, "iterrows"):
        return value.to_dict("records") if numbers(value) is None else value
    if hasattr(value, "iter_rows"):
        return value.to_dicts() if numbers(value) is None else value
    return value.to_pylist() if hasattr(value, "to_pylist") else value


def puzzle_texts(function: str, puzzles: Any, rules: object, place: int = 0) -> tuple[Texts, bool]:
    """The text of each puzzle, and whether they came in bulk. `place` is theirs in an outer list."""
    if isinstance(puzzles, str):
        return [str(puzzles)], False
    if isinstance(puzzles, Row):
        # A classic row does not spell out its rules, and the keyword must not replace them.
        return [f"9x9 {puzzles}" if rules is not None and puzzles.rules == "9x9" else str(puzzles)], False
    puzzles = frame_rows(puzzles)
    if row := as_row(function, puzzles, rules, place):
        return puzzle_texts(function, row, rules)
    if (array := numbers(puzzles)) is not None:
        kind, cells, _ = _native.kind((function, {"rules": rules}))
        symbols = SYMBOLS_WITH_STAR if kind == "stars-and-stripes" else SYMBOLS
        if array.ndim > 1 and math.prod(array.shape[1:]) == cells:
            return spelled(array, symbols), True
        if array.size == cells:
            return spelled(array[np.newaxis], symbols), False
        raise ValueError(f"{function}() got an array of shape {array.shape}, and a {kind} puzzle has {cells} cells")
    if isinstance(puzzles, bytes) or not isinstance(puzzles, Iterable):
        found = type(puzzles).__name__
        raise TypeError(f"{function}() takes a str, a Row, a mapping, an array or a list of them, not {found}")
    items = list(puzzles)
    if set(map(type, items)) <= {str}:
        return items, True
    return [one_puzzle(function, it, rules, place) for place, it in enumerate(items)], True


def one_puzzle(function: str, puzzle: object, rules: object, place: int = 0) -> str:
    texts, is_bulk = puzzle_texts(function, puzzle, rules, place)
    if is_bulk:
        raise ValueError(f"{function}() got a list whose items are not one puzzle each")
    return str(texts) if isinstance(texts, Array) else texts[0]


def answer_text(answer: Any) -> str:
    """Whatever a model may have made. Only text and numbers can be right."""
    if isinstance(answer, bytes):
        return answer.decode(errors="replace")
    if isinstance(answer, str):
        return well_formed(answer)
    if (array := numbers(answer)) is not None:
        return str(np.where((array >= 0) & (array < 99) & (array % 1 == 0), array, 99).astype(int).tolist())
    if isinstance(answer, int | float | list | tuple | np.ndarray) or str(answer) in EMPTY:
        return str(answer)
    raise TypeError(f"an answer is a str, a list or an array, not {type(answer).__name__}")


def answer_texts(answers: object) -> Texts:
    if hasattr(answers, "__array__") and (array := numbers(answers)) is not None and array.ndim > 1:
        return spelled(array)
    if isinstance(answers, str | bytes | dict) or not isinstance(answers, Iterable):
        raise TypeError(f"a list of puzzles takes a list of answers, not {type(answers).__name__}")
    return [it if type(it) is str and it.isascii() else answer_text(it) for it in answers]


def answered(function: str, puzzles: object, answers: object, rules: object) -> tuple[Texts, Texts, bool]:
    """The texts of the puzzles and of as many answers, and whether they came in bulk."""
    texts, is_bulk = puzzle_texts(function, puzzles, rules)
    given = answer_texts(answers) if is_bulk else [answer_text(answers)]
    if len(given) != len(texts):
        raise ValueError(f"{function}() got {len(texts)} puzzles and {len(given)} answers")
    return texts, given, is_bulk


def columns_of(row: Row | Mapping[str, Any], number: int) -> list[tuple[str, str]]:
    """The columns of a row, as a file would have them. One without an id gets its `number`."""
    if isinstance(row, Row):
        own = {it.name: getattr(row, it.name) for it in fields(row) if it.name not in ("extra", "prompt")}
        own["techniques"] = row.techniques and "+".join(row.techniques)
        row = {**row.extra, **{name: value for name, value in own.items() if value is not None}}
    columns = [(field_text(name), field_text(value)) for name, value in row.items()]
    return columns if any(name.lower() == "id" for name, _ in columns) else [("id", str(number)), *columns]


def files_or_rows(function: str, source: object, rules: object) -> dict[str, Any]:
    """A path or some paths; or else puzzles, which as plain texts would be taken for paths."""
    if isinstance(source, str | os.PathLike):
        return {"files": [os.fspath(source)]}
    if isinstance(source, list | tuple) and source and all(isinstance(it, str | os.PathLike) for it in source):
        return {"files": [os.fspath(it) for it in source]}
    source = frame_rows(source)
    if isinstance(source, Row | Mapping):
        source = [source]
    if isinstance(source, Iterable) and not hasattr(source, "__array__") and not isinstance(source, bytes):
        source = list(source)
        if source and all(isinstance(it, Row | Mapping) for it in source):
            return {"table": [columns_of(row, number) for number, row in enumerate(source, 1)]}
    return {"texts": puzzle_texts(function, source, rules)[0]}
