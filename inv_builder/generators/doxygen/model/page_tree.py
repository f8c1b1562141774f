"""A Doxygen page as a tree, and the parts of it that can be trusted if it is cut short."""

from inv_builder.core.report import Report
from inv_builder.formats import html
from inv_builder.formats.html import Element
from inv_builder.generators.page_reader import END_MARK, Tree, parse_page
from inv_builder.sources.base import Document


def parse(page: Document, report: Report) -> Tree:
    """Parse a page, and report it if it is cut short."""
    tree = parse_page(page.text, is_content)
    if tree.is_cut:
        report.cut(page.name)
    return tree


def is_content(element: Element) -> bool:
    """Tell whether this is the element that holds a page's content."""
    return html.has_class(element, "contents")


def complete_rows(table: Element, tree: Tree) -> list[Element]:
    """Return a table's rows, without the one in which the page is cut. That may lack a part of its name."""
    rows = list(table.iter("tr"))
    if tree.is_cut and rows and is_last(rows[-1]):
        rows.pop()
    return rows


def is_last(element: Element) -> bool:
    """Tell whether nothing of the page follows this element."""
    for enclosing in (element, *element.iterancestors()):
        following = enclosing.getnext()
        if following is not None and following.get("id") != END_MARK:
            return False
    return True
