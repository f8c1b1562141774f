"""Listing the sites' names on Sphinx's search page. ``search.js`` finds and shows them."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from sphinx.application import Sphinx
from sphinx.locale import _

from inv_builder.core.model import BARE, HIDDEN, Row, flattened, grouped
from inv_builder.inventory import private
from inv_builder.lookup.descriptions import summary_of, typescript_kind_of
from inv_builder.lookup.index import Index
from inv_builder.lookup.names.query import path_of
from inv_builder.lookup.names.roles import FAMILIES
from inv_builder.lookup.names.scopes import JAVASCRIPT_MEMBERS
from inv_builder.output import replace_file
from inv_builder.spelling.names import is_constructor, outer_scopes, split_call
from sphinx_ext._inv_builder.entries.libraries import Libraries
from sphinx_ext._inv_builder.entries.library import RELATIVE, Library
from sphinx_ext._inv_builder.entries.settings import other_search
from sphinx_ext._inv_builder.messages import notice

_CODE = Path(__file__).with_suffix(".js")
_SCRIPT = "inv_builder_search.js"
_TYPES = {"class", "concept", "enum", "interface", "struct", "type", "union"}
_WORD = re.compile(r"\w++")


class _Name(NamedTuple):
    """One line of the script's list."""

    name: str
    kind: str
    address: str
    summary: str


def connect(app: Sphinx, libraries: Libraries) -> None:
    """Have the script with the names written, and added to the search page."""

    def tell_of_other_search(app: Sphinx) -> None:
        mapping = app.config.inv_builder_mapping
        entries = mapping.values() if isinstance(mapping, Mapping) else ()
        is_asked_for = any(isinstance(entry, Mapping) and entry.get("search") for entry in entries)
        if is_asked_for and (other := other_search(app.config)):
            notice(f'"search": True has no effect, because {other} takes the place of Sphinx\'s search page')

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
        app.add_js_file(_SCRIPT, loading_method="async")  # the project's own results would wait for a deferred one

    app.connect("builder-inited", tell_of_other_search)
    app.connect("html-page-context", add_to_search_page)


def _site(library: Library) -> dict[str, object]:
    index = library.finder.index
    names = list(_names_in(library))
    return {
        "title": library.title,
        "url": library.base.removeprefix(RELATIVE),
        "names": names,
        "overloads": _overloads_in(library),
        "bases": _bases_in(library),
        "packages": sorted(index.facts.told(private.PACKAGE)),
        "kinds": {kind: str(_(kind)) for kind in sorted({name.kind for name in names})},
    }


def _overloads_in(library: Library) -> dict[str, list[tuple[str | None, str]]]:
    """Return the parameters and the address of each overload, by its function's name."""
    overloads: dict[str, list[tuple[str | None, str]]] = {}
    for path, rows in library.finder.index.cpp.overloads.items():
        for row in rows:
            _, parameters = split_call(row.name)
            address = row.address.removeprefix(library.base)
            overloads.setdefault("::".join(path), []).append((parameters, address))
    return overloads


def _bases_in(library: Library) -> dict[str, list[str]]:
    """Return the scopes whose members each name has too: its bases, its target, or that of an alias in conf.py."""
    index = library.finder.index
    bases = {alias: [target] for alias, target in library.entry.aliases.items()}
    for scopes in (index.cpp, index.scopes("py"), *index.scopes_of_javascript()):
        if not scopes.rows:
            continue
        for scope, parents in scopes.parents.items():
            bases[".".join(scope)] = list(map(".".join, parents))
    return bases


def _names_in(library: Library) -> Iterator[_Name]:
    """Yield each thing once, the likeliest to be looked for first. Overloads count as one."""
    index = library.finder.index
    rows = [row for row in library.inventory.rows if row.domain in FAMILIES and row.priority != HIDDEN]
    overloads = set(flattened(index.cpp.overloads.values()))
    # A row whose name is a bare "operator" only lets a role find operator().
    rows = [row for row in rows if row not in overloads and not row.name.endswith("operator")]
    ranking = _Ranking(index, rows)
    things = grouped(rows, lambda row: (row.address, _path_of(row)[-1]))
    best = [max(alike, key=lambda row: (len(_path_of(row)), row.domain != "c")) for alike in things.values()]
    for row in sorted(best, key=ranking.rank):
        yield _Name(row.name, _kind_of(row, index), row.address.removeprefix(library.base), summary_of(row, index))


def _path_of(row: Row) -> tuple[str, ...]:
    return path_of(row.name, FAMILIES[row.domain])


def _kind_of(row: Row, index: Index) -> str:
    if row in index.facts.namespaces:
        return "namespace"
    if row.type == "js:class":
        return typescript_kind_of(row)
    return row.type.partition(":")[2]


class _Ranking:
    """Orders namesakes: types, then what stands in no class, then members, those of much used classes first."""

    def __init__(self, index: Index, rows: list[Row]) -> None:
        self._index = index
        declarations = [row.name.partition("(")[2] for row in index.of_type("cpp:function")]
        for type_ in (private.PARAMETERS, private.SIGNATURE, private.BASES):
            declarations += [row.display for row in index.of_type(type_)]
        self._mentions = Counter(_WORD.findall(" ".join(declarations)))
        self._classes = {_path_of(row) for row in rows if row.type.partition(":")[2] in _TYPES}

    def rank(self, row: Row) -> tuple[bool, bool, bool, bool, int, int, str]:
        path = _path_of(row)
        is_member = row.type in JAVASCRIPT_MEMBERS or not self._classes.isdisjoint(outer_scopes(path))
        is_type = _kind_of(row, self._index) in _TYPES
        mentions = self._mentions[path[-2] if is_member else path[-1]]
        is_lesser = is_constructor(path) or path[-1] == "constructor" or path[-1].startswith("~")
        return is_lesser, row.priority == BARE, not is_type, is_member, -mentions, len(path), row.name
