"""The float transforms that NumPy lacks, on arrays of long doubles, with default parameters."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

_ROOT_TWO = np.sqrt(np.longdouble(2))
_SELU_SCALE, _SELU_ALPHA = 1.0507009873554805, 1.6732632423543772

_erf, _erfc = (np.vectorize(function, [np.longdouble]) for function in (math.erf, math.erfc))


def _sigmoid(x: Any) -> Any:
    return 1 / (1 + np.exp(-x))


def _density(x: Any) -> Any:
    return np.exp(-x * x / 2) / np.sqrt(2 * np.longdouble(np.pi))


def _normal_below(x: Any) -> Any:
    """erfc would magnify the rounding of its argument, so a step of Taylor's series undoes that."""
    rounded = (x / _ROOT_TWO).astype(np.float64)
    return _erfc(-rounded) / 2 + _weighted(x - rounded * _ROOT_TWO, _density(x))


def _weighted(x: Any, weight: Any) -> Any:
    return np.where(weight == 0, 0, x * weight)


def _step(x: Any, condition: Any, inside: float, outside: float) -> Any:
    return np.where(np.isnan(x), x, np.where(condition, inside, outside))


FLOAT_FORMULAS: dict[str, Callable[[Any], Any]] = {
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "erf": _erf,
    "erfc": _erfc,
    "sigmoid": _sigmoid,
    "relu_derivative": lambda x: _step(x, x > 0, 1, 0),
    "leaky_relu": lambda x: np.where(x > 0, x, 0.01 * x),
    "leaky_relu_derivative": lambda x: _step(x, x > 0, 1, 0.01),
    "elu": lambda x: np.where(x > 0, x, np.expm1(x)),
    "elu_derivative": lambda x: np.where(x > 0, 1, np.exp(x)),
    "selu": lambda x: _SELU_SCALE * np.where(x > 0, x, _SELU_ALPHA * np.expm1(x)),
    "selu_derivative": lambda x: _SELU_SCALE * np.where(x > 0, 1, _SELU_ALPHA * np.exp(x)),
    "gelu": lambda x: _weighted(x, _normal_below(x)),
    "gelu_derivative": lambda x: _normal_below(x) + _weighted(x, _density(x)),
    "softplus": lambda x: np.logaddexp(x, 0),
    "softplus_derivative": _sigmoid,
    "softsign": lambda x: np.where(np.isinf(x), np.sign(x), x / (1 + abs(x))),
    "softsign_derivative": lambda x: (1 + abs(x)) ** -2,
    "swish": lambda x: _weighted(x, _sigmoid(x)),
    "swish_derivative": lambda x: _sigmoid(x) + _weighted(x, _sigmoid(x) * _sigmoid(-x)),
    "hard_tanh": lambda x: np.clip(x, -1, 1),
    "hard_tanh_derivative": lambda x: _step(x, abs(x) < 1, 1, 0),
    "hard_sigmoid": lambda x: np.clip((2 * x + 5) / 10, 0, 1),
    "hard_sigmoid_derivative": lambda x: _step(x, abs(x) < 2.5, 0.2, 0),
}

# Sums of terms of both signs, which near their zeros are accurate beside 1 and not beside the sum.
CANCELLING = {"logaddexp", "gelu_derivative", "swish_derivative"}
