"""The three questions that a generator answers.

Where is the root of my site, if this is one? Is this file mine? What do the sites and files that I have read declare?
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable
from typing import ClassVar, NamedTuple

from inv_builder.core.model import BlindSpot, Description, NameLists, NamePath, Project, Symbol
from inv_builder.core.options import Options
from inv_builder.core.report import Report
from inv_builder.generators.address_rules import AddressRules
from inv_builder.sources.base import Document, File, OptionalFiles, Source


class Origin(NamedTuple):
    """What a source shows about where its symbols come from."""

    project: Project = Project()
    site: Source | None = None  # the root that addresses can be verified against
    needs_site: bool = False  # its addresses are only derived, so the site is read too if it is at hand


class Start(NamedTuple):
    """The place that the user gave, from which to look for a site's root."""

    folder: Source
    file: File | None  # None if the folder itself was given
    page: str  # the text of that file if it is a page, or of the folder's front page
    likely_files: tuple[str, ...]  # those of all generators
    is_thorough: bool = False  # set for a second round, which may cost more requests, once all generators have said no

    def nearest_root(
        self,
        is_root: Callable[[Source], bool],
        by_links: int = 0,
        by_name: int = 0,
        is_whole: Callable[[Source], bool] = lambda root: root.read("index.html") is not None,
    ) -> Source | None:
        """Return the folder that passes ``is_root``: this one, or one as far up as links or folder names suggest.

        A file belongs to the site around it only if that site ``is_whole``. Else it is one of a few saved files.
        """
        for depth in dict.fromkeys([by_links, 0, by_name]):
            root = self.folder.up(depth)
            root.prefetch(self.likely_files)
            if not is_root(OptionalFiles(root)):
                continue
            is_shown_by_links = depth > 0 and depth == by_links
            if self.file is None or is_shown_by_links or is_whole(root):
                return root
            return None
        return None


class Generator(ABC):
    """One kind of site. The class finds sites, and an instance holds the state of one conversion."""

    title: ClassVar[str]
    # The files that ``find_root`` reads first. Those of all generators are asked for together, in one round trip.
    likely_files: ClassVar[tuple[str, ...]] = ()
    address_rules: ClassVar[AddressRules] = AddressRules()  # optional, and serves the mending of dead links

    def __init__(self, options: Options, report: Report) -> None:
        self.options = options
        self.report = report

    @classmethod
    @abstractmethod
    def find_root(cls, start: Start) -> Source | None:
        """Return the root of the site that the start is part of, or None if that is no site of this kind."""

    @abstractmethod
    def read_site(self, root: Source) -> Project:
        """Read the site at a root that ``find_root`` has returned."""

    @abstractmethod
    def symbols(self) -> list[Symbol]:
        """Return all that was read. Of two symbols with one name and kind, the first gets the row."""

    def descriptions(self) -> Iterable[tuple[str, Description]]:
        """Return what the pages say about the thing at each address. This is optional, and serves ``summaries``."""
        return ()

    def name_lists(self) -> Iterable[NameLists]:
        """Return each site's files that list its names. This is optional, and helps to notice that a cache is stale."""
        return ()

    def blind_spot(self, page: str) -> BlindSpot | None:
        """Return what a lost page may have documented, or None if the site's indexes have all its names."""
        return None

    # The next five are optional, and serve a site whose indexes give an outline.

    def has_unread_pages(self) -> bool:
        """Tell whether a site has been read only as an outline, or in part."""
        return False

    def is_small(self) -> bool:
        """Tell whether the pages are so few that all are read as soon as one reference has no link."""
        return True

    def do_indexes_lack_names(self) -> bool:
        """Tell whether the pages that were read show that. A search for an unlisted name then has no bound."""
        return False

    def read_pages(self, pages: Collection[str]) -> None:  # noqa: B027
        """Read these pages too. The next call of ``symbols`` then has what they declare."""

    def extra_pages(self, symbols: list[Symbol]) -> Iterable[tuple[NamePath, str]]:
        """Return names, each with a page that has a say about it and that its symbols do not lead to.

        The empty name stands for any name that the indexes lack.
        """
        return ()

    # The rest is optional too, and serves files that can be read without their site.

    @classmethod
    def loose_files(cls, folder: Source) -> list[File]:
        """Return the files that are worth reading in a folder that holds no site."""
        return []

    def read_file(self, document: Document, folder: Source) -> Origin | None:
        """Read a file by itself, or return None if it is not this generator's."""
        return None

    @classmethod
    def why_unreadable(cls, document: Document) -> str | None:
        """Return the cause and the next step for a file that no generator could read, if this one knows them."""
        return None
