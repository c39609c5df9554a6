"""A generator's permutations and shuffles."""

from __future__ import annotations

import operator
import struct
from collections.abc import MutableSequence
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.lib.array_utils import normalize_axis_index

from ._conversion import asarray
from ._creation import arange, empty
from ._generator import Stateful, drawing
from ._layout import integers
from ._library import I64, PTR, declare, pack
from ._operands import common_backend
from ._selection import take
from ._training import changeable, info_addresses

if TYPE_CHECKING:
    from ._array import Array, Operand
    from ._layout import Integers

declare("nd4j_exec_permutation", PTR, PTR, PTR, PTR)
declare("nd4j_exec_shuffle", PTR, PTR, PTR, PTR, PTR, I64)


class Shuffler(Stateful):
    """The part of a Generator that reorders."""

    __slots__ = ()

    def _indices(self, length: int, device: str | None) -> Array:
        z = empty(length, dtype=np.int64, device=device)
        backend = z._layout.backend
        run = drawing(backend, "nd4j_exec_permutation", 1)
        if status := run(None, self._handle, z._pointer, z._layout.info):
            raise backend.error(status)
        return z

    def _shuffle(self, arrays: list[Array], axes: tuple[int, ...]) -> None:
        layouts, count = [x._layout for x in arrays], len(arrays)
        backend = common_backend("shuffle", *layouts)
        buffers = struct.pack(f"{count}P", *[x._address for x in arrays])
        run = drawing(backend, "nd4j_exec_shuffle", 1)
        infos = info_addresses(layouts)
        if status := run(None, self._handle, buffers, infos, pack("i", axes), I64(count)):
            raise backend.error(status)

    def shuffle(self, *arrays: Operand | MutableSequence[Any], axis: Integers = 0) -> None:
        """Reorder arrays in place, all by one permutation. Lists may be among them.

        `axis` is one for all of the arrays, or one for each. Those axes have one length.
        """
        if not arrays:
            raise ValueError("shuffle: needs at least one array")
        axes = integers(axis)
        if len(axes) == 1:
            axes *= len(arrays)
        if len(axes) != len(arrays):
            raise ValueError(f"shuffle: {len(axes)} axes for {len(arrays)} arrays")
        lists = {i: x for i, x in enumerate(arrays) if isinstance(x, MutableSequence)}
        given = {i: changeable("shuffle", x) for i, x in enumerate(arrays) if i not in lists}
        device = next((x.device for x in given.values()), "cpu")
        # A list's indices are shuffled in its place.
        given |= {i: arange(len(items), device=device) for i, items in lists.items()}
        self._shuffle([given[i] for i in range(len(arrays))], axes)
        before = {i: list(items) for i, items in lists.items()}
        for i, items in lists.items():
            for place, index in enumerate(given[i].numpy().tolist()):
                items[place] = before[i][index]

    def permutation(
        self, x: SupportsIndex | Operand, axis: int = 0, *, device: str | None = None
    ) -> Array:
        """Return 0 to x - 1 in a random order, or a copy of an array shuffled along an axis.

        From one state, `shuffle` and both forms of this use the same order.
        """
        if isinstance(x, (int, np.integer)):
            return self._indices(max(operator.index(x), 0), device)
        x = asarray(x, device=device)
        axis = normalize_axis_index(axis, x.ndim, "permutation")
        return take(x, self._indices(x.shape[axis], x.device), axis)
