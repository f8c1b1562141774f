"""Turning the mentions into one final symbol for each name of each thing."""

import re
from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from inv_builder.core.addresses import anchor_of, page_of
from inv_builder.core.model import FRIENDS, FUNCTIONS, LABELS, Kind, NamePath, Symbol, Text, of_kind
from inv_builder.core.report import DEAD, Report
from inv_builder.generators.doxygen.model import anchors
from inv_builder.generators.doxygen.model.mentions import Mention
from inv_builder.generators.doxygen.naming import (
    friends,
    marks,
    misreadings,
    namesakes,
    repeats,
    scopes,
    typedefs,
)
from inv_builder.generators.doxygen.naming.enumerators import is_movable, under_their_enums
from inv_builder.generators.doxygen.naming.languages import Languages

_EXTENSION = re.compile(r"\.\w+$")
_SPECIFIERS = re.compile(r"\b(?:constexpr|inline|virtual|static) ")
_WITHOUT_SCOPE = {*LABELS, Kind.MACRO}

_Test = Callable[[str], bool]  # of an address


def symbols_of(mentions: list[Mention], is_dead: _Test | None, language: str | None, report: Report) -> list[Symbol]:
    """Return the symbols, with real names before further ones. ``is_dead`` is None if no page was read.

    The passes compare names with each other, so they run in three phases: correct the names, then remove what is dead
    or repeated, and only then add further names, which the removal would take for repeats.
    """
    inline = {mention.path for mention in of_kind(mentions, Kind.INLINE)}  # these have no address, and go next
    mentions = _corrected(mentions, report)

    # A class whose page is dead still connects its derived classes to its bases, so those are noted first.
    bases = scopes.bases_of(mentions)
    # Of two copies, the dead one must go before either is chosen. A grouped enum's values may only seem dead.
    mentions = _alive(mentions, is_dead, report, spares=is_movable)
    mentions = scopes.without_copies(mentions, bases)

    mentions = repeats.with_inherited_constructors(mentions, bases, is_dead)
    free_names, copies = friends.free_names(mentions)
    # This gives those values their true addresses, so now they can be tested too.
    mentions = under_their_enums(mentions + free_names)
    mentions = _alive(mentions, is_dead, report, spares=lambda mention: not is_movable(mention))
    brought_in = repeats.using_copies(mentions, bases)
    mentions += repeats.missing_overloads(brought_in, mentions)
    # Last, because every name that was added above can also be written without an inline namespace.
    mentions += scopes.without_inline_namespaces(mentions, inline)
    for path, own_bases in list(bases.items()):
        for alias in scopes.inline_aliases(path, inline):
            bases[alias] = own_bases

    languages = Languages(mentions, language)
    declarations = _SymbolMaker(mentions, bases, copies + brought_in, languages).symbols()
    return declarations + _labels(of_kind(mentions, *LABELS), declarations)


def _corrected(mentions: list[Mention], report: Report) -> list[Mention]:
    """Return the mentions that can be linked to, with the names and the kinds that their source code gives them."""
    mentions = scopes.linkable(mentions, report)
    mentions = scopes.without_bare_repeats(mentions)  # early, only to spare the other passes work
    mentions = marks.without_marks(mentions)
    mentions = scopes.without_template_parameters(mentions)
    # These two ask whether a member's scope is a class, which needs the final spelling of both.
    mentions = misreadings.corrected(mentions)
    return friends.marked(mentions)


def _alive(
    mentions: list[Mention], is_dead: _Test | None, report: Report, spares: Callable[[Mention], bool]
) -> list[Mention]:
    """Return the mentions whose addresses are not dead, and count the others. ``spares`` keeps one in any case."""
    if is_dead is None:
        return mentions
    alive = []
    dead = set()
    for mention in mentions:
        if not spares(mention) and is_dead(mention.address):
            dead.add(mention.address)
        else:
            alive.append(mention)
    report.skip(DEAD, len(dead))
    without_anchor = [address for address in dead if not is_dead(page_of(address))]
    if without_anchor:
        members = {member.address for member in mentions if member.is_member}
        lacking = members.intersection(without_anchor)
        report.warn_of_lost_anchors(page_of(min(without_anchor)), len(lacking), len(members))
    return alive


class _SymbolMaker:
    """Makes the symbols of all that is no label."""

    def __init__(
        self,
        mentions: list[Mention],
        bases: dict[NamePath, list[NamePath]],
        copies: list[repeats.Copy],
        languages: Languages,
    ) -> None:
        self._mentions = mentions
        self._bases = bases
        self._languages = languages
        self._targets = typedefs.targets(mentions, bases)
        self._originals: dict[str, Mention] = {}  # by the addresses of their copies
        for copy, original in (*copies, *repeats.re_exports(mentions, self._targets)):
            self._originals[copy.address] = original
        self._true_names = friends.TrueNames(mentions)
        self._conflicts = namesakes.conflicts_in_source_files(mentions)

    def symbols(self) -> list[Symbol]:
        """Return the symbols in their order of preference."""
        macros = of_kind(self._mentions, Kind.MACRO)
        ordered = [replace(macro, path=(macro.name,)) for macro in macros]
        ordered += _by_preference(self._mentions)
        ordered += self._languages.generic_interfaces
        return list(map(self._symbol, namesakes.documented_first(ordered, self._is_c)))

    def _is_c(self, mention: Mention) -> bool:
        return "c" in self._languages.domains(mention)

    def _symbol(self, mention: Mention) -> Symbol:
        path = mention.path
        kind = mention.kind
        address = mention.address
        identity = anchors.hash_of(address)
        shared_name = path if self._conflicts and (address, path) in self._conflicts else ()
        if kind is Kind.MACRO:
            return Symbol(path, kind, address, ("c",), identity, text=mention.text, shared_name=shared_name)

        original = self._originals.get(address)
        if original and mention.text is Text.BARE:
            original = None  # it only borrows the address
        targets: tuple[NamePath, ...] = ()
        if original and kind is Kind.ENUM:
            targets = (original.path,)  # which has the values
        elif mention.target and path in self._targets:
            targets = (self._targets[path],)
        header = mention.header
        written_types = mention.bases
        if kind is Kind.TYPEDEF:
            header = mention.template or None
            written_types = (mention.target,)
        elif path[-1] == "operator->" and mention.type.endswith("*"):
            written_types = (_SPECIFIERS.sub("", mention.type),)

        return Symbol(
            path,
            kind,
            address,
            self._languages.domains(mention),
            identity,
            parameters=mention.parameters,
            bases=tuple(self._bases.get(path, ())) if mention.bases else (),
            targets=targets,
            is_unindexed=mention.is_unindexed or mention.is_second_name,
            written_types=written_types,
            header=header,
            starts_with_value=mention.starts_with_value,
            further_bases=mention.further_bases,
            lineage=mention.lineage,
            true_name=self._true_names.of(mention) if mention.outside else (),
            text=mention.text,
            shared_name=shared_name,
            ignores_case=self._languages.ignores_case(mention),
            original=original.address if original else "",
        )


def _by_preference(mentions: list[Mention]) -> list[Mention]:
    """Order the declarations: a member before a friend or a deleted overload, and a header before a source file."""
    in_sources: set[str] = set()
    for file in of_kind(mentions, Kind.FILE):
        if file.name.endswith(namesakes.SOURCE_FILES):
            in_sources.update([file.address, *file.members])
    first = []
    last = []
    extra = []
    for mention in mentions:
        if mention.kind in _WITHOUT_SCOPE:
            continue
        is_global = len(mention.path) == 1
        is_definition = is_global and (mention.address in in_sources or page_of(mention.address) in in_sources)
        if mention.is_unindexed or mention.is_second_name:
            extra.append(mention)
        elif mention.kind in FRIENDS or is_definition or (mention.parameters or "").endswith("delete"):
            last.append(mention)
        else:
            first.append(mention)
    return first + last + extra


def source_files_for_conflicts(symbols: list[Symbol]) -> Iterator[tuple[NamePath, str]]:
    """Yield each global that a group and another page both have, with the page of each source file.

    Those pages tell which entry is only the definition, and so which one gets the row.
    """
    files = of_kind(symbols, Kind.FILE)
    sources = [file.address for file in files if file.path[-1].endswith(namesakes.SOURCE_FILES)]
    if not sources:
        return
    by_name: dict[NamePath, set[str]] = {}
    for symbol in symbols:
        if len(symbol.path) == 1 and symbol.domains:
            by_name.setdefault(symbol.path, set()).add(symbol.address)
    for path, addresses in by_name.items():
        is_grouped = any(map(anchors.is_grouped, map(anchor_of, addresses)))
        if is_grouped and len(addresses) > 1:
            for source in sources:
                yield path, source


def _labels(mentions: list[Mention], declarations: list[Symbol]) -> list[Symbol]:
    """Return each label once, though a page may repeat its own id as an anchor."""
    distinct: dict[tuple[str, str], Mention] = {}
    for label in sorted(mentions, key=lambda label: (label.is_unindexed, label.address)):
        distinct.setdefault((label.name, page_of(label.address)), label)

    holders = of_kind(mentions, Kind.FILE, Kind.GROUP)
    contents: dict[str, list[str]] = {holder.address: [] for holder in holders}
    for symbol in declarations:
        page = page_of(symbol.address)
        if page in contents:
            contents[page].append(symbol.address)

    return [
        Symbol(
            label.path,
            label.kind,
            label.address,
            is_unindexed=label.is_unindexed,
            title=label.title,
            spare_name=_spare_name(label),
            members=(*label.members, *contents.get(label.address, ())),
        )
        for label in distinct.values()
    ]


def _spare_name(label: Mention) -> str:
    file_name = page_of(label.address).rstrip("/").rpartition("/")[2]
    stem = _EXTENSION.sub("", file_name)
    if label.kind is Kind.SECTION:
        return f"{stem}-{label.name}"
    return stem


def python_symbols(stated: Iterable[tuple[str, str]], declarations: list[Symbol]) -> Iterator[Symbol]:
    """Yield a symbol for each function that the pages give another name in Python. ``stated`` has those names."""
    functions = {function.address: function for function in reversed(of_kind(declarations, *FUNCTIONS))}
    for address, name in stated:
        if address not in functions or not name.isidentifier():
            continue
        *scope, cpp_name = functions[address].path
        is_joined_to_class = bool(scope) and name.startswith(f"{scope[-1]}_")  # the lookup knows ORB_create
        if not is_joined_to_class and not name.endswith(cpp_name):
            yield Symbol((*scope, name), Kind.PYTHON_NAME, address)
