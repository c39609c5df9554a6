"""The benchmark's Java rows give right results from both hosts, and their checks can fail."""

import re

import pytest

from bench import jvm, libraries, native, programs
from bench.workloads import java

BUILT = all(file.exists() for file in (*jvm.JARS, native.BUILD / "libnd4jbench.so"))
pytestmark = pytest.mark.skipif(not BUILT, reason="the benchmark has not been built")

# The other rows run these programs at other sizes.
QUICK = [
    case
    for case in java.cases()
    if (case.usual and not re.search(r"large|10\^[57]|d=0.[25]|k=1000|float64", case.name))
    or case.name.endswith("/256")
]


@pytest.fixture(scope="module")
def fork() -> jvm.Fork:
    return jvm.Fork()


@pytest.mark.parametrize("case", QUICK, ids=lambda case: case.name)
def test_a_check_passes_the_result_and_refuses_a_wrong_one(case: java.Case, fork: jvm.Fork) -> None:
    program = case.make()
    in_c = programs.InC(program, libraries.load(libraries.OURS, 0))
    for result in (*programs.java_results(program, [fork], warm_up=(0, 0)), in_c.result()):
        program.check(result)
        result.flat[-1] += abs(result.flat[-1]) + 1
        with pytest.raises(AssertionError, match="of the result is"):
            program.check(result)
