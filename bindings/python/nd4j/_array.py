"""The array class. Its methods live with their families, which reach it as `_array.Array`."""

from __future__ import annotations

import math
import operator
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import (
    _conversion,
    _dlpack,
    _exports,
    _functions,
    _indexing,
    _limiting,
    _manipulation,
    _matmul,
    _numpy_functions,
    _numpy_ufuncs,
    _operators,
    _pickling,
    _printing,
    _products,
    _rearranging,
    _reductions,
    _scans,
    _selection,
    _sorting,
)
from ._copying import copied
from ._dtypes import Scalar
from ._flags import Flags
from ._operators import arithmetic, binary, unary

if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import ModuleType

    from numpy.typing import DTypeLike

    from ._dtypes import DType
    from ._layout import Integers, Layout
    from ._memory import Memory

__all__ = ["Array"]

API_VERSION = "2024.12"


class Array:
    """An n-dimensional view of memory. Make one with `asarray`, `zeros`, `arange` and the like."""

    __slots__ = (
        "__weakref__",
        "_address",
        "_export",
        "_layout",
        "_memory",
        "_pointer",
        "_writable",
    )

    # None of these changes after construction, so native code may run on them without the GIL.
    _layout: Layout
    _memory: Memory
    _address: int  # of the element whose indices are all zero
    _pointer: object  # the same address, as a ready-made ctypes argument
    _writable: bool

    _export: object  # set once an array interface has given the address away

    def __init__(self, *_: object, **__: object) -> None:
        raise TypeError("make an array with nd4j.asarray, nd4j.empty or another creation function")

    @property
    def shape(self) -> tuple[int, ...]:
        """The extent of each axis."""
        return self._layout.shape

    @property
    def ndim(self) -> int:
        """The number of axes."""
        return len(self._layout.shape)

    @property
    def size(self) -> int:
        """The number of elements."""
        return self._layout.size

    @property
    def dtype(self) -> DType:
        """The element type, as a NumPy dtype."""
        return self._layout.dtype

    @property
    def itemsize(self) -> int:
        """The bytes in one element."""
        return self._layout.dtype.itemsize

    @property
    def nbytes(self) -> int:
        """The bytes that a contiguous copy would take."""
        return self.size * self.itemsize

    @property
    def strides(self) -> tuple[int, ...]:
        """The step along each axis, in bytes as in NumPy."""
        itemsize = self.itemsize
        return tuple(stride * itemsize for stride in self._layout.strides)

    @property
    def flags(self) -> Flags:
        """Whether the array is contiguous, writable, and the whole of its own memory."""
        return Flags(self)

    @property
    def device(self) -> str:
        """Where the memory is: "cpu", "cuda:0", "cuda:1" and so on."""
        return self._layout.backend.device

    @property
    def T(self) -> Array:
        """A view with the order of the axes reversed."""
        return _manipulation.permute_dims(self, range(self.ndim)[::-1])

    @property
    def mT(self) -> Array:
        """A view with the last two axes swapped."""
        return _manipulation.matrix_transpose(self)

    def reshape(self, *shape: Any, copy: bool | None = None, order: str = "C") -> Array:
        """Return `nd4j.reshape` of this array. The extents may be separate arguments."""
        extents: Integers = shape[0] if len(shape) == 1 else shape
        return _manipulation.reshape(self, extents, copy=copy, order=order)

    def transpose(self, *axes: Any) -> Array:
        """Return a view with these axes, which may be separate arguments, or with all reversed."""
        order = axes[0] if len(axes) == 1 else axes or None
        return self.T if order is None else _manipulation.permute_dims(self, order)

    def flatten(self, order: str = "C") -> Array:
        """Return the elements as a new vector, in C or F order."""
        return _manipulation.reshape(self, -1, copy=True, order=order)

    def copy(self, order: str = "C") -> Array:
        """Return a writable copy in C or F order, or with the axes laid out as here (K)."""
        return copied(self, self._layout.number, order)

    def item(self, *index: Any) -> Any:
        """Return as a Python number the only element, or the one at a C position or an index."""
        if index:
            return _selection.element(self, index).item()
        if self.size != 1:
            raise ValueError(f"item: an array of shape {self.shape} does not have one element")
        return self.numpy().item()

    def tolist(self) -> Any:
        """Return the elements as nested lists of Python numbers."""
        return self.numpy().tolist()

    def fill(self, value: Operand, /) -> None:
        """Set every element to the value."""
        self[...] = value

    def sort(self, axis: int = -1, kind: str | None = None, *, descending: bool = False) -> None:
        """Sort along an axis, in place."""
        _sorting.sort(self, operator.index(axis), kind, descending=descending, out=self)

    def tobytes(self, order: Literal["C", "F"] = "C") -> bytes:
        """Return the bytes of the elements, in C or F order."""
        return self.numpy().tobytes(order)

    numpy = _exports.to_numpy
    astype = _conversion.astype
    to_device = _conversion.to_device
    ravel = _manipulation.ravel
    squeeze = _manipulation.squeeze
    swapaxes = _manipulation.swapaxes
    diagonal = _manipulation.diagonal
    repeat = _rearranging.repeat
    take = _selection.take
    nonzero = _selection.nonzero
    argsort = _sorting.argsort
    searchsorted = _sorting.searchsorted
    dot = _products.dot
    trace = _products.trace
    clip = _limiting.clip
    round = _limiting.round
    conj = conjugate = _functions.conj
    real = property(_functions.real)
    imag = property(_functions.imag)

    sum = _reductions.sum
    prod = _reductions.prod
    mean = _reductions.mean
    min = _reductions.min
    max = _reductions.max
    var = _reductions.var
    std = _reductions.std
    any = _reductions.any
    all = _reductions.all
    argmin = _reductions.argmin
    argmax = _reductions.argmax
    cumsum = _scans.cumsum
    cumprod = _scans.cumprod

    __getitem__ = _indexing.get_item
    __setitem__ = _indexing.set_item

    __add__, __radd__, __iadd__ = arithmetic("add")
    __sub__, __rsub__, __isub__ = arithmetic("subtract")
    __mul__, __rmul__, __imul__ = arithmetic("multiply")
    __truediv__, __rtruediv__, __itruediv__ = arithmetic("divide")
    __floordiv__, __rfloordiv__, __ifloordiv__ = arithmetic("floor_divide")
    __mod__, __rmod__, __imod__ = arithmetic("remainder")
    __pow__, __rpow__, __ipow__ = arithmetic("pow")
    __and__, __rand__, __iand__ = arithmetic("bitwise_and")
    __or__, __ror__, __ior__ = arithmetic("bitwise_or")
    __xor__, __rxor__, __ixor__ = arithmetic("bitwise_xor")
    __lshift__, __rlshift__, __ilshift__ = arithmetic("bitwise_left_shift")
    __rshift__, __rrshift__, __irshift__ = arithmetic("bitwise_right_shift")
    __matmul__ = _matmul.forward
    __rmatmul__ = _matmul.reflected
    __imatmul__ = _matmul.in_place
    __eq__ = binary("equal")  # type: ignore[assignment]
    __ne__ = binary("not_equal")  # type: ignore[assignment]
    __lt__ = binary("less")
    __le__ = binary("less_equal")
    __gt__ = binary("greater")
    __ge__ = binary("greater_equal")
    __neg__ = unary("negative")
    __pos__ = unary("positive")
    __abs__ = unary("abs")
    __invert__ = unary("bitwise_invert")
    __divmod__ = _operators.floor_divmod

    __array_priority__ = 1.0  # above NumPy's arrays, and below Dask's
    __array_ufunc__ = _numpy_ufuncs.array_ufunc
    __array_function__ = _numpy_functions.array_function
    __array_struct__ = property(_exports.array_struct)
    __array_interface__ = property(_exports.array_interface)
    __cuda_array_interface__ = property(_exports.cuda_array_interface)
    __dlpack__ = _dlpack.to_dlpack
    __dlpack_device__ = _dlpack.dlpack_device
    __reduce_ex__ = _pickling.reduce
    __repr__ = _printing.as_repr
    __str__ = _printing.as_str

    def __rdivmod__(self, other: Operand, /) -> Any:
        return _operators.floor_divmod(other, self)

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("an array of rank 0 has no length")
        return self.shape[0]

    def __iter__(self) -> Iterator[Array]:
        return (self[i] for i in range(len(self)))

    def __contains__(self, value: Operand, /) -> bool:
        return bool(_reductions.any(self == value))

    def __bool__(self) -> bool:
        if self.size != 1:
            raise ValueError(f"the truth of {self.size} elements is ambiguous; use any() or all()")
        return bool(self.item())

    def _number(self) -> Any:
        if self.shape:
            raise TypeError(f"only an array of rank 0 is a number, not one of shape {self.shape}")
        return self.item()

    def __int__(self) -> int:
        return int(self._number())

    def __float__(self) -> float:
        return float(self._number())

    def __complex__(self) -> complex:
        return complex(self._number())

    def __round__(self, ndigits: int | None = None, /) -> Any:
        return round(self._number(), ndigits)

    def __trunc__(self) -> int:
        return int(self)

    def __floor__(self) -> int:
        return operator.index(math.floor(self._number()))

    def __ceil__(self) -> int:
        return operator.index(math.ceil(self._number()))

    def __index__(self) -> int:
        if self.dtype.kind not in "iu":
            raise TypeError(f"only an integer array is an index, not one of dtype {self.dtype}")
        return operator.index(self._number())

    def __format__(self, spec: str, /) -> str:
        return format(self._number(), spec) if spec else str(self)

    def __sizeof__(self) -> int:
        # A broadcast's repeats take no room, and a slice's gaps are not its own.
        return object.__sizeof__(self) + min(self.nbytes, self._layout.end - self._layout.begin)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if not self._layout.backend.is_host:
            raise TypeError(f"NumPy cannot read an array on {self.device}; .numpy() downloads it")
        return np.asarray(self.numpy(), dtype, copy=copy)

    def __array_namespace__(self, /, *, api_version: str | None = None) -> ModuleType:
        if api_version not in (None, API_VERSION):
            raise ValueError(f"nd4j follows Array API version {API_VERSION}, not {api_version}")
        return sys.modules["nd4j"]

    def __copy__(self) -> Array:
        return self.copy("K")

    def __deepcopy__(self, _: object, /) -> Array:
        return self.copy("K")


Operand: TypeAlias = Array | Scalar | NDArray[Any] | Sequence[Any]
