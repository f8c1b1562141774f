"""The links on Doxygen's pages and in its scripts."""

import re
from functools import lru_cache
from typing import NamedTuple

from inv_builder.core.addresses import follow
from inv_builder.core.model import Kind, Path
from inv_builder.generators.doxygen import page_names
from inv_builder.generators.doxygen.reader import Context
from inv_builder.sources.base import Document
from inv_builder.sources.markup import plain
from inv_builder.spelling.names import is_operator, split_name

OTHER_SITE = "belongs to another site"

_OWN_PAGE = re.compile(rf"(?:{page_names.SUBFOLDER}/)?[^/#]+(?:#|$)")
_LINK = re.compile(r"""<a\s(?=[^>]*?class="?el(Ref)?\b)(?=[^>]*?href="?([^"\s>]*))[^>]*>(.*?)</a>""", re.DOTALL)
_FIRST_OWN_LINK = re.compile(
    rf'<a class="el" href="(?P<way_to_root>(?:https?://[^"#]*?/)?(?:\.\./)*)(?:{page_names.SUBFOLDER}/)?[^"/]+"'
)
_END_OF_PAGE = re.compile(r"</html>|</body>|<!-- contents -->", re.IGNORECASE)


class Link(NamedTuple):
    address: str | None  # None if it leads to another site
    text: str
    start: int
    end: int


def own_address(link: str, page: str) -> str | None:
    """Where a link leads, if that is one of this site's pages. Another site may sit in a folder of this one."""
    target, mark, anchor = link.partition("#")
    if target:
        folder = page[: page.rfind("/") + 1]  # so that all the pages of a folder share the cache
        address = _own_page(target, folder)
    else:
        address = _own_page(mark, page)
    if address is None:
        return None
    return address.removesuffix("#") + mark + anchor


@lru_cache(maxsize=2**14)
def _own_page(link: str, page: str) -> str | None:
    address = follow(link, page)
    if address and _OWN_PAGE.match(address):
        return address
    return None


def as_if_in_root(document: Document) -> Document:
    """A lone page does not say where it stood, but its links do; a browser may have made them absolute."""
    link = _FIRST_OWN_LINK.search(document.text, 0, 2**20)
    if not link or not link["way_to_root"]:
        return document
    return document._replace(text=document.text.replace(f'href="{link["way_to_root"]}', 'href="'))


def first_link(markup: str, page: str) -> Link | None:
    match = _LINK.search(markup)
    return _link(match, page) if match else None


def _link(match: re.Match[str], page: str) -> Link:
    return Link(None if match[1] else own_address(match[2], page), plain(match[3]), *match.span())


def links_in(markup: str, page: str) -> list[Link]:
    """Doxygen's links to documented things."""
    return [_link(match, page) for match in _LINK.finditer(markup)]


def check_whole(page: Document, context: Context) -> None:
    if not _END_OF_PAGE.search(page.text, len(page.text) - 512) and not _END_OF_PAGE.search(page.text):
        context.report.cut(page.name)


def scope_named(link: Link, context: Context) -> Path:
    """The scope that a link leads to. Its own text may be shortened, or carry a template's parameters."""
    known = context.scopes.get(page_names.stem_of(link.address or ""))
    if known and not is_cut(known):
        return known
    path = split_name(link.text, dots=True)
    decoded = page_names.decode_compound(link.address or "")
    if decoded and decoded.kind is not Kind.FILE and decoded.name.partition("<")[0] == path[-1].partition("<")[0]:
        return decoded.path
    return path


def is_cut(path: Path) -> bool:
    """The class list may cut a specialisation's name at a ``::`` in its arguments."""
    return any(name.count("<") > name.count(">") and not is_operator(name) for name in path)
