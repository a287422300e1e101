"""A puzzle keeps its rules in every form that it takes, and no answer is right for one that has lost them."""

import csv
import dataclasses
import json
import os
import signal
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gridmill
import numpy as np
import pytest

KINDS = ["classic", "x", "6x6", "16x16", "killer", "6x6+jigsaw+killer", "earthquake", "samurai", "stars-and-stripes"]
ROW = next(gridmill.generate(seed=1))
KILLER = next(gridmill.generate(seed=1, rules="killer", level="easy"))
Command = Callable[[str], list[dict[str, str]]]


class Series:
    """What a row and a column of pandas have in common: keys, without being a mapping."""

    def __init__(self, fields: dict[Any, Any]) -> None:
        self.keys, self.fields = fields.keys, fields

    def __getitem__(self, key: Any) -> Any:
        return self.fields[key]

    def __iter__(self) -> Any:
        return iter(self.fields.values())


def test_every_shared_reply_gets_its_verdict() -> None:
    lines = Path(__file__).parents[2].joinpath("tests/data/answers.jsonl").read_text().splitlines()
    rows = [json.loads(line) for line in lines]
    verdicts = gridmill.check(rows, [row["reply"] for row in rows])
    assert [verdict == "ok" for verdict in verdicts] == [row["right"] for row in rows]
    assert [gridmill.check(row["puzzle"], row["reply"], rules=row["rules"]) for row in rows] == verdicts


def test_no_answer_is_right_for_an_unsound_puzzle() -> None:
    puzzles = [KILLER.puzzle, "11" + "." * 79, ROW.puzzle, "9x9+x " + ROW.puzzle]
    verdicts = ["many-solutions", "no-solution", "ok", "no-solution"]
    assert [gridmill.check(puzzle, ROW.solution) for puzzle in puzzles] == verdicts
    assert gridmill.check(puzzles * 700, [ROW.solution] * 2800) == verdicts * 700
    assert gridmill.check(np.zeros((3, 81)), [ROW.solution, KILLER.solution, None]) == ["many-solutions"] * 3
    assert [gridmill.check(KILLER, it.solution) for it in [KILLER, ROW]] == ["ok", "broken-rule"]


def test_each_of_many_puzzles_is_marked_with_its_own_proof() -> None:
    puzzles, solutions = next(gridmill.batches(2500, seed=1))
    puzzles[::7] = 0
    wanted = ["ok" if place % 7 else "many-solutions" for place in range(2500)]
    assert gridmill.check(puzzles, solutions) == gridmill.check(puzzles, solutions, threads=1) == wanted


def test_a_repeated_puzzle_is_proven_once() -> None:
    def seconds(count: int) -> float:
        start = time.process_time()
        assert gridmill.check([str(KILLER)] * count, [KILLER.solution] * count) == ["ok"] * count
        return time.process_time() - start

    assert seconds(2000) < 200 * seconds(1)


def test_ctrl_c_ends_the_proofs() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    lines = Path(__file__).parents[2].joinpath("data/puzzles/hardest.txt").read_text().split("\n")
    hard = next(line.split()[0] for line in lines if not line.startswith("#"))
    # The spaces make each a text of its own.
    puzzles = [" " * (n // 1000) + hard + " " * (n % 1000) for n in range(100_000)]
    start = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
        gridmill.check(puzzles, [""] * len(puzzles), threads=1)
    assert time.monotonic() - start < 10


@pytest.mark.parametrize("rules", KINDS)
def test_a_mapping_with_a_rows_columns_is_a_puzzle(command: Command, rules: str) -> None:
    [text] = command(f"generate -n 1 --seed 1 --rules {rules} --level easy")
    row = next(gridmill.generate(1, seed=1, rules=rules, level="easy"))
    with_none = dataclasses.asdict(row) | {"reply": ROW.puzzle}
    with_nan = {name: float("nan") if value is None else value for name, value in with_none.items()}
    forms: list[Any] = [text, with_none, with_nan, Series(with_nan)]
    assert [gridmill.check(form, row.solution) for form in forms] == ["ok"] * 4
    assert gridmill.check(forms, [row.solution] * 4) == ["ok"] * 4
    assert [gridmill.rate(form) for form in forms] == [row] * 4
    explanation = gridmill.explain(text)
    assert gridmill.solve(dataclasses.asdict(explanation)) == gridmill.solve(row)


def test_a_mapping_is_read_as_a_row_of_a_file_is() -> None:
    cells = np.array([int(it) for it in ROW.puzzle.replace(".", "0")])
    for form in [{"quizzes": ROW.puzzle}, {"puzzle": cells}, {"Puzzle": cells.reshape(9, 9).tolist()}]:
        assert gridmill.solve(form).solution == ROW.solution
    assert gridmill.check({"puzzle": None, "cages": KILLER.cages, "reply": ROW.solution}, ROW.solution) == "broken-rule"
    assert gridmill.check(Series({"a": ROW.puzzle, "b": ROW.puzzle}), [ROW.solution, ""]) == ["ok", "no-answer"]
    for words, bad in [
        ("no 'puzzle' among its keys", {"reply": ROW.solution}),
        ("puzzle 1: .*needs its cages", {"rules": "killer", "puzzle": KILLER.puzzle}),
        ("puzzle 1: .*thermo", {"rules": "thermo", "puzzle": ROW.puzzle}),
        ("puzzle 1: ", {"puzzle": None, "reply": ROW.solution}),
    ]:
        with pytest.raises(ValueError, match=words):
            gridmill.check([{"puzzle": ROW.puzzle}, bad], [ROW.solution] * 2)


def test_mappings_make_a_book_and_a_dataset(command: Command, tmp_path: Path) -> None:
    rows = command("generate -n 6 --seed 1 --rules 6x6+killer --level easy")
    with pytest.warns(UserWarning, match="pages"):
        assert gridmill.book(rows, tmp_path / "a.pdf").puzzles == 6
    gridmill.dataset(tmp_path / "set", source=rows, split="5/1", seed=1)
    written = [row for path in tmp_path.glob("set/*.csv") for row in csv.DictReader(path.read_text().splitlines())]
    assert sorted(row["cages"] for row in written) == sorted(row["cages"] for row in rows)


def test_the_keyword_does_not_replace_the_rules_of_a_row() -> None:
    assert gridmill.check([ROW, KILLER], [ROW.solution, KILLER.solution], rules="x") == ["ok", "ok"]
    assert gridmill.solve(ROW, rules="6x6") == gridmill.solve(ROW)
    assert gridmill.solve({"puzzle": ROW.puzzle}, rules="x").rules == "9x9+x"


@pytest.mark.parametrize(
    ("rules", "parts"),
    [("killer", "cages"), ("jigsaw", "regions"), ("earthquake", "fault"), ("6x6+jigsaw+killer", "regions and cages")],
)
def test_batches_refuse_what_an_array_cannot_hold(rules: str, parts: str) -> None:
    with pytest.raises(ValueError, match=f"no place for the {parts} of"):
        gridmill.batches(4, rules=rules)
