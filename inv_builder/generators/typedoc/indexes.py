"""A site's search index, joined by its navigation data, which also lists the pages that come from dependencies."""

from collections.abc import Iterable, Sequence

from inv_builder.core.report import Report
from inv_builder.generators.typedoc import navigation, search
from inv_builder.generators.typedoc.declaration import Declaration
from inv_builder.generators.typedoc.literals import plainly_named
from inv_builder.sources import strangers
from inv_builder.sources.base import Document, Source

USUAL_PATH = "assets/search.js"
_SEARCH_PATHS = (USUAL_PATH, "assets/js/search.json", "assets/js/search.js")  # the newest first
_NAVIGATION_PATH = "assets/navigation.js"
PATHS = (*_SEARCH_PATHS, _NAVIGATION_PATH)


def has_index(root: Source, paths: Sequence[str]) -> bool:
    return bool(_search_index(root, paths) or _navigation_data(root, paths))


def read(root: Source, paths: Sequence[str], report: Report) -> list[Declaration]:
    """From those of the files that are among ``paths``."""
    searched: list[Declaration] = []
    navigated: list[Declaration] = []
    if document := _search_index(root, paths):
        searched = read_search(document, report)
    if document := _navigation_data(root, paths):
        navigated = read_navigation(document, report)
    return joined(searched, navigated)


def unusable(root: Source, paths: Sequence[str], report: Report) -> list[str]:
    """Those of a site's own indexes that are missing. One that is something else is a fault."""
    missing = []
    for path in paths:
        document = root.document(path)
        if document is None:
            missing.append(path)
        elif not search.recognises(document.text) and not navigation.recognises(document.text):
            report.wrong(document.name, "TypeDoc's index", strangers.describe(document.text))
    return missing


def read_search(document: Document, report: Report) -> list[Declaration]:
    report.used(search.TITLE)
    return plainly_named(search.read(document, report), report)


def read_navigation(document: Document, report: Report) -> list[Declaration]:
    report.used(navigation.TITLE)
    return plainly_named(navigation.read(document, report), report)


def joined(searched: list[Declaration], navigated: Iterable[Declaration]) -> list[Declaration]:
    """The search index is surer of a module's name."""
    addresses = {declaration.address for declaration in searched}
    return searched + [declaration for declaration in navigated if declaration.address not in addresses]


def _search_index(root: Source, paths: Sequence[str]) -> Document | None:
    for path in paths:
        if path in _SEARCH_PATHS and (document := root.document(path)) and search.recognises(document.text):
            return document
    return None


def _navigation_data(root: Source, paths: Sequence[str]) -> Document | None:
    if _NAVIGATION_PATH not in paths:
        return None
    document = root.document(_NAVIGATION_PATH)
    if document and navigation.recognises(document.text):
        return document
    return None
