"""Inputs that array libraries are known to have got wrong."""

import itertools

import numpy as np
import pytest

import nd4j
from oracle import assert_same


def test_values_do_not_depend_on_the_order_of_input_or_output() -> None:
    for source, target in itertools.product("CF", repeat=2):
        x = nd4j.arange(6.0).reshape(2, 3).copy(order=source)
        got = nd4j.negative(x, out=nd4j.empty((2, 3), order=target))
        assert got.tolist() == [[0, -1, -2], [-3, -4, -5]]


def test_a_view_flattens_in_logical_order() -> None:
    v = nd4j.arange(12).reshape(3, 4).copy(order="F")[:2, 1:]
    assert v.ravel("C").tolist() == [1, 2, 3, 5, 6, 7]
    assert v.ravel("F").tolist() == [1, 5, 2, 6, 3, 7]


def test_argmax_ties_go_to_the_logically_first() -> None:
    assert nd4j.argmax(np.asfortranarray([[0, 5], [5, 0]])) == 1
    nd4j.set_num_threads(4)
    assert nd4j.argmax(nd4j.full(100000, 7.0)) == nd4j.argmax(nd4j.full(3_000_000, 7.0)) == 0


def test_adding_its_own_transpose() -> None:
    x = nd4j.arange(40000.0).reshape(200, 200)
    x += x.T
    assert_same(x, 201.0 * np.add.outer(range(200), range(200)))


def test_an_output_shifted_over_its_input() -> None:
    x = nd4j.arange(100000.0)
    nd4j.add(x[:-1], 1, out=x[1:])
    assert_same(x, np.arange(100000.0))


def test_scalars_outside_the_dtype() -> None:
    x = nd4j.asarray([1], dtype=nd4j.uint8)
    with pytest.raises(OverflowError, match="300"):
        x + 300
    assert_same(x < -1, [False])


def test_int64_and_uint64_compare_exactly() -> None:
    assert_same(nd4j.asarray([2**63 - 1]) < nd4j.asarray([2**63], dtype=nd4j.uint64), [True])


def test_the_output_does_not_set_the_compute_type() -> None:
    x, out = nd4j.asarray([100], dtype=nd4j.int8), nd4j.empty(1, dtype=nd4j.int32)
    assert nd4j.add(x, x, out=out).tolist() == [-56]
    with pytest.raises(TypeError):
        nd4j.add(x, 0.5, out=out)


def test_a_float32_mean_down_a_long_axis() -> None:
    assert nd4j.ones((2**24 + 2**22, 2), dtype=nd4j.float32).mean(0).tolist() == [1, 1]


def test_float16_accumulates_in_float32() -> None:
    assert_same(nd4j.ones((4096, 2), dtype=nd4j.float16).sum(0), np.float16([4096, 4096]))


def test_the_first_nan_wins() -> None:
    x = nd4j.asarray([2, 9, np.nan, 4, np.nan])
    assert (x.argmax().item(), x.argmin().item()) == (2, 2)
    assert nd4j.isnan(x.max())
    assert nd4j.isnan(x.min())


def test_reductions_of_nothing() -> None:
    x = nd4j.zeros(0)
    assert_same(x.sum(), 0.0)
    assert_same(x.prod(), 1.0)
    assert_same(x.mean(), np.nan)
    assert_same(nd4j.zeros((0, 3)).sum(0), [0.0, 0, 0])
    for reduce in (x.max, x.argmax):
        with pytest.raises(ValueError, match="max"):
            reduce()


def test_integer_division_never_traps() -> None:
    assert (nd4j.asarray([5, -5], dtype=nd4j.int32) // 0).tolist() == [0, 0]
    assert (nd4j.asarray([-(2**31)], dtype=nd4j.int32) // -1).tolist() == [-(2**31)]


def test_offsets_past_32_bits() -> None:
    # Only the pages that are written take up memory.
    x = nd4j.empty(2**32 + 8, dtype=nd4j.uint8)[3 :: 2**31]
    x[...] = [1, 2, 3]
    assert (x.sum().item(), x[::-1].argmin().item(), x[2].item()) == (6, 2, 3)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_a_product_overflows_only_if_its_value_does(dtype: str) -> None:
    info = np.finfo(dtype)
    halves = np.tile(np.array([2, 0.5], dtype), 20000)
    assert nd4j.prod(halves).item() == 1
    assert nd4j.prod(np.stack([halves, -halves], axis=1), axis=0).tolist() == [1, 1]
    assert nd4j.prod(nd4j.arange(400, dtype=dtype)).item() == 0
    assert nd4j.prod(nd4j.arange(1, 4000, dtype=dtype)).item() == np.inf
    assert nd4j.prod(np.full(4000, -0.25, dtype)).item() == 0
    for edge in (info.smallest_subnormal, info.smallest_normal, info.max):
        assert nd4j.prod(np.append(halves, edge)).item() == edge


def test_swapping_two_elements_swaps_them() -> None:
    x = nd4j.asarray([1, 2])
    x[0], x[1] = x[1], x[0]
    assert x.tolist() == [2, 1]


def test_a_sequence_starts_at_its_start_whatever_the_step() -> None:
    assert nd4j.arange(0.0, 1.0, np.inf).tolist() == [0]


def test_a_masked_array_is_refused() -> None:
    with pytest.raises(TypeError, match="mask"):
        nd4j.ones(2) + np.ma.array([1, 2], mask=[0, 1])
