"""Finding gridmill and its peers."""

import os
import shutil
import subprocess
from pathlib import Path

from measure import Failure

ROOT = Path(__file__).resolve().parents[2]

VARIABLES = {
    "GRIDMILL": "a ready gridmill (default: a plain release build, made now)",
    "GRIDMILL_BASELINE": "another gridmill, to run the same jobs and compare times with",
    "GRIDMILL_PYTHON": "a Python that has the packages gridmill and reasoning-gym",
    "SUDOKU_CRATE": "a ready benches/sudoku-crate (default: built now, for this CPU)",
    "QQWING": "QQwing (default: qqwing on the PATH)",
    "TDOKU_SOLVE": "a driver that reads FILE, calls tdoku once a puzzle with a limit of 2,\n"
    + " " * 21
    + "and prints the count and, if that is 1, a space and the solution",
    "TDOKU_GENERATE": "tdoku's generate",
    "SCHOKU": "Schoku",
    "SKFR": "skfr",
    "SUKAKU_FORGE": "sukaku-forge-rate, of sukaku-forge",
    "SOLO": "Solo, of Simon Tatham's puzzles (default: sgt-solo on the PATH)",
}


def named(variable):
    """The program that `variable` names, or None if it is not set."""
    name = os.environ.get(variable)
    if not name:
        return None
    if not (found := shutil.which(name)):
        raise Failure(f"{variable} names {name}, which is not a program")
    return Path(found).absolute()


def build(package, name, target, **environment):
    """Makes a release build, and returns its program, or None if that failed."""
    command = ["cargo", "build", "--release", "--locked", "--target-dir", target]
    if not shutil.which("cargo"):
        return None
    built = subprocess.run(command, cwd=package, env=os.environ | environment).returncode == 0
    return target / "release" / name if built else None


def gridmill():
    if not (program := named("GRIDMILL") or build(ROOT, "gridmill", ROOT / "target")):
        raise Failure("cannot build gridmill; name a ready one in GRIDMILL")
    return program


def build_sudoku_crate():
    package, target = ROOT / "benches/sudoku-crate", ROOT / "target/sudoku-crate"
    return build(package, "sudoku-crate", target, RUSTFLAGS="-C target-cpu=native")


class Peers:
    """Each peer's program, or None. `missing` says why for each that is None."""

    def __init__(self, wanted):
        self.missing, self.wanted = [], wanted
        self.baseline = named("GRIDMILL_BASELINE")
        self.crate = self.find("SUDOKU_CRATE", "the sudoku crate", build_sudoku_crate)
        self.qqwing = self.find("QQWING", "QQwing", lambda: shutil.which("qqwing"))
        self.tdoku_solve = self.find("TDOKU_SOLVE", "tdoku's solver")
        self.tdoku_generate = self.find("TDOKU_GENERATE", "tdoku's generator")
        self.schoku = self.find("SCHOKU", "Schoku")
        self.skfr = self.find("SKFR", "skfr")
        self.sukaku_forge = self.find("SUKAKU_FORGE", "sukaku-forge")
        self.solo = self.find("SOLO", "Solo", lambda: shutil.which("sgt-solo"))

    def find(self, variable, name, otherwise=lambda: None):
        if not self.wanted:
            return None
        program = named(variable) or otherwise()
        if not program:
            self.missing.append(f"{name}; name its program in {variable}")
        return program
