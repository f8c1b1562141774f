"""The directive, which leaves a node with the names that its author has listed."""

from collections.abc import Iterator
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import Directive, directives
from sphinx.addnodes import pending_xref

from sphinx_ext._inv_builder.reference import Reference


class ApiSummary(nodes.General, nodes.Element):
    """Stands for a table until the sites have been read."""

    def references(self) -> Iterator[Reference]:
        """Yield a reference for each line, which may leave out as much as one under an entry's own role."""
        for name, line in self["lines"]:
            node = pending_xref("", refdoc=self["document"], refdomain="", reftype="any", reftarget=name)
            node["refwarn"] = True  # as a role has it
            node.source, node.line = self.source, line
            yield Reference(node, name, "any", None, (), is_shortened=False, has_leading_dot=True)


class ApiSummaryDirective(Directive):
    """A table of linked names, each with its first sentence."""

    has_content = True
    option_spec: ClassVar = {"members": directives.flag, "class": directives.class_option}

    def run(self) -> list[nodes.Node]:
        self.assert_has_content()
        env = self.state.document.settings.env
        first_line = self.content_offset + 1
        lines = [(text.strip(), first_line + number) for number, text in enumerate(self.content) if text.strip()]
        summary = ApiSummary(lines=lines, members="members" in self.options, document=env.docname)
        summary["classes"] += self.options.get("class", [])
        summary.source, _ = self.state_machine.get_source_and_line(self.lineno)
        return [summary]
