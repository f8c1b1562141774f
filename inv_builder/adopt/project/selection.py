"""Which of the given files are the documents of a Sphinx project."""

import os
import posixpath
import re
from collections.abc import Container, Iterable, Iterator
from enum import StrEnum
from functools import cached_property
from pathlib import Path

from sphinx.util.matching import get_matching_files, patfilter

from inv_builder.adopt.project.documents import DocumentFile, load
from inv_builder.adopt.project.settings import Settings
from inv_builder.core.errors import InvBuilderError

_USUAL_SUFFIXES = (".rst", ".md")
_OTHER_SUFFIXES = (".txt", ".inc", ".rest")  # of a file that counts as a document when the user names it
_NOT_THE_AUTHORS = (".*", "_build", "node_modules", "site-packages")
_DIRECTIVE = r"(?:\.\. ++{0}::|[`:]{{3}}\{{{0}\}})"
_OPTIONS = r"(?P<options>(?:[ \t]*+:.*+\n?)*)"
_INCLUDE = re.compile(_DIRECTIVE.format("(?:literal)?include") + rf" *+(?P<path>\S.*+)\n?{_OPTIONS}")
_DOWNLOAD = re.compile(r"(?::download:|\{download\})`(?:[^`<]*+<)?(?P<path>[^`>]++)")
_AS_IT_STANDS = re.compile(r":(?:literal|code|start-line|end-line):|http|`")  # a link that is replaced may lose lines
_TOCTREE = re.compile(r"\.\. ++toctree::.*+\n(?:[ \t].*+\n?|\r?\n)*|[`:]{3}\{toctree\}(?s:.*?)[`:]{3}")
_TOCTREE_ENTRY = re.compile(r"^[ \t]*+(?:.*<)?(?P<name>[^:<>\s][^<>\r\n]*+)>?", re.MULTILINE)


class Reason(StrEnum):
    """Why a file stays as it is, in the words of the summary."""

    EXCLUDED = "conf.py excludes it from the documents"
    INCLUDED = "it is outside the project, and may also be shown where roles are unknown; give its own path to take it"
    MARKDOWN = "conf.py does not make it a document; Markdown needs myst_parser among the extensions"
    NOT_LISTED = "no toctree lists it, and conf.py may exclude it; give the file's own path to take it"
    OUTSIDE = "it is a symbolic link to a file that is no document of the project"
    SHOWN = "a document shows its source, or takes lines from it by their place"
    SUFFIX = "conf.py does not make files with its suffix documents"


class SphinxProject:
    """One Sphinx project, or the given files that belong to none."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.settings = Settings(folder)
        self.taken: list[DocumentFile] = []
        self.left: list[tuple[DocumentFile, Reason]] = []
        self._loaded: dict[Path, DocumentFile] = {}  # by their real paths

    def consider(self, path: Path, is_named: bool) -> None:
        """Take a file, or leave it with a reason. ``is_named`` says that the user gave the file and not its folder."""
        document = self._load(path)._replace(path=path)
        if reason := self._reason_to_leave(path, is_named):
            self.left.append((document, reason))
        else:
            self.taken.append(document)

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
        """Tell whether a file has a suffix that documents usually have, or have in this project."""
        return path.suffix.lower() in _USUAL_SUFFIXES or bool(self._suffix_of(path.name))

    def folder_of_page(self, document: DocumentFile) -> str | None:
        """Return the folder of a document's page in Sphinx's output, if it has one."""
        name = self._names.get(_place_of(document.path))
        return None if name is None else posixpath.dirname(name)

    @property
    def documents(self) -> list[DocumentFile]:
        """All that the project builds, with the files that those include."""
        if self.folder is None:
            return self.taken
        return [self._load(path) for path in (*self._names, *self.included)]

    @cached_property
    def included(self) -> dict[Path, list[DocumentFile]]:
        """The documents that include each file, by its real path."""
        included: dict[Path, list[DocumentFile]] = {}
        pending = list(map(self._load, self._names))
        for document in pending:
            for include in _INCLUDE.finditer(document.text):
                path = self._path_at(include["path"], document)
                if "literalinclude" in include[0] or not os.path.isfile(path):
                    continue
                if path not in included:
                    included[path] = []
                    pending.append(self._load(path))
                included[path].append(document)
        return included

    @cached_property
    def _shown(self) -> set[Path]:
        """The real paths of the files whose source a document shows, or offers for download."""
        if self.folder is None:
            return set()
        shown = set()
        for document in self.documents:
            for include in _INCLUDE.finditer(document.text):
                if "literalinclude" in include[0] or _AS_IT_STANDS.search(include["options"]):
                    shown.add(self._path_at(include["path"], document))
            for download in _DOWNLOAD.finditer(document.text):
                shown.add(self._path_at(download["path"], document))
        return shown

    def _path_at(self, written: str, document: DocumentFile) -> Path:
        """Return the real path of a file that a document names."""
        start = document.path.parent
        if self.folder and written.startswith("/"):
            start = self.folder
        relative = written.strip().lstrip("/").replace("\0", "")
        return Path(os.path.realpath(start / relative))

    @cached_property
    def _names(self) -> dict[Path, str]:
        """The name of each document in Sphinx, by its place."""
        if self.folder is None:
            return {}
        excluded = self.settings.excluded
        for name in _NOT_THE_AUTHORS:
            excluded += [name, f"**/{name}"]
        top = _place_of(self.folder / "conf.py").parent
        names = {}
        for file in get_matching_files(self.folder, self.settings.included, excluded):
            suffix = self._suffix_of(file)
            if suffix and (top / file).is_file():
                names[top / file] = file.removesuffix(suffix)
        return names

    @cached_property
    def _own_files(self) -> set[Path]:
        """The real paths of the documents that no symbolic link leads to."""
        top = (self.folder or Path()).resolve()
        own = set()
        for path, name in self._names.items():
            real = path.resolve()
            if real == top / posixpath.dirname(name) / path.name:
                own.add(real)
        return own

    @cached_property
    def _listed(self) -> set[Path]:
        """The places of the documents that the root document's toctrees lead to."""
        by_name = {name: path for path, name in self._names.items()}
        if self.settings.root_document not in by_name:
            return set()
        pending = [self.settings.root_document]
        listed = set(pending)
        for name in pending:
            document = self._load(by_name[name])
            for entry in _toctree_entries(document.text):
                pattern = self._full_name(entry, listed_in=name)
                found = {pattern} if pattern in by_name else set(patfilter(by_name, pattern))
                pending += found - listed
                listed |= found
        return {by_name[name] for name in listed}

    def _full_name(self, entry: str, listed_in: str) -> str:
        """Return the name in Sphinx, or the pattern of names, that an entry of a document's toctree stands for."""
        path = posixpath.join("/", posixpath.dirname(listed_in), entry)
        name = posixpath.normpath(path).lstrip("/")
        return name.removesuffix(self._suffix_of(name))

    @cached_property
    def _suffixes(self) -> dict[str, bool]:
        return self.settings.suffixes

    def _suffix_of(self, name: str) -> str:
        return next((suffix for suffix in self._suffixes if name.endswith(suffix)), "")

    def _load(self, path: Path) -> DocumentFile:
        real = path.resolve()
        if real not in self._loaded:
            is_markdown = path.suffix.lower() == ".md"
            is_myst = self._suffixes.get(self._suffix_of(path.name), is_markdown)
            self._loaded[real] = load(path, is_myst, self.settings.encoding)
        return self._loaded[real]


def _place_of(path: Path) -> Path:
    """Return a file's absolute path, with its symbolic links as they are."""
    return Path(os.path.abspath(path))


def _toctree_entries(text: str) -> Iterator[str]:
    for toctree in _TOCTREE.findall(text):
        _, _, content = toctree.partition("\n")
        for entry in _TOCTREE_ENTRY.finditer(content):
            yield entry["name"].strip()


def projects_at(given: Iterable[str]) -> list[SphinxProject]:
    """Return the projects of the documents at these paths. A file counts once, even if it has a second name."""
    projects = _Projects()
    files: dict[Path, tuple[Path, bool]] = {}  # by their real paths, each with whether the user has named it
    for path in map(Path, given):
        found = projects.documents_at(path)
        for file in sorted(found, key=Path.is_symlink):
            files.setdefault(file.resolve(), (file, file == path))
    for file, is_named in files.values():
        projects.of(file).consider(file, is_named)
    for project in projects.by_folder.values():
        project.leave_outside_parts(files)
    return [project for project in projects.by_folder.values() if project.taken or project.left]


class _Projects:
    """The projects that the given files belong to, each made once."""

    def __init__(self) -> None:
        self.by_folder: dict[Path | None, SphinxProject] = {}
        self._conf_folders: dict[Path, Path | None] = {}  # by the folder of a file

    def of(self, file: Path) -> SphinxProject:
        """Return the project of the nearest conf.py above a file."""
        if file.parent not in self._conf_folders:
            self._conf_folders[file.parent] = _conf_folder_above(file)
        folder = self._conf_folders[file.parent]
        place = _place_of(folder) if folder else None
        if place not in self.by_folder:
            self.by_folder[place] = SphinxProject(folder)
        return self.by_folder[place]

    def documents_at(self, path: Path) -> list[Path]:
        """Return the files that may be documents at a path that the user gave. It is an error if there is none."""
        files = _files_at(path)
        if files == [path]:
            if self.of(path).may_be_document(path) or path.suffix in _OTHER_SUFFIXES:
                return files
            raise InvBuilderError(f"{path}: not reStructuredText or Markdown. Give .rst or .md files, or their folder.")
        documents = [file for file in files if self.of(file).may_be_document(file)]
        if not documents:
            raise InvBuilderError(f"{path}: holds no .rst or .md file. Give the folder of your documents.")
        return documents


def _conf_folder_above(file: Path) -> Path | None:
    """Return the nearest folder with a conf.py. It is spelled as the user did where that is possible, for messages."""
    above = list(_place_of(file).parents)
    if ".." not in file.parts:
        above = [*file.parents, *above]
    for folder in above:
        if (folder / "conf.py").is_file():
            return folder
    return None


def _is_the_authors(folder_name: str) -> bool:
    return not folder_name.startswith(".") and folder_name not in _NOT_THE_AUTHORS


def _files_at(path: Path) -> list[Path]:
    if not path.exists():
        raise InvBuilderError(f"{path}: no such file or folder. Give your documents after the source.")
    if not path.is_dir():
        return [path]
    files: list[Path] = []
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = sorted(filter(_is_the_authors, subfolders))
        for name in sorted(names):
            if not name.startswith("."):
                files.append(Path(folder, name))
    # A README beside the project is shown by a host that knows no roles.
    tops = [file.parent for file in files if file.name == "conf.py"] or [path]
    inside = [file for file in files if any(map(file.is_relative_to, tops))]
    return list(filter(Path.is_file, inside))
