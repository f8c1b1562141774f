"""Which pages of a site have a say about a reference.

An outline only says where to look. So the reference is looked up in it, and the answer stands once the pages behind
every name that the lookup tried have been read: of the name itself, of its scopes, and of their bases and targets.
If that leaves the reference unsettled, there are further places to search. ``on_demand`` decides what is read.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple

from inv_builder.core.addresses import page_of
from inv_builder.core.model import ALL_PAGES, ANY_LABEL, BlindSpot, Holds, NamePath, Outline, Row
from inv_builder.lookup import labels
from inv_builder.lookup.choice import Answer
from inv_builder.lookup.finder import Finder, Reach
from inv_builder.lookup.names.built_ins import C_AND_CPP, JAVASCRIPT
from inv_builder.lookup.names.query import Query, path_of
from inv_builder.lookup.names.roles import FAMILIES, Role
from inv_builder.lookup.names.scopes import Scopes
from inv_builder.lookup.targets import Targets
from inv_builder.spelling.names import ends_with, with_outer_scopes, without_arguments, without_parameters

MOST_PAGES = 60  # for one step of one reference. A name with more namesakes than that is ambiguous in any case.

_LABEL = re.compile(r"[\w-]++")
_WORD = re.compile(r"\w++")

_TriedNames = list[tuple[Scopes, NamePath]]


class Page(NamedTuple):
    """A page of one of the sites."""

    site: str  # the start of its site's addresses
    path: str


class Grounds(Enum):
    """Why some pages are worth a search."""

    NAMESAKES = auto()  # an index has the name there, in another scope or language
    GUESS = auto()  # such things are often on such pages
    GAPS = auto()  # the site's indexes are shown to lack names


class PageSearch(NamedTuple):
    """Further pages on which an unsettled name may be."""

    pages: Sequence[Page]  # the likeliest first
    grounds: Grounds


class Need(NamedTuple):
    """The pages that one reference needs, whether or not they have been read.

    ``Badge::area`` needs those of ``Badge``, of its base ``Circle``, which has the member, and of their namespace.
    """

    text: str
    rows: Sequence[Row] = ()  # what the lookup finds so far
    pages: Collection[Page] = ()  # that have a say
    required: Collection[Page] = ()  # those among them without which it must not link
    is_settled: bool = True  # by a link, or by being ambiguous
    suspects: Collection[str] = ()  # if it is not, the sites that it may well be meant for
    searches: Callable[[], Iterable[PageSearch]] = tuple  # and where else to look, in this order
    expects_link: bool = True  # not so for a built-in name, or one that its author has told Sphinx to ignore
    has_misses: bool = False  # it stands for many names, of which some have no link
    is_provisional: bool = False  # it has an answer, which a name that no index lists could change

    @property
    def is_missed(self) -> bool:
        """Whether it lacks a link that a later build of a site might give it."""
        return self.has_misses or (self.expects_link and not (self.rows and self.is_settled))


class NeededPages:
    """Tells what each kind of reference needs."""

    def __init__(self, finder: Finder, outlines: Mapping[str, Outline]) -> None:
        """``outlines`` has those of the sites that may be asked, by the starts of their addresses."""
        self._finder = finder
        self._index = finder.index
        self._outlines = outlines
        self._blind_spots: dict[Page, BlindSpot] = {}
        for site, outline in outlines.items():
            self._blind_spots |= {Page(site, page): spot for page, spot in outline.blind_spots.items()}

    def for_rows(self, look_up: Callable[[], Sequence[Row]], text: str) -> Need:
        """Return the need of any lookup, which returns the rows that it finds. Nothing else is searched for it."""
        self._index.take_tried_names()
        rows = look_up()
        return self._behind(text, rows, self._index.take_tried_names())

    def since_last(self, rows: Sequence[Row]) -> Need:
        """Return the need of all lookups since the last call, which have found these rows."""
        tried_names = self._index.take_tried_names()
        return self._behind("", rows, tried_names) if rows or tried_names else Need("")

    def for_name(self, look_up: Callable[[], Answer], text: str, role: Role, reach: Reach, is_loose: bool) -> Need:
        """Return the need of a name. One that ``is_loose`` may be any word, so it must be in an index."""
        self._index.take_tried_names()
        answer = look_up()
        tried_names = self._index.take_tried_names()
        need = self._behind(text, answer.rows, tried_names)
        if text in C_AND_CPP:
            return need._replace(expects_link=False)
        if answer and not answer.is_mismatch:
            hiding = self._with_unseen_namesakes(answer, text, role, reach)
            need = need._replace(pages={*need.pages, *hiding}, required={*need.required, *hiding})
            return need._replace(is_provisional=self._may_be_any_member(answer, text, role))
        if is_loose and not answer and _LABEL.fullmatch(text):
            return Need(text, is_settled=False)
        suspects = set() if is_loose else self._suspects(text, role, reach, tried_names)

        def searches() -> Iterator[PageSearch]:
            for pages in self._pages_of_namesakes(text, role, reach, tried_names):
                yield PageSearch(pages, Grounds.NAMESAKES)
            yield from self._for_python_name(text, role, suspects)
            if reach is not Reach.SCOPES and role.families != ("py",):
                yield from self._for_unlisted_name(suspects)
            if role.is_any and not answer and _LABEL.fullmatch(text):
                yield from self._for_unlisted_label(suspects)

        return need._replace(required=need.pages, is_settled=False, suspects=suspects, searches=searches)

    def for_label(self, answer: Answer, text: str, is_loose: bool) -> Need:
        """Return the need of a label. One that ``is_loose`` may be anyone's, so it must be in an index."""
        if answer:
            return self.for_listed(answer.rows, text)
        suspects = () if is_loose else self._outlines.keys()
        searches = partial(self._for_unlisted_label, suspects)
        return Need(text, is_settled=False, suspects=suspects, searches=searches)

    def for_listed(self, rows: Sequence[Row], text: str) -> Need:
        """Return the need of rows that were found without a lookup."""
        pages = self._pages(row.address for row in rows)
        return Need(text, rows, pages, pages)

    def for_address(self, address: str, targets: Targets) -> Need:
        """Return the pages that tell which role leads to an address."""
        page = targets.page_at(address)
        if page is None:
            return Need(address)

        def look_up() -> list[Row]:
            row = targets.row_at(address)
            return [row] if row else []

        need = self.for_rows(look_up, address)
        own = self._pages([page])
        return need._replace(pages={*need.pages, *own}, required=own)

    # The pages behind a lookup

    def _behind(self, text: str, rows: Sequence[Row], tried_names: _TriedNames) -> Need:
        """Return the need of a lookup that has tried these names, and found these rows."""
        found = [row.address for row in rows]
        around = []
        deciding = []
        extra_pages = []
        for scopes, path in tried_names:
            around += scopes.addresses_of(with_outer_scopes(path))
            if path not in scopes.rows and scopes.is_class(path[:-1]):  # its page may have what the index lacks
                deciding += scopes.addresses_of([path[:-1]])
            extra_pages += self._extra_pages(path)
        extra_pages += self._blind_spots_on(tried_names)
        pages = {*self._first_pages(found + around), *extra_pages}
        required = pages.intersection([*self._pages(found + deciding), *extra_pages])
        return Need(text, rows, pages, required)

    def _blind_spots_on(self, tried_names: _TriedNames) -> list[Page]:
        """Return the lost pages whose subject has one of these names, or may have had it as a member."""
        if not self._blind_spots:
            return []
        subjects: set[str] = set()
        for scopes, path in tried_names:
            has_own_page = scopes.family == "cpp" and scopes.is_class(path)
            subjects.update(without_arguments(name).lower() for name in path[-1 if has_own_page else -2 :])
        return [page for page, spot in self._blind_spots.items() if spot.subject in subjects]

    def _may_be_any_member(self, answer: Answer, text: str, role: Role) -> bool:
        """Tell whether a member of any class would compete with the answer, as for ``resize`` but not ``Mat``."""
        if not answer.is_by_ending:
            return False
        for scopes, query in self._index.readings(text, role.families):
            namesakes = scopes.by_last.get(without_arguments(query.path[-1]), ())
            if len(query.path) == 1 and namesakes and not any(map(scopes.is_class, namesakes)):
                return True
        return False

    def _with_unseen_namesakes(self, answer: Answer, text: str, role: Role, reach: Reach) -> list[Page]:
        """Return the lost pages that could have a namesake which outranks the answer, or makes it ambiguous.

        With ``geo::fast`` lost, ``geo::blur`` is still certain, but ``blur`` is not.
        """
        row = answer.row
        if not self._blind_spots or row is None or row.domain not in FAMILIES:
            return []
        for scopes, query in self._index.readings(text, [FAMILIES[row.domain]]):
            path = path_of(without_parameters(row.name), scopes.family)
            if path not in scopes.rows:
                continue
            namesakes = scopes.by_last[without_arguments(path[-1])]
            longer = [other for other in namesakes if len(other) > len(path) and ends_with(other, path)]
            if path == query.path and row.address not in scopes.addresses_of(longer):
                return []
            is_one_word = len(query.path) == 1
            if is_one_word and reach is Reach.ENDINGS and not scopes.is_class(path):
                least = Holds.MEMBERS
            elif (is_one_word and role.is_any) or not (scopes.is_class(path) or scopes.is_in_class(path)):
                least = Holds.FUNCTIONS
            else:
                least = Holds.PAGES
            return [page for page, spot in self._blind_spots.items() if spot.holds >= least]
        return []

    def _pages(self, addresses: Iterable[str]) -> list[Page]:
        pages = []
        for page in dict.fromkeys(map(page_of, addresses)):
            site = self._index.facts.site_at(page)
            if site in self._outlines:
                pages.append(Page(site, page.removeprefix(site)))
        return pages

    def _first_pages(self, addresses: Iterable[str]) -> list[Page]:
        return self._pages(islice(dict.fromkeys(map(page_of, addresses)), MOST_PAGES))

    def _extra_pages(self, path: NamePath) -> list[Page]:
        name = "::".join(path)
        extra_pages = []
        for site, outline in self._outlines.items():
            extra_pages += [Page(site, page) for page in outline.extra_pages.get(name, ())]
        return extra_pages

    # Where else to look

    def _suspects(self, text: str, role: Role, reach: Reach, tried_names: _TriedNames) -> set[str]:
        """Return the sites that an unknown name may belong to: that of its first scope, or for a bare name any."""
        sites = set()
        for scopes, query in self._index.readings(text, role.families):
            if len(query.path) > 1 and scopes.family != "js":
                sites |= _sites_with_scope(scopes, query.path[0], tried_names)
            elif scopes.family == "js" and query.path[0] in JAVASCRIPT:
                continue
            elif reach is not Reach.SCOPES:
                sites |= scopes.sites
        return sites & self._outlines.keys()

    def _pages_of_namesakes(
        self, text: str, role: Role, reach: Reach, tried_names: _TriedNames
    ) -> Iterator[list[Page]]:
        if role.is_any and "::" in text:  # file.h::member
            files = labels.find_label(self._index, text.partition("::")[0]).rows
            yield self._pages(file.address for file in files)
        for scopes, query in self._index.readings(text, role.families):
            if scopes.family == "cpp":
                yield from map(self._first_pages, _under_other_names(scopes, query, reach, tried_names))
            if scopes.family != "js":
                yield self._in_other_language(scopes, query)

    def _in_other_language(self, scopes: Scopes, query: Query) -> list[Page]:
        """Return the pages of a name that the outline has taken for C++ where it is Python, or the reverse."""
        other = self._index.scopes("cpp" if scopes.family == "py" else "py")
        tried_names = [(other, path) for path in other.walk((), query.path)]
        return sorted(self._behind("", [], tried_names).pages)

    def _for_python_name(self, text: str, role: Role, sites: Collection[str]) -> Iterator[PageSearch]:
        """Yield the groups, whose pages may state the name that bindings give a function."""
        if not role.accepts("py:function") or "py" not in role.families:
            return
        for _, query in self._index.readings(text, ["py"]):
            ways_to_read = self._index.bindings.within_modules(query.path)
            if not any(len(rest) == 1 for _, rest in ways_to_read):
                continue
            for site in sorted(sites):
                groups = [Page(site, page) for page in self._outlines[site].groups]
                yield PageSearch(groups, Grounds.GUESS)

    def _for_unlisted_name(self, sites: Collection[str]) -> Iterator[PageSearch]:
        for site in sorted(sites):
            outline = self._outlines[site]
            pages = [Page(site, page) for page in outline.extra_pages.get("", ())]
            if not outline.lacks_names:
                yield PageSearch(pages, Grounds.GUESS)
                continue
            groups = set(outline.groups)
            yield PageSearch([page for page in pages if page.path in groups], Grounds.GAPS)
            yield PageSearch([page for page in pages if page.path != ALL_PAGES], Grounds.GAPS)
            yield PageSearch(pages, Grounds.GAPS)

    def _for_unlisted_label(self, sites: Collection[str]) -> Iterator[PageSearch]:
        if sites:
            yield PageSearch(self._topics(sites), Grounds.GUESS)
            yield PageSearch([page for page in self._all_pages if page.site in sites], Grounds.GUESS)

    def _topics(self, sites: Collection[str]) -> list[Page]:
        topics = []
        for site in sorted(sites):
            outline = self._outlines[site]
            topics += [Page(site, page) for page in (*outline.prose, *outline.groups)]
        return topics

    @cached_property
    def _all_pages(self) -> list[Page]:
        addresses = []
        for rows in self._index.facts.by_type.values():
            addresses += [row.address for row in rows]
        return sorted(self._pages(addresses)) + self._extra_pages((ANY_LABEL,))


def _sites_with_scope(scopes: Scopes, first_name: str, tried_names: _TriedNames) -> set[str]:
    """Return the sites in which the lookup has found a name's first part."""
    sites = set()
    for owner, path in tried_names:
        is_named_so = without_arguments(path[-1]) == without_arguments(first_name)
        if owner is scopes and is_named_so and scopes.has(path):
            rows = scopes.rows.get(path)
            sites |= set(map(scopes.facts.site_of, rows)) if rows else scopes.sites
    return sites


def _under_other_names(scopes: Scopes, query: Query, reach: Reach, tried_names: _TriedNames) -> Iterator[list[str]]:
    """Yield the addresses at which the outline may have the thing in another scope than the pages give it.

    An index may have the friend ``geo::swap`` as ``geo::Shape::swap``, or as ``swap`` alone.
    """
    name = query.path[-1]
    namesakes = sorted(scopes.by_last.get(without_arguments(name), ()))
    # An index leaves out a scope that has no page.
    shorter = [path for path in namesakes if len(path) < len(query.path)]
    yield scopes.addresses_of(path for path in shorter if ends_with(query.path, path))
    if reach is Reach.SCOPES:
        return
    # A friend, or something related, is listed by a class. Most take that class as a parameter.
    types: list[NamePath] = []
    for word in _WORD.findall(query.parameters or ""):
        types += scopes.by_last.get(word, ())
    yield scopes.addresses_of(filter(scopes.is_class, types))
    # Only the class's page says that it is no member, even if a group documents it.
    tried = set()
    for owner, path in tried_names:
        if owner is scopes and path[-1] == name:
            tried.add(path[:-1])
    listed_by_classes = []
    for path in namesakes:
        if _namespace_around(scopes, path) in tried - {path[:-1]}:
            listed_by_classes += [path, path[:-1]]
    yield scopes.addresses_of(listed_by_classes)


def _namespace_around(scopes: Scopes, path: NamePath) -> NamePath:
    """Return the namespace that holds a name, outside any classes that it is nested in."""
    for depth in range(1, len(path)):
        if scopes.is_class(path[:depth]):
            return path[: depth - 1]
    return path[:-1]
