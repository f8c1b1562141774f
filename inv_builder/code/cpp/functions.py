"""What an inventory states about each declaration of a C++ function, and about the types of variables."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from inv_builder.code.cpp import standard
from inv_builder.code.cpp.memory import Memory, remembered
from inv_builder.core.model import NamePath, Row, grouped
from inv_builder.inventory import private
from inv_builder.lookup.names.cpp import CppScopes, Place
from inv_builder.lookup.names.terms import UNKNOWN, Bindings, Sort, Term
from inv_builder.spelling.names import split_call
from inv_builder.spelling.parameters import split_qualifiers, split_types

_CONVERSION = "operator "


class Overload(NamedTuple):
    """One declaration of a function."""

    function: Row  # the row of its bare name
    address: str
    place: Place
    parameters: tuple[str, ...] | None  # their types as written, without a pack or an ellipsis; None if not known
    least: int = 0  # how many arguments it needs
    is_variadic: bool = False
    is_constant: bool = False
    header: tuple[str, ...] = ()  # the names of its own template parameters
    result: str = ""

    def takes(self, count: int) -> bool:
        """Tell whether it can be called with so many arguments."""
        return self.parameters is None or (self.least <= count and (self.is_variadic or count <= len(self.parameters)))


class Declarations:
    """Reads the declarations of the sites' functions and variables."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self._scopes = memory.scopes
        self._facts = memory.scopes.facts
        self._overloads: dict[tuple[NamePath, Row], list[Overload]] = {}

    def overloads_of(self, place: Place, function: Row) -> list[Overload]:
        """Return a function's declarations, that of its bare name first."""
        key = (place.path, function)
        if key not in self._overloads:
            self._overloads[key] = list(self._read_overloads(place.path, function))
        return [overload._replace(place=place) for overload in self._overloads[key]]

    def overloads_at(self, place: Place) -> list[Overload]:
        """Return the declarations of the function that has this place, if one has."""
        rows = self._scopes.rows.get(place.path, ())
        return [each for row in rows if row.type == "cpp:function" for each in self.overloads_of(place, row)]

    def _read_overloads(self, path: NamePath, function: Row) -> Iterator[Overload]:
        site = self._facts.site_of(function)
        rows = [row for row in self._scopes.overloads.get(path, ()) if self._facts.site_of(row) == site]
        if function.type != "cpp:function":  # that of C has no overloads
            rows = []
        for row in sorted(rows, key=lambda row: row.address != function.address):
            yield from self._with_twins(self._overload(path, function, row, split_call(row.name)[1]), row.name)
        if not rows:
            parameters = self._facts.about(function, private.PARAMETERS)
            only = self._overload(path, function, function, parameters)
            yield from self._with_twins(only, f"{function.name}{parameters}")

    def _with_twins(self, overload: Overload, signature: str) -> Iterator[Overload]:
        """Yield a declaration, and those that differ from it only in their template parameters."""
        yield overload
        for twin in self._facts.named(signature, private.TEMPLATE_KIND):
            if self._facts.site_of(twin) == self._facts.site_of(overload.function):
                header, result = _split_header(self.stated_type(twin))
                is_template = not twin.display.startswith("none")
                yield overload._replace(address=twin.address, header=header or ("",) * is_template, result=result)

    def _overload(self, path: NamePath, function: Row, row: Row, parameters: str | None) -> Overload:
        header, result = _split_header(self.stated_type(row) or self._facts.about(row, private.WRITTEN) or "")
        header = header or _split_header(self._facts.about(row, private.HEADER) or "")[0]
        of_class = self._scopes.parameters_of(path[:-1])
        own_header = tuple(name for name in header if name not in of_class)
        overload = Overload(function, row.address, Place(path), None, header=own_header, result=result)
        if parameters is None:
            return overload
        declared, qualifiers = split_qualifiers(parameters)
        types = split_types(declared)
        fixed = tuple(type_ for type_ in types if not type_.endswith("..."))
        return overload._replace(
            parameters=fixed,
            least=len(fixed) - self._facts.count_of_defaults(row),
            is_variadic=len(fixed) < len(types),
            is_constant="const" in qualifiers,
        )

    def stated_type(self, row: Row) -> str:
        """Return the text of a row's type, or nothing if the inventory has none."""
        stated = self._facts.at(row.address, private.TYPE)
        return stated[0].display if stated else ""

    def type_in(self, written: str, place: Place, bindings: Bindings = ()) -> Term:
        """Return a type that is written in a member's declaration. ``bindings`` are of a function's own parameters."""
        if not written:
            return UNKNOWN
        type_ = self._read(written, Place(place.path[:-1], place.bindings + bindings))
        return _with_own_arguments(type_, place, self._scopes)

    @remembered
    def _read(self, written: str, scope: Place) -> Term:
        return self._scopes.read_type(written, scope)

    def parameters_of(self, overload: Overload, count: int, arguments: tuple[Term, ...] = ()) -> list[Term]:
        """Return the types of a declaration's first parameters. ``arguments`` are those of its template."""
        open_ = [Term(name, sort=Sort.PARAMETER) for name in overload.header]
        bindings = tuple(zip(overload.header, (*arguments, *open_[len(arguments) :]), strict=False))
        return [self.type_in(written, overload.place, bindings) for written in (overload.parameters or ())[:count]]

    def conversions_of(self, class_: Place) -> Iterator[tuple[Overload, str]]:
        """Yield a class's own conversion operators, each with the type that it gives."""
        for path in self._conversions.get(class_.path, ()):
            for overload in self.overloads_at(Place(path, class_.bindings)):
                yield overload, path[-1].removeprefix(_CONVERSION)

    @cached_property
    def _conversions(self) -> dict[NamePath, list[NamePath]]:
        operators = (path for path in self._scopes.rows if path[-1].startswith(_CONVERSION))
        conversions = [path for path in operators if not path[-1].startswith(("operator new", "operator delete"))]
        return grouped(conversions, lambda path: path[:-1])


def _split_header(stated: str) -> tuple[tuple[str, ...], str]:
    """Split ``<T;N>T*`` into the names and the type."""
    if not stated.startswith("<"):
        return (), stated
    header, _, type_ = stated[1:].partition(">")
    return tuple(header.split(";")), type_


def _with_own_arguments(type_: Term, member: Place, scopes: CppScopes) -> Term:
    """Give a template its arguments where a member names it without them: ``Vec`` inside ``Vec<int>``."""
    if type_.head in ("&", "*", "const") and type_.parts:
        return type_._replace(parts=(_with_own_arguments(type_.parts[0], member, scopes),))
    if type_.parts or not member.bindings or standard.plain(type_).path != member.path[:-1]:
        return type_
    bound = dict(member.bindings)
    outer = scopes.parameters_of(type_.path[:-1])
    own = [name for name in scopes.parameters_of(type_.path) if name not in outer]
    return type_._replace(parts=tuple(bound.get(name, UNKNOWN) for name in own))
