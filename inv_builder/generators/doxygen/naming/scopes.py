"""Putting each declaration in its true scope, once."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from inv_builder.core.addresses import anchor_of, page_of
from inv_builder.core.model import LABELS, MEMBERS, RECORDS, SCOPES, Kind, NamePath, Text, of_kind
from inv_builder.core.report import Report
from inv_builder.generators.doxygen.model.mentions import Mention
from inv_builder.spelling.inheritance import Hierarchy, ancestors, resolve_base
from inv_builder.spelling.names import is_operator, primary_template, split_name, without_arguments
from inv_builder.spelling.types import FUNDAMENTAL

# @12, [union].__unnamed0__, and the start of [struct].pos
_ANONYMOUS = re.compile(r"@\w*|\[(?:struct|union|class)\]\.?(?:__unnamed\d*__)?|__unnamed\d*__")

_NO_PARAMETERS = {*FUNDAMENTAL, "true", "false", "wchar_t"}

_NEVER_LINKED = {Kind.INLINE, Kind.DIRECTORY}

_AddressAndName = tuple[str, str]


def linkable(mentions: list[Mention], report: Report) -> list[Mention]:
    """Return the mentions that have a name and an address. What an unnamed thing holds goes to the scope around it."""
    named = []
    fields = []
    for mention in _with_known_friends(mentions):
        if mention.kind in _NEVER_LINKED:
            continue
        full_name = "".join(mention.path)
        may_be_anonymous = "@" in full_name or "]." in full_name or "{" in full_name or "__unnamed" in full_name
        if not mention.address or not full_name:
            report.skip("a name that has no page")
        elif not all(mention.path) and mention.kind in MEMBERS and not mention.outside:
            report.skip("a member of an unnamed type whose owner the page does not show")
        elif not may_be_anonymous or mention.kind in LABELS:
            named.append(mention)
        elif "anonymous_namespace{" in full_name:
            report.skip("a name in an anonymous namespace")
        elif _ANONYMOUS.fullmatch(mention.name):
            report.skip("an entry that has no name")
        elif mention.name.startswith("["):  # an unnamed struct, which has the comment of the field that it is for
            path = _without_anonymous_scopes(mention.path)
            fields.append(Mention(path, Kind.VARIABLE, mention.address, is_second_name=True))
        else:
            named.append(replace(mention, path=_without_anonymous_scopes(mention.path)))
    if not fields:
        return named
    documented = {mention.path for mention in named if mention.text is not Text.BARE}
    return named + [field for field in fields if field.path not in documented]


def _with_known_friends(mentions: list[Mention]) -> list[Mention]:
    if not of_kind(mentions, Kind.FRIEND):
        return mentions
    class_names = {mention.name for mention in of_kind(mentions, *RECORDS)}
    known = []
    for mention in mentions:
        if mention.kind is Kind.FRIEND:
            mention = replace(mention, kind=_kind_of_friend(mention.name, class_names))
        known.append(mention)
    return known


def _kind_of_friend(name: str, class_names: set[str]) -> Kind:
    if name in class_names:
        return Kind.FRIEND_CLASS
    if is_operator(name):
        return Kind.FRIEND_FUNCTION
    return Kind.MEMBER


def _without_anonymous_scopes(path: NamePath) -> NamePath:
    named = []
    for part in path:
        if part.startswith(("@", "[", "__unnamed")):
            part = _ANONYMOUS.sub("", part)
        if part:
            named.append(part)
    return tuple(named)


def without_bare_repeats(mentions: list[Mention]) -> list[Mention]:
    """Drop the ``area`` that a file lists at the address of ``geo::area``. Such repeats are half of a tag file."""
    bare_names = {}  # of the members of scopes, by their addresses
    for member in mentions:
        if not member.unscoped and member.kind in MEMBERS:
            bare_names[member.address] = member.path[-1:]
    kept = []
    for mention in mentions:
        if not mention.unscoped or bare_names.get(mention.address) != mention.path:
            kept.append(mention)
    return kept


def without_template_parameters(mentions: list[Mention]) -> list[Mention]:
    """Turn ``Crate<T,N>::Lid::open`` into ``Crate::Lid::open``. Only a specialisation has arguments in its name."""
    classes = {record.path: record for record in of_kind(mentions, *RECORDS)}
    result = []
    for mention in mentions:
        scope = mention.path[:-1]
        if scope and scope not in classes and "<" in "".join(scope) and mention.kind not in LABELS:
            mention = replace(mention, path=(*_true_scope(scope, classes), mention.name))
        result.append(mention)
    return result


def _true_scope(written: NamePath, classes: dict[NamePath, Mention]) -> NamePath:
    scope: NamePath = ()
    for name in written:
        primary = (*scope, without_arguments(name))
        if (*scope, name) not in classes and _has_only_parameters(name, classes.get(primary)):
            scope = primary
        else:
            scope = (*scope, name)
    return scope


def _has_only_parameters(name: str, primary: Mention | None) -> bool:
    """Tell whether the arguments in a name are only the parameters of its template."""
    in_brackets = name.partition("<")[2].removesuffix(">")
    arguments = in_brackets.replace("...", "").split(",")
    if primary and primary.template and all(primary.template):
        return tuple(arguments) == primary.template[-len(arguments) :]
    return all(argument.isidentifier() and argument not in _NO_PARAMETERS for argument in arguments)


def bases_of(mentions: list[Mention]) -> dict[NamePath, list[NamePath]]:
    """Return each class's bases by their full names."""
    classes = {mention.path for mention in of_kind(mentions, *RECORDS)}
    bases: dict[NamePath, list[NamePath]] = {}
    for mention in mentions:
        for written in mention.bases:
            base = resolve_base(split_name(written, dots=True), mention.path, classes)
            if base != mention.path and base not in bases.setdefault(mention.path, []):
                bases[mention.path].append(base)
    return bases


def without_copies(mentions: list[Mention], bases: dict[NamePath, list[NamePath]]) -> list[Mention]:
    """Drop the members that a file or a group repeats, and those that a class repeats from its bases."""
    compounds = [mention for mention in mentions if mention.kind not in MEMBERS]
    members = of_kind(mentions, *MEMBERS)
    # Scopes give the order, because a file lists overloads in an order of its own.
    scoped = list(dict.fromkeys(member for member in members if not member.unscoped))
    unscoped = [member for member in members if member.unscoped]
    return compounds + _originals(scoped, bases) + list(_unclaimed(unscoped, scoped, compounds))


def _originals(members: list[Mention], bases: dict[NamePath, list[NamePath]]) -> list[Mention]:
    """Leave out the members that a class lists at the address of a base's, or of its primary template's."""
    listings = Counter(member.address for member in members)
    claimants: dict[_AddressAndName, set[NamePath]] = {}
    for member in members:
        if listings[member.address] > 1:
            entry = (member.address, member.name)
            claimants.setdefault(entry, set()).add(member.scope)

    hierarchy = Hierarchy(bases)
    copies: set[tuple[str, NamePath]] = set()
    for (address, name), scopes in claimants.items():
        for scope in scopes:
            if len(scopes) > 1 and _repeats(scope, scopes, hierarchy):
                copies.add((address, (*scope, name)))
    if not copies:
        return members
    return [member for member in members if (member.address, member.path) not in copies]


def _repeats(scope: NamePath, claimants: set[NamePath], hierarchy: Hierarchy[NamePath]) -> bool:
    """Tell whether a scope lists a member because it specialises another that lists it, or derives from one."""
    if "<" in "".join(scope):
        for depth in range(1, len(scope) + 1):
            primary = primary_template(scope[:depth])
            if primary != scope[:depth] and primary in claimants:
                return True
    if scope not in hierarchy.bases:
        return False
    bases = (base for base in ancestors(scope, hierarchy.bases) if base in claimants)
    return any(not hierarchy.derives(base, scope) for base in bases)  # which it does only in a cycle


def _unclaimed(unscoped: list[Mention], scoped: list[Mention], compounds: list[Mention]) -> Iterator[Mention]:
    """Yield the members that only files and groups list, each under the fullest name that they give."""
    fullest: dict[_AddressAndName, Mention] = {}
    for member in unscoped:
        place = (member.address, member.name)
        if place not in fullest or len(member.path) > len(fullest[place].path):
            fullest[place] = member
    names = {name for _, name in fullest}
    namesakes = [member for member in scoped if member.path[-1] in names]
    claimed = {(anchor_of(member.address), member.name) for member in namesakes}
    scope_of_page = {compound.address: compound.path for compound in of_kind(compounds, *SCOPES)}
    for member in fullest.values():
        if (anchor_of(member.address), member.name) in claimed:
            continue
        if scope := scope_of_page.get(page_of(member.address)):
            member = replace(member, path=(*scope, member.name))
        yield member


def inline_aliases(path: NamePath, inline: set[NamePath]) -> Iterator[NamePath]:
    """Yield the name without each of its inline namespaces in turn: ``geo::Inl`` for ``geo::v1::Inl``."""
    for depth in range(1, len(path)):
        if path[:depth] in inline:
            yield path[: depth - 1] + path[depth:]


def without_inline_namespaces(mentions: list[Mention], inline: set[NamePath]) -> list[Mention]:
    """Return the further names that leave out one inline namespace. The lookup is told where two of them nest."""
    if not inline:
        return []
    aliases = []
    inline_names = {namespace[-1] for namespace in inline}
    for mention in mentions:
        if not inline_names.isdisjoint(mention.path) and mention.kind not in LABELS:
            aliases += [replace(mention, path=alias) for alias in inline_aliases(mention.path, inline)]
    for namespace in of_kind(mentions, Kind.NAMESPACE):
        if namespace.path in inline and namespace.scope in inline:
            aliases.append(replace(namespace, kind=Kind.INLINE))
    return aliases
