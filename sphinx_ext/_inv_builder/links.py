"""Making the node for a link, and its text."""

from docutils import nodes
from sphinx.builders import Builder

from inv_builder.core.messages import shortened
from inv_builder.core.model import Row
from inv_builder.inventory import private
from inv_builder.lookup.descriptions import declaration_of, summary_of
from inv_builder.lookup.index import Index
from inv_builder.lookup.names.query import last_component
from inv_builder.lookup.names.roles import CALLABLE
from inv_builder.lookup.writing import is_prose
from inv_builder.spelling.names import split_call
from sphinx_ext._inv_builder.entries.doxylink import pdf_link
from sphinx_ext._inv_builder.entries.library import Library
from sphinx_ext._inv_builder.reference import Reference, set_text

_FUNCTIONS = CALLABLE - {"c:macro"}
_LONGEST_ORIGIN = 100  # characters


def unlinked(reference: Reference, content: nodes.Element) -> nodes.Element:
    """Give the content the text that the author meant. Sphinx's roles add ``()`` even after a parameter list."""
    if reference.has_title or reference.is_in_signature or reference.role.startswith("std:"):
        return content
    text = reference.text
    _, parameters = split_call(text)
    if parameters == "()":
        text = text.removesuffix("()")
    if reference.is_shortened:
        text = last_component(text)
    if content.astext().endswith("()"):
        text = _with_brackets(text)
    set_text(content, text)
    return content


def link(
    reference: Reference, content: nodes.Element, row: Row, library: Library, index: Index, builder: Builder
) -> nodes.Element:
    """Return the node that links a reference to a row. ``content`` is what the role would show."""
    content = unlinked(reference, content)
    is_doxylink = reference.has_entry_role and library.entry.is_doxylink
    text = content.astext()
    if not reference.has_title and not reference.is_in_signature:
        if row.display != "-" and not is_doxylink:
            text = row.display
        elif reference.has_entry_role and row.type in _FUNCTIONS and builder.config.add_function_parentheses:
            text = _with_brackets(text)
        set_text(content, text)

    address = row.address
    if library.entry.pdf and builder.format == "latex":
        address = pdf_link(library.entry.pdf, address.removeprefix(library.base))
    if is_doxylink:
        return nodes.reference(text, text, internal=False, refuri=address)
    is_phrase = reference.has_title and not reference.is_in_signature and is_prose(text)
    if (is_phrase or row.type == "std:label") and isinstance(content, nodes.literal):
        content = nodes.inline(text, text)
    title = tooltip(row, library, index)
    return nodes.reference("", "", content, internal=False, refuri=address, reftitle=title)


def _with_brackets(text: str) -> str:
    _, parameters = split_call(text)
    if parameters or text.endswith(")"):
        return text
    return f"{text}()"


def tooltip(row: Row, library: Library, index: Index, overloads: int = 1) -> str:
    """Return plain text that says what a link leads to, and in which project. It may be one of several overloads."""
    is_file = index.facts.at(row.address, private.FILE) and row.domain == "std"
    parts = [shortened(row.name, _LONGEST_ORIGIN) if is_file else declaration_of(row, index), summary_of(row, index)]
    if overloads > 1:
        parts = [shortened(row.name, _LONGEST_ORIGIN), f"one of {overloads} overloads"]
    about = " \N{EM DASH} ".join(filter(None, parts))
    return f"{about} {shortened(_origin(library), _LONGEST_ORIGIN)}".lstrip()


def _origin(library: Library) -> str:
    project = library.title
    version = library.inventory.version
    if not version:
        return f"(in {project})"
    if version[0].isdigit():
        return f"(in {project} v{version})"
    return f"(in {project} {version})"
