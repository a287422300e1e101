"""A page that a paper publishes: its days, its title and its print."""

import re
from datetime import UTC, datetime

import pytest
from playing import blanks, gridmill
from playwright.sync_api import expect


def publish(player, now):
    """Opens a week of classic puzzles, with a killer beside Saturday's, at this time."""
    files = [player.folder / "week.csv", player.folder / "killer.csv"]
    gridmill("generate --seed 1 --level easy --from-date 2027-01-01 -n 7 -o", files[0])
    gridmill("generate --seed 1 --rules killer --from-date 2027-01-01 --days sat -n 2 -o", files[1])
    gridmill("solve --title", "The <Daily>", "--credit", "© A & B", "-o", player.folder / "page.html", *files)
    player.page.clock.set_fixed_time(now)
    player.page.goto((player.folder / "page.html").as_uri())


def heading(player):
    return expect(player.page.get_by_role("heading"))


@pytest.mark.parametrize(("zone", "day"), [("America/Los_Angeles", "Sunday 3"), ("Asia/Tokyo", "Monday 4")])
def test_the_page_opens_on_the_readers_day(player_on, zone, day):
    player = player_on("phone", timezone_id=zone)
    publish(player, datetime(2027, 1, 4, 2, tzinfo=UTC))
    heading(player).to_have_text(f"{day} January 2027")
    expect(player.page).to_have_title(f"{day} January 2027 · The <Daily>")
    expect(player.page.locator("#credit")).to_have_text("© A & B")


def test_each_earlier_day_has_a_link_and_no_later_one_opens(player):
    publish(player, datetime(2027, 1, 3, 12, tzinfo=UTC))
    player.press(player.page.get_by_text("All days"))
    links = player.page.get_by_role("link")
    assert [it.get_attribute("href") for it in links.all()] == ["#2027-01-03", "#2027-01-02", "#2027-01-02/2", "#2027-01-01"]
    expect(player.page.get_by_role("option")).to_have_count(4)
    player.press(links.nth(2))
    expect(player.page.locator("#facts")).to_contain_text("Killer")
    player.page.goto(player.page.url.split("#")[0] + "#2027-01-04")
    heading(player).to_have_text("Sunday 3 January 2027")


def test_before_the_first_day_the_page_says_when_that_is(player):
    publish(player, datetime(2026, 12, 30, 12, tzinfo=UTC))
    expect(player.status()).to_have_text("The first puzzle comes on Friday 1 January 2027.")
    expect(player.page.get_by_role("gridcell")).to_have_count(0)


def test_begun_and_solved_puzzles_are_marked(player):
    rows = player.order("--rules 4x4 -n 3")
    for number, count in [(0, 16), (1, 1)]:
        player.page.get_by_label("Choose a puzzle").select_option(index=number)
        for cell in blanks(rows[number])[:count]:
            player.write(cell, rows[number]["solution"][cell])
    player.page.reload()
    expect(player.page.get_by_role("option")).to_have_text([re.compile(it) for it in ["^✓.*solved", "^◐.*begun", "^Puzzle 3"]])


@pytest.mark.parametrize("kind", ["classic", "samurai", "earthquake"])
@pytest.mark.parametrize("is_landscape", [False, True])
def test_a_print_is_one_clean_sheet(player_on, kind, is_landscape):
    player = player_on("desktop")
    (row,) = player.order(f"--rules {kind} --level easy -n 1")
    player.write(blanks(row)[0], "1")
    assert b"/Count 1\n" in player.page.pdf(format="A4", landscape=is_landscape)
    player.page.emulate_media(media="print")
    expect(player.page.locator(".value:visible")).to_have_count(len(row["puzzle"]) - len(blanks(row)))
