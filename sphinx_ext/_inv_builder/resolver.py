"""Resolving references into the libraries.

Most come through ``missing-reference``, after the project and intersphinx have had their turn. That is too late for
C and C++, whose domains refuse ``std::`` and warn of an argument list, and for references that name an inventory.
Those are taken earlier, and then the others' claims have to be asked for.
"""

from collections.abc import Callable, Iterable

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.domains import Domain
from sphinx.environment import BuildEnvironment

from inv_builder.lookup.causes import Miss, miss_of
from inv_builder.lookup.finder import Finder
from inv_builder.lookup.names.roles import ROLES
from sphinx_ext._inv_builder import compound_types, hardcoded, internals, links, precedence, python_types, unresolved
from sphinx_ext._inv_builder.advice.failures import FailedReference, Failures
from sphinx_ext._inv_builder.beside import LinksBeside
from sphinx_ext._inv_builder.entries.libraries import Libraries
from sphinx_ext._inv_builder.entries.library import RELATIVE, Library
from sphinx_ext._inv_builder.finding import (
    AnsweredReference,
    Lookup,
    answer_to,
    find,
    find_as_doxylink,
    in_site_of_whole_name,
    is_disabled,
    is_namespace_in_name,
    is_scope_without_page,
    lookup_of,
)
from sphinx_ext._inv_builder.messages import detail
from sphinx_ext._inv_builder.pages.reader import PagesOnDemand
from sphinx_ext._inv_builder.reference import ENTRY, Reference, is_c_or_cpp, read, references_in, role_of

_UNDECIDED = "inv_builder_undecided"
_SEEN = "inv_builder_seen"


class Resolver:
    """Turns pending references into links, or into warnings."""

    def __init__(self, app: Sphinx, libraries: Libraries, pages: PagesOnDemand, failures: Failures) -> None:
        self._app = app
        self._failures = failures
        self._pages = pages
        self._libraries = libraries
        self._has_aliases = False  # the document that is being resolved
        self._finder_of_misses: Finder | None = None
        self._misses: dict[Lookup, Miss | None] = {}

    def connect(self) -> None:
        """Add the passes and the handlers in which references are resolved."""
        self._add_pass(internals.BEFORE_RESOLVERS - 1, self._detect_hardcoded_links)
        self._add_pass(internals.BEFORE_RESOLVERS, self._resolve_early)
        self._add_pass(internals.AFTER_ALIASES, self._resolve_in_aliases)
        beside = LinksBeside(self._app, self._libraries)
        self._add_pass(100, beside.rebase)
        self._app.connect("env-updated", beside.warn_of_collisions)
        self._app.connect("build-finished", beside.check)
        self._app.connect("missing-reference", self._resolve_late, priority=internals.AFTER_BUILT_INS)
        self._app.connect("warn-missing-reference", self._warn_in_sphinxs_place, priority=400)

    def _add_pass(self, priority: int, visit: Callable[[nodes.document], None]) -> None:
        internals.add_pass(self._app, priority, self._libraries.tables.made_here()(visit))

    def _detect_hardcoded_links(self, document: nodes.document) -> None:
        if self._app.config.inv_builder_detect_hardcoded_links:
            self._pages.read_for_pasted_links(document)
            hardcoded.detect(document, self._libraries, self._app.config)

    # Before Sphinx's turn

    def _resolve_early(self, document: nodes.document) -> None:
        if self._libraries.entries:
            self._has_aliases = internals.has_aliases(document)
            self._resolve_those_that_cannot_wait(references_in(document))

    def _resolve_in_aliases(self, document: nodes.document) -> None:
        """Take the references in the declarations that ``cpp:alias`` and ``c:alias`` have only just copied."""
        if self._libraries.entries and self._has_aliases:
            self._resolve_those_that_cannot_wait(node for node in references_in(document) if _SEEN not in node)

    def _resolve_those_that_cannot_wait(self, references: Iterable[pending_xref]) -> None:
        entries = {entry.name for entry in self._libraries.entries}
        for node in references:
            node[_SEEN] = True
            if self._pages.is_out_of_reach(node):
                node.replace_self(links.unlinked(read(node, entries), _copy_of_content(node[0])))
            elif _cannot_wait(node):
                self._resolve_now(read(node, entries), entries)
            elif compound_types.is_compound(node):
                self._split_type(read(node, entries))

    def _resolve_now(self, reference: Reference, entries: set[str]) -> None:
        if reference.entry in entries:
            reference.node.replace_self(self._in_its_entry(reference))
        elif reference.entry is None and (resolved := self._in_any_entry(reference)):
            reference.node.replace_self(resolved)

    def _split_type(self, reference: Reference) -> None:
        if pieces := compound_types.split(reference, self._libraries, self._app):
            reference.node.replace_self(pieces)

    def _in_its_entry(self, reference: Reference) -> nodes.Element:
        """Resolve a reference that names an entry. Without a link, it gets a warning and stays as text."""
        content = _copy_of_content(reference.node[0])
        library = self._libraries.loaded.get(reference.entry or "")
        if library is None:  # that was warned of once
            return _as_plain_text(content) if reference.has_entry_role else content
        if reference.has_entry_role and library.entry.is_doxylink:
            content = _as_plain_text(content)
            answered = find_as_doxylink(reference, library.doxylink_finder)
        else:
            answered = find(reference, self._libraries, self._app)
        if answered.answer.row:
            return self._link(answered, content, library)
        self.warn_of(answered)
        return links.unlinked(answered.reference, content)

    def _in_any_entry(self, written: Reference) -> nodes.Element | None:
        """Resolve a reference that names no entry, or return None to leave it to Sphinx."""
        if not self._libraries.loaded or internals.is_for_intersphinx(written.prefix, self._app.config):
            return None
        reference, answer = answered = find(written, self._libraries, self._app)
        is_quiet = not answer and is_scope_without_page(reference, self._libraries.finder)
        if is_namespace_in_name(reference, answer, self._libraries.finder):
            reference, answer = answered = AnsweredReference(
                reference, in_site_of_whole_name(reference, self._libraries)
            )
            is_quiet = True
        is_ours = bool(answer) or is_quiet
        if not is_ours and precedence.is_in_std(reference.text):
            self._tell_of_unknown_in_std(reference)
        if not is_ours and reference.is_plain_name:
            return None
        claim = precedence.Claim()
        if not answer.row or precedence.may_be_local(reference, self._libraries.own_types.c_and_cpp_words):
            claim = precedence.local_claim(reference, self._app.builder)
        if claim.is_local or not (is_ours or claim.is_unparseable):
            return None

        if theirs := claim.link or internals.try_intersphinx(reference.node, self._app.builder):
            if claim.is_unparseable and isinstance(theirs[0], nodes.Element):
                links.unlinked(reference, theirs[0])
            return theirs
        content = _copy_of_content(reference.node[0])
        if answer.row:
            return self._link(answered, content)
        if not is_quiet and (claim.is_unparseable or self._is_warning_due(answered)):
            self.warn_of(answered)
        return links.unlinked(reference, content)

    def _tell_of_unknown_in_std(self, reference: Reference) -> None:
        """Give a notice of an unknown name in ``std``. A warning would fail builds that Sphinx lets pass."""
        config, builder = self._app.config, self._app.builder
        if not config.nitpicky or reference.is_in_signature or not self._libraries.finder.index.has_std:
            return
        claim = precedence.local_claim(reference, builder)
        is_settled = claim.is_local or claim.is_unparseable or internals.try_intersphinx(reference.node, builder)
        if not is_settled and not unresolved.is_ignored(reference, config):
            lookup = lookup_of(reference, self._app)
            unresolved.tell_of_unknown(reference, self._advice(reference, lookup, self._miss_of(lookup)))

    # After Sphinx's turn

    def _resolve_late(
        self, app: Sphinx, env: BuildEnvironment, node: pending_xref, content: nodes.Node
    ) -> nodes.Element | None:
        if not self._libraries.loaded or is_c_or_cpp(node) or internals.is_about_the_project(node):
            return None
        reference = read(node, self._libraries.loaded)
        if reference.role.startswith("py:") and precedence.is_type_parameter(reference):
            return None
        if self._pages.is_out_of_reach(node):  # another extension may have made the node only now
            return None
        with self._libraries.tables.made_here():
            answered = find(reference, self._libraries, app)
        if answered.answer.row:
            return self._link(answered, _copy_of_content(content))
        if answered.answer:
            node[_UNDECIDED] = answered
            if self._is_warning_due(answered):
                internals.insist_on_warning(node)
        return None

    def _warn_in_sphinxs_place(self, app: Sphinx, domain: Domain | None, node: pending_xref) -> bool | None:
        """Give Sphinx's warning with our advice added, or return None if we have nothing to add."""
        if not self._libraries.loaded:
            return None
        if python_types.is_from_python(node) and unresolved.is_ignored(read(node, ()), app.config):
            return True
        if _UNDECIDED in node:
            self.warn_of(node.attributes.pop(_UNDECIDED))
        else:
            reference = read(node, self._libraries.loaded)
            advice = self._account_for(reference, node["reftarget"])
            if not advice:
                return None
            unresolved.warn_unknown(reference, node["reftarget"], advice)
        internals.stop_further_warnings(node)
        return True

    # Either way

    def _link(
        self, answered: AnsweredReference, content: nodes.Element, library: Library | None = None
    ) -> nodes.Element:
        reference, answer = answered
        (row,) = answer.rows
        config = self._app.config
        if answer.is_mismatch and config.nitpicky and not unresolved.is_ignored(reference, config):
            unresolved.warn_of_other_types(reference, answer)
        if answer.is_short and self._app.verbosity:
            detail(f"{reference.text} is taken for {row.name}: {row.address.removeprefix(RELATIVE)}", reference.node)
        index = self._libraries.finder_for(reference.entry).index
        library = library or self._libraries.owner(row)
        return links.link(reference, content, row, library, index, self._app.builder)

    def _is_warning_due(self, answered: AnsweredReference) -> bool:
        """Tell whether to warn. An ambiguous name warns even without -n, unless it may not be meant for a library."""
        reference, answer = answered
        is_loose = reference.is_in_default_role or unresolved.is_indirect(answer, reference)
        return not is_loose or internals.would_sphinx_warn(reference.node, self._app.config)

    def warn_of(self, answered: AnsweredReference) -> None:
        """Warn of a reference that gets no link, unless a setting silences it."""
        reference, answer = answered
        if unresolved.is_ignored(reference, self._app.config):
            return
        if answer and python_types.has_arguments(reference.node):  # no author wrote it, so none can mend it
            return
        if answer:
            unresolved.warn_undecided(reference, answer)
        else:
            unresolved.warn_unknown(reference, reference.text, self._account_for(reference, reference.text))

    def _account_for(self, reference: Reference, text: str) -> str:
        """Note an unknown name for the last notice. Return what to add to its warning, which may be nothing."""
        lookup = lookup_of(reference, self._app)
        with self._libraries.tables.made_here():
            miss = self._miss_of(lookup)
            advice = self._advice(reference, lookup, miss)
        if miss and not internals.is_suppressed(reference.node, self._app.config):
            self._failures.references[FailedReference(role_of(reference.node), text, miss)] += 1
        return advice

    def _miss_of(self, lookup: Lookup) -> Miss | None:
        """Return how far a name's lookup gets. Large projects have the same name thousands of times."""
        if lookup.role not in ROLES:
            return None
        finder = self._libraries.finder_for(lookup.entry)
        if finder is not self._finder_of_misses:
            self._finder_of_misses, self._misses = finder, {}
        if lookup not in self._misses:
            self._misses[lookup] = miss_of(finder, lookup.text, ROLES[lookup.role], lookup.scope, lookup.reach)
        return self._misses[lookup]

    def _advice(self, reference: Reference, lookup: Lookup, miss: Miss | None) -> str:
        if is_disabled(lookup, self._app.config):
            unhindered = answer_to(lookup._replace(is_external=True), self._libraries, self._app.config)
            return unresolved.hint_at_disabled_role(reference) if unhindered else ""
        if reference.role == "std:doc":
            return unresolved.hint_at_label(reference, self._libraries.finder_for(reference.entry))
        suggestions = unresolved.suggestions(reference, self._libraries.finder_for(reference.entry).index)
        hint = unresolved.hint(reference, self._libraries.searched_for(reference.entry))
        is_plain_slip = suggestions and miss and len(miss.written) == 1 and not miss.found_parts
        cause = "" if is_plain_slip else unresolved.cause_in(miss)
        return suggestions + cause + hint


def _cannot_wait(node: pending_xref) -> bool:
    """Tell whether Sphinx would refuse a reference, or warn of it, before ``missing-reference`` is raised."""
    if is_c_or_cpp(node) or ENTRY in node or internals.is_external(node):
        return True
    target: str = node["reftarget"].lstrip("~:")
    return node["reftype"] == "any" and target.startswith("std::")


def _copy_of_content(content: nodes.Node) -> nodes.Element:
    if isinstance(content, nodes.Element):
        return content.deepcopy()
    return nodes.inline("", "", content.deepcopy())


def _as_plain_text(content: nodes.Element) -> nodes.Element:
    return nodes.inline(content.astext(), content.astext())
