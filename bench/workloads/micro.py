"""Arithmetic, copies and sums on float32 vectors that fit in L1, in L2 and in no cache."""

import ctypes
import operator
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bench import native
from bench.libraries import BARE, OURS, Library
from bench.rows import CountRow, Entry, Row, Trial, expect, side_by_side
from bench.targets import Speedup, Target

SMALL, MEDIUM, LARGE = 256, 1 << 16, 1 << 28
SIZES = {"256": SMALL, "65536": MEDIUM, "2^28": LARGE}

Operators = dict[str, Callable[[Any, Any], Any]]
ARITHMETIC: Operators = {"add": operator.add, "sub": operator.sub, "mul": operator.mul}
IN_PLACE: Operators = {"addi": operator.iadd, "subi": operator.isub, "muli": operator.imul}

# Long vectors repeat, so that inputs and expected results are quick to make and are not kept.
# The period is a prime, so no misplaced chunk can land on its own values.
PERIOD = 100_003
# With values near 1, this many products in a row stay far from overflow and from subnormals.
RUNS_PER_RESET = 500
CALLS_PER_C_LOOP = 500


def period(seed: int) -> NDArray[np.float32]:
    return np.random.default_rng(seed).uniform(0.95, 1.05, PERIOD).astype(np.float32)


X, Y = period(1), period(2)


def vector(library: Library, values: NDArray[Any], length: int) -> Any:
    return library.own(np.resize(values, length))


def repeats(values: NDArray[Any], length: int) -> Callable[[Any], None]:
    return lambda result: expect(result, np.resize(values, length))


def restoring(x: Any, length: int, library: Library) -> Callable[[], None]:
    return partial(operator.setitem, x, ..., vector(library, X, length))


def arithmetic(name: str, length: int, library: Library) -> Trial:
    x, y = vector(library, X, length), vector(library, Y, length)
    op = ARITHMETIC[name]
    # Through partial, x would have one reference, and NumPy would overwrite it as a temporary.
    return Trial(lambda: op(x, y), repeats(op(X, Y), length))


def in_place(name: str, length: int, library: Library) -> Trial:
    x, y = vector(library, X, length), vector(library, Y, length)
    check = repeats(IN_PLACE[name](X.copy(), Y), length)
    return Trial(
        partial(IN_PLACE[name], x, y), check, restoring(x, length, library), RUNS_PER_RESET
    )


def assign(name: str, length: int, library: Library) -> Trial:
    x, y = vector(library, X, length), vector(library, Y, length)
    run = partial(x.copy_, y) if library.name == "torch" else partial(operator.setitem, x, ..., y)
    return Trial(run, lambda _: repeats(Y, length)(x))


def dup(name: str, length: int, library: Library) -> Trial:
    x = vector(library, X, length)
    return Trial(x.clone if library.name == "torch" else x.copy, repeats(X, length))


def expect_sum(result: Any, length: int) -> None:
    periods, rest = divmod(length, PERIOD)
    expect(result, periods * X.sum(dtype=np.float64) + X[:rest].sum(dtype=np.float64), rtol=1e-5)


def total(name: str, length: int, library: Library) -> Trial:
    return Trial(vector(library, X, length).sum, partial(expect_sum, length=length))


def bind_loop(function: str, x: Any, y: Any, length: int, *more: Any) -> Callable[[], None]:
    return native.bind(
        function, native.pointer(x), native.pointer(y), ctypes.c_int64(length), *more
    )


def bare_in_place(name: str, length: int, library: Library) -> Trial:
    x, y = vector(library, X, length), vector(library, Y, length)
    check = repeats(IN_PLACE[name](X.copy(), Y), length)
    run = bind_loop(f"stream_{name}", x, y, length)
    return Trial(run, lambda _: check(x), restoring(x, length, library), RUNS_PER_RESET)


def bare_copy(name: str, length: int, library: Library) -> Trial:
    x, y = vector(library, X, length), vector(library, Y, length)
    return Trial(bind_loop("stream_copy", x, y, length), lambda _: repeats(Y, length)(x))


def bare_sum(name: str, length: int, library: Library) -> Trial:
    result = np.zeros((), np.float64)
    run = bind_loop("stream_sum", result, vector(library, X, length), length)
    return Trial(run, lambda _: expect_sum(result, length))


def addi_from_c(library: Library) -> Trial:
    x, y = vector(library, X, SMALL), vector(library, Y, SMALL)
    run = bind_loop("loop_addi", x, y, SMALL, ctypes.c_int64(CALLS_PER_C_LOOP))
    wanted = X[:SMALL] + CALLS_PER_C_LOOP * Y[:SMALL]
    return Trial(
        run,
        lambda _: expect(x, wanted, rtol=1e-4),
        restoring(x, SMALL, library),
        calls_per_run=CALLS_PER_C_LOOP,
    )


Prepare = Callable[[str, int, Library], Trial]

# Each op, and the bare loop that it is held to.
OPS: dict[str, tuple[Prepare, Prepare | None]] = {
    **dict.fromkeys(ARITHMETIC, (arithmetic, None)),
    **dict.fromkeys(IN_PLACE, (in_place, bare_in_place)),
    "assign": (assign, bare_copy),
    "dup": (dup, bare_copy),
    "sum": (total, bare_sum),
}


def rows() -> Iterator[Row | CountRow]:
    for size, length in SIZES.items():
        for name, (prepare, bare) in OPS.items():
            entries = side_by_side(partial(prepare, name, length))
            targets: list[Target]
            if length == SMALL:
                targets = [Speedup(1, "torch")] if name in ("add", "addi", "sum") else []
            elif bare is None:
                targets = [Speedup(1.5)]
            else:
                entries.append(Entry(BARE, partial(bare, name, length)))
                targets = [Speedup(1), Speedup(0.9, BARE)]
            yield Row(f"micro/{name}/{size}", entries, targets, full=length == LARGE)
    yield Row("micro/addi/256/from-c", [Entry(OURS, addi_from_c)])
    yield CountRow("micro/addi/256/instructions", "count_addi_256", limit=200)
