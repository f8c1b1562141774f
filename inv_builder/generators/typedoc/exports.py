"""TypeScript's declarations under the names that people import them by."""

import posixpath
import re
from collections.abc import Iterator

from inv_builder.core.addresses import page_of
from inv_builder.core.model import Kind, Path, Symbol, of_kind
from inv_builder.core.report import Report
from inv_builder.generators.typedoc import twins
from inv_builder.generators.typedoc.declaration import Declaration, Lender
from inv_builder.spelling.names import INSTANCE


def symbols(declarations: list[Declaration], report: Report) -> list[Symbol]:
    """Real names come before aliases, and so outrank them."""
    declarations = list(twins.marked(declarations, report))
    originals = [declaration for declaration in declarations if declaration.kind is not Kind.RE_EXPORT]
    named = originals + list(_re_exported(declarations, report))
    named += list(_without_modules(named))
    return list(dict.fromkeys(map(_symbol, named)))


def _symbol(declaration: Declaration) -> Symbol:
    path, kind, address = declaration.path, declaration.kind, declaration.address
    if kind is not Kind.PAGE:
        targets = tuple(map(_scope_of, declaration.lenders))
        return Symbol(path, kind, address, ("js",), targets=targets, has_static_twin=declaration.has_static_twin)
    label = re.sub(r"[^\w.-]", "_", ".".join(path))  # the same under every router
    file_name = posixpath.basename(page_of(address).rstrip("/"))
    return Symbol((label,), kind, address, title=declaration.name, spare_name=re.sub(r"\.\w+$", "", file_name))


def _scope_of(lender: Lender) -> Path:
    if lender.is_typeof:
        return lender.path
    return (*lender.path, INSTANCE)


def _re_exported(declarations: list[Declaration], report: Report) -> Iterator[Declaration]:
    """What each re-export exports, under the re-export's name. One name may be a type and a value."""
    by_path: dict[Path, list[Declaration]] = {}
    for declaration in declarations:
        if declaration.kind not in (Kind.RE_EXPORT, Kind.PAGE):
            by_path.setdefault(declaration.path, []).append(declaration)
    for re_export in of_kind(declarations, Kind.RE_EXPORT):
        if re_export.target not in by_path:
            report.skip("a re-export whose target is not shown; add the site or the --json output as a source")
        for original in by_path.get(re_export.target, ()):
            yield original._replace(path=re_export.path, target=re_export.target)


def _without_modules(declarations: list[Declaration]) -> Iterator[Declaration]:
    """Each name without its module, and without its entry point in a package, where only one thing has that name."""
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
                yield claimant._replace(path=short)


def _short_paths(path: Path, modules: set[Path]) -> list[Path]:
    depth = 0
    while depth < len(path) and path[: depth + 1] in modules:
        depth += 1
    inside = path[depth:]
    if not depth or not inside:
        return []
    return [inside, (path[0], *inside)]
