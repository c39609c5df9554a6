"""Dot products and distances against NumPy."""

from typing import Any

import numpy as np
import pytest

import nd4j
from machine import LARGE
from on_device import mirrored
from oracle import assert_same


def _cosine(x: np.ndarray, y: np.ndarray) -> Any:
    return np.vecdot(x, y) / np.sqrt(np.vecdot(x, x) * np.vecdot(y, y))


# By the metric's name in cdist: the function, and its formula along the last axis.
METRICS: dict[str, tuple[Any, Any]] = {
    "dot": (nd4j.vecdot, np.vecdot),
    "euclidean": (nd4j.euclidean_distance, lambda x, y: np.linalg.norm(x - y, axis=-1)),
    "manhattan": (nd4j.manhattan_distance, lambda x, y: abs(x - y).sum(-1)),
    "cosine_similarity": (nd4j.cosine_similarity, _cosine),
    "cosine": (nd4j.cosine_distance, lambda x, y: 1 - _cosine(x, y)),
    "hamming": (nd4j.hamming_distance, lambda x, y: (x != y).mean(-1)),
    "jaccard": (nd4j.jaccard_distance, lambda x, y: abs(x - y).sum(-1) / np.maximum(x, y).sum(-1)),
}
DTYPES = [np.float32, np.float64, np.int64]


def check(found: nd4j.Array, metric: str, x: np.ndarray, y: np.ndarray) -> None:
    wanted = METRICS[metric][1](x.astype(float), y.astype(float))
    kept = x.dtype.kind == "f" or metric == "dot"
    assert_same(found, wanted.astype(x.dtype) if kept else wanted, ulps=64)


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("dtype", DTYPES)
def test_along_and_across_rows(metric: str, dtype: Any) -> None:
    x, y = np.random.default_rng(1).integers(1, 9, (2, LARGE // 2048, 256)).astype(dtype)
    function = METRICS[metric][0]
    check(function(mirrored(x), mirrored(y), axis=1), metric, x, y)
    check(function(mirrored(x), mirrored(y[::-1]), axis=0), metric, x.T, y[::-1].T)


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("dtype", DTYPES)
def test_all_pairs(metric: str, dtype: Any) -> None:
    rows = 250 if LARGE <= 1 << 20 else 750
    x, y = np.random.default_rng(2).integers(1, 9, (2, rows, 70)).astype(dtype)
    found = nd4j.cdist(mirrored(x), mirrored(np.asfortranarray(y)), metric)
    check(found[::7], metric, x[::7, None], y)
