"""The resources of one conversion: its log, its open files and its connections."""

from collections.abc import Iterable
from contextlib import ExitStack
from functools import cached_property
from typing import TYPE_CHECKING

from inv_builder.core.addresses import is_url
from inv_builder.core.errors import site_changed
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
        return client

    def urls_unchanged(self, earlier: ReadLog, locations: Iterable[str]) -> bool:
        from inv_builder.sources.http.changes import is_site_unchanged

        for url in filter(is_url, locations):
            self.client.adopt(url)
        return is_site_unchanged(earlier, self.client)

    def urls_look_unchanged(self, earlier: ReadLog, locations: Iterable[str]) -> bool:
        from inv_builder.sources.http.changes import looks_unchanged

        for url in filter(is_url, locations):
            self.client.adopt(url)
        return looks_unchanged(earlier, self.client)

    def confirm_one_build(self) -> None:
        """Raise SiteChangedError if a server no longer gives what it gave earlier in this conversion."""
        if not self.log.urls:
            return
        from inv_builder.sources.http.changes import changed_meanwhile

        if url := changed_meanwhile(self.log, self.client):
            raise site_changed(url)


def files_unchanged(earlier: ReadLog) -> bool:
    for path, stamp in earlier.files.items():
        if file_stamp(path, stamp).digest != stamp.digest:
            return False
    return all(xml_files_in(folder, root) == names for folder, root, names in earlier.listings)
