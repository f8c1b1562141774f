"""The file behind a ``literalinclude``, which is read whole, and with the headers beside it."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from docutils import nodes
from sphinx.application import Sphinx

from sphinx_ext._inv_builder import internals

LINE_NUMBERS = "inv_builder_lines"  # an attribute of a block: where each line stands in its file from 0, or else -1

_MOST_HEADERS = 32  # for one file
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*"(?P<path>[^"\n\0]+)"', re.MULTILINE)


class IncludedFile(NamedTuple):
    """A file of code, with the name and the text of each header in its folder or below that it includes in quotes."""

    path: str
    text: str
    headers: tuple[tuple[str, str], ...]


def included_file(path: Path, encoding: str) -> IncludedFile | None:
    """Return a file with its headers, or None if it cannot be read."""
    text = _text_of(path, encoding)
    if text is None:
        return None
    return IncludedFile(str(path), text, tuple(_headers_beside(path, text, encoding)))


def note_included_lines(app: Sphinx) -> None:
    """Have each ``literalinclude`` tell which lines it shows, and make its document depend on its file's headers."""

    def note(block: nodes.literal_block, numbers: list[int]) -> None:
        block[LINE_NUMBERS] = numbers
        path = Path(block["source"])
        file = included_file(path, app.config.source_encoding)
        for name, _ in file.headers if file else ():
            app.env.note_dependency(str(path.parent / name))

    internals.watch_literal_includes(note)


def _headers_beside(file: Path, code: str, encoding: str) -> Iterator[tuple[str, str]]:
    texts = [code]
    seen = {file.name}
    for text in texts:
        for name in _INCLUDE.findall(text):
            is_inside = not Path(name).is_absolute() and ".." not in Path(name).parts
            if name not in seen and is_inside and len(texts) <= _MOST_HEADERS:
                seen.add(name)
                if (header := _text_of(file.parent / name, encoding)) is not None:
                    texts.append(header)
                    yield name, header


def _text_of(path: Path, encoding: str) -> str | None:
    try:
        return path.read_text(encoding=encoding, errors="replace")
    except OSError:
        return None
