"""What the benchmark prints for a figure that has no target."""

import pytest

from bench import report
from bench.measure import Result
from bench.workloads.spmm import PreparingPays


@pytest.mark.parametrize(("straight", "figure"), [(3.0, "5 products"), (1.0, "never")])
def test_when_preparing_pays_is_neither_met_nor_missed(straight: float, figure: str) -> None:
    verdict = PreparingPays().judge({"nd4j": 1.0, "nd4j:coo": straight, "nd4j:first": 11.0})
    result = Result("a row", verdicts=[verdict])
    assert report.details(result) == [f"preparing has paid: {figure}"]
    assert report.summary([result]) == ["0 of 0 targets met"]
