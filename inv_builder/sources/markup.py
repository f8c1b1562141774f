"""Small tools for HTML and XML."""

import html
import re

from lxml import etree

from inv_builder.core.errors import too_deep

_ANCHOR = re.compile(r"""[\s"'](?:id|name)=(?P<value>"[^"]*+"|'[^']*+'|[^\s"'>]++)""")
_ASSET = re.compile(r'<(?:link|script)\b[^<>]*?(?:href|src)="?(?P<way_up>(?:\.\./)*+)(?:\./)?(?P<path>[^"\s<>]*+)')
_PREDEFINED = {"amp": 38, "lt": 60, "gt": 62, "quot": 34, "apos": 39}
_OTHER_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[0-9a-fA-F]+);)")
_NUMBERED_CHARACTER = re.compile(r"&#(?:\d++|x[0-9a-fA-F]++);")


def unescape(text: str) -> str:
    if "&" not in text:
        return text
    # Nearly all entities are these four, and replacing them is much faster than html.unescape.
    text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&#160;", " ")
    if text.count("&") == text.count("&amp;"):
        return text.replace("&amp;", "&")
    return html.unescape(text)


def anchors_in(page: str) -> set[str]:
    return {unescape(value.strip("\"'")) for value in _ANCHOR.findall(page)}


def depth_of_assets(page: str, starts: tuple[str, ...]) -> int:
    """How many folders up a page goes for a style sheet or a script whose path has one of these starts."""
    for asset in _ASSET.finditer(page):
        if asset["path"].startswith(starts):
            return asset["way_up"].count("../")
    return 0


def parse_xml(text: str, name: str) -> etree._Element | None:
    """As much of an element as can be read, with no entity expanded and nothing fetched."""
    parser = etree.XMLParser(encoding="utf-8", recover=True, resolve_entities=False, no_network=True)
    text = _OTHER_AMPERSAND.sub("&amp;", text)
    text = _NUMBERED_CHARACTER.sub(_valid_character, text)
    for entity, code in _PREDEFINED.items():  # after its first error, libxml2 drops entities but keeps numbers
        text = text.replace(f"&{entity};", f"&#{code};")
    try:
        element = etree.fromstring(text.encode(errors="replace"), parser)
    except etree.XMLSyntaxError:
        return None
    if any("depth" in entry.message for entry in parser.error_log):
        raise too_deep(name)
    return element


def _valid_character(reference: re.Match[str]) -> str:
    """While it recovers, libxml2 lets half a surrogate pair through, which lxml then cannot decode."""
    if len(reference[0]) > len("&#x0010FFFF;") or html.unescape(reference[0]) == "\N{REPLACEMENT CHARACTER}":
        return "\N{REPLACEMENT CHARACTER}"
    return reference[0]
