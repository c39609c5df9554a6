"""`x.flags`."""

import numpy as np
import pytest

import nd4j


@pytest.mark.parametrize(
    "view", ["x", "x.T", "x[:1]", "x[:, :1]", "x[::-1]", "x[:, ::2]", "x[:0, ::2]", "x[1, 1, ...]"]
)
def test_contiguity_is_numpys(view: str) -> None:
    ours, numpys = (eval(view, {"x": xp.ones((3, 4))}).flags for xp in (nd4j, np))
    for key in "C_CONTIGUOUS", "F_CONTIGUOUS", "WRITEABLE":
        assert ours[key] is getattr(ours, key.lower()) is numpys[key]


@pytest.mark.parametrize("length", [1000, 100_000])
def test_an_array_owns_memory_that_a_copy_would_not_shrink(length: int) -> None:
    x = nd4j.ones(length)
    stretched = nd4j.broadcast_to(x, (2, length))
    assert x.flags.owndata and x[::-1].flags.owndata
    assert not (x[::2].flags.owndata or stretched.flags.owndata or stretched.flags.writeable)


def test_an_unknown_flag_is_named() -> None:
    with pytest.raises(KeyError, match="'ALIGNED' is not among"):
        nd4j.ones(1).flags["ALIGNED"]
