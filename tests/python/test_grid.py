"""`nd4j.grid()` changes when ops run and which arrays are written, and nothing else."""

import gc
import runpy
import threading
import weakref
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pytest

import nd4j
from grid_passes import passes
from interpreter import REPOSITORY, output_of
from oracle import assert_same

demo = runpy.run_path(str(REPOSITORY / "examples" / "peaks.py"))


@pytest.fixture(autouse=True)
def _no_block_is_left_open() -> Iterator[None]:
    gc.disable()
    yield
    gc.enable()
    with pytest.raises(RuntimeError, match="no open block"):
        nd4j.grid().__exit__()


def test_ops_wait_for_the_end_of_the_outermost_block() -> None:
    x = nd4j.arange(4.0)
    with nd4j.grid():
        with nd4j.grid():
            y = x + 1
        y *= 2
        assert (y.shape, y.dtype, passes()) == ((4,), np.float64, [])
    assert [op for each in passes() for op in each.ops] == ["add", "multiply"]
    assert_same(y, [2.0, 4, 6, 8])


def test_a_decorated_function_may_call_itself() -> None:
    @nd4j.grid()
    def counted(x: nd4j.Array, times: int) -> nd4j.Array:
        result = counted(x + 1, times - 1) if times else x
        assert passes() == []
        return result

    for _ in range(2):
        assert_same(counted(nd4j.zeros(2), 5), [5.0, 5])
    assert counted.__name__ == "counted"


@pytest.mark.parametrize(
    "read",
    [
        float,
        int,
        lambda x: 3 * bool(x),
        lambda x: x.item(),
        lambda x: x.tolist(),
        lambda x: x.numpy(),
        np.asarray,
        lambda x: range(9)[x],
        lambda x: int(str(x)),
        lambda x: nd4j.concat([x[None]]).item(),
        lambda x: nd4j.cumsum(x[None]).item(),
    ],
)
def test_reading_a_value_commits(read: Any) -> None:
    x = nd4j.zeros((), dtype=np.int64)
    with nd4j.grid():
        x += 3
        assert read(x) == 3


def test_commit_runs_the_queue_and_the_block_goes_on() -> None:
    with nd4j.grid():
        x = nd4j.ones(3)
        nd4j.commit()
        x += 1
        assert [each.ops for each in passes()] == [["fill"]]
    assert_same(x, [2.0, 2, 2])


def test_an_error_comes_from_its_own_call() -> None:
    with nd4j.grid():
        x = nd4j.ones(3)
        with pytest.raises(ValueError, match=r"add: shapes \(3,\) and \(4,\)"):
            x + nd4j.ones(4)
        x += 1
    assert_same(x, [2.0, 2, 2])


def test_an_exception_loses_none_of_the_earlier_calls() -> None:
    x = nd4j.zeros(2)
    with pytest.raises(KeyError), nd4j.grid(), nd4j.grid():
        x += 1
        raise KeyError
    assert [each.ops for each in passes()] == [["add"]]
    assert_same(x, [1.0, 1])


@pytest.mark.parametrize(
    ("limit", "error"), [(0, ValueError), (-1, ValueError), (2**63, ValueError), (1.5, TypeError)]
)
def test_a_bad_limit_is_refused(limit: Any, error: type[Exception]) -> None:
    with pytest.raises(error):
        nd4j.grid(max_freed_bytes=limit)


@pytest.mark.parametrize("length", [1, 100, 100_000])
def test_only_the_arrays_that_still_have_a_name_are_written(length: int) -> None:
    x = nd4j.arange(float(length))
    (x * 2 + 1) * x  # leaves buffers to be recycled
    with nd4j.grid():
        held = x * 2
        y = nd4j.where(x > -1, (held + 1) * x, x) - nd4j.ones(length)
        nd4j.exp(x)
    assert [each.writes for each in passes()] == [2]
    values = np.arange(float(length))
    assert_same(held, values * 2)
    assert_same(y, (values * 2 + 1) * values - 1)


def test_an_input_may_die_and_its_size_be_asked_for_again() -> None:
    x = nd4j.full(50, 3.0)
    with nd4j.grid():
        y = x + 1
        del x
        others = [nd4j.full(50, 9.0) for _ in range(6)]
    assert_same(y + others[0], np.full(50, 13.0))


def test_a_long_block_holds_bounded_memory() -> None:
    x = nd4j.zeros(1000)
    before = nd4j.memory_stats().live_bytes
    with nd4j.grid(max_freed_bytes=100_000):
        for _ in range(300):
            x = x + 1
            assert nd4j.memory_stats().live_bytes - before < 130_000
    assert_same(x, np.full(1000, 300.0))


def test_numpy_may_refill_a_buffer_after_the_call() -> None:
    buffer = np.arange(3.0)
    with nd4j.grid():
        y = nd4j.asarray(buffer) + 1
        buffer[:] = 50
    assert_same(y, [1.0, 2, 3])


def test_ops_on_an_export_run_at_once_while_it_lives() -> None:
    x = nd4j.zeros(3)
    with nd4j.grid():
        x += 1
        exported = np.asarray(x[1:])
        x += 1
        assert exported.tolist() == [2, 2]
        y = x * 10
        exported[:] = 0
        del exported
        ran = len(passes())
        x += 1
        nd4j.commit()
        assert len(passes()) == ran + 1
    assert_same(x + y, [23.0, 21, 21])


def test_queue_shared_fuses_ops_on_numpys_memory() -> None:
    buffer = np.arange(3.0)
    x = nd4j.asarray(buffer)
    with nd4j.grid():
        with nd4j.grid(queue_shared=True):
            x *= 2
            x += 1
            assert buffer.tolist() == [0, 1, 2]
        assert buffer.tolist() == [1, 3, 5]
    assert [each.ops for each in passes()] == [["multiply", "add"]]


@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_shared_buffer_may_die_with_ops_queued_on_it(elsewhere: bool) -> None:
    # So large that it is unmapped, and a late read would fault.
    buffer = np.full(5_000_000, 2.0)
    alive, arrays = weakref.ref(buffer), [nd4j.asarray(buffer[:4])]
    del buffer
    with nd4j.grid(queue_shared=True), ThreadPoolExecutor(1) as pool:
        y = arrays[0] * 3
        if elsewhere:
            pool.submit(arrays.clear).result()
        arrays.clear()
        assert alive() is None
        z = y + np.full(4, 1.0) + nd4j.asarray([1.0, 2, 3, 4])
    assert_same(z, [8.0, 9, 10, 11])


def test_another_thread_reads_finished_values_and_is_not_in_the_block() -> None:
    with ThreadPoolExecutor(1) as pool, nd4j.grid():
        x = nd4j.ones(3) * 4
        y = pool.submit(lambda: x + 1).result()
        x += 1
        assert pool.submit(x.tolist).result() == [5, 5, 5]
        assert pool.submit(nd4j.grid_report).result() == ""
    assert_same(y, [5.0, 5, 5])


def test_many_threads_may_share_one_decorated_function_and_its_input() -> None:
    weights, start = nd4j.arange(100.0), threading.Barrier(6)

    @nd4j.grid()
    def step(x: nd4j.Array) -> nd4j.Array:
        return (x + weights) * 2 - x - weights

    def work(seed: int) -> nd4j.Array:
        start.wait()
        x = nd4j.full(100, float(seed))
        for _ in range(100):
            x = step(x) + 0
        return x

    with ThreadPoolExecutor(6) as pool:
        for seed, x in enumerate(pool.map(work, range(6))):
            assert_same(x, seed + 100 * np.arange(100.0))


def test_the_interpreter_may_exit_inside_a_block() -> None:
    code = """
        import numpy, nd4j
        nd4j.grid(queue_shared=True).__enter__()
        x = nd4j.asarray(numpy.ones(5_000_000), device="cpu")
        y = x * 2 + 1
        x += y
        print(nd4j.grid_report("cpu") == "")
    """
    assert output_of(code) == "True"


def test_dropouts_draw_what_they_draw_without_a_grid() -> None:
    def masked() -> nd4j.Array:
        rng, x = nd4j.random.default_rng(7), nd4j.ones((30, 7), dtype=np.float32)
        rng.dropout(x, keep=0.5)
        return rng.dropout(rng.dropout(x * 2, keep=0.8).T, keep=0.6) + rng.random((7, 30))

    assert_same(nd4j.grid()(masked)(), masked().numpy())


@pytest.mark.parametrize("shape", [(64, 48, 100), (31, 57, 3)])
@pytest.mark.parametrize("order", ["C", "F"])
def test_the_peaks_code_reads_its_maps_three_times(shape: Any, order: str) -> None:
    maps, planted = demo["planted_maps"](shape)
    eager, queued = nd4j.copy(maps, order), nd4j.copy(maps, order)
    demo["peaks"](nd4j, eager)
    with nd4j.grid():
        found = demo["peaks"](nd4j, queued)
    whole = [each for each in passes() if each.elements == maps.size and each.writes]
    np.testing.assert_array_equal(found, planted)
    assert_same(queued, eager.numpy())
    if order == "C":
        assert [each.ops[-1] for each in whole] == ["min", "sum", "argmax"]
        assert [each.writes for each in whole] == [1, 2, 2]


def test_a_generator_may_leave_its_block_inside_a_later_one() -> None:
    def suspended() -> Iterator[None]:
        with nd4j.grid(max_freed_bytes=1):
            yield

    x, generator = nd4j.zeros(4), suspended()
    next(generator)
    with nd4j.grid():
        next(generator, None)
        y = (x + 1) * 2 + 3
    assert [each.ops for each in passes()] == [["add", "multiply", "add"]]
    assert_same(y, [5.0] * 4)


def test_a_loop_in_one_block_reuses_the_temporaries_that_it_stores() -> None:
    y = nd4j.zeros(1 << 17, dtype=np.float32)
    before = most = nd4j.memory_stats(y.device).live_bytes
    with nd4j.grid():
        for _ in range(40):
            y = y - y.mean() + 1
            most = max(most, nd4j.memory_stats(y.device).live_bytes)
    assert most - before < 12 * y.nbytes
    report = nd4j.grid_report(y.device)
    assert "because large chains were cut" in report
    assert "too much memory" not in report
    assert_same(y, np.ones(y.shape, np.float32))
