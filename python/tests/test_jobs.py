import csv
import json
import os
import re
import subprocess
import tomllib
from datetime import date
from pathlib import Path

import gridmill
import numpy as np
import pytest
from gridmill import _keywords


def test_a_dataset_is_the_commands_and_numpy_loads_it(command, tmp_path):
    command("dataset -n 30 --seed 1 --level easy,medium,hard --test-level hard --format npy -o theirs")
    ours, order = tmp_path / "ours", {"seed": 1, "level": "easy,medium,hard"}
    done = gridmill.dataset(ours, 30, test_level="hard", format="npy", **order)
    assert done.puzzles == {"train": 18, "validation": 2, "test": 10}
    assert (ours / "SHA256SUMS").read_text() == (tmp_path / "theirs/SHA256SUMS").read_text()
    inputs, labels = (np.load(ours / f"test/{name}.npy") for name in ["inputs", "labels"])
    assert (inputs.shape, inputs.dtype, set(gridmill.check(inputs, labels))) == ((10, 81), np.uint8, {"ok"})
    made = {str(row.id): row.puzzle for row in gridmill.generate(30, **order)}
    rows = csv.DictReader((ours / "test/rows.csv").read_text().splitlines())
    assert [made[row["id"]] for row in rows] == [row.puzzle for row in gridmill.solve(inputs)]
    with pytest.raises(FileExistsError, match="force=True"):
        gridmill.dataset(ours, 30, format="npy")


def test_the_layout_hrm_groups_each_puzzle_with_its_copies(tmp_path):
    gridmill.dataset(tmp_path, source=gridmill.generate(5, seed=1), split="4/1", augment=2, layout="hrm")
    names = ["inputs", "labels", "puzzle_identifiers", "puzzle_indices", "group_indices"]
    inputs, labels, identifiers, puzzles, groups = (np.load(tmp_path / f"train/all__{it}.npy") for it in names)
    assert gridmill.check(inputs - 1, labels - 1) == ["ok"] * 12
    forms = [row.canonical for row in gridmill.rate(inputs - 1, columns="canonical")]
    assert [len(set(forms[start : start + 3])) for start in groups[:-1]] == [1] * 4
    assert (identifiers.tolist(), puzzles.tolist(), groups.dtype) == ([0] * 12, list(range(13)), np.int32)
    metadata = json.loads((tmp_path / "train/dataset.json").read_text())
    assert [metadata[it] for it in ["seq_len", "vocab_size", "total_groups", "sets"]] == [81, 11, 4, ["all"]]
    assert json.loads((tmp_path / "identifiers.json").read_text()) == ["<blank>"]


def test_a_book_is_the_commands(command, tmp_path):
    command("generate -n 40 --seed 1 --level easy,hard -o a.csv")
    command("book a.csv --title Hola --lang es --per-page 1 --cover theirs-cover.pdf -o theirs.pdf")
    design = {"title": "Hola", "lang": "es", "per_page": 1}
    assert gridmill.book(tmp_path / "a.csv", tmp_path / "a.pdf", cover=tmp_path / "cover.pdf", **design).puzzles == 40
    gridmill.book(gridmill.generate(40, seed=1, level="easy,hard"), tmp_path / "b.pdf", **design)
    pdf = {path.stem: path.read_bytes() for path in tmp_path.glob("*.pdf")}
    assert pdf["a"] == pdf["b"] == pdf["theirs"] and pdf["cover"] == pdf["theirs-cover"]
    for bad in [{"per_page": 10**6}, {"answers_per_page": 10**15}, {"trim": "0x0"}]:
        with pytest.raises(ValueError):
            gridmill.book(tmp_path / "a.csv", tmp_path / "c.pdf", **bad)


def test_the_package_names_true_copies_of_the_licences() -> None:
    package = Path(__file__).parents[1]
    patterns = tomllib.loads((package / "pyproject.toml").read_text())["project"]["license-files"]
    packed = {path.name: path.read_bytes() for pattern in patterns for path in package.glob(pattern)}
    originals = [package.parent / "LICENSE", *package.parent.glob("docs/licenses/*")]
    assert packed == {path.name: path.read_bytes() for path in originals}


@pytest.mark.parametrize(
    ("name", "keywords", "others"),
    [
        ("dataset", _keywords.Dataset, {"output", "from", "count", "seed"}),
        ("draw", _keywords.Draw, {"output"}),
        ("verify", _keywords.Verify, set()),
        ("book", _keywords.Book, {"output", "heading", "headings", "no_answers", "answers", "recipe", "sections"}),
    ],
)
def test_the_types_name_every_option_of_the_command(name, keywords, others):
    text = subprocess.check_output([os.environ["GRIDMILL"], name, "-h"], text=True)
    options = {it.replace("-", "_") for it in re.findall(r"^ +(?:-\w, )?--([\w-]+)", text, re.MULTILINE)}
    assert options ^ set(keywords.__annotations__) == others | {"help", "quiet", "simd"}


def test_a_book_of_dated_sections_has_an_index(tmp_path):
    rows = list(gridmill.generate(2, seed=1, from_date=date(2027, 1, 1), days=["mon", "sat"]))
    assert [row.date for row in rows] == ["2027-01-02", "2027-01-04"]
    gridmill.dedupe(rows, tmp_path / "a.csv")
    sections = [{"puzzles": tmp_path / "a.csv", "heading": "One", "text": "**Hi**"}, {"puzzles": [tmp_path / "a.csv"]}]
    with pytest.warns(UserWarning):
        made = gridmill.book(None, tmp_path / "a.pdf", sections=sections, index=tmp_path / "index.csv")
    assert (made.puzzles, (tmp_path / "index.csv").read_text().count("2027-01-04")) == (4, 2)
