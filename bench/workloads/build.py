"""The time of a clean build of libnd4jcpu.so on two cores, and its size when stripped."""

import importlib.util
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from bench.rows import ProbeRow
from bench.targets import Verdict

ROOT = Path(__file__).resolve().parents[2]
CORES = 2
MOST_SECONDS = 180
MOST_MEGABYTES = 10


def _call(*command: str | Path) -> None:
    cores = ",".join(map(str, sorted(os.sched_getaffinity(0))[:CORES]))
    done = subprocess.run(
        ["taskset", "--cpu-list", cores, *command],
        env={**os.environ, "CCACHE_DISABLE": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if done.returncode != 0:
        raise RuntimeError(f"{command[0]} failed: {done.stdout[-1000:]}")


def clean_build() -> list[Verdict]:
    openblas = importlib.util.find_spec("scipy_openblas32")
    if openblas is None or openblas.origin is None:
        raise RuntimeError("scipy_openblas32 is not installed")
    options = ["-DND4J_BUILD_CUDA=OFF", "-DND4J_BUILD_TESTS=OFF", "-DCMAKE_CXX_COMPILER_LAUNCHER="]
    options += [f"-DND4J_OPENBLAS_ROOT={Path(openblas.origin).parent}"]
    with tempfile.TemporaryDirectory() as folder:
        start = time.monotonic()
        _call("cmake", "-S", ROOT, "-B", folder, "-G", "Ninja", *options)
        _call("cmake", "--build", folder, "--parallel", str(CORES), "--target", "nd4jcpu")
        seconds = time.monotonic() - start
        stripped = Path(folder, "stripped.so")
        _call("strip", "-o", stripped, Path(folder, "cpu", "libnd4jcpu.so"))
        megabytes = stripped.stat().st_size / 1e6
    return [
        Verdict(f"at most {MOST_SECONDS} s", seconds, " s", seconds <= MOST_SECONDS),
        Verdict(f"at most {MOST_MEGABYTES} MB", megabytes, " MB", megabytes <= MOST_MEGABYTES),
    ]


def rows() -> Iterator[ProbeRow]:
    yield ProbeRow("build/clean", clean_build, full=True)
