"""The cache of the extension and the commands. Each conversion is one file, replaced whole, so builds can share it.

The file of a large site has its outline, and the replies from which that was made. To read more pages, the conversion
is made again from those replies, so that the server is asked only for the new ones.
"""

import hashlib
import io
import json
import time
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from inv_builder import inventory
from inv_builder.core.addresses import file_of, is_url, page_of, url_of, without_login
from inv_builder.core.errors import InvBuilderError, SiteChangedError, site_changed
from inv_builder.core.model import Inventory, Outline, Row
from inv_builder.core.options import Options
from inv_builder.output import replace_file
from inv_builder.sources.access import Access, files_unchanged
from inv_builder.sources.read_log import FileStamp, Listing, ReadLog, ReplyStamp

if TYPE_CHECKING:
    from inv_builder.convert import Conversion, Converter

_DAY = 86400  # seconds


class Converted(NamedTuple):
    data: bytes  # an objects.inv
    url: str  # of the site's root, if the source showed it
    warnings: list[str]
    edition: str  # differs if an earlier link may no longer hold, and not because an outline has grown
    outline: Outline | None


class _Stored(NamedTuple):
    converted: Converted
    checked: float  # when the sources were last seen to be the same
    log: ReadLog


class Outcome(NamedTuple):
    was_stored: bool  # in some state, before this step
    not_renewed: InvBuilderError | None = None  # then the stored conversion stands, and may be out of date
    not_stored: InvBuilderError | None = None
    is_gone: bool = False  # why it was not renewed: the server answers, and no longer has the site


class Cache(NamedTuple):
    """A stored conversion holds until one of its files changes. A remote site is checked only now and then."""

    folder: Path
    days_between_checks: float = 5  # as in intersphinx; below 0, a site is never checked
    glances: bool = False  # whether one of the site's indexes is asked for between checks too


class CachedConversion:
    """One conversion, from the cache while that holds. ``load`` comes first."""

    def __init__(
        self,
        cache: Cache,
        locations: Sequence[str],
        options: Options,
        access: Access,
        finish: Callable[["Converter"], "Conversion"],
        variant: str = "",
    ) -> None:
        """``finish`` makes the inventory from what was read, and ``variant`` tells apart different ways to do that."""
        self._cache = cache
        self._locations = locations
        self._options = options
        self._access = access
        self._finish = finish
        self._urls = list(filter(is_url, [*locations, options.site_url]))  # which may carry credentials
        places = [page_of(without_login(each)) if is_url(each) else each for each in (*locations, options.site_url)]
        key = repr((places, options._replace(site_url=""), variant))
        self._path = cache.folder / f"{hashlib.sha256(key.encode(errors='replace')).hexdigest()[:24]}.cache"
        self._stored: _Stored | None = None
        self._converter: Converter | None = None
        self._has_started_anew = False
        self._made: Inventory | None = None  # in this run, which spares reading it back
        self.is_fresh = False  # whether all its replies were fetched or checked in this run

    @property
    def converted(self) -> Converted:
        assert self._stored is not None
        return self._stored.converted

    def unpacked(self, name: str, base: str = "") -> Inventory:
        """Return the inventory, with ``base`` before each address. ``name`` is for a message about it."""
        if self._made is None:
            return inventory.load(self.converted.data, name, base).inventory
        rows = [Row(row.name, row.type, base + row.address, row.display, row.priority) for row in self._made.rows]
        return self._made._replace(rows=rows)

    def load(self, refresh: bool = False) -> Outcome:
        """Take the stored conversion if it holds, or else make one. Raise InvBuilderError if neither can be had."""
        stored = None if refresh else _read(self._path)
        if stored is None or not files_unchanged(stored.log):
            self._convert_anew()
            return self._save(was_stored=False)
        self._stored = stored
        if stored.log.urls and 0 <= self._cache.days_between_checks * _DAY <= time.time() - stored.checked:
            return self._renew_unless(self._is_all_unchanged)
        if stored.log.urls and self._cache.glances:
            return self._renew_unless(lambda: self._access.site_looks_unchanged(self._urls))
        return Outcome(was_stored=True)

    def check_pages(self, pages: Iterable[str]) -> Outcome:
        """Ask the server about these pages, and convert the site anew if one has changed."""
        return self._renew_unless(lambda: self._are_unchanged(pages))

    def read_pages(self, pages: Collection[str] | None) -> Outcome:
        """Add pages to an outline, or all the rest for None. Raise InvBuilderError if they cannot be had.

        If the site has been deployed anew, the result is its new outline, with no page read.
        """
        try:
            self._grow(pages)
        except SiteChangedError:
            if self._has_started_anew:
                raise
            self._has_started_anew = True
            self._convert_anew()
        return self._save(was_stored=True)

    def release(self) -> None:
        """Close the connections and free the memory that only further reading needs. That is still possible."""
        self._converter = self._made = None
        self._access.close()

    def _are_unchanged(self, pages: Iterable[str]) -> bool:
        urls = [url_of(self.converted.url, unquote(file_of(page))) for page in pages]
        return self._access.urls_unchanged(self._urls, urls)

    def _is_all_unchanged(self) -> bool:
        assert self._stored is not None
        if not self._access.urls_unchanged(self._urls, list(self._stored.log.urls)):
            return False
        self._stored = self._stored._replace(checked=time.time())
        self.is_fresh = True
        return True

    def _renew_unless(self, is_unchanged: Callable[[], bool]) -> Outcome:
        assert self._stored is not None
        before = self._stored
        self._access.log.take_up(before.log)
        try:
            if is_unchanged():
                self._stored = self._stored._replace(log=self._access.log.snapshot())  # with any new validators
            else:
                self._convert_anew()
        except InvBuilderError as error:
            is_denied = any(stamp.status in (401, 403) for stamp in islice(self._access.log.urls.values(), 1))
            return Outcome(was_stored=True, not_renewed=error, is_gone=not error.may_pass and not is_denied)
        return Outcome(was_stored=True) if self._stored == before else self._save(was_stored=True)

    def _convert_anew(self) -> None:
        from inv_builder.convert import read_one_build  # with a warm cache, no generator is ever imported

        self._converter = None
        log = self._access.log
        log.take_up(ReadLog(bodies={} if self._options.grows and not self._options.complete else None))
        self._keep(read_one_build(self._locations, self._options, self._access), time.time(), is_first=True)
        self.is_fresh = True

    def _grow(self, pages: Collection[str] | None) -> None:
        from inv_builder.convert import Converter

        assert self._stored is not None
        assert self.converted.outline is not None
        converter, self._converter = self._converter, None  # after a failure it cannot go on
        if converter is None:
            self._access.log.take_up(self._stored.log)
            if pages and not self._are_unchanged(pages):  # a few are saved already, as samples
                raise site_changed(self.converted.url)
        if pages is None:
            converter = Converter(self._locations, self._options._replace(complete=True), self._access)
        else:
            converter = converter or Converter(self._locations, self._options, self._access)
            converter.read_pages({*self.converted.outline.read, *pages})
        self._keep(converter, self._stored.checked, is_first=False)

    def _keep(self, converter: "Converter", checked: float, is_first: bool) -> None:
        conversion = self._finish(converter)
        data = inventory.dump(conversion.inventory)
        log = self._access.log.snapshot()
        edition = log.edition
        if conversion.outline:
            self._converter = converter
        else:
            log.bodies = None
            edition = hashlib.sha256(data).hexdigest() if is_first else edition
        converted = Converted(data, conversion.url, conversion.report.warnings, edition, conversion.outline)
        self._stored, self._made = _Stored(converted, checked, log), conversion.inventory

    def _save(self, was_stored: bool) -> Outcome:
        assert self._stored is not None
        try:
            _write(self._path, self._stored)
        except InvBuilderError as error:
            return Outcome(was_stored, not_stored=error)
        return Outcome(was_stored)


def _read(path: Path) -> _Stored | None:
    """Return the stored conversion, or None if the file is absent, damaged or from another version."""
    try:
        seal, _, body = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    if seal != _seal(body):
        return None
    stream = io.BytesIO(body)
    header = json.loads(stream.readline())
    bodies = {url: stream.read(size) for url, size in header["sizes"].items()}
    log = ReadLog(
        files={name: FileStamp(*stamp) for name, stamp in header["files"].items()},
        listings=[Listing(*listing) for listing in header["listings"]],
        urls={url: ReplyStamp(*stamp) for url, stamp in header["urls"].items()},
        edition=header["edition"],
        bodies=bodies or None,
    )
    outline = None
    if header["outline"]:
        read, leads, topics = header["outline"]
        outline = Outline(frozenset(read), leads, topics)
    converted = Converted(stream.read(), header["url"], header["warnings"], header["edition"], outline)
    return _Stored(converted, header["checked"], log)


def _write(path: Path, stored: _Stored) -> None:
    """Write a seal, a line of JSON, the saved replies and the inventory."""
    converted, checked, log = stored
    bodies = log.bodies or {}
    header = {
        "url": converted.url,
        "warnings": converted.warnings,
        "edition": converted.edition,
        "outline": converted.outline,
        "checked": checked,
        "files": log.files,
        "listings": log.listings,
        "urls": log.urls,
        "sizes": {url: len(body) for url, body in bodies.items()},
    }
    body = b"".join([json.dumps(header, default=sorted).encode(), b"\n", *bodies.values(), converted.data])
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InvBuilderError(f"{path.parent}: cannot be made ({error.strerror}).") from None
    replace_file(path, _seal(body) + b"\n" + body)


def _seal(body: bytes) -> bytes:
    return hashlib.sha256(_code() + body).hexdigest().encode()


@cache
def _code() -> bytes:
    """Return a digest of the code. It stands for the version, because two installs from git can share a number."""
    digest = hashlib.sha256()
    for module in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(module.read_bytes())
    return digest.digest()
