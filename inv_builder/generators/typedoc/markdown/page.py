"""Reading one page. Only the page that lists it can tell whether it belongs to the API, and under what name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from inv_builder.core.model import Description, Kind, Path
from inv_builder.formats import html
from inv_builder.formats.html import Element
from inv_builder.generators.typedoc.markdown import exports, words
from inv_builder.generators.typedoc.markdown.exports import Export, Listed
from inv_builder.generators.typedoc.markdown.members import is_part_of_signature, member_at, members_of
from inv_builder.generators.typedoc.markdown.nesting import top_section
from inv_builder.generators.typedoc.markdown.sections import Section, content_of, text_of
from inv_builder.generators.typedoc.markdown.signature import (
    Signature,
    has_source,
    is_source,
    may_be_signature,
    plain_name,
    signature_of,
    starts_with_signature,
)
from inv_builder.generators.typedoc.model import kinds
from inv_builder.generators.typedoc.model.page import PageEntry
from inv_builder.generators.typedoc.model.signatures import ShownType, TypeLink, type_in

_LINKS = html.Attributes("//a/@href")
_PUBLIC_URL = html.Attributes("//link[@rel='canonical']/@href | //meta[@property='og:url']/@content")
_ASSETS = html.Attributes("//link/@href")
_ANCHORS_OF_ROWS = html.Attributes("self::table//tr/td[1]//a/@id")
_KIND_IN_TITLE = re.compile(r"(?P<word>[^:：]{1,40})[:：] ?(?P<name>.+)")  # noqa: RUF001
_NAME_IN_SIGNATURE = re.compile(r"(?:function|const|let|var|type) (?P<name>[\w$]++)")


class MarkdownPage(NamedTuple):
    title: str
    name: str  # by its title, its breadcrumbs or its signature
    kind: Kind | None  # as its title states it
    kind_by_signature: Kind | None
    has_content: bool
    is_declaration: bool
    type: ShownType
    members: list[PageEntry]  # if it is a class's page or its like
    exports: list[Export]  # if it is a module's
    listed: list[Listed]
    breadcrumbs: list[TypeLink]
    scope: Path  # the module and the namespaces, where plugin 3 states them
    entries: set[str]  # the anchors of all that looks like a declaration
    understood: set[str]  # those that a reader has taken, or has found to be a part of another
    links: list[str]  # all of them, menus included
    public_url: str
    assets: list[str]
    descriptions: list[tuple[str, Description]]  # each after its anchor

    @property
    def lists_api(self) -> bool:
        """Whether this may be the page of a project, a module or a namespace."""
        by_heading = any(each.kind not in (None, Kind.RE_EXPORT, Kind.PAGE) for each in self.listed)
        by_folder = any(words.kind_of_slug(each.link.href.removesuffix(".html").rstrip("/")) for each in self.listed)
        return (by_heading or by_folder or bool(self.exports)) and not self.is_declaration

    def has_name(self, name: str) -> bool:
        """Tell whether the page fits the name by which a list links to it. One whose title is hidden fits any."""
        return name in self.title or name == self.name or (self.has_content and not self.title)


def read_page(root: Element, with_links: bool = True, describes: bool = False) -> MarkdownPage:
    content = content_of(root)
    top = top_section(root if content is None else content)
    breadcrumbs, last_crumb = _breadcrumbs(top)
    kind, name = _kind_and_name(top.title)
    name = last_crumb or name or _name_in_signature(top)
    signature = signature_of(top, name)
    may_hold = kind in (None, *words.HOLDERS) and signature is None
    held = list(exports.holdings(top)) if may_hold else []
    listed = [each for each in held if isinstance(each, Listed)]
    members = members_of(top, signature)
    member_groups = [child for child in top.children if child.title.lower() in words.MEMBER_GROUPS]
    # A module has such a group for a default export that has no name, and for the fields of "export =".
    has_own_members = bool(member_groups) and not (may_hold and (kind or _has_groups_of_module(top, members)))
    held += [each for group in member_groups for each in exports.holdings(group)] if may_hold else []
    is_declaration = kind not in (None, *words.HOLDERS) or signature is not None or (has_own_members and bool(members))
    found = [each for each in held if isinstance(each, Export)]
    exported = [entry for each in found for entry in (each.entry, *each.members)]
    return MarkdownPage(
        title=top.title,
        name=name,
        kind=kind,
        kind_by_signature=signature.kind_of_export if signature and not has_own_members else None,
        has_content=content is not None or bool(top.title),
        is_declaration=is_declaration or (has_source(top) and not found and not listed),
        type=ShownType() if signature is None else type_in(signature.element),
        members=members,
        exports=found,
        listed=[] if is_declaration else listed,
        breadcrumbs=breadcrumbs,
        scope=_scope(top, name),
        entries=_entries(top),
        understood=_understood(top, signature, members if is_declaration else exported or members),
        links=_LINKS(root) if with_links or listed else [],
        public_url="".join(_PUBLIC_URL(root)[:1]),
        assets=_ASSETS(root) if with_links else [],
        descriptions=list(_descriptions(top, name)) if describes else [],
    )


def _has_groups_of_module(top: Section, members: list[PageEntry]) -> bool:
    """Tell a module's groups, such as "Functions", from a class's categories that have those names."""
    is_class = has_source(top) or any(member.path == ("constructor",) for member in members)
    kinds_of_groups = {words.kind_of_group(child.title) for child in top.children}
    return not is_class and bool(kinds_of_groups - {None, Kind.RE_EXPORT, Kind.PAGE})


def _kind_and_name(title: str) -> tuple[Kind | None, str]:
    """Split a title such as ``Abstract Class: Oven<T>``. A site may have a template of its own, or only the name."""
    parts = _KIND_IN_TITLE.fullmatch(title)
    if parts and (kind := kinds.kind_in_title(plain_name(parts["word"]))):
        return kind, plain_name(parts["name"])
    return None, plain_name(title)


def _breadcrumbs(top: Section) -> tuple[list[TypeLink], str]:
    """Return the links in the plugin's line ``project / module / name``, and that name."""
    for block in top.blocks[:3]:
        links = [TypeLink(link.get("href", ""), html.text_of(link)) for link in block.iter("a")]
        start = "".join(f"{link.text} / " for link in links)
        if block.tag == "p" and links and html.text_of(block).startswith(start):
            return links, html.text_of(block).removeprefix(start)
    return [], ""


def _scope(top: Section, name: str) -> Path:
    """Return the linked names in plugin 3's line ``module.namespace.Name``."""
    for block in top.blocks[:2]:
        scope = tuple(html.text_of(link) for link in block.iter("a"))
        if block.tag == "p" and html.text_of(block) == ".".join((*scope, name)):
            return scope
    return ()


def _name_in_signature(top: Section) -> str:
    """Return the name that a page without a title starts by declaring."""
    blocks = [*top.blocks[:3], *(block for child in top.children[:1] for block in child.blocks[:1])]
    for block in filter(may_be_signature, blocks):
        if (strong := block.find(".//strong")) is not None:
            return plain_name(html.text_of(strong))
        if declared := _NAME_IN_SIGNATURE.match(html.text_of(block)):
            return declared["name"]
    return ""


def _descriptions(top: Section, name: str) -> Iterator[tuple[str, Description]]:
    for section in (top, *top.descendants()):
        signature = signature_of(section, name if section is top else plain_name(section.title))
        # The comment of an overload or an accessor stands below a heading of its own.
        blocks = [
            *section.blocks,
            *(block for child in section.children[:1] if starts_with_signature(child) for block in child.blocks),
        ]
        text = next((text_of(block) for block in blocks if _is_prose(block, name)), "")
        if section is top or section.anchor:
            yield (
                "" if section is top else section.anchor,
                Description(text, signature.name + signature.rest if signature else ""),
            )


def _is_prose(block: Element, name: str) -> bool:
    """Tell a comment's paragraph from a signature, a source, and the lines that say where a page stands."""
    if block.tag != "p" or may_be_signature(block) or is_source(block):
        return False
    unlinked = "".join(
        filter(
            None,
            [block.text, *(child.tail if child.tag == "a" else text_of(child) + (child.tail or "") for child in block)],
        )
    )
    return bool(unlinked.strip().removesuffix(name).strip(" \n./•|"))


def _entries(top: Section) -> set[str]:
    """Return the anchors of all that looks like a declaration, whether or not it can be read.

    That is a table's row, a heading above its name in bold, and a heading above a signature in a group of members.
    Where such a group shows no member at all, every heading in it counts.
    """
    entries = {child.anchor for child in _beside_members(top) if starts_with_signature(child) or member_at(child)}
    for section in top.descendants():
        entries.update(anchor for block in section.blocks for anchor in _ANCHORS_OF_ROWS(block))
        bold = [html.text_of(name) for block in section.blocks[:1] for name in block.findall("p/strong")]
        if plain_name(section.title) in bold:
            entries.add(section.anchor)
        if section.title.lower() in words.MEMBER_GROUPS and not any(map(member_at, section.descendants())):
            entries.update(child.anchor for child in section.children if not child.children or child.blocks)
    return entries - {""}


def _beside_members(top: Section) -> Iterator[Section]:
    """Yield the sections in each group or category of members."""
    for section in top.descendants():
        if section.title.lower() in words.MEMBER_GROUPS or any(map(member_at, section.children)):
            yield from section.children


def _understood(top: Section, signature: Signature | None, taken: list[PageEntry]) -> set[str]:
    """Return the anchors of what was taken, and of what lies inside a declaration's parameters, result or type."""
    understood = {entry.anchor for entry in taken}
    in_groups = {section.anchor for section in _beside_members(top)}
    parts = [
        section
        for section in top.descendants()
        if (
            member_at(section)
            if section.anchor in understood
            else is_part_of_signature(section) and section.anchor not in in_groups
        )
    ]
    for part in [top] if signature else parts:
        for section in (part, *part.descendants()):
            understood.add(section.anchor)
            understood.update(anchor for block in section.blocks for anchor in _ANCHORS_OF_ROWS(block))
    return understood
