"""Sorting, top-k and searching against NumPy, on each path that the CUDA library has."""

import numpy as np
import pytest

import nd4j
from machine import LARGE
from on_device import mirrored
from oracle import assert_same
from samples import DTYPES, scattered, values


def check(x: np.ndarray, axis: int, *counts: int) -> None:
    ours, order = mirrored(x), np.argsort(x, axis, kind="stable")
    assert_same(nd4j.argsort(ours, axis), order)
    assert_same(nd4j.sort(ours, axis), np.take_along_axis(x, order, axis), zero_signs=False)
    down = np.argsort(-x if x.dtype.kind == "f" else ~x, axis, kind="stable")
    for k in counts:
        best, indices = nd4j.top_k(ours, k, axis=axis)
        first = np.take(down, np.arange(k), axis)
        assert_same(indices, first)
        assert_same(best, np.take_along_axis(x, first, axis))


@pytest.mark.short
@pytest.mark.parametrize("dtype", DTYPES, ids=str)
def test_short_and_long_lines_of_every_dtype(dtype: np.dtype) -> None:
    rng = np.random.default_rng(1)
    for shape in ((300, 3), (40, 17), (3, 4608), (3, 4609)):
        x = values(rng, dtype, shape, extreme=True)
        check(x, 1, 2, shape[1] // 2)
        check(scattered(rng, x), 0, 1)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("lines", [1, 5, 1000])
def test_large_sorts(dtype: str, lines: int) -> None:
    check(values(np.random.default_rng(2), np.dtype(dtype), (LARGE // lines, lines), True), 0, 10)


@pytest.mark.parametrize("dtype", DTYPES, ids=str)
def test_searches(dtype: np.dtype) -> None:
    rng = np.random.default_rng(3)
    ordered = np.sort(values(rng, dtype, 1001, extreme=True), kind="stable")
    for other in (dtype, np.dtype("int16"), np.dtype("float64")):
        x = scattered(rng, values(rng, other, (30, 41), extreme=True))
        for side in ("left", "right"):
            found = nd4j.searchsorted(mirrored(ordered), mirrored(x), side=side)
            assert_same(found, np.searchsorted(ordered, x, side))
