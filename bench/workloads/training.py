"""Averages of many arrays, threshold encoding, and shuffles."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from bench.libraries import OURS, Library
from bench.rows import Row, Trial, expect, on_host, side_by_side
from bench.targets import Speedup

LENGTH = 1 << 20
THRESHOLD = 2.5  # which 1.2% of normal draws reach


def normal(shape: tuple[int, ...], dtype: str) -> Any:
    return np.random.default_rng(7).standard_normal(shape).astype(dtype)


def averaging(count: int, length: int, dtype: str, library: Library) -> Trial:
    stack = normal((count, length), dtype)
    arrays = [library.own(x) for x in stack]

    # Stacking wins for short arrays, and a running sum for long ones.
    def stacked() -> Any:
        return library.xp.stack(arrays).mean(0)

    def running() -> Any:
        total = arrays[0] + arrays[1]
        for x in arrays[2:]:
            total += x
        total /= count
        return total

    peer = stacked if length < 1024 else running
    run = partial(library.xp.average_arrays, arrays) if library.name == OURS else peer
    return Trial(run, partial(expect, wanted=stack.mean(0, "float64"), atol=1e-5))


def encode_in_steps(xp: Any, x: Any) -> Any:
    reaching = xp.abs(x) >= THRESHOLD
    positions = np.flatnonzero(reaching) if xp is np else reaching.nonzero()[:, 0]
    values = x[positions]
    signs = xp.sign(values)
    x[positions] = values - THRESHOLD * signs
    return (positions + 1) * xp.asarray(signs, dtype=xp.int32)


def encoding(dtype: str, library: Library) -> Trial:
    values = normal((LENGTH,), dtype)
    x, fresh = library.own(values), library.own(values)
    wanted = np.flatnonzero(abs(values) >= THRESHOLD) + 1

    def reset() -> None:
        x[...] = fresh

    def check(entries: Any) -> None:
        expect(abs(on_host(entries)[6 if library.name == OURS else 0 :]), wanted)

    if library.name == OURS:
        return Trial(partial(library.xp.threshold_encode, x, THRESHOLD), check, reset)
    return Trial(partial(encode_in_steps, library.xp, x), check, reset)


def decoding(dtype: str, library: Library) -> Trial:
    xp, values = library.xp, normal((LENGTH,), dtype)
    wanted = THRESHOLD * np.sign(values) * (abs(values) >= THRESHOLD)
    target = library.own(np.zeros_like(values))
    if library.name == OURS:
        encoded = xp.threshold_encode(library.own(values), THRESHOLD)
        return Trial(partial(xp.threshold_decode, encoded, target), partial(expect, wanted=wanted))
    entries = encode_in_steps(xp, library.own(values))

    def run() -> Any:
        target[xp.abs(entries) - 1] += THRESHOLD * xp.sign(entries)
        return target

    return Trial(run, partial(expect, wanted=wanted))


def shuffler(x: Any, axis: int, library: Library) -> Callable[[], Any]:
    xp, extent = library.xp, x.shape[axis]
    if library.name == "torch":
        return lambda: x.index_select(axis, xp.randperm(extent))
    rng = xp.random.default_rng(7)
    if library.name == "numpy":
        return lambda: x.take(rng.permutation(extent), axis)
    return lambda: rng.shuffle(x, axis=axis) or x


def shuffling(shape: tuple[int, ...], axis: int, dtype: str, library: Library) -> Trial:
    values = np.arange(LENGTH, dtype=dtype).reshape(shape)

    def check(result: Any) -> None:
        order = np.argsort(np.moveaxis(on_host(result), axis, 0).reshape(shape[axis], -1)[:, 0])
        expect(on_host(result).take(order, axis), values)
        if (order == np.arange(shape[axis])).all():
            raise AssertionError("nothing has moved")

    return Trial(shuffler(library.own(values), axis, library), check)


def permuting(library: Library) -> Trial:
    xp = library.xp
    draw = xp.randperm if library.name == "torch" else xp.random.default_rng(7).permutation
    return Trial(partial(draw, LENGTH), lambda z: expect(np.sort(on_host(z)), np.arange(LENGTH)))


def row(name: str, prepare: Callable[[Library], Trial]) -> Row:
    return Row(f"training/{name}", side_by_side(prepare), [Speedup(1)])


def rows() -> Iterator[Row]:
    yield row("permutation/2^20", permuting)
    for dtype in ("float32", "float64"):
        for count, length in ((2, LENGTH), (16, LENGTH // 16), (4096, LENGTH // 4096)):
            yield row(f"average/{dtype}/{count}x{length}", partial(averaging, count, length, dtype))
        yield row(f"threshold_encode/{dtype}/2^20", partial(encoding, dtype))
        yield row(f"threshold_decode/{dtype}/2^20", partial(decoding, dtype))
        cases = [((LENGTH,), 0), ((16384, 64), 0), ((1024, 1024), 0), ((1024, 1024), 1)]
        for shape, axis in cases:
            name = f"shuffle/{dtype}/{'x'.join(map(str, shape))}/axis={axis}"
            yield row(name, partial(shuffling, shape, axis, dtype))
