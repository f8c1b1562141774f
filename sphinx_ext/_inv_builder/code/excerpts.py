"""The file behind a ``literalinclude``, which is read whole, and with the headers beside it."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from docutils import nodes
from sphinx.application import Sphinx

from inv_builder.code.page import BlockRead, PageReader
from inv_builder.code.program import Use
from sphinx_ext._inv_builder import internals
from sphinx_ext._inv_builder.code.places import moved, placed, squeezed, starts_of_lines

LINE_NUMBERS = "inv_builder_lines"  # an attribute of a block: where each line stands in its file from 0, or else -1

_MOST_REPEATS = 8  # of an excerpt in its file
_MOST_HEADERS = 32  # for one file
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*"(?P<path>[^"\n\0]+)"', re.MULTILINE)


class _File(NamedTuple):
    characters: str  # without white space
    starts: list[int]  # of its lines
    uses: list[Use]
    block: BlockRead


class IncludedFiles:
    """Reads the files that one page includes."""

    def __init__(self, reader: PageReader, encoding: str) -> None:
        self._reader = reader
        self._encoding = encoding
        self._files: dict[tuple[str, str], _File | None] = {}

    def uses_shown_by(self, node: nodes.literal_block, grammar: str) -> list[Use] | None:
        """Return the uses in the part of a file that a block shows. None means that it shows no file."""
        key = (node.get("source") or "", grammar)
        if key not in self._files:
            self._files[key] = self._read(Path(key[0]), grammar) if key[0] else None
        file = self._files[key]
        if file is None:
            return None
        self._reader.take_over(file.block)
        lines = list(map(squeezed, node.rawsource.splitlines()))
        numbers = node.get(LINE_NUMBERS, ())
        if len(numbers) == len(lines):
            return _uses_on_lines(zip(numbers, lines, strict=True), file)
        return _uses_wherever("".join(lines), file)

    def _read(self, path: Path, grammar: str) -> _File | None:
        text = _text_of(path, self._encoding)
        if text is None:
            return None
        headers = {name: header.encode(errors="replace") for name, _, header in headers_beside(path, self._encoding)}
        code = text.encode(errors="replace")
        block = self._reader.read(code, grammar, headers)
        return _File(squeezed(text), starts_of_lines(text), placed(block.uses, code), block)


def note_included_lines(app: Sphinx) -> None:
    """Have each ``literalinclude`` tell which lines it shows, and make its document depend on its file's headers."""

    def note(block: nodes.literal_block, numbers: list[int]) -> None:
        block[LINE_NUMBERS] = numbers
        for _, header, _ in headers_beside(Path(block["source"]), app.config.source_encoding):
            app.env.note_dependency(str(header))

    internals.watch_literal_includes(note)


def headers_beside(file: Path, encoding: str) -> Iterator[tuple[str, Path, str]]:
    """Yield the name, the path and the text of each header in a file's folder or below that it includes in quotes."""
    texts = [_text_of(file, encoding) or ""]
    seen = {file.name}
    for text in texts:
        for name in _INCLUDE.findall(text):
            is_inside = not Path(name).is_absolute() and ".." not in Path(name).parts
            if name not in seen and is_inside and len(texts) <= _MOST_HEADERS:
                seen.add(name)
                if (header := _text_of(file.parent / name, encoding)) is not None:
                    texts.append(header)
                    yield name, file.parent / name, header


def _text_of(path: Path, encoding: str) -> str | None:
    try:
        return path.read_text(encoding=encoding, errors="replace")
    except OSError:
        return None


def _uses_on_lines(lines: Iterable[tuple[int, str]], file: _File) -> list[Use]:
    """Return the uses on the lines that a block shows, each of which comes after its number in the file."""
    shown = []
    length = 0
    for number, line in lines:
        start, end = file.starts[number : number + 2] if 0 <= number < len(file.starts) - 1 else (0, 0)
        if file.characters[start:end] == line:
            in_line = moved(file.uses, start, end, length)
            shown += [use._replace(is_qualified=False) for use in in_line[:1]] + in_line[1:]
        length += len(line)
    return shown


def _uses_wherever(shown: str, file: _File) -> list[Use] | None:
    """Return the uses in a stretch of a file. If the file has that text several times, they must agree."""
    repeats: list[list[Use]] = []
    start = file.characters.find(shown) if shown else -1
    while start >= 0:
        if len(repeats) == _MOST_REPEATS:
            return []
        repeats.append(moved(file.uses, start, start + len(shown), 0))
        start = file.characters.find(shown, start + 1)
    if not repeats:
        return None
    first, *others = repeats
    agreed = set(first).intersection(*others)
    return [use for use in first if use in agreed]
