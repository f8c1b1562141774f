"""Friends and related functions, which a class lists though they are *non-members*.

Doxygen calls one ``geo::Shape::swap``, and its true name is ``geo::swap``. It gets a row under both.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from inv_builder.core.model import ENUMERATORS, FUNCTIONS, RECORDS, SCOPES, Kind, NamePath, of_kind
from inv_builder.generators.doxygen.model import anchors
from inv_builder.generators.doxygen.model.mentions import Mention
from inv_builder.generators.doxygen.naming.repeats import Copy
from inv_builder.spelling.names import ends_with, primary_template, with_outer_scopes
from inv_builder.spelling.parameters import could_be_same, normalise, unscoped_words

_NEVER_RENAMED = {Kind.FRIEND_CLASS, Kind.MACRO, *ENUMERATORS}  # a macro has no scope, and a value follows its enum


def marked(mentions: list[Mention]) -> list[Mention]:
    """Mark the non-members. What a file lists as well as a class is one, because a file lists no true members."""
    classes = {record.path for record in of_kind(mentions, *RECORDS)}
    in_files: set[str] = set()
    for file in of_kind(mentions, Kind.FILE):
        in_files.update(file.members)
    stated = _full_names_in_files(mentions, classes)
    result = []
    for mention in mentions:
        is_in_file = mention.address in in_files and not mention.is_second_name
        is_non_member = (mention.outside or is_in_file) and not mention.unscoped
        if is_non_member and mention.scope in classes and mention.is_member:
            outside = stated.get(mention.address) or mention.outside or (mention.name,)
            mention = replace(mention, outside=outside)
        result.append(mention)
    return result


def _full_names_in_files(mentions: list[Mention], classes: set[NamePath]) -> dict[str, NamePath]:
    """Return the names that files and groups write with a namespace, by their addresses."""
    names = {}
    for member in mentions:
        if member.unscoped and member.scope and primary_template(member.scope) not in classes:
            names[member.address] = member.path
    return names


def free_names(mentions: list[Mention]) -> tuple[list[Mention], list[Copy]]:
    """Return the non-members under their true names, and apart from those the ones that a namespace documents too."""
    scopes = TrueNames(mentions)
    claims: dict[NamePath, list[Mention]] = {}
    for mention in mentions:
        if mention.outside and mention.kind not in _NEVER_RENAMED and (path := scopes.free_path(mention)):
            claims.setdefault(path, []).append(mention)
    declared: dict[NamePath, list[Mention]] = {}
    for mention in mentions:
        if mention.path in claims and not mention.outside:
            declared.setdefault(mention.path, []).append(mention)

    free = []
    copies = []
    for path, claimants in claims.items():
        contested = _contested(claimants)
        for claimant, original in _with_originals(claimants, declared.get(path, [])):
            if original is None and _parameters(claimant) not in contested:
                kind = Kind.FUNCTION if claimant.kind in FUNCTIONS else claimant.kind
                free_name = replace(claimant, path=path, kind=kind, outside=(), is_second_name=True)
                free.append(free_name)
            elif original and original.address != claimant.address:
                copies.append(Copy(claimant, original))
    return free, copies


class TrueNames:
    """Tells the name that a non-member has outside its class."""

    def __init__(self, mentions: list[Mention]) -> None:
        scopes = of_kind(mentions, *SCOPES)
        self._classes = {primary_template(record.path) for record in of_kind(scopes, *RECORDS)}
        self._namespaces = {namespace.path for namespace in of_kind(scopes, Kind.NAMESPACE)}
        for around in set(map(self._namespace_around, self._classes)):
            self._namespaces.update(with_outer_scopes(around))

    def _namespace_around(self, record: NamePath) -> NamePath:
        for depth in range(1, len(record)):
            if primary_template(record[:depth]) in self._classes or "<" in record[depth - 1]:
                return record[: depth - 1]
        return record[:-1]

    def of(self, non_member: Mention) -> NamePath:
        """Return a non-member's name outside its class, or else its name as written."""
        return self.free_path(non_member) or non_member.outside

    def free_path(self, non_member: Mention) -> NamePath | None:
        """Return a non-member's name in the namespace that it states, or else in that of its class.

        A friend that is a member of another class has no such name.
        """
        around = self._namespace_around(non_member.scope)
        *qualifier, name = non_member.outside
        if not qualifier or ends_with(primary_template(non_member.scope), primary_template(tuple(qualifier))):
            return (*around, name)
        if not qualifier[0]:
            around = ()  # ::name
            qualifier.pop(0)
        for depth in range(len(around), -1, -1):
            scope = (*around[:depth], *qualifier)
            if not scope or scope in self._namespaces:
                return (*scope, name)
        if non_member.kind is Kind.FRIEND_FUNCTION:
            return None
        return non_member.outside  # in a namespace that has no page


def _with_originals(claimants: list[Mention], declared: list[Mention]) -> Iterator[tuple[Mention, Mention | None]]:
    """Yield each non-member with the entry that its namespace has for the same declaration, if it has one."""
    by_hash = {anchors.hash_of(mention.address): mention for mention in declared}
    by_words: dict[tuple[str, ...], list[Mention]] = {}
    for mention in declared:
        by_words.setdefault(unscoped_words(_parameters(mention)), []).append(mention)
    for claimant in claimants:
        parameters = _parameters(claimant)
        alike = by_words.get(unscoped_words(parameters), ())
        same = (mention for mention in alike if could_be_same(parameters, _parameters(mention)))
        yield claimant, by_hash.get(anchors.hash_of(claimant.address)) or next(same, None)


def _contested(claimants: list[Mention]) -> set[str]:
    """Return the parameter lists that related functions of several classes share, such as ``make()``."""
    by_parameters: dict[str, list[Mention]] = {}
    for claimant in claimants:
        by_parameters.setdefault(_parameters(claimant), []).append(claimant)
    return {parameters for parameters, alike in by_parameters.items() if _are_of_several_classes(alike)}


def _are_of_several_classes(alike: list[Mention]) -> bool:
    """Tell whether these are different functions of different classes, and not one friend that they share."""
    identities = {anchors.hash_of(claimant.address) for claimant in alike}
    return len(identities) > 1 and len({claimant.scope for claimant in alike}) > 1


def _parameters(mention: Mention) -> str:
    return normalise(mention.parameters or "")
