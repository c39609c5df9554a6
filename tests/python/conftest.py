"""Settings for the whole suite: repeatable Hypothesis runs, and a quiet oracle."""

from collections.abc import Iterator

import numpy as np
import pytest
from hypothesis import HealthCheck, settings

import nd4j

# `--hypothesis-profile=thorough` draws new examples, and many more.
settings.register_profile(
    "quick", derandomize=True, deadline=None, max_examples=60, suppress_health_check=HealthCheck
)
settings.register_profile(
    "thorough", settings.get_profile("quick"), derandomize=False, max_examples=1000
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def _defaults() -> Iterator[None]:
    with np.errstate(all="ignore"):
        yield
    nd4j.set_num_threads(0)
