"""Which language each symbol is written in. No index says, so this goes by what only one language can have."""

import re
from collections.abc import Callable

from inv_builder.addresses import page_of
from inv_builder.model import ENUMERATORS, LABELS, RECORDS, Kind, Path, Symbol, of_kind
from inv_builder.parameters import normalise

Domains = Callable[[Symbol], tuple[str, ...]]

_PYTHON_PARAMETERS = re.compile(r"\(\s*(?:self|cls)\s*[,)]|(?:\(|.*,)\s*\*\*?\s*(?:args|kw\w*)\s*[,)]")
_NOT_PYTHON = {Kind.STRUCT, Kind.UNION, Kind.CONCEPT, Kind.ENUM, Kind.TYPEDEF, Kind.MACRO, Kind.FRIEND_FUNCTION}
_C_KINDS = {Kind.STRUCT, Kind.UNION, Kind.RECORD, Kind.ENUM, Kind.ENUMERATOR, Kind.VARIABLE, Kind.MEMBER, Kind.MACRO}
_CPP_FILES = (".hpp", ".hh", ".hxx", ".cpp", ".cc", ".cxx", ".cppm")
_PROSE_FILES = (".md", ".dox", ".txt", ".markdown")


def domains_of(symbols: list[Symbol], language: str | None) -> Domains:
    """A function from a symbol to the Sphinx domains that it gets rows in."""
    if language:
        return lambda symbol: (language,)
    files = [symbol.path[-1].lower() for symbol in of_kind(symbols, Kind.FILE)]
    # Most symbols lie in a few namespaces that are plainly C++'s, and need no second look.
    cpp = {symbol.path[0] for symbol in of_kind(symbols, Kind.NAMESPACE) if len(symbol.path) == 1}
    cpp &= {symbol.path[0] for symbol in of_kind(symbols, *_NOT_PYTHON)}
    cpp -= {symbol.path[0] for symbol in symbols if symbol.path[-1] == "__init__"}
    code = [symbol for symbol in symbols if symbol.path[0] not in cpp and symbol.kind not in LABELS]
    python = _python_scopes(code, [name for name in files if not name.endswith(_PROSE_FILES)])

    def is_python(path: Path) -> bool:
        return any(path[:depth] in python for depth in range(1, len(path) + 1))

    rest = [symbol for symbol in code if not is_python(symbol.path)] if python else code
    c = _could_be_c(rest, has_c_files=any(name.endswith(".c") for name in files))
    is_all_c = not cpp and all((s.path, s.kind) in c for s in rest) and not any(n.endswith(_CPP_FILES) for n in files)
    in_c = ("c",) if is_all_c else ("cpp", "c")

    def domains(symbol: Symbol) -> tuple[str, ...]:
        if symbol.path[0] in cpp:
            return ("cpp",)
        if python and is_python(symbol.path):
            return ("py",)
        return in_c if (symbol.path, symbol.kind) in c else ("cpp",)

    return domains


def _python_scopes(symbols: list[Symbol], files: list[str]) -> set[Path]:
    """Outermost scopes that are Python's throughout, and Python classes in a scope that C++ shares."""
    modules = {name.rpartition(".")[0] for name in files if name.endswith((".py", ".pyi"))}
    outermost: set[Path] = set()
    not_python: set[Path] = set()
    classes: set[Path] = set()
    for symbol in symbols:
        path, kind, parameters = symbol.path, symbol.kind, symbol.parameters or ""
        if kind in _NOT_PYTHON or kind in ENUMERATORS or path[-1][:1] == "~" or "&" in parameters:
            not_python.add(path[:1])
        elif len(path) > 1 and (path[-1] == "__init__" or _PYTHON_PARAMETERS.match(parameters)):
            outermost.add(path[:1])
            classes.add(path[:-1])
        elif (symbol.language == "py" and len(path) > 1) or (kind is Kind.NAMESPACE and path[-1].lower() in modules):
            outermost.add(path[:1])
    if files and all(name.endswith((".py", ".pyi")) for name in files):
        outermost = {symbol.path[:1] for symbol in symbols}
    return (outermost - not_python) | (classes & {symbol.path for symbol in symbols if symbol.kind in RECORDS})


def _could_be_c(symbols: list[Symbol], has_c_files: bool) -> set[tuple[Path, Kind]]:
    """Global functions without overloads, global variables, typedefs and enums, and structs that hold only data."""
    functions: dict[Path, list[Symbol]] = {}
    only_cpp: set[Path] = set()
    for symbol in symbols:
        path, kind = symbol.path, symbol.kind
        if len(path) == 1 and kind is Kind.FUNCTION:
            functions.setdefault(path, []).append(symbol)
        elif len(path) == 1 and kind is Kind.TYPEDEF:
            continue
        elif kind not in _C_KINDS or symbol.bases or not all(map(str.isidentifier, path)):
            only_cpp.add(path[:1])
    only_cpp |= {path for path, namesakes in functions.items() if _need_cpp(namesakes, has_c_files)}
    scopes = {symbol.path for symbol in of_kind(symbols, *RECORDS, Kind.ENUM)}
    plain = (s for s in symbols if s.path[:1] not in only_cpp and s.path[0].isidentifier())
    could_be = [symbol for symbol in plain if len(symbol.path) == 1 or symbol.path[:1] in scopes]
    return {(symbol.path, symbol.kind) for symbol in could_be + of_kind(symbols, Kind.MACRO)}


def _need_cpp(namesakes: list[Symbol], has_c_files: bool) -> bool:
    """C has namesakes too: a declaration beside its definition, and the static functions of several files."""
    if any("&" in (function.parameters or "") for function in namesakes):
        return True
    by_place: dict[str, set[str]] = {}
    for function in namesakes if len(namesakes) > 1 else ():
        page = page_of(function.address)
        place = page if has_c_files and "#g" not in function.address else ""  # a group gathers several files
        lists = by_place.setdefault(place, set())
        lists.add(normalise(function.parameters) if function.parameters else function.address[-32:])
    return any(len(lists) > 1 for place, lists in by_place.items() if place or not has_c_files)
