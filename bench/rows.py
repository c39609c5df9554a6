"""What a workload declares: rows, their entries and their trials."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bench.libraries import OURS, Library
from bench.targets import Target, Verdict

# Comparing makes several temporaries, which at this size stay in the cache.
COMPARED_AT_ONCE = 1 << 15


@dataclass(frozen=True)
class Trial:
    """One library's form of a row, with its inputs made."""

    run: Callable[[], Any]  # all that is timed
    check: Callable[[Any], None]  # takes what the first run returned, and raises if it is wrong
    reset: Callable[[], object] | None = None  # restores the input of an in-place op, untimed
    runs_per_reset: int = 1  # raise it for a small op whose cost does not change as it repeats
    calls_per_run: int = 1  # above 1 where `run` is a loop in C
    verdicts: Sequence[Verdict] = ()  # on what was measured while it was made, such as memory


@dataclass(frozen=True)
class SelfTimed:
    """In place of a Trial, for code that has been checked and that reads a clock of its own."""

    time_round: Callable[[], float]  # seconds per call


@dataclass(frozen=True)
class Entry:
    """One column of a row. `prepare` runs in the library's own process."""

    library: str
    prepare: Callable[[Library], Trial | SelfTimed]
    variant: str = ""  # tells a library's entries apart; ours without one is the one judged

    @property
    def label(self) -> str:
        return f"{self.library}:{self.variant}" if self.variant else self.library


@dataclass(frozen=True)
class Row:
    name: str
    entries: Sequence[Entry]
    targets: Sequence[Target] = ()
    elements: int | None = None  # set it to report nanoseconds per element too
    full: bool = False  # runs only with --full


@dataclass(frozen=True)
class CountRow:
    """Instructions per call outside the kernel, under callgrind."""

    name: str
    function: str  # in bench/native: `nd4j_status function(int64_t calls)`
    limit: int
    kernel: str = r"\bN_(AVX2|AVX3|NEON|SCALAR)::"  # searched for in "object file:function"
    full: bool = False


@dataclass(frozen=True)
class ProbeRow:
    """Figures that need no rounds and no peer."""

    name: str
    probe: Callable[[], list[Verdict]]  # raises RuntimeError if it cannot tell
    full: bool = False


AnyRow = Row | CountRow | ProbeRow


def side_by_side(prepare: Callable[[Library], Trial]) -> list[Entry]:
    """Entries for us, NumPy and PyTorch, all from one function."""
    return [Entry(library, prepare) for library in (OURS, "numpy", "torch")]


def on_host(result: Any) -> NDArray[Any]:
    """Any library's array as NumPy's. Those that may be on a GPU each have a method for it."""
    library = type(result).__module__.partition(".")[0]
    method = {OURS: "numpy", "torch": "cpu", "cupy": "get"}.get(library)
    return np.asarray(getattr(result, method)() if method else result)


def expect(result: Any, wanted: ArrayLike, rtol: float = 0.0, atol: float = 0.0) -> None:
    """Raises unless any library's `result` has the shape and the values of `wanted`."""
    ours, theirs = on_host(result), np.asarray(wanted)
    if ours.shape != theirs.shape:
        raise AssertionError(f"the result has shape {ours.shape}, not {theirs.shape}")
    ours, theirs = ours.reshape(-1), theirs.reshape(-1)
    for start in range(0, ours.size, COMPARED_AT_ONCE):
        part = slice(start, start + COMPARED_AT_ONCE)
        if np.array_equal(ours[part], theirs[part]):  # at a tenth of the cost
            continue
        if _plainly_close(ours[part], theirs[part], rtol, atol):
            continue
        close = np.isclose(ours[part], theirs[part], rtol, atol, equal_nan=True)
        if not close.all():
            at = start + int(close.argmin())
            raise AssertionError(f"element {at} of the result is {ours[at]}, not {theirs[at]}")


def _plainly_close(ours: NDArray[Any], theirs: NDArray[Any], rtol: float, atol: float) -> bool:
    """Never true for an infinity or a NaN."""
    if theirs.dtype.kind != "f":
        return False
    with np.errstate(all="ignore"):
        return bool((abs(ours - theirs) < rtol * abs(theirs) + atol).all())
