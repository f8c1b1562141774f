"""JavaScript fields such as ``:param Kiln|Spec[] load:``. Sphinx makes one reference of the whole type."""

import re

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx

from inv_builder.lookup.names.built_ins import JAVASCRIPT
from sphinx_ext._inv_builder import internals, unresolved
from sphinx_ext._inv_builder.entries.libraries import Libraries
from sphinx_ext._inv_builder.finding import find
from sphinx_ext._inv_builder.reference import Reference, set_text

_PIECE = re.compile(
    r"""
      "[^"]*+" | '[^']*+' | [\w$]++ \?? \s*+ :   # literal text, and the name of a field or a parameter
    | (?P<name> [@A-Za-z_$] (?: [\w$/!-] | \.(?=[\w$]) )* )
    | \w++ | .
    """,
    re.VERBOSE | re.DOTALL,
)
_MARKS_OF_A_COMPOUND = re.compile(r"[\[<({|&?*=\s]")


def is_compound(node: pending_xref) -> bool:
    """Tell whether a reference is a JavaScript field's type that is more than one name."""
    return bool(_MARKS_OF_A_COMPOUND.search(internals.type_in_javascript_field(node) or ""))


def names_in(whole: Reference) -> list[Reference]:
    """Return a reference for each name in such a type."""
    pieces = _PIECE.finditer(internals.type_in_javascript_field(whole.node) or "")
    return [whole._replace(text=piece[0]) for piece in pieces if piece["name"]]


def split(whole: Reference, libraries: Libraries, app: Sphinx) -> list[nodes.Node]:
    """Return a reference for each name and text for the rest, or nothing if no name is an entry's."""
    written = internals.type_in_javascript_field(whole.node) or ""
    if find(whole._replace(text=written), libraries, app).answer:
        return []
    is_ignored = unresolved.is_ignored(whole, app.config)
    pieces: list[nodes.Node] = []
    has_ours = False
    for piece in _PIECE.finditer(written):
        reference = whole._replace(text=piece[0])
        is_ours = bool(piece["name"] and find(reference, libraries, app).answer)
        has_ours |= is_ours
        is_left_to_sphinx = piece["name"] and piece[0] not in JAVASCRIPT and not is_ignored
        content = whole.node[0].deepcopy()
        set_text(content, piece[0])
        if is_ours or is_left_to_sphinx:
            pieces.append(_reference_to(piece[0], content, whole.node))
        else:
            pieces.append(content)
    return pieces if has_ours else []


def _reference_to(name: str, content: nodes.Node, whole: pending_xref) -> pending_xref:
    node = whole.copy()
    node.rawsource = name
    node.attributes.update(reftarget=name, refexplicit=False)
    node.append(content)
    return node
