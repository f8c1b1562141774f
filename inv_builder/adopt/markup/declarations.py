"""What a document declares: the names that a role could find there, and the scopes in which a role would stand."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence

from inv_builder.core.model import NamePath

_DECLARATION = re.compile(
    r"""
    (?: \.\.[ ]++ | [`:]{3}\{ )
    (?P<directive> (?:c|cpp|js|py):[\w-]++ | (?:auto|doxygen)\w++ | namespace[\w-]*+
      | attribute | class | currentmodule | data | enum | exception | function | member | method | module
      | struct | type )
    (?: :: | \} ) (?P<signature>[^(\n]*+)
    """,
    re.VERBOSE,
)
_OPENS_SCOPE = re.compile(r"namespace|module")
_NAME = re.compile(r"[\w$]++(?:(?:::|\.)[\w$]++)*")
_WORD = re.compile(r"[\w$]++")


def declared_words(text: str) -> Iterator[str]:
    """Yield each word in the signatures of a text's directives that declare something."""
    for declaration in _DECLARATION.finditer(text):
        yield from _WORD.findall(declaration["signature"])


def _paths_in(signature: str) -> list[NamePath]:
    """Return the names that stand before a signature's parameters."""
    head, _, _ = signature.partition("(")
    return [tuple(_WORD.findall(name)) for name in _NAME.findall(head)]


class OpenedScopes:
    """The namespaces and modules that a document opens, each from its place in the text."""

    def __init__(self, text: str) -> None:
        self._starts: list[int] = []
        self._opened: list[set[NamePath]] = [set()]
        stacks: dict[str, list[NamePath]] = {}  # by domain
        for declaration in _DECLARATION.finditer(text):
            directive = declaration["directive"]
            if not _OPENS_SCOPE.search(directive):
                continue
            domain, _, _ = directive.rpartition(":")
            stack = stacks.setdefault(domain, [])
            paths = _paths_in(declaration["signature"])
            path = paths[-1] if paths else ()
            if directive.endswith("pop"):
                del stack[-1:]
            elif directive.endswith("push") and stack:
                stack.append(stack[-1] + path)
            else:
                stack.append(path)
            self._starts.append(declaration.start())
            self._opened.append({stack[-1] for stack in stacks.values() if stack})

    def at(self, position: int, signatures: Sequence[str]) -> set[NamePath]:
        """Return the scopes that a role may stand in, inside the directives that have these signatures."""
        scopes = set(self._opened[bisect(self._starts, position)])
        for signature in signatures:
            declared = _paths_in(signature)[-3:]
            for outer in ((), *scopes):
                scopes.update(outer + path for path in declared)
        return scopes
