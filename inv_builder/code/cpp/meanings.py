"""The meanings of the expressions in C and C++."""

from collections.abc import Sequence

from inv_builder.code.cpp import standard
from inv_builder.code.cpp.overloads import Arguments
from inv_builder.code.cpp.sites import FUNCTIONS, TYPES, CppSites, TemplateArguments
from inv_builder.code.cpp.standard import plain, variable_of
from inv_builder.code.evaluation import NOTHING, Evaluation, Gate, Meaning, member_named, own_type, without_type
from inv_builder.code.inline import InlineNames
from inv_builder.code.program import (
    Call,
    Compound,
    Either,
    Expression,
    File,
    Function,
    Member,
    Operation,
    OwnClass,
    Ref,
    Refs,
    Usage,
    Value,
    Word,
)
from inv_builder.core.model import flattened
from inv_builder.lookup.names.built_ins import STANDARD_LIBRARY
from inv_builder.lookup.names.cpp import Place
from inv_builder.lookup.names.terms import UNKNOWN, Term

_COMPARISONS = ("==", "!=", "<", ">", "<=", ">=", "&&", "||", "!")
_MOST_ARROWS = 4  # of pointer classes, each of whose operator-> gives the next


class CppEvaluation(Evaluation):
    """The meanings in one page's C and C++."""

    def __init__(
        self, expressions: Sequence[Expression], sites: CppSites, gate: Gate | None, inline: InlineNames
    ) -> None:
        super().__init__(expressions, gate, inline)
        self._sites = sites

    def _evaluate(self, expression: Expression, ref: Ref) -> Meaning:
        match expression:
            case Word():
                return self._as_link(self._word(expression), expression)
            case Member():
                return self._as_link(self._member(expression), expression)
            case Call():
                return self._call(expression)
            case Compound(head, parts):
                return Meaning(type=Term(head, self._types(parts)), is_type=True)
            case Value(type_):
                return Meaning(type=self.meaning(type_).type)
            case Operation(operator, operands):
                return Meaning(type=self._operation(operator, self._types(operands)))
            case Either(choices):
                return Meaning(type=self._common_type(self._types(choices)))
            case Function(result):
                return Meaning(type=Term("()", self._types([result])))
            case OwnClass(bases):
                return Meaning(type=own_type(ref, self._types(bases)), is_type=True)
            case File(path):
                return Meaning(self._sites.file(path))
        return NOTHING

    # Names

    def _as_link(self, meaning: Meaning, name: Word | Member) -> Meaning:
        """Choose among the overloads of a function that is only named. For one that is called, the call does."""
        if name.usage is Usage.CALL or not _is_function(meaning):
            return meaning
        return self._sites.call(meaning.places, Arguments(None))._replace(type=UNKNOWN)

    def _template_arguments(self, refs: Refs | None) -> TemplateArguments:
        if refs is None:
            return None
        arguments = []
        for meaning in map(self.meaning, refs):
            if meaning.is_type:
                arguments.append(meaning.type)
            else:
                arguments.append(self._sites.scopes.type_at(meaning.places[0]) if meaning.places else UNKNOWN)
        return tuple(arguments)

    def _word(self, name: Word) -> Meaning:
        arguments = self._template_arguments(name.arguments)
        may_be_inherited = False  # from a class that neither the code nor a site shows
        for class_ in self._types(name.classes):
            if member := self._member_of_type(class_, name, arguments):
                return member
            may_be_inherited |= not all(base.path for base in self._lineage(class_).outside)
        meaning = self._sites.word(name.word, name.usage, arguments, name.opened)
        if meaning is None:
            return _undocumented(name.word, name.usage, arguments)
        if may_be_inherited and meaning.row and meaning.row.type not in (*TYPES, "c:macro"):
            return Meaning(cause="it may be a member of a base that is not documented")
        return meaning

    def _member(self, name: Member) -> Meaning:
        holder = self.meaning(name.holder)
        arguments = self._template_arguments(name.arguments)
        if name.sign == "::":
            return self._qualified(holder, name, arguments)
        type_ = plain(self._object(holder, name.sign))
        known = standard.member_of(type_, name.word)
        meaning = self._member_of_type(type_, name, arguments) or self._missing(type_, name, holder)
        if known != UNKNOWN:
            return meaning._replace(type=Term("()", (known,)) if name.usage is Usage.CALL else known)
        return meaning

    def _qualified(self, holder: Meaning, name: Member, arguments: TemplateArguments) -> Meaning:
        known = standard.member_of(holder.type, name.word)
        if holder.places:
            meaning = self._sites.member(holder.places, name.word, name.usage, arguments)
        else:
            meaning = self._member_of_type(holder.type, name, arguments)
        if known != UNKNOWN and name.usage is not Usage.CALL:
            return (meaning or NOTHING)._replace(type=known, is_type=True)
        if meaning:
            return meaning
        scope = "::".join(holder.places[0].path) if holder.places else holder.type.head
        undocumented = _undocumented(f"{scope}::{name.word}", name.usage, arguments)
        if holder.places:
            missing = self._sites.missing(holder.places, name.word)
            return undocumented._replace(lacking=missing.lacking, cause=missing.cause)
        return undocumented if scope.isidentifier() and not holder.type.parts else NOTHING

    def _object(self, holder: Meaning, sign: str) -> Term:
        """Return the type whose member follows a dot or an arrow."""
        if holder.is_type:
            return UNKNOWN
        type_ = holder.type
        if sign == ".":
            return type_
        for _ in range(_MOST_ARROWS):
            pointee = standard.pointee_of(plain(type_))
            if pointee != UNKNOWN or not plain(type_).path:
                return pointee
            type_ = self._sites.operation("->", (type_,))
        return UNKNOWN

    def _member_of_type(self, type_: Term, name: Word | Member, arguments: TemplateArguments) -> Meaning | None:
        """Return a member of a type or of one of its bases, or None if none that is known has it."""
        own, outside = self._lineage(type_)
        for class_ in own:
            member = member_named(name.word, class_.members)
            if member is not None:
                meaning = self.meaning(member)
                is_brought_in = _is_function(meaning)
                return NOTHING if is_brought_in else Meaning(type=meaning.type, is_type=meaning.is_type)
        owners = tuple(flattened(map(self._sites.scopes.places_of, outside)))
        found = self._sites.member(owners, name.word, name.usage, arguments) if owners else None
        if found and found.places and self._sites.scopes.is_non_member(found.places[0].path):
            return Meaning(cause=f"{name.word} is only a friend of its class or related to it, and no member")
        return found

    def _missing(self, type_: Term, name: Member, holder: Meaning) -> Meaning:
        outside = self._lineage(type_).outside
        owners = tuple(flattened(map(self._sites.scopes.places_of, outside)))
        if not owners:
            return NOTHING if standard.standard_name(type_) in standard.CLOSED_CLASSES else without_type(holder)
        missing = self._sites.missing(owners, name.word)
        return missing if len(outside) == 1 else missing._replace(lacking="")

    # Calls and operators

    def _call(self, call: Call) -> Meaning:
        callee = self.meaning(call.callee)
        name = self._expressions[call.callee]
        if callee.is_type and (callee.places or not isinstance(name, Word | Member)):
            return callee._replace(is_type=False, is_scope=False, places=())
        is_name = isinstance(name, Word | Member) and name.usage is Usage.CALL
        is_object = not callee.is_type and not _is_function(callee)
        if callee.type == UNKNOWN and not isinstance(name, Word):
            return callee._replace(places=())
        types = None if call.arguments is None else self._types(call.arguments)
        known = standard.result_of(plain(callee.type), types or (), is_object or callee.type.head == "()")
        meaning = callee._replace(type=UNKNOWN, is_type=False, places=())
        if is_name and isinstance(name, Word | Member) and not is_object:
            meaning = self._call_of_function(name, callee, types) or meaning
        elif types is not None and plain(callee.type).path:
            meaning = meaning._replace(type=self._sites.operation("()", (callee.type, *types)))
        return meaning if known == UNKNOWN else meaning._replace(type=known)

    def _call_of_function(self, name: Word | Member, callee: Meaning, types: tuple[Term, ...] | None) -> Meaning | None:
        functions = callee.places if _is_function(callee) else ()
        holder = UNKNOWN
        if isinstance(name, Member) and name.sign != "::":
            holder = self._object(self.meaning(name.holder), name.sign)
        elif isinstance(name, Word) and types and name.opened is not None and (functions or not name.classes):
            functions = self._with_associated(functions, name.word, types)
        if not functions:
            return None
        arguments = Arguments(types, self._template_arguments(name.arguments), holder)
        may_be_standard = isinstance(name, Word) and (name.word in STANDARD_LIBRARY or not callee.row)
        return self._sites.call(functions, arguments, may_be_standard and functions != callee.places)

    def _with_associated(self, functions: tuple[Place, ...], word: str, types: tuple[Term, ...]) -> tuple[Place, ...]:
        """Add the functions that argument-dependent lookup finds: ``blur(circle)`` may be ``geo::blur``."""
        are_members = any(self._sites.scopes.is_class(each.path[:-1]) for each in functions)
        if are_members or word not in self._sites.scopes.by_last:
            return functions
        for namespace in self._sites.namespaces_of(types):
            meaning = self._sites.member((Place(namespace),), word, Usage.CALL, None)
            if meaning and _is_function(meaning):
                functions += tuple(place for place in meaning.places if place not in functions)
        return functions

    def _operation(self, operator: str, operands: tuple[Term, ...]) -> Term:
        first = plain(operands[0])
        if operator == "auto":
            return variable_of(standard.INT if first.head == "0" else first)
        if operator.startswith("part "):
            return variable_of(standard.part_of(first, int(operator.removeprefix("part "))))
        if operator == "for":
            return variable_of(self._element_of(operands[0]))
        if (operator, len(operands)) == ("&", 1):
            is_array = standard.without_reference(operands[0]).head == "[]"
            return UNKNOWN if is_array else standard.pointer_to(standard.without_reference(operands[0]))
        inner = UNKNOWN
        if operator == "[]":
            inner = standard.subscript_of(first)
        elif (operator, len(operands)) == ("*", 1):
            inner = standard.pointee_of(first)
        if inner != UNKNOWN:
            return variable_of(inner)
        deciding = operands[:1] if operator in ("[]", "<<", ">>") else operands
        if any(self._sites.scopes.is_class(plain(operand).path) for operand in deciding):
            return self._sites.operation(operator, operands)
        return self._built_in(operator, tuple(map(plain, operands)))

    def _element_of(self, range_: Term) -> Term:
        element = standard.element_of(plain(range_))
        owners = tuple(self._sites.scopes.places_of(plain(range_)))
        if element != UNKNOWN or not owners:
            return element
        begin = self._sites.member(owners, "begin", Usage.CALL, None)
        if begin is None or not _is_function(begin):
            return UNKNOWN
        iterator = self._sites.call(begin.places, Arguments((), None, range_)).type
        return self._operation("*", (iterator,))

    def _built_in(self, operator: str, operands: tuple[Term, ...]) -> Term:
        """Return the result of an operator on numbers, pointers or strings."""
        numbers = list(map(self._sites.conversions.number_of, operands))
        first = operands[0]
        if operator in _COMPARISONS:
            return standard.BOOL if all(numbers) or first.head == "*" else UNKNOWN
        if operator == "+" and "string" in map(standard.standard_name, operands):
            return Term("std::string")
        if operator in ("++", "--") or (first.head == "*" and operator in ("+", "-") and all(numbers[1:])):
            return first
        if operator in ("<<", ">>"):
            numbers = numbers[:1]
        if not all(numbers) or operator == "[]" or (operator in "|&^~" and set(numbers) == {"enum"} and first.path):
            return UNKNOWN  # a library may have its own operators for its flags
        return Term(max([*numbers, "int"], key=standard.NUMBERS.index))

    def _common_type(self, types: tuple[Term, ...]) -> Term:
        """Return the type of ``a ? b : c``."""
        for alike in (set(types), set(map(plain, types))):
            if len(alike) == 1:
                return alike.pop()
        are_numbers = types and all(self._sites.conversions.number_of(plain(type_)) for type_ in types)
        return self._built_in("+", tuple(map(plain, types))) if are_numbers else UNKNOWN


def _is_function(meaning: Meaning) -> bool:
    return meaning.row is not None and meaning.row.type in FUNCTIONS and bool(meaning.places)


def _undocumented(name: str, usage: Usage, arguments: TemplateArguments) -> Meaning:
    """Return the meaning of a name that no site has. It may yet be one of the standard library's."""
    if usage is Usage.VALUE:
        return NOTHING
    return Meaning(type=Term(name, arguments or ()), is_type=True)
