"""Every module in this folder has a function `rows()`, and is found without being listed."""

import functools
import importlib
import pkgutil

from bench.rows import AnyRow


@functools.cache
def rows() -> dict[str, AnyRow]:
    found: dict[str, AnyRow] = {}
    for module in pkgutil.iter_modules(__path__, f"{__name__}."):
        for row in importlib.import_module(module.name).rows():
            if found.setdefault(row.name, row) is not row:
                raise ValueError(f"two rows are named {row.name}")
    return found
