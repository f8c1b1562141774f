"""The names that C or C++ code uses.

One walk over the tree notes each declaration in its scope, and each name with the scope that it stands in. Only then
are the names read, because a class's members count before their declarations.
"""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from sphinx_ext._inv_builder.code import cpp_scopes
from sphinx_ext._inv_builder.code.cpp_scopes import NAMES, SPECIFIERS, WORDS, Local, Scope, Sort, Written, written_parts
from sphinx_ext._inv_builder.code.names import Context, Name, Part, Reading, Span, Usage, Use
from sphinx_ext._inv_builder.code.syntax import DEEPEST, arguments_in, is_broken, text_of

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
_TYPE_PARAMETERS = (
    "type_parameter_declaration",
    "optional_type_parameter_declaration",
    "variadic_type_parameter_declaration",
)
_SKIPPED = (
    *("comment", "string_literal", "raw_string_literal", "attribute_declaration", "attribute_specifier"),
    *("field_identifier", "preproc_call", "preproc_defined", "friend_declaration"),
)


class _Place(NamedTuple):
    scope: Scope
    home: Scope  # of what is declared here. It differs from ``scope`` right inside a template's header.
    depth: int = 0
    is_near_error: bool = False

    def inside(self, scope: Scope) -> "_Place":
        return self._replace(scope=scope, home=scope)


class _Sighting(NamedTuple):
    parts: list[Written]
    place: _Place
    usage: Usage
    argument_count: int | None = None
    variable: Written | None = None  # before the dot or the arrow
    has_arrow: bool = False


def read(root: "Node", context: Context) -> Reading:
    """Return the names in a block, and what it brings in for later ones."""
    top = Scope(opened=[(-1, path) for path in context.opened])
    for word, target in context.names.items():
        top.declare(word, Local(Sort.BROUGHT_IN, -1, target=target))
    walk = _Walk(top)
    walk.visit(root, _Place(top, top))
    uses = walk.includes + [use for sighting in walk.sightings for use in _uses_of(sighting)]
    return Reading(uses, _context_after(top, root.end_byte))


def _context_after(top: Scope, end: int) -> Context:
    names = {}
    for word, locals_ in top.locals.items():
        if locals_[-1].sort is Sort.BROUGHT_IN and (name := cpp_scopes.name_in([Written(word, Span(end, end))], top)):
            names[word] = name
    return Context(tuple(path for _, path in top.opened[: cpp_scopes.MOST_OPENED]), names)


def _uses_of(sighting: _Sighting) -> Iterator[Use]:
    """Yield a name in stretches that one link can cover. Template arguments end a stretch."""
    parts = sighting.parts
    if sighting.variable:
        yield from _member_uses(sighting, sighting.variable)
        return
    spans: list[Span] = []
    for count, part in enumerate(parts, start=1):
        spans += [part.span] if part.word else []
        if count < len(parts) and part.arguments is None:
            continue
        name = cpp_scopes.name_in(parts[:count], sighting.place.scope)
        if name and sighting.place.is_near_error:
            name = name._replace(opened=None) if count > 1 else None
        if name and count < len(parts):
            yield Use(name._replace(usage=Usage.TYPE), tuple(spans))
        elif name:
            yield Use(name._replace(usage=sighting.usage, argument_count=sighting.argument_count), tuple(spans))
        spans = []


def _member_uses(sighting: _Sighting, variable: Written) -> Iterator[Use]:
    type_ = cpp_scopes.type_of_variable(variable, sighting.place.scope)
    if type_ is None or sighting.place.is_near_error or len(sighting.parts) != 1:
        return
    owner = cpp_scopes.behind_arrow(type_) if sighting.has_arrow else (type_.name, False)
    if owner and (sighting.has_arrow or not type_.pointers):
        (member,) = sighting.parts
        part = Part(member.word, None if member.arguments is None else ())
        name = Name((part,), sighting.usage, owner=owner[0], is_behind_pointer=owner[1])
        yield Use(name._replace(argument_count=sighting.argument_count), (member.span,))


class _Walk:
    def __init__(self, top: Scope) -> None:
        self._top = top
        self.sightings: list[_Sighting] = []
        self.includes: list[Use] = []
        self._visitors: dict[str, Callable[[Node, _Place], None]] = {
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
            "for_range_loop": lambda node, place: self._declaration(node, place.inside(Scope(place.scope))),
            "lambda_capture_initializer": self._capture,
            "namespace_alias_definition": self._namespace_alias,
            "namespace_definition": self._namespace,
            "preproc_ifdef": lambda node, place: self._visit_all(node.named_children[1:], place),
            "preproc_include": self._include,
            "template_declaration": self._template,
            "using_declaration": self._using,
        }

    def visit(self, node: "Node", place: _Place) -> None:
        if place.depth > DEEPEST:
            return
        is_near_error = place.is_near_error
        if node.type in _STATEMENTS:
            is_near_error = node.has_error and is_broken(node, _BLOCKS)
        place = _Place(place.scope, place.home, place.depth + 1, is_near_error)
        if visitor := self._visitors.get(node.type):
            visitor(node, place)
        else:
            self._visit_all(node.named_children, place)

    def _visit_all(self, nodes: "list[Node]", place: _Place) -> None:
        for node in nodes:
            self.visit(node, place)

    def _block(self, node: "Node", place: _Place) -> None:
        self._visit_all(node.named_children, place.inside(Scope(place.scope)))

    def _error(self, node: "Node", place: _Place) -> None:
        """Take each word that the parser could not place for a declaration, since it may be one."""
        for child in node.named_children:
            following = child.next_sibling
            if child.type in WORDS and (following is None or following.type != "::"):
                place.home.declare(text_of(child), Local(Sort.VALUE, child.start_byte))
            elif child.type in ("function_declarator", "init_declarator"):
                self._declarator(child, None, Sort.VALUE, place)
            else:
                self.visit(child, place)

    # Uses

    def _name(self, node: "Node", place: _Place, usage: Usage | None = None, count: int | None = None) -> None:
        parts = written_parts(node)
        if not parts:  # as in Oven::~Oven or decltype(x)::type
            return
        last = node
        while last.type == "qualified_identifier":
            last = last.named_children[-1]
        usage = usage or (Usage.TYPE if last.type in ("type_identifier", "template_type") else Usage.VALUE)
        self.sightings.append(_Sighting(parts, place, usage, count))
        self._visit_arguments(parts, place)

    def _visit_arguments(self, parts: list[Written], place: _Place) -> None:
        for part in parts:
            for argument in arguments_in(part.arguments) if part.arguments else ():
                self._visit_type_or_value(argument, place)

    def _visit_type_or_value(self, node: "Node", place: _Place) -> None:
        """Visit what the parser takes for a type, though a lone name there may be a value."""
        inner = node.named_children
        if len(inner) == 1 and inner[0].type in NAMES and place.depth <= DEEPEST:
            self._name(inner[0], place._replace(depth=place.depth + 1), Usage.ANY)
        else:
            self.visit(node, place)

    def _call(self, node: "Node", place: _Place) -> None:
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

    def _member(self, node: "Node", place: _Place, usage: Usage = Usage.VALUE, count: int | None = None) -> None:
        holder, member = node.named_children[0], node.named_children[-1]
        parts = written_parts(member)
        if holder.type == "identifier":
            has_arrow = any(child.type == "->" for child in node.children)
            self.sightings.append(_Sighting(parts, place, usage, count, written_parts(holder)[0], has_arrow))
        self.visit(holder, place)
        self._visit_arguments(parts, place)

    def _initialiser(self, node: "Node", place: _Place) -> None:
        """Visit ``value(v)`` after a constructor's colon. A lone word there is most often a field."""
        target, *values = node.named_children
        if target.type in ("qualified_identifier", "template_method"):
            self._name(target, place, Usage.TYPE)
        self._visit_all(values, place)

    def _include(self, node: "Node", place: _Place) -> None:
        path = node.child_by_field_name("path")
        if path and path.type in ("system_lib_string", "string_literal"):
            name = Name(tuple(map(Part, text_of(path)[1:-1].split("/"))), Usage.FILE)
            self.includes.append(Use(name, (Span(path.start_byte + 1, path.end_byte - 1),)))

    # Declarations

    def _declaration(self, node: "Node", place: _Place) -> None:
        type_ = node.child_by_field_name("type")
        declarators = node.children_by_field_name("declarator")
        sort = Sort.TYPE if node.type == "type_definition" else Sort.VALUE
        body_place = place.inside(Scope(place.scope)) if node.type == "function_definition" else None
        for child in node.named_children:
            if child in declarators:
                self._declarator(child, type_, sort, place, body_place)
            elif child == type_ or body_place is None:
                self.visit(child, place)
            else:
                self.visit(child, body_place)

    def _declarator(
        self, node: "Node", type_: "Node | None", sort: Sort, place: _Place, body_place: _Place | None = None
    ) -> None:
        """Declare the name inside a declarator, and visit all around it. A function's parameters go to its body."""
        is_auto = type_ is not None and text_of(type_) == "auto"
        if is_auto:
            parent = node.parent or node
            type_ = node.child_by_field_name("value") or parent.child_by_field_name("value")
            type_ = None if type_ is None or type_.type in NAMES else type_
        pointers = 0
        while node.type.endswith("_declarator") and node.type != "structured_binding_declarator":
            inner = node.child_by_field_name("declarator")
            if inner is None and node.type in (
                "reference_declarator",
                "parenthesized_declarator",
                "variadic_declarator",
            ):
                inner = next(iter(node.named_children), None)
            pointers += node.type in ("pointer_declarator", "array_declarator")
            around = [child for child in node.named_children if child != inner]
            if node.type != "function_declarator" and node.type != "abstract_function_declarator":
                self._visit_all(around, place)
            elif body_place is None and _may_be_arguments(around[0]):  # Filter filter(cloud);
                for argument in arguments_in(around[0]):
                    self._visit_type_or_value(argument, place)
            else:
                type_ = None
                self._visit_all(around, body_place or place.inside(Scope(place.scope)))
            if inner is None:
                return
            node = inner

        if node.type in WORDS:
            place.home.declare(text_of(node), Local(sort, node.start_byte, place.scope, type_, pointers))
        elif node.type == "structured_binding_declarator":
            for word in node.named_children:
                place.home.declare(text_of(word), Local(Sort.VALUE, word.start_byte))
        elif body_place and node.type == "qualified_identifier":
            body_place.scope.classes.append((_qualifier_of(node), place.scope))

    def _class_or_enum(self, node: "Node", place: _Place) -> None:
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        is_declared_alone = node.next_sibling is not None and node.next_sibling.type == ";"
        if body is None and not is_declared_alone:
            if name:
                self._name(name, place, Usage.TYPE)
            return
        members = Scope(place.scope)
        if name and name.type == "type_identifier":
            place.home.declare(text_of(name), Local(Sort.TYPE, name.start_byte, members=members if body else None))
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

    def _enumerators(self, body: "Node", place: _Place) -> None:
        for enumerator in body.named_children:
            if enumerator.type == "enumerator":
                self._capture(enumerator, place)
            elif enumerator.type.startswith("preproc_"):
                self._enumerators(enumerator, place)

    def _capture(self, node: "Node", place: _Place) -> None:
        """Visit a word that is declared with no type, and its value."""
        word, *values = node.named_children
        place.home.declare(text_of(word), Local(Sort.VALUE, word.start_byte))
        self._visit_all(values, place)

    def _alias(self, node: "Node", place: _Place) -> None:
        word, *rest = node.named_children
        target = node.child_by_field_name("type") if place.scope is place.home else None  # and not a template
        place.home.declare(text_of(word), Local(Sort.TYPE, word.start_byte, place.scope, target))
        self._visit_all(rest, place)

    def _template(self, node: "Node", place: _Place) -> None:
        header, *declared = node.named_children
        parameters = Scope(place.scope)
        self.visit(header, place.inside(parameters))
        self._visit_all(declared, place._replace(scope=parameters))

    def _type_parameter(self, node: "Node", place: _Place) -> None:
        default = node.child_by_field_name("default_type")
        for child in node.named_children:
            if child == default:
                self.visit(child, place)
            else:
                place.home.declare(text_of(child), Local(Sort.PARAMETER, child.start_byte))

    def _macro(self, node: "Node", place: _Place) -> None:
        self._top.declare(text_of(node.named_children[0]), Local(Sort.PARAMETER, node.start_byte))

    def _namespace(self, node: "Node", place: _Place) -> None:
        """Visit a namespace. One without a name, or an inline one, adds to the scope around it."""
        name = node.child_by_field_name("name")
        scope = place.scope
        for part in written_parts(name) if name and node.children[0].type != "inline" else ():
            earlier = scope.locals.get(part.word, [Local(Sort.VALUE)])[-1].members
            members = earlier or Scope(scope, (*scope.namespace, part.word))
            if earlier is None:
                scope.declare(part.word, Local(Sort.NAMESPACE, node.start_byte, members=members))
            scope = members
        self._visit_all(node.named_children[-1:], place.inside(scope))

    def _namespace_alias(self, node: "Node", place: _Place) -> None:
        word, target = node.named_children[0], node.named_children[-1]
        place.scope.declare(text_of(word), Local(Sort.BROUGHT_IN, node.end_byte, place.scope, target))

    def _using(self, node: "Node", place: _Place) -> None:
        target = node.named_children[-1]
        parts = written_parts(target)
        if not parts:
            return
        keywords = [child.type for child in node.children]
        opened = place.scope.opened
        if "namespace" in keywords or "enum" in keywords:
            path = tuple(part.word for part in parts if part.word)
            if len(opened) <= cpp_scopes.MOST_OPENED and all(path != earlier for _, earlier in opened):
                opened.append((node.end_byte, path))
        else:
            place.scope.declare(parts[-1].word, Local(Sort.BROUGHT_IN, node.end_byte, place.scope, target))
            self._name(target, place, Usage.ANY)


def _may_be_arguments(parameters: "Node") -> bool:
    """Tell whether a list of parameters has only lone names, so that it may be the arguments of a constructor."""
    lists = [parameter.named_children for parameter in arguments_in(parameters)]
    return bool(lists) and all(len(nodes) == 1 and nodes[0].type in NAMES for nodes in lists)


def _qualifier_of(name: "Node") -> list[Written]:
    """Return the scope of a qualified name, whose last part may be a destructor or an operator."""
    parts = []
    while name.type == "qualified_identifier":
        scope = name.child_by_field_name("scope")
        parts += written_parts(scope) if scope else []
        name = name.named_children[-1]
    return parts
