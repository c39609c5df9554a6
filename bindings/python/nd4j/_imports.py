"""Arrays over memory that is not the library's: NumPy's, and other libraries' on a device."""

from __future__ import annotations

import math
import operator
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ._cache import recall, remember
from ._copying import copied
from ._devices import backend_of, cuda_library
from ._dtypes import dtype_of, number_of
from ._handover import borrowed, device_of, stream_number
from ._layout import contiguous, integers, strided
from ._library import CPU
from ._memory import SharedMemory
from ._operands import array_at, new_array

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._array import Array
    from ._dtypes import DType
    from ._layout import Layout
    from ._library import Backend


def _layout_of(host: NDArray[Any]) -> Layout:
    number = number_of(host.dtype)
    return strided(CPU, number, host.shape, [stride // host.itemsize for stride in host.strides])


def from_numpy(host: NDArray[Any]) -> tuple[Array, bool]:
    """Return an array of these values, and whether it shares their memory."""
    # Every supported dtype is aligned to its size, so NumPy's flag covers the strides as well.
    shared = host.dtype.isnative and host.flags.aligned
    if not shared:
        host = host.astype(dtype_of(number_of(host.dtype)))
    key = ("numpy", host.dtype, host.shape, host.strides)
    layout = recall(key) or remember(key, _layout_of(host))
    # Not the flag, which warns and says yes for the result of numpy.broadcast_arrays.
    address, read_only = host.__array_interface__["data"]
    if not layout.size:
        address = 0  # NumPy calls any empty array aligned, and no op reads its pointer
    memory = SharedMemory(address + layout.begin, layout.end - layout.begin, host)
    return array_at(memory, address, layout, not read_only), shared


class Foreign(NamedTuple):
    """An array as another library describes it."""

    backend: Backend
    address: int
    dtype: DType
    shape: tuple[int, ...]
    strides: tuple[int, ...] | None  # in bytes, or None for C order
    writable: bool
    stream: int | None  # on which the values are ready, or None for the current one


def _over(source: Foreign, layout: Layout, address: int, lender: object) -> Array:
    start, size = address + layout.begin, layout.end - layout.begin
    if not (source.address and 0 < start < 2**64 - size):
        raise ValueError(f"an array of shape {source.shape} cannot lie at {source.address:#x}")
    if source.backend.is_host:
        return array_at(SharedMemory(start, size, lender), address, layout, source.writable)
    memory = borrowed(source.backend, start, size, lender, source.stream)
    return array_at(memory, address, layout, source.writable)


def from_foreign(source: Foreign, lender: object) -> tuple[Array, bool]:
    """Return an array of these values, and whether it shares them. `lender` keeps them valid."""
    backend, address, dtype, shape, strides, *_ = source
    number, itemsize = number_of(dtype), dtype.itemsize
    packed = contiguous(backend, number, shape, "C")
    if strides is None:
        strides = tuple(stride * itemsize for stride in packed.strides)
    if len(strides) != len(shape):
        raise ValueError(f"strides {strides} do not go with shape {shape}")
    if not packed.size:
        empty = new_array(packed)
        return array_at(empty._memory, empty._address, packed, source.writable), True
    taken = (stride for stride, extent in zip(strides, shape, strict=True) if extent > 1)
    if dtype.isnative and math.gcd(address, *taken) % itemsize == 0:
        layout = strided(backend, number, shape, [stride // itemsize for stride in strides])
        return _over(source, layout, address, lender), True
    # Bytes need no alignment, and are swapped by reading them backwards.
    first, step = (address, 1) if dtype.isnative else (address + itemsize - 1, -1)
    layout = strided(backend, number_of(np.uint8), (*shape, itemsize), (*strides, step))
    z = copied(_over(source, layout, first, lender), layout.number, "C")
    return array_at(z._memory, z._address, packed, writable=True), False


def from_cuda_interface(interface: dict[str, Any], lender: object) -> tuple[Array, bool]:
    """Return the array that a `__cuda_array_interface__` describes, and whether it shares it."""
    if interface.get("mask") is not None:
        raise TypeError("asarray: a masked CUDA array would lose its mask")
    address, read_only = operator.index(interface["data"][0] or 0), interface["data"][1]
    shape, strides, stream = (
        integers(interface["shape"]),
        *map(interface.get, ("strides", "stream")),
    )
    index = device_of(cuda_library(), address) if address and all(shape) else 0
    source = Foreign(
        backend_of(f"cuda:{index}"),
        address,
        np.dtype(interface["typestr"]),
        shape,
        None if strides is None else integers(strides),
        not read_only,
        None if stream is None else stream_number("asarray", stream),
    )
    return from_foreign(source, lender)
