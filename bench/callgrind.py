"""Counts instructions with callgrind, which gives the same answer however busy the machine is."""

import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from bench import native

# Enough that a function's own set-up adds less than one instruction to a call.
CALLS = 20_000


def instructions_outside(kernel: str, function: str) -> float:
    """Instructions per call in the functions that the pattern `kernel` does not match."""
    with tempfile.TemporaryDirectory() as folder:
        profile = Path(folder, "profile")
        command = [
            "valgrind",
            "--quiet",
            "--tool=callgrind",
            "--toggle-collect=counted_calls",
            "--compress-strings=no",
            f"--callgrind-out-file={profile}",
            str(native.BUILD / "nd4jcount"),
            function,
            str(CALLS),
        ]
        finished = subprocess.run(command, capture_output=True, text=True, check=False)
        if finished.returncode != 0:
            raise RuntimeError(f"{function} failed under callgrind: {finished.stderr.strip()}")
        costs = _self_costs(profile.read_text())
    outside = [cost for name, cost in costs.items() if not re.search(kernel, name)]
    if len(outside) == len(costs):
        raise RuntimeError(f"{function} ran no function that matches {kernel}")
    return sum(outside) / CALLS


def _self_costs(profile: str) -> Counter[str]:
    """Instructions by "object file:function", callees left out."""
    costs: Counter[str] = Counter()
    binary = function = ""
    lines = iter(profile.splitlines())
    for line in lines:
        key, _, value = line.partition("=")
        if key == "ob":
            binary = value
        elif key == "fn":
            function = value
        elif key == "calls":
            next(lines)  # the callee's cost
        elif cost := re.fullmatch(r"[-+*\d]+ (\d+)", line):
            costs[f"{binary}:{function}"] += int(cost[1])
    return costs
