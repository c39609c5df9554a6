"""Draws the plots of docs/performance.md. The same run always gives the same bytes."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.colors import LinearSegmentedColormap, TwoSlopeNorm
from matplotlib.figure import Figure

from bench import report
from bench.libraries import OURS
from bench.measure import Result
from bench.saved import Run
from bench.targets import PEER, fastest_peer, speedup
from bench.workloads import spmm

STYLE = {"svg.hashsalt": OURS, "svg.fonttype": "none", "font.size": 10, "axes.titlesize": 11}
# These colours stay apart for colour-blind readers.
SERIES = {OURS: ("nd4j", "#0072b2"), "numpy": ("NumPy", "#e69f00"), "torch": ("PyTorch", "#009e73")}
WORSE_TO_BETTER = ("#e0603a", "#ffffff", "#5ba3d9")

Rows = Mapping[int, Result]  # by the value on the horizontal axis


def _along(run: Run, pattern: str) -> Rows:
    """The pattern's group is a number, such as 256 or 2^28."""
    rows = {}
    for name, row in run.results.items():
        if (match := re.fullmatch(pattern, name)) and OURS in row.timings:
            base, _, power = match[1].partition("^")
            rows[int(base) ** int(power or 1)] = row
    return dict(sorted(rows.items()))


def _target_seconds(row: Result) -> float | None:
    for verdict in row.verdicts:
        if match := re.fullmatch(r"([\d.]+)x \w+", verdict.target):
            return row.timings[OURS].median * verdict.value / float(match[1])
    return None


def _panel(axes: Any, title: str, rows: Rows) -> None:
    for library, (label, colour) in SERIES.items():
        fastest = {
            x: min(times)
            for x, row in rows.items()
            if (times := [t for k, t in row.medians().items() if k.partition(":")[0] == library])
        }
        style = {"color": colour, "ms": 3, "zorder": 3 if library == OURS else 2}
        axes.plot(list(fastest), list(fastest.values()), "o-", label=label, **style)
    targets = {x: seconds for x, row in rows.items() if (seconds := _target_seconds(row))}
    label = "target: nd4j on or below the bar"
    axes.plot(list(targets), list(targets.values()), "k_", ms=14, mew=1.5, label=label)
    axes.set(title=title, xscale="log", yscale="log", ylabel="time per call")
    axes.yaxis.set_major_formatter(lambda seconds, _: report.duration(seconds).replace("u", "µ"))
    axes.minorticks_off()
    axes.grid(color="#e4e4e4")


def _lines(panels: Mapping[str, Rows], across: str) -> Figure | None:
    drawn = {title: rows for title, rows in panels.items() if len(rows) > 1}
    if not drawn:
        return None
    height = (len(drawn) + 1) // 2
    figure = Figure((9, 0.5 + 3 * height), layout="constrained")
    for number, (title, rows) in enumerate(drawn.items(), 1):
        axes = figure.add_subplot(height, min(2, len(drawn)), number, xlabel=across)
        _panel(axes, title, rows)
    legend = figure.axes[0].get_legend_handles_labels()
    figure.legend(*legend, loc="outside upper center", ncols=4, frameon=False)
    return figure


def sizes(run: Run) -> Figure | None:
    titles = {"add": "add, into a new array", "sum": "sum", "cumsum": "cumsum"}
    panels = {title: _along(run, rf"(?:micro|sizes)/{op}/([\d^]+)") for op, title in titles.items()}
    panels["dropout, in place"] = _along(run, r"dropout/generator/float32/([\d^]+)")
    return _lines(panels, "float32 elements")


def concat(run: Run) -> Figure | None:
    titles = {"tiny": "concat of vectors of 8 floats", "large": "concat of vectors, 64 MiB in all"}
    panels = {
        title: _along(run, rf"concat/{kind}/(\d+)x\(\d+\)/axis0/float32")
        for kind, title in titles.items()
    }
    figure = _lines(panels, "number of inputs")
    for axes in figure.axes if figure else ():
        counts = list(panels[axes.get_title()])
        axes.set_xticks(counts, [f"{count:,}" for count in counts], fontsize=9)
        if axes.get_title() == titles["large"]:
            axes.set_yscale("linear")
            axes.set_ylim(bottom=0)
            axes.yaxis.set_major_formatter(lambda seconds, _: f"{seconds * 1e3:g} ms")
    return figure


def _heat_map(axes: Any, title: str, ratios: list[float], target: float, at_most: bool) -> None:
    """`ratios` follow spmm.CELLS, where m and k change fastest."""
    grid = np.reshape(ratios, (-1, 4))
    colours = LinearSegmentedColormap.from_list("", WORSE_TO_BETTER)
    ticks = (0.1, 0.3, target, 2) if at_most else (0.5, 1, target, 4, 8)
    low, high = np.log([ticks[0], ticks[-1]])
    mesh = axes.pcolormesh(
        np.log(grid),
        cmap=colours.reversed() if at_most else colours,
        norm=TwoSlopeNorm(np.log(target), low, high),
        edgecolors="#dddddd",
        linewidth=0.5,
    )
    for (y, x), ratio in np.ndenumerate(grid):
        text = "" if np.isnan(ratio) else f"{ratio:.2f}"
        weight = "bold" if at_most and ratio > target else "normal"
        axes.text(x + 0.5, y + 0.5, text, ha="center", va="center", weight=weight)
    axes.set_xticks(np.arange(4) + 0.5, [f"{c.m}\nx {c.k}" for c in spmm.CELLS[:4]])
    axes.set_yticks(np.arange(len(grid)) + 0.5, [f"{c.density}, {c.n}" for c in spmm.CELLS[::4]])
    axes.set(title=title, xlabel="the sparse matrix, m x k", ylim=(len(grid), 0))
    bar = axes.figure.colorbar(mesh, ax=axes, aspect=30)
    bar.set_ticks(np.log(ticks), labels=[f"{t:g}x" + "\ntarget" * (t == target) for t in ticks])


def cells(run: Run) -> Figure | None:
    def ratios(name: str, over: str) -> list[float]:
        rows = (run.results.get(name.format(cell), Result("")).medians() for cell in spmm.CELLS)
        return [
            speedup(row, over) if OURS in row and (over in row or fastest_peer(row)) else np.nan
            for row in rows
        ]

    over_dense = [1 / ratio for ratio in ratios("spmm/{}/from-c", f"{OURS}:dense")]
    over_peer = ratios("spmm/prepared/{}", PEER)
    if np.isnan([*over_dense, *over_peer]).all():
        return None
    figure = Figure((9, 5.4), layout="constrained")
    left, right = figure.subplots(1, 2, sharey=True)
    title = "time over the dense product's, from C\ntarget: at most 1.1x in every cell"
    _heat_map(left, title, over_dense, 1.1, at_most=True)
    title = "speed over the fastest peer's CSR\ntarget: a geometric mean of 2x"
    _heat_map(right, title, over_peer, 2, at_most=False)
    left.set_ylabel("density, and columns of the dense operand")
    return figure


PLOTS = {"time-against-size": sizes, "spmm-cells": cells, "concat-inputs": concat}


def draw(run: Run, folder: Path) -> Iterator[str]:
    """Yields a line about each plot."""
    with matplotlib.rc_context(STYLE):
        for name, plot in PLOTS.items():
            path = folder / f"{name}.svg"
            if (figure := plot(run)) is None:
                yield f"{path} is not drawn, since the run lacks its rows"
                continue
            figure.savefig(path, metadata={"Date": None, "Creator": None})
            yield f"drew {path}"
