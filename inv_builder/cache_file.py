"""The file in which the cache keeps one conversion. It is replaced whole, so builds can share it.

It has a seal, a line of JSON, the saved replies, and the stages of the conversion.
"""

import hashlib
import io
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from inv_builder.core.errors import InvBuilderError
from inv_builder.core.model import BlindSpot, NameLists, Outline
from inv_builder.output import replace_file
from inv_builder.sources.read_log import FileStamp, Listing, ReadLog, ReplyStamp


class Stage(NamedTuple):
    """A conversion after some steps, in each of which more of a site's pages were read."""

    data: bytes  # an objects.inv
    url: str  # of the site's root, if the source showed it
    revision: str  # differs if an earlier link may no longer hold, and not because an outline has grown
    own_faults: list[str]  # warnings about the user's files and settings
    defects: list[str]  # warnings about the site
    lost: dict[str, str]  # by the name of each file that could not be had, a message with the cause
    outline: Outline | None
    steps: Sequence[Sequence[str]]
    name_lists: list[NameLists]

    def packed(self) -> bytes:
        """Return the stage as the cache's file has it: a line of JSON, and then the inventory."""
        facts = self._asdict()
        del facts["data"]
        return json.dumps(facts, default=sorted).encode() + b"\n" + self.data

    @classmethod
    def unpack(cls, packed: bytes) -> "Stage":
        """Return the stage that ``packed`` has written."""
        line, _, data = packed.partition(b"\n")
        stage = cls(data, **json.loads(line))
        stage = stage._replace(name_lists=list(map(NameLists._make, stage.name_lists)))
        if stage.outline is None:
            return stage
        outline = Outline(*stage.outline)
        spots = {page: BlindSpot(*spot) for page, spot in outline.blind_spots.items()}
        outline = outline._replace(blind_spots=spots)
        if outline.read is not None:
            outline = outline._replace(read=frozenset(outline.read))
        return stage._replace(outline=outline)


class Result(NamedTuple):
    """Where the reading for some references ended."""

    stage: str  # the digest of its steps
    samples: list[str] | None  # the URLs that would change if the site gained a name that they miss; None if none does


@dataclass
class Stored:
    """All that the cache keeps of one conversion."""

    checked: float  # when the sources were last seen to be the same
    log: ReadLog
    stages: dict[str, bytes] = field(default_factory=dict)  # packed, by the digest of their steps
    results: dict[str, Result] = field(default_factory=dict)  # by a digest of some references
    used: set[str] = field(default_factory=set)  # the pages that any step has had


class _Header(Struct):
    """The file's line of JSON."""

    checked: float
    revision: str
    files: dict[str, FileStamp]
    listings: list[Listing]
    urls: dict[str, ReplyStamp]
    results: dict[str, Result]
    used: list[str]
    sizes_of_replies: dict[str, int]
    sizes_of_stages: dict[str, int]


def read(path: Path) -> Stored | None:
    """Return the stored conversion, or None if the file is absent, damaged or from another version."""
    body = read_sealed(path)
    if body is None:
        return None
    stream = io.BytesIO(body)
    header = msgspec.convert(json.loads(stream.readline()), _Header)
    bodies = _read_parts(stream, header.sizes_of_replies)
    stages = _read_parts(stream, header.sizes_of_stages)
    log = ReadLog(
        files=header.files, listings=header.listings, urls=header.urls, revision=header.revision, bodies=bodies or None
    )
    return Stored(header.checked, log, stages, header.results, set(header.used))


def _read_parts(stream: io.BytesIO, sizes: dict[str, int]) -> dict[str, bytes]:
    return {name: stream.read(size) for name, size in sizes.items()}


def _sizes(parts: dict[str, bytes]) -> dict[str, int]:
    return {name: len(part) for name, part in parts.items()}


def write(path: Path, stored: Stored) -> None:
    """Replace the file by one with this conversion, or raise InvBuilderError."""
    log = stored.log
    bodies = log.bodies or {}
    header = _Header(
        checked=stored.checked,
        revision=log.revision,
        files=log.files,
        listings=log.listings,
        urls=log.urls,
        results=stored.results,
        used=sorted(stored.used),
        sizes_of_replies=_sizes(bodies),
        sizes_of_stages=_sizes(stored.stages),
    )
    line = json.dumps(asdict(header)) + "\n"  # msgspec's own JSON refuses a file's name that is not valid Unicode
    parts = [*bodies.values(), *stored.stages.values()]
    write_sealed(path, b"".join([line.encode(), *parts]))


def read_sealed(path: Path) -> bytes | None:
    """Return what ``write_sealed`` has written, or None if the file is absent, damaged or from another version."""
    try:
        seal, _, body = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    return body if seal == _seal(body) else None


def write_sealed(path: Path, body: bytes) -> None:
    """Replace a file by one with a seal and this body, or raise InvBuilderError."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InvBuilderError(f"{path.parent}: cannot be made ({error.strerror}).") from None
    replace_file(path, _seal(body) + b"\n" + body)


def _seal(body: bytes) -> bytes:
    """Return a digest of the body and of our code, which differs if either does."""
    digest = hashlib.sha256(digest_of_code(Path(__file__).parent))
    digest.update(body)
    return digest.hexdigest().encode()


@cache
def digest_of_code(package: Path) -> bytes:
    """Return a digest of a package. It stands for the version, because two installs from git can share a number."""
    digest = hashlib.sha256()
    for module in sorted(package.rglob("*.py")):
        digest.update(module.read_bytes())
    return digest.digest()
