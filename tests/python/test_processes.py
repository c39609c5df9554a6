"""Arrays in `multiprocessing`."""

from pathlib import Path

import pytest

from interpreter import run_python

SCRIPT = """
import multiprocessing, sys
import numpy as np
import nd4j

def work(x):
    assert type(x) is nd4j.Array
    x += 1
    return x @ x.T, x.sum(axis=0)

if __name__ == "__main__":
    nd4j.set_num_threads(2)
    host = np.random.default_rng(0).integers(0, 9, (600, 500)).astype(np.float32)
    x = nd4j.asarray(host, copy=True)
    (x @ x.T).sum()  # the team and OpenBLAS are in use before any child starts
    views = [lambda a: a, lambda a: a.T, lambda a: a[::-2, 7:]]
    with multiprocessing.get_context(sys.argv[1]).Pool(2) as pool:
        results = pool.map_async(work, [view(x) for view in views]).get(60)
    for view, (product, sums) in zip(views, results, strict=True):
        assert type(product) is type(sums) is nd4j.Array
        assert (product.numpy() == (view(host) + 1) @ (view(host) + 1).T).all()
        assert (sums.numpy() == (view(host) + 1).sum(axis=0)).all()
    print((x + 0).sum().item() == host.sum())
"""


@pytest.mark.parametrize("method", ["fork", "forkserver", "spawn"])
def test_arrays_travel_to_a_pool_and_back(method: str, tmp_path: Path) -> None:
    script = tmp_path / "pool.py"
    script.write_text(SCRIPT)
    finished = run_python(str(script), method, OMP_NUM_THREADS="2")
    assert finished.stdout == "True\n", finished.stderr
