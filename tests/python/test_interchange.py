"""Sharing memory with NumPy, copying what cannot be shared, pickling, and bfloat16."""

import array
import copy
import pickle
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np
import pytest
from hypothesis import given

import nd4j
from on_device import origin
from oracle import assert_same
from strategies import arrays


@given(arrays())
def test_memory_is_shared_both_ways(host: np.ndarray) -> None:
    x = nd4j.asarray(host, copy=False)
    assert nd4j.asarray(x) is x
    x[...] = 1
    assert (host == 1).all()
    np.asarray(x)[...] = 0
    assert not host.any()
    assert not np.shares_memory(nd4j.asarray(host, copy=True), host)
    assert not np.shares_memory(nd4j.asarray(x, copy=True), host)
    assert not np.shares_memory(np.array(x), host)


def test_buffers_are_shared() -> None:
    buffer = array.array("i", [1, 2])
    x = nd4j.asarray(buffer)
    x += 1
    assert buffer.tolist() == [2, 3]
    with pytest.raises(BufferError):
        buffer.extend(range(1000))


def test_read_only_memory_stays_so(tmp_path: Path) -> None:
    np.save(tmp_path / "x.npy", np.arange(4.0))
    x = nd4j.asarray(np.load(tmp_path / "x.npy", mmap_mode="r"))
    for view in (x, x[::-1], x.reshape(2, 2).T):
        with pytest.raises(ValueError, match="read-only"):
            view += 1
        with pytest.raises(ValueError, match="read-only"):
            view += view
        with pytest.raises(ValueError, match="read-only"):
            view[0] = 1
        with pytest.raises(ValueError, match="WRITEABLE"):
            view.numpy().flags.writeable = True
    with pytest.raises(ValueError, match="read-only"):
        x.sum(out=x[0, ...])
    assert x.copy().numpy().flags.writeable
    assert_same(x + 1, [1.0, 2, 3, 4])


def _unshareable() -> list[np.ndarray]:
    unaligned = np.zeros(25, np.uint8)[1:].view(np.float64)
    field = np.zeros(3, [("value", "f8"), ("tag", "u1")])["value"]
    return [unaligned, field, np.zeros(3, np.dtype(float).newbyteorder())]


@pytest.mark.parametrize("host", _unshareable(), ids=["unaligned", "odd stride", "byte-swapped"])
def test_what_cannot_be_shared_is_copied(host: np.ndarray) -> None:
    host[:] = [1, 2, 3]
    x = nd4j.asarray(host)
    assert_same(x, [1.0, 2, 3])
    assert not np.shares_memory(x, host)
    with pytest.raises(ValueError, match="copy=False"):
        nd4j.asarray(host, copy=False)


def test_odd_strides_that_are_never_taken_do_not_matter() -> None:
    assert_same(nd4j.asarray(np.ones(1, [("value", "f8"), ("tag", "u1")])["value"]) + 1, [2.0])
    assert_same(nd4j.asarray(np.zeros(9, np.uint8)[1:].view(np.float64)[:0]) + 1, np.zeros(0))


@pytest.mark.parametrize(("obj", "dtype"), [([1, 2], None), (3, None), (np.ones(2), "float32")])
def test_copy_false_refuses_a_conversion(obj: Any, dtype: Any) -> None:
    with pytest.raises(ValueError, match="copy=False"):
        nd4j.asarray(obj, dtype=dtype, copy=False)


@pytest.mark.parametrize("dtype", ["complex64", "U3", "object", "datetime64[s]", "i4,f4", "V2"])
def test_an_unsupported_dtype_is_named(dtype: str) -> None:
    for make in (lambda: nd4j.asarray(np.zeros(2, dtype)), lambda: nd4j.zeros(2, dtype=dtype)):
        with pytest.raises(TypeError) as refusal:
            make()
        assert str(np.dtype(dtype)) in str(refusal.value)


def test_c_aliases_of_the_dtypes() -> None:
    assert nd4j.asarray(np.ones(1, np.longlong)).dtype == nd4j.zeros(1, dtype=int).dtype == "int64"


@given(arrays())
def test_copies_and_pickles_own_their_memory(host: np.ndarray) -> None:
    x = nd4j.asarray(host)
    unpickled = [pickle.loads(pickle.dumps(x, protocol)) for protocol in (0, 2, 5)]
    for twin in (copy.copy(x), copy.deepcopy(x), *unpickled):
        assert_same(twin, host)
        assert not np.shares_memory(twin, host)


def test_bfloat16_is_shared_and_computed() -> None:
    host = np.array([1.5, -2, 300], ml_dtypes.bfloat16)
    x = nd4j.asarray(host)
    assert x.dtype == nd4j.bfloat16
    assert np.shares_memory(origin(x), host)
    assert_same(x[::-1] * x + 1, host[::-1] * host + host.dtype.type(1))
    assert_same(pickle.loads(pickle.dumps(x)), host)
    assert_same(nd4j.asarray([1.5, -2, 300], dtype="bfloat16"), host)
    assert (x * 0.5).dtype == (x * host[0]).dtype == host.dtype
    assert (x + x.astype(nd4j.float16)).dtype == nd4j.float32
    assert float(nd4j.ones(4096, dtype=nd4j.bfloat16).sum()) == 4096
