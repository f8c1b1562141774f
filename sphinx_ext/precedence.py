"""Who else has a claim on a reference: the project itself, then the user's intersphinx inventories."""

from typing import NamedTuple

from docutils import nodes
from sphinx import addnodes
from sphinx.builders import Builder
from sphinx.errors import NoUri
from sphinx.ext.intersphinx import resolve_reference_any_inventory
from sphinx.util import logging

from inv_builder.lookup.query import parse
from inv_builder.names import compact, split_call
from sphinx_ext.reference import Reference


class Claim(NamedTuple):
    is_local: bool = False  # and Sphinx will resolve it by itself
    link: nodes.Element | None = None  # where Sphinx would fail to
    is_unparseable: bool = False  # Sphinx would give a warning that no setting can silence


def local_claim(node: addnodes.pending_xref, reference: Reference, builder: Builder) -> Claim:
    """Ask the C or C++ domain, quietly."""
    with logging.suppress_logging() as held:
        try:
            link = _resolve(node, node["reftarget"], builder)
        except NoUri:
            # Raised for a member of a template parameter, and for every unknown name in std.
            return Claim(is_local=not _is_in_std(reference.text))
        if link is not None:
            return Claim(is_local=True)
        is_unparseable = bool(held.buffer)
        query = parse(reference.text, "cpp")
        if query and is_unparseable:
            # Spellings that only we accept must still find the project's own objects first.
            name = ("::" if node.get("refdomain") != "c" else ".").join(query.path)
            for target in (f"void {name}{split_call(reference.text)[1] or ''}", name):
                try:
                    if link := _resolve(node, target, builder):
                        break
                except NoUri:
                    continue
    return Claim(link=link, is_unparseable=is_unparseable)


def _resolve(node: addnodes.pending_xref, target: str, builder: Builder) -> nodes.Element | None:
    env, content = builder.env, node[0].deepcopy()
    assert isinstance(content, nodes.Element)
    document = node.get("refdoc", env.docname)
    if not node.get("refdomain"):
        found = env.get_domain("cpp").resolve_any_xref(env, document, builder, target, node, content)
        return found[0][1] if found else None
    return env.get_domain(node["refdomain"]).resolve_xref(
        env, document, builder, node["reftype"], target, node, content
    )


def _is_in_std(text: str) -> bool:
    return compact(text).removeprefix("::").partition("::")[0] == "std"


def intersphinx_claim(node: addnodes.pending_xref, builder: Builder) -> nodes.Element | None:
    content = node[0].deepcopy()
    assert isinstance(content, nodes.TextElement)
    return resolve_reference_any_inventory(builder.env, "intersphinx" not in node, node, content)


def is_type_parameter(node: nodes.Element, name: str) -> bool:
    """Whether a Python declaration around the node has a type parameter of this name."""
    for ancestor in _ancestors(node):
        signatures = ancestor.children if isinstance(ancestor, addnodes.desc) else ()
        for signature in (child for child in signatures if isinstance(child, addnodes.desc_signature)):
            for parameter in signature.findall(addnodes.desc_type_parameter):
                if (declared := parameter.next_node(addnodes.desc_sig_name)) and declared.astext() == name:
                    return True
    return False


def _ancestors(node: nodes.Element) -> list[nodes.Element]:
    return [node.parent, *_ancestors(node.parent)] if node.parent is not None else []
