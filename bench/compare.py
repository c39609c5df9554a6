"""Reads an earlier report, and lists the rows that have got slower since."""

import argparse
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from bench import report
from bench.libraries import JAVA, OURS
from bench.measure import Result, Timing
from bench.targets import Verdict, fastest_peer

# A row is listed when it has lost this share of its speed, beyond the spread of the two runs.
NOISE = 0.05


@dataclass(frozen=True)
class Report:
    setup: Mapping[str, str]
    results: Mapping[str, Result]


def read(path: str) -> Report:
    """For argparse. Refuses anything but what `--json` writes."""
    try:
        document = json.loads(Path(path).read_bytes())
        results = [
            Result(
                row["name"],
                {label: Timing(**timing) for label, timing in row["timings"].items()},
                [Verdict(**verdict) for verdict in row["verdicts"]],
                row["elements"],
                row["error"],
            )
            for row in document["rows"]
        ]
        if not all(t.median > 0 <= t.spread for row in results for t in row.timings.values()):
            raise ValueError("a time is not positive")
        return Report(dict(document["setup"]), {result.name: result for result in results})
    except OSError as error:
        raise argparse.ArgumentTypeError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise argparse.ArgumentTypeError(f"{path} is no report from --json: {cause}") from None


def _slower(old: Result, new: Result) -> Iterator[str]:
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
    for was, verdict in zip(old.verdicts, new.verdicts, strict=False):
        if verdict.unit == was.unit == " instructions" and verdict.value > was.value + 1:
            yield f"{new.name}: {was.value:.0f} to {verdict.value:.0f} instructions"


def lines(old: Report, setup: Mapping[str, str], results: Sequence[Result]) -> list[str]:
    differences = [
        f"the earlier run had {key} {old.setup.get(key)}, and this one {setup[key]}"
        for key in ("processor", "instruction set", "threads")
        if old.setup.get(key) != setup[key]
    ]
    shared = [(old.results[new.name], new) for new in results if new.name in old.results]
    slower = [found for pair in shared if (found := list(_slower(*pair)))]
    total = f"{len(slower)} of the {len(shared)} rows in both runs got slower"
    return [*differences, *(line for found in slower for line in found), total]
