"""A Sudoku factory: it makes, solves, grades, explains and marks puzzles of every size and variant.

The keywords are the options of the `gridmill` command, and a seed gives the same rows as it does there.
"""

from ._game import Game, MoveVerdict
from ._jobs import (
    BookSummary,
    DatasetSummary,
    DedupeSummary,
    VerifySummary,
    book,
    dataset,
    dedupe,
    draw,
    stats,
    verify,
)
from ._native import VERSION as __version__
from ._puzzles import check, explain, hunt, rate, read, solutions, solve
from ._rows import Explanation, Row, Step, Verdict
from ._streams import Batches, Rows, batches, generate
from ._training import reward, score

__all__ = [
    "Batches",
    "BookSummary",
    "DatasetSummary",
    "DedupeSummary",
    "Explanation",
    "Game",
    "MoveVerdict",
    "Row",
    "Rows",
    "Step",
    "Verdict",
    "VerifySummary",
    "__version__",
    "batches",
    "book",
    "check",
    "dataset",
    "dedupe",
    "draw",
    "explain",
    "generate",
    "hunt",
    "rate",
    "read",
    "reward",
    "score",
    "solutions",
    "solve",
    "stats",
    "verify",
]
