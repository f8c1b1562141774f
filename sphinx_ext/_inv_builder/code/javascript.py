"""The names in JavaScript or TypeScript code that an import brings in, and the members of variables of such types."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from inv_builder.spelling.names import INSTANCE
from sphinx_ext._inv_builder.code.names import Context, Name, Part, Reading, Usage, Use
from sphinx_ext._inv_builder.code.syntax import DEEPEST, is_broken, span_of, text_of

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


class _Local(NamedTuple):
    imported: Name | None = None
    type: "Node | None" = None  # the name of a variable's type
    scope: "_Scope | None" = None  # in which that is written


@dataclass(eq=False)
class _Scope:
    parent: "_Scope | None" = None
    is_function: bool = False
    locals: dict[str, _Local] = field(default_factory=dict)

    def declare(self, word: str, local: _Local) -> None:
        """Note a declaration. Two that differ leave the word with no known meaning."""
        earlier = self.locals.setdefault(word, local)
        if _meaning(earlier) != _meaning(local):
            self.locals[word] = _Local()

    def find(self, word: str) -> _Local | None:
        scope: _Scope | None = self
        while scope and word not in scope.locals:
            scope = scope.parent
        return scope.locals[word] if scope else None


def _meaning(local: _Local) -> tuple[Name | None, str]:
    return local.imported, text_of(local.type) if local.type else ""


class _Place(NamedTuple):
    scope: _Scope
    depth: int = 0
    is_near_error: bool = False


def read(root: "Node", context: Context) -> Reading:
    """Return the names in a block, and the imports that count for later ones."""
    earlier = _Scope(locals={word: _Local(name) for word, name in context.names.items()})
    top = _Scope(earlier, is_function=True)
    walk = _Walk()
    walk.visit(root, _Place(top))
    uses = walk.imports + [use for words, scope in walk.chains for use in _uses_of(words, scope)]
    imported = {word: local.imported for word, local in top.locals.items() if local.imported}
    return Reading(uses, Context(names={**context.names, **imported}))


def _uses_of(words: "list[Node]", scope: _Scope) -> Iterator[Use]:
    local = scope.find(text_of(words[0]))
    if name := _imported(words, scope):
        yield Use(name, tuple(map(span_of, words)))
    elif local and local.type and local.scope and len(words) > 1:
        type_ = _imported(_words_of(local.type), local.scope)
        if type_:
            parts = (*type_.parts, Part(INSTANCE), Part(text_of(words[1])))
            yield Use(Name(parts, Usage.VALUE, owner=type_), (span_of(words[1]),))


def _imported(words: "list[Node]", scope: _Scope) -> Name | None:
    local = scope.find(text_of(words[0])) if words else None
    if local is None or local.imported is None:
        return None
    return Name((*local.imported.parts, *(Part(text_of(word)) for word in words[1:])))


def _words_of(node: "Node") -> "list[Node]":
    """Return the words of a name such as ``kiln.Oven.create``, or nothing if it starts with an expression."""
    words = []
    while node.type in _CHAINS:
        words.append(node.named_children[-1])
        node = node.named_children[0]
    return [node, *reversed(words)] if node.type in _WORDS else []


class _Walk:
    def __init__(self) -> None:
        self.chains: list[tuple[list[Node], _Scope]] = []
        self.imports: list[Use] = []
        self._visitors: dict[str, Callable[[Node, _Place], None]] = {
            **dict.fromkeys([*_WORDS, *_CHAINS], self._chain),
            **dict.fromkeys([*_FUNCTIONS, *_TYPES], self._function_or_type),
            **dict.fromkeys(_WITH_OWN_SCOPE, self._block),
            **dict.fromkeys(_FIELDS_THAT_DECLARE, self._parameter),
            **dict.fromkeys(["catch_clause", "for_in_statement", "index_signature"], self._binding_block),
            "ERROR": self._error,
            "export_statement": self._export,
            "import_statement": self._import,
            "infer_type": lambda node, place: self._pattern(node.named_children[0], place, place.scope),
            "variable_declarator": self._variable,
        }

    def visit(self, node: "Node", place: _Place) -> None:
        if place.depth > DEEPEST:
            return
        is_near_error = place.is_near_error
        if node.type in _STATEMENTS:
            is_near_error = node.has_error and is_broken(node, _BLOCKS)
        place = _Place(place.scope, place.depth + 1, is_near_error)
        self._visitors.get(node.type, self._children)(node, place)

    def _children(self, node: "Node", place: _Place, apart_from: "Node | None" = None) -> None:
        for child in node.named_children:
            if child != apart_from:
                self.visit(child, place)

    def _block(self, node: "Node", place: _Place) -> None:
        self._children(node, place._replace(scope=_Scope(place.scope)))

    def _error(self, node: "Node", place: _Place) -> None:
        """Take each word that the parser could not place for a declaration, since it may be one."""
        for child in node.named_children:
            if child.type in _WORDS:
                place.scope.declare(text_of(child), _Local())
            else:
                self.visit(child, place)

    def _chain(self, node: "Node", place: _Place) -> None:
        words = _words_of(node)
        is_html_tag = node.type == "identifier" and node.parent and node.parent.type.endswith("_element")
        if not words:
            self.visit(node.named_children[0], place)
        elif not (place.is_near_error and len(words) == 1) and not (is_html_tag and text_of(node).islower()):
            self.chains.append((words, place.scope))

    # Declarations

    def _function_or_type(self, node: "Node", place: _Place) -> None:
        inside = place._replace(scope=_Scope(place.scope, is_function=True))
        name = node.child_by_field_name("name") or node.child_by_field_name("parameter")
        if name and (name.type in _WORDS or name.type == "nested_identifier"):
            is_inside = node.type in (*_NAMED_ONLY_INSIDE, "arrow_function")
            home = inside.scope if is_inside else place.scope
            home.declare(text_of(name).partition(".")[0], _Local())
        self._children(node, inside, apart_from=name)

    def _parameter(self, node: "Node", place: _Place) -> None:
        pattern = node.child_by_field_name(_FIELDS_THAT_DECLARE[node.type]) or node.child_by_field_name("name")
        if pattern:
            self._pattern(pattern, place, place.scope, _annotated_type(node))
        self._children(node, place, apart_from=pattern)

    def _binding_block(self, node: "Node", place: _Place) -> None:
        """Visit ``catch (error)``, ``for (const item of list)`` or ``[key: string]``."""
        inside = place._replace(scope=_Scope(place.scope))
        pattern = next(filter(None, map(node.child_by_field_name, ("parameter", "left", "name"))), None)
        if pattern:
            is_hoisted = any(child.type == "var" for child in node.children)
            self._pattern(pattern, inside, _function_around(place.scope) if is_hoisted else inside.scope)
        self._children(node, inside, apart_from=pattern)

    def _variable(self, node: "Node", place: _Place) -> None:
        pattern, value = node.named_children[0], node.child_by_field_name("value")
        statement = node.parent or node
        home = _function_around(place.scope) if statement.type == "variable_declaration" else place.scope
        if value and (package := _required(value)):
            self._take_from(Name((Part(package),)), pattern, place, home)
            return
        type_ = _annotated_type(node)
        if node.child_by_field_name("type") is None and value and value.type == "new_expression":
            type_ = value.child_by_field_name("constructor")
        self._pattern(pattern, place, home, type_)
        self._children(node, place, apart_from=pattern)

    def _pattern(self, node: "Node", place: _Place, home: _Scope, type_: "Node | None" = None) -> None:
        """Declare the words in a pattern such as ``{ a: b = 1, ...rest }``, and visit its default values."""
        place = place._replace(depth=place.depth + 1)
        if node.type in (*_WORDS, "shorthand_property_identifier_pattern"):
            home.declare(text_of(node), _Local(None, type_, place.scope))
        elif place.depth > DEEPEST:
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

    def _take_from(self, module: Name, pattern: "Node", place: _Place, home: _Scope) -> None:
        """Declare what a pattern takes from a required module."""
        if pattern.type == "identifier":
            home.declare(text_of(pattern), _Local(module))
            return
        for item in pattern.named_children:
            words = item.named_children if item.type == "pair_pattern" else [item]
            if pattern.type == "object_pattern" and all("identifier" in word.type for word in words):
                self._bring_in(module, words, home)
            else:
                self._pattern(item, place, home)

    def _bring_in(self, module: Name, words: "list[Node]", home: _Scope) -> None:
        """Declare one of a module's exports. The words are its name, and any other name that the code gives it."""
        name = Name((*module.parts, Part(text_of(words[0]))))
        home.declare(text_of(words[-1]), _Local(name))
        self.imports.append(Use(name, (span_of(words[0]),)))

    def _import(self, node: "Node", place: _Place) -> None:
        for clause in node.named_children:
            source = clause.child_by_field_name("source") or node.child_by_field_name("source")
            if source is None or clause.type not in ("import_clause", "import_require_clause"):
                continue
            module = Name((Part(text_of(source)[1:-1]),))
            for item in clause.named_children:
                if item.type == "named_imports":
                    self._specifiers(module, item, place.scope)
                elif item.type == "namespace_import" or (item != source and clause.type == "import_require_clause"):
                    place.scope.declare(text_of(item).split()[-1], _Local(module))
                elif item.type == "identifier":
                    place.scope.declare(text_of(item), _Local(Name((*module.parts, Part("default")))))

    def _export(self, node: "Node", place: _Place) -> None:
        source = node.child_by_field_name("source")
        for child in node.named_children:
            if child.type == "export_clause" and source:
                self._specifiers(Name((Part(text_of(source)[1:-1]),)), child, _Scope())
            elif child.type == "export_clause":
                for specifier in child.named_children:
                    self._children(specifier, place, apart_from=specifier.child_by_field_name("alias"))
            elif not source:
                self.visit(child, place)

    def _specifiers(self, module: Name, braces: "Node", home: _Scope) -> None:
        for specifier in braces.named_children:
            if specifier.type.endswith("_specifier") and specifier.named_children:
                self._bring_in(module, specifier.named_children, home)


def _function_around(scope: _Scope) -> _Scope:
    while not scope.is_function and scope.parent:
        scope = scope.parent
    return scope


def _required(value: "Node") -> str:
    """Return the package in ``require("kiln")``, or nothing for any other value."""
    if value.type != "call_expression" or text_of(value.named_children[0]) != "require":
        return ""
    arguments = value.named_children[-1].named_children
    return text_of(arguments[0])[1:-1] if len(arguments) == 1 and arguments[0].type == "string" else ""


def _annotated_type(declaration: "Node") -> "Node | None":
    """Return the name in an annotation such as ``: Kiln<T>``."""
    annotation = declaration.child_by_field_name("type")
    if annotation is None or annotation.type != "type_annotation" or not annotation.named_children:
        return None
    type_ = annotation.named_children[0]
    return type_.child_by_field_name("name") if type_.type == "generic_type" else type_
