"""Names in inline code. Authors write all sorts of things there, so in doubt there is no link."""

import builtins
import re
from collections.abc import Container, Iterable
from typing import NamedTuple

from inv_builder.code.evaluation import NOTHING, Meaning
from inv_builder.code.program import QuotedWord
from inv_builder.core.model import NamePath, Row
from inv_builder.lookup.causes import miss_of
from inv_builder.lookup.finder import Finder
from inv_builder.lookup.names.built_ins import JAVASCRIPT, STANDARD_LIBRARY
from inv_builder.lookup.names.query import path_of
from inv_builder.lookup.names.roles import ANY, FAMILIES, ROLES
from inv_builder.spelling.names import primary_template, without_parameters

_LONGEST = 200  # characters
_PART = r"[A-Za-z_$][\w$]*+(?:<[\w\s:,*&<>.-]*>)?"
_NAME = re.compile(rf"(?P<name>(?:::)?{_PART}(?:(?:::|[.#]){_PART})*)(?P<brackets>\([^()]*+\)(?: ?const)?)?")
_SEVERAL_WORDS = re.compile(r"[a-z\d][A-Z]|[^_]_+[^_]")
_FILE = re.compile(
    r".*\.(?:[ch](?:c|h|pp|xx)?|[cm]?[jt]sx?|cmake|conf|config|css|csv|dat|data|env|html|ini|json|lock|log|map|md|o|obj"
    r"|png|py|rst|sh|svg|toml|txt|wasm|xml|ya?ml)"
)
_PLAIN_WORDS = {"Debug", "Default", "Dockerfile", "False", "Makefile", "None", "Null", "Release", "True"}
_PLAIN_WORDS |= {*dir(builtins), *STANDARD_LIBRARY}
_TYPES = ("class", "concept", "enum", "struct", "type", "union")
_CPP = ROLES["cpp:any"]._replace(is_any=False)  # so that no label counts
_DOTTED = ANY._replace(families=("js", "py"), is_any=False)


class Span(NamedTuple):
    """Inline code that is one name."""

    families: tuple[str, ...]  # of the programs that it may belong to
    word: str = ""  # if it is a lone one
    has_brackets: bool = False


def span_of(text: str) -> Span | None:
    """Tell what sort of name inline code is. None means that it is no name, or may as well be something else."""
    parts = _NAME.fullmatch(text) if len(text) <= _LONGEST else None
    if parts is None:
        return None
    word, angle, _ = parts["name"].partition("<")
    outside_arguments = re.sub(r"<.*>", "", parts["name"])
    if "::" in outside_arguments:
        return None if "." in outside_arguments else Span(("cpp",))
    if outside_arguments != word:
        return None
    if "." in word or "#" in word:
        return None if _FILE.fullmatch(text) else Span(("js",))
    has_brackets = bool(parts["brackets"] or angle)
    is_plain = word in _PLAIN_WORDS or len(word) < 2 or (word.islower() and "_" not in word and not has_brackets)
    return None if is_plain else Span(("js", "cpp"), word, has_brackets)


class InlineNames:
    """Finds what inline code names."""

    def __init__(self, finder: Finder, own: Container[NamePath]) -> None:
        """``own`` has every ending of each name that the project declares."""
        self._finder = finder
        self._own = own

    def qualified(self, text: str) -> Meaning:
        """Return what a role would link to, unless the name may be the project's or start with a variable."""
        family = "cpp" if "::" in text else "js"
        path = primary_template(path_of(without_parameters(text).removeprefix("::"), family))
        if any(path[:length] in self._own for length in range(1, len(path) + 1)):
            return NOTHING
        if family == "js" and not self._may_start_a_name(path[0]):
            return NOTHING
        role = _CPP if family == "cpp" else _DOTTED
        answer = self._finder.find(text, role)
        if answer.row and answer.row not in self._finder.index.facts.namespaces:
            return Meaning(answer.row)
        miss = None if answer else miss_of(self._finder, text, role)
        if miss is None or not 0 < miss.found_parts < len(miss.written):
            return NOTHING
        word = miss.written[miss.found_parts]
        is_lacking = self._should_have_all(miss.family, miss.scope, word)
        name = ("::" if miss.family == "cpp" else ".").join((*primary_template(miss.scope), word))
        return Meaning(lacking=name if is_lacking else "", cause=miss.cause)

    def _may_start_a_name(self, word: str) -> bool:
        """Tell whether a word before a dot is a package, a module or a class, and not as likely a variable."""
        index = self._finder.index
        if word[:1].isupper():
            return word not in JAVASCRIPT
        return index.is_package(word) or index.scopes("py").has((word,))

    def _should_have_all(self, family: str, scope: NamePath, word: str) -> bool:
        index = self._finder.index
        if family == "cpp":
            return index.cpp.is_whole(primary_template(scope))
        return family == "js" and not any(word in scopes.by_last for scopes in index.scopes_of_javascript())

    def lone(self, quoted: QuotedWord, readings: Iterable[Meaning]) -> Meaning:
        """Return what a word would link to in a block, if it can hardly be anything else."""
        for meaning in readings:
            if meaning.row and (quoted.word,) not in self._own and self._is_unmistakable(quoted, meaning.row):
                return Meaning(meaning.row, overloads=meaning.overloads)
        return NOTHING

    def _is_unmistakable(self, quoted: QuotedWord, row: Row) -> bool:
        word = quoted.word
        has_several_words = bool(_SEVERAL_WORDS.search(word))
        kind = row.type.partition(":")[2]
        if kind in _TYPES:
            return word[:1].isupper() or has_several_words or quoted.has_brackets
        if kind == "function":
            return (quoted.has_brackets or has_several_words) and not self._is_also_a_method(word, row)
        is_constant = kind in ("data", "enumerator", "macro") and word[:1].isupper()
        return is_constant and has_several_words

    def _is_also_a_method(self, word: str, function: Row) -> bool:
        """Tell whether a class has a member of this name. Prose about that class would write it in the same way."""
        for scopes, _ in self._finder.index.readings(word, [FAMILIES[function.domain]]):
            for path in scopes.by_last.get(word, ()):
                is_another = function.address not in scopes.addresses_of([path])
                if is_another and scopes.is_in_class(path):
                    return True
        return False
