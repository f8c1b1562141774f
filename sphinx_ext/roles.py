"""One role for each entry, and the two JavaScript roles that Sphinx lacks."""

from docutils import nodes
from docutils.parsers.rst.languages import en
from sphinx.application import Sphinx
from sphinx.domains.javascript import JSXRefRole
from sphinx.environment import BuildEnvironment
from sphinx.roles import XRefRole
from sphinx.util import logging
from sphinx.util.docutils import is_role_registered

from sphinx_ext.entries import Entry

logger = logging.getLogger(__name__)

ENTRY = "inv_builder_entry"  # the attribute that names a reference's entry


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
    javascript = app.env.get_domain("js").roles
    for name in ("interface", "typealias"):
        javascript.setdefault(name, JSXRefRole())  # sphinx-js brings its own
    domains = [app.env.get_domain(name) for name in ("std", app.config.primary_domain) if name]
    for entry in entries:
        name = entry.name.lower()
        is_taken = is_role_registered(name) or name in en.roles or any(name in domain.roles for domain in domains)
        if is_taken and not entry.is_doxylink:
            logger.info("inv-builder: the role :%s: exists already, so that entry gets no role of its own", name)
        else:
            app.add_role(name, EntryRole(entry.name), override=True)
