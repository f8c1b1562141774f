"""From all that the indexes mention to one final symbol for each name of each thing."""

import posixpath
import re
from collections.abc import Iterator

from inv_builder.core.addresses import page_of
from inv_builder.core.model import FRIENDS, LABELS, RECORDS, Kind, Path, Symbol, of_kind
from inv_builder.core.report import Report
from inv_builder.generators.doxygen import anchors, scopes
from inv_builder.generators.doxygen.enumerators import under_their_enums
from inv_builder.generators.doxygen.languages import Languages
from inv_builder.generators.doxygen.reader import Mention
from inv_builder.spelling.inheritance import resolve_base
from inv_builder.spelling.names import split_name

_SOURCE_FILES = (".c", ".cc", ".cpp", ".cxx")


def reconcile(mentions: list[Mention], language: str | None, report: Report) -> list[Symbol]:
    """Real names come before aliases, and so outrank them."""
    inline = {mention.path for mention in of_kind(mentions, Kind.INLINE)}
    mentions = list(scopes.linkable(mentions, report))
    bases = _bases(mentions)
    mentions = scopes.without_copies(mentions, bases)
    mentions = under_their_enums(mentions)
    mentions += scopes.without_inline_namespaces(mentions, inline)
    bases |= {alias: bases[path] for path in bases for alias in scopes.inline_aliases(path, inline)}
    declarations = list(_declarations(mentions, bases, Languages(mentions, language)))
    return declarations + _labels(mentions, declarations)


def _bases(mentions: list[Mention]) -> dict[Path, list[Path]]:
    """Each class's bases, by their full names."""
    classes = {mention.path for mention in of_kind(mentions, *RECORDS)}
    bases: dict[Path, list[Path]] = {}
    for mention in mentions:
        for written in mention.bases:
            base = resolve_base(split_name(written, dots=True), mention.path, classes)
            if base != mention.path and base not in bases.setdefault(mention.path, []):
                bases[mention.path].append(base)
    return bases


def _declarations(mentions: list[Mention], bases: dict[Path, list[Path]], languages: Languages) -> Iterator[Symbol]:
    for macro in of_kind(mentions, Kind.MACRO):
        yield Symbol((macro.name,), Kind.MACRO, macro.address, ("c",))
    for mention in _by_preference(mentions):
        yield Symbol(
            mention.path,
            mention.kind,
            mention.address,
            languages.domains(mention),
            anchors.hash_of(mention.address),
            mention.parameters,
            tuple(bases.get(mention.path, ())) if mention.bases else (),
        )


def _by_preference(mentions: list[Mention]) -> list[Mention]:
    """A member before a friend of its name, and a header before the file that defines what it declares."""
    source_pages = {file.address for file in of_kind(mentions, Kind.FILE) if file.name.endswith(_SOURCE_FILES)}
    first = []
    last = []
    for mention in mentions:
        if mention.kind in LABELS or mention.kind is Kind.MACRO:
            continue
        is_definition = len(mention.path) == 1 and page_of(mention.address) in source_pages
        if mention.kind in FRIENDS or is_definition:
            last.append(mention)
        else:
            first.append(mention)
    return first + last


def _labels(mentions: list[Mention], declarations: list[Symbol]) -> list[Symbol]:
    """Each label once. A page may repeat its own id as an anchor."""
    distinct: dict[tuple[str, str], Mention] = {}
    for label in sorted(of_kind(mentions, *LABELS), key=lambda label: label.address):
        distinct.setdefault((label.name, page_of(label.address)), label)

    contents: dict[str, list[str]] = {label.address: [] for label in of_kind(mentions, Kind.FILE, Kind.GROUP)}
    for symbol in declarations:
        page = page_of(symbol.address)
        if page in contents:
            contents[page].append(symbol.address)

    labels = []
    for label in distinct.values():
        members: tuple[str, ...] = ()
        if label.kind in (Kind.FILE, Kind.GROUP):
            members = (*label.members, *contents[label.address])
        spare_name = _spare_name(label)
        labels.append(
            Symbol(label.path, label.kind, label.address, title=label.title, spare_name=spare_name, members=members)
        )
    return labels


def _spare_name(label: Mention) -> str:
    file_name = posixpath.basename(page_of(label.address).rstrip("/"))
    stem = re.sub(r"\.\w+$", "", file_name)
    if label.kind is Kind.SECTION:
        return f"{stem}-{label.name}"
    return stem
