"""Reading C and C++ in one pass, as a compiler does. The bodies in a class wait until all its members are known."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from inv_builder.code.cpp.expressions import NAMES, WORDS, ExpressionWalk, Part, parts_of
from inv_builder.code.cpp.scopes import CodeScope, Local, LocalKind
from inv_builder.code.program import UNREAD, Call, Either, Function, Member, OwnClass, Ref, Refs, Usage, Use, Word
from inv_builder.code.syntax import arguments_in

if TYPE_CHECKING:
    from tree_sitter import Node

_WITH_OWN_SCOPE = (
    *("compound_statement", "for_statement", "if_statement", "while_statement", "switch_statement", "catch_clause"),
    *("lambda_expression", "requires_expression"),
)
_DECLARATIONS = (
    *("declaration", "field_declaration", "type_definition"),
    *("parameter_declaration", "optional_parameter_declaration", "variadic_parameter_declaration"),
)
_CLASSES = ("class_specifier", "struct_specifier", "union_specifier")
_TYPE_PARAMETERS = (
    "type_parameter_declaration",
    "optional_type_parameter_declaration",
    "variadic_type_parameter_declaration",
)
_WRAPPING_DECLARATORS = ("reference_declarator", "parenthesized_declarator", "variadic_declarator")
_ONLY_IN_PARAMETERS = (*WORDS, "pointer_declarator", "reference_declarator", "array_declarator", "variadic_declarator")
_ONLY_IN_PARAMETERS += ("abstract_pointer_declarator", "abstract_reference_declarator")
_AS_CALL = b"_=f"  # before brackets, this makes the parser take them for arguments


class Block(NamedTuple):
    """What a block of code uses and declares."""

    uses: list[Use]
    top: CodeScope


class _Declared(NamedTuple):
    """What one declarator says."""

    name: "Node | None"
    type: Ref
    parameters: CodeScope | None = None  # of a function
    value: "Node | None" = None


class CppReader(ExpressionWalk):
    """Reads the blocks of one page."""

    statements = frozenset(
        [*_DECLARATIONS, "function_definition", "expression_statement", "return_statement", "condition_clause", "ERROR"]
    )
    blocks = ("compound_statement", "field_declaration_list", "declaration_list")

    def __init__(self) -> None:
        super().__init__()
        self._page = self._top = self._scope
        self._template: CodeScope | None = None  # the scope of the parameters, while a template is being declared
        self._waiting: list[tuple[CodeScope, Callable[[], None]]] | None = None  # the bodies in a class
        self._grammar = "cpp"
        self._headers: dict[str, bytes] = {}  # those that are still to be included
        self._visitors |= {
            **dict.fromkeys(_WITH_OWN_SCOPE, self._block),
            **dict.fromkeys(_DECLARATIONS, self._declaration),
            **dict.fromkeys(_CLASSES, self._class),
            **dict.fromkeys(_TYPE_PARAMETERS, self._type_parameter),
            **dict.fromkeys(["friend_declaration", "preproc_defined"], self._skip),
            **dict.fromkeys(["alias_declaration", "concept_definition"], self._alias),
            **dict.fromkeys(["preproc_def", "preproc_function_def"], self._macro),
            "ERROR": self._error,
            "abstract_function_declarator": self._parameters_of_lambda,
            "enum_specifier": self._enum,
            "field_initializer": self._field_initialiser,
            "for_range_loop": self._range_loop,
            "function_definition": self._function,
            "lambda_capture_initializer": self._capture,
            "namespace_alias_definition": self._namespace_alias,
            "namespace_definition": self._namespace,
            "preproc_ifdef": self._conditional_part,
            "preproc_include": self._include_with_declarations,
            "template_declaration": self._template_declaration,
            "using_declaration": self._using,
        }

    def read(self, code: bytes, grammar: str, headers: Mapping[str, bytes]) -> Block:
        """Read a block. It sees what the page has taken over from earlier ones."""
        self._uses, self._undeclared = [], []
        self._grammar, self._headers = grammar, dict(headers)
        self._scope = self._top = self._page.inner()
        with self._reading(code, grammar) as root:
            self._visit(root)
        # An example may well show its main function first, and the functions that it calls below.
        own = {word for word, local in self._top.locals.items() if local.kind is not LocalKind.BROUGHT_IN}
        hidden = {position for position, word in self._undeclared if word in own}
        return Block([use for position, use in enumerate(self._uses) if position not in hidden], self._top)

    def take_over(self, block: Block) -> None:
        """Let what a block has declared at its top level hold for the later ones."""
        self._page.take_over(block.top)

    def readings_of(self, word: str) -> Refs:
        """Return what a lone word would be in the next block: as a type or a constant, and as what is called."""
        local = self._page.find(word)
        if local and local.kind is not LocalKind.BROUGHT_IN:
            return ()
        readings = []
        for usage in (Usage.ANY, Usage.CALL):
            own = self._own(local, usage, None)
            readings.append(own.ref if own else self.program.add(Word(word, usage, None, self._page.opened)))
        named, callee = readings
        return named, self.program.add(Call(callee, None))

    def _declare(self, word: "Node", local: Local) -> None:
        is_template = self._scope is self._template
        home = self._scope.parent if is_template and self._scope.parent else self._scope
        home.locals[self._text(word)] = local

    def _in_scope(self, scope: CodeScope, visit: Callable[[], object]) -> None:
        outer, self._scope = self._scope, scope
        visit()
        self._scope = outer

    def _block(self, node: "Node") -> None:
        outer, self._scope = self._scope, self._scope.inner()
        self._children(node)
        self._scope = outer

    def _error(self, node: "Node") -> None:
        """Take each word that the parser could not place for a declaration, since it may be one."""
        children = node.children
        for child, following in zip(children, [*children[1:], None], strict=False):
            if child.type in WORDS and (following is None or following.type != "::"):
                self._declare(child, Local(LocalKind.DOUBTFUL))
            elif child.type in ("function_declarator", "init_declarator"):
                self._declare_all([child], UNREAD, LocalKind.DOUBTFUL)
            elif child.is_named:
                self._visit(child)

    # The preprocessor

    def _include_with_declarations(self, node: "Node") -> None:
        """Visit an include. What a header beside the file declares counts too."""
        self._include(node)
        path = node.child_by_field_name("path")
        if path is None or path.type != "string_literal":
            return
        if code := self._headers.pop(self._text(path)[1:-1], None):
            outer = self._uses, self._undeclared
            self._uses, self._undeclared = [], []
            with self._reading(code, self._grammar) as root:
                self._visit(root)
            self._uses, self._undeclared = outer

    def _macro(self, node: "Node") -> None:
        self._top.locals[self._text(node.named_children[0])] = Local(LocalKind.TYPE)

    def _conditional_part(self, node: "Node") -> None:
        for child in node.named_children[1:]:
            self._visit(child)

    # Variables and functions

    def _declaration(self, node: "Node") -> None:
        kind = LocalKind.TYPE if node.type == "type_definition" else LocalKind.VALUE
        value = node.child_by_field_name("default_value") or node.child_by_field_name("value")
        self._declare_all(node.children_by_field_name("declarator"), self._type_or_auto(node), kind, value)

    def _type_or_auto(self, declaration: "Node") -> Ref | None:
        type_ = declaration.child_by_field_name("type")
        if type_ is not None and self._text(type_) == "auto":
            return None
        if type_ is not None and type_.type in _CLASSES and declaration.child_by_field_name("declarator") is None:
            return self._class(type_, is_alone=declaration.type != "parameter_declaration")
        return self._specified_type(declaration)

    def _declare_all(
        self, declarators: "list[Node]", type_: Ref | None, kind: LocalKind, value: "Node | None" = None
    ) -> None:
        """Declare the names in some declarators. ``type_`` is what stands before them, or None for ``auto``."""
        for declarator in declarators:
            declared = self._declarator(declarator, type_ or UNREAD)
            if declared.parameters and kind is LocalKind.VALUE:
                self._declare_function(declared)
                continue
            variable = self._value(self._compound("&", declared.type))
            if type_ is not None:
                self._bind(declared.name, kind, declared.type if kind is LocalKind.TYPE else variable)
            first_value = self._initialiser(declared.value or value, variable)
            if type_ is None:
                self._bind(declared.name, kind, self._operation("auto", first_value))

    def _bind(self, name: "Node | None", kind: LocalKind, ref: Ref) -> None:
        if name is not None and name.type in WORDS:
            self._declare(name, Local(kind, ref))
        elif name is not None and name.type == "structured_binding_declarator":
            for position, word in enumerate(name.named_children):
                self._declare(word, Local(kind, self._operation(f"part {position}", ref)))

    def _declare_function(self, declared: _Declared) -> None:
        """Declare a function. Its overloads have a known result only if they agree."""
        if declared.name is None or declared.name.type not in WORDS:
            return
        function = self.program.add(Function(declared.type))
        earlier = self._scope.find(self._text(declared.name))
        if earlier and earlier.kind is LocalKind.TYPE and earlier.ref == self._scope.this != UNREAD:
            return  # a constructor
        if earlier and earlier.kind is LocalKind.VALUE and earlier.ref != function:
            function = self.program.add(Either((earlier.ref, function)))
        self._declare(declared.name, Local(LocalKind.VALUE, function))

    def _declarator(self, outermost: "Node", type_: Ref, body: CodeScope | None = None) -> _Declared:
        """Go through a declarator to its name, and visit all around that. ``body`` takes a definition's parameters."""
        node: Node | None = outermost
        parameters = value = None
        while node and node.type.endswith("_declarator") and node.type != "structured_binding_declarator":
            form = node.type.removeprefix("abstract_")
            inner = node.child_by_field_name("declarator")
            if inner is None and form in _WRAPPING_DECLARATORS:
                inner = next(iter(node.named_children), None)
            if form == "init_declarator":
                value = node.child_by_field_name("value")
            elif form == "function_declarator" and not (body is None and self._read_as_arguments(node)):
                parameters = body or self._scope.inner()
                result = self._signature(node, parameters)
                type_ = result or type_
            elif form in ("pointer_declarator", "array_declarator", "reference_declarator"):
                self._visit(node.child_by_field_name("size"))
                sign = "&" if form == "reference_declarator" else "*"
                type_ = UNREAD if parameters else self._compound(sign, type_)
            node = inner
        return _Declared(node, type_, parameters, value)

    def _signature(self, declarator: "Node", parameters: CodeScope) -> Ref:
        """Declare a function's parameters, and return the result that follows them, if one does."""
        outer, self._scope = self._scope, parameters
        result = UNREAD
        for child in declarator.named_children:
            if child.type == "parameter_list":
                self._visit(child)
            elif child.type == "trailing_return_type":
                result = self._last_child(child)
        self._scope = outer
        return result

    def _parameters_of_lambda(self, node: "Node") -> None:
        is_lambda = node.parent is not None and node.parent.type == "lambda_expression"
        self._signature(node, self._scope if is_lambda else self._scope.inner())

    def _read_as_arguments(self, declarator: "Node") -> bool:
        """Visit the brackets of ``Tug tug(heat())`` as a constructor's, unless they can only hold parameters."""
        brackets = declarator.child_by_field_name("parameters")
        name = declarator.child_by_field_name("declarator")
        if self._grammar == "c" or brackets is None or name is None or name.type != "identifier":
            return False
        items = arguments_in(brackets)
        if not items or not all(map(self._may_be_argument, items)):
            return False
        code = _AS_CALL + self._code[brackets.start_byte : brackets.end_byte] + b";"
        with self._reading(code, self._grammar, brackets.start_byte - len(_AS_CALL)) as root:
            arguments = root.descendant_for_byte_range(len(_AS_CALL), len(code) - 1)
            self._visit(arguments)
        return True

    def _may_be_argument(self, parameter: "Node") -> bool:
        type_, *rest = parameter.named_children or [parameter]
        if parameter.type != "parameter_declaration" or type_.type not in NAMES:
            return False
        first, *_ = parts_of(type_) or [Part(None)]
        local = self._scope.find(self._text(first.word)) if first.word else None
        if local and local.kind is LocalKind.VALUE:  # as in Tug tug(a * b)
            return True
        return not any(child.type in _ONLY_IN_PARAMETERS for child in rest)

    def _function(self, node: "Node") -> None:
        declarator = node.child_by_field_name("declarator")
        type_ = self._type_or_auto(node)
        body = self._scope.inner()
        if declarator is not None:
            self._enter_class_of(declarator, body)
            self._declare_function(self._declarator(declarator, type_ or UNREAD, body))
        written_type = node.child_by_field_name("type")
        rest = [child for child in node.named_children if child not in (declarator, written_type)]

        def visit_body() -> None:
            for child in rest:
                self._visit(child)

        if self._waiting is None:
            self._in_scope(body, visit_body)
        else:
            self._waiting.append((body, visit_body))

    def _enter_class_of(self, declarator: "Node", body: CodeScope) -> None:
        """Give the body of ``void Tug::pull()`` the members of ``Tug``."""
        name: Node | None = declarator
        while name and name.type.endswith("_declarator"):
            name = name.child_by_field_name("declarator") or next(iter(name.named_children), None)
        parts = []
        while name and name.type == "qualified_identifier":
            scope = name.child_by_field_name("scope")
            parts += parts_of(scope) if scope else []
            name = name.child_by_field_name("name")
        if not parts:
            return
        count = len(self._uses)
        class_ = self._qualified(parts, Usage.SCOPE)
        del self._uses[count:]
        body.this = class_.ref
        body.classes += (class_.ref,)
        if class_.members is not None:
            body.used += (class_.members,)

    def _field_initialiser(self, node: "Node") -> None:
        """Visit ``value(v)`` after a constructor's colon. A lone word there is most often a field."""
        target, *values = node.named_children
        if target.type in ("qualified_identifier", "template_method"):
            self._name(target, Usage.TYPE)
        for value in values:
            self._visit(value)

    def _range_loop(self, node: "Node") -> None:
        outer, self._scope = self._scope, self._scope.inner()
        self._visit(node.child_by_field_name("initializer"))
        type_ = self._type_or_auto(node)
        element = self._operation("for", self._visit(node.child_by_field_name("right")))
        declarators = node.children_by_field_name("declarator")
        if type_ is None and declarators:
            self._bind(self._declarator(declarators[0], UNREAD).name, LocalKind.VALUE, self._operation("auto", element))
        else:
            self._declare_all(declarators, type_, LocalKind.VALUE)
        self._visit(node.child_by_field_name("body"))
        self._scope = outer

    def _capture(self, node: "Node") -> None:
        value = self._operation("auto", self._visit(node.child_by_field_name("right")))
        self._declare(node.named_children[0], Local(LocalKind.VALUE, value))

    # Types

    def _named_only(self, specifier: "Node", is_alone: bool) -> Ref:
        """Visit a class or an enum that has no body: ``struct job;`` declares it, and ``struct job j;`` uses it."""
        name = specifier.child_by_field_name("name")
        following = self._code[specifier.end_byte : specifier.end_byte + 8].lstrip()
        if name is None:
            return UNREAD
        if not is_alone and not following.startswith(b";"):
            return self._name(name, Usage.TYPE)
        if name.type in WORDS:
            self._declare(name, Local(LocalKind.TYPE))
        return UNREAD

    def _class(self, node: "Node", is_alone: bool = False) -> Ref:
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        if body is None:
            return self._named_only(node, is_alone)
        inside = self._scope.inner()
        inside.this = self.program.reserve()
        if name and name.type in WORDS:
            self._declare(name, Local(LocalKind.TYPE, inside.this, inside.locals))
        bases: list[Ref] = []
        for clause in node.named_children:
            if clause.type == "base_class_clause":
                bases += [self._name(base, Usage.TYPE) for base in clause.named_children if base.type in NAMES]
        if bases:
            inside.classes = (inside.this, *inside.classes)

        is_outermost = self._waiting is None
        waiting = self._waiting = [] if self._waiting is None else self._waiting
        self._in_scope(inside, partial(self._children, body))
        members = tuple((word, local.ref) for word, local in inside.locals.items())
        self.program.fill(inside.this, OwnClass(tuple(bases), members))
        if is_outermost:
            self._waiting = None
            for scope, visit_body in waiting:
                self._in_scope(scope, visit_body)
        return inside.this

    def _enum(self, node: "Node") -> Ref:
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        if body is None:
            return self._named_only(node, is_alone=False)
        type_ = self._compound("enum")
        is_scoped = any(child.type in ("class", "struct") for child in node.children)
        home = self._scope.inner() if is_scoped else self._scope
        if name and name.type in WORDS:
            self._declare(name, Local(LocalKind.TYPE, type_))
        pending = [body]
        for holder in pending:
            for child in holder.named_children:
                if child.type == "enumerator":
                    home.locals[self._text(child.named_children[0])] = Local(LocalKind.VALUE, self._value(type_))
                    self._in_scope(home, partial(self._visit, child.child_by_field_name("value")))
                elif child.type.startswith("preproc_"):
                    pending.append(child)
        return type_

    def _alias(self, node: "Node") -> None:
        word, *rest = node.named_children
        targets = list(map(self._visit, rest))
        is_known = len(targets) == 1 and self._scope is not self._template
        self._declare(word, Local(LocalKind.TYPE, targets[0] if is_known else UNREAD))

    def _template_declaration(self, node: "Node") -> None:
        header, *declared = node.named_children
        outer = self._scope, self._template
        self._scope, self._template = self._scope.inner(), None
        self._visit(header)
        self._template = self._scope
        for child in declared:
            self._visit(child)
        self._scope, self._template = outer

    def _type_parameter(self, node: "Node") -> None:
        default = node.child_by_field_name("default_type")
        for child in node.named_children:
            if child == default:
                self._visit(child)
            else:
                self._declare(child, Local(LocalKind.TYPE))

    # Namespaces

    def _namespace(self, node: "Node") -> None:
        """Visit a namespace. One without a name, or an inline one, adds to the scope around it."""
        name = node.child_by_field_name("name")
        is_inline = node.children[0].type == "inline"
        scope = self._scope
        for part in parts_of(name) if name and not is_inline else ():
            if part.word is not None:
                scope = self._inside_namespace(self._text(part.word), scope)
        self._in_scope(scope, partial(self._visit, node.child_by_field_name("body")))

    def _inside_namespace(self, word: str, around: CodeScope) -> CodeScope:
        """Return the scope of a namespace, which a site or an earlier part of the code may have opened before."""
        inside = around.inner()
        inside.namespace += (word,)
        earlier = around.locals.get(word) or (self._page.locals.get(word) if around is self._top else None)
        if earlier and earlier.kind is LocalKind.NAMESPACE and earlier.members is not None:
            inside.locals = earlier.members
        first, *further = inside.namespace
        ref = self.program.add(Word(first, Usage.SCOPE))
        for name in further:
            ref = self.program.add(Member(ref, name, "::", Usage.SCOPE))
        around.locals[word] = Local(LocalKind.NAMESPACE, ref, inside.locals)
        inside.open(inside.namespace)
        return inside

    def _unlinked(self, name: "Node") -> Local:
        """Return what the name of a namespace means, without noting a use."""
        count = len(self._uses)
        parts = parts_of(name)
        meant = self._qualified(parts, Usage.SCOPE) if parts else Local(LocalKind.TYPE)
        del self._uses[count:]
        return meant

    def _namespace_alias(self, node: "Node") -> None:
        word, target = node.named_children[0], node.named_children[-1]
        self._declare(word, self._unlinked(target)._replace(kind=LocalKind.BROUGHT_IN))

    def _using(self, node: "Node") -> None:
        target = node.named_children[-1]
        parts = parts_of(target)
        if not parts or parts[-1].word is None:
            return
        keywords = [child.type for child in node.children]
        if "namespace" in keywords or "enum" in keywords:
            path = tuple(self._text(part.word) for part in parts if part.word)
            self._scope.open(path, self._unlinked(target).members)
        else:
            self._declare(parts[-1].word, self._qualified(parts, Usage.ANY))
