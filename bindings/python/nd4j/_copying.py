"""Copies, casts and fills."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._cache import recall, remember
from ._dtypes import pack_scalar
from ._layout import like
from ._library import PTR, declare
from ._operands import new_array

if TYPE_CHECKING:
    from ._array import Array
    from ._dtypes import Scalar

declare("nd4j_exec_copy", PTR, PTR, PTR, PTR, PTR)
declare("nd4j_exec_fill", PTR, PTR, PTR, PTR)


def copy_into(z: Array, x: Array) -> Array:
    """Broadcast and cast x into z, which the caller has made or checked, and return z."""
    backend = z._layout.backend
    run = backend.bare("nd4j_exec_copy")
    if status := run(None, x._pointer, x._layout.info, z._pointer, z._layout.info):
        raise backend.error(status)
    return z


def fill(z: Array, value: Scalar) -> Array:
    """Set every element of z, which the caller has made or checked, and return z."""
    backend = z._layout.backend
    run = backend.bare("nd4j_exec_fill")
    if status := run(None, pack_scalar(value), z._pointer, z._layout.info):
        raise backend.error(status)
    return z


def copied(x: Array, number: int, order: str) -> Array:
    """Return a new array with x's values, in the dtype of that number."""
    layout = x._layout
    key = ("copy", layout, number, order)
    run, result = recall(key) or remember(
        key, (layout.backend.bare("nd4j_exec_copy"), like(layout, number, order))
    )
    z = new_array(result)
    if status := run(None, x._pointer, layout.info, z._pointer, result.info):
        raise layout.backend.error(status)
    return z
