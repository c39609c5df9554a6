"""Writes the results of the benchmark and of the sweep into the marked part of a Markdown page."""

import argparse
import statistics
import textwrap
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from bench import outline, report
from bench.libraries import JAVA, OURS
from bench.measure import Result
from bench.saved import Run, Sweep
from bench.sweep import ops
from bench.sweep.verdicts import SLOWEST_BESIDE_NUMPY, Times
from bench.targets import Verdict, fastest_peer, speedup

BEGIN = "<!-- results: written by `blasbuild/run bench --page` -->"
END = "<!-- end of the results -->"
WIDTH = 100
COLUMNS = ("", "rows", "our time", "compared with", "result", "target", "miss")
NO_TARGET = "none"
# What the entries that targets name are to a reader.
WORDING = {
    "the time of nd4j:from-c": "C",
    "the time of nd4j:dense": "our dense product",
    "the time of nd4j:by-256": "the same inputs 256 at a time",
    "the time of nd4j:C-to-C": "C to C",
    "the time of nd4j:apart": "the two apart",
    "the time of nd4j:tenth": "the time of a tenth",
    "the time of nd4j:eager": "the eager time",
    "nd4j:eager": "the eager speed",
    "x bare": "x a bare loop",
    "x jax": "x `jax.jit`",
    "x numpy": "x NumPy",
    "x torch": "x PyTorch",
}

Judged = tuple[Result, Verdict | None]


def marked(path: str) -> Path:
    """For argparse. Finds a page that cannot take the results before a run, not after it."""
    try:
        text = Path(path).read_text("utf-8")
    except (OSError, UnicodeError) as error:
        raise argparse.ArgumentTypeError(f"cannot read {path}: {error}") from None
    if not (text.count(BEGIN) == text.count(END) == 1 and text.index(BEGIN) < text.index(END)):
        raise argparse.ArgumentTypeError(f"{path} needs one line {BEGIN} and then one line {END}")
    return Path(report.writable(path))


def rewrite(path: Path, run: Run, sweeps: Sequence[Sweep]) -> None:
    before, _, rest = path.read_text("utf-8").partition(BEGIN)
    lines = [BEGIN, "", *_setup(run), *_sections(run), *_sweep(sweeps), END]
    path.write_text(before + "\n".join(lines) + rest.partition(END)[2], "utf-8")


def _paragraph(text: str) -> list[str]:
    return [*textwrap.wrap(text, WIDTH, break_long_words=False, break_on_hyphens=False), ""]


def _cells(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def _table(titles: Sequence[str], lines: Sequence[str]) -> list[str]:
    return [_cells(*titles), _cells(*["---"] * len(titles)), *lines, ""]


def _range(values: Sequence[float], show: Callable[[float], str]) -> str:
    return " to ".join(dict.fromkeys(map(show, (min(values), max(values))))) if values else ""


def _worded(target: str) -> str:
    for label, words in WORDING.items():
        target = target.replace(label, words)
    return target


def _misses(count: int) -> str:
    return f"**{count}**" if count else "0"


def _setup(run: Run) -> list[str]:
    hidden = ("load average at the start", "rounds")
    setup = [_cells(key, value) for key, value in run.setup.items() if key not in hidden]
    total = report.summary(list(run.results.values()))[-1]
    return _table(("setup", ""), setup) + _paragraph(f"**{total}.**")


def _sections(run: Run) -> Iterator[str]:
    sections: dict[str, dict[str, list[Result]]] = defaultdict(lambda: defaultdict(list))
    for section, titles in outline.SECTIONS.items():
        sections[section].update({title: [] for title in titles})
    for result in run.results.values():
        section, title = outline.place(result.name)
        sections[section][title].append(result)
    for section, groups in sections.items():
        if lines := [line for title, rows in groups.items() for line in _group(title, rows)]:
            yield from (f"### {section}", "")
            yield from _table(COLUMNS, lines)
        missed = [text for rows in groups.values() for row in rows for text in _named_misses(row)]
        if missed:
            yield from _paragraph(f"Misses: {'; '.join(missed)}.")


def _named_misses(row: Result) -> Iterator[str]:
    if row.error:
        yield f"`{row.name}` failed"
    for verdict in row.verdicts:
        if verdict.met is False:
            which = f" ({_worded(verdict.target)})" if len(row.verdicts) > 1 else ""
            yield f"`{row.name}` {report.figure(verdict.value, verdict.unit)}{verdict.unit}{which}"


def _group(title: str, rows: Sequence[Result]) -> Iterator[str]:
    """A line for each target that the rows have."""
    by_target: dict[str, list[Judged]] = defaultdict(list)
    for row in rows:
        for verdict in row.verdicts:
            by_target[verdict.target].append((row, verdict))
        if not row.verdicts and not row.error:
            by_target[NO_TARGET].append((row, _beside_peer(row)))
    for target, judged in by_target.items():
        yield _line(title, target, judged)
        title = ""
    if failed := sum(bool(row.error) for row in rows):
        yield _cells(title, failed, "", "", "failed", "", _misses(failed))


def _beside_peer(row: Result) -> Verdict | None:
    peer = fastest_peer(row.medians())
    if peer is None or OURS not in row.timings:
        return None
    return Verdict("peer", speedup(row.medians(), peer), "x", None)


def _other(row: Result, verdict: Verdict | None) -> str | None:
    """The label of the entry that a target compares with, which is its last word."""
    word = verdict.target.rpartition(" ")[2] if verdict else f"{OURS}:from-c"
    return fastest_peer(row.medians()) if word == "peer" else word


def _line(title: str, target: str, judged: Sequence[Judged]) -> str:
    def times(label: Callable[[Result, Verdict | None], str | None]) -> str:
        found = (row.timings.get(label(row, verdict) or "") for row, verdict in judged)
        return _range([t.median for t in found if t], report.duration).replace(" us", " µs")

    verdicts = [verdict for _, verdict in judged if verdict]
    unit = verdicts[0].unit if verdicts else ""
    values = _range([verdict.value for verdict in verdicts], lambda v: report.figure(v, unit))
    if values.endswith("never"):
        values = values.replace(" to ", f"{unit} to ")
    else:
        values += unit
    met = [verdict.met for verdict in verdicts if verdict.met is not None]
    ours = times(lambda row, _: JAVA if JAVA in row.timings else OURS)
    misses = _misses(met.count(False)) if met else ""
    return _cells(title, len(judged), ours, times(_other), values, _worded(target), misses)


def _sweep(sweeps: Sequence[Sweep]) -> Iterator[str]:
    points = {name: point for sweep in sweeps for name, point in sweep.points.items()}
    if not points:
        return
    family_of = {op.name: family for family, members in ops.FAMILIES.items() for op in members}
    families: dict[str, dict[str, Times | str]] = defaultdict(dict)
    for name, point in points.items():
        op = name.partition("/")[0]
        families[family_of.get(op, op)][name] = point
    missed = {
        name: "failed" if isinstance(point, str) else " and ".join(point.misses())
        for name, point in points.items()
        if isinstance(point, str) or point.misses()
    }
    lines = []
    for family, members in families.items():
        timed = [point for point in members.values() if isinstance(point, Times)]
        numpy = [statistics.median(t.beside(t.numpy)) for t in timed if t.numpy]
        one = [statistics.median(t.beside(t.one_thread)) for t in timed if t.one_thread]
        ranges = (_range(ratios, "{:.2f}x".format) for ratios in (numpy, one))
        lines.append(_cells(family, len(members), *ranges, _misses(len(members.keys() & missed))))
    yield from ("### The sweep", "")
    yield from _paragraph(f"**{len(points) - len(missed)} of {len(points)} points hold.**")
    beside_numpy = f"our time over NumPy's; at most {SLOWEST_BESIDE_NUMPY}x"
    yield from _table(("", "points", beside_numpy, "over one thread's", "miss"), lines)
    if missed:
        named = (f"`{name}` {how}".replace("'s time", "") for name, how in missed.items())
        yield from _paragraph(f"Misses: {'; '.join(named)}.")
