"""Each reduction, arg-reduction and scan of the op table against NumPy."""

from typing import Any

import numpy as np
import pytest

import nd4j
from machine import LARGE
from on_device import mirrored
from op_table import INDEX_REDUCTIONS, REDUCTIONS, SCANS
from oracle import assert_same
from reduction_oracle import reduction
from samples import DTYPES, scattered, values

ROUNDING = {"sum", "mean", "prod", "cumsum", "cumprod"}
ULPS = {"mean": 2, "norm1": 4, "norm2": 4, "var": 64, "std": 64}


def sample(rng: np.random.Generator, name: str, dtype: Any, shape: Any) -> np.ndarray:
    """Where the op rounds, values on which no order of operations does."""
    dtype = np.dtype(dtype)
    if name not in ROUNDING or (dtype.kind != "f" and name != "mean"):
        return values(rng, dtype, shape, extreme=dtype.kind != "f")
    if name.endswith("prod"):
        factors = rng.choice(np.array([-1, 1], dtype), shape)
        factors.flat[rng.integers(0, factors.size, 8)] *= 2
        return factors
    return rng.integers(-4 if dtype.kind in "if" else 0, 5, shape, np.int8).astype(dtype)


def check(name: str, x: np.ndarray, *axes: Any) -> None:
    ours, theirs = mirrored(x), reduction(name)
    for axis in axes:
        if name in ROUNDING and x.dtype.kind == "f":
            wanted = theirs(x, axis, np.float64).astype(x.dtype)
        else:
            wanted = theirs(x, axis)
        ulps = ULPS.get(name, 0)
        assert_same(getattr(nd4j, name)(ours, axis), wanted, ulps, zero_signs=False)


@pytest.mark.parametrize("name", REDUCTIONS + INDEX_REDUCTIONS + SCANS)
def test_every_dtype_and_axis(name: str) -> None:
    rng = np.random.default_rng(1)
    for dtype in DTYPES:
        x = sample(rng, name, dtype, (7, 5, 67))
        check(name, x, None, 0, 1, 2)
        check(name, scattered(rng, x), None, 1, *([(0, 2)] if name in REDUCTIONS else []))


@pytest.mark.short
@pytest.mark.parametrize("name", ["sum", "var", "norm2", "argmax", "cumsum"])
@pytest.mark.parametrize("shape", [(70_001,), (9000, 3), (17, 2500), (300, 130)])
def test_few_and_many_outputs(name: str, shape: tuple[int, ...]) -> None:
    check(name, sample(np.random.default_rng(2), name, "float32", shape), *range(len(shape)))


@pytest.mark.parametrize("name", ["sum", "var", "min", "argmax", "cumsum"])
@pytest.mark.parametrize("width", [3, 1000])
def test_large_operands(name: str, width: int) -> None:
    x = sample(np.random.default_rng(3), name, "float32", (LARGE // width, width))
    check(name, x, None, 0, 1)


def test_the_first_nan_or_tie_wins() -> None:
    x = np.full(100_000, 7, np.float32)
    check("argmax", x, None)
    x[[70_001, 99_000]] = np.nan
    for name in ("argmax", "argmin", "max", "min"):
        check(name, x, None)


@pytest.mark.parametrize(("dtype", "mean"), [("float32", 1e6), ("float64", 1e12)])
def test_a_mean_that_dwarfs_the_spread(dtype: str, mean: float) -> None:
    check("var", np.random.default_rng(5).normal(mean, 1, (700, 300)).astype(dtype), None, 0, 1)


@pytest.mark.parametrize("size", [1e200, 1e-200])
def test_norm2_keeps_its_range(size: float) -> None:
    check("norm2", np.random.default_rng(6).normal(0, size, (700, 300)), None, 0, 1)


def test_float_sums_are_accurate_and_repeat_their_bits() -> None:
    x = np.random.default_rng(4).random(LARGE, np.float32)
    ours = mirrored(x)
    for name in ("sum", "cumsum"):
        first = getattr(ours, name)()
        assert_same(first, getattr(x, name)(dtype=np.float64).astype(np.float32), ulps=4)
        assert_same(getattr(ours, name)(), first.numpy())
