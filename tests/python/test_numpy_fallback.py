"""What nd4j lacks still runs in NumPy, on the CPU's shared memory."""

import numpy as np
import pytest

import nd4j
from numpy_calls import assert_agrees, calls

# These give NumPy's arrays, unless they return an `out`.
IN_NUMPY = """
np.median(a); np.percentile(a, 30, axis=0); np.linalg.norm(a); np.linalg.trace(a); np.fft.fft(v)
np.einsum("ij,j", a, v); np.block([[a, a], [a, a]]); np.histogram(a, 3); np.pad(v, 1); np.cov(a)
np.sum(a, initial=1); np.sum(a, where=b); np.max(a, initial=9); np.sum(a, dtype=complex)
np.minimum.at(i, k, np.int64([2**63 - 1])); np.maximum.at(i, k, [9 - 2**40])
np.sum(a, 0, out=np.ones(4)); np.ravel(a, "A"); np.take(v, [5], mode="wrap")
np.concatenate([a, a], dtype="f4"); np.concatenate([v, np.ones(2, complex)])
np.zeros_like(a, complex); np.select(collections.deque([b]), [a]); np.copyto(a, v)
np.fill_diagonal(a, 0); np.tri(2, like=a); np.add(a, 1j); np.add(a, 1, dtype="f4")
np.add(a, 1, out=np.ones((3, 4))); np.modf(a); np.gcd(i, 4); np.add.reduce(a, initial=2)
np.subtract.reduce(a); np.maximum.accumulate(a); np.add.reduceat(v, [0, 2]); np.add.at(a, (k, k), 1)
np.add.at(a, b, 1); np.add.at(v, b[0], 1); np.multiply.at(v, k, 2); np.add.at(np.ones(4), k, 1)
"""


@pytest.mark.parametrize("call", calls(IN_NUMPY))
def test_another_call_runs_in_numpy(call: str) -> None:
    assert_agrees(call, is_ours=False)


def test_numpy_returns_the_output_that_it_was_given() -> None:
    x, z, host = nd4j.asarray([1.5, 2.5]), nd4j.zeros(2), np.zeros(2)
    assert np.add(x, 1, out=z) is z
    assert np.add(x, 2, out=z, where=x > 2) is z
    assert z.tolist() == [2.5, 4.5]
    assert np.add(x, 1, out=host) is host
    fraction, whole = np.modf(x, out=(None, z))
    assert (type(fraction), whole is z, z.tolist()) == (np.ndarray, True, [1, 2])
    assert np.median(x[None], axis=0, out=z) is z
