"""What a generator answers: is this site mine, and where is its root; is this file mine; what do they declare?"""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

from inv_builder.core.model import Project, Symbol
from inv_builder.core.options import Options
from inv_builder.core.report import Report
from inv_builder.sources.base import Document, File, Source
from inv_builder.sources.sniff import is_html

_PAGE_HEAD = 2**14  # characters, which hold a page's links to its style sheets


class Origin(NamedTuple):
    """What a source shows about where its symbols come from."""

    project: Project = Project()
    site: Source | None = None  # the root that addresses can be verified against


class Generator(ABC):
    """One kind of site. The class detects; an instance holds the state of one conversion."""

    title: ClassVar[str]
    # What ``is_root`` reads first. All generators' files are asked for together, in one round trip.
    likely_files: ClassVar[tuple[str, ...]] = ()

    def __init__(self, options: Options, report: Report) -> None:
        self.options = options
        self.report = report

    @classmethod
    @abstractmethod
    def is_root(cls, folder: Source, thorough: bool) -> bool:
        """Whether a site of this kind starts here. ``thorough`` is set once every generator has said no without it."""

    @abstractmethod
    def read_site(self, root: Source) -> Project:
        """Read a site for which ``is_root`` held."""

    @abstractmethod
    def symbols(self) -> list[Symbol]:
        """All that was read. Of two symbols with one name and kind, the first gets the row."""

    # The rest is optional: first for sites that have subfolders, then for files that can be read by themselves.

    @classmethod
    def depth_by_links(cls, page: str) -> int:
        """How many folders above a page its links put the root."""
        return 0

    @classmethod
    def root_above(cls, folder: Source, page: str, is_front_page: bool) -> Source | None:
        """The root, by a page in a folder. ``is_front_page`` is set if the folder itself was given."""
        depth = cls.depth_by_links(page[:_PAGE_HEAD])
        return folder.up(depth) if depth else None

    @classmethod
    def depth_by_name(cls, folder: str) -> int:
        """How many folders above a folder its path puts the root."""
        return 0

    @classmethod
    def may_be_in_site(cls, file: File) -> bool:
        """Whether a site around this file should be read in its place."""
        return is_html(file.data)

    @classmethod
    def is_whole_site(cls, root: Source, file: File) -> bool:
        """Whether the root around the file is a site, and not just a few saved files."""
        return root.read("index.html") is not None

    @classmethod
    def loose_files(cls, folder: Source) -> list[File]:
        """The files worth reading in a folder that holds no site."""
        return []

    def read_file(self, document: Document, folder: Source) -> Origin | None:
        """Read a file by itself. None if it is not this generator's."""
        return None

    @classmethod
    def why_unreadable(cls, document: Document) -> str | None:
        """The cause and the next step, for a file that no generator could read."""
        return None
