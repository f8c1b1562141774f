"""Telling of the names in code that get no link: all of them with ``-v``, and in a warning those that a site lacks."""

from bisect import bisect_right
from pathlib import Path

from docutils.utils import get_source_line
from sphinx.application import Sphinx

from inv_builder.code.evaluation import Evaluation, Meaning
from inv_builder.code.program import Use
from inv_builder.lookup.suggestions import near_members
from sphinx_ext._inv_builder import unresolved
from sphinx_ext._inv_builder.advice.failures import Failures
from sphinx_ext._inv_builder.code.blocks import Block
from sphinx_ext._inv_builder.code.excerpts import LINE_NUMBERS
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

    def check(self, block: Block, evaluation: Evaluation) -> None:
        """Tell of a block's names. Each that a site lacks gets one warning in a build."""
        is_checked = self._app.config.inv_builder_check_code
        is_verbose = self._app.verbosity > 0
        lines: _Lines | None = None
        for use in block.uses if is_checked or is_verbose else ():
            meaning = evaluation.meaning(use.ref)
            is_warning = is_checked and self._is_news(meaning.lacking)
            if is_warning or (is_verbose and meaning.cause):
                lines = lines or _Lines(block, self._app.config.source_encoding)
            if lines and is_warning:
                self._warn(meaning, lines.location_of(use))
            elif lines and is_verbose and meaning.cause:
                detail(f"{lines.word_at(use)} in the code gets no link, as {meaning.cause}", lines.location_of(use))

    def _is_news(self, lacking: str) -> bool:
        if not lacking or lacking in self._warned_of:
            return False
        self._warned_of.add(lacking)
        return not unresolved.is_nitpick_ignored("code", lacking, self._app.config)

    def _warn(self, meaning: Meaning, location: str) -> None:
        name = meaning.lacking
        self._failures.lacking_in_code.append(name)
        near = near_members(self._libraries.finder.index, name)
        advice = f"; did you mean {' or '.join(near)}?" if near else "."
        silencer = f'If the code is right, add ("code", "{name}") to nitpick_ignore.'
        warn(f"the code uses {name}, which its site does not document{advice} {silencer}", "code", location)


class _Lines:
    """Where the lines of a block stand in the file that has them."""

    def __init__(self, block: Block, encoding: str) -> None:
        node = block.node
        self._characters = squeezed(block.text)
        self._starts = starts_of_lines(block.text)
        if LINE_NUMBERS in node:
            self._source = node["source"]
            self._numbers = [max(number, 0) + 1 for number in node[LINE_NUMBERS]]
        else:
            source, first = get_source_line(node)
            self._source = source or ""
            self._numbers = _numbers_in(Path(self._source), block.text.splitlines(), first or 1, encoding)

    def word_at(self, use: Use) -> str:
        return self._characters[use.start : use.end]

    def location_of(self, use: Use) -> str:
        line = bisect_right(self._starts, use.start) - 1
        return f"{self._source}:{self._numbers[line] if line < len(self._numbers) else 1}"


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
