"""Basic indexing: the view that integers, slices, None and Ellipsis select."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING, Any

import numpy as np

from ._layout import strided, trailing
from ._operands import view

if TYPE_CHECKING:
    from collections.abc import Sequence

    from ._array import Array


def check_counts(ellipses: int, indexed: int, rank: int) -> None:
    """Refuse a key with several Ellipses, or with items for more axes than there are."""
    if ellipses > 1:
        raise IndexError("an index can have only one Ellipsis")
    if indexed > rank:
        raise IndexError(f"too many indices: {indexed} for an array of rank {rank}")


def basic_view(x: Array, items: Sequence[Any]) -> Array | None:
    """Return the view that the items select, or None if one needs a closer look."""
    layout = x._layout
    rank = len(layout.shape)
    offset = 0
    # Integers alone leave the other axes as they are.
    for axis, item in enumerate(items):
        if type(item) is not int or axis == rank:
            break
        extent = layout.shape[axis]
        if not -extent <= item < extent:
            break
        offset += item % extent * layout.strides[axis]
    else:
        return view(x, trailing(layout, len(items)), offset)
    indexed = ellipses = 0
    for item in items:
        if type(item) is int or type(item) is slice:
            indexed += 1
        elif item is Ellipsis:
            ellipses += 1
        elif item is not None:
            if not isinstance(item, np.integer):
                return None
            indexed += 1
    if ellipses > 1 or indexed > rank:
        check_counts(ellipses, indexed, rank)
    return sliced(x, items, rank - indexed)


def sliced(x: Array, items: Sequence[Any], skipped: int = 0) -> Array:
    """Return the view for checked items, whose Ellipsis stands for `skipped` axes."""
    layout = x._layout
    shape: list[int] = []
    strides: list[int] = []
    axis = offset = 0
    for item in items:
        if item is None:
            shape.append(1)
            strides.append(0)
        elif item is Ellipsis:
            end = axis + skipped
            shape += layout.shape[axis:end]
            strides += layout.strides[axis:end]
            axis = end
        elif type(item) is slice:
            start, stop, step = item.indices(layout.shape[axis])
            extent = len(range(start, stop, step))
            shape.append(extent)
            # A step that is never taken may be too large for a stride.
            strides.append(layout.strides[axis] * (step if extent > 1 else 1))
            offset += start * layout.strides[axis]
            axis += 1
        else:
            index, extent = operator.index(item), layout.shape[axis]
            if not -extent <= index < extent:
                raise IndexError(
                    f"index {index} is out of bounds for axis {axis} with size {extent}"
                )
            offset += index % extent * layout.strides[axis]
            axis += 1
    if axis < len(layout.shape):
        shape += layout.shape[axis:]
        strides += layout.strides[axis:]
    return view(x, strided(layout.backend, layout.number, shape, strides), offset)
