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
from ._layout import contiguous, infer, integers, like, placed, strided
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
    "array",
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


def array(
    obj: object,
    /,
    dtype: DTypeLike | None = None,
    *,
    copy: bool | None = True,
    device: str | None = None,
) -> Array:
    """Return `asarray` of the same arguments, but by default a copy, as NumPy's `array` does."""
    return asarray(obj, dtype=dtype, device=device, copy=copy)


def empty(
    shape: Integers, dtype: DTypeLike | None = None, order: str = "C", *, device: str | None = None
) -> Array:
    """Return an uninitialised array, float64 by default, in C or F order."""
    number = number_of(np.float64 if dtype is None else dtype)
    return new_array(contiguous(backend_of(device), number, integers(shape), order))


def zeros(
    shape: Integers, dtype: DTypeLike | None = None, order: str = "C", *, device: str | None = None
) -> Array:
    """Return an array of zeros, float64 by default, in C or F order."""
    return fill(empty(shape, dtype, order, device=device), 0)


def ones(
    shape: Integers, dtype: DTypeLike | None = None, order: str = "C", *, device: str | None = None
) -> Array:
    """Return an array of ones, float64 by default, in C or F order."""
    return fill(empty(shape, dtype, order, device=device), 1)


def full(
    shape: Integers,
    fill_value: Operand,
    dtype: DTypeLike | None = None,
    order: str = "C",
    *,
    device: str | None = None,
) -> Array:
    """Return a filled array in C or F order. The value gives the default dtype and device."""
    if not isinstance(fill_value, SCALAR_TYPES):
        is_literal = isinstance(fill_value, (list, tuple))
        fill_value = asarray(fill_value, dtype=dtype if is_literal else None, device=device)
        device = fill_value.device
    if dtype is None:
        needs_unsigned = isinstance(fill_value, int) and fill_value >= 2**63
        dtype = np.uint64 if needs_unsigned else result_type(fill_value)
    return assign(empty(shape, dtype, order, device=device), fill_value)


def empty_like(
    x: Operand,
    /,
    dtype: DTypeLike | None = None,
    order: str = "K",
    *,
    shape: Integers | None = None,
    device: str | None = None,
) -> Array:
    """Return an uninitialised array that has, by default, x's shape, dtype, order and device."""
    layout = operand(x)._layout
    backend = backend_of(device, layout.backend)
    number = layout.number if dtype is None else number_of(dtype)
    extents = layout.shape if shape is None else integers(shape)
    if extents == layout.shape:
        return new_array(like(placed(layout, backend), number, order))
    if order != "K" or len(extents) != len(layout.shape):
        return new_array(contiguous(backend, number, extents, "C" if order == "K" else order))
    contiguous(backend, number, extents, "C")  # refuses a shape that no array can have
    # Only the order of these strides counts.
    ranks = [sorted(map(abs, layout.strides)).index(abs(step)) + 1 for step in layout.strides]
    return new_array(like(strided(backend, number, extents, ranks), number, "K"))


def zeros_like(
    x: Operand,
    /,
    dtype: DTypeLike | None = None,
    order: str = "K",
    *,
    shape: Integers | None = None,
    device: str | None = None,
) -> Array:
    """Return zeros that have, by default, x's shape, dtype, order and device."""
    return fill(empty_like(x, dtype, order, shape=shape, device=device), 0)


def ones_like(
    x: Operand,
    /,
    dtype: DTypeLike | None = None,
    order: str = "K",
    *,
    shape: Integers | None = None,
    device: str | None = None,
) -> Array:
    """Return ones that have, by default, x's shape, dtype, order and device."""
    return fill(empty_like(x, dtype, order, shape=shape, device=device), 1)


def full_like(
    x: Operand,
    /,
    fill_value: Operand,
    dtype: DTypeLike | None = None,
    order: str = "K",
    *,
    shape: Integers | None = None,
    device: str | None = None,
) -> Array:
    """Return a filled array that has, by default, x's shape, dtype, order and device."""
    return assign(empty_like(x, dtype, order, shape=shape, device=device), fill_value)


def _pack_bound(value: Scalar | Array) -> bytes:
    return pack_scalar(value.item() if isinstance(value, (_array.Array, np.ndarray)) else value)


def arange(
    start: Scalar | Array,
    /,
    stop: Scalar | Array | None = None,
    step: Scalar | Array = 1,
    dtype: DTypeLike | None = None,
    *,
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
