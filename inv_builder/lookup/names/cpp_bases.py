"""The bases that a C++ class has in its source. Doxygen shows more than those, and spells some of them otherwise."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from inv_builder.core.model import NamePath
from inv_builder.inventory import private
from inv_builder.lookup.names.cpp_types import StatedTypes
from inv_builder.lookup.names.scopes import Scopes
from inv_builder.spelling.inheritance import ancestors
from inv_builder.spelling.names import primary_template, split_name, without_arguments, without_own_arguments

_USUAL_PARAMETER = re.compile(r"[A-Z]\d*|_[A-Z]\w*")  # T, T1, _Tp
_WORD = re.compile(r"\w++")


class Base(NamedTuple):
    """A base that the site shows for a class."""

    spellings: Sequence[str]  # of which the source has one
    may_be_false: bool = False  # the class may yet not have it
    is_stated: bool = False  # as a direct base of this very class


def looks_like_parameter(name: str) -> bool:
    """Tell whether a name is of the kind that templates give their parameters."""
    return bool(_USUAL_PARAMETER.fullmatch(name))


class StatedBases:
    """Weighs what the site says about each class's bases. No name is looked up here."""

    def __init__(self, scopes: Scopes, types: StatedTypes) -> None:
        self._scopes = scopes
        self._types = types

    def of(self, derived: NamePath) -> list[Base]:
        """Return a class's bases. Doxygen gives a specialisation those of its primary template too."""
        all_written = self.written(derived)
        copied = self._copied(all_written, derived)
        own = self._nearest([written for written in all_written if written not in copied])
        bases = []
        for written in all_written:
            is_own = written in own
            has_arguments = "<" in written and written not in copied  # a list of indirect bases has none
            spellings = self._spellings(written, derived)
            bases.append(Base(spellings, may_be_false=not is_own, is_stated=is_own or has_arguments))
        for written in self._nearest(self._types.told(private.FURTHER, derived)):
            bases.append(Base([written], may_be_false=True))
        return bases

    def written(self, derived: NamePath) -> list[str]:
        """Return the full names of a class's bases, with the template arguments that it gives them."""
        instances = list(map(split_name, self._types.written(derived)))
        bases = []
        for base in self._types.told_paths(private.BASES, derived):
            name = without_arguments(base[-1])
            of_this_base = [instance for instance in instances if without_arguments(instance[-1]) == name]
            for instance in of_this_base or [base]:
                scope = base[: -len(instance)]
                bases.append("::".join(scope + instance))
        return list(dict.fromkeys(bases))

    def is_dependent(self, base: Base, derived: NamePath) -> bool:
        """Tell whether a base depends on the class's parameters. A compiler looks for no bare name in such a base.

        The class may still bring the name in, by a declaration that the site does not show.
        """
        if self.leaked_parameters(base.spellings[0], derived):
            return False  # they only look like the class's own
        words = set(_WORD.findall(" ".join(base.spellings)))
        return not words.isdisjoint(self._types.parameters_around(derived))

    def leaked_parameters(self, base: str, derived: NamePath) -> list[str]:
        """Return another template's parameters in a base. Doxygen leaves them there when it sees through a typedef.

        After ``template <class V> using Tin = Bag<V, 1>``, the base ``Tin<int>`` may be shown as ``Bag<V, 1>``.
        """
        template = self._as_listed(base)
        theirs = {parameter.name for parameter in self._types.own_parameters(template)}
        own = self._types.parameters_around(derived)
        _, _, arguments = base.partition("<")
        leaked = []
        for word in _WORD.findall(arguments):
            may_be_parameter = word in theirs or looks_like_parameter(word)
            if may_be_parameter and word not in own and word not in self._scopes.by_last:
                leaked.append(word)
        return [*leaked, *theirs] if leaked else []  # the class's own may be named alike

    def _copied(self, bases: list[str], derived: NamePath) -> list[str]:
        """Return those of a specialisation's bases that its primary template has too, perhaps with other arguments."""
        primary = without_own_arguments(derived)
        if primary == derived:
            return []
        copied = []
        for original in self.written(primary):
            spellings = self._spellings(original, primary)
            exact = [base for base in bases if base in spellings]
            of_same_template = [base for base in bases if _template_of(base) == _template_of(original)]
            copied += exact or of_same_template
        return copied

    def _nearest(self, bases: list[str]) -> list[str]:
        """Leave out the indirect bases. For ``Badge : Circle : Shape``, the page of ``Badge`` lists ``Shape`` too.

        There it lacks the template arguments that it gets by way of ``Circle``.
        """
        if len(bases) < 2:
            return bases
        farther: set[NamePath] = set()
        for path in set(map(self._as_listed, bases)):
            farther.update(map(primary_template, ancestors(path, self._scopes.parents)))
        nearest = [base for base in bases if _template_of(base) not in farther]
        return nearest or bases

    def _as_listed(self, base: str) -> NamePath:
        """Return the name of the specialisation that a base spells, or else that of its template."""
        path = split_name(base)
        return path if path in self._scopes.rows else primary_template(path)

    def _spellings(self, base: str, derived: NamePath) -> list[str]:
        """Return all that the source may say for a base.

        Doxygen shows a parameter's default in its place, and for ``Vec<>`` the parameters of ``Vec``.
        """
        name, bracket, arguments = base.partition("<")
        own = self._types.own_parameters(derived)
        if not bracket:
            return [base, *(parameter.name for parameter in own if parameter.default == base)]
        for parameter in own:
            if parameter.name and parameter.default:
                default = rf"(?<![\w:]){re.escape(parameter.default)}(?![\w:<])"
                arguments = re.sub(default, parameter.name, arguments)
        spellings = [base, name + bracket + arguments]
        theirs = self._types.own_parameters(self._as_listed(base))
        their_names = ",".join(parameter.name for parameter in theirs)
        if all(parameter.default for parameter in theirs) and arguments == f"{their_names}>":
            spellings.append(f"{name}<>")
        return list(dict.fromkeys(spellings))


def _template_of(base: str) -> NamePath:
    return primary_template(split_name(base))
