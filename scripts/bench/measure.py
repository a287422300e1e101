"""Running commands and timing them."""

import os
import shlex
import shutil
import statistics
import subprocess
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Callable, Optional


class Failure(Exception):
    """A command failed or gave a wrong answer, so its time would mean nothing."""


def require(truth, message):
    if not truth:
        raise Failure(message)


@dataclass
class Usage:
    """What a process took, in seconds and megabytes (of a million bytes)."""

    cpu: float
    wall: float
    memory: Optional[float]

    @staticmethod
    def median(usages):
        cpu = statistics.median(usage.cpu for usage in usages)
        wall = statistics.median(usage.wall for usage in usages)
        return Usage(cpu, wall, max((it.memory for it in usages if it.memory), default=None))


@dataclass
class Job:
    """A command that handles `count` puzzles. `check` gets its output, and raises a Failure."""

    name: str
    command: list
    count: int
    check: Callable[[Path], None]
    stdin: Optional[Path] = None
    # The file or folder that it writes, if that is not its stdout.
    output: Optional[Path] = None


@dataclass
class Result:
    name: str
    count: int
    usage: Usage
    # What the same job took the gridmill in GRIDMILL_BASELINE.
    baseline: Optional[Usage] = None
    # What became of a --solver's answers. One that failed has a count of 0.
    verdict: Optional[str] = None
    # The CPU seconds that a --solver takes to start.
    start_up: float = 0


@cache
def gnu_time():
    """A child's peak memory starts from its parent's, so it is read through this small parent."""
    program = shutil.which("gtime") or shutil.which("time")
    works = (
        program and subprocess.run([program, "-f%M", "true"], capture_output=True).returncode == 0
    )
    return program if works else None


class Process:
    """A command that runs in `folder`. Used in a `with` block, it does not outlive that block."""

    def __init__(self, command, folder, stdout, stdin=subprocess.DEVNULL, weigh=False):
        self.command = [str(word) for word in command]
        self.errors, self.peak = folder / "stderr", folder / "peak"
        self.weighed = weigh and gnu_time()
        prefix = [gnu_time(), "-f%M", "-o", self.peak] if self.weighed else []
        with self.errors.open("wb") as errors:
            self.start = time.perf_counter()
            self.child = subprocess.Popen(
                prefix + self.command, cwd=folder, stdin=stdin, stdout=stdout, stderr=errors
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.child.returncode is None:
            self.child.terminate()
            self.child.wait()

    def wait(self, codes=(0,)):
        """Its usage, once it has ended with one of `codes`."""
        _, status, used = os.wait4(self.child.pid, 0)
        wall = time.perf_counter() - self.start
        self.child.returncode = code = os.waitstatus_to_exitcode(status)
        said = self.errors.read_text(errors="replace")[-2000:]
        require(code in codes, f"{shlex.join(self.command)} ended with {code}\n{said}")
        memory = int(self.peak.read_text().split()[-1]) * 1024 / 1e6 if self.weighed else None
        return Usage(used.ru_utime + used.ru_stime, wall, memory)


def run(job, folder, weigh=False, codes=(0,)):
    """Runs `job` once, and returns its usage and its output file."""
    if job.output and job.output.is_dir():
        shutil.rmtree(job.output)
    elif job.output:
        job.output.unlink(missing_ok=True)
    with open(job.stdin or os.devnull, "rb") as stdin, (folder / "stdout").open("wb") as stdout:
        with Process(job.command, folder, stdout, stdin, weigh) as process:
            return process.wait(codes), job.output or folder / "stdout"


def checked(job, folder, codes=(0,)):
    """Runs `job` once, checks its answers, and returns its usage with its peak memory."""
    usage, output = run(job, folder, weigh=True, codes=codes)
    try:
        job.check(output)
    except Failure as failure:
        raise Failure(f"{job.name}: {failure}") from None
    return usage


def race(jobs, folder, rounds):
    """Checks each job, which also warms it up, and then times them in turns."""
    peaks = [checked(job, folder).memory for job in jobs]
    turns = [[run(job, folder)[0] for job in jobs] for _ in range(rounds)]
    results = []
    for job, peak, usages in zip(jobs, peaks, zip(*turns)):
        usage = Usage.median(usages)
        results.append(Result(job.name, job.count, Usage(usage.cpu, usage.wall, peak)))
    return results
