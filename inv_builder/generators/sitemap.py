"""The pages that a site's ``sitemap.xml`` lists."""

from inv_builder.formats.xml import parse_xml
from inv_builder.sources.base import Source

_NAMES = ("sitemap.xml", "sitemap-0.xml")  # the second is Starlight's


def urls(root: Source) -> list[str]:
    """Return the URLs in a site's sitemap, or nothing if it has none."""
    for path in _NAMES:
        document = root.document(path)
        if document is None:
            continue
        tree = parse_xml(document.text, document.name)
        if tree is not None and (locations := tree.findall("{*}url/{*}loc")):
            return [(location.text or "").strip() for location in locations]
    return []


def below_shortest(urls: list[str]) -> list[str]:
    """Make URLs relative to the shortest's folder. A sitemap has the public URL, which a copy does not share."""
    folders = [url.rpartition("/")[0] for url in urls]
    public_root = min(folders, key=len, default="")
    return [url.removeprefix(f"{public_root}/") for url in urls]
