"""The type of a declaration, in the form that its private row has: what would follow ``type Name`` in TypeScript.

A name that links to a page has that link after it.

====================================  ==============================================
``tray: Tray = ...``                  ``= Tray«Tray.html»``
``fire(heat: number): this``          ``= {(heat: number): this}``
``class Stack<T> extends Pile<T>``    ``<T> = Pile«Pile.html»<T> & {}``
====================================  ==============================================
"""

import re
from collections.abc import Iterable, Iterator

from inv_builder.formats import html
from inv_builder.formats.html import Element

_UP_TO_NAME = re.compile(
    r"""[•▸▪Ƭ+]? ?(?P<keywords>(?:[A-Za-z]++ (?=[^(<:=?]))*)(?:"[^"]*+"|[^\s(<:=?\[«]*+)(?:«[^»]*+»)? ?\?? ?"""
)
_SIGN = re.compile(r'"[^"]*+"|«[^»]*+»|=>|[<({\[\]})>=:]')
_NO_TYPES = {"tsd-kind-type-parameter", "tsd-kind-property", "tsd-kind-call-signature"}
_OPENING = ("<", "(", "{", "[")
_CLOSING = (">", ")", "}", "]")


def type_of_signatures(signatures: Iterable[Element]) -> str:
    """Return the type of what these lines declare: one value, one alias, or the overloads of a function."""
    calls = []
    for signature in signatures:
        text = linked_text(signature)
        start = _UP_TO_NAME.match(text)
        assert start is not None
        keywords = start["keywords"].lower().split()
        header, declared = _split_header(text[start.end() :])
        if "set" in keywords:
            continue
        if "get" in keywords:
            declared = declared.removeprefix("()")
        if declared.startswith((":", "=")):
            return f"{header} = {_without_value(declared[1:])}".strip()
        if declared.startswith(("(", "[")):
            calls.append(header + declared.removesuffix(";"))
    return f"= {{{';'.join(calls)}}}" if calls else ""


def type_of_class(parameters: Iterable[Element], bases: Iterable[Element], signatures: Iterable[Element]) -> str:
    """Return the type of a class or an interface. ``signatures`` are those by which it can be called or indexed."""
    header = ", ".join(map(linked_text, parameters))
    own = type_of_signatures(signatures).removeprefix("= ") or "{}"
    whole = " & ".join([*map(linked_text, bases), own])
    return f"<{header}> = {whole}" if header else f"= {whole}"


def linked_text(element: Element) -> str:
    """Return an element's text, with each link to one of the site's types after its name."""
    text = "".join(_pieces(element)).replace("\\<", "<")  # MkDocs shows Markdown's escape
    return " ".join(text.split())


def _pieces(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if child.tag == "a":
            yield _link(child)
        elif child.tag == "br":
            yield " "
        elif child.tag not in ("ul", "svg") and not html.has_class(child, "tsd-comment"):
            yield from _pieces(child)
        yield child.tail or ""


def _link(link: Element) -> str:
    text = html.text_of(link)
    target = link.get("href")
    classes = link.get("class", "")
    if target is None or not text or not _NO_TYPES.isdisjoint(classes.split()):
        return text
    is_external = "://" in target and "tsd-kind-" not in classes
    return text if is_external else f"{text}«{target}»"


def _outermost_signs(text: str) -> Iterator[re.Match[str]]:
    """Yield the signs that stand in no brackets, and the brackets that end such a pair."""
    depth = 0
    for sign in _SIGN.finditer(text):
        depth += (sign[0] in _OPENING) - (sign[0] in _CLOSING)
        if not depth:
            yield sign


def _split_header(declared: str) -> tuple[str, str]:
    """Split ``<T>(item: T): void`` after its type parameters."""
    closing = next(_outermost_signs(declared), None) if declared.startswith("<") else None
    end = closing.end() if closing else 0
    return declared[:end], declared[end:].lstrip()


def _without_value(type_: str) -> str:
    for sign in _outermost_signs(type_):
        if sign[0] == "=":
            return type_[: sign.start()].strip()
    return type_.strip().removesuffix(";")
