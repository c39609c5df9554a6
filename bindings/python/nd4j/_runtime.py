"""Settings and reports of the whole process: threads, memory and the configuration."""

import ctypes
import operator
import struct
from typing import NamedTuple

from ._devices import OPENED, backend_of
from ._library import CPU, I32, I64, PTR, TEXT, declare, pack
from ._memory import empty_pools

__all__ = [
    "MemoryStats",
    "commit",
    "get_num_threads",
    "memory_stats",
    "set_cache_limit",
    "set_num_threads",
    "show_config",
    "trim_memory",
]

declare("nd4j_config", PTR)
declare("nd4j_set_num_threads", I32)
declare("nd4j_get_num_threads")
declare("nd4j_set_instruction_set", TEXT)
declare("nd4j_context_set_thread_limit", PTR, I32)
declare("nd4j_context_get_thread_limit", PTR, PTR)
declare("nd4j_context_set_promotion", PTR, I32)
declare("nd4j_context_get_promotion", PTR, PTR)
declare("nd4j_commit", PTR)
declare("nd4j_get_memory_stats", PTR)
declare("nd4j_set_cache_limit", I64)
declare("nd4j_trim_memory")

VERSION: str = CPU.function("nd4j_version")().decode()

_commit = CPU.bare("nd4j_commit")


def set_num_threads(count: int) -> None:
    """Set how many threads a large op uses, from 1 to 1024. 0 restores the default."""
    CPU.call("nd4j_set_num_threads", I32.from_buffer_copy(pack("i", [count])))


def get_num_threads() -> int:
    """Return how many threads a large op of this thread uses, within threadpoolctl's limit."""
    count, limit = _process_threads(), I32()
    CPU.call("nd4j_context_get_thread_limit", None, ctypes.byref(limit))
    return min(count, limit.value or count)


def limit_this_thread(count: int) -> None:
    """Cap the threads of this thread's ops. The process's count, or more, lifts the cap."""
    CPU.call("nd4j_context_set_thread_limit", None, count if count < _process_threads() else 0)


def _process_threads() -> int:
    return operator.index(CPU.function("nd4j_get_num_threads")())


def commit() -> None:
    """Return once every earlier op of this thread has written its output, on every device.

    On CUDA that is each device's current stream. Any other has its own `synchronize`.
    """
    if status := _commit(None):
        raise CPU.error(status)
    if OPENED:
        for backend in OPENED.copy().values():
            backend.call("nd4j_commit", None)


def show_config(device: str | None = None) -> None:
    """Print the path, version and settings of the CPU's library, or of that device's."""
    backend, report = backend_of(device), TEXT()
    backend.call("nd4j_config", ctypes.byref(report))
    print(f"library: {backend.path}\n{(report.value or b'').decode().rstrip()}")


class MemoryStats(NamedTuple):
    """The allocator's counters. Small buffers that wait to be recycled count as live."""

    live_blocks: int
    live_bytes: int
    peak_live_bytes: int
    cached_bytes: int
    cache_limit: int
    allocations: int
    cache_hits: int


_STATS = struct.Struct(f"i{len(MemoryStats._fields)}q")


def memory_stats(device: str | None = None) -> MemoryStats:
    """Return the CPU allocator's counters, or those of the one that all CUDA devices share."""
    stats = ctypes.create_string_buffer(struct.pack("i", _STATS.size), _STATS.size)
    backend_of(device).call("nd4j_get_memory_stats", stats)
    return MemoryStats(*_STATS.unpack_from(stats)[1:])


def set_cache_limit(nbytes: int, device: str | None = None) -> None:
    """Cap the freed bytes that are kept for reuse: on the CPU, or on each CUDA device."""
    backend_of(device).call("nd4j_set_cache_limit", I64.from_buffer_copy(pack("q", [nbytes])))


def trim_memory() -> None:
    """Give all memory that no array uses back to the system, on every device."""
    empty_pools()
    for backend in (CPU, *OPENED.copy().values()):
        backend.call("nd4j_trim_memory")
