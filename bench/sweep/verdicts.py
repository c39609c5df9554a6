"""When a point misses. Times are compared within a round, since a machine's speed drifts."""

import statistics
from dataclasses import dataclass

from bench import report

JUDGED_FROM = 1 << 16  # elements
SLOWEST_BESIDE_NUMPY = 1.25
# Threads miss when they lose three rounds in four, and by more than equal code differs.
SAME_SPEED_WITHIN = 1.05

MOST_ROUNDS = 9
# A point gets further rounds while it is past this share of a limit.
DOUBTFUL_FROM = 0.9
# No noise lifts this many rounds to this multiple of a limit.
PLAIN_ROUNDS, PLAIN_FROM = 3, 1.6


@dataclass(frozen=True)
class Times:
    """Seconds per call, in each round."""

    name: str
    elements: int
    ours: list[float]
    one_thread: list[float]  # empty where the call uses no other thread
    numpy: list[float]  # empty below JUDGED_FROM

    def beside(self, other: list[float]) -> list[float]:
        return sorted(ours / theirs for ours, theirs in zip(self.ours, other, strict=False))

    def needs_a_round(self) -> bool:
        if not 0 < len(self.ours) < MOST_ROUNDS:
            return not self.ours
        for other, limit in (
            (self.numpy, SLOWEST_BESIDE_NUMPY),
            (self.one_thread, SAME_SPEED_WITHIN),
        ):
            ratios = self.beside(other)
            if len(ratios) >= PLAIN_ROUNDS and ratios[0] > PLAIN_FROM * limit:
                continue
            if ratios and statistics.median(ratios) > DOUBTFUL_FROM * limit:
                return True
        return False

    def misses(self) -> list[str]:
        found = []
        if self.elements >= JUDGED_FROM:
            ratio = statistics.median(self.beside(self.numpy))
            if ratio > SLOWEST_BESIDE_NUMPY:
                found.append(f"{ratio:.2f}x NumPy's time")
        if ratios := self.beside(self.one_thread):
            ratio = statistics.median(ratios)
            if ratio > SAME_SPEED_WITHIN and ratios[len(ratios) // 4] > 1:
                found.append(f"{ratio:.2f}x one thread's time")
        return found

    def __str__(self) -> str:
        sides = {"nd4j": self.ours, "one thread": self.one_thread, "numpy": self.numpy}
        times = (f"{k} {report.duration(statistics.median(v))}" for k, v in sides.items() if v)
        verdict = f"  MISS {', '.join(self.misses())}" if self.misses() else ""
        return f"{self.name}: {' | '.join(times)}{verdict}"
