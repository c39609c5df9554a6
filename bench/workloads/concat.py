"""2, 4, ... 8,192 arrays of rank 1, 2 and 3, tiny and large, joined along every axis."""

import ctypes
import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bench import native
from bench.libraries import OURS, Library
from bench.rows import Entry, Row, Trial, expect, side_by_side
from bench.targets import Speedup, Target, TimeAtMost

Shape = tuple[int, ...]

COUNTS = [1 << power for power in range(1, 14)]
MOST = COUNTS[-1]
PLOTTED = COUNTS[::2]
FLAT_FROM = 256
# The cost per input is flat if it stays within this factor of the cost at FLAT_FROM.
FLAT_WITHIN = 1.25

TINY: list[Shape] = [(8,), (4, 4), (2, 3, 4)]
# Large inputs share this many elements, so that each has 2,048 even among the most.
LARGE_POWER = 24


def large_shape(rank: int, count: int) -> Shape:
    power = LARGE_POWER - int(math.log2(count))
    return tuple(1 << (power + axis) // rank for axis in range(rank))


def values_for(shape: Shape, count: int, dtype: str = "float32") -> NDArray[Any]:
    return np.arange(count * math.prod(shape), dtype=dtype).reshape(count, *shape)


def concat(shape: Shape, count: int, axis: int, dtype: str, library: Library) -> Trial:
    xs = [library.own(part) for part in values_for(shape, count, dtype)]

    def check(result: Any) -> None:
        expect(result, np.concatenate(values_for(shape, count, dtype), axis))

    return Trial(partial(library.xp.concat, xs, axis), check)


def concat_from_c(shape: Shape, count: int, axis: int, calls: int, library: Library) -> Trial:
    """Each input has a shapeInfo of its own. A run is `calls` calls, and is timed as one."""
    values = values_for(shape, count)
    wanted = np.concatenate(values, axis)
    xs, z = [library.own(part) for part in values], library.own(np.zeros_like(wanted))
    infos = np.tile(np.frombuffer(xs[0]._layout.info, np.int64), (count, 1))
    buffers = np.array([native.pointer(x).value for x in xs])
    info_pointers = np.array([info.ctypes.data for info in infos])
    run = native.bind(
        "loop_concat",
        *(native.pointer(buffers), native.pointer(info_pointers), ctypes.c_int64(count), axis),
        *(native.pointer(z), z._layout.info, ctypes.c_int64(calls)),
    )

    def check(_: Any, _alive: object = (xs, infos)) -> None:
        expect(z, wanted)

    return Trial(run, check)


def row(kind: str, shape: Shape, count: int, axis: int, dtype: str, full: bool) -> Row:
    title = f"concat/{kind}/{count}x({','.join(map(str, shape))})/axis{axis}/{dtype}"
    targets = [Speedup(1.5)] if kind != "tiny" else [Speedup(1)] if count == MOST else []
    return Row(title, side_by_side(partial(concat, shape, count, axis, dtype)), targets, full=full)


def row_from_c(shape: Shape, count: int, axis: int, full: bool) -> Row:
    peers = side_by_side(partial(concat, shape, count, axis, "float32"))[1:]
    as_many = partial(concat_from_c, shape, FLAT_FROM, axis, count // FLAT_FROM)
    entries = [Entry(OURS, partial(concat_from_c, shape, count, axis, 1)), *peers]
    entries.append(Entry(OURS, as_many, f"by-{FLAT_FROM}"))
    targets: list[Target] = [TimeAtMost(FLAT_WITHIN, entries[-1].label)]
    if count == MOST:
        targets.append(Speedup(3))
    title = f"concat/tiny/{count}x({','.join(map(str, shape))})/axis{axis}/from-c"
    return Row(title, entries, targets, full=full)


def rows() -> Iterator[Row]:
    for tiny in TINY:
        for axis in range(len(tiny)):
            for count in COUNTS:
                usual = count in (2, MOST) or (len(tiny) == 1 and count in PLOTTED)
                yield row("tiny", tiny, count, axis, "float32", full=not usual)
                if count > FLAT_FROM:
                    yield row_from_c(tiny, count, axis, full=count != MOST)
                shape = large_shape(len(tiny), count)
                yield row("large", shape, count, axis, "float32", full=not usual)
    for count, shape in ((2, (1_000_000, 1)), (3, (300_000, 3)), (1024, (1024, 1))):
        yield row("thin", shape, count, 1, "float32", full=False)
    for axis in (0, 1):
        yield row("large", (500, 300), 8, axis, "float64", full=False)
