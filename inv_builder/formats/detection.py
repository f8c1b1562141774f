"""Telling what a file is from its first bytes."""

import re
import zlib

from inv_builder.formats.text import GZIP, decode

HEAD_BYTES = 4096

# A site has tens of thousands of these, which are not worth opening.
_SITE_FILE = re.compile(r"\.(x?html?|php|js|css|png|svg|gif|jpe?g|map|md5|dot)$", re.IGNORECASE)
_ROOT_ELEMENT = re.compile(r"\s*+(?:(?:<!--(?:(?!-->).)*-->|<(?!!--)[?!][^>]*+>)\s*+)*<(?P<name>\w+)[\s>]", re.DOTALL)
_HTML = re.compile(
    rb"""
    \W{0,3} \s*+                # a byte order mark
    (?: <\?xml[^>]*> \s*+ )?
    (?: <!-- (?:(?!-->).)* --> \s*+ )*
    <(?: !doctype\s*html | html | head | meta | title | body )
    """,
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)


def may_be_xml(name: str) -> bool:
    """Tell from a file's name whether it is worth opening in search of XML."""
    return not _SITE_FILE.search(name)


def root_element(data: bytes) -> str | None:
    """Return the name of an XML file's root element. The file may be compressed."""
    if data.startswith(GZIP):
        try:
            data = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(data, HEAD_BYTES)
        except zlib.error:
            return None
    if root := _ROOT_ELEMENT.match(decode(data[:HEAD_BYTES])):
        return root["name"]
    return None


def is_html(data: bytes) -> bool:
    """Tell whether a file starts like a page."""
    return bool(_HTML.match(data[:HEAD_BYTES]))
