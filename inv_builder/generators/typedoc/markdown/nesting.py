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
    followers = [last]
    for section in reversed(sections):
        followers.append(followers[-1] if _skips_a_level(section, followers[-1]) else section)
    return followers[-2::-1] if sections else []


def _skips_a_level(section: Section, following: Section) -> bool:
    """Tell whether the next heading is too deep, which the plugin's own never is."""
    return following.level > section.level + 1 and not _is_group(section) and not _declares(section)


def _is_from_comment(section: Section, following: Section, closed: list[Section]) -> bool:
    """Tell whether a heading would end the sections ``closed`` as none of the plugin's does."""
    if _is_group(section) or _declares(section):
        return False
    if any(each.title.endswith("()") and not signature_of(each, plain_name(each.title)) for each in closed):
        return True  # the signatures of an overloaded function follow its comment
    if " " in plain_name(section.title) and following.title.lower() in words.MEMBER_GROUPS and section.blocks:
        return True
    if closed[0].title.lower() in words.MEMBER_GROUPS and section.title.lower() in words.NO_MEMBERS:
        return True
    # Where a class shows its source, so does the next declaration, or the first in the next category.
    classes = [each for each in closed if has_source(each) and not any(map(may_be_signature, each.blocks[:1]))]
    has_links = any(block.find(".//a[@href]") is not None for block in section.blocks[:1])
    if classes and not _declares(following):
        is_re_export_or_list = has_links and (" " not in section.title or section.level < classes[0].level)
        return not is_re_export_or_list or _skips_a_level(section, following)
    return _skips_a_level(section, following)


def _is_group(section: Section) -> bool:
    return section.title.lower() in words.MEMBER_GROUPS or words.kind_of_group(section.title) is not None


def _declares(section: Section) -> bool:
    return section.title.endswith(("()", "()?")) or starts_with_signature(section) or has_source(section)
