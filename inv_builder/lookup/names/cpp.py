"""The names of C and C++, looked up as a compiler would.

A walk goes from place to place. A *place* is a scope together with the arguments of the templates that it is or lies
in, so those arguments flow on through typedefs into bases and member types. A template that is named without arguments
stands for itself: each parameter is then a type of its own, which no specialisation has.
"""

import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cached_property, partial
from typing import NamedTuple

from inv_builder.core.model import Path, Row
from inv_builder.inventory import private
from inv_builder.lookup.names.query import path_of
from inv_builder.lookup.names.scopes import Scopes
from inv_builder.lookup.names.templates import Pattern, Template
from inv_builder.lookup.names.terms import (
    PACK,
    UNKNOWN,
    Bindings,
    Sort,
    Step,
    Term,
    TermReader,
    spelled,
    without_qualifiers,
)
from inv_builder.spelling.inheritance import ancestors
from inv_builder.spelling.names import UNSTATED, is_operator, primary_template, split_name, without_arguments
from inv_builder.spelling.parameters import operator_key

ARROW = "->"  # as a part of a path, it leads from a pointer to what that points to

_USUAL_PARAMETER = re.compile(r"[A-Z]\d*|_[A-Z]\w*")  # T, T1, _Tp
_WORD = re.compile(r"\w++")
# A name without a scope is one that the site does not document, and that a using-declaration has brought in.
_SMART_POINTERS = ("std::shared_ptr", "std::unique_ptr", "boost::shared_ptr", "shared_ptr", "unique_ptr")
_MAIN_SHARE = 0.1
_DEEPEST = 24  # names that are looked up in order to look up another
_MOST_NAMES = 3000  # that are looked up for one walk
_MOST_INSTANCES = 64  # of one template among the bases of a class, which a recursive one would never end


class Place(NamedTuple):
    path: Path
    bindings: Bindings = ()
    arguments: tuple[Term, ...] | None = None  # its own, once it has been chosen by them


class _Way(NamedTuple):
    """A place that lends another its names."""

    place: Place
    is_sure: bool = True  # else it is one of several specialisations, of which only a compiler could choose
    may_be_false: bool = False


class _Base(NamedTuple):
    spellings: Sequence[str]  # of which the source has one
    may_be_false: bool = False  # the site shows it, and the class may yet not have it
    is_stated: bool = False  # as a direct base of this very class


class Sight(Enum):
    """Whether a compiler finds a bare name in a class."""

    SURE = auto()
    DOUBTFUL = auto()
    NONE = auto()  # it is a friend from another namespace


class ViewFromClass(NamedTuple):
    sight: Sight
    scopes: list[Path]  # in which to look: the class, or its bases without those that depend on its parameters


class _Parameter(NamedTuple):
    name: str
    default: str
    is_pack: bool

    @classmethod
    def of(cls, written: str) -> "_Parameter":
        name, _, default = written.partition("=")
        return cls(name.removesuffix("..."), default, name.endswith("..."))


class CppScopes(Scopes):
    def __init__(self, rows: list[Row], lenders: dict[str, list[str]], facts: private.Facts) -> None:
        super().__init__("cpp", rows, lenders, facts)
        self._templates: dict[Path, Template] = {}
        self._originals: dict[Path, Path] = {}
        self._parents_of: dict[Place, list[_Way]] = {}  # for one walk, so that each leaves its whole trail
        self._has_met_unknown = False
        self._depth = 0
        self._names_left = _MOST_NAMES

    def walk(self, scope: Path, path: Path) -> list[Path]:
        if not path or (self.is_documented(scope + path) and not self._is_outsider(scope + path)):
            return super().walk(scope, path)
        if scope and not self.has(scope[:1]):  # one of the project's own
            return []
        self._start_walk()
        start = Place(scope)
        places = [start]
        for component in path:
            places = self._in_each(places, component, start)
        return list(dict.fromkeys(place.path for place in places))

    def _in_each(self, choices: list[Place], component: str, context: Place) -> list[Place]:
        """Return what a part of a reference means in each of the scopes that the parts before it may mean.

        If one of those stands for a type that is not known, the others' members may not be the right one.
        """
        found = []
        for choice in choices:
            self._has_met_unknown = False
            members = self._named(choice, component, context)
            if not members and self._has_met_unknown:
                return []
            found += members
        return found

    def view_from(self, scope: Path, name: str) -> ViewFromClass:
        """Tell whether and where a compiler would find a bare name in a class."""
        if not self.is_class(scope):
            return ViewFromClass(Sight.SURE, [scope])
        self._start_walk()
        place, name = Place(scope), without_arguments(name)
        members = self._look_in(place, name)
        if members and all(self._is_outsider(member.path) for member in members):
            homes = {self._home_of(member.path) for member in members}
            return ViewFromClass(Sight.SURE if homes == {self._namespace_around(scope)} else Sight.NONE, [scope])
        if not members or any(scope in (member.path, member.path[:-1]) for member in members):
            return ViewFromClass(Sight.SURE, [scope])

        in_sight: list[_Way] = []
        is_sure = False
        for base in self._bases(scope):
            if base.is_stated and not self._is_dependent(base, scope):
                found = self._look_in_bases(self._places_of(place, base), name)
                in_sight += found
                # Doxygen sees through an alias template, which may have had one of the class's parameters.
                may_be_alias = "<" in base.spellings[0] and self._parameters_around(scope)
                is_sure |= bool(found) and all(way.is_sure for way in found) and not may_be_alias
        if not in_sight:
            return ViewFromClass(Sight.DOUBTFUL, [scope])
        sight = Sight.SURE if is_sure else Sight.DOUBTFUL
        paths = {way.place.path for way in in_sight}
        if paths.issuperset(member.path for member in members):
            return ViewFromClass(sight, [scope])
        return ViewFromClass(sight, sorted({path[:-1] for path in paths}))

    def _is_dependent(self, base: _Base, derived: Path) -> bool:
        """Tell whether a base depends on the class's parameters. A compiler looks for no bare name in such a base.

        The class may still bring the name in, by a declaration that the site does not show.
        """
        parameters = set(self._parameters_around(derived))
        if self._leaked_parameters(base.spellings[0], derived):
            return False  # they only look like the class's own
        return any(parameters.intersection(_WORD.findall(written)) for written in base.spellings)

    def _is_outsider(self, path: Path) -> bool:
        return "::".join(path) in self.facts.told(private.OUTSIDER)

    def _home_of(self, outsider: Path) -> Path:
        """Return the namespace of a friend or a related function."""
        (name, *_) = self.facts.told(private.OUTSIDER)["::".join(outsider)]
        return path_of(name, "cpp")[:-1]

    def _namespace_around(self, path: Path) -> Path:
        while self.is_class(path):
            path = path[:-1]
        return path

    def _start_walk(self) -> None:
        self._parents_of.clear()
        self._names_left = _MOST_NAMES

    # Members

    def _named(self, owner: Place, component: str, context: Place) -> list[Place]:
        """Return what one part of a reference means in a scope. Its arguments are written in ``context``."""
        if component == ARROW:
            return self._pointees(owner)
        if "<" in component and self.has((*owner.path, component)) and not self._parameters((*owner.path, component)):
            self.trail.add((*owner.path, component))
            return [Place((*owner.path, component), owner.bindings)]
        return self._step(owner, self._reader(context).step(component))

    def _step(self, owner: Place, step: Step) -> list[Place]:
        places = []
        for member in self._look_in(owner, step.name):
            places += self._instances(member, step.arguments)
        self.trail.update(place.path for place in places)
        return places

    def _look_in(self, owner: Place, name: str) -> list[Place]:
        """Return what a scope has under a name. Several results are an ambiguity, or a name without documentation."""
        own = self._declared(owner, name)
        if not owner.path or (own and self._hides(own[0].path)):
            return own
        found = self._look_in_bases([_Way(owner)], name)
        true_members = [way for way in found if not self._is_outsider(way.place.path)]
        return list(dict.fromkeys(self._nearest(true_members or found, owner)))

    def _hides(self, member: Path) -> bool:
        """Tell whether a member ends the search. A friend is no member, and a bare name gives way to any other."""
        return not self.is_bare(member) and not self._is_outsider(member)

    def _declared(self, owner: Place, name: str) -> list[Place]:
        path = (*owner.path, name)
        self.trail.add(path)
        if self.has(path) or path in self._specialisations:
            return [Place(path, owner.bindings)]
        if is_operator(name) and (spelling := self._operators.get((owner.path, operator_key(name)))):
            return [Place((*owner.path, spelling), owner.bindings)]
        return []

    def _look_in_bases(self, starts: list[_Way], name: str) -> list[_Way]:
        """Return the members of this name in these places or their bases. A search goes no further than a member.

        The bases that may be false are searched only if the others have nothing.
        """
        found: list[_Way] = []
        ways = deque(starts)
        last_resorts: deque[_Way] = deque()
        seen = {way.place for way in ways}
        instances: Counter[Path] = Counter()
        while ways or (last_resorts and not any(self._hides(way.place.path) for way in found)):
            if not ways:
                ways, last_resorts = last_resorts, deque()
            place, is_sure, _ = ways.popleft()
            members = self._own_or_itself(place, name)
            found += [_Way(member, is_sure) for member in members]
            if members and self._hides(members[0].path):
                continue
            for parent in self._parents(place):
                instances[parent.place.path] += 1
                if parent.place in seen or instances[parent.place.path] > _MOST_INSTANCES:
                    continue
                if parent.may_be_false:
                    last_resorts.append(_Way(parent.place, is_sure=False))
                else:
                    seen.add(parent.place)
                    ways.append(_Way(parent.place, is_sure and parent.is_sure))
        return found

    def _own_or_itself(self, place: Place, name: str) -> list[Place]:
        """Return a base's own member. The name of a class is a member of it too, and hides its constructors."""
        own_name = without_arguments(place.path[-1])
        if name == own_name and self.is_class(place.path):
            return [place]
        if name == f"~{own_name}":
            return []  # a destructor is not inherited
        return self._declared(place, name)

    def _nearest(self, found: list[_Way], owner: Place) -> list[Place]:
        """Leave out the members that another hides, because its class derives from theirs."""
        if len(found) < 2:
            return [way.place for way in found]
        lineage = self._told_paths(private.LINEAGE, owner.path)
        hidden: set[Path] = set()
        for place, is_sure, _ in found:
            holder = place.path[:-1]
            if is_sure and holder not in hidden and self._hides(place.path):
                hidden.update(ancestors(holder, self._lenders))
                hidden.update(lineage[lineage.index(holder) + 1 :] if holder in lineage else ())
        nearest = [way.place for way in found if way.place.path[:-1] not in hidden]
        return nearest or [way.place for way in found]

    @cached_property
    def _operators(self) -> dict[tuple[Path, str], str]:
        """The name of each operator, by its scope and by a key that all its spellings share."""
        operators = {}
        for path in self.rows:
            name = path[-1]
            if is_operator(name):
                operators[path[:-1], operator_key(name)] = name
        return operators

    def _pointees(self, pointer: Place) -> list[Place]:
        """Return what a pointer type points to: by its typedefs, or else by the result of its ``operator->``."""
        term = without_qualifiers(self._term_of(pointer))
        if term.head != "*" and term.head.removeprefix("::") not in _SMART_POINTERS:
            arrows = self._look_in(pointer, "operator->")
            results = [self._reader(arrow).read(result) for arrow in arrows for result in self._written(arrow.path)]
            if len(results) != 1 or without_qualifiers(results[0]).head != "*":
                return []
            term = without_qualifiers(results[0])
        pointee = without_qualifiers(term.parts[0]) if term.parts else UNKNOWN
        if not pointee.path:
            return []
        return self._instances(Place(pointee.path, pointee.outer), pointee.parts or None)

    @cached_property
    def main_namespaces(self) -> set[str]:
        """The outermost namespaces that hold a good part of a site's names."""
        counts: Counter[tuple[str, str]] = Counter()
        for path, rows in self.rows.items():
            if len(path) > 1:
                site = self.facts.site_of(rows[0])
                counts[site, path[0]] += 1
        totals: Counter[str] = Counter()
        for (site, _), count in counts.items():
            totals[site] += count
        return {name for (site, name), count in counts.items() if count >= _MAIN_SHARE * totals[site]}

    def has_known_bases(self, path: Path) -> bool:
        """Tell whether this is a class, and each of its bases is documented."""
        return self.is_class(path) and all(map(self.is_class, ancestors(path, self._lenders)))

    # Bases and targets

    def _parents(self, place: Place) -> list[_Way]:
        """Return the places that lend a scope their names: its bases, its target or its inline namespaces."""
        if place not in self._parents_of:
            self._parents_of[place] = []  # for a base or a target that is looked up in this very scope
            self._parents_of[place] = list(self._find_parents(place))
        return self._parents_of[place]

    def _find_parents(self, place: Place) -> Iterator[_Way]:
        path = place.path
        if path in self._specialisations and path not in self._holders:  # a template that is only declared
            yield from (_Way(Place(form, place.bindings)) for form in self._template(path).general_forms())
        elif self.is_class(path) and self._written_bases(path):
            place = place._replace(path=self._original(path))
            for base in self._bases(place.path):
                yield from self._places_of(place, base)
        elif targets := self._targets(place):
            yield from targets
        else:
            for lender in self._lenders.get(path, ()):
                yield from _ways(self._instances(Place(lender), None) or [Place(lender)])

    def _targets(self, typedef: Place) -> list[_Way]:
        for written in self._written(typedef.path)[:1]:
            context = Place(self._original(typedef.path), typedef.bindings)
            return _ways(self._resolve(self._reader(context).steps(written), context))
        return []

    def _bases(self, derived: Path) -> list[_Base]:
        """Return a class's bases. Doxygen gives a specialisation those of its primary template too."""
        written_bases = self._written_bases(derived)
        copied = self._copied_bases(written_bases, derived)
        own = self._nearest_bases([written for written in written_bases if written not in copied])
        bases = []
        for written in written_bases:
            has_arguments = "<" in written and written not in copied  # a list of indirect bases has none
            bases.append(_Base(self._spellings(written, derived), written not in own, written in own or has_arguments))
        further = self.facts.told(private.FURTHER).get("::".join(derived), [])
        return bases + [_Base([written], may_be_false=True) for written in self._nearest_bases(further)]

    def _copied_bases(self, bases: list[str], derived: Path) -> list[str]:
        """Return those of a specialisation's bases that its primary template has too, perhaps with other arguments."""
        primary = (*derived[:-1], without_arguments(derived[-1]))
        copied = []
        for original in self._written_bases(primary) if primary != derived else ():
            spellings = self._spellings(original, primary)
            template = primary_template(split_name(original))
            exact = [base for base in bases if base in spellings]
            copied += exact or [base for base in bases if primary_template(split_name(base)) == template]
        return copied

    def _written_bases(self, derived: Path) -> list[str]:
        """Return the full names of a class's bases, with the template arguments that it gives them."""
        instances = [split_name(written) for written in self._written(derived)]
        bases = []
        for base in self._told_paths(private.BASES, derived):
            name = without_arguments(base[-1])
            written = [instance for instance in instances if without_arguments(instance[-1]) == name]
            for instance in written or [base]:
                bases.append("::".join((*base[: -len(instance)], *instance)))
        return list(dict.fromkeys(bases))

    def _nearest_bases(self, bases: list[str]) -> list[str]:
        """Leave out the bases that another has too. A page lists them, and without the arguments that flow there."""
        if len(bases) < 2:
            return bases
        paths = {base: self._as_listed(base) for base in bases}
        farther: set[Path] = set()
        for path in set(paths.values()):
            farther.update(primary_template(each) for each in ancestors(path, self._lenders))
        nearest = [base for base in bases if primary_template(paths[base]) not in farther]
        return nearest or bases

    def _as_listed(self, base: str) -> Path:
        path = split_name(base)
        return path if path in self.rows else primary_template(path)

    def _spellings(self, base: str, derived: Path) -> list[str]:
        """Return all that the source may say.

        Doxygen shows a parameter's default in its place, and for ``Vec<>`` the parameters of ``Vec``.
        """
        name, bracket, arguments = base.partition("<")
        own = self._parameters(derived) or ()
        if not bracket:
            return [base, *(parameter.name for parameter in own if parameter.default == base)]
        for parameter in own:
            if parameter.name and parameter.default:
                arguments = re.sub(rf"(?<![\w:]){re.escape(parameter.default)}(?![\w:<])", parameter.name, arguments)
        spellings = [base, name + bracket + arguments]
        theirs = self._parameters(self._as_listed(base)) or ()
        if all(each.default for each in theirs) and arguments == ",".join(each.name for each in theirs) + ">":
            spellings.append(f"{name}<>")
        return list(dict.fromkeys(spellings))

    def _places_of(self, derived: Place, base: _Base) -> list[_Way]:
        """Return the place of a base, or all that it could be."""
        places = [place for written in base.spellings for place in self._places_named(derived, written)]
        return [way._replace(may_be_false=base.may_be_false) for way in _ways(list(dict.fromkeys(places)))]

    def _places_named(self, derived: Place, written: str) -> list[Place]:
        path = split_name(written)
        parameters = self._parameters_around(derived.path)
        if "<" not in written and path[0] not in parameters and self.has(path):
            is_sibling = path[:-1] == derived.path[: len(path) - 1]
            return [Place(self._original(path), derived.bindings if is_sibling else ())]
        is_generic = bool(parameters) and not derived.bindings  # then there are no arguments that could be lost
        if UNSTATED in written and is_generic:
            return [Place(primary_template(path))]
        leaked = self._leaked_parameters(written, derived.path)
        if leaked and path in self.rows:
            return [Place(path)]

        lost = tuple((name, UNKNOWN) for name in leaked if not (is_generic and name in parameters))
        context = Place(derived.path[:-1], self._with_own_parameters(derived) + lost)
        steps = self._reader(context).steps(written)
        if UNSTATED in written or not steps:  # through two typedefs, Doxygen may write Vec<char><int>
            *outer, name = primary_template(path)
            count = len(self._parameters(primary_template(path)) or ()) or 1
            steps = [*map(Step, outer), Step(name, (UNKNOWN,) * count)]
        rooted = [] if path[0] in parameters else self._resolve([Step(""), *steps], context)
        return rooted or self._resolve(steps, context)

    def _leaked_parameters(self, base: str, derived: Path) -> list[str]:
        """Return another template's parameters in a base. Doxygen leaves them there when it sees through a typedef."""
        theirs = {parameter.name for parameter in self._parameters(self._as_listed(base)) or ()}
        own = self._parameters_around(derived)
        leaked = []
        for word in _WORD.findall(base.partition("<")[2]):
            may_be_parameter = word in theirs or _USUAL_PARAMETER.fullmatch(word)
            if may_be_parameter and word not in own and word not in self.by_last:
                leaked.append(word)
        return [*leaked, *theirs] if leaked else []  # the class's own may be named alike

    def _written(self, path: Path) -> list[str]:
        return self.facts.told(private.WRITTEN).get("::".join(path), [])

    def _told_paths(self, type_: str, path: Path) -> list[Path]:
        return [path_of(name, "cpp") for name in self.facts.told(type_).get("::".join(path), ())]

    def _original(self, path: Path) -> Path:
        """Return a type's name where it is declared, not where a using-declaration or an inline namespace has it."""
        if path not in self._originals:
            addresses = {self.original_of(row) for row in self.types_at(path)}
            namesakes = self.by_last.get(without_arguments(path[-1]), ())
            same = [other for other in namesakes if any(row.address in addresses for row in self.types_at(other))]
            is_same_kind = [other for other in same if self.is_class(other) == self.is_class(path)]
            self._originals[path] = max(is_same_kind, key=len, default=path)
        return self._originals[path]

    @cached_property
    def _holders(self) -> set[Path]:
        """The scopes that have members, or bases to get some from."""
        return {*(path[:-1] for path in self.rows), *self._lenders}

    # Names that stand in a declaration

    def _reader(self, context: Place, may_have_parameters: bool = False) -> TermReader:
        return TermReader(partial(self._term_of_name, context, may_have_parameters))

    def _resolve(self, steps: Sequence[Step], context: Place) -> list[Place]:
        """Look up a name that is written in a declaration."""
        if not steps or self._depth >= _DEEPEST or self._names_left <= 0:
            return []
        self._names_left -= 1
        self._depth += 1
        try:
            places = self._first_step(steps[0], context)
            for step in steps[1:]:
                places = [found for place in places for found in self._step(place, step)]
            return [found for place in places for found in self._with_defaults(place, context)]
        finally:
            self._depth -= 1

    def _with_defaults(self, place: Place, context: Place) -> list[Place]:
        """Take a template without arguments for ``Vec<>``, whose brackets Doxygen leaves out in a typedef."""
        is_inside_it = context.path[: len(place.path)] == place.path
        if place.arguments is not None or is_inside_it:
            return [place]
        parameters = self._parameters(place.path)
        if parameters and all(parameter.default for parameter in parameters):
            return self._instances(place, ())
        return [place]

    def _first_step(self, step: Step, context: Place) -> list[Place]:
        if not step.name:
            return [Place(())]
        if bound := dict(self._with_own_parameters(context)).get(step.name):
            term = without_qualifiers(bound)
            self._has_met_unknown |= term.sort is Sort.COMPUTED
            arguments = step.arguments or term.parts or None
            return self._instances(Place(term.path, term.outer), arguments) if term.path else []
        for depth in range(len(context.path), -1, -1):
            scope = context.path[:depth]
            if self._is_typedef(scope) or (depth and not self.has(scope)):
                continue
            owner = Place(scope, context.bindings if self.is_class(scope) else ())
            if depth and self.is_class(scope) and self._parameters_around(scope):
                members = self._declared(owner, step.name)  # its bases mostly depend on its parameters
            else:
                members = self._look_in(owner, step.name)
            if members := [member for member in members if self._may_be_named(member, context)]:
                return [place for member in members for place in self._instances(member, step.arguments)]
        return []

    def _may_be_named(self, member: Place, context: Place) -> bool:
        """Tell whether a thing can stand in a type. A function cannot, and nor can the typedef that is declared."""
        if member.path == context.path and self._is_typedef(member.path):
            return False
        rows = self.rows.get(member.path)
        return not rows or any(not row.type.endswith(":function") for row in rows)

    def _term_of_name(self, context: Place, may_have_parameters: bool, steps: Sequence[Step]) -> Term:
        first, last = steps[0], steps[-1]
        bound = dict(self._with_own_parameters(context)).get(first.name)
        if bound and len(steps) == 1:
            return bound._replace(parts=first.arguments) if first.arguments else bound
        places = self._resolve(steps, context)
        if len(places) == 1:
            return self._term_of(places[0])
        name = spelled(steps)
        is_dependent = bound or any(step.arguments is not None for step in steps[:-1])
        is_trait = last.arguments is not None and name.endswith(("_t", "_v"))
        if len({primary_template(place.path) for place in places}) == 1 and self.is_class(places[0].path):
            return self._term_of(places[0])  # whichever specialisation it is, it is one type
        if places or is_dependent or is_trait:
            return UNKNOWN
        if may_have_parameters and len(steps) == 1:
            sort = Sort.PARAMETER if _USUAL_PARAMETER.fullmatch(name) else Sort.MAYBE_PARAMETER
            return Term(name, last.arguments or (), sort)
        return Term(name, last.arguments or ())

    def _term_of(self, place: Place) -> Term:
        path = place.path
        if self._is_typedef(path) and (term := self._term_of_typedef(place)):
            return term
        types = [row.type for row in self.rows.get(path, ())]
        if types and not self.types_at(path):
            if any(type_.endswith(":enumerator") for type_ in types):
                return Term(path[-1], sort=Sort.ENUMERATOR)
            return Term("::".join(("", *path)), sort=Sort.COMPUTED)
        own = {parameter.name for parameter in self._parameters(path) or ()}
        outer = tuple(binding for binding in place.bindings if binding[0] not in own)
        if place.arguments is not None or "<" in path[-1]:
            path = (*path[:-1], without_arguments(path[-1]))
        path = self._original(path)
        return Term("::".join(("", *path)), place.arguments or (), path=path, outer=outer)

    def _term_of_typedef(self, typedef: Place) -> Term | None:
        """Return what a typedef stands for. One of a type that only a compiler could name stays a type of its own."""
        written = self._written(typedef.path)
        if not written or self._depth >= _DEEPEST:
            return None
        self._depth += 1
        try:
            term = self._reader(Place(self._original(typedef.path), typedef.bindings)).read(written[0])
        finally:
            self._depth -= 1
        if term.sort is Sort.COMPUTED and not typedef.bindings:
            return None
        return term

    def _is_typedef(self, path: Path) -> bool:
        types = self.types_at(path)
        return bool(types) and all(row.type.endswith(":type") for row in types)

    # Templates

    def _instances(self, member: Place, arguments: tuple[Term, ...] | None) -> list[Place]:
        """Return what a member is with these arguments. Several results are specialisations that may fit."""
        if arguments is None:
            if self.has(member.path) or member.path not in self._specialisations:
                return [member]
            return [Place(form, member.bindings) for form in self._template(member.path).general_forms()]

        primary = (*member.path[:-1], without_arguments(member.path[-1]))
        if primary not in self._specialisations and self._original(primary) in self._specialisations:
            primary = self._original(primary)
        arguments, bindings = self._bound(primary, arguments, member.bindings)
        if primary not in self._specialisations:
            return [Place(primary, bindings, arguments)]
        for form in (primary, *self._specialisations[primary]):
            if self._parameters(form) is None:
                self.trail.add((*form, ""))  # only its page tells its parameters
        places = []
        for path, bound in self._template(primary).choose(arguments):
            own = bindings if path == primary else (*member.bindings, *bound.items())
            places.append(Place(path, own, arguments))
        return places

    def _bound(self, template: Path, arguments: tuple[Term, ...], outer: Bindings) -> tuple[tuple[Term, ...], Bindings]:
        """Return the arguments with the defaults of those that are left out, and each parameter's binding."""
        complete = list(arguments)
        bindings = dict(outer)
        for position, parameter in enumerate(self._parameters(template) or ()):
            if parameter.is_pack:
                bindings[parameter.name] = Term(PACK, tuple(complete[position:]))
                break
            if position == len(complete):
                context = Place(template[:-1], tuple(bindings.items()))
                complete.append(self._reader(context).read(parameter.default) if parameter.default else UNKNOWN)
            bindings[parameter.name] = complete[position]
        return tuple(complete), tuple(bindings.items())

    def _template(self, primary: Path) -> Template:
        if primary not in self._templates:
            self._templates[primary] = Template(primary, [], True)  # for a pattern that names its own template
            patterns = [self._pattern(primary, form) for form in self._specialisations[primary]]
            is_variadic = any(parameter.is_pack for parameter in self._parameters(primary) or ())
            documented = primary if self.has(primary) else None
            self._templates[primary] = Template(documented, patterns, has_fixed_length=not is_variadic)
        return self._templates[primary]

    def _pattern(self, primary: Path, form: Path) -> Pattern:
        parameters = self._parameters(form)
        bindings = tuple((each.name, Term(each.name, sort=Sort.PARAMETER)) for each in parameters or ())
        depth, names_left = self._depth, self._names_left
        self._depth, self._names_left = min(depth, _DEEPEST // 2), _MOST_NAMES  # since the result is kept
        terms = self._reader(Place(form[:-1], bindings), parameters is None).step(form[-1]).arguments or ()
        with_defaults, _ = self._bound(primary, terms, ())
        self._depth, self._names_left = depth, names_left
        return Pattern(form, with_defaults if UNKNOWN not in with_defaults[len(terms) :] else terms)

    def _parameters(self, template: Path) -> list[_Parameter] | None:
        """Return a template's parameters, if they are known. The specialisation of a function never has any."""
        for row in self.rows.get(template, ()):
            if header := self.facts.about(row, private.HEADER):
                return [] if header == "<>" else list(map(_Parameter.of, header[1:-1].split(";")))
        if any(row.type == "cpp:function" for row in self.rows.get(template, ())) and not self.is_class(template):
            return []
        return None

    def _parameters_around(self, path: Path) -> list[str]:
        """Return the names of the parameters of a scope and of those that it lies in."""
        names = []
        for depth in range(1, len(path) + 1):
            names += [parameter.name for parameter in self._parameters(path[:depth]) or () if parameter.name]
        return names

    def _with_own_parameters(self, place: Place) -> Bindings:
        """Return a place's bindings, and for each parameter that has none a type of its own."""
        bound = dict(place.bindings)
        free = [name for name in self._parameters_around(place.path) if name not in bound]
        return (*((name, Term(f"some_{name}")) for name in free), *place.bindings)

    @cached_property
    def _specialisations(self) -> dict[Path, list[Path]]:
        """The specialisations of each template, by its name without arguments."""
        specialisations: dict[Path, list[Path]] = {}
        for path in (*self.rows, *sorted(self.unlisted)):
            if "<" in path[-1] and (name := without_arguments(path[-1])) != path[-1]:
                specialisations.setdefault((*path[:-1], name), []).append(path)
        return specialisations


def _ways(places: list[Place]) -> list[_Way]:
    return [_Way(place, is_sure=len(places) == 1) for place in places]
