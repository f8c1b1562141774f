"""Sites that come from Doxygen or TypeDoc through a tool whose pages we do not read. They are refused by name.

Their addresses are not the generator's own, so its tag file or its JSON would give wrong links too.
"""

import re

from inv_builder.sources.base import OptionalFiles, Source

_DOXYGEN = "Publish Doxygen's own pages beside it, with GENERATE_HTML=YES, and give those."
_TYPEDOC = "Publish TypeDoc's own pages beside it, with typedoc --out, and give those."
_SIGNS = {
    f"this site is from doxybook2, whose pages are not read. {_DOXYGEN}": re.compile(
        r"""href=["']?[^"'\s<>]{0,200}?(?:index_(?:classes|namespaces|files)\b|\bClasses/(?:class|struct)\w)"""
    ),
    f"this site is from MkDoxy or doxybook, whose pages are not read. {_DOXYGEN}": re.compile(
        r"""href=["']?[^"'\s<>]{0,200}?\b(?:class_member(?:s|_functions)|namespace_members|annotated/)"""
    ),
    f"this site is from docusaurus-plugin-typedoc-api, whose pages are not read. {_TYPEDOC}": re.compile(
        r"""\bapiPage\b|plugin-typedoc-api|href=["']?[^"'\s<>]{0,200}?/api/(?:[\w.@-]++/){0,3}(?:class|interface)/\w"""
    ),
}
_MARKDOWN_SOURCES = (
    "this is Markdown that no site generator has built yet, so it has no addresses. "
    "Build the site, and give its output folder or its URL."
)
_MARKDOWN_PAGES = ("README.md", "index.md", "modules.md")
_API_FOLDERS = {"classes", "interfaces", "functions"}
_USUAL_PAGES = ("api/index.html", "api.html", "sitemap.xml")


def refusal_of_page(text: str) -> str | None:
    """Return why a page cannot be read and what to do, if one of these tools has made it."""
    for refusal, sign in _SIGNS.items():
        if sign.search(text):
            return refusal
    return None


def refusal_of_folder(folder: Source, front_page: str) -> str | None:
    """Return why a folder cannot be read and what to do, if it holds Markdown or a site from one of these tools."""
    files = OptionalFiles(folder)
    if not front_page and folder.is_local and any(map(files.read, _MARKDOWN_PAGES)):
        has_api = not _API_FOLDERS.isdisjoint(folder.folders())
        if has_api or files.read("modules.md") or _lists_markdown(files):
            return _MARKDOWN_SOURCES
        return None
    texts = [front_page]
    for page in files.documents(_USUAL_PAGES):
        texts.append(page.text.replace("<loc>", "href="))  # so that a sitemap's URLs count as links
    for text in texts:
        if refusal := refusal_of_page(text):
            return refusal
    return None


def _lists_markdown(folder: Source) -> bool:
    text = folder.text("README.md") or folder.text("index.md") or ""
    return bool(re.search(r"^## \w++\n\n[-|].*?\]\([^)\s:]++\)", text, re.MULTILINE))
