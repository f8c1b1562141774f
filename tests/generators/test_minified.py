"""Sites as a minifier leaves them. The live tests run html-minifier-terser and terser too."""

import pytest

from tests.tools import sites

OPTIONS = ["minify_js", "minify_doctype", "allow_removing_spaces_between_attributes", "allow_optimal_entities"]
SITES = ["cpp-1.9.4-plain", "cpp-1.9.1-lists", "kiln-1.13.2-layout", "ts-0.22.18-modules", "tskiln-0.28.20-oxide"]


def minified(markup):
    minify_html = pytest.importorskip("minify_html")  # which has no build for the newest Python
    return minify_html.minify(markup, **dict.fromkeys(OPTIONS, True))


@pytest.mark.parametrize("name", SITES)
@pytest.mark.slow
def test_minified_pages_give_the_same_rows(name, copy, serve, convert):
    root = copy(name, tag_file=False) / "html"
    before = convert(root).data
    for page in root.rglob("*.html"):
        page.write_text(minified(page.read_text(encoding="utf-8")), encoding="utf-8")
    for source in (root, serve(root).url):
        result = convert(source)
        assert (result.data, result.warnings) == (before, "")


def test_a_minified_list_of_members_by_itself(site, saved, convert):
    text = (site("cpp-1.9.4-plain") / "html/classgeo_1_1Badge-members.html").read_text(encoding="utf-8")
    before = convert(saved(text)).data
    assert convert(saved(minified(text))).data == before


def test_a_line_break_parts_two_words(copy, convert):
    root = copy("c-1.9.4-plain", tag_file=False) / "html"
    before = convert(root).data
    sites.rewrite(root.glob("*.html"), "typedef struct <a", "typedef struct<br><a")
    assert convert(root).data == before


@pytest.mark.parametrize(
    "script",
    [
        'var searchData=[["go_0",["go",["../classA.html#a0123456789abcdef0123456789abcdef",1,"A"]]]];',
        'window.searchData={kinds:{128:"Class",2048:"Method"},'
        'rows:[{id:1e3,kind:2048,name:\'go\',url:"A.html#go",parent:"A"}],index:{x:.5,y:!0}};',
        """window.searchData=JSON.parse('{"rows":[{"kind":2048,"name":"g\\x6f","url":"A.html#go","parent":"A"}]}');""",
    ],
)
def test_scripts_as_terser_writes_them(script, saved, convert):
    result = convert(saved(script))
    assert result.names & {"A::go", "A.go"}
    assert not result.warnings
