"""The meanings of the expressions in TypeScript and JavaScript."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from inv_builder.code.evaluation import (
    NOTHING,
    Evaluation,
    Gate,
    Meaning,
    is_own,
    member_named,
    own_type,
    without_type,
)
from inv_builder.code.inline import InlineNames
from inv_builder.code.program import (
    Call,
    CallbackParameter,
    Compound,
    Either,
    Expression,
    Function,
    Linked,
    Member,
    Operation,
    OwnClass,
    Package,
    Ref,
    Usage,
    Value,
    Word,
)
from inv_builder.code.script import types
from inv_builder.code.script.reader import ScriptReader
from inv_builder.code.script.sites import ScriptSites
from inv_builder.core.model import Row, flattened
from inv_builder.lookup.finder import Finder
from inv_builder.lookup.names.terms import UNKNOWN, Term

_MOST_FORMS = 32  # of one type, as its aliases and bases are opened
_OF_EVERY_OBJECT = ("constructor", "hasOwnProperty", "prototype", "toString", "valueOf", "name", "then")


def script_sites(finder: Finder) -> ScriptSites:
    """Return the sites, whose own types are read in the same way as code."""

    def read_type(text: str, linked: dict[str, Linked], signature: Row | None) -> Term:
        reader = ScriptReader()
        generic = reader.read_type(text, linked)
        return _TypeEvaluation(reader.program.expressions, sites, signature).meaning(generic).type

    sites = ScriptSites(finder, read_type)
    return sites


class ScriptEvaluation(Evaluation):
    """The meanings in one page's TypeScript and JavaScript."""

    def __init__(
        self, expressions: Sequence[Expression], sites: ScriptSites, gate: Gate | None, inline: InlineNames | None
    ) -> None:
        super().__init__(expressions, gate, inline)
        self._sites = sites

    def _evaluate(self, expression: Expression, ref: Ref) -> Meaning:
        match expression:
            case Member():
                return self._member(expression)
            case Word(word, usage):
                meaning = self._sites.global_named(word, usage)
                return meaning if meaning.row or word not in types.BUILT_IN else Meaning(type=Term(word), is_type=True)
            case Package(name):
                return self._sites.package(name)
            case Call():
                return self._call(expression)
            case Either(choices):
                return Meaning(type=types.union(self._types(choices)))
            case OwnClass(bases):
                return Meaning(type=own_type(ref, self._types(bases)))
        return Meaning(type=self._type(expression))

    def _type(self, expression: Expression) -> Term:
        match expression:
            case Value(type_):
                return self.meaning(type_).type
            case Compound(types.UNION, parts):
                return types.union(self._types(parts))
            case Compound(head, parts):
                return Term(head, self._types(parts))
            case Operation(operator, operands):
                return self._operation(operator, *self._types(operands))
            case Function(result, parameters, type_parameters):
                bounds = [(name, Term(types.BOUNDS, self._types(refs))) for name, *refs in type_parameters]
                return Term(types.FUNCTION, self._types([result, *parameters]), outer=tuple(bounds))
            case CallbackParameter():
                return self._callback_parameter(expression)
        return UNKNOWN

    # The forms of a type

    def _forms(self, type_: Term) -> Iterator[Term]:
        """Yield a type, and all whose members it has too: its aliases' targets, its bases, the parts of ``A & B``."""
        forms = [type_]
        for form in forms:
            yield form
            if len(forms) > _MOST_FORMS:
                yield UNKNOWN
            elif form.head == types.DECLARED:
                forms.append(form.parts[1])
            elif form.head == types.INTERSECTION or is_own(form):
                forms += form.parts
            elif form.head != types.PACKAGE and (form.path or form.head in types.BUILT_IN):
                generic = self._sites.generic(form)
                forms.append(types.substituted(generic.parts[0], self._arguments_of(form)))

    def _arguments_of(self, instance: Term) -> dict[str, Term]:
        generic = self._sites.generic(instance)
        given = dict(zip(dict(generic.outer), instance.parts, strict=False))
        return types.arguments_for(generic, given, uses_defaults=True)

    def _fields(self, type_: Term, key: str) -> list[Term]:
        """Return the types that a type's braces have for one field, for its calls or for its subscripts."""
        for form in self._forms(type_):
            fields = [field.parts[0] for field in form.parts if form.head == types.OBJECT and field.head == key]
            if fields:
                return fields
        return []

    # Members

    def _member(self, name: Member) -> Meaning:
        holder = self.meaning(name.holder)
        if holder.type.head == types.PACKAGE:
            return self._sites.export(holder.type.path[0], name.word, name.usage)
        meaning = self._member_of(holder.type, name.word, name.usage)
        return meaning or self._missing(holder, name)

    def _member_of(self, type_: Term, word: str, usage: Usage, depth: int = 0) -> Meaning | None:
        """Return a type's member, or None if nothing that is known of the type has it."""
        forms = []
        for form in self._forms(type_):
            if form.head == types.UNION:
                return self._in_each(form, word, usage, depth)
            if meaning := self._declared_in(form, word, usage, is_lent=False):
                return meaning._replace(type=types.substituted(meaning.type, {types.THIS: self._plain(type_)}))
            forms.append(form)
        # An inventory without types still tells whose members a thing has.
        for form in forms:
            if meaning := self._declared_in(form, word, usage, is_lent=True):
                return meaning
        return None

    def _declared_in(self, form: Term, word: str, usage: Usage, is_lent: bool) -> Meaning | None:
        if is_own(form):
            own = self._lineage(form).own[0]
            ref = member_named(word, own.assigned if is_lent else own.members)
            return None if ref is None else Meaning(type=self.meaning(ref).type)
        if form.head == types.OBJECT:
            fields = [field.parts[0] for field in form.parts if field.head == word]
            return Meaning(type=_overloaded(fields)) if fields else None
        if form.head == types.DECLARED:
            return self._sites.member(form.parts[0], word, usage, False, is_lent)
        if not form.path or form.head == types.PACKAGE:
            return None
        meaning = self._sites.member(form, word, usage, True, is_lent)
        if meaning is None or meaning.type.head != types.DECLARED:
            return meaning
        if is_lent:  # its type may speak of another type's parameters
            return meaning._replace(type=Term(types.DECLARED, (meaning.type.parts[0], UNKNOWN)))
        return meaning._replace(type=types.substituted(meaning.type, self._arguments_of(form)))

    def _in_each(self, union: Term, word: str, usage: Usage, depth: int) -> Meaning:
        """Return a member that all the types of a union have. It links only if they agree on its address."""
        if depth > 1:
            return NOTHING
        meanings = [self._member_of(choice, word, usage, depth + 1) or NOTHING for choice in union.parts]
        type_ = types.union(meaning.type for meaning in meanings)
        addresses = {meaning.row and meaning.row.address for meaning in meanings}
        if len(addresses) == 1:
            return Meaning(meanings[0].row, type_)
        return Meaning(type=type_, cause=f"its holder can have several types, which do not share {word}")

    def _missing(self, holder: Meaning, name: Member) -> Meaning:
        """Return the meaning of a member that no form of its holder's type has."""
        forms = list(self._forms(holder.type))
        named = [form.parts[0] if form.head == types.DECLARED else form for form in forms]
        documented = [form for form in named if form.path]
        classes = [form for form in documented if self._sites.is_class(form)]
        if not documented or not (classes or holder.is_scope or any(form.head == types.OBJECT for form in forms)):
            return without_type(holder)
        owner = (classes or documented)[0]
        full_name = ".".join(owner.path)
        is_namespace = forms[0].head == types.DECLARED and owner == documented[0] and (classes or holder.is_scope)
        if not is_namespace and not all(map(_is_closed, forms)):
            return Meaning(cause=f"{full_name} does not show {name.word}, and may inherit what the site does not show")
        # A value may be of a subclass, which the code has tested for.
        is_certain = is_namespace or not self._sites.has_namesake(owner, name.word)
        if is_own(holder.type):
            is_certain = Compound(f'"{name.word}"') not in self._strings
        lacking = f"{full_name}.{name.word}" if is_certain and name.word not in _OF_EVERY_OBJECT else ""
        return Meaning(lacking=lacking, cause=f"{full_name} has no documented {name.word}")

    @cached_property
    def _strings(self) -> set[Expression]:
        """The code's strings and the names that it assigns to. By either it may give its own objects a property."""
        return {each for each in self._expressions if isinstance(each, Compound) and each.head.startswith('"')}

    # Calls and operators

    def _plain(self, type_: Term) -> Term:
        """Return the type of a documented value without that value's name, unless only the name has members."""
        is_stated = type_.head == types.DECLARED and (type_.parts[1].path or type_.parts[1].head in types.BUILT_IN)
        return type_.parts[1] if is_stated else type_

    def _signatures(self, callee: Term) -> list[Term]:
        for form in self._forms(callee):
            if form.head == types.FUNCTION:
                return [form]
            if form.head == types.UNION:
                choices = [self._signatures(choice) if choice.head != types.UNION else [] for choice in form.parts]
                return flattened(choices) if all(choices) else []
            if form.head == types.OBJECT and (calls := self._fields(form, types.CALL)):
                return [call for call in calls if call.head == types.FUNCTION]
        return []

    def _call(self, call: Call) -> Meaning:
        callee = self.meaning(call.callee)
        type_arguments = self._types(call.type_arguments)
        instance = self._instance(callee.type, type_arguments) if call.is_new else UNKNOWN
        function = callee.type
        if instance.path and not type_arguments:  # the constructor's signature tells its type arguments
            function = (self._declared_in(instance, "constructor", Usage.CALL, is_lent=False) or NOTHING).type
            instance = instance._replace(parts=(UNKNOWN,) * len(self._sites.generic(instance).outer))
        elif instance != UNKNOWN:
            return Meaning(type=instance)
        signatures = self._signatures(function)
        if call.arguments is not None:
            signatures = [each for each in signatures if types.takes(each, len(call.arguments))] or signatures
        if call.arguments == ():  # nothing can rule out the first overload
            signatures = signatures[:1]
        results = []
        for signature in signatures:
            arguments = self._types(call.arguments or ()) if signature.outer else ()
            results.append(self._applied(signature, arguments, type_arguments).parts[0])
        result = types.union(results) if results else UNKNOWN
        if instance.path and result.head != instance.head:
            return Meaning(type=instance)
        return Meaning(callee.row if result == UNKNOWN else None, result)

    def _instance(self, class_: Term, arguments: tuple[Term, ...]) -> Term:
        """Return the type of a class's instances, given the class as a value or as a type."""
        if class_.head == types.DECLARED:
            class_ = class_.parts[0] if self._sites.is_class(class_.parts[0]) else UNKNOWN
        if is_own(class_):
            return class_
        is_class = (class_.path and class_.head != types.PACKAGE) or class_.head in types.BUILT_IN
        return class_._replace(parts=arguments) if is_class else UNKNOWN

    def _applied(self, signature: Term, arguments: tuple[Term, ...], type_arguments: tuple[Term, ...] = ()) -> Term:
        """Return a signature with its type parameters replaced by what a call gives them."""
        names = dict(signature.outer)
        inferred: dict[str, Term] = {}
        for position, argument in enumerate(arguments):
            types.infer(types.parameter_at(signature, position), self._plain(argument), names, inferred)
        inferred |= zip(names, type_arguments, strict=False)
        replacements = types.arguments_for(signature, inferred, uses_defaults=False)
        return types.substituted(signature._replace(outer=()), replacements)

    def _callback_parameter(self, parameter: CallbackParameter) -> Term:
        earlier = self._types(parameter.earlier_arguments)
        choices = []
        for signature in self._signatures(self.meaning(parameter.callee).type):
            callback = types.parameter_at(self._applied(signature, earlier), len(earlier))
            choices += [types.parameter_at(each, parameter.position) for each in self._signatures(callback)]
        return types.union(choices) if choices else UNKNOWN

    def _operation(self, operator: str, operand: Term, *others: Term) -> Term:
        if operator == "<>":
            return self._instance(operand, others)
        if operand.head == types.UNION:
            return types.union(self._operation(operator, choice, *others) for choice in operand.parts)
        if operator == "await":
            return self._awaited(operand)
        key = others[0].head if others else ""
        if key.startswith('"') and (member := self._member_of(operand, key[1:-1], Usage.VALUE)):
            return member.type
        for form in self._forms(operand):
            if form.head == types.TUPLE:
                is_position = key.isdecimal() and int(key[:4]) < len(form.parts)
                return form.parts[int(key[:4])] if is_position else types.union(form.parts)
        element, *_ = *self._fields(operand, types.INDEX), UNKNOWN
        return element

    def _awaited(self, type_: Term) -> Term:
        for form in self._forms(type_):
            if form.head in ("Promise", "PromiseLike"):
                inner = form.parts[0] if form.parts else UNKNOWN
                return self._awaited(inner) if inner.head == "Promise" else inner
        is_thenable = type_.head != types.PACKAGE and self._member_of(type_, "then", Usage.CALL)
        return UNKNOWN if is_thenable and is_thenable.type != UNKNOWN else type_


class _TypeEvaluation(ScriptEvaluation):
    """The meanings in one of a site's own types, whose parameters are still to be replaced."""

    def __init__(self, expressions: Sequence[Expression], sites: ScriptSites, signature: Row | None) -> None:
        super().__init__(expressions, sites, None, None)
        self._signature = signature

    def _evaluate(self, expression: Expression, ref: Ref) -> Meaning:
        match expression:
            case Linked() if self._signature:
                return Meaning(type=self._sites.linked(expression, self._signature))
            case Word(word):
                return Meaning(type=Term(word))
            case Value(type_) if (named := self.meaning(type_).type).path:  # typeof Tray
                return Meaning(type=Term(types.DECLARED, (named, UNKNOWN)))
            case Member() | Operation("[]"):
                return NOTHING
        return super()._evaluate(expression, ref)


def _overloaded(fields: list[Term]) -> Term:
    """Return the type of a field, or of all the overloads of a method."""
    if len(fields) == 1:
        return fields[0]
    return Term(types.OBJECT, tuple(Term(types.CALL, (field,)) for field in fields))


def _is_closed(form: Term) -> bool:
    """Tell whether a form of a type has no members but those that are known."""
    if form.head == types.OBJECT:
        return all(field.head not in (types.INDEX, types.CALL) for field in form.parts)
    return bool(form.path) or is_own(form) or form.head in (types.DECLARED, types.INTERSECTION)
