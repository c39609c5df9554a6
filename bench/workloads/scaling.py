"""One op of each family on ten times the elements, beyond the caches: time and scratch memory."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bench.libraries import OURS, Library
from bench.rows import Entry, Row, Trial, expect, on_host
from bench.targets import TimeAtMost, Verdict

# An operand repeats one block, so it is quick to make and any block of a result can be checked.
BLOCK = np.random.default_rng(1).integers(1, 9, (128, 1000)).astype(np.float32)
BLOCKS = 128  # 66 MB, and then ten times that
# Read before each sample of the smaller operand, of which a large cache would keep a good part.
EVICTING_BYTES = 1 << 28
MOST_TIME = 11
MOST_SCRATCH_PERCENT = 5

Check = Callable[[NDArray[Any]], None]  # of the part of a result that comes from one block


@dataclass(frozen=True)
class Case:
    # From nd4j and a matrix: the function to time, and its operands.
    call: Callable[[Any, Any], tuple[Any, ...]]
    check: Check


def equals(wanted: NDArray[Any]) -> Check:
    return lambda part: expect(part, wanted.reshape(-1), rtol=1e-4)


def has_mean(mean: float) -> Check:
    return lambda part: expect(part.mean(dtype=np.float64), mean, atol=0.05)


def sparse_product(xp: Any, x: Any) -> tuple[Any, ...]:
    """Each row takes 50 of the dense operand's, whose share of the caches stays the same."""
    values = xp.reshape(x, (-1,))
    columns = xp.tile(xp.arange(0, 1000, 20, dtype="int32"), (values.size // 50,))
    starts = xp.arange(0, values.size + 1, 50, dtype="int32")
    a = xp.sparse.csr_array((values, columns, starts), shape=(values.size // 50, 1000))
    return lambda *_: a @ xp.ones(1000, dtype="float32"), values, columns


def cases() -> dict[str, Case]:
    """They are made on demand, since every process imports this module."""
    block, row = BLOCK, BLOCK[0]
    powers, distances = np.exp(block), np.sqrt(((block - row) ** 2).sum(1))
    reverse = np.arange(block.shape[1])[::-1].copy()
    return {
        "add": Case(lambda xp, x: (xp.add, x, x.copy()), equals(2 * block)),
        "exp": Case(lambda xp, x: (xp.exp, x), equals(powers)),
        "sum": Case(lambda xp, x: (partial(xp.sum, axis=1), x), equals(block.sum(1))),
        "var": Case(lambda xp, x: (lambda x: xp.var(x, axis=0), x), equals(block.var(0))),
        "argmax": Case(lambda xp, x: (partial(xp.argmax, axis=1), x), equals(block.argmax(1))),
        "cumsum": Case(lambda xp, x: (partial(xp.cumsum, axis=1), x), equals(block.cumsum(1))),
        "softmax": Case(lambda xp, x: (xp.softmax, x), equals(powers / powers.sum(1)[:, None])),
        "distance": Case(
            lambda xp, x: (partial(xp.euclidean_distance, axis=1), x, x[0]), equals(distances)
        ),
        "sort": Case(lambda xp, x: (xp.sort, x), equals(np.sort(block))),
        "take": Case(
            lambda xp, x: (partial(xp.take, axis=1), x, xp.asarray(reverse)), equals(block[:, ::-1])
        ),
        "mask": Case(lambda xp, x: (lambda x, m: x[m], x, x > 4), equals(block[block > 4])),
        "concat": Case(
            lambda xp, x: (lambda *xs: xp.concat(xs, axis=1), x[:, 300:], x[:, :300]),
            equals(np.roll(block, -300, 1)),
        ),
        "flatten": Case(lambda xp, x: (lambda x: x.flatten("F"), x.T.copy()), equals(block)),
        "dropout": Case(
            lambda xp, x: (partial(xp.random.default_rng(1).dropout, keep=0.8), x),
            has_mean(float(block.mean())),
        ),
        "average": Case(
            lambda xp, x: (lambda *xs: xp.average_arrays(xs), x, x + 2), equals(block + 1)
        ),
        "gemv": Case(lambda xp, x: (xp.matmul, x, x[0]), equals((block * row).sum(1))),
        "spmm": Case(sparse_product, equals(block.reshape(-1, 50).sum(1))),
        "grid": Case(
            lambda xp, x: (xp.grid()(lambda x: xp.sum(x * x + 1, axis=1)), x),
            equals((block * block + 1).sum(1)),
        ),
    }


NAMES = "add exp sum var argmax cumsum softmax distance sort take mask concat flatten dropout"
NAMES += " average gemv spmm grid"


def _status_bytes(field: str) -> int:
    return 1024 * int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0])


def scratch_bytes(xp: Any, run: Callable[[], Any]) -> int:
    """How far the call lifts the process's peak memory beyond its result, whoever allocates."""
    xp.trim_memory()
    Path("/proc/self/clear_refs").write_text("5")  # starts the peak afresh
    before = _status_bytes("VmRSS")
    result = run()
    return max(0, _status_bytes("VmHWM") - before - int(result.nbytes))


def trial(name: str, blocks: int, library: Library) -> Trial:
    xp, case = library.xp, cases()[name]
    function, *operands = case.call(xp, xp.tile(library.own(BLOCK), (blocks, 1)))
    run = partial(function, *operands)

    def check(result: Any) -> None:
        parts = on_host(result).reshape(1 if name == "var" else blocks, -1)
        for index in (0, len(parts) // 2, -1):
            case.check(parts[index])

    if blocks == BLOCKS:
        return Trial(run, check, reset=xp.ones(EVICTING_BYTES, dtype="uint8").max)
    total = sum(x.nbytes for x in operands)
    percent = 100 * scratch_bytes(xp, run) / total
    target = f"scratch under {MOST_SCRATCH_PERCENT}% of the operands"
    return Trial(
        run, check, verdicts=[Verdict(target, percent, "%", percent < MOST_SCRATCH_PERCENT)]
    )


def rows() -> Iterator[Row]:
    for name in NAMES.split():
        tenth = Entry(OURS, partial(trial, name, BLOCKS), "tenth")
        entries = [Entry(OURS, partial(trial, name, 10 * BLOCKS)), tenth]
        yield Row(f"scaling/{name}", entries, [TimeAtMost(MOST_TIME, tenth.label)])
