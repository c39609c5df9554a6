"""The time of `import nd4j` in a new interpreter that has imported NumPy."""

import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator

from bench.rows import ProbeRow
from bench.targets import Verdict

MOST_MILLISECONDS = 50
INTERPRETERS = 9
PROGRAM = """
import time, numpy
start = time.perf_counter()
import nd4j
print(time.perf_counter() - start)
"""


def _milliseconds(environment: dict[str, str]) -> float:
    command = [sys.executable, "-c", PROGRAM]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(f"the import failed: {done.stderr[-1000:]}")
    return 1e3 * float(done.stdout)


def import_time() -> list[Verdict]:
    # An installed package has its .pyc files. Here the first interpreter writes them.
    with tempfile.TemporaryDirectory() as folder:
        environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}
        _milliseconds(environment)
        median = statistics.median(_milliseconds(environment) for _ in range(INTERPRETERS))
    target = f"at most {MOST_MILLISECONDS} ms after NumPy's import"
    return [Verdict(target, median, " ms", median <= MOST_MILLISECONDS)]


def rows() -> Iterator[ProbeRow]:
    yield ProbeRow("start-up/import", import_time)
