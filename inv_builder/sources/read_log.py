"""A record of all that a conversion looked at, from which a cache can tell whether it still holds."""

import hashlib
import os
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from inv_builder.core.errors import FetchError


class FileStamp(NamedTuple):
    """What a local file was like when it was read."""

    size: int = -1  # the defaults stand for a file that is absent
    changed: int = 0
    digest: str = ""


class ReplyStamp(NamedTuple):
    """What a server's reply was like."""

    status: int = 0  # the defaults stand for a request that failed
    place: str = ""  # where its redirects led
    etag: str | None = None
    modified: str | None = None
    digest: str = ""


class Listing(NamedTuple):
    """The XML files of a folder that have one root element."""

    folder: str
    root: str
    names: list[str]


def _new_revision() -> str:
    return os.urandom(8).hex()


@dataclass
class ReadLog:
    """The files and replies that a conversion has read, and the callbacks that are told of them."""

    detailed: bool = False  # hashing files is wasted where nothing is cached
    count: int = 0
    files: dict[str, FileStamp] = field(default_factory=dict)
    listings: list[Listing] = field(default_factory=list)
    urls: dict[str, ReplyStamp] = field(default_factory=dict)
    consistent: set[str] = field(default_factory=set)  # the URLs of pages and indexes that agree with each other
    fresh: set[str] = field(default_factory=set)  # the URLs that were fetched or checked in this run
    optional_failures: list[FetchError] = field(default_factory=list)
    revision: str = field(default_factory=_new_revision)  # the same for as long as no reply is forgotten
    bodies: dict[str, bytes] | None = None  # the replies, compressed, if the conversion may be taken up again later
    on_read: Callable[[str], None] | None = None
    on_loss: Callable[[str, str], None] | None = None  # takes a URL and a cause; without it, a failure is an error
    on_many_pages: Callable[[int], None] | None = None  # is told how many pages a complete reading starts with

    def asked_for(self, name: str) -> None:
        """Count a file or a URL that is about to be read."""
        self.count += 1
        if self.on_read:
            self.on_read(name)

    def forget_replies(self) -> None:
        """Forget all that servers have sent, because the site has been deployed anew."""
        self.revision = _new_revision()
        for record in (self.urls, self.consistent, self.optional_failures, self.bodies or {}):
            record.clear()

    def snapshot(self) -> "ReadLog":
        """Return a copy of all that a cache keeps."""
        snapshot = ReadLog()
        snapshot.take_up(self)
        return snapshot

    def take_up(self, other: "ReadLog") -> None:
        """Go on from where another log ends, in the place of what this one has."""
        self.files = dict(other.files)
        self.listings = list(other.listings)
        self.urls = dict(other.urls)
        self.consistent = set()
        self.optional_failures = []
        self.revision = other.revision
        self.bodies = None if other.bodies is None else dict(other.bodies)

    def pack(self, body: bytes) -> bytes | None:
        """Compress a reply if it is to be saved. The thread that fetched it does this, while pages are being read."""
        return None if self.bodies is None else zlib.compress(body, 1)

    def note_reply(self, url: str, stamp: ReplyStamp, packed: bytes | None) -> None:
        """Note a server's reply. ``packed`` is its body, if that is to be saved."""
        self.urls[url] = stamp
        self.fresh.add(url)
        if self.bodies is not None and packed is not None:
            self.bodies[url] = packed

    def forget_reply(self, url: str) -> None:
        """Forget one reply, so that it is fetched again."""
        self.urls.pop(url, None)
        if self.bodies:
            self.bodies.pop(url, None)

    def saved_reply(self, url: str) -> tuple[ReplyStamp, bytes] | None:
        """Return the stamp and the body of a saved reply, or None."""
        if self.bodies and url in self.bodies:
            return self.urls[url], zlib.decompress(self.bodies[url])
        return None

    def saw_file(self, name: str) -> None:
        """Note a local file that is about to be read, whether or not it exists."""
        self.asked_for(name)
        if self.detailed:
            path = _absolute(name)
            if path not in self.files:
                self.files[path] = file_stamp(path, FileStamp())

    def saw_xml_files(self, folder: str, root: str, names: list[str]) -> None:
        """Note which XML files with this root element a folder has."""
        self.listings.append(Listing(_absolute(folder), root, names))


def _absolute(path: str) -> str:
    return os.path.join(os.getcwd(), path)  # abspath would fold "link/.." without following the link


def file_stamp(path: str, earlier: FileStamp) -> FileStamp:
    """Return a file's stamp. The file is read only if its size or time differs from the earlier one."""
    try:
        status = os.stat(path)
        changed = max(status.st_mtime_ns, status.st_ctime_ns)
        if status.st_size == earlier.size and changed == earlier.changed:
            return earlier
        with open(path, "rb") as stream:
            digest = hashlib.file_digest(stream, "sha256").hexdigest()
    except (OSError, ValueError):
        return FileStamp()
    return FileStamp(status.st_size, changed, digest)
