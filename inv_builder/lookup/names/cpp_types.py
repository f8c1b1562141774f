"""What an inventory states about single types of C++: their parameters, their targets and their specialisations."""

from functools import cached_property
from typing import NamedTuple

from inv_builder.core.model import NamePath
from inv_builder.inventory import private
from inv_builder.lookup.names.query import path_of
from inv_builder.lookup.names.scopes import Scopes
from inv_builder.spelling.names import is_operator, with_outer_scopes, without_arguments, without_own_arguments
from inv_builder.spelling.parameters import operator_key


class Parameter(NamedTuple):
    """A parameter of a template."""

    name: str
    default: str
    is_pack: bool

    @classmethod
    def of(cls, written: str) -> "Parameter":
        """Read a parameter as a private row has it, such as ``N=3`` or ``Rest...``."""
        name, _, default = written.partition("=")
        return cls(name.removesuffix("..."), default, name.endswith("..."))


class StatedTypes:
    """Answers from the private rows alone. No name is looked up here."""

    def __init__(self, scopes: Scopes) -> None:
        self._scopes = scopes
        self._facts = scopes.facts
        self._originals: dict[NamePath, NamePath] = {}
        self._parameters: dict[NamePath, list[Parameter] | None] = {}

    def told(self, type_: str, path: NamePath) -> list[str]:
        """Return what the private row of this type lists for a name."""
        return self._facts.told(type_).get("::".join(path), [])

    def told_paths(self, type_: str, path: NamePath) -> list[NamePath]:
        """Return the same as full names."""
        return [path_of(name, "cpp") for name in self.told(type_, path)]

    def written(self, path: NamePath) -> list[str]:
        """Return a typedef's target, a class's bases or the result of an ``operator->``, as they are written."""
        return self.told(private.WRITTEN, path)

    def is_non_member(self, path: NamePath) -> bool:
        """Tell whether a class only lists this name, as it does a friend or a related function."""
        return bool(self.told(private.NON_MEMBER, path))

    def home_of(self, non_member: NamePath) -> NamePath:
        """Return the namespace of a friend or a related function."""
        true_name, *_ = self.told_paths(private.NON_MEMBER, non_member)
        return true_name[:-1]

    def is_typedef(self, path: NamePath) -> bool:
        """Tell whether a name is that of a typedef, and of no other type."""
        types = self._scopes.types_at(path)
        return bool(types) and all(row.type.endswith(":type") for row in types)

    def original(self, path: NamePath) -> NamePath:
        """Return a type's name where it is declared, not where a using-declaration or an inline namespace has it."""
        if path not in self._originals:
            self._originals[path] = max(self._names_of_type(path), key=len, default=path)
        return self._originals[path]

    def _names_of_type(self, path: NamePath) -> list[NamePath]:
        """Return the names that lead to the entry which this type's entry is or repeats."""
        scopes = self._scopes
        originals = set(map(scopes.original_of, scopes.types_at(path)))
        names = []
        for other in scopes.by_last.get(without_arguments(path[-1]), ()):
            is_at_original = any(row.address in originals for row in scopes.types_at(other))
            if is_at_original and scopes.is_class(other) == scopes.is_class(path):
                names.append(other)
        return names

    def parameters(self, template: NamePath) -> list[Parameter] | None:
        """Return a template's parameters, if they are known. The specialisation of a function never has any."""
        if template not in self._parameters:
            self._parameters[template] = self._read_parameters(template)
        return self._parameters[template]

    def _read_parameters(self, template: NamePath) -> list[Parameter] | None:
        for row in self._scopes.rows.get(template, ()):
            header = self._facts.about(row, private.HEADER)
            if header == "<>":
                return []
            if header:
                return list(map(Parameter.of, header[1:-1].split(";")))
        if self._scopes.has_type(template, "cpp:function") and not self._scopes.is_class(template):
            return []
        return None

    def own_parameters(self, template: NamePath) -> list[Parameter]:
        """Return a template's parameters, or none if they are not known."""
        return self.parameters(template) or []

    def parameters_around(self, path: NamePath) -> list[str]:
        """Return the names of the parameters of a scope and of those that it lies in."""
        names = []
        for scope in with_outer_scopes(path):
            names += [parameter.name for parameter in self.own_parameters(scope) if parameter.name]
        return names

    @cached_property
    def specialisations(self) -> dict[NamePath, list[NamePath]]:
        """The specialisations of each template, by its name without arguments."""
        specialisations: dict[NamePath, list[NamePath]] = {}
        for path in (*self._scopes.rows, *sorted(self._scopes.unlisted)):
            if "<" in path[-1] and (primary := without_own_arguments(path)) != path:
                specialisations.setdefault(primary, []).append(path)
        return specialisations

    @cached_property
    def holders(self) -> set[NamePath]:
        """The scopes that have members, or bases to get some from."""
        holders = {path[:-1] for path in self._scopes.rows}
        return holders.union(self._scopes.parents)

    def operator_in(self, scope: NamePath, name: str) -> str | None:
        """Return the spelling under which a scope has an operator, or None."""
        return self._operators.get((scope, operator_key(name)))

    @cached_property
    def _operators(self) -> dict[tuple[NamePath, str], str]:
        """The name of each operator, by its scope and by a key that all its spellings share."""
        operators = {}
        for path in self._scopes.rows:
            name = path[-1]
            if is_operator(name):
                operators[path[:-1], operator_key(name)] = name
        return operators
