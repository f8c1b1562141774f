"""What the rest of a Sphinx project means for a role in one of its documents."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from inv_builder.adopt import configuration, documents, rst
from inv_builder.adopt.documents import Document
from inv_builder.adopt.reading import Reading
from inv_builder.core import model
from inv_builder.core.model import Row
from inv_builder.lookup.names.roles import FAMILIES

_DECLARATION = re.compile(
    r"""
    (?: \.\.[ ]++ | [`:]{3}\{ )
    (?P<directive> (?:c|cpp|js|py):[\w-]++ | (?:auto|doxygen)\w++
      | attribute | class | currentmodule | data | exception | function | method | module | namespace | type )
    (?: :: | \} ) (?P<signature>[^(\n]*+)
    """,
    re.VERBOSE,
)
_OPENS_SCOPE = re.compile(r"namespace|module")
_NAME = re.compile(r"[\w$]++(?:(?:::|\.)[\w$]++)*")
_WORD = re.compile(r"[\w$]++")
_INCLUDE = re.compile(r"\.\. ++include:: *+(?P<path>\S++)")


class Project:
    def __init__(self, folder: Path | None, given: list[Document], roots: list[str], default_entry: str) -> None:
        """``folder`` holds its conf.py. Without one, the documents that were given are all that is known of it."""
        self.folder = folder
        self._given = given
        self.settings = configuration.read(folder, roots) if folder else configuration.Configuration()
        self.entry = self.settings.entry or default_entry

    def prefix_for(self, row: Row) -> str:
        """Return the prefix that a role needs if Sphinx would find a namesake in the project or another inventory
        first.
        """
        words = _WORD.findall(row.name.partition("(")[0])
        is_qualified = row.domain in FAMILIES and len(words) > 1
        if self.settings.has_other_names and (not is_qualified or row.domain == "py"):
            return f"external+{self.entry}"
        if row.domain not in FAMILIES or self._declared_words.intersection(words[:1]):
            return "external"
        return ""

    @cached_property
    def _documents(self) -> list[Document]:
        if self.folder is None:
            return self._given
        return [documents.load(path) for path in documents.files_below(self.folder) if documents.is_document(path)]

    @cached_property
    def _declared_words(self) -> set[str]:
        words: set[str] = set()
        for document in self._documents:
            for declaration in _DECLARATION.finditer(document.text):
                names = _NAME.findall(declaration["signature"])
                words.update(_WORD.findall(names[-1]) if names else ())
                words.update(name for name in names if name.isidentifier())
        return words

    @cached_property
    def names_used_across_files(self) -> set[str]:
        """The names that other files may refer to, because an included file shares its names with the one that includes
        it.
        """
        names: set[str] = set()
        for document in {each.path: each for each in self._joined_documents()}.values():
            reading = Reading()
            rst.read(document.text, reading)
            names |= reading.names_used - reading.names_defined
        return names

    def _joined_documents(self) -> Iterator[Document]:
        for document in self._documents:
            for include in _INCLUDE.finditer(document.text):
                start = self.folder if self.folder and include["path"].startswith("/") else document.path.parent
                included = start / include["path"].lstrip("/")
                yield document
                if included.is_file():
                    yield documents.load(included)


def scopes_in(text: str) -> set[model.Path]:
    """Return the scopes that a reference in this document may stand in."""
    scopes = set()
    enclosing: model.Path = ()
    for declaration in _DECLARATION.finditer(text):
        for name in _NAME.findall(declaration["signature"]):
            path = tuple(_WORD.findall(name))
            scopes |= {path, enclosing + path}
            if _OPENS_SCOPE.search(declaration["directive"]):
                enclosing = enclosing + path if declaration["directive"].endswith("push") else path
    return scopes
