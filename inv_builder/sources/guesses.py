"""Asking for files that a site may not have. A healthy host may answer anything for those."""

from collections.abc import Container, Iterable

from inv_builder.core.errors import FetchError
from inv_builder.sources.base import Source


class Guesses(Source):
    """A folder in which a file that cannot be fetched counts as absent, unless the site names it."""

    def __init__(self, folder: Source, named: Container[str] = ()) -> None:
        self._folder = folder
        self._named = named
        self.is_local = folder.is_local

    def name(self, path: str = "") -> str:
        return self._folder.name(path)

    def full_name(self) -> str:
        return self._folder.full_name()

    def dropped_guess(self, error: FetchError) -> None:
        self._folder.dropped_guess(error)

    def read(self, path: str) -> bytes | None:
        try:
            return self._folder.read(path)
        except FetchError as error:
            if path in self._named:
                raise
            self._folder.dropped_guess(error)
            return None

    def at(self, folder: str) -> "Guesses":
        return Guesses(self._folder.at(folder))

    def prefetch(self, paths: Iterable[str]) -> None:
        self._folder.prefetch(paths)

    def xml_files(self, root: str) -> list[str] | None:
        return self._folder.xml_files(root)
