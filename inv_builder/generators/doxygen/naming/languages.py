"""Telling which language each thing is written in.

The file that declares a thing tells its language, where the site shows that file and it is no ``.h``. Otherwise this
goes by what only one language can have.
"""

import re
from itertools import filterfalse

from msgspec.structs import replace

from inv_builder.core.addresses import anchor_of, page_of
from inv_builder.core.model import ENUMERATORS, LABELS, RECORDS, Kind, NamePath, of_kind
from inv_builder.generators.doxygen.model import anchors, page_names
from inv_builder.generators.doxygen.model.mentions import FORTRAN, Mention
from inv_builder.generators.doxygen.naming.misreadings import is_macro_in_struct
from inv_builder.spelling.names import is_constructor, outer_scopes, with_outer_scopes
from inv_builder.spelling.parameters import normalise

_PYTHON_PARAMETERS = re.compile(
    r"""
      \( \s* (?:self|cls) \s* [,)]                   # (self, x)
    | (?: \( | .*, ) \s* \*\*? \s* (?:args|kw\w*) \s* [,)]  # (x, **kwargs)
    """,
    re.VERBOSE,
)
_NOT_PYTHON = {Kind.STRUCT, Kind.UNION, Kind.CONCEPT, Kind.ENUM, Kind.TYPEDEF, Kind.MACRO, Kind.FRIEND_FUNCTION}
_C_KINDS = {Kind.STRUCT, Kind.UNION, Kind.RECORD, Kind.ENUM, Kind.ENUMERATOR, Kind.VARIABLE, Kind.MEMBER, Kind.MACRO}
_CPP_FILES = (".hpp", ".hh", ".hxx", ".cpp", ".cc", ".cxx", ".cppm")
_PYTHON_FILES = (".py", ".pyi")
_FORTRAN_FILES = (".f", ".for", ".fpp", ".f77", ".f90", ".f95", ".f03", ".f08", ".f18", ".fypp")
_PROSE_FILES = (".md", ".dox", ".txt", ".markdown")


class Languages:
    """Tells the language of each mention of a site."""

    def __init__(self, mentions: list[Mention], stated: str | None) -> None:
        """``stated`` is the language that the user has given for the whole site, if any."""
        self._stated = stated
        files = of_kind(mentions, Kind.FILE)
        file_names = [file.name.lower() for file in files]
        file_names = [name for name in file_names if not name.endswith(_PROSE_FILES)]
        self._fortran = _fortran_names(mentions, files, file_names)

        self._fortran_modules = {each.name for each in of_kind(mentions, Kind.NAMESPACE)} & self._fortran
        self.generic_interfaces = _generic_interfaces(mentions, self._fortran)

        # Most things lie in a few namespaces that are plainly not Python's, and need no second look.
        namespaces = {namespace.name for namespace in of_kind(mentions, Kind.NAMESPACE) if not namespace.scope}
        self._cpp_namespaces = _cpp_namespaces(mentions, namespaces) | (namespaces & self._fortran)
        undecided = filterfalse(self._is_in_cpp_namespace, mentions)
        declarations = [mention for mention in undecided if mention.kind not in LABELS]

        self._python_in_cpp: set[str] = set()  # the addresses of Python's things in a namespace that C++ shares
        self._python_namespaces: set[NamePath] = set()
        for mention in _declared_in_python(mentions, files, self._cpp_namespaces - self._fortran):
            self._python_in_cpp.add(mention.address)
            self._python_namespaces.update(outer_scopes(mention.path))

        not_fortran = [mention for mention in declarations if mention.path[0] not in self._fortran]
        self._python_scopes = _python_scopes(not_fortran, file_names)
        c_or_cpp = [mention for mention in declarations if not self._is_python(mention.path)]

        has_cpp = bool(self._cpp_namespaces) or any(name.endswith(_CPP_FILES) for name in file_names)
        self._could_be_c, self._is_all_c = _share_of_c(c_or_cpp, files, has_cpp)

    def domains(self, mention: Mention) -> tuple[str, ...]:
        """Return the Sphinx domains in which a thing gets rows."""
        if self._stated:
            return (self._stated,)
        if self._is_in_cpp_namespace(mention):
            if mention.kind is Kind.NAMESPACE and mention.path in self._python_namespaces:
                return ("cpp", "py")
            return ("py",) if mention.address in self._python_in_cpp else ("cpp",)
        if self._is_python(mention.path):
            return ("py",)
        if (mention.path, mention.kind) not in self._could_be_c:
            return ("cpp",)
        if self._is_all_c:
            return ("c",)
        return ("cpp", "c")

    def ignores_case(self, mention: Mention) -> bool:
        """Tell whether this is one of Fortran's outermost names. C may have a typedef that is named like a module."""
        if mention.path[0] not in self._fortran:
            return False
        if mention.scope:
            return mention.path[0] not in self._fortran_modules  # which has no page, and so no row to say that
        return mention.kind is Kind.NAMESPACE or mention.name not in self._cpp_namespaces

    def _is_in_cpp_namespace(self, mention: Mention) -> bool:
        if mention.path[0] not in self._cpp_namespaces:
            return False
        return len(mention.path) > 1 or mention.kind is Kind.NAMESPACE

    def _is_python(self, path: NamePath) -> bool:
        if not self._python_scopes:
            return False
        return not self._python_scopes.isdisjoint(with_outer_scopes(path))


def _share_of_c(
    mentions: list[Mention], files: list[Mention], has_cpp: bool
) -> tuple[set[tuple[NamePath, Kind]], bool]:
    """Return those of these things that could be C, and whether the site is in C throughout."""
    macros = set(filter(is_macro_in_struct, of_kind(mentions, Kind.FUNCTION)))  # which pass for methods
    if macros:
        mentions = [mention for mention in mentions if mention not in macros]
    could_be_c = _could_be_c(_as_declared(mentions, has_cpp), files)

    def is_plain_c(mention: Mention) -> bool:
        return (mention.path, mention.kind) in could_be_c and not mention.bases

    is_all_c = not has_cpp and all(map(is_plain_c, mentions))
    c_structs = {path for path, kind in could_be_c if kind in RECORDS}
    for macro in macros:
        if macro.scope in c_structs:
            could_be_c.add((macro.path, macro.kind))
    return could_be_c, is_all_c


def _fortran_names(mentions: list[Mention], files: list[Mention], file_names: list[str]) -> set[str]:
    """Return the outermost names of what a Fortran file lists, and of what is declared in Fortran's words."""
    if file_names and all(name.endswith(_FORTRAN_FILES) for name in file_names):
        return {mention.path[0] for mention in mentions if mention.kind not in LABELS}
    names = {mention.path[0] for mention in mentions if mention.language == FORTRAN}
    # A file repeats a module's member with the same anchor, on its own page.
    listed = set(map(_anchor_or_page, _listed_by(files, _FORTRAN_FILES)))
    if listed:
        for mention in mentions:
            if _anchor_or_page(mention.address) in listed:
                names.add(mention.path[0])
    return names


def _generic_interfaces(mentions: list[Mention], fortran: set[str]) -> list[Mention]:
    """Return Fortran's generic interfaces as the functions that they are called as. Doxygen shows classes."""
    functions = []
    for record in of_kind(mentions, *RECORDS) if fortran else ():
        if record.path[0] in fortran and page_names.stem_of(record.address).startswith("interface"):
            functions.append(Mention(record.path, Kind.FUNCTION, record.address, is_second_name=True))
    return functions


def _declared_in_python(mentions: list[Mention], files: list[Mention], namespaces: set[str]) -> list[Mention]:
    """Return what Python's files declare in these namespaces, as the pages of those files or of their classes show."""
    listed = set(map(_anchor_or_page, _listed_by(files, _PYTHON_FILES)))
    records = [each for each in of_kind(mentions, *RECORDS) if each.language == "py" or each.address in listed]
    if not listed and not records:
        return []
    classes = {record.path for record in records}
    modules = {each.path for each in of_kind(mentions, Kind.NAMESPACE)}
    found = []
    for mention in mentions:
        if mention.path[0] not in namespaces or mention.kind is Kind.NAMESPACE or _cannot_be_python(mention):
            continue
        is_function = mention.language == "py" and mention.scope in modules
        is_in_class = not classes.isdisjoint(with_outer_scopes(mention.path))
        if is_function or is_in_class or _anchor_or_page(mention.address) in listed:
            found.append(mention)
    return found


def _anchor_or_page(address: str) -> str:
    return anchor_of(address) or address


def _listed_by(files: list[Mention], extensions: tuple[str, ...]) -> set[str]:
    """Return the addresses of what the files with one of these extensions declare."""
    addresses: set[str] = set()
    for file in files:
        if file.name.lower().endswith(extensions):
            addresses.update(file.members)
    return addresses


def _as_declared(mentions: list[Mention], has_cpp: bool) -> list[Mention]:
    """Take away what Doxygen's commands add to C: a related function in its struct, a base, or a type as a member."""
    declared = [mention for mention in mentions if not mention.outside or mention.kind is Kind.FRIEND_FUNCTION]
    if has_cpp or of_kind(mentions, Kind.CLASS, Kind.NAMESPACE):
        return declared
    plain = []
    for mention in declared:
        is_member_type = mention.scope and mention.kind is Kind.TYPEDEF
        if not is_member_type:
            plain.append(replace(mention, bases=()))
    return plain


def _cpp_namespaces(mentions: list[Mention], outermost: set[str]) -> set[str]:
    """Return the outermost namespaces that hold something that Python lacks, and nothing of Python's."""
    with_cpp = {mention.path[0] for mention in of_kind(mentions, *_NOT_PYTHON)}
    with_python = {mention.path[0] for mention in mentions if mention.path[-1] == "__init__"}
    return (outermost & with_cpp) - with_python


def _python_scopes(mentions: list[Mention], files: list[str]) -> set[NamePath]:
    """Return the outermost scopes that are Python's throughout, and the Python classes in a scope that C++ shares."""
    modules = {name.rpartition(".")[0] for name in files if name.endswith(_PYTHON_FILES)}
    if not modules and not _has_signs_of_python(mentions):
        return set()
    is_all_python = bool(files) and all(name.endswith(_PYTHON_FILES) for name in files)
    with_python: set[NamePath] = set()
    with_cpp: set[NamePath] = set()
    with_methods: set[NamePath] = set()
    for mention in mentions:
        outermost = mention.path[:1]
        if _cannot_be_python(mention):
            with_cpp.add(outermost)
        elif _is_python_method(mention):
            with_python.add(outermost)
            with_methods.add(mention.scope)
        elif is_all_python or _is_in_python_module(mention, modules):
            with_python.add(outermost)
    classes = {mention.path for mention in of_kind(mentions, *RECORDS)}
    return (with_python - with_cpp) | (with_methods & classes)


def _has_signs_of_python(mentions: list[Mention]) -> bool:
    """Tell whether anything may be Python. Most sites have none, and this is much quicker than weighing each thing."""
    if any(mention.language == "py" or mention.path[-1] == "__init__" for mention in mentions):
        return True
    parameter_lists = {mention.parameters or "" for mention in mentions}
    return any(map(_PYTHON_PARAMETERS.match, parameter_lists))


def _cannot_be_python(mention: Mention) -> bool:
    if mention.kind in _NOT_PYTHON or mention.kind in ENUMERATORS:
        return True
    is_typed = _takes_a_reference(mention) or (mention.parameters or "").endswith("const")
    return is_typed or bool(mention.template) or mention.name.startswith("~")


def _takes_a_reference(function: Mention) -> bool:
    return "&" in (function.parameters or "")


def _is_python_method(mention: Mention) -> bool:
    if not mention.scope:
        return False
    return mention.name == "__init__" or bool(_PYTHON_PARAMETERS.match(mention.parameters or ""))


def _is_in_python_module(mention: Mention, modules: set[str]) -> bool:
    if mention.kind is Kind.NAMESPACE and mention.name.lower() in modules:
        return True
    return mention.language == "py" and bool(mention.scope) and not is_constructor(mention.path)


def _could_be_c(mentions: list[Mention], files: list[Mention]) -> set[tuple[NamePath, Kind]]:
    """Return what could be C: global functions without overloads, variables, typedefs, enums, and structs of data."""
    c_files = [file for file in files if file.name.endswith(".c")]  # and not .C, which is C++
    only_cpp = _names_that_need_cpp(mentions, has_c_files=bool(c_files))
    in_c_files = _listed_by(c_files, (".c",))
    for mention in of_kind(mentions, *_C_KINDS, Kind.FUNCTION):
        if mention.address in in_c_files and not mention.scope:
            only_cpp.discard(mention.name)
    types = {mention.path for mention in of_kind(mentions, *RECORDS, Kind.ENUM)}
    could_be = {(macro.path, macro.kind) for macro in of_kind(mentions, Kind.MACRO)}
    for mention in mentions:
        outermost = mention.path[0]
        if outermost in only_cpp or not outermost.isidentifier():
            continue
        if not mention.scope or (outermost,) in types:
            could_be.add((mention.path, mention.kind))
    return could_be


def _names_that_need_cpp(mentions: list[Mention], has_c_files: bool) -> set[str]:
    """Return the global names that are, or hold, something that C lacks."""
    names = set()
    functions: dict[str, list[Mention]] = {}
    for mention in mentions:
        is_global = len(mention.path) == 1
        if is_global and mention.kind is Kind.FUNCTION:
            functions.setdefault(mention.name, []).append(mention)
        elif is_global and mention.kind is Kind.TYPEDEF:
            continue
        elif mention.kind not in _C_KINDS or mention.bases or not _has_plain_name(mention):
            names.add(mention.path[0])
    for name, namesakes in functions.items():
        if any(map(_takes_a_reference, namesakes)) or _are_overloads(namesakes, has_c_files):
            names.add(name)
    return names


def _has_plain_name(mention: Mention) -> bool:
    return all(map(str.isidentifier, mention.path))


def _are_overloads(namesakes: list[Mention], has_c_files: bool) -> bool:
    """Tell C++ overloads from C's namesakes: a declaration and its definition, or static functions of several files."""
    if len(namesakes) == 1:
        return False
    if not has_c_files:
        return len(set(map(_signature, namesakes))) > 1
    by_file: dict[str, set[str]] = {}
    for function in namesakes:
        if not anchors.is_grouped(anchor_of(function.address)):  # a group gathers several files
            by_file.setdefault(page_of(function.address), set()).add(_signature(function))
    return any(len(signatures) > 1 for signatures in by_file.values())


def _signature(function: Mention) -> str:
    if function.parameters:
        return normalise(function.parameters)
    return anchors.hash_of(function.address)
