"""The section for a publisher's jobs."""

from pathlib import Path

import measure
import tables
from bench import Bench
from measure import Job, require

DAYS = "monday,tuesday,wednesday,thursday,friday,saturday,sunday"


def order(bench: Bench, name: str, words: str) -> Path:
    return bench.write(name, bench.output(f"generate --seed {bench.options.seed} {words}").splitlines())


def book_job(bench: Bench) -> Job:
    count, cover = bench.scaled(1000), bench.folder / "cover.pdf"
    rows = order(bench, "volume.csv", f"-n {count} --level easy,medium,hard,expert")

    def check(output: Path) -> None:
        require(all(b"%%EOF" in it.read_bytes()[-9:] for it in [output, cover]), "a PDF is cut short")

    command = bench.command("book --force --sort ramp --lang es --cover", cover, rows, threads=bench.cores)
    return Job("book, with a ramp and a cover", command, count, check)


def year_job(bench: Bench) -> Job:
    count, folder = bench.scaled(365), bench.folder / "year"
    rows = order(bench, "year.csv", f"-n {count} --level-set week --level {DAYS}")

    def check(output: Path) -> None:
        require(len(list(output.glob("*.png"))) == 2 * count, "some pictures are missing")

    command = bench.command("draw --format png --from-date 2027-01-04 -o", folder, rows, threads=bench.cores)
    return Job("draw, a year of PNGs", command, count, check, output=folder)


def jobs(bench: Bench) -> None:
    """A book with its cover, a year of PNGs, and the cost of --balanced"""
    results = measure.race([book_job(bench), year_job(bench)], bench.folder, bench.options.rounds)
    tables.usages("A publisher's jobs, on all cores", results)
    rows = []
    for level, count in [("easy", 20_000), ("medium", 8_000), ("hard", 2_000), ("expert", 2_000)]:
        words = f"--level {level} --symmetry half-turn"
        pair = [bench.order(level, words, count), bench.order(level, f"{words} --balanced", count, "--balanced")]
        plain, balanced = measure.race(pair, bench.folder, bench.options.rounds)
        rows.append([level, tables.figure(tables.seconds_each(balanced) / tables.seconds_each(plain))])
    tables.show("The cost of balance", ["Level", "Times as long"], rows)
