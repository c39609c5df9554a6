"""The structs of DLPack 1, and the capsules that carry them."""

import ctypes
from typing import Any

from ._library import I32, I64, PTR, TEXT, Function
from ._memory import owner_of

VERSION = (1, 0)
READ_ONLY, IS_COPIED = 1, 2
ON_CPU, ON_CUDA, PINNED, MANAGED = 1, 2, 3, 13

# NumPy's names for the type codes, less the number of bits.
KINDS = {0: "int", 1: "uint", 2: "float", 4: "bfloat", 5: "complex", 6: "bool"}


class Tensor(ctypes.Structure):
    """A DLTensor. Strides count elements."""

    _fields_ = (
        ("data", PTR),
        ("device_type", I32),
        ("device_id", I32),
        ("ndim", I32),
        ("code", ctypes.c_uint8),
        ("bits", ctypes.c_uint8),
        ("lanes", ctypes.c_uint16),
        ("shape", ctypes.POINTER(I64)),
        ("strides", ctypes.POINTER(I64)),
        ("byte_offset", ctypes.c_uint64),
    )


class Legacy(ctypes.Structure):
    """A DLManagedTensor."""

    _fields_ = (("tensor", Tensor), ("manager", PTR), ("deleter", PTR))


class Versioned(ctypes.Structure):
    """A DLManagedTensorVersioned."""

    _fields_ = (
        ("major", ctypes.c_uint32),
        ("minor", ctypes.c_uint32),
        ("manager", PTR),
        ("deleter", PTR),
        ("flags", ctypes.c_uint64),
        ("tensor", Tensor),
    )


def _python(name: str, returns: type | None, *arguments: type) -> Function:
    # A prototype of our own, since the attributes of ctypes.pythonapi are shared with everyone.
    return ctypes.PYFUNCTYPE(returns, ctypes.py_object, *arguments)((name, ctypes.pythonapi))


_is_named = _python("PyCapsule_IsValid", ctypes.c_int, TEXT)
_contents = _python("PyCapsule_GetPointer", PTR, TEXT)
_rename = _python("PyCapsule_SetName", ctypes.c_int, TEXT)

_NAMES = {Versioned: b"dltensor_versioned", Legacy: b"dltensor"}
_USED_NAMES = {kind: b"used_" + name for kind, name in _NAMES.items()}
# A capsule does not copy its name, and may outlive this module.
_python("Py_IncRef", None)(_USED_NAMES)

# It keeps the GIL, which suits a deleter that takes it and one that assumes it.
_Deleter = ctypes.PYFUNCTYPE(None, PTR)


def opened(capsule: object) -> Any:
    """Return the struct in a capsule that has not been consumed. The capsule still owns it."""
    for kind, name in _NAMES.items():
        if _is_named(capsule, name):
            managed = kind.from_address(_contents(capsule, name))
            if kind is Versioned and managed.major != VERSION[0]:
                raise BufferError(f"nd4j reads DLPack 1, not {managed.major}.{managed.minor}")
            return managed
    raise BufferError(f"__dlpack__ gave {capsule!r}, which is not an unused DLPack capsule")


def consumed(capsule: object) -> object:
    """Take a capsule's tensor, and return the object whose end calls its deleter."""
    managed = opened(capsule)
    _rename(capsule, _USED_NAMES[type(managed)])
    if managed.deleter is None:
        return capsule
    return owner_of(PTR(ctypes.addressof(managed)), _Deleter(managed.deleter))
