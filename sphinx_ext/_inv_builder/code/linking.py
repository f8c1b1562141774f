"""Putting links into the HTML of highlighted code."""

import html
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.writers.html5 import HTML5Translator

from inv_builder.core.model import Row
from inv_builder.lookup.finder import Finder
from sphinx_ext._inv_builder import links
from sphinx_ext._inv_builder.code import finding
from sphinx_ext._inv_builder.code.tokens import Token, Use
from sphinx_ext._inv_builder.entries.libraries import Libraries
from sphinx_ext._inv_builder.pages.questions import NameInCode
from sphinx_ext._inv_builder.pages.reader import PageReader

_STYLE_SHEET = "inv_builder.css"
_STYLE = """\
a.inv-builder-code { color: inherit !important; font: inherit; text-decoration: none !important; border: 0 !important; }
a.inv-builder-code:hover, a.inv-builder-code:focus { text-decoration: underline !important; }
"""
_AFTER_LANGUAGES_ARE_SET = 450


class LinkedCode(nodes.Element):
    """Stands around a block of code while it is written, and writes nothing itself."""


class CodeLinker:
    def __init__(self, app: Sphinx, libraries: Libraries, pages: PageReader) -> None:
        self._app = app
        self._libraries = libraries
        self._pages = pages
        self._finder: Finder | None = None  # by which the known names were found
        self._known: dict[Hashable, tuple[int, Row] | None] = {}

    def connect(self) -> None:
        wrap = self._wrap_blocks

        class WrapBlocks(SphinxPostTransform):
            default_priority = _AFTER_LANGUAGES_ARE_SET

            def run(self, **kwargs: Any) -> None:
                wrap(self.document)

        def enter(writer: HTML5Translator, node: LinkedCode) -> None:
            node["start"] = len(writer.body)

        def leave(writer: HTML5Translator, node: LinkedCode) -> None:
            markup = "".join(writer.body[node["start"] :])
            writer.body[node["start"] :] = self._with_links(markup, node["family"], node["way_up"])

        self._app.add_post_transform(WrapBlocks)
        self._app.add_node(LinkedCode, html=(enter, leave))
        self._app.connect("builder-inited", self._add_style_sheet)

    def _add_style_sheet(self, app: Sphinx) -> None:
        if finding.is_wanted(app):
            file = Path(app.outdir, "_static", _STYLE_SHEET)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(_STYLE, encoding="utf-8")
            app.add_css_file(_STYLE_SHEET)

    def _wrap_blocks(self, document: nodes.document) -> None:
        if not finding.is_wanted(self._app) or not self._libraries.loaded:
            return
        self._pages.read_for_code(document)
        for block in finding.blocks_in(document, self._app.config.highlight_language):
            wrapper = LinkedCode(family=block.family, way_up=links.way_to_root(self._app.builder))
            block.node.parent.replace(block.node, wrapper)
            wrapper += block.node

    def _with_links(self, markup: str, family: str, way_up: str) -> Iterator[str]:
        finder = self._libraries.finder
        if finder is not self._finder:
            self._finder, self._known = finder, {}
        position = 0
        for use in sorted(finding.uses_in(markup, family), key=lambda use: use.tokens[0].start):
            if (key := (family, use.key)) not in self._known:
                self._known[key] = self._find(use, family)
            if found := self._known[key]:
                count, row = found
                start, end = _span_of(use.tokens[:count], markup)
                address = html.escape(links.from_page(row.address, way_up))
                tooltip = html.escape(links.tooltip(row, self._libraries.owner(row), finder.index))
                yield markup[position:start]
                yield f'<a class="inv-builder-code" href="{address}" title="{tooltip}">{markup[start:end]}</a>'
                position = end
        yield markup[position:]

    def _find(self, use: Use, family: str) -> tuple[int, Row] | None:
        if self._pages.is_blocked(NameInCode(use.key, family)):
            return None
        return finding.find(use, family, self._libraries.finder)


def _span_of(tokens: Sequence[Token], markup: str) -> tuple[int, int]:
    """Return the part of the HTML that a link can hold: whole spans on one line, or else text within one span."""
    first, last = tokens[0], tokens[-1]
    if first.outer_start is not None and last.outer_end is not None and "\n" not in markup[first.start : last.end]:
        return first.outer_start, last.outer_end
    return (last.start, last.end) if "<" in markup[first.start : last.end] else (first.start, last.end)
