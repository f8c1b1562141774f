"""The names that have got no link in one build."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from inv_builder.lookup.causes import Miss
from sphinx_ext._inv_builder.code.outcome import Outcome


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

    def note_code(self, outcome: Outcome) -> None:
        """Note the first words and the imports of a snippet that no site has."""
        self.links_in_code += outcome.linked_words
        self.words.update(outcome.unknown_words)
        self.imports.update(outcome.unknown_imports)
