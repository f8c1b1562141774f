"""Addresses inside a site, and URLs of sites."""

import posixpath
import re
from collections.abc import Container, Iterable
from urllib.parse import quote, unquote

from inv_builder.core.messages import without_query_values

FRONT_PAGE = "index.html"

_LEAVES_SITE = re.compile(
    r"""
      [/\#?]                                     # /root.html
    | [^/\#]*:                                   # https://other.example/, javascript:go()
    | .*\\                                       # browsers take a backslash for a slash
    | (?:[^\#]*/)? (?:\.|%2[eE]){2} (?:[/\#?]|$) # a/../b.html
    """,
    re.DOTALL | re.VERBOSE,
)
_SCHEME = re.compile(r"\s*+[A-Za-z][\w+.-]{0,15}:/{1,3}")
_AUTHORITY = re.compile(r"[^/?#]*+")
_HOST = re.compile(r"(?P<name>\[[^\]]*+\]|[^:]*+)(?::\d++)?")
_SURE_HOST = re.compile(r"(?:localhost|[\w.-]+\.[A-Za-z]{2,}|\d+\.\d+\.\d+\.\d+)(?::\d+)?")
_PAGE_AT_END = re.compile(r"(?<![^/])[^/]*\.x?html?(?:#.*)?$")  # the index.html#top of api/index.html#top
_FILE_OR_FOLDER = re.compile(r"(?:\.(?:x?html?|php|css|js|json|xml|ico|png|svg|gif|jpe?g|pdf|zip|gz|tag|md|txt)|/|^)$")
_DOUBLED_SLASH = re.compile(r"//++")
_LOGIN_WITHOUT_SCHEME = re.compile(r"^[\w.%-]{2,}+:[^@]++@(?=[\w.-]++[:/])")  # me:secret@host/


def is_url(location: str) -> bool:
    """Tell whether a location is on the web, and not a path."""
    return location[:8].lower().startswith(("http://", "https://"))


def trimmed(location: str) -> str:
    """Return a URL without the white space that was copied with it. A path stays as it is."""
    return location.strip() if is_url(location.strip()) else location


def without_credentials(url: str) -> str:
    """Return a URL as it may be shown or stored: without its login, and without the values in its query."""
    page, mark, anchor = without_login(url).partition("#")
    path, question_mark, query = page.partition("?")
    return path + question_mark + without_query_values(query) + mark + anchor


def without_login(url: str) -> str:
    """Return a URL without the ``user:password@`` before its host."""
    scheme = _SCHEME.match(url)
    if scheme is None:
        return _LOGIN_WITHOUT_SCHEME.sub("", url)
    rest = url[scheme.end() :]
    return scheme[0] + rest[_start_of_host(rest) :]


def has_malformed_login(url: str) -> bool:
    """Tell whether a character in the login makes a part of it look like the host."""
    rest = url.partition("://")[2]
    return _start_of_host(rest) > len(_authority(rest))


def _authority(text: str) -> str:
    authority = _AUTHORITY.match(text)
    return authority[0] if authority else ""


def _start_of_host(rest: str) -> int:
    """Return where the host starts. A path may hold an @ too, so a later @ counts only if no host stands before it."""
    start = _authority(rest).rfind("@") + 1
    host = _HOST.fullmatch(_authority(rest[start:]))
    if host:
        is_ipv6 = host["name"].startswith("[")
        if is_ipv6 or _SURE_HOST.fullmatch(host[0]):
            return start
    before, mark, after = rest.rpartition("@")
    while mark and before.endswith("/"):  # an npm scope
        before, mark, after = before.rpartition("@")
    if mark and (host is None or _SURE_HOST.fullmatch(_authority(after))):
        return len(before) + 1
    return start


def is_inside(address: str) -> bool:
    """Tell whether appending the address to a site's root stays below that root."""
    is_plain = ":" not in address and ".." not in address and "%" not in address and "\\" not in address
    if is_plain and address[:1].isalnum():
        return True  # the usual address needs no slow pattern
    return not _LEAVES_SITE.match(address)


def base_of(url: str) -> str:
    """Return the site's URL in the form that goes before each address: a folder, without login or query."""
    if not url:
        return ""
    folder = _PAGE_AT_END.sub("", without_login(url).partition("?")[0])
    return folder.removesuffix("/") + "/"


def url_of(folder: str, path: str) -> str:
    """Return the URL by which a file is asked for."""
    return folder + quote(path, safe="/@+,()~!=&$")


def address_below(url: str, roots: Iterable[str]) -> str | None:
    """Return the address that a URL has in a site that is published at these roots, or None if it lies outside."""
    place = _host_and_path(url)
    for root in map(_host_and_path, roots):
        if place.startswith(root):
            return place.removeprefix(root)
        if f"{place}/" == root:
            return ""
    return None


def roots_of(location: str, root: str) -> list[str]:
    """Return the URLs that links into a site may start with: the given one, if that redirects, and the root."""
    if not is_url(root):
        return []
    given = base_of(location)
    last_part = location.rpartition("/")[2]
    is_folder = page_of(location).endswith(("/", "/index.html")) or "." not in last_part
    is_inside_root = address_below(given, [root]) is not None
    is_above_root = address_below(root, [given]) is not None
    if is_url(location) and is_folder and not is_inside_root and not is_above_root:
        return [given, root]
    return [root]


def lacks_extension(page: str) -> bool:
    """Tell whether this may be a page whose extension a host has taken off. A page's own name may have dots."""
    return not _FILE_OR_FOLDER.search(page)


def is_front_page(address: str) -> bool:
    """Tell whether an address in a site is that of its front page."""
    return address in ("", "index.html")


def host_of(url: str) -> str:
    """Return a URL's host in lower case, without ``www.``."""
    return _host_and_path(url).partition("/")[0]


def _host_and_path(url: str) -> str:
    """Return a URL without its scheme, login and ``www.``. Hosts serve one site under all those spellings."""
    rest = without_login(url).partition("://")[2]
    host = _authority(rest)
    path = _DOUBLED_SLASH.sub("/", rest.removeprefix(host))
    return host.lower().removeprefix("www.") + path


def page_of(address: str) -> str:
    """Return an address without its anchor."""
    return address.partition("#")[0]


def anchor_of(address: str) -> str:
    """Return what follows the ``#`` of an address."""
    return address.partition("#")[2]


def with_anchor(page: str, anchor: str) -> str:
    """Return the address of an anchor on a page, or that of the page if the anchor is empty."""
    if anchor:
        return f"{page}#{anchor}"
    return page


def has_anchor(anchors: Container[str], anchor: str) -> bool:
    """Tell whether a browser finds its place on a page with these anchors."""
    return not anchor or anchor in anchors or unquote(anchor) in anchors


def file_of(address: str) -> str:
    """Return the file that a server sends for an address."""
    page = page_of(address)
    if not page or page.endswith("/"):
        return page + "index.html"
    return page


def follow(link: str, page: str) -> str | None:
    """Return the address that a link on a page leads to, or None if it leads out of the site."""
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
