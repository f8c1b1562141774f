"""What a pending reference asks for, and the roles that we add: one for each entry, and two for JavaScript."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.roles import XRefRole

from inv_builder.core.model import NamePath
from inv_builder.lookup.names.roles import ROLES
from inv_builder.spelling.names import compact, split_name
from sphinx_ext._inv_builder import internals
from sphinx_ext._inv_builder.entries.settings import Entry
from sphinx_ext._inv_builder.messages import notice

ENTRY = "inv_builder_entry"  # the attribute by which an entry's own role names it

_ROLE = re.compile(r"[^`]*`(?P<text>.*)`[^`]*", re.DOTALL)  # :cpp:func:`text`
_ESCAPE = re.compile(r"\\(?P<character>.)")
_LEADING_DOT = re.compile(r"\.[\w$@]")  # not the start of a path
_PREFIXED = re.compile(r"(?P<entry>[^\s:]+):(?!:)(?P<text>.+)")  # geo:Circle
_TITLE_AND_TARGET = re.compile(
    r"""
    (.+?) \s* (?<!\x00) <                       # \x00 stands for a backslash
    (?! .* (?<!\x00) (?<!operator) < [^<>]+ >$ )  # dim<Warm>() <Lamp::dim>: as in doxylink, the last pair is the target
    (.*?) >$
    """,
    re.DOTALL | re.VERBOSE,
)


class Reference(NamedTuple):
    """A pending reference, as its author wrote it."""

    node: pending_xref
    text: str
    role: str  # such as "cpp:func", or "any"
    entry: str | None  # the only inventory to search
    scope: NamePath
    is_shortened: bool  # written with a leading ~
    has_leading_dot: bool

    @property
    def has_title(self) -> bool:
        """Whether the author gave it a text of its own."""
        return bool(self.node.get("refexplicit"))

    @property
    def has_entry_role(self) -> bool:
        """Whether its role is an entry's name."""
        return ENTRY in self.node

    @property
    def is_in_signature(self) -> bool:
        """Whether a signature or a field made it, and no role."""
        return internals.is_in_signature(self.node)

    @property
    def is_in_default_role(self) -> bool:
        """Whether the author wrote no role."""
        return internals.is_in_default_role(self.node)

    @property
    def is_plain_name(self) -> bool:
        """Whether its text is only words and ``::``, with no arguments, parameters or operator's sign."""
        return self.text.replace("::", "_").isidentifier()

    @property
    def prefix(self) -> str:
        """The ``other`` of ``other:name``, where that is no entry."""
        prefixed = _PREFIXED.fullmatch(self.text)
        return prefixed["entry"] if prefixed else ""

    @property
    def is_external(self) -> bool:
        """Whether it names an inventory or is ``:external:``. Then the project's own objects do not count."""
        return self.entry is not None or internals.is_external(self.node)


def read(node: pending_xref, entries: Container[str]) -> Reference:
    """Return what a node asks for. ``entries`` has the names that may stand before a colon in its target."""
    written = _ESCAPE.sub(r"\g<character>", _text_of_role(node))
    has_title = bool(node.get("refexplicit"))
    text = node["reftarget"]
    is_shortened = written.startswith("~") and not has_title
    if is_shortened:
        text = text.removeprefix("~")
    if _has_lost_brackets(text, written, has_title):
        text += "()"
    has_leading_dot = internals.has_leading_dot(node)
    if _LEADING_DOT.match(text) and (ENTRY in node or role_of(node) in ROLES):
        text, has_leading_dot = text[1:], True

    entry = node.get(ENTRY) or internals.external_inventory(node)
    prefixed = _PREFIXED.fullmatch(text)
    if entry is None and prefixed and prefixed["entry"] in entries:
        entry, text = prefixed["entry"], prefixed["text"]

    role = "any" if ENTRY in node else role_of(node)
    return Reference(node, text, role, entry, _scope(node), is_shortened, has_leading_dot)


def references_in(document: nodes.document) -> Iterator[pending_xref]:
    """Yield the pending references that have the usual shape. Other extensions make some of their own."""
    for node in list(document.findall(pending_xref)):
        if "reftarget" in node and node.children and isinstance(node[0], nodes.Element):
            if is_c_or_cpp(node) or ENTRY in node or node["reftype"] == "any":
                _mend_escapes(node)
            yield node


def role_of(node: pending_xref) -> str:
    """Return a node's role with its domain, such as ``cpp:func``."""
    return ":".join(filter(None, [node.get("refdomain"), node["reftype"]]))


def is_c_or_cpp(node: pending_xref) -> bool:
    """Tell whether a node is a reference of the C or the C++ domain."""
    return node.get("refdomain") in ("cpp", "c")


def _text_of_role(node: pending_xref) -> str:
    if role := _ROLE.fullmatch(internals.source_of_role(node)):
        return role["text"]
    return ""


def _has_lost_brackets(target: str, written: str, has_title: bool) -> bool:
    ending = f"{compact(target)}()"
    if has_title:
        ending += ">"
    return compact(written).endswith(ending)


def _scope(node: pending_xref) -> NamePath:
    domains = ["cpp", "c", "py", "js"]
    if node.get("refdomain") and node["reftype"] != "any":
        domains = [node["refdomain"]]
    for domain in domains:
        scope: NamePath = ()
        for name in internals.enclosing_names(node, domain):
            scope += split_name(name, dots=True)
        if scope:
            return scope
    return ()


def _mend_escapes(node: pending_xref) -> None:
    """Undo MyST's misreading of ``Vec\\<int>``, which it takes for the title ``Vec\\`` and the target ``int``."""
    written = _text_of_role(node)
    if "\\<" not in written:
        return
    shown = node.astext()
    if shown.endswith("\\"):
        node["refexplicit"] = False
        node["reftarget"] = written.removeprefix("~")
        shown = written
    elif "\\<" not in node["reftarget"]:
        return
    node["reftarget"] = node["reftarget"].replace("\\<", "<")
    set_text(node[0], shown.replace("\\<", "<"))


def set_text(element: nodes.Node, text: str) -> None:
    """Replace what an element holds by plain text."""
    if isinstance(element, nodes.Element):
        element[:] = [nodes.Text(text)]


class EntryRole(XRefRole):
    """The role that has an entry's name, and finds anything in that entry."""

    explicit_title_re = _TITLE_AND_TARGET

    def __init__(self, entry: Entry) -> None:
        super().__init__(warn_dangling=True)
        self._entry = entry

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        # A title under doxylink is prose, and gets smart quotes.
        self.innernodeclass = nodes.inline if self._entry.is_doxylink and self.has_explicit_title else nodes.literal
        return super().run()

    def process_link(
        self, env: BuildEnvironment, refnode: nodes.Element, has_explicit_title: bool, title: str, target: str
    ) -> tuple[str, str]:
        refnode.attributes.update(env.ref_context)
        refnode[ENTRY] = self._entry.name
        return super().process_link(env, refnode, has_explicit_title, title, target)


def add_roles(app: Sphinx, entries: list[Entry]) -> set[str]:
    """Add the roles, and return the names of those that entries have got."""
    added = set()
    for name in ("interface", "typealias"):
        internals.offer_javascript_role(name, app.env)
    for entry in entries:
        name = entry.name.lower()
        if internals.is_role_taken(name, app) and not entry.is_doxylink:
            notice(f"the role :{name}: exists already, so that entry gets no role of its own")
        else:
            app.add_role(name, EntryRole(entry), override=True)
            added.add(name)
    return added
