"""Draws from each distribution into a new array."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from bench.libraries import OURS, Library
from bench.rows import Entry, Row, Trial, expect
from bench.targets import Speedup

LENGTH = 1 << 20


@dataclass(frozen=True)
class Case:
    mean: float
    deviation: float
    method: str  # of our generator and of NumPy's, called with `parameters`
    parameters: tuple[float, ...]
    in_torch: Callable[[Any], Any] | None  # fills a new tensor
    in_numpy: bool = True


CASES = {
    "normal": Case(0, 1, "standard_normal", (), lambda z: z.normal_()),
    "uniform": Case(0.5, 12**-0.5, "random", (), lambda z: z.uniform_()),
    "exponential": Case(1, 1, "exponential", (), lambda z: z.exponential_()),
    "lognormal": Case(1.64872, 2.1612, "lognormal", (), lambda z: z.log_normal_(0, 1)),
    "truncated_normal": Case(0, 0.87963, "truncated_normal", (), None, in_numpy=False),
    "bernoulli": Case(0.3, 0.21**0.5, "bernoulli", (0.3,), lambda z: z.bernoulli_(0.3), False),
    "integers": Case(499.5, 288.675, "integers", (0, 1000), lambda z: z.random_(0, 1000)),
    "binomial/n=10": Case(3, 2.1**0.5, "binomial", (10, 0.3), None),
    "binomial/n=100": Case(30, 21**0.5, "binomial", (100, 0.3), None),
    "binomial/n=10^12": Case(3e11, 21e10**0.5, "binomial", (10**12, 0.3), None),
}
DTYPES = {"bernoulli": ["bool"], "integers": ["int32", "int64"], "binomial": ["int64"]}


def draws(case: Case, dtype: str, length: int, library: Library) -> Callable[[], Any]:
    xp, fill = library.xp, case.in_torch
    if library.name == "torch":
        xp.manual_seed(7)
        fill = fill or xp.nn.init.trunc_normal_
        return lambda: fill(xp.empty(length, dtype=getattr(xp, dtype)))
    rng = xp.random.default_rng(7)
    if library.name == "numpy" and case.method == "exponential":
        return partial(rng.standard_exponential, length, dtype)
    # NumPy draws these two in one dtype only.
    typed = library.name == OURS or case.method not in ("lognormal", "binomial")
    options = {"dtype": dtype} if typed else {}
    return partial(getattr(rng, case.method), *case.parameters, size=length, **options)


def expect_moments(case: Case, result: Any) -> None:
    values = np.asarray(result).astype(np.float64)
    error = 5 * case.deviation / np.sqrt(values.size)
    expect(values.mean(), case.mean, atol=error)
    expect(values.std(), case.deviation, atol=6 * error)


def trial(case: Case, dtype: str, length: int, library: Library) -> Trial:
    return Trial(draws(case, dtype, length, library), partial(expect_moments, case))


def row(name: str, dtype: str, size: str, length: int) -> Row:
    case = CASES[name]
    peers = {"numpy": case.in_numpy, "torch": case.method != "binomial"}
    libraries = [OURS, *(peer for peer, has_it in peers.items() if has_it)]
    entries = [Entry(library, partial(trial, case, dtype, length)) for library in libraries]
    target = Speedup(2 if name == "normal" else 1)
    return Row(f"random/{name}/{dtype}/{size}", entries, [target], elements=length)


def rows() -> Iterator[Row]:
    for name, case in CASES.items():
        for dtype in DTYPES.get(case.method, ["float32", "float64"]):
            yield row(name, dtype, "2^20", LENGTH)
            if name == "normal":
                yield row(name, dtype, "10007", 10_007)
