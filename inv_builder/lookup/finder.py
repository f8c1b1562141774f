"""Finding the one row that a reference means, by looking where its language would."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from enum import Enum, auto
from fnmatch import fnmatchcase
from functools import partial
from itertools import product

from msgspec.structs import replace

from inv_builder.core.model import BARE, NamePath, Row, flattened
from inv_builder.inventory import private
from inv_builder.lookup import labels
from inv_builder.lookup.choice import Answer, Candidate, NamedRow, choose, distinct, one_for_each_thing
from inv_builder.lookup.index import Index, Reading
from inv_builder.lookup.names.built_ins import is_built_in
from inv_builder.lookup.names.cpp import CppScopes, ViewFromClass, Visibility
from inv_builder.lookup.names.own_types import OwnTypes
from inv_builder.lookup.names.query import Query, kind_of_first_argument, parse, path_of
from inv_builder.lookup.names.roles import ROLES, Role
from inv_builder.lookup.names.scopes import Scopes
from inv_builder.spelling.names import (
    ends_with,
    primary_template,
    scopes_outward,
    split_name,
    without_arguments,
    without_parameters,
)

_Starts = Callable[[Scopes, Query], Iterable[NamePath]]  # gives the scopes in which a name may start
_Own = Mapping[str, OwnTypes]  # by family
_IN_FILE = re.compile(r"[^\s:<(]+\.\w++::")  # one.c::reset
_BASE_ROLES = {"cpp": ROLES["cpp:class"], "py": ROLES["py:class"]}


class Reach(Enum):
    """How much of a full name a reference may leave out."""

    SCOPES = auto()  # the scopes around it, and those that the entries open: for signatures
    TOP = auto()  # the libraries' top namespaces too: for ordinary roles
    ENDINGS = auto()  # anything, as long as the rest is unique: for an author who asks for that


class Finder:
    """Finds references in an index, by the settings of the entries."""

    def __init__(
        self,
        index: Index,
        namespaces: Iterable[str] = (),
        strict_sites: Collection[str] = (),
        aliases: Mapping[str, str] | None = None,
    ) -> None:
        """``namespaces`` are the scopes whose names need no qualifier. ``strict_sites`` have no short names.

        ``aliases`` are those that have no rows. They count only for a name that is not found otherwise.
        """
        self._aliases = aliases or {}
        self.index = index
        self.open_scopes: list[NamePath] = []
        for name in namespaces:
            parts = split_name(name, dots=True)
            self.open_scopes.append(tuple(filter(None, parts)))
        self._strict_sites = strict_sites

    def find(
        self, text: str, role: Role, scope: NamePath = (), reach: Reach = Reach.TOP, own: _Own | None = None
    ) -> Answer:
        """Find a reference that stands in ``scope``. ``own`` has the project's types, if they count."""
        answer = _NameSearch(self, text, role, reach, own or {}).run(scope)
        if not answer and "cpp" in role.families and (meant := self.behind_alias(text, scope)):
            return _NameSearch(self, meant, role, Reach.SCOPES, {}).run(())
        if answer or text.islower() or not self.index.of_type(private.CASELESS):
            return answer
        in_lower_case = _NameSearch(self, text.lower(), role, reach, {}).run(scope)
        return in_lower_case.only(self._ignores_case)

    def behind_alias(self, text: str, scope: NamePath) -> str | None:
        """Return a name with an alias's target in the place of the alias that it starts with, if there is one."""
        if not self._aliases:
            return None
        written = tuple(split_name(text.removeprefix("::")))
        starts = [()] if text.startswith("::") else self._starts_from(scope)
        for start, (alias, target) in product(starts, self._aliases.items()):
            path = start + written
            depth = len(split_name(alias))
            if not len(start) < depth <= len(path):
                continue
            *outer, last = primary_template(path[:depth])
            *outer_of_alias, pattern = split_name(alias)
            is_documented = (*outer, last) in self.index.scopes("cpp").rows
            if outer == outer_of_alias and fnmatchcase(last, pattern) and not is_documented:
                return "::".join([target, *path[depth:]])
        return None

    def _starts_from(self, scope: NamePath) -> list[NamePath]:
        """Return the scopes in which a name can start, from the innermost outward."""
        return scopes_outward(scope) + self.open_scopes

    def _ignores_case(self, row: Row) -> bool:
        """Tell whether a row is Fortran's, which Doxygen writes in lower case."""
        facts = self.index.facts
        outermost, *rest = path_of(without_parameters(row.name), "cpp")
        marks = facts.named(outermost, private.CASELESS)
        if rest:
            return facts.site_of(row) in map(facts.site_of, marks)
        return any(mark.address == row.address for mark in marks)

    def with_conflicts(self, answer: Answer) -> Answer:
        """Make an answer ambiguous if different things have its full name, or that of what holds it.

        Two source files may each have a static ``reset``, and the inventory has only one row of that name.
        """
        row = answer.row
        facts = self.index.facts
        if row is None or not facts.of_type(private.CONFLICT) or "(" in row.name:
            return answer
        parts = row.name.split(".")
        for depth in range(1, len(parts) + 1):
            conflicts = facts.conflicts_for(".".join(parts[:depth]), facts.site_of(row))
            is_holder = depth < len(parts)
            is_among_them = any(conflict.address == row.address for conflict in conflicts)
            if conflicts and (is_holder or is_among_them):
                answer = Answer([_as_conflict(row, conflict) for conflict in conflicts])
        return answer

    def has_short_name(self, row: Row) -> bool:
        """Tell whether a row's entry lets references leave out its top namespace."""
        return not self._strict_sites or self.index.facts.site_of(row) not in self._strict_sites

    def is_scope_without_page(self, text: str, scope: NamePath) -> bool:
        """Tell whether the name is that of a C++ scope which holds documented things, and has no row itself."""
        query = parse(self.behind_alias(text, scope) or text, "cpp")
        if query is None:
            return False
        scopes = self.index.cpp
        for start in self._starts_from(scope):
            if not scopes.unlisted.isdisjoint(scopes.walk(start, query.path)):
                return True
        return False


class _NameSearch:
    """The lookup of one reference."""

    def __init__(self, finder: Finder, text: str, role: Role, reach: Reach, own: _Own) -> None:
        self._finder = finder
        self._index = finder.index
        self._text = text
        self._role = role
        self._reach = reach
        self._own = own
        self._readings = self._index.readings(text, role.families)
        # A reading leaves this list once its first name is found. As in C++, that hides any namesake further out.
        self._open_readings = [(scopes, query) for scopes, query in self._readings if not query.is_rooted]
        self._not_searched: list[NamePath] = []  # the enclosing classes that have the name where no compiler looks
        self._doubtful = Answer()  # what an enclosing class may or may not have
        self._mismatches: list[Candidate] = []  # functions of this name whose parameters are not the reference's

    def run(self, scope: NamePath) -> Answer:
        """Return the answer for a reference that stands in this scope."""
        answer = self._from_inside(scope)
        if answer is not None:
            return answer
        answer = self._outside_scopes()
        if self._doubtful:
            return self._beside_doubtful(Answer() if answer.is_short else answer)
        if (not answer.is_settled or answer.is_bare) and self._reach is Reach.ENDINGS:
            answer = self._by_ending(answer)._replace(is_by_ending=True)
        if (not answer or answer.is_bare) and self._role.is_any:
            answer = labels.find_any_label(self._index, self._text) or answer
        if not answer and (self._role.is_any or _IN_FILE.match(self._text)):
            answer = labels.find_listed(self._index, self._text, self._role)
        return answer

    def _from_inside(self, scope: NamePath) -> Answer | None:
        """Look in the enclosing scopes, from the innermost outward."""
        for depth in range(len(scope), 0, -1):
            around = scope[:depth]
            visibility, scopes = self._view_from(around)
            if visibility is Visibility.NONE:
                self._not_searched.append(around)
            elif visibility is Visibility.DOUBTFUL:
                readings = list(self._open_readings)
                self._doubtful = self._doubtful or self._in_scopes(scopes, readings)
                self._open_readings = readings
            elif answer := self._in_scopes(scopes, self._open_readings) or self._in_own_scope(around):
                return self._beside_doubtful(answer)
        return None

    def _beside_doubtful(self, outer: Answer) -> Answer:
        """Join what lies outside a class with what the class may inherit. If those are two things, that is ambiguous.

        Inside ``Vec<T> : Base<T>``, a bare ``size`` may be ``Base::size`` or the function ``geo::size``.
        """
        if not self._doubtful.rows or not outer.rows:
            return self._doubtful or outer
        original_of = self._index.scopes("cpp").original_of
        originals = set(map(original_of, outer.rows))
        others = [row for row in self._doubtful.rows if original_of(row) not in originals]
        return outer._replace(rows=distinct([*others, *outer.rows]))

    def _view_from(self, scope: NamePath) -> ViewFromClass:
        for scopes, query in self._open_readings:
            if isinstance(scopes, CppScopes):
                return scopes.view_from(scope, query.path[0])
        return ViewFromClass(Visibility.SURE, [scope])

    def _outside_scopes(self) -> Answer:
        """Return the first answer that fits and is documented. Functions from all these places overload each other."""
        best = Answer()
        for answer in filter(None, self._answers_outside_scopes()):
            is_no_better = best.is_bare and (answer.is_bare or answer.is_mismatch)
            if not is_no_better:
                best = answer
            if not best.is_mismatch and not best.is_bare:
                break
        return best

    def _answers_outside_scopes(self) -> Iterator[Answer]:
        """Yield the answer from each place outside the enclosing scopes, in their order of rank."""
        yield self._in_scopes([()], self._readings)
        for around in self._not_searched:  # a compiler would give up here, but an author may well mean this
            yield self._in_scopes([around], self._open_readings) or self._in_own_scope(around)
        yield self._in_own_scope(())
        in_open_scopes = self._in_scopes(self._finder.open_scopes, self._open_readings)
        yield self._without_built_ins(in_open_scopes, ("cpp",))
        yield self._as_bound()
        if self._role.is_any:
            yield labels.find_firm_label(self._index, self._text)
        if self._reach is not Reach.SCOPES:
            answer = self._look(self._open_readings, _in_top_scopes, is_short=True)
            yield self._without_built_ins(answer, self._role.families)

    def _in_scopes(self, starts: list[NamePath], readings: list[Reading]) -> Answer:
        return self._look(readings, lambda scopes, query: starts) if starts else Answer()

    def _look(self, readings: list[Reading], starts_of: _Starts, is_short: bool = False) -> Answer:
        """Look the name up in scopes that all have the same rank."""
        candidates: list[Candidate] = []
        indirect: list[Candidate] = []  # what a TypeDoc site only leads to, through a package or a type
        possible_scopes: list[Row] = []
        for reading in list(readings):
            scopes, query = reading
            starts = list(starts_of(scopes, query))
            paths = flattened(scopes.walk(start, query.path) for start in starts)
            found = [Candidate(scopes, query, path) for path in paths]
            is_spelled_out = any(start + query.path in paths for start in starts)
            candidates += found
            if scopes.family == "js" and not is_spelled_out:
                indirect += found
            if len(starts) > 1 or not is_spelled_out:
                possible_scopes += self._first_names(reading, starts, is_short, bool(found))
        answer = self._choose(_declared_first(candidates, indirect), is_short)
        if answer and possible_scopes:
            return Answer(possible_scopes, is_short=is_short, has_ambiguous_scope=True)
        return answer

    def _first_names(self, reading: Reading, starts: list[NamePath], is_short: bool, is_found: bool) -> list[Row]:
        """Return the types that the ``Point`` of ``Point::x`` could be in these scopes, if there are several.

        Once it is a type here, the reading is closed: as in C++, no ``Point`` further out is tried.
        """
        scopes, query = reading
        if len(query.path) == 1 or scopes.family == "js":
            return []
        paths = flattened(scopes.walk(start, query.path[:1]) for start in starts)
        one_of_each_template = {primary_template(path): path for path in paths}
        types = []
        for path in one_of_each_template.values():
            row = next(iter(scopes.types_at(path)), None)
            if row is None or row.priority == BARE:
                continue
            if not is_short or self._finder.has_short_name(row):
                types.append(NamedRow(scopes, path, row))
        rows = one_for_each_thing(types)
        if rows and reading in self._open_readings:
            self._open_readings.remove(reading)
        return rows if is_found and len(rows) > 1 else []

    def _choose(self, candidates: list[Candidate], is_short: bool = False) -> Answer:
        if not candidates:
            return Answer()
        candidates = flattened(map(self._with_constructors, candidates))
        if is_short:
            candidates = [each._replace(accepts=self._finder.has_short_name) for each in candidates]
        answer = choose(candidates, self._role)
        if answer.is_mismatch:
            self._mismatches += candidates
            answer = choose(self._mismatches, self._role)
        return self._by_template_arguments(self._finder.with_conflicts(answer))._replace(is_short=is_short)

    def _by_template_arguments(self, answer: Answer) -> Answer:
        """Tell ``get<0>`` from ``get<int>``, where two function templates have the same parameters."""
        row = answer.row
        if row is None or "<" not in self._text:
            return answer
        facts = self._index.facts
        for twin in facts.of_type(private.TEMPLATE_KIND):
            kind, _, in_place_of = twin.display.partition(";")
            if facts.site_of(twin) + in_place_of == row.address and kind == kind_of_first_argument(self._text):
                return answer._replace(rows=[replace(row, address=twin.address)])
        return answer

    def _with_constructors(self, candidate: Candidate) -> list[Candidate]:
        """Return a class's constructors too, if the reference asks for a function."""
        scopes, query, path, _ = candidate
        if scopes.family != "cpp" or (self._role.accepts("cpp:class") and not query.parameters):
            return [candidate]
        constructors = candidate._replace(path=(*path, without_arguments(path[-1])))
        if constructors.path not in scopes.rows or not scopes.is_class(path):
            return [candidate]
        types = {row.type for row in scopes.rows[path]}
        if "c:function" in types:
            return [candidate]  # as C's stat is both
        if "cpp:function" not in types:
            return [candidate, constructors]
        # The function is a deduction guide, which counts only if no constructor has the parameters.
        return [constructors] if choose([constructors], self._role).is_settled else [candidate, constructors]

    def _without_built_ins(self, answer: Answer, families: Collection[str]) -> Answer:
        """Drop a library's namesake of ``uint8_t`` or ``min``, unless the author has asked for any ending."""
        if not answer or self._reach is Reach.ENDINGS:
            return answer
        return answer.only(lambda row: not is_built_in(self._text, row, families))

    def _in_own_scope(self, scope: NamePath) -> Answer:
        """Look for what one of the project's own classes or aliases has from a library."""
        for reading in list(self._open_readings):
            scopes, query = reading
            if scopes.family not in self._own:
                continue
            is_bare = len(query.path) == 1
            if is_bare and scopes.family == "py" and self._reach is Reach.SCOPES:
                continue  # an annotation in a Python class does not see what the class inherits
            in_library = partial(self._members_of_base, scopes)
            inherited = self._own[scopes.family].follow(scope, query.path, in_library)
            if inherited.hides_others:
                self._open_readings.remove(reading)
            candidates = [Candidate(scopes, query, path) for path in inherited.paths]
            if answer := self._without_built_ins(self._choose(candidates, is_short=is_bare), ("py",)):
                return answer
        return Answer()

    def _members_of_base(self, scopes: Scopes, base: str, scope: NamePath, path: NamePath) -> list[NamePath]:
        """Return the full names that a path has inside a base of the project's own class, which stands in ``scope``."""
        role = _BASE_ROLES[scopes.family]
        row = self._finder.find(base, role, scope, Reach.SCOPES).row
        if row is None:
            return []
        owner = path_of(row.name, scopes.family)
        if path[0] == without_arguments(owner[-1]):  # the name of a base means the base, and not its constructor
            return scopes.walk(owner, path[1:])
        if scopes.family == "py":
            return self._index.bindings.walk(owner, path)
        return scopes.walk(owner, path)

    def _as_bound(self) -> Answer:
        """Look for a name under a Python module that wraps C++."""
        for scopes, query in self._readings:
            if scopes.family != "py" or not self._index.of_type(private.WRAPPER):
                continue
            bindings = self._index.bindings
            for module, rest in bindings.within_modules(query.path):
                candidates = [Candidate(scopes, query, path) for path in bindings.walk(module, rest)]
                answer = choose(candidates, self._role)
                if not answer and len(rest) == 1 and self._role.accepts("py:data", "py:function"):
                    answer = Answer(self._index.macros_in(module, rest[0]))
                if answer:
                    return answer._replace(is_respelled=True)
        return Answer()

    def _by_ending(self, earlier: Answer) -> Answer:
        """Look for any full name that ends with the reference. ``earlier`` stands unless this does better."""
        self._mismatches = []
        candidates = []
        for scopes, query in self._readings:
            if not query.is_rooted:
                candidates += [Candidate(scopes, query, path) for path in scopes.tails(query.path)]
        if earlier.has_ambiguous_scope:  # then what a typedef or a base leads to is only one of several meanings
            candidates = [each for each in candidates if ends_with(each.path, each.query.path)]
        answer = self._choose(candidates, is_short=True)
        are_both_bare = answer.is_bare and earlier.is_bare
        is_better = answer.row and answer.is_settled and not are_both_bare
        return answer if is_better or not earlier else earlier


def _in_top_scopes(scopes: Scopes, query: Query) -> list[NamePath]:
    return [scope for scope in scopes.homes_of(query.path[0]) if scope in scopes.top]


def _as_conflict(row: Row, conflict: Row) -> Row:
    """Return a row with the name and the address of one of the things that share its name, as ``one.c::reset``."""
    return replace(row, name=private.subject_of(conflict), address=conflict.address)


def _declared_first(candidates: list[Candidate], indirect: list[Candidate]) -> list[Candidate]:
    """Leave out the indirect candidates if another TypeDoc site declares the name itself."""
    if not indirect:
        return candidates
    direct = [candidate for candidate in candidates if candidate not in indirect]
    is_declared = any(candidate.scopes.family == "js" for candidate in direct)
    return direct if is_declared else candidates
