"""Keeps the allocator's cache within the memory limit of the Dask workers in this process."""

import os

from distributed.worker import DEFAULT_EXTENSIONS, Worker

from ._runtime import memory_stats, set_cache_limit

# A worker judges itself by its resident memory, where cached blocks count even after MADV_FREE. It
# spills down to 60% of its limit and pauses at 80%, so a larger cache would undo its spilling.
_LIMIT_PER_CACHED_BYTE = 20


def fit_cache(worker: Worker) -> None:
    """Lower the cache's cap to a share of the worker's limit, unless the user has chosen one."""
    limit = worker.memory_manager.memory_limit
    if limit and not os.environ.get("ND4J_CACHE_LIMIT"):
        set_cache_limit(min(limit // _LIMIT_PER_CACHED_BYTE, memory_stats().cache_limit))


# A script imports nd4j before its worker starts, and a task imports it after.
DEFAULT_EXTENSIONS["nd4j"] = fit_cache
for _worker in list(Worker._instances):
    fit_cache(_worker)
