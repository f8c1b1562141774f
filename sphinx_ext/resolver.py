"""Resolving references into the shelf's libraries.

Most come through ``missing-reference``, after the project and intersphinx have had their turn. That is too late for
C and C++, whose domains refuse ``std::`` and warn of an argument list, and for references that name an inventory.
Those are taken earlier, and then the others' claims have to be asked for.
"""

import builtins
from collections.abc import Callable
from typing import Any

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.domains import Domain
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform

from inv_builder.lookup.finder import Answer, Finder
from inv_builder.lookup.roles import FAMILIES, ROLES
from inv_builder.names import split_call
from sphinx_ext import complaints, links, precedence, reference
from sphinx_ext.entries import RELATIVE
from sphinx_ext.reference import Reference
from sphinx_ext.roles import ENTRY
from sphinx_ext.shelf import Shelf

_UNDECIDED = "inv_builder_undecided"


class Resolver:
    def __init__(self, app: Sphinx, shelf: Shelf) -> None:
        self._app = app
        self._shelf = shelf

    def connect(self) -> None:
        self._add_pass(8, self._resolve_early)  # :external: is resolved at 9, and all else at 10
        self._add_pass(100, self._rebase)
        self._app.connect("missing-reference", self._resolve_late, priority=950)  # Python's built-in names are at 900
        self._app.connect("warn-missing-reference", self._warn, priority=400)

    def _add_pass(self, priority: int, visit: Callable[[nodes.document], None]) -> None:
        class Pass(SphinxPostTransform):
            default_priority = priority

            def run(self, **kwargs: Any) -> None:
                visit(self.document)

        self._app.add_post_transform(Pass)

    def _rebase(self, document: nodes.document) -> None:
        if any(library.base.startswith(RELATIVE) for library in self._shelf.libraries.values()):
            links.rebase(document, self._app.builder)

    def _resolve_early(self, document: nodes.document) -> None:
        names = {entry.name for entry in self._shelf.entries}
        for node in list(document.findall(pending_xref)) if names else ():
            if "reftarget" not in node or not node.children or not isinstance(node[0], nodes.Element):
                continue
            is_c = node.get("refdomain") in ("cpp", "c")
            if is_c or ENTRY in node or node["reftype"] == "any":
                reference.mend_escapes(node)
            is_any_in_std = node["reftype"] == "any" and node["reftarget"].lstrip("~:").startswith("std::")
            if is_c or ENTRY in node or "intersphinx" in node or is_any_in_std:
                wanted = reference.read(node, names)
                if wanted.entry in names:
                    node.replace_self(self._in_entry(node, wanted))
                elif wanted.entry is None and self._shelf.libraries and (found := self._anywhere(node, wanted)):
                    node.replace_self(found)

    def _in_entry(self, node: pending_xref, wanted: Reference) -> nodes.Element:
        content = node[0].deepcopy()
        assert isinstance(content, nodes.Element)
        library = self._shelf.libraries.get(wanted.entry or "")
        if ENTRY in node and (library is None or library.entry.is_doxylink):
            content = nodes.inline(content.astext(), content.astext())
        if library is None:  # that was warned of once
            return content
        if ENTRY in node and library.entry.is_doxylink:
            # To doxylink, a leading ~ is part of a destructor's name.
            as_written = wanted._replace(text=node["reftarget"], is_shortened=False)
            answer = library.doxylink_finder.find(as_written.text)
            wanted, answer = (as_written, answer) if answer else (wanted, library.doxylink_finder.find(wanted.text))
        else:
            wanted, answer = self._find(library.finder, node, wanted)
        if answer.row:
            return links.link(node, content, wanted, answer.row, library, self._app.builder)
        self._complain(node, wanted, answer)
        return links.unlinked(node, content, wanted)

    def _anywhere(self, node: pending_xref, wanted: Reference) -> nodes.Element | None:
        """None leaves the reference to Sphinx."""
        builder, content = self._app.builder, node[0].deepcopy()
        assert isinstance(content, nodes.Element)
        wanted, answer = self._find(self._shelf.finder, node, wanted)
        is_scope = not answer and self._is_scope(wanted)
        if not answer and not is_scope and wanted.text.replace("::", "_").isidentifier():
            return None
        claim = precedence.Claim()
        if not wanted.is_external:
            claim = precedence.local_claim(node, wanted, builder)
        if claim.is_local or not (answer or is_scope or claim.is_unparseable):
            return None
        if other := claim.link or precedence.intersphinx_claim(node, builder):
            if claim.is_unparseable and isinstance(other[0], nodes.Element):
                links.unlinked(node, other[0], wanted)
            return other
        if answer.row:
            return links.link(node, content, wanted, answer.row, self._shelf.owner(answer.row), builder)
        if not is_scope:
            self._complain(node, wanted, answer)
        return links.unlinked(node, content, wanted)

    def _resolve_late(
        self, app: Sphinx, env: BuildEnvironment, node: pending_xref, content: nodes.Element | nodes.Text
    ) -> nodes.Element | None:
        if not self._shelf.libraries or node.get("refdomain") in ("cpp", "c"):
            return None
        wanted = reference.read(node, self._shelf.libraries)
        if wanted.role.startswith("py:") and precedence.is_type_parameter(node, wanted.text):
            return None
        wanted, answer = self._find(self._finder(wanted), node, wanted)
        if answer.row:
            content = content.deepcopy() if isinstance(content, nodes.Element) else nodes.inline("", content)
            return links.link(node, content, wanted, answer.row, self._shelf.owner(answer.row), app.builder)
        if answer:
            # Every listener is called, even after one has succeeded, so only Sphinx knows whether to warn.
            node["refwarn"], node[_UNDECIDED] = True, (wanted, answer)
        return None

    def _finder(self, wanted: Reference) -> Finder:
        library = self._shelf.libraries.get(wanted.entry or "")
        return self._shelf.finder if library is None else library.finder

    def _find(self, finder: Finder, node: pending_xref, wanted: Reference) -> tuple[Reference, Answer]:
        role, name = ROLES.get(wanted.role), split_call(wanted.text)[0]
        if wanted.role == "js:func" and wanted.is_in_signature:
            role = ROLES["js:class"]  # older versions of Sphinx look a field's type up as a function
        if not wanted.is_external and not self._is_enabled(wanted.role):
            return wanted, Answer()
        if role is None:
            return wanted, finder.find_other(wanted.text, self._types(node, wanted))
        if wanted.is_shortened and wanted.role == "cpp:func" and name.isidentifier():
            # There is nothing to shorten in ~Shape, so it is the destructor.
            destructor = wanted._replace(text=f"~{wanted.text}", is_shortened=False)
            if answer := finder.find(destructor.text, role, wanted.scope):
                return destructor, answer
        is_built_in = wanted.role.startswith("py:") and hasattr(builtins, name) and not wanted.entry
        return wanted, finder.find(wanted.text, role, wanted.scope, not wanted.is_in_signature and not is_built_in)

    def _is_enabled(self, role: str) -> bool:
        disabled = self._app.config.intersphinx_disabled_reftypes
        return "*" not in disabled and f"{role.partition(':')[0]}:*" not in disabled

    def _types(self, node: pending_xref, wanted: Reference) -> list[str]:
        """For the roles of a domain without scopes, such as ``:ref:``."""
        domain, env = node.get("refdomain") or "", self._app.env
        types = env.get_domain(domain).objtypes_for_role(node["reftype"]) if domain in env.domains else []
        disabled = () if wanted.is_external else self._app.config.intersphinx_disabled_reftypes
        return [f"{domain}:{type_}" for type_ in types or () if f"{domain}:{type_}" not in disabled]

    def _is_scope(self, wanted: Reference) -> bool:
        """A signature refers to each scope in a qualified name, though the scope may have no page."""
        return wanted.role == "cpp:identifier" and self._shelf.finder.is_scope(wanted.text, "cpp", wanted.scope)

    def _complain(self, node: pending_xref, wanted: Reference, answer: Answer) -> None:
        if complaints.is_ignored(node, wanted.text, self._app.config):
            return
        if answer:
            complaints.undecided(node, wanted.text, answer)
        else:
            complaints.unknown(node, wanted.text, self._advice(node, wanted))

    def _warn(self, app: Sphinx, domain: Domain | None, node: pending_xref) -> bool | None:
        if _UNDECIDED in node:
            self._complain(node, *node[_UNDECIDED])
        elif self._shelf.libraries and (advice := self._advice(node, reference.read(node, self._shelf.libraries))):
            complaints.unknown(node, node["reftarget"], advice)
        else:
            return None
        node["reftype"] = ""  # or the listener for :ref: would warn again
        return True

    def _advice(self, node: pending_xref, wanted: Reference) -> str:
        role = ROLES.get(wanted.role)
        if role is None and wanted.role != "std:ref":
            return ""
        domains = [f"{domain}:" for domain, family in FAMILIES.items() if role and family in role.families]
        domains += ["std:label"] if role is None or role.is_any else []
        return complaints.suggestions(node, wanted.text, self._finder(wanted), tuple(domains))
