"""Noticing that a host keeps silent, saying so, and deciding when to give up on it."""

import time

from inv_builder.sources.http.rate_limit import duration
from inv_builder.sources.http.settings import Patience

NOTICEABLE = 5  # seconds without a sign of life on any connection


class SilenceWatch:
    """Counts the time in which requests are under way and nothing arrives. It is spent like that of a pause."""

    def __init__(self, patience: Patience, has_cache: bool) -> None:
        """With a cache to fall back on, a host that has not answered at all is not waited for."""
        self._patience = patience
        self._has_cache = has_cache
        self._has_answered = False
        self._since = time.monotonic()
        self._counted_until = 0.0
        self._announced: set[str] = set()

    @property
    def is_probing(self) -> bool:
        """Whether the first noticeable silence is enough to give up."""
        return self._has_cache and not self._has_answered

    def heard(self) -> None:
        """Note that a part of a reply has arrived."""
        self._has_answered = True
        self.restart()

    def restart(self) -> None:
        """Note that the time until now was no silence."""
        self._since = time.monotonic()

    def has_given_up_on(self, host: str) -> bool:
        """Tell whether another client has probed this host in vain."""
        return self.is_probing and host in self._patience.silent_hosts

    def why_give_up(self, host: str) -> str:
        """Count the silence until now. Return the cause if it has gone on for too long, and else nothing."""
        patience = self._patience
        now, since = time.monotonic(), self._since
        if now - since < NOTICEABLE:
            return ""
        patience.spent += now - max(since, self._counted_until)
        self._counted_until = now
        if self.is_probing or patience.spent >= patience.limit:
            if not self._has_answered:
                patience.silent_hosts.add(host)
            if self.is_probing or not patience.limit:
                return f"the server did not answer within {duration(NOTICEABLE)}"
            return f"the server stopped answering, and the limit for all waits is {duration(patience.limit)}"
        if host not in self._announced:
            self._announced.add(host)
            silent, left = duration(NOTICEABLE), duration(patience.limit - patience.spent)
            patience.announce(f"{host} has been silent for {silent}. inv-builder waits at most {left} more.")
        return ""
