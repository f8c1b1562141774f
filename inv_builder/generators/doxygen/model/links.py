"""The links on Doxygen's pages and in its scripts."""

import re
from functools import lru_cache
from typing import NamedTuple

from inv_builder.core.addresses import follow
from inv_builder.core.model import Kind, NamePath
from inv_builder.formats.html import Element, has_class, text_of
from inv_builder.generators.doxygen.model import page_names
from inv_builder.generators.doxygen.model.mentions import IndexContext
from inv_builder.sources.base import Document
from inv_builder.spelling.names import is_operator, split_name, without_arguments

OTHER_SITE = "belongs to another site"

_OWN_PAGE = re.compile(rf"(?:{page_names.SUBFOLDER}/)?[^/#]+(?:#|$)")
_FIRST_OWN_LINK = re.compile(
    rf"""
    <a \s class="?el"? \s href="?
    (?P<way_to_root> (?: https?://[^"\#\s>]*?/ )? (?: \.\./ )* )
    (?: {page_names.SUBFOLDER}/ )? [^"/\s>]+ ["\s>]
    """,
    re.VERBOSE,
)


class PageLink(NamedTuple):
    """A link on a page."""

    address: str | None  # None if it leads to another site
    text: str


def own_address(link: str, page: str) -> str | None:
    """Return where a link leads, or None if that is no page of this site. Another site may sit in a subfolder."""
    target, mark, anchor = link.partition("#")
    if not target:
        return page + link if link and _is_own_page(page) else None
    way_to_root = "../" * page.count("/")
    if target.startswith(way_to_root):
        address = _own_page(target.removeprefix(way_to_root), "")  # so that all pages share the cache
    else:
        address = _own_page(target, page)
    if address is None:
        return None
    return address + mark + anchor


@lru_cache(maxsize=2**14)
def _own_page(link: str, page: str) -> str | None:
    address = follow(link, page)
    if address and _OWN_PAGE.match(address):
        return address
    return None


def _is_own_page(page: str) -> bool:
    return _own_page("#", page) is not None


def as_if_in_root(document: Document) -> Document:
    """Rewrite a lone page's links as if it stood in the root. A browser may have made them absolute on saving."""
    link = _FIRST_OWN_LINK.search(document.text, 0, 2**20)
    if not link or not link["way_to_root"]:
        return document
    start_of_link = re.compile(rf'(?P<attribute>href="?){re.escape(link["way_to_root"])}')
    return document._replace(text=start_of_link.sub(r"\g<attribute>", document.text))


def is_link(element: Element) -> bool:
    """Tell whether the element is one of Doxygen's links to a documented thing."""
    return element.tag == "a" and (has_class(element, "el") or has_class(element, "elRef"))


def link_of(element: Element, page: str) -> PageLink:
    """Return the address and the text of a link on a page."""
    return PageLink(address_of(element, page), text_of(element))


def address_of(element: Element, page: str) -> str | None:
    """Return a link's address, or None if it leads to another site."""
    if has_class(element, "elRef"):
        return None
    return own_address(element.get("href", ""), page)


def links_in(element: Element, page: str) -> list[PageLink]:
    """Return the links to documented things inside an element."""
    return [link_of(link, page) for link in element.iter("a") if is_link(link)]


def scope_named(link: PageLink, context: IndexContext) -> NamePath:
    """Return the scope that a link leads to. Its own text may be shortened, or carry a template's parameters."""
    known = context.scopes.get(page_names.stem_of(link.address or ""))
    if known and not is_cut(known):
        return known
    path = split_name(link.text, dots=True)
    decoded = page_names.decode_compound(link.address or "")
    if decoded is None or decoded.kind is Kind.FILE:
        return path
    is_same_name = without_arguments(decoded.name) == without_arguments(path[-1])
    return decoded.path if is_same_name else path


def is_cut(path: NamePath) -> bool:
    """Tell whether a specialisation's name is cut short, as the class list does at a ``::`` in its arguments."""
    for name in path:
        is_unclosed = name.count("<") > name.count(">")
        if is_unclosed and not is_operator(name):
            return True
    return False


def as_base(path: NamePath, link: PageLink) -> str:
    """Return a base's full name with the template arguments that its link shows, since the page is the template's."""
    parts = list(path)
    shown = split_name(link.text, dots=True)
    for from_end in range(1, min(len(parts), len(shown)) + 1):
        if without_arguments(shown[-from_end]) == parts[-from_end]:
            parts[-from_end] = shown[-from_end]
    return "::".join(parts)
