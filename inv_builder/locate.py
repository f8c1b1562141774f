"""From what the user gave to a site's root and its generator, or to files that stand alone."""

from typing import NamedTuple

from inv_builder import generators
from inv_builder.core.errors import FetchError, InvBuilderError, wrong_reply
from inv_builder.core.report import Report
from inv_builder.formats import error_pages
from inv_builder.formats.detection import is_html
from inv_builder.formats.text import decode
from inv_builder.generators import GENERATORS, other_tools
from inv_builder.generators.protocol import Generator, Start
from inv_builder.sources.access import Access
from inv_builder.sources.base import File, OptionalFiles, Source
from inv_builder.sources.opening import open_location

_DEEPEST_SITE = 32
_MOST_NAMED = 200


class FoundSite(NamedTuple):
    """The root of a site, and the generator that can read it."""

    root: Source
    generator: type[Generator]
    is_below: bool = False  # the folder that was given


def locate(location: str, access: Access) -> list[FoundSite | File]:
    """Return the site or the files at a path or a URL, or raise an error that says what is there."""
    start = open_location(location, access)
    if isinstance(start, File):
        return [site_around(start) or start]
    if site := find_site(start):
        return [site]
    if files := _loose_files(start):
        return [*files]
    front_page = start.text("index.html")  # which raises if the server fails
    if front_page and error_pages.is_error_page(front_page) and not start.is_local:
        raise wrong_reply(start.name(), "a site's front page", error_pages.describe(front_page))
    for error in access.log.optional_failures:
        if error.may_pass:
            raise error
    if refusal := other_tools.refusal_of_folder(start, front_page or ""):
        raise InvBuilderError(f"{start.name()}: {refusal}")
    raise InvBuilderError(
        f"{start.name()}: no {generators.titles()} site, index or objects.inv is there{_what_is_there(front_page)}"
    )


def _what_is_there(front_page: str | None) -> str:
    if not front_page:
        return (
            ", or access to it is denied. "
            "Give the folder or URL that holds the site's index.html, or one of its index files."
        )
    found = error_pages.describe(front_page)
    if tool := error_pages.tool_of(front_page):
        found += f", made by {tool}"
    return f"; found {found}. Give the URL of a class's page in its API reference, its tag file, or TypeDoc's JSON."


def find_site(folder: Source) -> FoundSite | None:
    """Return the site that a folder is, that it is a part of, or that lies nearest below it."""
    return _site_at(folder) or _site_below(folder)


def site_at_hand(url: str, folder: Source, access: Access, report: Report) -> FoundSite | None:
    """Return the site that a folder is, or else the one that is published at a URL, if one is given and answers."""
    if site := _site_at(folder):
        return site
    if url:
        try:
            start = open_location(url, access)
            return None if isinstance(start, File) else _site_at(start)
        except FetchError as error:
            report.note(f"the addresses could not be checked against the site: {error}")
    return None


def _site_at(folder: Source) -> FoundSite | None:
    folder.prefetch(["index.html"])
    return _site_from(folder, page=OptionalFiles(folder).read("index.html") or b"")


def site_around(file: File) -> FoundSite | None:
    """Return the site that a page or a script is part of."""
    return _site_from(file.folder, file, file.data if is_html(file.data) else b"")


def _site_from(folder: Source, file: File | None = None, page: bytes = b"") -> FoundSite | None:
    """Ask each generator for the root of a site, first by a few files and then thoroughly."""
    likely_files: tuple[str, ...] = ()
    for generator in GENERATORS:
        likely_files += generator.likely_files
    start = Start(folder, file, decode(page), likely_files)
    for is_thorough in (False, True):
        for generator in GENERATORS:
            if root := generator.find_root(start._replace(is_thorough=is_thorough)):
                return FoundSite(root, generator)
    return None


def _site_below(start: Source) -> FoundSite | None:
    level = [start]
    for _ in range(_DEEPEST_SITE):
        level = _subfolders(level)
        sites = list(filter(None, map(_site_from, level)))
        if len(sites) > 1:
            names = ", ".join(site.root.name() for site in sites[:_MOST_NAMED])
            raise InvBuilderError(
                f"{start.name()}: holds several sites ({names}). Give the folder of one of them. "
                'In conf.py, each is an entry of its own, as in "NAME": ("URL", "FOLDER").'
            )
        if sites:
            return sites[0]._replace(is_below=True)
    return None


def _subfolders(folders: list[Source]) -> list[Source]:
    subfolders: list[Source] = []
    for folder in folders:
        subfolders += map(folder.at, folder.folders())
    return subfolders


def _loose_files(folder: Source) -> list[File]:
    """Return the indexes, or else the inventory, in a folder that holds no site. An archive may nest them."""
    for _ in range(_DEEPEST_SITE):
        for generator in GENERATORS:
            if files := generator.loose_files(OptionalFiles(folder)):
                return files
        if inventory := OptionalFiles(folder).file("objects.inv"):
            return [inventory]
        subfolders = folder.folders()
        if len(subfolders) != 1 or not folder.is_local:
            break
        folder = folder.at(subfolders[0])
    return []
