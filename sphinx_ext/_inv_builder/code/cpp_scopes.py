"""What C or C++ code declares, and what its names can mean outside it."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from inv_builder.core.model import Path
from sphinx_ext._inv_builder.code.names import Argument, Name, Part, Span, Usage
from sphinx_ext._inv_builder.code.syntax import arguments_in, span_of, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

WORDS = ("identifier", "type_identifier", "namespace_identifier", "field_identifier")
TEMPLATES = ("template_type", "template_function", "template_method")
NAMES = (*WORDS, *TEMPLATES, "qualified_identifier", "nested_namespace_specifier")
SPECIFIERS = ("class_specifier", "struct_specifier", "union_specifier", "enum_specifier")

MOST_OPENED = 32  # namespaces. Where more are open, a name must be qualified from the top.
_LONGEST_CHAIN = 12  # of typedefs, bases or nested template arguments
_SMART_POINTERS = ("shared_ptr", "unique_ptr")
_STANDARD_SCOPES = ((), ("std",), ("boost",))
_MAKERS = ("make_shared", "make_unique")
_CASTS = ("static_cast", "dynamic_cast", "reinterpret_cast", "const_cast")
_UNKNOWN = Argument("?+?")  # an expression, which fits no specialisation for certain


class LocalKind(Enum):
    """What a declaration in the code declares."""

    VALUE = auto()
    TYPE = auto()
    NAMESPACE = auto()
    PARAMETER = auto()  # of a template
    BROUGHT_IN = auto()  # by a using-declaration or a namespace alias


class Local(NamedTuple):
    """One declaration in the code."""

    kind: LocalKind
    start: int = 0
    scope: "CodeScope | None" = None  # in which it stands
    type: "Node | None" = None  # a variable's type or its first value, or what a type's name stands for
    pointers: int = 0  # the stars and array bounds in its declarator
    members: "CodeScope | None" = None  # of a class or a namespace
    target: Name | None = None  # what an earlier block has brought in


class Written(NamedTuple):
    """One part of a name as it stands in the code."""

    word: str
    span: Span
    arguments: "Node | None" = None


class NamedType(NamedTuple):
    """A type that the code does not declare, with the number of stars after it."""

    name: Name
    pointers: int = 0


class Owner(NamedTuple):
    """The type whose member follows a dot or an arrow."""

    name: Name
    is_pointer_class: bool = False  # then only the site can tell what it points to


@dataclass(eq=False)
class CodeScope:
    """A block, a function, a class or a namespace in the code, with what it declares."""

    parent: "CodeScope | None" = None
    namespace: Path = ()  # its full name, if it is one
    locals: dict[str, list[Local]] = field(default_factory=dict)
    opened: list[tuple[int, Path]] = field(default_factory=list)  # by using-directives, each after its place
    classes: "list[tuple[list[Written], CodeScope]]" = field(default_factory=list)  # that lend it their members

    def declare(self, word: str, local: Local) -> None:
        """Note a declaration. They come in the order of the code."""
        self.locals.setdefault(word, []).append(local)

    def outward(self) -> "Iterator[CodeScope]":
        """Yield this scope, and each one around it."""
        scope: CodeScope | None = self
        while scope:
            yield scope
            scope = scope.parent


def written_parts(node: "Node") -> list[Written]:
    """Return the parts of a name. A leading ``::`` gives an empty first one, and anything but a name none at all."""
    parts = []
    pending = [node]
    while pending:
        current = pending.pop()
        if current.type in WORDS:
            parts.append(Written(text_of(current), span_of(current)))
        elif current.type in TEMPLATES and current.named_children[0].type in WORDS:
            word = current.named_children[0]
            parts.append(Written(text_of(word), span_of(word), current.child_by_field_name("arguments")))
        elif current.type in ("qualified_identifier", "nested_namespace_specifier", "dependent_name"):
            if not parts and current.children[0].type == "::":
                parts.append(Written("", span_of(current.children[0])))
            pending += reversed(arguments_in(current))
        else:
            return []
    return parts


def name_in(parts: list[Written], scope: CodeScope, depth: int = 0) -> Name | None:
    """Return what a name can mean outside the code, or None if the code declares it."""
    if not parts or not parts[-1].word or depth > _LONGEST_CHAIN:
        return None
    first, *rest = parts
    converted = _with_arguments_read(parts, scope, depth + 1)
    if not first.word:
        return Name(converted)
    local = _find(first, scope, is_scope=bool(rest))
    if local is None:
        opened = opened_at(first.span.start, scope)
        return Name(converted, opened=opened, classes=_outside_classes(scope, depth))
    if local.kind is LocalKind.NAMESPACE:
        if _is_declared_inside(local, rest):
            return None
        return Name(converted, opened=opened_at(0, scope))
    is_member_of_alias = local.kind is LocalKind.TYPE and bool(rest)
    if local.kind is LocalKind.BROUGHT_IN or is_member_of_alias:
        return _through(local, converted, depth)
    return None


def _with_arguments_read(parts: list[Written], scope: CodeScope, depth: int) -> tuple[Part, ...]:
    converted = []
    for part in parts:
        if part.word:
            arguments = _arguments(part.arguments, scope, depth)
            converted.append(Part(part.word, arguments))
    return tuple(converted)


def _through(alias: Local, parts: tuple[Part, ...], depth: int) -> Name | None:
    """Return a name with its first part replaced by what that stands for."""
    target = alias.target
    if alias.type and alias.scope:
        type_ = _declared_type(alias.type, alias.scope, depth + 1)
        if type_ is None or type_.pointers or alias.pointers:
            return None
        target = type_.name
    if target is None:
        return None
    first, *rest = parts
    *outer, last = target.parts
    if first.arguments is not None:
        if alias.kind is LocalKind.TYPE:
            return None
        last = last._replace(arguments=first.arguments)
    return target._replace(parts=(*outer, last, *rest))


def _find(part: Written, scope: CodeScope, is_scope: bool = False) -> Local | None:
    """Return the declaration that a word means. It hides others in its whole scope, but only a type can qualify."""
    for around in scope.outward():
        for holder in _with_lenders(around):
            locals_ = holder.locals.get(part.word, ())
            if local := _latest(locals_, part.span.start, is_scope):
                return local
    return None


def _latest(locals_: "list[Local] | tuple[()]", position: int, is_scope: bool) -> Local | None:
    """Return the last declaration before a place. One after it only hides, unless it is the only one."""
    if not locals_:
        return None
    index = bisect_right(locals_, position, key=lambda local: local.start)
    local = locals_[max(index - 1, 0)]
    if is_scope and local.kind is LocalKind.VALUE:
        return None
    if index:
        return local
    if local.kind is LocalKind.BROUGHT_IN:
        return None
    return local if len(locals_) == 1 else Local(local.kind)


def _with_lenders(scope: CodeScope) -> list[CodeScope]:
    """Return a scope, and the code's own classes and namespaces whose names it has."""
    if not scope.classes and not scope.opened:
        return [scope]
    holders = [scope]
    for holder in holders:
        if len(holders) >= _LONGEST_CHAIN:
            break
        lenders = [_own_scope(path, holder) for _, path in holder.opened]
        lenders += [_own_scope(_words_of(parts), written_in) for parts, written_in in holder.classes]
        for lender in lenders:
            if lender and lender not in holders:
                holders.append(lender)
    return holders


def _words_of(parts: list[Written]) -> Path:
    return tuple(part.word for part in parts)


def _own_scope(words: Path, scope: CodeScope) -> CodeScope | None:
    """Return the members of the code's own class or namespace of this name."""
    if not words:
        return None
    for around in scope.outward():
        if found := _scope_inside(around, words):
            return found
    return None


def _scope_inside(scope: CodeScope, words: Path) -> CodeScope | None:
    for word in filter(None, words):
        latest = scope.locals.get(word, ())[-2:]  # a function or a variable may follow a class of its name
        with_members = [local.members for local in latest if local.members]
        if not with_members:
            return None
        scope = with_members[-1]
    return scope


def _is_declared_inside(namespace: Local, parts: list[Written]) -> bool:
    """Tell whether the code declares the rest of a name in its own part of a namespace."""
    members = namespace.members
    for part in parts:
        locals_ = members.locals.get(part.word) if members else None
        if not locals_:
            return False
        if locals_[-1].kind is not LocalKind.NAMESPACE:
            return True
        members = locals_[-1].members
    return False


def opened_at(position: int, scope: CodeScope) -> tuple[Path, ...] | None:
    """Return the namespaces that are open at a place, the outermost first."""
    opened: list[Path] = []
    for around in reversed(list(scope.outward())):
        if around.namespace:
            opened.append(around.namespace)
        opened += [path for start, path in around.opened if start <= position]
    return tuple(dict.fromkeys(opened)) if len(opened) <= MOST_OPENED else None


def _outside_classes(scope: CodeScope, depth: int) -> tuple[Name, ...]:
    """Return the classes that lend their members to a scope, and that the code does not declare."""
    classes = []
    for around in scope.outward():
        for holder in _with_lenders(around) if around.classes else ():
            for parts, written_in in holder.classes:
                if _own_scope(_words_of(parts), written_in) is None:
                    unknown = Name((Part("?"),))  # a template's parameter, for example
                    classes.append(name_in(parts, written_in, depth + 4) or unknown)
    return tuple(classes[:_LONGEST_CHAIN])


# Types


def _arguments(brackets: "Node | None", scope: CodeScope, depth: int) -> tuple[Argument, ...] | None:
    if brackets is None:
        return None
    return tuple(_argument(node, scope, depth) for node in arguments_in(brackets))


def _argument(node: "Node", scope: CodeScope, depth: int) -> Argument:
    if node.type in ("number_literal", "true", "false"):
        return Argument(text_of(node))
    inner = node.child_by_field_name("type") if node.type == "type_descriptor" else node
    if inner is None:
        return _UNKNOWN
    whole = node.text or b""
    before = whole[: inner.start_byte - node.start_byte].decode(errors="replace")
    after = whole[inner.end_byte - node.start_byte :].decode(errors="replace")
    if inner.type in ("primitive_type", "sized_type_specifier"):
        return Argument(text_of(node))
    if type_ := _declared_type(inner, scope, depth):
        return Argument(before, type_.name, "*" * type_.pointers + after)
    parts = written_parts(inner)
    own = _find(parts[0], scope) if len(parts) == 1 else None
    return Argument(f"{before}own_{parts[0].word}{after}") if own and own.members else _UNKNOWN


def type_of_variable(part: Written, scope: CodeScope) -> NamedType | None:
    """Return the type of one of the code's variables, if the code says it and the type is not the code's own."""
    variable = _find(part, scope)
    if variable is None or variable.kind is not LocalKind.VALUE or variable.type is None or variable.scope is None:
        return None
    if variable.type.type in ("new_expression", "call_expression", "compound_literal_expression"):
        return _type_of_value(variable.type, variable.scope)
    return _pointing(_declared_type(variable.type, variable.scope, 0), variable.pointers)


def _pointing(type_: NamedType | None, pointers: int) -> NamedType | None:
    return type_._replace(pointers=type_.pointers + pointers) if type_ else None


def _declared_type(node: "Node", scope: CodeScope, depth: int) -> NamedType | None:
    """Return the type that a node names, seen through the code's own typedefs."""
    if depth > _LONGEST_CHAIN:
        return None
    if node.type == "type_descriptor" and (inner := node.child_by_field_name("type")):
        declarator = node.child_by_field_name("declarator")
        stars = text_of(declarator).count("*") if declarator else 0
        return _pointing(_declared_type(inner, scope, depth), stars)
    if node.type in SPECIFIERS and node.child_by_field_name("body") is None:
        node = node.child_by_field_name("name") or node
    if node.type == "dependent_type":
        node = node.named_children[-1]
    parts = written_parts(node)
    is_lone_word = len(parts) == 1 and parts[0].arguments is None
    typedef = _find(parts[0], scope) if is_lone_word else None
    if typedef and typedef.kind is LocalKind.TYPE and typedef.type and typedef.scope:
        return _pointing(_declared_type(typedef.type, typedef.scope, depth + 1), typedef.pointers)
    name = name_in(parts, scope, depth)
    return NamedType(name._replace(usage=Usage.TYPE)) if name else None


def _type_of_value(value: "Node", scope: CodeScope) -> NamedType | None:
    """Return the type that ``auto`` takes from a constructor, ``new``, a cast or ``make_shared``."""
    named = value.child_by_field_name("type") or value.child_by_field_name("function")
    if named is None:
        return None
    parts = written_parts(named)
    brackets = parts[-1].arguments if parts else None
    arguments = arguments_in(brackets) if brackets else []
    if arguments and parts[-1].word in _CASTS:
        return _declared_type(arguments[0], scope, 0)
    if arguments and _is_standard(_words_of(parts), _MAKERS):
        return _pointing(_declared_type(arguments[0], scope, 0), 1)
    pointers = 1 if value.type == "new_expression" else 0
    return _pointing(_declared_type(named, scope, 0), pointers)


def behind_dot(type_: NamedType) -> Owner | None:
    """Return the type whose members ``.`` reaches."""
    return None if type_.pointers else Owner(type_.name)


def behind_arrow(type_: NamedType) -> Owner | None:
    """Return the type whose members ``->`` reaches."""
    if type_.pointers:
        return Owner(type_.name) if type_.pointers == 1 else None
    arguments = type_.name.parts[-1].arguments
    if not arguments or not _is_standard(type_.name.words, _SMART_POINTERS):
        return Owner(type_.name, is_pointer_class=True)
    pointee = arguments[0]
    if pointee.name and pointee.after.strip() in ("", "const"):
        return Owner(pointee.name)
    return None


def _is_standard(words: Path, names: tuple[str, ...]) -> bool:
    scope, name = words[:-1], words[-1]
    return name in names and scope in _STANDARD_SCOPES
