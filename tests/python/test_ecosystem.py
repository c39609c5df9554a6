"""Libraries that take any array of the Array API standard."""

import numpy as np
import pytest
from einops import array_api as einops

import nd4j
from interpreter import output_of
from oracle import assert_same

IMAGES = np.random.default_rng(1).integers(0, 9, (2, 4, 6, 3)).astype(np.float32)


def test_einops_rearranges_and_repeats() -> None:
    x = nd4j.asarray(IMAGES)
    patches = einops.rearrange(x, "b (h p) w c -> (b h) c (w p)", p=2)
    assert_same(patches, IMAGES.reshape(4, 2, 6, 3).transpose(0, 3, 2, 1).reshape(4, 3, 12))
    assert_same(einops.repeat(x, "b h w c -> b h (w 2) c"), IMAGES.repeat(2, axis=2))
    assert_same(einops.rearrange([x, -x], "n b h w c -> b n h w c"), np.stack([IMAGES, -IMAGES], 1))


@pytest.mark.parametrize("reduction", ["min", "max", "sum", "mean", "prod"])
def test_einops_reduces(reduction: str) -> None:
    pooled = einops.reduce(nd4j.asarray(IMAGES), "b (h 2) (w 2) c -> b h w c", reduction)
    assert_same(pooled, getattr(np, reduction)(IMAGES.reshape(2, 2, 2, 3, 2, 3), axis=(2, 4)))


def test_einops_packs_and_unpacks() -> None:
    parts = [IMAGES, IMAGES[:, 0, 0]]
    packed, shapes = einops.pack([nd4j.asarray(part) for part in parts], "b * c")
    assert packed.shape == (2, 25, 3)
    for ours, theirs in zip(einops.unpack(packed, shapes, "b * c"), parts, strict=True):
        assert_same(ours, theirs)


def test_scikit_learns_scalers_stay_on_our_arrays() -> None:
    # In a process of its own, since SciPy reads the variable once, as it is imported.
    code = """
        import numpy as np, nd4j, sklearn
        from sklearn.preprocessing import MinMaxScaler, StandardScaler

        host = np.random.default_rng(1).normal(50, 9, (200, 5))
        host[:, 2], host[7, 3] = 4, np.nan
        for make in (MinMaxScaler, lambda: MinMaxScaler((-1, 1), clip=True), StandardScaler):
            for dtype in ("float32", "float64"):
                values = host.astype(dtype)
                wanted = make().fit(values[:150]).transform(values)
                with sklearn.config_context(array_api_dispatch=True):
                    x = nd4j.asarray(values, copy=True)
                    scaler = make().partial_fit(x[:100]).partial_fit(x[100:150])
                    scaled = scaler.transform(x)
                    restored = scaler.inverse_transform(scaled)
                assert {type(a) for a in (scaled, restored, scaler.scale_)} == {nd4j.Array}
                assert scaled.dtype == dtype
                np.testing.assert_allclose(scaled.numpy(), wanted, atol=1e-5)
                np.testing.assert_allclose(restored.numpy()[:150], values[:150], rtol=1e-5)
                print("scaled")
    """
    assert output_of(code, SCIPY_ARRAY_API="1").split() == ["scaled"] * 6
