"""A record of all that a conversion looked at, from which a cache can tell whether it still holds."""

import hashlib
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

Stamp = list[Any]  # kept in JSON's types, because the cache stores it


@dataclass
class Ledger:
    detailed: bool = False  # hashing is wasted where nothing is cached
    count: int = 0
    files: dict[str, Stamp] = field(default_factory=dict)  # size, time and digest; empty if absent
    tag_files: dict[str, list[str]] = field(default_factory=dict)
    urls: dict[str, Stamp] = field(default_factory=dict)  # status, ETag, Last-Modified and digest
    on_read: Callable[[str], None] | None = None

    def asked_for(self, name: str) -> None:
        self.count += 1
        if self.on_read:
            self.on_read(name)

    def saw_file(self, name: str) -> None:
        self.asked_for(name)
        if self.detailed and (path := os.path.join(os.getcwd(), name)) not in self.files:
            self.files[path] = file_stamp(path, [])

    def saw_tag_files(self, folder: str, names: list[str]) -> None:
        self.tag_files[os.path.join(os.getcwd(), folder)] = names


def file_stamp(path: str, earlier: Stamp) -> Stamp:
    """A file's stamp. The file is read only if its size or time differs from the earlier one."""
    try:
        status = os.stat(path)
        stamp = [status.st_size, max(status.st_mtime_ns, status.st_ctime_ns)]
        if stamp == earlier[:2]:
            return earlier
        with open(path, "rb") as stream:
            return [*stamp, hashlib.file_digest(stream, "sha256").hexdigest()]
    except (OSError, ValueError):
        return []
