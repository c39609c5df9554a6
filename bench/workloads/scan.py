"""Running sums and products: the micro workload's vectors, and matrices along each axis."""

import math
import operator
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bench.libraries import Library
from bench.rows import Row, Trial, expect, side_by_side
from bench.targets import Speedup
from bench.workloads.micro import LARGE, PERIOD, SIZES, SMALL

Shape = tuple[int, ...]

# Summing sums grows like a binomial, which this many rounds keep finite at 65,536 elements.
RUNS_PER_RESET = 8


def values_for(name: str, shape: Shape, dtype: str) -> NDArray[Any]:
    """Values whose running result stays small and exact, so that every library can be checked."""
    steps = np.random.default_rng(1).integers(0, 9, PERIOD)
    exponents = (steps - np.roll(steps, 1)).astype(dtype)
    return np.resize(np.sign(exponents + 0.5) if name == "cumprod" else exponents, shape)


def scan(name: str, shape: Shape, axis: int, dtype: str, library: Library) -> Trial:
    values = values_for(name, shape, dtype)
    function = name.removesuffix("i")
    x = library.own(values)
    run = partial(getattr(library.xp, function), x, axis)

    def check(result: Any) -> None:
        expect(result, getattr(np, function)(values_for(name, shape, dtype), axis))

    if name == function:
        return Trial(run, check)
    reset = partial(operator.setitem, x, ..., library.own(values))
    return Trial(partial(run, out=x), check, reset, RUNS_PER_RESET)


def row(title: str, name: str, shape: Shape, axis: int = 0, dtype: str = "float32") -> Row:
    length = math.prod(shape)
    targets = [] if length == SMALL else [Speedup(1 if name == "cumprod" else 3)]
    entries = side_by_side(partial(scan, name, shape, axis, dtype))
    return Row(title, entries, targets, length, full=length == LARGE)


def rows() -> Iterator[Row]:
    for size, length in SIZES.items():
        for name in ("cumsum", "cumsumi"):
            yield row(f"micro/{name}/{size}", name, (length,))
    for dtype in ("float32", "float64"):
        for length in (1 << 16, 100_003, 1 << 20, 1 << 24):
            if (dtype, length) != ("float32", 1 << 16):
                yield row(f"scan/cumsum/{length}/{dtype}", "cumsum", (length,), 0, dtype)
        yield row(f"scan/cumprod/1048576/{dtype}", "cumprod", (1 << 20,), 0, dtype)
        for shape in ((1000, 1000), (300_000, 3), (60_000, 17)):
            for axis in (0, 1):
                title = f"scan/cumsum/{shape[0]}x{shape[1]}/axis{axis}/{dtype}"
                yield row(title, "cumsum", shape, axis, dtype)
