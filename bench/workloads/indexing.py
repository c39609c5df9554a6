"""Gathers, scatters and masks on 2^20 elements, at random places."""

import operator
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bench.libraries import Library
from bench.rows import Row, Trial, expect, side_by_side
from bench.targets import Speedup

Shape = tuple[int, ...]

LENGTH = 1 << 20
VECTOR, SQUARE, SHORT_ROWS = (LENGTH,), (1024, 1024), (LENGTH // 3, 3)


def values_for(shape: Shape, dtype: str) -> NDArray[Any]:
    """Whole numbers, so that every order of adding them gives one answer."""
    return np.random.default_rng(1).integers(0, 1000, shape).astype(dtype)


def places(extent: int, shape: Shape, seed: int = 2) -> NDArray[Any]:
    return np.random.default_rng(seed).integers(0, extent, shape)


def reading(run: Callable[[], Any], wanted: NDArray[Any]) -> Trial:
    return Trial(run, partial(expect, wanted=wanted))


def writing(run: Callable[[], Any], x: Any, wanted: NDArray[Any]) -> Trial:
    return Trial(run, lambda _: expect(x, wanted))


def take(shape: Shape, axis: int, dtype: str, library: Library) -> Trial:
    values, chosen = values_for(shape, dtype), places(shape[axis], (shape[axis],))
    x, indices = library.own(values), library.own(chosen)
    wanted = np.take(values, chosen, axis)
    if library.name != "torch":
        return reading(partial(library.xp.take, x, indices, axis), wanted)
    if len(shape) == 1:  # faster here than index_select, which has one thread
        return reading(partial(library.xp.gather, x, 0, indices), wanted)
    return reading(partial(library.xp.index_select, x, axis, indices), wanted)


def points(shape: Shape, _: int, dtype: str, library: Library) -> Trial:
    values = values_for(shape, dtype)
    key = tuple(places(extent, VECTOR, seed) for seed, extent in enumerate(shape))
    run = partial(operator.getitem, library.own(values), tuple(map(library.own, key)))
    return reading(run, values[key])


def take_along_axis(shape: Shape, axis: int, dtype: str, library: Library) -> Trial:
    values, chosen = values_for(shape, dtype), places(shape[axis], shape)
    x, indices = library.own(values), library.own(chosen)
    wanted = np.take_along_axis(values, chosen, axis)
    if library.name == "torch":
        return reading(partial(library.xp.gather, x, axis, indices), wanted)
    return reading(partial(library.xp.take_along_axis, x, indices, axis), wanted)


def scatter_add(shape: Shape, axis: int, dtype: str, library: Library) -> Trial:
    values, chosen = values_for(shape, dtype), places(shape[axis], (shape[axis],))
    x, indices, updates = map(library.own, (values, chosen, values))
    key: Any = (*[slice(None)] * axis, chosen)
    wanted = values.copy()
    np.add.at(wanted, key, values)
    if library.name == "torch":
        return writing(partial(x.index_add_, axis, indices, updates), x, wanted)
    if library.name == "numpy":
        return writing(partial(np.add.at, x, key, updates), x, wanted)
    return writing(partial(library.xp.scatter_add, x, indices, updates, axis), x, wanted)


def assign(shape: Shape, _: int, dtype: str, library: Library) -> Trial:
    """No index repeats, because PyTorch does not say which assignment wins."""
    values, chosen = values_for(shape, dtype), np.random.default_rng(2).permutation(shape[0])
    x, indices, updates = map(library.own, (values, chosen, values))
    run = partial(operator.setitem, x, indices, updates)
    return writing(run, x, values[np.argsort(chosen)])


def masked(use: str, density: float, shape: Shape, _: int, dtype: str, library: Library) -> Trial:
    values = values_for(shape, dtype)
    flags = np.random.default_rng(2).random(shape) < density
    x, mask = library.own(values), library.own(flags)
    if use == "select":
        return reading(partial(operator.getitem, x, mask), values[flags])
    if use == "fill":
        return writing(partial(operator.setitem, x, mask, 0), x, np.where(flags, 0, values))

    def check(result: Any) -> None:
        expect(result[:, -1] if library.name == "torch" else result[-1], np.nonzero(flags)[-1])

    return Trial(partial(library.xp.nonzero, mask), check)


def rows() -> Iterator[Row]:
    cases: list[tuple[str, Callable[..., Trial], Shape, int, str]] = [
        ("take", take, VECTOR, 0, "float32"),
        ("take", take, VECTOR, 0, "float64"),
        ("take", take, SQUARE, 0, "float32"),
        ("take", take, SQUARE, 1, "float64"),
        ("take", take, (16384, 64), 0, "float32"),
        ("take", take, SHORT_ROWS, 0, "float64"),
        ("points", points, SQUARE, 0, "float32"),
        ("take_along_axis", take_along_axis, SQUARE, 0, "float64"),
        ("take_along_axis", take_along_axis, SQUARE, 1, "float32"),
        ("assign", assign, VECTOR, 0, "float32"),
        ("assign", assign, SQUARE, 0, "float64"),
        ("scatter_add", scatter_add, VECTOR, 0, "float32"),
        ("scatter_add", scatter_add, SQUARE, 0, "float64"),
        ("scatter_add", scatter_add, SQUARE, 1, "float32"),
        ("scatter_add", scatter_add, (16384, 64), 0, "float32"),
        ("select_half", partial(masked, "select", 0.5), VECTOR, 0, "float32"),
        ("select_few", partial(masked, "select", 0.01), VECTOR, 0, "float64"),
        ("fill_half", partial(masked, "fill", 0.5), VECTOR, 0, "float32"),
        ("nonzero_half", partial(masked, "nonzero", 0.5), VECTOR, 0, "bool"),
        ("nonzero_half", partial(masked, "nonzero", 0.5), SQUARE, 0, "bool"),
    ]
    for name, prepare, shape, axis, dtype in cases:
        title = f"indexing/{name}/{'x'.join(map(str, shape))}/axis{axis}/{dtype}"
        yield Row(title, side_by_side(partial(prepare, shape, axis, dtype)), [Speedup(1)], LENGTH)
