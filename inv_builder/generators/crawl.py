"""Fetching a site's pages, each once, by following what they list."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable
from typing import Generic, TypeVar
from urllib.parse import unquote

from inv_builder.core.addresses import is_inside
from inv_builder.core.errors import InvBuilderError, site_changed
from inv_builder.core.options import Options
from inv_builder.core.report import Report
from inv_builder.sources.base import Document, Source

FEW_PAGES = 500  # this many are always worth their requests

_Page = TypeVar("_Page")


def page_limit(root: Source, options: Options) -> int | None:
    """The most pages that a site may have to be read completely."""
    if root.is_local or options.complete:
        return None
    return FEW_PAGES


def account_for_loss(root: Source, lost: set[str], present: float, report: Report, extras: Iterable[str] = ()) -> None:
    """A warning for the pages that a site names and lacks, or an error if they are most of it."""
    all_lost = {*lost, *extras}
    if not all_lost:
        return
    first = root.name(min(all_lost))
    if len(lost) > max(present, 1):
        raise InvBuilderError(
            f"{first}: missing, like most of what the site's menus and indexes name ({len(all_lost):,} files). "
            "Get a whole copy, which wget's is not, or give the site's URL, its tag file or its search index."
        )
    report.warn(
        f"{first}: missing, though the site's indexes name it ({len(all_lost):,} such in all), "
        "so what it documents is lost. Restore the pages."
    )


class Crawl(ABC, Generic[_Page]):
    def __init__(self, root: Source, report: Report) -> None:
        self._root = root
        self._report = report
        self.asked: set[str] = set()
        self.pages: dict[str, _Page] = {}
        self.missing: set[str] = set()
        self.builds: dict[str, str] = {}  # for each page, what its header says of the project's version

    @abstractmethod
    def parse(self, document: Document) -> _Page | None:
        """None for a page that is not the generator's."""

    @abstractmethod
    def linked_from(self, page: _Page) -> set[str]:
        """The pages that this one leads to, and that are worth reading."""

    def size_of(self, paths: Collection[str]) -> int:
        """How many of the pages count toward the limit."""
        return len(paths)

    def read_all(self, start: set[str], limit: int | None) -> bool:
        """Read these pages, and all that links lead to. False as soon as that is known to pass the limit."""
        level = start
        while level:
            if limit is not None and self.size_of(self.asked | level) > limit:
                return False
            linked: set[str] = set()
            for page in self.read(level):
                linked |= self.linked_from(page)
            level = linked - self.asked
        return True

    def read(self, paths: Iterable[str]) -> list[_Page]:
        wanted = sorted(set(paths) - self.asked)
        self.asked.update(wanted)
        wanted = list(filter(is_inside, wanted))
        files = self._root.looking_ahead(list(map(unquote, wanted)))
        pages = []
        for path, file in zip(wanted, files, strict=True):
            document = self._root.document(file)
            if document is None:
                self.missing.add(path)
            elif page := self.parse(document._replace(path=path)):
                self.pages[path] = page
                pages.append(page)
        return pages

    def lacks_most(self) -> bool:
        """Then this is a copy of the indexes, for a site that is elsewhere."""
        return len(self.missing) > len(self.pages)

    def account_for(self, named: set[str], front_page: str, extras: Collection[str] = ()) -> None:
        """``named`` are the pages that a sound site has, by its own menus and indexes. It can do without ``extras``."""
        may_be_copy_of_indexes = self._root.is_local and front_page in self.missing
        present = math.inf if may_be_copy_of_indexes else len(named - self.missing)
        account_for_loss(self._root, self.missing & named, present, self._report, self.missing & {*extras})

    def account_for_builds(self, named: set[str]) -> None:
        """Any page that is not ``named`` may be left from an earlier build, and does no harm."""
        builds = {path: build for path, build in self.builds.items() if path in named and build}
        counts = Counter(builds.values())
        if len(counts) < 2:
            return
        ((usual, _),) = counts.most_common(1)
        odd = self._root.name(min(path for path, build in builds.items() if build != usual))
        if not self._root.is_local:
            raise site_changed(odd)
        self._report.warn(f"{odd}: is from another build of the site than most pages. Build the site again.")
