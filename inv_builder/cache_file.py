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

from inv_builder.core.errors import InvBuilderError
from inv_builder.core.model import Outline
from inv_builder.output import replace_file
from inv_builder.sources.read_log import FileStamp, Listing, ReadLog, ReplyStamp


class Stage(NamedTuple):
    """A conversion after some steps, in each of which more of a large site's pages were read."""

    data: bytes  # an objects.inv
    url: str  # of the site's root, if the source showed it
    edition: str  # differs if an earlier link may no longer hold, and not because an outline has grown
    own_faults: list[str]  # warnings about the user's files and settings
    defects: list[str]  # warnings about the site
    lost: dict[str, str]  # by the name of each file that could not be had, a message with the cause
    outline: Outline | None
    steps: Sequence[Sequence[str]]

    def packed(self) -> bytes:
        facts = self._asdict()
        del facts["data"]
        return json.dumps(facts, default=sorted).encode() + b"\n" + self.data

    @classmethod
    def unpack(cls, packed: bytes) -> "Stage":
        line, _, data = packed.partition(b"\n")
        stage = cls(data, **json.loads(line))
        if stage.outline is None:
            return stage
        outline = Outline(*stage.outline)
        if outline.read is not None:
            outline = outline._replace(read=frozenset(outline.read))
        return stage._replace(outline=outline)


@dataclass
class Stored:
    checked: float  # when the sources were last seen to be the same
    log: ReadLog
    stages: dict[str, bytes] = field(default_factory=dict)  # packed, by the digest of their steps
    results: dict[str, str] = field(default_factory=dict)  # by a digest of some references, the stage that they end at
    used: set[str] = field(default_factory=set)  # the pages that any step has had


def read(path: Path) -> Stored | None:
    """Return the stored conversion, or None if the file is absent, damaged or from another version."""
    try:
        seal, _, body = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    if seal != _seal(body):
        return None
    stream = io.BytesIO(body)
    header = json.loads(stream.readline())
    bodies = {url: stream.read(size) for url, size in header["replies"].items()}
    stages = {key: stream.read(size) for key, size in header["stages"].items()}
    log = ReadLog(
        files={name: FileStamp(*stamp) for name, stamp in header["files"].items()},
        listings=[Listing(*listing) for listing in header["listings"]],
        urls={url: ReplyStamp(*stamp) for url, stamp in header["urls"].items()},
        edition=header["edition"],
        bodies=bodies or None,
    )
    return Stored(header["checked"], log, stages, header["results"], set(header["used"]))


def write(path: Path, stored: Stored) -> None:
    log = stored.log
    bodies = log.bodies or {}
    header = {
        "checked": stored.checked,
        "edition": log.edition,
        "files": log.files,
        "listings": log.listings,
        "urls": log.urls,
        "results": stored.results,
        "used": sorted(stored.used),
        "replies": {url: len(body) for url, body in bodies.items()},
        "stages": {key: len(stage) for key, stage in stored.stages.items()},
    }
    body = b"".join([json.dumps(header).encode(), b"\n", *bodies.values(), *stored.stages.values()])
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InvBuilderError(f"{path.parent}: cannot be made ({error.strerror}).") from None
    replace_file(path, _seal(body) + b"\n" + body)


def _seal(body: bytes) -> bytes:
    digest = hashlib.sha256(_code())
    digest.update(body)
    return digest.hexdigest().encode()


@cache
def _code() -> bytes:
    """Return a digest of the code. It stands for the version, because two installs from git can share a number."""
    digest = hashlib.sha256()
    for module in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(module.read_bytes())
    return digest.digest()
