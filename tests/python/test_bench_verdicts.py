"""How the benchmark and the sweep judge given times, and choose what to time."""

from pathlib import Path

import pytest

from bench import instruction_sets, libraries, measure, workloads
from bench.sweep import points
from bench.sweep.verdicts import Times
from bench.targets import Speedup, TimeAtMost
from bench.workloads import build, scaling


@pytest.mark.parametrize(
    ("ours", "settled"),
    [([1, 1, 1], True), ([9, 9, 9], True), ([1.9, 1.9, 1.9], False), ([1, 1, 3], False)],
)
def test_a_row_stops_early_only_far_from_its_target(ours: list[float], settled: bool) -> None:
    assert measure.is_settled([Speedup(2)], {"nd4j": ours, "numpy": [4] * 3}) is settled
    from_java = TimeAtMost(2, "nd4j:from-c", "java")
    assert measure.is_settled([from_java], {"java": ours, "nd4j:from-c": [1] * 3}) is settled


def test_the_sweep_compares_times_within_a_round() -> None:
    # The machine slows down in the middle of the second round.
    assert Times("a", 1 << 16, [1, 2, 2], [], [1, 1, 2]).misses() == []
    assert Times("a", 1 << 16, [1.25] * 3, [], [1] * 3).misses() == []
    assert Times("a", 1 << 16, [1.26] * 3, [], [1] * 3).misses() == ["1.26x NumPy's time"]


def test_threads_miss_when_they_lose_most_rounds() -> None:
    assert Times("a", 9, [1.2] * 7 + [0.9] * 2, [1] * 9, []).misses() == ["1.20x one thread's time"]
    assert Times("a", 9, [1.2] * 5 + [0.9] * 4, [1] * 9, []).misses() == []


@pytest.mark.parametrize(("ratio", "rounds"), [(0.5, 1), (1.2, 9), (1.3, 9), (5, 3)])
def test_a_doubtful_point_gets_more_rounds(ratio: float, rounds: int) -> None:
    times = Times("a", 1 << 16, [], [], [])
    while times.needs_a_round():
        times.ours.append(ratio)
        times.numpy.append(1)
    assert len(times.ours) == rounds


def test_a_check_of_the_sweep_refuses_a_wrong_result() -> None:
    ours, peer = libraries.load(libraries.OURS, 0), libraries.load("numpy", 0)
    smallest = {point.op.name: point for point in reversed(list(points.points(0)))}
    for point in smallest.values():
        run, _, check = point.prepare(ours, peer)
        check(result := run().numpy())
        with pytest.raises(AssertionError, match="of the result is"):
            check(~result if result.dtype == bool else abs(result) * 2 + 1)


def test_scratch_memory_is_what_a_call_takes_beyond_its_result() -> None:
    xp = libraries.load(libraries.OURS, 0).xp
    x = xp.ones(1 << 24, dtype="float32", device="cpu")
    assert scaling.scratch_bytes(xp, lambda: x + 1) < 0.2 * x.nbytes
    assert scaling.scratch_bytes(xp, lambda: (x + 1).sum()) > 0.8 * x.nbytes


def test_only_avx512_gets_a_second_pass_unasked() -> None:
    every = ["avx512", "avx2", "baseline"]
    assert instruction_sets.second_pass(None, every) == "avx2"
    assert instruction_sets.second_pass("avx512", every) is None
    assert instruction_sets.second_pass(None, every[1:]) is None
    assert instruction_sets.second_pass("baseline", every[1:]) == "baseline"
    with pytest.raises(ValueError, match="runs avx2 and baseline, not avx512"):
        instruction_sets.second_pass("avx512", every[1:])


def test_the_main_rows_cover_the_five_workloads() -> None:
    main = list(instruction_sets.main_rows(workloads.rows().values()))
    covered = {row.name.partition("/")[0] for row in main if not row.full}
    assert covered >= {"peaks", "micro", "dropout", "spmm", "concat"}


def test_the_build_row_sizes_what_it_builds_and_reports_a_failure(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(build, "ROOT", tmp_path)
    (row,) = build.rows()
    assert "cmake failed" in str(measure.any_row(row, {}, None).error)
    (tmp_path / "large.c").write_text("char bytes[11000000] = {1};")
    (tmp_path / "CMakeLists.txt").write_text(
        "project(large C)\n set(CMAKE_LIBRARY_OUTPUT_DIRECTORY cpu)\n"
        "add_library(nd4jcpu SHARED large.c)\n"
    )
    _, size = measure.any_row(row, {}, None).verdicts
    assert (round(size.value), size.met) == (11, False)
