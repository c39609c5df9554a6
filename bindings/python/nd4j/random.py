"""Random numbers, dropout and shuffles. A seed gives the same values on any layout and device."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING, SupportsIndex

import numpy as np

from ._cache import recall, remember
from ._conversion import operand
from ._creation import empty
from ._dtypes import pack_scalar
from ._generator import State, drawing
from ._layout import infer
from ._library import I32, PTR, declare
from ._operands import checked_out, new_array
from ._shuffling import Shuffler

if TYPE_CHECKING:
    from numpy.typing import DTypeLike

    from ._array import Array, Operand
    from ._dtypes import Scalar
    from ._layout import Integers, Layout
    from ._library import Function

__all__ = ["Generator", "State", "default_rng", "dropout", "seed", "thread_rng"]

declare("nd4j_exec_random", PTR, I32, PTR, PTR, PTR, PTR, I32, PTR, PTR)
declare("nd4j_infer_random", PTR, I32, PTR, PTR)


def _plan(family: str, name: str, x: Layout) -> tuple[Function, int, Layout]:
    op = x.backend.op(name)
    result = infer(x.backend, f"nd4j_infer_{family}", None, op, x.info)
    run = drawing(x.backend, f"nd4j_exec_{family}", 2 if family == "random" else None)
    return remember((name, x), (run, op, result))


class Generator(Shuffler):
    """A Philox4x32-10 generator, which threads may share. Copies and pickles keep its state.

    With no seed, it takes one from the system. `Generator(*state)` repeats the draws made from
    that state. `size` is the result's shape, and the parameters are scalars. One generator serves
    every device.
    """

    __slots__ = ()

    def __reduce__(self) -> tuple[object, ...]:
        return Generator, tuple(self.state)

    def __repr__(self) -> str:
        return "Generator(seed={}, offset={})".format(*self.state)

    def _draw(
        self,
        name: str,
        size: Integers | None,
        dtype: DTypeLike,
        device: str | None,
        *parameters: object,
    ) -> Array:
        packed = b"".join(map(pack_scalar, parameters))
        z = empty(() if size is None else size, dtype=dtype, device=device)
        backend, info = z._layout.backend, z._layout.info
        key = (name, backend)
        run, op = recall(key) or remember(
            key, (drawing(backend, "nd4j_exec_random", 2), backend.op(name))
        )
        if status := run(
            None, op, self._handle, None, None, packed, len(parameters), z._pointer, info
        ):
            raise backend.error(status)
        return z

    def random(
        self,
        size: Integers | None = None,
        dtype: DTypeLike = np.float64,
        *,
        device: str | None = None,
    ) -> Array:
        """Return floats that are uniform in [0, 1)."""
        return self._draw("uniform", size, dtype, device, 0.0, 1.0)

    def uniform(
        self,
        low: Scalar = 0.0,
        high: Scalar = 1.0,
        size: Integers | None = None,
        dtype: DTypeLike = np.float64,
        *,
        device: str | None = None,
    ) -> Array:
        """Return floats that are uniform in [low, high). None is ever `high`."""
        return self._draw("uniform", size, dtype, device, low, high)

    def standard_normal(
        self,
        size: Integers | None = None,
        dtype: DTypeLike = np.float64,
        *,
        device: str | None = None,
    ) -> Array:
        """Return normal draws with mean 0 and standard deviation 1."""
        return self._draw("normal", size, dtype, device, 0.0, 1.0)

    def normal(
        self,
        loc: Scalar = 0.0,
        scale: Scalar = 1.0,
        size: Integers | None = None,
        dtype: DTypeLike = np.float64,
        *,
        device: str | None = None,
    ) -> Array:
        """Return normal draws with mean `loc` and standard deviation `scale`."""
        return self._draw("normal", size, dtype, device, loc, scale)

    def truncated_normal(
        self,
        loc: Scalar = 0.0,
        scale: Scalar = 1.0,
        size: Integers | None = None,
        dtype: DTypeLike = np.float64,
        *,
        device: str | None = None,
    ) -> Array:
        """Return normal draws, made again while they are more than `2 * scale` from `loc`."""
        return self._draw("truncated_normal", size, dtype, device, loc, scale)

    def lognormal(
        self,
        mean: Scalar = 0.0,
        sigma: Scalar = 1.0,
        size: Integers | None = None,
        dtype: DTypeLike = np.float64,
        *,
        device: str | None = None,
    ) -> Array:
        """Return draws whose logarithm is normal, with this mean and standard deviation."""
        return self._draw("log_normal", size, dtype, device, mean, sigma)

    def exponential(
        self,
        scale: Scalar = 1.0,
        size: Integers | None = None,
        dtype: DTypeLike = np.float64,
        *,
        device: str | None = None,
    ) -> Array:
        """Return exponential draws with mean `scale`."""
        return self._draw("exponential", size, dtype, device, scale)

    def bernoulli(
        self,
        p: Scalar,
        size: Integers | None = None,
        dtype: DTypeLike = np.bool,
        *,
        device: str | None = None,
    ) -> Array:
        """Return 1 with probability `p`, and otherwise 0."""
        return self._draw("bernoulli", size, dtype, device, p)

    def binomial(
        self,
        n: Scalar,
        p: Scalar,
        size: Integers | None = None,
        dtype: DTypeLike = np.int64,
        *,
        device: str | None = None,
    ) -> Array:
        """Return the number of successes in `n` trials that each have probability `p`."""
        return self._draw("binomial", size, dtype, device, n, p)

    def integers(
        self,
        low: SupportsIndex,
        high: SupportsIndex | None = None,
        size: Integers | None = None,
        dtype: DTypeLike = np.int64,
        endpoint: bool = False,
        *,
        device: str | None = None,
    ) -> Array:
        """Return equally likely integers in [low, high), or in [0, low) with one bound.

        With `endpoint`, the upper bound is included.
        """
        first, last = map(operator.index, (0, low) if high is None else (low, high))
        if not endpoint and first >= last:
            raise ValueError(f"integers: low {first} is not below high {last}")
        try:
            return self._draw(
                "integers", size, dtype, device, first, last if endpoint else last - 1
            )
        except OverflowError as error:
            bounds = f"[{first}, {last}{']' if endpoint else ')'}"
            raise OverflowError(f"{error}, in the range {bounds}") from None

    def _drop(self, name: str, x: Operand, keep: Scalar, out: Array | None) -> Array:
        x = operand(x)
        layout = x._layout
        run, op, result = recall((name, layout)) or _plan("random", name, layout)
        z = new_array(result) if out is None else checked_out(name, out, layout)
        packed, z_info = pack_scalar(keep), z._layout.info
        if status := run(
            None, op, self._handle, x._pointer, layout.info, packed, 1, z._pointer, z_info
        ):
            raise layout.backend.error(status)
        return z

    def dropout(
        self, x: Operand, /, keep: Scalar, *, rescale: bool = True, out: Array | None = None
    ) -> Array:
        """Keep each element with probability `keep`, and set the others to 0.

        Kept elements are multiplied by 1/keep (inverted dropout) unless `rescale` is false.
        """
        return self._drop("inverted_dropout" if rescale else "dropout", x, keep, out)

    def alpha_dropout(self, x: Operand, /, keep: Scalar, *, out: Array | None = None) -> Array:
        """Keep each element with probability `keep`, preserving a mean of 0 and a variance of 1."""
        return self._drop("alpha_dropout", x, keep, out)


def default_rng(seed: SupportsIndex | Generator | None = None) -> Generator:
    """Return a generator with a seed from 0 to 2**64 - 1, or from the system. One given is kept."""
    return seed if isinstance(seed, Generator) else Generator(seed)


# Stands for the default generator of whichever thread uses it.
thread_rng = object.__new__(Generator)
thread_rng._handle = None


def seed(seed: SupportsIndex) -> None:
    """Seed this thread's default generator, which `dropout` and `thread_rng` draw from."""
    thread_rng.state = (seed, 0)


def dropout(x: Operand, /, keep: float, *, out: Array | None = None) -> Array:
    """Inverted dropout in the legacy form: a transform, on this thread's default generator."""
    name = "legacy_inverted_dropout"
    x = operand(x)
    layout = x._layout
    run, op, result = recall((name, layout)) or _plan("transform", name, layout)
    z = new_array(result) if out is None else checked_out(name, out, layout)
    packed = pack_scalar(keep)
    if status := run(None, op, x._pointer, layout.info, packed, 1, z._pointer, z._layout.info):
        raise layout.backend.error(status)
    return z
