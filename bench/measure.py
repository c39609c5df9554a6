"""Measures a row in interleaved rounds, and judges it."""

import statistics
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from bench import callgrind
from bench.libraries import OURS
from bench.rows import AnyRow, CountRow, Row
from bench.targets import MeanSpeedup, Speedup, TimeAtMost, Verdict, speedup
from bench.worker import Worker

FEWEST_ROUNDS, MOST_ROUNDS = 3, 7
# How far from its targets a row must be to stop after the fewest rounds. More rounds need less.
MARGIN = 0.2

MEAN = ", geometric mean of "


@dataclass(frozen=True)
class Timing:
    median: float  # seconds per call
    spread: float  # half the range between the quartiles, as a fraction of the median
    rounds: list[float]


@dataclass
class Result:
    name: str
    timings: dict[str, Timing] = field(default_factory=dict)
    verdicts: list[Verdict] = field(default_factory=list)
    elements: int | None = None
    error: str | None = None

    def medians(self) -> dict[str, float]:
        return {label: timing.median for label, timing in self.timings.items()}


def any_row(row: AnyRow, workers: Mapping[str, Worker], rounds: int | None) -> Result:
    if isinstance(row, Row):
        return time_row(row, workers, rounds)
    try:
        return Result(row.name, verdicts=_count(row) if isinstance(row, CountRow) else row.probe())
    except (RuntimeError, OSError) as error:
        return Result(row.name, error=str(error))


def time_row(row: Row, workers: Mapping[str, Worker], rounds: int | None) -> Result:
    """With no number of rounds, it takes as many as its verdicts need."""
    entries = list(row.entries)
    seconds: dict[str, list[float]] = {entry.label: [] for entry in entries}
    targets = [target for target in row.targets if not isinstance(target, MeanSpeedup)]
    try:
        preparations = []
        for entry in entries:
            preparations.append((entry, workers[entry.library].prepare(row.name, entry.label)))
            if row.full:  # several of the largest at once would not fit in memory
                preparations[-1][1].result()
        measured: list[Verdict] = []
        for entry, preparation in preparations:  # noqa: B007 (an error names the entry)
            measured += preparation.result()
        running = workers[entry.library]
        for number in range(1, (rounds or MOST_ROUNDS) + 1):
            for entry in entries:
                if running is not workers[entry.library]:
                    running.settle()
                running = workers[entry.library]
                seconds[entry.label].append(running.time_round(entry.label))
            entries.append(entries.pop(0))  # so that no library always goes first
            if rounds is None and number >= FEWEST_ROUNDS and is_settled(targets, seconds):
                break
    except Exception as error:
        result = Result(row.name, error=f"{entry.label}: {type(error).__name__}: {error}")
    else:
        timings = {label: _summarise(times) for label, times in seconds.items()}
        result = Result(row.name, timings, elements=row.elements)
        result.verdicts = [*(target.judge(result.medians()) for target in targets), *measured]
    for library in {entry.library for entry in entries}:
        workers[library].release()
    return result


def is_settled(targets: Sequence[Speedup | TimeAtMost], seconds: Mapping[str, list[float]]) -> bool:
    """Whether every round gives the same verdicts, and the medians would with a margin too."""
    rounds = [
        dict(zip(seconds, times, strict=True)) for times in zip(*seconds.values(), strict=True)
    ]
    medians = {label: statistics.median(times) for label, times in seconds.items()}
    margin = 1 + MARGIN * FEWEST_ROUNDS / len(rounds)
    for target in targets:
        judged = target.judged if isinstance(target, TimeAtMost) else OURS
        shifted = [{**medians, judged: medians[judged] * factor} for factor in (margin, 1 / margin)]
        if len({target.judge(times).met for times in (*rounds, *shifted)}) > 1:
            return False
    return True


def _summarise(rounds: list[float]) -> Timing:
    low, median, high = statistics.quantiles(rounds, n=4, method="inclusive")
    return Timing(median, (high - low) / 2 / median, rounds)


def _count(row: CountRow) -> list[Verdict]:
    count = callgrind.instructions_outside(row.kernel, row.function)
    target = f"at most {row.limit} outside the kernel"
    return [Verdict(target, count, " instructions", count <= row.limit)]


def judge_groups(rows: Sequence[Row], results: Sequence[Result]) -> Iterator[Result]:
    """A result for each MeanSpeedup of `rows`. Its name says how many of its rows were timed."""
    timed = {result.name: result.medians() for result in results if result.timings}
    targets = (target for row in rows for target in row.targets if isinstance(target, MeanSpeedup))
    for target in dict.fromkeys(targets):
        names = [row.name for row in rows if target in row.targets]
        ratios = [speedup(timed[name], target.over) for name in names if name in timed]
        if ratios:
            mean = statistics.geometric_mean(ratios)
            verdict = Verdict(f"{target.times:g}x {target.over}", mean, "x", mean >= target.times)
            name = f"{target.group}{MEAN}{len(ratios)} of its {len(names)} rows"
            yield Result(name, verdicts=[verdict])
