"""The micro workload's targets at an odd length, and in float64."""

import ctypes
import operator
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from bench import native
from bench.libraries import BARE, Library
from bench.rows import Entry, Row, Trial, expect, side_by_side
from bench.targets import Speedup
from bench.workloads import micro

CASES = ((70_001, "float32"), (micro.MEDIUM, "float64"))
LOOPS = {"addi": "addi", "assign": "copy", "dup": "copy", "sum": "sum"}


def trial(name: str, length: int, dtype: str, library: Library) -> Trial:
    first, second = (values[:length].astype(dtype) for values in (micro.X, micro.Y))
    x, y = library.own(first), library.own(second)
    sums = first + second
    wanted = {"add": sums, "addi": sums, "sum": second.sum(dtype=np.float64)}.get(name, second)
    check = partial(expect, wanted=wanted, rtol=1e-5 if name == "sum" else 0)
    in_torch = library.name == "torch"
    if library.name == BARE:
        x = np.zeros(()) if name == "sum" else x
        loop = f"stream_{LOOPS[name]}{'_float64' if dtype == 'float64' else ''}"
        run: Any = native.bind(loop, native.pointer(x), native.pointer(y), ctypes.c_int64(length))
    else:
        run = {
            "add": lambda: x + y,
            "addi": partial(operator.iadd, x, y),
            "assign": partial(x.copy_, y) if in_torch else partial(operator.setitem, x, ..., y),
            "dup": y.clone if in_torch else y.copy,
            "sum": y.sum,
        }[name]
    if name != "addi":
        return Trial(run, lambda result: check(x if result is None else result))
    reset = partial(operator.setitem, x, ..., library.own(first))
    return Trial(run, lambda _: check(x), reset, micro.RUNS_PER_RESET)


def rows() -> Iterator[Row]:
    for length, dtype in CASES:
        for name in ("add", *LOOPS):
            prepare = partial(trial, name, length, dtype)
            entries, targets = side_by_side(prepare), [Speedup(1.5)]
            if name in LOOPS:
                entries.append(Entry(BARE, prepare))
                targets = [Speedup(1), Speedup(0.9, BARE)]
            yield Row(f"micro/{name}/{length}/{dtype}", entries, targets)
