"""Times every op family over sizes, shapes, layouts and dtypes, beside NumPy and on one thread."""

import argparse
import dataclasses
import json
import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from bench import libraries, report, timing
from bench.libraries import OURS, Library
from bench.sweep import points, sparse

JUDGED_FROM = 1 << 16  # elements
SLOWEST_BESIDE_NUMPY = 1.25
# Below the threshold for threads both sides run the same code, and still differ by this much.
SLOWEST_BESIDE_ONE_THREAD = 1.1
# A point gets one short round, and these many more if that one looks like a miss.
FURTHER_ROUNDS = 6
ROUND_SECONDS = 0.002
CALLS_PER_CALLER = 8

AnyPoint = points.Point | sparse.SparsePoint


@dataclasses.dataclass(frozen=True)
class Times:
    """Seconds per call."""

    name: str
    elements: int
    ours: float
    one_thread: float
    numpy: float

    def misses(self) -> list[str]:
        found = []
        if self.elements >= JUDGED_FROM and self.ours > SLOWEST_BESIDE_NUMPY * self.numpy:
            found.append(f"{self.ours / self.numpy:.2f}x NumPy's time")
        if self.ours > SLOWEST_BESIDE_ONE_THREAD * self.one_thread:
            found.append(f"{self.ours / self.one_thread:.2f}x one thread's time")
        return found

    def __str__(self) -> str:
        ours, one, theirs = map(report.duration, (self.ours, self.one_thread, self.numpy))
        verdict = f"  MISS {', '.join(self.misses())}" if self.misses() else ""
        return f"{self.name}: nd4j {ours} | one thread {one} | numpy {theirs}{verdict}"


def _round(run: Callable[[], Any]) -> float:
    def sample() -> float:
        start = time.perf_counter()
        run()
        return time.perf_counter() - start

    return timing.time_samples(sample, ROUND_SECONDS / 2, ROUND_SECONDS)


def _crowded(run: Callable[[], Any], pool: ThreadPoolExecutor, callers: int) -> Callable[[], Any]:
    def repeatedly(_: int) -> None:
        for _ in range(CALLS_PER_CALLER):
            run()

    return lambda: list(pool.map(repeatedly, range(callers)))


def measure(point: AnyPoint, ours: Library, peer: Library, threads: int) -> Times:
    run, theirs = point.prepare(ours, peer)
    callers = point.callers_per_core * threads

    def one_round() -> tuple[float, float, float]:
        timing.wait_until_idle()
        numpy = _round(theirs)
        timing.wait_until_idle()
        ours.xp.set_num_threads(1)
        alone = _round(run)
        ours.xp.set_num_threads(threads)
        return _round(run), alone, numpy

    with ThreadPoolExecutor(callers or 1) as pool:
        if callers:
            run, theirs = _crowded(run, pool, callers), _crowded(theirs, pool, callers)
        rounds = [one_round()]
        if Times(point.name, point.elements, *rounds[0]).misses():
            rounds += [one_round() for _ in range(FURTHER_ROUNDS)]
    return Times(point.name, point.elements, *map(statistics.median, zip(*rounds, strict=True)))


def parse_arguments() -> tuple[argparse.Namespace, list[AnyPoint]]:
    parser = argparse.ArgumentParser(prog="blasbuild/run sweep", description=__doc__)
    add = parser.add_argument
    add("filters", nargs="*", metavar="FILTER", help="run the points whose name holds any of these")
    add("--full", action="store_true", help="take the sizes up to 2^26, not 2^22")
    add("--json", metavar="FILE", type=report.writable, help="also write every point's times")
    add("--list", action="store_true", help="print the points' names and stop")
    add("--verbose", action="store_true", help="print every point, not only those that miss")
    arguments = parser.parse_intermixed_args()
    every: list[AnyPoint] = [*points.points(26 if arguments.full else 22), *sparse.points()]
    # A filter that starts with a slash can then name the start of an op.
    by_name = {f"/{point.name}/": point for point in every}
    for text in arguments.filters:
        if not any(text in name for name in by_name):
            parser.error(f"no point's name holds {text!r}; --list shows them")
    filters = arguments.filters or [""]
    return arguments, [p for name, p in by_name.items() if any(text in name for text in filters)]


def main() -> int:
    arguments, chosen = parse_arguments()
    if arguments.list:
        print(*(point.name for point in chosen), sep="\n")
        return 0
    np.seterr(all="ignore")
    ours = libraries.load(OURS, 0)
    threads = ours.xp.get_num_threads()
    peer = libraries.load("numpy", threads)
    results, failures = [], 0
    for number, point in enumerate(chosen, 1):
        if number % 250 == 0:
            print(f"[{number}/{len(chosen)}]", flush=True)
        try:
            results.append(times := measure(point, ours, peer, threads))
        except Exception as error:
            failures += 1
            print(f"{point.name}: FAILED {type(error).__name__}: {error}", flush=True)
        else:
            if arguments.verbose or times.misses():
                print(times, flush=True)
    held = sum(not times.misses() for times in results)
    print(f"{held} of {len(chosen)} points hold on {threads} threads; {failures} failed")
    if arguments.json:
        with open(arguments.json, "w") as file:
            json.dump([dataclasses.asdict(times) for times in results], file, indent=1)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
