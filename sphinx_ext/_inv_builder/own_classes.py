"""The project's own classes: whether a reference stands in one, and what that class derives from."""

import sys
from collections.abc import Iterator

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from inv_builder.lookup.roles import FAMILIES
from inv_builder.spelling.inheritance import ancestors
from sphinx_ext._inv_builder import internals
from sphinx_ext._inv_builder.reference import Reference

_BASES = "inv_builder_bases"
_CLASSES = ("class", "struct", "union", "exception", "interface")


def bases_around(reference: Reference) -> list[str] | None:
    """None if the reference stands in no class of its own language."""
    node = reference.node
    family = FAMILIES.get(reference.role.partition(":")[0])
    classes = [each for each in enclosing_descriptions(node) if _BASES in each]
    classes = [each for each in classes if family in (None, FAMILIES.get(each["domain"]))]
    if classes:
        return [base for each in classes for base in each[_BASES]]
    if family in (None, "py") and internals.python_class_around(node):
        return []  # a method that is documented apart from its class
    return None


def enclosing_descriptions(node: nodes.Element) -> Iterator[addnodes.desc]:
    ancestor = node.parent
    while ancestor is not None:
        if isinstance(ancestor, addnodes.desc):
            yield ancestor
        ancestor = ancestor.parent


def _is_class(description: addnodes.desc) -> bool:
    return description.get("objtype") in _CLASSES


def note_bases(app: Sphinx, document: nodes.document) -> None:
    """While the document is read: later its references are resolved, and another process has autodoc's imports."""
    classes = list(filter(_is_class, document.findall(addnodes.desc)))
    direct = {_name_of(each): [*_written_bases(each), *_imported_bases(each)] for each in classes}
    for each in classes:
        each[_BASES] = list(ancestors(_name_of(each), direct))


def _name_of(description: addnodes.desc) -> str:
    name = description.next_node(addnodes.desc_name)
    return "" if name is None else name.astext()


def _written_bases(description: addnodes.desc) -> Iterator[str]:
    """In C++ they are references in the signature, and in Python they look like its parameters."""
    for signature in description.children:
        if not isinstance(signature, addnodes.desc_signature):
            continue
        if description["domain"] == "py":
            yield from (parameter.astext() for parameter in signature.findall(addnodes.desc_parameter))
        else:
            yield from (reference["reftarget"] for reference in signature.findall(addnodes.pending_xref))


def _imported_bases(description: addnodes.desc) -> list[str]:
    """Of a class that autodoc has imported. Nothing is imported here."""
    module, name = internals.python_name_of(description)
    found: object = sys.modules.get(module)
    for part in name.split("."):
        found = getattr(found, "__dict__", {}).get(part)
    if not isinstance(found, type):
        return []
    return [f"{base.__module__}.{base.__qualname__}" for base in found.__mro__[1:]]
