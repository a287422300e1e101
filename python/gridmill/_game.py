"""A puzzle that is played move by move."""

import json
from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from . import _grids, _native
from ._puzzles import Numbers, Puzzle
from ._rows import Step, build

#: "wrong" breaks no rule in plain sight, and is made. "illegal" does or fills no blank, and is not made.
MoveVerdict: TypeAlias = Literal["ok", "wrong", "illegal"]
_Mark: TypeAlias = tuple[str, str]


class Game:
    """A position that keeps its candidates. It can be copied and pickled.

    Raises ValueError unless the puzzle has exactly one solution.
    """

    def __init__(
        self, puzzle: Puzzle | Numbers, /, *, rules: str | None = None, scale: Literal["se", "sukaku"] = "se"
    ) -> None:
        self._start = (_grids.one_puzzle("Game", puzzle, rules), rules, scale)
        self._moves: list[tuple[_Mark | None, list[_Mark]]] = []
        self._open()

    def _open(self) -> None:
        text, rules, scale = self._start
        self._game = _native.Game(text, ("Game", {"rules": rules, "scale": scale}))
        for move in self._moves:
            self._game.play(*move)

    def __getstate__(self) -> tuple[Any, ...]:
        return self._start, list(self._moves)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._start, self._moves = state
        self._open()

    @property
    def board(self) -> str:
        """A character for each cell, in reading order, and a dot for a blank."""
        return self._game.board()

    @property
    def candidates(self) -> dict[str, list[int | str]]:
        """The digits that each blank may still hold, as in {"r1c1": [2, 5]}. A blank with none is left out."""
        by_cell: dict[str, list[int | str]] = {}
        for candidate in json.loads(self._game.candidates()):
            by_cell.setdefault(candidate["cell"], []).append(candidate["digit"])
        return by_cell

    @property
    def solved(self) -> bool:
        """Whether the board is the solution."""
        return self._game.is_solved()

    def hint(self) -> Step | None:
        """The easiest step from this position, or None if it is solved. After a wrong move, raises ValueError."""
        step = json.loads(self._game.hint())
        return None if step is None else build(Step, step)

    def apply(self, step: Step | Mapping[str, Any]) -> MoveVerdict:
        """Does what a step of `hint` or `explain` says, as one move."""
        places, removes = (step.places, step.removes) if isinstance(step, Step) else (step["places"], step["removes"])
        placement = (places["cell"], str(places["digit"])) if places else None
        return self._play(placement, [(it["cell"], str(it["digit"])) for it in removes])

    def place(self, cell: str, digit: int | str) -> MoveVerdict:
        """Writes a digit into a cell such as "r4c7", and rubs out the candidates that it rules out."""
        return self._play((cell, str(digit)), [])

    def remove(self, cell: str, digit: int | str) -> MoveVerdict:
        """Rubs out one candidate."""
        return self._play(None, [(cell, str(digit))])

    def undo(self) -> bool:
        """Takes back the latest move that was made. Returns whether there was one."""
        del self._moves[-1:]
        return self._game.undo()

    def _play(self, placement: _Mark | None, removals: list[_Mark]) -> MoveVerdict:
        verdict = self._game.play(placement, removals)
        if verdict != "illegal":
            self._moves.append((placement, removals))
        return verdict

    def _repr_svg_(self) -> str:
        return self._game.svg()
