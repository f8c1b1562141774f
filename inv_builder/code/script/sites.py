"""What the sites have under the names that TypeScript or JavaScript code uses."""

import re
from collections.abc import Callable
from itertools import count
from urllib.parse import urljoin

from inv_builder.code.evaluation import NOTHING, Meaning
from inv_builder.code.program import Linked, Usage
from inv_builder.code.script import types
from inv_builder.core.addresses import anchor_of, file_of, page_of
from inv_builder.core.model import NamePath, Row
from inv_builder.inventory import private
from inv_builder.lookup.choice import Answer, Candidate, choose, distinct
from inv_builder.lookup.descriptions import typescript_kind_of
from inv_builder.lookup.finder import Finder, Reach
from inv_builder.lookup.names.built_ins import JAVASCRIPT
from inv_builder.lookup.names.javascript import DEFAULT
from inv_builder.lookup.names.query import Query, path_of
from inv_builder.lookup.names.roles import ANY, Role
from inv_builder.lookup.names.scopes import JAVASCRIPT_MEMBERS, Scopes
from inv_builder.lookup.names.terms import UNKNOWN, Term
from inv_builder.spelling.names import INSTANCE

_VALUES = Role((("js:data", "js:function", *sorted(JAVASCRIPT_MEMBERS)), ("js:class",), ("js:module",)), ("js",))
_ROLES = {
    Usage.TYPE: Role((("js:class",), ("js:attribute",)), ("js",)),  # an enum's member is a type too
    Usage.CALL: _VALUES._replace(tiers=_VALUES.tiers[:-1]),
    Usage.VALUE: _VALUES,
    Usage.SCOPE: _VALUES,
    Usage.ANY: ANY._replace(families=("js",)),
}
_LINKED = re.compile(r"(?:[\w$]++(?:«[^»]*+»)?\.)*(?P<word>[\w$]++)«(?P<link>[^»]*+)»")
_GLOBAL = re.compile(r"[A-Z][a-z\d]++[A-Z]\w*+")  # SpreadsheetApp. Any plainer word is too often the author's.

TypeReader = Callable[[str, dict[str, Linked], Row | None], Term]


class ScriptSites:
    """Looks up one name at a time."""

    def __init__(self, finder: Finder, read_type: TypeReader) -> None:
        """``read_type`` takes the text of a type, the linked words in it, and the row that it belongs to."""
        self._finder = finder
        self._facts = finder.index.facts
        self._read_type = read_type
        self._generics: dict[str, Term] = {}  # by an address, or by the name of a built-in type

    def _scopes_at(self, address: str) -> Scopes:
        site = self._facts.site_at(address)
        return next(scopes for scopes in self._finder.index.scopes_of_javascript() if site in scopes.sites)

    # Names

    def package(self, name: str) -> Meaning:
        """Return the meaning of what a package is imported as."""
        return Meaning(type=Term(types.PACKAGE, path=(name,)), is_scope=True)

    def export(self, package: str, word: str, usage: Usage) -> Meaning:
        """Return one of a package's exports. Without a default one, a default import is the whole package."""
        if not self._finder.index.is_package(package):
            return NOTHING
        name = f"{package}.{word}"
        answer = self._finder.find(name, _ROLES[usage], reach=Reach.SCOPES)
        if answer:
            return self._meaning(answer, usage)
        if word == DEFAULT:
            return self.package(package)
        if self._finder.find(name, _ROLES[Usage.ANY], reach=Reach.SCOPES):
            return Meaning(cause=f"the site does not show {name} as the kind of thing that is needed here")
        return Meaning(lacking=name, cause=f"{package} has no documented export {word}")

    def global_named(self, word: str, usage: Usage) -> Meaning:
        """Return a variable or a namespace that code may use without an import."""
        if usage is not Usage.SCOPE or not _GLOBAL.fullmatch(word) or word in JAVASCRIPT:
            return NOTHING
        meaning = self._meaning(self._finder.find(word, _VALUES, reach=Reach.SCOPES), usage)
        return meaning if meaning.row and meaning.row.type in ("js:data", "js:module") else NOTHING

    def member(self, holder: Term, word: str, usage: Usage, is_instance: bool, is_lent: bool) -> Meaning | None:
        """Return what a name means in a documented thing, or None. ``is_lent`` allows a member of its type too."""
        scopes = self._scopes_at(holder.head)
        paths = scopes.walk(holder.path, (INSTANCE, word) if is_instance else (word,))
        if not is_lent:
            paths = [path for path in paths if holder.head in scopes.addresses_of([_owner_of(path)])]
        candidates = [Candidate(scopes, Query(path), path) for path in paths]
        answer = self._finder.with_conflicts(choose(candidates, _ROLES[usage]))
        return self._meaning(answer, usage) if answer else None

    def _meaning(self, answer: Answer, usage: Usage) -> Meaning:
        row = answer.row
        if row is None:
            names = " or ".join(each.name for each in answer.rows[:3])
            return Meaning(cause=f"it could be {names}" if names else "")
        named = Term(row.address, path=path_of(row.name, "js"))
        if row.type == "js:class" and usage is Usage.TYPE:
            return Meaning(row, named, is_type=True)
        is_only_a_type = "#" not in row.address and typescript_kind_of(row) in ("interface", "type")
        if row.type == "js:class" and usage in (Usage.CALL, Usage.VALUE) and is_only_a_type:
            return Meaning(cause=f"the site documents only the type {row.name}, and no value of that name")
        stated = UNKNOWN
        if row.type not in ("js:class", "js:module") and self._has_own_address(named):
            stated = self.generic(named).parts[0]
        return Meaning(row, Term(types.DECLARED, (named, stated)), is_scope=row.type == "js:module")

    def _has_own_address(self, named: Term) -> bool:
        """Tell whether a thing has an anchor. The field of an object type may only have the address of its owner."""
        return named.head not in self._scopes_at(named.head).addresses_of([_owner_of(named.path)])

    def is_class(self, named: Term) -> bool:
        """Tell whether a documented thing is a type, and no value of another kind."""
        rows = self._scopes_at(named.head).rows.get(named.path, ())
        return any(row.type == "js:class" and row.address == named.head for row in rows)

    def has_namesake(self, named: Term, word: str) -> bool:
        """Tell whether anything at all on a type's site has this name."""
        return word in self._scopes_at(named.head).by_last

    # Types

    def generic(self, named: Term) -> Term:
        """Return what a documented or built-in name stands for, as the result of a function of its type parameters."""
        if named.path:
            self._scopes_at(named.head).tried_names.add((*named.path, ""))  # only its page tells its type
        if named.head not in self._generics:
            self._generics[named.head] = self._read_generic(named)
        return self._generics[named.head]

    def _read_generic(self, named: Term) -> Term:
        stated = self._facts.at(named.head, private.TYPE) if named.path else []
        text = stated[0].display if stated else types.BUILT_IN.get(named.head, "")
        linked: dict[str, Linked] = {}
        numbers = count()

        def stand_in(name: re.Match[str]) -> str:
            word = f"${next(numbers)}"
            linked[word] = Linked(name["word"], name["link"])
            return word

        generic = self._read_type(_LINKED.sub(stand_in, text), linked, stated[0] if stated else None) if text else None
        return generic if generic and generic.head == types.FUNCTION else Term(types.FUNCTION, (UNKNOWN,))

    def linked(self, name: Linked, signature: Row) -> Term:
        """Return the type that a link in a signature leads to. Its address decides only between namesakes."""
        scopes = self._scopes_at(signature.address)
        paths = sorted(scopes.by_last.get(name.word, ()), key=len, reverse=True)
        rows = distinct(row for path in paths for row in scopes.rows.get(path, ()))
        rows = [row for row in rows if row.type not in JAVASCRIPT_MEMBERS]
        target = _place_of(urljoin(page_of(signature.address), name.link))
        if len(rows) > 1:
            rows = [row for row in rows if _place_of(row.address) == target]
        return Term(rows[0].address, path=path_of(rows[0].name, "js")) if rows else UNKNOWN


def _owner_of(member: NamePath) -> NamePath:
    return member[:-2] if member[-2:-1] == (INSTANCE,) else member[:-1]


def _place_of(address: str) -> tuple[str, str]:
    return file_of(address).removesuffix("/index.html").removesuffix(".html"), anchor_of(address)
