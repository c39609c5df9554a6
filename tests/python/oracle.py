"""NumPy's answers, amended where nd4j differs on purpose, and the comparison against them."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pytest

import nd4j
from formulas import CANCELLING, FLOAT_FORMULAS

_ROUNDED = {
    *("pow", "exp", "expm1", "log", "log1p", "log2", "log10", "hypot", "logaddexp", "cube"),
    *("sin", "cos", "tan", "asin", "acos", "atan", "atan2", "squared_difference"),
    *("sinh", "cosh", "tanh", "asinh", "acosh", "atanh", *FLOAT_FORMULAS),
}
# NumPy gives either zero here, depending on the order of the operands.
_ORDERED_ZEROS = {"minimum", "maximum", "min", "max", "relu"}


def assert_same(actual: nd4j.Array, expected: Any, ulps: int = 0, zero_signs: bool = True) -> None:
    """Require the dtype, the shape and the values, within `ulps` for floats."""
    assert type(actual) is nd4j.Array
    got, wanted = actual.numpy(), np.asarray(expected)
    assert (got.dtype, got.shape) == (wanted.dtype, wanted.shape)
    if wanted.dtype.kind == "f" and ulps:
        info = np.finfo(wanted.dtype)
        relative, absolute = ulps * float(info.eps), ulps * float(info.smallest_subnormal)
        np.testing.assert_allclose(got.astype(float), wanted.astype(float), relative, absolute)
        return
    np.testing.assert_array_equal(got, wanted)
    if wanted.dtype.kind == "f" and zero_signs:
        np.testing.assert_array_equal(np.signbit(got[got == 0]), np.signbit(wanted[got == 0]))


def assert_agrees(name: str, ours: Callable[[], Any], theirs: Callable[[], Any]) -> None:
    """Require the same result of the op, or the same kind of refusal."""
    try:
        expected = theirs()
    except (TypeError, OverflowError, ValueError) as refusal:
        kind = next(k for k in (TypeError, OverflowError, ValueError) if isinstance(refusal, k))
        with pytest.raises(kind):
            ours()
    else:
        if name in CANCELLING:
            result = ours().numpy()
            assert (result.dtype, result.shape) == (expected.dtype, expected.shape)
            tolerance = 4 * float(np.finfo(result.dtype).eps)
            np.testing.assert_allclose(result, expected, tolerance, tolerance)
            return
        ulps = 4 if name in _ROUNDED else 0
        assert_same(ours(), expected, ulps, zero_signs=name not in _ORDERED_ZEROS)


def cast(x: np.ndarray, dtype: np.dtype) -> np.ndarray:
    """Return `x.astype(dtype)`, saturating from floats to integers and with 0 for NaN."""
    if x.dtype.kind != "f" or dtype.kind not in "iu":
        return x.astype(dtype)
    low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
    clipped = [0 if v != v else int(min(max(v, low), high)) for v in x.ravel().tolist()]
    return np.array(clipped, dtype).reshape(x.shape)


def _pow(x: Any, y: Any) -> Any:
    dtype = np.result_type(x, y)
    if dtype.kind == "f":
        base, exponent = np.broadcast_arrays(np.asarray(x, dtype), np.asarray(y, dtype))
        # Copies keep NumPy off its shortcut for one exponent, which takes sqrt(-inf) for 0.5.
        return np.power(base.flatten(), exponent.flatten()).reshape(base.shape)
    if not isinstance(y, np.ndarray):
        np.power(np.ones(1, x.dtype), y)  # refuses a negative exponent even if x is empty
        return np.power(x, y)
    if y.dtype.kind != "i":
        return np.power(x, y)
    power = np.power(x, np.where(y < 0, y & 1, y))
    return np.where((y < 0) & (x != 1) & (x != -1), 0, power)


def _truncate_divide(x: Any, y: Any) -> Any:
    floor = np.floor_divide(x, y)
    if floor.dtype.kind != "f":
        return floor + (np.fmod(x, y) != np.remainder(x, y))
    wide = np.promote_types(floor.dtype, np.float32)
    dividend, divisor = (np.asarray(value, floor.dtype).astype(wide) for value in (x, y))
    return np.trunc(dividend / divisor).astype(floor.dtype)


def _squared_difference(x: Any, y: Any) -> Any:
    difference = np.subtract(x, y)
    if difference.dtype == np.float16:
        return np.square(np.subtract(np.float16(x), np.float16(y), dtype="f")).astype(np.float16)
    return np.square(difference)


def _nextafter(x: Any, y: Any) -> Any:
    # In float16, NumPy gives x and not y for two zeros.
    result = np.nextafter(x, y)
    start, end = np.asarray(x, result.dtype), np.asarray(y, result.dtype)
    return np.where(start == end, end, result)


def _in_long_double(formula: Callable[..., Any], x: np.ndarray) -> Any:
    return np.asarray(formula(x.astype(np.longdouble))).astype(np.exp(x).dtype)


def reference(name: str) -> Callable[..., Any]:
    """Return the function that defines an elementwise op, with its default parameters."""
    if name in FLOAT_FORMULAS:
        return partial(_in_long_double, FLOAT_FORMULAS[name])
    amended: dict[str, Callable[..., Any]] = {
        "pow": _pow,
        "truncate_divide": _truncate_divide,
        "nextafter": _nextafter,
        "squared_difference": _squared_difference,
        "reciprocal": lambda x: np.divide(1, x),
        "cube": lambda x: np.power(x, np.square(x).dtype.type(3)),
        "clip": np.positive,
        "relu": lambda x: np.maximum(np.positive(x), 0),
    }
    return amended[name] if name in amended else getattr(np, name)
