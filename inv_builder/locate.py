"""From what the user gave to a site's root and its generator, or to index files that stand alone."""

import io
import os
import re
from collections.abc import Iterator
from typing import IO, NamedTuple
from urllib.parse import unquote, urljoin, urlsplit

from inv_builder.addresses import is_url
from inv_builder.decoding import decode, gunzip, read_limited
from inv_builder.errors import InvBuilderError
from inv_builder.readers.base import Document
from inv_builder.readers.doxygen import front
from inv_builder.readers.typedoc import site as typedoc
from inv_builder.sources.access import Access
from inv_builder.sources.base import Source
from inv_builder.sources.folder import Folder
from inv_builder.sources.sniff import is_html, is_tag_file

_DEEPEST_SITE = 32
_INSIDE_SITE = re.compile(r"(?:^|/)(search|assets|assets/js|d\w/d\w\w)/?$")
_ASSET = re.compile(
    r'<(?:link|script)\b[^>]*?(?:href|src)="((?:\.\./)*)(?:\./)?(?:assets/|search/|doxygen|tabs|jquery)'
)
_REFRESH = re.compile(r"""<meta[^>]*refresh[^>]*url=['"]?([^"'>]+)""", re.IGNORECASE)
_SCRIPT = re.compile(rb"var |window\.|\"rows\"")


class DoxygenSite(NamedTuple):
    source: Source
    extension: str


class TypedocSite(NamedTuple):
    source: Source
    search_index: Document


class LoneFile(NamedTuple):
    source: Source  # its folder
    path: str
    data: bytes


Site = DoxygenSite | TypedocSite
Found = Site | LoneFile


def locate(location: str, access: Access) -> list[Found]:
    start = open_location(location, access)
    if isinstance(start, LoneFile):
        return [site_around(start) or start]
    if site := find_site(start):
        return [site]
    if files := _loose_indexes(start):
        return [*files]
    raise InvBuilderError(
        f"{start.name()}: no Doxygen or TypeDoc site, tag file or objects.inv is there, or access to it is denied. "
        "Give the folder or URL that holds the site's index.html, or one of its index files."
    )


def open_location(location: str, access: Access) -> Source | LoneFile:
    """A folder, with an archive counting as one, or a single file."""
    if is_url(location):
        return _open_url(location, access)
    if location.startswith("file://"):
        from urllib.request import url2pathname

        location = url2pathname(urlsplit(location).path)
    if os.path.isdir(location):
        return Folder(location, access.ledger)
    if "#" in location and not os.path.exists(location):
        location = location.rpartition("#")[0]  # pasted from the browser
    folder, name = Folder(os.path.dirname(location), access.ledger), os.path.basename(location)
    stream = folder.open(name) if name else None
    if stream is None:
        raise InvBuilderError(f"{location}: no such file or folder. Check the path; a URL starts with https://.")
    access.enter_context(stream)
    if not stream.seekable():  # a pipe
        stream = io.BytesIO(read_limited(stream, location))
    if archive := _open_archive(stream, location, access):
        return archive
    stream.seek(0)
    return LoneFile(folder, name, gunzip(read_limited(stream, location), location))


def _open_archive(stream: IO[bytes], name: str, access: Access) -> Source | None:
    if stream.read(5) == b"<?xml":  # the usual case, which spares the imports
        return None
    from inv_builder.sources.archive import open_archive

    stream.seek(0)
    return open_archive(stream, name, access)


def _open_url(location: str, access: Access) -> Source | LoneFile:
    from inv_builder.sources.web import WebFolder, refusal

    client = access.client
    url = client.adopt(location).partition("#")[0]
    reply = client.submit(url).result()
    if reply.status == 200 and len(reply.body) < 2**14 and (refresh := _REFRESH.search(decode(reply.body))):
        onward = urljoin(reply.url, refresh[1])
        if onward.startswith(urljoin(reply.url, ".")):  # a stub that sends browsers down to the real site
            reply = client.submit(onward).result()
    path = urlsplit(reply.url).path
    name = path.rpartition("/")[2]
    is_file_name = re.search(r"\.[A-Za-z]\w+$", name)
    if not name or (not is_file_name and (reply.status != 200 or is_html(reply.body))):
        if reply.status not in (200, 403, 404):  # some hosts serve files and no folders
            raise refusal(url, reply)
        folder = WebFolder.of(urljoin(reply.url, path.rstrip("/") + "/"), client)
        if not name or reply.status != 200 or folder.read("index.html") is not None:
            return folder
    if reply.status != 200:
        raise refusal(url, reply)
    archive = _open_archive(io.BytesIO(reply.body), url, access)
    return archive or LoneFile(WebFolder.of(reply.url, client), unquote(name), gunzip(reply.body, url))


def site_at(source: Source) -> Site | None:
    """The likely files are asked for together, so that the usual site costs one round trip."""
    source.prefetch([*front.LIKELY_FILES, "assets/search.js"])
    for thorough in (False, True):
        if index := typedoc.find_index(source, thorough):
            return TypedocSite(source, index)
        if extension := front.page_extension(source, thorough):
            return DoxygenSite(source, extension)
    return None


def find_site(source: Source) -> Site | None:
    """The site that a folder is, that it is a part of, or that lies nearest below it."""
    page = source.read("index.html")
    if (page and (site := _site_above(source, page))) or (site := site_at(source)):
        return site
    if (depth := _depth_by_name(source)) and (site := site_at(_up(source, depth))):
        return site
    level = [source]
    for _ in range(_DEEPEST_SITE):
        level = [folder.at(name) for folder in level for name in folder.folders()]
        sites = [site for site in map(site_at, level) if site]
        if len(sites) > 1:
            names = ", ".join(site.source.name() for site in sites[:3])
            raise InvBuilderError(f"{source.name()}: holds several sites ({names}). Give the folder of one of them.")
        if sites or not level:
            return sites[0] if sites else None
    return None


def site_around(file: LoneFile) -> Site | None:
    """The site that a page or a script is part of. Tag files, XML and JSON stand for themselves."""
    head = file.data[: 2**12]
    if is_html(head):
        if site := _site_above(file.source, file.data):
            return site
    elif is_tag_file(head) or not _SCRIPT.search(head) or head.lstrip().startswith(b"<"):
        return None
    root = _up(file.source, _depth_by_name(file.source))
    site = site_at(root)
    # A few saved files in one folder are no site, unless this one is there to name the others.
    front_page = "index" + (site.extension if isinstance(site, DoxygenSite) else ".html")
    is_table = file.path in ("searchdata.js", "search.js", "navtreedata.js", "navtree.js")
    return site if site and (is_table or root.read(front_page) is not None) else None


def _site_above(folder: Source, page: bytes) -> Site | None:
    """A page in a subfolder shows the way to the root in the links to its style sheets."""
    asset = _ASSET.search(decode(page[: 2**14]))
    return site_at(_up(folder, len(asset[1]) // len("../"))) if asset and asset[1] else None


def _depth_by_name(folder: Source) -> int:
    inside = _INSIDE_SITE.search(folder.full_name())
    return inside[1].count("/") + 1 if inside else 0


def _up(folder: Source, depth: int) -> Source:
    return folder.at("../" * depth) if depth else folder


def _loose_indexes(source: Source) -> list[LoneFile]:
    """The indexes in a folder that holds no site: tag files, else XML output, else an inventory."""

    def present(folder: Source, paths: list[str]) -> Iterator[LoneFile]:
        for path in paths:
            if (data := folder.read(path)) is not None:
                yield LoneFile(folder, path, gunzip(data, folder.name(path)))

    while not (tag_files := source.tag_files()) and source.tag_files() is not None and len(source.folders()) == 1:
        if any(source.read(path) is not None for path in ("index.xml", "searchdata.xml", "objects.inv")):
            break
        source = source.at(source.folders()[0])  # an archive's one folder
    files = list(present(source, tag_files or []))
    for folder, path in ((source, "index.xml"), (source.at("xml"), "index.xml"), (source, "searchdata.xml")):
        files = files or [file for file in present(folder, [path]) if re.search(rb"<doxygenindex|<add>", file.data)]
    return files or list(present(source, ["objects.inv"]))
