"""Looking up the names in a block of code. A name that could mean two things gets no link."""

import re
from collections.abc import Collection
from typing import NamedTuple

from inv_builder.core.model import Path, Row, flattened
from inv_builder.inventory import private
from inv_builder.lookup.choice import Candidate, choose, distinct
from inv_builder.lookup.finder import Finder, Reach
from inv_builder.lookup.names.built_ins import STANDARD_LIBRARY
from inv_builder.lookup.names.cpp import ARROW
from inv_builder.lookup.names.query import Query, path_of
from inv_builder.lookup.names.roles import ANY, CALLABLE, ROLES
from inv_builder.spelling.names import compact, primary_template
from sphinx_ext._inv_builder.code.calls import overload_for
from sphinx_ext._inv_builder.code.names import Argument, Name, Part, Usage

_CPP = ROLES["cpp:any"]
_JAVASCRIPT = ANY._replace(families=("js",))
_TYPES = {"cpp:class", "cpp:union", "cpp:enum", "cpp:type", "cpp:concept", "c:struct", "c:union", "c:enum", "c:type"}
_CONSTANTS = {"cpp:enumerator", "c:enumerator", "c:macro"}
# What a lone word can be, where nothing but its use in the code says so. A global variable is too often the author's.
_FITTING = {
    Usage.TYPE: _TYPES | {"c:macro"},
    Usage.CALL: _TYPES | CALLABLE,
    Usage.VALUE: _CONSTANTS,
    Usage.ANY: _TYPES | _CONSTANTS,
}
_VALUES = ("js:data", "js:attribute")  # whose members only their types give
_PLAIN_HEADER = re.compile(r"[a-z]++(?:\.\w++)?")  # string.h or common.h, which anyone may have


class Found(NamedTuple):
    """What a name in code links to, if anything."""

    row: Row | None = None
    unused_words: int = 0  # at the end of the name, which the link does not cover
    is_certain: bool = True  # else the row is one of several overloads that fit
    lacking: str = ""  # the full name, if it is in a site's scope and the site does not have it


def find(name: Name, family: str, finder: Finder, declared: Collection[Path] = ()) -> Found:
    """Look a name up. ``declared`` has the full names of the project's own C and C++."""
    if name.usage is Usage.FILE:
        return Found(_file(name.words, finder))
    if family == "js":
        return _find_imported(name, finder)
    return _CppLookup(finder, declared).find(name)


class _Meaning(NamedTuple):
    path: Path  # with its template arguments
    rows: list[Row]


class _CppLookup:
    def __init__(self, finder: Finder, declared: Collection[Path]) -> None:
        self._finder = finder
        self._declared = declared
        self._scopes = finder.index.cpp

    def find(self, name: Name) -> Found:
        """Return the longest start of a name that the sites have."""
        if name.owner:
            return self._as_link(name, self._member(name, name.owner))
        whole = self._meaning(name)
        if whole is None:
            return Found()
        if whole.rows:
            return self._as_link(name, whole.rows)
        for count in reversed(range(1, len(name.parts))):
            first_parts = name._replace(parts=name.parts[:count], usage=Usage.TYPE)
            start = self._meaning(first_parts)
            if start is None or len(start.rows) > 1:
                break
            if start.rows:
                return self._link_to_start(name, count, start)
        return Found()

    def _link_to_start(self, name: Name, count: int, start: _Meaning) -> Found:
        """Link the first parts of a name, and say what the site lacks if it should have the next one."""
        found = self._as_link(name._replace(argument_count=None), start.rows)
        lacking: Path = ()
        if self._is_whole(start.rows[0]):
            lacking = (*primary_template(start.path), name.words[count])
        return found._replace(unused_words=len(name.parts) - count, lacking="::".join(lacking))

    def _as_link(self, name: Name, rows: list[Row]) -> Found:
        if len(rows) != 1 or rows[0] in self._finder.index.facts.namespaces:
            return Found()
        overload = overload_for(name, rows[0], self._finder.index)
        return Found(overload.row, is_certain=overload.is_certain) if overload else Found()

    def _is_whole(self, scope: Row) -> bool:
        """Tell whether the sites should have all of a scope's members. Many add a few things to others' namespaces."""
        path = path_of(scope.name, "cpp")
        is_the_sites_own = self._scopes.is_class(path[:1]) or path[0] in self._scopes.main_namespaces
        if not is_the_sites_own:
            return False
        is_namespace = scope in self._finder.index.facts.namespaces
        return is_namespace or scope.type.endswith(":enum") or self._scopes.has_known_bases(path)

    def _meaning(self, name: Name) -> _Meaning | None:
        """Return what the sites have under a name. None means that the name is, or may be, somebody else's."""
        starts = self._starts(name)
        if any(self._is_the_projects(start, name.words) for start in starts):
            return None
        if name.words[0] not in self._scopes.by_last:  # which spares the author's own names a whole lookup
            self._scopes.trail.update((*start, *name.words) for start in starts)
            return _Meaning((), [])
        path = tuple(map(self._spelled, name.parts))
        may_be_member = False
        for class_name in name.classes:
            class_ = self._meaning(class_name._replace(usage=Usage.TYPE))
            if class_ is None or not class_.rows:
                may_be_member = True
            elif len(class_.rows) == 1:
                member = self._meaning_at(class_.path + path, name)
                if member.rows:
                    return None if self._is_friend(member.rows[0]) else member
        is_lone_word = len(path) == 1 and name.opened is not None
        meanings = []
        for start in starts:
            meaning = self._meaning_at(start + path, name)
            if not meaning.rows:
                continue
            if not is_lone_word or self._may_be_lone_word(meaning, name, may_be_member):
                meanings.append(meaning)
        if not meanings:
            return _Meaning((), [])
        rows = flattened(meaning.rows for meaning in meanings)
        return _Meaning(meanings[0].path, distinct(rows))

    def _is_the_projects(self, start: Path, words: Path) -> bool:
        """Tell whether the project itself declares a name, or one of the scopes that it is written with."""
        path = start
        for word in words:
            path += (word,)
            if path in self._declared:
                return True
        return False

    def _is_friend(self, member: Row) -> bool:
        return member.name in self._finder.index.facts.told(private.OUTSIDER)

    def _may_be_lone_word(self, meaning: _Meaning, name: Name, may_be_member: bool) -> bool:
        """Tell whether an unqualified word can be trusted to mean this."""
        if name.words[0] in STANDARD_LIBRARY and meaning.path[0] != "std":
            return False
        type_ = meaning.rows[0].type
        if may_be_member and type_ not in _FITTING[Usage.TYPE]:  # of a class that neither the code nor a site shows
            return False
        is_in_namespace = len(meaning.path) > 1 and name.usage in (Usage.VALUE, Usage.ANY)
        is_callable_object = len(meaning.path) > 1 and name.usage is Usage.CALL
        return is_in_namespace or is_callable_object or type_ in _FITTING[name.usage]

    def _starts(self, name: Name) -> list[Path]:
        """Return the scopes in which a name may start. An opened namespace may lie in one that was opened before."""
        starts: list[Path] = [()]
        if name.opened is not None:
            starts += self._finder.open_scopes
        for written in name.opened or ():
            known = flattened(self._scopes.walk(start, written) for start in starts)
            starts += [path for path in dict.fromkeys(known or [written]) if path not in starts]
        return starts

    def _meaning_at(self, path: Path, name: Name) -> _Meaning:
        """Return the rows under a full name. How the code uses it decides between a type and a function."""
        role = _CPP
        if name.usage is Usage.TYPE:
            role = _CPP.preferring(_TYPES)
        elif name.usage is Usage.CALL:
            role = _CPP.preferring(["c:function"])  # stat(), and not struct stat
        text = "::" + "::".join(path)
        answer = self._finder.find(text, role._replace(families=("cpp",)), reach=Reach.SCOPES)
        return _Meaning(path, [row for row in answer.rows if row.domain != "std"])

    def _spelled(self, part: Part) -> str:
        if part.arguments is None:
            return part.word
        return compact(f"{part.word}<{','.join(map(self._spelled_argument, part.arguments))}>")

    def _spelled_argument(self, argument: Argument) -> str:
        if argument.name is None:
            return argument.before
        meaning = self._meaning(argument.name._replace(usage=Usage.ANY))
        if meaning and len(meaning.rows) == 1:
            path = meaning.path
        else:
            path = tuple(map(self._spelled, argument.name.parts))
        return f"{argument.before} {'::'.join(path)} {argument.after}"

    def _member(self, name: Name, owner: Name) -> list[Row]:
        """Return the rows of a member that follows a variable."""
        if name.words[0] not in self._scopes.by_last:
            return []
        type_ = self._meaning(owner)
        if type_ is None or len(type_.rows) != 1:
            return []
        if type_.rows[0].type not in _TYPES:
            return []
        holder = (*type_.path, ARROW) if name.is_behind_pointer else type_.path
        way = holder + name.words
        paths = self._scopes.walk((), way)
        candidates = [Candidate(self._scopes, Query(way), path) for path in paths]
        answer = choose(candidates, _CPP)
        return [row for row in answer.rows if not self._is_friend(row)]


def _file(written: Path, finder: Finder) -> Row | None:
    """Return the page of the one file that an ``#include`` fits."""
    fitting = []
    for file in finder.index.files.get(written[-1], ()):
        known = tuple(file.display.split("/"))
        if known[-len(written) :] == written:
            is_plain = len(written) == 1 and _PLAIN_HEADER.fullmatch(written[0])
            fits = not is_plain or known[-2:-1] in ((), ("include",))
        elif written[-len(known) :] == known:  # a site may show less of the path than the code does
            shows_a_folder = len(known) > 1
            fits = shows_a_folder or written[:1] in finder.index.cpp.top
        else:
            fits = False
        if fits:
            fitting.append(Row(file.display, "std:label", file.address))
    return fitting[0] if len(fitting) == 1 else None


def _find_imported(name: Name, finder: Finder) -> Found:
    """Return the longest start of an imported name that the package's site has."""
    package, *words = name.words
    if not finder.index.is_package(package):
        return Found()
    found = Found()
    fewest = len(words) if name.owner else 1
    for count in range(fewest, len(words) + 1):
        text = ".".join([package, *words[:count]])
        answer = finder.find(text, _JAVASCRIPT, reach=Reach.SCOPES)
        rows = [row for row in answer.rows if row.domain == "js"]
        if not rows:
            is_export = found.row is None or found.row.type == "js:module"
            if is_export and not name.owner and words[0] != "default":
                return found._replace(lacking=text)
            break
        if len(rows) > 1:
            break
        found = Found(rows[0], unused_words=len(words) - count)
        if rows[0].type in _VALUES:
            break
    return found
