"""Settling from compounds' own pages what a site's indexes leave open: kinds, overloads and ``enum class`` values."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from inv_builder.core.addresses import anchor_of, page_of
from inv_builder.core.model import ENUMERATORS, FUNCTIONS, RECORDS, SCOPES, Kind, Path, of_kind
from inv_builder.generators.doxygen import anchors, compound_page, members_page, page_names
from inv_builder.generators.doxygen.catalogue import Catalogue
from inv_builder.generators.doxygen.reader import Context, Mention
from inv_builder.sources.base import Document, Source
from inv_builder.spelling.names import is_constructor

_MEMBER_ID = re.compile(r"""=["']?([0-9a-g]{32,})""")
_STANDARD_TYPES = {"string", "wstring", "string_view", "size_t", "ptrdiff_t", "nullptr_t", "path", "error_code"}


class Gaps(NamedTuple):
    """What a site's indexes are known to lack."""

    kinds: set[Kind]  # of the compounds whose own pages are all needed
    class_members: bool
    has_search: bool


def settle(source: Source, seen: Catalogue, context: Context, gaps: Gaps) -> set[str]:
    """Read pages until none is left that could tell more. Returns those that are missing."""
    asked: set[str] = set()
    missing: set[str] = set()
    ids: dict[str, set[str]] = {}
    while plan := _plan(seen, gaps, asked):
        asked |= plan.keys()
        source.prefetch(plan)
        for path, compound in plan.items():
            text = source.text(path)
            is_own_page = path == compound.address
            if text is None:
                missing |= {path} if is_own_page else set()
                continue
            page = Document(text, path, source.name(path))
            if is_own_page:
                seen.add(compound_page.read(page, context, compound), in_order=True)
                ids[path] = set(_MEMBER_ID.findall(text))
            elif members := list(members_page.read(page, context, compound.address)):
                seen.add(members, in_order=True)
                asked.add(_settled(compound))
            context.report.used((compound_page if is_own_page else members_page).READER.title)
    for concept in of_kind(seen.by_address.values(), Kind.CONCEPT):
        if concept.address in missing:  # the lists link to undocumented ones too
            missing.remove(concept.address)
            del seen.by_address[concept.address]
            context.report.skip("has no page")
    # The indexes have a few dead links, and a page that was read anyway shows which.
    for address in list(seen.by_address):
        path, _, anchor = address.partition("#")
        is_absent = path in ids and anchor not in ids[path] and anchors.is_member(anchor)
        if is_absent and not (anchor.startswith("ga") and anchors.enum_hash(anchor)):  # those can be repaired
            del seen.by_address[address]
            context.report.skip("dead: the anchor is not on its page")
    return missing


def _settled(compound: Mention) -> str:
    """Stands in the asked pages for a class whose list of members has been read."""
    return f"{compound.address}#members"


def _plan(seen: Catalogue, gaps: Gaps, asked: set[str]) -> dict[str, Mention]:
    """The next pages to read, each with the compound that it describes."""
    compounds = [symbol for symbol in seen.by_address.values() if "#" not in symbol.address]
    by_path = {symbol.path: symbol for symbol in compounds if symbol.kind in SCOPES}
    by_stem = {page_names.stem_of(symbol.address): symbol for symbol in compounds}

    def homes(member: Mention) -> list[Mention]:
        # One namespace's page covers many groups.
        found = (by_path.get(member.path[:-1]), by_stem.get(page_names.stem_of(member.address)))
        return [compound for compound in found if compound and compound.address not in asked]

    own = [compound for compound in compounds if compound.kind in gaps.kinds]
    own += [home for symbol in _need_a_page(seen, gaps.has_search) for home in homes(symbol)[:1]]
    own += _language_witnesses(seen, by_path)
    if not any(compound.address not in asked for compound in own) and any(
        symbol.kind is Kind.RECORD and len(symbol.path) == 1 for symbol in compounds
    ):
        own += [compound for compound in compounds if compound.kind is Kind.FILE]  # titles are translated
    plan = {compound.address: compound for compound in own if compound.address not in asked}

    symbols = seen.by_address.values()
    bare = [function for function in of_kind(symbols, *FUNCTIONS) if function.parameters is None]
    if gaps.has_search:  # else any function may hide overloads, for which the lists show one link
        types = {
            symbol.path[-1] for symbol in of_kind(symbols, *RECORDS, Kind.TYPEDEF) if not symbol.path[-1].islower()
        }
        bare = [function for function in bare if _is_cut_name(function.path, types)]
    unsure = of_kind(symbols, Kind.MEMBER, Kind.FRIEND) + bare
    doubts = {(s.path[:-1], page_of(s.address), s.kind): s for s in unsure + seen.unsettled_overloads()}
    questions = [(home, member.kind) for member in doubts.values() for home in homes(member)[:1]]
    unread = (compound for compound in of_kind(compounds, Kind.CLASS) if compound.address not in asked)
    questions += [(compound, Kind.MEMBER) for compound in unread if gaps.class_members]
    for home, kind in questions:
        members = _members_page(home)
        if members and members not in asked and home.address not in plan:
            plan[members] = home
        elif _settled(home) not in asked or kind is Kind.FRIEND:
            plan[home.address] = home
    return plan


def _need_a_page(seen: Catalogue, has_search: bool) -> Iterator[Mention]:
    """The symbols about which a class's list of members says nothing."""
    symbols = seen.by_address.values()
    yield from of_kind(symbols, Kind.RECORD)
    if not has_search:
        plain = {anchors.enum_hash(anchor_of(symbol.address)) for symbol in symbols if symbol.kind in ENUMERATORS}
        yield from (
            s for s in of_kind(symbols, Kind.ENUM) if "#" in s.address and anchors.hash_of(s.address) not in plain
        )


def _language_witnesses(seen: Catalogue, by_path: dict[Path, Mention]) -> list[Mention]:
    """A page with functions for each outermost namespace whose names alone could be Python's."""
    witnesses: dict[str, Mention] = {}
    decided = set()
    for symbol in seen.by_address.values():
        if symbol.path[0] in decided:
            continue
        if symbol.kind in (Kind.STRUCT, Kind.TYPEDEF, Kind.ENUM) or symbol.path[-1].startswith(("~", "operator")):
            decided.add(symbol.path[0])
        elif symbol.kind is Kind.FUNCTION and (owner := by_path.get(symbol.path[:-1])):
            outermost = by_path.get(symbol.path[:1])
            if outermost is None or outermost.kind is Kind.NAMESPACE:
                witnesses.setdefault(symbol.path[0], owner)
    return [owner for name, owner in witnesses.items() if name not in decided]


def _is_cut_name(path: Path, types: set[str]) -> bool:
    """Whether the search index may have cut ``operator std::string`` to ``string``, or put part in lower case."""
    name = path[-1]
    if name.startswith("operator"):
        return "::" in name
    is_type = name[-1:] in ">*&" or name in types or name in _STANDARD_TYPES
    return is_type and len(path) > 1 and not is_constructor(path)


def _members_page(compound: Mention) -> str | None:
    """It is a third the size of the class's page, but only that page links to it unless it lies right beside it."""
    page = page_of(compound.address)
    stem = page_names.stem_of(page)
    if compound.kind not in RECORDS or "/" in page or not page_names.is_spelled_out(f"{stem}-members"):
        return None
    return page.replace(stem, f"{stem}-members", 1)
