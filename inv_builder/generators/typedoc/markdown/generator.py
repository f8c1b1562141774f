"""The generator for TypeDoc's Markdown."""

from collections.abc import Iterable

from inv_builder.core.addresses import page_of
from inv_builder.core.model import BlindSpot, Description, Kind, Project, Symbol
from inv_builder.core.options import Options
from inv_builder.core.report import Report
from inv_builder.generators.protocol import Generator, Start
from inv_builder.generators.typedoc import naming
from inv_builder.generators.typedoc.model.address_rules import blind_spot_of
from inv_builder.generators.typedoc.model.declarations import Declaration
from inv_builder.sources.base import Source


class TypeDocMarkdown(Generator):
    """Reads the sites that a site generator has built from the output of typedoc-plugin-markdown."""

    title = "TypeDoc"

    def __init__(self, options: Options, report: Report) -> None:
        super().__init__(options, report)
        self._declarations: list[Declaration] = []
        self._descriptions: dict[str, Description] = {}
        self._titles = [options.project or ""]

    @classmethod
    def find_root(cls, start: Start) -> Source | None:
        """Find the site in the second round only, because no file of a fixed name gives it away."""
        if not start.is_thorough or (start.file and not start.page):
            return None
        from inv_builder.generators.typedoc.markdown import reading

        return reading.find_root(start)

    def read_site(self, root: Source) -> Project:
        from inv_builder.generators.typedoc.markdown import reading

        apis = reading.read_apis(root, self.report, self.options.detail)
        self._descriptions |= apis.descriptions
        self._declarations += apis.declarations
        self._titles.append(apis.project.name)
        return apis.project

    def blind_spot(self, page: str) -> BlindSpot | None:
        return blind_spot_of(page)

    def descriptions(self) -> Iterable[tuple[str, Description]]:
        return self._descriptions.items()

    def symbols(self) -> list[Symbol]:
        if not self._declarations:
            return []
        addresses = {each.address for each in self._declarations if each.kind is not Kind.RE_EXPORT}
        any_page = page_of(min(addresses - {""}))
        exported = naming.exported_symbols(self._titles, self._declarations, self.report)
        symbols = [symbol for symbol in exported if symbol.address]
        symbols += naming.package_symbols(self._titles, self._declarations, any_page)
        return symbols
