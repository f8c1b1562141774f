"""Reading a TypeDoc site: its index, and from its pages the two things that no index tells."""

import re
from collections import Counter
from collections.abc import Iterator
from urllib.parse import unquote

from inv_builder.core.addresses import anchor_of, file_of, follow, is_inside
from inv_builder.core.model import Kind, Project, of_kind
from inv_builder.core.report import Report
from inv_builder.generators.typedoc import navigation, search
from inv_builder.generators.typedoc.declaration import CLASS_MEMBERS, Declaration
from inv_builder.sources.base import Document, Source
from inv_builder.sources.markup import plain, unescape

# Richer first.
_INDEXES = {
    "assets/search.js": search,
    "assets/js/search.js": search,
    "assets/js/search.json": search,
    "assets/navigation.js": navigation,
}
_VERSION = re.compile(r" - v(?=\d)")  # kiln - v1.2.3
_HEADER = re.compile(r'<a [^>]*class="title"[^>]*>(?P<title>[^<]+)')
_TITLE = re.compile(r"<title>(?:[^<|]*\| )?(?P<title>[^<]*)")
_END_OF_ENTRY = re.compile(r"</section>|</dt>")


def find_index(root: Source, thorough: bool = True) -> Document | None:
    for path, reader in _INDEXES.items():
        document = root.document(path)
        if document and reader.recognises(document.text):
            return document
        if not thorough:
            break
    return None


def split_version(title: str) -> Project:
    return Project(*_VERSION.split(title, maxsplit=1))


def project_of(root: Source) -> Project:
    page = root.text("index.html") or ""
    if found := _HEADER.search(page) or _TITLE.search(page):
        return split_version(plain(found["title"]))
    return Project()


def read(root: Source, report: Report) -> list[Declaration]:
    index = find_index(root)
    if index is None:
        return []
    reader = _INDEXES[index.path]
    report.used(reader.TITLE)
    declarations = list(reader.read(index, report))
    by_address = {each.address: each for each in declarations if each.kind is not Kind.RE_EXPORT}
    unsure = of_kind(declarations, Kind.RE_EXPORT)
    members = of_kind(declarations, *CLASS_MEMBERS)
    uses = Counter((member.path, file_of(member.address)) for member in members)
    unsure += [member for member in members if uses[member.path, file_of(member.address)] > 1 and not member.is_static]
    told = {}
    for each, entry in _entries(root, unsure):
        if each.kind is not Kind.RE_EXPORT:
            told[each] = each._replace(is_static=bool(re.search(r">Static<|flagStatic", entry.partition("</h3>")[0])))
            continue
        links = (
            follow(unquote(unescape(link)), file_of(each.address))
            for link in re.findall(r'<a href="([^"#][^"]*)', entry)
        )
        target = next((by_address[link] for link in links if link in by_address), None)
        told[each] = each._replace(target=target.path if target else ())
    return [told.get(each, each) for each in declarations]


def _entries(source: Source, symbols: list[Declaration]) -> Iterator[tuple[Declaration, str]]:
    """The markup that documents each symbol, where its page has it."""
    by_page: dict[str, list[Declaration]] = {}
    for symbol in symbols:
        if is_inside(symbol.address):
            by_page.setdefault(file_of(symbol.address), []).append(symbol)
    source.prefetch(by_page)
    for path, on_page in by_page.items():
        page = source.text(path) or ""
        for symbol in on_page:
            # From 0.27.0 to 0.28.9 the page adds a number to the anchor that the index gives a re-export.
            anchor = re.escape(anchor_of(symbol.address))
            for pattern in (anchor, anchor + r"-\d+")[: 2 if symbol.kind is Kind.RE_EXPORT else 1]:
                entries = (_entry_at(page, found.end()) for found in re.finditer(f' (?:id|name)="{pattern}"', page))
                if entry := next((entry for entry in entries if _is_about(entry, symbol)), None):
                    yield symbol, entry
                    break


def _entry_at(page: str, start: int) -> str:
    end = _END_OF_ENTRY.search(page, start)
    return page[start : end.start() if end else start]


def _is_about(entry: str, symbol: Declaration) -> bool:
    heading = unescape(re.sub(r"<[^>]*>", " ", re.sub(r"<wbr ?/?>", "", entry.partition("</h3>")[0])))
    return f" {symbol.path[-1]} " in f" {heading} " or symbol.kind is not Kind.RE_EXPORT
