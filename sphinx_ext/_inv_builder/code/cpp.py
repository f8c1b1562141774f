"""The names that C or C++ code uses.

One walk over the tree notes each declaration in its scope, and each name with the scope that it stands in. Only then
are the names read, because a class's members count before their declarations.
"""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from sphinx_ext._inv_builder.code import cpp_scopes
from sphinx_ext._inv_builder.code.cpp_scopes import (
    NAMES,
    SPECIFIERS,
    WORDS,
    CodeScope,
    Local,
    LocalKind,
    Written,
    written_parts,
)
from sphinx_ext._inv_builder.code.names import BroughtIn, Name, NamesRead, Part, Span, Usage, Use
from sphinx_ext._inv_builder.code.syntax import Descent, arguments_in, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_BLOCKS = ("compound_statement", "field_declaration_list", "declaration_list")
_WITH_OWN_SCOPE = (
    *("compound_statement", "for_statement", "if_statement", "while_statement", "switch_statement", "catch_clause"),
    *("lambda_expression", "requires_expression"),
)
_DECLARATIONS = (
    *("declaration", "field_declaration", "type_definition", "function_definition"),
    *("parameter_declaration", "optional_parameter_declaration", "variadic_parameter_declaration"),
)
_STATEMENTS = (*_DECLARATIONS, "expression_statement", "return_statement", "condition_clause", "ERROR")
_FUNCTION_DECLARATORS = ("function_declarator", "abstract_function_declarator")
_WRAPPING_DECLARATORS = ("reference_declarator", "parenthesized_declarator", "variadic_declarator")
_TYPE_PARAMETERS = (
    "type_parameter_declaration",
    "optional_type_parameter_declaration",
    "variadic_type_parameter_declaration",
)
_SKIPPED = (
    *("comment", "string_literal", "raw_string_literal", "attribute_declaration", "attribute_specifier"),
    *("field_identifier", "preproc_call", "preproc_defined", "friend_declaration"),
)


class _CppPosition(NamedTuple):
    scope: CodeScope
    home: CodeScope  # of what is declared here. It differs from ``scope`` right inside a template's header.
    descent: Descent = Descent()

    def inside(self, scope: CodeScope) -> "_CppPosition":
        return self._replace(scope=scope, home=scope)


class _Occurrence(NamedTuple):
    parts: list[Written]
    place: _CppPosition
    usage: Usage
    argument_count: int | None = None
    variable: Written | None = None  # before the dot or the arrow
    has_arrow: bool = False


def read(root: "Node", context: BroughtIn) -> NamesRead:
    """Return the names in a block, and what it brings in for later ones."""
    top = CodeScope(opened=[(-1, path) for path in context.opened])
    for word, target in context.names.items():
        top.declare(word, Local(LocalKind.BROUGHT_IN, -1, target=target))
    walk = _CppWalk(top)
    walk.visit(root, _CppPosition(top, top))
    uses = list(walk.includes)
    for occurrence in walk.occurrences:
        uses += _uses_of(occurrence)
    return NamesRead(uses, _context_after(top, root.end_byte))


def _context_after(top: CodeScope, end: int) -> BroughtIn:
    names = {}
    for word, locals_ in top.locals.items():
        if locals_[-1].kind is not LocalKind.BROUGHT_IN:
            continue
        at_the_end = Written(word, Span(end, end))
        if name := cpp_scopes.name_in([at_the_end], top):
            names[word] = name
    opened = [path for _, path in top.opened]
    return BroughtIn(tuple(opened[: cpp_scopes.MOST_OPENED]), names)


def _uses_of(occurrence: _Occurrence) -> Iterator[Use]:
    """Yield a name in stretches that one link can cover. Template arguments end a stretch."""
    if occurrence.variable:
        yield from _member_uses(occurrence, occurrence.variable)
        return
    parts = occurrence.parts
    spans: list[Span] = []
    for count, part in enumerate(parts, start=1):
        if part.word:
            spans.append(part.span)
        if count < len(parts) and part.arguments is None:
            continue
        if name := _name_up_to(count, occurrence):
            yield Use(name, tuple(spans))
        spans = []


def _name_up_to(count: int, occurrence: _Occurrence) -> Name | None:
    """Return what the first parts of a name mean. Near a syntax error, only a name that is written in full counts."""
    name = cpp_scopes.name_in(occurrence.parts[:count], occurrence.place.scope)
    if name is None:
        return None
    if occurrence.place.descent.is_near_error:
        if count == 1:
            return None
        name = name._replace(opened=None)
    if count < len(occurrence.parts):
        return name._replace(usage=Usage.TYPE)
    return name._replace(usage=occurrence.usage, argument_count=occurrence.argument_count)


def _member_uses(occurrence: _Occurrence, variable: Written) -> Iterator[Use]:
    type_ = cpp_scopes.type_of_variable(variable, occurrence.place.scope)
    if type_ is None or occurrence.place.descent.is_near_error or len(occurrence.parts) != 1:
        return
    owner = cpp_scopes.behind_arrow(type_) if occurrence.has_arrow else cpp_scopes.behind_dot(type_)
    if owner is None:
        return
    (member,) = occurrence.parts
    part = Part(member.word, None if member.arguments is None else ())
    name = Name(
        parts=(part,),
        usage=occurrence.usage,
        owner=owner.name,
        is_behind_pointer=owner.is_pointer_class,
        argument_count=occurrence.argument_count,
    )
    yield Use(name, (member.span,))


class _CppWalk:
    def __init__(self, top: CodeScope) -> None:
        self._top = top
        self.occurrences: list[_Occurrence] = []
        self.includes: list[Use] = []
        self._visitors: dict[str, Callable[[Node, _CppPosition], None]] = {
            **dict.fromkeys(NAMES, self._name),
            **dict.fromkeys(_WITH_OWN_SCOPE, self._block),
            **dict.fromkeys(_DECLARATIONS, self._declaration),
            **dict.fromkeys(SPECIFIERS, self._class_or_enum),
            **dict.fromkeys(_TYPE_PARAMETERS, self._type_parameter),
            **dict.fromkeys(_SKIPPED, lambda node, place: None),
            **dict.fromkeys(["alias_declaration", "concept_definition"], self._alias),
            **dict.fromkeys(["preproc_def", "preproc_function_def"], self._macro),
            "ERROR": self._error,
            "call_expression": self._call,
            "field_expression": self._member,
            "field_initializer": self._initialiser,
            "for_range_loop": self._range_loop,
            "lambda_capture_initializer": self._capture,
            "namespace_alias_definition": self._namespace_alias,
            "namespace_definition": self._namespace,
            "preproc_ifdef": lambda node, place: self._visit_all(node.named_children[1:], place),
            "preproc_include": self._include,
            "template_declaration": self._template,
            "using_declaration": self._using,
        }

    def visit(self, node: "Node", place: _CppPosition) -> None:
        if place.descent.is_too_deep:
            return
        descent = place.descent.into(node, _STATEMENTS, _BLOCKS)
        place = _CppPosition(place.scope, place.home, descent)
        if visitor := self._visitors.get(node.type):
            visitor(node, place)
        else:
            self._visit_all(node.named_children, place)

    def _visit_all(self, nodes: "list[Node]", place: _CppPosition) -> None:
        for node in nodes:
            self.visit(node, place)

    def _block(self, node: "Node", place: _CppPosition) -> None:
        self._visit_all(node.named_children, place.inside(CodeScope(place.scope)))

    def _range_loop(self, node: "Node", place: _CppPosition) -> None:
        self._declaration(node, place.inside(CodeScope(place.scope)))

    def _error(self, node: "Node", place: _CppPosition) -> None:
        """Take each word that the parser could not place for a declaration, since it may be one."""
        for child in node.named_children:
            following = child.next_sibling
            if child.type in WORDS and (following is None or following.type != "::"):
                place.home.declare(text_of(child), Local(LocalKind.VALUE, child.start_byte))
            elif child.type in ("function_declarator", "init_declarator"):
                self._declarator(child, None, LocalKind.VALUE, place)
            else:
                self.visit(child, place)

    # Uses

    def _name(self, node: "Node", place: _CppPosition, usage: Usage | None = None, count: int | None = None) -> None:
        parts = written_parts(node)
        if not parts:  # as in Oven::~Oven or decltype(x)::type
            return
        last = node
        while last.type == "qualified_identifier":
            last = last.named_children[-1]
        usage = usage or (Usage.TYPE if last.type in ("type_identifier", "template_type") else Usage.VALUE)
        self.occurrences.append(_Occurrence(parts, place, usage, count))
        self._visit_arguments(parts, place)

    def _visit_arguments(self, parts: list[Written], place: _CppPosition) -> None:
        for part in parts:
            for argument in arguments_in(part.arguments) if part.arguments else ():
                self._visit_type_or_value(argument, place)

    def _visit_type_or_value(self, node: "Node", place: _CppPosition) -> None:
        """Visit what the parser takes for a type, though a lone name there may be a value."""
        inner = node.named_children
        is_lone_name = len(inner) == 1 and inner[0].type in NAMES
        if is_lone_name and not place.descent.is_too_deep:
            deeper = place._replace(descent=place.descent.deeper())
            self._name(inner[0], deeper, Usage.ANY)
        else:
            self.visit(node, place)

    def _call(self, node: "Node", place: _CppPosition) -> None:
        function, brackets = node.named_children[0], node.named_children[-1]
        arguments = arguments_in(brackets)
        is_certain = not brackets.has_error and all(each.type != "parameter_pack_expansion" for each in arguments)
        count = len(arguments) if is_certain else None
        if function.type in NAMES:
            self._name(function, place, Usage.CALL, count)
        elif function.type == "field_expression":
            self._member(function, place, Usage.CALL, count)
        else:
            self.visit(function, place)
        self.visit(brackets, place)

    def _member(self, node: "Node", place: _CppPosition, usage: Usage = Usage.VALUE, count: int | None = None) -> None:
        holder, member = node.named_children[0], node.named_children[-1]
        parts = written_parts(member)
        if holder.type == "identifier":
            has_arrow = any(child.type == "->" for child in node.children)
            (variable,) = written_parts(holder)
            self.occurrences.append(_Occurrence(parts, place, usage, count, variable, has_arrow))
        self.visit(holder, place)
        self._visit_arguments(parts, place)

    def _initialiser(self, node: "Node", place: _CppPosition) -> None:
        """Visit ``value(v)`` after a constructor's colon. A lone word there is most often a field."""
        target, *values = node.named_children
        if target.type in ("qualified_identifier", "template_method"):
            self._name(target, place, Usage.TYPE)
        self._visit_all(values, place)

    def _include(self, node: "Node", place: _CppPosition) -> None:
        path = node.child_by_field_name("path")
        if path is None or path.type not in ("system_lib_string", "string_literal"):
            return
        words = text_of(path)[1:-1].split("/")
        name = Name(tuple(map(Part, words)), Usage.FILE)
        inside_quotes = Span(path.start_byte + 1, path.end_byte - 1)
        self.includes.append(Use(name, (inside_quotes,)))

    # Declarations

    def _declaration(self, node: "Node", place: _CppPosition) -> None:
        type_ = node.child_by_field_name("type")
        declarators = node.children_by_field_name("declarator")
        kind = LocalKind.TYPE if node.type == "type_definition" else LocalKind.VALUE
        body_place = place.inside(CodeScope(place.scope)) if node.type == "function_definition" else None
        for child in node.named_children:
            if child in declarators:
                self._declarator(child, type_, kind, place, body_place)
            elif child == type_ or body_place is None:
                self.visit(child, place)
            else:
                self.visit(child, body_place)

    def _declarator(
        self,
        node: "Node",
        type_: "Node | None",
        kind: LocalKind,
        place: _CppPosition,
        body_place: _CppPosition | None = None,
    ) -> None:
        """Declare the name inside a declarator, and visit all around it. A function's parameters go to its body."""
        if type_ is not None and text_of(type_) == "auto":
            type_ = _first_value(node)
        pointers = 0
        while node.type.endswith("_declarator") and node.type != "structured_binding_declarator":
            inner = node.child_by_field_name("declarator")
            if inner is None and node.type in _WRAPPING_DECLARATORS:
                inner = next(iter(node.named_children), None)
            if node.type in ("pointer_declarator", "array_declarator"):
                pointers += 1
            around = [child for child in node.named_children if child != inner]
            if node.type not in _FUNCTION_DECLARATORS:
                self._visit_all(around, place)
            elif body_place is None and _may_be_arguments(around[0]):  # Filter filter(cloud);
                for argument in arguments_in(around[0]):
                    self._visit_type_or_value(argument, place)
            else:
                type_ = None
                self._visit_all(around, body_place or place.inside(CodeScope(place.scope)))
            if inner is None:
                return
            node = inner

        if node.type in WORDS:
            place.home.declare(text_of(node), Local(kind, node.start_byte, place.scope, type_, pointers))
        elif node.type == "structured_binding_declarator":
            for word in node.named_children:
                place.home.declare(text_of(word), Local(LocalKind.VALUE, word.start_byte))
        elif body_place and node.type == "qualified_identifier":
            body_place.scope.classes.append((_qualifier_of(node), place.scope))

    def _class_or_enum(self, node: "Node", place: _CppPosition) -> None:
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        is_declared_alone = node.next_sibling is not None and node.next_sibling.type == ";"
        if body is None and not is_declared_alone:
            if name:
                self._name(name, place, Usage.TYPE)
            return
        members = CodeScope(place.scope)
        if name and name.type == "type_identifier":
            local = Local(LocalKind.TYPE, name.start_byte, members=members if body else None)
            place.home.declare(text_of(name), local)
        for clause in node.named_children:
            if clause.type == "base_class_clause":
                bases = [base for base in clause.named_children if base.type in NAMES]
                members.classes += [(written_parts(base), place.scope) for base in bases]
                self._visit_all(bases, place)
        if body and node.type == "enum_specifier":
            is_scoped = any(child.type in ("class", "struct") for child in node.children)
            self._enumerators(body, place.inside(members) if is_scoped else place)
        elif body:
            self._visit_all(body.named_children, place.inside(members))

    def _enumerators(self, body: "Node", place: _CppPosition) -> None:
        for enumerator in body.named_children:
            if enumerator.type == "enumerator":
                self._capture(enumerator, place)
            elif enumerator.type.startswith("preproc_"):
                self._enumerators(enumerator, place)

    def _capture(self, node: "Node", place: _CppPosition) -> None:
        """Visit a word that is declared with no type, and its value."""
        word, *values = node.named_children
        place.home.declare(text_of(word), Local(LocalKind.VALUE, word.start_byte))
        self._visit_all(values, place)

    def _alias(self, node: "Node", place: _CppPosition) -> None:
        word, *rest = node.named_children
        target = node.child_by_field_name("type") if place.scope is place.home else None  # and not a template
        place.home.declare(text_of(word), Local(LocalKind.TYPE, word.start_byte, place.scope, target))
        self._visit_all(rest, place)

    def _template(self, node: "Node", place: _CppPosition) -> None:
        header, *declared = node.named_children
        parameters = CodeScope(place.scope)
        self.visit(header, place.inside(parameters))
        self._visit_all(declared, place._replace(scope=parameters))

    def _type_parameter(self, node: "Node", place: _CppPosition) -> None:
        default = node.child_by_field_name("default_type")
        for child in node.named_children:
            if child == default:
                self.visit(child, place)
            else:
                place.home.declare(text_of(child), Local(LocalKind.PARAMETER, child.start_byte))

    def _macro(self, node: "Node", place: _CppPosition) -> None:
        name = node.named_children[0]
        self._top.declare(text_of(name), Local(LocalKind.PARAMETER, node.start_byte))

    def _namespace(self, node: "Node", place: _CppPosition) -> None:
        """Visit a namespace. One without a name, or an inline one, adds to the scope around it."""
        name = node.child_by_field_name("name")
        is_inline = node.children[0].type == "inline"
        parts = written_parts(name) if name and not is_inline else []
        scope = place.scope
        for part in parts:
            earlier = scope.locals.get(part.word)
            members = earlier[-1].members if earlier else None
            if members is None:
                members = CodeScope(scope, (*scope.namespace, part.word))
                scope.declare(part.word, Local(LocalKind.NAMESPACE, node.start_byte, members=members))
            scope = members
        self._visit_all(node.named_children[-1:], place.inside(scope))

    def _namespace_alias(self, node: "Node", place: _CppPosition) -> None:
        word, target = node.named_children[0], node.named_children[-1]
        place.scope.declare(text_of(word), Local(LocalKind.BROUGHT_IN, node.end_byte, place.scope, target))

    def _using(self, node: "Node", place: _CppPosition) -> None:
        target = node.named_children[-1]
        parts = written_parts(target)
        if not parts:
            return
        keywords = [child.type for child in node.children]
        opened = place.scope.opened
        if "namespace" in keywords or "enum" in keywords:
            path = tuple(part.word for part in parts if part.word)
            is_new = all(path != earlier for _, earlier in opened)
            if is_new and len(opened) <= cpp_scopes.MOST_OPENED:
                opened.append((node.end_byte, path))
        else:
            brought_in = Local(LocalKind.BROUGHT_IN, node.end_byte, place.scope, target)
            place.scope.declare(parts[-1].word, brought_in)
            self._name(target, place, Usage.ANY)


def _may_be_arguments(parameters: "Node") -> bool:
    """Tell whether a list of parameters has only lone names, so that it may be the arguments of a constructor."""
    declarations = arguments_in(parameters)
    for declaration in declarations:
        inner = declaration.named_children
        if len(inner) != 1 or inner[0].type not in NAMES:
            return False
    return bool(declarations)


def _first_value(declarator: "Node") -> "Node | None":
    """Return the value that ``auto`` takes its type from, unless that is only another name."""
    declaration = declarator.parent or declarator
    value = declarator.child_by_field_name("value") or declaration.child_by_field_name("value")
    if value is None or value.type in NAMES:
        return None
    return value


def _qualifier_of(name: "Node") -> list[Written]:
    """Return the scope of a qualified name, whose last part may be a destructor or an operator."""
    parts = []
    while name.type == "qualified_identifier":
        if scope := name.child_by_field_name("scope"):
            parts += written_parts(scope)
        name = name.named_children[-1]
    return parts
