"""Into and out of NumPy, sharing memory where possible, and between dtypes and devices."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from . import _array
from ._copying import copied
from ._devices import backend_of
from ._dtypes import dtype_of, number_of
from ._layout import strided
from ._library import CPU
from ._memory import SharedMemory
from ._operands import array_at
from ._transfer import downloaded, moved

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

    from ._array import Array, Operand

__all__ = ["asarray", "astype", "copy"]


# What NumPy must build an array from, having no memory to share.
_LITERALS = (list, tuple, range, int, float, np.generic)


def _is_shareable(host: NDArray[Any]) -> bool:
    # Every supported dtype is aligned to its size, so NumPy's flag covers the strides as well.
    return host.dtype.isnative and host.flags.aligned


def _share(host: NDArray[Any], number: int) -> Array:
    strides = [stride // host.itemsize for stride in host.strides]
    layout = strided(CPU, number, host.shape, strides)
    # NumPy calls any empty array aligned, and no op reads its pointer.
    address = host.ctypes.data if host.size else 0
    memory = SharedMemory(address + layout.begin, layout.end - layout.begin, host)
    return array_at(memory, address, layout, host.flags.writeable)


def asarray(
    obj: object,
    /,
    *,
    dtype: DTypeLike | None = None,
    device: str | None = None,
    copy: bool | None = None,
) -> Array:
    """Return an array of the values in an array, a buffer, a nested sequence or a number.

    Memory is shared with `obj` where it can be, and read-only memory stays so. Unaligned or
    byte-swapped input, and a change of dtype or device, need a copy: `copy=False` then raises
    ValueError. `copy=True` always gives a writable array in the library's own memory.
    """
    wanted = None if dtype is None else number_of(dtype)
    if isinstance(obj, _array.Array):
        x, shared, backend = obj, True, backend_of(device, obj._layout.backend)
    else:
        backend = backend_of(device)
        # By its attribute, because importing numpy.ma is slow.
        if isinstance(obj, np.ndarray) and hasattr(obj, "mask"):
            raise TypeError("asarray: a masked array would lose its mask; pass its filled() values")
        shared = not isinstance(obj, _LITERALS)
        if shared:
            host = np.asarray(obj, copy=False if copy is False else None)
        else:
            host = np.asarray(obj, None if wanted is None else dtype_of(wanted))
        number = number_of(host.dtype)
        if not _is_shareable(host):
            host, shared = host.astype(dtype_of(number)), False
        x = _share(host, number)
    if backend is not x._layout.backend:
        if copy is False:
            raise ValueError(
                f"asarray: copy=False, but going from {x.device} to {backend.device} takes a copy"
            )
        x, shared, copy = moved(x, backend), True, None
    if shared and not copy and wanted in (None, x._layout.number):
        return x
    if copy is False:
        raise ValueError(
            "asarray: copy=False, but only aligned memory in native byte order "
            "and of the requested dtype can be shared"
        )
    return copied(x, wanted or x._layout.number, "K")


def operand(x: object) -> Array:
    """Return an op's argument as an array. The cheap form of `asarray(x)`."""
    return x if isinstance(x, _array.Array) else asarray(x)


def astype(
    x: Operand, dtype: DTypeLike, /, *, copy: bool = True, device: str | None = None
) -> Array:
    """Cast to any dtype. A float going to an integer truncates and saturates; NaN gives 0.

    With `copy=False`, an array that has the dtype and the device already is returned as it is.
    """
    number = number_of(dtype)
    if isinstance(x, _LITERALS):
        x, copy = asarray(x, device=device), False
    x = operand(x)
    if device is not None and backend_of(device) is not x._layout.backend:
        return asarray(x, dtype=dtype, device=device)
    return copied(x, number, "K") if copy or number != x._layout.number else x


def to_device(x: Array, device: str, /, *, stream: None = None) -> Array:
    """Return a copy on that device, or x itself if it is there."""
    if stream is not None:
        raise ValueError("to_device: stream must be None; call it inside `with stream:` instead")
    return asarray(x, device=device)


def copy(x: Operand, /, order: str = "K") -> Array:
    """Return a writable copy in C or F order, or with the axes laid out as x has them (K)."""
    x = operand(x)
    return copied(x, x._layout.number, order)


class _Export:
    """The base of an exported NumPy array, which keeps the memory alive and out of the pools.

    While it lives, no op on that memory is left in a queue.
    """

    __slots__ = ("_source",)

    # Bound here, to outlive module teardown.
    _unexport = staticmethod(CPU.bare("nd4j_unexport"))

    def __init__(self, source: Array) -> None:
        if status := CPU.bare("nd4j_export")(source._pointer):
            raise CPU.error(status)
        self._source = source

    def __del__(self) -> None:
        if hasattr(self, "_source"):
            self._unexport(self._source._pointer)

    @property
    def __array_interface__(self) -> dict[str, object]:
        x = self._source
        return {
            "version": 3,
            "data": (x._address, not x._writable),
            # The interface has no name for bfloat16, so the bits travel untyped.
            "typestr": f"|V{x.itemsize}",
            "shape": x.shape,
            "strides": x.strides,
        }


def to_numpy(x: Array) -> NDArray[Any]:
    """Return a NumPy array: on the CPU one that shares x's memory, and from CUDA a copy."""
    layout = x._layout
    if not layout.backend.is_host:
        return downloaded(x)
    return np.asarray(_Export(x)).view(layout.dtype)
