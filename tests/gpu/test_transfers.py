"""Naming devices, moving arrays between them, and what may not be mixed."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import nd4j
from interpreter import output_of
from machine import needs_shim, needs_two_devices
from nd4j._devices import backend_of, cuda_library
from on_device import counted, mirrored
from oracle import assert_same
from samples import DTYPES, scattered, values

HOST = np.arange(6.0).reshape(2, 3)


def test_every_way_to_make_an_array_takes_a_device() -> None:
    like = (nd4j.asarray, nd4j.empty_like, nd4j.zeros_like, nd4j.ones_like)
    made = [make(HOST, device="cuda") for make in like]
    made += [make(3, device="cuda:0") for make in (nd4j.empty, nd4j.zeros, nd4j.ones, nd4j.arange)]
    made += [nd4j.full(2, [1, 2], device="cuda"), nd4j.full_like(HOST, 2, device="cuda")]
    made += [make(made[0]) for make in like] + [nd4j.full(3, made[0][0, 0])]
    assert {x.device for x in made} == {"cuda:0"}
    assert_same(made[8], [1, 2])
    assert_same(nd4j.astype([1.9, np.nan, 1e9], np.int8, device="cuda"), np.int8([1, 0, 127]))


@pytest.mark.short
@pytest.mark.parametrize("shape", [(), (0, 3), (5,), (3, 1, 4), (33, 70)])
def test_any_layout_goes_up_and_comes_down(shape: tuple[int, ...]) -> None:
    rng = np.random.default_rng(1)
    for dtype in DTYPES:
        host = scattered(rng, values(rng, dtype, shape, extreme=True))
        for view in (host, np.broadcast_to(host, (2, *shape))):
            assert_same(nd4j.asarray(view, device="cuda"), view)
            assert_same(mirrored(view), view)


def test_moving_keeps_the_order_of_the_axes_and_shares_nothing() -> None:
    host = np.ones((2, 3, 4)).transpose(2, 0, 1)
    x = nd4j.asarray(host, device="cuda")
    back = x.numpy()
    assert x.strides == back.strides == host.strides
    host[...], back[...] = 2, 3
    assert_same(x, np.ones(host.shape))
    assert x.to_device("cuda") is nd4j.asarray(x) is x.astype(float, copy=False, device="cuda") is x


@needs_shim
def test_only_the_elements_of_a_view_cross_the_bus() -> None:
    host = np.zeros((100, 100))
    x = nd4j.asarray(host, device="cuda")
    assert counted(x[:, 3].numpy)["download_bytes"] == 800
    assert counted(nd4j.broadcast_to(x[::-1, 3], (50, 100)).numpy)["download_bytes"] == 800
    assert counted(x[5, 5].item)["download_bytes"] == 8
    assert counted(x.T.numpy)["launches"] == 0
    assert counted(lambda: nd4j.asarray(host[:, 3], device="cuda"))["upload_bytes"] == 800


def test_reading_values() -> None:
    x = nd4j.asarray(HOST, device="cuda")
    assert (x.tolist(), x[1, 2].item(), float(x[0, 1]), bool(x[0, 0])) == (HOST.tolist(), 5, 1, 0)
    assert repr(x[0]) == "Array([0., 1., 2.], device='cuda:0')"
    assert (str(x[1]), f"{x[1, 1]:.1f}") == ("[3. 4. 5.]", "4.0")
    for twin in (copy.deepcopy(x), pickle.loads(pickle.dumps(x))):
        assert twin.device == "cuda:0"
        assert_same(twin, HOST)


def test_npy_files(tmp_path: Path) -> None:
    path, backend = tmp_path / "x.npy", backend_of("cuda")
    x, z = mirrored(HOST[:, ::-1]), nd4j.empty(HOST.shape, device="cuda", order="F")
    backend.call("nd4j_npy_save", None, bytes(path), x._pointer, x._layout.info)
    np.testing.assert_array_equal(np.load(path), HOST[:, ::-1])
    np.save(path, HOST.astype(">f8"))
    backend.call("nd4j_npy_load", None, bytes(path), z._pointer, z._layout.info)
    assert_same(z, HOST)


def test_assignment_takes_host_values() -> None:
    x = nd4j.zeros((3, 3), dtype=np.int8, device="cuda")
    x[0], x[1, ::-1], x[2] = [1, 2, 3], np.array([4.5, 1e9, np.nan]), 7
    assert x.tolist() == [[1, 2, 3], [0, 127, 4], [7, 7, 7]]
    assert nd4j.to_flattened([9, x[0]]).tolist() == [9, 1, 2, 3]


@pytest.mark.parametrize(
    "code",
    [
        *(
            "x + y",
            "y * x",
            "x += y",
            "x + HOST",
            "HOST + x",
            "x @ y.T",
            "x[...] = y",
            "y[...] = x",
        ),
        *("nd4j.exp(x, out=y)", "nd4j.where(x, x, y)", "nd4j.concat([x, y])"),
        *("x.sum(0, out=y[0])", "x.cumsum(0, out=y)", "nd4j.random.dropout(x, 0.5, out=y)"),
        *("nd4j.blas.dot(x[0], y[0])", "nd4j.blas.axpy(y[0], x[0])"),
        "nd4j.sparse.csr_array(x) @ y.T",
    ],
)
def test_mixing_devices_names_both(code: str) -> None:
    x, y = nd4j.asarray(HOST, device="cuda"), nd4j.asarray(HOST.copy())
    with pytest.raises(ValueError, match=r"different devices, (cuda:0 and cpu|cpu and cuda:0)"):
        exec(code, {"nd4j": nd4j, "HOST": HOST, "x": x, "y": y})
    assert x.tolist() == y.tolist() == HOST.tolist()


@pytest.mark.parametrize(
    ("code", "error", "message"),
    [
        ("np.asarray(x)", TypeError, r"cuda:0; \.numpy\(\)"),
        ("np.cbrt(x)", TypeError, r"\.numpy\(\)"),
        ("np.negative(x, out=nd4j.asarray(HOST))", ValueError, "different devices"),
        ("nd4j.asarray(HOST, device='cuda', copy=False)", ValueError, "from cpu to cuda:0"),
        ("x.to_device('cpu', stream=1)", ValueError, "stream"),
        ("x.to_device('cuda:99')", ValueError, "no device 99"),
        ("x.to_device('cuda:-1')", ValueError, "unknown device 'cuda:-1'"),
        ("x.to_device('cuda:4294967296')", ValueError, "unknown device"),
        ("x.to_device(['cuda'])", ValueError, "unknown device"),
        ("x.item()", ValueError, r"shape \(2, 3\)"),
        ("nd4j.empty(2**50, device='cuda')", MemoryError, "bytes"),
        ("nd4j.cuda.device_info('cpu')", ValueError, "not a CUDA device"),
    ],
)
def test_refusal(code: str, error: type[Exception], message: str) -> None:
    x = nd4j.asarray(HOST, device="cuda")
    with pytest.raises(error, match=message):
        exec(code, {"nd4j": nd4j, "np": np, "HOST": HOST, "x": x})
    assert_same(x + 0, HOST)


def test_the_reports_and_the_cache(capsys: pytest.CaptureFixture[str]) -> None:
    info = nd4j.cuda.device_info()
    nd4j.show_config("cuda")
    assert f"device_0: {info.name}" in capsys.readouterr().out
    assert nd4j.cuda.is_available()
    assert 0 < info.free_bytes <= info.total_bytes
    nd4j.trim_memory()
    before = nd4j.memory_stats("cuda")
    x = nd4j.empty(1 << 20, device="cuda")
    assert nd4j.memory_stats("cuda").live_bytes == before.live_bytes + x.nbytes
    del x
    assert nd4j.memory_stats("cuda").cached_bytes == 8 << 20
    nd4j.set_cache_limit(0, "cuda")
    assert nd4j.memory_stats("cuda").cached_bytes == 0
    nd4j.set_cache_limit(before.cache_limit, "cuda")


@pytest.mark.needs_cpu
def test_both_backends_in_one_process() -> None:
    x = nd4j.asarray(HOST, copy=True)
    y = (x.T.to_device("cuda") * 2)[::-1].to_device("cpu")
    assert y.device == "cpu"
    assert_same(y + x.T, 2 * HOST.T[::-1] + HOST.T)
    for make in (nd4j.sparse.coo_array, nd4j.sparse.csr_array):
        a = pickle.loads(pickle.dumps(make(HOST).T.to_device("cuda")))
        assert (a.device, a.to_device("cpu").device) == ("cuda:0", "cpu")
        assert_same(a.to_device("cpu").toarray(), HOST.T)


def test_the_cuda_library_works_alone() -> None:
    code = """
        import nd4j
        print(nd4j.asarray([1, 2], device="cuda").sum())
        try:
            nd4j.ones(2)
        except RuntimeError as error:
            print(error)
    """
    output = output_of(code, ND4J_LIBRARY=str(cuda_library().path))
    assert output.startswith("3\nnothing runs on the cpu")


@needs_two_devices
def test_devices_alternate_on_any_thread() -> None:
    shared = nd4j.asarray(HOST, device="cuda:1")

    def work(number: int) -> Any:
        x = shared * number
        for device in ("cuda:0", "cuda:1", "cuda:0"):
            x = x[::-1].to_device(device) + nd4j.ones(3, device=device)
            assert x.device == device
        return x

    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(work, range(12)))
    for number, x in enumerate(results):
        assert_same(x, HOST[::-1] * number + 3)
    with pytest.raises(ValueError, match="cuda:1 and cuda:0"):
        shared + results[0]
