"""Holds us and the peers to an older instruction set, for a second pass over the main rows."""

import dataclasses
import os
import platform
import re
from collections.abc import Iterable, Iterator

from bench import libraries, native
from bench.libraries import BARE, OURS, Library
from bench.rows import AnyRow, Row

MAIN_ROWS = re.compile(
    r"peaks/\w+/float32/176x176x100(/planted)?"
    r"|micro/(add|addi|dup|sum|cumsum)/65536|micro/flatten/C-to-F"
    r"|dropout/generator/float32/10\^6|random/normal/float32/2\^20"
    r"|transform/(exp|tanh)/float32/2\^20|softmax/softmax/1048x1000/axis1/float32"
    r"|sorting/sort/1048576/axis0/float32|gemm/512/float32"
    r"|spmm/d=[\d.]+,n=10,m=1000,k=1000/from-c|concat/\w+/8192x\(\d+\)/axis0/float32"
)

# What each x86 library reads as it loads. OpenBLAS's holds for ours too.
_VARIABLES = {
    "NPY_ENABLE_CPU_FEATURES": {"avx2": "X86_V3", "baseline": "X86_V2"},
    "OPENBLAS_CORETYPE": {"avx2": "Haswell", "baseline": "Nehalem"},
    "ATEN_CPU_CAPABILITY": {"avx2": "avx2", "baseline": "default"},
    "MKL_ENABLE_INSTRUCTIONS": {"avx2": "AVX2", "baseline": "SSE4_2"},
    "ONEDNN_MAX_CPU_ISA": {"avx2": "AVX2", "baseline": "SSE41"},
    "XLA_FLAGS": {"avx2": "--xla_cpu_max_isa=AVX2", "baseline": "--xla_cpu_max_isa=SSE4_2"},
}


def second_pass(asked: str | None, available: list[str]) -> str | None:
    """The set to repeat the main rows on, if any. `available` has the best one first."""
    if asked is None:
        return "avx2" if available[0] == "avx512" else None
    if asked not in available:
        raise ValueError(f"this machine runs {' and '.join(available)}, not {asked}")
    return None if asked == available[0] else asked


def main_rows(rows: Iterable[AnyRow]) -> Iterator[Row]:
    """Without the bare loops, which are compiled for this machine."""
    for row in rows:
        if isinstance(row, Row) and MAIN_ROWS.fullmatch(row.name):
            entries = [entry for entry in row.entries if entry.library != BARE]
            targets = [target for target in row.targets if getattr(target, "over", "") != BARE]
            yield dataclasses.replace(row, entries=entries, targets=targets)


def hold_later_processes(instruction_set: str) -> None:
    if platform.machine() == "x86_64":
        os.environ.update({name: values[instruction_set] for name, values in _VARIABLES.items()})


def load(instruction_set: str, name: str, threads: int) -> Library:
    library = libraries.load(name, threads)
    if name != OURS:
        return library
    native.bind("nd4j_set_instruction_set", instruction_set.encode())()
    return dataclasses.replace(library, version=native.configuration()["instruction_set"])
