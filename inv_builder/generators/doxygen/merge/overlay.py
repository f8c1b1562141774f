"""Laying the pages over the indexes: the pages decide, and the indexes fill their gaps."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from inv_builder.core.addresses import page_of
from inv_builder.core.model import SCOPES, Kind, NamePath, of_kind
from inv_builder.core.report import Report
from inv_builder.generators.doxygen.merge import stated_names
from inv_builder.generators.doxygen.merge.bases import with_settled_bases
from inv_builder.generators.doxygen.merge.members import PageMembers
from inv_builder.generators.doxygen.merge.subjects import Subjects
from inv_builder.generators.doxygen.model import links, page_names
from inv_builder.generators.doxygen.model.mentions import Mention
from inv_builder.generators.doxygen.naming.scopes import bases_of
from inv_builder.generators.doxygen.pages.compound import CompoundPage


def overlay(
    indexed: list[Mention], pages: Mapping[str, CompoundPage], stated: Mapping[str, NamePath], report: Report
) -> list[Mention]:
    """Return all mentions, with the pages' word in the place of the indexes' wherever a page was read."""
    pages = dict(sorted(pages.items()))  # the order in which they were fetched must not matter
    subjects = Subjects(indexed, pages, stated)
    compounds = list(_compounds(indexed, subjects, pages))
    indexed_members = [mention for mention in indexed if mention.is_member]
    bases = bases_of(with_settled_bases(compounds, {}))
    members = PageMembers(indexed_members, subjects, pages, report).mentions(bases)
    gaps = _not_on_pages(indexed_members, members, of_kind(compounds, *SCOPES), pages)
    members = stated_names.with_scopes(members + gaps, stated)
    return [*compounds, *members, *_new_labels(indexed, pages), *_further_labels(compounds, pages)]


def _compounds(indexed: list[Mention], subjects: Subjects, pages: Mapping[str, CompoundPage]) -> Iterator[Mention]:
    """Yield all mentions that are no members: those of the indexes in their order, and then those of the pages."""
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


def _with_what_it_lists(compound: Mention, subjects: Subjects, pages: Mapping[str, CompoundPage]) -> Mention:
    """Give a file or a group the members that its page lists, and a class the bases that its page shows."""
    page = pages.get(compound.address)
    if page is None:
        return compound
    body = page.bodies[0]
    if compound.kind in (Kind.FILE, Kind.GROUP):
        classes = [listed for listed in body.compounds if listed.kind is not Kind.NAMESPACE]
        addresses = list(compound.members)
        addresses += [listed.address for listed in body.listed + classes]
        return replace(compound, members=tuple(dict.fromkeys(addresses)))
    bases = []
    for link in body.bases:
        base = subjects.by_address.get(link.address or "")
        bases.append(links.as_base(base.path, link) if base else link.text)
    for original in subjects.originals_of_copies(body):
        bases.append("::".join(original.path))
    chain = filter(None, map(subjects.by_address.get, page.lineage))
    lineage = tuple(base.path for base in chain)
    return replace(compound, further_bases=tuple(dict.fromkeys(bases)), lineage=lineage)


def _not_on_pages(
    indexed: list[Mention], on_pages: list[Mention], scopes: list[Mention], pages: Mapping[str, CompoundPage]
) -> list[Mention]:
    """Return the indexed members at addresses that no page's entry has.

    Until the page of a member's scope has been read, the index also stands in for what that page lists.
    """
    addresses = {member.address for member in on_pages}
    unread = {scope.path for scope in scopes if page_of(scope.address) not in pages}
    own = {member.path for member in on_pages if not member.is_second_name}
    gaps = []
    for member in indexed:
        if member.address not in addresses:
            gaps.append(member)
        elif unread and not member.unscoped and member.scope in unread:
            gaps.append(replace(member, is_second_name=member.path in own))
    return gaps


def _new_labels(indexed: list[Mention], pages: Mapping[str, CompoundPage]) -> Iterator[Mention]:
    """Yield the authors' anchors that only the pages have, without the copies in inherited text."""
    known = {label.address for label in of_kind(indexed, Kind.SECTION)}
    originals: set[str] = set()
    for page in pages.values():
        originals.update(label.name for label in page.labels if label.address not in page.copied_labels)
    for page in pages.values():
        for label in page.labels:
            is_copy = label.address in page.copied_labels and label.name in originals
            is_id_of_page = label.name.startswith("md_") or label.name == page_names.stem_of(page.path)
            if label.address not in known and not is_copy and not is_id_of_page:
                yield replace(label, is_unindexed=True)


def _further_labels(compounds: list[Mention], pages: Mapping[str, CompoundPage]) -> Iterator[Mention]:
    """Yield the names by which Doxygen's own ``\\ref`` knows an example and a documented folder."""
    files = {file.name for file in of_kind(compounds, Kind.FILE)}
    for example in of_kind(compounds, Kind.PAGE):
        is_example = page_names.stem_of(example.address).endswith("-example")
        if is_example and example.title and example.title not in files:
            yield replace(example, path=(example.title,), is_unindexed=True)
    for folder in of_kind(compounds, Kind.DIRECTORY):
        page = pages.get(folder.address)
        if page is None or not folder.path or folder.name not in page.title:
            continue
        if page.has("details") or page.has("_details"):
            name = folder.name
            yield Mention((name,), Kind.PAGE, folder.address, title=name, is_unindexed=True)
