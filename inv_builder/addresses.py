"""Addresses inside a site, and URLs of sites."""

import posixpath
import re

_LEAVES_SITE = re.compile(r"[/#?]|[^/#]*:|.*\\|(?:[^#]*/)?(?:\.|%2[eE]){2}(?:[/#?]|$)", re.DOTALL)
_CREDENTIALS = re.compile(r"(?<=://)[^/]*@")


def is_url(location: str) -> bool:
    return location[:8].lower().startswith(("http://", "https://"))


def without_credentials(url: str) -> str:
    return _CREDENTIALS.sub("", url, count=1)


def is_inside(address: str) -> bool:
    """Whether appending the address to a site's root stays below that root."""
    if address[:1].isalnum() and ":" not in address and ".." not in address and "%" not in address:
        return "\\" not in address  # the usual address needs no slow pattern
    return not _LEAVES_SITE.match(address)


def page_of(address: str) -> str:
    return address.partition("#")[0]


def anchor_of(address: str) -> str:
    return address.partition("#")[2]


def follow(link: str, page: str) -> str | None:
    """The address that a link on a page leads to, or None if it leads out of the site."""
    if link.startswith("#"):
        return page + link if posixpath.basename(page) else None
    folder = page.rpartition("/")[0]
    while folder and link.startswith("../"):
        folder, link = folder.rpartition("/")[0], link[3:]
    link = link.removeprefix("./")
    if not link or not is_inside(link):
        return None
    return f"{folder}/{link}" if folder else link


def file_of(address: str) -> str:
    """The file that a server sends for an address."""
    page = page_of(address)
    return page + "index.html" if page[-1:] in ("", "/") else page
