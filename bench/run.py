"""Times the chosen rows, and prints each as it ends."""

import dataclasses
from collections.abc import Sequence
from functools import partial

from bench import instruction_sets, libraries, measure, native, report, worker
from bench.measure import Result
from bench.progress import Progress
from bench.rows import AnyRow, Row
from bench.saved import Run


def _start(rows: Sequence[AnyRow], threads: int, load: worker.Load) -> dict[str, worker.Worker]:
    names = (entry.library for row in rows if isinstance(row, Row) for entry in row.entries)
    return {name: worker.Worker(name, threads, load) for name in dict.fromkeys(names)}


def print_details(result: Result) -> None:
    for line in report.details(result):
        print(f"    {line}", flush=True)


def run(rows: Sequence[AnyRow], threads: int | None, rounds: int | None, held: str | None) -> Run:
    """The main rows are timed again on the instruction set `held`, which ends their names."""
    worker.allow_best_blas_kernels()
    threads = threads or native.library().nd4j_get_num_threads()
    worker.set_threads(threads)
    workers = _start(rows, threads, libraries.load)
    setup = report.describe_setup(native.configuration(), workers, threads, rounds)
    print(*(f"{key}: {value}" for key, value in setup.items()), "", sep="\n")

    again = list(instruction_sets.main_rows(rows)) if held else []
    progress = Progress(len(rows) + len(again))
    results: dict[str, Result] = {}

    def measure_each(chosen: Sequence[AnyRow], suffix: str) -> None:
        for row in chosen:
            name = row.name + suffix
            print(progress.label(len(results) + 1), name, flush=True)
            results[name] = dataclasses.replace(measure.any_row(row, workers, rounds), name=name)
            print_details(results[name])

    measure_each(rows, "")
    if held and again:
        instruction_sets.hold_later_processes(held)
        workers = _start(again, threads, partial(instruction_sets.load, held))
        versions = (f"{name} {process.version}" for name, process in workers.items())
        setup[f"held to {held}"] = "; ".join(versions)
        print(f"\nheld to {held}: {setup[f'held to {held}']}\n")
        measure_each(again, f"@{held}")
    print(f"\nthe rows took {progress.elapsed()}")
    return Run(setup, results)
