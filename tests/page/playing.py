"""What the tests of the page share. GRIDMILL names the binary."""

import csv
import os
import subprocess

SCREENS = {
    "phone": {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}


def gridmill(words, *paths, stdin=""):
    command = [os.environ["GRIDMILL"], *words.split(), *paths]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, check=True).stdout


class Player:
    """Taps on a phone, and clicks and types on a desktop."""

    def __init__(self, page, screen, folder):
        self.page, self.screen, self.folder = page, screen, folder

    def open(self, rows, options=""):
        """Opens the page of some CSV, and returns its rows."""
        gridmill(f"solve {options} --keep-columns --force -o", self.folder / "page.html", stdin=rows)
        self.page.goto((self.folder / "page.html").as_uri())
        return list(csv.DictReader(rows.splitlines()))

    def order(self, words, options=""):
        return self.open(gridmill(f"generate --seed 1 {words}"), options)

    def cell(self, number):
        return self.page.get_by_role("gridcell").nth(number)

    def press(self, target):
        button = self.page.get_by_role("button", name=target, exact=True) if isinstance(target, str) else target
        (button.tap if self.screen == "phone" else button.click)()

    def write(self, number, symbol):
        self.press(self.cell(number))
        (self.press if self.screen == "phone" else self.page.keyboard.press)(symbol)

    def board(self):
        values = self.page.locator(".cell .value").all_text_contents()
        return "".join(value or "." for value in values).replace("★", "S")

    def status(self):
        return self.page.get_by_role("status")


def blanks(row):
    return [number for number, clue in enumerate(row["puzzle"]) if clue == "."]
