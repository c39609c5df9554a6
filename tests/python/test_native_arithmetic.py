"""Every public function that computes does so in the library, and shows NumPy no data."""

import inspect
from collections.abc import Callable, Iterator
from typing import Any

import pytest

import nd4j
from nd4j import _cache, _exports
from nd4j._library import CPU

_COMPUTE_NOTHING = {
    "views": """
        array_split atleast_1d atleast_2d atleast_3d broadcast_arrays broadcast_to diagonal
        expand_dims flip matrix_transpose moveaxis permute_dims real split squeeze swapaxes
        transpose unstack
    """,
    "memory as it is": "asarray empty empty_like from_dlpack load save savez savez_compressed",
    "questions": """
        broadcast_shapes can_cast finfo iinfo isdtype ndim promote_types result_type shape size
    """,
    "settings": """
        commit get_num_threads grid grid_report memory_stats set_cache_limit set_num_threads
        show_config trim_memory
    """,
}
NAMES = sorted(
    {name for name in nd4j.__all__ if inspect.isfunction(getattr(nd4j, name))}
    - set(" ".join(_COMPUTE_NOTHING.values()).split())
)


def candidates() -> Iterator[tuple[Any, ...]]:
    """Lists of arguments, of which every function takes one."""
    vector, floats = nd4j.asarray([1, 0, 1], copy=True), nd4j.linspace(0, 1, 3)
    matrix = nd4j.eye(3, dtype="int64").T
    for x in (matrix, vector, floats):
        yield from [(x,), (x, x), (x, 1), (x, vector), (x, x, x), (x, vector, 1)]
    yield from [(3,), (3, 1), (0, 1, 3), (matrix, 9), (matrix, "int8"), (vector, 3), (floats, 0.5)]
    yield from [([vector], [3]), (matrix, [0, 1]), (vector, vector, vector, 0)]
    yield ([vector, vector],)
    yield nd4j.threshold_encode(floats, 0.5), floats


@pytest.fixture
def calls(monkeypatch: pytest.MonkeyPatch) -> Iterator[list[str]]:
    """The exec functions that have run, and "export" for an array that NumPy was shown."""
    seen: list[str] = []

    def watching(look_up: Callable[[str], Any]) -> Callable[[str], Any]:
        def run(name: str, *arguments: object) -> object:
            seen.append(name)
            return look_up(name)(*arguments)

        return lambda name: (lambda *a: run(name, *a)) if "_exec_" in name else look_up(name)

    def exported(export: Any, source: nd4j.Array, *others: Any) -> None:
        # One element is a result, such as a count, on its way to Python.
        seen.extend(["export"] * (source.size > 1))
        make_export(export, source, *others)

    make_export = _exports.Export.__init__
    monkeypatch.setattr(_exports.Export, "__init__", exported)
    monkeypatch.setattr(CPU, "bare", watching(CPU.bare))
    monkeypatch.setattr(CPU, "function", watching(CPU.function))
    # Cached plans hold the functions.
    _cache._entries.clear()
    yield seen
    _cache._entries.clear()


@pytest.mark.parametrize("name", NAMES)
def test_the_library_computes(name: str, calls: list[str]) -> None:
    for arguments in list(candidates()):
        calls.clear()
        try:
            getattr(nd4j, name)(*arguments)
        except (TypeError, ValueError, IndexError, AttributeError):
            continue
        if calls:
            assert "export" not in calls
            return
    pytest.fail("it never called the library")


def test_the_watch_sees_numpy_compute(calls: list[str]) -> None:
    x = nd4j.ones(3)
    calls.clear()
    x.numpy().sum()
    assert calls == ["export"]
