"""Reading one page. Only the page that lists it can tell whether it belongs to the API, and under what name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from inv_builder.core.model import Description, Kind, NamePath
from inv_builder.core.options import Detail
from inv_builder.formats import html
from inv_builder.formats.html import Element
from inv_builder.generators.typedoc.markdown import exports, words
from inv_builder.generators.typedoc.markdown.exports import Export, Listed
from inv_builder.generators.typedoc.markdown.members import holds_members, is_part_of_signature, member_at, members_of
from inv_builder.generators.typedoc.markdown.nesting import top_section
from inv_builder.generators.typedoc.markdown.sections import Section, content_of, links_of, text_of, without_leftovers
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
from inv_builder.generators.typedoc.model.typings import type_of_signatures

_LINKS = html.Attributes("//a/@href")
_PUBLIC_URL = html.Attributes("//link[@rel='canonical']/@href | //meta[@property='og:url']/@content")
_ASSETS = html.Attributes("//link/@href")
_ANCHORS_OF_ROWS = html.Attributes("self::table//tr/td[1]//a/@id")
_NOT_DECLARED = {None, Kind.RE_EXPORT, Kind.PAGE}  # as the kind of a group
_KIND_IN_TITLE = re.compile(r"(?P<word>[^:：]{1,40})[:：] ?(?P<name>.+)")  # noqa: RUF001
_NAME_IN_SIGNATURE = re.compile(r"(?:function|const|let|var|type) (?P<name>[\w$]++)")


class MarkdownPage(NamedTuple):
    """All that one page could be taken for. The tree of pages decides which part counts."""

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
    scope: NamePath  # the module and the namespaces, where plugin 3 states them
    entries: set[str]  # the anchors of all that looks like a declaration
    understood: set[str]  # those that a reader has taken, or has found to be a part of another
    links: list[str]  # all of them, menus included
    public_url: str
    assets: list[str]
    descriptions: list[tuple[str, Description]]  # each after its anchor

    @property
    def lists_api(self) -> bool:
        """Whether this may be the page of a project, a module or a namespace."""
        if self.is_declaration:
            return False
        for item in self.listed:
            target = item.link.href.removesuffix(".html").rstrip("/")
            if item.kind not in _NOT_DECLARED or words.kind_of_slug(target):
                return True
        return bool(self.exports)

    def has_name(self, name: str) -> bool:
        """Tell whether the page fits the name by which a list links to it. One whose title is hidden fits any."""
        return name in self.title or name == self.name or (self.has_content and not self.title)


def read_page(root: Element, with_links: bool = True, detail: Detail = Detail.NONE) -> MarkdownPage:
    """Read a page. Without ``with_links``, its links are kept only if it has a list."""
    content = content_of(root)
    top = top_section(root if content is None else content)
    breadcrumbs, last_crumb = _breadcrumbs(top)
    kind, name = _kind_and_name(top.title)
    name = last_crumb or name or _name_in_signature(top)
    signature = signature_of(top, name)
    members = members_of(top, signature)
    member_groups = [child for child in top.children if child.is_group_of_members]

    may_be_module = kind in (None, *words.HOLDERS) and signature is None
    held: list[Export | Listed] = []
    listed: list[Listed] = []
    if may_be_module:
        held += exports.holdings(top)
        listed = [each for each in held if isinstance(each, Listed)]
        for group in member_groups:
            held += exports.holdings(group)
    own_exports = [each for each in held if isinstance(each, Export)]
    exported = []
    for export in own_exports:
        exported += [export.entry, *export.members]

    # A module has such a group for a default export that has no name, and for the fields of "export =".
    is_module = may_be_module and bool(kind or _has_groups_of_module(top, members))
    has_own_members = bool(member_groups) and not is_module
    is_declaration = not may_be_module or (has_own_members and bool(members))
    has_only_source = has_source(top) and not own_exports and not listed
    return MarkdownPage(
        title=top.title,
        name=name,
        kind=kind,
        kind_by_signature=signature.kind_of_export if signature and not has_own_members else None,
        has_content=content is not None or bool(top.title),
        is_declaration=is_declaration or has_only_source,
        type=ShownType() if signature is None else type_in(signature.element),
        members=members,
        exports=own_exports,
        listed=[] if is_declaration else listed,
        breadcrumbs=breadcrumbs,
        scope=_scope(top, name),
        entries=_entries(top),
        understood=_understood(top, signature, members if is_declaration else exported or members),
        links=_LINKS(root) if with_links or listed else [],
        public_url="".join(_PUBLIC_URL(root)[:1]),
        assets=_ASSETS(root) if with_links else [],
        descriptions=list(_descriptions(top, name, detail)) if detail else [],
    )


def _has_groups_of_module(top: Section, members: list[PageEntry]) -> bool:
    """Tell a module's groups, such as "Functions", from a class's categories that have those names."""
    is_class = has_source(top) or any(member.path == ("constructor",) for member in members)
    kinds_of_groups = {words.kind_of_group(child.title) for child in top.children}
    return not is_class and bool(kinds_of_groups - _NOT_DECLARED)


def _kind_and_name(title: str) -> tuple[Kind | None, str]:
    """Split a title such as ``Abstract Class: Oven<T>``. A site may have a template of its own, or only the name."""
    parts = _KIND_IN_TITLE.fullmatch(title)
    if parts and (kind := kinds.kind_in_title(plain_name(parts["word"]))):
        return kind, plain_name(parts["name"])
    return None, plain_name(title)


def _breadcrumbs(top: Section) -> tuple[list[TypeLink], str]:
    """Return the links in the plugin's line ``project / module / name``, and that name."""
    for block in top.blocks[:3]:
        links = links_of(block)
        start = "".join(f"{link.text} / " for link in links)
        if block.tag == "p" and links and html.text_of(block).startswith(start):
            return links, html.text_of(block).removeprefix(start)
    return [], ""


def _scope(top: Section, name: str) -> NamePath:
    """Return the linked names in plugin 3's line ``module.namespace.Name``."""
    for block in top.blocks[:2]:
        scope = tuple(link.text for link in links_of(block))
        full_name = ".".join((*scope, name))
        if block.tag == "p" and html.text_of(block) == full_name:
            return scope
    return ()


def _name_in_signature(top: Section) -> str:
    """Return the name that a page without a title starts by declaring."""
    blocks = top.blocks[:3]
    if top.children:
        blocks += top.children[0].blocks[:1]
    for block in filter(may_be_signature, blocks):
        if (strong := block.find(".//strong")) is not None:
            return plain_name(html.text_of(strong))
        if declared := _NAME_IN_SIGNATURE.match(html.text_of(block)):
            return declared["name"]
    return ""


def _descriptions(top: Section, name: str, detail: Detail) -> Iterator[tuple[str, Description]]:
    yield "", _description(top, name, name, detail)
    for section in top.descendants():
        if section.anchor:
            yield section.anchor, _description(section, plain_name(section.title), name, detail)


def _description(section: Section, own_name: str, name_of_page: str, detail: Detail) -> Description:
    blocks = list(section.blocks)
    if section.children and starts_with_signature(section.children[0]):
        blocks += section.children[0].blocks  # the comment of an overload or an accessor has a heading of its own
    paragraphs = (text_of(block) for block in blocks if _is_prose(block, name_of_page))
    signature = signature_of(section, own_name)
    text = next(paragraphs, "")
    if signature is None:
        return Description(text)
    has_overloads = sum(map(starts_with_signature, section.children)) > 1
    states_type = detail is Detail.TYPES and not has_overloads
    type_ = type_of_signatures([signature.element]) if states_type else ""
    return Description(text, signature.name + signature.rest, type_)


def _is_prose(block: Element, name: str) -> bool:
    """Tell a comment's paragraph from a signature, a source, and the lines that say where a page stands."""
    if block.tag != "p" or may_be_signature(block) or is_source(block):
        return False
    unlinked = without_leftovers(html.text_without(block, lambda child: child.tag == "a"))
    return bool(unlinked.removesuffix(name).strip(" ./•|"))


def _entries(top: Section) -> set[str]:
    """Return the anchors of all that looks like a declaration, whether or not it can be read.

    That is a table's row, a heading above its name in bold, and a heading above a signature in a group of members.
    Where such a group shows no member at all, every heading in it counts.
    """
    entries = set()
    for section in _beside_members(top):
        if starts_with_signature(section) or member_at(section):
            entries.add(section.anchor)
    for section in top.descendants():
        entries.update(_anchors_of_rows(section))
        if _starts_with_name_in_bold(section):
            entries.add(section.anchor)
        if section.is_group_of_members and not any(map(member_at, section.descendants())):
            entries.update(child.anchor for child in section.children if not child.children or child.blocks)
    return entries - {""}


def _anchors_of_rows(section: Section) -> Iterator[str]:
    for block in section.blocks:
        yield from _ANCHORS_OF_ROWS(block)


def _starts_with_name_in_bold(section: Section) -> bool:
    if not section.blocks:
        return False
    bold = map(html.text_of, section.blocks[0].findall("p/strong"))
    return plain_name(section.title) in bold


def _beside_members(top: Section) -> Iterator[Section]:
    """Yield the sections in each group or category of members."""
    for section in top.descendants():
        if section.is_group_of_members or holds_members(section):
            yield from section.children


def _understood(top: Section, signature: Signature | None, taken: list[PageEntry]) -> set[str]:
    """Return the anchors of what was taken, and of what lies inside a declaration's parameters, result or type."""
    understood = {entry.anchor for entry in taken}
    in_groups = {section.anchor for section in _beside_members(top)}

    def is_understood_whole(section: Section) -> bool:
        if section.anchor in understood:
            return member_at(section) is not None
        return is_part_of_signature(section) and section.anchor not in in_groups

    parts = [top] if signature else list(filter(is_understood_whole, top.descendants()))
    for part in parts:
        for section in (part, *part.descendants()):
            understood.add(section.anchor)
            understood.update(_anchors_of_rows(section))
    return understood
