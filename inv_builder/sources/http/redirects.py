"""Where a URL leads: to a folder or to a file, past redirects and pages that only send a browser on."""

import posixpath
import re
from urllib.parse import unquote, urljoin, urlsplit

from inv_builder.core.addresses import is_inside, page_of
from inv_builder.core.errors import MAX_REDIRECTS
from inv_builder.formats import html
from inv_builder.formats.detection import is_html
from inv_builder.formats.text import decode
from inv_builder.sources.base import File, OptionalFiles, Source
from inv_builder.sources.http.client import Client
from inv_builder.sources.http.folder import WebFolder
from inv_builder.sources.http.reply import Reply, refusal

_LARGEST_STUB = 2**14  # bytes
_REFRESHES = html.Attributes("//meta[translate(@http-equiv, 'REFSH', 'refsh') = 'refresh']/@content")
# 0; url=html/index.html. Browsers also take it without "url=".
_ONWARD = re.compile(r"""[\s\d.]*+[;,]?\s*+(?:url\s*+=\s*+)?['"]?(?P<target>[^'"]++)""", re.IGNORECASE)
_FILE_EXTENSION = re.compile(r"\.[A-Za-z]\w++$")  # not the end of a version, as in 4.6
_LINKS = html.Attributes("//link/@href | //script/@src | //a/@href")
_SAMPLED_LINKS = 12


def open_url(location: str, client: Client) -> Source | File:
    """Return the folder or the file that a URL leads to."""
    url = client.adopt(page_of(location))
    reply = _past_stubs(client.get(url), client)
    path = urlsplit(reply.url).path
    name = posixpath.basename(path)
    parent = WebFolder.of(reply.url, client)
    if not name:
        folder: WebFolder | None = parent
    else:
        folder = _as_folder(name, reply, parent)
    if folder and reply.status in (200, 403, 404):  # some hosts serve files and no folders
        return folder
    if reply.status != 200:
        raise refusal(url, reply)
    return File(parent, unquote(name), reply.body)


def _past_stubs(reply: Reply, client: Client) -> Reply:
    for _ in range(MAX_REDIRECTS):
        onward = _onward_from(reply)
        if onward is None:
            break
        reply = client.get(onward)
    return reply


def _onward_from(reply: Reply) -> str | None:
    """Return where a page sends a browser on to. Only the same host counts, since the page could name any."""
    is_small_page = reply.status == 200 and len(reply.body) < _LARGEST_STUB
    if not is_small_page or b"refresh" not in reply.body.lower():
        return None
    for refresh in _REFRESHES(html.parse(decode(reply.body))):
        if target := _ONWARD.match(refresh):
            try:
                onward = page_of(urljoin(reply.url, target["target"].strip()))
            except ValueError:
                return None
            if onward != reply.url and onward.startswith(urljoin(reply.url, "/")):
                return onward
    return None


def _as_folder(name: str, reply: Reply, parent: WebFolder) -> WebFolder | None:
    """Return the folder that a URL without a last slash stands for, if it does."""
    folder = parent.at(unquote(name))
    if reply.status != 200:
        return None if _FILE_EXTENSION.search(name) else folder
    if not is_html(reply.body) or name.endswith((".html", ".htm", ".xhtml", ".php")):
        return None
    if OptionalFiles(folder).read("index.html") is None:
        return None
    # With clean URLs, x/index.html leads to x for a page as for a folder. Only the page's links tell which x is.
    links = _relative_links(reply)
    if _count_alive(links, parent) > _count_alive(links, folder):
        return None
    return folder


def _relative_links(reply: Reply) -> list[str]:
    """Return a sample of a page's relative links, without those to front pages, which any folder may have."""
    root = html.parse(decode(reply.body))
    links = []
    for written in _LINKS(root):
        link = page_of(written).partition("?")[0]
        is_relative = link and is_inside(link.replace("../", ""))
        if is_relative and not link.endswith("index.html"):
            links.append(link)
    return list(dict.fromkeys(links))[:_SAMPLED_LINKS]


def _count_alive(links: list[str], folder: WebFolder) -> int:
    alive = 0
    for link in links:
        way, name = posixpath.split(unquote(link))
        alive += OptionalFiles(folder.at(way or ".")).read(name or "index.html") is not None
    return alive
