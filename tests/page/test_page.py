"""Playing on the page, in a real browser."""

import pytest
from playing import Player, blanks, gridmill
from playwright.sync_api import expect


@pytest.mark.parametrize("kind", ["classic", "killer"])
def test_a_puzzle_is_played_to_its_end_across_a_reload(player, kind):
    row = player.order(f"--rules {kind} --level medium -n 2")[1]
    player.page.get_by_label("Choose a puzzle").select_option(index=1)
    assert player.board() == row["puzzle"]
    for count, number in enumerate(blanks(row)):
        if count == 20:
            before = player.board()
            player.page.reload()
            assert player.board() == before != row["puzzle"]
        expect(player.status()).to_have_text("")
        player.write(number, row["solution"][number])
    expect(player.status()).to_have_text("Solved. Well done!")
    assert player.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_marks_clashes_checks_and_undo(player):
    (row,) = player.order("--level easy -n 1")
    blank = blanks(row)[0]
    given = next(it for it in range(9 * (blank // 9), 81) if row["puzzle"][it] != ".")
    player.write(given, "1" if row["puzzle"][given] != "1" else "2")
    assert player.board() == row["puzzle"]

    player.press("Notes")
    player.write(blank, "7")
    player.write(blank, "2")
    assert "empty, notes 2 7" in player.cell(blank).get_attribute("aria-label")
    player.press("Notes")
    player.write(blank, row["puzzle"][given])
    for number in [blank, given]:
        assert "breaks a rule" in player.cell(number).get_attribute("aria-label")
    player.press("Check")
    expect(player.status()).to_contain_text("Mistakes: 1")
    player.press("Undo")
    assert "empty, notes 2 7" in player.cell(blank).get_attribute("aria-label")
    expect(player.page.locator(".clash")).to_have_count(0)


@pytest.mark.parametrize(
    ("kind", "moves"), [("killer", None), ("anti-knight", [(2, "5"), (13, "5")]), ("non-consecutive", [(0, "5"), (1, "6")])]
)
def test_the_rules_of_a_variant_are_marked(player, kind, moves):
    (row,) = player.order(f"--rules {kind} --level easy -n 1")
    clashes = "moves => { const it = new Game(PUZZLES[0]); it.values.fill('.'); moves.forEach(([cell, symbol]) => it.values[cell] = symbol); return [...it.clashes()].sort() }"
    if not moves:
        cage = next(it for it in row["cages"].split("/") if int(it.split(":")[0]) <= 9)
        moves = [(9 * int(cage.split("r")[1][0]) + int(cage.split("c")[1][0]) - 10, "9")]
    assert sorted(player.page.evaluate(clashes, moves)) == [cell for cell, _ in moves]


def test_the_keyboard_alone_plays(player):
    (row,) = player.order("--level easy -n 1")
    blank = blanks(row)[0]
    player.page.keyboard.press("Tab")
    expect(player.cell(blank)).to_be_focused()
    for key in ["ArrowDown", "ArrowUp", row["solution"][blank]]:
        player.page.keyboard.press(key)
    assert player.board()[blank] == row["solution"][blank]
    player.page.keyboard.press("Control+z")
    assert player.board() == row["puzzle"]


def test_users_text_stays_text_in_any_language(player):
    text = "</script><img src=x onerror=alert(1)><!--"
    puzzle = gridmill("generate -n 1 --seed 1 --format lines").strip()
    player.open(f"id,puzzle,note\n<b>,{puzzle},{text}\n", "--lang es")
    expect(player.page.get_by_role("heading")).to_have_text("Sudoku <b>")
    expect(player.page.locator("#facts")).to_have_text(text)
    expect(player.page.get_by_role("button", name="Pista")).to_be_visible()


def test_a_puzzle_without_one_solution_cannot_be_played(player):
    player.open(f"puzzle\n1{'.' * 80}\n")
    expect(player.status()).to_contain_text("cannot be played")


def test_print_shows_the_grid_without_the_buttons(player):
    player.order("-n 1")
    player.page.emulate_media(media="print")
    expect(player.page.get_by_role("grid")).to_be_visible()
    expect(player.page.get_by_role("button")).to_have_count(0)


def second_tab(player):
    page = player.page.context.new_page()
    page.goto(player.page.url)
    return Player(page, player.screen, player.folder)


@pytest.mark.parametrize("is_asleep", [False, True])
def test_a_move_in_an_older_tab_keeps_the_progress_of_a_newer_one(player, is_asleep):
    if is_asleep:
        deafen = "for (const name of ['storage', 'focus', 'visibilitychange']) addEventListener(name, it => it.stopImmediatePropagation())"
        player.page.add_init_script(deafen)
    rows = player.order("--level easy -n 2")
    newer = second_tab(player)
    boards = [list(row["puzzle"]) for row in rows]

    def fill(tab, puzzle, blank):
        number = blanks(rows[puzzle])[blank]
        boards[puzzle][number] = rows[puzzle]["solution"][number]
        tab.write(number, boards[puzzle][number])

    for puzzle in [0, 1]:
        newer.page.get_by_label("Choose a puzzle").select_option(index=puzzle)
        fill(newer, puzzle, 0)
        fill(newer, puzzle, 1)
    if is_asleep:
        assert player.board() == rows[0]["puzzle"]
        fill(player, 0, 1)
    else:
        expect(player.page.locator(".value")).to_have_text([it.strip(".") for it in boards[0]])
    fill(player, 0, 2)
    player.page.reload()
    for puzzle in [0, 1]:
        player.page.get_by_label("Choose a puzzle").select_option(index=puzzle)
        assert player.board() == "".join(boards[puzzle])


def marks(player, number):
    return player.cell(number).locator(".marks").text_content()


def three_blanks_in_a_row(row):
    lines = ([it for it in blanks(row) if it // 9 == line] for line in range(9))
    return next(line[:3] for line in lines if len(line) >= 3)


def test_a_digit_that_goes_gives_back_the_marks_that_it_removed(player):
    (row,) = player.order("--level easy -n 1")
    marked, first, second = three_blanks_in_a_row(row)
    player.press("Notes")
    player.write(marked, "3")
    player.write(marked, "7")
    player.press("Notes")

    player.write(first, "3")
    assert marks(player, marked) == "7"
    player.write(first, "7")
    assert marks(player, marked) == "3"
    player.page.reload()
    player.write(second, "7")
    player.write(first, "7")
    assert marks(player, marked) == "3", "the second 7 still rules it out"
    player.press(player.cell(second))
    player.press("Erase")
    assert marks(player, marked) == "37"
    assert marks(player, first) == "", "a cell gets no mark that it never had"
    player.press("Undo")
    assert marks(player, marked) == "3"
    player.press("Erase")
    assert marks(player, marked) == "37"


@pytest.mark.parametrize(("tool", "times", "left"), [("Erase", 1, "37"), ("Undo", 1, "37"), ("Undo", 2, "3")])
def test_progress_that_release_2_stored_opens_whole(player, tool, times, left):
    (row,) = player.order("--level easy -n 1")
    marked, written, _ = three_blanks_in_a_row(row)
    # The marks 3 and 7 were made, and then a 7 beside them.
    progress = {
        "values": ["7" if it == written else clue for it, clue in enumerate(row["puzzle"])],
        "marks": ["3" if it == marked else "" for it in range(81)],
        "moves": [[[marked, ".", ""]], [[marked, ".", "3"]], [[written, ".", ""], [marked, ".", "37"]]],
    }
    key = f"sudoku {row['puzzle']} {row['solution']}"
    player.page.evaluate("([key, it]) => localStorage.setItem(key, JSON.stringify(it))", [key, progress])
    player.page.reload()
    assert (player.board(), marks(player, marked)) == ("".join(progress["values"]), "3")
    player.press(player.cell(written))
    for _ in range(times):
        player.press(tool)
    assert (player.board(), marks(player, marked)) == (row["puzzle"], left)


def test_a_digit_of_the_wrong_parity_clashes_with_its_sign(player):
    player.open("rules,puzzle,constraints\n4x4+even-odd,..3..4.2..4..3.1,odd:r1c1/even:r1c4\n")
    # A circle is drawn with arcs, and a square with straight lines.
    signs = player.page.locator("#board path.thin").get_attribute("d")
    assert signs.startswith("M0.14 0.5A") and "M3.14 0.14h" in signs
    assert "only 1 3" in player.cell(0).get_attribute("aria-label")
    player.write(3, "4")
    expect(player.page.locator(".clash")).to_have_count(0)
    player.write(0, "2")
    expect(player.page.locator(".clash")).to_have_count(1)


@pytest.mark.parametrize(
    ("rule", "item", "wrong"),
    [
        ("kropki-pairs", "white:r1c1r1c2", {0: "1", 1: "4"}),
        ("xv", "v:r1c1r1c2", {0: "1", 1: "2"}),
        ("greater-than", "greater:r1c1r1c2", {0: "1", 1: "2"}),
        ("thermo", "thermo:r1c2r1c1", {0: "1", 1: "2"}),
        ("arrow", "arrow:r1c1r1c2r2c2", {0: "2", 1: "3"}),
        ("whispers", "whisper:r1c1r1c2", {0: "1", 1: "2"}),
        ("renban", "renban:r1c1r1c2", {0: "1", 1: "3"}),
        ("quadruple", "quadruple=345:r1c1r1c2r2c1r2c2", {0: "1", 1: "2"}),
        ("sandwich", "sandwich=4:r1", {0: "1", 1: "6"}),
        ("little-killer", "little-killer=3:r1c2r2c1", {1: "2", 6: "3"}),
    ],
)
def test_digits_that_break_a_mark_clash(player, rule, item, wrong):
    player.open(f"rules,puzzle,constraints\n6x6+{rule},{'.' * 36},{item}\n")
    first = min(wrong)
    assert item in player.cell(first).get_attribute("aria-label")
    clashes = "values => (Object.assign(game.values, values), [...game.clashes()].sort())"
    assert player.page.evaluate(clashes, {str(first): wrong[first]}) == []
    assert player.page.evaluate(clashes, {str(cell): it for cell, it in wrong.items()}) == sorted(wrong)


def test_a_grid_in_0_to_f_is_played_in_those_symbols(player):
    made = gridmill("generate --rules 16x16 --level easy -n 1 --seed 1 --columns puzzle,solution --no-header")
    puzzle, solution = made.strip().translate(str.maketrans("123456789ABCDEFG", "0123456789ABCDEF")).split(",")
    player.open(f"rules,puzzle\n16x16,{puzzle}\n")
    assert player.board() == puzzle
    cell = puzzle.index(".")
    player.write(cell, solution[cell])
    assert player.board() == puzzle.replace(".", solution[cell], 1)
    expect(player.page.locator(".clash")).to_have_count(0)
