"""Other shapes and axis orders of the same elements. All are views, but for some reshapes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from numpy.lib.array_utils import normalize_axis_tuple

from ._conversion import operand
from ._copying import copied
from ._indexing import get_item
from ._layout import broadcast, integers, reshaped, strided
from ._operands import array_at, view

if TYPE_CHECKING:
    from collections.abc import Sequence

    from ._array import Array, Operand
    from ._layout import Integers

__all__ = [
    "broadcast_to",
    "expand_dims",
    "flip",
    "matrix_transpose",
    "permute_dims",
    "ravel",
    "reshape",
    "squeeze",
]


def _with_axes(x: Array, axes: Sequence[int]) -> Array:
    layout = x._layout
    shape = [layout.shape[axis] for axis in axes]
    strides = [layout.strides[axis] for axis in axes]
    return view(x, strided(layout.backend, layout.number, shape, strides))


def reshape(x: Operand, /, shape: Integers, *, copy: bool | None = None, order: str = "C") -> Array:
    """Give x another shape, reading and placing elements in C or F order. One extent may be -1.

    The result is a view where strides allow one. `copy=True` always copies, and `copy=False`
    raises ValueError instead of copying.
    """
    x, shape = operand(x), integers(shape)
    layout, is_view = reshaped(x._layout, shape, order)
    if copy or not is_view:
        if copy is False:
            raise ValueError(f"reshape: copy=False, but no view of this array has shape {shape}")
        x = copied(x, layout.number, order)
        layout, _ = reshaped(x._layout, shape, order)
    return view(x, layout)


def ravel(x: Operand, /, order: str = "C") -> Array:
    """Return the elements as a vector, in C or F order: a view where strides allow one."""
    return reshape(x, -1, order=order)


def permute_dims(x: Operand, /, axes: Integers) -> Array:
    """Return a view whose axis i is x's axis `axes[i]`."""
    x, axes = operand(x), integers(axes)
    if len(axes) != x.ndim:
        raise ValueError(f"permute_dims: axes {axes} do not match an array of rank {x.ndim}")
    return _with_axes(x, normalize_axis_tuple(axes, x.ndim, "axes"))


def matrix_transpose(x: Operand, /) -> Array:
    """Return a view with the last two axes swapped."""
    x = operand(x)
    if x.ndim < 2:
        raise ValueError(f"matrix_transpose: shape {x.shape} has fewer than two axes")
    return _with_axes(x, (*range(x.ndim - 2), -1, -2))


def broadcast_to(x: Operand, /, shape: Integers) -> Array:
    """Return a read-only view of x stretched to `shape`."""
    x = operand(x)
    return array_at(x._memory, x._address, broadcast(x._layout, integers(shape)), writable=False)


def expand_dims(x: Operand, /, axis: Integers = 0) -> Array:
    """Return a view with a new axis of extent 1 at each of these positions of the result."""
    x, axes = operand(x), integers(axis)
    rank = x.ndim + len(axes)
    added = normalize_axis_tuple(axes, rank)
    return get_item(x, tuple(None if i in added else slice(None) for i in range(rank)))


def squeeze(x: Operand, /, axis: Integers | None = None) -> Array:
    """Return a view without these axes, which must have extent 1. None removes all such axes."""
    x = operand(x)
    units = {i for i, extent in enumerate(x.shape) if extent == 1}
    removed = units if axis is None else set(normalize_axis_tuple(integers(axis), x.ndim))
    if not removed <= units:
        raise ValueError(f"squeeze: axis {min(removed - units)} of shape {x.shape} is not 1")
    return _with_axes(x, [i for i in range(x.ndim) if i not in removed])


def flip(x: Operand, /, axis: Integers | None = None) -> Array:
    """Return a view with these axes reversed. None reverses all."""
    x = operand(x)
    axes = range(x.ndim) if axis is None else normalize_axis_tuple(integers(axis), x.ndim)
    return get_item(x, tuple(slice(None, None, -1 if i in axes else 1) for i in range(x.ndim)))
