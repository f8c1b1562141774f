"""The author's files: finding them, and reading and writing them without changing a byte by the way."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from w3lib.encoding import read_bom

from inv_builder.core.errors import InvBuilderError
from inv_builder.formats.text import read_limited
from inv_builder.output import replace_file

_SUFFIXES = (".rst", ".md")
_NOT_THE_AUTHORS = ("_build", "node_modules", "site-packages")


class Document(NamedTuple):
    path: Path
    text: str  # with its own line ends, and a surrogate for each byte that is not in the encoding
    encoding: str
    byte_order_mark: bytes

    @property
    def is_myst(self) -> bool:
        return self.path.suffix.lower() == ".md"

    def save(self, text: str) -> None:
        replace_file(self.path, self.byte_order_mark + text.encode(self.encoding, "surrogateescape"))


def load(path: Path) -> Document:
    try:
        with path.open("rb") as stream:
            data = read_limited(stream, str(path))
    except OSError as error:
        raise InvBuilderError(f"{path}: cannot be read ({error.strerror}). Check the path.") from None
    encoding, mark = read_bom(data)
    encoding, mark = encoding or "utf-8", mark or b""
    try:
        return Document(path, data[len(mark) :].decode(encoding, "surrogateescape"), encoding, mark)
    except UnicodeDecodeError:
        raise InvBuilderError(f"{path}: damaged {encoding} text. Save it again from an editor.") from None


def paths_in(given: Iterable[str]) -> list[Path]:
    """Return the documents at these paths, each once, even if a symbolic link gives it a second name."""
    paths: dict[str, Path] = {}
    for path in map(Path, given):
        for found in _documents_at(path):
            paths.setdefault(os.path.realpath(found), found)
    return list(paths.values())


def _documents_at(path: Path) -> list[Path]:
    if not path.exists():
        raise InvBuilderError(f"{path}: no such file or folder. Give your documents after the source.")
    if not path.is_dir():
        if path.suffix.lower() not in (*_SUFFIXES, ".txt", ".inc", ".rest"):
            raise InvBuilderError(f"{path}: not reStructuredText or Markdown. Give .rst or .md files, or their folder.")
        return [path]
    files = list(files_below(path))
    projects = [file.parent for file in files if file.name == "conf.py"] or [path]
    # A README beside the project is shown by a host that knows no roles.
    documents = [file for file in files if is_document(file) and any(map(file.is_relative_to, projects))]
    if not documents:
        raise InvBuilderError(f"{path}: holds no .rst or .md file. Give the folder of your documents.")
    return documents


def is_document(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES and path.is_file()


def files_below(top: Path) -> Iterator[Path]:
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith(".") and name not in _NOT_THE_AUTHORS)
        yield from (Path(folder, name) for name in sorted(names) if not name.startswith("."))
