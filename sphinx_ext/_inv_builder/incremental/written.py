"""Each builder's record of the pages that it has written, and of what their links depended on.

Sphinx's environment cannot hold this. Builders share it, and it is saved before any page is written.
"""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from inv_builder.cache import digest_of
from inv_builder.core.errors import InvBuilderError
from inv_builder.output import replace_file
from sphinx_ext._inv_builder import internals
from sphinx_ext._inv_builder.code.blocks import is_read
from sphinx_ext._inv_builder.entries.libraries import Libraries
from sphinx_ext._inv_builder.incremental.namesakes import words_in
from sphinx_ext._inv_builder.pages.reader import PagesOnDemand


class _WrittenPage(NamedTuple):
    words: set[str]  # of its references and its code
    state: str  # a digest of all that its links depend on


class WrittenPages:
    """Has a page written again when any of its links may differ from those that this builder gave it."""

    def __init__(self, app: Sphinx, libraries: Libraries, pages: PagesOnDemand) -> None:
        self._app = app
        self._libraries = libraries
        self._pages = pages
        self._context = ""  # what the links of all pages depend on
        self._record: dict[str, _WrittenPage] = {}  # by the digest of a document's name

    def connect(self) -> None:
        """Add the handlers that read the record, add to it and save it."""
        self._app.connect("env-get-updated", self._stale_documents)
        internals.add_pass(self._app, internals.BEFORE_RESOLVERS - 1, self._note)
        self._app.connect("build-finished", self._finish)

    def _stale_documents(self, app: Sphinx, env: BuildEnvironment) -> list[str]:
        """Return the documents to write again. They leave the record at once, since the build may be interrupted."""
        self._context = digest_of((self._libraries.state(), self._libraries.own_types.state_of_bases()))
        earlier, self._record = self._read(), {}
        stale = []
        for name in env.all_docs:
            page = earlier.get(digest_of(name))
            if page and page.state == self._state_of(name, page.words):
                self._record[digest_of(name)] = page
            else:
                stale.append(name)
        if stale:
            self._save()
        return stale

    def _state_of(self, name: str, words: set[str]) -> str:
        time_of_reading = self._app.env.all_docs.get(name)  # perhaps by another builder
        namesakes = self._libraries.own_types.namesakes.state_of(words)
        return digest_of((self._context, time_of_reading, namesakes, self._pages.answers.get(name)))

    def _note(self, document: nodes.document) -> None:
        """Note a document that is about to be written, or a further part of one, such as its table of contents."""
        name = self._app.env.docname
        words = words_in(document, is_read(self._app))
        if earlier := self._record.get(digest_of(name)):
            words |= earlier.words
        self._record[digest_of(name)] = _WrittenPage(words, self._state_of(name, words))

    def _finish(self, app: Sphinx, error: Exception | None) -> None:
        if error is None:
            self._save()

    @property
    def _path(self) -> Path:
        output = digest_of((self._app.builder.name, str(self._app.outdir)))
        return Path(self._app.doctreedir, f"inv_builder-{output}.json")

    def _read(self) -> dict[str, _WrittenPage]:
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=dict[str, _WrittenPage])
        except (OSError, msgspec.DecodeError):
            return {}

    def _save(self) -> None:
        with suppress(InvBuilderError):  # Sphinx reports it if it cannot write beside its doctrees
            replace_file(self._path, msgspec.json.encode(self._record))
