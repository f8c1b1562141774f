"""Finding the one row that a reference means."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from inv_builder.core.model import Path, Row
from inv_builder.inventory import private
from inv_builder.lookup.bindings import Bindings
from inv_builder.lookup.choice import Answer, Candidate, Way, choose, distinct
from inv_builder.lookup.doxygen_ids import DoxygenIds
from inv_builder.lookup.javascript import JavaScriptScopes
from inv_builder.lookup.query import Query, parse, path_of
from inv_builder.lookup.roles import ANY, FAMILIES, NAMESPACE, Role, role_for
from inv_builder.lookup.scopes import Scopes
from inv_builder.lookup.typos import Spellings
from inv_builder.spelling.names import ends_with, split_name, without_parameters

_IGNORE_CASE = ("std:label", "std:term")

Reading = tuple[Scopes, Query]  # a reference as one family of languages reads it


class Finder:
    def __init__(self, rows: Iterable[Row], namespaces: Iterable[str] = (), sites: Iterable[str] = ()) -> None:
        """``namespaces`` are the scopes whose names need no qualifier. ``sites`` are how their addresses start."""
        self._sites = sorted(sites, key=len, reverse=True)
        self._open_scopes = [tuple(filter(None, split_name(name, dots=True))) for name in namespaces]
        self._by_type: dict[str, list[Row]] = {}
        for row in rows:
            self._by_type.setdefault(row.type, []).append(row)
        self._scopes: dict[str, Scopes] = {}

    def of_type(self, type_: str) -> list[Row]:
        return self._by_type.get(type_, [])

    def has_types(self, starts: tuple[str, ...]) -> bool:
        return any(type_.startswith(starts) for type_ in self._by_type)

    def told(self, type_: str) -> dict[str, list[str]]:
        """What the private rows of one type say about each name."""
        return private.read_private(self.of_type(type_), type_)

    def scopes(self, family: str) -> Scopes:
        """Of C++ or Python, in which a name of one site may lead into another."""
        if family not in self._scopes:
            aliases = [row for row in self.of_type(private.ALIAS) if row.address not in self._javascript_addresses]
            # As a base lends its names to a class, so does a type to its alias, and an inline namespace to its parent.
            bases = private.read_private(aliases, private.ALIAS) | self.told(private.BASES) | self.told(private.INLINE)
            self._scopes[family] = Scopes(family, self._rows_of(family), bases, self.namespaces)
        return self._scopes[family]

    @cached_property
    def _javascript_addresses(self) -> set[str]:
        return {row.address for row in self._rows_of("js")}

    @cached_property
    def _javascript_scopes(self) -> list[Scopes]:
        """One for each site, because a package or a type leads only to names of its own site."""
        aliases = [row for row in self.of_type(private.ALIAS) if row.address in self._javascript_addresses]
        told = self._by_site(aliases + self.of_type(private.PACKAGE))
        by_site = self._by_site(self._rows_of("js"))
        return [JavaScriptScopes(rows, told.get(site, [])) for site, rows in by_site.items()]

    def _by_site(self, rows: list[Row]) -> dict[str, list[Row]]:
        by_site: dict[str, list[Row]] = {}
        for row in rows:
            by_site.setdefault(self._site_of(row), []).append(row)
        return by_site

    def _site_of(self, row: Row) -> str:
        return next(filter(row.address.startswith, self._sites), "")

    @cached_property
    def _bindings(self) -> Bindings:
        return Bindings(self.scopes("py"), self.told(private.MODULE))

    def _rows_of(self, family: str | None) -> list[Row]:
        found = []
        for rows in self._by_type.values():
            if FAMILIES.get(rows[0].domain) == family and not private.is_private(rows[0]):
                found += rows
        return found

    @cached_property
    def namespaces(self) -> private.Namespaces:
        return private.Namespaces(self.of_type(private.NAMESPACE) + self.of_type(private.TYPEDEF))

    @cached_property
    def others(self) -> dict[str, list[Row]]:
        """Labels, and the rows of domains that have no scopes, by their names in lower case."""
        others: dict[str, list[Row]] = {}
        for row in self._rows_of(None):
            others.setdefault(row.name.lower(), []).append(row)
        return others

    @cached_property
    def label_spellings(self) -> Spellings:
        return Spellings(self.others)

    @cached_property
    def doxygen_ids(self) -> DoxygenIds:
        return DoxygenIds([*self._rows_of("cpp"), *self._rows_of("py"), *self.of_type("std:label")])

    @cached_property
    def has_std(self) -> bool:
        """Whether the standard library is here, and not only specialisations of its templates."""
        return any(path[0] == "std" and "<" not in path[1] for path in self.scopes("cpp").rows if len(path) > 1)

    @cached_property
    def listings(self) -> dict[str, list[str]]:
        """The names that each file and group lists."""
        return self.told(private.MEMBERS)

    @cached_property
    def _yielding_labels(self) -> set[tuple[str, str]]:
        return {(private.subject_of(row), row.address) for row in self.of_type(private.YIELDS)}

    def _firm(self, rows: list[Row]) -> list[Row]:
        """Without the labels that only a page shows. They must not take a reference from anything else."""
        return [row for row in rows if (row.name, row.address) not in self._yielding_labels]

    def readings(self, text: str, families: Iterable[str]) -> list[Reading]:
        readings = []
        for family in families:
            if query := parse(text, family):
                all_scopes = self._javascript_scopes if family == "js" else [self.scopes(family)]
                readings += [(scopes, query) for scopes in all_scopes]
        return readings

    def find(self, text: str, role: Role, scope: Path = (), guess_tails: bool = True) -> Answer:
        """Try the places where a name could be, the surest first. The first that has anything decides."""
        for answer in self._answers(text, role, scope, guess_tails):
            if answer:
                return answer
        return Answer()

    def _answers(self, text: str, role: Role, scope: Path, guess_tails: bool) -> Iterator[Answer]:
        readings = self.readings(text, role.families)
        relative = [(scopes, query) for scopes, query in readings if not query.is_rooted]
        for depth in range(len(scope), 0, -1):
            yield choose(_starting_in([scope[:depth]], relative), role)
        yield choose(_starting_in([()], readings), role)
        yield choose(_starting_in(self._open_scopes, relative), role)._replace(way=Way.OPEN_SCOPE)
        yield self._as_bound(readings, role)._replace(way=Way.BINDING)
        if role.is_any:
            exact = [row for row in self.others.get(text.lower(), ()) if row.name == text]
            yield Answer(distinct(self._firm(exact)))
        if guess_tails:
            yield choose(_starting_anywhere(relative), role)._replace(way=Way.TAIL)
        if role.is_any:
            yield self.find_other(text)
            yield self._find_listed(text, role)

    def _as_bound(self, readings: list[Reading], role: Role) -> Answer:
        """A name under a module that wraps C++."""
        for scopes, query in readings:
            if scopes.family != "py" or not self.of_type(private.MODULE):
                continue
            for module, rest in self._bindings.within_modules(query.path):
                candidates = [Candidate(scopes, query, path) for path in self._bindings.walk(module, rest)]
                if answer := choose(candidates, role) or self._macro_in(module, rest, role):
                    return answer
        return Answer()

    def _macro_in(self, module: Path, name: Path, role: Role) -> Answer:
        """A macro has no scope, so it is in every module that wraps its site."""
        if len(name) > 1 or not any("py:data" in tier or "py:function" in tier for tier in role.tiers):
            return Answer()
        homes = [row for row in self.of_type(private.MODULE) if ".".join(module) in row.display.split(";")]
        sites = set(map(self._site_of, homes))
        macros = [row for row in self.scopes("cpp").rows.get(name, ()) if row.type == "c:macro"]
        return Answer([macro for macro in macros if self._site_of(macro) in sites])

    def find_other(self, text: str, types: Sequence[str] = _IGNORE_CASE) -> Answer:
        """A label, or another row that has no scope."""
        rows = []
        for spelling in (text, text.replace(" ", "_")):
            rows += [row for row in self.others.get(spelling.lower(), ()) if row.type in types]
        rows = self._firm(rows) or rows
        exact = [row for row in rows if row.name == text]
        in_another_case = [row for row in rows if row.type in _IGNORE_CASE]
        return Answer(distinct(exact or in_another_case))

    def _find_listed(self, text: str, role: Role) -> Answer:
        """``group::member`` and ``file.h::member``."""
        label, _, member = text.partition("::")
        candidates = self.listed(label, member)
        if len(candidates) == 1:
            return self.first_listed(label, candidates[0])
        return choose(candidates, role)

    def listed(self, label: str, member: str) -> list[Candidate]:
        """The names that a member of a file or a group could have, in the order in which it lists them."""
        query = parse(member, "cpp")
        if query is None or label not in self.listings:
            return []
        paths = dict.fromkeys(path_of(without_parameters(name), "cpp") for name in self.listings[label])
        return [Candidate(self.scopes("cpp"), query, path) for path in paths if ends_with(path, query.path)]

    def first_listed(self, label: str, candidate: Candidate) -> Answer:
        """Without parameters, the overload that the label lists first: the very first may be in another file."""
        if candidate.query.parameters is None:
            overloads = {row.name: row for row in candidate.scopes.overloads.get(candidate.path, ())}
            for name in self.listings[label]:
                if name in overloads:
                    return Answer([overloads[name]])
        return choose([candidate], ANY)

    def is_scope(self, text: str, family: str, scope: Path) -> bool:
        """Whether the name is that of a scope which holds documented things, though it has no page itself."""
        query = parse(text, family)
        if query is None:
            return False
        enclosing = [scope[:depth] for depth in range(len(scope) + 1)]
        return any(start + query.path in self.scopes(family).unlisted for start in enclosing + self._open_scopes)

    def is_member(self, row: Row) -> bool:
        """Whether the thing has no name outside a class. The value of a plain enum has one."""
        if row.domain not in FAMILIES:
            return False
        for scopes, query in self.readings(without_parameters(row.name), [FAMILIES[row.domain]]):
            if scopes.is_in_class(query.path):
                return not scopes.is_also_outside(query.path, row.address)
        return False

    def is_of_kind(self, row: Row, kinds: Iterable[str]) -> bool:
        """A kind is a domain, a type or a role, with or without its domain."""
        full_names = [row.type, role_for(row)]
        if row in self.namespaces:
            full_names.append(NAMESPACE)
        names = set(full_names)
        for name in full_names:
            names.update(name.split(":"))
        return any(kind.strip(":") in names for kind in kinds)


def _starting_in(starts: list[Path], readings: list[Reading]) -> list[Candidate]:
    candidates = []
    for scopes, query in readings:
        for start in starts:
            candidates += [Candidate(scopes, query, path) for path in scopes.walk(start, query.path)]
    return _written_in_full(candidates, starts)


def _written_in_full(candidates: list[Candidate], starts: list[Path]) -> list[Candidate]:
    """A name that one TypeDoc site declares is not contested by a name that another only leads to."""
    of_javascript = [candidate for candidate in candidates if candidate.scopes.family == "js"]
    indirect = [each for each in of_javascript if all(each.path != start + each.query.path for start in starts)]
    if len(indirect) == len(of_javascript):
        return candidates
    return [candidate for candidate in candidates if candidate not in indirect]


def _starting_anywhere(readings: list[Reading]) -> list[Candidate]:
    candidates = []
    for scopes, query in readings:
        candidates += [Candidate(scopes, query, path) for path in scopes.tails(query.path)]
    return candidates
