"""`x[key]` and `x[key] = value`."""

from __future__ import annotations

from collections.abc import Sequence
from types import EllipsisType
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _array
from ._advanced_indexing import choice, read, write
from ._conversion import asarray
from ._copying import copy_into, fill
from ._dtypes import SCALAR_TYPES
from ._operands import checked_out
from ._slicing import basic_view

if TYPE_CHECKING:
    from ._array import Array, Operand

# An nd4j array counts as a SupportsIndex.
_Item = SupportsIndex | slice | EllipsisType | np.bool | NDArray[Any] | Sequence[Any] | None
Index = _Item | tuple[_Item, ...]


def get_item(x: Array, key: Index, /) -> Array:
    """Return the view that `key` selects, or a copy if it has arrays or only integers."""
    items = key if isinstance(key, tuple) else (key,)
    selected = basic_view(x, items)
    if selected is None:
        found = choice(x, items)
        if found.arrays:
            return read(x, found)
        selected = found.source
        # An array of rank 0 has been read as an integer, but still asks for a copy.
        if any(isinstance(item, (_array.Array, np.ndarray)) for item in items):
            return selected.copy("K")
    if selected._layout.shape or any(item is ... for item in items):
        return selected
    return selected.copy()


def assign(z: Array, value: Operand) -> Array:
    """Broadcast and cast `value` into all of z, and return z. Host values go to z's device."""
    if isinstance(value, SCALAR_TYPES):
        return fill(checked_out("assign", z, z._layout), value)
    if not isinstance(value, _array.Array):
        dtype = z.dtype if isinstance(value, (list, tuple)) else None
        value = asarray(value, dtype=dtype, device=z.device)
    checked_out("assign", z, value._layout)
    return copy_into(z, value)


def set_item(x: Array, key: Index, value: Operand, /) -> None:
    """Broadcast and cast `value` into the elements that `key` selects."""
    if key is not Ellipsis:
        items = key if isinstance(key, tuple) else (key,)
        selected = basic_view(x, items)
        if selected is None:
            found = choice(x, items)
            if found.arrays:
                write(x, found, value)
                return
            selected = found.source
        x = selected
    if type(value) is _array.Array and x._writable and value._layout is x._layout:
        copy_into(x, value)
    else:
        assign(x, value)
