"""What the sites have under the names that C or C++ code uses. The answers hold for every page."""

import re
from collections.abc import Collection

from msgspec.structs import replace

from inv_builder.code.cpp import standard
from inv_builder.code.cpp.conversions import Conversions
from inv_builder.code.cpp.functions import Declarations, Overload
from inv_builder.code.cpp.memory import Memory, remembered
from inv_builder.code.cpp.overloads import Arguments, Resolution
from inv_builder.code.evaluation import NOTHING, Meaning
from inv_builder.code.program import Usage
from inv_builder.core.addresses import page_of
from inv_builder.core.model import NamePath, Row, flattened
from inv_builder.lookup.choice import Candidate, choose, distinct
from inv_builder.lookup.finder import Finder
from inv_builder.lookup.names.built_ins import STANDARD_LIBRARY
from inv_builder.lookup.names.cpp import Place
from inv_builder.lookup.names.query import Query
from inv_builder.lookup.names.roles import CALLABLE, ROLES
from inv_builder.lookup.names.terms import UNKNOWN, Sort, Term
from inv_builder.spelling.names import primary_template, without_arguments
from inv_builder.spelling.types import TAKES_ARGUMENTS

TYPES = {"cpp:class", "cpp:union", "cpp:enum", "cpp:type", "cpp:concept", "c:struct", "c:union", "c:enum", "c:type"}
FUNCTIONS = {"cpp:function", "c:function"}
_CONSTANTS = {"cpp:enumerator", "c:enumerator", "c:macro"}
# What a lone word can be, where nothing but its use in the code says so. A global variable is too often the author's.
_FITTING = {
    Usage.TYPE: TYPES | {"c:macro"},
    Usage.SCOPE: TYPES,
    Usage.CALL: TYPES | CALLABLE,
    Usage.VALUE: _CONSTANTS,
    Usage.ANY: TYPES | _CONSTANTS,
}
_ANY = ROLES["cpp:any"]
_ROLES = {
    Usage.TYPE: _ANY.preferring(sorted(TYPES)),
    Usage.SCOPE: _ANY.preferring(sorted(TYPES)),
    Usage.CALL: _ANY.preferring(["c:function"]),  # stat(), and not struct stat
}
_PLAIN_HEADER = re.compile(r"[a-z]++(?:\.\w++)?")  # string.h or common.h, which anyone may have

TemplateArguments = tuple[Term, ...] | None


class CppSites:
    """Looks up one name at a time."""

    def __init__(self, finder: Finder, declared: Collection[NamePath], keeps_tried_names: bool) -> None:
        """``declared`` has the full names of the project's own C and C++, which get no links."""
        self._finder = finder
        self._declared = declared
        self.scopes = finder.index.cpp
        self.memory = Memory(self.scopes, keeps_tried_names)
        self._declarations = Declarations(self.memory)
        self.conversions = Conversions(self.memory, self._declarations)
        self._resolution = Resolution(self._declarations, self.conversions)

    # Names

    @remembered
    def word(
        self, word: str, usage: Usage, arguments: TemplateArguments, opened: tuple[NamePath, ...] | None
    ) -> Meaning | None:
        """Return what a first word means in the open namespaces, or None if no site has it there."""
        starts = self._starts(opened)
        if any((*start, word) in self._declared for start in starts):
            return NOTHING
        meanings = []
        for start in starts:
            meaning = self.member((Place(start),), word, usage, arguments)
            if meaning and (opened is None or self._may_be_lone_word(meaning, word, usage)):
                meanings.append(meaning)
        if len(meanings) < 2:
            return meanings[0] if meanings else None
        return self._meaning(flattened(meaning.places for meaning in meanings), usage, arguments, may_overload=True)

    @remembered
    def _starts(self, opened: tuple[NamePath, ...] | None) -> list[NamePath]:
        """Return the scopes in which a name may start. An opened namespace may lie in one that was opened before."""
        starts: list[NamePath] = [()]
        if opened is not None:
            starts += self._finder.open_scopes
        for written in opened or ():
            known = flattened(self.scopes.walk(start, written) for start in starts)
            starts += [path for path in dict.fromkeys(known or [written]) if path not in starts]
        return starts

    def _may_be_lone_word(self, meaning: Meaning, word: str, usage: Usage) -> bool:
        """Tell whether an unqualified word can be trusted to mean this."""
        path = meaning.places[0].path if meaning.places else ()
        if word in STANDARD_LIBRARY and path[:1] != ("std",):
            return False
        if meaning.row is None:
            return usage is Usage.SCOPE or not meaning.is_scope
        is_in_namespace = len(path) > 1 and usage in (Usage.VALUE, Usage.ANY, Usage.CALL)
        return is_in_namespace or meaning.row.type in _FITTING[usage]

    @remembered
    def member(
        self, owners: tuple[Place, ...], word: str, usage: Usage, arguments: TemplateArguments
    ) -> Meaning | None:
        """Return what a name means in the scopes that its holder may be, or None if they do not have it."""
        if any((*primary_template(owner.path), word) in self._declared for owner in owners):
            return NOTHING
        places = flattened(self._members(owner, word, arguments) for owner in owners)
        return self._meaning(places, usage, arguments) if places else None

    def _members(self, owner: Place, word: str, arguments: TemplateArguments) -> list[Place]:
        self.scopes.tried_names.add((*owner.path, word))
        places = self.scopes.members(owner, word) if word in self.scopes.by_last else []
        is_function = any(self.scopes.has_type(place.path, *FUNCTIONS) for place in places)
        is_type = any(self.scopes.types_at(place.path) for place in places)
        if arguments is not None and word in self.scopes.by_last and (is_type or not is_function):
            return self.scopes.members(owner, word, arguments)
        return places or self._behind_alias((*owner.path, word))

    def _behind_alias(self, path: NamePath) -> list[Place]:
        """Return the target of one of the entries' aliases that has no row, such as ``Eigen::Matrix*``."""
        target = self._finder.behind_alias("::" + "::".join(path), ())
        if target is None:
            return []
        return self.scopes.places_of(self.scopes.read_type(target, Place(())))

    def _meaning(
        self, places: list[Place], usage: Usage, arguments: TemplateArguments, may_overload: bool = False
    ) -> Meaning:
        """Return the one thing that some places are. With ``may_overload``, they can be one function's overloads."""
        places = list(dict.fromkeys(places))
        rows = self._rows_at(places, usage)
        if not rows:
            return Meaning(type=self.scopes.type_at(places[0]), is_type=True, is_scope=True, places=tuple(places))
        row = rows[0]
        are_functions = all(each.type in FUNCTIONS for each in rows)
        if len(rows) > 1 and not (may_overload and are_functions and len(places) > 1):
            names = " or ".join(dict.fromkeys(each.name for each in rows[:3]))
            scopes = tuple(places) if usage is Usage.SCOPE else ()
            return Meaning(is_scope=bool(scopes), places=scopes, cause=f"it could be {names}")
        if are_functions:
            name = Term("::" + row.name, arguments or (), Sort.COMPUTED)
            return Meaning(row, name, places=tuple(places))
        place = next((each for each in places if row in self.scopes.rows.get(each.path, ())), places[0])
        if row in self.scopes.facts.namespaces:
            return Meaning(is_scope=True, places=tuple(places))
        if row.type in TYPES:
            return Meaning(row, self.scopes.type_at(place), is_type=True, is_scope=True, places=(place,))
        if self._declarations.stated_type(row) == TAKES_ARGUMENTS and usage is not Usage.CALL:
            return Meaning(cause=f"the macro {row.name} takes arguments")
        return Meaning(row, self._type_of_value(row, place), places=(place,))

    def _rows_at(self, places: list[Place], usage: Usage) -> list[Row]:
        candidates = [Candidate(self.scopes, Query(place.path), place.path) for place in places]
        answer = self._finder.with_conflicts(choose(candidates, _ROLES.get(usage, _ANY)))
        return distinct(answer.rows)

    def _type_of_value(self, row: Row, place: Place) -> Term:
        if row.type.endswith(":member"):
            return standard.variable_of(self._declarations.type_in(self._declarations.stated_type(row), place))
        if not row.type.endswith(":enumerator"):
            return UNKNOWN
        for path in (place.path, *self._namesakes(place.path)):
            if self.scopes.has_type(path[:-1], "cpp:enum") and row.address in self.scopes.addresses_of([path]):
                return self.scopes.type_at(Place(path[:-1]))
        return Term("enum")

    def _namesakes(self, path: NamePath) -> list[NamePath]:
        return [other for other in self.scopes.by_last[without_arguments(path[-1])] if other[:-2] == path[:-1]]

    def missing(self, owners: tuple[Place, ...], word: str) -> Meaning:
        """Return the meaning of a name that its scope does not have."""
        path = primary_template(owners[0].path)
        if self.scopes.has_type(path, "cpp:type") and self.scopes.rows[path][0] not in self.scopes.facts.namespaces:
            path = self.scopes.type_at(owners[0]).path or path
        lacking = "::".join((*path, word)) if len(owners) == 1 and self.scopes.is_whole(path) else ""
        return Meaning(lacking=lacking, cause=self.scopes.why_missing(path, word))

    # Calls

    @remembered
    def call(self, functions: tuple[Place, ...], arguments: Arguments, must_be_sure: bool = False) -> Meaning:
        """Return the overload that a call means, with its result. Several that fit link only if they share a page."""
        overloads = flattened(map(self._overloads_at, functions))
        chosen = self._resolution.best(overloads, arguments, must_be_sure)
        if not chosen:  # Doxygen may not show a "using Base::name", which such a call needs
            chosen = self._resolution.best(self._hidden_overloads(functions[0], arguments.holder), arguments)
        if not chosen or (must_be_sure and not chosen[0].is_sure):
            name = "::".join(functions[0].path)
            return Meaning(cause=f"no documented overload of {name} is sure to take these arguments")
        result = self._resolution.result_of(chosen, arguments)
        first = chosen[0].overload
        addresses = {each.overload.address for each in chosen}
        if len(set(map(page_of, addresses))) > 1:
            cause = f"{len(addresses)} overloads of {first.function.name} on different pages may take these arguments"
            return Meaning(type=result, cause=cause)
        return Meaning(replace(first.function, address=first.address), result, overloads=len(addresses))

    def _hidden_overloads(self, method: Place, holder: Term) -> list[Overload]:
        """Return the overloads in the nearest of an object's bases that has another method of this name."""
        for class_ in self.scopes.places_of(standard.plain(holder)):
            for base in self.scopes.bases_of(class_):
                found = [place for place in self.scopes.members(base, method.path[-1]) if place.path != method.path]
                if found:
                    return flattened(map(self._overloads_at, found))
        return []

    def _overloads_at(self, place: Place) -> list[Overload]:
        rows = [row for row in self.scopes.rows_of(place.path) if row.type in FUNCTIONS]
        return flattened(self._declarations.overloads_of(place, row) for row in distinct(rows))

    @remembered
    def operation(self, operator: str, operands: tuple[Term, ...]) -> Term:
        """Return the result of an operator that one of the sites' classes has, as a member or beside it."""
        name = f"operator{operator}"
        holder = standard.plain(operands[0])
        found = flattened(self.scopes.members(place, name) for place in self.scopes.places_of(holder))
        if members := tuple(place for place in found if not self.scopes.is_non_member(place.path)):
            result = self.call(members, Arguments(operands[1:], None, operands[0]))
            if result.type != UNKNOWN or operator in ("()", "[]", "->"):
                return result.type
        free = []
        for operand in map(standard.plain, operands):
            for place in (*self.scopes.places_of(operand), *map(Place, self.namespaces_of([operand]))):
                in_class = self.scopes.is_class(place.path)
                named = self.scopes.members(place, name)
                free += [each for each in named if not in_class or self.scopes.is_non_member(each.path)]
        return self.call(tuple(dict.fromkeys(free)), Arguments(operands), True).type if free else UNKNOWN

    def namespaces_of(self, types: Collection[Term]) -> list[NamePath]:
        """Return the namespaces of those of the types that are the sites' classes, where a call looks too."""
        paths = [standard.plain(type_).path for type_ in types]
        namespaces = [self.scopes.namespace_around(path) for path in paths if self.scopes.is_class(path)]
        return list(dict.fromkeys(filter(None, namespaces)))

    # Files

    def file(self, written: NamePath) -> Row | None:
        """Return the page of the one file that an ``#include`` fits."""
        fitting = []
        for file in self._finder.index.files.get(written[-1], ()):
            known = tuple(file.display.split("/"))
            if known[-len(written) :] == written:
                is_plain = len(written) == 1 and _PLAIN_HEADER.fullmatch(written[0])
                fits = not is_plain or known[-2:-1] in ((), ("include",))
            elif written[-len(known) :] == known:  # a site may show less of the path than the code does
                shows_a_folder = len(known) > 1
                fits = shows_a_folder or written[:1] in self.scopes.top
            else:
                fits = False
            if fits:
                fitting.append(Row(file.display, "std:label", file.address))
        return fitting[0] if len(fitting) == 1 else None
