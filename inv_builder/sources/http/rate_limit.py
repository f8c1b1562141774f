"""Being a good guest: keeping to the user's rate, and pausing when a server asks for that.

A pause holds for all connections. After it only one goes on, until enough replies have come to try more.
"""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from inv_builder.sources.http.settings import Patience

_FIRST_PAUSE = 0.25  # seconds, doubled each time, where the server names none
_LONGEST_OWN_PAUSE = 10
_FRUITLESS_PAUSES = 8
_NOTICEABLE_PAUSE = 1  # second
_REPLIES_TO_RECOVER = 100


class RateLimit:
    """Decides when each request may start."""

    def __init__(self, rate: float | None, patience: Patience, closed: threading.Event) -> None:
        """``rate`` is the most requests in a second. Every wait ends once ``closed`` is set."""
        self._interval = 1 / rate if rate else 0.0
        self._patience = patience
        self._closed = closed
        self._state = threading.Lock()
        self._single_file = threading.Lock()
        self._next_start = threading.Lock()
        self._last_start = -math.inf
        self._resume_at = 0.0
        self._fruitless = 0
        self._replies_to_recover = 0

    def set_default_rate(self, rate: float) -> None:
        """Keep to this rate from now on, unless the user has chosen one."""
        self._interval = self._interval or 1 / rate

    def wait(self) -> None:
        """Wait until the next request may start. A retry and a redirect are requests too."""
        with self._next_start:
            while (pause := self._earliest_start() - time.monotonic()) > 0:
                if self._closed.wait(pause):
                    return
            self._last_start = time.monotonic()

    @property
    def is_waiting(self) -> bool:
        """Whether a request is being held back."""
        return self._next_start.locked()

    def _earliest_start(self) -> float:
        return max(self._last_start + self._interval, self._resume_at)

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
        """Note a reply that was no refusal."""
        with self._state:
            self._fruitless = 0
            self._replies_to_recover = max(self._replies_to_recover - 1, 0)

    def refused(self, host: str, retry_after: float | None) -> bool:
        """Note a refusal and start a pause. Return whether it is worth asking again."""
        patience = self._patience
        with self._state:
            self._replies_to_recover = _REPLIES_TO_RECOVER
            now = time.monotonic()
            is_new_pause = now >= self._resume_at  # else this request was under way when the pause began
            pause = retry_after or 0
            if is_new_pause and not pause:
                pause = min(_FIRST_PAUSE * 2**self._fruitless, _LONGEST_OWN_PAUSE)
            resume_at = max(self._resume_at, now + pause)
            added = resume_at - max(self._resume_at, now)
            if self._fruitless >= _FRUITLESS_PAUSES or patience.spent + added > patience.limit:
                self._fruitless = _FRUITLESS_PAUSES
                return False
            if round(added) >= _NOTICEABLE_PAUSE:
                patience.announce(f"{host} asks for a pause, so inv-builder waits for {duration(pause)}.")
            self._resume_at = resume_at
            patience.spent += added
            self._fruitless += is_new_pause
            return True


def duration(seconds: float) -> str:
    """Spell a length of time for a message."""
    whole = round(seconds)
    if whole >= 120 and whole % 60 == 0:
        return f"{whole // 60} minutes"
    return "1 second" if whole == 1 else f"{whole} seconds"
