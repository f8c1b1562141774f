"""Linking and checking the code of each document, at the moments of a build at which that can be done."""

from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.writers.html5 import HTML5Translator

from inv_builder.cache import digest_of
from inv_builder.code import syntax
from inv_builder.code.page import CodeSites
from inv_builder.core.model import NamePath, Row
from inv_builder.lookup.names.query import path_of
from inv_builder.spelling.names import primary_template
from sphinx_ext._inv_builder import internals, links
from sphinx_ext._inv_builder.advice.failures import Failures
from sphinx_ext._inv_builder.beside import address_for
from sphinx_ext._inv_builder.code import excerpts, markup
from sphinx_ext._inv_builder.code.blocks import CodeNode, code_in, is_linked, is_read
from sphinx_ext._inv_builder.code.checking import CodeChecker
from sphinx_ext._inv_builder.code.outcome import Outcome, outcome_of
from sphinx_ext._inv_builder.code.reading import PageProgram
from sphinx_ext._inv_builder.entries.libraries import Libraries
from sphinx_ext._inv_builder.messages import warn
from sphinx_ext._inv_builder.pages.reader import PagesOnDemand

_STYLE_SHEET = "inv_builder.css"
_STYLE = """\
a.inv-builder-code { color: inherit !important; font: inherit; text-decoration: none !important; border: 0 !important; }
a.inv-builder-code:hover, a.inv-builder-code:focus { text-decoration: underline !important; }
@media (hover: none) { a.inv-builder-code { text-decoration: underline dotted #8888 !important; } }
"""
_AFTER_LANGUAGES_ARE_SET = 450
_NO_DECLARATIONS = ("functionParam", "templateParam")


class LinkedCode(nodes.Inline, nodes.Element):
    """Stands around a block or inline code while it is written, and writes nothing itself."""


class CodeLinker:
    """Links and checks the blocks of code of one build."""

    def __init__(self, app: Sphinx, libraries: Libraries, pages: PagesOnDemand, failures: Failures) -> None:
        self._app = app
        self._failures = failures
        self._libraries = libraries
        self._pages = pages
        self._declared: set[NamePath] = set()  # by the project
        self._endings: set[NamePath] = set()  # of its names in any language
        self._state_of_declarations = ""
        self._sites: CodeSites | None = None
        self._tooltips: dict[tuple[Row, int], str] = {}
        self._checker = CodeChecker(app, libraries, failures)

    def connect(self) -> None:
        """Register the transform that takes the blocks, the node that writes their links, and two handlers."""

        def enter(writer: HTML5Translator, node: LinkedCode) -> None:
            node["start"] = len(writer.body)

        def leave(writer: HTML5Translator, node: LinkedCode) -> None:
            highlighted = "".join(writer.body[node["start"] :])
            if isinstance(node[0], nodes.literal):
                writer.body[node["start"] :] = [markup.with_link_inside(highlighted, *node["links"])]
            else:
                writer.body[node["start"] :] = markup.with_links(highlighted, node["code"], node["links"])

        take_blocks = self._libraries.tables.made_here()(self._take_blocks)
        internals.add_pass(self._app, _AFTER_LANGUAGES_ARE_SET, take_blocks)
        self._app.add_node(LinkedCode, html=(enter, leave))
        self._app.connect("builder-inited", self._prepare)
        self._app.connect("env-updated", self._note_declarations)

    def _prepare(self, app: Sphinx) -> None:
        if app.config.inv_builder_link_code or app.config.inv_builder_check_code:  # builders share what is read
            excerpts.note_included_lines(app)
        if is_read(app) and not syntax.is_installed():
            command = 'pip install "inv-builder[code]"'
            warn(f"blocks of code are not linked or checked, because tree-sitter is missing. Run: {command}", "code")
        if is_linked(app):
            file = Path(app.outdir, "_static", _STYLE_SHEET)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(_STYLE, encoding="utf-8")
            app.add_css_file(_STYLE_SHEET)

    def _note_declarations(self, app: Sphinx, env: BuildEnvironment) -> None:
        """Note the project's own names."""
        if not is_read(app):
            return
        self._declared, self._endings, self._sites = set(), set(), None
        self._checker.start_afresh()
        for domain in ("c", "cpp", "js", "py"):
            for name, _, type_, *_ in env.get_domain(domain).get_objects():
                if type_ in _NO_DECLARATIONS:
                    continue
                path = primary_template(path_of(name, "cpp"))
                self._endings.update(path[start:] for start in range(len(path)))
                if domain in ("c", "cpp"):
                    self._declared.add(path)
        self._state_of_declarations = digest_of((sorted(self._declared), sorted(self._endings)))

    def _take_blocks(self, document: nodes.document) -> None:
        if not is_read(self._app) or not self._libraries.loaded:
            return
        for code, code_nodes in code_in(document, self._app.config):
            self._pages.read_for_code(code)
            state = (self._libraries.state_as_read(), self._state_of_declarations)
            outcomes = self._libraries.code_cache.recall(code, state, dict[int, Outcome], self._outcomes)
            for number in sorted(outcomes):
                self._apply(outcomes[number], code_nodes[number], code.snippets[number].text)

    def _outcomes(self, programs: list[PageProgram]) -> dict[int, Outcome]:
        """Return the outcome of each snippet, by its number."""
        outcomes = {}
        for program in programs:
            gate = self._pages.gate_for_code()
            evaluation = self._code_sites(bool(gate)).evaluation(program.family, program.expressions, gate)
            for number, uses in program.uses.items():
                outcomes[number] = outcome_of(uses, program.expressions, evaluation, self._tooltip)
        return outcomes

    def _apply(self, outcome: Outcome, node: CodeNode, text: str) -> None:
        """Tell of a snippet's names without a link, and have the others' links written."""
        self._checker.check(node, text, outcome.unlinked)
        if self._app.config.nitpicky:
            self._failures.note_code(outcome)
        if not is_linked(self._app):
            return
        code_links = []
        for first, last, whole_address, tooltip in outcome.links:
            if address := address_for(self._app.builder, whole_address):
                code_links.append(markup.CodeLink(first, last, address, tooltip))
        if code_links:
            wrapper = LinkedCode(code=text, links=code_links)
            node.parent.replace(node, wrapper)
            wrapper += node

    def _code_sites(self, has_gate: bool) -> CodeSites:
        finder = self._libraries.finder
        if self._sites is None or (self._sites.finder, self._sites.has_gate) != (finder, has_gate):
            self._sites = CodeSites(finder, self._declared, self._endings, has_gate)
            self._tooltips.clear()
        return self._sites

    def _tooltip(self, row: Row, overloads: int) -> str:
        if (row, overloads) not in self._tooltips:
            library = self._libraries.owner(row)
            self._tooltips[row, overloads] = links.tooltip(row, library, self._libraries.finder.index, overloads)
        return self._tooltips[row, overloads]
