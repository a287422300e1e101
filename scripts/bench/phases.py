"""A report of perf's, summed by function and by phase."""

import re
from collections import defaultdict

import tables

SHOWN = 15
LONGEST_NAME = 90
SYSTEM, OTHER = "operating system", "other"

# A function's phase is the first here that has a module on its path, or has the function itself.
PHASES = {
    "lane kernel": ["solve::kernel", "lanes::kernel", "runtime::simd"],
    "lane tasks": ["classic::solve", "general::lanes"],
    "layout": ["vocabulary::rules", "make::setter", "make::draft"],
    "tables of a layout": ["general::model"],
    "fill": ["classic::fill", "make::race"],
    "carve": ["classic::carve", "engines::order", "general::make"],
    "hunt": ["classic::hunt"],
    "canonical forms": ["classic::canon", "general::canon"],
    "singles": ["patterns::singles", "grade::solve_loop"],
    "patterns": ["grade::patterns", "grade::searches"],
    "simple chains": [
        f"chains::{module}" for module in ["simple", "reach", "rings", "numbering", "walk"]
    ],
    "forcing chains": ["grade::chains"],
    "rest of the rater": ["classic::grade", "general::grade"],
    "read": ["files::read", "files::input", "csv_core"],
    "write": ["files::write", "files::output", "files::resume"],
}

# What the compiler and `tuned!` add to the name of a function.
DECORATION = re.compile(
    r"::(\{\{closure\}\}|\{closure#\d+\}|(with_avx2|with_avx512|plainly|h[0-9a-f]{16})\b)"
    r"|\.llvm\.\d+"
)
# A line of the report: the share, a mark for user or kernel code, and the symbol.
ENTRY = re.compile(r"^ *([\d.]+)% +\[(.)\] (.+?)(?:  .*)?$", re.MULTILINE)


def function(symbol: str) -> str:
    """The path of the function that `symbol` is, or is a part of."""
    path = DECORATION.sub("", symbol)
    path = re.sub(r"<impl (?:\w+::)*(\w+)[^>]*>+", r"\1", path)
    return re.sub(r"^<(.+?)(?: as .+)?>(?=::\w+$)", r"\1", path)


def phase(path: str) -> str:
    fitting = (
        name for name, parts in PHASES.items() if any(f"{it}::" in f"{path}::" for it in parts)
    )
    return next(fitting, OTHER)


def short(path: str) -> str:
    return re.sub(r"gridmill(_core)?::(engines::(classic::)?)?", "", path)[:LONGEST_NAME]


def largest_first(shares: dict[tuple[str, ...], float]) -> list[list[str]]:
    return [[*key, f"{shares[key]:.1f}%"] for key in sorted(shares, key=lambda it: -shares[it])]


def show(title: str, report: str) -> None:
    by_phase: dict[tuple[str, ...], float] = defaultdict(float)
    by_function: dict[tuple[str, ...], float] = defaultdict(float)
    for share, mark, symbol in ENTRY.findall(report):
        path = function(symbol)
        its_phase = SYSTEM if mark == "k" else phase(path)
        by_phase[(its_phase,)] += float(share)
        by_function[short(path), its_phase] += float(share)
    tables.show(f"Phases: {title}", ["Phase", "Share"], largest_first(by_phase))
    header = ["Function, with all that is inlined into it", "Phase", "Share"]
    tables.show(f"Profile: {title}", header, largest_first(by_function)[:SHOWN])
