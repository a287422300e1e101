"""Puzzles that are made as they are asked for."""

import operator
import os
import secrets
from collections import deque
from collections.abc import Mapping
from typing import Any, Self, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._keywords import Names, Order, WordedOrder
from ._rows import Row

GRADED = "solution,level,rating,technique"


def seed_or_random(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else seed


class _Order:
    """An order and how far it has come. A copy in another process goes on from there, with its own workers."""

    #: The seed, which was drawn if none was given.
    seed: int
    #: The `start` that goes on from here.
    next_id: int

    def __init__(self, function: str, seed: int | None, start: int, keywords: Mapping[str, Any]) -> None:
        if seed is None and keywords["shard"] is not None:
            raise ValueError(f"{function}() needs a seed with a shard, so that all shards belong to one order")
        self.seed, self.next_id = seed_or_random(seed), start
        self._function, self._keywords = function, keywords
        self._process: int | None = None
        self._open()

    def _open(self) -> _native.Stream:
        if self._process != os.getpid():
            keywords = {**self._keywords, "seed": self.seed, "start": self.next_id}
            self._stream = _native.generate((self._function, keywords))
            self._taken: deque[Any] = deque()
            self._process = os.getpid()
        return self._stream

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_stream": None, "_taken": None, "_process": None}

    def __iter__(self) -> Self:
        return self


class Rows(_Order):
    """The iterator of `generate`. Dropping it stops its workers."""

    def __next__(self) -> Row:
        stream = self._open()
        if not self._taken:
            self._taken.extend(stream.take())
        if not self._taken:
            raise StopIteration
        fields = self._taken.popleft()
        self.next_id = fields["id"] + 1
        return Row(**fields)


class Batches(_Order):
    """The iterator of `batches`. Dropping it stops its workers."""

    def __init__(self, size: int, seed: int | None, start: int, keywords: Mapping[str, Any]) -> None:
        kind, self._cells, own_parts = _native.kind(("batches", {"rules": keywords.get("rules")}))
        if own_parts:
            raise ValueError(
                f"batches() argument 'rules': an array has no place for the {' and '.join(own_parts)} of a "
                f"{kind} puzzle; generate() gives whole rows"
            )
        super().__init__("batches", seed, start, keywords)
        self._size = operator.index(size)
        if not 0 < self._size < 2**40:
            raise ValueError(f"batches() argument 'size': {size} is out of range")

    def __next__(self) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
        grids, last_id = self._open().take_cells(self._size)
        if not grids[0]:
            raise StopIteration
        self.next_id = self.next_id if last_id is None else last_id + 1
        puzzles, solutions = (np.frombuffer(it, np.uint8).reshape(-1, self._cells) for it in grids)
        return puzzles, solutions


def generate(
    count: int | None = None,
    *,
    seed: int | None = None,
    shard: tuple[int, int] | None = None,
    start: int = 1,
    columns: Names | None = None,
    **order: Unpack[WordedOrder],
) -> Rows:
    """The rows of an order, lazily. With no count, here or for each level, they never end.

    `shard=(k, n)` is the kth of n consecutive slices of the ids, from 0. `start` leaves out the ids
    below it, at no cost. Only what the `columns` need is worked out: "solution" spares the grading.
    By default the rows are graded, unless the order is for `backtracks`.
    """
    if columns is None:
        columns = GRADED if order.get("backtracks") is None else "solution,backtracks"
    return Rows("generate", seed, start, {**order, "count": count, "shard": shard, "columns": columns})


def batches(
    size: int,
    *,
    count: int | None = None,
    seed: int | None = None,
    shard: tuple[int, int] | None = None,
    start: int = 1,
    **order: Unpack[Order],
) -> Batches:
    """The puzzles of `generate` and their solutions, as uint8 arrays of `size` rows.

    A cell is its digit, 0 for a blank or 10 for a star. If there is a `count` of puzzles, the last
    batch may be short. A kind whose puzzles have rules of their own, as jigsaws do, raises ValueError.
    """
    if "columns" in order:
        raise TypeError("batches() got an unexpected keyword argument 'columns'")
    return Batches(size, seed, start, {**order, "count": count, "shard": shard})
