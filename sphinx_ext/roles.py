"""One role for each entry, and the two JavaScript roles that Sphinx lacks."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.roles import XRefRole

from sphinx_ext import internals
from sphinx_ext.messages import notice
from sphinx_ext.reference import ENTRY
from sphinx_ext.settings import Entry


class EntryRole(XRefRole):
    def __init__(self, entry: str) -> None:
        super().__init__(warn_dangling=True)
        self._entry = entry

    def process_link(
        self, env: BuildEnvironment, refnode: nodes.Element, has_explicit_title: bool, title: str, target: str
    ) -> tuple[str, str]:
        refnode.attributes.update(env.ref_context)
        refnode[ENTRY] = self._entry
        return super().process_link(env, refnode, has_explicit_title, title, target)


def add_roles(app: Sphinx, entries: list[Entry]) -> None:
    for name in ("interface", "typealias"):
        internals.offer_javascript_role(name, app.env)
    for entry in entries:
        name = entry.name.lower()
        if internals.is_role_taken(name, app) and not entry.is_doxylink:
            notice(f"the role :{name}: exists already, so that entry gets no role of its own")
        else:
            app.add_role(name, EntryRole(entry.name), override=True)
