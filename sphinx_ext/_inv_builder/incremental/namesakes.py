"""The names that outrank the entries': the project's own, and those of intersphinx.

A reference can gain or lose its link to a site only through such a name that has one of the reference's words.
"""

import re
from collections.abc import Iterable

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.environment import BuildEnvironment

from inv_builder.cache import digest_of
from inv_builder.core.model import grouped
from sphinx_ext._inv_builder import internals

_WORD = re.compile(r"\w++")
_ARGUMENTS = re.compile(r"<.*>|\(.*")


def words_in(document: nodes.document, with_code: bool) -> set[str]:
    """Return the words of a document's references in lower case, and perhaps those of its code."""
    texts = [str(node.get("reftarget")) for node in document.findall(pending_xref)]
    if with_code:
        texts += [code.astext() for code in document.findall(_is_code)]
    return set(_WORD.findall(" ".join(texts).lower()))


def _is_code(node: nodes.Node) -> bool:
    return isinstance(node, nodes.literal_block | nodes.literal)


class Namesakes:
    """Those names as they are after the documents have been read."""

    def __init__(self, env: BuildEnvironment) -> None:
        declarations = [*internals.own_objects(env), *internals.intersphinx_objects(env)]
        self._by_word = grouped(declarations, lambda declaration: _last_word(declaration[0]))
        self._digests: dict[str, str] = {}

    def state_of(self, words: Iterable[str]) -> str:
        """Return a text that differs whenever a name that ends in one of these words has come, gone or moved."""
        used = sorted(self._by_word.keys() & words)
        for word in used:
            if word not in self._digests:
                self._digests[word] = digest_of(sorted(self._by_word[word]))
        return digest_of([self._digests[word] for word in used])


def _last_word(name: str) -> str:
    """Return ``size`` for ``geo::Vec<int>::Size``."""
    words = _WORD.findall(_ARGUMENTS.sub("", name))
    return words[-1].lower() if words else ""
