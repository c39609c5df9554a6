"""nd4j arrays as the chunks of `dask.array`, against NumPy on the whole array."""

from collections.abc import Callable, Iterator
from typing import Any

import dask
import dask.array as da
import numpy as np
import pytest
from dask.base import tokenize
from dask.sizeof import sizeof

import nd4j
from interpreter import output_of

HOST = np.random.default_rng(0).random((12, 10))

# `x` is chunked along both axes, and `whole` is the same values in one piece.
EXPRESSIONS = """
    x; x * x - x / 2; x + whole; whole * x; np.add(whole, x); x > 0.5; np.exp(x); x.astype("f4")
    np.where(x > 0.5, x, 0); x - x.mean(0); x / x.max(); x.T; x[2:9, ::2]; x[3]; x[3, 4]; x[::-1]
    x[[1, 7, 3]]; x[:, [9, 0]]; x[x.argmax(0)]; x[None]; x.reshape(-1); x.reshape(3, 4, 10)
    np.concatenate([x, x]); np.concatenate([x, whole], 1); np.stack([x, x]); np.roll(x, 3, 0)
    x @ x.T; x @ whole.T; whole @ x.T; x @ x[0]; x.dot(x.T); np.tensordot(x, x, 2); x.cumsum(0)
    np.ones_like(x); np.diff(x); np.tril(x); np.pad(x, 1); x.std(ddof=1); (x > 0.5).sum()
    (x * 9).astype("i4").var(0); x.astype("f4").mean(1, keepdims=True); x.clip(0.2, 0.8); x.round(2)
    np.isin(x, whole[0]); np.arctan2(x, whole)
"""
REDUCTIONS = """
    sum prod mean var std min max any all argmin argmax
    nansum nanprod nanmean nanvar nanstd nanmin nanmax nanargmin nanargmax
"""


@pytest.fixture(autouse=True)
def _on_this_thread() -> Iterator[None]:
    with dask.config.set(scheduler="sync", split_every=2):
        yield


def chunked(host: np.ndarray = HOST) -> Any:
    return da.from_array(nd4j.asarray(host, copy=True), (5, 4))


def assert_stays_here(lazy: Any, expected: Any) -> None:
    kept = lazy.persist()
    result = kept.compute()
    assert {type(each) for each in (lazy._meta, result, *kept.dask.values())} == {nd4j.Array}
    np.testing.assert_allclose(result.numpy(), np.asarray(expected), rtol=1e-6, strict=True)


@pytest.mark.parametrize("expression", EXPRESSIONS.strip().replace("\n   ", ";").split("; "))
def test_everyday_expressions(expression: str) -> None:
    lazy = eval(expression, {"np": np, "x": chunked(), "whole": nd4j.asarray(HOST)})
    assert_stays_here(lazy, eval(expression, {"np": np, "x": HOST, "whole": HOST}))


@pytest.mark.parametrize("axis", [None, 0, 1])
@pytest.mark.parametrize("name", REDUCTIONS.split())
def test_reductions_over_split_axes(name: str, axis: int | None) -> None:
    host = np.where(HOST < 0.1, np.nan if "nan" in name else 0, HOST)
    assert_stays_here(getattr(da, name)(chunked(host), axis), getattr(np, name)(host, axis))


def test_rechunking_and_functions_of_blocks() -> None:
    x = chunked()
    assert_stays_here(x.rechunk((7, 3)), HOST)
    assert_stays_here(x.map_blocks(nd4j.tanh), np.tanh(HOST))
    assert_stays_here(da.from_array(HOST, 5).map_blocks(nd4j.asarray), HOST)
    shifted = x.map_overlap(lambda block: nd4j.roll(block, 1, axis=0), 1, boundary="periodic")
    assert_stays_here(shifted, np.roll(HOST, 1, axis=0))


def test_assignment_leaves_the_source_alone() -> None:
    source, expected = chunked().persist(), HOST.copy()
    x = source.copy()
    for each in x, expected:
        each[2:7, 1] = 5
        each[each < 0.5] = 0
    assert_stays_here(x, expected)
    assert_stays_here(source, HOST)


def test_the_threaded_scheduler() -> None:
    x = chunked()
    result = (x @ x.T).var(0).compute(scheduler="threads", num_workers=4)
    np.testing.assert_allclose(result.numpy(), (HOST @ HOST.T).var(0))


@pytest.mark.parametrize(
    "function", [lambda x: da.median(x, 0), lambda x: da.percentile(x[0], 50), lambda x: x.topk(2)]
)
def test_what_nd4j_lacks_runs_in_numpy(function: Callable[[Any], Any]) -> None:
    expected = function(da.from_array(HOST, (5, 4))).compute()
    np.testing.assert_allclose(np.asarray(function(chunked()).compute()), expected)


@pytest.mark.parametrize("part", [lambda x: x[:8], lambda x: x.rechunk((8, -1))])
def test_dask_counts_all_the_memory_that_a_chunk_holds(part: Callable[[Any], Any]) -> None:
    x = da.from_array(nd4j.ones((256, 1024)), -1) + 1
    for chunk in part(x).persist().dask.values():
        assert chunk._memory.size <= sizeof(chunk) < chunk._memory.size + 1024


def test_tokens_follow_the_values() -> None:
    x = nd4j.asarray(HOST[:10], copy=True)
    before = tokenize(x, ensure_deterministic=True)
    assert tokenize(x.copy()) == before
    others = [x.T, x[::-1], x.reshape(4, 25), x.astype("f4"), x.astype("bfloat16"), x.numpy()]
    tokens = {before, *map(tokenize, others)}
    x[3, 3] = 2
    assert len(tokens | {tokenize(x)}) == len(others) + 2


@pytest.mark.parametrize("imports", ["nd4j, dask.array", "dask.array, nd4j"])
def test_either_may_be_imported_first(imports: str) -> None:
    code = f"""
        import {imports}
        total = (dask.array.ones(3) + nd4j.ones(3)).compute(scheduler="sync")
        print(type(total) is nd4j.Array, total.tolist())
    """
    assert output_of(code) == "True [2.0, 2.0, 2.0]"
