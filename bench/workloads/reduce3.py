"""Dot products and distances: 2^20 pairs of elements along an axis, and 2^20 pairs of rows."""

import importlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bench.libraries import OURS, Library
from bench.rows import Entry, Row, Trial, expect
from bench.targets import Speedup

Shape = tuple[int, ...]
Form = Callable[..., Any]  # takes the library's namespace, two arrays, and the axis if there is one

ROWS = 1024
TOLERANCE = {"float32": 1e-3, "float64": 1e-9}


def einsum(xp: Any, x: Any, y: Any, axis: int) -> Any:
    return xp.einsum("ij,ij->" + "ji"[axis], x, y)


def numpy_cosine(xp: Any, x: Any, y: Any, axis: int) -> Any:
    dot = partial(xp.vecdot, axis=axis)
    return dot(x, y) / xp.sqrt(dot(x, x) * dot(y, y))


def unit(xp: Any, x: Any) -> Any:
    return x / xp.sqrt((x * x).sum(1))[:, None]


def scipy_cdist(metric: str, xp: Any, x: Any, y: Any) -> Any:
    return importlib.import_module("scipy.spatial.distance").cdist(x, y, metric)


# By library, with a variant after a colon. NumPy's first is the reference.
ALONG: dict[str, dict[str, Form]] = {
    "dot": {
        OURS: lambda xp, x, y, axis: xp.vecdot(x, y, axis=axis),
        "numpy": lambda xp, x, y, axis: xp.vecdot(x, y, axis=axis),
        "numpy:einsum": einsum,
        "torch": lambda xp, x, y, axis: xp.linalg.vecdot(x, y, dim=axis),
    },
    "euclidean": {
        OURS: lambda xp, x, y, axis: xp.euclidean_distance(x, y, axis),
        "numpy": lambda xp, x, y, axis: xp.linalg.norm(x - y, axis=axis),
        "torch": lambda xp, x, y, axis: xp.pairwise_distance(x, y, eps=0),
    },
    "cosine": {
        OURS: lambda xp, x, y, axis: xp.cosine_similarity(x, y, axis),
        "numpy": numpy_cosine,
        "torch": lambda xp, x, y, axis: xp.cosine_similarity(x, y, axis),
    },
}

TORCH_PAIRS: dict[str, Form] = {
    "euclidean": lambda xp, x, y: xp.cdist(x, y),
    "cityblock": lambda xp, x, y: xp.cdist(x, y, p=1),
    "cosine": lambda xp, x, y: 1 - unit(xp, x) @ unit(xp, y).T,
}


def inputs(shape: Shape, dtype: str) -> NDArray[Any]:
    return np.random.default_rng(1).random((2, *shape)).astype(dtype)


def along(name: str, label: str, shape: Shape, axis: int, dtype: str, library: Library) -> Trial:
    x, y = inputs(shape, dtype)
    wanted = ALONG[name]["numpy"](np, x.astype(float), y.astype(float), axis)
    run = partial(ALONG[name][label], library.xp, library.own(x), library.own(y), axis)
    return Trial(run, lambda result: expect(result, wanted, TOLERANCE[dtype]))


def pairs(metric: str, form: Form, depth: int, dtype: str, library: Library) -> Trial:
    x, y = inputs((ROWS, depth), dtype)
    wanted = scipy_cdist(metric, None, x[-8:], y)
    run = partial(form, library.xp, library.own(x), library.own(y))
    return Trial(run, lambda result: expect(result[-8:], wanted, 0, TOLERANCE[dtype]))


def along_row(name: str, shape: Shape, axis: int, dtype: str) -> Row:
    entries = [
        Entry(
            label.partition(":")[0],
            partial(along, name, label, shape, axis, dtype),
            label.partition(":")[2],
        )
        for label in ALONG[name]
    ]
    title = f"reduce3/{name}/{shape[0]}x{shape[1]}/axis{axis}/{dtype}"
    return Row(title, entries, [Speedup(1)], shape[0] * shape[1])


def pairs_row(metric: str, depth: int, dtype: str) -> Row:
    forms: dict[str, Form] = {
        OURS: lambda xp, x, y: xp.cdist(x, y, metric),
        "torch": TORCH_PAIRS[metric],
    }
    if depth < 100:  # at 1,000 one call takes most of a second
        forms["scipy"] = partial(scipy_cdist, metric)
    entries = [
        Entry(name, partial(pairs, metric, form, depth, dtype)) for name, form in forms.items()
    ]
    return Row(f"reduce3/cdist/{metric}/k{depth}/{dtype}", entries, [Speedup(1)], ROWS * ROWS)


def rows() -> Iterator[Row]:
    for dtype in ("float32", "float64"):
        for shape, axis in (((1, 1 << 20), 1), ((1024, 1024), 1), ((1024, 1024), 0)):
            yield along_row("dot", shape, axis, dtype)
        yield along_row("cosine", (1024, 1024), 1, dtype)
        for depth in (3, 64, 1000):
            yield pairs_row("euclidean", depth, dtype)
    for shape in ((349_525, 3), (61_681, 17)):
        yield along_row("dot", shape, 1, "float32")
    yield along_row("euclidean", (16_384, 64), 1, "float32")
    for metric in ("cityblock", "cosine"):
        yield pairs_row(metric, 64, "float32")
