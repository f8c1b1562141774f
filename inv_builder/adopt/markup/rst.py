"""Links in reStructuredText."""

import re
import textwrap
from copy import copy
from functools import cache
from typing import Any

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser

from inv_builder.adopt.markup import directives
from inv_builder.adopt.markup.marks import number_of
from inv_builder.adopt.markup.reading import Obstacle, ParsedLink, ParsedText, one_line

_DIRECTIVE = re.compile(r"\.\. ++(?P<name>[\w:.+-]+?) ?::(?P<argument>(?: .*+)?)(?:\n|$)")
_END_OF_LINK = re.compile(r"[^<>`]*+>`__?")
_ACROSS_CELLS = re.compile(r"\|[ \r]*+\n")
_NEVER = 5  # a level that no message has
_NOT_PROSE: dict[type[nodes.Element], Obstacle] = {
    nodes.comment: Obstacle.COMMENT,
    nodes.doctest_block: Obstacle.CODE,
    nodes.literal: Obstacle.CODE,
    nodes.literal_block: Obstacle.CODE,
    nodes.title: Obstacle.HEADING,
}


@cache
def _settings() -> Any:
    settings = frontend.get_default_settings(Parser)
    settings.report_level = settings.halt_level = _NEVER
    settings.file_insertion_enabled = settings.raw_enabled = False
    settings.syntax_highlight = "none"
    settings.auto_id_prefix = "id"  # as in Sphinx, where sections and links then share one counter
    return settings


def read(marked: str, reading: ParsedText) -> None:
    """Parse the text with docutils alone, which hands Sphinx's roles and directives back as they were written."""
    settings = copy(_settings())
    settings.line_length_limit = len(marked) * settings.tab_width + 1
    document = utils.new_document("document", settings)
    Parser().parse(marked, document)
    reading.names_used.update(document.refnames)
    for section in document.findall(nodes.section):
        reading.section_ids += section["ids"]
    _visit(document, reading, is_in_table=False)


def _visit(node: nodes.Node, reading: ParsedText, is_in_table: bool) -> None:
    if not isinstance(node, nodes.Element):
        reading.add_text(node.astext())
    elif isinstance(node, nodes.problematic):
        reading.add_role(node.astext(), is_myst=False, is_in_table=is_in_table)
    elif isinstance(node, nodes.system_message):
        _visit_unknown_directive(node, reading)
    elif isinstance(node, nodes.target):
        if not isinstance(node.parent, nodes.TextElement):  # else it only gives a name to the link before it
            reading.rule_out(node.get("refuri", ""), Obstacle.TARGET)
    elif _is_link_in_text(node) and (number := number_of(node["refuri"])) is not None:
        reading.add_link(number, _link(node, is_in_table))
    else:
        if type(node) in _NOT_PROSE:
            reading.rule_out(node.rawsource or node.astext(), _NOT_PROSE[type(node)])
        if isinstance(node, nodes.TextElement) and not isinstance(node, nodes.Inline):
            reading.paragraph = node.rawsource or node.parent.rawsource
        reading.add_boundary(node.tagname)
        for child in node.children:
            _visit(child, reading, is_in_table or isinstance(node, nodes.entry))
        reading.add_boundary("end")


def _is_link_in_text(node: nodes.Element) -> bool:
    return isinstance(node, nodes.reference) and "refuri" in node and node.next_node(nodes.image) is None


def _link(node: nodes.Element, is_in_table: bool) -> ParsedLink:
    text = one_line(node.astext())
    is_named = node.rawsource.endswith("`_")
    name = nodes.fully_normalize_name(text) if is_named else ""
    return ParsedLink(node["refuri"], text, is_myst=False, is_in_table=is_in_table, name=name)


def _visit_unknown_directive(message: nodes.system_message, reading: ParsedText) -> None:
    source = message.next_node(nodes.literal_block)
    directive = _DIRECTIVE.match(source.astext()) if source else None
    if directive is None:
        return
    content = textwrap.dedent(directive.string[directive.end() :])
    prose = directives.prose_of(directive["name"], directive["argument"], f"{content}\n")
    reading.add_boundary(directive["name"])
    if prose is None:
        reading.rule_out(directive.string, directives.obstacle_in(directive["name"]))
    else:
        with reading.inside(directives.signature_of(directive["name"], directive["argument"])):
            read(prose, reading)


def span(marked: str, start: int, url: str) -> tuple[int, int] | None:
    """Return the start and the end of the link whose URL starts here."""
    end = _END_OF_LINK.match(marked, start)
    if end and marked[start - 1] == "<":
        opening = marked.rfind("`", 0, start)
        if opening < 0 or _ACROSS_CELLS.search(marked, opening, end.end()):
            return None
        return opening, end.end()
    if marked.startswith(url, start):
        return start, start + len(url)
    return None
