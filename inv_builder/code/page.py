"""One page's code in one language: reading its blocks, and finding their links."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from inv_builder.code.cpp import reader as cpp
from inv_builder.code.cpp.meanings import CppEvaluation
from inv_builder.code.cpp.sites import CppSites
from inv_builder.code.evaluation import Evaluation, Gate, Meaning
from inv_builder.code.inline import InlineNames, Span
from inv_builder.code.program import UNREAD, Expression, Quoted, QuotedWord, Ref, Use
from inv_builder.code.script import reader as script
from inv_builder.code.script.meanings import ScriptEvaluation, script_sites
from inv_builder.code.script.sites import ScriptSites
from inv_builder.core.model import NamePath
from inv_builder.lookup.finder import Finder

BlockRead = cpp.Block | script.Block


class PageReader:
    """Reads the blocks of one page in one family of languages, ``cpp`` or ``js``."""

    def __init__(self, family: str) -> None:
        self._reader = script.ScriptReader() if family == "js" else cpp.CppReader()
        self.expressions = self._reader.program.expressions

    def read(self, code: bytes, grammar: str, headers: Mapping[str, bytes] | None = None) -> BlockRead:
        """Read a block, and keep its declarations for the later ones. ``headers`` are those that it can include."""
        if isinstance(self._reader, cpp.CppReader):
            block: BlockRead = self._reader.read(code, grammar, headers or {})
        else:
            block = self._reader.read(code, grammar)
        self.take_over(block)
        return block

    def quote(self, text: str, span: Span) -> Ref:
        """Add inline code to the program. A lone word means what it would in a block at this place."""
        program = self._reader.program
        if not span.word:
            return program.add(Quoted(text))
        readings = self._reader.readings_of(span.word)
        return program.add(QuotedWord(span.word, span.has_brackets, readings)) if readings else UNREAD

    def take_over(self, block: BlockRead) -> None:
        """Let a block's declarations hold from here on, as they do again after each excerpt of one file."""
        match self._reader, block:
            case cpp.CppReader() as reader, cpp.Block() as cpp_block:
                reader.take_over(cpp_block)
            case script.ScriptReader() as script_reader, script.Block() as script_block:
                script_reader.take_over(script_block)


class CodeSites:
    """Evaluates programs against the sites. It keeps what it has looked up, so one serves all pages."""

    def __init__(
        self,
        finder: Finder,
        declared: Collection[NamePath] = (),
        endings: Collection[NamePath] = (),
        has_gate: bool = True,
    ) -> None:
        """``declared`` has the full names of the project's own C and C++, and ``endings`` those of all its names.

        Without ``has_gate``, no evaluation may be given a gate, which spares keeping the names that were tried.
        """
        self.has_gate = has_gate
        self._inline = InlineNames(finder, endings)
        self.finder = finder
        self._declared = declared

    def evaluation(self, family: str, expressions: Sequence[Expression], gate: Gate | None = None) -> Evaluation:
        """Return the evaluation of a program in ``cpp`` or ``js``."""
        if family == "js":
            return ScriptEvaluation(expressions, self._script, gate, self._inline)
        return CppEvaluation(expressions, self._cpp, gate, self._inline)

    @cached_property
    def _cpp(self) -> CppSites:
        return CppSites(self.finder, self._declared, self.has_gate)

    @cached_property
    def _script(self) -> ScriptSites:
        return script_sites(self.finder)


class Link(NamedTuple):
    """The words that one link covers."""

    first: Use
    last: Use
    meaning: Meaning


def links_among(uses: Sequence[Use], evaluation: Evaluation) -> Iterator[Link]:
    """Yield the links of a block's words, which are in order. That of ``geo::Circle`` covers both its words."""
    first: Use | None = None  # of the scopes that stand right before the next word
    pending: Link | None = None
    for use in uses:
        meaning = evaluation.meaning(use.ref)
        if first is None or not use.is_qualified:
            first = use
        if meaning.row:
            if pending and pending.first is not first:
                yield pending
            pending = Link(first, use, meaning)
        if not meaning.is_scope:
            first = None
    if pending:
        yield pending
