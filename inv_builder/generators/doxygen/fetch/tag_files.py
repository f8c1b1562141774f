"""Finding the tag file of a site. It has no fixed name, and one that lies nearby may be another project's."""

import re
from collections.abc import Iterator

from inv_builder.core.addresses import is_inside
from inv_builder.core.model import MEMBERS, SCOPES, Kind, Project, of_kind
from inv_builder.formats.detection import root_element
from inv_builder.generators.doxygen.indexes import tag_file
from inv_builder.generators.doxygen.model.mentions import Mention
from inv_builder.sources.base import File, OptionalFiles, Source

# href="../geo.tag"
_LINKED = re.compile(
    r'href="?(?:\./)?(?P<up>\.\./)?(?P<path>[^"<>:#?]+\.(?:tags?|doxytags?|tag\.xml|tag\.gz|tagfile|tagfile\.xml))["\s>]'
)
_USUAL_ENDINGS = (".tag", ".tag.gz", ".tags", ".tag.xml", ".tagfile.xml", ".doxytags")
_VERSION = re.compile(r"(?P<major>\d+)\.(?P<minor>\d+)")
_SAMPLED_PAGES = 8
_LIVE_SHARE = 0.75


def tag_files_near(root: Source, front_page: str, project: Project) -> Iterator[File]:
    """Yield the tag files in a site's root, and then those one folder up."""
    linked = _LINKED.findall(root.text(front_page) or "")
    candidates: dict[str, tuple[Source, str]] = {}  # each folder and path once, by the file's full name
    for way_up, folder in (("", root), ("../", root.at(".."))):
        paths = [path for up, path in linked if up == way_up and is_inside(path)]
        listed = folder.xml_files(tag_file.ROOT)
        paths += _usual_names(project) if listed is None else listed
        folder.prefetch(paths)
        for path in paths:
            candidates[folder.name(path)] = (folder, path)
    for folder, path in candidates.values():
        data = folder.read(path) or b""
        if root_element(data) == tag_file.ROOT:
            yield File(folder, path, data)


def path_from(root: Source, file: File) -> str:
    """Return the path from a site's root to a file that ``tag_files_near`` has found there."""
    return file.path if file.folder is root else f"../{file.path}"


def _usual_names(project: Project) -> list[str]:
    names = ["doxygen.tag", "tagfile.xml"]
    name = re.sub(r"[^\w.+-]+", "-", project.name).strip(".-")
    if not name:
        return names
    names += [f"{name}.tag", f"{name}.tagfile.xml"]
    names += [name.lower() + ending for ending in _USUAL_ENDINGS]
    if version := _VERSION.match(project.version):
        names.append(f"{name.lower()}-{version['major']}.{version['minor']}.tag")
        names.append(f"{name.lower()}-{version['major']}.0.tag")
    return list(dict.fromkeys(names))


def fits(mentions: list[Mention], root: Source) -> bool:
    """Tell whether most of a sample of the addresses exist. Anchors count, because two sites can share page names."""
    for kinds in (MEMBERS, SCOPES, set(Kind)):
        if anchors := _first_anchors(of_kind(mentions, *kinds)):
            break
    else:
        return False
    step = max(len(anchors) // _SAMPLED_PAGES, 1)
    sample = list(anchors)[::step]
    pages = OptionalFiles(root).documents(sample)
    live = sum(anchors[page.path] in page.text for page in pages)
    return live >= _LIVE_SHARE * len(sample)


def _first_anchors(mentions: list[Mention]) -> dict[str, str]:
    """Return, for each page, the first anchor that is said to be on it."""
    anchors = {}
    for mention in reversed(mentions):
        if mention.address and is_inside(mention.address):
            page, _, anchor = mention.address.partition("#")
            anchors[page] = anchor
    return anchors
