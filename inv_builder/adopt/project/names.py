"""The names in a project that bear on a link: those that it declares, and those by which it refers to links."""

import re
from functools import cached_property

from inv_builder.adopt.markup.declarations import declared_words
from inv_builder.adopt.project.documents import DocumentFile
from inv_builder.adopt.project.selection import SphinxProject
from inv_builder.core.model import Row, flattened
from inv_builder.lookup.names.roles import FAMILIES

_WORD = re.compile(r"[\w$]++")
# disc_, `round thing`_ and `it <round thing_>`_. The text is searched, since a directive's options may hold them too.
_REFERENCE = re.compile(r"(?<=`)[^`]++(?=`_)|(?<=<)[^<>`]+?(?=_>)|(?<![\w.+:-])[\w.+:-]+(?=_(?!\w))")


class ProjectNames:
    """The names that one project declares and refers to."""

    def __init__(self, project: SphinxProject, entry: str) -> None:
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
        words = set(declared_words(self._project.settings.shared_text))
        for document in self._project.documents:
            words.update(declared_words(document.text))
        return words

    def referred_to_from(self, document: DocumentFile) -> set[str]:
        """Return the names of links that may be used where this document's text is."""
        return _names_in(document.text) | self._used_in_shared_text

    @cached_property
    def _used_in_shared_text(self) -> set[str]:
        """The names in text that documents share: a file that is included has the names of the one that includes it."""
        included = self._project.included
        including = {document.path for document in flattened(included.values())}
        names = _names_in(self._project.settings.shared_text)
        for document in self._project.documents:
            if document.path in including or document.path.resolve() in included:
                names |= _names_in(document.text)
        return names


def _names_in(text: str) -> set[str]:
    """Return the names by which a text refers to links, as docutils compares them."""
    names = set()
    for written in _REFERENCE.findall(text):
        name = " ".join(written.lower().split())
        names.add(name.lstrip(".+:-"))
    return names
