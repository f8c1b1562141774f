"""The line that declares a name. Plugin 4 writes a quotation or a block of code, and plugin 3 a marked paragraph."""

import re
from typing import NamedTuple

from inv_builder.core.model import Kind
from inv_builder.formats import html
from inv_builder.formats.html import Element
from inv_builder.generators.typedoc.markdown.sections import Section, text_of

_MARKS = "•▸▪Ƭ+"
_WORDS = "abstract|async|const|declare|function|get|let|optional|private|protected|public|readonly|set|static|type|var"
_START = re.compile(rf"""[{_MARKS}]? ?(?:(?:{_WORDS}) ?)*["']?""", re.IGNORECASE)
_FLAGS = re.compile(r"^(?:(?:abstract|const|optional|private|protected|readonly|static) )+(?=\S)", re.IGNORECASE)
_END_OF_NAME = re.compile(r"(?<=.)(?:\??[(<].*|\?)$")  # run(), Queue<T>, debug?
_CONSTRUCTOR = re.compile(rf"[{_MARKS}]? ?(?:(?:{_WORDS}) ?)*new [^(]*+(?P<rest>\(.*)", re.IGNORECASE)
_ACCESSOR = re.compile(r"\b[gs]et\b", re.IGNORECASE)
_SOURCE = re.compile(r"\.[cm]?[jt]sx?:\d++$")  # Defined in: oven.ts:12
_LONGEST_START = 64  # characters
_FIRST_BLOCKS = 4  # a host may put a badge or a notice before the signature


class Signature(NamedTuple):
    name: str
    start: str  # its mark and its modifiers, in lower case
    rest: str
    element: Element

    @property
    def is_call(self) -> bool:
        return self.rest.lstrip("?").startswith(("(", "<")) and not _ACCESSOR.search(self.start)

    @property
    def is_static(self) -> bool | None:
        """Whether it is static. The last releases of plugin 3 do not say that of methods and accessors."""
        if "static" in self.start:
            return True
        return None if self.start.startswith(tuple(_MARKS)) and self.rest.startswith(("(", "<")) else False

    @property
    def kind_of_export(self) -> Kind:
        after_parameters = re.sub(r"^<.*?>(?= =)", "", self.rest)
        if "type" in self.start or "Ƭ".lower() in self.start or after_parameters.startswith(" ="):
            return Kind.TYPEDEF
        return Kind.FUNCTION if self.is_call else Kind.VARIABLE


def plain_name(title: str) -> str:
    """Return the name in a heading or a link, without flags or brackets."""
    return _END_OF_NAME.sub("", _FLAGS.sub("", title))


def signature_of(section: Section, name: str) -> Signature | None:
    """Return the signature that declares a name in a section. An accessor's or an overload's has its own heading."""
    blocks = [*section.blocks[:_FIRST_BLOCKS], *(block for child in section.children for block in child.blocks[:1])]
    own = len(section.blocks[:_FIRST_BLOCKS])
    for position, block in enumerate(blocks):
        signature = _declaring(block, name) if may_be_signature(block) else None
        if signature and (position < own or signature.rest.startswith(("(", "<", "?("))):
            return signature
    return None


def is_constructor(section: Section) -> bool:
    for block in filter(may_be_signature, section.blocks[:1]):
        if found := _CONSTRUCTOR.match(text_of(block)):
            return _has_type(block, found["rest"])
    return False


def has_source(section: Section) -> bool:
    return any(map(is_source, section.blocks[:3]))


def is_source(block: Element) -> bool:
    return block.tag == "p" and bool(_SOURCE.search(html.text_of(block)))


def starts_with_signature(section: Section) -> bool:
    """Tell whether a section starts with what only a signature looks like. A block of code may be an example."""
    return any(may_be_signature(block) and block.tag != "pre" for block in section.blocks[:1])


def may_be_signature(block: Element) -> bool:
    if block.tag == "p":
        return block.find(".//strong") is not None and html.text_of(block).startswith(tuple(_MARKS))
    return block.tag == "pre" or (block.tag == "blockquote" and block.find(".//strong") is not None)


def _declaring(block: Element, name: str) -> Signature | None:
    """Split a block around the name, if it declares that. A name may itself look like a modifier."""
    text = text_of(block)
    position = -1
    while name and (position := text.find(name, position + 1, len(name) + _LONGEST_START)) >= 0:
        rest = text[position + len(name) :].lstrip("\"'")
        is_declared = rest.startswith((":", "?", "(", "<", " =")) or (not rest and block.tag != "pre")
        if is_declared and _START.fullmatch(text, 0, position):
            # In code, a call in an example differs from a declaration only in having no type.
            return Signature(name, text[:position].lower(), rest, block) if _has_type(block, rest) else None
    return None


def _has_type(block: Element, rest: str) -> bool:
    return block.tag != "pre" or not rest.startswith("(") or bool(re.search(r"\) ?:", rest))
