"""The nearest-neighbours example."""

import runpy
from typing import Any

import pytest

import nd4j
from interpreter import REPOSITORY, run_python

SCRIPT = str(REPOSITORY / "examples" / "nearest_neighbours.py")


@pytest.fixture(scope="module")
def main() -> Any:
    return runpy.run_path(SCRIPT)["main"]


def test_the_script_agrees_with_scikit_learn_on_every_digit() -> None:
    finished = run_python(SCRIPT)
    assert (finished.returncode, finished.stderr) == (0, "")
    assert "the same digit for 599 of 599" in finished.stdout
    assert int(finished.stdout.split()[2]) >= 0.97 * 599


@pytest.mark.parametrize("metric", ["manhattan", "cosine"])
def test_the_other_metrics(main: Any, metric: str) -> None:
    assert main(["--metric", metric, "--neighbours", "4"]) == 0


def test_wrong_votes_fail_the_comparison(main: Any, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(nd4j, "argmax", nd4j.argmin)
    assert main([]) == 1


def test_a_bad_number_of_neighbours_is_refused(
    main: Any, capsys: pytest.CaptureFixture[str]
) -> None:
    with pytest.raises(SystemExit):
        main(["--neighbours", "0"])
    assert "outside 1 to 1197" in capsys.readouterr().err
