import copy
import pickle
import random
import re

import gridmill
import pytest

OLD = "9x9 4x4 6x6 12x12 x windoku jigsaw killer anti-knight anti-king non-consecutive samurai stars-and-stripes earthquake"
MARKED = "kropki kropki-pairs consecutive xv xv-pairs greater-than even-odd thermo arrow whispers renban quadruple sandwich"
KINDS = OLD.split() + [f"6x6+{it}" for it in [*MARKED.split(), "little-killer"]]
SMALL = {"rules": "4x4", "puzzle": "1.3..4.22.4..3.1"}


def first(kind, level="medium", **order):
    return next(gridmill.generate(1, seed=1, rules=kind, level=None if kind == "4x4" else level, **order))


def truth(row):
    """The digit of each blank."""
    blanks = [digit for clue, digit in zip(row.puzzle, row.solution, strict=True) if clue == "."]
    digits = [it if it == "S" else int(it, 17) for it in blanks]
    return dict(zip(gridmill.Game(row).candidates, digits, strict=True))


@pytest.mark.parametrize("kind", KINDS)
def test_hints_are_true_of_any_true_position_and_finish_the_puzzle(kind):
    row, chance = first(kind, "hard" if kind in ("9x9", "x", "killer") else "medium"), random.Random(1)
    solution = truth(row)
    for share in [0, 0.15, 0.4]:
        game = gridmill.Game(row)
        for cell, digits in game.candidates.items():
            if chance.random() < share:
                assert game.place(cell, solution[cell]) == "ok"
            for digit in digits:
                if digit != solution[cell] and chance.random() < share:
                    assert game.remove(cell, digit) == "ok"
        while step := game.hint():
            marks = game.candidates
            for it in filter(None, [step.places, *step.removes]):
                assert it["digit"] in marks[it["cell"]]
            if step.technique == "naked-single":
                assert len(marks[step.places["cell"]]) == 1
            if step.technique == "hidden-single" and (line := re.fullmatch(r"row (\d+)", step.houses[0])):
                spots = [cell for cell in marks if cell.startswith(f"r{line[1]}c") and step.places["digit"] in marks[cell]]
                assert spots == [step.places["cell"]]
            assert game.apply(step) == "ok"
        assert game.solved and game.board == row.solution


def test_a_game_follows_the_trace_of_explain():
    row = first("9x9", "expert")
    game = gridmill.Game(row)
    assert {game.apply(step) for step in gridmill.explain(row).steps} == {"ok"} and game.solved


def test_a_wrong_move_is_told_apart_from_an_illegal_one():
    row = first("9x9", "hard")
    game, solution = gridmill.Game(row), truth(row)
    cell, digits = next(it for it in game.candidates.items() if 1 < len(it[1]) < 9)
    wrong = next(it for it in digits if it != solution[cell])
    seen = next(it for it in range(1, 10) if it not in digits)
    start = game.candidates
    assert [game.place(cell, seen), game.place("r0c1", 1), game.place(cell, 10)] == ["illegal"] * 3
    assert (game.board, game.undo()) == (row.puzzle, False)
    assert [game.place(cell, wrong), game.place(cell, solution[cell])] == ["wrong", "illegal"]
    with pytest.raises(ValueError, match=f"mistake in {cell}"):
        game.hint()
    for twin in [copy.deepcopy(game), pickle.loads(pickle.dumps(game))]:
        assert twin.board == game.board and twin.undo() and twin.board != game.board
    assert game.undo() and game.candidates == start
    assert [game.remove(cell, solution[cell]), game.place(cell, solution[cell])] == ["wrong", "ok"]
    with pytest.raises(ValueError, match="more than one solution"):
        gridmill.Game("." * 81)


def test_the_reward_takes_what_a_trainer_passes():
    rows = [first("killer"), first("9x9"), first("6x6+thermo")]
    columns = {name: [getattr(row, name) for row in rows] for name in ["puzzle", "rules", "cages", "constraints"]}
    replies = [f"<answer>{rows[0].solution}</answer>", "I give up", rows[2].solution]
    chats = [[{"role": "user", "content": rows[1].solution}, {"role": "assistant", "content": it}] for it in replies]
    for completions in [replies, chats]:
        assert gridmill.reward(prompts=[""] * 3, completions=completions, trainer_state=None, **columns) == [1, 0, 1]
    assert gridmill.reward(completions=["1234341221434321"], puzzle=[SMALL["puzzle"]], rules="4x4") == [1.0]
    with pytest.warns(UserWarning, match="pass the columns with their rules"):
        assert gridmill.reward(completions=replies[:1], puzzle=[rows[0].puzzle]) == [0.0]


def test_the_score_is_the_share_of_blanks_that_are_right():
    replies = ["1234341221434321", "1234 3412 2.4. .3.1", "1432 3412 2143 4321", "no idea", SMALL["puzzle"]]
    assert gridmill.score([SMALL] * 5, replies) == [1, 0.5, 0.75, 0, 0]
    assert gridmill.score(SMALL, replies[0]) == 1.0


def test_a_prompt_is_the_commands(command):
    theirs = command("generate -n 2 --seed 1 --rules killer --lang fr --columns prompt")
    ours = gridmill.generate(2, seed=1, rules="killer", lang="fr", columns="prompt")
    assert [row.prompt for row in ours] == [row["prompt"] for row in theirs]
