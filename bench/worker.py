"""A long-lived process for one library, and the driver's handle on it."""

import gc
import multiprocessing
import os
import signal
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from typing import ClassVar

from bench import libraries, timing, workloads
from bench.rows import AnyRow, Row, SelfTimed, Trial
from bench.targets import Verdict

Load = Callable[[str, int], libraries.Library]
Rows = Callable[[], Mapping[str, AnyRow]]


def set_threads(threads: int) -> None:
    """Workers inherit the environment, and thread pools read it as they load."""
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ[name] = str(threads)


def allow_best_blas_kernels() -> None:
    """These variables hold OpenBLAS to older kernels, which would handicap whoever uses it."""
    for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
        os.environ.pop(name, None)


class Worker:
    """Timing waits for the process, so that only one library runs at a time."""

    def __init__(
        self, library: str, threads: int, load: Load = libraries.load, rows: Rows = workloads.rows
    ) -> None:
        self._arguments, self._rows = (library, threads, load), rows
        self._start()

    def _start(self) -> None:
        self._process = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
        self.version = self._process.submit(_State.start, *self._arguments).result()

    def prepare(self, row: str, label: str) -> Future[Sequence[Verdict]]:
        """Starts to make the entry's inputs and to check its result."""
        return self._process.submit(_State.prepare, self._rows, row, label)

    def time_round(self, label: str) -> float:
        return self._process.submit(_State.time_round, label).result()

    def settle(self) -> None:
        """Call it before another library's round."""
        self._process.submit(_State.settle).result()

    def release(self) -> None:
        """Drops the inputs. Replaces a process that has died, or lost its GPU to a fault."""
        try:
            self._process.submit(_State.release).result()
        except Exception:
            self._process.shutdown()
            self._start()


class _State:
    """What the process keeps between calls."""

    library: ClassVar[libraries.Library]
    trials: ClassVar[dict[str, Trial | SelfTimed]] = {}

    @classmethod
    def start(cls, library: str, threads: int, load: Load) -> str:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        cls.library = load(library, threads)
        # Collections run between rows only, and skip the many objects that imports made.
        gc.disable()
        gc.freeze()
        cls.settle()
        return cls.library.version

    @classmethod
    def prepare(cls, rows: Rows, name: str, label: str) -> Sequence[Verdict]:
        row = rows()[name]
        assert isinstance(row, Row)
        entry = next(entry for entry in row.entries if entry.label == label)
        trial = cls.trials[label] = entry.prepare(cls.library)
        if isinstance(trial, Trial):
            trial.check(trial.run())
        cls.settle()
        return trial.verdicts if isinstance(trial, Trial) else ()

    @classmethod
    def time_round(cls, label: str) -> float:
        return timing.time_round(cls.trials[label], cls.library.synchronize)

    @classmethod
    def release(cls) -> None:
        cls.trials.clear()
        gc.collect()
        cls.settle()

    @classmethod
    def settle(cls) -> None:
        """Leaves the GPU, or the cores, to the next library."""
        (cls.library.synchronize or timing.wait_until_idle)()
