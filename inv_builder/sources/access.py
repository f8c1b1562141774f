"""The resources of one conversion: its log, its open files and its connections."""

import threading
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from inv_builder.core.addresses import is_url, page_of
from inv_builder.core.errors import InvBuilderError
from inv_builder.sources.folder import xml_files_in
from inv_builder.sources.http.settings import WORKER, Network, Patience
from inv_builder.sources.read_log import ReadLog, file_stamp

if TYPE_CHECKING:
    from inv_builder.sources.http.client import Client


class Access(ExitStack):
    """Opens what a conversion reads, and closes it at the end."""

    def __init__(self, network: Network | None = None, detailed: bool = False) -> None:
        super().__init__()
        network = network or Network()
        self._patience = network.patience or Patience()
        self._network = network._replace(patience=self._patience)
        self.log = ReadLog(detailed)
        self.has_cache = False  # then a host that never answers is soon given up on

    @cached_property
    def client(self) -> "Client":
        """The HTTP client, which is made when it is first needed."""
        from inv_builder.sources.http.client import Client  # requests is slow to import

        client = Client(self._network, self.log, self.has_cache)
        self.callback(client.close)
        self.callback(delattr, self, "client")  # so that a closed access can be used again
        return client

    def urls_unchanged(self, locations: Iterable[str], urls: Iterable[str]) -> bool:
        """Tell whether these files of a site are still as the log has them. ``locations`` give the credentials.

        A cache is at hand whenever this is asked, so a server that wants a pause gets an error and not a wait.
        """
        from inv_builder.sources.http.changes import are_unchanged

        with self._client_for(locations, replace(self._patience, limit=0)) as client:
            return are_unchanged(urls, client)

    def site_looks_unchanged(self, locations: Iterable[str], samples: Collection[str] = ()) -> bool:
        """Tell the same from a few files, or by default from one of the site's indexes."""
        from inv_builder.sources.http.changes import looks_unchanged

        with self._client_for(locations, replace(self._patience, limit=0)) as client:
            return looks_unchanged(samples, client)

    def recovered_urls(self, locations: Iterable[str], lost: Iterable[str]) -> list[str]:
        """Ask again for files that could not be had, and return those that give something else now."""
        from inv_builder.sources.http.changes import changed_among

        recovered = []
        with self._client_for(locations, self._patience) as client, suppress(InvBuilderError):
            for url in changed_among(lost, client):
                recovered.append(url)
        return recovered

    @contextmanager
    def _client_for(self, locations: Iterable[str], patience: Patience) -> Iterator["Client"]:
        from inv_builder.sources.http.client import Client

        with closing(Client(self._network._replace(patience=patience), self.log, self.has_cache)) as client:
            for url in filter(is_url, locations):
                client.adopt(page_of(url))
            yield client

    def confirm_one_build(self) -> None:
        """Raise SiteChangedError if a server no longer gives what it gave earlier in this conversion."""
        if self.log.urls:
            from inv_builder.sources.http.changes import confirm_one_build

            confirm_one_build(self.client)


def wait_for_requests(seconds: float = 5) -> None:
    """Let the requests that are still under way end. A process must not fork while other threads run."""
    deadline = time.monotonic() + seconds
    for thread in threading.enumerate():
        if thread.name == WORKER:
            thread.join(max(deadline - time.monotonic(), 0))


def files_unchanged(earlier: ReadLog) -> bool:
    """Tell whether all local files and folders that a log names are still as it has them."""
    for path, stamp in earlier.files.items():
        if file_stamp(path, stamp).digest != stamp.digest:
            return False
    return all(xml_files_in(folder, root) == names for folder, root, names in earlier.listings)
