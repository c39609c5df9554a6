"""Gathers, scatters and masks against NumPy, at sizes that take many blocks."""

import numpy as np
import pytest

import nd4j
from machine import LARGE
from on_device import mirrored
from oracle import assert_same
from samples import scattered, values

SHAPES = [(LARGE,), (LARGE // 3, 3), (LARGE // 64, 64), (5, LARGE // 5)]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("dtype", ["uint8", "float16", "float32", "float64"])
def test_indices(shape: tuple[int, ...], dtype: str) -> None:
    rng = np.random.default_rng(1)
    source = values(rng, np.dtype(dtype), shape, extreme=False)
    indices = rng.integers(-shape[0], shape[0], shape[0])
    x, index = mirrored(source), mirrored(indices)
    assert_same(x[index], source[indices])
    assert_same(nd4j.pull_rows(x, indices[:100]), source[indices[:100]])
    for name, ufunc in [("add", np.add), ("min", np.minimum), ("max", np.maximum)]:
        wanted = source.copy()
        ufunc.at(wanted, indices, source)
        found = getattr(nd4j, f"scatter_{name}")(x.copy(), index, x)
        assert_same(found, wanted, zero_signs=False)
    indices[-1] = shape[0]
    with pytest.raises(IndexError, match=f"index {shape[0]} is out of bounds"):
        x[mirrored(indices)] = 0
    assert_same(x, source)


def test_the_last_of_many_assignments_wins() -> None:
    x = nd4j.zeros(7, device="cuda")
    counting = nd4j.arange(LARGE, device="cuda")
    x[counting % 7] = counting
    assert sorted(x.tolist()) == list(range(LARGE - 7, LARGE))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("density", [0.01, 0.9])
def test_masks(shape: tuple[int, ...], density: float) -> None:
    rng = np.random.default_rng(2)
    source = scattered(rng, rng.random(shape, np.float32))
    x = mirrored(source)
    for flags in (rng.random(shape) < density, rng.random(shape[0]) < density):
        mask = mirrored(flags)
        assert_same(x[mask], source[flags])
        assert_same(nd4j.nonzero(mask)[-1], np.nonzero(flags)[-1])
        x[mask] = -x[mask]
        source[flags] *= -1
        assert_same(x, source)


def test_a_list_of_elements_is_stacked_on_their_device() -> None:
    x = mirrored(np.array([3, 1, 2]))
    listed = nd4j.asarray([[x[2], 7], x[:2]])
    assert listed.device == x.device
    assert_same(listed, np.array([[2, 7], [3, 1]]))
    assert_same(x[[x[2], 0]], np.array([2, 3]))


def test_a_scalar_joins_the_device_of_the_array_beside_it() -> None:
    host = np.array([3], np.int8)
    x = mirrored(host)
    for name in ("dot", "inner", "outer", "append"):
        assert_same(getattr(nd4j, name)(2, x), getattr(np, name)(2, host))
    for name in ("hstack", "vstack", "dstack", "column_stack"):
        assert_same(getattr(nd4j, name)([x, 2]), getattr(np, name)([host, 2]))
