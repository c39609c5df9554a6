"""The lines that the benchmark prints."""

import argparse
import math
import os
import platform
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from bench.libraries import OURS
from bench.measure import FEWEST_ROUNDS, MOST_ROUNDS, Result, Timing
from bench.targets import Verdict, fastest_peer, speedup
from bench.worker import Worker


def writable(path: str) -> str:
    """For argparse. Appending finds a bad path before a run, and spares an earlier report."""
    try:
        open(path, "a").close()
    except OSError as error:
        raise argparse.ArgumentTypeError(f"cannot write {path}: {error.strerror}") from None
    return path


def folder(path: str) -> Path:
    """For argparse. Makes it if need be."""
    try:
        Path(path).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise argparse.ArgumentTypeError(f"cannot make {path}: {error.strerror}") from None
    return Path(path)


def describe_setup(
    configuration: Mapping[str, str],
    workers: Mapping[str, Worker],
    threads: int,
    rounds: int | None,
) -> dict[str, str]:
    processor = subprocess.check_output(["lscpu"], text=True, env={"LC_ALL": "C"})
    fields = dict(line.split(":", 1) for line in processor.splitlines() if ":" in line)
    hidden = ("version", "threads", "instruction_set", "instruction_sets")
    details = "; ".join(f"{k} {v}" for k, v in configuration.items() if k not in hidden)
    return {
        "processor": fields["Model name"].strip(),
        "instruction set": configuration["instruction_set"],
        "threads": str(threads),
        "load average at the start": f"{os.getloadavg()[0]:.1f}",
        "rounds": str(rounds or f"{FEWEST_ROUNDS} to {MOST_ROUNDS}"),
        "python": platform.python_version(),
        OURS: f"{configuration['version']} ({details})",
        **{name: worker.version for name, worker in workers.items() if worker.version},
    }


def duration(seconds: float) -> str:
    for unit, scale in (("ns", 1e9), ("us", 1e6), ("ms", 1e3)):
        if seconds * scale < 999.5:
            return f"{seconds * scale:.3g} {unit}"
    return f"{seconds:.3g} s"


def _timing(label: str, timing: Timing, elements: int | None) -> str:
    text = f"{label} {duration(timing.median)} +-{timing.spread:.0%}"
    return f"{text} ({timing.median * 1e9 / elements:.3g} ns/element)" if elements else text


def figure(value: float, unit: str) -> str:
    """The number alone."""
    if math.isinf(value):
        return "never"
    decimals = {"x": 2 if value < 10 else 1, "%": 1, " MB": 1, " instructions": 1}.get(unit, 0)
    return f"{value:.{decimals}f}"


def _verdict(verdict: Verdict) -> str:
    value = figure(verdict.value, verdict.unit) + verdict.unit * math.isfinite(verdict.value)
    if verdict.met is None:
        return f"{verdict.target}: {value}"
    return f"{'met ' if verdict.met else 'MISS'} {value}, target {verdict.target}"


def details(result: Result) -> list[str]:
    if result.error:
        return [f"FAILED {result.error}"]
    columns = [_timing(label, timing, result.elements) for label, timing in result.timings.items()]
    if peer := fastest_peer(result.medians()):
        columns.append(f"{speedup(result.medians(), peer):.2f}x {peer}")
    times = [" | ".join(columns)] if columns else []
    return times + [_verdict(verdict) for verdict in result.verdicts]


def summary(results: Sequence[Result]) -> list[str]:
    verdicts = [
        (result.name, verdict)
        for result in results
        for verdict in result.verdicts
        if verdict.met is not None
    ]
    misses = [f"{name}: {_verdict(verdict)}" for name, verdict in verdicts if not verdict.met]
    failures = [f"{result.name}: FAILED {result.error}" for result in results if result.error]
    total = f"{len(verdicts) - len(misses)} of {len(verdicts)} targets met"
    return [*misses, *failures, f"{total}; {len(failures)} rows failed" if failures else total]
