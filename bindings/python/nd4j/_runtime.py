"""Settings and reports of the whole process: threads, memory and the configuration."""

import ctypes
import operator
from typing import NamedTuple

from ._library import CPU, I32, I64, PTR, TEXT, declare, pack
from ._memory import empty_pools

declare("nd4j_version", returns=TEXT)
declare("nd4j_config", PTR)
declare("nd4j_set_num_threads", I32)
declare("nd4j_get_num_threads")
declare("nd4j_set_instruction_set", TEXT)
declare("nd4j_context_create", PTR)
declare("nd4j_context_destroy", PTR)
declare("nd4j_context_set_thread_limit", PTR, I32)
declare("nd4j_context_get_thread_limit", PTR, PTR)
declare("nd4j_context_set_promotion", PTR, I32)
declare("nd4j_context_get_promotion", PTR, PTR)
declare("nd4j_commit", PTR)
declare("nd4j_get_memory_stats", PTR)
declare("nd4j_set_cache_limit", I64)
declare("nd4j_trim_memory")

VERSION: str = CPU.function("nd4j_version")().decode()


def set_num_threads(count: int) -> None:
    """Set how many threads a large op uses, from 1 to 1024. 0 restores the default."""
    CPU.call("nd4j_set_num_threads", I32.from_buffer_copy(pack("i", [count])))


def get_num_threads() -> int:
    """Return how many threads a large op uses."""
    return operator.index(CPU.function("nd4j_get_num_threads")())


def commit() -> None:
    """Return once every earlier op of this thread has written its output."""
    CPU.call("nd4j_commit", None)


def show_config() -> None:
    """Print the library's path, version, thread count and instruction sets."""
    report = TEXT()
    CPU.call("nd4j_config", ctypes.byref(report))
    print(f"library: {CPU.path}\n{(report.value or b'').decode().rstrip()}")


class MemoryStats(NamedTuple):
    """The allocator's counters. Small buffers that wait to be recycled count as live."""

    live_blocks: int
    live_bytes: int
    peak_live_bytes: int
    cached_bytes: int
    cache_limit: int
    allocations: int
    cache_hits: int


def memory_stats() -> MemoryStats:
    """Return the allocator's counters."""
    stats = (I64 * (1 + len(MemoryStats._fields)))()
    stats[0] = ctypes.sizeof(stats)
    CPU.call("nd4j_get_memory_stats", stats)
    return MemoryStats(*stats[1:])


def set_cache_limit(nbytes: int) -> None:
    """Cap the freed bytes that the allocator keeps for reuse."""
    CPU.call("nd4j_set_cache_limit", I64.from_buffer_copy(pack("q", [nbytes])))


def trim_memory() -> None:
    """Give all memory that no array uses back to the system."""
    empty_pools()
    CPU.call("nd4j_trim_memory")
