"""Giving declarations the names that people import them by, and modules those of their packages."""

import posixpath
import re
from collections.abc import Iterator

from msgspec.structs import replace

from inv_builder.core.addresses import page_of
from inv_builder.core.model import Kind, NamePath, Symbol, of_kind
from inv_builder.core.report import Report
from inv_builder.generators.typedoc import namesakes
from inv_builder.generators.typedoc.model.declarations import CLASS_MEMBERS, Declaration, NamedType, with_twins_marked
from inv_builder.spelling.names import INSTANCE

# @acme/kiln, kiln, @acme, or "kiln api reference"
_TITLE = re.compile(r"(?P<name>@?\w[\w.-]*+(?:/[\w.-]++)?)(?: (?:api|docs|documentation|reference|monorepo))*")
_SOURCE_FOLDER = re.compile(r"(?<=.)/(?:src|lib|dist)(?:/index)?$")  # in a module that is named after its file
_DEFAULT_TITLE = "documentation"
_MAIN_ENTRY_POINT = "index"
_TOP: NamePath = ()
_ASSIGNED = "export="  # what TypeDoc calls the thing in "export = kiln"
_DEFAULT = "default"
_TYPINGS = "@types/"


def exported_symbols(titles: list[str], declarations: list[Declaration], report: Report) -> list[Symbol]:
    """Return the symbols, with real names before further ones, which they outrank. ``titles`` may name the package."""
    if any(_ASSIGNED in declaration.path for declaration in declarations):
        declarations = _with_assigned_exports(declarations, _names_in(titles))
    declarations = list(with_twins_marked(declarations, report))
    declarations = namesakes.with_copies_marked(declarations)
    named = [declaration for declaration in declarations if declaration.kind is not Kind.RE_EXPORT]
    named.sort(key=lambda declaration: bool(declaration.target))  # a short name then leads to the original
    named += list(namesakes.numbered_conflicts(named))
    named += list(_re_exported(declarations, report))
    named += list(_without_modules(named))
    return list(dict.fromkeys(map(_symbol, named)))


def _with_assigned_exports(declarations: list[Declaration], packages: list[str]) -> list[Declaration]:
    """Name the thing in ``export = kiln`` after its module or its package, which it is.

    It is also what a default import gets, and the exports of its namespace are the package's own.
    """
    own_name = packages[0].rpartition("/")[2] if packages else _DEFAULT
    taken = {declaration.path for declaration in declarations}

    def renamed(path: NamePath) -> NamePath:
        if path[:1] == (_ASSIGNED,):
            return (own_name, *path[1:])
        return tuple(name for name in path if name != _ASSIGNED)

    result = []
    for each in declarations:
        path = renamed(each.path)
        named_types = tuple(named_type._replace(path=renamed(named_type.path)) for named_type in each.named_types)
        result.append(replace(each, path=path, target=renamed(each.target), named_types=named_types))
        is_export = len(each.path) == 2 and each.path[0] == _ASSIGNED and each.kind not in CLASS_MEMBERS
        further = each.path[1:] if is_export else ()
        if each.name == _ASSIGNED:
            further = (*each.path[:-1], _DEFAULT)
        if further and further not in taken and further != path and further != (own_name,):
            taken.add(further)
            result.append(Declaration(further, Kind.RE_EXPORT, each.address, target=renamed(each.target) or path))
    return result


def _symbol(declaration: Declaration) -> Symbol:
    if declaration.kind is Kind.PAGE:
        return _label(declaration)
    return Symbol(
        declaration.path,
        declaration.kind,
        declaration.address,
        domains=("js",),
        targets=tuple(map(_scope_of, declaration.named_types)),
        has_static_twin=declaration.has_static_twin,
        shared_name=declaration.shared_name,
    )


def _label(document: Declaration) -> Symbol:
    name = re.sub(r"[^\w.-]", "_", ".".join(document.path))  # the same under every router
    file_name = posixpath.basename(page_of(document.address).rstrip("/"))
    stem = re.sub(r"\.\w+$", "", file_name)
    return Symbol((name,), Kind.PAGE, document.address, title=document.name, spare_name=stem)


def _scope_of(named_type: NamedType) -> NamePath:
    if named_type.is_typeof:
        return named_type.path
    return (*named_type.path, INSTANCE)


def _re_exported(declarations: list[Declaration], report: Report) -> Iterator[Declaration]:
    """Yield what each re-export exports, under the re-export's name. One name may be a type and a value."""
    by_path: dict[NamePath, list[Declaration]] = {}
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
    taken = {declaration.path for declaration in declarations if declaration.path not in modules}
    claims: dict[NamePath, list[Declaration]] = {}
    for declaration in declarations:
        if declaration.kind is not Kind.PAGE:
            for short in _short_paths(declaration.path, modules):
                claims.setdefault(short, []).append(declaration)
    for short, claimants in claims.items():
        things = {claimant.target or claimant.path for claimant in claimants}
        # Where each class has a file of its own, its module has its name too.
        is_free = short not in modules or any(claimant.path[:-1] == short for claimant in claimants)
        if short not in taken and is_free and len(things) == 1:
            for claimant in claimants:
                yield replace(claimant, path=short, shared_name=claimant.shared_name[-len(short) :])


def _short_paths(path: NamePath, modules: set[NamePath]) -> list[NamePath]:
    depth = 0
    while depth < len(path) and path[: depth + 1] in modules:
        depth += 1
    inside = path[depth:]
    if not depth or not inside:
        return []
    shorter = [inside, (path[0], *inside)]
    file_name = posixpath.basename(path[depth - 1])
    if inside[0] == _DEFAULT and file_name.isidentifier() and file_name[0].isupper():  # as it is usually imported
        shorter.append((file_name, *inside[1:]))
    return shorter


def package_symbols(titles: list[str], declarations: list[Declaration], any_page: str) -> Iterator[Symbol]:
    """Yield the names such as ``@acme/kiln``, ``kiln`` and ``@acme/kiln/web``, each with the modules that it means."""
    inside: dict[NamePath, list[NamePath]] = {}
    for module in of_kind(declarations, Kind.MODULE):
        inside.setdefault(module.path[:-1], []).append(module.path)
    meanings: dict[str, list[NamePath]] = {}
    names = _names_in(titles)
    packages = _unscoped_packages(names, inside.get(_TOP, []))
    for name, package in _packages(names, inside.get(_TOP, []), packages):
        meanings.setdefault(name, []).append(package)
        for entry_point in inside.get(package, ()):
            if entry_point[-1] == _MAIN_ENTRY_POINT:
                meanings[name].append(entry_point)
            elif not entry_point[-1].startswith("@"):
                meanings.setdefault(f"{name}/{entry_point[-1]}", []).append(entry_point)
    for name, modules in meanings.items():
        if modules != [(name,)] or name in packages:
            targets = tuple(sorted(set(modules)))
            yield Symbol((name,), Kind.PACKAGE, any_page, ("js",), targets=targets)


def _names_in(titles: list[str]) -> list[str]:
    """Return the package names in these titles, in lower case as on npm."""
    found = (_TITLE.fullmatch(title.lower()) for title in titles)
    return sorted({_as_imported(title["name"]) for title in found if title} - {_DEFAULT_TITLE})


def _as_imported(package: str) -> str:
    """Return ``koa`` for ``@types/koa``, and ``@babel/core`` for ``@types/babel__core``."""
    if not package.startswith(_TYPINGS):
        return package
    name = package.removeprefix(_TYPINGS)
    return "@" + name.replace("__", "/") if "__" in name else name


def _unscoped_packages(titles: list[str], modules: list[NamePath]) -> set[str]:
    """Return the top modules that are packages by their own names, as ``kiln`` and ``kiln-web`` are under ``kiln``."""
    names = {name for (name,) in modules if "/" not in name and name.islower()}
    if _MAIN_ENTRY_POINT in names:
        return set()
    if names.intersection(titles):
        return names
    return {name for name in names if name.startswith(tuple(f"{title}-" for title in titles))}


def _packages(titles: list[str], modules: list[NamePath], unscoped: set[str]) -> Iterator[tuple[str, NamePath]]:
    """Yield each package name with its module. The title names the whole site, unless a module has that name."""
    scopes = {"@" + title.removeprefix("@").partition("/")[0] for title in titles}
    taken = set()
    for module in modules:
        package = _SOURCE_FOLDER.sub("", module[0])
        names = _with_and_without_scope(package)
        if len(names) == 1 and package != _MAIN_ENTRY_POINT and package not in unscoped:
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
