"""Making the table of an ``api-summary``."""

from collections.abc import Callable, Iterator

from docutils import nodes
from sphinx.application import Sphinx

from inv_builder.core.model import Row
from inv_builder.lookup.descriptions import summary_of
from inv_builder.lookup.members import members_of
from inv_builder.lookup.names.query import last_component
from sphinx_ext._inv_builder import internals, links
from sphinx_ext._inv_builder.entries.libraries import Libraries
from sphinx_ext._inv_builder.finding import AnsweredReference, find
from sphinx_ext._inv_builder.messages import warn
from sphinx_ext._inv_builder.pages import questions
from sphinx_ext._inv_builder.pages.reader import PagesOnDemand
from sphinx_ext._inv_builder.reference import Reference
from sphinx_ext._inv_builder.tables.directive import ApiSummary, ApiSummaryDirective

_CLASSES = ["autosummary", "longtable", "colwidths-given", "api-summary"]
_WIDTHS = (35, 65)


class Tables:
    """Fills the tables of one build."""

    def __init__(
        self, app: Sphinx, libraries: Libraries, pages: PagesOnDemand, warn_of: Callable[[AnsweredReference], None]
    ) -> None:
        """``warn_of`` gives the usual warning about a name that has no link."""
        self._app = app
        self._libraries = libraries
        self._pages = pages
        self._warn_of = warn_of

    def connect(self) -> None:
        """Register the directive, and the pass that fills its tables."""
        self._app.add_directive("api-summary", ApiSummaryDirective)
        internals.add_pass(self._app, internals.BEFORE_RESOLVERS - 1, self._fill)

    def _fill(self, document: nodes.document) -> None:
        for summary in list(document.findall(ApiSummary)):
            body = nodes.tbody()
            for reference in summary.references():
                body.extend(self._lines_for(reference, summary["members"]))
            columns = [nodes.colspec(colwidth=width) for width in _WIDTHS]
            group = nodes.tgroup("", *columns, body, cols=len(columns))
            table = nodes.table("", group, classes=_CLASSES, width="100%")
            summary.replace_self(table)

    def _lines_for(self, reference: Reference, has_members: bool) -> Iterator[nodes.row]:
        question = questions.of_table_line(reference, has_members, self._app)
        if not self._libraries.loaded or self._pages.is_unanswerable(question):  # that has been warned of
            yield _line(nodes.literal(reference.text, reference.text))
            return
        answered = find(reference, self._libraries, self._app)
        row = answered.answer.row
        if row is None:
            self._warn_of(answered)
            yield _line(nodes.literal(reference.text, reference.text))
            return
        members = members_of(row, self._libraries.finder.index) if has_members else []
        if has_members and not members:
            cause = f"{row.name} has no documented members, so it is listed itself"
            warn(f"api-summary: {cause}", "summary", reference.node)
        for member in members:
            yield self._linked_line(last_component(member.name), member)
        if not members:
            yield self._linked_line(reference.text if row.display == "-" else row.display, row)

    def _linked_line(self, text: str, row: Row) -> nodes.row:
        index = self._libraries.finder.index
        name = nodes.inline(text, text) if row.domain == "std" else nodes.literal(text, text, classes=["xref"])
        title = links.tooltip(row, self._libraries.owner(row), index)
        link = nodes.reference("", "", name, internal=False, refuri=row.address, reftitle=title)
        return _line(link, summary_of(row, index))


def _line(name: nodes.Element, sentence: str = "") -> nodes.row:
    cells = [nodes.paragraph("", "", name), nodes.paragraph(sentence, sentence)]
    return nodes.row("", *(nodes.entry("", cell) for cell in cells))
