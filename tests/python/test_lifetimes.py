"""Memory lives exactly as long as something uses it, and every cache is bounded."""

import gc
import weakref
from collections.abc import Iterator

import numpy as np
import pytest

import nd4j
from interpreter import output_of
from nd4j import _cache
from nd4j._layout import contiguous
from nd4j._operands import view

SMALL, LARGE = 256, 1 << 18


@pytest.fixture(autouse=True)
def _no_cycle_collector() -> Iterator[None]:
    gc.disable()
    nd4j.trim_memory()
    yield
    gc.enable()


def live_bytes() -> int:
    return nd4j.memory_stats().live_bytes


def test_a_large_buffer_goes_back_with_its_last_reference() -> None:
    before = live_bytes()
    x = nd4j.ones(LARGE) + 1
    part = x[::2].reshape(2, -1).T
    exported = np.asarray(part)[1:]
    del x, part
    assert 8 * LARGE <= live_bytes() - before < 16 * LARGE
    del exported
    assert live_bytes() == before


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_views_and_exports_keep_a_buffer_from_reuse(size: int) -> None:
    part, exported = nd4j.full(size, 1.0)[1:], nd4j.full(size, 2.0).numpy()
    others = [nd4j.full(size, 3.0 + i) for i in range(10)]
    assert (part.min(), part.max(), exported.min(), exported.max()) == (1, 1, 2, 2)
    assert [other[0].item() for other in others] == list(range(3, 13))


def test_a_shared_numpy_array_lives_as_long_as_its_views() -> None:
    host = np.arange(5.0)
    alive = weakref.ref(host)
    x = nd4j.asarray(host)[1:]
    del host
    assert alive() is not None
    del x
    assert alive() is None


def test_warm_small_ops_allocate_nothing() -> None:
    x = nd4j.ones(SMALL)

    def work() -> int:
        for _ in range(10):
            total = (x * 2 + x * x).sum()
        assert total == 3 * SMALL
        return nd4j.memory_stats().allocations

    assert work() == work()


def test_few_small_buffers_are_kept_and_trimming_frees_them() -> None:
    before = live_bytes()
    arrays = [nd4j.empty(SMALL) for _ in range(1000)]
    del arrays
    assert 0 < live_bytes() - before <= 4 * 8 * SMALL
    nd4j.trim_memory()
    assert (live_bytes(), nd4j.memory_stats().cached_bytes) == (before, 0)


def test_the_cache_limit_is_obeyed() -> None:
    limit = nd4j.memory_stats().cache_limit
    try:
        nd4j.set_cache_limit(2**33)
        nd4j.empty(LARGE)
        assert nd4j.memory_stats().cache_limit == 2**33
        assert nd4j.memory_stats().cached_bytes >= 8 * LARGE
        nd4j.set_cache_limit(0)
        assert nd4j.memory_stats().cached_bytes == 0
    finally:
        nd4j.set_cache_limit(limit)


def test_distinct_shapes_do_not_pile_up() -> None:
    x = nd4j.arange(_cache.CAPACITY)
    for length in range(_cache.CAPACITY):
        assert x[:length].sum() == length * (length - 1) // 2
    assert len(_cache._entries) <= _cache.CAPACITY


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_a_finaliser_in_a_dead_cycle_sees_live_memory(size: int) -> None:
    seen = []

    class Holder:
        def __init__(self, x: nd4j.Array) -> None:
            self.x, self.cycle = x, self

        def __del__(self) -> None:
            other = nd4j.zeros(size)
            seen.append((self.x.sum() + other.sum()).item())

    Holder(nd4j.ones(size))
    gc.collect()
    assert seen == [size]


def test_a_dead_cycle_frees_its_memory_unless_a_finaliser_keeps_the_array() -> None:
    kept = []

    class Holder:
        def __init__(self, dropped: nd4j.Array, revived: nd4j.Array) -> None:
            self.dropped, self.revived, self.cycle = dropped, revived, self

        def __del__(self) -> None:
            kept.append(self.revived)

    gc.collect()
    before = live_bytes()
    Holder(nd4j.zeros(LARGE), nd4j.ones(LARGE))
    gc.collect()
    assert live_bytes() - before == 8 * LARGE
    others = [nd4j.full(LARGE, 5.0) for _ in range(3)]
    assert kept[0].min() == kept[0].max() == 1
    del others
    kept.clear()
    nd4j.trim_memory()
    assert live_bytes() == before


def test_memory_outlives_the_start_of_interpreter_shutdown() -> None:
    code = """
        import nd4j

        class Last:
            def __del__(self):
                print(self.exported.item(-1))

        exported = nd4j.ones(1 << 20).numpy()
        last = Last()
        last.exported, last.cycle, last.small = exported, last, nd4j.ones(3)
    """
    assert output_of(code, ND4J_CACHE_LIMIT="0") == "1.0"


@pytest.mark.parametrize(("length", "offset"), [(5, 0), (4, 1), (1, -1)])
def test_a_view_outside_its_allocation_is_refused(length: int, offset: int) -> None:
    x = nd4j.asarray(np.zeros(4))
    with pytest.raises(ValueError, match="does not fit"):
        view(x, contiguous(x._layout.backend, x._layout.number, (length,), "C"), offset)
