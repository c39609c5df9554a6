"""The named elementwise functions: one line for each pairwise op and transform in the table."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from ._elementwise import pairwise, transform

if TYPE_CHECKING:
    from ._array import Array, Operand

__all__ = [
    "abs",
    "add",
    "bitwise_and",
    "bitwise_invert",
    "bitwise_left_shift",
    "bitwise_or",
    "bitwise_right_shift",
    "bitwise_xor",
    "ceil",
    "cos",
    "divide",
    "equal",
    "exp",
    "floor",
    "floor_divide",
    "greater",
    "greater_equal",
    "isfinite",
    "isinf",
    "isnan",
    "less",
    "less_equal",
    "log",
    "logical_and",
    "logical_not",
    "logical_or",
    "logical_xor",
    "maximum",
    "minimum",
    "multiply",
    "negative",
    "not_equal",
    "positive",
    "pow",
    "remainder",
    "round",
    "sigmoid",
    "sign",
    "sin",
    "sqrt",
    "square",
    "subtract",
    "tanh",
    "trunc",
]


class _Binary(Protocol):
    def __call__(self, x1: Operand, x2: Operand, /, *, out: Array | None = None) -> Array: ...


class _Unary(Protocol):
    def __call__(self, x: Operand, /, *, out: Array | None = None) -> Array: ...


_OUT = "With `out`, the result is cast to that array under the same_kind rule, and written there."


def _binary(name: str, summary: str) -> _Binary:
    def function(x1: Operand, x2: Operand, /, *, out: Array | None = None) -> Array:
        return pairwise(name, x1, x2, out)

    function.__name__ = function.__qualname__ = name
    function.__doc__ = f"{summary}\n\nThe operands broadcast, and either may be a scalar.\n{_OUT}"
    return function


def _unary(name: str, summary: str) -> _Unary:
    def function(x: Operand, /, *, out: Array | None = None) -> Array:
        return transform(name, x, out)

    function.__name__ = function.__qualname__ = name
    function.__doc__ = f"{summary}\n\n{_OUT}"
    return function


add = _binary("add", "Return x1 + x2.")
subtract = _binary("subtract", "Return x1 - x2.")
multiply = _binary("multiply", "Return x1 * x2.")
divide = _binary("divide", "Return x1 / x2, a float even for integers.")
floor_divide = _binary("floor_divide", "Return x1 // x2. An integer divided by zero gives 0.")
remainder = _binary("remainder", "Return x1 % x2, which has the sign of x2.")
pow = _binary(
    "pow",
    "Return x1 ** x2.\n\nFor integers, a negative scalar exponent is refused, and one in an array "
    "truncates the result.",
)
minimum = _binary("minimum", "Return the smaller of x1 and x2. NaN wins, and -0 is below +0.")
maximum = _binary("maximum", "Return the larger of x1 and x2. NaN wins, and +0 is above -0.")
equal = _binary("equal", "Return x1 == x2.")
not_equal = _binary("not_equal", "Return x1 != x2.")
less = _binary("less", "Return x1 < x2.")
less_equal = _binary("less_equal", "Return x1 <= x2.")
greater = _binary("greater", "Return x1 > x2.")
greater_equal = _binary("greater_equal", "Return x1 >= x2.")
logical_and = _binary("logical_and", "Return whether both x1 and x2 are non-zero.")
logical_or = _binary("logical_or", "Return whether x1 or x2 is non-zero.")
logical_xor = _binary("logical_xor", "Return whether exactly one of x1 and x2 is non-zero.")
bitwise_and = _binary("bitwise_and", "Return x1 & x2, for integers and bools.")
bitwise_or = _binary("bitwise_or", "Return x1 | x2, for integers and bools.")
bitwise_xor = _binary("bitwise_xor", "Return x1 ^ x2, for integers and bools.")
bitwise_left_shift = _binary("bitwise_left_shift", "Return x1 << x2, for integers.")
bitwise_right_shift = _binary("bitwise_right_shift", "Return x1 >> x2, keeping the sign.")

negative = _unary("negative", "Return -x.")
positive = _unary("positive", "Return +x, a copy.")
abs = _unary("abs", "Return the absolute value of each element.")
sign = _unary("sign", "Return -1, 0 or 1 by the sign of each element, and NaN for NaN.")
square = _unary("square", "Return x * x.")
sqrt = _unary("sqrt", "Return the square root of each element.")
exp = _unary("exp", "Return e to the power of each element.")
log = _unary("log", "Return the natural logarithm of each element.")
sin = _unary("sin", "Return the sine of each element, in radians.")
cos = _unary("cos", "Return the cosine of each element, in radians.")
tanh = _unary("tanh", "Return the hyperbolic tangent of each element.")
sigmoid = _unary("sigmoid", "Return 1 / (1 + exp(-x)), in the dtype that exp gives.")
floor = _unary("floor", "Round each element down.")
ceil = _unary("ceil", "Round each element up.")
trunc = _unary("trunc", "Round each element towards zero.")
round = _unary("round", "Round each element to the nearest integer, halves to even.")
isnan = _unary("isnan", "Return whether each element is NaN.")
isinf = _unary("isinf", "Return whether each element is an infinity.")
isfinite = _unary("isfinite", "Return whether each element is neither NaN nor an infinity.")
logical_not = _unary("logical_not", "Return whether each element is zero.")
bitwise_invert = _unary("bitwise_invert", "Return ~x, for integers and bools.")
