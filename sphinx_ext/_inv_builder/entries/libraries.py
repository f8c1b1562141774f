"""The entries of one build, and their libraries."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import ConfigError

from inv_builder.core.errors import InvBuilderError
from inv_builder.core.messages import safe_line
from inv_builder.core.model import Outline, Row
from inv_builder.lookup.aliases import final_target, type_named
from inv_builder.lookup.finder import Finder
from sphinx_ext._inv_builder import internals
from sphinx_ext._inv_builder.entries import doxylink
from sphinx_ext._inv_builder.entries.library import Library, finder_over, is_remote
from sphinx_ext._inv_builder.entries.settings import Entry, read_mapping, scrubbed
from sphinx_ext._inv_builder.messages import warn
from sphinx_ext._inv_builder.own_types import ProjectTypes


class Libraries:
    def __init__(self, own_types: ProjectTypes) -> None:
        self.own_types = own_types
        self.entries: list[Entry] = []
        self.loaded: dict[str, Library] = {}
        self.roles: set[str] = set()  # the names of the entries' own

    def configure(self, app: Sphinx) -> None:
        config = app.config
        faults: list[str] = []
        self.entries = read_mapping(config.inv_builder_mapping, str(app.confdir), config.intersphinx_mapping, faults)
        self.entries += doxylink.read_setting(app, self.entries, faults)
        if not isinstance(config.inv_builder_cache_dir, str | Path | None):
            faults.append("inv_builder_cache_dir: must be a path")
        config.inv_builder_mapping = scrubbed(config.inv_builder_mapping)
        if any(entry.is_doxylink for entry in self.entries):
            config.doxylink = scrubbed(config.doxylink)
        if faults:
            raise ConfigError("\n".join(map(safe_line, faults)))

    def load(self, app: Sphinx) -> None:
        faults = []
        for entry in self.entries:
            try:
                self.loaded[entry.name] = Library(entry, _cache_folder(app), app.config)
            except InvBuilderError as error:
                # A network may fail by no fault of the project's, and doxylink builds without its tag file.
                if entry.is_doxylink or is_remote(entry):
                    warn(f"{entry.name}: no links can be made. {error}", "source")
                else:
                    faults.append(f"inv_builder_mapping[{entry.name!r}]: {error}")
        if faults:
            raise ConfigError("\n".join(faults))
        self._hand_to_intersphinx(app)
        self._check_aliases()

    def _check_aliases(self) -> None:
        for name, library in self.loaded.items():
            for alias in library.entry.aliases:
                target = final_target(alias, library.entry.aliases)
                if type_named(target, self.finder) is None:
                    cause = f"the alias {alias} leads nowhere, because no entry has the type {target}"
                    warn(f"{name}: {cause}. Write the type's full name.", "source")

    def _hand_to_intersphinx(self, app: Sphinx) -> None:
        """Register each inventory by its name alone. In the merged one, our rows would compete with intersphinx's."""
        named = internals.named_inventories(app.env)
        theirs = app.config.intersphinx_mapping
        for name in list(named):
            if name not in theirs and named[name] == {}:
                del named[name]  # what an earlier build's library left in the pickled environment
        for entry in self.entries:
            if entry.name not in theirs:
                named[entry.name] = self.loaded.get(entry.name, {})

    def outdated(self, app: Sphinx, env: BuildEnvironment, added: set[str], *others: set[str]) -> list[str]:
        """Return every document if an inventory or a setting has changed, since MyST resolves links as it reads."""
        state = self._state()
        earlier = internals.exchange_state(env, "libraries", state) or ""
        if state == earlier:
            return []
        return sorted(env.found_docs - added)

    def _state(self) -> str:
        lines = [
            repr((entry.name, entry.namespaces, entry.is_doxylink, entry.pdf, dict(entry.aliases), entry.short_names))
            for entry in self.entries
        ]
        for library in self.loaded.values():
            lines.append(f"{library.base} {library.edition}")
        return "\n".join(lines)

    def editions(self) -> list[str]:
        return [library.edition for library in self.loaded.values()]

    def read_again_next_time(self, env: BuildEnvironment) -> None:
        """Have the next build read every document, because this one could not give them all their links."""
        internals.exchange_state(env, "libraries", "incomplete")

    def outlines(self) -> dict[str, Outline]:
        """Return the outlines of the large sites, by the starts of their addresses."""
        return {library.base: library.outline for library in self.loaded.values() if library.outline}

    def read_pages(self, pages: Iterable[str]) -> None:
        """Read these pages, each into the library that its address starts with."""
        by_base: dict[str, set[str]] = {}
        for page in pages:
            base = max(filter(page.startswith, self.outlines()), key=len)
            by_base.setdefault(base, set()).add(page.removeprefix(base))
        for library in self.loaded.values():
            if library.base in by_base and library.outline:
                library.read_pages(by_base[library.base])
        self.__dict__.pop("finder", None)

    @cached_property
    def finder(self) -> Finder:
        """The finder over all libraries, so that a name which two have is ambiguous, and a base can be in another."""
        libraries = list(self.loaded.values())
        if len(libraries) == 1:
            return libraries[0].finder
        return finder_over(libraries)

    def finder_for(self, entry: str | None) -> Finder:
        if entry in self.loaded:
            return self.loaded[entry].finder
        return self.finder

    def searched_for(self, entry: str | None) -> list[Library]:
        if entry in self.loaded:
            return [self.loaded[entry]]
        return list(self.loaded.values())

    def owner(self, row: Row) -> Library:
        holders = [library for library in self.loaded.values() if row.address.startswith(library.base)]
        return max(holders, key=lambda library: len(library.base))


def _cache_folder(app: Sphinx) -> Path:
    if chosen := app.config.inv_builder_cache_dir:
        return Path(app.confdir, Path(chosen).expanduser())
    return Path(app.doctreedir, "inv_builder")
