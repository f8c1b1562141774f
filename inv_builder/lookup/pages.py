"""Which pages of a large site have a say about a reference.

An outline only says where to look. So the reference is looked up in it, and the answer stands once the pages behind
every name that the lookup tried have been read: of the name itself, of its scopes, and of their bases and targets.
If that leaves the reference unsettled, the search widens step by step. The caller reads the pages, and asks again.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice

from inv_builder.core.addresses import page_of
from inv_builder.core.model import ALL_PAGES, Outline, Path, Row
from inv_builder.lookup import labels
from inv_builder.lookup.choice import Answer
from inv_builder.lookup.finder import Finder, Reach
from inv_builder.lookup.names.built_ins import C_AND_CPP, JAVASCRIPT
from inv_builder.lookup.names.query import Query
from inv_builder.lookup.names.roles import Role
from inv_builder.lookup.names.scopes import Scopes
from inv_builder.lookup.targets import Targets
from inv_builder.spelling.names import ends_with, without_arguments

MOST_PAGES = 60  # for one step of one reference. A name with more namesakes than that is ambiguous in any case.

_LABEL = re.compile(r"[\w-]++")
_WORD = re.compile(r"\w++")

_Trail = list[tuple[Scopes, Path]]


class NeededPages:
    """Each method returns pages that are still unread. A page's address starts with its site's, as a row's does."""

    def __init__(self, finder: Finder, outlines: Mapping[str, Outline]) -> None:
        """``outlines`` has those of the sites that may be asked, by the starts of their addresses."""
        self._finder = finder
        self._index = finder.index
        self._outlines = outlines

    def for_rows(self, look_up: Callable[[], Sequence[Row]]) -> set[str]:
        """Return the pages behind any lookup, which returns the rows that it finds."""
        self._index.take_trail()
        rows = look_up()
        return self._behind(rows, self._index.take_trail())

    def for_name(self, look_up: Callable[[], Answer], text: str, role: Role, reach: Reach) -> set[str]:
        self._index.take_trail()
        answer = look_up()
        trail = self._index.take_trail()
        pages = self._behind(answer.rows, trail)
        if pages or (answer and not answer.is_misfit) or text in C_AND_CPP:
            return pages
        return next(filter(None, self._wider_steps(answer, text, role, reach, trail)), set())

    def for_label(self, answer: Answer) -> set[str]:
        """Return a label's page. One that no index lists is looked for on the topic pages, and then on all others."""
        if answer:
            return self.unread(row.address for row in answer.rows)
        return self._topics() or {site + ALL_PAGES for site in self._outlines}

    def for_address(self, address: str, targets: Targets) -> set[str]:
        """Return the pages that tell which role leads to an address."""
        page = targets.page_at(address)
        if page is None:
            return set()
        return self.unread([page]) | self.for_rows(lambda: list(filter(None, [targets.row_at(address)])))

    def unread(self, addresses: Iterable[str]) -> set[str]:
        pages = set()
        for page in map(page_of, addresses):
            site = self._index.facts.site_at(page)
            if site in self._outlines and page.removeprefix(site) not in self._outlines[site].read:
                pages.add(page)
        return pages

    def _behind(self, rows: Sequence[Row], trail: _Trail) -> set[str]:
        addresses = [row.address for row in rows]
        leads = []
        for scopes, path in trail:
            names = [path[:depth] for depth in range(1, len(path) + 1)] + scopes.forms_without_header(path)
            addresses += [row.address for name in names for row in scopes.rows.get(name, ())]
            leads += self._leads(path)
        return self._first_unread(addresses) | self.unread(leads)

    def _first_unread(self, addresses: Iterable[str]) -> set[str]:
        return self.unread(islice(dict.fromkeys(map(page_of, addresses)), MOST_PAGES))

    def _leads(self, path: Path) -> list[str]:
        name = "::".join(path)
        return [site + page for site, outline in self._outlines.items() for page in outline.leads.get(name, ())]

    def _topics(self) -> set[str]:
        return self.unread(site + page for site, outline in self._outlines.items() for page in outline.topics)

    def _wider_steps(self, answer: Answer, text: str, role: Role, reach: Reach, trail: _Trail) -> Iterator[set[str]]:
        """Yield the pages on which a name may be though the outline lacks it, the likeliest first."""
        if role.is_any and "::" in text:  # file.h::member
            yield self.unread(row.address for row in labels.find_label(self._index, text.partition("::")[0]).rows)
        for scopes, query in self._index.readings(text, role.families):
            if scopes.family == "cpp":
                yield from map(self._first_unread, _under_other_names(scopes, query, reach, trail))
            if scopes.family != "js":
                yield self._in_other_language(scopes, query)
            if scopes.family == "py" and role.accepts("py:function") and self._is_in_mapped_module(query):
                yield self._topics()  # a group's page may state a function's Python name
            if reach is not Reach.SCOPES and _may_be_unlisted(scopes, query, trail):
                yield from self._for_unlisted_name()
        if not answer and role.is_any and _LABEL.fullmatch(text):
            yield self.for_label(answer)

    def _for_unlisted_name(self) -> Iterator[set[str]]:
        pages = self.unread(self._leads(()))
        yield pages & self._topics()
        yield {page for page in pages if not page.endswith(ALL_PAGES)}
        yield pages

    def _in_other_language(self, scopes: Scopes, query: Query) -> set[str]:
        """Return the pages of a name that the outline has taken for C++ where it is Python, or the reverse."""
        other = self._index.scopes("cpp" if scopes.family == "py" else "py")
        return self._behind([], [(other, path) for path in other.walk((), query.path)])

    def _is_in_mapped_module(self, query: Query) -> bool:
        return any(len(rest) == 1 for _, rest in self._index.bindings.within_modules(query.path))


def _may_be_unlisted(scopes: Scopes, query: Query, trail: _Trail) -> bool:
    """Tell whether a name could be the site's. In C++ it must be bare, or start with a scope that the site has."""
    if scopes.family != "cpp":
        return scopes.family == "js" and query.path[0] not in JAVASCRIPT
    first = without_arguments(query.path[0])
    found = (path for owner, path in trail if owner is scopes and scopes.has(path))
    return len(query.path) == 1 or any(without_arguments(path[-1]) == first for path in found)


def _under_other_names(scopes: Scopes, query: Query, reach: Reach, trail: _Trail) -> Iterator[list[str]]:
    """Yield the addresses at which the outline may have the thing in another scope than the pages give it."""
    namesakes = sorted(scopes.by_last.get(without_arguments(query.path[-1]), ()))
    # An index leaves out a scope that has no page.
    shorter = [path for path in namesakes if len(path) < len(query.path) and ends_with(query.path, path)]
    yield _addresses(scopes, shorter)
    if reach is not Reach.SCOPES:
        # A friend, or something related, is listed by a class. Most take that class as a parameter.
        types = [path for word in _WORD.findall(query.parameters or "") for path in scopes.by_last.get(word, ())]
        yield _addresses(scopes, filter(scopes.is_class, types))
        tried = {path[:-1] for owner, path in trail if owner is scopes and path[-1] == query.path[-1]}
        yield _addresses(scopes, (path for path in namesakes if _namespace_around(scopes, path) in tried - {path[:-1]}))


def _addresses(scopes: Scopes, paths: Iterable[Path]) -> list[str]:
    return [row.address for path in paths for row in scopes.rows.get(path, ())]


def _namespace_around(scopes: Scopes, path: Path) -> Path:
    return next((path[: depth - 1] for depth in range(1, len(path)) if scopes.is_class(path[:depth])), path[:-1])
