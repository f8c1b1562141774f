"""The names in JavaScript or TypeScript code that an import brings in, and the members of variables of such types."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from inv_builder.spelling.names import INSTANCE
from sphinx_ext._inv_builder.code.names import BroughtIn, Name, NamesRead, Part, Usage, Use
from sphinx_ext._inv_builder.code.syntax import Descent, span_of, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_WORDS = ("identifier", "type_identifier", "shorthand_property_identifier")
_CHAINS = ("member_expression", "nested_type_identifier", "nested_identifier")
_FUNCTIONS = (
    *("function_declaration", "generator_function_declaration", "function_signature"),
    *("function_expression", "generator_function", "arrow_function", "method_definition", "method_signature"),
    *("abstract_method_signature", "call_signature", "construct_signature", "function_type", "constructor_type"),
)
_TYPES = (
    *("class", "class_declaration", "abstract_class_declaration", "interface_declaration", "enum_declaration"),
    *("type_alias_declaration", "internal_module", "module"),
)
_NAMED_ONLY_INSIDE = ("class", "function_expression", "generator_function")
_BLOCKS = ("statement_block", "class_body")
_WITH_OWN_SCOPE = (*_BLOCKS, "for_statement", "switch_body", "conditional_type", "object_type")
_STATEMENTS = ("expression_statement", "lexical_declaration", "variable_declaration", "return_statement", "ERROR")
_FIELDS_THAT_DECLARE = {
    "required_parameter": "pattern",
    "optional_parameter": "pattern",
    "type_parameter": "name",
    "mapped_type_clause": "name",
}


class _Binding(NamedTuple):
    imported: Name | None = None
    type: "Node | None" = None  # the name of a variable's type
    scope: "_ScriptScope | None" = None  # in which that is written


@dataclass(eq=False)
class _ScriptScope:
    parent: "_ScriptScope | None" = None
    is_function: bool = False
    locals: dict[str, _Binding] = field(default_factory=dict)

    def declare(self, word: str, local: _Binding) -> None:
        """Note a declaration. Two that differ leave the word with no known meaning."""
        earlier = self.locals.setdefault(word, local)
        if _meaning(earlier) != _meaning(local):
            self.locals[word] = _Binding()

    def find(self, word: str) -> _Binding | None:
        scope: _ScriptScope | None = self
        while scope and word not in scope.locals:
            scope = scope.parent
        return scope.locals[word] if scope else None


def _meaning(local: _Binding) -> tuple[Name | None, str]:
    return local.imported, text_of(local.type) if local.type else ""


class _ScriptPosition(NamedTuple):
    scope: _ScriptScope
    descent: Descent = Descent()


def read(root: "Node", context: BroughtIn) -> NamesRead:
    """Return the names in a block, and the imports that count for later ones."""
    earlier = _ScriptScope()
    for word, name in context.names.items():
        earlier.declare(word, _Binding(name))
    top = _ScriptScope(earlier, is_function=True)
    walk = _ScriptWalk()
    walk.visit(root, _ScriptPosition(top))
    uses = list(walk.imports)
    for words, scope in walk.chains:
        uses += _uses_of(words, scope)
    imported = dict(context.names)
    for word, local in top.locals.items():
        if local.imported:
            imported[word] = local.imported
    return NamesRead(uses, BroughtIn(names=imported))


def _uses_of(words: "list[Node]", scope: _ScriptScope) -> Iterator[Use]:
    """Yield the use of an imported name, or of a member of a variable whose type is imported."""
    if name := _imported(words, scope):
        yield Use(name, tuple(map(span_of, words)))
        return
    if len(words) < 2:
        return
    variable, member = words[:2]
    local = scope.find(text_of(variable))
    if local is None or local.type is None or local.scope is None:
        return
    if type_ := _imported(_words_of(local.type), local.scope):
        parts = (*type_.parts, Part(INSTANCE), Part(text_of(member)))
        yield Use(Name(parts, Usage.VALUE, owner=type_), (span_of(member),))


def _imported(words: "list[Node]", scope: _ScriptScope) -> Name | None:
    local = scope.find(text_of(words[0])) if words else None
    if local is None or local.imported is None:
        return None
    members = [Part(text_of(word)) for word in words[1:]]
    return Name((*local.imported.parts, *members))


def _words_of(node: "Node") -> "list[Node]":
    """Return the words of a name such as ``kiln.Oven.create``, or nothing if it starts with an expression."""
    words = []
    while node.type in _CHAINS:
        words.append(node.named_children[-1])
        node = node.named_children[0]
    return [node, *reversed(words)] if node.type in _WORDS else []


class _ScriptWalk:
    def __init__(self) -> None:
        self.chains: list[tuple[list[Node], _ScriptScope]] = []
        self.imports: list[Use] = []
        self._visitors: dict[str, Callable[[Node, _ScriptPosition], None]] = {
            **dict.fromkeys([*_WORDS, *_CHAINS], self._chain),
            **dict.fromkeys([*_FUNCTIONS, *_TYPES], self._function_or_type),
            **dict.fromkeys(_WITH_OWN_SCOPE, self._block),
            **dict.fromkeys(_FIELDS_THAT_DECLARE, self._parameter),
            **dict.fromkeys(["catch_clause", "for_in_statement", "index_signature"], self._binding_block),
            "ERROR": self._error,
            "export_statement": self._export,
            "import_statement": self._import,
            "infer_type": self._inferred_type,
            "variable_declarator": self._variable,
        }

    def visit(self, node: "Node", place: _ScriptPosition) -> None:
        if place.descent.is_too_deep:
            return
        descent = place.descent.into(node, _STATEMENTS, _BLOCKS)
        visitor = self._visitors.get(node.type, self._children)
        visitor(node, _ScriptPosition(place.scope, descent))

    def _children(self, node: "Node", place: _ScriptPosition, apart_from: "Node | None" = None) -> None:
        for child in node.named_children:
            if child != apart_from:
                self.visit(child, place)

    def _block(self, node: "Node", place: _ScriptPosition) -> None:
        self._children(node, place._replace(scope=_ScriptScope(place.scope)))

    def _error(self, node: "Node", place: _ScriptPosition) -> None:
        """Take each word that the parser could not place for a declaration, since it may be one."""
        for child in node.named_children:
            if child.type in _WORDS:
                place.scope.declare(text_of(child), _Binding())
            else:
                self.visit(child, place)

    def _chain(self, node: "Node", place: _ScriptPosition) -> None:
        words = _words_of(node)
        if not words:
            self.visit(node.named_children[0], place)
            return
        is_doubtful = place.descent.is_near_error and len(words) == 1
        if not is_doubtful and not _is_html_tag(node):
            self.chains.append((words, place.scope))

    # Declarations

    def _function_or_type(self, node: "Node", place: _ScriptPosition) -> None:
        inside = place._replace(scope=_ScriptScope(place.scope, is_function=True))
        name = node.child_by_field_name("name") or node.child_by_field_name("parameter")
        if name and (name.type in _WORDS or name.type == "nested_identifier"):
            is_inside = node.type in (*_NAMED_ONLY_INSIDE, "arrow_function")
            home = inside.scope if is_inside else place.scope
            home.declare(text_of(name).partition(".")[0], _Binding())
        self._children(node, inside, apart_from=name)

    def _parameter(self, node: "Node", place: _ScriptPosition) -> None:
        pattern = node.child_by_field_name(_FIELDS_THAT_DECLARE[node.type]) or node.child_by_field_name("name")
        if pattern:
            self._pattern(pattern, place, place.scope, _annotated_type(node))
        self._children(node, place, apart_from=pattern)

    def _inferred_type(self, node: "Node", place: _ScriptPosition) -> None:
        self._pattern(node.named_children[0], place, place.scope)

    def _binding_block(self, node: "Node", place: _ScriptPosition) -> None:
        """Visit ``catch (error)``, ``for (const item of list)`` or ``[key: string]``."""
        inside = place._replace(scope=_ScriptScope(place.scope))
        pattern = next(filter(None, map(node.child_by_field_name, ("parameter", "left", "name"))), None)
        if pattern:
            is_hoisted = any(child.type == "var" for child in node.children)
            home = _function_around(place.scope) if is_hoisted else inside.scope
            self._pattern(pattern, inside, home)
        self._children(node, inside, apart_from=pattern)

    def _variable(self, node: "Node", place: _ScriptPosition) -> None:
        pattern, value = node.named_children[0], node.child_by_field_name("value")
        statement = node.parent or node
        home = _function_around(place.scope) if statement.type == "variable_declaration" else place.scope
        if value and (module := _required(value)):
            self._take_from(module, pattern, place, home)
            return
        type_ = _annotated_type(node)
        if node.child_by_field_name("type") is None and value and value.type == "new_expression":
            type_ = value.child_by_field_name("constructor")
        self._pattern(pattern, place, home, type_)
        self._children(node, place, apart_from=pattern)

    def _pattern(self, node: "Node", place: _ScriptPosition, home: _ScriptScope, type_: "Node | None" = None) -> None:
        """Declare the words in a pattern such as ``{ a: b = 1, ...rest }``, and visit its default values."""
        place = place._replace(descent=place.descent.deeper())
        if node.type in (*_WORDS, "shorthand_property_identifier_pattern"):
            home.declare(text_of(node), _Binding(None, type_, place.scope))
        elif place.descent.is_too_deep:
            return
        elif node.type in ("assignment_pattern", "object_assignment_pattern"):
            self._pattern(node.named_children[0], place, home)
            self.visit(node.named_children[-1], place)
        elif node.type == "pair_pattern":
            self._pattern(node.named_children[-1], place, home)
        else:
            for child in node.named_children:
                self._pattern(child, place, home)

    # Imports

    def _take_from(self, module: Name, pattern: "Node", place: _ScriptPosition, home: _ScriptScope) -> None:
        """Declare what a pattern takes from a required module."""
        if pattern.type == "identifier":
            home.declare(text_of(pattern), _Binding(module))
            return
        for item in pattern.named_children:
            words = item.named_children if item.type == "pair_pattern" else [item]
            if pattern.type == "object_pattern" and all("identifier" in word.type for word in words):
                self._bring_in(module, words, home)
            else:
                self._pattern(item, place, home)

    def _bring_in(self, module: Name, words: "list[Node]", home: _ScriptScope) -> None:
        """Declare one of a module's exports. The words are its name, and any other name that the code gives it."""
        name = Name((*module.parts, Part(text_of(words[0]))))
        home.declare(text_of(words[-1]), _Binding(name))
        self.imports.append(Use(name, (span_of(words[0]),)))

    def _import(self, node: "Node", place: _ScriptPosition) -> None:
        for clause in node.named_children:
            source = clause.child_by_field_name("source") or node.child_by_field_name("source")
            if source is None or clause.type not in ("import_clause", "import_require_clause"):
                continue
            module = _module_in(source)
            for item in clause.named_children:
                if item.type == "named_imports":
                    self._specifiers(module, item, place.scope)
                elif item.type == "namespace_import" or (item != source and clause.type == "import_require_clause"):
                    place.scope.declare(text_of(item).split()[-1], _Binding(module))
                elif item.type == "identifier":
                    default = Name((*module.parts, Part("default")))
                    place.scope.declare(text_of(item), _Binding(default))

    def _export(self, node: "Node", place: _ScriptPosition) -> None:
        source = node.child_by_field_name("source")
        for child in node.named_children:
            if child.type == "export_clause" and source:
                self._specifiers(_module_in(source), child, _ScriptScope())
            elif child.type == "export_clause":
                for specifier in child.named_children:
                    self._children(specifier, place, apart_from=specifier.child_by_field_name("alias"))
            elif not source:
                self.visit(child, place)

    def _specifiers(self, module: Name, braces: "Node", home: _ScriptScope) -> None:
        for specifier in braces.named_children:
            if specifier.type.endswith("_specifier") and specifier.named_children:
                self._bring_in(module, specifier.named_children, home)


def _function_around(scope: _ScriptScope) -> _ScriptScope:
    while not scope.is_function and scope.parent:
        scope = scope.parent
    return scope


def _is_html_tag(node: "Node") -> bool:
    """Tell whether a word is the name of an element in JSX that is no component."""
    if node.type != "identifier" or node.parent is None:
        return False
    return node.parent.type.endswith("_element") and text_of(node).islower()


def _module_in(string: "Node") -> Name:
    package = text_of(string)[1:-1]
    return Name((Part(package),))


def _required(value: "Node") -> Name | None:
    """Return the module in ``require("kiln")``, or None for any other value."""
    if value.type != "call_expression" or text_of(value.named_children[0]) != "require":
        return None
    arguments = value.named_children[-1].named_children
    if len(arguments) != 1 or arguments[0].type != "string":
        return None
    return _module_in(arguments[0])


def _annotated_type(declaration: "Node") -> "Node | None":
    """Return the name in an annotation such as ``: Kiln<T>``."""
    annotation = declaration.child_by_field_name("type")
    if annotation is None or annotation.type != "type_annotation" or not annotation.named_children:
        return None
    type_ = annotation.named_children[0]
    return type_.child_by_field_name("name") if type_.type == "generic_type" else type_
