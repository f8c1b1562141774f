"""Small tools for generated markup.

Pages are scanned with patterns, because a site can hold hundreds of megabytes of them, and because a pattern matches
only a complete entry where a parser would close a cut one.
"""

import html
import re

from lxml import etree

from inv_builder.errors import too_deep

_TAG = re.compile(r"<[^>]*>")
_ANCHOR = re.compile(r"""\s(?:id|name)=(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))""")
_PREDEFINED = {"amp": 38, "lt": 60, "gt": 62, "quot": 34, "apos": 39}
_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[0-9a-fA-F]+);)")


def unescape(text: str) -> str:
    if "&" not in text:
        return text
    quick = text.replace("&lt;", "<").replace("&gt;", ">").replace("&#160;", " ")
    return quick.replace("&amp;", "&") if quick.count("&") == quick.count("&amp;") else html.unescape(quick)


def plain(markup: str) -> str:
    """The text of some markup, on one line."""
    if markup.isidentifier():
        return markup
    return " ".join(unescape(_TAG.sub("", markup) if "<" in markup else markup).split())


def anchors_in(page: str) -> set[str]:
    return {unescape(a or b or c) for a, b, c in _ANCHOR.findall(page)}


def parse_xml(text: str, name: str) -> etree._Element | None:
    """As much of an element as can be read, with no entity expanded and nothing fetched."""
    parser = etree.XMLParser(encoding="utf-8", recover=True, resolve_entities=False, no_network=True)
    text = _ENTITY.sub("&amp;", text)
    for name, code in _PREDEFINED.items():  # after its first error, libxml2 drops entities but keeps numbers
        text = text.replace(f"&{name};", f"&#{code};")
    try:
        element = etree.fromstring(text.encode(errors="replace"), parser)
    except etree.XMLSyntaxError:
        return None
    if any("depth" in entry.message for entry in parser.error_log):
        raise too_deep(name)
    return element
