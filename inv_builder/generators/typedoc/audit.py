"""Whether the pages that were read are those that the site's indexes describe."""

from collections.abc import Iterator, Mapping

from inv_builder.core.addresses import anchor_of, file_of
from inv_builder.core.model import Kind
from inv_builder.generators.typedoc.declaration import CLASS_MEMBERS, Declaration
from inv_builder.generators.typedoc.page import Content, Page

_PLAINLY_TITLED = (Kind.CLASS, Kind.ENUM, Kind.FUNCTION, Kind.VARIABLE, Kind.TYPEDEF)


class Audit:
    def __init__(self, indexed: list[Declaration], pages: Mapping[str, Page]) -> None:
        self._pages = pages
        self._subjects: dict[str, set[str]] = {}
        self._members: dict[str, set[str]] = {}
        for declaration in indexed:
            file = file_of(declaration.address)
            if anchor_of(declaration.address) and declaration.kind in CLASS_MEMBERS:
                self._members.setdefault(file, set()).add(declaration.name)
            elif not anchor_of(declaration.address) and declaration.kind in _PLAINLY_TITLED:
                self._subjects.setdefault(file, set()).add(" ".join(declaration.name.lower().split()))

    def disputed(self) -> Iterator[str]:
        """Pages with other members than the index has. Those of a dependency are such; so is a mix of two builds."""
        for file, page in self._pages.items():
            shown = {entry.path[-1] for entry in page.content.entries if entry.kind in CLASS_MEMBERS}
            if shown != self._members.get(file, set()):
                yield file

    def impostors(self) -> Iterator[Page]:
        for file, page in self._pages.items():
            names = self._subjects.get(file)
            if names and not _may_be_of(page.content, names):
                yield page


def _may_be_of(content: Content, names: set[str]) -> bool:
    title = "".join(content.path[-1:]).lower()
    if content.has_breadcrumbs:
        return title in names
    return content.kind is not Kind.PAGE and any(name in title for name in names)
