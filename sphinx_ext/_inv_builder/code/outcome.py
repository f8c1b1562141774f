"""What becomes of the names in one snippet, as plain data that the cache can keep."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from inv_builder.code.evaluation import Evaluation
from inv_builder.code.page import links_among
from inv_builder.code.program import Call, Expression, Member, Package, QuotedWord, Usage, Use, Word
from inv_builder.core.model import Row
from sphinx_ext._inv_builder.code.markup import CodeLink


class Unlinked(NamedTuple):
    """A name that starts in a site, and gets no link."""

    use: Use
    cause: str
    lacking: str  # its full name, if the site should have it


class Outcome(NamedTuple):
    """The links of a snippet, and the names without one."""

    links: list[CodeLink]
    unlinked: list[Unlinked]
    unknown_words: list[str]  # in C++, first words that no open namespace has
    unknown_imports: list[tuple[str, str]]  # each after its package
    linked_words: int


def outcome_of(
    uses: Sequence[Use], expressions: Sequence[Expression], evaluation: Evaluation, tooltip: Callable[[Row, int], str]
) -> Outcome:
    """Evaluate a snippet's words. ``tooltip`` takes a row, and the number of overloads that fit equally well."""
    links = []
    for first, last, meaning in links_among(uses, evaluation):
        assert meaning.row is not None
        links.append(CodeLink(first, last, meaning.row.address, tooltip(meaning.row, meaning.overloads)))

    unlinked, words, imports = [], [], []
    linked_words = 0
    for use in uses:
        meaning = evaluation.meaning(use.ref)
        linked_words += bool(meaning.row)
        if meaning.cause or meaning.lacking:
            unlinked.append(Unlinked(use, meaning.cause, meaning.lacking))
        if meaning.row or meaning.is_scope or meaning.cause:
            continue
        name = _name_in(expressions[use.ref], expressions)
        if isinstance(name, Word) and name.opened is not None and name.usage is not Usage.VALUE:
            words.append(name.word)
        elif isinstance(name, Member) and isinstance(package := expressions[name.holder], Package):
            imports.append((package.name, name.word))
    return Outcome(links, unlinked, words, imports, linked_words)


def _name_in(expression: Expression, expressions: Sequence[Expression]) -> Expression:
    """Return what a call calls, or what a word in inline code would be in a block."""
    if isinstance(expression, QuotedWord):
        expression = expressions[expression.readings[0]]
    return expressions[expression.callee] if isinstance(expression, Call) else expression
