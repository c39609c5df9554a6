"""Softmax and its relatives on about 2^20 elements: one row, many rows, and down the columns."""

import importlib
import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from bench.libraries import OURS, Library
from bench.rows import Entry, Row, Trial, expect
from bench.targets import Speedup

Shape = tuple[int, int]

ONE_ROW, SQUARE, TENS, THREES = (1, 1 << 20), (1048, 1000), (104_858, 10), (349_525, 3)

ROWS = [
    *(("softmax", shape, 1, "float32") for shape in (ONE_ROW, SQUARE, TENS, THREES)),
    *(("softmax", shape, 0, "float32") for shape in (SQUARE, THREES, THREES[::-1])),
    *(("softmax", shape, 1, "float64") for shape in (ONE_ROW, SQUARE, TENS)),
    ("softmax", SQUARE, 0, "float64"),
    ("softmax", SQUARE, 1, "float16"),
    *(
        (name, shape, axis, dtype)
        for name in ("log_softmax", "logsumexp")
        for shape, axis, dtype in (
            (SQUARE, 1, "float32"),
            (SQUARE, 0, "float32"),
            (TENS, 1, "float32"),
            (SQUARE, 1, "float64"),
        )
    ),
]


def trial(name: str, shape: Shape, axis: int, dtype: str, library: Library) -> Trial:
    values = np.random.default_rng(1).normal(0, 3, shape).astype(dtype)
    functions = importlib.import_module("scipy.special") if library.name == "scipy" else library.xp

    def check(result: Any) -> None:
        exact = values.astype(np.float64)
        total = np.log(np.exp(exact).sum(axis, keepdims=True))
        logs = exact - total
        wanted = {"softmax": np.exp(logs), "log_softmax": logs, "logsumexp": total.squeeze(axis)}
        # The peers' long float32 sums are this far off.
        tolerance = {"float16": 1e-2, "float32": 1e-3, "float64": 1e-10}[dtype]
        expect(result, wanted[name], tolerance, tolerance * (1e-4 if name == "softmax" else 1))

    return Trial(partial(getattr(functions, name), library.own(values), axis), check)


def rows() -> Iterator[Row]:
    for name, shape, axis, dtype in ROWS:
        prepare = partial(trial, name, shape, axis, dtype)
        entries = [Entry(library, prepare) for library in (OURS, "torch", "scipy")]
        title = f"softmax/{name}/{shape[0]}x{shape[1]}/axis{axis}/{dtype}"
        yield Row(title, entries, [Speedup(1)], math.prod(shape))
