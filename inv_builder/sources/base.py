"""What every source offers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from inv_builder.decoding import decode, gunzip


class Source(ABC):
    """A folder of files. Readers get no listing, so they behave alike on every kind of source."""

    is_local = True

    @abstractmethod
    def name(self, path: str = "") -> str:
        """How messages call a file."""

    @abstractmethod
    def read(self, path: str) -> bytes | None:
        """A file's bytes, or None if it is truly absent. Any other failure raises."""

    @abstractmethod
    def at(self, folder: str) -> "Source":
        """The source for another folder, such as ``html`` or ``..``."""

    def prefetch(self, paths: Iterable[str]) -> None:  # noqa: B027
        """Say which files will be read next."""

    def full_name(self) -> str:
        """The folder's whole path, with forward slashes."""
        return self.name()

    def folders(self) -> list[str]:
        """Subfolders that may hold a site. Only for finding one."""
        return []

    def tag_files(self) -> list[str] | None:
        """The tag files in this folder under any name, or None if it cannot be listed. Only for finding them."""
        return None

    def text(self, path: str) -> str | None:
        data = self.read(path)
        return None if data is None else decode(gunzip(data, self.name(path)))
