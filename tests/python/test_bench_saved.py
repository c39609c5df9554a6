"""Saved runs of the benchmark: reading them, comparing them and publishing them."""

import json
import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

from bench import page, saved, workloads
from bench.__main__ import main
from bench.measure import Result, Timing
from bench.rows import Row
from bench.sweep.verdicts import Times
from bench.targets import MeanSpeedup, Speedup, Verdict

SETUP = {"processor": "Chip®", "instruction set": "avx2", "threads": "2"}
Output = pytest.CaptureFixture[str]


def timed(name: str, ours: float, peer: float = 4e-3, spread: float = 0.0) -> Result:
    timings = {"nd4j": Timing(ours, spread, [ours]), "numpy": Timing(peer, 0.0, [peer])}
    return Result(name, timings, [Speedup(2).judge({"nd4j": ours, "numpy": peer})])


def counted(instructions: float) -> Result:
    return Result("count", verdicts=[Verdict("at most 200", instructions, " instructions", True)])


def write(path: Path, *results: Result, **setup: str) -> str:
    saved.write_run(str(path), saved.Run(SETUP | setup, {row.name: row for row in results}))
    return str(path)


def refusal(capsys: Output, *words: str) -> str:
    with pytest.raises(SystemExit) as stop:
        main(words)
    assert stop.value.code == 2
    return capsys.readouterr().err.splitlines()[-1]


def test_compare_lists_what_got_slower_beyond_the_noise(tmp_path: Path, capsys: Output) -> None:
    names = ("slower", "faster", "noisy", "within", "peer", "broken", "gone")
    old = write(tmp_path / "old", *(timed(name, 1e-3) for name in names), counted(150))
    new = write(
        tmp_path / "new",
        *(timed("slower", 1.5e-3, 5e-3), timed("faster", 5e-4), timed("noisy", 1.3e-3, spread=0.3)),
        *(timed("within", 1.04e-3), timed("peer", 1e-3, 9e-3), timed("added", 1e-3)),
        *(Result("broken", error="wrong"), counted(153)),
        threads="4",
    )
    assert main(["--from", new, "--compare", old]) == 1
    assert capsys.readouterr().out.split("\n\n")[-1].splitlines() == [
        "the earlier run had threads 2, and this one 4",
        "slower: nd4j takes 1.50x the time, 1 ms to 1.5 ms; numpy takes 1.25x",
        "broken: now fails",
        "count: 150 to 153 instructions",
        "3 of the 7 rows in both runs got slower",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_another_tool_reads_the_same(tmp_path: Path, encoding: str) -> None:
    never = Result("pays", verdicts=[Verdict("has paid", math.inf, " products", None)])
    path = write(tmp_path / "run", timed("a", 1.0), never)
    document = json.loads(Path(path).read_text(), parse_constant=pytest.fail)
    text = json.dumps(document | {"note": 1}, indent="\t", sort_keys=True, ensure_ascii=False)
    text = re.sub(r"(\d)\.0\b", r"\1", text).replace("\n", "\r\n")
    Path(path).write_bytes(text.encode(encoding))
    assert saved.read_run(path) == saved.Run(SETUP, {"a": timed("a", 1.0), "pays": never})


def with_time(value: object) -> Callable[[Any], None]:
    return lambda document: document["rows"][0]["timings"]["nd4j"].update(median=value)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda d: d.pop("rows"), "it lacks 'rows'"),
        (lambda d: d["setup"].pop("threads"), "it lacks 'threads'"),
        (lambda d: d.update(rows={}), "the rows cannot be {}"),
        (lambda d: d["rows"].append(d["rows"][0]), "two rows are named a"),
        (lambda d: d["rows"][0].update(name=[]), "a row's name cannot be []"),
        (lambda d: d["rows"][0]["verdicts"][0].update(met="no"), "a verdict of a cannot be 'no'"),
        (lambda d: d["rows"][0]["verdicts"][0].update(value=None), "a verdict of a cannot be None"),
        *(
            (with_time(value), f"a time of a cannot be {value!r}")
            for value in (0, -1.0, math.nan, math.inf, "0,5", True, None)
        ),
    ],
)
def test_a_spoiled_run_is_refused_with_the_cause(
    tmp_path: Path, capsys: Output, spoil: Callable[[Any], None], cause: str
) -> None:
    path = Path(write(tmp_path / "run", timed("a", 1e-3)))
    spoil(document := json.loads(path.read_text()))
    path.write_text(json.dumps(document))
    message = refusal(capsys, "--compare", str(path))
    assert message.endswith(f"{path} is no report from `bench --json`: {cause}")


@pytest.mark.parametrize("content", [b"", b'{"setup": {', b"[]", b"\xff\x00\x01", b"[" * 10**5])
def test_a_file_of_another_kind_is_refused(tmp_path: Path, capsys: Output, content: bytes) -> None:
    (tmp_path / "run").write_bytes(content)
    assert "is no report from" in refusal(capsys, "--compare", str(tmp_path / "run"))


def test_arguments_that_cannot_work_are_refused(tmp_path: Path, capsys: Output) -> None:
    run, other = write(tmp_path / "run"), write(tmp_path / "other", processor="Other")
    assert "No such file" in refusal(capsys, "--compare", str(tmp_path / "none"))
    assert "processor: Chip® and Other" in refusal(capsys, "--from", run, other)
    assert "times nothing" in refusal(capsys, "--from", run, "--full")
    assert "needs one line" in refusal(capsys, "--from", run, "--page", run)
    assert "`sweep --json`: it lacks 'points'" in refusal(capsys, "--sweep", run)


def published(folder: Path, *words: str) -> str:
    path = folder / "page.md"
    path.write_text(f"before\n{page.BEGIN}\nstale\n{page.END}\nafter µ\n", "utf-8")
    main([*words, "--page", str(path)])
    return path.read_text("utf-8")


def test_the_page_groups_the_latest_rows_and_names_each_miss(tmp_path: Path) -> None:
    rows = (timed("sorting/a", 1e-3), timed("sorting/b", 8e-3), timed("sorting/c", 8e-3))
    first = write(tmp_path / "first", *rows, timed("novel/a", 1e-3), Result("gemm/a", error="no"))
    second = write(tmp_path / "second", timed("sorting/b", 5e-4, 2e-3))
    text = published(tmp_path, "--from", first, second)
    assert text.startswith(f"before\n{page.BEGIN}\n")
    assert text.endswith(f"\n{page.END}\nafter µ\n")
    assert "stale" not in text
    line = "| sorting and searching | 3 | 500 µs to 8 ms | 2 ms to 4 ms | 0.50 to 4.00x | 2x peer |"
    assert f"{line} **1** |" in text
    assert "| novel | 1 | 1 ms | 4 ms | 4.00x | 2x peer | 0 |" in text
    assert re.findall("Misses: (.*)", text) == ["`gemm/a` failed.", "`sorting/c` 0.50x."]


def test_a_geometric_mean_follows_the_rows_that_were_replaced(tmp_path: Path) -> None:
    a, b = [name for name in workloads.rows() if name.startswith("spmm/coo/")][:2]
    first = write(tmp_path / "first", timed(a, 1e-3), timed(b, 1e-3))
    main(["--from", first, "--json", first])
    text = published(tmp_path, "--from", first, write(tmp_path / "second", timed(b, 16e-3)))
    assert "| the geometric mean from COO | 1 |  |  | 1.00x | 1.5x peer | **1** |" in text


def test_the_page_has_the_latest_points_of_the_sweep(tmp_path: Path) -> None:
    slow, quick = (Times("sum/a", 1 << 16, [ours], [], [1.0]) for ours in (3.0, 0.5))
    first, second = str(tmp_path / "first"), str(tmp_path / "second")
    saved.write_sweep(first, [slow, Times("max/b", 1 << 16, [2.0], [4.0], [1.0])], {"var/c": "no"})
    saved.write_sweep(second, [quick], {})
    text = published(tmp_path, "--from", write(tmp_path / "run"), "--sweep", first, second)
    assert "| reductions | 3 | 0.50x to 2.00x | 0.50x | **2** |" in text
    assert "Misses: `max/b` 2.00x NumPy; `var/c` failed." in text


def every_row() -> list[Result]:
    """Made-up times, at which every target is judged."""
    results = []
    for row in workloads.rows().values():
        if isinstance(row, Row):
            timings = {entry.label: Timing(1e-3, 0.0, [1e-3]) for entry in row.entries}
            results.append(result := Result(row.name, timings))
            judged = (target for target in row.targets if not isinstance(target, MeanSpeedup))
            result.verdicts = [target.judge(result.medians()) for target in judged]
    return results


def test_the_page_names_every_miss_of_a_whole_run(tmp_path: Path) -> None:
    results = every_row()
    text = published(tmp_path, "--from", write(tmp_path / "run", *results))
    missed = {row.name for row in results if any(v.met is False for v in row.verdicts)}
    assert len(missed) > 100
    assert {row.name for row in results if f"`{row.name}`" in text} == missed


def test_a_run_always_gives_the_same_plots(tmp_path: Path, capsys: Output) -> None:
    pytest.importorskip("matplotlib")
    run = write(tmp_path / "run", *every_row())
    drawn = []
    for folder in (tmp_path / "a", tmp_path / "b"):
        main(["--from", run, "--plots", str(folder)])
        drawn.append({path.name: path.read_bytes() for path in folder.iterdir()})
    assert len(drawn[0]) == 3
    assert drawn[0] == drawn[1]
    main(["--from", write(tmp_path / "none"), "--plots", str(tmp_path / "c")])
    assert capsys.readouterr().out.count("is not drawn") == 3
