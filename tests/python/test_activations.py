"""What the op table's tests leave out: parameters, the sign of NaN, and derivatives as slopes."""

import numpy as np
import pytest

import nd4j
from op_table import TRANSFORMS
from oracle import assert_same
from samples import FLOATS


@pytest.mark.parametrize("name", [name for name in TRANSFORMS if name.endswith("_derivative")])
def test_a_derivative_is_the_slope_of_its_function(name: str) -> None:
    function, step = getattr(nd4j, name.removesuffix("_derivative")), 1e-6
    x = nd4j.asarray(np.arange(-6.013, 6, 0.05))
    slope = (function(x + step) - function(x - step)) / (2 * step)
    np.testing.assert_allclose(getattr(nd4j, name)(x).numpy(), slope.numpy(), atol=1e-8)


def test_alpha() -> None:
    x = nd4j.asarray([-2.0, 0, 3])
    assert_same(nd4j.leaky_relu(x, 0.25), [-0.5, 0, 3])
    assert_same(nd4j.leaky_relu_derivative(x, alpha=np.float32(0.25)), [0.25, 0.25, 1])
    assert_same(nd4j.elu(x, 2), [2 * np.expm1(-2), 0, 3], ulps=4)
    assert nd4j.elu_derivative(x, 2, out=x) is x
    assert_same(x, [2 * np.exp(-2), 2, 1], ulps=4)
    with pytest.raises(ValueError, match="elu: alpha is nan"):
        nd4j.elu(x, np.nan)
    with pytest.raises(TypeError, match="not str"):
        nd4j.leaky_relu(x, "0.1")  # type: ignore[arg-type]


@pytest.mark.parametrize("dtype", FLOATS, ids=str)
def test_a_nan_has_a_sign(dtype: np.dtype) -> None:
    signs = nd4j.asarray(np.array([-1, 1], dtype))
    nans = nd4j.copysign(np.nan, signs)
    assert_same(nd4j.signbit(nans), [True, False])
    assert_same(nd4j.copysign(2, nans), np.array([-2, 2], dtype))


def test_real_numbers_as_complex_ones() -> None:
    host = np.int16([[1, -2, 3]])
    x = nd4j.asarray(host)
    for name in ("real", "imag", "conj"):
        assert_same(getattr(nd4j, name)(x), getattr(np, name)(host))
