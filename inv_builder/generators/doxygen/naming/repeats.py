"""Finding the entries that document one thing under a second name.

Newer versions of Doxygen copy what a using-declaration brings into a namespace. The copy keeps the original's anchor,
but it lacks a function's other overloads and an enum's values. A typedef may repeat a name in the same way.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from inv_builder.core.addresses import anchor_of, page_of, with_anchor
from inv_builder.core.model import ENUMERATORS, RECORDS, Kind, NamePath, of_kind
from inv_builder.generators.doxygen.model import anchors
from inv_builder.generators.doxygen.model.mentions import Mention
from inv_builder.spelling.inheritance import ancestors
from inv_builder.spelling.names import is_constructor, without_arguments

_COPIED_MEMBERS = (Kind.FUNCTION, Kind.VARIABLE, Kind.TYPEDEF, Kind.ENUM)


class Copy(NamedTuple):
    """An entry that repeats another."""

    copy: Mention
    original: Mention


def using_copies(mentions: list[Mention], bases: Mapping[NamePath, list[NamePath]]) -> list[Copy]:
    """Return the members and classes that a using-declaration has copied from one namespace into another."""
    members = of_kind(mentions, *_COPIED_MEMBERS)
    members = [member for member in members if member.is_member and not member.is_second_name]
    groups = _same_in_several_namespaces(mentions, members, bases)
    if not groups or not any(map(_is_hashed_with_scope, members)):
        return []  # with HIDE_SCOPE_NAMES, namesakes that have nothing to do with each other share an anchor

    sizes = Counter(mention.scope if mention.kind in ENUMERATORS else mention.path for mention in mentions)

    def fullness(mention: Mention) -> tuple[int, bool, int]:
        return sizes[mention.path], bool(bases.get(mention.path)), len(mention.path)

    copies = []
    for group in groups:
        original = max(group, key=fullness)  # a copy may lack overloads, an enum's values or a class's bases
        copies += [Copy(mention, original) for mention in group if mention.address != original.address]
    return copies


def _same_in_several_namespaces(
    mentions: list[Mention], members: list[Mention], bases: Mapping[NamePath, list[NamePath]]
) -> list[list[Mention]]:
    """Return the groups of members with one hash, and those of classes whose members have the same hashes."""
    namespaces = {namespace.path for namespace in of_kind(mentions, Kind.NAMESPACE)}
    namespaces.add(())
    in_namespaces = [member for member in members if member.scope in namespaces]
    groups = _alike((anchors.hash_of(member.address), member) for member in in_namespaces)

    classes = [record for record in of_kind(mentions, *RECORDS) if record.scope in namespaces]
    uses = Counter(record.name for record in classes)
    namesakes = []
    for record in classes:
        if uses[record.name] > 1 and not _derives_from_namesake(record.path, bases):
            namesakes.append(record)
    return groups + _alike(_by_their_members(namesakes, members))


def _derives_from_namesake(record: NamePath, bases: Mapping[NamePath, list[NamePath]]) -> bool:
    return any(base[-1] == record[-1] for base in ancestors(record, bases))


def _alike(keyed: Iterable[tuple[str, Mention]]) -> list[list[Mention]]:
    """Return the groups of things that share a key and a name, and differ in their scopes and their addresses."""
    groups: dict[str, list[Mention]] = {}
    for key, mention in keyed:
        groups.setdefault(key + mention.name, []).append(mention)
    return [group for group in groups.values() if len(group) > 1 and _are_apart(group)]


def _are_apart(group: list[Mention]) -> bool:
    names = {mention.path for mention in group}
    addresses = {mention.address for mention in group}
    return len(names) > 1 and len(addresses) > 1


def _by_their_members(classes: list[Mention], members: list[Mention]) -> Iterator[tuple[str, Mention]]:
    """Yield each class after the hashes of its members, because a class has no hash of its own."""
    hashes: dict[NamePath, set[str]] = {record.path: set() for record in classes}
    for member in members:
        if member.scope in hashes and not member.outside:
            hashes[member.scope].add(anchors.hash_of(member.address))
    for record in classes:
        if hashes[record.path]:
            yield "".join(sorted(hashes[record.path])), record


def _is_hashed_with_scope(member: Mention) -> bool:
    """Tell whether this member shows that the site's anchors depend on scopes."""
    if member.is_declared_with_scope:
        return True
    definition = f"{member.type} {'::'.join(member.path)}".lstrip()
    hashed_text = definition + member.name + (member.parameters or "")
    return bool(member.scope) and anchors.is_hash_of(hashed_text, member.address)


def missing_overloads(copies: list[Copy], mentions: list[Mention]) -> list[Mention]:
    """Return the overloads that a using-declaration brings in beside the one that Doxygen copied.

    ``using geo::blur`` brings in ``blur(int)`` and ``blur(float)``, and Doxygen shows only one of them there.
    """
    second_names: dict[NamePath, list[Copy]] = {}
    for pair in copies:
        if pair.original.kind is Kind.FUNCTION:
            second_names.setdefault(pair.original.path, []).append(pair)
    overloads = []
    for function in of_kind(mentions, Kind.FUNCTION):
        for copy, original in second_names.get(function.path, ()):
            if function.address != original.address:
                overloads.append(replace(function, path=copy.path, is_second_name=True))
    return overloads


def with_inherited_constructors(
    mentions: list[Mention], bases: Mapping[NamePath, list[NamePath]], is_dead: Callable[[str], bool] | None
) -> list[Mention]:
    """Give a class the constructors that ``using Base::Base`` brings in. Doxygen lists them under the base's name."""
    names = {(derived, without_arguments(base[-1])): base for derived, own in bases.items() for base in own}
    base_names = {name for _, name in names}
    functions = [each for each in of_kind(mentions, Kind.FUNCTION) if each.path[-1] in base_names]
    copies = {each for each in functions if (each.scope, each.name) in names and not is_constructor(each.path)}
    if not copies:
        return mentions
    originals = {(each.scope, anchors.hash_of(each.address)): each.address for each in functions}
    pages = {record.path: page_of(record.address) for record in of_kind(mentions, *RECORDS)}
    constructors = []
    for copy in filter(copies.__contains__, functions):
        base = names[copy.scope, copy.name]
        address = originals.get((base, anchors.hash_of(copy.address)), copy.address)
        if address == copy.address and base in pages and is_dead:  # the base's page may not have been read yet
            on_its_page = with_anchor(pages[base], anchor_of(copy.address))
            address = copy.address if is_dead(on_its_page) else on_its_page
        path = (*copy.scope, without_arguments(copy.scope[-1]))
        constructors.append(replace(copy, path=path, address=address, is_second_name=True))
    return [mention for mention in mentions if mention not in copies] + constructors


def re_exports(mentions: list[Mention], targets: Mapping[NamePath, NamePath]) -> Iterator[Copy]:
    """Yield the typedefs that repeat a name in another scope, as ``using Sieve = detail::Sieve`` does.

    Two typedefs with one name and one target, each in a namespace, are one thing too.
    """
    types: dict[NamePath, Mention] = {}
    for type_ in of_kind(mentions, *RECORDS, Kind.ENUM, Kind.TYPEDEF):
        types.setdefault(type_.path, type_)
    firsts: dict[tuple[str, NamePath], Mention] = {}
    for typedef in of_kind(mentions, Kind.TYPEDEF):
        target = types.get(targets.get(typedef.path, ()))
        if target is None or "<" in typedef.target or "const" in typedef.target.split():
            continue
        if target.name == typedef.name:
            original = target
        elif typedef.scope in types:
            continue  # the size_type of one class is not that of another, though both stand for size_t
        else:
            original = firsts.setdefault((typedef.name, target.path), typedef)
        if original.address != typedef.address:
            yield Copy(typedef, original)
