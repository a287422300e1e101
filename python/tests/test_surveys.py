from dataclasses import asdict, replace
from xml.etree import ElementTree

import gridmill
import pytest


class Frame:
    """What gridmill uses of a data frame of pandas."""

    def __init__(self, rows):
        self.rows = rows

    def iterrows(self):
        return enumerate(self.rows)

    def to_dict(self, form):
        return {"records": self.rows}[form]


def made(count, **order):
    return list(gridmill.generate(count, seed=1, **order))


def test_a_hunt_is_the_commands_and_can_start_from_rows(command):
    theirs = command("hunt --clues 21 -n 6 --families 2 --seed 1")
    ours = list(gridmill.hunt(6, clues=21, families=2, seed=1))
    assert [(row.puzzle, row.family) for row in ours] == [(row["puzzle"], row["family"]) for row in theirs]
    more = list(gridmill.hunt(4, clues=21, families=2, source=ours, seed=2))
    assert {row.family for row in more} == {row.family for row in ours} and len(gridmill.dedupe(ours + more)) == 10
    with pytest.raises(TypeError, match="one of clues, rating and backtracks"):
        gridmill.hunt(1)


def test_verify_checks_the_columns_of_rows_and_of_frames():
    rows = made(3, level="easy") + made(1, rules="6x6+killer")
    assert gridmill.verify(rows, grades=True) == gridmill.VerifySummary(4, 0, {}, [])
    spoilt = [asdict(replace(rows[0], solution=rows[1].solution)), asdict(replace(rows[1], rating=9.0)), asdict(rows[2])]
    found = gridmill.verify(Frame(spoilt), grades=True)
    assert not found and (found.good, found.faults) == (1, {"wrong-solution": 1, "wrong-rating": 1})
    assert [it.split(":")[0] for it in found.problems] == ["puzzle 0", "puzzle 1"]


def test_stats_and_dedupe_count_and_compare(command, tmp_path):
    command("generate -n 2 --seed 1 --level easy,hard -o old.csv")
    rows = made(4, level="easy,hard")
    assert gridmill.stats(rows, only="levels") == {"puzzles": 4, "bad": 0, "levels": {"easy": 2, "hard": 2}}
    mirrored = [replace(row, puzzle=row.puzzle[::-1], solution=None) for row in rows]
    kept = gridmill.dedupe(rows + mirrored, against=tmp_path / "old.csv")
    assert [(row.id, row.puzzle, row.level) for row in kept] == [(row.id, row.puzzle, row.level) for row in rows[2:]]
    assert gridmill.dedupe(rows + mirrored, tmp_path / "new.csv") == gridmill.DedupeSummary(4, 4)
    assert [row.puzzle for row in gridmill.read(tmp_path / "new.csv")] == [row.puzzle for row in rows]


def test_pictures_are_the_commands_and_a_row_draws_itself(command, tmp_path):
    command("generate -n 2 --seed 1 --rules killer -o killers.csv")
    command("draw killers.csv --size 100mm -o theirs")
    rows = made(2, rules="killer")
    assert gridmill.draw(rows, tmp_path / "ours", size="100mm") == 2
    name = "solution-000002.svg"
    assert (tmp_path / "ours" / name).read_text() == (tmp_path / "theirs" / name).read_text()
    for drawn in [rows[0], gridmill.Game(rows[0]), gridmill.solve("." * 81)]:
        assert ElementTree.fromstring(drawn._repr_svg_()).tag.endswith("svg")


def test_a_dataset_keeps_the_ids_and_the_families_of_a_frame(tmp_path):
    frame = Frame([{"id": f"p{row.id}", "puzzle": row.puzzle, "family": row.id % 2} for row in made(6)])
    gridmill.dataset(tmp_path, source=frame, split="1/1")
    test = list(gridmill.read(tmp_path / "test.csv"))
    assert len({row.family for row in test}) == 1 and {row.id for row in test} in [{"p1", "p3", "p5"}, {"p2", "p4", "p6"}]


def test_solutions_are_counted_and_listed_up_to_a_limit():
    assert [gridmill.solve("." * 16, rules="4x4", limit=it).solutions for it in [1, 50, 1000]] == [2, 50, 288]
    assert len(set(gridmill.solutions("." * 16, 1000, rules="4x4"))) == 288
    assert gridmill.solutions("11" + "." * 79, 5) == []
