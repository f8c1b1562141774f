"""What a site's front page says: the project, the indexes of this build, and where to go on."""

from collections.abc import Sequence

from inv_builder.core.model import Project
from inv_builder.formats import html
from inv_builder.generators.typedoc.model.declarations import split_version

_SCRIPTS = html.Attributes("//script/@src")
_INDEXES_UP_TO_19 = html.Attributes("//*/@data-index")
_MENU_LINKS = html.Attributes("//a[not(ancestor::*[contains(@class, 'typography') or @class = 'docblock'])]/@href")
_OXIDE_NAMES = html.Elements("//div[@class = 'sidebar-crate']/h2/*")


class FrontPage:
    """A site's front page, in any theme."""

    def __init__(self, text: str) -> None:
        self._root = html.parse(text)
        self._scripts = [script.partition("?")[0] for script in _SCRIPTS(self._root)]

    def is_from_typedoc(self) -> bool:
        """Tell whether the page is in a theme that we know."""
        return html.first_of_class(self._root, "div", "tsd-page-title") is not None or self.is_oxide()

    def is_oxide(self) -> bool:
        """Tell whether the page is in typedoc-theme-oxide."""
        return self._root.find(".//oxide-search-results") is not None

    def names(self, script: str) -> bool:
        """Tell whether the page loads this script."""
        return any(source.endswith(script) for source in self._scripts)

    def own_indexes(self, paths: Sequence[str]) -> list[str]:
        """Return the indexes that can be of this build, the likeliest first. Others may be left from an earlier one."""
        if loaded := list(filter(self.names, paths)):
            return loaded
        stated = [path for path in _INDEXES_UP_TO_19(self._root) if path in paths]
        if self._scripts:
            return stated
        return [*stated, *paths]  # a copy without scripts

    def menu_links(self) -> list[str]:
        """Return the links outside the readme."""
        return _MENU_LINKS(self._root)

    def project(self) -> Project:
        """Return the project's name and version, from the page's header or else from its title."""
        header = html.first_of_class(self._root, "a", "title")
        if header is not None and html.text_of(header):
            return split_version(html.text_of(header))
        if names := _OXIDE_NAMES(self._root):
            return Project(*map(html.text_of, names[:2]))
        title = " ".join(self._root.findtext(".//title", "").split())
        return split_version(title.split("| ", 1)[-1])
