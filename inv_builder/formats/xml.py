"""XML as a tree, also if it is damaged."""

import html
import re

from lxml import etree

from inv_builder.core.errors import too_deep

_PREDEFINED = {"amp": 38, "lt": 60, "gt": 62, "quot": 34, "apos": 39}
_OTHER_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[0-9a-fA-F]+);)")
_NUMBERED_CHARACTER = re.compile(r"&#(?:\d++|x[0-9a-fA-F]++);")


def parse_xml(text: str, name: str) -> etree._Element | None:
    """Parse as much of an element as can be read. No entity is expanded, and nothing is fetched."""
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
    """Replace a reference to half a surrogate pair, which libxml2 would let through and lxml could not decode."""
    written = reference[0]
    is_too_long = len(written) > len("&#x0010FFFF;")
    if is_too_long or html.unescape(written) == "\N{REPLACEMENT CHARACTER}":
        return "\N{REPLACEMENT CHARACTER}"
    return written
