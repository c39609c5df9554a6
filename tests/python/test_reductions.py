"""Reductions and arg-reductions against NumPy, and against wider floats where they round."""

import math
from typing import Any

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nd4j
from nd4j._nan_reductions import nanvar
from op_table import INDEX_REDUCTIONS, REDUCTIONS
from oracle import assert_agrees, assert_same
from reduction_oracle import reduction
from samples import FLOATS, INTEGERS
from strategies import arrays, dtypes

ROUNDING = ["sum", "prod", "mean", "norm1", "norm2", "var", "std"]


def draw_axes(data: st.DataObject, rank: int) -> Any:
    if rank == 0:
        return data.draw(st.sampled_from([None, ()]))
    axis = st.integers(-rank, rank - 1)
    several = st.lists(axis, unique_by=lambda a: a % rank, max_size=rank).map(tuple)
    return data.draw(st.none() | axis | several)


@pytest.mark.parametrize("name", [name for name in REDUCTIONS if name not in ROUNDING])
@given(x=arrays(), keepdims=st.booleans(), data=st.data())
def test_exact_reduction(name: str, x: np.ndarray, keepdims: bool, data: st.DataObject) -> None:
    options = {"axis": draw_axes(data, x.ndim), "keepdims": keepdims}
    assert_agrees(
        name,
        lambda: getattr(nd4j, name)(nd4j.asarray(x), **options),
        lambda: reduction(name)(x, **options),
    )


@pytest.mark.parametrize("name", ["sum", "prod"])
@given(
    x=arrays(st.sampled_from([*INTEGERS, np.dtype(bool)])),
    dtype=st.none() | st.sampled_from(INTEGERS),
    data=st.data(),
)
def test_integers_widen_and_wrap(name: str, x: np.ndarray, dtype: Any, data: st.DataObject) -> None:
    options = {"axis": draw_axes(data, x.ndim), "dtype": dtype}
    assert_same(getattr(nd4j.asarray(x), name)(**options), getattr(x, name)(**options))


@pytest.mark.filterwarnings("ignore:Mean of empty slice")
@pytest.mark.parametrize("name", ["sum", "mean"])
@given(x=arrays(dtypes, extreme=False), dtype=st.none() | st.sampled_from(FLOATS), data=st.data())
def test_sums_err_by_a_few_ulp_of_the_magnitudes(
    name: str, x: np.ndarray, dtype: Any, data: st.DataObject
) -> None:
    axis, reduce = draw_axes(data, x.ndim), getattr(np, name)
    got = getattr(nd4j, name)(x, axis=axis, dtype=dtype).numpy()
    like = reduce(x, axis=axis, dtype=dtype)
    assert (got.dtype, got.shape) == (like.dtype, like.shape)
    wide = x.astype(dtype or x.dtype).astype(np.longdouble)
    exact = reduce(wide, axis=axis)
    bound = 4 * np.finfo(got.dtype).eps * reduce(abs(wide), axis=axis) if x.dtype.kind == "f" else 0
    if got.dtype.kind == "f":
        bound = np.maximum(bound, np.spacing(abs(got)))
    assert np.all((abs(got - exact) <= bound) | (np.isnan(got) & np.isnan(exact)))


@pytest.mark.parametrize("name", ["norm1", "norm2"])
@given(x=arrays(), keepdims=st.booleans(), data=st.data())
def test_norms(name: str, x: np.ndarray, keepdims: bool, data: st.DataObject) -> None:
    axis = draw_axes(data, x.ndim)
    wanted = reduction(name)(x, axis, keepdims=keepdims)
    assert_same(getattr(nd4j, name)(x, axis, keepdims=keepdims), wanted, ulps=4)


@pytest.mark.filterwarnings("ignore:Degrees of freedom")
@pytest.mark.parametrize("name", ["var", "std"])
@given(x=arrays(extreme=False), keyword=st.sampled_from(["correction", "ddof"]), data=st.data())
def test_spreads(name: str, x: np.ndarray, keyword: str, data: st.DataObject) -> None:
    axis, taken_off = draw_axes(data, x.ndim), data.draw(st.sampled_from([0, 1, 0.5]))
    wanted = reduction(name)(x, axis, ddof=taken_off)
    assert_same(getattr(nd4j, name)(x, axis, **{keyword: taken_off}), wanted, ulps=16)


def test_var_takes_a_dtype_and_an_output() -> None:
    x = np.float32([1e6, 1e6 + 1, 1e6 + 3])
    assert_same(nd4j.var(x, dtype=np.float64), np.float64(14 / 9), ulps=4)
    out = nd4j.empty((1,))
    assert nd4j.var(x, ddof=np.int64(1), keepdims=True, out=out) is out  # type: ignore[arg-type]
    assert_same(out, np.float64([np.float32(7 / 3)]))


def test_a_correction_that_is_not_below_the_count_gives_nan() -> None:
    assert_same(nd4j.std(np.float64([1, 2]), correction=2), np.float64(np.nan))


@pytest.mark.parametrize("function", [nd4j.var, nanvar])
def test_bad_corrections_are_refused(function: Any) -> None:
    for options in ({"ddof": -1}, {"correction": math.nan}, {"ddof": 1, "correction": 1}):
        with pytest.raises(ValueError, match="correction"):
            function(np.ones(3), **options)
    with pytest.raises(TypeError, match="not str"):
        function(np.ones(3), ddof="1")


@given(arrays(st.sampled_from(FLOATS), extreme=False), st.data())
def test_float_products(x: np.ndarray, data: st.DataObject) -> None:
    axis = draw_axes(data, x.ndim)
    np.add(x / 256, 1, out=x)
    exact = np.prod(x.astype(np.longdouble), axis=axis).astype(x.dtype)
    assert_same(nd4j.prod(x, axis=axis), exact, ulps=4 + math.isqrt(x.size))


@pytest.mark.parametrize("name", INDEX_REDUCTIONS)
@given(x=arrays(), keepdims=st.booleans(), data=st.data())
def test_arg_reduction(name: str, x: np.ndarray, keepdims: bool, data: st.DataObject) -> None:
    axis = data.draw(st.sampled_from([None, *range(-x.ndim, x.ndim)]))
    assert_agrees(
        name,
        lambda: getattr(nd4j, name)(x, axis, keepdims=keepdims),
        lambda: reduction(name)(x, axis, keepdims=keepdims),
    )


def test_argmax_over_several_axes_counts_in_c_order() -> None:
    host = np.asfortranarray(np.random.default_rng(3).integers(0, 9, (4, 5, 6)))
    assert_same(nd4j.argmax(host, axis=(1, 0)), host.reshape(20, 6).argmax(0))


@pytest.mark.parametrize("shape", [(300_000, 3), (17, 40_000), (90, 80, 70)])
@pytest.mark.parametrize("order", ["C", "F"])
def test_large_reductions_on_every_axis(shape: tuple[int, ...], order: Any) -> None:
    host = np.random.default_rng(4).integers(-9, 10, shape).astype(np.float32, order=order)
    for axis in (None, *range(len(shape))):
        for name in ("sum", "min", "argmax"):
            assert_same(getattr(nd4j, name)(host, axis), getattr(np, name)(host, axis))


def test_out_may_be_a_view_of_the_input() -> None:
    x = nd4j.arange(12.0).reshape(3, 4)
    row = x[1]
    assert nd4j.sum(x, axis=0, out=row) is row
    assert x.tolist() == [[0, 1, 2, 3], [12, 15, 18, 21], [8, 9, 10, 11]]
    assert_same(x.argmax(0, out=nd4j.empty(4, dtype=nd4j.int32)), np.int32([1, 1, 1, 1]))
