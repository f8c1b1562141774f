"""Telling what a file is from its first bytes."""

import re
import zlib

from inv_builder.decoding import GZIP, decode

HEAD_BYTES = 4096

# A site has tens of thousands of these, and none is a tag file.
_SITE_FILE = re.compile(r"\.(x?html?|php|js|css|png|svg|gif|jpe?g|map|md5|dot)$", re.IGNORECASE)
_TAG_FILE = re.compile(r"\s*(?:<[?!][^>]*>\s*)*<tagfile[\s>]")
_HTML = re.compile(
    rb"\W{0,3}\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)*?<(?:!doctype\s+html|html|head|meta)", re.I | re.S
)


def may_be_tag_file(name: str) -> bool:
    return not _SITE_FILE.search(name)


def is_tag_file(head: bytes) -> bool:
    if head.startswith(GZIP):
        try:
            head = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(head, HEAD_BYTES)
        except zlib.error:
            return False
    return bool(_TAG_FILE.match(decode(head[:HEAD_BYTES])))


def is_html(head: bytes) -> bool:
    return bool(_HTML.match(head[:HEAD_BYTES]))
