"""Joining the pages into mentions with full names. Several pages may list one member, and not all show its scope."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from inv_builder.core.addresses import anchor_of, page_of
from inv_builder.core.model import SCOPES, Kind
from inv_builder.generators.doxygen.mcss.page import McssPage
from inv_builder.generators.doxygen.model import anchors, page_names
from inv_builder.generators.doxygen.model.mentions import Mention


def mentions_in(pages: Mapping[str, McssPage], tagged: list[Mention], lacks_scopes: bool) -> list[Mention]:
    """Return the compounds, then the members of scopes, and then those that only a file or a group has.

    With ``lacks_scopes``, the page of a class or a namespace is lost, and a group's bare names may be its members.
    """
    compounds: list[Mention] = []
    scoped: list[Mention] = []
    for page in pages.values():
        compounds += _compounds(page, pages)
        if page.subject.kind in SCOPES:
            scoped += _in_scope(page)

    known = {member.address for member in scoped}
    # No page shows a namespace or a class that has no page itself. The tag file does.
    full_names = {mention.address: mention.path for mention in tagged if mention.scope}
    unscoped = []
    for page in pages.values():
        for member in _at_home(page):
            if member.address not in known:
                path = full_names.get(member.address, member.path)
                if not (lacks_scopes and len(path) == 1 and page.subject.kind is Kind.GROUP):
                    unscoped.append(replace(member, path=path))
    return compounds + scoped + unscoped


def _compounds(page: McssPage, pages: Mapping[str, McssPage]) -> Iterator[Mention]:
    subject = replace(page.subject, bases=tuple(_bases(page, pages)))
    if subject.kind in (Kind.FILE, Kind.GROUP):
        addresses = [member.address for member in page.members if not member.is_second_name]
        subject = replace(subject, members=tuple(addresses))
    if subject.kind is not Kind.PAGE or subject.title:
        yield subject
    if page.is_inline:
        yield Mention(subject.path, Kind.INLINE, "")
    for section in page.sections:
        yield replace(section, is_unindexed=True)


def _bases(page: McssPage, pages: Mapping[str, McssPage]) -> Iterator[str]:
    """Yield the name of each base. If its page is missing, the page's name may still tell it."""
    for base in page.bases:
        if base in pages:
            base = "::".join(pages[base].subject.path)
        elif base.endswith(".html") and (decoded := page_names.decode_compound(base)):
            base = "::".join(decoded.path)
        if base and not base.endswith(".html"):
            yield base


def _in_scope(page: McssPage) -> Iterator[Mention]:
    for member in page.members:
        if member.is_second_name:
            yield replace(member, path=page.subject.path + member.path)
        elif member.kind is not Kind.MACRO:
            yield replace(member, path=(*page.subject.path, member.name))


def _at_home(page: McssPage) -> Iterator[Mention]:
    """Yield the members that a file or a group documents itself."""
    scopes = {anchors.hash_of(address): scope for address, scope in page.prefixes.items()}
    for member in page.members:
        is_own = page.subject.kind not in SCOPES or member.kind is Kind.MACRO
        if is_own and not member.is_second_name and page_of(member.address) == page.subject.address:
            declaration = anchors.enum_hash(anchor_of(member.address)) or anchors.hash_of(member.address)
            scope = scopes.get(declaration, member.scope)
            yield replace(member, path=(*scope, member.name))
