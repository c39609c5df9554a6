"""The draws against SciPy's distributions. Seeds are fixed, so no test here is flaky."""

from typing import Any

import numpy as np
import pytest
from scipy import stats

from nd4j.random import default_rng

COUNT = 200_000
# A right sampler fails one test in a thousand seeds at this level.
LEVEL = 1e-3


def assert_fits(values: Any, distribution: Any) -> None:
    """A chi-squared test on bins of about equal probability, with finer ones in the tails."""
    tails = np.array([1e-4, 1e-3, 4e-3])
    edges = np.unique(distribution.ppf([*tails, *np.linspace(0.01, 0.99, 99), *(1 - tails)]))
    edges = edges[distribution.cdf(edges) < 1]
    chances = np.diff([0, *distribution.cdf(edges), 1])
    counts = np.bincount(np.searchsorted(edges, np.asarray(values)), minlength=chances.size)
    assert stats.chisquare(counts, chances * counts.sum()).pvalue > LEVEL


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize(
    ("method", "parameters", "distribution"),
    [
        ("uniform", (-2, 3), stats.uniform(-2, 5)),
        ("standard_normal", (), stats.norm()),
        ("normal", (5, 0.5), stats.norm(5, 0.5)),
        ("truncated_normal", (1, 3), stats.truncnorm(-2, 2, 1, 3)),
        ("lognormal", (1, 0.7), stats.lognorm(0.7, scale=np.e)),
        ("exponential", (2.5,), stats.expon(scale=2.5)),
    ],
)
def test_continuous(method: str, parameters: tuple[float], distribution: Any, dtype: str) -> None:
    assert_fits(getattr(default_rng(1), method)(*parameters, COUNT, dtype), distribution)


@pytest.mark.parametrize(
    ("n", "p"),
    [
        (1, 0.3),
        (19, 0.5),
        (20, 0.5),
        (34, 0.3),
        (100, 0.95),
        (100, 0.85),
        (5000, 0.4),
        (10**9, 9e-9),
        (10**9, 11e-9),
        (10**12, 0.6),
    ],
)
def test_binomial(n: int, p: float) -> None:
    assert_fits(default_rng(2).binomial(n, p, COUNT), stats.binom(n, p))


def test_binomial_of_the_most_trials_is_normal_and_reaches_every_integer() -> None:
    n = 2**63 - 1
    values = default_rng(3).binomial(n, 0.5, COUNT).numpy()
    assert_fits(values - 2**62, stats.norm(0, n**0.5 / 2))
    assert_fits(values % 16, stats.randint(0, 16))


@pytest.mark.parametrize("count", [7, 3 << 22, 3 << 30, 3 << 62])
def test_integers_have_no_bias_in_their_top_or_their_remainders(count: int) -> None:
    values = default_rng(4).integers(count, size=COUNT, dtype="uint64").numpy()
    bins = 7 if count == 7 else 48
    assert_fits(values // (count // bins), stats.randint(0, bins))
    assert_fits(values % bins, stats.randint(0, bins))


@pytest.mark.parametrize("p", [0.8, 3e-6, 1 - 3e-6])
def test_bernoulli(p: float) -> None:
    count = 20_000_000
    ones = default_rng(5).bernoulli(p, count).sum().item()
    assert stats.binomtest(ones, count, p).pvalue > LEVEL


def test_neighbours_calls_and_seeds_are_independent() -> None:
    rng = default_rng(6)
    pairs = rng.standard_normal((COUNT, 2), "float32").numpy().T
    others = [each.standard_normal((COUNT, 2), "float32")[:, 0] for each in (rng, default_rng(7))]
    series = np.array([*pairs, *others])
    correlations = np.corrcoef([*series, *series**2]) - np.eye(8)
    correlations[range(4), range(4, 8)] = correlations[range(4, 8), range(4)] = 0
    assert np.abs(correlations).max() < 4 / COUNT**0.5


@pytest.mark.parametrize("keep", [0.5, 0.9])
def test_dropouts_preserve_their_moments(keep: float) -> None:
    rng = default_rng(8)
    x = rng.standard_normal(COUNT)
    assert rng.dropout(x + 3, keep).mean().item() == pytest.approx(3, abs=0.03)
    dropped = rng.alpha_dropout(x, keep).numpy()
    assert (dropped.mean(), dropped.var()) == pytest.approx((0, 1), abs=0.015)
