"""A library's top namespaces, whose names a page may use without a qualifier."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable

from inv_builder.core.model import NamePath

_VERSION = re.compile(r"(?:^|_)(?:v|ver|version|abi)?\d", re.IGNORECASE)  # v10_0, __1, lts_20230125, Imath_3_1


class NamespaceTree:
    """The namespaces of one site. A namespace *wraps* another if that is all that it holds."""

    def __init__(self, paths: Iterable[NamePath], is_namespace: Callable[[NamePath], bool]) -> None:
        children: defaultdict[NamePath, set[str]] = defaultdict(set)
        for path in paths:
            while path and path[-1] not in children[path[:-1]]:
                children[path[:-1]].add(path[-1])
                path = path[:-1]
        self._outermost: list[NamePath] = []
        self._wrapped: dict[NamePath, NamePath] = {}
        for scope, names in children.items():
            if not scope or not is_namespace(scope):
                continue
            if len(scope) == 1:
                self._outermost.append(scope)
            if len(names) == 1 and is_namespace((*scope, *names)):
                self._wrapped[scope] = (*scope, *names)

    def top(self) -> list[NamePath]:
        """Return the outermost namespaces, and what they wrap. A leading underscore marks one that is not for users."""
        return self.seen_through(scope for scope in self._outermost if not scope[0].startswith("_"))

    def seen_through(self, namespaces: Iterable[NamePath]) -> list[NamePath]:
        """Return the namespaces, and all that they wrap."""
        found = list(namespaces)
        for namespace in found:
            if namespace in self._wrapped:
                found.append(self._wrapped[namespace])
        return found

    def versions(self) -> dict[NamePath, NamePath]:
        """Return the namespaces that wrap a version's, each with that one. It is inline, whatever the site says.

        Any other wrapper may hold more than this site shows: ``boost::thread`` is not ``boost::asio::thread``.
        """
        return {scope: inner for scope, inner in self._wrapped.items() if _VERSION.search(inner[-1])}
