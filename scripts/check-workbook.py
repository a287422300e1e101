#!/usr/bin/env python3
"""Plays a workbook's Play sheet in LibreOffice, and checks what its formulas then show.

Usage: scripts/check-workbook.py [GRIDMILL]    (default: target/release/gridmill; needs soffice)
"""

import csv
import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PUZZLES = ROOT / "tests/data/book.csv"
PLAY = "xl/worksheets/sheet1.xml"
LEVEL, NUMBER, SWITCH = "B3", "E3", "H3"


def typed(cell):
    """The address of a cell, 0 to 80, of the player's grid."""
    return f"{'LMNOPQRST'[cell % 9]}{5 + cell // 9}"


def enter(sheet, address, value):
    kind, body = "n", f"<v>{value}</v>"
    if isinstance(value, str):
        kind, body = "inlineStr", f"<is><t>{value}</t></is>"
    cell = rf'<c r="{address}" (s="\d+")(/>|[^>]*>.*?</c>)'
    sheet, found = re.subn(cell, rf'<c r="{address}" \1 t="{kind}">{body}</c>', sheet, count=1)
    assert found, f"the sheet has no cell {address}"
    return sheet


def play(workbook, entries):
    """The shown grid, the caption and the status, once `entries` are typed in."""
    folder, played = workbook.parent, workbook.with_name("played.xlsx")
    with zipfile.ZipFile(workbook) as old, zipfile.ZipFile(played, "w") as new:
        # Without its stored results, LibreOffice has to work out every formula.
        sheet = re.sub(r"</f><v>[^<]*</v>", "</f>", old.read(PLAY).decode())
        for address, value in entries.items():
            sheet = enter(sheet, address, value)
        for name in old.namelist():
            new.writestr(name, sheet if name == PLAY else old.read(name))
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    convert = ["soffice", profile, "--headless", "--convert-to", "csv", "--outdir", folder, played]
    subprocess.run(convert, check=True, capture_output=True)
    cells = list(csv.reader(played.with_suffix(".csv").read_text().splitlines(keepends=True)))
    grid = "".join(digit or "." for row in cells[4:13] for digit in row[1:10])
    return grid, cells[2][11], cells[13][1]


def cases(row):
    """Each case's name, columns, entries, and what must be shown. `row` is the third hard one."""
    puzzle, solution, full = row["puzzle"], row["solution"], "id,puzzle,solution,level,rating"
    chosen = {LEVEL: "hard", NUMBER: 3}
    caption = f"Puzzle 3 of 7, hard, rated {row['rating']}, id {row['id']}"
    blanks = [cell for cell in range(81) if puzzle[cell] == "."]
    first, left = blanks[0], f"Cells to fill: {len(blanks)}"
    # A clue of the first blank's row is wrong there, with or without a solution to tell.
    clash = puzzle[first // 9 * 9 :].replace(".", "")[0]
    mistaken = puzzle[:first] + clash + puzzle[first + 1 :]
    mistake, one_wrong = {typed(first): int(clash)}, f"Cells to fill: {len(blanks) - 1}   Wrong: 1"
    all_right = {typed(cell): int(solution[cell]) for cell in blanks}

    yield "level and number", full, chosen, (puzzle, caption, left)
    yield "the solution", full, chosen | {SWITCH: "yes"}, (solution, caption, left)
    yield "a wrong digit", full, chosen | mistake, (mistaken, caption, one_wrong)
    yield "all digits", full, chosen | all_right, (solution, caption, "Solved!")
    too_high = ("." * 81, "Choose a number from 1 to 7", "")
    yield "a number too high", full, chosen | {NUMBER: 8}, too_high
    bare = (mistaken, f"Puzzle {row['id']} of 21", one_wrong)
    yield "puzzles alone", "puzzle", {NUMBER: int(row["id"])} | mistake, bare


def main():
    gridmill = sys.argv[1] if len(sys.argv) > 1 else ROOT / "target/release/gridmill"
    rows = csv.DictReader(PUZZLES.read_text().splitlines())
    third_hard = [row for row in rows if row["level"] == "hard"][2]
    with tempfile.TemporaryDirectory() as folder:
        workbook = Path(folder, "puzzles.xlsx")
        for name, columns, entries, wanted in cases(third_hard):
            options = ["--columns", columns, "--blank", "0", "--quiet", "--force", "-o", workbook]
            subprocess.run([gridmill, "rate", PUZZLES, *options], check=True)
            shown = play(workbook, entries)
            if shown != wanted:
                sys.exit(f"{name}: the sheet shows {shown}, not {wanted}")
            print(f"ok: {name}")


if __name__ == "__main__":
    main()
