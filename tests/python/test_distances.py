"""Dot products and distances against NumPy and SciPy."""

from typing import Any

import numpy as np
import pytest
from scipy.spatial import distance

import nd4j
from oracle import assert_same
from samples import DTYPES, scattered, values

METRICS = {
    "euclidean": nd4j.euclidean_distance,
    "cityblock": nd4j.manhattan_distance,
    "cosine": nd4j.cosine_distance,
    "hamming": nd4j.hamming_distance,
    "jaccard": nd4j.jaccard_distance,
}


@pytest.mark.parametrize("dtype", DTYPES, ids=str)
@pytest.mark.parametrize(
    ("left", "right", "axis"),
    [
        ((7,), (7,), -1),
        ((5, 1, 40), (3, 40), -1),
        ((2, 9, 4), (9, 1), -2),
        ((6, 20), (6, 20), 0),
        ((6, 4, 3), (6, 3), 0),
        ((3, 0), (0,), -1),
    ],
)
def test_vecdot_matches_numpy(dtype: np.dtype, left: Any, right: Any, axis: int) -> None:
    rng = np.random.default_rng(1)
    x, y = (values(rng, dtype, shape, extreme=dtype.kind != "f") for shape in (left, right))
    if dtype.kind == "f":
        x, y = np.round(x), np.round(y)
    found = nd4j.vecdot(scattered(rng, x), scattered(rng, y), axis=axis)
    assert_same(found, np.vecdot(x, y, axis=axis), zero_signs=False)


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("dtype", [np.bool_, np.uint8, np.int64, np.float32, np.float64])
def test_distances_match_scipy(metric: str, dtype: Any) -> None:
    rng = np.random.default_rng(2)
    high = 2 if metric == "jaccard" else 5
    a, b = (rng.integers(0, high, (rows, 33)).astype(dtype) for rows in (20, 45))
    a[0] = b[0] = 0
    wanted = distance.cdist(a, b, metric).astype(np.float32 if dtype is np.float32 else float)
    assert_same(nd4j.cdist(scattered(rng, a), scattered(rng, b), metric), wanted, ulps=32)
    assert_same(METRICS[metric](a[:, None], b, axis=-1), wanted, ulps=32)


def test_the_metrics_that_scipy_lacks() -> None:
    a, b = np.array([[3, 4], [1, 0]]), np.array([[4, 3], [0, 2], [-6, -8]])
    assert_same(nd4j.cdist(a, b, "dot"), a @ b.T)
    assert_same(nd4j.cdist(a, b, "manhattan"), distance.cdist(a, b, "cityblock"))
    cosines = [[0.96, 0.8, -1], [0.8, 0, -0.6]]
    assert_same(nd4j.cdist(a, b, "cosine_similarity"), cosines, ulps=4)
    assert_same(nd4j.cosine_similarity(a[:, None], b, -1), cosines, ulps=4)
    assert float(nd4j.jaccard_distance([1, 4, 0], [3, 2, 1])) == 1 - 3 / 8


def test_axes_keepdims_and_out() -> None:
    x, y = np.arange(24.0).reshape(2, 3, 4), np.arange(4.0) * 7
    for axis in (None, 1, (0, -1), ()):
        for keepdims in (False, True):
            found = nd4j.manhattan_distance(x, y, axis, keepdims=keepdims)
            assert_same(found, abs(x - y).sum(axis, keepdims=keepdims))
    out = nd4j.empty((3, 3), dtype=np.float32)
    assert nd4j.cdist(x[0], x[1], "dot", out=out) is out
    assert_same(out, (x[0] @ x[1].T).astype(np.float32))
    nd4j.vecdot(x[0], y, out=out[0])
    assert_same(out[0], (x[0] @ y).astype(np.float32))


def test_queued_inputs_are_computed_first() -> None:
    x = nd4j.ones((8, 9))
    with nd4j.grid():
        assert_same(nd4j.cdist(x + 1, x * 4), np.full((8, 8), 6.0))
        assert_same(nd4j.vecdot(x + 1, x * 4), np.full(8, 72.0))


def test_bad_input_is_refused() -> None:
    x = nd4j.ones((2, 3))
    with pytest.raises(ValueError, match=r"\(2, 3\) and \(2, 1\) differ along axis -1"):
        nd4j.vecdot(x, x[:, :1])
    with pytest.raises(ValueError, match="rank 1 or more"):
        nd4j.vecdot(x, 1)
    with pytest.raises(np.exceptions.AxisError):
        nd4j.vecdot(x, x[0], axis=-2)
    with pytest.raises(ValueError, match=r"\(2,3\) and \(3,2\) do not broadcast"):
        nd4j.euclidean_distance(x, x.T)
    with pytest.raises(ValueError, match=r"rows of one length, not the shapes \(2,3\) and \(3,2\)"):
        nd4j.cdist(x, x.T)
    with pytest.raises(ValueError, match="'chebyshev' is not one of cityblock"):
        nd4j.cdist(x, x, "chebyshev")
    with pytest.raises(TypeError, match="float64"):
        nd4j.cdist(x, x, out=nd4j.empty((2, 2), dtype=np.int64))
