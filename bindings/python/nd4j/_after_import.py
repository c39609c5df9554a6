"""Introduces nd4j to other packages, whichever is imported first, without importing them."""

from __future__ import annotations

import importlib
import sys
import warnings
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Sequence
    from importlib.machinery import ModuleSpec
    from types import ModuleType

# Their module -> ours, which registers with it as it is imported.
_INTRODUCTIONS = {
    "dask.array": "nd4j._dask_chunks",
    "distributed.worker": "nd4j._dask_workers",
    "threadpoolctl": "nd4j._threadpools",
}


def _introduce(name: str) -> None:
    try:
        importlib.import_module(_INTRODUCTIONS[name])
    except (AttributeError, ImportError) as error:
        # The program may not use the two together, so a version that does not fit must not end it.
        warnings.warn(f"nd4j cannot register with {name}: {error}", RuntimeWarning, stacklevel=2)


class _Loader:
    """Stands in for a module's loader until the module runs."""

    def __init__(self, loader: Any) -> None:
        self._loader = loader

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: Any) -> None:
        module.__loader__ = module.__spec__.loader = self._loader
        self._loader.exec_module(module)
        _introduce(module.__spec__.name)


class _Finder:
    """Finds nothing itself: it passes on what the finders after it find."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None, /
    ) -> ModuleSpec | None:
        if name in _INTRODUCTIONS:
            for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
                if spec := finder.find_spec(name, path, target):
                    if spec.loader is not None:
                        spec.loader = _Loader(spec.loader)  # type: ignore[assignment]
                    return spec
        return None


def watch() -> None:
    """Register with the packages that are imported now, and with the others when they are."""
    sys.meta_path.insert(0, _Finder())
    for name in _INTRODUCTIONS:
        if sys.modules.get(name) is not None:
            _introduce(name)
