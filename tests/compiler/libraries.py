"""Small C++ libraries, made by chance, in which each declaration has a number that the compiler can tell.

The names come from small pools, so that they hide one another. A value's number is its value. A class has its number
in ``self``. A typedef leaves no trace in the type that it names, so each type's name has a twin with the ending
``_id``, which is declared wherever the name is. Doxygen sees none of those helpers.
"""

import itertools
import random
from dataclasses import dataclass, field

VALUES = ["size", "mass", "tint"]
FUNCTIONS = ["fill", "drain"]
CLASSES = ["Box", "Jar", "Lid", "Pot", "Urn", "Vat"]
TEMPLATES = ["Bag", "Bin", "Cup", "Tub"]
TYPEDEFS = ["Can", "Keg", "Mug"]
MEMBER_TYPEDEFS = ["Item", "Rest"]
NAMESPACES = ["inn", "out"]

# Each kind of template: its parameters, and the parameters and patterns of its specialisations.
FORMS = [
    ("class T", [("class T", "T*"), ("", "int"), ("class T", "const T"), ("", "{type}")]),
    ("int N", [("", "3"), ("", "1")]),
    ("class T, int N = 2", [("class T", "T, 3"), ("int N", "int, N"), ("", "int, 3"), ("class T, int N", "T*, N")]),
    ("class T, class U = T", [("class T", "T, T"), ("class T", "T, int*"), ("", "{type}, float")]),
    ("class T = int, bool B = true", [("class T", "T, false"), ("", "float")]),
]


@dataclass
class Scope:
    """A namespace or a class in which bare names are tried."""

    name: str  # as a reference's scope
    opening: str  # of a function in it
    closing: str = "}"


@dataclass
class Template:
    name: str
    kinds: list[str]  # of its parameters
    required: int
    is_alias: bool = False


@dataclass
class Library:
    """Features that Doxygen does not show can be left out through ``without``."""

    seed: int
    numbers: itertools.count
    without: frozenset = frozenset()
    lines: list[str] = field(default_factory=list)
    scopes: list[Scope] = field(default_factory=list)
    namespaces: list[str] = field(default_factory=list)
    classes: list[str] = field(default_factory=list)  # and the typedefs of them
    templates: list[Template] = field(default_factory=list)
    globals: dict[str, int] = field(default_factory=dict)  # each with its number, or None for an enumerator
    declared: dict[str, set[str]] = field(default_factory=dict)  # by namespace

    def __post_init__(self):
        self.chance = random.Random(self.seed)
        self.top = f"lib{self.seed}"
        self._namespace(self.top, self.top, depth=0)

    def text(self):
        return "\n".join(["/** @file */", *self.lines, ""])

    def _declare(self, declaration):
        number = next(self.numbers)
        self.lines.append(f"/** N{number}. */ " + declaration.replace("#", str(number)))
        return number

    def _hidden(self, text):
        self.lines += ["#ifndef DOXYGEN", text, "#endif"]

    def _maybe(self, share, feature=""):
        return self.chance.random() < share and feature not in self.without

    def _new_name(self, pool, scope):
        taken = self.declared.setdefault(scope.replace("::v1", ""), set())
        free = [name for name in pool if name not in taken]
        if not free:
            return None
        name = self.chance.choice(free)
        taken.add(name)
        return name

    # Namespaces

    def _namespace(self, name, full, depth, keyword="namespace"):
        self._declare(f"{keyword} {name} {{")
        self.namespaces.append(full)
        self.scopes.append(Scope(full, f"namespace {full} {{ void probe{len(self.scopes)}() {{", "} }"))
        makers = [self._global, self._class, self._class, self._template, self._template, self._typedef, self._typedef]
        makers += [self._alias_template, self._using]
        inner = [*NAMESPACES, "v1"] if depth < 2 else []
        for _ in range(14 - 4 * depth):
            if inner and self._maybe(0.15):
                child = inner.pop(self.chance.randrange(len(inner)))
                if child != "v1" and self._new_name([child], full):
                    self._namespace(child, f"{full}::{child}", depth + 1)
                elif child == "v1" and "v1" not in full:
                    self._namespace(child, f"{full}::{child}", depth + 1, "inline namespace")
            else:
                self.chance.choice(makers)(full)
        target = self.chance.choice(self.namespaces)
        if self._maybe(0.5, "namespace alias") and not full.startswith(target) and self._new_name(["far"], full):
            self._declare(f"namespace far = {target};")
            self.namespaces.append(f"{full}::far")
        self.lines.append("}")

    def _global(self, scope):
        if name := self._new_name(VALUES + FUNCTIONS, scope):
            self.globals[f"{scope}::{name}"] = self._value(name, "")

    def _value(self, name, prefix):
        if name in FUNCTIONS:
            return self._declare(f"{prefix}constexpr int {name}() {{ return #; }}")
        if self._maybe(0.3):
            self._declare(f"enum Kind{next(self.numbers)} {{")
            self._declare(f"{name} = # }};")
            return None
        return self._declare(f"{prefix}constexpr int {name} = #;")

    def _using(self, scope):
        shown = [name for name, number in self.globals.items() if number]  # Doxygen does not repeat an enumerator
        shown += [name for name in self.classes if name.split("::")[-1] in CLASSES]
        if not shown or "using" in self.without:
            return
        original = self.chance.choice(shown)
        home, _, name = original.rpartition("::")
        if home in self.namespaces and self._new_name([name], scope):
            self.lines.append(f"using {original};")
            if name in CLASSES:
                self._hidden(f"using {original}_id;")

    # Types

    def type(self, parameters=(), depth=0):
        """Any type, which may use these template parameters."""
        types = [name for kind, name in parameters if kind == "class"]
        if types and self._maybe(0.7):
            return self.chance.choice(types) + self.chance.choice(["", "", "", "*"])
        if depth < 2 and self._maybe(0.4) and (found := self.class_type(parameters, depth + 1)):
            return found
        return self.chance.choice(["int", "int", "float", "int*", "const int", "char"])

    def class_type(self, parameters=(), depth=0):
        if self.templates and self._maybe(0.6):
            return self.instance(self.chance.choice(self.templates), parameters, depth)
        return self.chance.choice(self.classes) if self.classes else None

    def instance(self, template, parameters=(), depth=0):
        arguments = []
        for kind in template.kinds[: self.chance.randint(template.required, len(template.kinds))]:
            own = [name for each, name in parameters if each == kind]
            if kind == "class":
                arguments.append(self.type(parameters, depth))
            elif own and self._maybe(0.8):
                arguments.append(own[0])
            else:
                arguments.append(self.chance.choice(["true", "false"] if kind == "bool" else "123"))
        return f"{template.name}<{', '.join(arguments)}>"

    def _typedef(self, scope):
        if (target := self.class_type()) and (name := self._new_name(TYPEDEFS, scope)):
            self._alias(name, target, "")
            self.classes.append(f"{scope}::{name}")

    def _alias(self, name, target, prefix, header=""):
        if header or self._maybe(0.5):
            number = self._declare(f"{header}using {name} = {target};")
        else:
            number = self._declare(f"typedef {target} {name};")
        self._hidden(f"{prefix}constexpr int {name}_id = {number};")

    def _alias_template(self, scope):
        if self.templates and (name := self._new_name(["Tin"], scope)):
            target = self.instance(self.chance.choice(self.templates), [("class", "V")])
            self._alias(name, target, "", "template <class V> ")
            self.templates.append(Template(f"{scope}::{name}", ["class"], 1, is_alias=True))

    def _class(self, scope):
        if name := self._new_name(CLASSES, scope):
            self._hidden(f"constexpr int {name}_id = 0;")
            self._body(name, name, f"{scope}::{name}", "", [])
            self.scopes.append(Scope(f"{scope}::{name}", f"void {scope}::{name}::probe() {{"))
            self.classes.append(f"{scope}::{name}")

    def _template(self, scope):
        name = self._new_name(TEMPLATES, scope)
        if name is None:
            return
        full = f"{scope}::{name}"
        header, specialisations = self.chance.choice(FORMS)
        parameters = _parameters(header)
        self._hidden(f"constexpr int {name}_id = 0;")
        self._body(name, name, None, f"template <{header}> ", parameters, has_constructor=True)
        if header == "class T" and self._maybe(0.5):
            self._declare(f"template <class T> {name}(T, T) -> {name}<T>;")
        for own, pattern in specialisations:
            if self._maybe(0.5) and (self.classes or "{" not in pattern):
                pattern = pattern.format(type=self.classes and self.chance.choice(self.classes))
                self._body(name, f"{name}<{pattern}>", None, f"template <{own}> ", _parameters(own))
        kinds = [kind for kind, _ in parameters]
        self.templates.append(Template(full, kinds, len(kinds) - header.count("=")))

        # Its function is written for the primary template, and made for arguments that no specialisation has.
        bare = ", ".join(" ".join(parameter) for parameter in parameters)
        own = ", ".join({"class": f"Own{at}", "int": "9", "bool": "true"}[kind] for at, kind in enumerate(kinds))
        opening = f"template <{bare}> void {full}<{', '.join(name for _, name in parameters)}>::probe() {{"
        self.scopes.append(Scope(full, opening, f"}} template void {full}<{own}>::probe();"))

    def _body(self, name, head, full, header, parameters, has_constructor=False):
        bases = self._bases(parameters)
        clause = " : " + ", ".join(bases) if bases else ""
        number = self._declare(f"{header}struct {head}{clause} {{")
        self._hidden(f"static constexpr int self = {number}, {name}_id = 0; static void probe();")
        if has_constructor and parameters[0] == ("class", "T"):
            self._declare(f"{name}(T first, T second);")
        own = self.chance.sample(VALUES + FUNCTIONS, self.chance.randrange(3))
        for member in own:
            self._value(member, "static ")
        for member in MEMBER_TYPEDEFS:
            target = "T" if ("class", "T") in parameters and self._maybe(0.4) else self.class_type(parameters)
            if target and self._maybe(0.3):
                self._alias(member, target, "static ")
        if self._maybe(0.2) and name != "Cap":
            self._hidden("static constexpr int Cap_id = 0;")
            self._body("Cap", "Cap", None, "", parameters)
            if full:
                self.classes.append(f"{full}::Cap")
        if self._maybe(0.3):
            self._friend(own)
        self.lines.append("};")

    def _bases(self, parameters):
        bases = []
        if ("class", "T") in parameters and self._maybe(0.15):
            bases.append("T")
        elif self._maybe(0.65) and (base := self.class_type(parameters)):
            bases.append(base)
            if self._maybe(0.15) and self.classes:
                bases.append(self.chance.choice(self.classes))
        return list(dict.fromkeys(bases))

    def _friend(self, own):
        friends = [name for name in self.classes if name.split("::")[-1] in CLASSES]
        self.lines.append("/** @name Pals\n@{ */" if (is_grouped := self._maybe(0.5)) else "")
        if friends:
            self._declare(f"friend struct {self.chance.choice(friends)};")
        functions = [name for name in self.globals if name.split("::")[-1] in set(FUNCTIONS) - set(own)]
        if functions:
            function = self.chance.choice(functions)  # which is declared again, and so keeps its number
            self.lines.append(f"/** N{self.globals[function]}. */ friend constexpr int {function}();")
        self.lines.append("/** @} */" if is_grouped else "")

    # References

    def references(self, count):
        """Return pairs of a scope, or None, and a name that may or may not mean anything there."""
        found = {}
        for _ in range(count):
            if self._maybe(0.3):
                found[self.chance.randrange(len(self.scopes)), self._last_name()] = None
            else:
                found[None, f"{self._qualifier()}::{self._last_name()}"] = None
        return [(None if at is None else self.scopes[at], name) for at, name in found]

    def _last_name(self):
        pool = self.chance.choice(
            [VALUES, FUNCTIONS, VALUES + FUNCTIONS, CLASSES, [*TYPEDEFS, *MEMBER_TYPEDEFS, "Cap"]]
        )
        return self.chance.choice(pool)

    def _qualifier(self):
        start = self.class_type() if self._maybe(0.85) else None
        if start is None:
            start = self.chance.choice(self.namespaces)
            if self._maybe(0.5):
                start += "::" + self.chance.choice(CLASSES + TYPEDEFS)
        if self._maybe(0.3):
            start = start.replace("::v1", "")
        while self._maybe(0.3):
            start += "::" + self.chance.choice([*MEMBER_TYPEDEFS, "Cap"])
        return start

    def instances(self, count):
        """Return references to instances of templates."""
        templates = [template for template in self.templates if not template.is_alias]
        return [(None, self.instance(self.chance.choice(templates))) for _ in range(count if templates else 0)]


def _parameters(header):
    return [tuple(parameter.split()[:2]) for parameter in header.split(",") if parameter]
