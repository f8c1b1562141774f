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

FEW_PAGES = 500  # this many are always worth their requests


def page_limit(root: Source, options: Options) -> int | None:
    """Return the most pages that a site may have to be read completely, or None if there is no limit."""
    if options.complete or (options.grows and root.is_local):
        return None
    return FEW_PAGES if options.grows else 0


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

    def size_of(self, paths: Collection[str]) -> int:
        """Return how many of the pages count toward the limit."""
        return len(paths)

    def read_all(self, start: set[str], limit: int | None) -> bool:
        """Read these pages, and all that links lead to. Return False as soon as that is known to pass the limit."""
        if self.report.has_unreadable_index:
            limit = None
        level = start
        while level:
            if limit is not None and self.size_of(self.asked | level) > limit:
                return False
            if level is start and len(start) > FEW_PAGES:
                self.root.announce(len(start))
            linked: set[str] = set()
            for page in self.read(level):
                linked |= self.linked_from(page)
            level = linked - self.asked
        return True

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
