"""Making text safe to show or to store. It may quote a URL with a login, or a name from someone else's site."""

import re

# Controls steer a terminal, and the marks of direction reorder a line.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LOGIN = re.compile(r"(?<=://)[^/\s]{0,1024}@")
_URL_WITH_QUERY = re.compile(
    r"""(?P<start>https?://[^\s?#"'<>]{0,2048}\?)(?P<query>[^\s#"'<>]*?)(?=[:.,;)]?(?:[\s#"'<>]|$))"""
)
_VALUE = re.compile(r"(?<==)[^&]++|(?<![^&])[^&=]++(?![^&])")  # after its name, or by itself


def printable(text: str) -> str:
    """Return a text with a question mark for each control character."""
    return _CONTROL.sub("?", text)


def shortened(text: str, most: int) -> str:
    """Return a text of at most this many characters, which ends in an ellipsis if it was longer."""
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def without_query_values(query: str) -> str:
    """Return a query with only the names of its parameters. Any value could be a secret."""
    return _VALUE.sub("", query)


def safe_line(text: str) -> str:
    """Return a line without control characters, and with no login or query value in its URLs."""
    text = _LOGIN.sub("", text)
    text = _URL_WITH_QUERY.sub(_without_values, text)
    return printable(text)


def _without_values(url: re.Match[str]) -> str:
    return url["start"] + without_query_values(url["query"])


def safe(text: str) -> str:
    """Return a text with each of its lines made safe to show."""
    return "\n".join(map(safe_line, text.split("\n")))
