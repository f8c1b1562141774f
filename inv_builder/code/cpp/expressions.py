"""Reading the names, types and expressions of C and C++. ``reader`` adds the declarations."""

import re
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from inv_builder.code.cpp.scopes import CodeScope, Local, LocalKind
from inv_builder.code.program import (
    UNREAD,
    Call,
    Compound,
    Either,
    File,
    Member,
    Operation,
    Ref,
    Refs,
    Usage,
    Use,
    Value,
    Word,
)
from inv_builder.code.syntax import Walk, arguments_in
from inv_builder.lookup.names.terms import LITERAL
from inv_builder.spelling.parameters import unscoped_words

if TYPE_CHECKING:
    from tree_sitter import Node

WORDS = frozenset(["identifier", "type_identifier", "namespace_identifier", "field_identifier"])
_TEMPLATES = ("template_type", "template_function", "template_method")
NAMES = WORDS | {*_TEMPLATES, "qualified_identifier", "nested_namespace_specifier"}

_SKIPPED = ("comment", "attribute_declaration", "attribute_specifier", "field_identifier", "preproc_call")
_STRINGS = ("string_literal", "raw_string_literal", "concatenated_string")
_LITERALS = {"true": "bool", "false": "bool", "char_literal": "char", "null": "nullptr", "nullptr": "nullptr"}
_FLOATING = re.compile(r"-?\d*+[.eE]")


class Part(NamedTuple):
    """One part of a qualified name. A leading ``::`` has no word."""

    word: "Node | None"
    arguments: "Node | None" = None


def parts_of(node: "Node") -> list[Part]:
    """Return the parts of a name, or none at all for anything else, such as ``Oven::~Oven`` or ``decltype(x)::y``."""
    if node.type in WORDS:
        return [Part(node)]
    parts = []
    pending = [node]
    while pending:
        current = pending.pop()
        if current.type in WORDS:
            parts.append(Part(current))
        elif current.type in _TEMPLATES and current.named_children[0].type in WORDS:
            parts.append(Part(current.named_children[0], current.child_by_field_name("arguments")))
        elif current.type in ("qualified_identifier", "nested_namespace_specifier", "dependent_name"):
            if not parts and current.children[0].type == "::":
                parts.append(Part(None))
            pending += reversed(arguments_in(current))
        else:
            return []
    return parts


class ExpressionWalk(Walk):
    """Visits what uses names."""

    def __init__(self) -> None:
        super().__init__()
        self._scope = CodeScope()
        self._undeclared: list[tuple[int, str]] = []  # the lone words among the uses, each after its position there
        self._visitors |= {
            **dict.fromkeys(NAMES, self._name),
            **dict.fromkeys(_SKIPPED, self._skip),
            **dict.fromkeys(_STRINGS, self._string),
            **dict.fromkeys(_LITERALS, lambda node: self._value_of(_LITERALS[node.type])),
            **dict.fromkeys(["primitive_type", "sized_type_specifier"], self._fundamental),
            **dict.fromkeys(["parenthesized_expression", "dependent_type", "decltype"], self._last_child),
            **dict.fromkeys(["unary_expression", "pointer_expression", "update_expression"], self._unary),
            **dict.fromkeys(["cast_expression", "compound_literal_expression"], self._cast),
            "assignment_expression": self._assignment,
            "binary_expression": self._binary,
            "call_expression": self._call,
            "conditional_expression": self._conditional,
            "field_expression": self._field,
            "new_expression": self._new,
            "number_literal": self._number,
            "preproc_include": self._include,
            "sizeof_expression": self._sizeof,
            "subscript_expression": self._subscript,
            "this": self._this,
            "type_descriptor": self._type_descriptor,
        }

    # Names

    def _name(self, node: "Node", usage: Usage | None = None) -> Ref:
        parts = parts_of(node)
        if not parts or parts[-1].word is None:
            return UNREAD
        if usage is None:
            usage = Usage.TYPE if parts[-1].word.type == "type_identifier" else Usage.VALUE
        return self._qualified(parts, usage).ref

    def _qualified(self, parts: list[Part], usage: Usage) -> Local:
        """Note a use of each part of a name, and return what the whole means."""
        is_rooted = parts[0].word is None
        meant: Local | None = None
        follows_use = False
        for part in parts[is_rooted:]:
            assert part.word is not None
            word = self._text(part.word)
            own_usage = usage if part is parts[-1] else Usage.SCOPE
            arguments = self._template_arguments(part.arguments) if part.arguments else None
            if meant is None:
                own = None if is_rooted else self._scope.find(word, is_scope=len(parts) > 1)
                meant = self._own(own, own_usage, arguments) or self._outside(word, own_usage, arguments, is_rooted)
            elif meant.members and word in meant.members:
                meant = self._own(meant.members[word], own_usage, arguments)
            else:
                member = Member(meant.ref, word, "::", own_usage, arguments)
                meant = Local(LocalKind.BROUGHT_IN, self.program.add(member))
            assert meant is not None
            is_use = meant.kind in (LocalKind.BROUGHT_IN, LocalKind.NAMESPACE)
            if is_use:
                self._use(part.word, meant.ref, follows_use)
            follows_use = is_use and arguments is None
        return meant or Local(LocalKind.VALUE)

    def _own(self, local: Local | None, usage: Usage, arguments: Refs | None) -> Local | None:
        """Return what a declared name means here. A using-declaration has not said how its name will be used."""
        if local is None or local.kind is not LocalKind.BROUGHT_IN:
            return local
        target = self.program.expressions[local.ref]
        if not isinstance(target, Word | Member):
            return Local(LocalKind.TYPE, local.ref, local.members)
        return local._replace(ref=self.program.add(replace(target, usage=usage, arguments=arguments)))

    def _outside(self, word: str, usage: Usage, arguments: Refs | None, is_rooted: bool) -> Local:
        """Return a first word that the code does not declare. Near a syntax error, only a name in full counts."""
        if self._is_near_error and not is_rooted and usage is not Usage.SCOPE:
            return Local(LocalKind.DOUBTFUL)
        if is_rooted or self._is_near_error:
            return Local(LocalKind.BROUGHT_IN, self.program.add(Word(word, usage, arguments)))
        if usage is not Usage.SCOPE:
            self._undeclared.append((len(self._uses), word))
        name = Word(word, usage, arguments, self._scope.opened, self._scope.classes)
        return Local(LocalKind.BROUGHT_IN, self.program.add(name))

    def _template_arguments(self, brackets: "Node") -> Refs:
        with self._deeper() as may_go_on:
            return tuple(map(self._template_argument, arguments_in(brackets))) if may_go_on else (UNREAD,)

    def _template_argument(self, node: "Node") -> Ref:
        """Visit what the parser takes for a type, though a lone name there may be a value."""
        if node.type != "type_descriptor":
            self._visit(node)
            literal = LITERAL.fullmatch(self._text(node))
            return self.program.add(Compound(literal["value"])) if literal else UNREAD
        inner = node.named_children
        if len(inner) == 1 and inner[0].type in NAMES:
            return self._name(inner[0], Usage.ANY)
        return self._visit(node)

    def _field(self, node: "Node", usage: Usage = Usage.VALUE) -> Ref:
        holder = self._visit(node.child_by_field_name("argument"))
        field = node.child_by_field_name("field")
        sign = node.child_by_field_name("operator")
        parts = parts_of(field) if field else []
        word, brackets = parts[0] if len(parts) == 1 else Part(None)
        if word is None or sign is None:
            return UNREAD
        arguments = self._template_arguments(brackets) if brackets else None
        return self._member(holder, word, sign.type, usage, arguments)

    def _member(self, holder: Ref, word: "Node", sign: str, usage: Usage, arguments: Refs | None = None) -> Ref:
        if holder == UNREAD or self._is_near_error:
            return UNREAD
        member = self.program.add(Member(holder, self._text(word), sign, usage, arguments))
        self._use(word, member)
        return member

    def _include(self, node: "Node") -> None:
        path = node.child_by_field_name("path")
        if path and path.type in ("system_lib_string", "string_literal") and len(self._text(path)) > 2:
            file = File(tuple(self._text(path)[1:-1].split("/")))
            self._uses.append(Use(path.start_byte + 1, path.end_byte - 1, self.program.add(file)))

    # Types

    def _compound(self, head: str, *parts: Ref) -> Ref:
        return self.program.add(Compound(head, parts))

    def _fundamental(self, node: "Node") -> Ref:
        text = self._text(node)
        return self._compound(text if text.isidentifier() and "signed" not in text else " ".join(unscoped_words(text)))

    def _specified_type(self, declaration: "Node") -> Ref:
        """Return the type that stands before any declarator."""
        type_ = self._visit(declaration.child_by_field_name("type"))
        for child in declaration.named_children:
            if child.type == "type_qualifier" and self._text(child) in ("const", "constexpr"):
                return self._compound("const", type_)
        return type_

    def _type_descriptor(self, node: "Node") -> Ref:
        type_ = self._specified_type(node)
        declarator = node.child_by_field_name("declarator")
        if declarator is None:
            return type_
        self._visit(declarator)
        signs = self._text(declarator)
        if "(" in signs or "[" in signs:
            return self._compound("()", type_) if declarator.type == "abstract_function_declarator" else UNREAD
        for sign in re.findall(r"\*|&&?", signs):
            type_ = self._compound(sign, type_)
        return type_

    # Values

    def _value(self, type_: Ref) -> Ref:
        return self.program.add(Value(type_))

    def _value_of(self, fundamental: str) -> Ref:
        return self._value(self._compound(fundamental))

    def _string(self, node: "Node") -> Ref:
        is_narrow = self._text(node).startswith(('"', 'R"'))
        character = self._compound("const", self._compound("char"))
        return self._value(self._compound("*", character)) if is_narrow else UNREAD

    def _number(self, node: "Node") -> Ref:
        text = self._text(node).lower()
        if _FLOATING.match(text):
            return self._value_of("float" if text.endswith("f") else "double")
        if text.endswith(("u", "l")):
            return self._value_of(" ".join(["unsigned"] * text.count("u") + ["long"] * text.count("l")))
        return self._value_of("0" if text == "0" else "int")

    def _sizeof(self, node: "Node") -> Ref:
        self._children(node)
        return self._value_of("size_t")

    def _this(self, node: "Node") -> Ref:
        return self._value(self._compound("*", self._scope.this))

    def _last_child(self, node: "Node") -> Ref:
        refs = list(map(self._visit, arguments_in(node)))
        return refs[-1] if refs else UNREAD

    def _operation(self, operator: str, *operands: Ref) -> Ref:
        return self.program.add(Operation(operator, operands))

    def _unary(self, node: "Node") -> Ref:
        operator = node.child_by_field_name("operator")
        operand = self._visit(node.child_by_field_name("argument"))
        return self._operation(operator.type, operand) if operator else UNREAD

    def _binary(self, node: "Node") -> Ref:
        operator = node.child_by_field_name("operator")
        left = self._visit(node.child_by_field_name("left"))
        right = self._visit(node.child_by_field_name("right"))
        return self._operation(operator.type, left, right) if operator else UNREAD

    def _assignment(self, node: "Node") -> Ref:
        target = self._visit(node.child_by_field_name("left"))
        self._initialiser(node.child_by_field_name("right"), target)
        return target

    def _conditional(self, node: "Node") -> Ref:
        _, *choices = map(self._visit, arguments_in(node))
        return self.program.add(Either(tuple(choices)))

    def _subscript(self, node: "Node") -> Ref:
        holder, *brackets = arguments_in(node)
        if brackets and brackets[0].type == "subscript_argument_list":
            brackets = arguments_in(brackets[0])
        return self._operation("[]", self._visit(holder), *map(self._visit, brackets))

    def _cast(self, node: "Node") -> Ref:
        value = self._value(self._visit(node.child_by_field_name("type")))
        self._initialiser(node.child_by_field_name("value"), value)
        return value

    def _new(self, node: "Node") -> Ref:
        type_ = node.child_by_field_name("type")
        pointee = UNREAD
        for child in node.named_children:
            ref = self._visit(child)
            if child == type_:
                pointee = ref
        return self._value(self._compound("*", pointee))

    def _call(self, node: "Node") -> Ref:
        function = node.child_by_field_name("function")
        brackets = node.child_by_field_name("arguments")
        if function is None or brackets is None:
            return UNREAD
        first_use = len(self._uses)
        if function.type in NAMES:
            callee = self._name(function, Usage.CALL)
        elif function.type == "field_expression":
            callee = self._field(function, Usage.CALL)
        else:
            callee, first_use = self._visit(function), len(self._uses)
        last_use = len(self._uses) - 1
        written = arguments_in(brackets)
        arguments = tuple(map(self._visit, written))
        is_certain = not brackets.has_error and all(each.type != "parameter_pack_expansion" for each in written)
        call = self.program.add(Call(callee, arguments if is_certain else None))
        if last_use >= first_use and self._uses[last_use].ref == callee:  # the call chooses what the name links to
            self._uses[last_use] = self._uses[last_use]._replace(ref=call)
        return call

    def _initialiser(self, node: "Node | None", target: Ref) -> Ref:
        """Visit what is given to a target. In a list such as ``{ .id = 1 }``, the names are the target's fields."""
        if node is None or node.type != "initializer_list":
            return self._visit(node)
        with self._deeper() as may_go_on:
            for item in node.named_children if may_go_on else ():
                if item.type == "initializer_pair":
                    self._initialiser(item.child_by_field_name("value"), self._designated(item, target))
                else:
                    self._initialiser(item, self._operation("for", target))
        return UNREAD

    def _designated(self, pair: "Node", target: Ref) -> Ref:
        for designator in pair.children_by_field_name("designator"):
            if designator.type == "field_designator":
                target = self._member(target, designator.named_children[0], ".", Usage.VALUE)
            else:
                self._visit(designator)
                target = self._operation("for", target)
        return target
