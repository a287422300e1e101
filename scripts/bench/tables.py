"""Printing results as Markdown tables."""

import math

from measure import Result

# The title and the rows of each table so far, its header first.
shown: list[tuple[str, list[list[str]]]] = []
# The CPU seconds that gridmill takes to start, which are measured before any section runs.
start_up: float = 0
# A run tells a speed only if it takes this many times as long as starting.
LEAST_STARTS = 5
# What stands for the speed of a shorter run, which is NaN, and for every ratio to it.
TOO_SHORT = "too short"


def figure(value):
    """Three significant digits, and every digit of a larger number."""
    if value is None:
        return "-"
    if math.isnan(value):
        return TOO_SHORT
    decimals = max(0, 2 - math.floor(math.log10(value))) if value > 0 else 0
    return f"{value:,.{decimals}f}"


def show(title, header, rows):
    rows = [header, *([str(cell) for cell in row] for row in rows)]
    shown.append((title, rows))
    rows = [[cell.replace("|", "\\|") for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows)]
    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
    print(f"\n### {title}\n")
    for first, *rest in [header, rule, *rows[1:]]:
        cells = [first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]
        print(f"| {' | '.join(cells)} |")
    if any(TOO_SHORT in row for row in rows):
        note("A run that is too short would time start-up. Raise --size, or --cap for a --solver.")


def show_results(
    title: str, header: list[str], rows: list[list], results: list[Result], clock: str = "cpu"
) -> None:
    """A table with a row for each result, and the baseline's time beside those that have one."""
    if any(result.baseline for result in results):
        header = [*header, "Baseline s", "Ratio to it"]
        rows = [[*row, *beside_baseline(result, clock)] for row, result in zip(rows, results)]
    if any(result.verdict for result in results):
        header = [*header, "Answers"]
        rows = [[*row, result.verdict or "right"] for row, result in zip(rows, results)]
    show(title, header, rows)


def beside_baseline(result: Result, clock: str) -> list[str]:
    if not result.baseline:
        return ["-", "-"]
    seconds = getattr(result.baseline, clock)
    ratio = seconds_each(result, clock) * result.count / seconds
    return [figure(seconds), TOO_SHORT if math.isnan(ratio) else f"{ratio:.3f}"]


def note(text):
    print(f"\n{text}")


def seconds_each(result, clock="cpu"):
    if result.usage.cpu < LEAST_STARTS * max(start_up, result.start_up):
        return math.nan
    return getattr(result.usage, clock) / result.count


def rates(title, results, ratio_name, ratio, clock="cpu"):
    """A table of speeds. `ratio` takes a row's seconds a puzzle, and the first row's."""
    time_name = "CPU s" if clock == "cpu" else "Wall s"
    header = ["Run", "Puzzles", time_name, "µs each", "A second", ratio_name, "Peak MB"]
    first, rows = seconds_each(results[0], clock), []
    for result in results:
        if not result.count:
            rows.append([result.name, *("-" for _ in header[1:])])
            continue
        each = seconds_each(result, clock)
        figures = [getattr(result.usage, clock), each * 1e6, 1 / each, ratio(each, first)]
        rows.append(
            [result.name, f"{result.count:,}", *map(figure, [*figures, result.usage.memory])]
        )
    show_results(title, header, rows, results, clock)


def leads(title, results):
    """gridmill comes first, and each row says how many times as long it takes."""
    rates(title, results, "gridmill's lead", lambda each, first: each / first)


def multiples(title, results, clock="cpu"):
    """Each row's speed as a multiple of the first row's."""
    rates(title, results, "Times the first", lambda each, first: first / each, clock)


def usages(title, results):
    """A table of whole runs."""
    header = ["Run", "Puzzles", "CPU s", "Wall s", "Peak MB"]
    rows = []
    for result in results:
        usage = result.usage
        rows.append(
            [result.name, f"{result.count:,}", *map(figure, [usage.cpu, usage.wall, usage.memory])]
        )
    show_results(title, header, rows, results)
