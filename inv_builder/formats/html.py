"""HTML as a tree."""

import re
from collections.abc import Iterator
from typing import cast

from lxml import etree

Element = etree._Element

_PARSER = etree.HTMLParser(encoding="utf-8", remove_comments=True, collect_ids=False, huge_tree=True)
_PAGE_HEAD = 2**14  # characters, which hold a page's links to its style sheets
_ASSET = re.compile(r'<(?:link|script)\b[^<>]*?(?:href|src)="?(?P<way_up>(?:\.\./)*)(?:\./)?(?P<path>[^"\s<>]*+)')


def parse(text: str) -> Element:
    # libxml2 takes <wbr> for the start of an element, and a minifier leaves no space beside <br>.
    # Docusaurus writes NUL bytes, which a browser ignores and older versions of libxml2 take for the end of the text.
    markup = text.encode(errors="replace").replace(b"\0", b"").replace(b"<wbr>", b"").replace(b"<br", b" <br")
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
    classes = element.get("class", "")
    return name in classes and (classes == name or name in classes.split())


def of_class(root: Element, tag: str, name: str) -> Iterator[Element]:
    for element in root.iter(tag):
        if name in element.get("class", "") and has_class(element, name):
            yield element


def is_of(name: str) -> str:
    """Return the XPath test for a class, which is one word of the attribute. The first two steps only save time."""
    is_word = f"contains(concat(' ', normalize-space(@class), ' '), ' {name} ')"
    return f"(contains(@class, '{name}') and (@class = '{name}' or {is_word}))"


def first_of_class(root: Element, tag: str, name: str) -> Element | None:
    return next(of_class(root, tag, name), None)


def anchor_name(element: Element) -> str:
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
    return {*_IDS(root), *_NAMES(root)}


def depth_of_assets(page: str, starts: tuple[str, ...]) -> int:
    """Count the folders that a page goes up for a style sheet or a script whose path has one of these starts."""
    for asset in _ASSET.finditer(page, 0, _PAGE_HEAD):
        if asset["path"].startswith(starts):
            return asset["way_up"].count("../")
    return 0
