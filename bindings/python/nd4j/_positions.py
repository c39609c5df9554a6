"""Between a position in the flattened array and its index on each axis."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._conversion import astype, operand
from ._dtypes import number_of
from ._layout import Layout, contiguous, integers
from ._library import CPU

if TYPE_CHECKING:
    from collections.abc import Sequence

    from ._array import Array, Operand
    from ._layout import Integers

__all__ = ["ravel_multi_index", "unravel_index"]


def _flattened(shape: Integers, order: str) -> Layout:
    return contiguous(CPU, number_of(bool), integers(shape), order)


def _below(name: str, given: Operand, limit: int) -> Array:
    """Return the integers as int64, having checked that they lie from 0 to below the limit."""
    indices = operand(given)
    if indices.dtype.kind not in "biu":
        raise TypeError(f"{name}: indices have dtype {indices.dtype}, and not an integer one")
    if indices.size:
        for extreme in (int(indices.min()), int(indices.max())):
            if not 0 <= extreme < limit:
                raise ValueError(f"{name}: index {extreme} is out of bounds for size {limit}")
    return astype(indices, "int64", copy=False)


def unravel_index(indices: Operand, /, shape: Integers, order: str = "C") -> tuple[Array, ...]:
    """Return, for each axis of `shape`, the index of these positions in C or F order."""
    layout = _flattened(shape, order)
    positions = _below("unravel_index", indices, layout.size)
    axes = zip(layout.shape, layout.strides, strict=True)
    return tuple(positions // stride % extent for extent, stride in axes)


def ravel_multi_index(
    multi_index: Sequence[Operand] | Array, /, dims: Integers, *, order: str = "C"
) -> Array:
    """Return the positions, in C or F order, of elements given by their index on each axis."""
    layout = _flattened(dims, order)
    if len(multi_index) != len(layout.shape) or not layout.shape:
        raise ValueError(f"ravel_multi_index: {len(multi_index)} indices for shape {layout.shape}")
    first, *others = (
        _below("ravel_multi_index", indices, extent) * stride
        for indices, extent, stride in zip(multi_index, layout.shape, layout.strides, strict=True)
    )
    return sum(others, first)
