"""Tests of the benchmark itself. GRIDMILL names the binary; any build will do."""

import csv
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import answers
import phases
from answers import MANY, NONE, ONE, Answer, Question
from programs import ROOT

SOLVE = '"$GRIDMILL" solve --quiet --threads 1 --format lines --columns'
COUNTS = f"{SOLVE} solutions,solution"


class OwnSolvers(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_bench(self, *words: str) -> None:
        command = [str(ROOT / "scripts/bench.sh"), "--no-peers", "--results", ".", "--rounds", "1"]
        names = {"GRIDMILL": os.path.abspath(os.environ["GRIDMILL"]), "GRIDMILL_BASELINE": ""}
        self.printed = subprocess.check_output(
            [*command, *words], cwd=self.folder, env=os.environ | names, text=True
        )

    def table(self, name: str) -> dict[str, dict[str, str]]:
        """Each row of a table of the last run, by its name."""
        table = (self.folder / f"{name}.csv").read_text("utf-8")
        return {row["Run"]: row for row in csv.DictReader(table.splitlines())}

    def rows(self, solvers: dict[str, str], *options: str) -> dict[str, dict[str, str]]:
        """The first table of a short run."""
        entries = [f"--solver={name}: {line}" for name, line in solvers.items()]
        self.run_bench("solve", "--size", "0.001", *options, *entries)
        rows = self.table("solve-and-prove-unique-random-minimal")
        self.assertGreater(float(rows["gridmill"]["CPU s"]), 0)
        return rows

    def test_each_solver_gets_its_verdict_and_only_a_right_one_a_time(self) -> None:
        cases = {
            "segv": ("kill -SEGV $$", "crashed: SIGSEGV"),
            "gives up": ("echo oops >&2; exit 3", "crashed: exit code 3"),
            "silent": ("true", "wrong: too few lines"),
            "chatty": (f"{COUNTS}; echo done", "wrong: too many lines"),
            "echo": ("cat", "wrong: no solution"),
            "fills ones": ("tr . 1", "wrong: a false solution"),
            "never none": (f"{COUNTS} | sed s/^0/1/", "wrong: a count of 1"),
            "never many": (f"{COUNTS} | sed s/^2/1/", "wrong: a count of 1"),
            "by stdin": (COUNTS, "right"),
            "by file": (f"{SOLVE} puzzle,solutions,solution {{}} </dev/null | tr ' ' :", "right"),
            "exits 1": (f"{COUNTS}; exit 1", "right"),
        }
        rows = self.rows({name: line for name, (line, _) in cases.items()})
        for name, (_, verdict) in cases.items():
            self.assertEqual(rows[name]["Answers"], verdict, name)
            self.assertEqual(bool(rows[name]["CPU s"]), verdict.startswith("right"), name)
        for details in [
            "gives up: crashed: exit code 3 on puzzles with one solution\noops",
            "never none: wrong: a count of 1 for a puzzle with no solution",
            "never many: wrong: a count of 1 for a puzzle with many solutions",
        ]:
            self.assertIn(details, self.printed)

    def test_a_tiny_set_is_repeated_until_a_slow_solver_loses(self) -> None:
        generate = [os.environ["GRIDMILL"], "generate", "-n", "1", "--seed", "1", "--quiet"]
        (self.folder / "tiny.csv").write_bytes(subprocess.check_output(generate))
        # It does all of gridmill's work four times, but starts no more often.
        slow = f"sed 'p;p;p' | {COUNTS} | awk 'NR % 4 == 0'"
        self.rows({"slow": slow}, "tiny.csv")
        for name in ["tiny-csv", "data-puzzles-hardest-txt"]:
            rows = self.table(f"solve-and-prove-unique-{name}")
            self.assertGreater(int(rows["gridmill"]["Puzzles"]), 10, name)
            self.assertGreater(float(rows["slow"]["gridmill's lead"]), 1.5, name)

    def test_a_run_that_is_mostly_start_up_gets_no_speed(self) -> None:
        self.run_bench("generate", "--size", "0.00001")
        row = self.table("make-minimal-puzzles-ungraded")["gridmill"]
        self.assertGreater(float(row["CPU s"]), 0)
        self.assertEqual([row["µs each"], row["A second"], row["gridmill's lead"]], ["", "", ""])
        self.assertIn("too short", self.printed)

    def test_a_hung_solver_is_ended_with_its_children(self) -> None:
        os.mkfifo(self.folder / "pipe")
        pipe = os.open(self.folder / "pipe", os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, pipe)
        rows = self.rows({"sleeper": "(echo up; sleep 60) >pipe & wait"}, "--cap", "1")
        self.assertEqual(rows["sleeper"]["Answers"], "hung: over 1 s")
        # The pipe ends only once the child that holds it open has gone.
        self.assertEqual([os.read(pipe, 9), os.read(pipe, 9)], [b"up\n", b""])


class Answers(unittest.TestCase):
    def test_a_solver_that_does_not_count_must_solve_what_can_be_solved(self) -> None:
        grid = "".join(str((3 * row + row // 3 + n) % 9 + 1) for row in range(9) for n in range(9))
        many, none = Question("." * 81, MANY), Question("11" + "." * 79, NONE)
        one = Question("." + grid[1:], ONE, grid)
        for question, line, fault in [
            (one, f"{one.puzzle},{grid}", None),
            (one, f"solved in 12 guesses: {grid}", None),
            (many, grid, None),
            (many, "1000", None),
            (many, "several", "no solution"),
            (none, "Puzzle has no solution.", None),
            (none, none.puzzle, None),
            (none, grid, "a false solution"),
        ]:
            self.assertEqual(answers.fault(question, Answer.parse(line)), fault, line)


class Profile(unittest.TestCase):
    def test_a_symbol_gives_its_function_and_its_phase(self) -> None:
        classic, xy = "gridmill_core::engines::classic", "grade::patterns::wings::xy"
        for symbol, function, phase in [
            (f"{classic}::{xy}::with_avx2", xy, "patterns"),
            (f"{classic}::{xy}::{{{{closure}}}}::with_avx512", xy, "patterns"),
            (f"{classic}::carve::singles::find::plainly", "carve::singles::find", "carve"),
            (f"<{classic}::fill::Fill as core::Iterator>::next", "fill::Fill::next", "fill"),
            (
                f"{classic}::grade::chains::<impl {classic}::grade::chains::simple::Net>::grow",
                "grade::chains::Net::grow",
                "forcing chains",
            ),
            ("gridmill_core::runtime::simd::avx2::run", "runtime::simd::avx2::run", "lane kernel"),
            ("gridmill_core::engines::general::make::carve::run", "general::make::carve::run", "carve"),
            ("memmove", "memmove", "other"),
        ]:
            path = phases.function(symbol)
            self.assertEqual((phases.short(path), phases.phase(path)), (function, phase))


if __name__ == "__main__":
    unittest.main()
