"""Times one trial for one round, inside its library's process."""

import os
import statistics
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import repeat

from bench.rows import SelfTimed, Trial

# Long enough to wake the threads, refill the caches and let the clock speed settle.
WARM_UP_SECONDS = 0.004
ROUND_SECONDS = 0.010
# Refilling the caches adds little to a run this long, so its warm-up counts as its sample.
LONG_RUN_SECONDS = 0.05
# Small ops are looped for this long, so that reading the clock does not show.
SAMPLE_SECONDS = 0.0002
# On a GPU the sample ends with a wait of some microseconds, which must not show either.
DEVICE_SAMPLE_SECONDS = 0.002
# OpenMP and OpenBLAS workers spin for some milliseconds after a job, and then sleep.
IDLE_TIMEOUT_SECONDS = 5.0


Synchronize = Callable[[], object] | None


def time_round(trial: Trial | SelfTimed, synchronize: Synchronize) -> float:
    """The median seconds per call, after a warm-up."""
    if isinstance(trial, SelfTimed):
        return trial.time_round()
    seconds_per_run = min(_samples(trial, 1, WARM_UP_SECONDS, synchronize))
    if seconds_per_run > LONG_RUN_SECONDS and not synchronize:
        return seconds_per_run / trial.calls_per_run
    runs = max(1, int((DEVICE_SAMPLE_SECONDS if synchronize else SAMPLE_SECONDS) / seconds_per_run))
    if trial.reset is not None:
        runs = min(runs, trial.runs_per_reset)
    seconds_per_run = statistics.median(_samples(trial, runs, ROUND_SECONDS, synchronize))
    return seconds_per_run / trial.calls_per_run


def _samples(trial: Trial, runs: int, duration: float, synchronize: Synchronize) -> list[float]:
    samples: list[float] = []
    run = trial.run
    deadline = time.perf_counter() + duration
    while not samples or time.perf_counter() < deadline:
        if trial.reset is not None:
            trial.reset()
        if synchronize:
            synchronize()
        loop = repeat(None, runs)
        start = time.perf_counter()
        for _ in loop:
            run()
        if synchronize:
            synchronize()
        samples.append((time.perf_counter() - start) / runs)
    return samples


def time_calls(run: Callable[[], object], calls: int) -> float:
    loop = repeat(None, calls)
    start = time.perf_counter()
    for _ in loop:
        run()
    return (time.perf_counter() - start) / calls


def time_samples(sample: Callable[[], float], warm_up: float, sampling: float) -> float:
    """A round of samples that time themselves. java/Fork.java takes its rounds the same way."""
    for duration in (warm_up, sampling) if warm_up else (sampling,):
        deadline = time.perf_counter() + duration
        samples = [sample()]
        while time.perf_counter() < deadline:
            samples.append(sample())
    return statistics.median(samples)


def wait_until_idle(process: int | str = "self") -> None:
    """A spinning thread of this library would take a core from the next one."""
    deadline = time.monotonic() + IDLE_TIMEOUT_SECONDS
    while other_thread_runs(process):
        if time.monotonic() > deadline:
            raise RuntimeError("its threads never sleep; is OMP_WAIT_POLICY set to active?")
        time.sleep(0.001)


def other_thread_runs(process: int | str = "self") -> bool:
    this_thread = str(threading.get_native_id())
    for task in os.listdir(f"/proc/{process}/task"):
        # A JVM's compiler threads come and go.
        with suppress(FileNotFoundError, ProcessLookupError):
            if task != this_thread and _state(f"/proc/{process}/task/{task}/stat") == b"R":
                return True
    return False


def _state(stat: str) -> bytes:
    with open(stat, "rb", buffering=0) as file:
        return file.read().rpartition(b") ")[2][:1]
