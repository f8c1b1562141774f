"""The resources of one conversion: its log, its open files and its connections."""

from collections.abc import Iterable
from contextlib import ExitStack
from functools import cached_property
from typing import TYPE_CHECKING

from inv_builder.core.addresses import is_url, page_of
from inv_builder.sources.folder import xml_files_in
from inv_builder.sources.http.settings import Network
from inv_builder.sources.read_log import ReadLog, file_stamp

if TYPE_CHECKING:
    from inv_builder.sources.http.client import Client


class Access(ExitStack):
    def __init__(self, network: Network | None = None, detailed: bool = False) -> None:
        super().__init__()
        self._network = network or Network()
        self.log = ReadLog(detailed)

    @cached_property
    def client(self) -> "Client":
        from inv_builder.sources.http.client import Client  # requests is slow to import

        client = Client(self._network, self.log)
        self.callback(client.close)
        self.callback(delattr, self, "client")  # so that a closed access can be used again
        return client

    def urls_unchanged(self, locations: Iterable[str], urls: Iterable[str]) -> bool:
        """Tell whether these files of a site are still as the log has them. ``locations`` give the credentials."""
        from inv_builder.sources.http.changes import are_unchanged

        return are_unchanged(urls, self._client_for(locations))

    def site_looks_unchanged(self, locations: Iterable[str]) -> bool:
        from inv_builder.sources.http.changes import looks_unchanged

        return looks_unchanged(self._client_for(locations))

    def _client_for(self, locations: Iterable[str]) -> "Client":
        for url in filter(is_url, locations):
            self.client.adopt(page_of(url))
        return self.client

    def confirm_one_build(self) -> None:
        """Raise SiteChangedError if a server no longer gives what it gave earlier in this conversion."""
        if self.log.urls:
            from inv_builder.sources.http.changes import confirm_one_build

            confirm_one_build(self.client)


def files_unchanged(earlier: ReadLog) -> bool:
    for path, stamp in earlier.files.items():
        if file_stamp(path, stamp).digest != stamp.digest:
            return False
    return all(xml_files_in(folder, root) == names for folder, root, names in earlier.listings)
