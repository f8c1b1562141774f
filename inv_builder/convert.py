"""Converting the user's sources into one inventory: locate each, let its generator read it, and make the rows."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple
from urllib.parse import unquote

from inv_builder import generators, inventory
from inv_builder.check import check, page_file
from inv_builder.core.addresses import page_of, without_credentials
from inv_builder.core.errors import InvBuilderError, SiteChangedError
from inv_builder.core.model import (
    WHOLE_SITE,
    BlindSpot,
    Description,
    Inventory,
    NameLists,
    NamePath,
    Outline,
    Project,
    Row,
    Symbol,
)
from inv_builder.core.options import Options
from inv_builder.core.report import DEAD, Report, Shortfall
from inv_builder.formats.text import decode
from inv_builder.formats.wrappers import unwrap
from inv_builder.generators import GENERATORS, other_tools
from inv_builder.generators.protocol import Generator, Origin
from inv_builder.inventory import forms
from inv_builder.inventory.outline import extra_pages_by_name, pages_of_groups, pages_of_prose
from inv_builder.inventory.rows import make_rows
from inv_builder.locate import FoundSite, locate, site_at_hand
from inv_builder.sources.access import Access
from inv_builder.sources.base import Document, File, Source


class Conversion(NamedTuple):
    """An inventory, with what is known about how it was made."""

    inventory: Inventory
    report: Report
    url: str  # of the site's root, if a source showed it
    symbols: list[Symbol]  # what the rows were made from
    site: Source | None  # the folder that holds the pages, if a source showed it
    outline: Outline | None = None  # if some pages are unread, and can be asked for


def convert(locations: Sequence[str], options: Options, access: Access) -> Conversion:
    """Read the sources, and return their inventory."""
    return read_one_build(locations, options, access).convert()


def read_one_build(locations: Sequence[str], options: Options, access: Access) -> "Converter":
    """Read the sources, and once more if a new build of the site is published meanwhile."""
    try:
        return Converter(locations, options, access)
    except SiteChangedError:
        access.log.forget_replies()
        return Converter(locations, options, access)


class Converter:
    """Hands each source to its generator, and makes one inventory of all that they find."""

    def __init__(self, locations: Sequence[str], options: Options, access: Access) -> None:
        self._names = ", ".join(map(without_credentials, locations))
        self._options = options
        self._log = access.log
        self._report = Report()
        self._generators = {kind: kind(options, self._report) for kind in GENERATORS}
        self._origins: list[Origin] = []
        self._url = ""
        self._existing_rows: list[Row] = []
        self._lacking_site: list[tuple[type[Generator], Source]] = []  # each with the folder of its file
        self._pages_read: set[str] = set()
        self._readers_of_sites: dict[Source, Generator] = {}
        self._lone_files: list[str] = []
        for location in locations:
            for found in locate(location, access):
                self._read(found)
        if self._lacking_site and not self._sites():
            self._read_site_at_hand(*self._lacking_site[0], access)
        if not self._grows():  # else each page is held against the indexes when it is read
            with self._reading_a_site():
                access.confirm_one_build()
        doubts = [error for error in access.log.optional_failures if error.may_pass]
        if doubts:
            self._report.note(f"went on without a file that the site may not have: {doubts[0]}")

    def _is_outline(self) -> bool:
        return any(generator.has_unread_pages() for generator in self._generators.values())

    def _sites(self) -> list[Source]:
        return [origin.site for origin in self._origins if origin.site]

    def _grows(self) -> bool:
        """Tell whether further pages may be asked for later."""
        return self._options.grows and self._is_outline()

    def read_pages(self, pages: Collection[str]) -> None:
        """Add pages to an outline. Raise SiteChangedError if they are from a later build of the site than it."""
        self._pages_read.update(pages)
        with self._reading_a_site():
            for generator in self._generators.values():
                generator.read_pages(pages)

    @contextmanager
    def _reading_a_site(self) -> Iterator[None]:
        """Let a fault cost only the file that it touches, if that file can be asked for again later."""
        if not self._options.grows:
            yield
            return
        self._report.allows_losses = True
        self._log.on_loss = self._report.lose
        try:
            yield
        except InvBuilderError as error:
            raise self._first_cause(error) from None
        finally:
            self._report.allows_losses = False
            self._log.on_loss = None

    def _first_cause(self, error: InvBuilderError) -> InvBuilderError:
        """Return the error to show. One that follows the loss of files is likely to be its result."""
        if error.may_pass or not self._report.lost:
            return error
        return InvBuilderError(next(iter(self._report.lost.values())), may_pass=True)

    def _read_site_at_hand(self, kind: type[Generator], folder: Source, access: Access) -> None:
        """Read the site of a file whose addresses are only derived."""
        if site := site_at_hand(self._options.site_url, folder, access, self._report):
            if site.generator is not kind:  # then none of those addresses is the site's
                self._generators[kind] = kind(self._options, self._report)
            self._read(site)

    def _read(self, found: FoundSite | File) -> None:
        if isinstance(found, FoundSite):
            folder = found.root
            if found.is_below:
                self._report.note(f"the site's root is {folder.name()}, and addresses start from there")
            generator = self._readers_of_sites[folder] = self._generators[found.generator]
            with self._reading_a_site():
                origin = Origin(generator.read_site(folder), folder)
        else:
            folder = found.folder
            earlier = len(self._report.warnings)
            origin = self._read_file(found)
            self._lone_files.append(found.name)
            if folder.is_local:
                self._report.own_faults += self._report.warnings[earlier:]
        self._origins.append(origin)
        if not self._url and not folder.is_local:
            self._url = folder.name()

    def _read_file(self, file: File) -> Origin:
        if inventory.is_compressed(file.data):
            loaded, dropped = inventory.load(file.data, file.name)
            self._report.skip("a line that Sphinx would drop", len(dropped))
            return self._take_inventory(loaded)
        document = Document(unwrap(decode(file.data)), file.path, file.name)
        if edited := forms.read(document.text, document.name):
            self._warn_of_lines(edited.dropped, document.name)
            return self._take_inventory(edited.inventory)
        for generator in self._generators.values():
            if origin := generator.read_file(document, file.folder):
                if origin.needs_site:
                    self._lacking_site.append((type(generator), file.folder))
                return origin
        raise InvBuilderError(f"{document.name}: {_why_unreadable(document)}")

    def _take_inventory(self, loaded: Inventory) -> Origin:
        self._report.used("Sphinx inventory")
        self._existing_rows += loaded.rows
        return Origin(Project(loaded.project, loaded.version))

    def _warn_of_lines(self, dropped: list[str], name: str) -> None:
        """Warn of lines that were dropped from a text or JSON form.

        Those are edited by hand, so somebody meant each line.
        """
        if dropped:
            self._report.warn(
                f"{name}: rows that are malformed or repeated were left out ({len(dropped):,}), "
                f"first {dropped[0][:200]!r}. Write each name once, as NAME DOMAIN:TYPE 1 ADDRESS -"
            )

    def as_it_stands(self) -> Conversion:
        """Return an inventory unchanged, whoever wrote it. Any other source is converted."""
        if self._existing_rows:
            return self._result(self._existing_rows, [], self._report)
        return self.convert()

    def convert(self) -> Conversion:
        """Make the inventory of all that has been read so far."""
        with self._report.draft() as report, self._reading_a_site():
            rows, symbols = self._rows()
        conversion = self._result(rows, symbols, report)
        if self._grows() or report.lost:
            return conversion._replace(outline=self._outline(conversion))
        return conversion

    def name_lists(self) -> list[NameLists]:
        """Return, for each source, the files in which a new name would show."""
        lists = [NameLists([name], have_members=True) for name in self._lone_files]
        for generator in self._generators.values():
            lists += generator.name_lists()
        return lists

    def _outline(self, conversion: Conversion) -> Outline:
        symbols = conversion.symbols
        lost = self._lost_pages(conversion)
        blind_spots = {}
        for name, page, spot in self._blind_spots(conversion.report.lost):
            blind_spots[page] = spot
            lost[page] = name
        if not self._grows():
            return WHOLE_SITE._replace(lost=lost, blind_spots=blind_spots)
        generators = self._generators.values()
        extra_pages: list[tuple[NamePath, str]] = []
        for generator in generators:
            extra_pages += generator.extra_pages(symbols)
        lacks_names = any(generator.do_indexes_lack_names() for generator in generators)
        return Outline(
            frozenset(self._pages_read),
            extra_pages_by_name(symbols, extra_pages),
            pages_of_prose(symbols),
            pages_of_groups(symbols),
            lost,
            lacks_names,
            blind_spots,
            is_small=all(generator.is_small() for generator in generators),
        )

    def _blind_spots(self, lost: Collection[str]) -> Iterator[tuple[str, str, BlindSpot]]:
        """Yield the name and the path of each lost page that the indexes cannot stand in for, with its blind spot."""
        for site, generator in self._readers_of_sites.items():
            for name in sorted(lost):
                page = name.removeprefix(site.name()).replace("\\", "/").lstrip("/")
                if name.startswith(site.name()) and (spot := generator.blind_spot(unquote(page))):
                    yield name, page, spot

    def _lost_pages(self, conversion: Conversion) -> dict[str, str]:
        """Return the pages that rows lead to and that could not be had, each with the name of its file."""
        if not conversion.report.lost:
            return {}
        pages = {page_of(row.address) for row in conversion.inventory.rows}
        lost = {}
        for site in self._sites():
            for page in pages:
                name = site.name(page_file(page))
                if name in conversion.report.lost:
                    lost[page] = name
        return lost

    def _rows(self) -> tuple[list[Row], list[Symbol]]:
        """Return the rows of all that has been read, and the symbols that they were made from."""
        symbols: list[Symbol] = []
        for generator in self._generators.values():
            symbols += generator.symbols()
        if self._is_outline():
            self._report.shortfall = Shortfall.OUTLINE
        existing = self._existing_rows
        if self._options.verify:
            # Before the rows are made, so that a bare name leads to the first overload that is alive.
            addresses = [symbol.address for symbol in symbols]
            addresses += [row.address for row in existing]
            dead = self._dead(addresses)
            symbols = [symbol for symbol in symbols if symbol.address not in dead]
            existing = [row for row in existing if row.address not in dead]
        rows = make_rows(symbols, self._descriptions(), existing, self._options, self._report)
        if not rows:
            raise self._no_symbols()
        return rows, symbols

    def _descriptions(self) -> dict[str, Description]:
        descriptions = {}
        for generator in self._generators.values():
            for address, description in generator.descriptions():
                descriptions[unquote(address)] = description
        return descriptions

    def _result(self, rows: list[Row], symbols: list[Symbol], report: Report) -> Conversion:
        name = self._options.project or ""
        version = self._options.version or ""
        for origin in self._origins:
            name = name or origin.project.name
            version = version or origin.project.version
        site = next(iter(self._sites()), None)
        return Conversion(Inventory(name, version, rows), report, self._url, symbols, site)

    def _dead(self, addresses: list[str]) -> set[str]:
        """Return the addresses that none of the sites has."""
        sites = self._sites()
        if not sites:
            raise InvBuilderError(
                f"{self._names}: there is no site to verify against. Add the site's folder or URL as a source."
            )
        dead = set(addresses)
        for site in sites:
            result = check(dead, site)
            for cause in result.unreadable.values():
                raise InvBuilderError(cause)
            dead = result.dead
        self._report.skip(DEAD, sum(address in dead for address in addresses))
        return dead

    def _no_symbols(self) -> InvBuilderError:
        causes = self._report.warnings + self._report.omissions()[:1]
        sentences = "".join(f" {cause.rstrip('.')}." for cause in causes)
        return InvBuilderError(
            f"{self._names}: holds no symbols.{sentences} Check that it is complete, and that the code is documented."
        )


def _why_unreadable(document: Document) -> str:
    if not document.text.strip():
        return "the file is empty. Generate or download it again."
    if refusal := other_tools.refusal_of_page(document.text):
        return refusal
    for generator in GENERATORS:
        if cause := generator.why_unreadable(document):
            return cause
    return (
        f"not recognised as an index, or it holds no address. Give a {generators.titles()} site, "
        "one of its index files, or an objects.inv."
    )
