"""A page as a tree, and whether all of it arrived."""

import re
from typing import NamedTuple

from inv_builder.core.report import Report
from inv_builder.sources import html
from inv_builder.sources.base import Document
from inv_builder.sources.html import Element

_END_OF_PAGE = re.compile(r"</html>|</body>|<!-- contents -->", re.IGNORECASE)
# The rows that only part two members, or repeat a base class's. They can be most of a site. One with an anchor stays.
_IDLE_ROW = re.compile(
    r"""
    <tr[ ]class=" (?: separator: | [^"<> ]++[ ]inherit[ ] ) [^<]*+
    (?: < (?! /?tr | a[ ](?!class="el) ) [^<]*+ )*+
    </tr>
    """,
    re.VERBOSE,
)
_TITLE_OF_BLOCK = re.compile(r'<h2 class="memtitle">(?:[^<]++|</?span[^<]*+|<a href[^<]*+|</a>)*+</h2>')
_USUAL_BANNER = 2**14  # characters
_USUAL_TAIL = 512
_PROBE = "inv-builder-end"


class Tree(NamedTuple):
    root: Element
    is_cut: bool


def parse(page: Document, report: Report) -> Tree:
    if _END_OF_PAGE.search(page.text, len(page.text) - _USUAL_TAIL) or _END_OF_PAGE.search(page.text):
        return Tree(html.parse(_without_idle_parts(page.text)), is_cut=False)
    # Minifiers drop those marks. Then an element that is added at the end shows what was left open.
    root = html.parse(f'{page.text}<hr id="{_PROBE}">')
    probe = root.find(f".//hr[@id='{_PROBE}']")
    is_cut = probe is None or _is_in_content(probe) or not _has_content(root)
    if is_cut:
        report.cut(page.name)
    return Tree(root, is_cut)


def _without_idle_parts(text: str) -> str:
    content = _without_listings(text[_end_of_banner(text) :])
    return _TITLE_OF_BLOCK.sub("", _IDLE_ROW.sub("", content))


def _end_of_banner(text: str) -> int:
    """The head, the logo and the menus come first. Only the breadcrumb after them says something of the page."""
    end_of_top = text.find("</div><!-- top -->", 0, _USUAL_BANNER)
    if end_of_top < 0:
        end_of_head = text.find("</head>", 0, max(text.find("<div"), 0))  # a later one is in what the author wrote
        return max(end_of_head, 0)
    breadcrumb = text.find('<div id="nav-path"', 0, end_of_top)
    if breadcrumb < 0:
        return end_of_top
    return breadcrumb


def _without_listings(text: str) -> str:
    """Example code documents nothing, and has an element for nearly every word."""
    *before_ends, rest = text.split("</div><!-- fragment -->")
    kept = []
    for piece in before_ends:
        start = piece.rfind('<div class="fragment">')
        if start < 0:  # it is spelled in another way, so the listing stays
            kept.append(piece + "</div>")
        else:
            kept.append(piece[:start])
    return "".join([*kept, rest])


def _is_in_content(element: Element) -> bool:
    for ancestor in element.iterancestors():
        if ancestor.tag in ("table", "ul") or html.has_class(ancestor, "contents"):
            return True
    return False


def _has_content(root: Element) -> bool:
    """Before 1.5.5 nothing wraps the content, which starts with a heading."""
    return html.first_of_class(root, "div", "contents") is not None or root.find(".//h1") is not None


def complete_rows(table: Element, tree: Tree) -> list[Element]:
    """A table's rows. The row in which a page is cut may lack a part of its name or of its parameters."""
    rows = list(table.iter("tr"))
    if tree.is_cut and rows and is_last(rows[-1]):
        rows.pop()
    return rows


def is_last(element: Element) -> bool:
    """Whether nothing of the page follows it."""
    for enclosing in (element, *element.iterancestors()):
        following = enclosing.getnext()
        if following is not None and following.get("id") != _PROBE:
            return False
    return True


def title_of(root: Element) -> str:
    title = html.first_of_class(root, "div", "title")
    if title is None:
        title = root.find(".//h1")  # before 1.7.3
    if title is None:
        return ""
    words = [title.text or ""]
    for child in title:
        is_beside_title = html.has_class(child, "ingroups") or html.has_class(child, "mlabels") or child.tag == "small"
        if not is_beside_title:
            words.append(html.text_of(child))
        words.append(child.tail or "")
    return " ".join("".join(words).split())
