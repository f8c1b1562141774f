"""What a pending reference asks for, as its author wrote it."""

import re
from collections.abc import Container
from typing import NamedTuple

from docutils import nodes
from sphinx.addnodes import pending_xref

from inv_builder.lookup.query import last_component
from inv_builder.model import Path
from inv_builder.names import compact, split_call, split_name
from sphinx_ext.roles import ENTRY

_ROLE_TEXT = re.compile(r"[^`]*`(.*)`[^`]*", re.DOTALL)
_PREFIX = re.compile(r"([^\s:]+):(?!:)(.+)")


class Reference(NamedTuple):
    text: str
    role: str  # such as "cpp:func", or "any"
    entry: str | None  # the only inventory to search
    scope: Path
    is_in_signature: bool
    is_shortened: bool  # written with a leading ~
    is_external: bool  # so the project's own objects do not count


def read(node: pending_xref, entries: Container[str]) -> Reference:
    raw = _ROLE_TEXT.fullmatch(node.rawsource or "")
    written = re.sub(r"\\(.)", r"\1", raw[1]) if raw else ""
    text, entry = node["reftarget"], node.get(ENTRY) or node.get("inventory")
    is_shortened = not node.get("refexplicit") and written.startswith("~")
    text = text.removeprefix("~") if is_shortened else text
    if written and compact(written).endswith(compact(text) + ("()>" if node.get("refexplicit") else "()")):
        text += "()"  # the role took them off
    if entry is None and (prefixed := _PREFIX.fullmatch(text)) and prefixed[1] in entries:
        entry, text = prefixed.groups()
    role = "any" if ENTRY in node else role_of(node)
    # Only roles say whether to warn; types in signatures and fields have no such attribute.
    is_in_signature = node["reftype"] == "identifier" or "refwarn" not in node
    is_external = entry is not None or "intersphinx" in node
    return Reference(text, role, entry, _scope(node), is_in_signature, is_shortened, is_external)


def role_of(node: pending_xref) -> str:
    return ":".join(filter(None, [node.get("refdomain"), node["reftype"]]))


def _scope(node: pending_xref) -> Path:
    domain = node.get("refdomain") if node["reftype"] != "any" else None
    for name in [domain] if domain else ["cpp", "c", "py", "js"]:
        if key := node.get(f"{name}:parent_key"):
            scope = tuple(compact(str(step[0])) for step in key.data)
        else:
            parts = (node.get(f"{name}:{part}") for part in ("module", "class", "object"))
            scope = tuple(
                step for part in parts if isinstance(part, str) and part for step in split_name(part, dots=True)
            )
        if scope:
            return scope
    return ()


def mend_escapes(node: pending_xref) -> None:
    """MyST has no ``\\<``, and so takes ``Vec\\<int>`` for the title ``Vec\\`` and the target ``int``."""
    raw = _ROLE_TEXT.fullmatch(node.rawsource or "")
    if raw and "\\<" in raw[1] and (node.astext().endswith("\\") or "\\<" in node["reftarget"]):
        text = node.astext()
        if text.endswith("\\"):
            node["refexplicit"], node["reftarget"], text = False, raw[1].removeprefix("~"), raw[1]
        node["reftarget"] = node["reftarget"].replace("\\<", "<")
        set_text(node[0], text.replace("\\<", "<"))


def shown_text(reference: Reference, current: str) -> str:
    """The text of a link with no title of its own. Sphinx's roles add ``()`` even after a parameter list."""
    parameters = split_call(reference.text)[1]
    text = reference.text.removesuffix("()") if parameters == "()" else reference.text
    text = last_component(text) if reference.is_shortened else text
    return f"{text}()" if current.endswith("()") and not split_call(text)[1] and not text.endswith(")") else text


def set_text(element: nodes.Node, text: str) -> None:
    if isinstance(element, nodes.Element):
        element[:] = [nodes.Text(text)]
