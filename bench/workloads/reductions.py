"""Norms, counts, variances and positions of 2^20 elements: whole, along rows and across them."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from bench.libraries import OURS, Library
from bench.rows import Row, Trial, expect, side_by_side
from bench.targets import Speedup

Shape = tuple[int, ...]

SQUARE, SHORT = (1024, 1024), (10486, 100)
NORM_ORDERS = {"norm1": 1, "norm2": 2, "normmax": math.inf}


def peer_function(name: str, xp: Any) -> Callable[..., Any]:
    """Takes an array and an axis. NumPy's `norm` of a vector is its BLAS dot product."""
    if name in NORM_ORDERS:
        norm = np.linalg.norm if xp is np else xp.linalg.vector_norm
        return lambda x, axis: norm(x, NORM_ORDERS[name], axis)
    if name == "argamax":
        return lambda x, axis: xp.argmax(xp.abs(x), axis)
    return partial(getattr(xp, name), **({"correction": 0} if name in ("var", "std") else {}))


def reduction(name: str, shape: Shape, axis: int | None, dtype: str, library: Library) -> Trial:
    drawn = np.random.default_rng(1).normal(0, 1, shape)
    values = drawn > 0 if dtype == "bool" else drawn.astype(dtype)
    xp = library.xp
    function = getattr(xp, name) if library.name == OURS else peer_function(name, xp)
    # With an axis NumPy keeps off BLAS, whose threads would go on spinning beside the timed ones.
    wanted = peer_function(name, np)(values.astype(np.float64), axis or 0)
    rtol = 1e-3 if wanted.dtype.kind == "f" else 0
    return Trial(partial(function, library.own(values), axis), lambda z: expect(z, wanted, rtol))


def row(name: str, shape: Shape, axis: int | None, dtype: str) -> Row:
    where = "all" if axis is None else f"{shape[0]}x{shape[1]}/axis{axis}"
    entries = side_by_side(partial(reduction, name, shape, axis, dtype))
    return Row(f"reductions/{name}/{where}/{dtype}", entries, [Speedup(1)], math.prod(shape))


def rows() -> Iterator[Row]:
    whole = (1 << 20,)
    for dtype in ("float32", "float64"):
        for name in ("var", "norm2"):
            yield row(name, whole, None, dtype)
            yield row(name, SQUARE, 0, dtype)
            yield row(name, SHORT, 1, dtype)
        yield row("argamax", whole, None, dtype)
    yield row("norm1", SQUARE, 1, "float32")
    yield row("normmax", SQUARE, 0, "float64")
    yield row("argmax", SHORT, 1, "float32")
    yield row("count_nonzero", whole, None, "float32")
    yield row("count_nonzero", whole, None, "bool")
    yield row("any", SQUARE, 1, "bool")
