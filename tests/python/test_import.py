"""Importing nd4j loads little that NumPy has not loaded already."""

import sys

from interpreter import output_of

# Each takes several milliseconds, or brings in modules that do.
SLOW_STANDARD_MODULES = {
    *("asyncio", "concurrent", "dataclasses", "decimal", "fractions", "json", "logging"),
    *("multiprocessing", "pathlib", "random", "shutil", "socket", "subprocess", "tempfile"),
    *("urllib", "zipfile"),
}


def test_no_other_package_and_no_slow_module_is_imported() -> None:
    code = """
        import sys, numpy, numpy.typing
        before = set(sys.modules)
        import nd4j
        print(*set(sys.modules) - before)
    """
    # A module of NumPy's here would be one that it loads on first use, such as numpy.random.
    packages = {name.partition(".")[0] for name in output_of(code).split()}
    assert packages - sys.stdlib_module_names == {"nd4j"}
    assert packages & SLOW_STANDARD_MODULES == set()
