"""The names in a project that bear on a link: those that it declares, and those by which it refers to links."""

import re
from collections.abc import Iterable
from functools import cached_property

from inv_builder.adopt.markup.declarations import declared_words
from inv_builder.adopt.project.documents import Document
from inv_builder.adopt.project.selection import Project
from inv_builder.core.model import Row
from inv_builder.lookup.names.roles import FAMILIES

_WORD = re.compile(r"[\w$]++")
# disc_, `round thing`_ and `it <round thing_>`_. The text is searched, since a directive's options may hold them too.
_REFERENCE = re.compile(r"(?<=`)[^`]++(?=`_)|(?<=<)[^<>`]+?(?=_>)|(?<![\w.+:-])[\w.+:-]+(?=_(?!\w))")


class Names:
    def __init__(self, project: Project, entry: str) -> None:
        self._project = project
        self._entry = entry
        self._has_other_names = project.settings.may_have_other_names(entry)

    def prefix_for(self, row: Row) -> str:
        """Return the entry's prefix, unless it is certain that nothing else could take the row's name."""
        is_plain = row.domain in FAMILIES and not self._has_other_names
        if is_plain and self._declared_words.isdisjoint(_WORD.findall(row.name)[:1]):
            return ""
        return f"external+{self._entry}"

    @cached_property
    def _declared_words(self) -> set[str]:
        texts = [self._project.settings.shared_text, *(document.text for document in self._project.documents)]
        return {word for text in texts for word in declared_words(text)}

    def referred_to_from(self, document: Document) -> set[str]:
        """Return the names of links that may be used where this document's text is."""
        return _names_in([document.text]) | self._used_in_shared_text

    @cached_property
    def _used_in_shared_text(self) -> set[str]:
        """The names in text that documents share: a file that is included has the names of the one that includes it."""
        project = self._project
        including = {document.path for documents in project.included.values() for document in documents}
        joined = [
            each for each in project.documents if each.path in including or each.path.resolve() in project.included
        ]
        return _names_in([project.settings.shared_text, *(document.text for document in joined)])


def _names_in(texts: Iterable[str]) -> set[str]:
    return {" ".join(name.lower().split()).lstrip(".+:-") for text in texts for name in _REFERENCE.findall(text)}
