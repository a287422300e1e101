import csv
import os
import subprocess

import pytest


@pytest.fixture
def command(tmp_path):
    """Runs the command in the test's folder, and returns the rows that it prints."""

    def run(words):
        done = subprocess.run([os.environ["GRIDMILL"], *words.split()], cwd=tmp_path, stdout=subprocess.PIPE, text=True, check=True)
        return list(csv.DictReader(done.stdout.splitlines(keepends=True)))

    return run
