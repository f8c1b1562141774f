"""One mention for each address, from all that a site's indexes say about it."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from inv_builder.core.model import LABELS, MEMBERS, SCOPES, Kind, NamePath, of_kind
from inv_builder.core.report import Report
from inv_builder.generators.doxygen.model.links import is_cut
from inv_builder.generators.doxygen.model.mentions import QUALIFIED, IndexContext, Mention
from inv_builder.generators.doxygen.model.page_names import in_full, stem_of
from inv_builder.spelling.names import is_operator, primary_template

# A kind gives way to one with a lower number, and exact kinds have 0.
_VAGUENESS = {Kind.PAGE: 3, Kind.MEMBER: 2, Kind.RECORD: 1, Kind.FRIEND: 1}


class Catalogue:
    """Joins what the indexes say. The first to name an address is believed, and later ones fill its gaps."""

    def __init__(self) -> None:
        self.by_address: dict[str, Mention] = {}
        self.spelling_of: Callable[[str], str] = lambda address: address  # as the site's links have it
        self._scopes: dict[str, NamePath] = {}  # by the stem of their page
        self._known_scopes: set[NamePath] = set()
        self._inner_classes: set[NamePath] = set()
        self._inline: set[NamePath] = set()

    def context(self, report: Report) -> IndexContext:
        """Return the context for a reader. It is a view of the catalogue's scopes, and grows with them."""
        return IndexContext(report, self._scopes, self._known_scopes)

    def add(self, mentions: Iterable[Mention]) -> None:
        """Add what one index says."""
        members = []
        for mention in mentions:
            if (address := self.spelling_of(mention.address)) is not mention.address:
                mention = replace(mention, address=address)
            if mention.is_member:
                members.append(mention)
            else:
                self._add_compound(mention)
        for member in members:
            self._keep(self._in_scope_of_its_page(member))

    def set_kind(self, address: str, kind: Kind) -> None:
        """Settle the kind of the thing at an address."""
        self.by_address[address] = replace(self.by_address[address], kind=kind)

    def _add_compound(self, mention: Mention) -> None:
        if mention.kind in QUALIFIED:
            mention = replace(mention, path=in_full(mention.path, mention.address))
        kept = self._keep(mention)
        is_scope = kept.kind in SCOPES or kept.kind is Kind.ENUM
        if is_scope and "#" in kept.address:
            self._inner_classes.add(kept.path)
        elif is_scope:
            self._scopes[stem_of(kept.address)] = kept.path
            self._known_scopes.add(kept.path)

    def _in_scope_of_its_page(self, member: Mention) -> Mention:
        owner = self._scopes.get(stem_of(member.address))
        if owner is None:
            return member
        is_inside_owner = member.scope[: len(owner)] == owner
        if is_inside_owner and self._is_inner(member.scope, owner):
            return member
        if member.scope and member.scope == owner[:-1] and not member.unscoped:
            self._inline.add(owner)  # its parent lists the member as its own
        return replace(member, path=(*owner, member.name), unscoped=False)

    def _is_inner(self, scope: NamePath, owner: NamePath) -> bool:
        """Tell whether a scope is the page's own, or that of a class which is documented inside the page."""
        return scope == owner or scope in self._inner_classes

    def _keep(self, new: Mention) -> Mention:
        old = self.by_address.setdefault(new.address, new)
        if old is not new and old != new:
            self.by_address[new.address] = self._combined(old, new)
        return self.by_address[new.address]

    def _combined(self, old: Mention, new: Mention) -> Mention:
        kind = old.kind
        if _VAGUENESS.get(new.kind, 0) < _VAGUENESS.get(old.kind, 0):
            if old.kind is Kind.PAGE and new.kind is not Kind.SECTION:
                return new
            kind = new.kind
        return Mention(
            path=self._better_path(old, new),
            kind=kind,
            address=old.address,
            parameters=old.parameters if new.parameters is None else new.parameters,
            unscoped=old.unscoped and new.unscoped,
            language=old.language or new.language,
            title=old.title or new.title,
            bases=tuple(dict.fromkeys(old.bases + new.bases)),
            instance_bases=old.instance_bases + new.instance_bases,
            members=old.members,
        )

    def _better_path(self, old: Mention, new: Mention) -> NamePath:
        if old.path == new.path:
            return old.path
        path = old.path
        if _is_fuller(new, old):
            path = new.path
        elif not new.unscoped and old.kind not in LABELS and new.kind not in LABELS:
            short, long = sorted((old.path, new.path), key=len)
            if namespace := _only_difference(short, long):
                self._inline.add(namespace)
                path = long
        if new.parameters is not None and is_operator(new.name):
            return (*path[:-1], new.name)  # the search index cuts the names of conversions
        return path

    def mentions(self) -> list[Mention]:
        """Return a mention for each address, and one for each inline namespace that the indexes give away."""
        found = self.by_address.values()
        scopes = {scope.path: scope.kind for scope in of_kind(found, *SCOPES)}
        file_names = {(file.name,) for file in of_kind(found, Kind.FILE)}
        mentions = []
        for mention in found:
            scope = mention.scope
            if scope and scope not in scopes and mention.kind in MEMBERS:
                if scope in file_names:  # a header with no extension looks like a scope
                    mention = replace(mention, path=(mention.name,))
                elif primary_template(scope) in scopes:
                    mention = replace(mention, path=(*primary_template(scope), mention.name))
            mentions.append(mention)
        for path in sorted(self._inline):
            if scopes.get(path, Kind.NAMESPACE) is Kind.NAMESPACE:
                mentions.append(Mention(path, Kind.INLINE, ""))
        return mentions


def _is_fuller(new: Mention, old: Mention) -> bool:
    if new.unscoped:
        return old.unscoped and len(new.path) > len(old.path)
    return old.unscoped or (is_cut(old.path) and not is_cut(new.path))


def _only_difference(short: NamePath, long: NamePath) -> NamePath | None:
    """Return the one namespace that the shorter of two names leaves out."""
    # Not the outermost one: under HIDE_SCOPE_NAMES any name may lack that.
    for position in range(1, len(long) - 1):
        if long[:position] + long[position + 1 :] == short:
            return long[: position + 1]
    return None
