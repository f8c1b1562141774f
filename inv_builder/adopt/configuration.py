"""What a conf.py says that bears on the roles to write. It is read, and never run."""

import ast
import re
from pathlib import Path
from typing import NamedTuple

from inv_builder.adopt.documents import load
from inv_builder.core.addresses import address_below, base_of, is_url

_SOURCES_OF_NAMES = re.compile(r"intersphinx_mapping|breathe|exhale|hawkmoth|autoapi|sphinx_js")
_NO_BRACKETS = re.compile(r"^add_function_parentheses\s*+=\s*+False", re.MULTILINE)


class Configuration(NamedTuple):
    entry: str | None = None  # the name under which it has the site already
    has_other_names: bool = False  # from other inventories, or from code that it documents
    adds_brackets: bool = True
    links_bare_urls: bool = False  # in Markdown


def folder_of(document: Path) -> Path | None:
    return next((folder for folder in document.absolute().parents if (folder / "conf.py").is_file()), None)


def read(folder: Path, roots: list[str]) -> Configuration:
    text = load(folder / "conf.py").text
    entries = _entries(text)
    own = [name for name, strings in entries.items() if any(_is_site(string, roots) for string in strings)]
    return Configuration(
        entry=next(iter(own), None),
        has_other_names=len(entries) > len(own[:1]) or bool(_SOURCES_OF_NAMES.search(text)),
        adds_brackets=not _NO_BRACKETS.search(text),
        links_bare_urls="linkify" in text,
    )


def _is_site(string: str, roots: list[str]) -> bool:
    return is_url(string) and address_below(base_of(string), roots) == ""


def _entries(text: str) -> dict[str, list[str]]:
    """Return the names in inv_builder_mapping, each with the strings of its value."""
    try:
        statements = ast.parse(text).body
    except (SyntaxError, ValueError):
        return {}
    entries = {}
    for statement in statements:
        match statement:
            case ast.Assign(targets=[ast.Name(id="inv_builder_mapping")], value=ast.Dict(keys=keys, values=values)):
                for key, value in zip(keys, values, strict=True):
                    entries["".join(_strings(key))] = _strings(value)
    return entries


def _strings(expression: ast.expr | None) -> list[str]:
    nodes = ast.walk(expression) if expression else ()
    return [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
