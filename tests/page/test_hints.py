"""Hints from the reader's own board. Their words are held against a model of the rules that shares no code with the page."""

import os
import random
import re
from itertools import product

import pytest
from playing import blanks, gridmill
from playwright.sync_api import expect

# How many puzzles of each kind are played.
PUZZLES = int(os.environ.get("HINTED_PUZZLES", "2"))
DIGITS = "123456789"
HOUSES = {
    **{f"row {n + 1}": [9 * n + it for it in range(9)] for n in range(9)},
    **{f"column {n + 1}": [9 * it + n for it in range(9)] for n in range(9)},
}
BOXES = {f"box {n + 1}": [it for it in range(81) if it // 27 * 3 + it % 9 // 3 == n] for n in range(9)}

# Presses Hint until the puzzle is solved. Each step has the board and the notes before it, its three messages, and the
# cells that were marked.
FOLLOW = """() => {
  const cells = [...document.querySelectorAll(".cell")];
  const texts = (part) => cells.map((cell) => cell.querySelector(part).textContent);
  const marked = (name) => [...cells.keys()].filter((it) => cells[it].classList.contains(name));
  const ask = () => (document.getElementById("hint").click(), document.getElementById("status").textContent);
  const steps = [];
  while (texts(".value").includes("") && steps.length < 3000) {
    const [board, notes] = [texts(".value"), texts(".marks")];
    const [look, area, why, pattern, effect] = [ask(), marked("area"), ask(), marked("pattern"), ask()];
    steps.push({ board, notes, look, area, why, pattern, effect, after: texts(".marks") });
  }
  return steps;
}"""


def cells_in(text):
    return [9 * int(row) + int(column) - 10 for row, column in re.findall(r"r(\d)c(\d)", text)]


def digits_in(text):
    return set(re.findall(r"\b\d\b", text))


class Board:
    """What a reader sees: the digits, and the candidates that the rules and their notes leave."""

    def __init__(self, row, step):
        self.values, self.step = step["board"], step
        rules = row.get("rules", "").split("+")
        self.named = {**HOUSES, **({} if "jigsaw" in rules else BOXES)}
        self.houses = list(self.named.values())
        self.houses += [[it for it in range(81) if row["regions"][it] == name] for name in set(row.get("regions", ""))]
        self.houses += [list(range(0, 81, 10)), list(range(8, 73, 8))] if "x" in rules else []
        self.cages = [(cells_in(it), int(it.split(":")[0])) for it in row.get("cages", "").split("/") if it]
        self.is_anti_knight = "anti-knight" in rules
        self.candidates = [self.left_in(cell) for cell in range(81)]

    def peers(self, cell):
        groups = [it for it in self.houses + [cells for cells, _ in self.cages] if cell in it]
        if self.is_anti_knight:
            groups.append([it for it in range(81) if abs((it // 9 - cell // 9) * (it % 9 - cell % 9)) == 2])
        return {other for group in groups for other in group} - {cell}

    def left_in(self, cell):
        if self.values[cell]:
            return set()
        return set(self.step["notes"][cell] or DIGITS) - {self.values[it] for it in self.peers(cell)}

    def house(self, text):
        name = re.search(r"(row|column|box) \d", text)
        return self.named[name[0]] if name else self.step["area"]

    def spots(self, house, digits):
        return {cell for cell in house if self.candidates[cell] & set(digits)}

    def has_single(self):
        is_hidden = any(len(self.spots(house, digit)) == 1 for house, digit in product(self.houses, DIGITS))
        return is_hidden or any(len(it) == 1 for it in self.candidates)

    def is_true(self, why):
        """Whether a reason of one of the forms below holds. Any other gives None."""
        if found := re.match(r"(\w+) is the last empty cell in (.*?),", why):
            return [it for it in self.house(found[2]) if not self.values[it]] == cells_in(found[1])
        if found := re.match(r"(\w+) is the only place for (\d) in (.*?)\.", why):
            return self.spots(self.house(found[3]), found[2]) == set(cells_in(found[1]))
        if found := re.match(r"(\d) is the only candidate left in (\w+)", why):
            return self.candidates[cells_in(found[2])[0]] == {found[1]}
        if found := re.match(r"(\w+) is the last empty cell of its cage, which lacks (\d)", why):
            cells, total = next(it for it in self.cages if cells_in(found[1])[0] in it[0])
            filled = [int(self.values[it]) for it in cells if self.values[it]]
            return (len(filled) + 1, total - sum(filled)) == (len(cells), int(found[2]))
        if found := re.match(r"(\d) fits only in (r\d.*?) in (.*?),", why):
            return self.spots(self.house(found[3]), found[1]) == set(cells_in(found[2]))
        if found := re.match(r"In ((?:row|column|box) \d), (\d) fits only in ((?:row|column|box) \d),", why):
            spots = self.spots(self.house(found[1]), found[2])
            return len(spots) > 1 and spots <= set(self.house(found[3]))
        if found := re.match(r"(r\d.*?) hold (.*?) between them", why):
            return set().union(*(self.candidates[it] for it in cells_in(found[1]))) == digits_in(found[2])
        if found := re.match(r"In ((?:row|column|box) \d), (.*?) fit only in (r\d.*?), (so|which)", why):
            return self.spots(self.house(found[1]), digits_in(found[2])) == set(cells_in(found[3]))
        if found := re.match(r"([\d, ]+) fit only in (r\d.*?) in (.*?),", why):
            return self.spots(self.house(found[3]), digits_in(found[1])) == set(cells_in(found[2]))
        if found := re.match(r"In ((?:row|column) .*?), (\d) fits only in ((?:row|column) .*?), so no other cell of those", why):
            bases, covers = ([self.named[it] for it in re.findall(r"(?:row|column) \d", found[n])] for n in (1, 3))
            return all(len(spots := self.spots(it, found[2])) > 1 and spots <= set().union(*covers) for it in bases)
        if found := re.match(r"Either digit of (\w+) makes (\w+) or (\w+) a (\d)", why):
            pivot, a, b = (self.candidates[it] for it in cells_in(why)[:3])
            return len(pivot) == len(a) == len(b) == 2 and a ^ b == pivot and a & b == {found[4]}
        if found := re.match(r"(r\d[\w, ]*) must add up to (\d+)", why) or re.search(r", (r\d[\w, ]*) can make (\d+) only", why):
            cells, total = next(it for it in self.cages if cells_in(found[1])[0] in it[0])
            rest = total - sum(int(self.values[it] or 0) for it in cells)
            return ({it for it in cells if not self.values[it]}, rest) == (set(cells_in(found[1])), int(found[2]))
        return None


def enter_true_digits(player, row, count, seed):
    cells = random.Random(seed).sample(blanks(row), min(count, len(blanks(row)) // 3))
    player.page.evaluate("cells => { cells.forEach(it => game.write(it, game.puzzle.solution[it])); show() }", cells)


@pytest.mark.parametrize(
    "order",
    [
        "--level hard",
        "--level expert",
        "--hardest x-wing,xy-wing",
        "--rules killer --level hard",
        "--rules x --level hard",
        "--rules jigsaw --level hard",
        "--rules anti-knight --level hard",
        "--rules thermo --level hard",
    ],
)
def test_every_reason_is_true_of_the_board_and_hints_finish_it(player_on, order):
    player = player_on("desktop")
    for number, row in enumerate(player.order(f"{order} -n {PUZZLES}")):
        player.page.get_by_label("Choose a puzzle").select_option(index=number)
        enter_true_digits(player, row, [10, 3, 1, 6][number % 4], number)
        steps = player.page.evaluate(FOLLOW)
        assert player.board() == row["solution"]
        verdicts = []
        for step in steps:
            board = Board(row, step)
            verdicts.append(board.is_true(step["why"]))
            assert verdicts[-1] is not False, step
            assert step["pattern"] and not any(board.values[it] for it in step["pattern"]), step
            assert all(not notes or digit in notes for notes, digit in zip(step["after"], row["solution"])), step
            is_single = re.match("Last|Hidden single|Naked single", step["look"])
            assert is_single or not board.has_single(), step
        assert verdicts.count(True) > len(steps) / 3


@pytest.mark.parametrize(
    "kind",
    ["4x4", "16x16", "samurai", "stars-and-stripes", "earthquake", "6x6+x+jigsaw", "non-consecutive", "kropki", "6x6+sandwich"],
)
@pytest.mark.parametrize("options", ["", "--lang de"])
def test_hints_solve_every_kind_without_a_clash(player_on, kind, options):
    player = player_on("phone")
    (row,) = player.order(f"--rules {kind} -n 1" + (" --level easy" if kind in ("16x16", "samurai") else ""), options)
    enter_true_digits(player, row, 3, 1)
    steps = player.page.evaluate(FOLLOW)
    assert player.board() == row["solution"]
    assert not [step for step in steps if re.search(r"undefined|NaN|\{", step["look"] + step["why"] + step["effect"])]
    expect(player.page.locator(".clash")).to_have_count(0)
    assert player.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_hints_go_on_where_the_stored_path_ends(player_on):
    player = player_on("desktop")
    rows = gridmill("generate --seed 1 --level extreme -n 1")
    gridmill("rate --up-to 2 -o", player.folder / "page.html", stdin=rows)
    player.page.goto((player.folder / "page.html").as_uri())
    assert any("Suppose that" in step["why"] for step in player.page.evaluate(FOLLOW))
    expect(player.status()).to_have_text("Solved. Well done!")


def test_a_hint_tells_where_then_why_and_then_acts(player):
    (row,) = player.order("--level easy -n 1")
    for words in ["Ask again to see why", "Ask again to fill it in", "goes in row"]:
        assert player.board() == row["puzzle"]
        player.press("Hint")
        expect(player.status()).to_contain_text(words)
    assert player.board().count(".") == len(blanks(row)) - 1


def test_a_removal_that_is_undone_is_offered_again(player_on):
    player = player_on("desktop")
    player.order("--hardest naked-pair -n 1")
    ask = "() => { do hint(); while (!byId('status').textContent.startsWith('Ruled out')); return byId('status').textContent }"
    first = player.page.evaluate(ask)
    player.page.reload()
    player.press("Undo")
    assert player.page.evaluate(ask) == first


def test_a_check_marks_each_mistake_until_it_is_mended(player):
    (row,) = player.order("--level easy -n 1")
    first, second, third = blanks(row)[:3]
    for cell in [first, second]:
        player.write(cell, str(int(row["solution"][cell]) % 9 + 1))
    player.press("Check")
    player.write(third, row["solution"][third])
    expect(player.page.locator(".wrong")).to_have_count(2)
    player.write(first, row["solution"][first])
    expect(player.page.locator(".wrong")).to_have_count(1)


@pytest.mark.parametrize("viewport", [{"width": 360, "height": 640}, {"width": 740, "height": 340}])
@pytest.mark.parametrize("kind", ["classic", "samurai"])
def test_a_hinted_cell_and_the_message_are_in_view_on_a_phone(player_on, viewport, kind):
    player = player_on("phone", viewport=viewport)
    player.order(f"--rules {kind} --level easy -n 1")
    for _ in range(8):
        player.press("Hint")
        player.press("Hint")
        for target in [player.page.locator("[aria-selected=true]"), player.status()]:
            expect(target).to_be_in_viewport(ratio=0.99)
        player.press("Hint")
