"""Listing the sites' names on Sphinx's search page. ``search.js`` shows them, apart from the project's own results."""

import json
from collections.abc import Iterator
from pathlib import Path

from sphinx.application import Sphinx

from inv_builder.core.model import HIDDEN
from inv_builder.lookup.descriptions import summary_of
from inv_builder.lookup.names.roles import FAMILIES
from inv_builder.output import replace_file
from inv_builder.spelling.names import without_parameters
from sphinx_ext._inv_builder.entries.libraries import Libraries
from sphinx_ext._inv_builder.entries.library import RELATIVE, Library

_CODE = Path(__file__).with_suffix(".js")
_SCRIPT = "inv_builder_search.js"


def connect(app: Sphinx, libraries: Libraries) -> None:
    """Have the script with the names written, and added to the search page."""

    def add_to_search_page(app: Sphinx, page: str, *_: object) -> None:
        if page != "search":
            return
        script = Path(app.outdir, "_static", _SCRIPT)
        sites = [_site(library) for library in libraries.loaded.values() if library.entry.search]
        if not sites:
            script.unlink(missing_ok=True)
            return
        # The data is part of a script, because a page that is opened from a file may not fetch one.
        data = json.dumps(sites, separators=(",", ":"))
        script.parent.mkdir(parents=True, exist_ok=True)
        replace_file(script, _CODE.read_bytes() + f"invBuilderSearch({data});\n".encode())
        app.add_js_file(_SCRIPT, loading_method="defer")

    app.connect("html-page-context", add_to_search_page)


def _site(library: Library) -> dict[str, object]:
    return {
        "title": library.inventory.project or library.entry.name,
        "url": library.base.removeprefix(RELATIVE),
        "names": sorted(_names_in(library)),
    }


def _names_in(library: Library) -> Iterator[tuple[str, str, str, str]]:
    """Yield each thing's name, kind, address and first sentence. Overloads count once, and so does a C name in C++."""
    seen = set()
    for row in library.inventory.rows:
        if row.domain not in FAMILIES or row.priority == HIDDEN:
            continue
        thing = (row.name.replace(".", "::"), row.address)
        if thing in seen or row.name != without_parameters(row.name):
            continue
        seen.add(thing)
        is_namespace = row in library.finder.index.facts.namespaces
        kind = "namespace" if is_namespace else row.type.partition(":")[2]
        address = row.address.removeprefix(library.base)
        yield row.name, kind, address, summary_of(row, library.finder.index)
