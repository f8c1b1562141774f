"""Taking apart the text of a reference."""

import re
from functools import lru_cache
from typing import NamedTuple

from inv_builder.core.model import NamePath
from inv_builder.spelling.names import INSTANCE, compact, declared_name, split_call, split_name
from inv_builder.spelling.parameters import normalise, starts_with_value

_KEYWORD = re.compile(r"(?P<word>class|struct|union|enum|typename|template)\b\s*[\w<:]")  # struct stat
_INSTANCE_MARK = re.compile(r"(?<=[^.])#")  # not the # of Pool.#secret
# Pool[Symbol.iterator], which TypeDoc calls Pool.[iterator]
_COMPUTED_NAME = re.compile(r"\.?\[(?:Symbol\.)?(?P<name>[\w$]++)\]")
_LAST_COMPUTED_NAME = re.compile(r"\[Symbol\.\w++\]$")
_PACKAGE_MARK = re.compile(r"!(?=[\w$])")  # TSDoc's @acme/kiln!Kiln
_VALUE = re.compile(r"[-\d']|(?:true|false)\b")
_UP_TO_INSTANCE_MARK = re.compile(r"^.+[#!]")


class Query(NamedTuple):
    """The parts of a reference's text."""

    path: NamePath
    parameters: str | None = None  # in normal form
    is_rooted: bool = False
    keyword: str = ""  # the struct of "struct stat"


def path_of(name: str, family: str) -> NamePath:
    """Return the components of a row's name, without any parameters."""
    if family != "js":
        return split_name(name, dots=True)
    if "#" in name:
        name = _INSTANCE_MARK.sub(f".{INSTANCE}.", name)
    if "[" in name:
        name = _COMPUTED_NAME.sub(r".[\g<name>]", name).removeprefix(".")
    if "!" in name:
        name = _PACKAGE_MARK.sub(".", name, count=1)
    return tuple(name.split("."))


@lru_cache(maxsize=2**8)  # a name that is not found is read again for its suggestions and its cause
def parse(text: str, family: str) -> Query | None:
    """Take a reference's text apart. Return None if it names nothing, as a call that is never closed does."""
    text = " ".join(text.split())
    if text.count("(") != text.count(")"):
        return None
    name, parameters = split_call(text)
    keyword = _KEYWORD.match(name) if family == "cpp" else None
    if family == "cpp" and (parameters or keyword):
        name = declared_name(name)
    path = path_of(name.removeprefix("::").removeprefix("."), family)
    if not all(path):
        return None
    if family != "js" and any(map(_is_unclosed, path)):
        return None
    if parameters:
        parameters = normalise(parameters)
    word = keyword["word"] if keyword and not parameters else ""
    return Query(path, parameters, is_rooted=name.startswith("::"), keyword=word)


def kind_of_first_argument(text: str) -> str:
    """Return "value" for ``get<0>`` and ``template<int I> void get()``, and "type" for ``get<int>`` and its like."""
    if text.startswith("template"):
        return "value" if starts_with_value(text) else "type"
    name, _ = split_call(text)
    _, bracket, arguments = split_name(name)[-1].partition("<")
    if not bracket:
        return ""
    return "value" if _VALUE.match(arguments) else "type"


def _is_unclosed(component: str) -> bool:
    return "<" in component and not component.endswith(">") and not component.startswith("operator")


def last_component(text: str) -> str:
    """Return what a leading ``~`` leaves of a reference's text, in the author's own spacing."""
    name, parameters = split_call(text)
    if computed := _LAST_COMPUTED_NAME.search(name):
        return computed[0] + (parameters or "")
    last = split_name(declared_name(name), dots=True)[-1]
    last = _UP_TO_INSTANCE_MARK.sub("", last)
    for start in range(len(name), 0, -1):
        if compact(name[start:]) == last:
            return name[start:] + (parameters or "")
    return name + (parameters or "")
