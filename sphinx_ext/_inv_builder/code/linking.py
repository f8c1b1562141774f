"""Linking and checking the code of each document, at the moments of a build at which that can be done."""

from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.writers.html5 import HTML5Translator

from inv_builder.core.model import Path as FullName
from inv_builder.lookup.finder import Finder
from inv_builder.lookup.names.query import path_of
from inv_builder.lookup.names.roles import FAMILIES
from inv_builder.lookup.suggestions import suggest
from inv_builder.spelling.names import primary_template
from sphinx_ext._inv_builder import internals, links, unresolved
from sphinx_ext._inv_builder.beside import address_for
from sphinx_ext._inv_builder.code import finding, markup
from sphinx_ext._inv_builder.code.blocks import Block, blocks_in, is_linked, is_read
from sphinx_ext._inv_builder.code.finding import Found
from sphinx_ext._inv_builder.code.names import Name
from sphinx_ext._inv_builder.entries.libraries import Libraries
from sphinx_ext._inv_builder.messages import warn
from sphinx_ext._inv_builder.pages.questions import NameInCode
from sphinx_ext._inv_builder.pages.reader import PagesOnDemand

_STYLE_SHEET = "inv_builder.css"
_STYLE = """\
a.inv-builder-code { color: inherit !important; font: inherit; text-decoration: none !important; border: 0 !important; }
a.inv-builder-code:hover, a.inv-builder-code:focus { text-decoration: underline !important; }
"""
_AFTER_LANGUAGES_ARE_SET = 450
_NO_DECLARATIONS = ("functionParam", "templateParam")


class LinkedCode(nodes.Element):
    """Stands around a block of code while it is written, and writes nothing itself."""


class CodeLinker:
    """Links and checks the blocks of code of one build."""

    def __init__(self, app: Sphinx, libraries: Libraries, pages: PagesOnDemand) -> None:
        self._app = app
        self._libraries = libraries
        self._pages = pages
        self._declared: set[FullName] = set()  # by the project
        self._finder: Finder | None = None  # by which the known names were found
        self._known: dict[NameInCode, Found] = {}

    def connect(self) -> None:
        """Register the transform that takes the blocks, the node that writes their links, and two handlers."""

        def enter(writer: HTML5Translator, node: LinkedCode) -> None:
            node["start"] = len(writer.body)

        def leave(writer: HTML5Translator, node: LinkedCode) -> None:
            highlighted = "".join(writer.body[node["start"] :])
            linked = markup.with_links(highlighted, node["code"], node["links"])
            writer.body[node["start"] :] = linked

        internals.add_pass(self._app, _AFTER_LANGUAGES_ARE_SET, self._take_blocks)
        self._app.add_node(LinkedCode, html=(enter, leave))
        self._app.connect("builder-inited", self._add_style_sheet)
        self._app.connect("env-updated", self._note_declarations)

    def _add_style_sheet(self, app: Sphinx) -> None:
        if is_linked(app):
            file = Path(app.outdir, "_static", _STYLE_SHEET)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(_STYLE, encoding="utf-8")
            app.add_css_file(_STYLE_SHEET)

    def _note_declarations(self, app: Sphinx, env: BuildEnvironment) -> None:
        """Note the project's own C and C++."""
        if not is_read(app):
            return
        self._declared, self._known = set(), {}
        for domain in ("c", "cpp"):
            for name, _, type_, *_ in env.get_domain(domain).get_objects():
                if type_ not in _NO_DECLARATIONS:
                    self._declared.add(primary_template(path_of(name, "cpp")))

    def _take_blocks(self, document: nodes.document) -> None:
        if not is_read(self._app) or not self._libraries.loaded:
            return
        blocks = list(blocks_in(document, self._app.config))
        self._pages.read_for_code(blocks)
        for block in blocks:
            if self._app.config.inv_builder_check_code:
                self._check(block)
            if is_linked(self._app) and (block_links := self._links_in(block)):
                wrapper = LinkedCode(code=block.node.rawsource, links=block_links)
                block.node.parent.replace(block.node, wrapper)
                wrapper += block.node

    def _find(self, name: Name, family: str) -> Found:
        finder = self._libraries.finder
        if finder is not self._finder:
            self._finder, self._known = finder, {}
        question = NameInCode(name, family)
        if question not in self._known:
            is_blocked = self._pages.is_blocked(question)
            self._known[question] = Found() if is_blocked else finding.find(name, family, finder, self._declared)
        return self._known[question]

    def _links_in(self, block: Block) -> list[markup.CodeLink]:
        index = self._libraries.finder.index
        block_links = []
        for name, spans in block.uses:
            row, unused_words, is_certain, _ = self._find(name, block.family)
            if row is None or unused_words >= len(spans):
                continue
            if address := address_for(self._app.builder, row.address):
                tooltip = links.tooltip(row, self._libraries.owner(row), index, states_parameters=is_certain)
                block_links.append(markup.CodeLink(spans[: len(spans) - unused_words], address, tooltip))
        return block_links

    def _check(self, block: Block) -> None:
        """Warn of each name that is in a site's scope, and that the site lacks."""
        lacking = [self._find(use.name, block.family).lacking for use in block.uses]
        for name in dict.fromkeys(lacking):
            if not name or unresolved.is_nitpick_ignored("code", name, self._app.config):
                continue
            advice = self._advice(name, block.family)
            silencer = f'If the code is right, add ("code", "{name}") to nitpick_ignore.'
            warn(f"the code uses {name}, which its site does not document{advice} {silencer}", "code", block.node)

    def _advice(self, name: str, family: str) -> str:
        """Return the end of a warning's first sentence, with the names that may have been meant."""
        index = self._libraries.finder.index
        rows = suggest(index, name, lambda row: FAMILIES.get(row.domain) == family)
        if not rows:
            return "."
        names = dict.fromkeys(row.name for row in rows)
        return f"; did you mean {' or '.join(names)}?"
