"""Who owns an array's bytes, and the pools that recycle small buffers without a foreign call."""

import ctypes
import functools
import sys
from threading import get_ident
from typing import ClassVar

import numpy as np

from ._library import CPU, I64, PTR, Backend, Function, declare

declare("nd4j_allocate", PTR, I64, PTR)
declare("nd4j_borrow", PTR, I64, PTR, PTR)
declare("nd4j_free", PTR)
declare("nd4j_retain", PTR)
declare("nd4j_release", PTR)
declare("nd4j_find_block", PTR, PTR, PTR)
declare("nd4j_wait_for_block", PTR)
declare("nd4j_export", PTR)
declare("nd4j_unexport", PTR)
declare("nd4j_workspace_create", PTR)
declare("nd4j_workspace_destroy", PTR)
declare("nd4j_workspace_allocate", PTR, PTR, I64, PTR)
declare("nd4j_workspace_reset", PTR, PTR)

# Above this size, the two foreign calls that allocate and free are small beside any op.
RECYCLED_BYTES = 1024 * 1024
RECYCLED_PER_SIZE = 4

# The threads in grid mode. Their buffers bypass the pools, so that the library sees each one die.
UNPOOLED_THREADS: set[int] = set()

# One entry for each open grid that queues ops on memory that is not the library's.
QUEUEING_SHARED: list[None] = []

# A ready-made argument, which ctypes passes on without converting it.
pointer_to: Function = ctypes.c_void_p.from_param

_references = sys.getrefcount
_PointerCell = PTR * 1


class Memory:
    """A range of bytes, valid while `owner` lives. Arrays, views and exports all hold this."""

    __slots__ = ("address", "owner", "pointer", "size")

    def __init__(self, address: int, size: int, owner: object) -> None:
        self.address = address
        self.size = size
        self.owner = owner
        self.pointer = pointer_to(address)


class SharedMemory(Memory):
    """Memory that is not the library's, so a queued op cannot keep it alive."""

    __slots__ = ()

    # Bound here, to outlive module teardown.
    _grids = QUEUEING_SHARED
    _wait = staticmethod(CPU.bare("nd4j_wait_for_block"))

    # The owners of memory that a failed commit has left calls on. They are kept for ever.
    _stranded: ClassVar[list[object]] = []

    def __del__(self) -> None:
        if self._grids and self._wait(self.pointer):
            self._stranded.append(self.owner)


class _Allocation:
    """Frees a block when dropped. It holds the function, which must outlive module teardown."""

    __slots__ = ("_data", "_free")

    def __init__(self, data: object, free: Function) -> None:
        self._data = data
        self._free = free

    def __del__(self) -> None:
        self._free(self._data)


def owner_of(handle: object, free: Function) -> object:
    """Return an object whose end calls `free(handle)`."""
    # The cycle collector finalises a dead cycle's members in any order, so another member's
    # __del__ could read freed memory. It cannot see into a NumPy array, so this one goes last.
    owner = np.empty(1, object)
    owner[0] = _Allocation(handle, free)
    return owner


def _dying_references() -> int:
    """Count as `_Block.__del__` does, for an object that has lost its last reference."""
    counts = []

    class Probe:
        def __del__(self) -> None:
            counts.append(_references(self))

    Probe()
    return counts[0]


class _Block(Memory):
    """An allocation that frees itself, which costs less than giving it an owner."""

    __slots__ = ("_free",)

    # Bound here, to outlive module teardown.
    _count = staticmethod(_references)
    _dying = _dying_references()
    _is_exiting = staticmethod(sys.is_finalizing)

    def __init__(self, address: int, size: int, free: Function) -> None:
        self.address = address
        self.size = size
        self.owner = None
        self.pointer = pointer_to(address)
        self._free = free

    def __del__(self) -> None:
        if self._count(self) == self._dying:
            self._free(self.pointer)
        elif not self._is_exiting():
            # The cycle collector is early: other members of the cycle may still read the memory.
            self.owner = owner_of(self.pointer, self._free)


@functools.cache
def _allocator_of(backend: Backend) -> tuple[Function, Function]:
    """Return the bare functions that allocate and free."""
    if backend.is_host and backend.computes:
        # These keep the GIL. Winning it back from other threads takes longer than they do.
        library = ctypes.PyDLL(backend.path)
        return library.nd4j_allocate, library.nd4j_free

    def allocate(*arguments: object) -> object:
        return backend.bare("nd4j_allocate")(*arguments)

    return allocate, backend.bare("nd4j_free")


def _idle_references() -> int:
    """Count as `Pool.take` does, for an unused buffer. Interpreter versions differ in this."""
    for memory in (object(),):
        count = _references(memory)
    return count


_IDLE = _idle_references()


class Pool:
    """The source of buffers of one size. It keeps the last few, and reuses one that is idle.

    A buffer is idle when nothing else refers to its Memory, so dropping an array runs no code.
    No lock is needed: a thread holds a reference before it counts, so two cannot both see the idle
    count, and `_recent` is replaced, never changed, so a buffer under inspection stays counted.
    """

    __slots__ = ("_allocator", "_backend", "_capacity", "_recent", "_size", "_size_argument")

    def __init__(self, backend: Backend, size: int, capacity: int) -> None:
        self._backend = backend
        self._allocator = _allocator_of(backend)
        self._size = size
        self._size_argument = I64.from_param(size)
        self._capacity = capacity
        self._recent: tuple[Memory, ...] = ()

    def take(self) -> Memory:
        """Return uninitialised memory that no array uses."""
        if UNPOOLED_THREADS and get_ident() in UNPOOLED_THREADS:
            keeps = 0
        else:
            for memory in self._recent:
                if _references(memory) == _IDLE:
                    return memory
            keeps = self._capacity
        allocate, free = self._allocator
        cell = _PointerCell()
        if status := allocate(None, self._size_argument, cell):
            raise self._backend.error(status)
        memory = _Block(cell[0] or 0, self._size, free)
        if keeps:
            self._recent = (memory, *self._recent[: keeps - 1])
        return memory

    def empty(self) -> None:
        """Free the idle buffers now, and the others when their arrays die."""
        self._recent = ()


class _DevicePool(Pool):
    """Starts afresh on each change of stream, or a buffer would make one wait for another."""

    __slots__ = ("_context",)

    def __init__(self, backend: Backend, size: int, capacity: int) -> None:
        super().__init__(backend, size, capacity)
        self._context: object = None

    def take(self) -> Memory:
        if (context := self._backend.context()) is not self._context:
            self._context, self._recent = context, ()
        return Pool.take(self)


_pools: dict[tuple[Backend, int], Pool] = {}


def pool_for(backend: Backend, size: int) -> Pool:
    """Return the pool for `size` bytes. Small sizes round up to four classes per doubling."""
    if size > RECYCLED_BYTES:
        return Pool(backend, size, 0)
    step = 1 << max(6, size.bit_length() - 3)
    rounded = -(-size // step) * step
    if pool := _pools.get((backend, rounded)):
        return pool
    kind = Pool if backend.is_host else _DevicePool
    return _pools.setdefault((backend, rounded), kind(backend, rounded, RECYCLED_PER_SIZE))


def empty_pools() -> None:
    """Give every idle recycled buffer back to its library."""
    for pool in _pools.copy().values():
        pool.empty()
