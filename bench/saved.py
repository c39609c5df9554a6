"""The JSON files of the benchmark and of the sweep."""

import argparse
import dataclasses
import json
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from bench.measure import Result, Timing
from bench.sweep.verdicts import JUDGED_FROM, Times
from bench.targets import Verdict

T = TypeVar("T")

# Times from runs that differ in these do not belong together.
MACHINE = ("processor", "instruction set", "threads")


@dataclass(frozen=True)
class Run:
    setup: Mapping[str, str]
    results: Mapping[str, Result]


@dataclass(frozen=True)
class Sweep:
    """By name, each point's times or the reason why it failed."""

    points: Mapping[str, Times | str]


def write_run(path: str, run: Run) -> None:
    rows = [dataclasses.asdict(result) for result in run.results.values()]
    for verdict in (verdict for row in rows for verdict in row["verdicts"]):
        if math.isinf(verdict["value"]):
            verdict["value"] = None  # JSON has no infinity
    Path(path).write_text(json.dumps({"setup": run.setup, "rows": rows}, indent=2))


def write_sweep(path: str, points: Sequence[Times], failed: Mapping[str, str]) -> None:
    document = {"points": [dataclasses.asdict(times) for times in points], "failed": failed}
    Path(path).write_text(json.dumps(document))


def read_run(path: str) -> Run:
    """For argparse. Refuses anything but what `bench --json` writes."""
    return _read(path, "bench", _run)


def read_sweep(path: str) -> Sweep:
    """For argparse. Refuses anything but what `sweep --json` writes."""
    return _read(path, "sweep", _sweep)


def merged(runs: Sequence[Run]) -> Run:
    """A later run's row replaces an earlier one's."""
    for key in MACHINE:
        if len(values := {run.setup[key] for run in runs}) > 1:
            raise ValueError(f"the runs differ in their {key}: {' and '.join(sorted(values))}")
    setup = {key: value for run in runs for key, value in run.setup.items()}
    return Run(setup, {name: row for run in runs for name, row in run.results.items()})


def _read(path: str, command: str, parse: Callable[[Any], T]) -> T:
    try:
        return parse(_typed(json.loads(Path(path).read_bytes()), dict, "its content"))
    except OSError as error:
        raise argparse.ArgumentTypeError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, KeyError, OverflowError, RecursionError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        message = f"{path} is no report from `{command} --json`: {cause}"
        raise argparse.ArgumentTypeError(message) from None


def _typed(value: Any, kind: Any, what: str) -> Any:
    if not isinstance(value, kind):
        raise ValueError(f"{what} cannot be {value!r:.40}")
    return value


def _number(value: Any, what: str, least: float = math.ulp(0)) -> float:
    if type(value) not in (int, float) or not least <= value < math.inf:
        raise ValueError(f"{what} cannot be {value!r:.40}")
    return float(value)


def _seconds(values: Any, what: str) -> list[float]:
    return [_number(value, what) for value in _typed(values, list, what)]


def _objects(values: Any, what: str) -> list[dict[str, Any]]:
    return [_typed(value, dict, f"one of {what}") for value in _typed(values, list, what)]


def _run(document: dict[str, Any]) -> Run:
    setup = _typed(document["setup"], dict, "the setup")
    for key in (*MACHINE, *setup):
        _typed(setup[key], str, f"the setup's {key}")
    results: dict[str, Result] = {}
    for result in map(_result, _objects(document["rows"], "the rows")):
        if results.setdefault(result.name, result) is not result:
            raise ValueError(f"two rows are named {result.name}")
    return Run(setup, results)


def _result(row: dict[str, Any]) -> Result:
    name = _typed(row["name"], str, "a row's name")
    timings = _typed(row["timings"], dict, f"the timings of {name}")
    return Result(
        name,
        {label: _timing(timing, f"a time of {name}") for label, timing in timings.items()},
        [_verdict(v, f"a verdict of {name}") for v in _objects(row["verdicts"], "the verdicts")],
        _typed(row.get("elements"), int | float | None, f"the elements of {name}"),
        _typed(row.get("error"), str | None, f"the error of {name}"),
    )


def _timing(timing: Any, what: str) -> Timing:
    median = _number(_typed(timing, dict, what)["median"], what)
    return Timing(median, _number(timing["spread"], what, 0), _seconds(timing["rounds"], what))


def _verdict(verdict: dict[str, Any], what: str) -> Verdict:
    met, value = _typed(verdict.get("met"), bool | None, what), verdict.get("value")
    value = math.inf if met is None and value in (None, math.inf) else _number(value, what, 0)
    target, unit = (_typed(verdict[key], str, what) for key in ("target", "unit"))
    return Verdict(target, value, unit, met)


def _sweep(document: dict[str, Any]) -> Sweep:
    points: dict[str, Times | str] = {}
    for point in _objects(document["points"], "the points"):
        name = _typed(point["name"], str, "a point's name")
        elements = int(_number(point["elements"], f"the elements of {name}"))
        ours, one, numpy = (
            _seconds(point[side], f"a time of {name}") for side in ("ours", "one_thread", "numpy")
        )
        if not ours or (elements >= JUDGED_FROM and not numpy):
            raise ValueError(f"{name} has no times")
        points[name] = Times(name, elements, ours, one, numpy)
    for name, error in _typed(document["failed"], dict, "the failures").items():
        points[name] = _typed(error, str, f"the error of {name}")
    return Sweep(points)
