"""Warnings. Each has a type, so that ``suppress_warnings`` can name it."""

import re
from collections.abc import Sequence

from sphinx.addnodes import pending_xref
from sphinx.config import Config
from sphinx.util import logging

from inv_builder.lookup.finder import Answer, Finder
from inv_builder.lookup.roles import role_for
from inv_builder.lookup.search import search
from inv_builder.model import Row
from sphinx_ext.entries import RELATIVE
from sphinx_ext.reference import role_of

logger = logging.getLogger(__name__)

_LISTED = 8
_SUGGESTED = 3


def warn(message: str, subtype: str) -> None:
    logger.warning("%s", message, type="inv_builder", subtype=subtype)


def is_ignored(node: pending_xref, text: str, config: Config) -> bool:
    """As Sphinx reads its settings, with the target either as written or as the role passed it on."""
    roles = {role_of(node), role_of(node).removeprefix("std:")}
    pairs = [(role, target) for role in roles for target in (text, node["reftarget"])]
    return (
        logging.is_suppressed_warning("ref", node["reftype"], config.suppress_warnings)
        or any(tuple(ignored) in pairs for ignored in config.nitpick_ignore)
        or any(
            re.fullmatch(role_pattern, role) and re.fullmatch(target_pattern, target)
            for role_pattern, target_pattern in config.nitpick_ignore_regex
            for role, target in pairs
        )
    )


def undecided(node: pending_xref, text: str, answer: Answer) -> None:
    if answer.overloads:
        subtype, message = "overload", f"matches no overload: {text}; there are {_names(answer.overloads, None)}"
    else:
        subtype, message = "ambiguous", f"is ambiguous: {text}; it could be {_names(answer.rows, _LISTED)}"
    logger.warning("%s reference %s", role_of(node), message, location=node, type="inv_builder", subtype=subtype)


def _names(rows: Sequence[Row], limit: int | None) -> str:
    rows = sorted(rows, key=lambda row: (len(row.name), row))
    names = [row.name for row in rows]
    if len(set(names)) < len(names):  # then only the kind or the site tells them apart
        names = [f"{row.name} ({role_for(row)}, {row.address.removeprefix(RELATIVE)})" for row in rows]
    return ", ".join(names[:limit]) + (f" and {len(names) - limit} more" if limit and len(names) > limit else "")


def suggestions(node: pending_xref, text: str, finder: Finder, domains: tuple[str, ...]) -> str:
    rows = search(finder, text, lambda row: row.type.startswith(domains) and not _is_overload(row), _SUGGESTED)
    role = role_of(node).removeprefix("std:")
    is_other_role = ":" in role and node["reftype"] not in ("identifier", "any", "obj")
    names = (f":{role_for(row)}:`{row.name}`" if is_other_role and role_for(row) != role else row.name for row in rows)
    return f"; did you mean {' or '.join(dict.fromkeys(names))}?" if rows else ""


def _is_overload(row: Row) -> bool:
    return "(" in row.name and not row.name.endswith("operator()") and row.type == "cpp:function"


def unknown(node: pending_xref, text: str, advice: str) -> None:
    """Sphinx's own words and type, and then the advice."""
    role = role_of(node)
    if role == "std:ref":
        message = f"undefined label: {text!r}"
    else:
        message = f"{role if ':' in role else repr(role)} reference target not found: {text}"
    logger.warning("%s%s", message, advice, location=node, type="ref", subtype=node["reftype"])
