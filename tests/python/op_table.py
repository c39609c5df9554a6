"""The names in the library's op table, so that an op with no Python function fails its tests."""

from nd4j._library import CPU

# A transform that is no function of its input alone. It is `nd4j.random.dropout`.
_DRAWS = {b"legacy_inverted_dropout"}


def _names(family: int) -> list[str]:
    rows = CPU.op_table()
    return [row.name.decode() for row in rows if row.family == family and row.name not in _DRAWS]


PAIRWISE, TRANSFORMS, REDUCTIONS, INDEX_REDUCTIONS, SCANS, RANDOM = map(_names, range(1, 7))
