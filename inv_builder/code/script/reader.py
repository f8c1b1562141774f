"""Reading TypeScript and JavaScript in one pass. What a word means is settled at the end of its block."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from inv_builder.code.program import (
    UNREAD,
    CallbackParameter,
    Either,
    Expression,
    Function,
    Linked,
    Member,
    OwnClass,
    Package,
    Ref,
    Refs,
    TypeParameter,
    Usage,
    Use,
    Word,
)
from inv_builder.code.script import types
from inv_builder.code.script.expressions import WORDS, ExpressionWalk
from inv_builder.code.script.scopes import Binding, OwnMembers, ScriptScope
from inv_builder.code.syntax import arguments_in

if TYPE_CHECKING:
    from tree_sitter import Node

_DECLARED_FUNCTIONS = ("function_declaration", "generator_function_declaration", "function_signature")
_FUNCTIONS = (
    *(*_DECLARED_FUNCTIONS, "function_expression", "generator_function", "arrow_function"),
    *("method_definition", "method_signature", "abstract_method_signature"),
    *("call_signature", "construct_signature", "function_type", "constructor_type"),
)
_CLASSES = ("class", "class_declaration", "abstract_class_declaration", "interface_declaration")
_FIELDS = ("public_field_definition", "property_signature", "pair", "shorthand_property_identifier")
_MODIFIERS = ("accessibility_modifier", "readonly")  # by which a constructor's parameter is a field too


class Block(NamedTuple):
    """What a block of code uses and declares."""

    uses: list[Use]
    top: ScriptScope


class ScriptReader(ExpressionWalk):
    """Reads the blocks of one page."""

    statements = frozenset(
        ["expression_statement", "lexical_declaration", "variable_declaration", "return_statement", "ERROR"]
    )
    blocks = ("statement_block", "class_body")

    def __init__(self) -> None:
        super().__init__()
        self._page = self._scope
        self._bindings: list[Binding] = []  # of the block
        self._assignments: list[tuple[ScriptScope, str, Ref]] = []
        self._visitors |= {
            **dict.fromkeys(_FUNCTIONS, self._function),
            **dict.fromkeys(_CLASSES, self._class),
            **dict.fromkeys(["statement_block", "for_statement", "switch_body"], self._block),
            **dict.fromkeys(["lexical_declaration", "variable_declaration"], self._variables),
            **dict.fromkeys(["enum_declaration", "internal_module", "module"], self._enum_or_namespace),
            "ERROR": self._error,
            "assignment_expression": self._assignment,
            "catch_clause": self._catch,
            "conditional_type": self._conditional_type,
            "export_statement": self._export,
            "for_in_statement": self._loop,
            "import_statement": self._import,
            "infer_type": lambda node: self._pattern(node.named_children[0], UNREAD, self._scope),
            "object": self._object,
            "object_type": self._object_type,
            "return_statement": self._return,
            "type_alias_declaration": self._alias,
        }

    def read(self, code: bytes, grammar: str) -> Block:
        """Read a block. It sees what the page has taken over from earlier ones."""
        self._uses = []
        self._is_typescript = grammar != "javascript"
        top = self._scope = self._page.inner(is_function=True)
        with self._reading(code, grammar) as root:
            self._visit(root)
        own = self._settle(top)
        return Block([use for use in self._uses if use.ref not in own], top)

    def take_over(self, block: Block) -> None:
        """Let what a block has declared at its top level hold for the later ones."""
        self._page.locals |= block.top.locals

    def readings_of(self, word: str) -> Refs:
        """Return what a lone word would be in the next block, if an import has brought it in."""
        binding = self._page.locals.get(word)
        meant = self._meant_by(word, Usage.ANY, binding)
        return (self.program.add(meant),) if isinstance(meant, Member) else ()

    def read_type(self, declaration: str, linked: Mapping[str, Linked]) -> Ref:
        """Read one of a site's types, which is all that follows ``type Name``. ``linked`` has the words in it."""
        for word, name in linked.items():
            self._page.locals[word] = Binding(self.program.add(name), is_imported=True)
        top = self._scope = self._page.inner(is_function=True)
        with self._reading(f"type _ {declaration}".encode(), "typescript") as root:
            generic = UNREAD if root.has_error else self._generic(root.named_children[0])
        self._settle(top)
        return generic

    def _settle(self, top: ScriptScope) -> set[Ref]:
        """Fill in the block's words and variables. Return the words that mean something of the code's own."""
        for scope, word, value in self._assignments:
            binding = scope.find(word)
            if binding is None or binding is self._page.locals.get(word):
                earlier, binding = binding, self._declare(word, top)
                binding.declared = earlier.declared if earlier else None
                binding.values += [earlier.ref] if earlier else []
            binding.values.append(value)
            binding.is_imported = False
        for binding in self._bindings:
            choices = binding.values if binding.declared is None else [binding.declared]
            is_one_import = binding.is_imported and len(choices) == 1
            self.program.fill(binding.ref, self._expression_at(choices[0]) if is_one_import else Either(tuple(choices)))
        own = set()
        for (scope, word, usage), ref in self._words.items():
            expression = self._meant_by(word, usage, scope.find(word))
            self.program.fill(ref, expression)
            if isinstance(expression, Either):
                own.add(ref)
        self._assignments, self._bindings, self._words = [], [], {}
        self._callbacks, self._comment = {}, None
        return own

    def _expression_at(self, ref: Ref) -> Expression:
        return self.program.expressions[ref]

    def _meant_by(self, word: str, usage: Usage, binding: Binding | None) -> Expression:
        if binding is None:
            return Word(word, usage)
        imported = self._expression_at(binding.ref) if binding.is_imported else None
        if isinstance(imported, Member):
            return replace(imported, usage=usage)
        return imported if isinstance(imported, Package | Linked) else Either((binding.ref,))

    def _declare(self, word: str, home: ScriptScope) -> Binding:
        return self._binding_in(home.locals, word)

    def _binding_in(self, table: dict[str, Binding], word: str) -> Binding:
        if word not in table:
            table[word] = Binding(self.program.reserve())
            self._bindings.append(table[word])
        return table[word]

    def _block(self, node: "Node") -> None:
        outer, self._scope = self._scope, self._scope.inner()
        self._children(node)
        self._scope = outer

    def _children_apart_from(self, node: "Node", *visited: "Node | None") -> None:
        for child in node.named_children:
            if child not in visited:
                self._visit(child)

    def _error(self, node: "Node") -> None:
        """Take each word that the parser could not place for a declaration, since it may be one."""
        for child in node.named_children:
            if child.type in WORDS:
                self._declare(self._text(child), self._scope).values.append(UNREAD)
            else:
                self._visit(child)

    # Variables

    def _variables(self, node: "Node") -> None:
        home = self._scope.function_around() if node.type == "variable_declaration" else self._scope
        documented = self._types_in_comment(node).get("@type")
        for child in node.named_children:
            if child.type != "variable_declarator":
                self._visit(child)
                continue
            annotation, value = child.child_by_field_name("type"), child.child_by_field_name("value")
            type_ = self._visit(annotation) if annotation else documented
            self._bind(child.named_children[0], type_, self._visit(value) if value else None, home)

    def _bind(self, pattern: "Node", type_: Ref | None, value: Ref | None, home: ScriptScope) -> None:
        """Declare a variable or a parameter, with the type that it states and the value that it starts with."""
        if pattern.type == "identifier" and (type_ is not None or value is None):
            binding = self._declare(self._text(pattern), home)
            binding.declared = None if type_ is None else self._value(type_)
        else:
            self._pattern(pattern, (value or UNREAD) if type_ is None else self._value(type_), home)

    def _pattern(self, node: "Node", value: Ref, home: ScriptScope | None) -> None:
        """Give each word in a pattern such as ``{ a: b = 1, ...rest }`` its part of a value, and declare it at home."""
        with self._deeper() as may_go_on:
            if node.type in (*WORDS, "shorthand_property_identifier_pattern"):
                self._give(self._text(node), value, home)
            elif may_go_on:
                self._parts_of_pattern(node, value, home)

    def _parts_of_pattern(self, node: "Node", value: Ref, home: ScriptScope | None) -> None:
        parts = arguments_in(node)
        if node.type in ("assignment_pattern", "object_assignment_pattern"):
            self._pattern(parts[0], self._either([value, self._visit(parts[-1])]), home)
        elif node.type == "object_pattern":
            for part in parts:
                self._pattern(_target_of(part), self._field_for(part, value), home)
        elif node.type == "array_pattern":
            position = 0
            for part in node.children:
                position += part.type == ","
                if part.is_named and not part.is_extra:
                    self._pattern(part, self._operation("[]", value, self._compound(str(position))), home)
        elif node.type == "rest_pattern" and parts:
            self._pattern(parts[0], UNREAD, home)
        else:
            self._visit(node)

    def _field_for(self, part: "Node", value: Ref) -> Ref:
        """Return the member that one part of an object pattern takes. An export's name links."""
        key = part.child_by_field_name("key") or part.child_by_field_name("left") or part
        if "property_identifier" not in key.type:
            return UNREAD
        member = self.program.add(Member(value, self._text(key), ".", Usage.ANY))
        if part.type == "pair_pattern" or self._is_import(member):
            self._use(key, member)
        return member

    def _is_import(self, ref: Ref) -> bool:
        expression = self._expression_at(ref)
        while isinstance(expression, Member):
            expression = self._expression_at(expression.holder)
        return isinstance(expression, Package)

    def _give(self, word: str, value: Ref, home: ScriptScope | None) -> None:
        if home is None:
            self._assignments.append((self._scope, word, value))
            return
        binding = self._declare(word, home)
        is_import = self._is_import(value)
        if not (is_import and value in binding.values):
            binding.is_imported = is_import and not binding.values
            binding.values.append(value)

    def _assignment(self, node: "Node") -> Ref:
        documented = self._types_in_comment(node).get("@type")
        target, *_, source = node.named_children
        owner = None
        if target.type == "member_expression":
            owner = self._class_meant_by(target.named_children[0])
            self._visit(target)
            self._compound(f'"{self._text(target.named_children[-1])}"')
        value = self._visit(source)
        if owner:
            # In JavaScript such an assignment declares the field, even if a base has it.
            fields = owner.assigned if self._is_typescript else owner.declared
            field = self._binding_in(fields, self._text(target.named_children[-1]))
            field.values.append(value)
            field.declared = field.declared or (self._value(documented) if documented else None)
        elif target.type != "member_expression":
            self._pattern(target, value, None)
        return value

    def _class_meant_by(self, holder: "Node") -> OwnMembers | None:
        """Return the class of ``this``, or of a variable that is declared as ``const self = this``."""
        if holder.type == "this":
            return self._scope.owner
        binding = self._scope.find(self._text(holder)) if holder.type == "identifier" else None
        scope: ScriptScope | None = self._scope
        while binding and scope:
            if scope.owner and binding.values == [self._value(scope.owner.ref)]:
                return scope.owner
            scope = scope.parent
        return None

    def _loop(self, node: "Node") -> None:
        """Visit ``for (const item of list)`` and ``for (const key in object)``."""
        keywords = [child.type for child in node.children]
        range_ = self._visit(node.child_by_field_name("right"))
        item = self._operation("for", range_) if "of" in keywords else UNREAD
        if "await" in keywords:
            item = self._operation("await", item)
        outer, self._scope = self._scope, self._scope.inner()
        home = outer.function_around() if "var" in keywords else self._scope
        if pattern := node.child_by_field_name("left"):
            self._pattern(pattern, item, home if node.child_by_field_name("kind") else None)
        self._visit(node.child_by_field_name("body"))
        self._scope = outer

    def _catch(self, node: "Node") -> None:
        outer, self._scope = self._scope, self._scope.inner()
        if pattern := node.child_by_field_name("parameter"):
            self._pattern(pattern, UNREAD, self._scope)
        self._children_apart_from(node, pattern)
        self._scope = outer

    # Functions

    def _function(self, node: "Node") -> Ref:
        documented = self._types_in_comment(node)
        outer, inside = self._scope, self._scope.inner(is_function=True)
        if "function" in node.type and node.type not in ("arrow_function", "function_type"):
            inside.owner = None
        self._scope = inside
        type_parameters = self._type_parameters(node)
        parameters = self._parameters(node, documented)
        annotation = node.child_by_field_name("return_type") or node.child_by_field_name("type")
        stated = self._visit(annotation) if annotation else documented.get("@return")
        body = node.child_by_field_name("body")
        value = self._visit(body)
        self._scope = outer

        result = self._either(inside.results) if body and body.type == "statement_block" else value
        keywords = [child.type for child in node.children]
        if "async" in keywords:
            result = self._compound("Promise", self._operation("await", result))
        if "*" in keywords:
            result = UNREAD
        function = self.program.add(Function(result if stated is None else stated, parameters, type_parameters))
        name = node.child_by_field_name("name")
        if name and name.type == "identifier":
            self._give(self._text(name), function, outer if node.type in _DECLARED_FUNCTIONS else inside)
        if "set" in keywords:
            return self._compound(types.NOTHING)
        return self._value(result if stated is None else stated) if "get" in keywords else function

    def _type_parameters(self, node: "Node") -> tuple[TypeParameter, ...]:
        brackets = node.child_by_field_name("type_parameters")
        parameters = []
        for parameter in arguments_in(brackets) if brackets else ():
            name = self._text(parameter.child_by_field_name("name") or parameter)
            self._give(name, self._compound(name), self._scope)
            constraint = self._visit(parameter.child_by_field_name("constraint"))
            parameters.append(TypeParameter(name, constraint, self._visit(parameter.child_by_field_name("value"))))
        return tuple(parameters)

    def _parameters(self, function: "Node", documented: Mapping[str, Ref]) -> tuple[Ref, ...]:
        """Declare a function's parameters, and return their types."""
        brackets = function.child_by_field_name("parameters")
        lone = function.child_by_field_name("parameter")
        callback = self._callbacks.pop(function.id, None)
        parameters: list[Ref] = []
        for parameter in arguments_in(brackets) if brackets else filter(None, [lone]):
            pattern = parameter.child_by_field_name("pattern") or parameter
            annotation, default = parameter.child_by_field_name("type"), parameter.child_by_field_name("value")
            type_ = self._visit(annotation) if annotation else documented.get(self._text(pattern))
            if pattern.type == "this":
                continue
            value = self._visit(default) if default else UNREAD
            if callback:
                value = self.program.add(CallbackParameter(*callback, len(parameters)))
            self._bind(pattern, type_, value, self._scope)
            if self._scope.owner and any(child.type in _MODIFIERS for child in parameter.children):
                self._binding_in(self._scope.owner.declared, self._text(pattern)).values.append(type_ or value)
            for decorator in parameter.children_by_field_name("decorator"):
                self._visit(decorator)
            if pattern.type == "rest_pattern":
                type_ = self._compound(types.REST, type_ or UNREAD)
            elif default or parameter.type == "optional_parameter" or not self._is_typescript:
                type_ = self._compound(types.OPTIONAL, type_ or UNREAD)
            parameters.append(type_ or UNREAD)
        return tuple(parameters)

    def _return(self, node: "Node") -> None:
        self._scope.function_around().results += self._all(node)

    # Types

    def _class(self, node: "Node") -> Ref:
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        owner = OwnMembers(self.program.reserve())
        outer, self._scope = self._scope, self._scope.inner()
        if name:
            self._give(self._text(name), owner.ref, self._scope if node.type == "class" else outer)
        self._type_parameters(node)
        bases: list[Ref] = []
        for child in node.named_children:
            if child.type in ("class_heritage", "extends_type_clause"):
                bases += self._bases(child)
            elif child.type == "decorator":
                self._visit(child)
        owner.base = bases[0] if bases else UNREAD
        self._members(body, owner, bases)
        self._scope = outer
        return owner.ref

    def _bases(self, heritage: "Node") -> list[Ref]:
        if heritage.type == "extends_type_clause":
            return self._all(heritage)
        bases = []
        for clause in heritage.named_children:
            refs = self._all(clause) if clause.type != "extends_clause" else []
            if value := clause.child_by_field_name("value"):
                angles = clause.child_by_field_name("type_arguments")
                refs = [self._visit(value), *(self._all(angles) if angles else ())]
                bases.append(self._operation("<>", *refs))
        return bases

    def _members(self, body: "Node | None", owner: OwnMembers, bases: list[Ref]) -> None:
        outer, self._scope = self._scope, self._scope.inner()
        self._scope.owner = owner
        for member in body.named_children if body else ():
            name, type_, value = self._own_member(member)
            if name:
                binding = self._binding_in(owner.declared, name)
                binding.declared = binding.declared or type_
                binding.values += [] if value is None else [value]
            elif member.type in ("spread_element", "index_signature"):
                bases = [*bases, UNREAD]
        self._scope = outer
        declared = tuple((name, binding.ref) for name, binding in owner.declared.items())
        assigned = tuple((name, binding.ref) for name, binding in owner.assigned.items())
        self.program.fill(owner.ref, OwnClass(tuple(bases), declared, assigned))

    def _own_member(self, member: "Node") -> tuple[str, Ref | None, Ref | None]:
        """Visit a member, and return its name, the type that it states and its value."""
        name = member.child_by_field_name("name") or member.child_by_field_name("key")
        if member.type == "index_signature":
            return "", self._index_signature(member), None
        if name and name.type == "computed_property_name":
            self._visit(name)
        if member.type not in _FIELDS or name is None:
            is_shorthand = member.type == "shorthand_property_identifier"
            return self._text(name or member) if name or is_shorthand else "", None, self._visit(member)
        annotation, value = member.child_by_field_name("type"), member.child_by_field_name("value")
        type_ = self._visit(annotation) if annotation else self._types_in_comment(member).get("@type")
        for decorator in member.children_by_field_name("decorator"):
            self._visit(decorator)
        return self._text(name).strip("\"'"), type_, self._visit(value) if value else None

    def _index_signature(self, node: "Node") -> Ref:
        """Visit ``[key: string]: Tray`` or ``[Key in Keys]: Tray``, and return the type after the colon."""
        outer, self._scope = self._scope, self._scope.inner()
        *key, annotation = node.named_children
        name, *key_types = key[0].named_children if key and key[0].type == "mapped_type_clause" else key or [node]
        self._give(self._text(name), UNREAD, self._scope)
        for key_type in key_types:
            self._visit(key_type)
        type_ = self._visit(annotation)
        self._scope = outer
        return type_

    def _object(self, node: "Node") -> Ref:
        """Visit an object. In a function that is the value of a field, ``this`` is still that around the object."""
        members: dict[str, Ref] = {}
        for member in node.named_children:
            outer = self._scope
            if member.type == "method_definition":
                self._scope = ScriptScope(outer)
            name, _, value = self._own_member(member)
            self._scope = outer
            if member.type == "spread_element":
                members.clear()
            elif name:
                members[name] = value or UNREAD
        return self.program.add(OwnClass((UNREAD,), tuple(members.items())))

    def _object_type(self, node: "Node") -> Ref:
        fields = []
        for member in arguments_in(node):
            name, type_, value = self._own_member(member)
            key = types.INDEX if member.type == "index_signature" else name or types.CALL
            fields.append(self._compound(key, type_ or value or UNREAD))
        return self._compound(types.OBJECT, *fields)

    def _conditional_type(self, node: "Node") -> Ref:
        outer, self._scope = self._scope, self._scope.inner()
        branches = self._all(node)[2:]
        self._scope = outer
        return self._either(branches)

    def _generic(self, alias: "Node") -> Ref:
        outer, self._scope = self._scope, self._scope.inner()
        parameters = self._type_parameters(alias)
        target = self._visit(alias.child_by_field_name("value"))
        self._scope = outer
        return self.program.add(Function(target, (), parameters))

    def _alias(self, node: "Node") -> None:
        generic = self._expression_at(self._generic(node))
        is_plain = isinstance(generic, Function) and not generic.type_parameters
        target = self._value(generic.result) if isinstance(generic, Function) and is_plain else UNREAD
        self._give(self._text(node.named_children[0]), target, self._scope)

    def _enum_or_namespace(self, node: "Node") -> None:
        name = node.child_by_field_name("name")
        if name and name.type != "string":
            self._give(self._text(name).partition(".")[0], UNREAD, self._scope)
        outer, self._scope = self._scope, self._scope.inner(is_function=True)
        self._children_apart_from(node, name)
        self._scope = outer

    # Imports

    def _import(self, node: "Node") -> None:
        for clause in node.named_children:
            source = clause.child_by_field_name("source") or node.child_by_field_name("source")
            if source is None or clause.type not in ("import_clause", "import_require_clause"):
                continue
            package = self._package(source)
            for item in clause.named_children:
                if item.type == "named_imports":
                    self._specifiers(package, item, self._scope)
                elif item.type == "namespace_import" or (item != source and clause.type == "import_require_clause"):
                    self._give(self._text(item).split()[-1], package, self._scope)
                elif item.type == "identifier":
                    self._bring_in(package, "default", [item], self._scope)

    def _export(self, node: "Node") -> None:
        source = node.child_by_field_name("source")
        for child in node.named_children:
            if child.type == "export_clause" and source:
                self._specifiers(self._package(source), child, ScriptScope())
            elif child.type == "export_clause":
                for specifier in child.named_children:
                    self._name(specifier.child_by_field_name("name") or specifier, Usage.ANY)
            elif not source:
                self._visit(child)

    def _specifiers(self, package: Ref, braces: "Node", home: ScriptScope) -> None:
        for specifier in braces.named_children:
            words = specifier.named_children
            if specifier.type.endswith("_specifier") and words:
                self._bring_in(package, self._text(words[0]), words, home)

    def _bring_in(self, package: Ref, export: str, words: "list[Node]", home: ScriptScope) -> None:
        """Declare one of a package's exports. The first of the words links, and the last is its name in the code."""
        member = self.program.add(Member(package, export, ".", Usage.ANY))
        self._give(self._text(words[-1]), member, home)
        self._use(words[0], member)


def _target_of(part: "Node") -> "Node":
    """Return ``b`` for ``a: b`` in an object pattern, and any other part as it is."""
    return part.child_by_field_name("value") or part
