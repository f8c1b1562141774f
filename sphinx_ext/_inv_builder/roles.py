"""One role for each entry, and the two JavaScript roles that Sphinx lacks."""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.roles import XRefRole

from sphinx_ext._inv_builder import internals
from sphinx_ext._inv_builder.messages import notice
from sphinx_ext._inv_builder.reference import ENTRY
from sphinx_ext._inv_builder.settings import Entry

_TITLE_AND_TARGET = re.compile(
    r"""
    (.+?) \s* (?<!\x00) <                       # \x00 stands for a backslash
    (?! .* (?<!\x00) (?<!operator) < [^<>]+ >$ )  # dim<Warm>() <Lamp::dim>: as in doxylink, the last pair is the target
    (.*?) >$
    """,
    re.DOTALL | re.VERBOSE,
)


class EntryRole(XRefRole):
    explicit_title_re = _TITLE_AND_TARGET

    def __init__(self, entry: Entry) -> None:
        super().__init__(warn_dangling=True)
        self._entry = entry

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        # A title under doxylink is prose, and gets smart quotes.
        self.innernodeclass = nodes.inline if self._entry.is_doxylink and self.has_explicit_title else nodes.literal
        return super().run()

    def process_link(
        self, env: BuildEnvironment, refnode: nodes.Element, has_explicit_title: bool, title: str, target: str
    ) -> tuple[str, str]:
        refnode.attributes.update(env.ref_context)
        refnode[ENTRY] = self._entry.name
        return super().process_link(env, refnode, has_explicit_title, title, target)


def add_roles(app: Sphinx, entries: list[Entry]) -> None:
    for name in ("interface", "typealias"):
        internals.offer_javascript_role(name, app.env)
    for entry in entries:
        name = entry.name.lower()
        if internals.is_role_taken(name, app) and not entry.is_doxylink:
            notice(f"the role :{name}: exists already, so that entry gets no role of its own")
        else:
            app.add_role(name, EntryRole(entry), override=True)
