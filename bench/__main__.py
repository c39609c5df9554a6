"""Times nd4j beside its peers. Exits with 1 if a row fails; a missed target is only reported."""

import argparse
import io
import sys
from collections.abc import Sequence
from typing import cast

from bench import compare, instruction_sets, measure, native, page, report, run, saved, workloads
from bench.rows import AnyRow, Row


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="blasbuild/run bench", description=__doc__)
    add = parser.add_argument
    add("filters", nargs="*", metavar="FILTER", help="run the rows whose name holds any of these")
    add("--full", action="store_true", help="add 2^28 and 10^8 (about 16 GiB), and a clean build")
    add("--list", action="store_true", help="print the rows' names and stop")
    add("--rounds", type=int, metavar="N", help="rounds per row (default: more near a target)")
    add("--threads", type=int, metavar="N", help="for every library (default: as nd4j chooses)")
    add(
        "--instruction-set",
        metavar="SET",
        help="time the main rows again, held to avx2 or baseline (default: avx2 on AVX-512)",
    )
    add(
        "--from",
        dest="runs",
        nargs="+",
        metavar="RUN.json",
        type=saved.read_run,
        help="time nothing, and take these runs; a later file's row replaces an earlier one's",
    )
    add("--json", metavar="FILE", type=report.writable, help="also write every time and verdict")
    add("--compare", metavar="OLD.json", type=saved.read_run, help="list the rows that got slower")
    add("--plots", metavar="FOLDER", type=report.folder, help="draw the three plots there")
    add("--page", metavar="FILE.md", type=page.marked, help="rewrite the results in this page")
    add(
        "--sweep",
        nargs="+",
        default=[],
        metavar="SWEEP.json",
        type=saved.read_sweep,
        help="add these runs of the sweep to the page",
    )
    return parser


def chosen_rows(filters: Sequence[str], full: bool) -> list[AnyRow]:
    rows = [row for row in workloads.rows().values() if full or not row.full]
    for text in filters:
        if not any(text in row.name for row in rows):
            raise ValueError(f"no row's name holds {text!r}; --list shows them, --full adds more")
    return [row for row in rows if any(text in row.name for text in filters or [""])]


def check(arguments: argparse.Namespace) -> None:
    if arguments.rounds is not None and arguments.rounds < 2:
        raise ValueError("a spread takes at least 2 rounds")
    if arguments.threads is not None and arguments.threads < 1:
        raise ValueError("--threads must be at least 1")
    if arguments.sweep and not arguments.page:
        raise ValueError("--sweep adds to a page, so it needs --page")
    for_timing = ("filters", "full", "rounds", "threads", "instruction_set")
    if arguments.runs and any(getattr(arguments, name) for name in for_timing):
        raise ValueError("--from times nothing, so it takes no filter and no option for timing")


def held_to(asked: str | None, rows: Sequence[AnyRow]) -> str | None:
    held = instruction_sets.second_pass(asked, native.configuration()["instruction_sets"].split())
    if asked and held and not any(instruction_sets.main_rows(rows)):
        raise ValueError("--instruction-set repeats the main rows, and the filters choose none")
    return held


def with_means(given: saved.Run) -> saved.Run:
    """Takes the geometric means afresh, since a later run may have replaced some of their rows."""
    results = [row for name, row in given.results.items() if measure.MEAN not in name]
    declared = [row for row in workloads.rows().values() if isinstance(row, Row)]
    for mean in list(measure.judge_groups(declared, results)):
        print(mean.name)
        run.print_details(mean)
        results.append(mean)
    return saved.Run(given.setup, {result.name: result for result in results})


def main(words: Sequence[str] | None = None) -> int:
    parser = make_parser()
    arguments = parser.parse_intermixed_args(words)
    try:
        check(arguments)
        rows = chosen_rows(arguments.filters, arguments.full)
        if arguments.list:
            print(*(row.name for row in rows), sep="\n")
            return 0
        earlier = saved.merged(arguments.runs) if arguments.runs else None
        held = None if earlier else held_to(arguments.instruction_set, rows)
    except ValueError as error:
        parser.error(str(error))

    outcome = with_means(earlier or run.run(rows, arguments.threads, arguments.rounds, held))
    if arguments.json:
        saved.write_run(arguments.json, outcome)
    print("", *report.summary(list(outcome.results.values())), sep="\n")
    if arguments.compare:
        print("", *compare.lines(arguments.compare, outcome), sep="\n")
    if arguments.page:
        page.rewrite(arguments.page, outcome, arguments.sweep)
    if arguments.plots:
        from bench import plots  # matplotlib takes a second to load

        print("", *plots.draw(outcome, arguments.plots), sep="\n")
    return int(any(result.error for result in outcome.results.values()))


if __name__ == "__main__":
    cast(io.TextIOWrapper, sys.stdout).reconfigure(errors="backslashreplace")
    sys.exit(main())
