"""What every source offers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from inv_builder.core.addresses import is_inside
from inv_builder.formats.text import decode, gunzip

_PAGES_AHEAD = 64  # bounds the replies that wait in memory


class Document(NamedTuple):
    """The text of a file."""

    text: str
    path: str  # its address in the site, against which its links are followed
    name: str  # how messages call it


class RawPage(NamedTuple):
    """A page that has been fetched, and not yet decoded."""

    data: bytes
    path: str  # its address in the site
    name: str  # how messages call it


def looking_ahead(pages: Sequence[str], prefetch: Callable[[Sequence[str]], None]) -> Iterator[str]:
    """Yield each page in turn, and tell ``prefetch`` now and then which come next."""
    for position, page in enumerate(pages):
        if position % (_PAGES_AHEAD // 2) == 0:
            prefetch(pages[position : position + _PAGES_AHEAD])
        yield page


class Source(ABC):
    """A folder of files. Readers get no listing, so they behave alike on every kind of source."""

    is_local = True

    @abstractmethod
    def name(self, path: str = "") -> str:
        """Return the path or URL by which messages call a file."""

    @abstractmethod
    def read(self, path: str) -> bytes | None:
        """Return a file's bytes, or None if it is truly absent. Any other failure raises an error."""

    @abstractmethod
    def at(self, folder: str) -> "Source":
        """Return the source for another folder, such as ``html`` or ``..``."""

    def prefetch(self, paths: Iterable[str]) -> None:  # noqa: B027
        """Start to fetch files that will be read next. Only a server's folder has a use for this."""

    def announce(self, count: int) -> None:  # noqa: B027
        """Tell the user that this many pages are about to be read, if that may take a while."""

    def consistent(self, paths: Iterable[str]) -> None:  # noqa: B027
        """Note that these pages and indexes agree with each other, and so are of one build."""

    def confirm(self, paths: Iterable[str]) -> None:  # noqa: B027
        """Raise SiteChangedError if one of these files is no longer what it was when it was read."""

    def is_fresh(self, path: str) -> bool:
        """Tell whether a file was fetched or checked in this run, and not only saved by an earlier one."""
        return True

    def read_guess(self, path: str) -> bytes | None:
        """Read a file that may not exist. If a server fails to give it, it counts as absent."""
        return self.read(path)

    def looking_ahead(self, paths: Sequence[str]) -> Iterator[str]:
        """Yield each of very many paths in turn, while the next few are on their way."""
        return looking_ahead(paths, lambda coming: self.prefetch(filter(is_inside, coming)))

    def full_name(self) -> str:
        """Return the folder's whole path, with forward slashes."""
        return self.name()

    def folders(self) -> list[str]:
        """Return the subfolders that may hold a site. They serve only to find one."""
        return []

    def xml_files(self, root: str) -> list[str] | None:
        """Return the XML files here whose root element has this name, or None if the folder cannot be listed."""
        return None

    def text(self, path: str) -> str | None:
        """Return a file's text, decompressed if need be, or None if the file is absent."""
        document = self.document(path)
        return None if document is None else document.text

    def document(self, path: str) -> Document | None:
        """Return a file's text with its names, or None if the file is absent."""
        file = self.file(path)
        return None if file is None else file.document()

    def documents(self, paths: Iterable[str]) -> Iterator[Document]:
        """Yield those of the files that exist."""
        paths = list(paths)
        self.prefetch(paths)
        for path in paths:
            if document := self.document(path):
                yield document

    def file(self, path: str) -> "File | None":
        """Return a file's bytes with their place, decompressed if need be, or None if the file is absent."""
        data = self.read(path)
        if data is None:
            return None
        return File(self, path, gunzip(data, self.name(path)))

    def up(self, depth: int) -> "Source":
        """Return the folder that is so many levels above this one."""
        if not depth:
            return self
        return self.at("../" * depth)


class File(NamedTuple):
    """A file that was given or found by itself."""

    folder: Source
    path: str
    data: bytes

    @property
    def name(self) -> str:
        """How messages call it."""
        return self.folder.name(self.path)

    def document(self) -> Document:
        """Return the file as text, decompressed if need be."""
        return Document(decode(gunzip(self.data, self.name)), self.path, self.name)


class View(Source):
    """Another folder, seen through a subclass that changes what is read."""

    def __init__(self, folder: Source) -> None:
        self._folder = folder
        self.is_local = folder.is_local

    def name(self, path: str = "") -> str:
        return self._folder.name(path)

    def full_name(self) -> str:
        return self._folder.full_name()

    def at(self, folder: str) -> Source:
        return self._folder.at(folder)

    def prefetch(self, paths: Iterable[str]) -> None:
        self._folder.prefetch(paths)

    def announce(self, count: int) -> None:
        self._folder.announce(count)

    def consistent(self, paths: Iterable[str]) -> None:
        self._folder.consistent(paths)

    def confirm(self, paths: Iterable[str]) -> None:
        self._folder.confirm(paths)

    def is_fresh(self, path: str) -> bool:
        return self._folder.is_fresh(path)

    def read(self, path: str) -> bytes | None:
        return self._folder.read(path)

    def read_guess(self, path: str) -> bytes | None:
        return self._folder.read_guess(path)

    def xml_files(self, root: str) -> list[str] | None:
        return self._folder.xml_files(root)


class OptionalFiles(View):
    """A folder in which a file that cannot be fetched counts as absent, unless the site names it."""

    def __init__(self, folder: Source, named: Container[str] = ()) -> None:
        super().__init__(folder)
        self._named = named

    def read(self, path: str) -> bytes | None:
        if path in self._named:
            return self._folder.read(path)
        return self._folder.read_guess(path)

    def at(self, folder: str) -> "OptionalFiles":
        return OptionalFiles(self._folder.at(folder))
