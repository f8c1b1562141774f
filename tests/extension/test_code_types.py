"""The types of expressions in example code, and the overloads that they choose."""

import random
import re

import pytest
from lxml import html

from inv_builder import inventory
from inv_builder.code.page import CodeSites, PageReader, links_among
from inv_builder.lookup.finder import Finder
from inv_builder.lookup.index import Index
from tests.extension.test_code import block, code_links

PORT = "using namespace port;\n"
FERRY = 'import * as f from "ferry";\n'
# Each page of code, in which -- starts another block. A word in «» links, and its tooltip has what follows a |.
CPP = [
    'void f(«Tug» t, «Rope» r) { t.«load|a number»(3); t.«load|a rope»(r); t.«load|by name»("a"); }',
    "«Tug» t; t.«load|a rope»(t.«spare»()); t.«load|one of 3 overloads»(unknown); t.load(t.«line», 2);",
    "«Tug» t; short s; t.«turn|an angle»(1.f); t.«turn|by steps»(s); t.«turn|a side»(«Left»);",
    "«Tug» t; short s; t.«turn|an angle»(s * .5); t.«turn|by steps»(s + 1);",
    "«Rope» rope; «show|Shows cargo»(rope); «show|Shows a flag»(«Flag»(rope));",
    "«Tug» t; t.«line».«coil»(); «launch»().«pull»(); t.«lines»[1].«coil»(); «hire»()->«pull»(); hire2().pull();",
    "std::vector<«Rope»> all; all[i].«coil»(); void f() { for (auto &r : all) r.«coil»(); all.begin()->«coil»(); }",
    "std::map<int, «Rope»> m; m[1].«coil»(); void f() { for (auto &[k, r] : m) { r.«coil»(); k.coil(); } }",
    "struct Mine : «Tug» { void f() { this->«pull»(); «line».«coil»(); own.«coil»(); } «Rope» own; };",
    "struct Mine { «Rope» own; «Tug» get(); }; Mine m; m.own.«coil»(); m.get().«pull»(); m.pull();",
    "struct Mine : «Tug» { void pull(); }; Mine m; m.pull(); m.«spare»();",
    "void f() { «Tug» a(argv[1]), b(heat()), c(std::move(x)); a.«pull»(); b.«pull»(); c.«pull»(); }",
    "«Tug» make(int power); make.pull(); make(1).«pull»();",
    "«Box»<«Rope»> b; b.«open»().«coil»(); b->«coil»(); b[0].«coil»(); «pack»(«launch»()).«open»().«pull»();",
    "«Tug» t; t.«hold|bytes»(0); t.«hold|things»<«Rope»>(0)->«coil»(); (t.«line» + t.«line»).«coil»();",
    "«Tug» t; -- t.«pull»(); -- int t; -- t.pull();",
    "struct Tug {}; -- Tug t; t.pull();",
    "int main(int count, char **words) { «scan»(words); scan(count); }",
    "report(depth); «depth»(1);",
    "«Tug3d» t; t.«pull»();",
    "struct «job» j = { .«id» = 1, .«due» = { .«day» = 2 } }; j.«start».«day»;",
]
TYPESCRIPT = [
    "«f.Stack|Makes a stack»().«height»; use(«f.Plan|usual plan»); let s: «f.Stack|as a type»;",
    "let x = new «f.Ferry»(); x = other(); x.sail();",
    "let x; function init() { x = new «f.Ferry»(); } x.«sail»();",
    "class A extends «f.Ferry» { go() { this.«sail»(); super.«sail»(); [1].map(function () { this.sail(); }); } }",
    "class A { constructor() { this.boat = new «f.Ferry»(); } go() { this.boat.«sail»(); } }",
    "«f.Utils».«clamp»(1); const boat = new «f.Ferry»(); (await boat.«hold»()).«push»(); boat.«hold»().push();",
    "const b = new «f.Ferry»(); b.«line»?.«coil»().«coil»(); b.«ropes»[0].«coil»(); b.«first».«coil»();",
    "const b = new «f.Ferry»(); for (const r of b.«ropes») r.«coil»(); b.«each»((r, i) => { r.«coil»(); i.coil(); });",
    "const { line, «ropes»: [one] } = new «f.Ferry»(); line.«coil»(); one.«coil»();",
    "«f.pack»(new «f.Ferry»()).«take»().«sail»(); let h: «f.Hold»; h.«take»().«coil»(); «f.pack»(x).«take»().coil();",
    "const m = new Map<string, «f.Rope»>(); m.get('a').«coil»(); [new «f.Rope»()].forEach((r) => r.«coil»());",
    'import { «Ferry» } from "ferry"; -- function Ferry() {} -- Ferry();',
    'import «Any» from "ferry"; new «Any»().«moor»(); «FerryApp».«sail»(); Utils.clamp(1);',
]
JAVASCRIPT = ["/** @param {f.Ferry} boat */\nfunction go(boat, other) { boat.«sail»(); other.sail(); }"]
MARK = re.compile(r"«([^|»]*)\|?([^»]*)»")
PAGES = [("cpp", PORT + code) for code in CPP] + [("typescript", FERRY + code) for code in TYPESCRIPT]
PAGES += [("js", FERRY + code) for code in JAVASCRIPT]


@pytest.fixture
def entries(site):
    tug = {"url": "https://tug.example/", "source": str(site("tug-1.18.0-plain") / "html")}
    ferry = ("https://ferry.example/", str(site("tsferry-0.28.20-plain") / "html"))
    return {"tug": tug | {"aliases": {"port::Tug*": "port::Tug"}}, "ferry": ferry}


def links_on_pages(project, pages, entries):
    """Builds the pages, and gives the text, the tooltip and the address of each link on each."""
    for number, (language, code) in enumerate(pages):
        blocks = [block(language, part.strip()) for part in MARK.sub(r"\1", code).split(" -- ")]
        project.write(f"page{number}.rst", ":orphan:\n\n" + "".join(blocks))
    quiet = ["misc.highlighting_failure"]
    result = project("", inv_builder_mapping=entries, inv_builder_link_code=True, suppress_warnings=quiet)
    assert result.warnings == ""
    trees = [html.parse(result.output / f"page{number}.html") for number in range(len(pages))]
    found = [tree.xpath("//a[@class='inv-builder-code']") for tree in trees]
    return [[(link.text_content(), link.get("title"), link.get("href")) for link in links] for links in found]


def test_types_flow_and_choose_overloads(project, entries):
    wrong = {}
    for (_, code), links in zip(PAGES, links_on_pages(project, PAGES, entries), strict=True):
        marked = MARK.findall(code)
        fits = [word == text and about in title for (word, about), (text, title, _) in zip(marked, links, strict=False)]
        if len(marked) != len(links) or not all(fits):
            wrong[code] = [link[:2] for link in links]
    assert not wrong, "\n".join(map(str, wrong.items()))


@pytest.mark.slow
def test_a_large_site_by_url_gives_the_links_of_its_folder(project, entries, copy, as_large):
    urls = {"tug": as_large(copy("tug-1.18.0-plain") / "html")}
    urls["ferry"] = as_large(copy("tsferry-0.28.20-plain") / "html")
    by_url = {"tug": {"url": urls["tug"], "aliases": entries["tug"]["aliases"]}, "ferry": urls["ferry"]}
    folders = {"tug": entries["tug"] | {"url": urls["tug"]}, "ferry": (urls["ferry"], entries["ferry"][1])}
    for page in PAGES:  # each alone, so that no other has had a page read for it
        assert links_on_pages(project, [page], by_url) == links_on_pages(project, [page], folders), page


def test_a_tag_file_has_types_too(project, site):
    entries = {"tug": ("https://tug.example/", str(site("tug-1.18.0-plain") / "geo.tag"))}
    (links,) = links_on_pages(project, [("cpp", f"{PORT}launch().lines[0].coil(); report(depth);")], entries)
    assert [text for text, _, _ in links] == ["launch", "lines", "coil"]


@pytest.mark.parametrize(("summaries", "linked"), [(False, ["Tug", "line"]), (True, ["Tug", "line", "coil"])])
def test_an_inventory_has_types_only_with_summaries(summaries, linked, project, site, convert, tmp_path):
    (tmp_path / "objects.inv").write_bytes(convert(site("tug-1.18.0-plain") / "html", summaries=summaries).data)
    entries = {"tug": ("https://tug.example/", str(tmp_path / "objects.inv"))}
    (links,) = links_on_pages(project, [("cpp", f"{PORT}Tug t; t.line.coil();")], entries)
    assert [text for text, _, _ in links] == linked


def texts(result):
    return [link.text_content() for link in code_links(result)]


def test_nothing_passes_to_another_document_on_a_single_page(project, entries):
    project.write("one.rst", "One\n===\n\n" + block("cpp", f"{PORT}Rope r;"))
    project.write("two.rst", "Two\n===\n\n" + block("cpp", "Tug t; r.coil();"))
    project(".. toctree::\n\n   one\n   two\n", inv_builder_mapping=entries, inv_builder_link_code=True)
    assert texts(project.build("singlehtml")) == ["Rope"]


def test_an_excerpt_has_the_types_of_its_own_lines(project, entries):
    code = PORT + "void a(Rope x) {\nx.coil();\n\nx.pull();\n}\nvoid b(Tug x) {\nx.coil();\n\nx.pull();\n}\n"
    project.write("whole.cpp", code)
    text = ".. literalinclude:: whole.cpp\n   :language: cpp\n   :lines: 8,10\n   :prepend: x.coil();\n"
    assert texts(project(text, inv_builder_mapping=entries, inv_builder_link_code=True)) == ["pull"]


def test_an_excerpt_sees_the_headers_beside_it_as_they_are_now(project, entries):
    project.write("main.cpp", '#include "main.h"\nvoid Mine::run() { part.coil(); part.pull(); }\n')
    project.write("main.h", '#include "main.h"\nstruct Mine { port::Rope part; };\n')
    text = ".. literalinclude:: main.cpp\n   :language: cpp\n"
    assert texts(project(text, inv_builder_mapping=entries, inv_builder_link_code=True)) == ["coil"]
    project.write("main.h", "struct Mine { port::Tug part; };\n")
    assert texts(project.build()) == ["pull"]


def test_long_and_doubling_code_ends(project, entries):
    doubling = "".join(f"typedef std::pair<T{n}, T{n}> T{n + 1};\n" for n in range(80)) + "port::Box<T80> b;"
    chain = "port::Tug v0;\n" + "".join(f"auto v{n + 1} = v{n};\n" for n in range(2000)) + "v2000.pull();"
    deep = FERRY + "new f.Rope()" + ".coil()" * 2000
    found = links_on_pages(project, [("cpp", doubling), ("cpp", chain), ("js", deep)], entries)
    assert [links[0][0] for links in found[:2]] == ["port::Box", "port::Tug"]


@pytest.mark.parametrize(
    ("variant", "name", "page"), [("assigned", "Dock", "classes/"), ("expand", "Crane", "classes/Crane.Crane")]
)
def test_a_name_links_as_its_users_import_it(variant, name, page, project, site):
    entries = {"ferry": ("https://ferry.example/", str(site(f"tsferry-0.28.20-{variant}") / "html"))}
    text = f":js:class:`{name}` :js:class:`ferry.{name}`\n\n" + block("js", f'import {{ {name} }} from "ferry";')
    result = project(text, inv_builder_mapping=entries, inv_builder_link_code=True)
    addresses = [link.get("href") for link in result.body.xpath(".//p/a | .//pre//a")]
    assert len(addresses) == 3
    assert len(set(addresses)) == 1
    assert addresses[0].startswith(f"https://ferry.example/{page}")


def test_a_default_export_links_by_an_alias_that_the_warning_offers(project, entries):
    url, source = entries["ferry"]
    warning = project(":js:class:`Pier`", inv_builder_mapping={"ferry": (url, source)}, nitpicky=True).warnings
    assert '"aliases": {"Pier": "default"}' in warning
    entry = {"url": url, "source": source, "aliases": {"Pier": "default"}}
    result = project(":js:class:`Pier` :js:meth:`Pier.moor`", inv_builder_mapping={"ferry": entry})
    assert result.links == [f"{url}classes/default.html", f"{url}classes/default.html#moor"]


def test_no_damaged_example_raises_an_error(site, convert):
    rows = []
    for name in ("tug-1.18.0-plain", "tsferry-0.28.20-plain"):
        rows += inventory.load(convert(site(name) / "html", summaries=True).data, "").inventory.rows
    sites, chance, count = CodeSites(Finder(Index(rows))), random.Random(1), 0
    for language, code in PAGES * 30:
        tokens = re.findall(r"\w+|\s+|.", MARK.sub(r"\1", code))
        for _ in range(chance.randrange(1, 6)):
            tokens[chance.randrange(len(tokens))] = chance.choice(["", "...", "/**/", chance.choice(tokens)])
        family = "cpp" if language == "cpp" else "js"
        reader = PageReader(family)
        uses = reader.read("".join(tokens).encode(), "javascript" if language == "js" else language).uses
        count += len(list(links_among(sorted(uses), sites.evaluation(family, reader.expressions))))
    assert count > len(PAGES) * 30
