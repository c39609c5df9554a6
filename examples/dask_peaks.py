"""Find the peaks of more heat maps than one worker can hold, on a Dask cluster of two processes.

The maps are split along their rows, which the job reduces, and along their count. Dask schedules,
moves and spills the chunks, and nd4j computes on them.
"""

import argparse
import sys
from typing import Any

import dask.array as da
import numpy as np
from distributed import Client, LocalCluster, futures_of, wait
from numpy.typing import NDArray

import nd4j

BLEND = 0.38
SIDE = 176
CHUNK = (SIDE // 4, SIDE, 256)
MIB = 1 << 20


def peaks(a: Any) -> tuple[Any, Any]:
    """Return the row and the column of each map's peak, counted from the centre."""
    height, width, count = a.shape
    a = a - a.min(axis=(0, 1))
    a = a / (a.sum(axis=(0, 1)) + 1e-8)
    b = BLEND * a + da.ones_like(a) * (1 - BLEND)
    d = b.reshape(-1, count).argmax(axis=0)
    return d // width - height // 2, d % width - width // 2


def planted_chunk(rows: NDArray[Any], columns: NDArray[Any], block_info: Any) -> nd4j.Array:
    """Return one chunk of random integers 0 to 9, with the peaks that fall in it."""
    (top, bottom), _, (first, last) = block_info[None]["array-location"]
    rng = nd4j.random.default_rng(first * SIDE + top)
    chunk = rng.integers(0, 10, (bottom - top, SIDE, last - first)).astype(np.float32)
    rows, columns = rows[first:last], columns[first:last]
    (inside,) = np.nonzero((top <= rows) & (rows < bottom))
    chunk[rows[inside] - top, columns[inside], inside] = 20
    return chunk


def planted_maps(rows: NDArray[Any], columns: NDArray[Any]) -> Any:
    """Return a lazy (SIDE, SIDE, count) array whose map i peaks at rows[i], columns[i]."""
    chunks = da.core.normalize_chunks(CHUNK, (SIDE, SIDE, len(rows)))
    meta = nd4j.empty((0, 0, 0), dtype=np.float32)
    return da.map_blocks(planted_chunk, rows=rows, columns=columns, chunks=chunks, meta=meta)


def workers_seen(dask_scheduler: Any) -> int:
    """Return how many workers have ever joined. A restarted one joins again."""
    return sum(event["action"] == "add-worker" for _, event in dask_scheduler.get_events("all"))


def run(client: Any, count: int) -> bool:
    """Run the job on `count` maps, report, and return whether all went well."""
    rows, columns = np.random.default_rng(0).integers(0, SIDE, (2, count))
    maps = planted_maps(rows, columns).persist()
    y, x = da.compute(*peaks(maps))
    found = int(nd4j.sum((y == rows - SIDE // 2) & (x == columns - SIDE // 2)))

    chunks = futures_of(maps)
    wait(chunks)
    kinds = {future.type for future in chunks} | {type(y), type(x)}
    spilled = client.run(lambda dask_worker: dask_worker.data.spilled_total.memory)
    joined, alive = client.run_on_scheduler(workers_seen), len(client.nthreads())
    print(f"maps: {count}, {maps.nbytes / MIB:.0f} MiB in {len(chunks)} chunks")
    print(f"chunks and results: {', '.join(f'{k.__module__}.{k.__name__}' for k in kinds)}")
    print(f"on disk: {sum(spilled.values()) / MIB:.0f} MiB")
    print(f"workers: {joined} joined, {alive} alive")
    print(f"peaks: {found} of {count} found")
    return found == count and joined == alive == 2


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--maps", type=int, default=8192, help="how many maps (default 8192)")
    parser.add_argument("--limit", type=int, default=512, help="MiB for each worker (default 512)")
    options = parser.parse_args()
    if options.maps < 1 or options.limit < 384:
        parser.error("it takes 1 map or more, and a worker needs 384 MiB or more")
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        memory_limit=options.limit * MIB,
        host="127.0.0.1",
        dashboard_address=None,
        # The scheduler serves its health and metrics pages even without the dashboard.
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    )
    with cluster, Client(cluster) as client:
        print(f"limit: {options.limit} MiB for each worker")
        return 0 if run(client, options.maps) else 1


if __name__ == "__main__":
    sys.exit(main())
