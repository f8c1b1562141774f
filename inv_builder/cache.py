"""Conversions kept between runs: one file each, replaced whole, so that two builds at once cannot harm it."""

import hashlib
import json
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from inv_builder.core.errors import InvBuilderError
from inv_builder.sources.access import files_unchanged
from inv_builder.sources.ledger import FileStamp, Ledger, Listing, ReplyStamp
from inv_builder.sources.writing import replace_file

_DAY = 86400  # seconds


class Converted(NamedTuple):
    data: bytes  # an objects.inv
    url: str  # of the site's root, if the source showed it
    warnings: list[str]
    checked: float  # when the sources were last seen to be the same
    ledger: Ledger

    def is_older_than(self, days: float) -> bool:
        return time.time() - self.checked >= days * _DAY

    def checked_now(self) -> "Converted":
        return self._replace(checked=time.time())


class Outcome(NamedTuple):
    converted: Converted
    was_stored: bool  # in some state, before this run
    not_renewed: InvBuilderError | None = None  # then it is the stored one, which may be out of date
    not_stored: InvBuilderError | None = None


def through(path: Path, renew: Callable[[Converted | None], Converted]) -> Outcome:
    """``renew`` gives the stored conversion back while it holds, and else another. It may fail if one is stored."""
    stored = read(path)
    if stored and not files_unchanged(stored.ledger):
        stored = None
    try:
        current = renew(stored)
    except InvBuilderError as error:
        if stored is None:
            raise
        return Outcome(stored, was_stored=True, not_renewed=error)
    outcome = Outcome(current, was_stored=stored is not None)
    if current is not stored:
        try:
            write(path, current)
        except InvBuilderError as error:
            return outcome._replace(not_stored=error)
    return outcome


def path_for(key: object, folder: Path) -> Path:
    """``key`` holds all that the conversion depends on, apart from what its sources contain."""
    digest = hashlib.sha256(repr(key).encode()).hexdigest()
    return folder / f"{digest[:24]}.cache"


def read(path: Path) -> Converted | None:
    """None if the file is absent, damaged or from another version."""
    try:
        seal, _, body = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    if seal != _seal(body):
        return None
    line, _, data = body.partition(b"\n")
    header = json.loads(line)
    ledger = Ledger(
        files={name: FileStamp(*stamp) for name, stamp in header["files"].items()},
        listings=[Listing(*listing) for listing in header["listings"]],
        urls={url: ReplyStamp(*stamp) for url, stamp in header["urls"].items()},
        covered=set(header["covered"]),
    )
    return Converted(data, header["url"], header["warnings"], header["checked"], ledger)


def write(path: Path, converted: Converted) -> None:
    header = {
        "url": converted.url,
        "warnings": converted.warnings,
        "checked": converted.checked,
        "files": converted.ledger.files,
        "listings": converted.ledger.listings,
        "urls": converted.ledger.urls,
        "covered": sorted(converted.ledger.covered),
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
    """The code itself stands for the version, because two installs from git can share a number."""
    digest = hashlib.sha256()
    for module in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(module.read_bytes())
    return digest.digest()
