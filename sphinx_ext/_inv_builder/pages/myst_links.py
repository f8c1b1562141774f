"""MyST's own links into inventories. It resolves ``inv:`` links while it parses, so only the sources show them."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from sphinx.addnodes import pending_xref
from sphinx.environment import BuildEnvironment

from inv_builder.core.model import Row
from inv_builder.inventory.private import is_private

_LINK = re.compile(
    r"""
      <inv: (?P<filter> [^\s\#<>]*+ ) \# (?P<name> [^<>\n]++ ) >
    | inv: (?P<bare_filter> [^\s\#<>]*+ ) \# (?P<bare_name> (?: [^\s()"] | \([^\s()]*+\) )+ )
    """,
    re.VERBOSE,
)
_INCLUDE = re.compile(r"(?:\{include\}|\.\.[ ]++include::)[ ]*+(?P<path>\S++)")


class InventoryLink(NamedTuple):
    """What an ``inv:`` link asks for."""

    entry: str | None
    name: str
    domain: str = ""

    @property
    def has_wildcard(self) -> bool:
        """Whether its name is a pattern."""
        return "*" in self.name.replace("\\*", "")

    @property
    def is_label(self) -> bool:
        """Whether it asks for the standard domain."""
        return self.domain == "std"

    @property
    def may_be_label(self) -> bool:
        """Whether it leaves the domain open."""
        return self.domain in ("", "*")

    def matches(self, rows: list[Row]) -> list[Row]:
        """Return the public rows that its name matches as a pattern."""
        pattern = re.sub(r"[\[?]", r"[\g<0>]", self.name).replace("\\*", "[*]")
        return [row for row in rows if fnmatchcase(row.name, pattern) and not is_private(row)]


def is_plain_link(node: pending_xref) -> bool:
    """Tell whether this is ``[](#name)``, for which MyST tries the project and then every inventory."""
    return bool(node["reftype"] == "myst" and node.get("refdomain") != "doc")


def links_by_document(env: BuildEnvironment) -> dict[str, set[InventoryLink]]:
    """Return the links of each document that has any. Those of a substitution count for all that use one."""
    if not hasattr(env.config, "myst_substitutions"):
        return {}
    substituted = " ".join(map(str, env.config.myst_substitutions.values()))
    by_document = {}
    for name in env.found_docs:
        text = "\n".join(_sources(name, env))
        if "{{" in text:
            text += f"\n{substituted}"
        if "inv:" in text:
            by_document[name] = set(map(_link, _LINK.finditer(text)))
    return by_document


def _link(found: re.Match[str]) -> InventoryLink:
    filter_ = found["filter"] or found["bare_filter"] or ""
    entry, domain, *_ = f"{filter_}:".split(":")
    name = unquote(found["name"] or found["bare_name"])
    names_one_entry = entry and "*" not in entry
    return InventoryLink(entry if names_one_entry else None, name, domain)


def _sources(document: str, env: BuildEnvironment) -> Iterator[str]:
    """Yield the text of a document, and of the files that it includes."""
    paths = [Path(env.doc2path(document))]
    seen = set(paths)
    for path in paths:
        try:
            text = path.read_text(encoding=env.config.source_encoding, errors="replace")
        except (OSError, ValueError):
            continue  # Sphinx reports that when it reads the file
        yield text
        for include in _INCLUDE.findall(text):
            folder = env.srcdir if include.startswith("/") else path.parent
            included = Path(folder, include.lstrip("/")).resolve()
            if included not in seen:
                seen.add(included)
                paths.append(included)
