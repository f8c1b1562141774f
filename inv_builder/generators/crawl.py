"""Fetching a site's pages by their links, and having them read."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing
from urllib.parse import unquote

from inv_builder.core.addresses import FRONT_PAGE, is_inside
from inv_builder.core.options import Options
from inv_builder.core.report import Report
from inv_builder.generators.ledger import PageLedger
from inv_builder.generators.page_reader import PageReader, ParsedPage
from inv_builder.sources.base import RawPage, Source
from inv_builder.workers import read_on_all_cores

FEW_PAGES = 500  # this many are worth their requests as soon as one reference has no link


def needs_all_pages(root: Source, options: Options, report: Report) -> bool:
    """Tell whether a site's pages are all read at the start. If not, its indexes stand as an outline."""
    return options.complete or (options.grows and root.is_local) or report.has_unreadable_index


class Crawl(PageLedger[ParsedPage], ABC):
    """Fetches and reads each page once."""

    def __init__(
        self, reader: PageReader[ParsedPage], root: Source, report: Report, front_page: str = FRONT_PAGE
    ) -> None:
        super().__init__(reader.kind, root, report, front_page)
        self.reader = reader
        self.asked: set[str] = set()

    @abstractmethod
    def linked_from(self, page: ParsedPage) -> set[str]:
        """Return the pages that this one leads to, and that are worth reading."""

    def are_few(self, paths: Collection[str]) -> bool:
        """Tell whether a site with these pages is small enough to be read whole for the sake of one reference."""
        return len(paths) <= FEW_PAGES

    def read_all(self, start: set[str]) -> None:
        """Read these pages, and all that links lead to."""
        if len(start) > FEW_PAGES:
            self.root.announce(len(start))
        level = start
        while level:
            linked: set[str] = set()
            for page in self.read(level):
                linked |= self.linked_from(page)
            level = linked - self.asked

    def read(self, paths: Iterable[str]) -> list[ParsedPage]:
        """Read those of the pages that have not been asked for yet, and return the generator's own among them."""
        wanted = sorted(set(paths) - self.asked)
        self.asked.update(wanted)
        wanted = list(filter(is_inside, wanted))
        pages = []
        with closing(read_on_all_cores(self.reader.read, self._fetch(wanted), len(wanted))) as results:
            for result in results:
                self.add(result)
                if result.page is not None:
                    pages.append(result.page)
        return pages

    def _fetch(self, paths: list[str]) -> Iterator[RawPage]:
        names = self.root.looking_ahead(list(map(unquote, paths)))
        for path, name in zip(paths, names, strict=True):
            data = self.root.read(name)
            if data is None:
                self.missing.add(path)
            else:
                yield RawPage(data, path, self.root.name(name))
