"""The tables of a run, as CSV files."""

import csv
import re
from collections import Counter
from pathlib import Path

from measure import Failure
from tables import TOO_SHORT


def prepare(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Failure(f"cannot make {folder}: {error.strerror}; choose with --results") from None


def stem(title: str) -> str:
    """A file's name for a table. What is in brackets changes from run to run, and is left out."""
    return "-".join(re.findall(r"\w+", re.sub(r"\(.*?\)", "", title).lower()))[-100:]


def plain(cell: str) -> str:
    """A cell as programs read it: a number has no commas, and what is missing is empty."""
    if cell in ("-", TOO_SHORT):
        return ""
    return cell.replace(",", "") if re.fullmatch(r"[\d,.]+", cell) else cell


def save(tables: list[tuple[str, list[list[str]]]], folder: Path) -> None:
    uses: Counter[str] = Counter()
    for title, rows in tables:
        name = stem(title)
        uses[name] += 1
        path = folder / (f"{name}.csv" if uses[name] == 1 else f"{name}-{uses[name]}.csv")
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows(map(plain, row) for row in rows)
