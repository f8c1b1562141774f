"""Reading a TypeDoc site: its index, and from its pages the two things that no index tells."""

import re
from collections import Counter
from collections.abc import Iterator
from urllib.parse import unquote

from inv_builder.addresses import anchor_of, file_of, follow, is_inside
from inv_builder.model import Kind, Symbol, of_kind
from inv_builder.readers.base import Context, Document, Project
from inv_builder.readers.markup import plain, unescape
from inv_builder.readers.typedoc import navigation, search
from inv_builder.report import Report
from inv_builder.sources.base import Source

# Richer first.
INDEXES = {
    "assets/search.js": search.READER,
    "assets/js/search.js": search.READER,
    "assets/js/search.json": search.READER,
    "assets/navigation.js": navigation.READER,
}

_END_OF_ENTRY = re.compile(r"</section>|</dt>")


def find_index(source: Source, thorough: bool = True) -> Document | None:
    paths = list(INDEXES)[: None if thorough else 1]
    for path in paths:
        text = source.text(path)
        if text is not None and INDEXES[path].recognises(text):
            return Document(text, path, source.name(path))
    return None


def split_version(title: str) -> Project:
    name, _, version = re.sub(r" - v(?=\d)", "\n", title, count=1).partition("\n")
    return Project(name, version)


def project_of(source: Source) -> Project:
    page = source.text("index.html") or ""
    title = re.search(r'<a [^>]*class="title"[^>]*>([^<]+)', page) or re.search(r"<title>(?:[^<|]*\| )?([^<]*)", page)
    return split_version(plain(title[1])) if title else Project()


def read(source: Source, index: Document, report: Report) -> list[Symbol]:
    reader = INDEXES[index.path]
    report.used(reader.title)
    symbols = list(reader.read(index, Context(report)))
    by_address = {symbol.address: symbol for symbol in symbols if symbol.kind is not Kind.REFERENCE}
    unsure = [symbol for symbol in symbols if symbol.kind is Kind.REFERENCE]
    members = of_kind(symbols, Kind.METHOD, Kind.PROPERTY)
    uses = Counter((member.path, file_of(member.address)) for member in members)
    unsure += [member for member in members if uses[member.path, file_of(member.address)] > 1 and not member.static]
    told = {}
    for symbol, entry in _entries(source, unsure):
        if symbol.kind is not Kind.REFERENCE:
            told[symbol] = symbol._replace(static=bool(re.search(r">Static<|flagStatic", entry.partition("</h3>")[0])))
            continue
        links = (
            follow(unquote(unescape(link)), file_of(symbol.address))
            for link in re.findall(r'<a href="([^"#][^"]*)', entry)
        )
        target = next((by_address[link] for link in links if link in by_address), None)
        told[symbol] = symbol._replace(target=target.path if target else ())
    return [told.get(symbol, symbol) for symbol in symbols]


def _entries(source: Source, symbols: list[Symbol]) -> Iterator[tuple[Symbol, str]]:
    """The markup that documents each symbol, where its page has it."""
    by_page: dict[str, list[Symbol]] = {}
    for symbol in symbols:
        if is_inside(symbol.address):
            by_page.setdefault(file_of(symbol.address), []).append(symbol)
    source.prefetch(by_page)
    for path, on_page in by_page.items():
        page = source.text(path) or ""
        for symbol in on_page:
            # From 0.27.0 to 0.28.9 the page adds a number to the anchor that the index gives a re-export.
            anchor = re.escape(anchor_of(symbol.address))
            for pattern in (anchor, anchor + r"-\d+")[: 2 if symbol.kind is Kind.REFERENCE else 1]:
                entries = (_entry_at(page, found.end()) for found in re.finditer(f' (?:id|name)="{pattern}"', page))
                if entry := next((entry for entry in entries if _is_about(entry, symbol)), None):
                    yield symbol, entry
                    break


def _entry_at(page: str, start: int) -> str:
    end = _END_OF_ENTRY.search(page, start)
    return page[start : end.start() if end else start]


def _is_about(entry: str, symbol: Symbol) -> bool:
    heading = unescape(re.sub(r"<[^>]*>", " ", re.sub(r"<wbr ?/?>", "", entry.partition("</h3>")[0])))
    return f" {symbol.path[-1]} " in f" {heading} " or symbol.kind is not Kind.REFERENCE
