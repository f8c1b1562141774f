"""Finding a site's search index and navigation data, and joining them. Only the latter has a dependency's pages."""

from collections.abc import Iterable, Sequence

from inv_builder.core.report import Report
from inv_builder.formats import error_pages
from inv_builder.generators.typedoc.indexes import navigation, search
from inv_builder.generators.typedoc.model.declarations import Declaration, plainly_named
from inv_builder.sources.base import Document, Source

USUAL_PATH = "assets/search.js"
_SEARCH_PATHS = (USUAL_PATH, "assets/js/search.json", "assets/js/search.js")  # the newest first
NAVIGATION_PATH = "assets/navigation.js"
PATHS = (*_SEARCH_PATHS, NAVIGATION_PATH)


def has_index(root: Source, paths: Sequence[str]) -> bool:
    """Tell whether one of these paths holds TypeDoc's search index or its navigation data."""
    return bool(_search_index(root, paths) or _navigation_data(root, paths))


def read(root: Source, paths: Sequence[str], report: Report) -> list[Declaration]:
    """Read those of the index files that are among ``paths``."""
    searched: list[Declaration] = []
    navigated: list[Declaration] = []
    if document := _search_index(root, paths):
        searched = read_search(document, report)
    if document := _navigation_data(root, paths):
        navigated = read_navigation(document, report)
    return joined(searched, navigated)


def unusable(root: Source, paths: Sequence[str], report: Report) -> list[str]:
    """Return the site's own indexes that are missing, and report any that is something else."""
    missing = []
    for path in paths:
        document = root.document(path)
        if document is None:
            missing.append(path)
        elif not search.recognises(document.text) and not navigation.recognises(document.text):
            report.wrong(document.name, "TypeDoc's index", error_pages.describe(document.text))
    return missing


def read_search(document: Document, report: Report) -> list[Declaration]:
    """Return the declarations in a search index, under their plain names."""
    report.used(search.TITLE)
    return plainly_named(search.read(document, report), report)


def read_navigation(document: Document, report: Report) -> list[Declaration]:
    """Return the declarations in the navigation data, under their plain names."""
    report.used(navigation.TITLE)
    return plainly_named(navigation.read(document, report), report)


def joined(searched: list[Declaration], navigated: Iterable[Declaration]) -> list[Declaration]:
    """Join the two indexes. Where both have an address the search index wins, being surer of a module's name."""
    addresses = {declaration.address for declaration in searched}
    return searched + [declaration for declaration in navigated if declaration.address not in addresses]


def _search_index(root: Source, paths: Sequence[str]) -> Document | None:
    for path in paths:
        if path not in _SEARCH_PATHS:
            continue
        document = root.document(path)
        if document and search.recognises(document.text):
            return document
    return None


def _navigation_data(root: Source, paths: Sequence[str]) -> Document | None:
    if NAVIGATION_PATH not in paths:
        return None
    document = root.document(NAVIGATION_PATH)
    if document and navigation.recognises(document.text):
        return document
    return None
