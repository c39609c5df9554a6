"""npy and npz files, in NumPy's own reader and writer."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping
from typing import IO, TYPE_CHECKING, Any, Literal, Self

import numpy as np

from . import _array
from ._conversion import asarray
from ._dtypes import number_of

if TYPE_CHECKING:
    from os import PathLike

    from numpy.lib.npyio import NpzFile
    from numpy.typing import NDArray

    from ._array import Array, Operand

    _File = str | PathLike[str] | IO[bytes]

__all__ = ["Archive", "load", "save", "savez", "savez_compressed"]


@contextlib.contextmanager
def _reading(source: str) -> Iterator[None]:
    """Turn every way in which a file can be malformed into a ValueError that names it."""
    import tokenize
    import zipfile
    import zlib

    try:
        yield
    except (ValueError, EOFError, zipfile.BadZipFile, zlib.error, tokenize.TokenError) as error:
        # NumPy takes any other file for a pickle, and advises loading it as one.
        cause = "it holds text, objects or another format" if "pickle" in str(error) else error
        raise ValueError(f"load: {source} is not a whole npy or npz file: {cause}") from None


class Archive(Mapping[str, "Array"]):
    """The arrays of an npz file by name, each read when it is asked for. Close it after use."""

    def __init__(self, members: NpzFile, source: str, device: str | None) -> None:
        self._members, self._source, self._device = members, source, device

    @property
    def files(self) -> list[str]:
        """The names of the arrays."""
        return list(self)

    def close(self) -> None:
        """Close the file. Arrays that were read stay valid."""
        self._members.close()

    def __getitem__(self, name: str) -> Array:
        if self._members.zip is None:
            raise ValueError(f"load: {self._source} has been closed")
        with _reading(f"{name!r} in {self._source}"):
            member = self._members[name]
            if isinstance(member, bytes):
                raise ValueError("it has no npy header")
        return asarray(member, device=self._device)

    def __contains__(self, name: object) -> bool:
        return name in self._members

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def load(
    file: _File, mmap_mode: Literal["r", "r+", "c"] | None = None, *, device: str | None = None
) -> Any:
    """Return the array in an npy file, or an `Archive` of those in an npz file.

    `mmap_mode` maps an npy file: read-only, writing through, or copying on write. Pickles are
    never loaded.
    """
    if mmap_mode not in (None, "r", "r+", "c"):
        raise ValueError(f"load: mmap_mode must be None, 'r', 'r+' or 'c', not {mmap_mode!r}")
    source = str(getattr(file, "name", "the stream") if hasattr(file, "read") else file)
    with _reading(source):
        loaded = np.load(file, mmap_mode, allow_pickle=False)
    if isinstance(loaded, np.ndarray):
        return asarray(loaded, device=device)
    return Archive(loaded, source, device)


def _storable(x: Operand) -> NDArray[Any]:
    host = (x if isinstance(x, _array.Array) else asarray(x, device="cpu")).numpy()
    if number_of(host.dtype) == number_of("bfloat16"):
        raise TypeError("save: npy cannot name bfloat16; astype(float32) keeps every value")
    return host


def save(file: _File, x: Operand, /) -> None:
    """Write an npy file. As in NumPy, a path that does not end in ".npy" gains that."""
    np.save(file, _storable(x), allow_pickle=False)


def _save_all(
    write: Any, file: _File, arrays: tuple[Operand, ...], named: dict[str, Operand]
) -> None:
    if taken := named.keys() & {"file", "allow_pickle"}:
        raise ValueError(f"savez: an array cannot have the name {min(taken)!r}")
    write(file, *map(_storable, arrays), **{name: _storable(x) for name, x in named.items()})


def savez(file: _File, /, *arrays: Operand, **named: Operand) -> None:
    """Write an npz file. Arrays with no name are called arr_0, arr_1 and so on."""
    _save_all(np.savez, file, arrays, named)


def savez_compressed(file: _File, /, *arrays: Operand, **named: Operand) -> None:
    """Write an npz file as `savez` does, with its arrays deflated."""
    _save_all(np.savez_compressed, file, arrays, named)
