"""The full names that a site states in passing, even where its settings hide scopes.

Source listings have them in tooltips, and the pages of Doxygen 1.7 and earlier in comments.
"""

import re
from collections.abc import Iterator

from inv_builder.core.addresses import with_anchor
from inv_builder.core.model import NamePath
from inv_builder.formats import html
from inv_builder.formats.text import unescape
from inv_builder.generators.doxygen.model import links, page_names
from inv_builder.sources.base import Document
from inv_builder.spelling.names import split_name

_COMMENT = re.compile(r'<!-- doxytag: (?:class|member)="(?P<name>[^"]++)"(?: ref="(?P<anchor>\w++)")?')
_TAGGED_TYPEDEF = re.compile(r"\btypedef (?:struct|union|enum) (?P<tag>\w++) ?(?:\{|$|/)")
_LINES = html.Elements("descendant::div[*/a[@href]][contains(., 'typedef')][not(div)]")


def is_listing(address: str) -> bool:
    """Tell whether a page shows a file's code."""
    return page_names.is_source(page_names.stem_of(address))


def names_in_comments(page: Document) -> Iterator[tuple[str, NamePath]]:
    """Yield each name after its address. The comment of a global has its file in the place of a scope."""
    if "doxytag" not in page.text:
        return
    for comment in _COMMENT.finditer(page.text):
        path = split_name(unescape(comment["name"]))
        if not page_names.is_file_name(path[0]):
            yield with_anchor(page.path, comment["anchor"] or ""), path


def names_in_tooltips(root: html.Element, page: str) -> Iterator[tuple[str, NamePath]]:
    """Yield the full name in each of a listing's tooltips, after its address."""
    for tooltip in html.of_class(root, "div", "ttname"):
        for link in tooltip.iterchildren("a"):
            if address := links.own_address(link.get("href", ""), page):
                yield address, split_name(html.text_of(link), dots=True)


def tags_of_typedefs(root: html.Element, page: str) -> Iterator[tuple[str, str]]:
    """Yield the ``tray`` of ``typedef struct tray {``, after the address that the line's number links to.

    With TYPEDEF_HIDES_STRUCT, nothing else has that name.
    """
    for line in _LINES(root):
        number = line.find("*/a[@href]")
        assert number is not None
        typedef = _TAGGED_TYPEDEF.search(html.text_of(line).removeprefix(html.text_of(number)))
        if typedef and (address := links.own_address(number.get("href", ""), page)):
            yield address, typedef["tag"]
