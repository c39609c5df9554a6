"""threadpoolctl's view of the team, and its limits."""

import pytest

from interpreter import output_of

# A thread that writes a share of a fresh output takes the faults for its pages.
WORKERS = """
    import mmap, os, threading, numpy
    from concurrent.futures import ThreadPoolExecutor

    def faults():
        def of(task):
            with open(f"/proc/self/task/{task}/stat") as stat:
                return int(stat.read().rpartition(")")[2].split()[7])
        return {int(task): of(task) for task in os.listdir("/proc/self/task")}

    def workers(op):
        fresh = mmap.mmap(-1, x.nbytes, mmap.MAP_PRIVATE)
        fresh.madvise(mmap.MADV_NOHUGEPAGE)
        out = nd4j.asarray(numpy.frombuffer(fresh).reshape(x.shape))
        least = x.nbytes // mmap.PAGESIZE // 8
        before = faults()
        op(out)
        return {task for task, count in faults().items() if count - before.get(task, 0) > least}

    def fused(out):
        with nd4j.grid(queue_shared=True):
            nd4j.add(x * 2, 1, out=out)

    x, square = nd4j.ones((16384, 128)), nd4j.ones((128, 128))
    OPS = [
        lambda out: nd4j.add(x, 1, out=out),
        fused,
        lambda out: nd4j.blas.copy(x.ravel(), out.ravel()),
        lambda out: nd4j.matmul(x, square, out=out),
    ]
    nd4j.set_num_threads(3)

    def on_a_new_thread(run, op):
        # A caller whose team has stalled on a busy machine does without it for a while.
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(run, op).result()
"""


@pytest.mark.parametrize(
    ("imports", "api"), [("nd4j, threadpoolctl", None), ("threadpoolctl, nd4j", "openmp")]
)
def test_a_limit_holds_inside_its_block_and_no_longer(imports: str, api: str | None) -> None:
    code = f"""
    import {imports}
    {WORKERS}
    def run(op):
        with threadpoolctl.threadpool_limits(1, {api!r}):
            assert nd4j.get_num_threads() == 1
            assert workers(op) == {{threading.get_native_id()}}
        return len(workers(op)) > 1
    print([on_a_new_thread(run, op) for op in OPS])
    """
    assert output_of(code) == "[True, True, True, True]"


def test_raising_the_blas_limit_puts_none_of_openblas_threads_to_work() -> None:
    code = f"""
    import nd4j, threadpoolctl
    {WORKERS}
    nd4j.set_num_threads(1)
    with threadpoolctl.threadpool_limits(4, "blas"):
        print([workers(op) == {{threading.get_native_id()}} for op in OPS])
    """
    assert output_of(code) == "[True, True, True, True]"


def test_the_team_is_listed_and_limits_nest() -> None:
    code = """
        import nd4j, os
        from concurrent.futures import ThreadPoolExecutor
        from threadpoolctl import threadpool_info, threadpool_limits

        def show():
            (team,) = [pool for pool in threadpool_info() if pool["internal_api"] == "nd4j"]
            assert (team["user_api"], team["version"]) == ("openmp", nd4j.__version__)
            assert os.path.samefile(team["filepath"], nd4j._library.CPU.path)
            print(team["num_threads"], end=" ")

        nd4j.set_num_threads(5)
        with threadpool_limits(3, "openmp"):
            show()
            for inner in 2, 9, 0:
                with threadpool_limits(inner, "openmp"):
                    show()
            show()
            ThreadPoolExecutor(1).submit(show).result()
        show()
        nd4j.set_num_threads(7)
        show()
    """
    assert output_of(code) == "3 2 5 1 3 5 5 7"


def test_other_packages_are_neither_imported_nor_changed() -> None:
    code = """
        import importlib.machinery, importlib.util, sys, nd4j
        print({"dask", "distributed", "threadpoolctl"} & sys.modules.keys())
        assert importlib.util.find_spec("threadpoolctl").loader.get_source("threadpoolctl")
        import threadpoolctl
        for loader in threadpoolctl.__loader__, threadpoolctl.__spec__.loader:
            assert type(loader) is importlib.machinery.SourceFileLoader
        print(any(pool["internal_api"] == "nd4j" for pool in threadpoolctl.threadpool_info()))
    """
    assert output_of(code) == "set()\nTrue"


def test_a_version_that_takes_no_controllers_only_warns() -> None:
    code = """
        import threadpoolctl, warnings
        del threadpoolctl.register
        with warnings.catch_warnings(record=True) as caught:
            import nd4j
        print(*(warning.message for warning in caught))
    """
    assert output_of(code).startswith("nd4j cannot register with threadpoolctl: module")
