"""Transcendental functions into a new array."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from bench.libraries import OURS, Library
from bench.rows import Entry, Row, Trial, expect
from bench.targets import Speedup

LENGTH = 1 << 20

# The float64 oracle of each, and the range of its inputs.
FUNCTIONS: dict[str, tuple[Callable[[Any], Any], float, float]] = {
    "exp": (np.exp, -10, 10),
    "log": (np.log, 0.01, 100),
    "sin": (np.sin, -10, 10),
    "tanh": (np.tanh, -5, 5),
    "sigmoid": (lambda x: 1 / (1 + np.exp(-x)), -10, 10),
}


def function_of(library: Library, name: str) -> Any:
    if name == "sigmoid" and library.name == "numpy":
        return FUNCTIONS[name][0]
    if name == "sigmoid" and library.name == "scipy":
        return library.xp.special.expit
    return getattr(library.xp, name)


def transform(name: str, dtype: str, library: Library) -> Trial:
    oracle, low, high = FUNCTIONS[name]
    values = np.random.default_rng(1).uniform(low, high, LENGTH).astype(dtype)
    wanted = oracle(values.astype(np.float64))
    check = partial(expect, wanted=wanted, rtol=8 * float(np.finfo(dtype).eps))
    return Trial(partial(function_of(library, name), library.own(values)), check)


def rows() -> Iterator[Row]:
    for dtype in ("float32", "float64"):
        for name in FUNCTIONS:
            libraries = [OURS, "numpy", "torch", *(["scipy"] if name == "sigmoid" else [])]
            entries = [Entry(library, partial(transform, name, dtype)) for library in libraries]
            yield Row(f"transform/{name}/{dtype}/2^20", entries, [Speedup(1)], elements=LENGTH)
