"""NumPy's function for each reduction, and wide formulas where it lacks one or rounds too much."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np


def _widely(formula: Callable[..., Any], x: np.ndarray, axis: Any = None, **options: Any) -> Any:
    result = formula(x.astype(np.longdouble), axis, **options)
    return np.asarray(result).astype(x.dtype if x.dtype.kind == "f" else np.float64)


def _spread(function: Callable[..., Any], x: np.ndarray, axis: Any, **options: Any) -> Any:
    """NumPy gives infinity for a correction that leaves nothing of the count."""
    shifted = x - x.max(axis, keepdims=True, initial=-np.inf)
    count = np.ones(x.shape, int).sum(axis, keepdims=options.get("keepdims", False))
    return np.where(count > options.get("ddof", 0), function(shifted, axis, **options), np.nan)


_FORMULAS: dict[str, Callable[..., Any]] = {
    "norm1": lambda x, axis, **options: np.sum(abs(x), axis, **options),
    "norm2": lambda x, axis, **options: np.sqrt(np.sum(x * x, axis, **options)),
    "normmax": lambda x, axis, **options: np.max(abs(x), axis, initial=0, **options),
    "var": partial(_spread, np.var),
    "std": partial(_spread, np.std),
}


def _argamax(x: np.ndarray, axis: Any = None, **options: Any) -> Any:
    sizes = np.asarray(abs(x))
    return np.argmax(
        sizes.view(f"u{x.itemsize}") if x.dtype.kind == "i" else sizes, axis, **options
    )


def reduction(name: str) -> Callable[..., Any]:
    """Return the function that defines a reduction or a scan."""
    if name in _FORMULAS:
        return partial(_widely, _FORMULAS[name])
    return _argamax if name == "argamax" else getattr(np, name)
