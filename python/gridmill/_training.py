"""Rewards for a model's replies."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any, Unpack, overload

from . import _grids, _native
from ._keywords import Common
from ._puzzles import Numbers, Puzzle, Puzzles, check

RULE_COLUMNS = ("rules", "regions", "cages", "fault", "constraints")


def reward(completions: Sequence[Any], puzzle: Sequence[Any], **columns: Any) -> list[float]:
    """1.0 for each completion that solves its puzzle, and else 0.0. TRL's trainers call it as it is.

    A completion is a text, or the messages of a chat, of which the last of the assistant counts. Of the other
    `columns`, only those that hold rules are read. Each has a value for every puzzle, or is one text for all.
    """
    given = {name: columns[name] for name in RULE_COLUMNS if columns.get(name) is not None}
    lists = {name: [it] * len(puzzle) if isinstance(it, str) else it for name, it in given.items()}
    rows = [dict(zip(["puzzle", *lists], row, strict=True)) for row in zip(puzzle, *lists.values(), strict=True)]
    verdicts = check(rows if given else list(puzzle), [_reply(it) for it in completions])
    if unsound := sum(it in ("no-solution", "many-solutions") for it in verdicts):
        message = f"{unsound} of the puzzles have not exactly one solution; pass the columns with their rules too"
        warnings.warn(message, stacklevel=2)
    return [float(it == "ok") for it in verdicts]


def _reply(completion: Any) -> Any:
    """The text of a completion that may be a chat."""
    messages = [completion] if isinstance(completion, Mapping) else completion
    if not isinstance(messages, list | tuple) or not all(isinstance(it, Mapping) for it in messages):
        return completion
    contents = [it.get("content") for it in messages if it.get("role", "assistant") == "assistant"]
    content = contents[-1] if contents else None
    if isinstance(content, list):
        return "".join(part.get("text", "") for part in content)
    return content


@overload
def score(puzzles: Puzzle, replies: object, /, **options: Unpack[Common]) -> float: ...
@overload
def score(puzzles: Puzzles, replies: object, /, **options: Unpack[Common]) -> list[float]: ...
@overload
def score(puzzles: Numbers, replies: object, /, **options: Unpack[Common]) -> Any: ...
def score(puzzles: object, replies: object, /, **options: Unpack[Common]) -> Any:
    """The share of a puzzle's blanks that a reply has right; for many puzzles and as many replies, a list of those.

    It reads a reply as `check` does. One with no grid gets 0.0, and so does any reply to an unsound puzzle.
    """
    texts, given, is_bulk = _grids.answered("score", puzzles, replies, options.get("rules"))
    scores = _native.score(texts, given, ("score", dict(options)))
    return scores if is_bulk else scores[0]
