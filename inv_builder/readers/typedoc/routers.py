"""The addresses that TypeDoc gives its declarations, for its JSON, which holds none.

Repeated names are numbered in the order in which they are met, so every declaration must be placed in TypeDoc's order.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

Version = tuple[int, int]  # 0.minor.patch

_DIRECTORIES = {"class": "classes", "interface": "interfaces", "enumeration": "enums"}
_DIRECTORIES |= {"module": "modules", "namespace": "modules"}
_DIRECTORIES_FROM_23 = {"type alias": "types", "function": "functions", "variable": "variables"}
_DIRECTORIES_FROM_23 |= {"document": "documents"}
_UNSAFE_IN_FILE_NAME = re.compile(r"(?![A-Za-z0-9()+,\-._])[\x00-\x9f]")
_PUNCTUATION = re.compile(r"""[\u2000-\u206f\u2e00-\u2e7f\\'!"#$%&()*+,./:;<=>?@\[\]^`{|}~]""")


@dataclass
class Node:
    name: str
    kind: str  # as named in kinds.py; "" for signatures and type parameters
    parent: "Node | None"
    group: str = ""
    category: str = ""
    address: str = ""
    alias: str = ""
    has_page: bool = False
    used: Counter[str] = field(default_factory=Counter)  # on its page

    def lineage(self) -> "list[Node]":
        """From just below the project down to this node."""
        return [*self.parent.lineage(), self] if self.parent else []

    def page(self) -> "Node":
        return self if self.has_page or self.parent is None else self.parent.page()

    def below_page(self) -> "list[Node]":
        return self.lineage()[len(self.page().lineage()) :]


class Router:
    def __init__(self, version: Version, style: str, has_readme: bool) -> None:
        self._version = version
        self._style = style
        self._directories = _DIRECTORIES | (_DIRECTORIES_FROM_23 if version >= (23, 0) else {})
        reserved = ["index", "hierarchy", *(["modules"] if has_readme else [])]
        self._files = set(reserved if version >= (28, 0) else ())
        own_page = "globals" if version < (20, 0) else "modules" if has_readme or version < (24, 0) else "index"
        self.project = Node("", "project", None, address=f"{own_page}.html", has_page=True)

    def place(self, node: Node) -> None:
        assert node.parent is not None
        page = node.parent.page()
        node.has_page = node.kind in self._directories and node.parent.has_page
        if self._version < (27, 0):
            node.alias = self._alias(node, page)
        if node.has_page:
            node.address = self._page(node)
        elif self._version < (27, 0):
            node.address = f"{page.address}#{'.'.join(part.alias for part in node.below_page())}"
        elif node.kind != "type literal" or self._version < (27, 5):
            node.address = f"{page.address}#{self._slug(node, page)}"

    def _alias(self, node: Node, page: Node) -> str:
        # TypeDoc counts UTF-16 units.
        alias = re.sub(r"[^A-Za-z0-9_]", lambda match: "__" if match[0] > "\uffff" else "_", node.name)
        alias = alias.lower() if self._version < (21, 3) else alias
        if page is self.project and self._version < (23, 0):
            page = node.lineage()[0]  # the project had no table, so each of its children counted for itself
        key = alias.lower() if self._version >= (23, 9) else alias
        page.used[key] += 1
        return alias if page.used[key] == 1 else f"{alias}-{page.used[key] - 1}"

    def _page(self, node: Node) -> str:
        directory, lineage = self._directories[node.kind], node.lineage()
        if self._version < (27, 0):
            return f"{directory}/{'.'.join(part.alias for part in lineage)}.html"
        name = ".".join(_file_name(part.name) for part in lineage)
        if self._version < (28, 0):
            return f"{directory}/{self._free_file(name)}.html"
        if self._style.startswith("structure"):
            name = "/".join(_file_name(piece) for part in lineage for piece in part.name.split("/"))
        else:
            titles = {"group": node.group or directory.capitalize(), "category": node.category or "Other"}
            name = f"{_file_name(titles.get(self._style, directory))}/{name}"
        return self._free_file(name) + ("/" if self._style.endswith("-dir") else ".html")

    def _free_file(self, name: str) -> str:
        free, number = name, 0
        while free.lower() in self._files:
            number += 1
            free = f"{name}-{number}"
        self._files.add(free.lower())
        return free

    def _slug(self, node: Node, page: Node) -> str:
        parts = node.below_page()
        if self._version < (28, 0):
            kept = [part for part, following in pairwise(parts) if part.name != following.name]
        else:
            kept = [part for part in parts[:-1] if part.kind not in ("type literal", "function", "method")]
        slug = ".".join(part.name for part in (*kept, node)).strip()
        slug = re.sub(r"<[!/a-zA-Z].*?>", "", slug) if self._version < (28, 14) else slug
        slug = re.sub(r"\s", "-", _PUNCTUATION.sub("", slug))
        slug = re.sub(r"--+", "-", slug, count=1) if self._version >= (28, 14) else slug
        slug = slug.lower() or ("_" if self._version >= (28, 17) else "")
        free = slug
        while page.used[free]:
            free = f"{slug}-{page.used[slug]}"
            page.used[slug] += 1
        page.used[free] = 1
        return free


def _file_name(name: str) -> str:
    return _UNSAFE_IN_FILE_NAME.sub("_", name)
