"""`__array_function__`: NumPy's functions, with NumPy's signatures, run here."""

from __future__ import annotations

import functools
import inspect
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from . import _array
from ._conversion import operand
from ._dtypes import SCALAR_TYPES
from ._numpy_calls import REFUSALS, add_in_dtype_of_out, in_numpy, ours
from ._promotion import result_type

if TYPE_CHECKING:
    from collections.abc import Collection

    from ._array import Array
    from ._library import Function

# The functions that mean the same here. Those that come through `like=` take its device.
_CREATING = frozenset({"arange", "array", "asanyarray", "asarray", "empty", "eye", "full"})
_CREATING |= {"identity", "ones", "zeros"}
_LIKE = frozenset({"empty_like", "full_like", "ones_like", "zeros_like"})
_OTHERS = """
    all allclose amax amin any append argmax argmin argsort argwhere around array_equal array_split
    astype atleast_1d atleast_2d atleast_3d broadcast_arrays broadcast_to clip column_stack
    concatenate copy count_nonzero cumprod cumsum cumulative_prod cumulative_sum diag diagonal diff
    dot dstack expand_dims flatnonzero flip hstack inner isclose isin matrix_transpose max mean
    meshgrid min moveaxis nan_to_num nanargmax nanargmin nanmax nanmean nanmin nanprod nanstd nansum
    nanvar nonzero outer prod ravel ravel_multi_index repeat reshape result_type roll round
    searchsorted sort split squeeze stack std sum swapaxes take take_along_axis tensordot tile trace
    transpose tril triu unique unique_all unique_counts unique_inverse unique_values unravel_index
    unstack var vstack where
"""
FUNCTIONS = _CREATING | _LIKE | frozenset(_OTHERS.split())

# These read no element, so they work on any device.
_OF_THE_LAYOUT = (np.can_cast, np.iscomplexobj, np.isrealobj, np.ndim, np.shape, np.size)

_OUR_NAMES = {
    "amax": "max",
    "amin": "min",
    "around": "round",
    "array": "asarray",
    "asanyarray": "asarray",
}

# Beside a default, the values of a parameter that ask for nothing more.
_NEUTRAL: dict[str, tuple[object, ...]] = {"subok": (False, True), "where": (True,)}

# NumPy writes these in C, and has not always published their signatures.
_SIGNATURES: dict[str, Function] = {
    "arange": lambda *bounds, dtype=None, device=None: None,
    "array": lambda object, dtype=None, *, copy=True, order="K", ndmin=0: None,
    "asanyarray": lambda a, dtype=None, order=None, *, device=None, copy=None: None,
    "asarray": lambda a, dtype=None, order=None, *, device=None, copy=None: None,
    "concatenate": lambda arrays, axis=0, out=None, *, dtype=None, casting="same_kind": None,
    "dot": lambda a, b, out=None: None,
    "empty": lambda shape, dtype=None, order="C", *, device=None: None,
    "empty_like": lambda prototype, dtype=None, order="K", subok=True, shape=None: None,
    "inner": lambda a, b: None,
    "ravel_multi_index": lambda multi_index, dims, mode="raise", order="C": None,
    "result_type": lambda *arrays_and_dtypes: None,
    "unravel_index": lambda indices, shape, order="C": None,
    "where": lambda *operands: None,
    "zeros": lambda shape, dtype=None, order="C", *, device=None: None,
}


class _Signature(NamedTuple):
    positional: tuple[str, ...]
    required: tuple[str, ...]
    defaults: dict[str, object]


@functools.cache
def _signature(name: str) -> _Signature:
    listed = inspect.signature(_SIGNATURES.get(name, getattr(np, name))).parameters.values()
    positional = [each for each in listed if each.kind <= each.POSITIONAL_OR_KEYWORD]
    return _Signature(
        tuple(each.name for each in positional),
        tuple(each.name for each in positional if each.default is each.empty),
        {each.name: each.default for each in listed if each.default is not each.empty},
    )


def _bound(name: str, args: Any, options: dict[str, Any]) -> tuple[list[Any], dict[str, Any]]:
    """Return the required arguments in order, and by name those that are not NumPy's defaults."""
    positional, required, defaults = _signature(name)
    given = dict(zip(positional, args, strict=False)) | options
    operands = [given.pop(key) for key in required if key in given]
    changed = {}
    for key, value in given.items():
        default = defaults.get(key, ...)
        is_plain = type(value) in (bool, int, float, str)
        if value is default or (is_plain and value in (default, *_NEUTRAL.get(key, ()))):
            continue
        changed[key] = value
    return [*operands, *args[len(positional) :]], changed


def _promoted(x: Any, *bounds: Any) -> Array:
    """Return x in the dtype that NumPy's clip gives, where the standard's keeps x's own."""
    typed = [b if isinstance(b, SCALAR_TYPES) else operand(b) for b in bounds if b is not None]
    array = operand(x)
    return array.astype(result_type(array, *typed), copy=False)


def _run(x: Array, name: str, operands: list[Any], options: dict[str, Any]) -> Any:
    if name == "clip":
        if options.keys() - {"out"} == {"a_min", "a_max"}:
            options["min"], options["max"] = options.pop("a_min"), options.pop("a_max")
        operands[0] = _promoted(operands[0], options.get("min"), options.get("max"))
    elif name in _CREATING:
        options.setdefault("device", x.device)
        if name == "array":
            options.setdefault("copy", True)
            rank = options.pop("ndmin", 0)
            made = ours("asarray")(*operands, **options)
            return made[(None,) * (rank - made.ndim)] if rank > made.ndim else made
        elif name == "eye":
            operands.append(options.pop("M", None))
    elif "out" in options:
        add_in_dtype_of_out(name, operands[0], options)
    return ours(_OUR_NAMES.get(name, name))(*operands, **options)


def _stand_in(value: object) -> object:
    if type(value) is not _array.Array:
        return value
    return np.broadcast_to(np.empty((), value.dtype), value.shape)


_NUMPYS_OWN = np.ndarray.__array_function__


def array_function(
    x: Array, function: Function, types: Collection[type], args: Any, options: dict[str, Any], /
) -> Any:
    """Run a NumPy function here, or where that cannot be, in NumPy on the shared memory."""
    for kind in types:
        if (
            kind is not _array.Array
            and getattr(kind, "__array_function__", None) is not _NUMPYS_OWN
        ):
            return NotImplemented
    name = function.__name__
    refusal: Exception = TypeError("nd4j has no such function")
    if name in FUNCTIONS and function is getattr(np, name):
        operands, changed = _bound(name, args, options)
        try:
            return _run(x, name, operands, changed)
        except REFUSALS as error:
            # Dask asks for a structured array like ours to learn that it must do without.
            if name in _LIKE and np.dtype(changed.get("dtype")).names is not None:
                raise
            refusal = error.with_traceback(None)  # which would hold this frame's arrays in a cycle
    elif function in _OF_THE_LAYOUT:
        return function(*map(_stand_in, args), **{k: _stand_in(v) for k, v in options.items()})
    # The function without its dispatch, which would come back for an array in another container.
    return in_numpy(x, name, refusal, getattr(function, "_implementation", function), args, options)
