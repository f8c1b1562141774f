"""Collecting the project's own classes and aliases, so that a reference can lead through them into a library."""

import sys
from collections.abc import Iterator
from functools import cached_property

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from inv_builder.core.model import NamePath, flattened
from inv_builder.lookup.names.own_types import OwnTypes
from inv_builder.spelling.names import plain_type
from sphinx_ext._inv_builder import internals
from sphinx_ext._inv_builder.incremental.namesakes import Namesakes


class ProjectTypes:
    """The project's types. C and C++ keep bases in their domains, and Python's are noted while a document is read."""

    def __init__(self, app: Sphinx) -> None:
        self._app = app

    def connect(self) -> None:
        """Have the types noted while the documents are read."""
        self._app.connect("doctree-read", _note_python_bases)
        self._app.connect("env-purge-doc", _forget_document)
        self._app.connect("env-merge-info", _merge_documents)
        self._app.connect("env-updated", lambda app, env: self.forget())

    @cached_property
    def by_family(self) -> dict[str, OwnTypes]:
        """The project's types, for each family of languages in which it declares any."""
        env = self._app.env
        by_family = {}
        names, bases = _c_and_cpp(env)
        if names:
            by_family["cpp"] = OwnTypes(names, bases, first_base_wins=False)
        if bases := _python_bases(env):
            python_names = map(_python_path, internals.python_names(env))
            by_family["py"] = OwnTypes(python_names, bases, first_base_wins=True)
        return by_family

    @cached_property
    def c_and_cpp_words(self) -> set[str]:
        """Every word with which a name of the project's own C or C++ can start."""
        return internals.c_and_cpp_words(self._app.env)

    @cached_property
    def namesakes(self) -> Namesakes:
        """All names of the project and of intersphinx."""
        return Namesakes(self._app.env)

    def state(self) -> str:
        """Return a text that differs whenever a reference may lead through the project's types to something else."""
        return repr([(family, types.declared()) for family, types in self.by_family.items()])

    def state_of_bases(self) -> str:
        """Return a text that differs whenever a base has changed. Any reference may lead through that class."""
        classes = flattened(types.declared()[1] for types in self.by_family.values())
        return repr([(name, bases) for name, bases in classes if bases])

    def forget(self) -> None:
        """Have the types collected anew, because documents have been read."""
        for table in ("by_family", "c_and_cpp_words", "namesakes"):
            self.__dict__.pop(table, None)


def _c_and_cpp(env: BuildEnvironment) -> tuple[list[NamePath], dict[NamePath, list[str]]]:
    names = []
    bases: dict[NamePath, list[str]] = {}
    for path, written_types in internals.c_and_cpp_declarations(env):
        names.append(path)
        if written_types is not None:
            types = filter(None, map(plain_type, written_types))
            bases.setdefault(path, []).extend(map("::".join, types))
    return names, bases


def _python_bases(env: BuildEnvironment) -> dict[NamePath, list[str]]:
    by_document = internals.python_bases_by_document(env)
    bases = {}
    for document in sorted(by_document):
        for name, written in by_document[document].items():
            bases[_python_path(name)] = written
    return bases


def _python_path(name: str) -> NamePath:
    return tuple(name.split("."))


def _note_python_bases(app: Sphinx, document: nodes.document) -> None:
    """Note the bases of a document's classes. With ``-j``, only its own process has autodoc's imports."""
    bases = {}
    for signature in document.findall(addnodes.desc_signature):
        description = signature.parent
        is_type = description.get("objtype") in ("class", "exception", "type")
        if is_type and description.get("domain") == "py":
            module, name = internals.python_name_of(signature)
            written = _imported_bases(module, name) or list(_written_bases(signature))
            bases[f"{module}.{name}".removeprefix(".")] = written
    if bases:
        internals.python_bases_by_document(app.env)[app.env.docname] = bases


def _written_bases(signature: addnodes.desc_signature) -> Iterator[str]:
    """Yield the bases, which look like a class's parameters, or the one type that an alias stands for."""
    if signature.parent["objtype"] == "type":
        written = [signature.astext().partition("=")[2]]
    else:
        written = [parameter.astext() for parameter in signature.findall(addnodes.desc_parameter)]
    references = {node.astext(): node["reftarget"] for node in signature.findall(addnodes.pending_xref)}
    for text in map(str.strip, written):
        if all(map(str.isidentifier, text.split("."))):
            yield references.get(text, text)


def _imported_bases(module: str, name: str) -> list[str]:
    """Return a class that autodoc has imported, which may be an alias, and all its bases. Nothing is imported here."""
    found: object = sys.modules.get(module)
    for part in name.split("."):
        found = getattr(found, "__dict__", {}).get(part)
    if not isinstance(found, type):
        return []
    return [f"{base.__module__}.{base.__qualname__}" for base in found.__mro__[:-1]]


def _forget_document(app: Sphinx, env: BuildEnvironment, document: str) -> None:
    internals.python_bases_by_document(env).pop(document, None)


def _merge_documents(app: Sphinx, env: BuildEnvironment, documents: set[str], other: BuildEnvironment) -> None:
    ours = internals.python_bases_by_document(env)
    theirs = internals.python_bases_by_document(other)
    for name in theirs.keys() & set(documents):
        ours[name] = theirs[name]
