"""Making the node for a link."""

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.builders import Builder

from inv_builder.lookup.roles import CALLABLE
from inv_builder.model import Row
from inv_builder.names import split_call
from sphinx_ext.doxylink import pdf_link
from sphinx_ext.entries import RELATIVE
from sphinx_ext.reference import Reference, set_text, shown_text
from sphinx_ext.roles import ENTRY
from sphinx_ext.shelf import Library


def unlinked(node: pending_xref, content: nodes.Element, reference: Reference) -> nodes.Element:
    if not node.get("refexplicit") and not reference.is_in_signature and not reference.role.startswith("std:"):
        set_text(content, shown_text(reference, content.astext()))
    return content


def link(
    node: pending_xref, content: nodes.Element, reference: Reference, row: Row, library: Library, builder: Builder
) -> nodes.Element:
    content = unlinked(node, content, reference)
    is_doxylink = ENTRY in node and library.entry.is_doxylink
    text = content.astext()
    if not node.get("refexplicit") and not reference.is_in_signature:
        if row.display != "-" and not is_doxylink:
            text = row.display
        elif ENTRY in node and builder.config.add_function_parentheses and row.type in CALLABLE - {"c:macro"}:
            text += "" if split_call(text)[1] or text.endswith(")") else "()"
        set_text(content, text)
    address = row.address
    if library.entry.pdf and builder.format == "latex":
        address = pdf_link(library.entry.pdf, address.removeprefix(library.base))
    if is_doxylink:
        return nodes.reference(text, text, internal=False, refuri=address)
    if row.type == "std:label" and isinstance(content, nodes.literal):
        content = nodes.inline(text, text)  # a title is not code
    project, version, _ = library.inventory
    title = " ".join(filter(None, [project or library.entry.name, f"v{version}" if version[:1].isdigit() else version]))
    return nodes.reference("", "", content, internal=False, refuri=address, reftitle=f"(in {title})")


def rebase(document: nodes.document, builder: Builder) -> None:
    """Relative links start at the output's root, and only the builder knows how deep this page lies."""
    depth = 0
    if builder.format == "html":
        name = builder.config.root_doc if builder.name == "singlehtml" else builder.env.docname
        depth = (builder.get_target_uri(name).partition("#")[0] or name).count("/")
    for reference in list(document.findall(nodes.reference)):
        if reference.get("refuri", "").startswith(RELATIVE):
            address = reference["refuri"].removeprefix(RELATIVE)
            if builder.name == "linkcheck":  # it would look for the page among the sources
                reference.replace_self(reference.children)
            else:
                reference["refuri"] = address if address.startswith("/") else "../" * depth + address
