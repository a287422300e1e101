"""Runs the snippets under "Loading" in docs/datasets.md and in the cards, and checks what they load.

usage: check-clients.py GRIDMILL DATASETS_MD    (check-clients.sh installs the clients first)
"""

import contextlib
import csv
import os
import re
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

NUMBERS = {"id": int, "clues": int, "rating": float, "difficulty": float}

# The variables that snippets may set, and the CSV file that has the rows which each must hold.
TRUTH = {
    "from_csv": "p.csv",
    "from_jsonl": "p.csv",
    "from_parquet": "p.csv",
    "train": "sudoku/train.csv",
    "hard_test": "sudoku/by-level/test-hard.csv",
}
LAYOUTS = ["kaggle-1m", "kaggle-9m", "kaggle-3m", "sudoku-extreme", "rrn"]
FORMATS = ["--format jsonl", "--format parquet", "--compress gz", "--format jsonl --compress zst"]


def shell(script):
    subprocess.run(["bash", "-ec", script], check=True)


def written(path, names=None, numbers=NUMBERS):
    """The rows of a CSV file, read with no guessing."""
    with open(path, newline="") as file:
        rows = csv.DictReader(file, fieldnames=names)
        return [{name: numbers.get(name, str)(text) for name, text in row.items()} for row in rows]


def loaded(table):
    """The rows of any client's table, as plain Python values."""
    client = type(table).__module__.lstrip("_").split(".")[0]
    if client == "pandas":
        return table.to_dict("records")
    if client == "duckdb":
        return [dict(zip(table.columns, row)) for row in table.fetchall()]
    return table.to_pylist() if client == "pyarrow" else table.to_list()


def compare(label, table, wanted):
    """Compares types as well as values, since 24 == 24.0."""

    def typed(row):
        return [(name, type(value), value) for name, value in row.items()]

    rows = loaded(table)
    if not wanted or len(rows) != len(wanted):
        sys.exit(f"FAILED {label}: {len(rows)} rows for {len(wanted)}")
    for row, truth in zip(rows, wanted):
        if typed(row) != typed(truth):
            sys.exit(f"FAILED {label}:\n  loaded  {row}\n  written {truth}")
    print(f"ok  {label}")


def check_snippet(snippet):
    """Runs it as it stands, and again on the compressed files."""
    client = re.search(r"(?:import|from) (\w+)", snippet)[1]
    variants = {re.sub(r"\bp\.(csv|jsonl)", rf"\g<0>{end}", snippet): end for end in (".zst", ".gz", "")}
    for code, end in variants.items():
        variables = {}
        exec(code, variables)
        names = [name for name in TRUTH if name in variables]
        if not names:
            sys.exit(f"FAILED: this snippet loads nothing that is checked:\n{snippet}")
        for name in names:
            if not end or name in ("from_csv", "from_jsonl"):
                compare(f"{client} {name}{end}", variables[name], written(TRUTH[name]))


def run_card(folder):
    """Runs the snippet of the card in `folder` there, as a user would, and returns its variables."""
    card = Path(folder, "README.md").read_text(encoding="utf-8")
    variables = {}
    with contextlib.chdir(folder):
        exec(re.search(r"```python\n(.*?)```", card, re.DOTALL)[1], variables)
    return variables


def check_other_cards():
    """The cards of arrays, and of the formats that only gridmill's own package reads."""
    make = "gridmill dataset --quiet -n 200 --seed 2 --augment 1 --force"
    shell(f"{make} --blank 0 -o plain")
    wanted = [(row["puzzle"], row["solution"]) for row in written("plain/train.csv")]

    def check(options, rows):
        if sorted(rows) != sorted(wanted):
            sys.exit(f"FAILED the card of {options}")
        print(f"ok  the card of {options}")

    for options, shift in [("--format npy", 0), ("--layout hrm", 1)]:
        shell(f"{make} {options} -o other")
        arrays = run_card("other")
        grids = (["".join(map(str, row)) for row in arrays[name] - shift] for name in ("inputs", "labels"))
        check(options, zip(*grids))
    for options in ["--format lines", "--format grid", "--format xlsx"]:
        shell(f"{make} {options} -o other")
        rows = run_card("other")["rows"]
        check(options, [(row.puzzle.replace(".", "0"), row.solution) for row in rows])


def check_cards():
    """Every layout and format loads from its folder, by its card alone."""
    make = "gridmill dataset --quiet -n 200 --seed 2 --augment 1"
    shell(f"{make} --blank 0 -o plain")
    cases = [(f"--blank 0 {options}", "plain") for options in FORMATS]
    cases += [(f"--layout {layout}", None) for layout in LAYOUTS]
    cases += [("--blank 0", None), ("--blank .", None)]
    # One folder serves for all, so that a stale cache would show.
    folder = "set"
    for options, twin in cases:
        shell(f"{make} {options} --force -o {folder}")
        names = ["puzzle", "solution"] if "rrn" in options else None
        numbers = {"rating": int} if "extreme" in options else NUMBERS
        splits = run_card(folder)["splits"]
        for split in ("train", "validation", "test"):
            wanted = written(f"{twin or folder}/{split}.csv", names, numbers)
            compare(f"datasets {options}: {split}", splits[split], wanted)


def main():
    binary, page = (Path(argument).resolve() for argument in sys.argv[1:3])
    section = page.read_text(encoding="utf-8").split("\n## Loading\n")[1]
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.symlink(binary, "gridmill")
        os.environ.update(
            PATH=folder + os.pathsep + os.environ["PATH"],
            HF_HOME=os.path.join(folder, "cache"),
            HF_HUB_OFFLINE="1",
            HF_DATASETS_DISABLE_PROGRESS_BARS="1",
        )
        for language, code in re.findall(r"```(\w+)\n(.*?)```", section, re.DOTALL):
            {"sh": shell, "python": check_snippet}[language](code)
        if not any(row["puzzle"].startswith("00") for row in written("p.csv")):
            sys.exit("FAILED: no puzzle had leading zeros to lose")
        check_cards()
        check_other_cards()
    clients = ("pandas", "pyarrow", "duckdb", "datasets")
    print("all loaded rightly in", ", ".join(f"{name} {version(name)}" for name in clients))


if __name__ == "__main__":
    main()
