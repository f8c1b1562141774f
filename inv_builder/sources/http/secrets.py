"""Taking the values of a URL's query out of a page that repeats them, because replies are saved."""

import html
import re
from urllib.parse import quote, unquote, urlsplit

_SURE_LENGTH = 8  # characters; a shorter value may be in a page by chance


def without_secrets(page: bytes, urls: list[str]) -> bytes:
    """Return the page without the values that these URLs have in their queries, however it has escaped them."""
    for url in urls:
        for parameter in urlsplit(url).query.split("&"):
            value = parameter.partition("=")[2] or parameter
            for spelling in _spellings(value):
                page = _without(spelling, page)
    return page


def _spellings(value: str) -> list[bytes]:
    """Return the ways in which a page may repeat a value, the longest first."""
    plain = unquote(value)
    spellings = {value, plain, html.escape(plain)}
    spellings.add(quote(plain, safe=""))
    spellings.add(quote(value, safe=""))
    spellings.discard("")
    return sorted(map(str.encode, spellings), key=len, reverse=True)


def _without(secret: bytes, page: bytes) -> bytes:
    if len(secret) >= _SURE_LENGTH:
        return page.replace(secret, b"")
    return re.sub(rb"(?:(?<==)|(?<=%3D))" + re.escape(secret) + rb"(?![\w.-])", b"", page)
