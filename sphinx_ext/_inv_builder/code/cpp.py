"""The names in C or C++ code, with the full names that the code itself allows for each."""

import re
from collections.abc import Iterator, Sequence

from inv_builder.core.model import Path
from inv_builder.lookup.names.built_ins import STANDARD_LIBRARY
from sphinx_ext._inv_builder.code.tokens import Sort, Token, Use, at, chain_at, partners

_DEFINE = re.compile(r"\bdefine\s++(\w++)")
_TYPE_KEYWORDS = ("class", "struct", "union", "enum")
_IN_TYPES = {
    *_TYPE_KEYWORDS,
    "auto",
    "const",
    "constexpr",
    "extern",
    "inline",
    "static",
    "typedef",
    "virtual",
    "volatile",
}
_AFTER_DECLARED_NAME = ("(", "=", ";", ",", ")", "[", "{", ":", "")
_LONGEST_TYPE = 60  # tokens
_MOST_SCOPES = 50  # that are open at one place


def uses_in(tokens: Sequence[Token]) -> Iterator[Use]:
    return _Block(tokens).uses()


class _Block:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens = tokens
        self._partners = partners(tokens)
        self._opened: list[tuple[Path, int]] = []  # namespaces, each with the position at which it is closed
        self._brought_in: dict[str, list[tuple[Path, int]]] = {}  # by using-declarations and namespace aliases
        self._declared: dict[str, list[range]] = {}  # each with the parts of the code where it hides a namesake
        self._bases: list[tuple[Path, range]] = []
        self._scopes = self._scope_of_each_token()
        self._find_declarations()
        for reaches in self._declared.values():
            reaches.sort(key=lambda reach: -reach.start)

    def _text(self, position: int) -> str:
        return at(self._tokens, position).text

    def _scope_of_each_token(self) -> list[range]:
        """Return for each token the innermost braces around it."""
        stack, scopes = [range(len(self._tokens))], []
        for position, token in enumerate(self._tokens):
            if position >= stack[-1].stop:
                stack.pop()
            scopes.append(stack[-1])
            if token.text == "{" and token.sort is Sort.OTHER:
                stack.append(range(position, self._partners.get(position, stack[-1].stop - 1) + 1))
        return scopes

    # What the block declares

    def _find_declarations(self) -> None:
        in_list: set[int] = set()  # the positions after the commas of a declaration
        brackets: list[int] = []
        for position, token in enumerate(self._tokens):
            if token.text == "(":
                brackets.append(position)
            elif token.text == ")" and brackets:
                brackets.pop()
            elif token.sort is Sort.DIRECTIVE:
                for name in _DEFINE.findall(token.text):
                    self._declared.setdefault(name, []).append(range(len(self._tokens)))
            elif token.sort is Sort.NAME and (position in in_list or self._is_declared_at(position)):
                self._declared.setdefault(token.text, []).append(self._reach(position, brackets))
                if not brackets or self._text(brackets[-1] - 1) == "for":
                    in_list.add(self._next_in_list(position))

    def _reach(self, position: int, brackets: list[int]) -> range:
        """Return where a declared name counts. A parameter counts in the body after it, and an enum's value outside."""
        scope = self._scopes[position]
        if self._is_pointer_to_function(position):
            brackets = brackets[:-1]
        if brackets and brackets[0] in scope:
            ends = range(self._partners.get(brackets[-1], position), scope.stop)[:_LONGEST_TYPE]
            end = next((each for each in ends if self._text(each) in ("{", ";")), scope.stop)
            return range(position, self._partners.get(end, end) + 1)
        return self._scopes[scope.start] if self._is_in_enum(position) else scope

    def _is_declared_at(self, position: int) -> bool:
        before, after = at(self._tokens, position - 1), self._text(position + 1)
        if before.text in _TYPE_KEYWORDS or before.text in ("typename", "using", "concept"):
            return after in ("{", ":", ";", "=", ",", ">", "final") or before.text == "concept"
        if before.text in ("{", ","):
            return self._is_in_enum(position) or self._is_binding(position)
        if before.text == "[":
            return self._is_binding(position)
        if self._is_pointer_to_function(position):
            return True
        if before.text == "}":
            return after == ";"  # typedef struct { ... } name;
        return after in _AFTER_DECLARED_NAME and self._follows_type(position)

    def _is_pointer_to_function(self, position: int) -> bool:
        return [self._text(position + step) for step in (-2, -1, 1, 2)] == ["(", "*", ")", "("]

    def _follows_type(self, position: int) -> bool:
        before = at(self._tokens, position - 1)
        if before.sort is Sort.NAME or before.text == "auto":
            return True
        if before.text not in ("*", "&", ">", "const"):
            return False
        depth = 0
        for start in range(position - 1, position - _LONGEST_TYPE, -1):
            token = at(self._tokens, start)
            depth += {">": 1, "<": -1}.get(token.text, 0)
            is_type = token.sort is Sort.NAME or token.text in _IN_TYPES or token.text in ("::", "*", "&", "<", ">")
            if depth < 0 or not (is_type or (depth and token.text not in (";", "{", "}", "(", ")", ""))):
                # Inside brackets, a * b may be a product. It is taken for one only if b is called or is a constant.
                name = self._text(position)
                is_parameter = token.text in ("(", ",") and self._text(position + 1) != "(" and not name.isupper()
                is_statement = token.text in (";", "{", "}", ":", "") or token.sort is Sort.DIRECTIVE
                return depth == 0 and start < position - 2 and (is_parameter or is_statement)
        return False

    def _is_in_enum(self, position: int) -> bool:
        opening = self._scopes[position].start
        for before in range(opening - 1, opening - 8, -1):
            if self._text(before) in ("enum", ";", "}", ")"):
                return self._text(before) == "enum"
        return False

    def _is_binding(self, position: int) -> bool:
        """Tell whether the name is one of those in ``auto [a, b]``."""
        starts = range(position - 1, position - _LONGEST_TYPE, -2)
        start = next((each for each in starts if self._text(each) != ","), position)
        return self._text(start) == "[" and "auto" in map(self._text, range(start - 3, start))

    def _next_in_list(self, position: int) -> int:
        """Return the position of the ``b`` in ``int a = f(1, 2), *b;``."""
        while self._text(position) not in (",", ";", ")", "}", "<", ""):
            is_body = self._text(position) == "{" and self._text(position - 1) == ")"
            if is_body:
                return -1
            position = max(position, self._partners.get(position, 0)) + 1
        if self._text(position) != ",":
            return -1
        while self._text(position := position + 1) in ("*", "&"):
            pass
        return position

    # What it uses

    def uses(self) -> Iterator[Use]:
        for position, token in enumerate(self._tokens):
            before = self._text(position - 1)
            if token.sort is not Sort.NAME or before in (".", "->", "~", "goto"):
                continue
            is_rooted = before == "::"
            if is_rooted and (
                at(self._tokens, position - 2).sort is Sort.NAME or self._text(position - 2) in (">", ")")
            ):
                continue
            words = chain_at(self._tokens, position, "::")
            end = position + 2 * len(words) - 1
            before = self._text(position - 1 - is_rooted)
            meanings = [(token.text,)] if is_rooted else self._meanings(position, len(words) > 1)
            names = [meaning + tuple(word.text for word in words[1:]) for meaning in meanings]
            if before == "namespace":
                self._open(position, end, words, names)
                continue
            if before == "using" and self._text(end) == ";":
                self._bring_in(words[-1].text, names, position)
            self._note_base(position, end, names)
            bases = [base for base, body in self._bases if position in body and not is_rooted]
            if meanings:
                yield Use(words, meanings, self._arguments_at(end), self._text(end) == "(", is_rooted, bases)

    def _meanings(self, position: int, is_scope: bool) -> list[Path]:
        name = self._text(position)
        reaches = self._declared.get(name, [])
        while reaches and reaches[-1].stop <= position:  # names are asked about in the order of the code
            reaches.pop()
        if reaches and position in reaches[-1]:
            return []
        if named := [path for path, end in self._brought_in.get(name, ()) if position < end]:
            return named
        if name in STANDARD_LIBRARY and not is_scope:
            return []
        self._opened = [(path, end) for path, end in self._opened if position < end]
        return [(name,), *((*path, name) for path, _ in self._opened)]

    def _open(self, position: int, end: int, words: list[Token], names: list[Path]) -> None:
        """Note ``using namespace a;``, ``namespace a {``, or either side of ``namespace a = b;``."""
        if self._text(end) == "=":
            is_rooted = self._text(end + 1) == "::"
            rest = tuple(word.text for word in chain_at(self._tokens, end + 1 + is_rooted, "::")[1:])
            self._bring_in(words[0].text, [each + rest for each in self._meanings(end + 1 + is_rooted, True)], position)
        else:
            stop = self._partners.get(end, len(self._tokens)) if self._text(end) == "{" else self._scopes[position].stop
            self._opened += [(name, stop) for name in names if (name, stop) not in self._opened]
            del self._opened[_MOST_SCOPES:]

    def _bring_in(self, name: str, meanings: list[Path], position: int) -> None:
        self._brought_in.setdefault(name, []).extend((each, self._scopes[position].stop) for each in meanings)

    def _note_base(self, position: int, end: int, names: list[Path]) -> None:
        """Note a base class, or the class of a member that is defined outside it. Their members need no qualifier."""
        before = self._text(position - 1)
        is_base = before in ("public", "protected", "private", "virtual") or (
            before == ":" and self._text(position - 3) in ("class", "struct")
        )
        if is_base:
            self._bases += [(name, range(end, len(self._tokens))) for name in names]
        elif self._text(end) == "(" and end > position + 1 and end in self._partners:
            opening = self._partners[end] + 1 + (self._text(self._partners[end] + 1) == "const")
            if self._text(opening) == "{":
                self._bases += [
                    (name[:-1], range(end, self._partners.get(opening, len(self._tokens)))) for name in names
                ]
        self._bases = [(base, body) for base, body in self._bases[-_MOST_SCOPES:] if position < body.stop]

    def _arguments_at(self, start: int) -> str:
        depth = 0
        for position in range(start, start + _LONGEST_TYPE) if self._text(start) == "<" else ():
            depth += {"<": 1, ">": -1}.get(self._text(position), 0)
            if depth == 0:
                return " ".join(map(self._text, range(start, position + 1)))
            if self._text(position) in (";", "{", "}", ""):
                break
        return ""
