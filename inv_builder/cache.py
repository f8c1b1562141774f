"""The cache of the extension and the commands. Each conversion is one file, replaced whole, so builds can share it."""

import hashlib
import json
import time
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from inv_builder.core.errors import InvBuilderError
from inv_builder.output import replace_file
from inv_builder.sources.access import Access, files_unchanged
from inv_builder.sources.read_log import FileStamp, Listing, ReadLog, ReplyStamp

_DAY = 86400  # seconds


class Converted(NamedTuple):
    data: bytes  # an objects.inv
    url: str  # of the site's root, if the source showed it
    warnings: list[str]


class _Stored(NamedTuple):
    converted: Converted
    checked: float  # when the sources were last seen to be the same
    log: ReadLog


class Outcome(NamedTuple):
    converted: Converted
    was_stored: bool  # in some state, before this run
    not_renewed: InvBuilderError | None = None  # then it is the stored one, which may be out of date
    not_stored: InvBuilderError | None = None


class Cache(NamedTuple):
    """A stored conversion holds until one of its files changes. A remote site is checked only now and then."""

    folder: Path
    days_between_checks: float = 5  # as in intersphinx; below 0, a site is never checked
    glances: bool = False  # whether two of the site's indexes are asked for between checks too

    def load(
        self,
        key: object,
        locations: Sequence[str],
        convert: Callable[[], Converted],
        access: Access,
        refresh: bool = False,
    ) -> Outcome:
        """Return the stored conversion while it holds, and else a new one, which is then stored.

        ``key`` has all that the result depends on besides its sources' content. ``convert`` reads through ``access``.
        """
        path = self.folder / f"{hashlib.sha256(repr(key).encode()).hexdigest()[:24]}.cache"
        stored = None if refresh else _read(path)
        if stored and not files_unchanged(stored.log):
            stored = None
        try:
            current = (stored and self._if_unchanged(stored, locations, access)) or _Stored(
                convert(), time.time(), access.log
            )
        except InvBuilderError as error:
            if stored is None:
                raise
            return Outcome(stored.converted, was_stored=True, not_renewed=error)
        outcome = Outcome(current.converted, was_stored=stored is not None)
        try:
            if current is not stored:
                _write(path, current)
        except InvBuilderError as error:
            return outcome._replace(not_stored=error)
        return outcome

    def _if_unchanged(self, stored: _Stored, locations: Sequence[str], access: Access) -> _Stored | None:
        if not stored.log.urls:
            return stored
        if 0 <= self.days_between_checks * _DAY <= time.time() - stored.checked:
            return stored._replace(checked=time.time()) if access.urls_unchanged(stored.log, locations) else None
        return stored if not self.glances or access.urls_look_unchanged(stored.log, locations) else None


def _read(path: Path) -> _Stored | None:
    """Return the stored conversion, or None if the file is absent, damaged or from another version."""
    try:
        seal, _, body = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    if seal != _seal(body):
        return None
    line, _, data = body.partition(b"\n")
    header = json.loads(line)
    log = ReadLog(
        files={name: FileStamp(*stamp) for name, stamp in header["files"].items()},
        listings=[Listing(*listing) for listing in header["listings"]],
        urls={url: ReplyStamp(*stamp) for url, stamp in header["urls"].items()},
        covered=set(header["covered"]),
    )
    return _Stored(Converted(data, header["url"], header["warnings"]), header["checked"], log)


def _write(path: Path, stored: _Stored) -> None:
    converted, checked, log = stored
    header = {
        "url": converted.url,
        "warnings": converted.warnings,
        "checked": checked,
        "files": log.files,
        "listings": log.listings,
        "urls": log.urls,
        "covered": sorted(log.covered),
    }
    body = json.dumps(header).encode() + b"\n" + converted.data
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InvBuilderError(f"{path.parent}: cannot be made ({error.strerror}).") from None
    replace_file(path, _seal(body) + b"\n" + body)


def _seal(body: bytes) -> bytes:
    return hashlib.sha256(_converter() + body).hexdigest().encode()


@cache
def _converter() -> bytes:
    """Return a digest of the code. It stands for the version, because two installs from git can share a number."""
    digest = hashlib.sha256()
    for module in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(module.read_bytes())
    return digest.digest()
