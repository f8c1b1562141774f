"""Being a good guest: keeping to the user's rate, and pausing when a server asks for that.

A pause holds for all connections. After it only one goes on, until enough replies have come to try more.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_FIRST_PAUSE = 0.25  # seconds, doubled each time, where the server names none
_LONGEST_OWN_PAUSE = 10
_FRUITLESS_PAUSES = 8
ALL_PAUSES = 3600  # seconds
_REPLIES_TO_RECOVER = 100


class RateLimit:
    def __init__(self, rate: float | None, closed: threading.Event) -> None:
        """``rate`` is the most requests in a second. Every wait ends once ``closed`` is set."""
        self._interval = 1 / rate if rate else 0.0
        self._closed = closed
        self._state = threading.Lock()
        self._single_file = threading.Lock()
        self._next_start = threading.Lock()
        self._last_start = -self._interval
        self._resume_at = 0.0
        self._paused = 0.0
        self._fruitless = 0
        self._replies_to_recover = 0

    def wait(self) -> None:
        """Wait until the next request may start. A retry and a redirect are requests too."""
        with self._next_start:
            while (pause := max(self._last_start + self._interval, self._resume_at) - time.monotonic()) > 0:
                if self._closed.wait(pause):
                    return
            self._last_start = time.monotonic()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Wait for a request's turn, and after a pause keep the other connections waiting until it is done."""
        if not self._replies_to_recover:
            self.wait()
            if not self._replies_to_recover:
                yield
                return
        with self._single_file:
            self.wait()
            yield

    def served(self) -> None:
        with self._state:
            self._fruitless = 0
            self._replies_to_recover = max(self._replies_to_recover - 1, 0)

    def refused(self, retry_after: float | None) -> bool:
        """Note a refusal and start a pause. Return whether it is worth asking again."""
        with self._state:
            self._replies_to_recover = _REPLIES_TO_RECOVER
            now = time.monotonic()
            is_new_pause = now >= self._resume_at  # else this request was under way when the pause began
            pause = retry_after or min(_FIRST_PAUSE * 2**self._fruitless, _LONGEST_OWN_PAUSE) * is_new_pause
            added = max(now + pause - max(self._resume_at, now), 0)
            if self._fruitless >= _FRUITLESS_PAUSES or self._paused + added > ALL_PAUSES:
                self._fruitless = _FRUITLESS_PAUSES
                return False
            self._resume_at = max(self._resume_at, now + pause)
            self._paused += added
            self._fruitless += is_new_pause
            return True
