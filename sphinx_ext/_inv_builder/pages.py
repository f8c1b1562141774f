"""Reading the pages of large sites that the project's references need.

Each reading makes the site's inventory anew, so the pages for all references are read together, as soon as the
documents have been read. A reference that turns up later is noticed just before it is resolved.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from inv_builder.core.model import Row
from inv_builder.lookup.finder import Reach
from inv_builder.lookup.labels import find_label
from inv_builder.lookup.names.roles import ANY, ROLES
from inv_builder.lookup.pages import NeededPages
from sphinx_ext._inv_builder import compound_types, hardcoded, internals, myst_links, precedence
from sphinx_ext._inv_builder.code import finding as code
from sphinx_ext._inv_builder.code.tokens import Use
from sphinx_ext._inv_builder.entries.libraries import Libraries
from sphinx_ext._inv_builder.entries.library import Library, rare_collections
from sphinx_ext._inv_builder.finding import breathe_ids, find, is_disabled, reach_of
from sphinx_ext._inv_builder.myst_links import InventoryLink
from sphinx_ext._inv_builder.reference import Reference, read, references_in

_Question = Callable[[], set[str]]  # returns the unread pages that one link needs


class PageReader:
    def __init__(self, app: Sphinx, libraries: Libraries) -> None:
        self._app = app
        self._libraries = libraries
        self._documents_read: list[str] = []
        self._editions: list[str] = []
        self._has_searched_project = False
        self._settled: set[Hashable] = set()  # the references that need no more pages

    def connect(self) -> None:
        self._app.connect("env-before-read-docs", self._before_reading, priority=900)
        self._app.connect("env-updated", self._after_reading, priority=600)  # when the project's own types are known
        self._app.connect("build-finished", lambda app, error: self._release())

    def _before_reading(self, app: Sphinx, env: BuildEnvironment, documents: list[str]) -> None:
        self._documents_read = list(documents)
        self._editions = self._libraries.editions()
        self._has_searched_project = False
        self._settled.clear()
        if self._libraries.outlines():
            self._read([partial(self._for_myst_link, link) for link in myst_links.links_in(documents, env)])

    def _after_reading(self, app: Sphinx, env: BuildEnvironment) -> list[str]:
        """Read the pages for the documents that were read. Return all documents if a site has changed meanwhile."""
        if self._libraries.outlines():
            self._read(self._questions_in(self._documents_read))
        has_changed = self._libraries.editions() != self._editions
        if has_changed:
            self._read(self._questions_in(env.found_docs))
        if any(library.is_down for library in self._libraries.loaded.values()):
            self._libraries.read_again_next_time(env)
        self._release()
        return sorted(env.found_docs) if has_changed else []

    def is_out_of_reach(self, node: pending_xref) -> bool:
        """Read any pages that a reference still needs. Tell whether it leads to a site that does not give them."""
        if not self._libraries.outlines():
            return False
        references = self._references_of(node)
        self._read_late([partial(self._for_reference, reference) for reference in references])
        if not any(library.is_down for library in self._libraries.loaded.values()):
            return False
        return any(map(self._leads_to_unread_pages, references))

    def read_for_pasted_links(self, document: nodes.document) -> None:
        self._read_late(list(self._questions_of_pasted_links(document)))

    def read_for_code(self, document: nodes.document) -> None:
        """Read the pages for the code in a document that is written again, though it was not read in this build."""
        if self._libraries.outlines() and self._app.env.docname not in self._documents_read:
            self._read_late(list(self._questions_of_code(document)))

    def _leads_to_unread_pages(self, reference: Reference) -> bool:
        pages = self._for_reference(reference)
        answer = find(reference, self._libraries, self._app).answer
        sites = tuple(self._libraries.owner(row).base for row in (*answer.rows, *answer.overloads))
        return any(page.startswith(sites) for page in pages)

    # Reading

    def _read(self, questions: Iterable[_Question]) -> None:
        questions = list(questions)
        with rare_collections():
            while pages := self._pages_to_read(questions):
                self._libraries.read_pages(pages)
                self._settled.clear()

    def _pages_to_read(self, questions: list[_Question]) -> set[str]:
        down = tuple(library.base for library in self._libraries.loaded.values() if library.is_down)
        return {page for question in questions for page in question() if not page.startswith(down)}

    def _read_late(self, questions: list[_Question]) -> None:
        """Read pages while the documents are written. If one reference lacks some, others are likely to as well."""
        if self._pages_to_read(questions):
            others = [] if self._has_searched_project else self._questions_in(self._app.env.found_docs)
            self._has_searched_project = True
            self._read([*questions, *others])

    def _release(self) -> None:
        for library in self._libraries.loaded.values():
            library.release()

    # What each kind of link needs

    def _questions_in(self, documents: Iterable[str]) -> Iterator[_Question]:
        for name in sorted(self._app.env.all_docs.keys() & documents):
            document = self._app.env.get_doctree(name)
            for node in references_in(document):
                yield from (partial(self._for_reference, reference) for reference in self._references_of(node))
            if self._app.config.inv_builder_detect_hardcoded_links:
                yield from self._questions_of_pasted_links(document)
            if code.is_wanted(self._app):
                yield from self._questions_of_code(document)

    def _questions_of_code(self, document: nodes.document) -> Iterator[_Question]:
        for block in code.blocks_in(document, self._app.config.highlight_language):
            uses = {use.key: use for use in code.uses_in(code.highlighted(block), block.family)}
            yield from (partial(self.for_code, use, block.family) for use in uses.values())

    def for_code(self, use: Use, family: str) -> set[str]:
        """Return the unread pages that a name in a block of code depends on."""

        def rows() -> list[Row]:
            found = code.find(use, family, self._libraries.finder)
            return [found[1]] if found else []

        return self._needed(None).for_rows(rows)

    def _questions_of_pasted_links(self, document: nodes.document) -> Iterator[_Question]:
        for _, library, address in hardcoded.pasted_links(document, self._libraries):
            yield partial(self._for_pasted_link, library, address)

    def _references_of(self, node: pending_xref) -> list[Reference]:
        reference = read(node, self._libraries.loaded)
        if reference.entry is not None and reference.entry not in self._libraries.loaded:
            return []
        return compound_types.names_in(reference) if compound_types.is_compound(node) else [reference]

    def _needed(self, entry: str | None) -> NeededPages:
        searched = self._libraries.searched_for(entry)
        outlines = {library.base: library.outline for library in searched if library.outline}
        return NeededPages(self._libraries.finder_for(entry), outlines)

    def _for_reference(self, reference: Reference) -> set[str]:
        key = (reference[1:], reference.is_external, reference.is_in_signature, internals.context_of(reference.node))
        if key in self._settled:
            return set()
        pages = set() if is_disabled(reference, self._app) else self._for_target(reference)
        if pages and not precedence.is_claimed(reference, self._app.builder):
            return pages
        if not pages:  # a claim depends on more than the key
            self._settled.add(key)
        return set()

    def _for_target(self, reference: Reference) -> set[str]:
        needed = self._needed(reference.entry)
        if reference.role in ROLES:
            return needed.for_name(
                lambda: find(reference, self._libraries, self._app).answer,
                reference.text,
                ROLES[reference.role],
                reach_of(reference),
            )
        if internals.doxygen_id_from_breathe(reference.node):
            ids = self._libraries.finder.index.doxygen_ids
            answers = [ids.find(id_) or ids.owner_of(id_) for id_ in breathe_ids(reference, self._app)]
            return needed.unread(row.address for answer in answers for row in answer.rows)
        if reference.role == "std:ref":
            return needed.for_label(find(reference, self._libraries, self._app).answer)
        if myst_links.is_plain_link(reference.node):
            return self._for_myst_link(InventoryLink(None, reference.text))
        return set()

    def _for_myst_link(self, link: InventoryLink) -> set[str]:
        if link.entry is not None and link.entry not in self._libraries.loaded:
            return set()
        needed, finder = self._needed(link.entry), self._libraries.finder_for(link.entry)
        if link.has_wildcard:
            libraries = self._libraries.searched_for(link.entry)
            return needed.for_rows(lambda: link.matches([row for each in libraries for row in each.inventory.rows]))
        if link.is_label:
            return needed.for_label(find_label(finder.index, link.name))
        role = ANY._replace(is_any=link.may_be_label)
        return needed.for_name(lambda: finder.find(link.name, role, reach=Reach.SCOPES), link.name, role, Reach.SCOPES)

    def _for_pasted_link(self, library: Library, address: str) -> set[str]:
        return self._needed(library.entry.name).for_address(address, library.targets)
