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
_AFTER_DECLARED_NAME = (":", "?", "(", "<", " =")
_LONGEST_START = 64  # characters
_FIRST_BLOCKS = 4  # a host may put a badge or a notice before the signature


class Signature(NamedTuple):
    """A declaration's line, split around its name."""

    name: str
    start: str  # its mark and its modifiers, in lower case
    rest: str
    element: Element

    @property
    def is_call(self) -> bool:
        """Whether it declares a function or a method, and not an accessor."""
        has_parameters = self.rest.lstrip("?").startswith(("(", "<"))
        return has_parameters and not _ACCESSOR.search(self.start)

    @property
    def is_static(self) -> bool | None:
        """Whether it is static. The last releases of plugin 3 do not say that of methods and accessors."""
        if "static" in self.start:
            return True
        is_from_plugin_3 = self.start.startswith(tuple(_MARKS))
        if is_from_plugin_3 and self.rest.startswith(("(", "<")):
            return None
        return False

    @property
    def kind_of_export(self) -> Kind:
        """The kind of thing that it declares, if it stands at the top of a module."""
        after_parameters = re.sub(r"^<.*?>(?= =)", "", self.rest)
        if "type" in self.start or "Ƭ".lower() in self.start or after_parameters.startswith(" ="):
            return Kind.TYPEDEF
        return Kind.FUNCTION if self.is_call else Kind.VARIABLE


def plain_name(title: str) -> str:
    """Return the name in a heading or a link, without flags or brackets."""
    return _END_OF_NAME.sub("", _FLAGS.sub("", title))


def signature_of(section: Section, name: str) -> Signature | None:
    """Return the signature that declares a name in a section. An accessor's or an overload's has its own heading."""
    for block in section.blocks[:_FIRST_BLOCKS]:
        if signature := _declaring(block, name):
            return signature
    for child in section.children:
        signature = _declaring(child.blocks[0], name) if child.blocks else None
        if signature and signature.rest.startswith(("(", "<", "?(")):
            return signature
    return None


def is_constructor(section: Section) -> bool:
    """Tell whether a section starts with the signature of a constructor."""
    for block in filter(may_be_signature, section.blocks[:1]):
        if found := _CONSTRUCTOR.match(text_of(block)):
            return _has_type(block, found["rest"])
    return False


def has_source(section: Section) -> bool:
    """Tell whether a section starts by saying where it is declared."""
    return any(map(is_source, section.blocks[:3]))


def is_source(block: Element) -> bool:
    """Tell whether a block is a line such as ``Defined in: oven.ts:12``."""
    return block.tag == "p" and bool(_SOURCE.search(html.text_of(block)))


def starts_with_signature(section: Section) -> bool:
    """Tell whether a section starts with what only a signature looks like. A block of code may be an example."""
    return any(may_be_signature(block) and block.tag != "pre" for block in section.blocks[:1])


def may_be_signature(block: Element) -> bool:
    """Tell whether a block has the form in which the plugin writes signatures."""
    if block.tag == "pre":
        return True
    if block.tag not in ("p", "blockquote") or block.find(".//strong") is None:
        return False
    return block.tag == "blockquote" or html.text_of(block).startswith(tuple(_MARKS))


def _declaring(block: Element, name: str) -> Signature | None:
    """Split a block around the name, if it declares that. A name may itself look like a modifier."""
    if not name or not may_be_signature(block):
        return None
    text = text_of(block)
    end_of_search = len(name) + _LONGEST_START
    position = -1
    while (position := text.find(name, position + 1, end_of_search)) >= 0:
        start = text[:position]
        rest = text[position + len(name) :].lstrip("\"'")
        stands_alone = not rest and block.tag != "pre"
        is_declared = stands_alone or rest.startswith(_AFTER_DECLARED_NAME)
        if is_declared and _START.fullmatch(start):
            return Signature(name, start.lower(), rest, block) if _has_type(block, rest) else None
    return None


def _has_type(block: Element, rest: str) -> bool:
    """Tell a declaration from a call in an example, which in a block of code differs only in having no type."""
    if block.tag != "pre" or not rest.startswith("("):
        return True
    return bool(re.search(r"\) ?:", rest))
