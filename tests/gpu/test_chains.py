"""Grid mode against the same calls run eagerly."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pytest

import nd4j
from machine import LARGE, needs_shim
from on_device import counted, mirrored
from op_table import INDEX_REDUCTIONS, REDUCTIONS
from oracle import assert_same

FLOATS = ["float32", "float64", "float16"]


def check(job: Callable[..., nd4j.Array], *inputs: np.ndarray, fuses: bool = True) -> None:
    """Compare the result, and the inputs too, since a job may update them."""
    eager, queued = ([mirrored(each) for each in inputs] for _ in range(2))
    wanted = job(*eager)
    with nd4j.grid():
        result = job(*queued)
    assert " + " in nd4j.grid_report("cuda") or not fuses
    for ours, theirs in zip([result, *queued], [wanted, *eager], strict=True):
        assert_same(ours, theirs.numpy())


def gelu(x: nd4j.Array) -> nd4j.Array:
    return 0.5 * x * (1 + nd4j.tanh(0.79788456 * (x + 0.044715 * x * x * x)))


def adam(p: nd4j.Array, g: nd4j.Array, m: nd4j.Array, v: nd4j.Array) -> nd4j.Array:
    m *= 0.9
    m += 0.1 * g
    v *= 0.999
    v += 0.001 * g * g
    p -= 0.001 * (m / 0.65) / (nd4j.sqrt(v / 0.01) + 1e-4)
    return p


def peaks(a: nd4j.Array) -> nd4j.Array:
    a -= nd4j.min(a, axis=(0, 1))
    a /= nd4j.sum(a, axis=(0, 1)) + 1e-8
    b = 0.38 * a + nd4j.ones(a.shape, dtype=a.dtype, device=a.device) * (1 - 0.38)
    return nd4j.argmax(nd4j.reshape(b, (-1, a.shape[2])), axis=0)


def maps(dtype: str) -> np.ndarray:
    shape = (176, 176, min(100, LARGE // 176**2 // 4 * 4))
    return np.random.default_rng(1).integers(0, 10, shape).astype(dtype)


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("length", [1, 517, LARGE // 4 + 3])
def test_gelu_and_adam(dtype: str, length: int) -> None:
    inputs = np.random.default_rng(2).uniform(0.1, 2, (4, length)).astype(dtype)
    check(gelu, inputs[0] - 1)
    check(adam, *(each.copy() for each in inputs))
    check(adam, *inputs)  # rows of an odd length are not aligned


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_peaks(dtype: str) -> None:
    check(peaks, maps(dtype))


@pytest.mark.short
@pytest.mark.parametrize("dtype", [*FLOATS, "int8", "int64"])
@pytest.mark.parametrize("shape", [(37, 100), (41, 67)])
def test_broadcasts_views_and_where(dtype: str, shape: tuple[int, int]) -> None:
    x, y = np.random.default_rng(3).integers(-9, 10, (2, *shape)).astype(dtype)

    def job(a: nd4j.Array, b: nd4j.Array) -> nd4j.Array:
        return nd4j.where(a > b[0], a * b[:, :1], abs(a) // 3 - b)

    for view in (y, y[::-1, ::-1], np.asfortranarray(y)):
        check(job, x, view)


@pytest.mark.short
@pytest.mark.parametrize("dtype", FLOATS)
def test_dropout(dtype: str) -> None:
    def job(x: nd4j.Array) -> nd4j.Array:
        return nd4j.random.default_rng(7).dropout(x * 3, keep=0.8) + 1

    check(job, np.random.default_rng(4).uniform(1, 2, 70_001).astype(dtype))


@pytest.mark.parametrize("name", REDUCTIONS + INDEX_REDUCTIONS)
@pytest.mark.parametrize("dtype", ["float32", "float64", "int16"])
@pytest.mark.parametrize("axis", [None, 0, 1])
def test_reductions(name: str, dtype: str, axis: Any) -> None:
    # Sums and products of ones, of either sign, are exact in any order.
    x, y = np.random.default_rng(5).choice(np.array([-1, 1], dtype), (2, 301, 132))
    runs_alone = name in ("var", "std") or (name == "norm2" and dtype != "float32")
    check(lambda a, b: getattr(nd4j, name)(-a * b[0], axis), x, y, fuses=not runs_alone)


@needs_shim
def test_peaks_is_three_passes_that_each_merge_once() -> None:
    a = mirrored(maps("float32"))
    counters = counted(nd4j.grid()(lambda: peaks(a)))
    # The seventh launch adds 1e-8 to the sums.
    assert [counters[name] for name in ("launches", "uploads", "synchronizations")] == [7, 0, 0]
