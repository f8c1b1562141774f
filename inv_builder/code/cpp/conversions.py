"""How well an argument fits a parameter, by the ranks of C++. What a site does not show leaves a range of ranks."""

from enum import IntEnum, auto
from typing import NamedTuple

from inv_builder.code.cpp import standard
from inv_builder.code.cpp.functions import Declarations, Overload
from inv_builder.code.cpp.memory import Memory, remembered
from inv_builder.code.cpp.standard import is_constant, number_of, plain, standard_name
from inv_builder.code.evaluation import is_own
from inv_builder.lookup.names.cpp import Place
from inv_builder.lookup.names.terms import LITERAL, UNKNOWN, Sort, Term
from inv_builder.spelling.names import without_arguments
from inv_builder.spelling.types import EXPLICIT, IMPLICIT


class Rank(IntEnum):
    """How an argument becomes a parameter, the best way first."""

    EXACT = auto()
    PROMOTED = auto()  # short to int, or float to double
    CONVERTED = auto()  # any other number, or a class to its base
    CONSTRUCTED = auto()  # by a constructor or a conversion operator
    ELLIPSIS = auto()
    UNDOCUMENTED = auto()  # only by a constructor that the site does not show
    IMPOSSIBLE = auto()


class Match(NamedTuple):
    """The best and the worst rank that an argument can have."""

    best: Rank
    worst: Rank

    @property
    def is_sure(self) -> bool:
        """Whether the argument fits in some way."""
        return self.worst < Rank.IMPOSSIBLE


_EXACT = Match(Rank.EXACT, Rank.EXACT)
_PROMOTED = Match(Rank.PROMOTED, Rank.PROMOTED)
_CONVERTED = Match(Rank.CONVERTED, Rank.CONVERTED)
_CONSTRUCTED = Match(Rank.CONSTRUCTED, Rank.CONSTRUCTED)
_MAY_BE_CONSTRUCTED = Match(Rank.CONSTRUCTED, Rank.IMPOSSIBLE)
_UNDOCUMENTED = Match(Rank.UNDOCUMENTED, Rank.IMPOSSIBLE)
_IMPOSSIBLE = Match(Rank.IMPOSSIBLE, Rank.IMPOSSIBLE)
ELLIPSIS = Match(Rank.ELLIPSIS, Rank.ELLIPSIS)
UNSURE = Match(Rank.EXACT, Rank.IMPOSSIBLE)


class Conversions:
    """Ranks arguments by what the sites show of their classes."""

    def __init__(self, memory: Memory, declarations: Declarations) -> None:
        self.memory = memory
        self._scopes = memory.scopes
        self._declarations = declarations

    @remembered
    def match(self, argument: Term, parameter: Term, is_decisive: bool) -> Match:
        """Return how an argument fits a parameter. Constructors are looked at only if that ``is_decisive``."""
        match = self._without_constructor(argument, parameter)
        is_to_variable = parameter.head == "&" and not is_constant(parameter)
        target = plain(parameter)
        if match != _IMPOSSIBLE or is_to_variable or self._is_same(plain(argument), target):
            return match
        if not is_decisive and self._scopes.is_class(target.path):
            return _MAY_BE_CONSTRUCTED
        return self._constructed(argument, target)

    def _without_constructor(self, argument: Term, parameter: Term) -> Match:
        """Return how an argument fits as it is. A variable's type is a reference, and a temporary's is not."""
        source, target = plain(argument), plain(parameter)
        if target.sort is Sort.PARAMETER and not target.parts:
            return _EXACT
        if self._is_opaque(source) or self._is_opaque(target):
            return _EXACT if self._is_same(source, target) else UNSURE
        match = self._standard(source, target)
        if parameter.head == "&" and not is_constant(parameter):
            is_other_number = match != _EXACT and self.number_of(target)
            return _IMPOSSIBLE if argument.head != "&" or is_constant(argument) or is_other_number else match
        if parameter.head == "&&" and argument.head == "&" and match == _EXACT:
            return _IMPOSSIBLE
        return match

    def number_of(self, type_: Term) -> str:
        """Return the name of an arithmetic type, ``enum`` for any enum, or else nothing."""
        return "enum" if self._scopes.has_type(type_.path, "cpp:enum", "c:enum") else number_of(type_)

    def _is_opaque(self, type_: Term) -> bool:
        """Tell whether nothing is known of a type but perhaps its name."""
        if type_.sort is not Sort.FIXED:
            return True
        if type_.head in ("*", "nullptr", "void") or is_own(type_) or self.number_of(type_):
            return False
        if name := standard_name(type_):
            return name not in standard.CLOSED_CLASSES
        return not self._scopes.is_class(type_.path)

    def _is_same(self, source: Term, target: Term) -> bool | None:
        """Tell whether two types or template arguments are the same. None means that they may be."""
        if target.sort is Sort.PARAMETER and not target.parts:
            return True
        if source.sort is not Sort.FIXED or target.sort is not Sort.FIXED:
            return None
        if _name_of(source) != _name_of(target):
            return None if self._may_be_typedef(source) or self._may_be_typedef(target) else False
        takes_any_instance = target.parts and all(part.sort is Sort.PARAMETER for part in target.parts)
        if is_own(source) or takes_any_instance:
            return True
        results = list(map(self._is_same, source.parts, target.parts))
        if False in results:
            return False
        lacks_arguments = bool(source.parts) != bool(target.parts) and standard_name(source) != "string"
        return None if None in results or lacks_arguments else True

    def _may_be_typedef(self, type_: Term) -> bool:
        return self._is_opaque(type_) and type_.head not in ("const", "[]") and not LITERAL.fullmatch(type_.head)

    def _standard(self, source: Term, target: Term) -> Match:
        """Return how one type becomes another without a constructor."""
        if target.head == "*":
            return self._to_pointer(source, target)
        if to_number := self.number_of(target):
            return self._to_number(source, target, to_number)
        return self._to_class(source, target)

    def _to_number(self, source: Term, target: Term, to_number: str) -> Match:
        number = self.number_of(source)
        if not number:
            return _CONVERTED if source.head == "*" and to_number == "bool" else _IMPOSSIBLE
        if to_number == "enum":
            if number == "enum" and not source.path:
                return UNSURE
            return _EXACT if source.path == target.path else _IMPOSSIBLE
        if number == to_number:
            return _EXACT
        is_promoted = (number in standard.SMALL_NUMBERS and to_number == "int") or number + to_number == "floatdouble"
        return _PROMOTED if is_promoted else _CONVERTED

    def _to_pointer(self, source: Term, target: Term) -> Match:
        if source.head in ("0", "nullptr"):
            return _CONVERTED
        if source.head != "*" or (is_constant(source.parts[0]) and not is_constant(target.parts[0])):
            is_text = source.head == "*" and plain(source.parts[0]).head == plain(target.parts[0]).head == "char"
            return _UNDOCUMENTED if is_text else _IMPOSSIBLE  # old code passes a literal as char *
        pointee, wanted = plain(source.parts[0]), plain(target.parts[0])
        if pointee.head == wanted.head == "*":  # char ** to const char *const *
            return self._to_pointer(pointee, wanted)
        if wanted.head == "void" and pointee.head != "void":
            return Match(Rank.EXACT, Rank.CONVERTED) if self._is_opaque(pointee) else _CONVERTED
        return self._to_class(pointee, wanted)

    def _to_class(self, source: Term, target: Term) -> Match:
        """Return whether one type is another, or derives from it."""
        is_same = self._is_same(source, target)
        if is_same is not False:
            return _EXACT if is_same else UNSURE
        if not target.path and not is_own(target):
            return _IMPOSSIBLE
        bases = [self._is_same(base, target) for base in self._bases(source)]
        if True in bases:
            return _CONVERTED
        return Match(Rank.CONVERTED, Rank.IMPOSSIBLE) if None in bases else _IMPOSSIBLE

    @remembered
    def _bases(self, class_: Term) -> list[Term]:
        if is_own(class_):
            return [further for base in class_.parts for further in (base, *self._bases(base))]
        bases = [base for place in self._scopes.places_of(class_) for base in self._scopes.bases_of(place)]
        return list(map(self._scopes.type_at, bases))

    @remembered
    def _constructed(self, argument: Term, target: Term) -> Match:
        """Return whether a constructor of the target or a conversion operator of the argument serves."""
        source = plain(argument)
        if standard_name(target) == "string" and source.head == "*":
            return _CONSTRUCTED if self._is_same(plain(source.parts[0]), Term("char")) else _MAY_BE_CONSTRUCTED
        if standard_name(target) in standard.SMART_POINTERS and not self._scopes.is_class(source.path):
            is_pointer = standard_name(source) in (*standard.SMART_POINTERS, "nullptr", "0")
            return _MAY_BE_CONSTRUCTED if is_pointer else _IMPOSSIBLE
        ways = [_by_way_of(each, self._without_constructor(argument, own)) for each, own in self._ways_into(target)]
        ways += [_by_way_of(each, self._without_constructor(own, target)) for each, own in self._ways_out_of(source)]
        if any(way.is_sure for way in ways):
            return _CONSTRUCTED
        if is_own(source) or any(way.best < Rank.UNDOCUMENTED for way in ways):
            return _MAY_BE_CONSTRUCTED
        involves_class = self._scopes.is_class(source.path) or self._scopes.is_class(target.path)
        return _UNDOCUMENTED if involves_class else _IMPOSSIBLE

    @remembered
    def _ways_into(self, target: Term) -> list[tuple[Overload, Term]]:
        """Return the constructors of a class that may convert, each with the type of its parameter."""
        ways = []
        for class_ in self._scopes.places_of(target):
            path = (*class_.path, without_arguments(class_.path[-1]))
            self._scopes.tried_names.add(path)
            for constructor in self._declarations.overloads_at(Place(path, class_.bindings)):
                if constructor.takes(1) and constructor.result != EXPLICIT:
                    first, *_ = *self._declarations.parameters_of(constructor, 1), UNKNOWN
                    ways.append((constructor, first))
        return ways

    @remembered
    def _ways_out_of(self, source: Term) -> list[tuple[Overload, Term]]:
        """Return the conversion operators of a class and of its bases, each with the type that it gives."""
        ways = []
        for place in self._scopes.places_of(source):
            for class_ in (place, *self._scopes.bases_of(place)):
                for operator, written in self._declarations.conversions_of(class_):
                    if operator.result != EXPLICIT:
                        ways.append((operator, self._declarations.type_in(written, operator.place)))
        return ways


def _by_way_of(function: Overload, match: Match) -> Match:
    """Return a match that goes through a function, which may be explicit unless the site says that it is not."""
    return match if function.result == IMPLICIT else match._replace(worst=Rank.IMPOSSIBLE)


def _name_of(type_: Term) -> str:
    return number_of(type_) or standard_name(type_) or type_.head
