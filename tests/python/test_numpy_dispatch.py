"""NumPy's functions and ufuncs on nd4j arrays: NumPy's answers, computed here."""

import re
from typing import Any

import numpy as np
import pytest

import nd4j
from nd4j._numpy_functions import FUNCTIONS
from nd4j._numpy_ufuncs import UFUNCS
from numpy_calls import assert_agrees, calls, operands

# These give nd4j arrays, or Python values as NumPy does.
HERE = """
np.sum(a); np.sum(a, 1); np.sum(a=a, axis=(0, 1)); np.sum(i, 0, np.int8, None, True)
np.sum(a, keepdims=np._NoValue, where=True); np.sum(a, 0, None, row); np.prod(i, axis=1)
np.mean(i, 0); np.max(a, 0, None, True); np.min(a); np.amax(a, 1); np.amin(a, axis=-1); np.any(b, 0)
np.all(b); np.argmax(a); np.argmin(a, 1, keepdims=True); np.count_nonzero(i, 0)
np.var(a, 1, None, None, 1); np.std(a, ddof=1); np.std(a, correction=1); np.nansum(n, 0)
np.nanprod(n); np.nanmean(n, 1); np.nanmax(n); np.nanmin(n, 0); np.nanvar(n, ddof=1)
np.nanstd(n, 1); np.nanargmax(n, 1); np.nanargmin(n); np.nan_to_num(n, nan=2.0); np.cumsum(a)
np.cumsum(a, 1, out=a); np.cumprod(i, 0, float); np.cumulative_prod(v)
np.cumulative_sum(a, axis=1, include_initial=True); np.diff(a, 2); np.diff(v, prepend=0)
np.reshape(a, (2, 6), "F"); np.ravel(a); np.ravel(a, "F"); np.transpose(a)
np.permute_dims(a, (1, 0)); np.matrix_transpose(a); np.swapaxes(a, 0, 1); np.moveaxis(a, 0, -1)
np.squeeze(a[:1]); np.flip(a); np.flip(m=a, axis=1); np.expand_dims(a, (0, 2))
np.broadcast_to(v, (2, 4), subok=True); np.broadcast_arrays(a, v); np.atleast_1d(a[0, 0])
np.atleast_2d(v, a); np.atleast_3d(a); np.concatenate([a, i]); np.concatenate((a, a), 1)
np.concat([a, v], axis=None); np.stack([a, a], -1); np.vstack([a, v]); np.hstack((v, v))
np.dstack([a, a]); np.column_stack([v, v]); np.append(a, v); np.split(a, 2, 1); np.array_split(v, 3)
np.unstack(a, axis=1); np.tile(v, (2, 2)); np.roll(a, 1); np.roll(a, -1, 0); np.repeat(a, 2)
np.repeat(a, [1, 0, 2], 0); np.meshgrid(v, v, indexing="ij"); np.tril(a); np.triu(a, 1); np.diag(v)
np.diagonal(a, 1); np.trace(a); np.copy(a); np.copy(a, "F"); np.astype(a, np.float32)
np.result_type(i, np.float16); np.round(a); np.around(a, 1); np.clip(a, -0.5, 0.5)
np.clip(i, None, 3); np.clip(i, 0.5, 2.5); np.clip(a, min=0); np.clip(a, a_min=v, a_max=9, out=a)
np.where(b, a, 0); np.where(b); np.nonzero(i); np.flatnonzero(b); np.dot(a, v); np.inner(a, a)
np.argwhere(i)
np.outer(v, v); np.tensordot(a, a); np.tensordot(a, a, ([0], [0])); np.sort(a); np.sort(a, None)
np.argsort(i, 0, "stable"); np.searchsorted(np.sort(v), a, "right"); np.unique(i)
np.unique(i, return_counts=True); np.unique(i, True, True); np.unique_counts(i); np.unique_all(i)
np.unique_inverse(i); np.sort(np.unique_values(i)); np.take(a, k); np.take(a, k, 1)
np.take_along_axis(a, np.argsort(a), 1); np.unravel_index(k, (2, 2))
np.ravel_multi_index((k, k), (3, 3)); np.isclose(a, i, 0.5); np.allclose(a, a); np.array_equal(n, n)
np.array_equal(n, n, True); np.zeros_like(a); np.ones_like(a, int, shape=(2,)); np.full_like(i, 7)
np.empty_like(a)[:0]; np.zeros(3, like=a); np.ones((2, 2), int, like=a); np.empty(0, like=a)
np.full(2, 1.5, like=a); np.arange(1, 9, 3, like=a); np.eye(2, 3, 1, like=a); np.identity(2, like=a)
np.asarray([1, 2], like=a); np.asanyarray([1], float, like=a); np.array(a, like=a).__iadd__(1)
np.shape(a); np.ndim(a=a); np.size(a, 1); np.iscomplexobj(a); np.isrealobj(a); np.can_cast(i, "f4")
np.add(a, 1, row[None] * a); np.add(a, v, out=a); np.exp(a, out=(a,)); np.power(a, 2)
np.absolute(i); np.multiply(a, 2, dtype=None, where=True, casting="same_kind"); np.divmod(i, 3)
np.matmul(a, v); np.less(np.float32(0), a); np.add(np.ones(4), a); np.vecdot(a, a, axis=0)
np.add(i, i, dtype=np.int8); np.divide(i, v, dtype="f4"); np.sqrt(i, out=a, dtype=float)
np.array(v, ndmin=3, like=a); np.array([], ndmin=2, like=a); np.array(a, ndmin=1, like=a)
np.unique(i, axis=0); np.isin(i, k); np.isin(i, k, invert=True)
np.add.reduce(a); np.multiply.reduce(i, 1, keepdims=True); np.maximum.reduce(a, None)
np.minimum.reduce(a, out=row); np.logical_and.reduce(b); np.logical_or.reduce(i, (0, 1))
np.add.accumulate(a); np.multiply.accumulate(i, 1); np.subtract.outer(a, v); np.add.outer(i, 2)
np.add.at(a, k, 1); np.add.at(v, [0, 0, -1], v[:3]); np.maximum.at(a, k, v); np.minimum.at(i, k, 0)
np.clip(i, k[:1], 4); np.clip(i, np.int64(1), None); np.clip(a.astype("f4"), max=v)
np.clip(b, 0, 1); np.clip(i.astype("u1"), -5, 300); np.clip(i.astype("i1"), [300], None)
np.sum(i.astype("f2") * 12000, 0, out=row); np.prod(i * 10**8 + 1, 0, out=row)
np.nansum(i.astype("f2") * 12000, 0, out=row); np.mean(a.astype("f4"), 0, out=row)
np.mean(i, 0, out=row); np.cumprod(i * 10**8 + 1, 1, out=a); np.ravel(a[:, 0]).fill(0)
np.multiply.reduce(i * 10**8 + 1, out=row); np.add.accumulate(i.astype("f2") * 12000, out=a)
np.ravel(a).fill(0); np.ravel(v[::-1]).fill(0); np.ravel(a.T, "F").fill(0)
"""


@pytest.mark.parametrize("call", calls(HERE))
def test_a_call_runs_here(call: str, monkeypatch: pytest.MonkeyPatch) -> None:
    for module in ("functions", "ufuncs"):
        monkeypatch.delattr(f"nd4j._numpy_{module}.in_numpy")
    assert_agrees(call, is_ours=True)


def test_the_table_covers_every_listed_function() -> None:
    assert FUNCTIONS - set(re.findall(r"np\.(\w+)\(", HERE)) == set()


@pytest.mark.parametrize("ufunc", UFUNCS, ids=UFUNCS.get)
def test_a_ufunc_runs_here(ufunc: np.ufunc) -> None:
    operand = "a[:, 1:]" if any(kinds.startswith("d") for kinds in ufunc.types) else "i"
    assert_agrees(f"np.{ufunc.__name__}(*[{operand}, {operand}[::-1]][:{ufunc.nin}])", True)


@pytest.mark.parametrize(
    ("call", "error"),
    [
        ("np.sum(a, 2)", np.exceptions.AxisError),
        ("np.add(a, k)", ValueError),
        ("np.add(a, 1, out=i)", TypeError),
        ("np.add(a, a, dtype=int)", TypeError),
        ("np.add(i, 0.5, dtype=int)", TypeError),
        ("np.divide(i, i, dtype=int)", TypeError),
        ("np.take(v, [4])", IndexError),
        ("np.add.accumulate(a[0, 0])", TypeError),
        ("np.add.accumulate(a, None)", ValueError),
        ("np.clip(a, 0, 1, min=0)", ValueError),
        ("np.where(b, a)", ValueError),
    ],
)
def test_numpys_refusals_stand(call: str, error: type[Exception]) -> None:
    for convert in (np.asarray, nd4j.asarray):
        with pytest.raises(error):
            eval(call, {"np": np} | {name: convert(x) for name, x in operands().items()})


def test_a_structured_array_like_ours_is_refused() -> None:
    with pytest.raises(TypeError, match="'vals'"):
        np.empty_like(nd4j.ones(2), shape=(2,), dtype=[("vals", "f8"), ("arg", "i8")])


def test_another_array_type_gets_its_turn() -> None:
    class Other:
        def __array_ufunc__(self, _: object, __: str, x: object, *___: object, **____: Any) -> Any:
            return x

        def __array_function__(self, _: object, __: object, args: Any, ___: object) -> Any:
            return args[0][0]

    x = nd4j.ones(2)
    assert np.add(x, Other()) is np.negative(x, out=Other()) is np.stack([x, Other()]) is x
