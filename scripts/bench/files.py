"""The sections about large outputs: formats, books, and memory at scale."""

import subprocess
import time
from dataclasses import replace

import measure
import tables
from bench import BARE
from measure import Job, Process, Result, require

EXTENSIONS = ["csv", "jsonl", "csv.gz", "csv.zst", "parquet", "xlsx"]
# A puzzle, a space, its solution and a line end.
ROW_BYTES = 164


def formats(bench):
    """Making puzzles and solutions into each kind of file"""
    jobs = []
    for extension in EXTENSIONS:
        name = f"puzzles.{extension}"
        job = bench.order(extension, f"--columns id,puzzle,solution -o {name}", 12_000)
        jobs.append(replace(job, output=bench.folder / name))
    tables.multiples("Make ungraded puzzles into a file", bench.race(jobs))


def book_job(bench, count):
    rows, pdf = bench.folder / f"book-{count}.csv", bench.folder / "book.pdf"
    bench.output(
        f"generate -n {count} --seed {bench.options.seed} --level easy,medium,hard -o", rows
    )

    def check(output):
        pages = output.read_bytes().count(b"/MediaBox")
        require(
            pages >= count / 2 + count / 12, f"{pages} pages cannot hold the puzzles and answers"
        )

    return Job("book, 6x9", bench.command("book", rows, "-o", pdf), count, check, output=pdf)


def book(bench):
    """Books of 1,000 and 10,000 graded puzzles"""
    jobs = [book_job(bench, bench.scaled(count)) for count in [1_000, 10_000]]
    tables.usages("Lay out a book from graded rows", bench.race(jobs))


def dedupe(bench):
    """Memory to deduplicate 10 million puzzles (needs 2 GB of disk)"""
    count, path = bench.scaled(10_000_000), bench.folder / "many.txt"
    bench.output(f"generate -n {count} --seed {bench.options.seed} -o", path)
    repeats = bench.write("repeats.txt", bench.random_puzzles(min(count, 1_000)))

    def check(output):
        require(output.stat().st_size == path.stat().st_size, "it did not drop just the repeats")

    job = Job("dedupe, one thread", bench.command("dedupe", path, repeats), count, check)
    tables.usages(
        "Deduplicate, one run", [Result(job.name, count, measure.checked(job, bench.folder))]
    )
    path.unlink()


def endurance(bench):
    """100 million puzzles and solutions into a pipe, on all cores"""
    tenth = bench.scaled(10_000_000)
    words = f"generate -n {10 * tenth} --seed {bench.options.seed} {BARE},solution"
    if bench.options.clues:
        words += f" --clues {bench.options.clues}"
    command, rows, samples = bench.command(words, threads=bench.cores), [], []
    with Process(command, bench.folder, subprocess.PIPE, weigh=True) as process:
        for number in range(1, 11):
            start, left = time.perf_counter(), tenth * ROW_BYTES
            while left:
                block = process.child.stdout.read(min(left, 4096 * ROW_BYTES))
                require(block, "the output ended early")
                left -= len(block)
                samples.append(block[: ROW_BYTES - 1].decode().replace(" ", ","))
            rows.append([number, tables.figure(tenth / (time.perf_counter() - start))])
        usage = process.wait()
    bench.output("verify", bench.write("samples.csv", ["puzzle,solution", *samples]))
    tables.usages("A long run", [Result(f"--threads {bench.cores}", 10 * tenth, usage)])
    tables.show("Its rate, by wall time", ["Tenth", "A second"], rows)
    tables.note(f"A sample of {len(samples):,} rows was verified.")
