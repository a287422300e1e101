"""The benchmark's command line."""

import argparse
import os
import platform
import signal
import sys
import tempfile
import textwrap
from pathlib import Path

import commands
import entrants
import export
import files
import hardness
import hotspots
import hunts
import kinds
import making
import programs
import publishing
import rare
import research
import solving
import tables
import training
import variants
from bench import Bench
from measure import Failure

USUAL = {
    "generate": making.generate,
    "solve": solving.solve,
    "rate": solving.rate,
    "levels": making.levels,
    "low-clue": hunts.low_clue,
    "threads": making.threads,
    "formats": files.formats,
    "canonical": solving.canonical,
    "book": files.book,
    "jobs": commands.jobs,
}
ON_REQUEST = {
    "hardness": hardness.solve,
    "rare": rare.orders,
    "variants": variants.make,
    "kinds": kinds.costs,
    "marks": kinds.marks,
    "publishing": publishing.jobs,
    "python": training.python_package,
    "fills": research.fills,
    "unrelated": research.unrelated,
    "families": hardness.families,
    "sets": entrants.keep_sets,
    "methods": making.methods,
    "dedupe": files.dedupe,
    "endurance": files.endurance,
    "hunt": hunts.seventeens,
    "hunt-hard": hunts.hardest,
    "hunt-top": research.top,
    "hunt-long": hunts.coverage,
}
SECTIONS = USUAL | ON_REQUEST
WITH_SOLVERS = ["solve", "hardness"]

METHOD = """\
Measures gridmill beside its peers. Each command's answers are checked first. Then the commands of
a table take turns, and each gets the median of its whole-process CPU time on one thread, unless
the table says otherwise. Inputs are made from the seed, or are in data/puzzles.
docs/benchmarking.md says how to add a solver of your own.
"""


def listing(title, entries):
    return f"{title}:\n" + "".join(f"  {name:<19}{text}\n" for name, text in entries)


def parse_options():
    def summaries(sections):
        return ((name, section.__doc__.splitlines()[0]) for name, section in sections.items())

    epilog = [
        listing("sections that run by default", summaries(USUAL)),
        listing("slow sections, on request", summaries(ON_REQUEST)),
        listing("programs, named by environment variables", programs.VARIABLES.items()),
    ]
    parser = argparse.ArgumentParser(
        prog="scripts/bench.sh",
        description=METHOD,
        epilog="\n".join(epilog),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("words", nargs="*", metavar="SECTION|FILE", help="what to run, and further sets to solve")
    add("--rate", metavar="FILE", type=Path, action="append", default=[], help="a set to rate too")
    add("--solver", metavar="COMMAND", action="append", help="a solver of your own, as a peer")
    add("--cap", metavar="S", type=float, default=20, help="seconds for one run of a --solver (20)")
    add(
        "--results",
        metavar="DIR",
        type=Path,
        default=programs.ROOT / "target/bench",
        help="the folder for the tables as CSV, the chart and the sets (target/bench)",
    )
    add("--known", metavar="FILE", type=Path, help="all 17-clue puzzles, to check hunts against")
    add("--rounds", metavar="N", type=int, default=3, help="timed runs of each command (3)")
    add("--seeds", metavar="N", type=int, default=5, help="seeds for each search (5)")
    add("--seed", metavar="N", type=int, default=1, help="the first seed (1)")
    add("--size", metavar="X", type=float, default=1, help="scales all counts and time limits (1)")
    add("--clues", metavar="N", help="the clue count of the endurance run (minimal)")
    add("--simd", metavar="PATH", help="forces gridmill's vector path")
    add("--no-peers", action="store_true", help="builds and runs no peer but GRIDMILL_BASELINE")
    add("--profile", action="store_true", help="shows where the time goes, using perf")
    options = parser.parse_intermixed_args()

    options.sections = [word for word in options.words if word in SECTIONS]
    options.solve = [Path(word) for word in options.words if word not in SECTIONS]
    for path in filter(None, [*options.solve, *options.rate, options.known]):
        if not path.is_file():
            parser.error(f"{path} is neither a file nor a section")
    if min(options.rounds, options.seeds, options.size, options.cap) <= 0:
        parser.error("--rounds, --seeds, --size and --cap must be above 0")
    if options.solver:
        options.sections = options.sections or WITH_SOLVERS
        if options.profile or not set(options.sections) & set(WITH_SOLVERS):
            parser.error(f"a --solver runs only in the sections {' and '.join(WITH_SOLVERS)}")
    return options


def cpu_name():
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.processor() or platform.machine())


def introduce(bench):
    options = bench.options
    print(f"CPU: {cpu_name()}, {bench.cores} cores; load before the run {os.getloadavg()[0]:.1f}")
    forced = f"; path forced to {options.simd}" if options.simd else ""
    print(f"Program: {' '.join(bench.output('--version').split())}{forced}")
    if bench.peers.baseline:
        print(f"Baseline: {bench.peers.baseline}; a ratio above 1 means that gridmill is slower")
    print(f"Size {options.size:g}, {options.rounds} rounds, seed {options.seed}")
    print(f"Tables as CSV: {options.results}")
    for note in bench.peers.missing:
        print(textwrap.fill(f"Skipped: {note}", 100))


def main():
    options = parse_options()
    sys.stdout.reconfigure(line_buffering=True)
    # A --solver has a process group of its own, which must be ended on the way out.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    export.prepare(options.results)
    gridmill = programs.gridmill()
    peers = programs.Peers(wanted=not (options.profile or options.no_peers))
    with tempfile.TemporaryDirectory(prefix="gridmill-bench-") as folder:
        bench = Bench(gridmill, peers, options, Path(folder))
        introduce(bench)
        tables.start_up = solving.start_up(bench)
        bench.entrants = entrants.enter(bench)
        sections = [SECTIONS[name] for name in options.sections or USUAL]
        try:
            for section in [hotspots.show] if options.profile else sections:
                section(bench)
        finally:
            export.save(tables.shown, options.results)


if __name__ == "__main__":
    try:
        main()
    except Failure as failure:
        sys.exit(f"error: {failure}")
    except BrokenPipeError:
        # The reader went away. Without this, Python would try to flush stdout once more.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        sys.exit(130)
