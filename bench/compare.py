"""Lists the rows that have got slower since an earlier run."""

from collections.abc import Iterator

from bench import report
from bench.libraries import JAVA, OURS
from bench.measure import Result
from bench.saved import MACHINE, Run
from bench.targets import fastest_peer

# A row is listed when it has lost this share of its speed, beyond the spread of the two runs.
NOISE = 0.05


def _slower(old: Result, new: Result) -> Iterator[str]:
    if new.error and not old.error:
        yield f"{new.name}: now fails"
    for label, now in new.timings.items():
        before = old.timings.get(label)
        if before is None or label.partition(":")[0] not in (OURS, JAVA):
            continue
        factor = now.median / before.median
        if factor > 1 + NOISE + before.spread + now.spread:
            times = f"{report.duration(before.median)} to {report.duration(now.median)}"
            line = f"{new.name}: {label} takes {factor:.2f}x the time, {times}"
            # If the peer has slowed as much, the machine is the likely cause.
            if (peer := fastest_peer(new.medians())) in old.timings:
                line += f"; {peer} takes {new.timings[peer].median / old.timings[peer].median:.2f}x"
            yield line
    earlier = {verdict.unit: verdict.value for verdict in old.verdicts}
    for verdict in new.verdicts:
        was = earlier.get(verdict.unit, verdict.value)
        # A count of instructions has no noise, and a build's seconds have the usual.
        most = {" instructions": was + 1, " s": was * (1 + NOISE)}.get(verdict.unit)
        if most is not None and verdict.value > most:
            yield f"{new.name}: {was:.0f} to {verdict.value:.0f}{verdict.unit}"


def lines(old: Run, new: Run) -> list[str]:
    differences = [
        f"the earlier run had {key} {old.setup[key]}, and this one {new.setup[key]}"
        for key in MACHINE
        if old.setup[key] != new.setup[key]
    ]
    shared = [(old.results[name], row) for name, row in new.results.items() if name in old.results]
    slower = [found for pair in shared if (found := list(_slower(*pair)))]
    total = f"{len(slower)} of the {len(shared)} rows in both runs got slower"
    return [*differences, *(line for found in slower for line in found), total]
