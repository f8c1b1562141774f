"""C++ names in Python's signatures, type fields and roles, as pybind11 and nanobind write for a type without a binding.

A name with ``::`` cannot be Python's. Sphinx cuts such a type apart at its commas and brackets, and makes a Python
reference of each piece, or none. So the pieces are read as one text here, and each C++ name gets a C++ reference.
"""

import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from docutils import nodes
from sphinx import addnodes
from sphinx.addnodes import pending_xref

from sphinx_ext._inv_builder import internals

_WRITTEN = "inv_builder_python"  # the role and the target that Sphinx gave the piece, by which settings may ignore it
_QUIET = "inv_builder_quiet"

_TOKEN = re.compile(r"""(?P<name>(?<![\w.])(?:::)?[^\W\d][\w.]*+(?:::[^\W\d]\w*+)*)|"[^"]*+"|'[^']*+'|->|[<>]""")
_LITERAL_SUFFIX = re.compile(r"(?<=\d)[uUlL]++\b")  # a compiler spells Vec<float, 3> as Vec<float, 3ul>
_CPP_WORDS = ("const", "volatile", "signed", "unsigned", "struct", "class", "enum")
_LONGEST_TYPE = 1000  # characters


class _TypeName(NamedTuple):
    start: int
    end: int
    target: str  # with any template arguments
    is_cpp: bool
    is_argument: bool


def is_from_python(node: pending_xref) -> bool:
    """Tell whether ``convert`` has made this reference."""
    return _WRITTEN in node or _QUIET in node


def as_written(node: pending_xref) -> tuple[str, str] | None:
    """Return the role and the target that Sphinx gave a reference before ``convert`` changed it, or None."""
    written: tuple[str, str] | None = node.get(_WRITTEN)
    return written


def is_quiet(node: pending_xref) -> bool:
    """Tell whether a reference may fail in silence: it is a template's argument, or Sphinx had made none there."""
    return bool(node.get(_QUIET))


def has_arguments(node: pending_xref) -> bool:
    """Tell whether ``convert`` has made this reference of a template with its arguments."""
    return is_from_python(node) and "<" in node["reftarget"]


def convert(document: nodes.document) -> None:
    """Turn each C++ name among a document's Python references into a C++ reference."""
    containers: dict[int, nodes.Element] = {}
    for node in list(document.findall(pending_xref)):
        if node.get("refdomain") != "py" or "::" not in node.get("reftarget", ""):
            continue
        if not internals.is_in_signature(node):
            node.attributes.update(_as_cpp(node, node["reftarget"]), reftype="any")
        elif not any(isinstance(each, addnodes.desc_parameterlist) for each in _ancestors(node)):
            containers[id(node.parent)] = node.parent
    for parameters in document.findall(addnodes.desc_parameterlist):
        if _nearest_domain(parameters) == "py" and "::" in parameters.astext():
            containers[id(parameters)] = parameters
    for container in containers.values():
        _convert_pieces(container)


def _ancestors(node: nodes.Node) -> Iterator[nodes.Element]:
    while node.parent is not None:
        node = node.parent
        yield node


def _nearest_domain(node: nodes.Element) -> str:
    for ancestor in _ancestors(node):
        if isinstance(ancestor, addnodes.desc):
            return str(ancestor.get("domain"))
    return ""


def _as_cpp(node: pending_xref, target: str) -> dict[str, object]:
    return {_WRITTEN: (f"py:{node['reftype']}", node["reftarget"]), "refdomain": "cpp", "reftarget": target}


def _convert_pieces(container: nodes.Element) -> None:
    """Read the pieces of a signature or a field as one text, and make a reference of each name in it."""
    pieces = list(_pieces_in(container))
    whole_text = "".join(text for _, text in pieces)
    names = deque(sorted(_names_in(whole_text)))
    start = 0
    for node, text in pieces:
        end = start + len(text)
        own = []  # the names that lie wholly in this piece, by their places in it
        while names and names[0].start < end:
            name = names.popleft()
            if name.end <= end:
                own.append(name._replace(start=name.start - start, end=name.end - start))
        start = end
        cpp_names = [name for name in own if name.is_cpp]
        is_plain_python = own and not cpp_names and re.fullmatch(r"[\w.~]++", text)
        if isinstance(node, pending_xref) and not is_plain_python:
            node.replace_self(_split(node, text, own))
        elif isinstance(node, nodes.Text) and isinstance(container, addnodes.desc_parameterlist):
            node.parent.replace(node, _split(None, text, cpp_names))


def _pieces_in(element: nodes.Element) -> Iterator[tuple[nodes.Node | None, str]]:
    """Yield the Python references and the text between them, each with the node that it may be replaced in."""
    for child in list(element.children):
        if isinstance(child, pending_xref):
            if child.get("refdomain") != "py" or not internals.is_in_signature(child):
                yield None, " "
            elif isinstance(child.next_node(), addnodes.pending_xref_condition):  # it holds a short and a long text
                yield child, child["reftarget"]
            else:
                yield child, child.astext()
        elif isinstance(child, nodes.Element):
            yield from _pieces_in(child)
            if isinstance(child, addnodes.desc_parameter):
                yield None, ", "
        else:
            yield child, child.astext()


def _names_in(text: str) -> Iterator[_TypeName]:
    """Yield the names of types in a text. The target of a template has its arguments."""
    open_names: list[_TypeName] = []  # those whose template arguments are being read
    closed: _TypeName | None = None  # the last of those, up to the end of its arguments
    for token in _TOKEN.finditer(text):
        if token["name"] and token[0] not in _CPP_WORDS:
            start = token.start()
            target = token[0]
            if closed and start == closed.end and target.startswith("::"):  # Vec<int>::iterator
                start += len("::")
                target = closed.target + target
            has_list = text.startswith("<", token.end())
            is_argument = bool(open_names)
            is_cpp = "::" in target or has_list or is_argument
            name = _TypeName(start, token.end(), target, is_cpp, is_argument)
            if has_list:
                open_names.append(name)
            elif "::" in target or not is_argument:
                yield name
        elif token[0] == ">" and open_names:
            name = open_names.pop()
            arguments = text[name.end : token.end()][:_LONGEST_TYPE]
            name = name._replace(target=name.target + _LITERAL_SUFFIX.sub("", arguments))
            yield name
            closed = name._replace(end=token.end())
    yield from open_names


def _split(whole: pending_xref | None, text: str, names: list[_TypeName]) -> list[nodes.Node]:
    """Return a reference for each name in a text, and plain nodes for the rest. ``whole`` had the text before."""

    def shown(part: str) -> nodes.Node:
        look = whole[0] if whole else None
        if not isinstance(look, nodes.Element) or isinstance(look, addnodes.pending_xref_condition):
            return nodes.Text(part)
        styled = look.copy()
        styled += nodes.Text(part)
        return styled

    parts: list[nodes.Node] = []
    position = 0
    for name in names:
        reference = whole.copy() if whole else pending_xref()
        reference.rawsource = ""
        if whole:
            reference.attributes.update(_as_cpp(whole, name.target))
        reference.attributes.update(reftarget=name.target, refdomain="cpp" if name.is_cpp else "py")
        if name.is_cpp:
            reference.attributes.update({"reftype": "identifier", _QUIET: name.is_argument or whole is None})
        content = shown(text[name.start : name.end])
        reference += content if isinstance(content, nodes.Element) else nodes.inline("", "", content)
        if name.start > position:
            parts.append(shown(text[position : name.start]))
        parts.append(reference)
        position = name.end
    if position < len(text):
        parts.append(shown(text[position:]))
    return parts
