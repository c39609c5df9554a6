"""Elementwise functions into a new array."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import Any

import numpy as np

from bench.libraries import OURS, Library
from bench.rows import Entry, Row, Trial, expect
from bench.targets import Speedup

LENGTH = 1 << 20

# A function's path in the library's namespace, or else one that takes that and the inputs.
Form = str | Callable[..., Any]


@dataclass(frozen=True)
class Function:
    """What we call `name`, on `inputs` arrays from `low` to `high` and then the `scalars`."""

    name: str
    low: float
    high: float
    peers: dict[str, Form]
    oracle: Callable[..., Any]  # in float64
    inputs: int = 1
    scalars: tuple[float, ...] = ()


def standard(name: str, low: float, high: float, inputs: int = 1) -> Function:
    return Function(name, low, high, {"numpy": name, "torch": name}, getattr(np, name), inputs)


def special(name: str) -> Callable[[Any], Any]:
    def function(x: Any) -> Any:
        import scipy.special

        return getattr(scipy.special, name)(x)

    return function


def activation(name: str, torch: Form, oracle: Callable[..., Any]) -> Function:
    path = f"nn.functional.{torch}" if isinstance(torch, str) else torch
    return Function(name, -4, 4, {"torch": path}, oracle)


def backward(name: str, *arguments: object) -> Callable[[Any, Any], Any]:
    """PyTorch has derivatives only as products with a gradient, which here is a single 1."""
    return lambda xp, x: getattr(xp.ops.aten, name)(x.new_ones(()).expand_as(x), x, *arguments)


def elu(x: Any, alpha: float = 1) -> Any:
    return np.where(x > 0, x, alpha * np.expm1(x))


expit, ndtr = special("expit"), special("ndtr")

FUNCTIONS = [
    *(standard(name, -10, 10) for name in ("exp", "expm1", "sin", "tan", "atan", "sinh", "cosh")),
    *(standard(name, 0.01, 100) for name in ("log", "log1p", "log2", "log10", "reciprocal")),
    *(standard(name, -0.99, 0.99) for name in ("asin", "acos", "atanh", "signbit")),
    *(standard(name, 1, 5) for name in ("asinh", "acosh")),
    standard("tanh", -5, 5),
    *(standard(name, 0.1, 10, 2) for name in ("fmod", "logaddexp")),
    *(standard(name, -10, 10, 2) for name in ("atan2", "hypot", "copysign")),
    Function("nextafter", -10, 10, {"numpy": "nextafter", "torch": "nextafter"}, lambda x, y: x, 2),
    Function("clip", -4, 4, {"numpy": "clip", "torch": "clamp"}, np.clip, scalars=(-1, 2)),
    Function("rsqrt", 0.01, 100, {"torch": "rsqrt"}, lambda x: x**-0.5),
    Function("cube", -4, 4, {"torch": lambda xp, x: x**3}, lambda x: x**3),
    Function(
        "squared_difference",
        -4,
        4,
        {"torch": lambda xp, x, y: xp.nn.functional.mse_loss(x, y, reduction="none")},
        lambda x, y: (x - y) ** 2,
        2,
    ),
    *(
        Function(name, -3, 3, {"torch": name, "scipy": f"special.{name}"}, special(name))
        for name in ("erf", "erfc")
    ),
    Function("sigmoid", -10, 10, {"torch": "sigmoid", "scipy": "special.expit"}, expit),
    activation("relu", "relu", lambda x: np.maximum(x, 0)),
    activation("leaky_relu", "leaky_relu", lambda x: np.maximum(x, 0.01 * x)),
    activation("elu", "elu", elu),
    activation("selu", "selu", lambda x: 1.0507009873554805 * elu(x, 1.6732632423543772)),
    activation("gelu", "gelu", lambda x: x * ndtr(x)),
    activation("softplus", "softplus", lambda x: np.logaddexp(x, 0)),
    activation("softsign", "softsign", lambda x: x / (1 + abs(x))),
    activation("swish", "silu", lambda x: x * expit(x)),
    activation("hard_tanh", "hardtanh", lambda x: np.clip(x, -1, 1)),
    activation(
        "gelu_derivative",
        backward("gelu_backward"),
        lambda x: ndtr(x) + x * np.exp(-x * x / 2) / np.sqrt(2 * np.pi),
    ),
    activation(
        "swish_derivative", backward("silu_backward"), lambda x: expit(x) * (1 + x * expit(-x))
    ),
]


def trial(function: Function, dtype: str, library: Library) -> Trial:
    shape = (function.inputs, LENGTH)
    values = np.random.default_rng(1).uniform(function.low, function.high, shape).astype(dtype)
    wanted = function.oracle(*values.astype(np.float64), *function.scalars)
    form = function.peers.get(library.name, function.name)
    call = attrgetter(form)(library.xp) if isinstance(form, str) else partial(form, library.xp)
    # PyTorch's activations are accurate beside 1, and not beside a small result.
    tolerance = 16 * float(np.finfo(dtype).eps)
    check = partial(expect, wanted=wanted, rtol=tolerance, atol=tolerance)
    return Trial(partial(call, *map(library.own, values), *function.scalars), check)


def rows() -> Iterator[Row]:
    for dtype in ("float32", "float64"):
        for function in FUNCTIONS:
            prepare = partial(trial, function, dtype)
            entries = [Entry(library, prepare) for library in (OURS, *function.peers)]
            name = f"transform/{function.name}/{dtype}/2^20"
            yield Row(name, entries, [Speedup(1)], elements=LENGTH)
