"""Nesting a page's sections. A comment may have headings of any level, which must not take what follows them."""

from inv_builder.formats.html import Element
from inv_builder.generators.typedoc.markdown import words
from inv_builder.generators.typedoc.markdown.sections import Section, sections_in
from inv_builder.generators.typedoc.markdown.signature import (
    has_source,
    may_be_signature,
    plain_name,
    signature_of,
    starts_with_signature,
)


def top_section(content: Element) -> Section:
    """Return the section of the whole page, with each other one below the one that holds it."""
    top, sections = sections_in(content)
    open_sections = [top]
    for section, following in zip(sections, _followers(sections, top), strict=True):
        closed = [each for each in open_sections[1:] if each.level >= section.level]
        if closed and _is_from_comment(section, following, closed):
            continue
        del open_sections[len(open_sections) - len(closed) :]
        open_sections[-1].children.append(section)
        open_sections.append(section)
    return top


def _followers(sections: list[Section], last: Section) -> list[Section]:
    """Return for each section the next one after which no level is skipped."""
    followers = []
    follower = last
    for section in reversed(sections):
        followers.append(follower)
        if not _skips_a_level(section, follower):
            follower = section
    return followers[::-1]


def _skips_a_level(section: Section, following: Section) -> bool:
    """Tell whether the next heading is too deep, which the plugin's own never is."""
    return following.level > section.level + 1 and not _is_group(section) and not _declares(section)


def _is_from_comment(section: Section, following: Section, closed: list[Section]) -> bool:
    """Tell whether a heading would end the sections ``closed`` as none of the plugin's does."""
    if _is_group(section) or _declares(section):
        return False
    if any(map(_awaits_signature, closed)):
        return True
    is_phrase = " " in plain_name(section.title)
    if is_phrase and section.blocks and following.is_group_of_members:
        return True
    if closed[0].is_group_of_members and section.title.lower() in words.NO_MEMBERS:
        return True
    # Where a class shows its source, so does the next declaration, or the first in the next category.
    classes = list(filter(_is_class_with_source, closed))
    if classes and not _declares(following):
        may_be_name = " " not in section.title or section.level < classes[0].level
        is_re_export_or_list = may_be_name and _starts_with_link(section)
        if not is_re_export_or_list:
            return True
    return _skips_a_level(section, following)


def _awaits_signature(section: Section) -> bool:
    """Tell whether a function has shown no signature yet. Those of its overloads follow its comment."""
    return section.title.endswith("()") and not signature_of(section, plain_name(section.title))


def _is_class_with_source(section: Section) -> bool:
    return has_source(section) and not may_be_signature(section.blocks[0])


def _starts_with_link(section: Section) -> bool:
    return bool(section.blocks) and section.blocks[0].find(".//a[@href]") is not None


def _is_group(section: Section) -> bool:
    return section.is_group_of_members or words.kind_of_group(section.title) is not None


def _declares(section: Section) -> bool:
    return section.title.endswith(("()", "()?")) or starts_with_signature(section) or has_source(section)
