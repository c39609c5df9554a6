"""Questions about dtypes and about the library."""

import itertools

import numpy as np
import pytest

import nd4j
from samples import DTYPES, FLOATS, INTEGERS

KINDS = ["bool", "signed integer", "unsigned integer", "integral", "real floating", "numeric"]


def test_kinds_and_casts_are_numpys() -> None:
    for dtype, kind in itertools.product(DTYPES, [*KINDS, *DTYPES, ("bool", np.int8)]):
        assert nd4j.isdtype(dtype, kind) == np.isdtype(dtype, kind)
    for source, target in itertools.product(DTYPES, repeat=2):
        assert nd4j.can_cast(nd4j.empty(1, source), target) == np.can_cast(source, target)
        assert nd4j.promote_types(source, target) == np.promote_types(source, target)


def test_limits_are_python_numbers() -> None:
    for dtype in FLOATS:
        ours, theirs = nd4j.finfo(nd4j.empty(1, dtype)), np.finfo(dtype)
        assert all(value == getattr(theirs, name) for name, value in ours._asdict().items())
        assert {type(ours.eps), type(ours.max), type(ours.min), type(ours.tiny)} == {float}
    for dtype in INTEGERS:
        limits = np.iinfo(dtype)
        assert nd4j.iinfo(dtype) == (limits.bits, limits.max, limits.min, dtype)


def test_bfloat16_is_a_float() -> None:
    assert nd4j.isdtype(nd4j.bfloat16, "real floating")
    assert nd4j.finfo(nd4j.bfloat16).eps == 2**-7
    assert nd4j.can_cast(nd4j.bfloat16, nd4j.float32)
    assert not nd4j.can_cast(nd4j.bfloat16, nd4j.float16)


def test_bad_questions_are_named() -> None:
    with pytest.raises(ValueError, match="'whole'"):
        nd4j.isdtype(nd4j.int8, ("integral", "whole"))
    with pytest.raises(ValueError, match="int8 is not a floating"):
        nd4j.finfo(nd4j.int8)
    with pytest.raises(ValueError, match="bool is not an integer"):
        nd4j.iinfo(nd4j.bool)
    with pytest.raises(ValueError, match="tpu"):
        nd4j.__array_namespace_info__().dtypes(device="tpu")


def test_what_the_namespace_reports_is_true() -> None:
    info = nd4j.__array_namespace_info__()
    assert nd4j.ones(1).device == info.default_device()
    assert info.default_device() in info.devices()
    for device in info.devices():
        assert nd4j.ones(1, device=device).device == device
    defaults = info.default_dtypes()
    assert nd4j.asarray(1.0).dtype == defaults["real floating"]
    assert nd4j.asarray(1).dtype == defaults["integral"]
    assert nd4j.argmax(nd4j.ones(1)).dtype == defaults["indexing"]
    assert list(info.dtypes(kind=("bool", "real floating"))) == ["bool", "float32", "float64"]
    rank = info.capabilities()["max dimensions"]
    assert nd4j.ndim(nd4j.ones((1,) * rank)) == rank
    with pytest.raises(ValueError, match=str(rank)):
        nd4j.ones((1,) * (rank + 1))


def test_shape_and_size() -> None:
    x = nd4j.ones((2, 3))
    assert (nd4j.shape(x), nd4j.size(x), nd4j.size(x, -1)) == ((2, 3), 6, 3)
