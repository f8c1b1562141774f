"""Which pages of a large site are worth a request: those that settle kinds, overloads and ``enum class`` values."""

from collections.abc import Iterator
from typing import NamedTuple

from inv_builder.core.addresses import anchor_of
from inv_builder.core.model import ENUMERATORS, FUNCTIONS, RECORDS, SCOPES, Kind, Path, of_kind
from inv_builder.core.report import Report
from inv_builder.generators.doxygen.fetch.compound_pages import PageCrawl
from inv_builder.generators.doxygen.merge.catalogue import Catalogue
from inv_builder.generators.doxygen.merge.evidence import overlay, overloads_without_parameters
from inv_builder.generators.doxygen.model import anchors, page_names
from inv_builder.generators.doxygen.model.mentions import Mention
from inv_builder.spelling.names import is_constructor

_STANDARD_TYPES = {"string", "wstring", "string_view", "size_t", "ptrdiff_t", "nullptr_t", "path", "error_code"}


class Gaps(NamedTuple):
    """What a site's indexes are known to lack."""

    kinds: set[Kind]  # of the compounds whose pages are all needed
    has_search: bool


def settle(catalogue: Catalogue, crawl: PageCrawl, gaps: Gaps) -> None:
    """Read pages until none is left that could tell more."""
    indexed = catalogue.mentions()
    known = indexed
    while pages := _Questions(known, crawl.asked, gaps).pages():
        crawl.read(pages)
        known = overlay(indexed, crawl.pages, Report())


class _Questions:
    def __init__(self, known: list[Mention], asked: set[str], gaps: Gaps) -> None:
        self._known = known
        self._asked = asked
        self._gaps = gaps
        self._compounds = [mention for mention in known if mention.address and "#" not in mention.address]
        self._by_path = {scope.path: scope for scope in of_kind(self._compounds, *SCOPES)}
        self._by_stem = {page_names.stem_of(compound.address): compound for compound in self._compounds}

    def pages(self) -> set[str]:
        wanted = of_kind(self._compounds, *self._gaps.kinds) + self._language_witnesses()
        for doubtful in self._doubtful():
            wanted += self._unread_homes(doubtful)[:1]
        pages = {compound.address for compound in wanted} - self._asked
        if not pages and any(not record.scope for record in of_kind(self._compounds, Kind.RECORD)):
            # A title may be translated, but a file's summary tells a class from a struct in any language.
            pages = {file.address for file in of_kind(self._compounds, Kind.FILE)} - self._asked
        return pages

    def _unread_homes(self, mention: Mention) -> list[Mention]:
        """Its scope comes first, because one namespace's page covers many groups and classes."""
        scope = self._by_path.get(mention.scope)
        if scope and scope.kind in RECORDS and mention.kind is Kind.RECORD:
            scope = None  # that saves no request, and its own page tells more
        homes = (scope, self._by_stem.get(page_names.stem_of(mention.address)))
        return [home for home in homes if home and home.address not in self._asked]

    def _doubtful(self) -> Iterator[Mention]:
        yield from of_kind(self._known, Kind.RECORD, Kind.MEMBER, Kind.FRIEND)
        functions = of_kind(self._known, *FUNCTIONS)
        bare = [function for function in functions if function.parameters is None]
        if self._gaps.has_search:
            yield from overloads_without_parameters(functions)
            types = {type_.name for type_ in of_kind(self._known, *RECORDS, Kind.TYPEDEF) if not type_.name.islower()}
            yield from (function for function in bare if _is_cut_name(function.path, types))
        else:
            yield from bare  # the lists show one link for all overloads
            yield from self._enums_without_values()

    def _enums_without_values(self) -> list[Mention]:
        """The lists leave out the values of an ``enum class``."""
        values = of_kind(self._known, *ENUMERATORS)
        with_values = {anchors.enum_hash(anchor_of(value.address)) for value in values}
        enums = [enum for enum in of_kind(self._known, Kind.ENUM) if "#" in enum.address]
        return [enum for enum in enums if anchors.hash_of(enum.address) not in with_values]

    def _language_witnesses(self) -> list[Mention]:
        """A page with functions for each outermost namespace whose names alone could be Python's."""
        witnesses: dict[str, Mention] = {}
        decided = set()
        for mention in self._known:
            if mention.kind in (Kind.STRUCT, Kind.TYPEDEF, Kind.ENUM) or mention.name.startswith(("~", "operator")):
                decided.add(mention.path[0])
            elif mention.kind is Kind.FUNCTION and (owner := self._by_path.get(mention.scope)):
                outermost = self._by_path.get(mention.path[:1])
                if outermost is None or outermost.kind is Kind.NAMESPACE:
                    witnesses.setdefault(mention.path[0], owner)
        return [owner for name, owner in witnesses.items() if name not in decided]


def _is_cut_name(path: Path, types: set[str]) -> bool:
    """Whether the search index may have cut ``operator std::string`` to ``string``, or put part in lower case."""
    name = path[-1]
    if name.startswith("operator"):
        return "::" in name
    is_type = name[-1:] in ">*&" or name in types or name in _STANDARD_TYPES
    return is_type and len(path) > 1 and not is_constructor(path)
