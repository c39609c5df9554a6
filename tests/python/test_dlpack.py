"""DLPack on the CPU: against NumPy, PyTorch, and tensors and consumers written by hand."""

import ctypes
import importlib.util
import weakref
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np
import pytest
from hypothesis import given

import nd4j
from interpreter import output_of
from oracle import assert_same
from producer import Producer, Relay, fields_of, name_of, taken
from strategies import arrays

LARGE = 1 << 18
VERSIONED = {"max_version": (1, 0)}
READ_ONLY, IS_COPIED = 1, 2
SIX = np.arange(6.0)


def live_blocks() -> int:
    nd4j.trim_memory()
    return nd4j.memory_stats().live_blocks


@given(arrays())
def test_numpy_takes_any_array(host: np.ndarray) -> None:
    x = nd4j.asarray(host)
    reverses = any(s < 0 and n > 1 for s, n in zip(host.strides, host.shape, strict=True))
    for source in (x, Relay(x, legacy=True)):
        theirs = np.from_dlpack(source)
        np.testing.assert_array_equal(theirs, host, strict=True)
        assert np.shares_memory(theirs, host) == (host.size > 0 and not reverses)
        assert not host.size or min(theirs.strides, default=0) >= 0
    assert not np.shares_memory(np.from_dlpack(x, copy=True), host)


@given(arrays())
def test_any_numpy_array_comes_in(host: np.ndarray) -> None:
    for source in (host, nd4j.asarray(host), Relay(host), Relay(host, legacy=True)):
        x = nd4j.from_dlpack(source, copy=False)
        assert_same(x, host)
        assert np.shares_memory(x, host) == (host.size > 0)
        assert not np.shares_memory(nd4j.from_dlpack(source, copy=True), host)
    nd4j.asarray(Relay(host))[...] = 1
    assert (host == 1).all()


@pytest.mark.parametrize(
    ("dtype", "code"), [(bool, (6, 8, 1)), (ml_dtypes.bfloat16, (4, 16, 1)), ("u2", (1, 16, 1))]
)
def test_type_codes(dtype: Any, code: tuple[int, int, int]) -> None:
    x = nd4j.asarray([0, 1, 1], dtype=dtype)
    assert fields_of(x.__dlpack__()).dtype == fields_of(x.__dlpack__(**VERSIONED)).dtype == code
    assert_same(nd4j.from_dlpack(Relay(x)), np.array([0, 1, 1], dtype))


def test_the_capsule_fits_the_consumers_version() -> None:
    x = nd4j.ones(2)
    names = [name_of(x.__dlpack__(max_version=v)) for v in (None, (0, 8), (1, 0), (2, 0))]
    assert names == [b"dltensor"] * 2 + [b"dltensor_versioned"] * 2
    assert x.__dlpack_device__() == fields_of(x.__dlpack__(dl_device=(1, 0))).device == (1, 0)
    assert fields_of(x[:0].__dlpack__()).data == 0


def test_flags_and_copies() -> None:
    x = nd4j.ones(3)
    frozen = nd4j.broadcast_to(x, (2, 3))
    cases = [(x, None), (x, True), (x[::-1], None), (frozen, None), (frozen, True)]
    flags = [fields_of(a.__dlpack__(copy=copy, **VERSIONED)).flags for a, copy in cases]
    assert flags == [0, IS_COPIED, IS_COPIED, READ_ONLY, IS_COPIED]
    assert not np.shares_memory(np.from_dlpack(Relay(frozen, legacy=True)), x)
    for source in (Relay(frozen), Relay(x, legacy=True)):
        with pytest.raises(ValueError, match="read-only"):
            nd4j.from_dlpack(source)[...] = 0


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda x: x[::-1].__dlpack__(copy=False), BufferError, r"negative strides \(-8,\)"),
        (lambda x: nd4j.broadcast_to(x, 3).__dlpack__(copy=False), BufferError, "read-only"),
        (lambda x: x.__dlpack__(stream=1), ValueError, "must be None"),
        (lambda x: x.__dlpack__(dl_device=(10, 0)), BufferError, r"\(10, 0\)"),
        (lambda x: nd4j.from_dlpack([1.0]), AttributeError, "__dlpack"),
        (lambda x: nd4j.from_dlpack(x, device="tpu"), ValueError, "unknown device"),
    ],
)
def test_refusal(call: Any, error: type[Exception], message: str) -> None:
    with pytest.raises(error, match=message):
        call(nd4j.ones(3))


@pytest.mark.parametrize("version", [(1, 0), (1, 9), None])
@pytest.mark.parametrize(
    ("shape", "strides", "offset", "wanted"),
    [
        ((2, 3), None, 0, SIX.reshape(2, 3)),
        ((2, 2), (1, 2), 16, SIX[2:].reshape(2, 2).T),
        ((3,), (-2,), 40, SIX[::-2]),
        ((), None, 8, SIX[1]),
    ],
)
def test_a_tensor_is_read_and_deleted_once(
    version: Any, shape: Any, strides: Any, offset: int, wanted: np.ndarray
) -> None:
    source = Producer(SIX.ctypes.data, shape, strides, offset=offset, version=version)
    part = nd4j.from_dlpack(source)[...].numpy()
    np.testing.assert_array_equal(part, wanted, strict=True)
    assert name_of(source.capsule).startswith(b"used_dltensor")
    with pytest.raises(BufferError, match="not an unused"):
        nd4j.from_dlpack(source)
    assert source.deletions == 0
    del part
    assert source.deletions == 1


def test_tensors_with_no_data_no_deleter_or_in_pinned_memory() -> None:
    empty = Producer(0, (0, 3))
    assert_same(nd4j.from_dlpack(empty) + 1, np.zeros((0, 3)))
    assert empty.deletions == 1
    pinned = Producer(SIX.ctypes.data, (6,), deleter=0, device=(3, 0))
    assert_same(nd4j.from_dlpack(pinned), SIX)


def test_an_unaligned_tensor_is_copied() -> None:
    raw = np.frombuffer(b"\0" + SIX.tobytes(), np.uint8).copy()
    sources = [Producer(raw.ctypes.data, (3, 2), (1, 3), offset=1) for _ in range(2)]
    x = nd4j.from_dlpack(sources[0])
    assert sources[0].deletions == 1
    assert_same(x, SIX.reshape(2, 3).T)
    with pytest.raises(BufferError, match="copy=False"):
        nd4j.from_dlpack(sources[1], copy=False)


def test_a_producer_on_an_unknown_device_is_asked_to_download() -> None:
    source = Producer(SIX.ctypes.data, (6,))
    source.device = (10, 0)
    assert_same(nd4j.from_dlpack(source, device="cpu"), SIX)
    assert source.asked == {"stream": None, "max_version": (1, 0), "dl_device": (1, 0)}


@pytest.mark.parametrize(
    ("fields", "error", "message"),
    [
        ({"version": (2, 0)}, BufferError, r"not 2\.0"),
        ({"device": (8, 0)}, BufferError, r"\(8, 0\)"),
        ({"dtype": (5, 64, 1)}, TypeError, "complex64"),
        ({"dtype": (0, 4, 1)}, TypeError, "int4"),
        ({"dtype": (2, 32, 4)}, TypeError, "4 lanes"),
        ({"dtype": (10, 8, 1)}, TypeError, "code 10"),
        ({"ndim": 33}, ValueError, "rank 33"),
        ({"ndim": -1}, ValueError, "rank -1"),
        ({"shape": (), "ndim": 1}, ValueError, "no shape"),
        ({"shape": (-2,)}, ValueError, "-2"),
        ({"data": 0}, ValueError, "cannot lie at 0x0"),
        ({"strides": (2**62,)}, OverflowError, "reach over"),
    ],
)
def test_a_bad_tensor_is_refused(fields: Any, error: type[Exception], message: str) -> None:
    source = Producer(**{"data": SIX.ctypes.data, "shape": (6,)} | fields)
    with pytest.raises(error, match=message):
        nd4j.from_dlpack(source)
    # Either it was taken and deleted, or the capsule still answers for it.
    assert source.deletions == name_of(source.capsule).startswith(b"used")


@pytest.mark.parametrize("size", [4, LARGE])
def test_memory_lives_as_long_as_a_capsule_or_its_consumer(size: int) -> None:
    before = live_blocks()
    capsule, theirs = nd4j.ones(size).__dlpack__(), np.from_dlpack(nd4j.full(size, 2.0))
    others = [nd4j.zeros(size) for _ in range(8)]
    assert (ctypes.c_double.from_address(fields_of(capsule).data).value, theirs[0]) == (1, 2)
    del others
    assert live_blocks() == before + 2
    del capsule, theirs
    assert live_blocks() == before


def test_a_capsule_may_die_with_an_exception_pending() -> None:
    before = live_blocks()
    with pytest.raises(ZeroDivisionError):
        (nd4j.ones(LARGE).__dlpack__(), nd4j.from_dlpack(Relay(nd4j.ones(LARGE))), 1 / 0)
    assert live_blocks() == before


def test_the_deleter_may_run_on_a_thread_that_python_does_not_know() -> None:
    host = np.ones(3)
    alive, fields = weakref.ref(host), taken(nd4j.asarray(host).__dlpack__(**VERSIONED))
    del host
    assert alive() is not None
    libc, thread, pointer = ctypes.CDLL(None), ctypes.c_void_p(), ctypes.c_void_p
    libc.pthread_create(ctypes.byref(thread), None, *map(pointer, (fields.deleter, fields.address)))
    libc.pthread_join(thread, None)
    assert alive() is None


def test_the_deleter_may_run_during_and_after_shutdown() -> None:
    code = f"""
        import ctypes, sys
        sys.path.append({str(Path(__file__).parent)!r})
        import nd4j, numpy, producer

        fields = producer.taken(nd4j.ones(1 << 20).__dlpack__(max_version=(1, 0)))
        at_exit = getattr(ctypes.CDLL(None), "__cxa_atexit")
        at_exit(ctypes.c_void_p(fields.deleter), ctypes.c_void_p(fields.address), None)

        class Last:
            def __del__(self):
                print(self.theirs.item(-1), self.ours.item(-1))

        last = Last()
        last.cycle, last.capsule = last, nd4j.ones(1 << 20).__dlpack__()
        last.theirs = numpy.from_dlpack(nd4j.ones(1 << 20))
        last.ours = nd4j.from_dlpack(producer.Relay(numpy.ones(1 << 20))).numpy()
    """
    assert output_of(code, ND4J_CACHE_LIMIT="0") == "1.0 1.0"


def test_a_grid_leaves_nothing_queued_on_memory_that_others_see() -> None:
    host = np.ones(100)
    with nd4j.grid():
        x = nd4j.ones(100) + 1
        theirs = np.from_dlpack(x)
        assert theirs[0] == 2
        x += 1
        assert theirs[0] == 3
        y = nd4j.from_dlpack(Relay(host)) + x
        host[...] = theirs[...] = 0
    assert_same(y, np.full(100, 4.0))


@pytest.mark.skipif(not importlib.util.find_spec("torch"), reason="PyTorch is not installed")
def test_pytorch() -> None:
    # In a process of its own, since PyTorch brings another OpenMP runtime.
    code = """
        import nd4j, torch

        for name in "bool uint8 int8 int16 int32 int64 float16 bfloat16 float32 float64".split():
            x = nd4j.arange(6).reshape(2, 3).astype(name)
            for part in (x, x.T, x[:, ::2], x[::-1], x[:1][::-1], x[:0, ::-1], x[1, 1, ...]):
                tensor = torch.from_dlpack(part)
                assert (tensor.dtype, tensor.tolist()) == (getattr(torch, name), part.tolist())
                back = nd4j.from_dlpack(tensor)
                assert (back.dtype, back.tolist()) == (x.dtype, part.tolist())
        x, tensor = nd4j.zeros(3), torch.zeros(3)
        torch.from_dlpack(x).add_(1)
        torch.utils.dlpack.from_dlpack(x.__dlpack__()).add_(1)
        nd4j.from_dlpack(tensor)[1:] = 5
        nd4j.asarray(tensor)[2] = 7
        kept = torch.from_dlpack(nd4j.ones(1 << 20)), nd4j.from_dlpack(torch.ones(1 << 20))
        print(x, tensor.tolist())
    """
    assert output_of(code) == "[2. 2. 2.] [0.0, 5.0, 7.0]"
