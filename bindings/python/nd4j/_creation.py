"""New arrays: uninitialised, constant, and evenly spaced."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from . import _array
from ._conversion import asarray, operand
from ._copying import fill
from ._devices import backend_of
from ._dtypes import SCALAR_TYPES, number_of, pack_scalar
from ._indexing import assign
from ._layout import contiguous, infer, integers, like, placed
from ._library import I32, PTR, declare
from ._operands import new_array
from ._promotion import result_type

if TYPE_CHECKING:
    from numpy.typing import DTypeLike

    from ._array import Array, Operand
    from ._dtypes import Scalar
    from ._layout import Integers

__all__ = [
    "arange",
    "empty",
    "empty_like",
    "full",
    "full_like",
    "ones",
    "ones_like",
    "zeros",
    "zeros_like",
]

declare("nd4j_exec_arange", PTR, PTR, PTR, PTR, PTR)
declare("nd4j_infer_arange", PTR, PTR, PTR, PTR, I32, PTR)


def empty(
    shape: Integers, *, dtype: DTypeLike | None = None, device: str | None = None, order: str = "C"
) -> Array:
    """Return an uninitialised array, float64 by default, in C or F order."""
    number = number_of(np.float64 if dtype is None else dtype)
    return new_array(contiguous(backend_of(device), number, integers(shape), order))


def zeros(
    shape: Integers, *, dtype: DTypeLike | None = None, device: str | None = None, order: str = "C"
) -> Array:
    """Return an array of zeros, float64 by default, in C or F order."""
    return fill(empty(shape, dtype=dtype, device=device, order=order), 0)


def ones(
    shape: Integers, *, dtype: DTypeLike | None = None, device: str | None = None, order: str = "C"
) -> Array:
    """Return an array of ones, float64 by default, in C or F order."""
    return fill(empty(shape, dtype=dtype, device=device, order=order), 1)


def full(
    shape: Integers,
    fill_value: Operand,
    *,
    dtype: DTypeLike | None = None,
    device: str | None = None,
    order: str = "C",
) -> Array:
    """Return a filled array in C or F order. The value gives the default dtype and device."""
    if not isinstance(fill_value, SCALAR_TYPES):
        is_literal = isinstance(fill_value, (list, tuple))
        fill_value = asarray(fill_value, dtype=dtype if is_literal else None, device=device)
        device = fill_value.device
    if dtype is None:
        dtype = result_type(fill_value)
    return assign(empty(shape, dtype=dtype, device=device, order=order), fill_value)


def empty_like(
    x: Operand, /, *, dtype: DTypeLike | None = None, device: str | None = None, order: str = "K"
) -> Array:
    """Return an uninitialised array with x's shape and, by default, its dtype, device and order."""
    layout = operand(x)._layout
    if device is not None:
        layout = placed(layout, backend_of(device))
    return new_array(like(layout, layout.number if dtype is None else number_of(dtype), order))


def zeros_like(
    x: Operand, /, *, dtype: DTypeLike | None = None, device: str | None = None, order: str = "K"
) -> Array:
    """Return zeros with x's shape and, by default, its dtype, device and order."""
    return fill(empty_like(x, dtype=dtype, device=device, order=order), 0)


def ones_like(
    x: Operand, /, *, dtype: DTypeLike | None = None, device: str | None = None, order: str = "K"
) -> Array:
    """Return ones with x's shape and, by default, its dtype, device and order."""
    return fill(empty_like(x, dtype=dtype, device=device, order=order), 1)


def full_like(
    x: Operand,
    /,
    fill_value: Operand,
    *,
    dtype: DTypeLike | None = None,
    device: str | None = None,
    order: str = "K",
) -> Array:
    """Return a filled array with x's shape and, by default, its dtype, device and order."""
    return assign(empty_like(x, dtype=dtype, device=device, order=order), fill_value)


def _pack_bound(value: Scalar | Array) -> bytes:
    return pack_scalar(value.item() if isinstance(value, (_array.Array, np.ndarray)) else value)


def arange(
    start: Scalar | Array,
    /,
    stop: Scalar | Array | None = None,
    step: Scalar | Array = 1,
    *,
    dtype: DTypeLike | None = None,
    device: str | None = None,
) -> Array:
    """Return start, start + step, ... up to but without stop. One argument is the stop.

    The default dtype is float64 if any argument is a float, and int64 otherwise.
    """
    if stop is None:
        start, stop = 0, start
    backend = backend_of(device)
    first, end, stride = _pack_bound(start), _pack_bound(stop), _pack_bound(step)
    number = 0 if dtype is None else number_of(dtype)
    z = new_array(infer(backend, "nd4j_infer_arange", None, first, end, stride, number))
    backend.call("nd4j_exec_arange", None, first, stride, z._pointer, z._layout.info)
    return z
