"""Keeping what has been worked out about each document's code, so that a later build need not read it again.

A result is kept under a digest of all that it depends on, so a stale one is never found. It only ages out.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from msgspec import msgpack

from inv_builder import cache_file
from inv_builder.cache import digest_of
from inv_builder.code import syntax
from inv_builder.core.errors import InvBuilderError
from sphinx_ext._inv_builder.code.blocks import PageCode
from sphinx_ext._inv_builder.code.reading import PageProgram, programs_of

_RESULTS_FOR_EACH_DOCUMENT = 12  # its links, and the pages that it needs in each round of reading a site
_EXTENSION = Path(__file__).parents[1]

_Result = TypeVar("_Result")


class CodeCache:
    """The results about code, in one file of the cache's folder."""

    def __init__(self, folder: Path, count_documents: Callable[[], int]) -> None:
        self._path = folder / "code.results"
        self._count_documents = count_documents
        self._results: dict[str, bytes] | None = None  # the last used come last
        self._programs: dict[PageCode, list[PageProgram]] = {}
        self._is_saved = True

    def recall(
        self, code: PageCode, state: object, type_: type[_Result], work_out: Callable[[list[PageProgram]], _Result]
    ) -> _Result:
        """Return what ``work_out`` makes of the code's programs. ``state`` stands for all else that it depends on."""
        if self._results is None:
            stored = cache_file.read_sealed(self._path)
            self._results = msgpack.decode(stored) if stored else {}
        key = digest_of((code, state, type_, cache_file.digest_of_code(_EXTENSION), syntax.fingerprint()))
        packed = self._results.pop(key, None)
        if packed is None:
            packed = msgpack.encode(work_out(self._programs_of(code)))
            self._is_saved = False
        self._results[key] = packed
        return msgpack.decode(packed, type=type_)

    def _programs_of(self, code: PageCode) -> list[PageProgram]:
        if code not in self._programs:
            self._programs[code] = programs_of(code)
        return self._programs[code]

    def save(self) -> None:
        """Write the file, if there are new results."""
        if self._results is None or self._is_saved:
            return
        self._is_saved = True
        most = _RESULTS_FOR_EACH_DOCUMENT * self._count_documents()
        latest = dict(list(self._results.items())[-most:])
        with suppress(InvBuilderError):  # the entries tell of a folder that cannot be written to
            cache_file.write_sealed(self._path, msgpack.encode(latest))
