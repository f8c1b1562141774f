"""The names of C and C++, looked up as a compiler would.

A walk goes from place to place. A *place* is a scope together with the arguments of the templates that it is or lies
in, so those arguments flow on through typedefs into bases and member types. A template that is named without arguments
stands for itself: each parameter is then a type of its own, which no specialisation has.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cached_property, partial
from typing import NamedTuple

from inv_builder.core.model import NamePath, Row, flattened
from inv_builder.inventory import private
from inv_builder.lookup.names.cpp_bases import Base, StatedBases, looks_like_parameter
from inv_builder.lookup.names.cpp_types import StatedTypes
from inv_builder.lookup.names.scopes import Scopes
from inv_builder.lookup.names.templates import Pattern, Template
from inv_builder.lookup.names.terms import (
    LITERAL,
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
from inv_builder.spelling.names import (
    UNSTATED,
    is_operator,
    primary_template,
    scopes_outward,
    split_name,
    without_arguments,
    without_own_arguments,
)

_MAIN_SHARE = 0.1
_DEEPEST = 24  # names that are looked up in order to look up another
_MOST_NAMES = 3000  # that are looked up for one walk
_MOST_INSTANCES = 64  # of one template among the bases of a class, which a recursive one would never end


class Place(NamedTuple):
    """A scope with the arguments of the templates that it is or lies in, such as ``Vec::Cursor`` with ``T = int``."""

    path: NamePath
    bindings: Bindings = ()
    arguments: tuple[Term, ...] | None = None  # its own, once it has been chosen by them


class _Reached(NamedTuple):
    """A place that a lookup has reached through a base, a typedef or an inline namespace."""

    place: Place
    is_sure: bool = True  # else it is one of several specialisations, of which only a compiler could choose
    may_be_false: bool = False


class Visibility(Enum):
    """Whether a compiler finds an unqualified name from inside a class."""

    SURE = auto()
    DOUBTFUL = auto()  # it is in a base such as Base<T>, and only a using-declaration would bring it in
    NONE = auto()  # it is a friend from another namespace


class ViewFromClass(NamedTuple):
    """How a compiler sees a bare name from inside a class."""

    visibility: Visibility
    scopes: list[NamePath]  # in which to look: the class, or its bases without those that depend on its parameters


class CppScopes(Scopes):
    """The names of C and C++, with the rules for templates and friends."""

    def __init__(self, rows: list[Row], parents: dict[str, list[str]], facts: private.Facts) -> None:
        super().__init__("cpp", rows, parents, facts)
        self._types = StatedTypes(self)
        self._bases = StatedBases(self, self._types)
        self._templates: dict[NamePath, Template] = {}
        self._parents_of: dict[Place, list[_Reached]] = {}  # for one walk, since each must note the names that it tries
        self._has_met_unknown = False
        self._depth = 0
        self._names_left = _MOST_NAMES

    def walk(self, scope: NamePath, path: NamePath) -> list[NamePath]:
        full_name = scope + path
        if not path or (self.is_documented(full_name) and not self._types.is_non_member(full_name)):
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

    def members(self, owner: Place, name: str, arguments: tuple[Term, ...] | None = None) -> list[Place]:
        """Return what a name means in a scope or in its bases. This is one step of a walk."""
        self._start_walk()
        return self._step(owner, Step(name, arguments))

    def type_at(self, place: Place) -> Term:
        """Return the type that a place is, or that it is a typedef of."""
        self._start_walk()
        return self._term_of(place)

    def places_of(self, type_: Term) -> list[Place]:
        """Return the class that has a type's members. Several results are specialisations that may fit."""
        if not type_.path:
            return []
        self._start_walk()
        self.tried_names.add(type_.path)
        return self._instances(Place(type_.path, type_.outer), type_.parts or None)

    def read_type(self, written: str, context: Place) -> Term:
        """Return a type as it is written in the declaration of a member."""
        self._start_walk()
        return self._reader(context).read(written)

    def bases_of(self, class_: Place) -> list[Place]:
        """Return a class's direct and indirect bases, the nearest first."""
        self._start_walk()
        places = [class_]
        for place in places:
            self.tried_names.add((*place.path, ""))  # only its page tells its bases
            if len(places) < _MOST_INSTANCES:
                places += [each.place for each in self._parents(place) if each.place not in places]
        return places[1:]

    def parameters_of(self, template: NamePath) -> list[str]:
        """Return the names of a template's parameters, and of those of the templates that it lies in."""
        return self._types.parameters_around(template)

    def is_non_member(self, member: NamePath) -> bool:
        """Tell whether a class only lists this name, as it does a friend or a related function."""
        return self._types.is_non_member(member)

    def view_from(self, scope: NamePath, name: str) -> ViewFromClass:
        """Tell whether and where a compiler would find a bare name in a class."""
        if not self.is_class(scope):
            return ViewFromClass(Visibility.SURE, [scope])
        self._start_walk()
        name = without_arguments(name)
        members = [member.path for member in self._look_in(Place(scope), name)]
        if members and all(map(self._types.is_non_member, members)):
            homes = set(map(self._types.home_of, members))
            is_in_same_namespace = homes == {self.namespace_around(scope)}
            return ViewFromClass(Visibility.SURE if is_in_same_namespace else Visibility.NONE, [scope])
        if not members or any(scope in (member, member[:-1]) for member in members):
            return ViewFromClass(Visibility.SURE, [scope])
        return self._view_into_bases(scope, name, members)

    def _view_into_bases(self, derived: NamePath, name: str, members: list[NamePath]) -> ViewFromClass:
        """Tell which of the inherited members are in the bases that do not depend on the class's parameters."""
        visible: set[NamePath] = set()
        visibility = Visibility.DOUBTFUL
        for base in self._bases.of(derived):
            if not base.is_stated or self._bases.is_dependent(base, derived):
                continue
            found = self._look_in_bases(self._places_of(Place(derived), base), name)
            visible.update(each.place.path for each in found)
            # Doxygen sees through an alias template, which may have had one of the class's parameters.
            may_be_alias = "<" in base.spellings[0] and self._types.parameters_around(derived)
            if found and not may_be_alias and all(each.is_sure for each in found):
                visibility = Visibility.SURE
        if not visible or visible.issuperset(members):
            return ViewFromClass(visibility, [derived])
        holders = {member[:-1] for member in visible}
        return ViewFromClass(visibility, sorted(holders))

    def namespace_around(self, path: NamePath) -> NamePath:
        """Return the namespace that a class lies in, outside any classes around it."""
        while self.is_class(path):
            path = path[:-1]
        return path

    def _start_walk(self) -> None:
        self._parents_of.clear()
        self._names_left = _MOST_NAMES

    # Members

    def _named(self, owner: Place, component: str, context: Place) -> list[Place]:
        """Return what one part of a reference means in a scope. Its arguments are written in ``context``."""
        path = (*owner.path, component)
        is_explicit_specialisation = "<" in component and self.has(path) and not self._types.parameters(path)
        if is_explicit_specialisation:
            self.tried_names.add(path)
            return [Place(path, owner.bindings)]
        return self._step(owner, self._reader(context).step(component))

    def _step(self, owner: Place, step: Step) -> list[Place]:
        places = []
        for member in self._look_in(owner, step.name):
            places += self._instances(member, step.arguments)
        self.tried_names.update(place.path for place in places)
        return places

    def _look_in(self, owner: Place, name: str) -> list[Place]:
        """Return what a scope has under a name. Several results are an ambiguity, or a name without documentation."""
        own = self._declared(owner, name)
        if not owner.path or (own and self._hides(own[0].path)):
            return own
        found = self._look_in_bases([_Reached(owner)], name)
        true_members = [each for each in found if not self._types.is_non_member(each.place.path)]
        return list(dict.fromkeys(self._nearest(true_members or found, owner)))

    def _hides(self, member: NamePath) -> bool:
        """Tell whether a member ends the search. A friend is no member, and a bare name gives way to any other."""
        return not self.is_bare(member) and not self._types.is_non_member(member)

    def _declared(self, owner: Place, name: str) -> list[Place]:
        """Return what a scope itself has under a name."""
        path = (*owner.path, name)
        self.tried_names.add(path)
        if self.has(path) or path in self._types.specialisations:
            return [Place(path, owner.bindings)]
        if is_operator(name) and (spelling := self._types.operator_in(owner.path, name)):
            return [Place((*owner.path, spelling), owner.bindings)]
        return []

    def _look_in_bases(self, starts: list[_Reached], name: str) -> list[_Reached]:
        """Return the members of this name in these places or their bases. A search goes no further than a member.

        The bases that may be false are searched only if the others have nothing.
        """
        found: list[_Reached] = []
        pending = deque(starts)
        last_resorts: deque[_Reached] = deque()
        seen = {each.place for each in pending}
        instances: Counter[NamePath] = Counter()
        while pending or last_resorts:
            if not pending:
                if any(self._hides(each.place.path) for each in found):
                    break
                pending, last_resorts = last_resorts, deque()
            place, is_sure, _ = pending.popleft()
            members = self._own_or_itself(place, name)
            found += [_Reached(member, is_sure) for member in members]
            if members and self._hides(members[0].path):
                continue
            for parent in self._parents(place):
                instances[parent.place.path] += 1
                if parent.place in seen or instances[parent.place.path] > _MOST_INSTANCES:
                    continue
                if parent.may_be_false:
                    last_resorts.append(_Reached(parent.place, is_sure=False))
                else:
                    seen.add(parent.place)
                    pending.append(_Reached(parent.place, is_sure and parent.is_sure))
        return found

    def _own_or_itself(self, place: Place, name: str) -> list[Place]:
        """Return a base's own member. ``Badge::Circle`` means the base ``Circle``, and not its constructor."""
        own_name = without_arguments(place.path[-1])
        if name == own_name and self.is_class(place.path):
            return [place]
        if name == f"~{own_name}":
            return []  # a destructor is not inherited
        return self._declared(place, name)

    def _nearest(self, found: list[_Reached], owner: Place) -> list[Place]:
        """Leave out the members that another hides, because its class derives from theirs."""
        if len(found) < 2:
            return [each.place for each in found]
        lineage = self._types.told_paths(private.LINEAGE, owner.path)
        hidden: set[NamePath] = set()
        for place, is_sure, _ in found:
            holder = place.path[:-1]
            if is_sure and holder not in hidden and self._hides(place.path):
                hidden.update(ancestors(holder, self.parents))
                if holder in lineage:
                    hidden.update(lineage[lineage.index(holder) + 1 :])
        nearest = [each.place for each in found if each.place.path[:-1] not in hidden]
        return self._before_interfaces(nearest or [each.place for each in found])

    def _before_interfaces(self, members: list[Place]) -> list[Place]:
        """Prefer a base class's member to an interface's, which it implements. Only their pages tell them apart."""

        def rank(member: Place) -> int:
            address, *_ = *self.addresses_of([member.path[:-1]]), ""
            page = address.rpartition("/")[2]
            return page.startswith("interface") + 2 * page.startswith("protocol")  # Objective-C's class is an interface

        best = min(map(rank, members))
        return [member for member in members if rank(member) == best]

    @cached_property
    def main_namespaces(self) -> set[str]:
        """The outermost namespaces that hold a good part of a site's names."""
        by_site: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for path, rows in self.rows.items():
            if len(path) > 1:
                site = self.facts.site_of(rows[0])
                by_site[site][path[0]] += 1
        main: set[str] = set()
        for counts in by_site.values():
            least = _MAIN_SHARE * counts.total()
            main.update(name for name, count in counts.items() if count >= least)
        return main

    def is_whole(self, path: NamePath) -> bool:
        """Tell whether the sites should have all of a scope's members.

        A site that only specialises ``std::hash`` has the scope ``std``, and says nothing about ``std::vector``.
        """
        is_the_sites_own = self.is_class(path[:1]) or path[0] in self.main_namespaces
        rows = self.rows.get(path)
        if not is_the_sites_own or not rows or path not in self._types.holders:
            return False
        is_namespace = rows[0] in self.facts.namespaces
        return is_namespace or rows[0].type.endswith(":enum") or self._has_known_bases(path)

    def _has_known_bases(self, path: NamePath) -> bool:
        """Tell whether this is a class, and each of its bases is documented."""
        if not self.is_class(path):
            return False
        return all(map(self.is_class, ancestors(path, self.parents)))

    # Bases and targets

    def _parents(self, place: Place) -> list[_Reached]:
        """Return the places whose members a scope has too: its bases, its target or its inline namespaces."""
        if place not in self._parents_of:
            self._parents_of[place] = []  # for a base or a target that is looked up in this very scope
            self._parents_of[place] = list(self._find_parents(place))
        return self._parents_of[place]

    def _find_parents(self, place: Place) -> Iterator[_Reached]:
        path = place.path
        if path in self._types.specialisations and path not in self._types.holders:  # a template that is only declared
            yield from map(_Reached, self._general_forms(place))
        elif self.is_class(path) and self._bases.written(path):
            original = place._replace(path=self._types.original(path))
            for base in self._bases.of(original.path):
                yield from self._places_of(original, base)
        elif targets := self._targets(place):
            yield from targets
        else:
            for parent in map(Place, self.parents.get(path, ())):
                yield from _as_reached(self._instances(parent, None) or [parent])

    def _targets(self, typedef: Place) -> list[_Reached]:
        written = self._types.written(typedef.path)
        if not written:
            return []
        context = Place(self._types.original(typedef.path), typedef.bindings)
        steps = self._reader(context).steps(written[0])
        return _as_reached(self._resolve(steps, context))

    def _places_of(self, derived: Place, base: Base) -> list[_Reached]:
        """Return the place of a base, or all that it could be."""
        places = []
        for written in base.spellings:
            places += self._places_named(derived, written)
        reached = _as_reached(list(dict.fromkeys(places)))
        return [each._replace(may_be_false=base.may_be_false) for each in reached]

    def _places_named(self, derived: Place, written: str) -> list[Place]:
        """Return the places that one spelling of a base could mean, with the arguments that the class gives it."""
        path = split_name(written)
        parameters = self._types.parameters_around(derived.path)
        if "<" not in written and path[0] not in parameters and self.has(path):
            is_sibling = path[:-1] == derived.path[: len(path) - 1]
            return [Place(self._types.original(path), derived.bindings if is_sibling else ())]
        is_generic = bool(parameters) and not derived.bindings  # then there are no arguments that could be lost
        if UNSTATED in written and is_generic:
            return [Place(primary_template(path))]
        leaked = self._bases.leaked_parameters(written, derived.path)
        if leaked and path in self.rows:
            return [Place(path)]

        lost = tuple((name, UNKNOWN) for name in leaked if not (is_generic and name in parameters))
        context = Place(derived.path[:-1], self._with_own_parameters(derived) + lost)
        steps = self._reader(context).steps(written)
        if UNSTATED in written or not steps:  # through two typedefs, Doxygen may write Vec<char><int>
            *outer, name = primary_template(path)
            count = len(self._types.own_parameters(primary_template(path))) or 1
            steps = list(map(Step, outer))
            steps.append(Step(name, self._literals_in(written, context) or (UNKNOWN,) * count))
        if path[0] not in parameters:
            from_the_top = [Step(""), *steps]
            if places := self._resolve(from_the_top, context):
                return places
        return self._resolve(steps, context)

    def _literals_in(self, written: str, context: Place) -> tuple[Term, ...]:
        """Return the arguments of ``Bag<V,1><int>``, of which only the 1 is sure: V is an alias's own parameter."""
        first_part, is_doubled, _ = written.partition("><")
        steps = self._reader(context).steps(f"{first_part}>") if is_doubled else []
        arguments = steps[-1].arguments if steps else None
        return tuple(each if LITERAL.fullmatch(each.head) else UNKNOWN for each in arguments or ())

    # Names that stand in a declaration

    def _reader(self, context: Place, may_have_parameters: bool = False) -> TermReader:
        return TermReader(partial(self._term_of_name, context, may_have_parameters))

    def _resolve(self, steps: Sequence[Step], context: Place) -> list[Place]:
        """Look up a name that is written in a declaration."""
        if not steps or not steps[-1].name or self._depth >= _DEEPEST or self._names_left <= 0:
            return []
        self._names_left -= 1
        self._depth += 1
        try:
            places = self._first_step(steps[0], context)
            for step in steps[1:]:
                places = flattened(self._step(place, step) for place in places)
            return flattened(self._with_defaults(place, context) for place in places)
        finally:
            self._depth -= 1

    def _with_defaults(self, place: Place, context: Place) -> list[Place]:
        """Take a template without arguments for ``Vec<>``, whose brackets Doxygen leaves out in a typedef."""
        is_inside_it = context.path[: len(place.path)] == place.path
        if place.arguments is not None or is_inside_it:
            return [place]
        parameters = self._types.parameters(place.path)
        if parameters and all(parameter.default for parameter in parameters):
            return self._instances(place, ())
        return [place]

    def _first_step(self, step: Step, context: Place) -> list[Place]:
        """Look up the first part of a name: among the template's parameters, and then in the scopes around it."""
        if not step.name:
            return [Place(())]
        if bound := self._argument_for(step.name, context):
            term = without_qualifiers(bound)
            self._has_met_unknown |= term.sort is Sort.COMPUTED
            if not term.path:
                return []
            arguments = step.arguments or term.parts or None
            return self._instances(Place(term.path, term.outer), arguments)
        for scope in scopes_outward(context.path):
            if self._types.is_typedef(scope) or (scope and not self.has(scope)):
                continue
            is_class = self.is_class(scope)
            owner = Place(scope, context.bindings if is_class else ())
            if is_class and self._types.parameters_around(scope):
                members = self._declared(owner, step.name)  # its bases mostly depend on its parameters
            else:
                members = self._look_in(owner, step.name)
            members = [member for member in members if self._may_be_named(member, context)]
            if members:
                return flattened(self._instances(member, step.arguments) for member in members)
        return []

    def _argument_for(self, name: str, context: Place) -> Term | None:
        """Return what a name stands for if it is a template's parameter there."""
        return dict(self._with_own_parameters(context)).get(name)

    def _may_be_named(self, member: Place, context: Place) -> bool:
        """Tell whether a thing can stand in a type. A function cannot, and nor can the typedef that is declared."""
        if member.path == context.path and self._types.is_typedef(member.path):
            return False
        rows = self.rows.get(member.path)
        return not rows or any(not row.type.endswith(":function") for row in rows)

    def _term_of_name(self, context: Place, may_have_parameters: bool, steps: Sequence[Step]) -> Term:
        """Return what a name in a template's argument stands for. With ``may_have_parameters``, it is a pattern."""
        first, last = steps[0], steps[-1]
        bound = self._argument_for(first.name, context)
        if bound and len(steps) == 1:
            return bound._replace(parts=first.arguments) if first.arguments else bound
        places = self._resolve(steps, context)
        if len(places) == 1:
            return self._term_of(places[0])
        name = spelled(steps)
        is_dependent = bound or any(step.arguments is not None for step in steps[:-1])
        is_trait = last.arguments is not None and name.endswith(("_t", "_v"))
        templates = {primary_template(place.path) for place in places}
        if len(templates) == 1 and self.is_class(places[0].path):
            return self._term_of(places[0])  # whichever specialisation it is, it is one type
        if places or is_dependent or is_trait:
            return UNKNOWN
        if may_have_parameters and len(steps) == 1:
            sort = Sort.PARAMETER if looks_like_parameter(name) else Sort.MAYBE_PARAMETER
            return Term(name, last.arguments or (), sort)
        return Term(name, last.arguments or ())

    def _term_of(self, place: Place) -> Term:
        """Return a place as a template's argument."""
        path = place.path
        if self._types.is_typedef(path) and (term := self._term_of_typedef(place)):
            return term
        if path in self.rows and not self.types_at(path):
            if self.has_type(path, "cpp:enumerator", "c:enumerator"):
                return Term(path[-1], sort=Sort.ENUMERATOR)
            return Term(_rooted(path), sort=Sort.COMPUTED)
        own = {parameter.name for parameter in self._types.own_parameters(path)}
        outer = tuple((name, argument) for name, argument in place.bindings if name not in own)
        path = self._types.original(without_own_arguments(path))
        return Term(_rooted(path), place.arguments or (), path=path, outer=outer)

    def _term_of_typedef(self, typedef: Place) -> Term | None:
        """Return what a typedef stands for, or None if only a compiler could tell, as for ``decltype(f())``."""
        written = self._types.written(typedef.path)
        if not written or self._depth >= _DEEPEST:
            return None
        self._depth += 1
        try:
            context = Place(self._types.original(typedef.path), typedef.bindings)
            term = self._reader(context).read(written[0])
        finally:
            self._depth -= 1
        if term.sort is Sort.COMPUTED and not typedef.bindings:
            return None
        return term

    # Templates

    def _instances(self, member: Place, arguments: tuple[Term, ...] | None) -> list[Place]:
        """Return what a member is with these arguments. Several results are specialisations that may fit."""
        if arguments is None:
            if self.has(member.path) or member.path not in self._types.specialisations:
                return [member]
            return self._general_forms(member)
        primary = without_own_arguments(member.path)
        if primary not in self._types.specialisations and self._types.original(primary) in self._types.specialisations:
            primary = self._types.original(primary)
        arguments, bindings = self._bound(primary, arguments, member.bindings)
        if primary not in self._types.specialisations:
            return [Place(primary, bindings, arguments)]
        for form in (primary, *self._types.specialisations[primary]):
            if self._types.parameters(form) is None:
                self.tried_names.add((*form, ""))  # only its page tells its parameters
        places = []
        for path, bound in self._template(primary).choose(arguments):
            own = bindings if path == primary else (*member.bindings, *bound.items())
            places.append(Place(path, own, arguments))
        return places

    def _general_forms(self, template: Place) -> list[Place]:
        """Return the specialisations that stand in for a primary template which has no page or no members.

        If ``Signal<T>`` is only declared, ``Signal::emit`` is found in ``Signal<R(Args...)>``.
        """
        specialisations = self._template(template.path)
        forms = specialisations.general_forms()
        if not forms and template.arguments is None and self.has(template.path):
            forms = specialisations.only_partial_form()
        return [Place(form, template.bindings) for form in forms]

    def _bound(
        self, template: NamePath, arguments: tuple[Term, ...], outer: Bindings
    ) -> tuple[tuple[Term, ...], Bindings]:
        """Return the arguments with the defaults of those that are left out, and each parameter's binding.

        For ``template <class T, int N = 3>`` and ``<float>``, that is ``<float, 3>`` with ``T = float, N = 3``.
        """
        complete = list(arguments)
        bindings = dict(outer)
        for position, parameter in enumerate(self._types.own_parameters(template)):
            if parameter.is_pack:
                bindings[parameter.name] = Term(PACK, tuple(complete[position:]))
                break
            if position == len(complete):
                context = Place(template[:-1], tuple(bindings.items()))
                complete.append(self._reader(context).read(parameter.default) if parameter.default else UNKNOWN)
            bindings[parameter.name] = complete[position]
        return tuple(complete), tuple(bindings.items())

    def _template(self, primary: NamePath) -> Template:
        if primary not in self._templates:
            self._templates[primary] = Template(primary, [], True)  # for a pattern that names its own template
            patterns = [self._pattern(primary, form) for form in self._types.specialisations[primary]]
            is_variadic = any(parameter.is_pack for parameter in self._types.own_parameters(primary))
            documented = primary if self.has(primary) else None
            self._templates[primary] = Template(documented, patterns, has_fixed_length=not is_variadic)
        return self._templates[primary]

    def _pattern(self, primary: NamePath, form: NamePath) -> Pattern:
        """Return the arguments of a specialisation. The primary template's defaults fill in for those left out."""
        parameters = self._types.parameters(form)
        names = [parameter.name for parameter in parameters or ()]
        bindings = tuple((name, Term(name, sort=Sort.PARAMETER)) for name in names)
        reader = self._reader(Place(form[:-1], bindings), may_have_parameters=parameters is None)

        depth, names_left = self._depth, self._names_left
        self._depth, self._names_left = min(depth, _DEEPEST // 2), _MOST_NAMES  # since the result is kept
        terms = reader.step(form[-1]).arguments or ()
        with_defaults, _ = self._bound(primary, terms, ())
        self._depth, self._names_left = depth, names_left
        if UNKNOWN in with_defaults[len(terms) :]:
            return Pattern(form, terms)
        return Pattern(form, with_defaults)

    def _with_own_parameters(self, place: Place) -> Bindings:
        """Return a place's bindings. A parameter ``T`` that has none gets ``some_T``, which equals no other type."""
        bound = dict(place.bindings)
        free = [name for name in self._types.parameters_around(place.path) if name not in bound]
        stand_ins = tuple((name, Term(f"some_{name}")) for name in free)
        return stand_ins + place.bindings


def _as_reached(places: list[Place]) -> list[_Reached]:
    return [_Reached(place, is_sure=len(places) == 1) for place in places]


def _rooted(path: NamePath) -> str:
    return "::".join(("", *path))
