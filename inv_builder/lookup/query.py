"""Taking apart the text of a reference."""

import re
from typing import NamedTuple

from inv_builder.model import Path
from inv_builder.names import compact, declared_name, split_call, split_name
from inv_builder.parameters import normalise

INSTANCE = "prototype"  # Pool#size is short for Pool.prototype.size

_KEYWORD = re.compile(r"(?:class|struct|union|enum|typename|template)\b\s*[\w<:]")
_INSTANCE_MARK = re.compile(r"(?<=[^.])#")


class Query(NamedTuple):
    path: Path
    parameters: str | None = None  # in normal form
    is_rooted: bool = False


def path_of(name: str, family: str) -> Path:
    """The components of a row's name, without any parameters."""
    if family == "js":
        return tuple((_INSTANCE_MARK.sub(f".{INSTANCE}.", name) if "#" in name else name).split("."))
    return split_name(name, dots=True)


def parse(text: str, family: str) -> Query | None:
    """None for text that names nothing, such as a call that is never closed."""
    text = " ".join(text.split())
    if text.count("(") != text.count(")"):
        return None
    name, parameters = split_call(text)
    if family == "cpp" and (parameters or _KEYWORD.match(name)):
        name = declared_name(name)
    path = path_of(name.removeprefix("::").removeprefix("."), family)
    if not all(path) or (family != "js" and any(_is_unclosed(component) for component in path)):
        return None
    return Query(path, parameters and normalise(parameters), name.startswith("::"))


def _is_unclosed(component: str) -> bool:
    return "<" in component and not component.endswith(">") and not component.startswith("operator")


def last_component(text: str) -> str:
    """What a leading ``~`` leaves of a reference's text."""
    name, parameters = split_call(text)
    last = re.sub(r"^.+#", "", split_name(declared_name(name), dots=True)[-1])
    # The author's own spacing stays.
    start = next((start for start in range(len(name), -1, -1) if compact(name[start:]) == last), 0)
    return name[start:] + (parameters or "")
