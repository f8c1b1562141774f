"""What the documents ask of the sites, as plain data that can be kept from one build to the next.

Each kind of link has its kind of question, which can say which pages it needs.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.config import Config

from inv_builder.code.evaluation import Meaning
from inv_builder.core.model import Row, flattened
from inv_builder.lookup.finder import Reach
from inv_builder.lookup.labels import find_label
from inv_builder.lookup.members import members_of
from inv_builder.lookup.names.roles import ANY, ROLES
from inv_builder.lookup.pages import Need, Page
from sphinx_ext._inv_builder import compound_types, hardcoded, internals, precedence, unresolved
from sphinx_ext._inv_builder.code.blocks import PageCode, code_in, is_read
from sphinx_ext._inv_builder.code.reading import PageProgram
from sphinx_ext._inv_builder.entries.libraries import Libraries
from sphinx_ext._inv_builder.finding import Lookup, answer_to, is_disabled, lookup_of
from sphinx_ext._inv_builder.pages import myst_links
from sphinx_ext._inv_builder.pages.myst_links import InventoryLink
from sphinx_ext._inv_builder.reference import Reference, read, references_in
from sphinx_ext._inv_builder.tables.directive import ApiSummary


class RoleTarget(NamedTuple):
    """The target of a role, or a name in a signature."""

    lookup: Lookup
    is_ignored: bool  # by nitpick_ignore, so its author expects no link

    def need(self, libraries: Libraries, config: Config) -> Need:
        """Return the pages that have a say about the target."""
        need = self._need(libraries, config)
        return need._replace(suspects=(), expects_link=False) if self.is_ignored else need

    def _need(self, libraries: Libraries, config: Config) -> Need:
        lookup = self.lookup
        needed = libraries.needed_pages(lookup.entry)
        is_loose = lookup.role in ("any", "std:ref") and (lookup.entry is None or self.is_ignored)
        look_up = partial(answer_to, lookup, libraries, config)
        if lookup.role in ROLES:
            return needed.for_name(look_up, lookup.text, ROLES[lookup.role], lookup.reach, is_loose)
        if not lookup.doxygen_ids:
            return needed.for_label(look_up(), lookup.text, is_loose)
        ids = libraries.finder.index.doxygen_ids
        rows: list[Row] = []
        for id_ in lookup.doxygen_ids:
            rows += (ids.find(id_) or ids.owner_of(id_)).rows
        return needed.for_listed(rows, lookup.text)


class MembersOf(NamedTuple):
    """The members that a table lists."""

    holder: RoleTarget

    def need(self, libraries: Libraries, config: Config) -> Need:
        """Return the pages that have a say about the holder, and those with its members' sentences."""
        need = self.holder.need(libraries, config)
        if len(need.rows) != 1:
            return need
        look_up = partial(members_of, need.rows[0], libraries.finder.index)
        listed = libraries.needed_pages(None).for_rows(look_up, need.text)
        members = libraries.needed_pages(None).for_listed(listed.rows, need.text)
        pages = {*need.pages, *listed.pages, *members.pages}
        required = {*need.required, *members.required}
        return need._replace(rows=[*need.rows, *listed.rows], pages=pages, required=required)


class MystTarget(NamedTuple):
    """The target of one of MyST's own links."""

    link: InventoryLink

    def need(self, libraries: Libraries, config: Config) -> Need:
        """Return the pages that have a say about the target."""
        link = self.link
        needed = libraries.needed_pages(link.entry)
        finder = libraries.finder_for(link.entry)
        is_loose = link.entry is None
        if link.has_wildcard:
            rows: list[Row] = []
            for library in libraries.searched_for(link.entry):
                rows += link.matches(library.inventory.rows)
            return needed.for_rows(lambda: rows, link.name)
        if link.is_label:
            return needed.for_label(find_label(finder.index, link.name), link.name, is_loose)
        role = ANY._replace(is_any=link.may_be_label)
        look_up = partial(finder.find, link.name, role, reach=Reach.SCOPES)
        return needed.for_name(look_up, link.name, role, Reach.SCOPES, is_loose)


class PastedLink(NamedTuple):
    """A pasted URL, for which a role may be suggested."""

    entry: str
    address: str

    def need(self, libraries: Libraries, config: Config) -> Need:
        """Return the pages that tell which role leads there."""
        targets = libraries.loaded[self.entry].targets
        need = libraries.needed_pages(self.entry).for_address(self.address, targets)
        return need._replace(required=())  # the link is there in any case


class CodeOfPage(NamedTuple):
    """The example code of one page. It is one question, because the type of a name decides what the next one needs."""

    code: PageCode

    def need(self, libraries: Libraries, config: Config) -> Need:
        """Return the pages that have a say about any of the names."""
        state = libraries.state_as_read()
        found = libraries.code_cache.recall(self.code, state, _NeedOfCode, partial(_need_of_code, libraries))
        return Need(found.text, found.rows, found.pages, found.required, has_misses=found.has_misses)


class _NeedOfCode(NamedTuple):
    text: str
    rows: list[Row]
    pages: set[Page]
    required: set[Page]
    has_misses: bool


def _need_of_code(libraries: Libraries, programs: list[PageProgram]) -> _NeedOfCode:
    lookups = Lookups(libraries)
    meanings = []
    for program in programs:
        evaluation = libraries.code_sites.evaluation(program.family, program.expressions, lookups.gate)
        meanings += [evaluation.meaning(use.ref) for use in flattened(program.uses.values())]
    rows = list(dict.fromkeys(meaning.row for meaning in meanings if meaning.row))
    has_misses = any(not meaning.row and not meaning.is_scope for meaning in meanings)
    return _NeedOfCode(lookups.blocked or "code", rows, lookups.pages, lookups.required, has_misses)


class Lookups:
    """Follows the lookups of an evaluation, and stops those that depend on a page which could not be read."""

    def __init__(self, libraries: Libraries) -> None:
        self._needed = libraries.needed_pages(None)
        self._faulty_sites = libraries.faulty_sites()
        self.pages: set[Page] = set()
        self.required: set[Page] = set()
        self.blocked = ""  # the first name that was stopped
        libraries.finder.index.take_tried_names()

    def gate(self, meaning: Meaning) -> bool:
        """Note the pages behind the lookups since the last call, and tell whether their result may stand."""
        need = self._needed.since_last([meaning.row] if meaning.row else [])
        self.pages.update(need.pages)
        self.required.update(need.required)
        is_blocked = any(site.why_unseen(need.required) for site in self._faulty_sites)
        if is_blocked and not self.blocked:
            self.blocked = meaning.row.name if meaning.row else "a name in code"
        return not is_blocked


Question = RoleTarget | MembersOf | MystTarget | PastedLink | CodeOfPage


def settings_that_matter(app: Sphinx) -> str:
    """Return a text that differs whenever the same documents may ask other questions."""
    config = app.config
    ignored = sorted(map(repr, [*config.nitpick_ignore, *config.nitpick_ignore_regex]))
    others = (sorted(config.intersphinx_mapping), config.intersphinx_disabled_reftypes, config.highlight_language)
    return repr((ignored, others, is_read(app)))


def in_document(document: nodes.document, libraries: Libraries, app: Sphinx) -> set[Question]:
    """Return the questions of a document, without the references that the project or intersphinx will take."""
    questions: set[Question] = set()
    for node in references_in(document):
        for reference, question in of_node(node, libraries, app):
            if question not in questions and not precedence.is_claimed(reference, app.builder):
                questions.add(question)
    for summary in document.findall(ApiSummary):
        questions.update(of_table_line(reference, summary["members"], app) for reference in summary.references())
    if app.config.inv_builder_detect_hardcoded_links:
        questions.update(of_pasted_links(document, libraries))
    if is_read(app):
        questions.update(CodeOfPage(code) for code, _ in code_in(document, app.config))
    return questions


def of_node(node: pending_xref, libraries: Libraries, app: Sphinx) -> Iterator[tuple[Reference, Question]]:
    """Yield the references in a node that an entry could take, each with its question."""
    whole = read(node, libraries.loaded)
    if whole.entry is not None and whole.entry not in libraries.loaded:
        return
    for reference in compound_types.names_in(whole) if compound_types.is_compound(node) else [whole]:
        lookup = lookup_of(reference, app)
        is_label = lookup.role == "std:ref" and internals.doxygen_id_from_breathe(node) is None
        if is_disabled(lookup, app.config):
            continue
        if lookup.role in ROLES or is_label or lookup.doxygen_ids:
            yield reference, RoleTarget(lookup, unresolved.is_in_nitpick_ignore(reference, app.config))
        elif myst_links.is_plain_link(node):
            yield reference, MystTarget(InventoryLink(None, reference.text))


def of_table_line(reference: Reference, has_members: bool, app: Sphinx) -> Question:
    """Return the question of one line of an ``api-summary``."""
    target = RoleTarget(lookup_of(reference, app), unresolved.is_in_nitpick_ignore(reference, app.config))
    return MembersOf(target) if has_members else target


def of_myst_links(libraries: Libraries, app: Sphinx) -> dict[str, set[Question]]:
    """Return the questions that MyST will ask while it reads each document."""
    by_document: dict[str, set[Question]] = {}
    entries = {None, *libraries.loaded}
    for name, links in myst_links.links_by_document(app.env).items():
        by_document[name] = {MystTarget(link) for link in links if link.entry in entries}
    return by_document


def of_pasted_links(document: nodes.document, libraries: Libraries) -> Iterator[Question]:
    """Yield a question for each URL of an entry's site in a document."""
    for _, library, address in hardcoded.pasted_links(document, libraries):
        yield PastedLink(library.entry.name, address)
