"""Runs one program from Java and from C, on the same inputs and against the same check."""

import ctypes
import itertools
import tempfile
import weakref
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bench import native, timing
from bench.jvm import Fork
from bench.libraries import Library
from bench.rows import SelfTimed

# What the JIT makes of a loop differs between JVMs, so the rounds take turns among this many.
FORKS = 3
# The last compiler starts after 5,000 to 15,000 calls, and takes a core from the op while it works.
JIT_CALLS, JIT_FEWEST_CALLS = 20_000, 5_000
# The least and the most seconds of a warm-up.
WarmUp = tuple[float, float]
NEW_JVM, WARM_JVM, MINIATURE = (0.25, 1.0), (0.02, 0.2), (0.75, 1.0)
# From this size on the JIT's work cannot show, and several copies of the inputs would not fit.
ONE_FORK_ELEMENTS = 1 << 24
# Arrays this small take other paths in Java, and the JIT would have to start again after them.
TINY_ELEMENTS = 256
# A sample loops over about this many elements, which hides the clock.
SAMPLE_ELEMENTS = 1 << 22
# Beyond the caches, the few samples of a usual round differ by more than a target's 10%.
LONG_ROUND_ELEMENTS = 1 << 20
LONG_ROUND_FACTOR = 5


@dataclass(frozen=True)
class Program:
    name: str  # in java/Programs.java and in native/programs.c
    operands: Sequence[NDArray[Any]]
    check: Callable[[NDArray[Any]], None]
    result: tuple[tuple[int, ...], str] | None = None  # shape and dtype; None for operand 0
    restored: int = 0  # how many of the first operands get fresh values before each sample
    most_calls: int = SAMPLE_ELEMENTS  # in one sample, where repeating would overflow
    argument: int = 0  # an axis or an order
    in_workspace: bool = False  # or else Java closes a new result itself
    # The JIT counts calls, so a slow job with many of them is first run on small operands.
    miniature: "Program | None" = None

    @property
    def elements(self) -> int:
        return max(operand.size for operand in self.operands)

    @property
    def calls(self) -> int:
        return max(1, min(self.most_calls, SAMPLE_ELEMENTS // self.elements))

    @property
    def round_seconds(self) -> tuple[float, float]:
        """How long a round warms up, and how long it samples."""
        factor = LONG_ROUND_FACTOR if self.elements >= LONG_ROUND_ELEMENTS else 1
        return factor * timing.WARM_UP_SECONDS, factor * timing.ROUND_SECONDS


def _warm_up(fork: Fork, least: float, most: float) -> None:
    """Goes on past `least` seconds for a call quick enough to get compiled that way."""
    seconds = fork.ask("time", 0, least)
    if JIT_FEWEST_CALLS * seconds < most:
        fork.ask("time", 0, min(JIT_CALLS * seconds, most) - least)


def java_results(program: Program, forks: Sequence[Fork], warm_up: WarmUp) -> list[NDArray[Any]]:
    """Loads the program into each JVM, and returns what one call gives there after the warm-up."""
    results = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for index, operand in enumerate(program.operands):
            np.save(folder / f"{index}.npy", operand)
        counts = (program.calls, len(program.operands), program.restored, program.argument)
        for fork in forks:
            fork.ask("load", folder, program.name, *counts, int(program.in_workspace))
            _warm_up(fork, *warm_up)
            fork.ask("save", folder / "result.npy")
            results.append(np.load(folder / "result.npy"))
            timing.wait_until_idle(fork.pid)
    return results


@lru_cache(maxsize=1)
def _forks_for(name: str, in_workspace: bool, is_tiny: bool) -> list[Fork]:
    """Rows of one program that follow each other keep their JVMs, with what those have compiled."""
    return []


def from_java(make: Callable[[], Program], library: Library) -> SelfTimed:
    program = make()
    is_large = program.elements >= ONE_FORK_ELEMENTS
    key = (program.name, program.in_workspace, program.elements <= TINY_ELEMENTS)
    forks = [] if is_large else _forks_for(*key)
    is_new = not forks or any(fork.has_ended() for fork in forks)
    if is_new:
        forks[:] = [Fork() for _ in range(1 if is_large else FORKS)]
        if program.miniature:
            java_results(program.miniature, forks, MINIATURE)
    for result in java_results(program, forks, NEW_JVM if is_new else WARM_JVM):
        program.check(result)
    turns, durations = itertools.cycle(forks), program.round_seconds

    def time_round() -> float:
        fork = next(turns)
        seconds = fork.ask("time", *durations)
        timing.wait_until_idle(fork.pid)
        return seconds

    return SelfTimed(time_round)


class _Arguments(ctypes.Structure):
    """The struct of native/programs.c."""

    _fields_ = (
        ("name", ctypes.c_char_p),
        ("data", ctypes.POINTER(ctypes.c_void_p)),
        ("infos", ctypes.POINTER(ctypes.c_void_p)),
        ("count", ctypes.c_int64),
        ("z", ctypes.c_void_p),
        ("z_info", ctypes.c_void_p),
        ("argument", ctypes.c_int32),
        ("generator", ctypes.c_void_p),
        ("matrix", ctypes.c_void_p),
    )


class InC:
    """A program on blocks of the library. NumPy sees none of them, or a grid would not queue."""

    def __init__(self, program: Program, library: Library) -> None:
        given = program.operands[0] if program.name == "concat" else program.operands
        self._operands = [library.own(operand) for operand in given]
        self._fresh = [operand.copy() for operand in self._operands[: program.restored]]
        self._z = library.own(np.zeros(*program.result)) if program.result else self._operands[0]
        pointers = ctypes.c_void_p * len(self._operands)
        self._arguments = _Arguments(
            program.name.encode(),
            pointers(*(x._address for x in self._operands)),
            pointers(*map(_info, self._operands)),
            len(self._operands),
            *(self._z._address, _info(self._z), program.argument),
        )
        weakref.finalize(self, _destroy, self._arguments)

    def sample(self, calls: int) -> float:
        """Seconds per call, by C's own clock."""
        for operand, fresh in zip(self._operands, self._fresh, strict=False):
            operand[...] = fresh
        seconds = ctypes.c_double()
        arguments = ctypes.byref(self._arguments), ctypes.c_int64(calls), ctypes.byref(seconds)
        native.bind("sample_program", *arguments)()
        return seconds.value

    def result(self) -> NDArray[Any]:
        self.sample(1)
        return np.asarray(self._z.copy())


def _info(x: Any) -> int | None:
    return ctypes.cast(x._layout.info, ctypes.c_void_p).value


def _destroy(arguments: _Arguments) -> None:
    native.bind("nd4j_generator_destroy", ctypes.c_void_p(arguments.generator))()
    native.bind("nd4j_sparse_destroy", ctypes.c_void_p(arguments.matrix))()


def from_c(make: Callable[[], Program], library: Library) -> SelfTimed:
    program = make()
    in_c = InC(program, library)
    program.check(in_c.result())
    sample = partial(in_c.sample, program.calls)
    return SelfTimed(partial(timing.time_samples, sample, *program.round_seconds))
