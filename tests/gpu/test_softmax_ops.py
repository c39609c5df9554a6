"""The softmax family against NumPy in float64, on each way that the kernel cuts its work."""

from typing import Any

import numpy as np
import pytest

import nd4j
from on_device import mirrored


def check(x: np.ndarray, axis: int) -> None:
    peak = x.max(axis, keepdims=True).astype(float)
    log_total = np.log(np.exp(x - peak).sum(axis, keepdims=True))
    logs = x - peak - log_total
    info = np.finfo(x.dtype)
    tolerance = float(info.eps) * {2: 1, 4: 16, 8: 1024}[x.itemsize]
    ours = mirrored(x)
    for got, wanted, floor in (
        (nd4j.softmax(ours, axis), np.exp(logs), float(info.smallest_subnormal)),
        (nd4j.log_softmax(ours, axis), logs, tolerance),
        (nd4j.logsumexp(ours, axis, keepdims=True), peak + log_total, tolerance),
    ):
        assert got.dtype == x.dtype
        np.testing.assert_allclose(got.numpy().astype(float), wanted, tolerance, floor)


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
@pytest.mark.parametrize("shape", [(3001, 3), (300, 128), (40, 1000), (2, 20_001), (1100, 33)])
def test_rows_and_columns(shape: tuple[int, int], dtype: Any) -> None:
    x = np.random.default_rng(1).uniform(-4, 4, shape).astype(dtype)
    x[1::2, 1::2] = -np.inf
    for axis in (0, 1):
        check(x, axis)
    check(x[::-1, ::2], 1)


def test_special_values() -> None:
    x = mirrored(np.array([[2000, 2000], [-np.inf, -np.inf], [np.inf, 0], [np.inf, np.nan]], "f4"))
    np.testing.assert_array_equal(nd4j.softmax(x).numpy(), [[0.5, 0.5]] + [[np.nan] * 2] * 3)
    np.testing.assert_array_equal(nd4j.logsumexp(x, 1).numpy()[1:], [-np.inf, np.inf, np.nan])
