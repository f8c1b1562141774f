"""The generator for m.css and poxy."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from inv_builder.core.addresses import FRONT_PAGE
from inv_builder.core.model import BlindSpot, Description, NameLists, Project, Symbol
from inv_builder.core.options import Options
from inv_builder.core.report import Report
from inv_builder.generators.doxygen.fetch.detection import has_markup_of_mcss
from inv_builder.generators.doxygen.model.address_rules import blind_spot_of
from inv_builder.generators.protocol import Generator, Start
from inv_builder.sources.base import Source

if TYPE_CHECKING:
    from inv_builder.generators.doxygen.mcss.site import McssSite

_ONLY_FOR_DOXYGEN = ("annotated.html", "files.html", "namespaces.html")  # m.css renders Python too


class MCss(Generator):
    """Reads the sites that m.css makes from Doxygen's XML."""

    title = "m.css"
    likely_files = (FRONT_PAGE, _ONLY_FOR_DOXYGEN[0])

    def __init__(self, options: Options, report: Report) -> None:
        super().__init__(options, report)
        self._sites: list[McssSite] = []

    @classmethod
    def find_root(cls, start: Start) -> Source | None:
        if start.file and not start.page:
            return None
        lists = _ONLY_FOR_DOXYGEN if start.is_thorough else _ONLY_FOR_DOXYGEN[:1]

        def is_root(folder: Source) -> bool:
            texts = (page.text for page in folder.documents(lists))
            return any("m-doc" in text and has_markup_of_mcss(text) for text in texts)

        return start.nearest_root(is_root)

    def read_site(self, root: Source) -> Project:
        from inv_builder.generators.doxygen.mcss.site import McssSite

        site = McssSite(root, self.options, self.report)
        self._sites.append(site)
        return site.read()

    def symbols(self) -> list[Symbol]:
        symbols = []
        for site in self._sites:
            symbols += site.symbols()
        return symbols

    def blind_spot(self, page: str) -> BlindSpot | None:
        return blind_spot_of(page)

    def name_lists(self) -> list[NameLists]:
        return [site.name_lists() for site in self._sites]

    def descriptions(self) -> Iterator[tuple[str, Description]]:
        for site in self._sites:
            yield from site.descriptions.items()
