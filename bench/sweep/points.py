"""The points of the sweep. Each varies one thing from a C-contiguous float32 array."""

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bench.libraries import Library
from bench.rows import expect, on_host
from bench.sweep.ops import OPS, Op

# The smallest that is judged, where a call's fixed cost shows most, and one past the L2 cache.
SIZES = (1 << 16, 1 << 20)
LAST_AXES = (1, 2, 3, 17, 1000)
LAYOUTS = ("F", "transposed", "reversed", "stepped", "row", "column")
DTYPES = ("float64", "float16", "int32", "int64", "uint8", "bool")
MIXED = (("float32", "float64"), ("float32", "int32"), ("int64", "uint8"), ("float16", "float32"))
REDUCED_SHAPES = ((1031, 1000), (61, 173, 100), (31, 17, 650, 3))


class Prepared(NamedTuple):
    ours: Callable[[], Any]
    theirs: Callable[[], Any]
    check: Callable[[Any], None]  # of our result


@lru_cache(maxsize=4)
def _values(length: int, dtype: str, seed: int) -> NDArray[Any]:
    rng, kind = np.random.default_rng(seed), np.dtype(dtype).kind
    if kind == "f":
        # Near 1, so that no sum or product meets a subnormal.
        return (rng.random(length, np.float32) / 8 + 0.9375).astype(dtype)
    if kind == "b":
        return rng.integers(0, 2, length, np.uint8).view(bool)
    return rng.integers(1, min(np.iinfo(dtype).max, 1 << 24), length).astype(dtype)


def _laid_out(library: Library, shape: tuple[int, ...], dtype: str, layout: str, seed: int) -> Any:
    def stored(*extents: int) -> Any:
        return library.own(_values(math.prod(extents), dtype, seed).reshape(extents))

    match layout:
        case "F" | "transposed":
            return stored(*shape[::-1]).T
        case "reversed":
            return stored(*shape)[..., ::-1]
        case "stepped":
            return stored(*shape[:-1], 2 * shape[-1])[..., ::2]
        case "row":
            return library.xp.broadcast_to(stored(shape[-1]), shape)
        case "column":
            return library.xp.broadcast_to(stored(*shape[:-1], 1), shape)
    return stored(*shape)


@dataclass(frozen=True)
class Point:
    op: Op
    shape: tuple[int, ...]
    axis: int | tuple[int, ...] = -1
    dtype: str = "float32"
    other_dtype: str = ""
    layout: str = "C"  # F is every operand's; the others are the second's, if it is like the first
    callers_per_core: int = 0  # threads that make the call at once

    @property
    def elements(self) -> int:
        return math.prod(self.shape)

    @property
    def name(self) -> str:
        parts = [self.op.name, "+".join(filter(None, (self.dtype, self.other_dtype)))]
        parts += ["x".join(map(str, self.shape)), self.layout]
        parts += [f"axis={self.axis}".replace(" ", "")] if self.op.axes else []
        return "/".join([*parts, "crowded"] if self.callers_per_core else parts)

    def _operands(self, library: Library) -> tuple[Any, Any]:
        second = self.op.second
        own_layout = "C" if second == "like" and self.layout != "F" else self.layout
        x = _laid_out(library, self.shape, self.dtype, own_layout, 1)
        if second == "indices":
            extent = self.shape[self.axis]  # type: ignore[index]
            return x, library.own(np.random.default_rng(2).integers(0, extent, extent))
        dtype = "bool" if second == "mask" else self.other_dtype or self.dtype
        return x, _laid_out(library, self.shape, dtype, self.layout, 2) if second else None

    def prepare(self, ours: Library, peer: Library) -> Prepared:
        op, axis = self.op, self.axis
        our_operands, their_operands = self._operands(ours), self._operands(peer)
        their_form = op.numpy or op.ours
        # NumPy's own long sums are not accurate enough to check against, and its float16 is slow.
        x, y = (
            x.astype(np.float64) if x is not None and x.dtype.kind == "f" else x
            for x in their_operands
        )
        return Prepared(
            lambda: op.ours(ours.xp, *our_operands, axis),
            lambda: their_form(np, *their_operands, axis),
            partial(self._check, np.asarray((op.oracle or their_form)(np, x, y, axis))),
        )

    def _check(self, wanted: NDArray[Any], ours: Any) -> None:
        result = on_host(ours)
        if self.op.is_random:
            expect(result.shape, wanted.shape)
            error = 12 / math.sqrt(result.size) * max(1, float(abs(wanted).max()))
            expect(result.mean(dtype=np.float64), wanted.mean(), atol=error)
        elif result.dtype.kind == "f":
            tolerance = 4e-3 if self.dtype == "float16" else 1e-4
            # A scatter adds its updates one by one, in the array's own dtype.
            tolerance *= 100 if self.op.name == "scatter-add" else 1
            tolerance = max(tolerance, 2 * float(np.finfo(result.dtype).eps))
            expect(result, wanted.astype(result.dtype), tolerance, 1e-6)
        else:
            expect(result, wanted)


def _shape(elements: int, last: int) -> tuple[int, int]:
    return -(-elements // last), last


def _variations(op: Op, elements: int) -> Iterator[Point]:
    dtype = "float32" if "f" in op.kinds else "bool"
    for axis in (-1, 0) if op.axes else (-1,):
        base = Point(op, _shape(elements, 1000), axis, dtype)
        # With no axis and one layout, any shape is the same single run.
        for last in (
            LAST_AXES
            if op.axes or op.name in ("matvec", "matmul", "shuffle", "flatten-f")
            else [1000]
        ):
            yield replace(base, shape=_shape(elements, last))
        for layout in LAYOUTS:
            if layout != "transposed" or op.second == "like":
                yield replace(base, layout=layout)
            if op.leads:
                for last in (3, 17) if op.axes else LAST_AXES[:-1]:
                    yield replace(base, shape=_shape(elements, last), layout=layout)
        yield from (replace(base, dtype=d) for d in DTYPES if np.dtype(d).kind in op.kinds)
        for first, second in MIXED if op.second == "like" else ():
            if np.dtype(first).kind in op.kinds:
                yield replace(base, dtype=first, other_dtype=second)
    if op.leads:
        yield Point(op, _shape(elements, 1000), callers_per_core=3)


def _sizes(op: Op, largest_power: int) -> Iterator[Point]:
    """Powers of two and an odd size between each pair, which passes every threshold closely."""
    for power in range(largest_power + 1):
        yield Point(op, (1 << power,))
        if 0 < power < largest_power:
            yield Point(op, ((3 << power) // 2 | 1,))


def _axis_sets(op: Op) -> Iterator[Point]:
    for shape, layout in itertools.product(REDUCED_SHAPES, ("C", "F")):
        if op.axes == "one":
            yield from (Point(op, shape, axis, layout=layout) for axis in range(len(shape)))
            continue
        for count in range(1, len(shape) + 1):
            for axes in itertools.combinations(range(len(shape)), count):
                yield Point(op, shape, axes, layout=layout)


def points(largest_power: int) -> Iterator[Point]:
    for op in OPS:
        for elements in SIZES:
            yield from _variations(op, elements)
        if op.leads:
            yield from _sizes(op, largest_power)
        if op.axes == "any" or (op.axes and op.leads):
            yield from _axis_sets(op)
