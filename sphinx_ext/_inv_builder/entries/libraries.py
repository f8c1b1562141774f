"""The entries of one build, and their libraries."""

from functools import cached_property
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import ConfigError

from inv_builder.cache import digest_of
from inv_builder.code.page import CodeSites
from inv_builder.core.errors import InvBuilderError
from inv_builder.core.garbage import LastingObjects
from inv_builder.core.messages import safe_line
from inv_builder.core.model import Row
from inv_builder.lookup.aliases import final_target, type_named
from inv_builder.lookup.finder import Finder
from inv_builder.lookup.pages import Need, NeededPages
from inv_builder.on_demand import LinkedSite
from inv_builder.sources.http.settings import Network
from inv_builder.sources.opening import is_absent
from sphinx_ext._inv_builder import internals
from sphinx_ext._inv_builder.code.cache import CodeCache
from sphinx_ext._inv_builder.entries import doxylink
from sphinx_ext._inv_builder.entries.library import Library, finder_over, is_remote, network_of
from sphinx_ext._inv_builder.entries.settings import Entry, Uses, other_search, read_mapping, scrubbed
from sphinx_ext._inv_builder.messages import notice, warn
from sphinx_ext._inv_builder.own_types import ProjectTypes

_NO_SUCH_SOURCE = (
    "no such file or folder, or an empty one. Run its generator first; "
    "a path is relative to {start}, and a URL starts with https://."
)


class Libraries:
    """Holds the entries of conf.py, and a library for each that could be loaded."""

    code_cache: CodeCache

    def __init__(self, own_types: ProjectTypes) -> None:
        self.own_types = own_types
        self.entries: list[Entry] = []
        self.loaded: dict[str, Library] = {}
        self._needed_pages: dict[str | None, NeededPages] = {}
        self.tables = LastingObjects()
        self.roles: set[str] = set()  # the names of the entries' own
        self._has_served_a_build = False

    def configure(self, app: Sphinx) -> None:
        """Read the entries from the settings, or raise ConfigError with all their faults."""
        config = app.config
        faults: list[str] = []
        reads_code = bool(config.inv_builder_link_code or config.inv_builder_check_code)
        uses = Uses(reads_code, search_page=not other_search(config))
        taken = config.intersphinx_mapping
        self.entries = read_mapping(config.inv_builder_mapping, str(app.confdir), taken, uses, faults)
        self.entries += doxylink.read_setting(app, self.entries, faults)
        if not isinstance(config.inv_builder_cache_dir, str | Path | None):
            faults.append("inv_builder_cache_dir: must be a path")
        config.inv_builder_mapping = scrubbed(config.inv_builder_mapping)
        if any(entry.is_doxylink for entry in self.entries):
            config.doxylink = scrubbed(config.doxylink)
        if faults:
            raise ConfigError("\n".join(map(safe_line, faults)))

    def load(self, app: Sphinx) -> None:
        """Load each entry's inventory, or raise ConfigError if one of the project's own files is wrong."""
        faults = []
        network = network_of(app.config)
        self.code_cache = CodeCache(_cache_folder(app), lambda: len(app.env.found_docs))
        earlier, self.loaded = self.loaded, {}
        self._forget_tables()
        for entry in self.entries:
            try:
                with self.tables.made_here():
                    self._load(entry, network, app)
            except InvBuilderError as error:
                faults.append(f"inv_builder_mapping[{entry.name!r}]: {error}")
        if faults:
            self.tables.release()
            raise ConfigError("\n".join(faults))
        for name in earlier.keys() & self.loaded.keys():
            self.loaded[name].take_over_tables(earlier[name])
        self._hand_to_intersphinx(app)
        self._check_aliases()

    def _load(self, written: Entry, network: Network, app: Sphinx) -> None:
        """Load an entry from those of its sources that are there, or else from its site if the entry allows that.

        A source may be out of reach by no fault of the project's, so only a file that is wrong raises an error.
        """
        name = written.name
        absent = list(filter(is_absent, written.sources))
        present = tuple(source for source in written.sources if source not in absent)
        start = "the working directory" if written.is_doxylink else "conf.py"
        causes = [f"{source}: {_NO_SUCH_SOURCE.format(start=start)}" for source in absent]
        choices = [written._replace(sources=present)] if present else []
        if written.fallback:
            choices.append(written.fallback)

        for entry in choices:
            try:
                self.loaded[name] = Library(entry, _cache_folder(app), network, app.config.intersphinx_cache_limit)
                break
            except InvBuilderError as error:
                if not entry.is_doxylink and not is_remote(entry):
                    raise
                causes.append(str(error))
        if name not in self.loaded:
            warn(f"{name}: no links can be made. {' '.join(causes)}", "source")
        elif causes and written.fallback:
            notice(f"{name}: went on without a source. {' '.join(causes)}")
        elif causes:
            warn(f"{name}: the names of a source get no links. {' '.join(causes)}", "source")

    def _check_aliases(self) -> None:
        for name, library in self.loaded.items():
            for alias in library.entry.aliases:
                target = final_target(alias, library.entry.aliases)
                is_known = type_named(target, self.finder) or self.finder.is_scope_without_page(target, ())
                if not is_known:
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
        if self._has_served_a_build:  # an application that builds again does so as a new process would
            self.release()
            self.load(app)
        self._has_served_a_build = True
        state = self.state()
        earlier = internals.exchange_state(env, "libraries", state) or ""
        if state == earlier:
            return []
        return sorted(env.found_docs - added)

    def state(self) -> str:
        """Return a text that differs whenever an inventory or a setting of an entry has changed."""
        sites = [(library.base, library.revision) for library in self.loaded.values()]
        return digest_of((scrubbed(self.entries), sites))

    def stages(self) -> list[str]:
        """Return a text for each library that differs once more of its pages have been read."""
        return [site.state() for site in self.sites]

    def state_as_read(self) -> str:
        """Return a text that differs whenever ``state`` does, or more of a site's pages have been read."""
        return digest_of((self.state(), self.stages()))

    def revisions(self) -> list[str]:
        """Return a text for each library that differs if an earlier link into it may no longer hold."""
        return [library.revision for library in self.loaded.values()]

    # Reading pages on demand

    @property
    def sites(self) -> list[LinkedSite]:
        """The libraries' sites, as ``on_demand`` reads them."""
        return [library.site for library in self.loaded.values()]

    def has_gaps(self) -> bool:
        """Tell whether any site may have more than its inventory."""
        return any(library.has_gaps for library in self.loaded.values())

    def faulty_sites(self) -> list[LinkedSite]:
        """Return the sites of which a page could not be read."""
        return [site for site in self.sites if site.failure or site.outline.lost]

    def needed_pages(self, entry: str | None) -> NeededPages:
        """Return what tells the pages that a lookup in one entry needs, or in all for None."""
        if entry not in self._needed_pages:
            outlines = {library.base: library.site.outline for library in self.searched_for(entry)}
            self._needed_pages[entry] = NeededPages(self.finder_for(entry), outlines)
        return self._needed_pages[entry]

    def rewind(self) -> None:
        """Take each site back to its outline."""
        for site in self.sites:
            site.conversion.rewind()
        self.refresh()

    def recall(self, key: str) -> bool:
        """Take each site to the stage that was remembered under this key. Return whether all those still hold."""
        remote = [site.conversion for site in self.sites if site.conversion.is_remote]
        if not all(conversion.remembers(key) for conversion in remote):
            return False
        revisions = self.revisions()
        for conversion in remote:
            conversion.recall(key)
        if self.revisions() != revisions:
            self.rewind()
            return False
        self.refresh()
        return True

    def remember(self, key: str, needs: list[Need]) -> None:
        """Note the stage at which each site is now, under a key for ``recall``."""
        for site in self.sites:
            if site.conversion.is_remote:
                site.conversion.remember(key, site.samples_for(needs))

    def refresh(self) -> None:
        """Catch up with the stages of the conversions."""
        refreshed = [library.refresh() for library in self.loaded.values()]
        if any(refreshed):
            self._forget_tables()

    def _forget_tables(self) -> None:
        self.__dict__.pop("finder", None)
        self.__dict__.pop("code_sites", None)
        self._needed_pages.clear()

    def release(self) -> None:
        """Save the caches, and close the connections."""
        if self.loaded:
            self.code_cache.save()
        for site in self.sites:
            site.conversion.save()
            site.conversion.release()

    # Looking up

    @cached_property
    def finder(self) -> Finder:
        """The finder over all libraries, so that a name which two have is ambiguous, and a base can be in another."""
        libraries = list(self.loaded.values())
        if len(libraries) == 1:
            return libraries[0].finder
        return finder_over(libraries)

    @cached_property
    def code_sites(self) -> CodeSites:
        """What tells which pages the names in code need, whatever the project itself declares."""
        return CodeSites(self.finder)

    def finder_for(self, entry: str | None) -> Finder:
        """Return the finder of one entry, or the one over all if that is no loaded entry."""
        if entry in self.loaded:
            return self.loaded[entry].finder
        return self.finder

    def searched_for(self, entry: str | None) -> list[Library]:
        """Return the libraries that the same finder searches."""
        if entry in self.loaded:
            return [self.loaded[entry]]
        return list(self.loaded.values())

    def owner(self, row: Row) -> Library:
        """Return the library that a row is from."""
        return self.owner_of(row.address)

    def owner_of(self, address: str) -> Library:
        """Return the library that a whole address leads into."""
        holders = [library for library in self.loaded.values() if address.startswith(library.base)]
        return max(holders, key=lambda library: len(library.base))


def _cache_folder(app: Sphinx) -> Path:
    if chosen := app.config.inv_builder_cache_dir:
        return Path(app.confdir, Path(chosen).expanduser())
    return Path(app.doctreedir, "inv_builder")
