import dataclasses

import gridmill
import numpy as np
import pytest

KINDS = [
    *["classic", "4x4", "12x12", "6x6+killer", "jigsaw", "anti-king", "even-odd"],
    *["kropki", "6x6+thermo+sandwich"],
    *["samurai", "stars-and-stripes", "earthquake"],
]
ROW = next(gridmill.generate(seed=1))
GRID = np.array(list(map(int, ROW.solution))).reshape(9, 9)


@pytest.mark.parametrize("rules", KINDS)
def test_every_kind_is_solved_rated_explained_and_marked(rules):
    row = next(gridmill.generate(1, seed=1, rules=rules, level="easy"))
    assert gridmill.solve(row).solution == gridmill.solve(str(row)).solution == row.solution
    assert gridmill.rate([row]) == [row]
    explanation = gridmill.explain(row)
    assert max(step.rating for step in explanation.steps) == explanation.rating == row.rating
    assert sum(step.places is not None for step in explanation.steps) == row.puzzle.count(".")
    assert gridmill.check([row, row], [row.solution, row.puzzle]) == ["ok", "incomplete"]


@pytest.mark.parametrize("rules", ["classic", "4x4", "12x12", "stars-and-stripes"])
def test_arrays_are_one_puzzle_or_many_by_their_shape(rules):
    puzzles, solutions = next(gridmill.batches(4, count=4, seed=1, rules=rules, level="easy"))
    side = round(puzzles.shape[1] ** 0.5)
    rows = gridmill.solve(puzzles, rules=rules)
    assert gridmill.solve(puzzles.reshape(4, side, side).tolist(), rules=rules) == rows
    for one in [puzzles[0], puzzles[0].reshape(side, side), puzzles[0].astype(float).tolist()]:
        assert gridmill.solve(one, rules=rules) == rows[0]
        assert gridmill.check(one, solutions[0].reshape(side, side), rules=rules) == "ok"
    assert gridmill.check(puzzles, solutions.astype(np.int64), rules=rules) == ["ok"] * 4


def test_answers_of_any_type_get_a_verdict():
    stray = GRID.copy()
    stray.flat[ROW.puzzle.index(".")] = -3
    cases = [
        (GRID, "ok"),
        (GRID.tolist(), "ok"),
        (list(GRID), "ok"),
        (str(GRID), "ok"),
        (repr(GRID.astype(float)), "ok"),
        (ROW.solution.encode(), "ok"),
        (None, "no-answer"),
        ("\ud800", "no-answer"),
        (GRID[:8], "wrong-shape"),
        (GRID % 9 + 1, "changed-clue"),
        (stray, "broken-rule"),
    ]
    answers, verdicts = map(list, zip(*cases))
    assert [gridmill.check(ROW, answer) for answer in answers] == verdicts
    assert gridmill.check([ROW] * 1100, answers * 100) == verdicts * 100
    assert gridmill.check([ROW, ROW], np.stack([GRID, stray])) == ["ok", "broken-rule"]


def test_a_flawed_puzzle_is_an_answer_and_an_unreadable_one_an_error():
    assert [(it.solutions, it.rating) for it in gridmill.rate(["." * 81, "11" + "." * 79])] == [(2, None), (0, None)]
    assert gridmill.solve([]) == []
    for error, words, call in [
        (ValueError, "more than one solution", lambda: gridmill.explain("." * 81)),
        (ValueError, "puzzle 1: found 80 cells", lambda: gridmill.solve([ROW, ROW.puzzle[1:]])),
        (ValueError, "rules='6x6'", lambda: gridmill.solve("12" + "." * 34)),
        (ValueError, "shape", lambda: gridmill.rate(np.zeros((3, 80)))),
        (ValueError, "2 puzzles and 1 answers", lambda: gridmill.check([ROW, ROW], ["1"])),
        (TypeError, "not int", lambda: gridmill.solve(7)),
        (TypeError, "not object", lambda: gridmill.check(ROW, object())),
    ]:
        with pytest.raises(error, match=words):
            call()


@pytest.mark.parametrize("name", ["a.csv.zst", "a.jsonl", "a.parquet", "a.xlsx"])
def test_files_are_read_with_their_grades(command, tmp_path, name):
    command(f"generate -n 5 --seed 1 --rules 6x6+killer -o {name}")
    made = gridmill.generate(5, seed=1, rules="6x6+killer")
    unwritten = {"pearl": None, "diamond": None, "effort": None, "techniques": None, "extra": {}}
    read = [dataclasses.replace(row, **unwritten) for row in gridmill.read(tmp_path / name)]
    assert read == [dataclasses.replace(row, **unwritten) for row in made]


def test_a_bad_record_raises_or_warns(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text(f"puzzle,note\n{ROW.puzzle},mine\n{ROW.puzzle[1:]},short\n")
    with pytest.raises(ValueError, match="line 3"):
        list(gridmill.read(path))
    with pytest.warns(UserWarning, match="line 3"):
        assert [row.extra for row in gridmill.read(path, strict=False)] == [{"note": "mine"}]
    with pytest.raises(FileNotFoundError):
        list(gridmill.read(tmp_path / "missing.csv"))
