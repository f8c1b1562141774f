"""The inventories of one build. None is unpacked before a reference needs it, and none is pickled."""

import hashlib
import io
import posixpath
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.errors import ConfigError
from sphinx.ext.intersphinx import InventoryAdapter
from sphinx.util.inventory import InventoryFile

from inv_builder import inventory
from inv_builder.addresses import is_url, without_credentials
from inv_builder.errors import InvBuilderError
from inv_builder.lookup.doxylink import DoxylinkFinder
from inv_builder.lookup.finder import Finder
from inv_builder.model import Inventory, Row
from sphinx_ext import doxylink
from sphinx_ext.complaints import warn
from sphinx_ext.entries import RELATIVE, Entry, read_mapping, scrubbed
from sphinx_ext.fetching import fetch


class Library(Mapping[str, Any]):
    """One entry's inventory. To intersphinx and MyST it is a mapping like those that intersphinx loads itself."""

    def __init__(self, entry: Entry, data: bytes, url: str) -> None:
        self.entry = entry
        self.data = data
        self.base = url if "://" in url else RELATIVE + url

    @cached_property
    def inventory(self) -> Inventory:
        """With whole links for addresses, so that the rows of several libraries can be told apart."""
        project, version, rows = inventory.load(self.data, self.entry.name).inventory
        return Inventory(project, version, [Row(row[0], row[1], self.base + row[2], row[3], row[4]) for row in rows])

    @cached_property
    def finder(self) -> Finder:
        return Finder(self.inventory.rows, self.entry.namespaces)

    @cached_property
    def doxylink_finder(self) -> DoxylinkFinder:
        return DoxylinkFinder(self.finder)

    @cached_property
    def _stock(self) -> Mapping[str, Any]:
        return InventoryFile.load(io.BytesIO(self.data), self.base, posixpath.join)

    def __getitem__(self, type_: str) -> Any:
        return self._stock[type_]

    def __iter__(self) -> Iterator[str]:
        return iter(self._stock)

    def __len__(self) -> int:
        return len(self._stock)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, ()


class Shelf:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.libraries: dict[str, Library] = {}  # of the entries that could be loaded

    def configure(self, app: Sphinx, config: Config) -> None:
        faults: list[str] = []
        self.entries = read_mapping(config.inv_builder_mapping, str(app.confdir), config.intersphinx_mapping, faults)
        self.entries += doxylink.read_setting(config, self.entries, faults)
        if not isinstance(config.inv_builder_cache_dir, str | Path | None):
            faults.append("inv_builder_cache_dir: must be a path")
        config.inv_builder_mapping = scrubbed(config.inv_builder_mapping)
        if any(entry.is_doxylink for entry in self.entries):
            config.doxylink = scrubbed(config.doxylink)
        if faults:
            raise ConfigError("\n".join(map(without_credentials, faults)))

    def load(self, app: Sphinx) -> None:
        chosen = app.config.inv_builder_cache_dir
        folder = Path(app.confdir, Path(chosen).expanduser()) if chosen else Path(app.doctreedir, "inv_builder")
        faults = []
        for entry in self.entries:
            try:
                self.libraries[entry.name] = _library(entry, folder, app.config)
            except InvBuilderError as error:
                # A network may fail by no fault of the project's, and doxylink builds without its tag file.
                if entry.is_doxylink or any(map(is_url, entry.sources)):
                    warn(f"{entry.name}: no links can be made. {error}", "source")
                else:
                    faults.append(f"inv_builder_mapping[{entry.name!r}]: {error}")
        if faults:
            raise ConfigError("\n".join(faults))
        self._hand_to_intersphinx(app.env, app.config)

    def _hand_to_intersphinx(self, env: BuildEnvironment, config: Config) -> None:
        """By name alone: in the merged inventory, our rows would compete with the user's own intersphinx entries."""
        named: dict[str, Any] = InventoryAdapter(env).named_inventory
        for name in [name for name, items in named.items() if items == {} and name not in config.intersphinx_mapping]:
            del named[name]  # what an earlier build's library left in the pickled environment
        for entry in self.entries:
            if entry.name not in config.intersphinx_mapping:
                named[entry.name] = self.libraries.get(entry.name, {})

    def outdated(self, app: Sphinx, env: BuildEnvironment, added: set[str], *others: set[str]) -> list[str]:
        """Every document, if an inventory or a setting has changed. MyST resolves its links while it reads."""
        state: list[object] = [(entry.name, entry.namespaces, entry.is_doxylink, entry.pdf) for entry in self.entries]
        state += [(library.base, hashlib.sha256(library.data).hexdigest()) for library in self.libraries.values()]
        before = getattr(env, "inv_builder_state", repr([]))
        env.inv_builder_state = repr(state)  # type: ignore[attr-defined]
        return sorted(env.found_docs - added) if before != repr(state) else []

    @cached_property
    def finder(self) -> Finder:
        """Over all libraries, so that a name which two of them have is ambiguous, and bases can be in another."""
        libraries = list(self.libraries.values())
        if len(libraries) == 1:
            return libraries[0].finder
        rows = (row for library in libraries for row in library.inventory.rows)
        return Finder(rows, (name for library in libraries for name in library.entry.namespaces))

    def owner(self, row: Row) -> Library:
        holders = (library for library in self.libraries.values() if row.address.startswith(library.base))
        return max(holders, key=lambda library: len(library.base))


def _library(entry: Entry, folder: Path, config: Config) -> Library:
    converted = fetch(entry, folder, config)
    if entry.url is None and not converted.url:
        source = without_credentials(entry.sources[0])
        raise InvBuilderError(f"{source}: an archive, which links cannot lead into. Write (the site's URL, this URL).")
    for warning in converted.warnings:
        warn(f"{entry.name}: {warning}", "source")
    return Library(entry, converted.data, converted.url if entry.url is None else entry.url)
