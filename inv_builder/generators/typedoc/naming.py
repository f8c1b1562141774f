"""Giving declarations the names that people import them by, and modules those of their packages."""

import posixpath
import re
from collections.abc import Iterator

from msgspec.structs import replace

from inv_builder.core.addresses import page_of
from inv_builder.core.model import Kind, Path, Symbol, of_kind
from inv_builder.core.report import Report
from inv_builder.generators.typedoc import namesakes
from inv_builder.generators.typedoc.model.declarations import Declaration, Lender, with_twins_marked
from inv_builder.spelling.names import INSTANCE

# @acme/kiln, kiln, @acme, or "kiln api reference"
_TITLE = re.compile(r"(?P<name>@?\w[\w.-]*+(?:/[\w.-]++)?)(?: (?:api|docs|documentation|reference|monorepo))*")
_SOURCE_FOLDER = re.compile(r"(?<=.)/(?:src|lib|dist)(?:/index)?$")  # in a module that is named after its file
_DEFAULT_TITLE = "documentation"
_MAIN_ENTRY_POINT = "index"
_TOP: Path = ()


def exported_symbols(declarations: list[Declaration], report: Report) -> list[Symbol]:
    """Return the symbols, with real names before further ones, which they outrank."""
    declarations = list(with_twins_marked(declarations, report))
    declarations = namesakes.with_copies_marked(declarations)
    named = [declaration for declaration in declarations if declaration.kind is not Kind.RE_EXPORT]
    named.sort(key=lambda declaration: bool(declaration.target))  # a short name then leads to the original
    named += list(namesakes.numbered_rivals(named))
    named += list(_re_exported(declarations, report))
    named += list(_without_modules(named))
    return list(dict.fromkeys(map(_symbol, named)))


def _symbol(declaration: Declaration) -> Symbol:
    if declaration.kind is Kind.PAGE:
        return _label(declaration)
    return Symbol(
        declaration.path,
        declaration.kind,
        declaration.address,
        domains=("js",),
        targets=tuple(map(_scope_of, declaration.lenders)),
        has_static_twin=declaration.has_static_twin,
        shared_name=declaration.shared_name,
    )


def _label(document: Declaration) -> Symbol:
    name = re.sub(r"[^\w.-]", "_", ".".join(document.path))  # the same under every router
    file_name = posixpath.basename(page_of(document.address).rstrip("/"))
    stem = re.sub(r"\.\w+$", "", file_name)
    return Symbol((name,), Kind.PAGE, document.address, title=document.name, spare_name=stem)


def _scope_of(lender: Lender) -> Path:
    if lender.is_typeof:
        return lender.path
    return (*lender.path, INSTANCE)


def _re_exported(declarations: list[Declaration], report: Report) -> Iterator[Declaration]:
    """Yield what each re-export exports, under the re-export's name. One name may be a type and a value."""
    by_path: dict[Path, list[Declaration]] = {}
    for declaration in declarations:
        if declaration.kind not in (Kind.RE_EXPORT, Kind.PAGE):
            by_path.setdefault(declaration.path, []).append(declaration)
    for re_export in of_kind(declarations, Kind.RE_EXPORT):
        if re_export.target not in by_path:
            report.skip("a re-export whose target is not shown; add the site or the --json output as a source")
        for original in by_path.get(re_export.target, ()):
            yield replace(original, path=re_export.path, target=re_export.target)


def _without_modules(declarations: list[Declaration]) -> Iterator[Declaration]:
    """Yield each name without its module, or without its entry point, where only one thing has that name."""
    modules = {module.path for module in of_kind(declarations, Kind.MODULE) if not module.target}
    taken = {declaration.path for declaration in declarations}
    claims: dict[Path, list[Declaration]] = {}
    for declaration in declarations:
        if declaration.kind is not Kind.PAGE:
            for short in _short_paths(declaration.path, modules):
                claims.setdefault(short, []).append(declaration)
    for short, claimants in claims.items():
        things = {claimant.target or claimant.path for claimant in claimants}
        if short not in taken and len(things) == 1:
            for claimant in claimants:
                yield replace(claimant, path=short, shared_name=claimant.shared_name[-len(short) :])


def _short_paths(path: Path, modules: set[Path]) -> list[Path]:
    depth = 0
    while depth < len(path) and path[: depth + 1] in modules:
        depth += 1
    inside = path[depth:]
    if not depth or not inside:
        return []
    return [inside, (path[0], *inside)]


def package_symbols(titles: list[str], declarations: list[Declaration], any_page: str) -> Iterator[Symbol]:
    """Yield the names such as ``@acme/kiln``, ``kiln`` and ``@acme/kiln/web``, each with the modules that it means."""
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
            targets = tuple(sorted(set(modules)))
            yield Symbol((name,), Kind.PACKAGE, any_page, ("js",), targets=targets)


def _names_in(titles: list[str]) -> list[str]:
    """Return the package names in these titles, in lower case as on npm."""
    found = (_TITLE.fullmatch(title.lower()) for title in titles)
    return sorted({title["name"] for title in found if title} - {_DEFAULT_TITLE})


def _packages(titles: list[str], modules: list[Path]) -> Iterator[tuple[str, Path]]:
    """Yield each package name with its module. The title names the whole site, unless a module has that name."""
    scopes = {"@" + title.removeprefix("@").partition("/")[0] for title in titles}
    taken = set()
    for module in modules:
        package = _SOURCE_FOLDER.sub("", module[0])
        names = _with_and_without_scope(package)
        if len(names) == 1 and package != _MAIN_ENTRY_POINT:
            names += [f"{scope}/{package}" for scope in sorted(scopes)]
        if package != module[0]:
            names += _with_and_without_scope(module[0])
        taken.update(names)
        for name in names:
            yield name, module
    for title in titles:
        for name in _with_and_without_scope(title):
            if name not in taken:
                yield name, _TOP


def _with_and_without_scope(name: str) -> list[str]:
    scope, slash, rest = name.partition("/")
    if scope.startswith("@") and slash:
        return [name, rest]
    return [name]
