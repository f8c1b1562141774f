"""The side bar of the DMT theme, which alone lists the documents inside documents."""

import base64
import re
import zlib

from inv_builder.core.errors import MAX_FILE_BYTES

SCRIPT = "assets/dmt/dmt-components.js"  # which a page names, and which loads the data
PATH = "assets/dmt/dmt-component-data.js"

_PACKED = re.compile(r"""=\s*['"](?P<base64>[A-Za-z0-9+/=]++)""")
# In MessagePack: the key "path", the head of a string, the string, and then the next key.
_PAGE = re.compile(rb"\xa4path(?:[\xa0-\xbf]|\xd9.)(?P<page>.{1,255}?)\xa4kind", re.DOTALL)


def pages(script: str) -> list[str]:
    packed = _PACKED.search(script)
    if packed is None:
        return []
    try:
        data = zlib.decompressobj(-zlib.MAX_WBITS).decompress(base64.b64decode(packed["base64"]), MAX_FILE_BYTES)
    except (ValueError, zlib.error):
        return []
    return [page.decode(errors="replace") for page in _PAGE.findall(data)]
