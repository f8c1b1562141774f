"""Recognising and describing what a host sends in the place of a file, such as a login page."""

import re

from lxml import etree

from inv_builder.formats import html

_SHOWN = 60  # characters
_ERROR_TITLE = re.compile(
    r"\b(?:sign[ -]?(?:in|on)|log[ -]?(?:in|on)|authenticat\w+|captcha|just a moment|attention required|access denied"
    r"|forbidden|checking your browser|not a (?:ro)?bot|are you (?:a )?(?:human|robot)|security check|verif\w+"
    r"|bot check|too many requests|maintenance|not found)\b",
    re.IGNORECASE,
)
_SHORT_PAGE = 400  # characters of text
_SIGN_IN = re.compile(r"(?:sign|log)[ -]?(?:in|on)\b|\bSSO\b|continue with", re.IGNORECASE)
_FIELDS_FOR_A_NAME = html.Elements(
    "//input[@type = 'email' or @autocomplete = 'username' or @name = 'email' or starts-with(@name, 'user')]"
)


def describe(text: str) -> str:
    """Describe a page or a text for a message."""
    if not text.strip():
        return "an empty file"
    root = html.parse(text[: 2**16])
    if title := _title(root):
        return f'a page titled "{title[:_SHOWN]}"'
    return f'text that starts "{(html.text_of(root) or text.strip())[:_SHOWN]}"'


def is_error_page(text: str) -> bool:
    """Tell whether a page asks for a login, checks for robots or reports a fault."""
    root = html.parse(text)
    has_password = root.find(".//input[@type='password']") is not None
    if has_password or not text.strip() or _ERROR_TITLE.search(_title(root)):
        return True
    return _asks_who_is_there(root)


def _asks_who_is_there(root: html.Element) -> bool:
    """Tell whether a page does little but ask for a name, or offer a way to sign in. The password may come later."""
    etree.strip_elements(root, "script", "style", with_tail=False)
    words = html.text_of(root)
    return len(words) < _SHORT_PAGE and bool(_SIGN_IN.search(words) or _FIELDS_FOR_A_NAME(root))


def _title(root: html.Element) -> str:
    title = root.findtext(".//title") or root.findtext(".//h1") or ""
    return " ".join(title.split())


def tool_of(text: str) -> str:
    """Return the program that a page says it was made by."""
    tool = html.parse(text).find(".//meta[@name='generator']")
    return "" if tool is None else tool.get("content", "")[:_SHOWN]
