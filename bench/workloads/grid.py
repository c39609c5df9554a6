"""Chains of cheap ops in grid mode, beside the same code run eagerly and by two compilers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from bench.libraries import OURS, Library
from bench.rows import Entry, Row, Trial, expect, on_host
from bench.targets import Speedup, Target, TimeAtMost
from bench.workloads import peaks

EAGER = f"{OURS}:eager"
ROW_LENGTH = 1024
LARGE = 1 << 24


def adam(xp: Any, p: Any, g: Any, m: Any, v: Any) -> tuple[Any, ...]:
    m *= 0.9
    m += 0.1 * g
    v *= 0.999
    v += 0.001 * g * g
    p -= 0.001 * (m / 0.65) / (xp.sqrt(v / 0.01) + 1e-8)
    return p, m, v


def adam_by_numexpr(evaluate: Any, p: Any, g: Any, m: Any, v: Any) -> tuple[Any, ...]:
    evaluate("m * {0.9} + {0.1} * g", m=m, g=g, out=m)
    evaluate("v * {0.999} + {0.001} * g * g", v=v, g=g, out=v)
    evaluate("p - {0.001} * (m / {0.65}) / (sqrt(v / {0.01}) + {1e-8})", p=p, m=m, v=v, out=p)
    return p, m, v


def gelu(xp: Any, x: Any) -> tuple[Any, ...]:
    return (0.5 * x * (1 + xp.tanh(0.79788456 * (x + 0.044715 * x * x * x))),)


def gelu_by_numexpr(evaluate: Any, x: Any) -> tuple[Any, ...]:
    return (evaluate("{0.5} * x * (1 + tanh({0.79788456} * (x + {0.044715} * x * x * x)))", x=x),)


def normalise(xp: Any, x: Any) -> tuple[Any, ...]:
    centred = x - xp.mean(x, axis=1, keepdims=True)
    return (centred / xp.sqrt(xp.mean(centred * centred, axis=1, keepdims=True) + 1e-5),)


def normalise_by_numexpr(evaluate: Any, x: Any) -> tuple[Any, ...]:
    # Its own reductions run on one thread, and are slower than NumPy's.
    mean = x.mean(axis=1, keepdims=True)
    variance = evaluate("(x - mean) ** 2", x=x, mean=mean).mean(axis=1, keepdims=True)
    return (evaluate("(x - mean) / s", x=x, mean=mean, s=np.sqrt(variance + 1e-5)),)


@dataclass(frozen=True)
class Job:
    code: Callable[..., tuple[Any, ...]]
    inputs: int
    by_numexpr: Callable[..., tuple[Any, ...]] | None = None
    updates: tuple[int, ...] = ()  # the inputs that its results replace


JOBS = {
    "adam": Job(adam, 4, adam_by_numexpr, (0, 2, 3)),
    "gelu": Job(gelu, 1, gelu_by_numexpr),
    "normalise": Job(normalise, 1, normalise_by_numexpr),
    # Little or nothing to fuse, so these show what the queue costs.
    "add": Job(lambda xp, x, y: (x + y,), 2),
    "multiply-add": Job(lambda xp, x, y, z: (x * y + z,), 3),
    "add-argmax": Job(lambda xp, x: (xp.argmax(x + 0, axis=0),), 1),
    "multiply-sum": Job(lambda xp, x, y: (xp.sum(x * y),), 2),
}


def evaluate_in_float32(numexpr: Any, text: str, out: Any = None, **arrays: Any) -> Any:
    """Numbers in braces become float32 variables, because numexpr widens a literal to float64."""
    for number, part in enumerate(text.split("{")[1:]):
        literal = part.partition("}")[0]
        text = text.replace(f"{{{literal}}}", f"c{number}", 1)
        arrays[f"c{number}"] = np.float32(literal)
    return numexpr.evaluate(text, arrays, out=out)


def compiled_by_jax(job: Job, library: Library, arrays: list[Any]) -> Callable[[], Any]:
    import jax

    # Donating the buffers lets it update them in place, as the others do.
    function = jax.jit(partial(job.code, library.xp), donate_argnums=job.updates)

    def run() -> Any:
        results = jax.block_until_ready(function(*arrays))
        for index, result in zip(job.updates, results, strict=False):
            arrays[index] = result
        return results

    return run


def trial(job: Job, length: int, in_grid: bool, library: Library) -> Trial:
    rng = np.random.default_rng(3)
    inputs = [rng.random((length // ROW_LENGTH, ROW_LENGTH), np.float32) for _ in range(job.inputs)]
    arrays = [library.own(values) for values in inputs]
    run: Callable[[], Any] = partial(job.code, library.xp, *arrays)
    if in_grid:
        run = library.xp.grid()(run)
    elif library.name == "jax":
        run = compiled_by_jax(job, library, arrays)
    elif library.name == "numexpr" and job.by_numexpr is not None:
        run = partial(job.by_numexpr, partial(evaluate_in_float32, library.xp), *arrays)

    def check(results: tuple[Any, ...]) -> None:
        # Each row of these jobs stands alone, and their float64 form is slow.
        rows = slice(None, None, 31 if length == LARGE and job.by_numexpr else 1)
        wanted = job.code(np, *(values[rows].astype(np.float64) for values in inputs))
        for result, values in zip(results, wanted, strict=True):
            expect(
                on_host(result)[rows] if result.ndim == 2 else result, values, rtol=1e-4, atol=1e-5
            )

    return Trial(run, check)


def peaks_by_jax(kind: str, shape: peaks.Shape, dtype: str, library: Library) -> Trial:
    import jax

    function = jax.jit(partial(peaks.find_peaks, library))
    checked = peaks.job(kind, shape, dtype, library, lambda a: jax.block_until_ready(function(a)))
    return Trial(checked.run, checked.check)  # it leaves its input as it was


def peaks_in_grid(kind: str, shape: peaks.Shape, dtype: str, library: Library) -> Trial:
    find = library.xp.grid()(partial(peaks.find_peaks, library))
    return peaks.job(kind, shape, dtype, library, find)


def rows() -> Iterator[Row]:
    for shape, dtype in peaks.CASES:
        for kind in peaks.MAPS:
            case = (kind, shape, dtype)
            entries = [
                Entry(OURS, partial(peaks_in_grid, *case)),
                Entry(OURS, partial(peaks.eager, *case), "eager"),
                *(Entry(peer, partial(peaks.eager, *case)) for peer in ("numpy", "torch")),
                Entry("jax", partial(peaks_by_jax, *case)),
            ]
            name = f"peaks/grid/{dtype}/{'x'.join(map(str, shape))}/{kind}"
            yield Row(name, entries, [Speedup(10), Speedup(4, "jax")])
    for name, job in JOBS.items():
        for length in (1 << 16, 1 << 18, 1 << 20, LARGE):
            entries = [
                Entry(OURS, partial(trial, job, length, True)),
                Entry(OURS, partial(trial, job, length, False), "eager"),
            ]
            target: Target = TimeAtMost(1.1, EAGER)
            if length == LARGE and job.by_numexpr is not None:
                target = Speedup(2, EAGER)
                prepare = partial(trial, job, length, False)
                entries += [Entry("numexpr", prepare), Entry("jax", prepare)]
            yield Row(f"grid/{name}/{length}", entries, [target], length)
