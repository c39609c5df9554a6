"""Three of the micro workload's ops at the sizes between its own, for the plot against size."""

from collections.abc import Iterator
from functools import partial

from bench.rows import Row, side_by_side
from bench.targets import Speedup
from bench.workloads import micro, scan

POWERS = (4, 12, 14, 18, 20, 22, 24)


def rows() -> Iterator[Row]:
    for power in POWERS:
        length = 1 << power
        yield Row(f"sizes/add/2^{power}", side_by_side(partial(micro.arithmetic, "add", length)))
        yield Row(f"sizes/sum/2^{power}", side_by_side(partial(micro.total, "sum", length)))
        entries = side_by_side(partial(scan.scan, "cumsum", (length,), 0, "float32"))
        yield Row(f"sizes/cumsum/2^{power}", entries, [Speedup(3)] * (length >= micro.MEDIUM))
