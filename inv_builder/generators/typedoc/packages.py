"""The names that authors import a site's modules by: ``@acme/kiln``, ``kiln`` and ``@acme/kiln/web``."""

import re
from collections.abc import Iterator

from inv_builder.core.model import Kind, Path, Symbol, of_kind
from inv_builder.generators.typedoc.declaration import Declaration

# @acme/kiln, kiln, @acme, or "kiln api reference"
_TITLE = re.compile(r"(?P<name>@?\w[\w.-]*+(?:/[\w.-]++)?)(?: (?:api|docs|documentation|reference|monorepo))*")
_DEFAULT_TITLE = "documentation"
_MAIN_ENTRY_POINT = "index"
_TOP: Path = ()


def symbols(titles: list[str], declarations: list[Declaration], any_page: str) -> Iterator[Symbol]:
    """Each further name, with the modules that it stands for."""
    inside: dict[Path, list[Path]] = {}
    for module in of_kind(declarations, Kind.MODULE):
        inside.setdefault(module.path[:-1], []).append(module.path)
    meanings: dict[str, list[Path]] = {}
    for name, package in _packages(_names_in(titles), inside.get(_TOP, [])):
        meanings.setdefault(name, []).append(package)
        for entry_point in inside.get(package, ()):
            if entry_point[-1] == _MAIN_ENTRY_POINT:
                meanings[name].append(entry_point)
            elif not entry_point[-1].startswith("@"):
                meanings.setdefault(f"{name}/{entry_point[-1]}", []).append(entry_point)
    for name, modules in meanings.items():
        if modules != [(name,)]:
            yield Symbol((name,), Kind.PACKAGE, any_page, ("js",), targets=tuple(sorted(set(modules))))


def _names_in(titles: list[str]) -> list[str]:
    """Names on npm are in lower case."""
    found = (_TITLE.fullmatch(title.lower()) for title in titles)
    return sorted({title["name"] for title in found if title} - {_DEFAULT_TITLE})


def _packages(titles: list[str], modules: list[Path]) -> Iterator[tuple[str, Path]]:
    """Each top module may be a package in the title's scope. Where none has its name, the title is one too."""
    scopes = {"@" + title.removeprefix("@").partition("/")[0] for title in titles}
    taken = set()
    for module in modules:
        names = _with_and_without_scope(module[0])
        if len(names) == 1 and module[0] != _MAIN_ENTRY_POINT:
            names += [f"{scope}/{module[0]}" for scope in sorted(scopes)]
        taken.update(names)
        yield from ((name, module) for name in names)
    for title in titles:
        yield from ((name, _TOP) for name in _with_and_without_scope(title) if name not in taken)


def _with_and_without_scope(name: str) -> list[str]:
    scope, slash, rest = name.partition("/")
    if scope.startswith("@") and slash:
        return [name, rest]
    return [name]
