"""The summary tables on the page of a class, namespace, file or group."""

import re
from collections.abc import Iterator

from inv_builder.core.addresses import anchor_of
from inv_builder.core.model import FUNCTIONS, RECORDS, SCOPES, Kind, Path
from inv_builder.generators.doxygen import anchors, links, page_names
from inv_builder.generators.doxygen.languages import looks_like_python
from inv_builder.generators.doxygen.reader import Context, Mention, Reader
from inv_builder.sources.base import Document
from inv_builder.sources.markup import plain
from inv_builder.spelling.names import split_name

_CELL = r"[^>]*>((?:[^<]++|<(?!/td>))*+)</td>"
_PART = re.compile(
    rf'<tr(?: class="memitem:[^" ]*(?: template)?"[^>]*)?><td [^>]*?class="mem(?:Templ)?ItemLeft{_CELL}\s*'
    rf'<td [^>]*?class="mem(?:Templ)?ItemRight{_CELL}(?:<td[^>]*></td>)?</tr>'
    r'(\s*<tr[^>]*><td class="mdescLeft)?'
    r'|<tr[^>]*><td colspan="2"><h2[^>]*>(?:<a [^>]*?name="([\w-]*)")?'
    r'|<tr class="inherit_header(.*?)</tr>',
    re.DOTALL,
)
_TITLE = re.compile(r'<div class="title">(.*?)<')
_BOLD_NAME = re.compile(r"\s*<b>(.*?)</b>")
_MEMBER_ID = re.compile(r'<a [^>]*?id="(g?a[0-9a-f]{32})"')
_VALUE = re.compile(r'[{,](?:\s|<br ?/>|&#160;)*<a class="el" href="([^"]*)"[^>]*>([^<]*)</a>')  # not an initialiser
_KEYWORDS = {"class": Kind.CLASS, "interface": Kind.CLASS, "struct": Kind.STRUCT, "union": Kind.UNION}
_KEYWORDS |= {"namespace": Kind.NAMESPACE, "package": Kind.NAMESPACE, "concept": Kind.CONCEPT, "enum": Kind.ENUM}


def read(document: Document, context: Context, compound: Mention | None = None) -> Iterator[Mention]:
    """The compound, then what it declares, in that order."""
    links.check_whole(document, context)
    compound = compound or page_names.decode_compound(document.path)
    if compound is None:
        return
    scope = compound.path if compound.kind in SCOPES or compound.kind is Kind.ENUM else None
    yield compound._replace(kind=_kind_in_title(document.text)) if compound.kind is Kind.RECORD else compound
    section, previous_end = "", 0
    for part in _PART.finditer(document.text):
        left, right, has_brief, heading, inherited = part.groups()
        if inherited is not None:
            bases = (links.scope_named(link, context) for link in links.links_in(inherited, document.path)[:1])
            yield compound._replace(bases=tuple("::".join(base) for base in bases))
        elif right is None:
            section = heading or ""
        elif not right:  # a field of an anonymous struct or union is written in the left cell
            for field in links.links_in(left, document.path)[-1:] if scope else ():
                if field.address and "#" in field.address and not plain(left[field.end :]).strip("[]:0123456789 "):
                    yield from _declared(field._replace(end=0), "", "", "var-members", scope, document)
        else:
            link = _name(right, document, previous_end, part.start(2), bool(has_brief), context)
            # An author's group of members is repeated in derived classes, with links that may be dead.
            owner = context.scopes.get(page_names.stem_of(link.address or ""), scope) if link else None
            if link and (compound.kind not in RECORDS or owner == scope):
                yield from _declared(link, plain(left), right, section, scope, document)
        previous_end = part.start(2) if right is not None else part.end()


def title_of(page: str) -> str:
    title = _TITLE.search(page)
    return plain(title[1]) if title else ""


def _kind_in_title(page: str) -> Kind:
    word = re.search(r"(\w+)(?: Template)? Reference", title_of(page))
    return _KEYWORDS.get(word[1].lower(), Kind.RECORD) if word else Kind.RECORD


def _name(right: str, page: Document, start: int, end: int, has_brief: bool, context: Context) -> links.Link | None:
    """The row's own name. One with only a brief description is in bold, and its anchor comes just before it."""
    if bold := _BOLD_NAME.match(right):
        ids = _MEMBER_ID.findall(page.text, start, end)
        address = links.own_address(f"#{ids[-1]}", page.path) if ids else None
        is_documented = address and (has_brief or address in context.known)
        return links.Link(address, plain(bold[1]), 0, bold.end()) if is_documented else None
    link = links.first_link(right, page.path)
    if link and not right[: link.start].strip():
        return link if link.address else None
    return links.Link("", "", 0, 0) if "{" in right else None  # an anonymous enum


def _declared(
    link: links.Link, left: str, right: str, section: str, scope: Path | None, page: Document
) -> Iterator[Mention]:
    def symbol(text: str, kind: Kind, address: str, parameters: str | None = None, language: str = "") -> Mention:
        name = split_name(text, dots=True)
        return Mention(name if scope is None else scope + name[-1:], kind, address, parameters, scope is None, language)

    words = left.split()
    if "enum" in words[:2] and "{" in right:
        for target, text in _VALUE.findall(right):
            address = links.own_address(target, page.path)
            if address and (kind := anchors.enumerator_kind(plain(text).rpartition(":")[2], anchor_of(address))):
                yield symbol(plain(text), kind, address)
    if not link.address:
        return
    if not anchors.is_member(anchor_of(link.address)):
        if words and words[-1] in _KEYWORDS and section != "friends":
            yield symbol(link.text, _KEYWORDS[words[-1]], link.address)._replace(unscoped=True)
        return
    rest = plain(right[link.end :])
    kind = _member_kind(words, rest, section)
    if kind in FUNCTIONS:
        yield symbol(link.text, kind, link.address, rest, "py" if looks_like_python(left, link.text) else "")
    else:
        yield symbol(link.text, kind, link.address)


def _member_kind(left: list[str], rest: str, section: str) -> Kind:
    """Sections tell most, but an author's own groups of members have no id."""
    if left[:1] == ["#define"]:
        return Kind.MACRO
    if left[:1] in (["typedef"], ["using"]) or section == "typedef-members":
        return Kind.TYPEDEF
    if "enum" in left[:2] and (section == "enum-members" or ("{" in rest and "=" not in rest.partition("{")[0])):
        return Kind.ENUM
    if left in (["enum"], ["enum", "class"], ["enum", "struct"]) and "attribs" not in section:
        return Kind.ENUM
    is_pointer = "".join(left).endswith(("(*", "(*)"))
    is_call = rest.startswith("(") and not is_pointer and section != "var-members" and not section.endswith("attribs")
    if section == "friends" or left[:1] == ["friend"]:
        return Kind.FRIEND_FUNCTION if is_call else Kind.FRIEND_CLASS
    return Kind.FUNCTION if is_call else Kind.VARIABLE


READER = Reader("Doxygen compound pages", re.compile(r'class="mem(?:Templ)?ItemRight').search, read)
