"""Network settings, apart from the client so that local work never imports it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from inv_builder.version import __version__

WORKER = "inv-builder request"  # the name of the threads that fetch


def _log_warning(text: str) -> None:
    import logging  # slow to import

    logging.getLogger("inv_builder").warning("%s", text)


@dataclass
class Patience:
    """How long to wait in all when servers ask for pauses or keep silent. Clients that share one share that time."""

    limit: float = 3600  # seconds
    announce: Callable[[str], None] = _log_warning  # is told of each wait
    spent: float = 0
    silent_hosts: set[str] = field(default_factory=set)  # those that were given up on before their first answer


class Network(NamedTuple):
    """How to ask servers."""

    user_agent: str = f"inv-builder/{__version__}"
    timeout: float = 15.0
    tls_verify: bool = True
    tls_cacerts: str | Mapping[str, str] | None = None  # one bundle, or one for each host
    connections: int = 8
    rate: float | None = None  # the most requests in a second
    patience: Patience | None = None  # by default, each client has its own

    @classmethod
    def of(cls, rate: float | None, user_agent: str | None, patience: Patience | None = None) -> "Network":
        """Return the default settings, with those that a user of the command or the API has given."""
        return cls(user_agent or cls().user_agent, rate=rate, patience=patience)

    def verification(self, host: str) -> bool | str:
        """Return what requests takes as ``verify``: a flag, or the path of a bundle."""
        bundle = self.tls_cacerts
        if isinstance(bundle, Mapping):
            bundle = bundle.get(host)
        if self.tls_verify and bundle:
            return str(bundle)
        return self.tls_verify
