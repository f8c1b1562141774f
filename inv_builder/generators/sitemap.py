"""The pages that a site's ``sitemap.xml`` lists."""

from inv_builder.sources.base import Source
from inv_builder.sources.markup import parse_xml


def pages(root: Source) -> list[str]:
    """Relative to the root. A sitemap names the public URL, which a folder or a preview does not share."""
    document = root.document("sitemap.xml")
    if document is None:
        return []
    tree = parse_xml(document.text, document.name)
    if tree is None:
        return []
    urls = [(location.text or "").strip() for location in tree.iterfind("{*}url/{*}loc")]
    public_root = min((url.rpartition("/")[0] for url in urls), key=len, default="")
    return [url.removeprefix(f"{public_root}/") for url in urls]
