"""Times the library beside its peers. `blasbuild/run bench` runs it; see bench/README.md."""
