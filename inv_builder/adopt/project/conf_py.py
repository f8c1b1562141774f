"""The values that a conf.py gives its settings, as far as its text shows them."""

import ast
import warnings
from collections.abc import Iterator
from typing import Final

from inv_builder.core.model import flattened

UNKNOWN: Final = ...  # stands for a value, or a part of one, that only running the file would give

_ADDING = ("append", "extend", "insert", "update", "add")
_MOST_CHARACTERS = 10_000  # or items, in one computed value


class ConfPy:
    """The settings of a conf.py, read from its syntax tree."""

    def __init__(self, source: bytes) -> None:
        self._values: dict[str, list[object]] = {}
        self._is_open = False  # then a setting that the text does not give may come from elsewhere
        self.has_setup = False
        try:
            with warnings.catch_warnings(action="ignore"):
                statements = ast.parse(source).body
            for statement in statements:
                self._read(statement)
        except (SyntaxError, ValueError, RecursionError):
            self._values, self._is_open = {}, True

    def values(self, name: str) -> list[object]:
        """Return each value that a setting may be given, and each that may be added to it."""
        return self._values.get(name, [UNKNOWN] if self._is_open else [])

    def is_set(self, name: str) -> bool:
        """Tell whether the file's own text gives a setting a value."""
        return name in self._values

    def one(self, name: str, default: object) -> object:
        """Return a setting's value, or UNKNOWN if it may have several."""
        values = self.values(name) or [default]
        return values[0] if all(value == values[0] for value in values) else UNKNOWN

    def strings(self, name: str) -> list[str]:
        """Return the strings in a setting that is a list, or the keys of one that is a dictionary."""
        return [item for item in self._items_of(name) if isinstance(item, str)]

    def mapping(self, name: str) -> dict[str, object]:
        """Return the entries of a setting that is a dictionary, as far as their keys are known."""
        entries: dict[object, object] = {}
        for value in self.values(name):
            if isinstance(value, dict):
                entries.update(value)
        return {key: value for key, value in entries.items() if isinstance(key, str)}

    def is_known(self, name: str) -> bool:
        """Tell whether ``strings`` has all that the setting may hold."""
        return UNKNOWN not in self._items_of(name)

    def _items_of(self, name: str) -> list[object]:
        return flattened(map(_items, self.values(name)))

    def _read(self, statement: ast.stmt) -> None:
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)) if statement.value:
                self._values[name] = [self._value(statement.value)]
            case _:
                if isinstance(statement, ast.FunctionDef) and statement.name == "setup":
                    self.has_setup = True
                for node in ast.walk(statement):
                    self._read_change(node)

    def _read_change(self, node: ast.AST) -> None:
        """Note what a statement may do to a setting. It may be inside a condition, so earlier values stay possible."""
        match node:
            case ast.Assign(targets=targets, value=value):
                for target in targets:
                    self._add(target, self._value(value))
            case ast.AugAssign(target=target, value=value) | ast.AnnAssign(target=target, value=ast.expr() as value):
                self._add(target, self._value(value))
            case ast.Call(func=ast.Attribute(value=target, attr=method), args=[*_, value]) if method in _ADDING:
                self._add(target, self._value(value))
            case ast.For(target=target):
                self._add(target, UNKNOWN)
            case (
                ast.alias(name="*")
                | ast.Call(func=ast.Name(id="globals" | "locals"))
                | ast.Call(func=ast.Name(id="exec"), args=[_])
            ):
                self._open()
            case ast.alias():
                self._values[node.asname or node.name] = [UNKNOWN]

    def _open(self) -> None:
        self._is_open = True
        for values in self._values.values():
            values.append(UNKNOWN)

    def _add(self, target: ast.expr, value: object) -> None:
        match target:
            case ast.Name(id=name) | ast.Attribute(attr=name):  # the latter as in app.config.exclude_patterns
                self._values[name] = [*self.values(name), value]
            case ast.Subscript(value=owner, slice=key):
                self._add(owner, {self._key(key): value})
            case ast.Tuple(elts=targets):
                for each in targets:
                    self._add(each, UNKNOWN)

    def _key(self, node: ast.expr | None) -> object:
        key = UNKNOWN if node is None else self._value(node)
        return key if isinstance(key, str) else UNKNOWN

    def _value(self, node: ast.expr) -> object:
        match node:
            case ast.Constant(value=value):
                return value
            case ast.Name(id=name):
                return self.one(name, UNKNOWN)
            case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items):
                return list(map(self._value, items))
            case ast.Dict(keys=keys, values=values):
                pairs = zip(keys, values, strict=True)
                return {self._key(key): self._value(value) for key, value in pairs}
            case ast.FormattedValue(value=inner, conversion=-1, format_spec=None):
                return self._value(inner)
            case ast.JoinedStr(values=parts):
                return _joined(["", *map(self._value, parts)])
            case ast.BinOp(left=left, op=ast.Add(), right=right):
                return _joined([self._value(left), self._value(right)])
        return UNKNOWN


def _joined(parts: list[object]) -> object:
    """Return the sum of strings or of lists."""
    sized = [part for part in parts if isinstance(part, str | list)]
    if sum(map(len, sized)) > _MOST_CHARACTERS:
        return UNKNOWN
    if all(isinstance(part, str) for part in parts):
        return "".join(map(str, parts))
    if any(isinstance(part, list) for part in parts):
        return flattened(map(_items, parts))
    return UNKNOWN


def _items(value: object) -> Iterator[object]:
    yield from value if isinstance(value, list | dict) else [value]
