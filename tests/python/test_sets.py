"""Distinct elements and membership against NumPy's."""

from typing import Any

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nd4j
import strategies
from oracle import assert_same
from samples import INTEGERS

OPTIONS = st.tuples(st.booleans(), st.booleans(), st.booleans())


def assert_same_parts(ours: Any, theirs: Any) -> None:
    assert isinstance(ours, tuple) == isinstance(theirs, tuple)
    pairs = zip(ours, theirs, strict=True) if isinstance(ours, tuple) else [(ours, theirs)]
    for actual, expected in pairs:
        assert_same(actual, expected, zero_signs=False)


@given(x=strategies.arrays())
def test_the_standards_functions(x: np.ndarray) -> None:
    wanted = np.unique_all(x)
    assert_same(nd4j.unique_values(x), wanted.values, zero_signs=False)
    for name in ("unique_all", "unique_counts", "unique_inverse"):
        ours, fields = getattr(nd4j, name)(x), getattr(np, name)(x)._fields
        assert ours._fields == fields
        assert_same_parts(ours, tuple(getattr(wanted, field) for field in fields))


@given(x=strategies.arrays(), options=OPTIONS, equal_nan=st.booleans())
def test_unique_elements(x: np.ndarray, options: Any, equal_nan: bool) -> None:
    # Only with the indices does NumPy sort stably, which numbers distinct NaNs in order.
    values, *parts = np.unique(x, True, True, True, equal_nan=equal_nan)
    wanted = (values, *(part for part, chosen in zip(parts, options, strict=True) if chosen))
    ours = nd4j.unique(x, *options, equal_nan=equal_nan)
    assert_same_parts(ours, wanted if any(options) else values)


@pytest.mark.parametrize("shape", [(60, 1), (60, 2), (200, 7), (9, 2, 3), (3, 0), (0, 3), (30,)])
@pytest.mark.parametrize("choices", [[0, 1], [-1.5, 0.0, -0.0, np.nan]])
def test_unique_slices(shape: tuple[int, ...], choices: list[float]) -> None:
    x = np.random.default_rng(1).choice(choices, shape)
    for axis in range(-1, x.ndim):
        assert_same_parts(nd4j.unique(x, axis=axis), np.unique(x, axis=axis))
        wanted = np.unique(x, True, True, True, axis)
        assert_same_parts(nd4j.unique(x, True, True, True, axis), wanted)


@given(x=strategies.arrays(), members=strategies.arrays(), invert=st.booleans())
def test_isin_is_any_equal(x: np.ndarray, members: np.ndarray, invert: bool) -> None:
    wanted = np.any(x[..., None] == members.ravel(), axis=-1)
    assert_same(nd4j.isin(x, members, invert=invert), wanted != invert)


def test_isin_tells_large_signed_and_unsigned_integers_apart() -> None:
    signed = np.array([-1, 2**62, 2**62 + 1, 2**62 + 2])
    unsigned = np.array([2**64 - 1, 2**62 + 2, 2**62 + 3, 2**62], np.uint64)
    assert_same(nd4j.isin(signed, unsigned), [False, True, False, True])
    assert_same(nd4j.isin(unsigned, signed), [False, True, False, True])
    assert_same(nd4j.isin(2, nd4j.arange(3)), True)


@pytest.mark.parametrize("dtype", INTEGERS, ids=str)
def test_isin_at_both_ends_of_a_dtype(dtype: np.dtype) -> None:
    low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
    x = np.array([low, low + 1, low + 2, 5, high - 2, high - 1, high], dtype)
    for members in (x[:2], x[1:3], x[4:6], x[5:]):
        assert_same(nd4j.isin(x, members), [value in members for value in x])


def test_bad_arguments_are_named() -> None:
    for x in (nd4j.ones(3), nd4j.ones((3, 2))):
        with pytest.raises(ValueError, match="axis 2"):
            nd4j.unique(x, axis=2)
    with pytest.raises(ValueError, match="the limit is 2147483648"):
        nd4j.unique(nd4j.broadcast_to(nd4j.ones(2), (2**40, 2)), axis=0)
    with pytest.raises(ValueError, match="kind must be one of"):
        nd4j.isin([1], [1], kind="hash")
