"""The five workloads from Java, each beside the same calls from C."""

import dataclasses
import itertools
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bench import programs
from bench.libraries import JAVA, OURS
from bench.programs import Program
from bench.rows import Entry, Row, expect
from bench.targets import TimeAtMost
from bench.workloads import blas, concat, dropout, micro, peaks, scan, spmm

# Java's time is at most these multiples of C's.
LARGER = 1.1
LEVEL_1 = 2.5
AT_256 = {"addi": 2.0, "add": 6.0}

MINIATURE_MAPS = (8, 8, 5)
VECTOR_OPS = (*micro.OPS, "cumsum", "cumsumi")
IN_WORKSPACE = ("add/256", "add/65536", "add/2^28", "dup/65536", "cumsum/65536", "flatten/C-to-C")


class Case(NamedTuple):
    name: str
    make: Callable[[], Program]
    limit: float | None
    usual: bool  # or else it runs only with --full


def peaks_job(mode: str, kind: str, shape: peaks.Shape, dtype: str) -> Program:
    maps = peaks.MAPS[kind](shape, dtype)
    rows, columns = np.divmod(maps.reshape(-1, shape[2]).argmax(axis=0), shape[1])
    check = partial(expect, wanted=[rows - shape[0] // 2, columns - shape[1] // 2])
    small = None if shape == MINIATURE_MAPS else peaks_job(mode, kind, MINIATURE_MAPS, dtype)
    result = ((2, shape[2]), "int64")
    return Program(mode, [maps], check, result, restored=1, most_calls=1, miniature=small)


def vector_op(name: str, length: int) -> Program:
    new = ((length,), "float32")
    if name in ("cumsum", "cumsumi"):
        values = scan.values_for(name, (length,), "float32")
        sums = partial(expect, wanted=values.cumsum())
        if name == "cumsum":
            return Program(name, [values], sums, new)
        return Program(name, [values], sums, restored=1, most_calls=scan.RUNS_PER_RESET)
    x = np.resize(micro.X, length)
    if name == "sum":
        return Program(name, [x], partial(micro.expect_sum, length=length), ((), "float64"))
    if name == "dup":
        return Program(name, [x], micro.repeats(micro.X, length), new)
    operands = [x, np.resize(micro.Y, length)]
    if name == "assign":
        return Program(name, operands, micro.repeats(micro.Y, length))
    check = micro.repeats(micro.ARITHMETIC[name.removesuffix("i")](micro.X, micro.Y), length)
    if name in micro.ARITHMETIC:
        return Program(name, operands, check, new)
    return Program(name, operands, check, restored=1, most_calls=micro.RUNS_PER_RESET)


def routine(name: str) -> Program:
    x, y, a = blas.blas_operands("float32")
    check = blas.blas_check(name, "float32", 1)
    if name in ("asum", "dot", "iamax", "nrm2"):
        return Program(name, [x, y], check, ((), "int64" if name == "iamax" else "float32"))
    operands = {"gemv": [y, x, a], "ger": [a, x, y]}.get(name, [y, x])
    return Program(name, operands, check, restored=2 if name == "swap" else 1)


def flatten(source: Any, order: Any) -> Program:
    x = np.random.default_rng(1).integers(0, 251, (1024, 1024)).astype(np.float32, order=source)
    check = partial(expect, wanted=x.ravel(order))
    return Program("flatten", [x], check, ((x.size,), "float32"), argument=ord(order.lower()))


def dropping(form: str, length: int) -> Program:
    x = np.resize(dropout.PERIOD.astype(np.float32), length)
    check = partial(dropout.expect_dropout, length=length, dtype="float32")
    return Program(form, [x], check, restored=1, most_calls=dropout.RUNS_PER_RESET)


def product(cell: spmm.Cell) -> Program:
    given = spmm.inputs(cell)
    z = np.zeros_like(given.wanted, cell.dtype)
    operands: list[NDArray[Any]] = [z, given.b, given.values, given.rows, given.cols]
    most_calls = programs.SAMPLE_ELEMENTS // (given.values.size * cell.n)
    return Program("spmm", operands, given.check, most_calls=min(most_calls, 1000))


def joining(shape: concat.Shape, count: int, axis: int) -> Program:
    values = concat.values_for(shape, count)
    wanted = np.concatenate(values, axis)
    check = partial(expect, wanted=wanted)
    return Program("concat", [values], check, (wanted.shape, "float32"), argument=axis)


def peaks_cases() -> Iterator[Case]:
    for mode, (shape, dtype), kind in itertools.product(("eager", "grid"), peaks.CASES, peaks.MAPS):
        name = f"peaks/{mode}/{dtype}/{'x'.join(map(str, shape))}/{kind}"
        usual = shape == peaks.SHAPE and (dtype == "float32" or kind == "planted")
        yield Case(name, partial(peaks_job, mode, kind, shape, dtype), LARGER, usual)


def micro_cases() -> Iterator[Case]:
    for name, (size, length) in itertools.product(VECTOR_OPS, micro.SIZES.items()):
        limit = AT_256.get(name) if length == micro.SMALL else LARGER
        usual = limit is not None and length != micro.LARGE
        yield Case(f"micro/{name}/{size}", partial(vector_op, name, length), limit, usual)
    for name in (*blas.LEVEL_1, *blas.LEVEL_2):
        limit = LEVEL_1 if name in blas.LEVEL_1 else LARGER
        yield Case(f"micro/blas/{name}/{blas.LENGTH}", partial(routine, name), limit, True)
    for source, order in itertools.product("CF", "CF"):
        name = f"micro/flatten/{source}-to-{order}"
        yield Case(name, partial(flatten, source, order), LARGER, True)


def scoped(make: Callable[[], Program]) -> Program:
    return dataclasses.replace(make(), in_workspace=True)


def workspace_cases() -> Iterator[Case]:
    """Rows that make a new array, again with a scope in place of close()."""
    for case in micro_cases():
        if case.name.removeprefix("micro/") in IN_WORKSPACE:
            usual = case.name == "micro/add/65536"
            yield Case(f"{case.name}/workspace", partial(scoped, case.make), case.limit, usual)


def concat_cases() -> Iterator[Case]:
    for tiny, count in itertools.product(concat.TINY, concat.COUNTS):
        rank = len(tiny)
        for axis, kind in itertools.product(range(rank), ("tiny", "large")):
            shape = tiny if kind == "tiny" else concat.large_shape(rank, count)
            name = f"concat/{kind}/{count}x({','.join(map(str, shape))})/axis{axis}"
            limit = LARGER if kind == "large" or count == concat.MOST else None
            usual = limit is not None and count in (2, concat.MOST)
            usual &= (rank, axis) == (2, 1) or kind == "tiny"
            yield Case(name, partial(joining, shape, count, axis), limit, usual)


def cases() -> Iterator[Case]:
    yield from peaks_cases()
    yield from micro_cases()
    yield from workspace_cases()
    for form, power in itertools.product(("generator", "legacy"), range(2, 9)):
        make, limit = partial(dropping, form, 10**power), LARGER if power >= 4 else None
        yield Case(f"dropout/{form}/10^{power}", make, limit, 4 <= power < 8)
    for cell in spmm.CELLS:
        yield Case(f"spmm/{cell}", partial(product, cell), LARGER, True)
    yield from concat_cases()


def rows() -> Iterator[Row]:
    for case in cases():
        java = Entry(JAVA, partial(programs.from_java, case.make))
        c = Entry(OURS, partial(programs.from_c, case.make), "from-c")
        targets = [TimeAtMost(case.limit, c.label, java.label)] if case.limit else []
        yield Row(f"java/{case.name}", [java, c], targets, full=not case.usual)
