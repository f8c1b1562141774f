"""From what the user gave to a site's root and its generator, or to files that stand alone."""

from typing import NamedTuple

from inv_builder import generators
from inv_builder.core.errors import InvBuilderError, wrong_reply
from inv_builder.generators import GENERATORS
from inv_builder.generators.protocol import Generator
from inv_builder.sources import strangers
from inv_builder.sources.access import Access
from inv_builder.sources.base import File, Source
from inv_builder.sources.decoding import decode
from inv_builder.sources.guesses import Guesses
from inv_builder.sources.opening import open_location
from inv_builder.sources.sniff import is_html

_DEEPEST_SITE = 32


class Site(NamedTuple):
    root: Source
    generator: type[Generator]
    is_below: bool = False  # the folder that was given


def locate(location: str, access: Access) -> list[Site | File]:
    start = open_location(location, access)
    if isinstance(start, File):
        return [site_around(start) or start]
    if site := find_site(start):
        return [site]
    if files := _loose_files(start):
        return [*files]
    front_page = start.text("index.html")  # which raises if the server fails
    if front_page and strangers.is_gate(front_page) and not start.is_local:
        raise wrong_reply(start.name(), "a site's front page", strangers.describe(front_page))
    for error in access.ledger.dropped_guesses:
        if error.may_pass:
            raise error
    raise InvBuilderError(
        f"{start.name()}: no {generators.titles()} site, index or objects.inv is there{_what_is_there(front_page)}"
    )


def _what_is_there(front_page: str | None) -> str:
    if not front_page:
        return (
            ", or access to it is denied. "
            "Give the folder or URL that holds the site's index.html, or one of its index files."
        )
    found = strangers.describe(front_page)
    if tool := strangers.tool_of(front_page):
        found += f", made by {tool}"
    return f"; found {found}. Give the URL of a class's page in its API reference, its tag file, or TypeDoc's JSON."


def find_site(folder: Source) -> Site | None:
    """The site that a folder is, that it is a part of, or that lies nearest below it."""
    folder.prefetch(["index.html"])
    return (
        _site_by_links(folder, Guesses(folder).read("index.html") or b"", is_front_page=True)
        or _site_at(folder)
        or _site_by_name(folder)
        or _site_below(folder)
    )


def site_around(file: File) -> Site | None:
    """The site that a page or a script is part of."""
    if not any(generator.may_be_in_site(file) for generator in GENERATORS):
        return None
    if is_html(file.data) and (site := _site_by_links(file.folder, file.data)):
        return site
    site = _site_by_name(file.folder) or _site_at(file.folder)
    if site and site.generator.is_whole_site(site.root, file):
        return site
    return None


def _site_at(folder: Source) -> Site | None:
    for generator in GENERATORS:
        folder.prefetch(generator.likely_files)
    for thorough in (False, True):
        for generator in GENERATORS:
            if generator.is_root(Guesses(folder), thorough):
                return Site(folder, generator)
    return None


def _site_by_links(folder: Source, page: bytes, is_front_page: bool = False) -> Site | None:
    text = decode(page)
    for generator in GENERATORS:
        root = generator.root_above(folder, text, is_front_page)
        if root and (site := _site_at(root)) and site.generator is generator:
            return site
    return None


def _site_by_name(folder: Source) -> Site | None:
    name = folder.full_name()
    return _site_above(folder, {generator.depth_by_name(name) for generator in GENERATORS})


def _site_above(folder: Source, depths: set[int]) -> Site | None:
    for depth in sorted(depths - {0}):
        if site := _site_at(folder.up(depth)):
            return site
    return None


def _site_below(start: Source) -> Site | None:
    level = [start]
    for _ in range(_DEEPEST_SITE):
        level = [folder.at(name) for folder in level for name in folder.folders()]
        sites = [site for site in map(_site_at, level) if site]
        if len(sites) > 1:
            names = ", ".join(site.root.name() for site in sites[:3])
            raise InvBuilderError(f"{start.name()}: holds several sites ({names}). Give the folder of one of them.")
        if sites:
            return sites[0]._replace(is_below=True)
    return None


def _loose_files(folder: Source) -> list[File]:
    """The indexes, or else the inventory, in a folder that holds no site. An archive may wrap them in folders."""
    for _ in range(_DEEPEST_SITE):
        for generator in GENERATORS:
            if files := generator.loose_files(Guesses(folder)):
                return files
        if inventory := Guesses(folder).file("objects.inv"):
            return [inventory]
        subfolders = folder.folders()
        if len(subfolders) != 1 or not folder.is_local:
            break
        folder = folder.at(subfolders[0])
    return []
