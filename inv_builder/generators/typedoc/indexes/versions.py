"""Which TypeDoc wrote a JSON file. The file does not say, and its addresses depend on it."""

from collections.abc import Iterator
from typing import Any

from inv_builder.core.errors import InvBuilderError
from inv_builder.core.options import Options
from inv_builder.core.report import Report

Version = tuple[int, int]  # 0.minor.patch

_Json = dict[str, Any]
_LAST_PATCH = 99


def possible(root: _Json, options: Options, name: str, report: Report) -> list[Version]:
    """Return the versions that could have written the JSON, the likeliest first. A stated one is the only one."""
    minors = _possible_minors(root)
    stated = options.typedoc_version
    if stated:
        _, minor, patch, *_ = map(int, f"{stated}.{_LAST_PATCH}".split("."))
    else:
        minor, patch = minors[0], _LAST_PATCH
        report.note(f"assumed the latest TypeDoc 0.{minor} for the addresses; --typedoc-version states another")
    if minor not in minors:
        raise InvBuilderError(
            f"{name}: TypeDoc {stated} did not write this; it looks like 0.{minors[0]}. Correct the TypeDoc version."
        )
    if minor < 28 and options.router not in (None, "kind"):
        raise InvBuilderError(f"{name}: TypeDoc 0.{minor} wrote this, and has no routers. Leave the router out.")
    if minor >= 28 and options.router is None:
        report.note("assumed the router 'kind' for the addresses; --router states another")
    if minor >= 27:
        report.note("assumed that anchors are in lower case, as sluggerConfiguration has them by default")
    if stated:
        return [(minor, patch)]
    if minor in (26, 27) and _is_26(root) is not None:
        minors = [minor]
    return [(each, _LAST_PATCH) for each in minors]


def question(name: str, one: Version, other: Version) -> str:
    """Return the message that asks the user which of two versions wrote a file."""
    return (
        f"{name}: TypeDoc 0.{one[0]} or 0.{other[0]} may have written this, and their pages have different names. "
        'State the version with --typedoc-version, or "typedoc_version" in conf.py, or add the site as a source.'
    )


def _possible_minors(root: _Json) -> list[int]:
    """Return the minor versions that could have written the JSON, the likeliest first."""
    if "schemaVersion" in root:
        return [28]
    if "files" in root:
        if _is_26(root):
            return [26, 27]
        return [27, 26]
    if "variant" in root:
        if any(map(_has_kind_of_24, _declarations(root))):
            return [24]
        return [25] if any(map(_has_kind_of_25, _declarations(root))) else [25, 24]
    if root["kind"] == 1:
        if any("kind" in group for group in root.get("groups", ())):
            return [22]
        return [23]
    if any(map(_looks_like_19, _declarations(root))):
        return [19, 18, 17, 16, 15]
    return [21, 20]


def _declarations(root: _Json) -> Iterator[_Json]:
    stack = [root]
    while stack:
        declaration = stack.pop()
        yield declaration
        stack += declaration.get("children", ())


def _looks_like_19(declaration: _Json) -> bool:
    return bool(declaration["flags"].get("isExported") or declaration["name"].startswith('"'))


def _has_kind_of_24(declaration: _Json) -> bool:
    """Tell whether a kind has 0.24's number. 0.25 gave the number of an alias to re-exports, and left theirs unused."""
    if declaration["kind"] == 2**22:
        return bool(declaration["variant"] != "reference")
    return bool(declaration["kind"] == 2**23)


def _has_kind_of_25(declaration: _Json) -> bool:
    return declaration["kind"] in (2**21, 2**22)  # an alias and a re-export


def _is_26(root: _Json) -> bool | None:
    """Tell 0.26 from 0.27, or return None. The former puts re-exports first, and calls a constructor "new X"."""
    constructors = []
    for declaration in _declarations(root):
        titles = [group["title"] for group in declaration.get("groups", ()) if group["title"] != "Documents"]
        if "References" in titles and len(titles) > 1:
            return bool(titles[0] == "References")
        if declaration["name"] == "constructor":
            constructors += declaration.get("signatures", ())
    if not constructors:
        return None
    return any(signature["name"].startswith("new ") for signature in constructors)
