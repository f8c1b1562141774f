"""Having the pages read that the project's references need, and telling what a site's faults cost them.

The questions of all documents are settled together, also of those that this build does not read, so that the result is
that of a first build. That happens before the documents are read, for MyST's links, and again after it. A reference
that another extension makes later is noticed just before it is resolved.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from inv_builder import on_demand
from inv_builder.cache import digest_of
from inv_builder.code.evaluation import Gate
from inv_builder.core.model import flattened
from inv_builder.lookup.pages import Need
from inv_builder.sources.access import wait_for_requests
from sphinx_ext._inv_builder import internals, precedence
from sphinx_ext._inv_builder.code.blocks import PageCode, is_read
from sphinx_ext._inv_builder.entries.libraries import Libraries
from sphinx_ext._inv_builder.incremental.namesakes import words_in
from sphinx_ext._inv_builder.pages import questions
from sphinx_ext._inv_builder.pages.questions import Question

_ByDocument = Mapping[str, Collection[Question]]


class _KeptQuestions(NamedTuple):
    questions: set[Question]
    words: set[str]  # of the document's references
    state: tuple[int, str]  # when it was read, and the project's names with those words, which take some references


class PagesOnDemand:
    """Has the pages of sites by URL read that the project's references need."""

    def __init__(self, app: Sphinx, libraries: Libraries) -> None:
        self._app = app
        self._libraries = libraries
        self._documents_read: set[str] = set()
        self._revisions: list[str] = []  # with which the documents were read
        self.answers: Mapping[str, str] = {}  # for each document, a digest of the answers to its questions
        self._questions: list[Question] = []  # all that are settled, in an order that does not depend on the documents
        self._known: set[Question] = set()  # the same
        self._needs: dict[Question, Need] = {}  # at the sites' current stages

    def connect(self) -> None:
        """Add the handlers that settle the questions, before and after the documents are read."""
        self._app.connect("env-purge-doc", internals.forget_doctree)
        self._app.connect("env-before-read-docs", self._before_reading, priority=900)
        self._app.connect("env-updated", self._after_reading, priority=600)  # when the project's own types are known
        self._app.connect("build-finished", lambda app, error: self._libraries.release())

    def _before_reading(self, app: Sphinx, env: BuildEnvironment, documents: list[str]) -> None:
        self._documents_read = set(documents)
        documents += sorted(self._settle_myst_links() - self._documents_read)
        self._documents_read.update(documents)
        self._prepare_to_fork()

    def _settle_myst_links(self) -> set[str]:
        """Start from the outlines, and settle what MyST asks while it reads. Return the documents to read again."""
        self._questions, self._known = [], set()
        changed: set[str] = set()
        if self._libraries.has_gaps():
            self._libraries.rewind()
            self._needs.clear()
            if links := questions.of_myst_links(self._libraries, self._app):
                changed = self._settle(links, "myst", "")
        self._revisions = self._libraries.revisions()
        return changed

    def _after_reading(self, app: Sphinx, env: BuildEnvironment) -> None:
        """Settle the questions of all documents."""
        self.answers = {}
        if self._libraries.has_gaps():
            self._settle_references(env)
            if self._libraries.revisions() != self._revisions:  # MyST has linked into a build that is gone
                for name in sorted(self._settle_myst_links()):
                    internals.read_again(name, app)
                self._settle_references(env)
            self.answers = internals.kept_table(env, "answers")
            self._tell_of_faults()
        self._libraries.release()
        self._prepare_to_fork()

    def _settle_references(self, env: BuildEnvironment) -> None:
        self._settle(self._questions_by_document(env), "answers", self._libraries.own_types.state())

    def _prepare_to_fork(self) -> None:
        if self._app.parallel > 1:
            wait_for_requests()

    def _questions_by_document(self, env: BuildEnvironment) -> _ByDocument:
        """Bring the kept questions up to date, and return them."""
        kept = internals.kept_table(env, "questions")
        settings = questions.settings_that_matter(self._app) + repr(sorted(self._libraries.loaded))
        if internals.exchange_state(env, "questions", settings) != settings:
            kept.clear()
        for name in kept.keys() - env.all_docs.keys():
            del kept[name]
        namesakes = self._libraries.own_types.namesakes
        for name, time_of_reading in env.all_docs.items():
            if name in kept and kept[name].state == (time_of_reading, namesakes.state_of(kept[name].words)):
                continue
            document = env.get_doctree(name)
            words = words_in(document, is_read(self._app))
            asked = questions.in_document(document, self._libraries, self._app)
            kept[name] = _KeptQuestions(asked, words, (time_of_reading, namesakes.state_of(words)))
            self._documents_read.add(name)
        return {name: each.questions for name, each in kept.items()}

    # Settling

    def _settle(self, by_document: _ByDocument, topic: str, context: str) -> set[str]:
        """Read the pages that the questions need. Return the documents whose answers differ from the last build's."""
        self._add(flattened(by_document.values()))
        key = digest_of((context, self._libraries.state_as_read(), self._questions))
        with self._libraries.tables.made_here():
            if not self._recall(key):
                needs = self._read_pages()
                if not any(site.failure for site in self._libraries.sites):
                    self._libraries.remember(key, needs)
            return self._with_new_answers(by_document, topic, context + self._libraries.state())

    def _add(self, new: Iterable[Question]) -> None:
        self._known.update(new)
        self._questions = sorted(self._known, key=repr)

    def _recall(self, key: str) -> bool:
        """Go to the stages at which the same questions ended before. Return whether that has settled them."""
        self._needs.clear()
        if not self._libraries.recall(key):
            return False
        sites = self._libraries.sites
        has_lost_files = any(site.conversion.stage.lost for site in sites)
        if has_lost_files and on_demand.recover(sites, self._all_needs()):
            self._libraries.rewind()
            return False
        return True

    def _read_pages(self) -> list[Need]:
        def look_up() -> list[Need]:
            self._libraries.refresh()
            self._needs.clear()
            return self._all_needs()

        return on_demand.settle(self._libraries.sites, look_up)

    def _all_needs(self) -> list[Need]:
        return list(map(self._need_of, self._questions))

    def _need_of(self, question: Question) -> Need:
        if question not in self._needs:
            self._needs[question] = question.need(self._libraries, self._app.config)
        return self._needs[question]

    def _with_new_answers(self, by_document: _ByDocument, topic: str, context: str) -> set[str]:
        """Note each document's answers for the next build, and return the documents whose answers have changed."""
        env = self._app.env
        answers = internals.kept_table(env, topic)  # for each document, a digest
        stages = digest_of((context, self._libraries.stages()))
        is_as_before = internals.exchange_state(env, topic, stages) == stages
        changed = set()
        for name, asked in by_document.items():
            if name in answers and is_as_before and name not in self._documents_read:
                continue
            digest = digest_of(sorted(map(self._answer_to, asked)))
            if answers.get(name) != digest:
                answers[name] = digest
                changed.add(name)
        return changed

    def _answer_to(self, question: Question) -> str:
        need = self._need_of(question)
        addresses = [row.address for row in need.rows]
        return repr((need.text, addresses, self.is_blocked(question)))

    def _tell_of_faults(self) -> None:
        for library in self._libraries.loaded.values():
            if library.site.failure or library.site.defects():
                library.tell_of(on_demand.verdict_on(library.site, self._all_needs()))

    # While the documents are written

    def is_blocked(self, question: Question) -> bool:
        """Tell whether a link must not be made, because a page that it depends on could not be read."""
        return any(site.why_unseen(self._need_of(question).required) for site in self._libraries.faulty_sites())

    def gate_for_code(self) -> Gate | None:
        """Return what does the same for each name in code, or None if no page is lost."""
        return questions.Lookups(self._libraries).gate if self._libraries.faulty_sites() else None

    def is_out_of_reach(self, node: pending_xref) -> bool:
        """Read any pages that a reference still needs. Tell whether it depends on one that could not be read."""
        if not self._libraries.has_gaps():
            return False
        is_out_of_reach = False
        for reference, question in questions.of_node(node, self._libraries, self._app):
            if not self._is_open(question) and not self.is_blocked(question):
                continue
            if not precedence.is_claimed(reference, self._app.builder):
                self._read_late([question])
                is_out_of_reach |= self.is_blocked(question)
        return is_out_of_reach

    def is_unanswerable(self, question: Question) -> bool:
        """Do the same for a question that no reference asks."""
        if self._libraries.has_gaps():
            self._read_late([question])
        return self.is_blocked(question)

    def read_for_pasted_links(self, document: nodes.document) -> None:
        """Read any pages that a document's pasted links still need."""
        if self._libraries.has_gaps():
            self._read_late(questions.of_pasted_links(document, self._libraries))

    def read_for_code(self, code: PageCode) -> None:
        """Read any pages that the names in a document's code still need."""
        if self._libraries.has_gaps():
            self._read_late([questions.CodeOfPage(code)])

    def _is_open(self, question: Question) -> bool:
        """Tell whether a question is new, and the pages that were read may not settle it."""
        if question in self._known:
            return False
        need = self._need_of(question)
        sites = self._libraries.sites
        if not need.is_settled or any(site.is_worth_reading_whole(need) for site in sites):
            return True
        return any(site.unread(need.pages) or site.why_unseen(need.required) for site in sites)

    def _read_late(self, asked: Iterable[Question]) -> None:
        new = [question for question in asked if self._is_open(question)]
        if not new:
            return
        self._known.update(new)
        self._questions += new
        if on_demand.has_more_to_read(self._libraries.sites, map(self._need_of, new)):
            with self._libraries.tables.made_here():
                self._read_pages()
        self._tell_of_faults()
