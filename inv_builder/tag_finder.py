"""Finding the tag file of a site. It has no fixed name, and one that lies nearby may be another project's."""

import re
from collections.abc import Iterator

from inv_builder.addresses import anchor_of, is_inside, page_of
from inv_builder.model import MEMBERS, SCOPES, Symbol
from inv_builder.readers.base import Document, Project
from inv_builder.sources.base import Source
from inv_builder.sources.sniff import HEAD_BYTES, is_tag_file

_LINKED = re.compile(r'href="(?:\./)?(\.\./)?([^":#?]+\.(?:tags?|doxytags?|tag\.xml|tag\.gz|tagfile))"')
_SAMPLE = 8


def tag_files_near(site: Source, front_page: str, project: Project) -> Iterator[Document]:
    """The tag files in a site's root, then those one folder up."""
    linked = _LINKED.findall(site.text(front_page) or "")
    candidates = []
    for up, folder in (("", site), ("../", site.at(".."))):
        listed = folder.tag_files()
        names = [name for prefix, name in linked if prefix == up and is_inside(name)]
        names += _usual_names(project) if listed is None else listed
        folder.prefetch(names)
        candidates += [(folder, name) for name in names]
    for name, (folder, path) in {folder.name(path): (folder, path) for folder, path in candidates}.items():
        if is_tag_file((folder.read(path) or b"")[:HEAD_BYTES]):
            yield Document(folder.text(path) or "", path, name)


def _usual_names(project: Project) -> list[str]:
    names = ["doxygen.tag", "tagfile.xml"]
    if name := re.sub(r"[^\w.+-]+", "-", project.name).strip(".-"):
        lower = name.lower()
        names += [f"{name}.tag", *(lower + end for end in (".tag", ".tag.gz", ".tags", ".tag.xml", ".doxytags"))]
        if version := re.match(r"(\d+)\.\d+", project.version):
            names += [f"{lower}-{version[0]}.tag", f"{lower}-{version[1]}.0.tag"]
    return list(dict.fromkeys(names))


def fits(symbols: list[Symbol], site: Source) -> bool:
    """Whether most of an even sample of addresses exist. Anchors matter, because two sites can share page names."""
    for kinds in (MEMBERS, SCOPES, None):
        by_page = {
            page_of(symbol.address): anchor_of(symbol.address)
            for symbol in reversed(symbols)
            if (kinds is None or symbol.kind in kinds) and symbol.address and is_inside(symbol.address)
        }
        if by_page:
            sample = list(by_page)[:: max(len(by_page) // _SAMPLE, 1)]
            site.prefetch(sample)
            live = sum((text := site.text(page)) is not None and by_page[page] in text for page in sample)
            return live >= 0.75 * len(sample)
    return False
