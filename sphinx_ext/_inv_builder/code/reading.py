"""Reading a document's code. The snippets of one family of languages are one program.

A place in a snippet is a count of the characters before it that are not white space. That stays the same when lines are
cut from a file, dedented and highlighted.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from inv_builder.code.inline import span_of
from inv_builder.code.page import BlockRead, PageReader
from inv_builder.code.program import Expression, Use
from sphinx_ext._inv_builder.code.blocks import PageCode, Snippet
from sphinx_ext._inv_builder.code.excerpts import IncludedFile
from sphinx_ext._inv_builder.code.places import moved, placed, squeezed, starts_of_lines

_MOST_REPEATS = 8  # of an excerpt in its file


class PageProgram(NamedTuple):
    """What a document has in one family of languages."""

    family: str
    expressions: list[Expression]
    uses: dict[int, list[Use]]  # the words that may get links, by the number of their snippet


def programs_of(code: PageCode) -> list[PageProgram]:
    """Return a program for each family of languages in which the code has something to link."""
    files = {file.path: file for file in code.files}
    readers = {family: _Reader(family, files) for family in ("cpp", "js")}
    for number, snippet in enumerate(code.snippets):
        if snippet.grammar:
            readers["cpp" if snippet.grammar in ("c", "cpp") else "js"].add_block(number, snippet)
        else:
            _add_inline_code(number, snippet.text, readers)
    return [reader.program for reader in readers.values() if reader.program.uses]


def _add_inline_code(number: int, text: str, readers: Mapping[str, "_Reader"]) -> None:
    """Add inline code to the first program in which it can mean anything."""
    span = span_of(text)
    assert span is not None
    for family in span.families:
        reader = readers[family]
        if ref := reader.page.quote(text, span):
            reader.program.uses[number] = [Use(0, len(squeezed(text)), ref)]
            return


class _File(NamedTuple):
    characters: str  # without white space
    starts: list[int]  # of its lines
    uses: list[Use]
    block: BlockRead


class _Reader:
    def __init__(self, family: str, files: Mapping[str, IncludedFile]) -> None:
        self.page = PageReader(family)
        self.program = PageProgram(family, self.page.expressions, {})
        self._files = files
        self._files_read: dict[tuple[str, str], _File] = {}  # by their paths and grammars

    def add_block(self, number: int, block: Snippet) -> None:
        uses = self._uses_in_excerpt(block) if block.file in self._files else None
        if uses is None:
            code = block.text.encode(errors="replace")
            uses = placed(self.page.read(code, block.grammar).uses, code)
        if not block.is_left_alone:
            self.program.uses[number] = uses

    def _uses_in_excerpt(self, block: Snippet) -> list[Use] | None:
        """Return the uses in the part of a file that a block shows. None means that the file has no such part."""
        key = (block.file, block.grammar)
        if key not in self._files_read:
            self._files_read[key] = self._read(self._files[block.file], block.grammar)
        file = self._files_read[key]
        self.page.take_over(file.block)
        lines = list(map(squeezed, block.text.splitlines()))
        shown = "".join(lines)
        if shown == file.characters:
            return file.uses
        if len(block.line_numbers) == len(lines):
            return _uses_on_lines(zip(block.line_numbers, lines, strict=True), file)
        return _uses_wherever(shown, file)

    def _read(self, file: IncludedFile, grammar: str) -> _File:
        headers = {name: text.encode(errors="replace") for name, text in file.headers}
        code = file.text.encode(errors="replace")
        block = self.page.read(code, grammar, headers)
        return _File(squeezed(file.text), starts_of_lines(file.text), placed(block.uses, code), block)


def _uses_on_lines(lines: Iterable[tuple[int, str]], file: _File) -> list[Use]:
    """Return the uses on the lines that a block shows, each of which comes after its number in the file."""
    shown = []
    length = 0
    for number, line in lines:
        is_in_file = 0 <= number < len(file.starts) - 1
        start, end = file.starts[number : number + 2] if is_in_file else (0, 0)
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
