"""The matrix product, as a function and as `@`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _array, _operators
from ._cache import recall, remember
from ._conversion import operand
from ._layout import Layout, infer
from ._library import PTR, Function, declare
from ._operands import checked_out, common_backend, new_array

if TYPE_CHECKING:
    from ._array import Array, Operand

__all__ = ["matmul"]

declare("nd4j_exec_matmul", PTR, PTR, PTR, PTR, PTR, PTR, PTR)
declare("nd4j_infer_matmul", PTR, PTR, PTR, PTR)


def product_plan(name: str, left: Layout, right: Layout) -> tuple[Function, Layout]:
    """Infer and cache the bare function and the result's layout for matmul, gemm, gemv or ger."""
    backend = common_backend(name, left, right)
    result = infer(backend, f"nd4j_infer_{name}", None, left.info, right.info)
    return remember((name, left, right), (backend.bare(f"nd4j_exec_{name}"), result))


def matmul(x1: Operand, x2: Operand, /, *, out: Array | None = None) -> Array:
    """Return the matrix product over the last two axes. The axes before them broadcast.

    A vector is a row on the left and a column on the right, and the result lacks that axis.
    """
    x = x1 if type(x1) is _array.Array else operand(x1)
    y = x2 if type(x2) is _array.Array else operand(x2)
    left, right = x._layout, y._layout
    run, result = recall(("matmul", left, right)) or product_plan("matmul", left, right)
    z = new_array(result) if out is None else checked_out("matmul", out, left)
    status = run(None, x._pointer, left.info, y._pointer, right.info, z._pointer, z._layout.info)
    if status:
        raise left.backend.error(status)
    return z


def forward(x: Array, other: Operand, /) -> Any:
    """Return `x @ other`. Another type, such as a sparse matrix, may run its own operator."""
    if type(other) is _array.Array or isinstance(other, _operators.HOST_OPERANDS):
        return matmul(x, other)
    return NotImplemented


def reflected(x: Array, other: Operand, /) -> Any:
    """Return `other @ x`."""
    if type(other) is _array.Array or isinstance(other, _operators.HOST_OPERANDS):
        return matmul(other, x)
    return NotImplemented


def in_place(x: Array, other: Operand, /) -> Array:
    """Run `x @= other`, whose product must have x's shape."""
    return matmul(x, other, out=x)
