"""The members that pages document, each in the scope of the page that lists it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from inv_builder.core.addresses import anchor_of, page_of
from inv_builder.core.model import FRIENDS, RECORDS, Kind, NamePath, Text, of_kind
from inv_builder.core.report import Report
from inv_builder.generators.doxygen.merge.subjects import Subjects
from inv_builder.generators.doxygen.model import anchors, declarations, page_names
from inv_builder.generators.doxygen.model.declarations import NO_MARKS, Mark, Marks
from inv_builder.generators.doxygen.model.mentions import QUALIFIED, Mention
from inv_builder.generators.doxygen.pages.compound import Body, CompoundPage
from inv_builder.spelling.inheritance import ancestors
from inv_builder.spelling.names import ends_with, outer_scopes


class _Owned(NamedTuple):
    """What a page says about a compound, with that compound."""

    body: Body
    owner: Mention


class PageMembers:
    """Gives the members on the pages their full names and their exact kinds."""

    def __init__(
        self, indexed: list[Mention], subjects: Subjects, pages: Mapping[str, CompoundPage], report: Report
    ) -> None:
        self._pages = pages
        self._indexed: dict[str, Mention] = {}  # the fullest name for each address
        for member in sorted(indexed, key=_fullest_first):
            self._indexed.setdefault(member.address, member)
        compounds = subjects.indexed | subjects.by_address
        self._by_stem: dict[str, Mention] = {}
        for address, compound in compounds.items():
            if "#" not in address:
                self._by_stem[page_names.stem_of(address)] = compound
        self._marks: dict[str, Marks] = {}
        self._nameless: list[Body] = []
        self._kinds_at_home: dict[str, Kind] = {}  # as the page that documents a member has them
        self._owned: list[_Owned] = []
        for page in pages.values():
            for body in page.bodies:
                self._add_body(body, subjects.by_address)
        self._shows_scopes = self._are_declarations_qualified()
        self._may_be_c = not of_kind(compounds.values(), Kind.CLASS, Kind.NAMESPACE)
        if self._nameless:
            report.warn(
                f"{self._nameless[0].address}: does not say what it documents, so its members get no links "
                f"({sum(len(body.listed) for body in self._nameless):,} on such pages in all). Add the site's tag file."
            )

    def _add_body(self, body: Body, subjects: Mapping[str, Mention]) -> None:
        for address, marks in body.marks.items():
            if address in self._marks:
                marks |= self._marks[address]
            self._marks[address] = marks
        page = page_of(body.address)
        for member in of_kind(body.listed + body.unlisted, Kind.FUNCTION, Kind.VARIABLE):
            if member.address.startswith(page):
                self._kinds_at_home[member.address] = member.kind
        owner = subjects.get(body.address) or self._by_stem.get(page_names.stem_of(body.address))
        if owner:
            self._owned.append(_Owned(body, owner))
        elif body.listed:
            self._nameless.append(body)

    def _are_declarations_qualified(self) -> bool:
        """Tell whether blocks declare members with their scopes. Fields decide if there are any."""
        fields: Counter[bool] = Counter()
        others: Counter[bool] = Counter()
        for body, owner in self._owned:
            if owner.kind not in RECORDS:
                continue
            for member in body.listed:
                marks = self._marks_of(member)
                if Mark.DETAILED in marks:
                    votes = fields if member.kind is Kind.VARIABLE else others
                    votes[Mark.QUALIFIED in marks] += 1
        votes = fields or others
        return votes[True] > votes[False]

    def _marks_of(self, member: Mention) -> Marks:
        return self._marks.get(member.address, NO_MARKS)

    def mentions(self, bases: Mapping[NamePath, list[NamePath]]) -> list[Mention]:
        """Return the members that the pages document. ``bases`` has those of each class."""
        members = list(self._listed())
        members += self._unlisted(members)
        members += self._fields_without_entry(members)
        return self._without_inherited_copies(members, bases)

    def _fields_without_entry(self, members: list[Mention]) -> list[Mention]:
        """Return the fields that have no comment, and hold documented ones. They lead to their struct.

        In ``struct { int x; /**< … */ } inner;``, ``inner.x`` has an entry, and ``inner`` has none.
        """
        holders = self._fields_of_unnamed_types()
        if not holders:
            return []
        scopes: set[NamePath] = set()
        for member in members:
            if member.within:
                scopes.update(outer_scopes(member.path))
        documented = {member.path for member in members}
        lacking = (holders.keys() & scopes) - documented
        return [Mention(path, Kind.VARIABLE, holders[path], is_second_name=True) for path in sorted(lacking)]

    def _fields_of_unnamed_types(self) -> dict[NamePath, str]:
        """Return the full name of each field whose type is an unnamed struct, with the address of what holds it."""
        holders: dict[NamePath, str] = {}
        for body, owner in self._owned:
            if owner.kind not in RECORDS:
                continue
            for member in body.listed:
                for depth in range(len(member.within)):
                    holders.setdefault(owner.path + member.within[: depth + 1], owner.address)
        return holders

    def _listed(self) -> Iterator[Mention]:
        """Yield the members in the order that breaks ties: that of their scope's page, or else of their own pages.

        Among those, a group comes before a file, since authors gather their public interface in groups.
        """
        elsewhere = []
        for body, owner in sorted(self._owned, key=self._is_on_page_of_file):
            is_class = owner.kind in RECORDS
            for member in body.listed:
                if is_class and self._is_of_another_class(member, owner):
                    continue
                member = self._with_exact_kind(member, is_class)
                placed = self._placed(member, owner)
                if placed.unscoped and page_of(member.address) != page_of(body.address):
                    elsewhere.append(placed)
                else:
                    yield placed
        yield from elsewhere

    def _is_on_page_of_file(self, owned: _Owned) -> bool:
        subject = self._by_stem.get(page_names.stem_of(owned.body.address))
        return subject is not None and subject.kind is Kind.FILE

    def _with_exact_kind(self, member: Mention, is_in_class: bool) -> Mention:
        """Settle the kind of a member whose section may have misled, where no block has settled it."""
        indexed = self._indexed.get(member.address)
        is_friend_by_section = member.kind in FRIENDS and Mark.DETAILED not in self._marks_of(member)
        is_doubtful = is_friend_by_section or member.kind is Kind.MEMBER
        if is_doubtful and indexed and indexed.kind in (Kind.FUNCTION, Kind.VARIABLE):
            return declarations.with_kind(member, indexed.kind)
        if member.kind is Kind.MEMBER:
            usual = Kind.FUNCTION if is_in_class else Kind.VARIABLE  # a field cannot have a constructor's arguments
            return declarations.with_kind(member, self._kinds_at_home.get(member.address, usual))
        return member

    def _is_known_otherwise(self, member: Mention) -> bool:
        return member.address in self._indexed or Mark.DETAILED in self._marks_of(member)

    def _is_of_another_class(self, member: Mention, owner: Mention) -> bool:
        """Tell whether the member is a base's. Derived classes repeat an author's group of members, with dead links."""
        if owner.kind not in RECORDS or page_of(member.address) == page_of(owner.address):
            return False
        stem = page_names.stem_of(member.address)
        home = self._by_stem.get(stem) or page_names.decode_compound(member.address)
        if home:
            return home.kind in RECORDS and home.path != owner.path
        return page_of(member.address) not in self._pages and member.address not in self._indexed

    def _unlisted(self, listed: list[Mention]) -> list[Mention]:
        """Return the members that a page documents in detail, and to which no table of members has a live link."""
        alive = {anchor_of(member.address) for member in listed if self._is_alive(member.address)}
        addresses = {member.address for member in listed}
        found = []
        for body, owner in self._owned:
            copied = self._copied_from_primary(body, owner)
            for member in body.unlisted:
                if anchors.hash_of(member.address) in copied:
                    continue
                is_in_class = owner.kind in RECORDS  # namesakes in two classes can have one anchor
                if member.address not in addresses and (is_in_class or anchor_of(member.address) not in alive):
                    addresses.add(member.address)
                    found.append(self._placed(member, owner))
        return found

    def _copied_from_primary(self, body: Body, owner: Mention) -> set[str]:
        """Return the hashes of the members that a specialisation's page repeats from its primary template's."""
        if "<" not in "".join(owner.path):
            return set()
        foreign = [member for member in body.listed if self._is_of_another_class(member, owner)]
        return {anchors.hash_of(member.address) for member in foreign}

    def _is_alive(self, address: str) -> bool:
        page = self._pages.get(page_of(address))
        return page is None or page.has(anchor_of(address))

    def _with_its_text(self, member: Mention) -> Mention:
        marks = self._marks_of(member)
        if Mark.UNDOCUMENTED in marks and not self._is_known_otherwise(member):
            return replace(member, text=Text.BARE)
        if Mark.EMPTY in marks and member.text is Text.SOME:
            return replace(member, text=Text.EMPTY)
        return member

    def _placed(self, member: Mention, owner: Mention) -> Mention:
        """Return a member under its full name, with what its marks say about it."""
        member = self._with_its_text(member)
        if owner.kind not in QUALIFIED:
            return self._with_indexed_scope(member)
        outside = member.path if owner.kind in RECORDS and self._is_non_member(member) else ()
        marks = self._marks_of(member)
        return replace(
            member,
            path=(*owner.path, *member.within, member.name),
            unscoped=False,
            outside=outside,
            is_second_name=Mark.INHERITED in marks,
            is_declared_with_scope=Mark.QUALIFIED in marks,
        )

    def _with_indexed_scope(self, member: Mention) -> Mention:
        """Give a member the fuller name that an index has for it, because a file or a group may leave a scope out."""
        indexed = self._indexed.get(member.address)
        if indexed is None or len(indexed.path) <= len(member.path):
            return member
        if ends_with(indexed.path, member.path):
            return replace(member, path=indexed.path)
        return member

    def _is_non_member(self, member: Mention) -> bool:
        """Tell whether a class only lists this, as it does a friend or a related function."""
        marks = self._marks_of(member)
        if member.kind is Kind.FRIEND_FUNCTION or Mark.RELATED in marks:
            return True
        if member.kind in (Kind.TYPEDEF, Kind.ENUM):  # a struct in C holds neither
            return self._may_be_c and marks == {Mark.DETAILED}
        # Nothing marks a function with \memberof, but it is declared without the class's name.
        is_unqualified = self._shows_scopes and marks == {Mark.DETAILED}
        return is_unqualified and member.kind is Kind.FUNCTION and member.name.isidentifier() and not member.language

    def _without_inherited_copies(
        self, members: list[Mention], bases: Mapping[NamePath, list[NamePath]]
    ) -> list[Mention]:
        """Drop the bases' members that a page repeats under INLINE_INHERITED_MEMB. The lookup still finds them."""
        if not any(Mark.INHERITED in marks for marks in set(self._marks.values())):
            return members
        declared = {(member.scope, anchors.hash_of(member.address)) for member in members}
        lineages = {scope: list(ancestors(scope, bases)) for scope in bases}
        originals = []
        for member in members:
            identity = anchors.hash_of(member.address)
            lineage = lineages.get(member.scope, ())
            is_copy = any((base, identity) in declared for base in lineage)
            if not (is_copy and self._may_be_copy(member)):
                originals.append(member)
        return originals

    def _may_be_copy(self, member: Mention) -> bool:
        marks = self._marks_of(member)
        if Mark.DETAILED in marks and marks.isdisjoint([Mark.INHERITED, Mark.RELATED]):
            return False  # a using-declaration, or with HIDE_SCOPE_NAMES an override
        return member.address not in self._indexed


def _fullest_first(member: Mention) -> tuple[bool, int]:
    return member.unscoped, -len(member.path)
