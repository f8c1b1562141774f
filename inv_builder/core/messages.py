"""Making text safe to show or to store. It may quote a URL with a login, or a name from someone else's site."""

import re

# Controls steer a terminal, and the marks of direction reorder a line.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LOGIN = re.compile(r"(?<=://)[^/\s]{0,1024}@")
_SECRET_PARAMETER = re.compile(
    r"(?<=[?&])(?P<key>[\w-]{0,32}(?:token|key|sig|signature|secret|password|credential|auth)=)[^&#\s]*+",
    re.IGNORECASE,
)


def printable(text: str) -> str:
    return _CONTROL.sub("?", text)


def without_secret_parameters(text: str) -> str:
    return _SECRET_PARAMETER.sub(r"\g<key>", text)


def safe_line(text: str) -> str:
    return printable(without_secret_parameters(_LOGIN.sub("", text)))


def safe(text: str) -> str:
    return "\n".join(map(safe_line, text.split("\n")))
