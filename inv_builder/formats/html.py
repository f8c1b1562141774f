"""HTML as a tree."""

import re
from collections.abc import Callable, Iterator
from typing import cast

from lxml import etree

Element = etree._Element

_PARSER = etree.HTMLParser(encoding="utf-8", remove_comments=True, collect_ids=False, huge_tree=True)
_PAGE_HEAD = 2**14  # characters, which hold a page's links to its style sheets
_ASSET = re.compile(r'<(?:link|script)\b[^<>]*?(?:href|src)="?(?P<way_up>(?:\.\./)*)(?:\./)?(?P<path>[^"\s<>]*+)')


def parse(text: str) -> Element:
    """Parse a page, however damaged, and return its root element."""
    markup = text.encode(errors="replace")
    markup = markup.replace(b"\0", b"")  # Docusaurus writes these, and older versions of libxml2 stop at one
    markup = markup.replace(b"<wbr>", b"")  # which libxml2 takes for the start of an element
    markup = markup.replace(b"<br", b" <br")  # a minifier leaves no space beside a line break
    root = etree.fromstring(markup, _PARSER)
    if root is None:
        return etree.Element("html")
    return root


def text_of(element: Element) -> str:
    """Return all the text inside an element, on one line."""
    if len(element):
        text = etree.tostring(element, method="text", encoding=str, with_tail=False)
    else:
        text = element.text or ""
    return " ".join(text.split())


def text_without(element: Element, is_left_out: Callable[[Element], bool]) -> str:
    """Return an element's text on one line, without that of some of its children."""
    text = element.text or ""
    for child in element:
        if not is_left_out(child):
            text += text_of(child)
        text += child.tail or ""
    return " ".join(text.split())


def text_before(child: Element) -> str:
    """Return the text between an element and its elder sibling, or else the start of its parent."""
    previous = child.getprevious()
    if previous is not None:
        return previous.tail or ""
    parent = child.getparent()
    if parent is None:
        return ""
    return parent.text or ""


def empty(element: Element) -> None:
    """Remove what is inside an element, and keep the text that follows it."""
    del element[:]
    element.text = None


def has_class(element: Element, name: str) -> bool:
    """Tell whether an element has this CSS class."""
    classes = element.get("class", "")
    return name in classes and (classes == name or name in classes.split())


def of_class(root: Element, tag: str, name: str) -> Iterator[Element]:
    """Yield the elements with this tag and CSS class, from the root itself on."""
    for element in root.iter(tag):
        if name in element.get("class", "") and has_class(element, name):
            yield element


def is_of(name: str) -> str:
    """Return the XPath test for a class, which is one word of the attribute. The first two steps only save time."""
    is_word = f"contains(concat(' ', normalize-space(@class), ' '), ' {name} ')"
    return f"(contains(@class, '{name}') and (@class = '{name}' or {is_word}))"


def first_of_class(root: Element, tag: str, name: str) -> Element | None:
    """Return the first element with this tag and CSS class, or None."""
    return next(of_class(root, tag, name), None)


def anchor_name(element: Element) -> str:
    """Return the anchor that an element sets, or an empty text."""
    return element.get("id") or element.get("name") or ""


class Attributes:
    """An XPath that selects the values of attributes."""

    def __init__(self, path: str) -> None:
        self._select = etree.XPath(path, regexp=False, smart_strings=False)

    def __call__(self, root: Element) -> list[str]:
        return cast(list[str], self._select(root))


class Elements:
    """An XPath that selects elements."""

    def __init__(self, path: str) -> None:
        self._select = etree.XPath(path, regexp=False)

    def __call__(self, root: Element) -> list[Element]:
        return cast(list[Element], self._select(root))


_IDS = Attributes("descendant-or-self::*/@id")
_NAMES = Attributes("descendant::a/@name")


def anchors_in(root: Element) -> set[str]:
    """Return all anchors that are set in an element."""
    return {*_IDS(root), *_NAMES(root)}


def depth_of_assets(page: str, starts: tuple[str, ...]) -> int:
    """Count the folders that a page goes up for a style sheet or a script whose path has one of these starts."""
    for asset in _ASSET.finditer(page, 0, _PAGE_HEAD):
        if asset["path"].startswith(starts):
            return asset["way_up"].count("../")
    return 0
