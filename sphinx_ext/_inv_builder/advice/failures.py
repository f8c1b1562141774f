"""The names that have got no link in one build."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from inv_builder.code.evaluation import Evaluation
from inv_builder.code.program import Call, Expression, Member, Package, QuotedWord, Usage, Use, Word
from inv_builder.lookup.causes import Miss


class FailedReference(NamedTuple):
    """A reference that has had a warning."""

    role: str  # as nitpick_ignore names it
    text: str
    miss: Miss


@dataclass
class Failures:
    """Each name, with how often it has failed."""

    references: Counter[FailedReference] = field(default_factory=Counter)
    lacking_in_code: list[str] = field(default_factory=list)  # each has had one warning
    words: Counter[str] = field(default_factory=Counter)  # in C++, those that no open namespace has
    imports: Counter[tuple[str, str]] = field(default_factory=Counter)  # each after its package
    links_in_code: int = 0

    def __bool__(self) -> bool:
        return any((self.references, self.lacking_in_code, self.words, self.imports))

    def clear(self) -> None:
        """Forget an earlier build."""
        for names in (self.references, self.lacking_in_code, self.words, self.imports):
            names.clear()
        self.links_in_code = 0

    def note_code(self, uses: Sequence[Use], expressions: Sequence[Expression], evaluation: Evaluation) -> None:
        """Note the first words and the imports of a block that no site has."""
        for use in uses:
            name = expressions[use.ref]
            if isinstance(name, QuotedWord):
                name = expressions[name.readings[0]]
            if isinstance(name, Call):
                name = expressions[name.callee]
            meaning = evaluation.meaning(use.ref)
            self.links_in_code += bool(meaning.row)
            if meaning.row or meaning.is_scope or meaning.cause:
                continue
            if isinstance(name, Word) and name.opened is not None and name.usage is not Usage.VALUE:
                self.words[name.word] += 1
            elif isinstance(name, Member) and isinstance(package := expressions[name.holder], Package):
                self.imports[package.name, name.word] += 1
