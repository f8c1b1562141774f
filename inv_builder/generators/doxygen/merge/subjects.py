"""What each page is about. A page states that only in a translated title, so the rest of the site must tell."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property

from msgspec.structs import replace

from inv_builder.core.addresses import anchor_of, page_of
from inv_builder.core.model import MEMBERS, RECORDS, Kind, NamePath
from inv_builder.generators.doxygen.merge.stated_names import completed
from inv_builder.generators.doxygen.model import page_names
from inv_builder.generators.doxygen.model.declarations import Mark
from inv_builder.generators.doxygen.model.mentions import QUALIFIED, Mention
from inv_builder.generators.doxygen.pages.compound import Body, CompoundPage
from inv_builder.generators.doxygen.pages.summary import KEYWORDS
from inv_builder.spelling.names import ends_with, primary_template, without_arguments

_ENGLISH_KIND = re.compile(r"\b(?P<keyword>\w++)(?: Template)? Reference")
_TEMPLATE_PARAMETERS = re.compile(r"[^<]*+(?<=\w)<(?P<list>.*)>")  # kiln::Crate< T, N > Class Template Reference
_IS_NO_TEMPLATE = re.compile(r"> (?:Class|Struct|Union) Reference")  # so it is an explicit specialisation
_WORD = re.compile(r"[^\W\d]\w*")


class Subjects:
    """The compounds of the pages that were read, and those that these pages list."""

    def __init__(
        self, indexed: Iterable[Mention], pages: Mapping[str, CompoundPage], stated: Mapping[str, NamePath]
    ) -> None:
        self._pages = pages
        self._stated = stated
        self._bodies: dict[str, Body] = {}
        self.inline_namespaces: set[NamePath] = set()
        for page in pages.values():
            self.inline_namespaces |= page.inline_namespaces
            for body in page.bodies:
                self._bodies[body.address] = body
        self.indexed: dict[str, Mention] = {}
        for mention in filter(_is_compound, indexed):
            self.indexed.setdefault(mention.address, mention)

        self.by_address: dict[str, Mention] = {}
        self._settle(list(filter(None, map(self.indexed.get, self._bodies))))
        for path, page in pages.items():
            is_open = path not in self.by_address and not page_names.is_member_page(path)
            if is_open and (subject := _by_itself(page)):
                self._settle([subject])

    def originals_of_copies(self, body: Body) -> list[Mention]:
        """Return the classes whose members a page repeats as inherited. A copy has the anchor of its original."""
        homes: set[str] = set()
        for address, marks in body.marks.items():
            if Mark.INHERITED not in marks:
                continue
            originals = self._homes.get(anchor_of(address), ())
            if len(originals) == 1:
                homes.update(originals)
        return [self.by_address[home] for home in sorted(homes) if home in self.by_address]

    @cached_property
    def _homes(self) -> dict[str, list[str]]:
        """For each anchor, the classes that document a member of their own there."""
        homes: dict[str, list[str]] = {}
        for body in self._bodies.values():
            if not body.is_of_class:
                continue
            for address, marks in body.marks.items():
                if Mark.DETAILED in marks and Mark.INHERITED not in marks:
                    homes.setdefault(anchor_of(address), []).append(body.address)
        return homes

    def _settle(self, compounds: list[Mention]) -> None:
        """Record these compounds, and then those that their pages list, and so on."""
        for compound in compounds:
            self.by_address[compound.address] = self._completed(compound)
        queue = [compound.address for compound in compounds]
        for address in queue:
            for listed in self._bodies.get(address, Body(address)).compounds:
                if self._learn_from(listed, self.by_address[address]):
                    queue.append(listed.address)

    def _learn_from(self, listed: Mention, owner: Mention) -> bool:
        """Record what a page says of a compound that it lists, and tell whether that compound was new."""
        known = self.by_address.get(listed.address)
        is_new = known is None or known.kind is Kind.PAGE  # which is an index's guess
        if known is None or is_new:
            known = self.indexed.get(listed.address)
            if known is None or known.kind not in QUALIFIED:
                known = Mention(_listed_path(listed, owner), listed.kind, listed.address)
            known = self._completed(known)
        if known.kind is Kind.RECORD and listed.kind in RECORDS:
            known = replace(known, kind=listed.kind)
        self.by_address[listed.address] = known
        is_two_levels_down = known.path[:-2] == owner.path
        if owner.kind is Kind.NAMESPACE and is_two_levels_down and not listed.scope:
            self.inline_namespaces.add(known.scope)  # its parent lists what it holds
        return is_new

    def _completed(self, compound: Mention) -> Mention:
        """Add to a compound what its address, a listing and its own page say about its name and its template."""
        if compound.kind not in QUALIFIED:
            return compound
        path = page_names.in_full(compound.path, compound.address)
        path = completed(path, self._stated.get(compound.address))
        page = self._pages.get(compound.address)
        if page is None:
            return replace(compound, path=path)
        compound = replace(compound, path=_with_outer_scopes(path, page.breadcrumb))
        if compound.kind is Kind.RECORD and (kind := _kind_in_title(page.title)) in RECORDS:
            compound = replace(compound, kind=kind)
        if page.is_python and compound.kind in RECORDS:
            compound = replace(compound, language="py")
        if parameters := _TEMPLATE_PARAMETERS.match(page.title):
            compound = replace(compound, template=tuple(_WORD.findall(parameters["list"])))
        if page.header is not None:
            return replace(compound, header=page.header)
        if compound.header is None and _IS_NO_TEMPLATE.search(page.title):
            return replace(compound, header=())
        return compound


def _is_compound(mention: Mention) -> bool:
    if mention.kind in MEMBERS:
        return mention.kind is Kind.ENUM and not anchor_of(mention.address)  # Java's have pages
    return mention.kind is not Kind.SECTION


def _listed_path(listed: Mention, owner: Mention) -> NamePath:
    """Return the full name of a compound that the page of ``owner`` lists."""
    decoded = page_names.decode_compound(listed.address)
    is_spelled = decoded and decoded.kind in QUALIFIED and not anchor_of(listed.address)
    if decoded and is_spelled and without_arguments(decoded.name) == without_arguments(listed.name):
        return decoded.path
    path = listed.path
    start = path[: len(owner.path)]
    if owner.kind in QUALIFIED and primary_template(start) != primary_template(owner.path):
        path = (*owner.path, listed.name)
    return page_names.without_template_parameters(path, page_names.stem_of(listed.address))


def _with_outer_scopes(path: NamePath, breadcrumb: NamePath) -> NamePath:
    """Complete a name by its breadcrumb. That has no template parameters, which some lists add to a name."""
    if len(breadcrumb) >= len(path) and ends_with(primary_template(breadcrumb), primary_template(path)):
        return breadcrumb if "<" not in "".join(breadcrumb) else breadcrumb[: -len(path)] + path
    return path


def _kind_in_title(title: str) -> Kind | None:
    if words := _ENGLISH_KIND.search(title):
        return KEYWORDS.get(words["keyword"].lower())
    return None


def _by_itself(page: CompoundPage) -> Mention | None:
    """Return the subject of a page that no index and no summary names."""
    decoded = page_names.decode_compound(page.path)
    body = page.bodies[0]
    if decoded and decoded.kind in (Kind.GROUP, Kind.CPP_MODULE):
        label = page_names.label(decoded.kind, page.path, page.title)
        return replace(label, is_unindexed=True)
    if decoded and (decoded.kind is Kind.DIRECTORY or _is_named_in(page.title, decoded.name)):
        return replace(decoded, is_unindexed=True)
    if body.is_of_class:
        return Mention(page.breadcrumb, Kind.RECORD, page.path) if page.breadcrumb else None
    if page.breadcrumb and body.listed and _kind_in_title(page.title) is Kind.NAMESPACE:
        return Mention(page.breadcrumb, Kind.NAMESPACE, page.path)
    if body.listed or not page.title:
        return Mention((), Kind.DIRECTORY, page.path)  # a file or a group: its members count, but it has no known name
    label = page_names.label(Kind.PAGE, page_of(page.path), page.title)
    return replace(label, is_unindexed=True)


def _is_named_in(title: str, name: str) -> bool:
    """Tell whether a title has this name. An author's page such as ``structure.html`` can look like a struct's."""
    word = _WORD.search(name)
    return word is not None and word[0] in _WORD.findall(title)
