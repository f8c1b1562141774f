"""Resolving references into the libraries.

Most come through ``missing-reference``, after the project and intersphinx have had their turn. That is too late for
C and C++, whose domains refuse ``std::`` and warn of an argument list, and for references that name an inventory.
Those are taken earlier, and then the others' claims have to be asked for.
"""

from collections.abc import Callable
from typing import Any

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.domains import Domain
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform

from inv_builder.core.model import Row
from sphinx_ext import compound_types, internals, links, precedence, unresolved
from sphinx_ext.finding import Finding, find, find_as_doxylink
from sphinx_ext.libraries import Libraries
from sphinx_ext.library import RELATIVE
from sphinx_ext.reference import ENTRY, Reference, is_c_or_cpp, mend_escapes, read

_UNDECIDED = "inv_builder_undecided"


class Resolver:
    def __init__(self, app: Sphinx, libraries: Libraries) -> None:
        self._app = app
        self._libraries = libraries

    def connect(self) -> None:
        self._add_pass(internals.BEFORE_RESOLVERS, self._resolve_early)
        self._add_pass(100, self._rebase)
        self._app.connect("missing-reference", self._resolve_late, priority=internals.AFTER_BUILT_INS)
        self._app.connect("warn-missing-reference", self._warn_in_sphinxs_place, priority=400)

    def _add_pass(self, priority: int, visit: Callable[[nodes.document], None]) -> None:
        class Pass(SphinxPostTransform):
            default_priority = priority

            def run(self, **kwargs: Any) -> None:
                visit(self.document)

        self._app.add_post_transform(Pass)

    def _rebase(self, document: nodes.document) -> None:
        if any(library.base.startswith(RELATIVE) for library in self._libraries.loaded.values()):
            links.rebase(document, self._app.builder)

    # Before Sphinx's turn

    def _resolve_early(self, document: nodes.document) -> None:
        entries = {entry.name for entry in self._libraries.entries}
        if not entries:
            return
        for node in list(document.findall(pending_xref)):
            if not _is_ordinary(node):
                continue
            if is_c_or_cpp(node) or ENTRY in node or node["reftype"] == "any":
                mend_escapes(node)
            if _cannot_wait(node):
                self._resolve_now(read(node, entries), entries)
            elif compound_types.is_compound(node):
                self._split_type(read(node, entries))

    def _resolve_now(self, reference: Reference, entries: set[str]) -> None:
        if reference.entry in entries:
            reference.node.replace_self(self._in_its_entry(reference))
        elif reference.entry is None and (resolved := self._in_any_entry(reference)):
            reference.node.replace_self(resolved)

    def _split_type(self, reference: Reference) -> None:
        if pieces := compound_types.split(reference, self._libraries.finder, self._app.env):
            reference.node.replace_self(pieces)

    def _in_its_entry(self, reference: Reference) -> nodes.Element:
        content = _copy_of_content(reference.node[0])
        library = self._libraries.loaded.get(reference.entry or "")
        if library is None:  # that was warned of once
            return _as_plain_text(content) if reference.has_entry_role else content
        if reference.has_entry_role and library.entry.is_doxylink:
            content = _as_plain_text(content)
            finding = find_as_doxylink(reference, library.doxylink_finder)
        else:
            finding = find(reference, library.finder, self._app.env)
        if finding.answer.row:
            return links.link(finding.reference, content, finding.answer.row, library, self._app.builder)
        self._warn(finding)
        return links.unlinked(finding.reference, content)

    def _in_any_entry(self, written: Reference) -> nodes.Element | None:
        """None leaves the reference to Sphinx."""
        if not self._libraries.loaded:
            return None
        reference, answer = finding = find(written, self._libraries.finder, self._app.env)
        is_bare_scope = not answer and self._is_scope_without_page(reference)
        is_ours = bool(answer) or is_bare_scope
        if not is_ours and reference.text.replace("::", "_").isidentifier():
            return None
        claim = precedence.local_claim(reference, self._app.builder)
        if claim.is_local or not (is_ours or claim.is_unparseable):
            return None

        if theirs := claim.link or internals.try_intersphinx(reference.node, self._app.builder):
            if claim.is_unparseable and isinstance(theirs[0], nodes.Element):
                links.unlinked(reference, theirs[0])
            return theirs
        content = _copy_of_content(reference.node[0])
        if answer.row:
            return self._link(reference, content, answer.row)
        if not is_bare_scope:
            self._warn(finding)
        return links.unlinked(reference, content)

    def _is_scope_without_page(self, reference: Reference) -> bool:
        """A signature refers to each scope in a qualified name."""
        if reference.role != "cpp:identifier":
            return False
        return self._libraries.finder.is_scope(reference.text, "cpp", reference.scope)

    # After Sphinx's turn

    def _resolve_late(
        self, app: Sphinx, env: BuildEnvironment, node: pending_xref, content: nodes.Node
    ) -> nodes.Element | None:
        if not self._libraries.loaded or is_c_or_cpp(node):
            return None
        reference = read(node, self._libraries.loaded)
        if reference.role.startswith("py:") and precedence.is_type_parameter(reference):
            return None
        finding = find(reference, self._libraries.finder_for(reference.entry), env)
        if finding.answer.row:
            return self._link(finding.reference, _copy_of_content(content), finding.answer.row)
        if finding.answer:
            node[_UNDECIDED] = finding
            internals.insist_on_warning(node)
        return None

    def _warn_in_sphinxs_place(self, app: Sphinx, domain: Domain | None, node: pending_xref) -> bool | None:
        """None leaves the warning to Sphinx, where we have nothing to add."""
        if not self._libraries.loaded:
            return None
        if _UNDECIDED in node:
            self._warn(node.attributes.pop(_UNDECIDED))
        else:
            reference = read(node, self._libraries.loaded)
            advice = self._advice(reference)
            if not advice:
                return None
            unresolved.warn_unknown(reference, node["reftarget"], advice)
        internals.stop_further_warnings(node)
        return True

    # Either way

    def _link(self, reference: Reference, content: nodes.Element, row: Row) -> nodes.Element:
        return links.link(reference, content, row, self._libraries.owner(row), self._app.builder)

    def _warn(self, finding: Finding) -> None:
        reference, answer = finding
        if unresolved.is_ignored(reference, self._app.config):
            return
        if answer:
            unresolved.warn_undecided(reference, answer)
        else:
            unresolved.warn_unknown(reference, reference.text, self._advice(reference))

    def _advice(self, reference: Reference) -> str:
        suggestions = unresolved.suggestions(reference, self._libraries.finder_for(reference.entry))
        return suggestions + unresolved.hint(reference, self._libraries.searched_for(reference.entry))


def _is_ordinary(node: pending_xref) -> bool:
    """Other extensions make pending references of their own shape."""
    return "reftarget" in node and bool(node.children) and isinstance(node[0], nodes.Element)


def _cannot_wait(node: pending_xref) -> bool:
    if is_c_or_cpp(node) or ENTRY in node or internals.is_external(node):
        return True
    return bool(node["reftype"] == "any" and node["reftarget"].lstrip("~:").startswith("std::"))


def _copy_of_content(content: nodes.Node) -> nodes.Element:
    if isinstance(content, nodes.Element):
        return content.deepcopy()
    return nodes.inline("", "", content.deepcopy())


def _as_plain_text(content: nodes.Element) -> nodes.Element:
    return nodes.inline(content.astext(), content.astext())
