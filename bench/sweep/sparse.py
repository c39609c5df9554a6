"""Sparse matrices whose entries are not spread evenly, beside SciPy's CSR."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bench.libraries import Library
from bench.rows import expect
from bench.sweep.points import Prepared

PATTERNS = ("banded", "power-law", "mostly-empty")
SIDE = 20_000


def _rows_and_columns(pattern: str, entries: int) -> tuple[NDArray[Any], NDArray[Any]]:
    rng = np.random.default_rng(1)
    if pattern == "banded":
        rows = np.arange(entries) * SIDE // entries
        return rows, (rows + np.arange(entries) % -(-entries // SIDE)) % SIDE
    if pattern == "power-law":
        rows = (SIDE ** rng.random(entries)).astype(np.int64) - 1
    else:
        rows = rng.choice(SIDE, SIDE // 100, replace=False)[rng.integers(0, SIDE // 100, entries)]
    return rows, rng.integers(0, SIDE, entries)


@dataclass(frozen=True)
class SparsePoint:
    pattern: str
    elements: int  # entries, before those in one place are merged
    columns: int  # of the dense operand
    dtype: str
    callers_per_core: int = 0

    @property
    def name(self) -> str:
        name = f"spmm/{self.dtype}/{self.pattern}/{self.elements}/n={self.columns}"
        return f"{name}/crowded" if self.callers_per_core else name

    def prepare(self, ours: Library, _: Library) -> Prepared:
        import scipy.sparse

        rng = np.random.default_rng(2)
        entries = (rng.random(self.elements), _rows_and_columns(self.pattern, self.elements))
        theirs = scipy.sparse.csr_array(entries, shape=(SIDE, SIDE)).astype(self.dtype)
        dense = rng.random((SIDE, self.columns)).astype(self.dtype)
        a, b = ours.xp.sparse.csr_array(theirs), ours.own(dense)
        check = partial(expect, wanted=theirs.astype(np.float64) @ dense, rtol=1e-4)
        return Prepared(lambda: a @ b, lambda: theirs @ dense, check)


def points() -> Iterator[SparsePoint]:
    choices = (PATTERNS, (1 << 16, 1 << 20), (1, 3, 17, 100), ("float32", "float64"))
    yield from itertools.starmap(SparsePoint, itertools.product(*choices))
    yield SparsePoint("power-law", 1 << 16, 17, "float32", callers_per_core=3)
