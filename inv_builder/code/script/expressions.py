"""Reading the names, types and expressions of TypeScript and JavaScript. ``reader`` adds the declarations."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from inv_builder.code.program import (
    UNREAD,
    Call,
    Compound,
    Either,
    Member,
    Operation,
    Package,
    Ref,
    Refs,
    Usage,
    Value,
)
from inv_builder.code.script import types
from inv_builder.code.script.scopes import ScriptScope
from inv_builder.code.syntax import Walk, arguments_in

if TYPE_CHECKING:
    from tree_sitter import Node

WORDS = ("identifier", "type_identifier", "shorthand_property_identifier")
_CHAINS = ("member_expression", "nested_type_identifier", "nested_identifier")
_SAME_AS_INNER = (
    *("parenthesized_expression", "parenthesized_type", "non_null_expression", "sequence_expression"),
    *("type_annotation", "readonly_type", "constraint", "default_type", "literal_type", "opting_type_annotation"),
)
_SIMPLE_TYPES = {"union_type": types.UNION, "intersection_type": types.INTERSECTION, "tuple_type": types.TUPLE}
_SIMPLE_TYPES |= {"array_type": "Array", "this_type": types.THIS, "null": types.NOTHING, "undefined": types.NOTHING}
_CHOICES = ("||", "??")
_IMPORTERS = ("require", "import")
_LONGEST_COMMENT = 10_000  # bytes

# Between a comment and the function or the value that it documents.
_BEFORE_DOCUMENTED = re.compile(rb"\s*(?:(?:const|default|export|let|var)\s+)*(?:[\w$.#]+\s*[=:]\s*)?")
_TAG = re.compile(r"@(?P<tag>param|type|returns?) *\{[?!]?(?P<type>[^{}\n]*?)=?\} *\[?(?P<name>[\w$.]*)")


class Callback(NamedTuple):
    """The place of a function among the arguments of a call."""

    callee: Ref
    earlier_arguments: Refs


class ExpressionWalk(Walk):
    """Visits what uses names."""

    def __init__(self) -> None:
        super().__init__()
        self._scope = ScriptScope()
        self._is_typescript = True
        self._words: dict[tuple[ScriptScope, str, Usage], Ref] = {}  # reserved until the block's end
        self._callbacks: dict[int, Callback] = {}  # by the id of the function's node
        self._comment: Node | None = None  # the last that was met
        self._visitors |= {
            **dict.fromkeys([*WORDS, *_CHAINS], self._name),
            **dict.fromkeys(_SAME_AS_INNER, self._last_child),
            **dict.fromkeys(_SIMPLE_TYPES, self._simple_type),
            **dict.fromkeys(["call_expression", "new_expression"], self._call),
            **dict.fromkeys(["subscript_expression", "lookup_type"], self._subscript),
            **dict.fromkeys(["number", "string"], self._literal),
            "array": self._array,
            "predefined_type": lambda node: self._compound(types.NOTHING) if self._text(node) == "never" else UNREAD,
            "as_expression": self._cast,
            "await_expression": lambda node: self._operation("await", self._last_child(node)),
            "binary_expression": self._binary,
            "comment": self._note_comment,
            "generic_type": self._generic_type,
            "satisfies_expression": lambda node: self._all(node)[0],
            "spread_element": self._children,
            "super": lambda node: self._value(self._scope.owner.base) if self._scope.owner else UNREAD,
            "ternary_expression": lambda node: self._either(self._all(node)[1:]),
            "this": lambda node: self._value(self._scope.owner.ref) if self._scope.owner else UNREAD,
            "type_query": lambda node: self._value(self._last_child(node)),
        }

    # Names

    def _name(self, node: "Node", usage: Usage | None = None) -> Ref:
        if usage is None:
            usage = Usage.TYPE if node.type in ("type_identifier", "nested_type_identifier") else Usage.VALUE
        if node.type in _CHAINS:
            return self._member(node, usage)
        if node.type not in WORDS:
            return self._visit(node)
        is_doubtful = self._is_near_error and usage is not Usage.SCOPE
        word = self._text(node)
        if is_doubtful or (word.islower() and self._is_html_tag(node)):
            return UNREAD
        ref = self._word(word, usage)
        self._use(node, ref)
        return ref

    def _word(self, word: str, usage: Usage) -> Ref:
        key = (self._scope, word, usage)
        if key not in self._words:
            self._words[key] = self.program.reserve()
        return self._words[key]

    def _is_html_tag(self, word: "Node") -> bool:
        """Tell whether a word in lower case is the name of an element in JSX, and so no component."""
        follows_bracket = self._code.endswith((b"<", b"</"), 0, word.start_byte)
        return follows_bracket and word.parent is not None and word.parent.type.endswith("_element")

    def _member(self, chain: "Node", usage: Usage) -> Ref:
        first, *_, word = chain.named_children
        with self._deeper() as may_go_on:
            is_scope = first.type in (*WORDS, *_CHAINS)
            holder = self._name(first, Usage.SCOPE if is_scope else None) if may_go_on else UNREAD
        if holder == UNREAD:
            return UNREAD
        member = self.program.add(Member(holder, self._text(word), ".", usage))
        follows_use = bool(self._uses) and self._uses[-1].ref == holder and is_scope
        self._use(word, member, follows_use)
        return member

    # Types

    def _compound(self, head: str, *parts: Ref) -> Ref:
        return self.program.add(Compound(head, parts))

    def _simple_type(self, node: "Node") -> Ref:
        return self._compound(_SIMPLE_TYPES[node.type], *self._all(node))

    def _generic_type(self, node: "Node") -> Ref:
        name, *_, brackets = node.named_children
        return self._operation("<>", self._visit(name), *self._all(brackets))

    def _note_comment(self, node: "Node") -> None:
        self._comment = node

    def _types_in_comment(self, documented: "Node") -> dict[str, Ref]:
        """Return the types in the JSDoc above a node: each parameter's by its name, and ``@type`` and ``@return``."""
        comment = self._comment
        if comment is None or self._is_typescript or not 0 <= documented.start_byte - comment.end_byte < 200:
            return {}
        is_right_above = _BEFORE_DOCUMENTED.fullmatch(self._code, comment.end_byte, documented.start_byte)
        text = self._text(comment)[:_LONGEST_COMMENT]
        if not is_right_above or not text.startswith("/**"):
            return {}
        stated = {}
        for tag in _TAG.finditer(text):
            key = tag["name"] if tag["tag"] == "param" else "@" + tag["tag"].removesuffix("s")
            stated[key] = self._type_from_text(tag["type"].replace(".<", "<"))
        return stated

    def _type_from_text(self, text: str) -> Ref:
        count = len(self._uses)
        with self._reading(f"type _ = {text}".encode(), "typescript") as root:
            alias = root.named_children[0]
            type_ = UNREAD if root.has_error else self._visit(alias.child_by_field_name("value"))
        del self._uses[count:]
        return type_

    # Values

    def _all(self, node: "Node") -> list[Ref]:
        """Visit a node's children, and return those that are no comments."""
        refs = [(self._visit(child), child.is_extra) for child in node.named_children]
        return [ref for ref, is_comment in refs if not is_comment]

    def _last_child(self, node: "Node") -> Ref:
        *_, last = UNREAD, *self._all(node)
        return last

    def _value(self, type_: Ref) -> Ref:
        return self.program.add(Value(type_))

    def _either(self, choices: Iterable[Ref]) -> Ref:
        return self.program.add(Either(tuple(choices)))

    def _operation(self, operator: str, *operands: Ref) -> Ref:
        return self.program.add(Operation(operator, operands))

    def _literal(self, node: "Node") -> Ref:
        text = self._text(node)
        return self._compound(text if node.type == "number" else f'"{text[1:-1]}"')

    def _array(self, node: "Node") -> Ref:
        return self._compound("Array", self._either(self._all(node)))

    def _cast(self, node: "Node") -> Ref:
        value, *type_ = self._all(node)
        return self._value(type_[0]) if type_ else value  # "as const" has no type

    def _binary(self, node: "Node") -> Ref:
        operands = self._all(node)
        operator = node.child_by_field_name("operator")
        return self._either(operands) if operator and operator.type in _CHOICES else UNREAD

    def _subscript(self, node: "Node") -> Ref:
        operands = self._all(node)
        return self._operation("[]", operands[0], operands[-1])

    def _call(self, node: "Node") -> Ref:
        function = node.child_by_field_name("function") or node.child_by_field_name("constructor")
        brackets = node.child_by_field_name("arguments")
        written = arguments_in(brackets) if brackets and brackets.type == "arguments" else []
        if function is None:
            return UNREAD
        if len(written) == 1 and written[0].type == "string" and self._text(function) in _IMPORTERS:
            return self._package(written[0])
        callee = self._name(function, Usage.CALL)
        angles = node.child_by_field_name("type_arguments")
        type_arguments = tuple(self._all(angles)) if angles else ()
        arguments: Refs = ()
        for argument in written:
            if "function" in argument.type:
                self._callbacks[argument.id] = Callback(callee, arguments)
            arguments += (self._visit(argument),)
        is_certain = all(argument.type != "spread_element" for argument in written)
        if brackets and brackets.type != "arguments":  # a tagged template
            self._visit(brackets)
            is_certain = False
        is_new = node.type == "new_expression"
        return self.program.add(Call(callee, arguments if is_certain else None, type_arguments, is_new))

    def _package(self, string: "Node") -> Ref:
        return self.program.add(Package(self._text(string)[1:-1]))
