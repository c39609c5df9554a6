"""The reductions that pass over NaN, against NumPy's."""

from typing import Any

import numpy as np
import pytest

import nd4j
from nd4j import _nan_reductions
from oracle import assert_same
from samples import DTYPES, scattered

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

SCANS = ["nancumsum", "nancumprod"]
MASKED = ["nansum", "nanprod", "nanmean", "nanmin", "nanmax", "nanvar", "nanstd"]


def holed(dtype: Any, shape: tuple[int, ...] = (4, 3, 5)) -> np.ndarray:
    """Small values, and among floats a NaN here and there and one slice of nothing else."""
    rng = np.random.default_rng(1)
    x = rng.integers(0 if np.dtype(dtype).kind == "u" else -2, 3, shape).astype(dtype)
    if x.dtype.kind == "f":
        x[rng.random(shape) < 0.2] = np.nan
        x[(slice(1, 2),) * (x.ndim - 1)] = np.nan
    return scattered(rng, x)


def check(name: str, x: Any, *arguments: Any, **options: Any) -> None:
    ours = getattr(_nan_reductions, name)
    try:
        wanted = getattr(np, name)(x, *arguments, **options)
    except ValueError:
        with pytest.raises(ValueError, match=r"NaN|empty|initial"):
            ours(x, *arguments, **options)
    else:
        assert_same(ours(x, *arguments, **options), wanted, ulps=4)


@pytest.mark.parametrize("name", _nan_reductions.__all__)
def test_every_dtype_and_axis(name: str) -> None:
    for dtype in DTYPES:
        for axis in (None, 0, -1, *([(0, 2)] if name in MASKED else [])):
            check(name, holed(dtype), axis)
        if name not in SCANS:
            check(name, holed(dtype), 1, keepdims=True)


@pytest.mark.parametrize("name", _nan_reductions.__all__)
def test_empty_arrays_and_rank_0(name: str) -> None:
    for axis in (None, 0, 1):
        check(name, np.zeros((0, 3)), axis)
    for value in (2.5, np.nan):
        check(name, np.array(value))


@pytest.mark.parametrize("name", MASKED)
def test_infinities_take_part(name: str) -> None:
    rows = [[np.nan, np.inf], [np.nan, -np.inf], [np.inf, -np.inf], [1, np.inf]]
    check(name, np.array(rows), 1)


@pytest.mark.parametrize("name", MASKED)
@pytest.mark.parametrize("dtype", ["float32", "int16"])
def test_where_and_initial(name: str, dtype: str) -> None:
    x, mask = holed(dtype), np.array([[True], [False], [True]])
    check(name, x, -1, where=mask)
    if name in ("nansum", "nanprod", "nanmin", "nanmax"):
        check(name, x, -1, where=mask, initial=-1)
        check(name, x[:0], 0, initial=3)


@pytest.mark.parametrize("name", ["nansum", "nanprod", "nanmean", "nanvar", "nanstd", *SCANS])
def test_dtype(name: str) -> None:
    x = holed("float32")
    # NumPy's nanvar keeps its deviations in the array's own dtype.
    wanted = getattr(np, name)(x.astype(np.float64), 0)
    assert_same(getattr(_nan_reductions, name)(x, 0, np.float64), wanted, ulps=4)


@pytest.mark.parametrize("name", ["nanvar", "nanstd"])
def test_ddof_and_a_known_mean(name: str) -> None:
    x = holed("float64")
    for options in ({"ddof": 1}, {"ddof": 4}, {"correction": 2.5}, {"mean": np.ones((4, 3, 1))}):
        check(name, x, -1, **options)


def test_nanvar_is_right_when_the_mean_dwarfs_the_spread() -> None:
    x = np.random.default_rng(2).normal(1e6, 1, 10_001).astype(np.float32)
    x[::7] = np.nan
    assert_same(_nan_reductions.nanvar(x), np.float32(np.nanvar(x.astype(np.float64))), ulps=8)
    assert_same(_nan_reductions.nanvar(np.where(x > 0, 0.1, x)), np.float32(0))


@pytest.mark.parametrize("name", _nan_reductions.__all__)
def test_out(name: str) -> None:
    x, function = holed("float32"), getattr(_nan_reductions, name)
    wanted = getattr(np, name)(x, 0).astype(np.float64)
    out = nd4j.empty(wanted.shape)
    assert function(x, 0, out=out) is out
    np.testing.assert_allclose(out.numpy(), wanted, rtol=1e-6)
    with pytest.raises(ValueError, match="shape"):
        function(x, 0, out=nd4j.empty((2, *wanted.shape)))
    with pytest.raises(TypeError):
        function(x, 0, out=nd4j.empty(wanted.shape, dtype=nd4j.bool))


def test_a_statistic_refuses_an_integer_dtype() -> None:
    with pytest.raises(TypeError, match="nanmean: dtype must be a float"):
        _nan_reductions.nanmean(holed("float32"), dtype=np.int32)
