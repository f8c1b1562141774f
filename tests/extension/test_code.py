"""Links in example code."""

import textwrap

import pytest
from lxml import html

from tests.tools import sites


def code_links(result):
    return result.body.xpath(".//a[@class='inv-builder-code']")


def block(language, code, *options):
    lines = "".join(f"   {option}\n" for option in options)
    return f".. code-block:: {language}\n{lines}\n{textwrap.indent(code, '   ')}\n\n"


@pytest.fixture
def in_code(project, mapping, site):
    entries = {"geo": mapping["geo"], "lib": mapping["lib"]}
    entries["kiln"] = ("https://kiln.example/", str(site("tskiln-0.28.20-modules")))
    return lambda text, **more: project(text, **{"inv_builder_mapping": entries, "inv_builder_link_code": True} | more)


KILN = 'import { Kiln } from "@acme/kiln/core";\n'
# Each piece of code, with the texts that link in it.
CASES = {
    "cpp": {
        "geo::Circle c; ::geo::Pen p; c.area(); geo::Circle::area();": ["geo::Circle", "geo::Pen", "geo::Circle::area"],
        "Circle c; other::geo::Circle d; x.geo::Pen::draw(); geo::Nothing n;": [],
        "geo::Circle::nothing();": ["geo::Circle"],
        "Circle a;\nusing namespace geo;\nCircle b; old_fn(); p->old_fn();": ["Circle", "old_fn"],
        "void f() { using namespace geo; Pen a; }\nPen b;": ["Pen"],
        "using geo::Circle;\nCircle c; Pen p;": ["geo::Circle", "Circle"],
        "namespace g = geo;\ng::Circle c;": ["g::Circle"],
        "namespace geo { Circle c; }\nPen p;": ["Circle"],
        '// geo::Circle\n/* geo::Pen */ auto s = "geo::Circle"; auto r = R"(geo::Pen)";': [],
        "using namespace geo;\nstruct Circle {};\nCircle c;": [],
        "using namespace geo;\nusing Pen = int;\nint a, *pi; f(pi); Pen p;": [],
        "using namespace geo;\nvoid f(const Circle &pi) { g(pi); }\nvoid h() { g(2 * pi); }": ["Circle", "pi"],
        "using namespace geo;\ntemplate <class Pen> void f(Pen p); enum { Fast }; g(Fast);": [],
        "using namespace geo;\nauto [a, pi] = f(); g(pi);": [],
        "using namespace geo;\nstruct Mine : public Shape { void f() { swap(a); Pen p; } };": ["Shape", "Pen"],
        "struct geo {}; geo::Circle c;": [],
    },
    "c": {
        "lib_close(h); x = LIB_MIN(1, 2); s.lib_close(); int y = lib_close;": ["lib_close", "LIB_MIN"],
        "static int lib_close(int h) { return 0; }\nvoid f() { lib_close(1); }": [],
        "#define LIB_MIN(a, b) a\nx = LIB_MIN(1, 2);": [],
        "void (*lib_close)(int); lib_close(1);": [],
    },
    "typescript": {
        f"{KILN}const k: Kiln = new Kiln(); k.fire(); Kiln.size; a.Kiln;": ["Kiln", "Kiln", "Kiln", "Kiln.size"],
        'import * as k from "@acme/kiln/core";\nk.knead(); let t: k.Tray; k.nothing;': ["k.knead", "k.Tray"],
        'import type { Spec as S } from "@acme/kiln/core";\nlet s: S; let t: Spec;': ["Spec", "S"],
        'import { Kiln } from "./core";\nimport { Tray } from "core";\nnew Kiln(); new Tray(); core.Kiln;': [],
        f'{KILN}// Kiln\nf("Kiln", `Kiln`, {{ Kiln: 1 }});\nclass A {{ Kiln() {{}} }}': ["Kiln"],
        f"{KILN}function f(a, Kiln) {{ return Kiln; }}": ["Kiln"],
        f"{KILN}function f(a: Kiln): Kiln {{ if (Kiln) {{}} }}": ["Kiln"] * 4,
    },
    "js": {'const { knead: k } = require("@acme/kiln/core");\nk();': ["knead", "k"]},
    "python": {"geo::Circle; lib_close(1)": []},
}


def test_a_name_links_if_the_block_settles_it(in_code):
    cases = [(language, code, texts) for language, codes in CASES.items() for code, texts in codes.items()]
    result = in_code("".join(block(language, code) for language, code, _ in cases))
    found = [[link.text_content() for link in pre.iter("a")] for pre in result.body.iter("pre")]
    assert dict(zip((code for _, code, _ in cases), found, strict=True)) == {code: texts for _, code, texts in cases}
    assert result.warnings == ""


def test_a_link_has_the_address_and_the_tooltip_of_a_role(in_code):
    result = in_code(":cpp:class:`geo::Vec\\<int*, 1>`\n\n" + block("cpp", "geo::Vec<int*, 1> v; geo::Vec<int, 5> w;"))
    (role,), (special, primary) = result.body.xpath(".//p/a"), code_links(result)
    assert (special.get("href"), special.get("title")) == (role.get("href"), role.get("title"))
    assert primary.get("href") != role.get("href")


@pytest.mark.parametrize("style", ["inline", "table"])
def test_a_block_is_as_before_but_for_its_links(style, in_code, project):
    code = "geo::Circle a;\n\tif (a < b && c) geo::Pen::draw('<');\ngeo::\nShape s;\n"
    project.write("shown.cpp", code)
    text = block("c++", code, ":linenos:", ":emphasize-lines: 2", ":caption: Title")
    text += ".. highlight:: cpp\n\n.. literalinclude:: shown.cpp\n\n"
    text += "::\n\n   geo::Pen p;\n\n.. parsed-literal::\n\n   *geo::Pen*\n"
    before = in_code(text, html_codeblock_linenos_style=style, inv_builder_link_code=False)
    after = in_code(text, html_codeblock_linenos_style=style)
    assert (len(code_links(before)), len(code_links(after))) == (0, 7)
    for link in code_links(after):
        link.drop_tag()
    assert html.tostring(after.body) == html.tostring(before.body)
    assert (after.output / "_static/inv_builder.css").is_file()


@pytest.mark.parametrize("builder", ["latex", "text", "xml", "epub"])
def test_other_builders_are_unchanged(builder, in_code, project):
    in_code(block("cpp", "geo::Circle c;"))
    files = [
        file for file in project.build(builder).output.rglob("*") if file.suffix in (".tex", ".txt", ".xml", ".xhtml")
    ]
    texts = [file.read_text() for file in files]
    assert any("Circle" in text for text in texts)
    assert not any("geo.example" in text or "LinkedCode" in text for text in texts)


def test_a_relative_site_and_markdown(project, site):
    project.write("sub/page.md", "---\norphan: true\n---\n```cpp\ngeo::Circle c;\n```\n")
    mapping = {"geo": ("api/", str(site("cpp-1.9.4-plain")))}
    project("", extensions=["myst_parser", "sphinx_ext"], inv_builder_mapping=mapping, inv_builder_link_code=True)
    (link,) = code_links(project.build(page="sub/page.html"))
    assert link.get("href") == "../api/classgeo_1_1Circle.html"


def test_of_a_large_site_the_pages_of_the_names_are_read(project, copy, as_large, convert):
    root = copy("cpp-1.9.4-plain") / "html"
    url = as_large(root)
    settings = {"inv_builder_mapping": {"geo": url}}
    project(block("cpp", "geo::Circle::area();"), **settings)
    result = project(block("cpp", "geo::Circle::area();"), **settings, inv_builder_link_code=True)
    (link,) = code_links(result)
    assert link.get("href") == url + sites.public(convert(root).rows)["geo::Circle::area", "cpp:function"]
    assert "area" in link.get("title").partition("\N{EM DASH}")[2]
