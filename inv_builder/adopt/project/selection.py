"""Which of the given files are the documents of a Sphinx project."""

import os
import posixpath
import re
from collections.abc import Container, Iterable, Iterator
from enum import StrEnum
from functools import cached_property
from pathlib import Path

from sphinx.util.matching import get_matching_files, patfilter

from inv_builder.adopt.project.documents import Document, load
from inv_builder.adopt.project.settings import Settings
from inv_builder.core.errors import InvBuilderError

_USUAL_SUFFIXES = (".rst", ".md")
_NOT_THE_AUTHORS = (".*", "_build", "node_modules", "site-packages")
_DIRECTIVE = r"(?:\.\. ++{0}::|[`:]{{3}}\{{{0}\}})"
_OPTIONS = r"(?P<options>(?:[ \t]*+:.*+\n?)*)"
_INCLUDE = re.compile(_DIRECTIVE.format("(?:literal)?include") + rf" *+(?P<path>\S.*+)\n?{_OPTIONS}")
_DOWNLOAD = re.compile(r"(?::download:|\{download\})`(?:[^`<]*+<)?(?P<path>[^`>]++)")
_AS_IT_STANDS = re.compile(r":(?:literal|code|start-line|end-line):|http|`")  # a link that is replaced may lose lines
_TOCTREE = re.compile(r"\.\. ++toctree::.*+\n(?:[ \t].*+\n?|\r?\n)*|[`:]{3}\{toctree\}(?s:.*?)[`:]{3}")
_TOCTREE_ENTRY = re.compile(r"^[ \t]*+(?:.*<)?(?P<name>[^:<>\s][^<>\r\n]*+)>?", re.MULTILINE)


class Reason(StrEnum):
    EXCLUDED = "conf.py excludes it from the documents"
    INCLUDED = "it is outside the project, and may also be shown where roles are unknown; give its own path to take it"
    MARKDOWN = "conf.py does not make it a document; Markdown needs myst_parser among the extensions"
    NOT_LISTED = "no toctree lists it, and conf.py may exclude it; give the file's own path to take it"
    OUTSIDE = "it is a symbolic link to a file that is no document of the project"
    SHOWN = "a document shows its source, or takes lines from it by their place"
    SUFFIX = "conf.py does not make files with its suffix documents"


class Project:
    """One Sphinx project, or the given files that belong to none."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.settings = Settings(folder)
        self.taken: list[Document] = []
        self.left: list[tuple[Document, Reason]] = []
        self._loaded: dict[Path, Document] = {}  # by their real paths

    def consider(self, path: Path, is_named: bool) -> None:
        """Take a file, or leave it with a reason. ``is_named`` says that the user gave the file and not its folder."""
        if reason := self._reason_to_leave(path, is_named):
            self.left.append((self._load(path)._replace(path=path), reason))
        else:
            self.taken.append(self._load(path)._replace(path=path))

    def leave_outside_parts(self, given: Container[Path]) -> None:
        """Leave the files outside the project that a taken document includes. ``given`` are the user's real paths."""
        if self.folder is None:
            return
        taken = {document.path.resolve() for document in self.taken}
        for path, including in self.included.items():
            if path in given or path.is_relative_to(self.folder.resolve()):
                continue
            if any(document.path.resolve() in taken for document in including):
                self.left.append((self._load(path), Reason.INCLUDED))

    def _reason_to_leave(self, path: Path, is_named: bool) -> Reason | None:
        real, place = path.resolve(), _place_of(path)
        if real in self._shown:
            return Reason.SHOWN
        if self.folder is None:
            return Reason.OUTSIDE if path.is_symlink() and not is_named else None
        is_part = real in self.included and real.is_relative_to(self.folder.resolve())
        if place not in self._names and not is_part:
            if self._suffix_of(path.name):
                return Reason.EXCLUDED
            return Reason.MARKDOWN if path.suffix == ".md" else Reason.SUFFIX
        if not is_part and real not in self._own_files:
            return Reason.OUTSIDE
        if not self.settings.knows_what_is_excluded and not is_named and not is_part and place not in self._listed:
            return Reason.NOT_LISTED
        return None

    def may_be_document(self, path: Path) -> bool:
        return path.suffix.lower() in _USUAL_SUFFIXES or bool(self._suffix_of(path.name))

    def folder_of_page(self, document: Document) -> str | None:
        """Return the folder of a document's page in Sphinx's output, if it has one."""
        name = self._names.get(_place_of(document.path))
        return None if name is None else posixpath.dirname(name)

    @property
    def documents(self) -> list[Document]:
        """All that the project builds, with the files that those include."""
        if self.folder is None:
            return self.taken
        return [self._load(path) for path in (*self._names, *self.included)]

    @cached_property
    def included(self) -> dict[Path, list[Document]]:
        """The documents that include each file, by its real path."""
        included: dict[Path, list[Document]] = {}
        pending = list(map(self._load, self._names))
        for document in pending:
            for include in _INCLUDE.finditer(document.text):
                path = self._path_at(include["path"], document)
                if "literalinclude" not in include[0] and os.path.isfile(path):
                    pending += [self._load(path)] * (path not in included)
                    included.setdefault(path, []).append(document)
        return included

    @cached_property
    def _shown(self) -> set[Path]:
        shown = set()
        for document in self.documents if self.folder else ():
            includes = _INCLUDE.finditer(document.text)
            verbatim = [
                each for each in includes if "literalinclude" in each[0] or _AS_IT_STANDS.search(each["options"])
            ]
            shown |= {self._path_at(each["path"], document) for each in (*verbatim, *_DOWNLOAD.finditer(document.text))}
        return shown

    def _path_at(self, written: str, document: Document) -> Path:
        start = self.folder if self.folder and written.startswith("/") else document.path.parent
        return Path(os.path.realpath(start / written.strip().lstrip("/").replace("\0", "")))

    @cached_property
    def _names(self) -> dict[Path, str]:
        """The name of each document in Sphinx, by its place."""
        if self.folder is None:
            return {}
        never = [pattern for name in _NOT_THE_AUTHORS for pattern in (name, f"**/{name}")]
        files = get_matching_files(self.folder, self.settings.included, [*self.settings.excluded, *never])
        top = _place_of(self.folder / "conf.py").parent
        names = {top / file: file.removesuffix(suffix) for file in files if (suffix := self._suffix_of(file))}
        return {path: name for path, name in names.items() if path.is_file()}

    @cached_property
    def _own_files(self) -> set[Path]:
        """The real paths of the documents that no symbolic link leads to."""
        top = (self.folder or Path()).resolve()
        return {
            real
            for path, name in self._names.items()
            if (real := path.resolve()) == top / posixpath.dirname(name) / path.name
        }

    @cached_property
    def _listed(self) -> set[Path]:
        """The places of the documents that the root document's toctrees lead to."""
        by_name = {name: path for path, name in self._names.items()}
        pending = [self.settings.root_document] * (self.settings.root_document in by_name)
        listed = set(pending)
        for name in pending:
            for entry in _toctree_entries(self._load(by_name[name]).text):
                pattern = posixpath.normpath(posixpath.join("/", posixpath.dirname(name), entry)).lstrip("/")
                pattern = pattern.removesuffix(self._suffix_of(pattern))
                found = {pattern} & by_name.keys() or set(patfilter(by_name, pattern))
                pending += found - listed
                listed |= found
        return {by_name[name] for name in listed}

    @cached_property
    def _suffixes(self) -> dict[str, bool]:
        return self.settings.suffixes

    def _suffix_of(self, name: str) -> str:
        return next((suffix for suffix in self._suffixes if name.endswith(suffix)), "")

    def _load(self, path: Path) -> Document:
        real = path.resolve()
        if real not in self._loaded:
            is_myst = self._suffixes.get(self._suffix_of(path.name), path.suffix.lower() == ".md")
            self._loaded[real] = load(path, is_myst, self.settings.encoding)
        return self._loaded[real]


def _place_of(path: Path) -> Path:
    """Return a file's absolute path, with its symbolic links as they are."""
    return Path(os.path.abspath(path))


def _toctree_entries(text: str) -> Iterator[str]:
    for toctree in _TOCTREE.findall(text):
        yield from (entry["name"].strip() for entry in _TOCTREE_ENTRY.finditer(toctree.partition("\n")[2]))


def projects_at(given: Iterable[str]) -> list[Project]:
    """Return the projects of the documents at these paths. A file counts once, even if it has a second name."""
    projects: dict[Path | None, Project] = {}
    folders: dict[Path, Path | None] = {}

    def project_of(file: Path) -> Project:
        if file.parent not in folders:
            above = (*file.parents, *_place_of(file).parents) if ".." not in file.parts else _place_of(file).parents
            folders[file.parent] = next((each for each in above if (each / "conf.py").is_file()), None)
        folder = folders[file.parent]
        key = folder and _place_of(folder)
        if key not in projects:
            projects[key] = Project(folder)
        return projects[key]

    files: dict[Path, tuple[Path, bool]] = {}
    for path in map(Path, given):
        found = [file for file in _files_at(path) if file == path or project_of(file).may_be_document(file)]
        if not found:
            raise InvBuilderError(f"{path}: holds no .rst or .md file. Give the folder of your documents.")
        if (
            found == [path]
            and not project_of(path).may_be_document(path)
            and path.suffix not in (".txt", ".inc", ".rest")
        ):
            raise InvBuilderError(f"{path}: not reStructuredText or Markdown. Give .rst or .md files, or their folder.")
        for file in sorted(found, key=Path.is_symlink):
            files.setdefault(file.resolve(), (file, file == path))
    for file, is_named in files.values():
        project_of(file).consider(file, is_named)
    for project in projects.values():
        project.leave_outside_parts(files)
    return [project for project in projects.values() if project.taken or project.left]


def _files_at(path: Path) -> list[Path]:
    if not path.exists():
        raise InvBuilderError(f"{path}: no such file or folder. Give your documents after the source.")
    if not path.is_dir():
        return [path]
    files: list[Path] = []
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith(".") and name not in _NOT_THE_AUTHORS)
        files += (Path(folder, name) for name in sorted(names) if not name.startswith("."))
    # A README beside the project is shown by a host that knows no roles.
    tops = [file.parent for file in files if file.name == "conf.py"] or [path]
    return [file for file in files if any(map(file.is_relative_to, tops)) and file.is_file()]
