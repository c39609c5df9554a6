"""Times the library beside its peers. `blasbuild/run bench` runs it; see bench/README.md."""

import os

# OpenBLAS's idle threads spin for 2^28 cycles, which every round would have to wait out. After 2^22
# they still outlast the gap between two calls. It reads this as NumPy loads.
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "22")
