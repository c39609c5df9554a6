"""Device memory that changes hands: ordering it with others' streams, and borrowing theirs."""

from __future__ import annotations

import ctypes
import functools
import operator
import threading
from typing import TYPE_CHECKING, Any, ClassVar

from ._library import I32, I64, PTR, Backend, declare
from ._memory import Memory, owner_of

if TYPE_CHECKING:
    from ._devices import CudaBackend

declare("nd4j_export_on_stream", PTR, PTR)
declare("nd4j_find_device", PTR, PTR)

# As CUDA, DLPack and the CUDA array interface all number them.
LEGACY_STREAM, _PER_THREAD_STREAM = 1, 2


def stream_number(name: str, stream: Any) -> int:
    """Return the cudaStream_t to order work with, for a stream as the two protocols give it."""
    handle = operator.index(stream)
    if not 0 < handle < 2**64:
        raise ValueError(f"{name}: {handle} names no stream; CUDA's default stream is 1")
    # The library cannot name a per-thread stream, but CUDA orders each with the legacy one.
    return LEGACY_STREAM if handle == _PER_THREAD_STREAM else handle


def current_stream(backend: Backend) -> int:
    """Return the cudaStream_t that this thread's ops on a device go to."""
    handle = PTR()
    backend.call("nd4j_context_get_stream", None, ctypes.byref(handle))
    return handle.value or 0


def device_of(library: Backend, address: int) -> int:
    """Return the number of a device that can reach an address."""
    index = I32()
    library.call("nd4j_find_device", address, ctypes.byref(index))
    return max(index.value, 0)


@functools.cache
def _visitor(backend: CudaBackend) -> tuple[threading.Lock, ctypes.c_void_p, object]:
    """Return a context to put on others' streams. It is kept, since destroying one waits."""
    return threading.Lock(), *backend.new_context()


def export_on(backend: Backend, stream: int | None, address: int) -> None:
    """Export a block, and order its work with that stream's or the current one's, both ways."""
    if stream is None or stream == current_stream(backend):
        return backend.call("nd4j_export_on_stream", None, address)
    lock, context, _ = _visitor(backend)
    with lock:
        backend.call("nd4j_context_set_stream", context, stream)
        try:
            backend.call("nd4j_export_on_stream", context, address)
        finally:
            backend.call("nd4j_context_set_stream", context, None)


class _Loan:
    """A reference to a block over another library's memory, which `lender` keeps valid."""

    __slots__ = ("_lender", "_release", "_wait")

    # The lenders of memory that a failed commit has left calls on. They are kept for ever.
    _stranded: ClassVar[list[object]] = []

    def __init__(self, backend: Backend, lender: object) -> None:
        self._lender = lender
        self._wait = backend.function("nd4j_wait_for_block")
        self._release = backend.function("nd4j_release")

    def __call__(self, address: ctypes.c_void_p) -> None:
        # The lender may hand the memory out again at once, on a stream that knows nothing of ours.
        if self._wait(address):
            self._stranded.append(self._lender)
        self._release(address)


def _retain_from(backend: Backend, start: int, end: int) -> int:
    """Retain the block at `start`, or a new one that stops short of any other. Return its end."""
    size = end - start
    while backend.function("nd4j_retain")(start):
        if not (status := backend.function("nd4j_borrow")(start, size, None, None)):
            backend.call("nd4j_retain", start)
            backend.call("nd4j_free", start)
            break
        if size == 1:
            raise backend.error(status)
        size //= 2
    data, length = PTR(), I64()
    backend.call("nd4j_find_block", start, ctypes.byref(data), ctypes.byref(length))
    return (data.value or 0) + max(length.value, 1)


def borrowed(backend: Backend, start: int, size: int, lender: object, stream: int | None) -> Memory:
    """Return another library's device memory, whose values are ready on `stream`.

    Blocks cover the whole range, so that the library knows which of its streams have work there.
    """
    loans, address = [], start
    while address < start + size:
        following = _retain_from(backend, address, start + size)
        loans.append(owner_of(PTR(address), _Loan(backend, lender)))
        export_on(backend, stream, address)
        backend.call("nd4j_unexport", address)
        address = following
    return Memory(start, size, loans)
