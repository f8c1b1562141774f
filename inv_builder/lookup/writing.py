"""Spelling a reference to a row, in reStructuredText or in MyST."""

import re
from functools import cache

from inv_builder.core.model import Row
from inv_builder.lookup.names.query import last_component
from inv_builder.lookup.names.roles import FAMILIES, role_for

_SPECIAL_IN_RST = re.compile(r"[\\<`]|^!")  # a leading ! would switch the link off
_NEEDS_ESCAPE = re.compile(r"[<`]|^!")
_PLAIN_NAME = re.compile(r"(?!.*operator)[\w$:.]++")
_SEVERAL_WORDS = re.compile(r"\S\s+\S")
_SIGN_OF_CODE = re.compile(r"::|\w[(<_]|\w\.\w|[*&=]|^operator\b")


def is_prose(title: str) -> bool:
    """Tell whether a role's title is a phrase, such as "how it turns". That is shown as text, and not as code."""
    return bool(_SEVERAL_WORDS.search(title)) and not _SIGN_OF_CODE.search(title)


def role_text(row: Row, myst: bool = False, prefix: str = "") -> str:
    """Return a reference to the row, ready to paste. A last ``<...>`` is escaped, or it would be read as a target."""
    if not myst:
        return _role(row, _escaped(row.name), myst, prefix)
    if "<" in row.name and row.name.endswith(">"):  # MyST has no escape for it
        title = row.name.partition("<")[0]
        return _role(row, f"{title} <{row.name}>", myst, prefix)
    return _role(row, row.name, myst, prefix)


def role_showing(text: str, row: Row, myst: bool, prefix: str = "", adds_brackets: bool | None = True) -> str | None:
    """Return the shortest reference that shows this text, or None if the markup cannot spell one.

    ``adds_brackets`` is Sphinx's ``add_function_parentheses``, or None where that is not known.
    """
    if adds_brackets is not None and (content := _content_without_title(text, row, adds_brackets)):
        return _role(row, content, myst, prefix)
    if (myst or prefix) and _NEEDS_ESCAPE.search(text):  # MyST has no escapes in a role, and :external: drops them
        return None
    if not myst:
        return _role(row, f"{_escaped(text)} <{_escaped(row.name)}>", myst, prefix)
    return _role(row, f"{text} <{row.name}>", myst, prefix)


def _content_without_title(text: str, row: Row, adds_brackets: bool) -> str | None:
    """Return a role's content that shows the text without a title, or None where a domain might show it otherwise."""
    if row.display != "-":
        is_simple = not re.search(r"[\\<`]|^[!~]", row.name)
        return row.name if is_simple and text == row.display else None
    if row.domain not in FAMILIES or not _PLAIN_NAME.fullmatch(row.name):
        return None
    brackets = "()" if adds_brackets and role_for(row).endswith(_roles_that_add_brackets()) else ""
    if text == row.name + brackets:
        return row.name
    if text == last_component(row.name) + brackets:
        return f"~{row.name}"
    return None


@cache
def _roles_that_add_brackets() -> tuple[str, ...]:
    from importlib.metadata import version

    if int(version("sphinx").partition(".")[0]) < 9:
        return "func", "meth", "js:class"
    return "func", "meth"


def _escaped(text: str) -> str:
    return _SPECIAL_IN_RST.sub(r"\\\g<0>", text)


def _role(row: Row, content: str, myst: bool, prefix: str) -> str:
    role = role_for(row)
    if role == "doc":
        prefix = prefix or "external"  # intersphinx leaves a plain :doc: alone
    if prefix:
        role = f"{prefix}:{role}"
    if not myst:
        return f":{role}:`{content}`"
    if "`" in content:
        return f"{{{role}}}`` {content} ``"
    return f"{{{role}}}`{content}`"
