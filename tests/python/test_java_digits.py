"""examples/Digits.java learns the digits that scikit-learn ships, however their file was saved."""

import gzip
import re
import subprocess
from importlib.resources import files
from pathlib import Path

import pytest

from interpreter import REPOSITORY

JAR = REPOSITORY / "blasbuild" / "java" / "nd4j.jar"

pytestmark = pytest.mark.skipif(not JAR.exists(), reason="nd4j.jar has not been built")

ZIPPED = Path(str(files("sklearn.datasets.data") / "digits.csv.gz"))
TEXT = gzip.decompress(ZIPPED.read_bytes())


@pytest.fixture(scope="module")
def command(tmp_path_factory: pytest.TempPathFactory) -> list[str]:
    """Return the command that starts the example, which is compiled once."""
    classes = tmp_path_factory.mktemp("digits")
    source = REPOSITORY / "examples" / "Digits.java"
    subprocess.run(
        ["javac", "-Xlint:all", "-Werror", "-cp", JAR, "-d", classes, source], check=True
    )
    return ["java", f"-Dnd4j.cacheDir={classes}", "-cp", f"{JAR}:{classes}", "Digits"]


@pytest.fixture(scope="module")
def report(command: list[str]) -> str:
    return subprocess.check_output([*command, ZIPPED], text=True)


def test_it_reads_95_percent_of_held_out_digits(report: str) -> None:
    found = re.search(r"reads (\d+) of 599 held-out", report)
    assert found, report
    assert int(found[1]) >= 0.95 * 599


def test_a_file_saved_as_floats_on_windows_gives_the_same_run(
    command: list[str], report: str, tmp_path: Path
) -> None:
    path = tmp_path / "digits.csv"
    as_floats = TEXT.replace(b",", b".0e+00,")
    path.write_bytes(b"\xef\xbb\xbf" + as_floats.replace(b"\n", b"\r\n") + b"\r\n")
    assert subprocess.check_output([*command, path], text=True) == report


BAD_FILES = {
    "zipped.csv": (ZIPPED.read_bytes(), "must end in .gz"),
    "unzipped.csv.gz": (TEXT, "Not in GZIP format"),
    "short.csv.gz": (ZIPPED.read_bytes()[:5000], "cut short"),
    "semicolons.csv": (TEXT.replace(b",", b";"), "line 1 should be 64 pixels and a digit"),
    "range.csv": (TEXT + b"0," * 64 + b"10\n", "line 1798 has '10' in column 65"),
    "empty.csv": (b"", "0 images"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_gets_its_cause(command: list[str], tmp_path: Path, name: str) -> None:
    content, cause = BAD_FILES[name]
    (tmp_path / name).write_bytes(content)
    done = subprocess.run([*command, tmp_path / name], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr
