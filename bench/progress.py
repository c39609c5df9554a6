"""How far a run has come, and how long the rest should take."""

import time


class Progress:
    def __init__(self, total: int) -> None:
        self._total, self._start = total, time.monotonic()

    def label(self, number: int) -> str:
        """For the step that is about to start, counted from 1."""
        if number == 1:
            return f"[1/{self._total}]"
        left = (time.monotonic() - self._start) / (number - 1) * (self._total - number + 1)
        return f"[{number}/{self._total}, about {clock(left)} left]"

    def elapsed(self) -> str:
        return clock(time.monotonic() - self._start)


def clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))
