"""Runs a call, given as text, on NumPy's arrays and on ours, and compares all that it changes."""

import collections
import re
from typing import Any

import numpy as np

import nd4j


def calls(table: str) -> list[str]:
    """Split a table at its semicolons and lines."""
    return re.split(r"; |\n", table.strip())


def operands() -> dict[str, np.ndarray]:
    """Return the arrays that a call may name."""
    rng = np.random.default_rng(0)
    a, i = rng.normal(size=(3, 4)), rng.integers(0, 6, (3, 4), np.int32)
    n, v, k = np.where(np.eye(3, 4), np.nan, a), rng.normal(size=4), np.array([2, 0, 2])
    return {"a": a, "i": i, "b": a > 0, "n": n, "v": v, "k": k, "row": np.zeros(4)}


def _assert_equal(got: Any, wanted: Any, is_ours: bool) -> None:
    if isinstance(wanted, (tuple, list)):
        assert isinstance(got, tuple) == isinstance(wanted, tuple)
        for pair in zip(got, wanted, strict=True):
            _assert_equal(*pair, is_ours)
    elif isinstance(wanted, (np.ndarray, np.generic)):
        assert type(got) is (nd4j.Array if is_ours else type(wanted))
        np.testing.assert_allclose(got.numpy() if is_ours else got, wanted, 1e-12, strict=True)
    else:
        assert (type(got), got) == (type(wanted), wanted)


def assert_agrees(call: str, is_ours: bool) -> None:
    """Require NumPy's result, in nd4j's arrays or in NumPy's, and its effect on the operands."""
    theirs = operands()
    ours = {name: nd4j.asarray(value, copy=True) for name, value in theirs.items()}
    modules = {"np": np, "collections": collections}
    _assert_equal(eval(call, modules | ours), eval(call, modules | theirs), is_ours)
    _assert_equal(list(ours.values()), list(theirs.values()), is_ours=True)
