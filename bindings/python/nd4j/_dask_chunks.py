"""Makes nd4j arrays chunks of `dask.array`. NumPy's protocols carry most of its calls here."""

from typing import Any

import numpy as np
from dask.array import dispatch, register_chunk_type
from dask.base import normalize_token

from ._array import Array
from ._conversion import asarray


def _token(x: Array) -> tuple[Any, ...]:
    # Dask hashes NumPy's bytes in memory order, which a square matrix shares with its transpose.
    return "nd4j", x.device, x.strides, normalize_token(x.numpy())


def _count(x: Array, **options: Any) -> Array:
    """Return how many elements a mean divides by, on the device of its sum."""
    return asarray(dispatch.numel_lookup.dispatch(np.ndarray)(x, **options), device=x.device)


register_chunk_type(Array)
normalize_token.register(Array, _token)
dispatch.numel_lookup.register(Array, _count)
dispatch.percentile_lookup.register(Array, dispatch.percentile_lookup.dispatch(np.ndarray))
dispatch.to_numpy_dispatch.register(Array, lambda x, **_: x.numpy())
