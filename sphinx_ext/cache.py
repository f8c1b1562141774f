"""Conversions kept between builds: one file each, replaced whole, so that two builds cannot harm it."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import inv_builder
from inv_builder.errors import InvBuilderError
from inv_builder.files import replace_file
from inv_builder.sources.ledger import Ledger
from sphinx_ext.entries import Entry, scrubbed


class Converted(NamedTuple):
    data: bytes  # an objects.inv
    url: str  # of the site's root, if the source showed it
    warnings: list[str]
    checked: float  # when the sources were last seen to be the same
    ledger: Ledger


def path_for(entry: Entry, folder: Path) -> Path:
    key = repr((scrubbed(entry.sources), entry.options))
    return folder / f"{hashlib.sha256(key.encode()).hexdigest()[:24]}.cache"


def read(path: Path) -> Converted | None:
    """None if the file is absent, damaged or from another version."""
    try:
        seal, _, body = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    if seal != _seal(body):
        return None
    header, _, data = body.partition(b"\n")
    url, warnings, checked, files, tag_files, urls = json.loads(header)
    return Converted(data, url, warnings, checked, Ledger(files=files, tag_files=tag_files, urls=urls))


def write(path: Path, converted: Converted) -> None:
    data, url, warnings, checked, ledger = converted
    body = json.dumps([url, warnings, checked, ledger.files, ledger.tag_files, ledger.urls]).encode() + b"\n" + data
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InvBuilderError(f"{path.parent}: cannot be made ({error.strerror}). Set inv_builder_cache_dir.") from None
    replace_file(path, _seal(body) + b"\n" + body)


def _seal(body: bytes) -> bytes:
    return hashlib.sha256(_converter() + body).hexdigest().encode()


@cache
def _converter() -> bytes:
    """The code itself stands for the version, because two installs from git can share a number."""
    files = [Path(__file__), *sorted(Path(inv_builder.__file__).parent.rglob("*.py"))]
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).digest()
