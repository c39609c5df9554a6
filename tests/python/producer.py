"""DLPack by hand, from the offsets in dlpack.h: tensors of any content, and a capsule's fields."""

import ctypes
import struct
from typing import Any, NamedTuple

_TENSOR = struct.Struct("PiiiBBHPPQ")
_VERSIONED_HEAD = struct.Struct("IIPPQ")
_NAMES = {True: b"dltensor_versioned", False: b"dltensor"}


def _python(name: str, *signature: Any) -> Any:
    return ctypes.PYFUNCTYPE(*signature)((name, ctypes.pythonapi))


_new = _python("PyCapsule_New", ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)
_pointer = _python("PyCapsule_GetPointer", ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
_rename = _python("PyCapsule_SetName", ctypes.c_int, ctypes.py_object, ctypes.c_char_p)
name_of = _python("PyCapsule_GetName", ctypes.c_char_p, ctypes.py_object)
Deleter = ctypes.CFUNCTYPE(None, ctypes.c_void_p)


class Producer:
    """Offers the memory at an address, and records what it is asked and when it is let go."""

    def __init__(self, data: int, shape: Any, strides: Any = None, **fields: Any) -> None:
        self.device = fields.get("device", (1, 0))
        self.version = fields.get("version", (1, 1))
        self.deletions, self.on_deletion, self.asked = 0, lambda: None, {}
        self._deleter = Deleter(self._delete)
        self._lists = [v and (ctypes.c_int64 * len(v))(*v) for v in (shape, strides)]
        tensor = _TENSOR.pack(
            data,
            *self.device,
            fields.get("ndim", len(shape)),
            *fields.get("dtype", (2, 64, 1)),
            *(ctypes.addressof(values) if values else 0 for values in self._lists),
            fields.get("offset", 0),
        )
        deleter = fields.get("deleter", ctypes.cast(self._deleter, ctypes.c_void_p).value)
        if self.version:
            whole = _VERSIONED_HEAD.pack(*self.version, 0, deleter, fields.get("flags", 0)) + tensor
        else:
            whole = tensor + struct.pack("PP", 0, deleter)
        self._struct = ctypes.create_string_buffer(whole)
        self.capsule = _new(ctypes.addressof(self._struct), _NAMES[bool(self.version)], None)

    def _delete(self, address: int) -> None:
        self.on_deletion()
        self.deletions += address == ctypes.addressof(self._struct)

    def __dlpack_device__(self) -> tuple[int, int]:
        return self.device

    def __dlpack__(self, *, stream: Any = None, **newer: Any) -> Any:
        if newer and not self.version:
            raise TypeError("unexpected keyword")
        self.asked = {"stream": stream, **newer}
        return self.capsule


class Relay:
    """Hides an array's type, so that its consumer must go through a capsule."""

    def __init__(self, array: Any, legacy: bool = False) -> None:
        self.__dlpack_device__ = array.__dlpack_device__
        self.__dlpack__ = array.__dlpack__
        if legacy:
            self.__dlpack__ = lambda stream=None: array.__dlpack__(stream=stream)


class Fields(NamedTuple):
    address: int  # of the struct
    deleter: int
    flags: int | None
    data: int
    device: tuple[int, int]
    dtype: tuple[int, int, int]


def fields_of(capsule: Any) -> Fields:
    """Read a capsule that nobody has consumed."""
    address, flags = _pointer(capsule, name_of(capsule)), None
    if name_of(capsule) == _NAMES[True]:
        *_, deleter, flags = _VERSIONED_HEAD.unpack(ctypes.string_at(address, 32))
        tensor = _TENSOR.unpack(ctypes.string_at(address + 32, 48))
    else:
        tensor = _TENSOR.unpack(ctypes.string_at(address, 48))
        deleter = ctypes.c_void_p.from_address(address + 56).value
    return Fields(address, deleter, flags, tensor[0] + tensor[-1], tensor[1:3], tensor[4:7])


def taken(capsule: Any) -> Fields:
    """Consume a versioned capsule. The caller must call the deleter."""
    fields = fields_of(capsule)
    _rename(capsule, b"used_dltensor_versioned")
    return fields
