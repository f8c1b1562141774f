"""The addresses that TypeDoc gives its declarations, for its JSON, which holds none.

Repeated names are numbered in the order in which they are met, so every declaration must be placed in TypeDoc's order.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from inv_builder.generators.typedoc.indexes.versions import Version

_DIRECTORIES = {
    "class": "classes",
    "interface": "interfaces",
    "enumeration": "enums",
    "module": "modules",
    "namespace": "modules",
}
_DIRECTORIES_FROM_23 = {
    **_DIRECTORIES,
    "type alias": "types",
    "function": "functions",
    "variable": "variables",
    "document": "documents",
}
_UNSAFE_IN_ALIAS = re.compile(r"[^A-Za-z0-9_]")
_UNSAFE_IN_FILE_NAME = re.compile(r"(?![A-Za-z0-9()+,\-._])[\x00-\x9f]")
_PUNCTUATION = re.compile(r"""[\u2000-\u206f\u2e00-\u2e7f\\'!"#$%&()*+,./:;<=>?@\[\]^`{|}~]""")
_HTML_TAG = re.compile(r"<[!/a-zA-Z][^<>]*+>")


@dataclass
class Reflection:
    """One item of the JSON, as far as its address depends on it."""

    name: str
    kind: str  # as named in kinds.py; "" for signatures and type parameters
    parent: "Reflection | None"
    group: str = ""
    category: str = ""
    address: str = ""
    alias: str = ""
    has_page: bool = False
    used: Counter[str] = field(default_factory=Counter)  # on its page

    def lineage(self) -> "list[Reflection]":
        """Return the nodes from just below the project down to this one."""
        if self.parent is None:
            return []
        return [*self.parent.lineage(), self]

    def page(self) -> "Reflection":
        """Return the item on whose page this one is."""
        if self.has_page or self.parent is None:
            return self
        return self.parent.page()

    def below_page(self) -> "list[Reflection]":
        """Return the items from just below the page's own down to this one."""
        depth = len(self.page().lineage())
        return self.lineage()[depth:]


class Router:
    """Gives items their addresses, as one version of TypeDoc does."""

    def __init__(self, version: Version, style: str, has_readme: bool) -> None:
        self._version = version
        self._style = style
        self._directories = _DIRECTORIES_FROM_23 if version >= (23, 0) else _DIRECTORIES
        self._files: set[str] = set()
        if version >= (28, 0):
            self._files = {"index", "hierarchy"}
            if has_readme:
                self._files.add("modules")
        address = _project_page(version, has_readme)
        self.project = Reflection("", "project", None, address=address, has_page=True)

    def place(self, node: Reflection, parent: Reflection) -> None:
        """Give an item its address. Items must come in TypeDoc's order."""
        node.has_page = node.kind in self._directories and parent.has_page
        if self._version < (27, 0):
            self._place_by_alias(node, parent.page())
        elif node.has_page:
            node.address = self._file(node)
        elif node.kind != "type literal" or self._version < (27, 5):
            page = parent.page()
            node.address = f"{page.address}#{_free_anchor(self._slug(node), page)}"

    # Up to 0.26

    def _place_by_alias(self, node: Reflection, page: Reflection) -> None:
        node.alias = self._alias(node, page)
        if node.has_page:
            name = ".".join(part.alias for part in node.lineage())
            node.address = f"{self._directories[node.kind]}/{name}.html"
        else:
            anchor = ".".join(part.alias for part in node.below_page())
            node.address = f"{page.address}#{anchor}"

    def _alias(self, node: Reflection, page: Reflection) -> str:
        alias = _UNSAFE_IN_ALIAS.sub(_underscores, node.name)
        if self._version < (21, 3):
            alias = alias.lower()
        if page is self.project and self._version < (23, 0):
            page = node.lineage()[0]  # the project had no table, so each of its children counted for itself
        key = alias
        if self._version >= (23, 9):
            key = alias.lower()
        earlier = page.used[key]
        page.used[key] += 1
        if earlier:
            return f"{alias}-{earlier}"
        return alias

    # From 0.27

    def _file(self, node: Reflection) -> str:
        name = ".".join(_file_name(part.name) for part in node.lineage())
        if self._version < (28, 0):
            return f"{self._directories[node.kind]}/{self._free_file(name)}.html"
        if self._style.startswith("structure"):
            pieces = "/".join(part.name for part in node.lineage()).split("/")
            path = "/".join(map(_file_name, pieces))
        else:
            folders = map(_file_name, self._directory(node).split("/"))
            path = "/".join([*folders, name])
        if self._style.endswith("-dir"):
            return self._free_file(path) + "/"
        return self._free_file(path) + ".html"

    def _directory(self, node: Reflection) -> str:
        by_kind = self._directories[node.kind]
        if self._style == "group":
            return node.group or by_kind.capitalize()
        if self._style == "category":
            return node.category or "Other"
        return by_kind

    def _free_file(self, name: str) -> str:
        free = name
        number = 0
        while free.lower() in self._files:
            number += 1
            free = f"{name}-{number}"
        self._files.add(free.lower())
        return free

    def _slug(self, node: Reflection) -> str:
        parts = [*self._named_ancestors(node), node]
        slug = ".".join(part.name for part in parts).strip()
        if self._version < (28, 14):
            slug = _HTML_TAG.sub("", slug)
        slug = re.sub(r"\s", "-", _PUNCTUATION.sub("", slug))
        if self._version >= (28, 14):
            slug = re.sub(r"--+", "-", slug, count=1)
        if not slug and self._version >= (28, 17):
            return "_"
        return slug.lower()

    def _named_ancestors(self, node: Reflection) -> list[Reflection]:
        parts = node.below_page()
        if self._version < (28, 0):
            return [part for part, following in pairwise(parts) if part.name != following.name]
        return [part for part in parts[:-1] if part.kind not in ("type literal", "function", "method")]


def _project_page(version: Version, has_readme: bool) -> str:
    if version < (20, 0):
        return "globals.html"
    if has_readme or version < (24, 0):
        return "modules.html"
    return "index.html"


def _underscores(character: re.Match[str]) -> str:
    """Replace a character as TypeDoc does, with an underscore for each of its UTF-16 units."""
    if character[0] > "\uffff":
        return "__"
    return "_"


def _file_name(name: str) -> str:
    return _UNSAFE_IN_FILE_NAME.sub("_", name)


def _free_anchor(slug: str, page: Reflection) -> str:
    free = slug
    while page.used[free]:
        free = f"{slug}-{page.used[slug]}"
        page.used[slug] += 1
    page.used[free] = 1
    return free
