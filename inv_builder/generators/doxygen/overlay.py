"""Laying the pages over the indexes. Where both speak of one address, the page wins."""

from collections.abc import Iterator, Mapping

from inv_builder.core.model import FUNCTIONS, SCOPES, Kind, Path, of_kind
from inv_builder.core.report import Report
from inv_builder.generators.doxygen import anchors, links, page_names
from inv_builder.generators.doxygen.compound_page import Page
from inv_builder.generators.doxygen.page_members import PageMembers
from inv_builder.generators.doxygen.page_subjects import Subjects
from inv_builder.generators.doxygen.reader import Mention
from inv_builder.generators.doxygen.scopes import bases_of


def overlay(indexed: list[Mention], pages: Mapping[str, Page], report: Report) -> list[Mention]:
    pages = dict(sorted(pages.items()))  # the order in which they were fetched must not matter
    subjects = Subjects(indexed, pages)
    compounds = list(_compounds(indexed, subjects, pages))
    indexed_members = [mention for mention in indexed if mention.is_member]
    members = PageMembers(indexed_members, subjects.by_address, pages, report).mentions(bases_of(compounds))
    gaps = _not_on_pages(indexed_members, members, {scope.path for scope in of_kind(compounds, *SCOPES)})
    return [*compounds, *_in_indexed_order(members + gaps, indexed_members), *_new_labels(indexed, pages)]


def _compounds(indexed: list[Mention], subjects: Subjects, pages: Mapping[str, Page]) -> Iterator[Mention]:
    """All that is no member: those of the indexes in their order, and then the others."""
    unseen = dict(subjects.by_address)
    for mention in indexed:
        if mention.is_member:
            continue
        if mention.kind is not Kind.SECTION and (subject := unseen.pop(mention.address, None)):
            mention = _with_what_it_lists(subject, subjects, pages)
        yield mention
    for subject in unseen.values():
        if subject.path:
            yield _with_what_it_lists(subject, subjects, pages)
    for path in sorted(subjects.inline_namespaces):
        yield Mention(path, Kind.INLINE, "")


def _with_what_it_lists(compound: Mention, subjects: Subjects, pages: Mapping[str, Page]) -> Mention:
    if compound.address not in pages:
        return compound
    body = pages[compound.address].bodies[0]
    if compound.kind in (Kind.FILE, Kind.GROUP):
        classes = [listed for listed in body.compounds if listed.kind is not Kind.NAMESPACE]
        addresses = [listed.address for listed in (*body.listed, *classes)]
        return compound._replace(members=tuple(dict.fromkeys([*compound.members, *addresses])))
    if compound.bases:
        return compound  # an index tells which bases are direct
    bases = []
    for link in body.bases:
        base = subjects.by_address.get(link.address or "")
        bases.append(links.as_base(base.path, link) if base else link.text)
    return compound._replace(bases=tuple(dict.fromkeys(bases)))


def _not_on_pages(indexed: list[Mention], on_pages: list[Mention], scopes: set[Path]) -> list[Mention]:
    """An index may put a member in a further scope, such as a class that inherits it. That comes after its own."""
    addresses = {member.address for member in on_pages}
    places = {(member.address, member.scope) for member in on_pages}
    own = {member.path for member in on_pages if not member.is_extra}
    gaps = []
    for member in indexed:
        if member.address not in addresses:
            gaps.append(member)
        elif not member.unscoped and member.scope in scopes and (member.address, member.scope) not in places:
            gaps.append(member._replace(is_extra=member.path in own))
    return gaps


def _in_indexed_order(members: list[Mention], indexed: list[Mention]) -> list[Mention]:
    """A bare name leads to the first overload, and that stays the same whether or not all pages are read."""
    unordered = {function.scope for function in overloads_without_parameters(indexed)}
    ranks: dict[str, int] = {}
    for member in sorted(indexed, key=lambda member: member.unscoped):
        if member.kind not in FUNCTIONS or (member.parameters is not None and member.scope not in unordered):
            ranks.setdefault(member.address, len(ranks))
    # An index lists a related function under its class alone. Only its namespace's page has it among the overloads.
    in_classes = {member.address for member in members if member.outside}
    by_page = {member.path for member in members if member.address in in_classes and not member.outside}
    last = len(ranks)
    return sorted(members, key=lambda member: last if member.path in by_page else ranks.get(member.address, last))


def overloads_without_parameters(mentions: list[Mention]) -> list[Mention]:
    """An index that has these does not know their order either."""
    functions = of_kind(mentions, *FUNCTIONS)
    declarations: dict[Path, set[str]] = {}
    for function in functions:
        declarations.setdefault(function.path, set()).add(anchors.hash_of(function.address))
    return [each for each in functions if each.parameters is None and len(declarations[each.path]) > 1]


def _new_labels(indexed: list[Mention], pages: Mapping[str, Page]) -> Iterator[Mention]:
    known = {label.address for label in of_kind(indexed, Kind.SECTION)}
    originals: set[str] = set()
    for page in pages.values():
        originals.update(label.name for label in page.labels if label.address not in page.copied_labels)
    for page in pages.values():
        for label in page.labels:
            is_copy = label.address in page.copied_labels and label.name in originals
            is_id_of_page = label.name.startswith("md_") or label.name == page_names.stem_of(page.path)
            if label.address not in known and not is_copy and not is_id_of_page:
                yield label._replace(is_extra=True)
