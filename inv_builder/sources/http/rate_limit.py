"""Slowing down when a server answers 429. All connections pause, and then only one goes on, until it seems safe."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_FIRST_PAUSE = 0.25  # seconds, doubled each time, where the server names none
LONGEST_PAUSE = 10
_FRUITLESS_PAUSES = 8
_ALL_PAUSES = 3600  # seconds
_REPLIES_TO_RECOVER = 100


class RateLimit:
    def __init__(self) -> None:
        self._state = threading.Lock()
        self._single_file = threading.Lock()
        self._resume_at = 0.0
        self._paused = 0.0
        self._fruitless = 0
        self._replies_to_recover = 0

    @contextmanager
    def turn(self, closed: threading.Event) -> Iterator[None]:
        if not self._replies_to_recover:
            yield
            return
        with self._single_file:
            while (pause := self._resume_at - time.monotonic()) > 0 and not closed.wait(pause):
                pass
            yield

    def served(self) -> None:
        with self._state:
            self._fruitless = 0
            self._replies_to_recover = max(self._replies_to_recover - 1, 0)

    def refused(self, retry_after: float | None) -> bool:
        """Note a refusal and start a pause. Return whether it is worth asking again."""
        with self._state:
            self._replies_to_recover = _REPLIES_TO_RECOVER
            if self._fruitless >= _FRUITLESS_PAUSES or self._paused >= _ALL_PAUSES:
                return False
            now = time.monotonic()
            if now >= self._resume_at:  # else this request was under way when the pause began
                pause = min(retry_after or _FIRST_PAUSE * 2**self._fruitless, LONGEST_PAUSE)
                self._resume_at = now + pause
                self._paused += pause
                self._fruitless += 1
            return True
