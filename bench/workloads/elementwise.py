"""Arithmetic beyond the micro workload's, comparisons, selection and casts, on 2^20 elements."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from bench.libraries import Library
from bench.rows import Row, Trial, expect, side_by_side
from bench.targets import Speedup

LENGTH = 1 << 20

# Each takes the library's namespace, two arrays and a mask.
FORMS: dict[str, Callable[[Any, Any, Any, Any], Any]] = {
    "divide": lambda xp, x, y, mask: x / y,
    "pow": lambda xp, x, y, mask: x**y,
    "sqrt": lambda xp, x, y, mask: xp.sqrt(x),
    "maximum": lambda xp, x, y, mask: xp.maximum(x, y),
    "less": lambda xp, x, y, mask: x < y,
    "where": lambda xp, x, y, mask: xp.where(mask, x, y),
    "to_int32": lambda xp, x, y, mask: (x.to if hasattr(x, "to") else x.astype)(xp.int32),
}


def trial(name: str, dtype: str, library: Library) -> Trial:
    x, y = np.random.default_rng(1).uniform(0.5, 4, (2, LENGTH)).astype(dtype)
    inputs = (x, y, x > y)
    run = partial(FORMS[name], library.xp, *map(library.own, inputs))
    rtol = 4 * float(np.finfo(dtype).eps)
    return Trial(run, partial(expect, wanted=FORMS[name](np, *inputs), rtol=rtol))


def rows() -> Iterator[Row]:
    for dtype in ("float32", "float64"):
        for name in FORMS:
            entries = side_by_side(partial(trial, name, dtype))
            yield Row(f"elementwise/{name}/{dtype}/2^20", entries, [Speedup(1)], LENGTH)
