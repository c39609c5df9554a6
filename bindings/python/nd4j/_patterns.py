"""New arrays with a pattern: diagonals, triangles, evenly spaced points and coordinate grids."""

from __future__ import annotations

import math
import operator
from typing import TYPE_CHECKING, SupportsFloat

import numpy as np

from ._conversion import astype, operand
from ._copying import fill
from ._creation import arange, empty, zeros
from ._dtypes import pack_scalar
from ._elementwise import where
from ._functions import floor
from ._indexing import assign
from ._inspection import isdtype
from ._manipulation import broadcast_arrays, diagonal, diagonal_view, reshape

if TYPE_CHECKING:
    from numpy.typing import DTypeLike

    from ._array import Array, Operand

__all__ = ["diag", "eye", "identity", "linspace", "meshgrid", "tril", "triu"]


def eye(
    n_rows: int,
    n_cols: int | None = None,
    /,
    k: int = 0,
    dtype: DTypeLike | None = None,
    order: str = "C",
    *,
    device: str | None = None,
) -> Array:
    """Return a matrix of zeros with ones on a diagonal. A positive k is above the main one."""
    z = zeros((n_rows, n_rows if n_cols is None else n_cols), dtype, order, device=device)
    fill(diagonal_view(z, k), 1)
    return z


def identity(n: int, dtype: DTypeLike | None = None, *, device: str | None = None) -> Array:
    """Return the identity matrix."""
    return eye(n, dtype=dtype, device=device)


def diag(x: Operand, /, k: int = 0) -> Array:
    """Return a matrix with a vector on its diagonal k, or that diagonal of a matrix."""
    x = operand(x)
    if x.ndim == 2:
        return diagonal(x, k)
    if x.ndim != 1:
        raise ValueError(f"diag: shape {x.shape} is neither a vector's nor a matrix's")
    z = zeros([x.size + abs(k)] * 2, x.dtype, device=x.device)
    assign(diagonal_view(z, k), x)
    return z


def linspace(
    start: SupportsFloat,
    stop: SupportsFloat,
    /,
    num: int = 50,
    endpoint: bool = True,
    *,
    dtype: DTypeLike | None = None,
    device: str | None = None,
) -> Array:
    """Return `num` evenly spaced points from start to stop, which `endpoint=False` leaves out.

    They are found in float64, the default dtype. An integer dtype rounds them down.
    """
    if operator.index(num) < 0:
        raise ValueError(f"linspace: the number of points is {num}, which is negative")
    if dtype is not None and not isdtype(dtype, "real floating"):
        points = linspace(start, stop, num, endpoint, device=device)
        return astype(floor(points) if isdtype(dtype, "integral") else points, dtype)
    first, last = float(start), float(stop)
    if math.isinf(last - first) and math.isfinite(first) and math.isfinite(last):
        halves = linspace(first / 2, last / 2, num, endpoint, device=device)
        return astype(halves * 2, dtype or np.float64, copy=False)
    z = empty(num, dtype, device=device)
    step = (last - first) / max(num - bool(endpoint), 1)
    sequence = (pack_scalar(first), pack_scalar(step))
    z._layout.backend.call("nd4j_exec_arange", None, *sequence, z._pointer, z._layout.info)
    if endpoint and num > 1:
        z[-1] = last
    return z


def meshgrid(
    *arrays: Operand, indexing: str = "xy", sparse: bool = False, copy: bool = True
) -> tuple[Array, ...]:
    """Return, for each vector, its coordinate at every point of the grid that they all span.

    Vector i runs along axis i, but "xy" swaps the first two axes, where "ij" does not. `sparse`
    leaves the other axes with extent 1, and `copy=False` gives views.
    """
    if indexing not in ("xy", "ij"):
        raise ValueError(f"meshgrid: indexing must be 'xy' or 'ij', not {indexing!r}")
    axes = list(range(len(arrays)))
    if indexing == "xy":
        axes[:2] = axes[:2][::-1]
    lines = tuple(
        reshape(x, [-1 if axis == own else 1 for axis in range(len(arrays))])
        for x, own in zip(arrays, axes, strict=True)
    )
    grids = lines if sparse else broadcast_arrays(*lines)
    return tuple(x.copy() for x in grids) if copy else grids


def _offsets(name: str, x: Array, k: int) -> tuple[Array, Array]:
    """Return, to compare, each row's column on diagonal k and each column's own number."""
    if x.ndim == 0:
        raise ValueError(f"{name}: an array of rank 0 has no triangle")
    # An empty array has nothing to compare, and its other axis may be too long to number.
    rows, columns = (x.shape * 2)[-2:] if x.size or x.ndim == 1 else (1, 1)
    k = min(max(operator.index(k), -rows), columns)
    return arange(k, rows + k, device=x.device)[:, None], arange(columns, device=x.device)


def tril(x: Operand, /, k: int = 0) -> Array:
    """Return a copy with zeros above diagonal k of the last two axes."""
    x = operand(x)
    on_diagonal, column = _offsets("tril", x, k)
    return where(column <= on_diagonal, x, False)


def triu(x: Operand, /, k: int = 0) -> Array:
    """Return a copy with zeros below diagonal k of the last two axes."""
    x = operand(x)
    on_diagonal, column = _offsets("triu", x, k)
    return where(column >= on_diagonal, x, False)
