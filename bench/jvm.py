"""The handle on a JVM that runs java/Fork.java."""

import os
import subprocess
import weakref
from pathlib import Path

from bench import native

JARS = (native.BUILD.parents[1] / "java" / "nd4j.jar", native.BUILD / "nd4j_bench_classes.jar")


def version() -> str:
    return subprocess.check_output(["java", "--version"], text=True).splitlines()[1]


class Fork:
    """A new JVM with the default settings. It ends when this object is dropped."""

    def __init__(self) -> None:
        backend = os.environ.get("ND4J_LIBRARY") or "cpu"
        options = [f"-Dnd4j.backend={backend}", f"-Dnd4j.cacheDir={native.BUILD}"]
        command = ["java", *options, "-cp", os.pathsep.join(map(str, JARS)), "Fork"]
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )
        self.pid = self._process.pid
        weakref.finalize(self, self._process.communicate)

    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def ask(self, *words: str | float | Path) -> float:
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        print(*words, sep="\t", file=self._process.stdin, flush=True)
        answer = self._process.stdout.readline()
        if not answer:
            raise RuntimeError(f"the JVM ended with status {self._process.wait()}")
        return float(answer)
