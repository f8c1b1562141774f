"""Telling of the names in code that get no link: all of them with ``-v``, and in a warning those that a site lacks."""

from bisect import bisect_right
from functools import cached_property
from pathlib import Path

from docutils.utils import get_source_line
from sphinx.application import Sphinx

from inv_builder.code.program import Use
from inv_builder.lookup.suggestions import near_members
from sphinx_ext._inv_builder import unresolved
from sphinx_ext._inv_builder.advice.failures import Failures
from sphinx_ext._inv_builder.code.blocks import CodeNode
from sphinx_ext._inv_builder.code.excerpts import LINE_NUMBERS
from sphinx_ext._inv_builder.code.outcome import Unlinked
from sphinx_ext._inv_builder.code.places import squeezed, starts_of_lines
from sphinx_ext._inv_builder.entries.libraries import Libraries
from sphinx_ext._inv_builder.messages import detail, warn


class CodeChecker:
    """Checks the blocks of one build."""

    def __init__(self, app: Sphinx, libraries: Libraries, failures: Failures) -> None:
        self._failures = failures
        self._app = app
        self._libraries = libraries
        self._warned_of: set[str] = set()

    def start_afresh(self) -> None:
        """Forget the warnings of an earlier build."""
        self._warned_of.clear()

    def check(self, node: CodeNode, text: str, unlinked: list[Unlinked]) -> None:
        """Tell of a snippet's names. Each that a site lacks gets one warning in a build."""
        lines = _Lines(node, text, self._app.config.source_encoding)
        for use, cause, lacking in unlinked:
            if self._app.config.inv_builder_check_code and self._is_news(lacking):
                self._warn(lacking, lines.location_of(use))
            elif self._app.verbosity > 0 and cause:
                detail(f"{lines.word_at(use)} in the code gets no link, as {cause}", lines.location_of(use))

    def _is_news(self, lacking: str) -> bool:
        if not lacking or lacking in self._warned_of:
            return False
        self._warned_of.add(lacking)
        return not unresolved.is_nitpick_ignored("code", lacking, self._app.config)

    def _warn(self, name: str, location: str) -> None:
        self._failures.lacking_in_code.append(name)
        near = near_members(self._libraries.finder.index, name)
        advice = f"; did you mean {' or '.join(near)}?" if near else "."
        silencer = f'If the code is right, add ("code", "{name}") to nitpick_ignore.'
        warn(f"the code uses {name}, which its site does not document{advice} {silencer}", "code", location)


class _Lines:
    """Where the lines of a block stand in the file that has them."""

    def __init__(self, node: CodeNode, text: str, encoding: str) -> None:
        self._node = node
        self._text = text
        self._encoding = encoding

    @cached_property
    def _characters(self) -> str:
        return squeezed(self._text)

    @cached_property
    def _starts(self) -> list[int]:
        return starts_of_lines(self._text)

    @cached_property
    def _source_and_numbers(self) -> tuple[str, list[int]]:
        node = self._node
        if LINE_NUMBERS in node:
            return node["source"], [max(number, 0) + 1 for number in node[LINE_NUMBERS]]
        source, first = get_source_line(node)
        source = source or ""
        return source, _numbers_in(Path(source), self._text.splitlines(), first or 1, self._encoding)

    def word_at(self, use: Use) -> str:
        return self._characters[use.start : use.end]

    def location_of(self, use: Use) -> str:
        source, numbers = self._source_and_numbers
        line = bisect_right(self._starts, use.start) - 1
        return f"{source}:{numbers[line] if line < len(numbers) else 1}"


def _numbers_in(source: Path, lines: list[str], first: int, encoding: str) -> list[int]:
    """Return the numbers that a block's lines have in its document. A directive's options may stand before them."""
    try:
        written = source.read_text(encoding=encoding, errors="replace").splitlines()
    except OSError:  # a docstring, for example
        written = []
    wanted = squeezed(lines[0]) if lines else ""
    later = range(first, min(first + len(lines) + 20, len(written)) + 1)
    start = next((number for number in later if wanted in squeezed(written[number - 1])), first)
    return list(range(start, start + len(lines)))
