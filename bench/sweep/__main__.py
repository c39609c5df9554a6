"""Times every op family over sizes, shapes, layouts and dtypes, beside NumPy and on one thread."""

import argparse
import sys

import numpy as np

from bench import libraries, report, saved
from bench.libraries import OURS
from bench.progress import Progress
from bench.sweep import points, sparse
from bench.sweep.measure import AnyPoint, measure

POINTS_PER_PROGRESS_LINE = 250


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
    results, failures, progress = [], {}, Progress(len(chosen))
    for number, point in enumerate(chosen, 1):
        if number % POINTS_PER_PROGRESS_LINE == 0:
            print(progress.label(number), flush=True)
        try:
            results.append(times := measure(point, ours, peer, threads))
        except Exception as error:
            failures[point.name] = f"{type(error).__name__}: {error}"
            print(f"{point.name}: FAILED {failures[point.name]}", flush=True)
        else:
            if arguments.verbose or times.misses():
                print(times, flush=True)
    held = sum(not times.misses() for times in results)
    outcome = f"{held} of {len(chosen)} points hold on {threads} threads; {len(failures)} failed"
    print(f"{outcome}; it took {progress.elapsed()}")
    if arguments.json:
        saved.write_sweep(arguments.json, results, failures)
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main())
