"""The one bounded cache of what the library has inferred: layouts and plans.

A key is a tuple that starts with the name of what was asked, and holds layouts by identity.
Entries are immutable and own no array memory, so threads that race merely infer twice.
"""

from collections.abc import Hashable
from typing import Any, TypeVar

_T = TypeVar("_T")

CAPACITY = 4096

_entries: dict[Hashable, Any] = {}

recall = _entries.get


def remember(key: Hashable, value: _T) -> _T:
    """Store and return `value`. A full cache starts over, so that hits need no bookkeeping."""
    if len(_entries) >= CAPACITY:
        _entries.clear()
    _entries[key] = value
    return value
