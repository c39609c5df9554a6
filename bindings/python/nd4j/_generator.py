"""A generator's life and state, and how its draws reach a device."""

from __future__ import annotations

import ctypes
import operator
from typing import TYPE_CHECKING, NamedTuple, SupportsIndex

from ._library import CPU, PTR, declare

if TYPE_CHECKING:
    from ._library import Backend, Function

_U64 = ctypes.c_uint64

declare("nd4j_generator_create", PTR)
declare("nd4j_generator_destroy", PTR)
declare("nd4j_generator_set_state", PTR, PTR, _U64, _U64)
declare("nd4j_generator_get_state", PTR, PTR, PTR, PTR)
declare("nd4j_generator_reserve", PTR, PTR, PTR, PTR)


class State(NamedTuple):
    """All that decides a generator's draws. Each call adds 1 to the offset."""

    seed: int
    offset: int


def _word(name: str, value: SupportsIndex) -> int:
    integer = operator.index(value)
    if not 0 <= integer < 2**64:
        raise ValueError(f"the {name} {integer} is outside 0 to 2**64 - 1")
    return integer


class Stateful:
    """The part of a Generator that owns the library's."""

    __slots__ = ("_handle",)

    _handle: ctypes.c_void_p | None  # None for the calling thread's default generator
    _destroy = CPU.bare("nd4j_generator_destroy")  # held here to outlive module teardown

    def __init__(self, seed: SupportsIndex | None = None, offset: SupportsIndex = 0) -> None:
        self._handle = ctypes.c_void_p()
        CPU.call("nd4j_generator_create", ctypes.byref(self._handle))
        self.state = (self.state.seed if seed is None else seed, offset)

    def __del__(self) -> None:
        # Another finaliser in a dead cycle may still reach this object, and must find no handle.
        if handle := getattr(self, "_handle", None):
            del self._handle
            self._destroy(handle)

    def _read(self, function: str) -> State:
        seed, offset = _U64(), _U64()
        CPU.call(function, None, self._handle, ctypes.byref(seed), ctypes.byref(offset))
        return State(seed.value, offset.value)

    @property
    def state(self) -> State:
        """The seed and the offset. Assign a pair to restore them."""
        return self._read("nd4j_generator_get_state")

    @state.setter
    def state(self, state: tuple[SupportsIndex, SupportsIndex]) -> None:
        seed, offset = state
        words = _word("seed", seed), _word("offset", offset)
        CPU.call("nd4j_generator_set_state", None, self._handle, *words)

    def reserve(self) -> State:
        """Return the state and move past it in one step, so that no other thread draws from it."""
        return self._read("nd4j_generator_reserve")


_threads_own = object.__new__(Stateful)
_threads_own._handle = None


def drawing(backend: Backend, function: str, generator_at: int | None) -> Function:
    """Return a bare function that draws. A thread has one default generator: the CPU library's.

    `generator_at` is the place of the generator among the arguments, if it takes one.
    """
    run = backend.bare(function)
    if backend.is_host:
        return run

    def lending_the_state(*arguments: object) -> object:
        if generator_at is not None and arguments[generator_at] is not None:
            return run(*arguments)
        state = _threads_own.reserve()
        backend.call("nd4j_generator_set_state", None, None, *state)
        if status := run(*arguments):
            _threads_own.state = state
        return status

    return lending_the_state
