"""Links in example code."""

import os
import random
import re
import subprocess
import sys
import textwrap

import pytest
from lxml import html
from pygments.lexers import get_all_lexers

from tests.tools import sites
from tests.tools.handmade import compound, member, tag_file_of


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
GEO = "using namespace geo;\n"
# Each piece of code, with the texts that link in it.
CASES = {
    "cpp": {
        "geo::Circle c; ::geo::Pen p; geo::Circle::area();": ["geo::Circle", "geo::Pen", "geo::Circle::area"],
        "Circle c; other::geo::Circle d; x.geo::Pen::draw(); geo::Nothing n;": [],
        "geo::Circle::nothing();": ["geo::Circle"],
        "Circle a;\nusing namespace geo;\nCircle b; old_fn(); p->old_fn();": ["Circle", "old_fn"],
        "void f() { using namespace geo; Pen a; }\nPen b;": ["Pen"],
        "using geo::Circle;\nCircle c; Pen p;": ["geo::Circle", "Circle"],
        "namespace g = geo;\ng::Circle c;": ["g::Circle"],
        "namespace geo { Circle c; }\nPen p; geo::Pen q;": ["Circle", "geo::Pen"],
        '// geo::Circle\n/* geo::Pen */ auto s = "geo::Circle"; auto r = R"(geo::Pen)";': [],
        f"{GEO}void f(const Circle &pi) {{ g(pi); }}\nvoid h() {{ g(2 * pi); }}": ["Circle", "pi"],
        f"{GEO}struct Mine : public Shape {{ void f() {{ swap(a); area(); Pen p; }} }};": ["Shape", "area", "Pen"],
        f"{GEO}void Mine::f() {{ g(pi); Pen p; }}": ["Pen"],
        "struct geo {}; geo::Circle c;": [],
        "geo::Vec<int, 5>::get(1);": ["geo::Vec", "get"],
        "Detail d; Inl i;": [],
        # Members of variables
        "geo::Circle c; c.area(); c.radius; c.nothing(); d.area();": ["geo::Circle", "area", "radius"],
        f"{GEO}void f(const Circle &a, Circle *b) {{ a.area(); b->area(); b.area(); }}": ["Circle"] * 2 + ["area"] * 2,
        f"{GEO}std::shared_ptr<Circle> c; c->area(); c.radius;": ["Circle", "area"],
        f"{GEO}typedef std::unique_ptr<Circle> Ptr; Ptr c; c->area();": ["Circle", "area"],
        f"{GEO}auto a = Circle(); a.area(); auto b = new Circle; b->area();": ["Circle", "area"] * 2,
        f"{GEO}const auto c = std::make_shared<Circle>(); c->area(); auto d = f(); d.area();": ["Circle", "area"],
        "geo::Pen p; p->draw(1.0);": ["geo::Pen"],
        f"{GEO}Circle c(pen); c.area();\nint c; c.area();": ["Circle", "area"],
        f"{GEO}Circle c; void f() {{ Mine c; c.area(); }}": ["Circle"],
        # Near an error
        f"{GEO}Circle c = geo::Pen(... ,, );": ["geo::Pen"],
        # Files
        '#include <geo/geo.h>\n#include "other/geo.h"\n#include <geo.h>\n#include <vector>': ["geo/geo.h", "geo.h"],
    },
    "c": {
        "lib_close(h); x = LIB_MIN(1, 2); s.lib_close(); int y = lib_close;": ["lib_close", "LIB_MIN"],
        "struct point p; p.x = G_ONE; int class = 1;": ["point", "x", "G_ONE"],
        "static int lib_close(int h) { return 0; }\nvoid f() { lib_close(1); }": [],
        "#define LIB_MIN(a, b) a\nx = LIB_MIN(1, 2);": [],
        "void (*lib_close)(int); lib_close(1);": [],
    },
    "typescript": {
        f"{KILN}const k: Kiln = make(); k.fire(); Kiln.size; a.Kiln;": ["Kiln", "Kiln", "fire", "Kiln", "size"],
        f"{KILN}const k = new Kiln(); k?.fire(); function f(k) {{ k.fire(); }}": ["Kiln", "Kiln", "fire"],
        'import * as k from "@acme/kiln/core";\nk.knead(); let t: k.Tray; k.nothing;': ["k.knead", "k.Tray"],
        'import type { Spec as S } from "@acme/kiln/core";\nlet s: S; let t: Spec;': ["Spec", "S"],
        'import { Kiln } from "./core";\nimport { Tray } from "kiln/core";\nnew Kiln(); new Tray(); core.Kiln;': [],
        f'{KILN}// Kiln\nf("Kiln", `Kiln`, {{ Kiln: 1 }});\nclass A {{ Kiln() {{}} }}': ["Kiln"],
        f"{KILN}function f(a: Kiln): Kiln {{ if (Kiln) {{}} }}": ["Kiln"] * 4,
        f"{KILN}@Kiln.size() class A {{}}": ["Kiln", "Kiln", "size"],
        'import { knead as of } from "@acme/kiln/core";\nof(1);': ["knead", "of"],
    },
    "tsx": {f"{KILN}const a = <Kiln size={{1}} />;": ["Kiln", "Kiln"]},
    "js": {'const { knead: k } = require("@acme/kiln/core");\nk();': ["knead", "k"]},
    "python": {"geo::Circle; lib_close(1)": []},
}


def linked_texts(blocks, in_code, project, **settings):
    """Builds each block on a page of its own, and returns the texts that link in each."""
    for number, text in enumerate(blocks):
        project.write(f"page{number}.rst", f":orphan:\n\n{text}")
    result = in_code("", suppress_warnings=["misc.highlighting_failure"], **settings)
    pages = [html.parse(result.output / f"page{number}.html") for number in range(len(blocks))]
    return [[link.text_content() for link in page.xpath("//a[@class='inv-builder-code']")] for page in pages]


def test_a_name_links_if_the_block_settles_it(in_code, project):
    cases = {code: (language, texts) for language, codes in CASES.items() for code, texts in codes.items()}
    if not any("tsx" in aliases for _, aliases, *_ in get_all_lexers()):
        del cases[next(iter(CASES["tsx"]))]  # which an old Pygments cannot highlight
    found = linked_texts([block(language, code) for code, (language, _) in cases.items()], in_code, project)
    assert dict(zip(cases, found, strict=True)) == {code: texts for code, (_, texts) in cases.items()}


# Each way to declare N, with U in the place where the name is then used.
DECLARATIONS = {
    "cpp": """int N; U|int a, *N; U|int N[3] = {}; U|int &N = a; U|void N(int); U|void (*N)(int); U|Mine N(a); U
        |std::function<void(int)> N; U|decltype(x) N; U|auto [a, N] = f(); U|struct N {}; U|union N; U|enum N {}; U
        |enum { A, N }; U|class [[nodiscard]] N {}; U|typedef int N; U|typedef struct {} N; U|using N = int; U
        |template <class T> using N = T; U|template <class T> concept N = true; U|#define N 1\nU|#define N(x) x\nU
        |using other::N; U|namespace N = other; U|void f(int N) { U }|void f(int N = 1) { U }|void N() { U }
        |template <class N> void f() { U }|template <int N> void f() { U }|template <class... N> void f() { U }
        |template <class N = int> struct A { void f() { U } };|template <class... T> void f(T... N) { U }
        |template <template <class> class N> void f() { U }|auto f = [](int N) { U };|auto f = [N = 1] { U };
        |void f() { for (int N = 0;;) { U } }|void f() { for (auto &N : all) { U } }
        |void f() { if (auto N = g()) {} else { U } }|void f() { if (int N = 1; a) { U } }
        |void f() { while (int N = g()) { U } }|void f() { switch (int N = g()) { default: U } }
        |void f() { try {} catch (Error &N) { U } }
        |struct A { void f() { U } int N; };|struct A { int N : 3; void f() { U } };
        |struct A { int N; }; struct B : A { void f() { U } };|struct A { int N; void f(); }; void A::f() { U }
        |namespace mine { int N; } namespace mine { void f() { U } }|namespace { int N; } U
        |namespace mine { int N; } using namespace mine; U|inline namespace mine { int N; } U
        |EXPORT Result N(int a); U|class EXPORT N {}; U|extern "C" { int N; } U""",
    "typescript": """{ const N = 1; U }|{ let a = 1, N = 2; U }|function f() { { var N; } U }|{ const { N } = o; U }
        |{ const { a: N } = o; U }|{ const { N = 1 } = o; U }|{ const [a, ...N] = o; U }|{ const [[N]] = o; U }
        |{ U function N() {} }|{ function* N() {} U }|{ class N {} U }|{ interface N {} U }|{ enum N {} U }
        |{ type N = 1; U }|namespace a { namespace N {} U }|function f(N) { U }|function f({ N }, a) { U }
        |function f(...N) { U }|function f(N?: string) { U }|function f<N>() { U }|const f = N => { U };
        |const f = (a, N = 1) => { U };|const f = function N() { U };|const c = class N { m() { U } };
        |class A { constructor(private N: string) { U } }|class A { get N() { return 1; } }|try {} catch (N) { U }
        |for (const N of all) { U }|for (let N = 0; ; ) { U }|function f(N): N is string { U }
        |type A = { [N in Keys]: N };|type A<T> = T extends (infer N)[] ? N : never;|const o = { N() {}, N: 1 };""",
}
NAMESAKES = {
    "cpp": (GEO, ["Pen", "old_fn", "pi", "Fast", "lib_close"], ["N(1);", "g(N);", "N a;", "x = N + 1;", "g<N>();"]),
    "typescript": (KILN, ["Kiln"], ["N(1);", "g(N);", "new N();", "N.size;", "let a: N;"]),
}


@pytest.mark.parametrize("language", DECLARATIONS)
def test_what_a_block_declares_never_links(language, in_code, project):
    chance = random.Random(1)
    start, names, uses = NAMESAKES[language]
    codes = []
    for declaration in DECLARATIONS[language].split("|"):
        code = re.sub(r"\bU\b", " ".join(chance.sample(uses, len(uses))), declaration.strip())
        codes.append(start + re.sub(r"\bN\b", chance.choice(names), code))
    control = start + " ".join(re.sub(r"\bN\b", name, use) for name in names for use in uses)
    pages = ["".join(block(language, code) for code in codes), block(language, control)]
    declared, undeclared = linked_texts(pages, in_code, project)
    assert declared == (["Kiln"] * len(codes) if language == "typescript" else [])  # in the import
    assert set(undeclared) >= set(names)


def test_what_the_project_declares_never_links(in_code, project):
    project.write("own.rst", ":orphan:\n")
    assert len(code_links(in_code(block("c", "lib_close(1);")))) == 1
    project.write("own.rst", ":orphan:\n\n.. c:function:: int lib_close(int h)\n")
    assert code_links(project.build()) == []


def test_a_name_that_could_be_two_things_gets_no_link(in_code):
    result = in_code(block("cpp", f"{GEO}Point a; using namespace geo::detail; Point b;"))
    assert [link.text_content() for link in code_links(result)] == ["Point"]


def test_the_entrys_namespaces_and_package_count(project, site):
    mapping = {
        "geo": {"url": "https://geo.example/", "source": str(site("cpp-1.9.4-plain")), "namespaces": ["geo"]},
        "kiln": {"url": "https://kiln.example/", "source": str(site("tskiln-0.28.20-single")), "package": "pottery"},
    }
    text = block("cpp", "Circle c;") + block("js", 'import { Kiln } from "pottery";')
    result = project(text, inv_builder_mapping=mapping, inv_builder_link_code=True)
    assert [link.text_content() for link in code_links(result)] == ["Circle", "Kiln"]


def test_a_package_is_imported_with_its_scope(project, site):
    mapping = {"acme": ("https://acme.example/", str(site("tsmono-0.28.20-packages")))}
    text = block("js", 'import { Client } from "@acme/web";\nimport { open } from "web";')
    result = project(text, inv_builder_mapping=mapping, inv_builder_link_code=True)
    assert [link.text_content() for link in code_links(result)] == ["Client"]


def test_an_excerpt_has_its_context(in_code, project):
    project.write(
        "whole.cpp", f"{GEO}int pi;\nvoid f() {{\n    Circle c;\n    g(1);\n    c.area(pi);\n    c.area();\n}}\n"
    )
    excerpts = [f".. literalinclude:: whole.cpp\n   :language: cpp\n   :lines: {lines}\n" for lines in ("6-7", "4,7")]
    pages = [f"{excerpts[0]}   :dedent:\n", excerpts[1], block("cpp", GEO) + block("cpp", "Pen p;")]
    pages += [block("js", KILN) + block("js", "new Kiln();"), block("cpp", "geo::Pen p;", ":class: no-api-links")]
    assert linked_texts(pages, in_code, project) == [["area"], ["Circle", "area"], ["Pen"], ["Kiln", "Kiln"], []]


def test_a_call_leads_to_an_overload_that_it_could_be(project, site, tmp_path):
    tags = sites.Tags(site("lamp-1.18.0-plain") / "geo.tag")
    code = "Shade s; s.load(a, b, c); s.load<int>(a, b); s.load(a, b); s.load(a, b, c, d);\n"
    code += "Holder<Shade> h; h->load(a, b, c);"
    mapping = {"lamp": ("https://lamp.example/", str(site("lamp-1.18.0-plain")))}
    result = project(block("cpp", code), inv_builder_mapping=mapping, inv_builder_link_code=True)
    calls = [link for link in code_links(result) if link.text_content() == "load"]
    addresses = [link.get("href").removeprefix("https://lamp.example/") for link in calls]
    assert addresses == [tags("Shade", "load", parameter) for parameter in ("is_quiet", "T &", "int size", "is_quiet")]
    assert ["load(" in link.get("title") for link in calls] == [True, True, False, True]


def test_a_tooltip_leaves_out_the_parameters_of_cppreference(project, saved):
    source = saved(tag_file_of(compound("std", member("stoi", "a", "(T... args)"), kind="namespace")))
    mapping = {"std": ("https://std.example/", str(source))}
    (link,) = code_links(
        project(block("cpp", "std::stoi(a, b);"), inv_builder_mapping=mapping, inv_builder_link_code=True)
    )
    assert link.get("title").startswith("std::stoi (in")


def test_a_name_that_its_site_lacks_is_a_warning_if_asked_for(in_code):
    text = block("cpp", "geo::Circel c; geo::Gone g; std::vector<int> v; mine::Thing t;")
    text += block("js", 'import { Klin } from "@acme/kiln/core";') + block("cpp", "geo::Old o;", ":class: no-api-links")
    assert in_code(text).warnings == ""
    warnings = in_code(text, inv_builder_check_code=True, nitpick_ignore=[("code", "geo::Gone")]).warnings.splitlines()
    assert len(warnings) == 2
    assert "geo::Circel, which its site does not document; did you mean geo::Circle?" in warnings[0]
    assert "Klin" in warnings[1]
    assert "inv_builder.code" in warnings[1]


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


def test_a_name_that_two_sites_have_gets_no_link(project, site, saved):
    other = saved(tag_file_of(compound("other::Circle"), compound("other::Only", page="b.html")))
    mapping = {
        "geo": ("https://geo.example/", str(site("cpp-1.9.4-plain"))),
        "other": ("https://b.example/", str(other)),
    }
    code = f"{GEO}using namespace other;\nCircle c; Only o;"
    result = project(block("cpp", code), inv_builder_mapping=mapping, inv_builder_link_code=True)
    assert [link.text_content() for link in code_links(result)] == ["Only"]


def test_a_macro_is_no_included_file(project, saved):
    """Without its first and last letter, which would be the brackets, this one spells a header."""
    source = saved(tag_file_of(compound("Core", kind="file")))
    mapping = {"lib": ("https://lib.example/", str(source))}
    code = "#include <Core>\n#include _Core_"
    result = project(block("cpp", code), inv_builder_mapping=mapping, inv_builder_link_code=True)
    assert [link.text_content() for link in code_links(result)] == ["Core"]


def test_without_the_extra_a_project_builds_with_one_warning(project, site):
    project.configure(inv_builder_mapping={"geo": ("api/", str(site("cpp-1.9.4-plain")))}, inv_builder_link_code=True)
    project.write("index.rst", block("cpp", "geo::Circle c;") + block("js", "f();"))
    project.write("absent/tree_sitter_cpp.py", "raise ImportError")
    environment = os.environ | {"PYTHONPATH": str(project.folder / "absent")}
    command = [sys.executable, "-m", "sphinx", "-q", project.folder, project.folder / "out"]
    result = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    (warning,) = result.stderr.splitlines()
    assert 'pip install "inv-builder[code]"' in warning
