"""Offering the entries' names to Esbonio, the language server, so that an editor completes them.

Esbonio indexes the inventories that ``intersphinx_mapping`` names, in one handler. The entries stand there meanwhile.
"""

from typing import Any

from sphinx.application import Sphinx

from inv_builder.inventory.private import is_private
from sphinx_ext._inv_builder import internals
from sphinx_ext._inv_builder.entries.libraries import Libraries
from sphinx_ext._inv_builder.entries.library import Library
from sphinx_ext._inv_builder.reference import EntryRole

_INDEXING = 998  # the priority of that handler
_Items = dict[str, tuple[str, str, str, str]]  # by name: the project, its version, the address and the title


def connect(app: Sphinx, libraries: Libraries) -> None:
    """Offer the names to Esbonio, if the build runs inside it."""
    esbonio: Any = getattr(app, "esbonio", None)
    if esbonio is None:
        return
    offered: list[str] = []

    def offer(app: Sphinx) -> None:
        for name, library in libraries.loaded.items():
            if name not in app.config.intersphinx_mapping and (inventory := _public_part(library)):
                offered.append(name)
                app.config.intersphinx_mapping[name] = (name, (library.base, ()))
                internals.named_inventories(app.env)[name] = inventory
                if name.lower() in libraries.roles:
                    names = esbonio.create_role_target_provider("objects", obj_types=list(inventory), projects=[name])
                    esbonio.add_role(name.lower(), EntryRole(library.entry), [names])

    def withdraw(app: Sphinx) -> None:
        for name in offered:
            del app.config.intersphinx_mapping[name]
            internals.named_inventories(app.env)[name] = libraries.loaded[name]

    app.connect("builder-inited", offer, priority=_INDEXING - 1)
    app.connect("builder-inited", withdraw, priority=_INDEXING + 1)


def _public_part(library: Library) -> dict[str, _Items]:
    """Return the names by their types, as Esbonio reads them. Those on unread pages are offered too."""
    project, version, rows = library.inventory
    by_type: dict[str, _Items] = {}
    for row in rows:
        if not is_private(row):
            items = by_type.setdefault(row.type, {})
            items[row.name] = (project, version, row.address, row.display)
    return by_type
