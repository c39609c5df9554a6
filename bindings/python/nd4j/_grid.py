"""Grid mode: blocks in which a thread's ops are queued, and fused when they run."""

from __future__ import annotations

import contextlib
import ctypes
import functools
import operator
import struct
import threading
from collections.abc import Callable
from typing import ParamSpec, Self, TypeVar

from ._devices import ON_OPENING, OPENED, CudaBackend, backend_of
from ._library import CPU, PTR, TEXT, Backend, declare
from ._memory import QUEUEING_SHARED, UNPOOLED_THREADS

__all__ = ["grid", "grid_report"]

declare("nd4j_grid_begin", PTR, PTR)
declare("nd4j_grid_end", PTR)
declare("nd4j_grid_report", PTR, PTR)

_P = ParamSpec("_P")
_R = TypeVar("_R")

_OPTIONS = struct.Struct("iiq")

_begin_on_cpu = CPU.bare("nd4j_grid_begin")
_end_on_cpu = CPU.bare("nd4j_grid_end")

# An open block, with the CUDA contexts that it has put in grid mode.
_Block = tuple["grid", list[tuple[Backend, ctypes.c_void_p | None]]]


class _Thread(threading.local):
    def __init__(self) -> None:
        self.blocks: list[_Block] = []  # the innermost last


_thread = _Thread()


class grid:
    """In `with nd4j.grid():`, or a function under `@nd4j.grid()`, ops are queued and fused.

    Results are those without it. A temporary that nothing refers to by the commit is not written.
    Reading a value, `nd4j.commit()` and leaving the outermost block commit.

    An op on memory that NumPy shares runs at once, unless `queue_shared` promises that nothing else
    touches that memory in the block. `max_freed_bytes` bounds the temporaries that a queue holds.
    """

    def __init__(self, *, queue_shared: bool = False, max_freed_bytes: int | None = None) -> None:
        self._queue_shared = bool(queue_shared)
        self._options = None
        if max_freed_bytes is not None and not 0 < operator.index(max_freed_bytes) < 2**63:
            raise ValueError(f"grid: max_freed_bytes is {max_freed_bytes}, outside 1 to 2**63 - 1")
        if queue_shared or max_freed_bytes:
            self._options = _OPTIONS.pack(_OPTIONS.size, self._queue_shared, max_freed_bytes or 0)

    def __call__(self, function: Callable[_P, _R]) -> Callable[_P, _R]:
        """Return a function that runs `function` in a block."""

        @functools.wraps(function)
        def in_block(*arguments: _P.args, **keywords: _P.kwargs) -> _R:
            self.__enter__()  # `with` would call both methods by a slower way
            try:
                return function(*arguments, **keywords)
            finally:
                self.__exit__()

        return in_block

    def __enter__(self) -> Self:
        if status := _begin_on_cpu(None, self._options):
            raise CPU.error(status)
        block: _Block = (self, [])
        _thread.blocks.append(block)
        UNPOOLED_THREADS.add(threading.get_ident())
        if self._queue_shared:
            QUEUEING_SHARED.append(None)
        if OPENED:
            try:
                for backend in OPENED.copy().values():
                    _extend(block, backend)
            except BaseException:
                self.__exit__()
                raise
        return self

    def __exit__(self, *_: object) -> None:
        blocks = _thread.blocks
        if not blocks or blocks[-1][0] is not self:
            return self._leave_early()
        opener, contexts = blocks.pop()
        if not blocks:
            UNPOOLED_THREADS.discard(threading.get_ident())
        # Every context leaves grid mode, whichever commit fails.
        failure = CPU.error(status) if (status := _end_on_cpu(None)) else None
        for backend, context in contexts:
            if status := backend.function("nd4j_grid_end")(context):
                failure = failure or backend.error(status)
        if failure is not None:
            raise failure  # calls may still be queued, so shared memory goes on waiting for them
        if opener._queue_shared:
            QUEUEING_SHARED.pop()

    def _leave_early(self) -> None:
        """End a block that is not the innermost, as a generator or a coroutine may."""
        blocks = _thread.blocks
        if not any(opener is self for opener, _ in blocks):
            raise RuntimeError("grid: this thread has no open block to leave")
        inner = blocks[-1][0]
        try:
            inner.__exit__()
        finally:
            try:
                self.__exit__()
            finally:
                inner.__enter__()


def _extend(block: _Block, backend: CudaBackend) -> None:
    opener, contexts = block
    backend.call("nd4j_grid_begin", None, opener._options)
    contexts.append((backend, backend.current.context))


def _extend_open_blocks(backend: CudaBackend) -> None:
    for block in _thread.blocks:
        _extend(block, backend)


ON_OPENING.append(_extend_open_blocks)


def continued_grid() -> contextlib.AbstractContextManager[object]:
    """Return a block like this thread's innermost, if it has one, for contexts that are new."""
    return _thread.blocks[-1][0] if _thread.blocks else contextlib.nullcontext()


def grid_report(device: str | None = None) -> str:
    """Say what this thread's latest grid has fused on a device, and what cut each chain."""
    report = TEXT()
    backend_of(device).call("nd4j_grid_report", None, ctypes.byref(report))
    return (report.value or b"").decode()
