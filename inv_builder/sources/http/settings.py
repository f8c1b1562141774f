"""Network settings, apart from the client so that local work never imports it."""

from collections.abc import Mapping
from typing import NamedTuple

from inv_builder.version import __version__


class Network(NamedTuple):
    user_agent: str = f"inv-builder/{__version__}"
    timeout: float = 15.0
    tls_verify: bool = True
    tls_cacerts: str | Mapping[str, str] | None = None  # one bundle, or one for each host
    connections: int = 8
    rate: float | None = None  # the most requests in a second

    @classmethod
    def of(cls, rate: float | None, user_agent: str | None) -> "Network":
        return cls(user_agent or cls().user_agent, rate=rate)

    def verification(self, host: str) -> bool | str:
        """Return what requests takes as ``verify``: a flag, or the path of a bundle."""
        bundle = self.tls_cacerts
        if isinstance(bundle, Mapping):
            bundle = bundle.get(host)
        if self.tls_verify and bundle:
            return str(bundle)
        return self.tls_verify
