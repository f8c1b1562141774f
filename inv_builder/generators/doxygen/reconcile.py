"""From all that the indexes mention to one final symbol for each name of each thing."""

import posixpath
import re
from collections.abc import Callable, Iterator

from inv_builder.core.addresses import page_of
from inv_builder.core.model import FRIENDS, LABELS, Kind, Path, Symbol, of_kind
from inv_builder.core.report import DEAD, Report
from inv_builder.generators.doxygen import anchors, dialects, outsiders, scopes, typedefs
from inv_builder.generators.doxygen.enumerators import is_movable, under_their_enums
from inv_builder.generators.doxygen.languages import Languages
from inv_builder.generators.doxygen.reader import Mention

_SOURCE_FILES = (".c", ".cc", ".cpp", ".cxx")
_WITHOUT_SCOPE = {*LABELS, Kind.MACRO}


def reconcile(
    mentions: list[Mention], is_dead: Callable[[str], bool], language: str | None, report: Report
) -> list[Symbol]:
    """Real names come before aliases, and so outrank them."""
    inline = {mention.path for mention in of_kind(mentions, Kind.INLINE)}
    mentions = list(scopes.linkable(mentions, report))
    mentions = dialects.without_marks(mentions)
    mentions = scopes.without_template_parameters(mentions)
    mentions = outsiders.marked(mentions)
    bases = scopes.bases_of(mentions)
    labels = of_kind(mentions, *LABELS)
    mentions = _alive(mentions, is_dead, report, spares=is_movable)
    mentions = scopes.without_copies(mentions, bases)
    mentions += outsiders.free_names(mentions)
    mentions = under_their_enums(mentions)
    mentions = _alive(mentions, is_dead, report, spares=lambda mention: not is_movable(mention))
    mentions += scopes.without_inline_namespaces(mentions, inline)
    bases |= {alias: bases[path] for path in bases for alias in scopes.inline_aliases(path, inline)}
    declarations = list(_declarations(mentions, bases, Languages(mentions, language)))
    return declarations + _labels(labels, declarations, is_dead)


def _alive(
    mentions: list[Mention], is_dead: Callable[[str], bool], report: Report, spares: Callable[[Mention], bool]
) -> list[Mention]:
    alive = []
    dead = set()
    for mention in mentions:
        if is_dead(mention.address) and not spares(mention):
            dead.add(mention.address)
        else:
            alive.append(mention)
    report.skip(DEAD, len(dead))
    return alive


def _declarations(mentions: list[Mention], bases: dict[Path, list[Path]], languages: Languages) -> Iterator[Symbol]:
    targets = typedefs.targets(mentions, bases)
    for macro in of_kind(mentions, Kind.MACRO):
        yield Symbol((macro.name,), Kind.MACRO, macro.address, ("c",), anchors.hash_of(macro.address))
    for mention in _by_preference(mentions):
        path, kind, address = mention.path, mention.kind, mention.address
        symbol = Symbol(path, kind, address, languages.domains(mention), anchors.hash_of(address), mention.parameters)
        if mention.bases:
            symbol = symbol._replace(bases=tuple(bases.get(path, ())))
        if path in targets and kind is Kind.TYPEDEF:
            symbol = symbol._replace(targets=(targets[path],))
        if mention.is_extra:
            symbol = symbol._replace(is_extra=True)
        yield symbol


def _by_preference(mentions: list[Mention]) -> list[Mention]:
    """A member before a friend of its name, and a header before the file that defines what it declares."""
    source_pages = {file.address for file in of_kind(mentions, Kind.FILE) if file.name.endswith(_SOURCE_FILES)}
    first = []
    last = []
    extra = []
    for mention in mentions:
        if mention.kind in _WITHOUT_SCOPE:
            continue
        is_definition = len(mention.path) == 1 and page_of(mention.address) in source_pages
        if mention.is_extra:
            extra.append(mention)
        elif mention.kind in FRIENDS or is_definition:
            last.append(mention)
        else:
            first.append(mention)
    return first + last + extra


def _labels(mentions: list[Mention], declarations: list[Symbol], is_dead: Callable[[str], bool]) -> list[Symbol]:
    """Each label once. A page may repeat its own id as an anchor."""
    distinct: dict[tuple[str, str], Mention] = {}
    for label in sorted(mentions, key=lambda label: (label.is_extra, label.address)):
        distinct.setdefault((label.name, page_of(label.address)), label)

    contents: dict[str, list[str]] = {label.address: [] for label in of_kind(mentions, Kind.FILE, Kind.GROUP)}
    for symbol in declarations:
        page = page_of(symbol.address)
        if page in contents:
            contents[page].append(symbol.address)

    return [
        Symbol(
            label.path,
            label.kind,
            label.address,
            is_extra=label.is_extra,
            title=label.title,
            spare_name=_spare_name(label),
            is_dead=is_dead(label.address),
            members=(*label.members, *contents.get(label.address, ())),
        )
        for label in distinct.values()
    ]


def _spare_name(label: Mention) -> str:
    file_name = posixpath.basename(page_of(label.address).rstrip("/"))
    stem = re.sub(r"\.\w+$", "", file_name)
    if label.kind is Kind.SECTION:
        return f"{stem}-{label.name}"
    return stem
