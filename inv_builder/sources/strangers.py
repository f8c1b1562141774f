"""Pages and texts that come in the place of a site's own files."""

import re

from inv_builder.sources import html

_SHOWN = 60  # characters
_GATE_TITLE = re.compile(
    r"\b(?:sign[ -]?(?:in|on)|log[ -]?(?:in|on)|authenticat\w+|captcha|just a moment|attention required|access denied"
    r"|forbidden|checking your browser|not a (?:ro)?bot|are you (?:a )?(?:human|robot)|security check|verif\w+"
    r"|bot check|too many requests|maintenance|not found)\b",
    re.IGNORECASE,
)


def describe(text: str) -> str:
    """What came, for a message."""
    if not text.strip():
        return "an empty file"
    root = html.parse(text[: 2**16])
    if title := _title(root):
        return f'a page titled "{title[:_SHOWN]}"'
    return f'text that starts "{(html.text_of(root) or text.strip())[:_SHOWN]}"'


def is_gate(text: str) -> bool:
    """Whether a page asks for a login, checks for robots or reports a fault. A hand-written page may be anything."""
    root = html.parse(text)
    has_password = root.find(".//input[@type='password']") is not None
    return has_password or not text.strip() or bool(_GATE_TITLE.search(_title(root)))


def _title(root: html.Element) -> str:
    return " ".join((root.findtext(".//title") or root.findtext(".//h1") or "").split())


def tool_of(text: str) -> str:
    """The program that a page says it was made by."""
    tool = html.parse(text).find(".//meta[@name='generator']")
    return "" if tool is None else tool.get("content", "")[:_SHOWN]
