"""Result dtypes, as the library works them out."""

from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING

import numpy as np

from . import _array
from ._dtypes import SCALAR_TYPES, dtype_of, number_of, pack_scalar
from ._library import CPU, I32, I64, PTR, declare, pack

if TYPE_CHECKING:
    from numpy.typing import DTypeLike

    from ._array import Array, Operand
    from ._dtypes import DType

__all__ = ["can_cast", "promote_types", "result_type"]

declare("nd4j_result_type", PTR, PTR, I64, PTR, I64, PTR)


def result_type(*arrays_and_dtypes: Operand | DTypeLike) -> DType:
    """Return the dtype that arrays, dtypes and scalars promote to. Python numbers are weak."""
    numbers, scalars = [], []
    for item in arrays_and_dtypes:
        if isinstance(item, (_array.Array, np.ndarray)):
            numbers.append(number_of(item.dtype))
        elif isinstance(item, SCALAR_TYPES):
            scalars.append(pack_scalar(item))
        else:
            numbers.append(number_of(item))  # type: ignore[arg-type]
    result = I32()
    arguments = (pack("i", numbers), len(numbers), b"".join(scalars), len(scalars))
    CPU.call("nd4j_result_type", None, *arguments, ctypes.byref(result))
    return dtype_of(result.value)


def promote_types(first: DTypeLike, second: DTypeLike, /) -> DType:
    """Return the dtype that two dtypes promote to."""
    return result_type(first, second)


def can_cast(from_: Array | DTypeLike, to: DTypeLike, /) -> bool:
    """Return whether promotion can take a dtype, or an array's, to another: NumPy's safe cast."""
    return result_type(from_, to) == dtype_of(number_of(to))
