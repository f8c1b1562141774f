"""Finding a site's search index and navigation data, and joining them. Only the latter has a dependency's pages."""

from collections.abc import Iterable, Sequence

from inv_builder.core.errors import InvBuilderError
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


def read(root: Source, paths: Sequence[str], report: Report, salvages: bool = False) -> list[Declaration]:
    """Read those of the index files that are among ``paths``. One that cannot be read gives nothing.

    Nor does one that is cut short, unless its complete rows are all that there is to be had and are to be salvaged.
    """
    found: list[list[Declaration]] = []
    for find, read_one in ((_search_index, read_search), (_navigation_data, read_navigation)):
        found.append([])
        if document := find(root, paths):
            with report.reading_index(document.name):
                trial = report.scratch()
                declarations = read_one(document, trial)
                if (trial.warnings or trial.lost) and not salvages:
                    raise InvBuilderError(f"{document.name}: cut short, or not in a shape that TypeDoc writes")
                report.absorb(trial)
                found[-1] = declarations
    searched, navigated = found
    return joined(searched, navigated)


def unusable(root: Source, paths: Sequence[str], report: Report) -> list[str]:
    """Return the site's own indexes that are missing, and report any that is something else."""
    missing = []
    for path in paths:
        with report.reading_index(root.name(path)):
            document = root.document(path)
            if document is None:
                missing.append(path)
            elif not search.recognises(document.text) and not navigation.recognises(document.text):
                found = error_pages.describe(document.text)
                raise InvBuilderError(f"{document.name}: holds {found}, and not TypeDoc's index")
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
