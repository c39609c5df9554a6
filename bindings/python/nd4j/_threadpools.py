"""The CPU's team as a pool that threadpoolctl lists and limits."""

from pathlib import Path

import threadpoolctl

from ._library import CPU
from ._runtime import VERSION, get_num_threads, limit_this_thread


class TeamController(threadpoolctl.LibController):  # type: ignore[misc]
    """Limits the calling thread's ops, as OpenMP's own setting does for other libraries."""

    user_api = "openmp"
    internal_api = "nd4j"
    filename_prefixes = (Path(CPU.path).resolve().name.lower(),)
    check_symbols = ("nd4j_get_num_threads",)

    def get_num_threads(self) -> int:
        return get_num_threads()

    def set_num_threads(self, num_threads: int) -> None:
        limit_this_thread(max(num_threads, 1))  # as OpenMP reads a lower count

    def get_version(self) -> str:
        return VERSION


threadpoolctl.register(TeamController)
