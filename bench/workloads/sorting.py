"""Sort, argsort, top-k and searchsorted, beside the peers' default and unstable sorts."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bench.libraries import Library
from bench.rows import Row, Trial, expect, on_host, side_by_side
from bench.targets import Speedup

Shape = tuple[int, ...]

LENGTH = 1 << 20
K = 10


def normal(shape: Shape, dtype: str, seed: int = 1) -> NDArray[Any]:
    return np.random.default_rng(seed).standard_normal(shape).astype(dtype)


def sort(shape: Shape, axis: int, dtype: str, library: Library) -> Trial:
    values = normal(shape, dtype)

    def check(result: Any) -> None:
        expect(result[0] if library.name == "torch" else result, np.sort(values, axis))

    return Trial(partial(library.xp.sort, library.own(values), axis), check)


def argsort(shape: Shape, axis: int, dtype: str, library: Library) -> Trial:
    values = normal(shape, dtype)

    def check(result: Any) -> None:
        expect(np.take_along_axis(values, on_host(result), axis), np.sort(values, axis))

    return Trial(partial(library.xp.argsort, library.own(values), axis), check)


def top_k(shape: Shape, axis: int, dtype: str, library: Library) -> Trial:
    """NumPy only has to find the indices of the best, in any order."""
    values = normal(shape, dtype)
    x, last = library.own(values), np.arange(-K, 0)

    def run() -> Any:
        if library.name == "numpy":
            return np.argpartition(x, -K, axis).take(last, axis)
        if library.name == "torch":
            return x.topk(K, axis)[1]
        return library.xp.top_k(x, K, axis=axis)[1]

    def check(result: Any) -> None:
        best = np.take_along_axis(values, on_host(result), axis)
        expect(np.sort(best, axis), np.sort(values, axis).take(last, axis))

    return Trial(run, check)


def searchsorted(length: int, dtype: str, library: Library) -> Trial:
    ordered, wanted = np.sort(normal((length,), dtype)), normal((LENGTH,), dtype, seed=2)
    run = partial(library.xp.searchsorted, library.own(ordered), library.own(wanted))
    return Trial(run, partial(expect, wanted=np.searchsorted(ordered, wanted)))


def rows() -> Iterator[Row]:
    vector, square = (LENGTH,), (1024, 1024)
    for trial, shape, axis, dtypes in (
        (sort, vector, 0, ("float32", "float64")),
        (sort, square, 1, ("float32", "float64")),
        (sort, square, 0, ("float32",)),
        (sort, (61_681, 17), 1, ("float32", "float64")),
        (sort, (349_525, 3), 0, ("float64",)),
        (argsort, vector, 0, ("float32", "float64")),
        (argsort, square, 1, ("float32", "float64")),
        (argsort, square, 0, ("float64",)),
        (argsort, (349_525, 3), 1, ("float32",)),
        (top_k, vector, 0, ("float32",)),
        (top_k, square, 1, ("float32", "float64")),
        (top_k, square, 0, ("float32",)),
    ):
        for dtype in dtypes:
            name = f"sorting/{trial.__name__}/{'x'.join(map(str, shape))}/axis{axis}/{dtype}"
            entries = side_by_side(partial(trial, shape, axis, dtype))
            yield Row(name, entries, [Speedup(1)], math.prod(shape))
    for length, dtype in ((100, "float64"), (LENGTH, "float32")):
        entries = side_by_side(partial(searchsorted, length, dtype))
        yield Row(f"sorting/searchsorted/in{length}/{dtype}", entries, [Speedup(1)], LENGTH)
