"""Addresses inside a site, and URLs of sites."""

import posixpath
import re
from collections.abc import Container
from urllib.parse import unquote

_LEAVES_SITE = re.compile(
    r"""
      [/\#?]                                     # /root.html
    | [^/\#]*:                                   # https://other.example/, javascript:go()
    | .*\\                                       # browsers take a backslash for a slash
    | (?:[^\#]*/)? (?:\.|%2[eE]){2} (?:[/\#?]|$) # a/../b.html
    """,
    re.DOTALL | re.VERBOSE,
)
_CREDENTIALS = re.compile(r"(?<=://)[^/]*@")


def is_url(location: str) -> bool:
    return location[:8].lower().startswith(("http://", "https://"))


def without_credentials(url: str) -> str:
    return _CREDENTIALS.sub("", url, count=1)


def is_inside(address: str) -> bool:
    """Whether appending the address to a site's root stays below that root."""
    is_plain = ":" not in address and ".." not in address and "%" not in address and "\\" not in address
    if is_plain and address[:1].isalnum():
        return True  # the usual address needs no slow pattern
    return not _LEAVES_SITE.match(address)


def page_of(address: str) -> str:
    return address.partition("#")[0]


def anchor_of(address: str) -> str:
    return address.partition("#")[2]


def has_anchor(anchors: Container[str], anchor: str) -> bool:
    """Whether a browser finds its place on a page with these anchors."""
    return not anchor or anchor in anchors or unquote(anchor) in anchors


def file_of(address: str) -> str:
    """The file that a server sends for an address."""
    page = page_of(address)
    if not page or page.endswith("/"):
        return page + "index.html"
    return page


def follow(link: str, page: str) -> str | None:
    """The address that a link on a page leads to, or None if it leads out of the site."""
    folder, name = posixpath.split(page)
    if link.startswith("#"):
        return page + link if name else None
    while folder and link.startswith("../"):
        folder = posixpath.dirname(folder)
        link = link.removeprefix("../")
    link = link.removeprefix("./")
    if not link or not is_inside(link):
        return None
    return posixpath.join(folder, link)
