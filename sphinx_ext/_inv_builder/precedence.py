"""Whether the project itself has a claim on a reference that we take before Sphinx's turn."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from docutils import nodes
from sphinx import addnodes
from sphinx.builders import Builder

from inv_builder.lookup.names.query import parse
from inv_builder.spelling.names import SEPARATORS, compact, split_call
from sphinx_ext._inv_builder import internals
from sphinx_ext._inv_builder.reference import Reference, is_c_or_cpp


class Claim(NamedTuple):
    """What the project's own C or C++ domain makes of a reference."""

    is_local: bool = False  # and Sphinx will resolve it by itself
    link: nodes.Element | None = None  # where Sphinx would fail to
    is_unparseable: bool = False  # Sphinx would give a warning that no setting can silence


def may_be_local(reference: Reference, own_words: Container[str]) -> bool:
    """Tell quickly whether the project's domain is worth asking. Most names start with a word that it does not have."""
    return not reference.is_plain_name or _first_part(reference.text) in own_words


def local_claim(reference: Reference, builder: Builder) -> Claim:
    """Ask the project's C or C++ domain whether it has a reference's target."""
    if reference.is_external:
        return Claim()
    trial = internals.try_own_objects(reference.node, reference.node["reftarget"], builder)
    if trial.is_refused:
        # So it does for a member of a template parameter, and for every unknown name in std.
        return Claim(is_local=not is_in_std(reference.text))
    if trial.link is not None:
        return Claim(is_local=True)
    if not trial.has_warned:
        return Claim()
    # Spellings that only we accept must still find the project's own objects first.
    for target in _spellings_for_sphinx(reference):
        if link := internals.try_own_objects(reference.node, target, builder).link:
            return Claim(link=link, is_unparseable=True)
    return Claim(is_unparseable=True)


def is_claimed(reference: Reference, builder: Builder) -> bool:
    """Tell whether the project or intersphinx will take a reference of any role, so that it cannot be an entry's."""
    if reference.entry is not None:
        return False
    if internals.is_for_intersphinx(reference.prefix, builder.config):
        return True
    if internals.has_intersphinx(reference.node, builder):
        return True
    if is_c_or_cpp(reference.node):
        claim = local_claim(reference, builder)
        return claim.is_local or claim.link is not None
    return not reference.is_external and internals.has_own_object(reference.node, builder)


def _spellings_for_sphinx(reference: Reference) -> Iterator[str]:
    query = parse(reference.text, "cpp")
    if query is None:
        return
    name = SEPARATORS[reference.node.get("refdomain") or "cpp"].join(query.path)
    _, parameters = split_call(reference.text)
    yield f"void {name}{parameters or ''}"
    yield name


def is_in_std(text: str) -> bool:
    """Tell whether a name starts with ``std``."""
    return _first_part(text) == "std"


def _first_part(name: str) -> str:
    first, _, _ = compact(name).removeprefix("::").partition("::")
    return first


def is_type_parameter(reference: Reference) -> bool:
    """Tell whether a Python declaration around the reference has a type parameter of its name."""
    for signature in _enclosing_signatures(reference.node):
        for parameter in signature.findall(addnodes.desc_type_parameter):
            name = parameter.next_node(addnodes.desc_sig_name)
            if name is not None and name.astext() == reference.text:
                return True
    return False


def _enclosing_signatures(node: nodes.Element) -> Iterator[addnodes.desc_signature]:
    while node.parent is not None:
        node = node.parent
        if isinstance(node, addnodes.desc):
            yield from (child for child in node.children if isinstance(child, addnodes.desc_signature))
