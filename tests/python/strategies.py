"""NumPy arrays of every dtype and layout, filled with ordinary and extreme values."""

from typing import Any

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

INTEGERS = [np.dtype(f"{sign}int{bits}") for sign in ("", "u") for bits in (8, 16, 32, 64)]
FLOATS = [np.dtype(name) for name in ("float32", "float64", "float16")]
DTYPES = [*FLOATS, *INTEGERS, np.dtype(bool)]

dtypes = st.sampled_from(DTYPES)
shapes = hnp.array_shapes(min_dims=0, max_dims=4, min_side=0, max_side=5) | st.sampled_from(
    [(67,), (3, 131), (70, 17), (2, 33, 3)]
)
seeds = st.integers(0, 2**32 - 1)
python_scalars = st.one_of(
    st.booleans(),
    st.integers(-4, 9),
    st.sampled_from([127, 128, 255, 300, -129, 2**31, 2**63 - 1, -(2**63)]),
    st.sampled_from([0.0, 0.1, -2.5, 3.0, 1e10, 1e300, np.inf, np.nan]),
)


def values(rng: np.random.Generator, dtype: np.dtype, shape: Any, extreme: bool) -> np.ndarray:
    """Return small values, a fifth of them replaced by the dtype's edge cases if `extreme`."""
    if dtype.kind == "b":
        return np.asarray(rng.random(shape) < 0.5)
    if dtype.kind == "f":
        info = np.finfo(dtype)
        small = np.where(rng.random(shape) < 0.5, rng.integers(-8, 9, shape) / 2, 0)
        small = np.where(small == 0, rng.normal(0, 3, shape), small)
        edges = [0, -0.0, np.nan, np.inf, -np.inf, info.max, info.min, info.smallest_subnormal]
    else:
        limits = np.iinfo(dtype)
        small = rng.integers(max(limits.min, -9), 10, shape)
        edges = [limits.min, limits.min + 1, limits.max, limits.max // 2 + 1, limits.bits, 0]
    chosen = np.array(edges, dtype)[rng.integers(0, len(edges), shape)]
    return np.where(rng.random(shape) < 0.2 * extreme, chosen, np.asarray(small).astype(dtype))


def scattered(rng: np.random.Generator, source: np.ndarray) -> np.ndarray:
    """Return the same values in memory with shuffled axes, an offset, gaps and reversals."""
    order = rng.permutation(source.ndim)
    steps = rng.choice([1, 1, 1, -1, 2, -3], source.ndim)
    margin = rng.integers(0, 2)
    extents = [source.shape[axis] * abs(steps[axis]) + margin for axis in order]
    block = np.zeros(extents, source.dtype).transpose(np.argsort(order))
    view = block[(*[slice(margin, None)] * source.ndim, ...)]
    view = view[(*(slice(None, None, step) for step in steps), ...)]
    view[...] = source
    return view


@st.composite
def arrays(
    draw: st.DrawFn, dtype: Any = dtypes, shape: Any = shapes, extreme: bool = True
) -> np.ndarray:
    """Draw a writable array. `dtype` and `shape` are values or strategies."""
    dtype = draw(dtype) if isinstance(dtype, st.SearchStrategy) else np.dtype(dtype)
    shape = draw(shape) if isinstance(shape, st.SearchStrategy) else shape
    rng = np.random.default_rng(draw(seeds))
    source = values(rng, dtype, shape, extreme and rng.random() < 0.7)
    return source if rng.random() < 0.3 else scattered(rng, source)


@st.composite
def broadcastable(draw: st.DrawFn, count: int) -> list[np.ndarray]:
    """Draw arrays of any dtypes whose shapes broadcast together."""
    shape = draw(shapes)
    rng = np.random.default_rng(draw(seeds))
    drawn = []
    for _ in range(count):
        kept = shape[rng.integers(0, len(shape) + 1) :] if rng.random() < 0.3 else shape
        drawn.append(draw(arrays(shape=[1 if rng.random() < 0.2 else n for n in kept])))
    return drawn
