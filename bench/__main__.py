"""Times nd4j beside its peers. Exits with 1 if a row fails; a missed target is only reported."""

import argparse
import dataclasses
import json
import sys
from collections.abc import Sequence

from bench import compare, measure, native, report, worker, workloads
from bench.measure import Result
from bench.rows import CountRow, Row


def parse_arguments() -> tuple[argparse.Namespace, list[Row | CountRow]]:
    parser = argparse.ArgumentParser(prog="blasbuild/run bench", description=__doc__)
    add = parser.add_argument
    add("filters", nargs="*", metavar="FILTER", help="run the rows whose name holds any of these")
    add("--full", action="store_true", help="add the 2^28 and 10^8 sizes (about 16 GiB)")
    add("--json", metavar="FILE", type=report.writable, help="also write every time and verdict")
    add("--compare", metavar="OLD.json", type=compare.read, help="list the rows that got slower")
    add("--list", action="store_true", help="print the rows' names and stop")
    add("--rounds", type=int, default=7, metavar="N", help="rounds per row (default: 7)")
    add("--threads", type=int, metavar="N", help="for every library (default: as nd4j chooses)")
    arguments = parser.parse_intermixed_args()
    if arguments.rounds < 2:
        parser.error("a spread takes at least 2 rounds")
    if arguments.threads is not None and arguments.threads < 1:
        parser.error("--threads must be at least 1")

    rows = [row for row in workloads.rows().values() if arguments.full or not row.full]
    for text in arguments.filters:
        if not any(text in row.name for row in rows):
            parser.error(f"no row's name holds {text!r}; --list shows them, and --full adds more")
    filters = arguments.filters or [""]
    return arguments, [row for row in rows if any(text in row.name for text in filters)]


def run_rows(
    rows: Sequence[Row | CountRow], workers: dict[str, worker.Worker], rounds: int
) -> list[Result]:
    results = []
    for number, row in enumerate(rows, 1):
        print(f"[{number}/{len(rows)}] {row.name}", flush=True)
        results.append(
            measure.time_row(row, workers, rounds)
            if isinstance(row, Row)
            else measure.count_row(row)
        )
        print_details(results[-1])
    declared = [row for row in workloads.rows().values() if isinstance(row, Row)]
    for group in list(measure.judge_groups(declared, results)):
        print(group.name)
        print_details(group)
        results.append(group)
    return results


def print_details(result: Result) -> None:
    for line in report.details(result):
        print(f"    {line}", flush=True)


def main() -> int:
    arguments, rows = parse_arguments()
    if arguments.list:
        print(*(row.name for row in rows), sep="\n")
        return 0

    worker.allow_best_blas_kernels()
    configuration = native.configuration()
    threads = arguments.threads or native.library().nd4j_get_num_threads()
    worker.set_threads(threads)
    names = (entry.library for row in rows if isinstance(row, Row) for entry in row.entries)
    workers = {name: worker.Worker(name, threads) for name in dict.fromkeys(names)}
    setup = report.describe_setup(configuration, workers, threads, arguments.rounds)
    print(*(f"{key}: {value}" for key, value in setup.items()), "", sep="\n")

    results = run_rows(rows, workers, arguments.rounds)
    print("", *report.summary(results), sep="\n")
    if arguments.compare:
        print("", *compare.lines(arguments.compare, setup, results), sep="\n")
    if arguments.json:
        with open(arguments.json, "w") as file:
            document = {"setup": setup, "rows": [dataclasses.asdict(result) for result in results]}
            json.dump(document, file, indent=2)
    return int(any(result.error for result in results))


if __name__ == "__main__":
    sys.exit(main())
