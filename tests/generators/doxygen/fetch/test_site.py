import re

import pytest

from inv_builder import InvBuilderError
from tests.tools import sites
from tests.tools.sites import rewrite


@pytest.fixture
def root(copy):
    return copy("cpp-1.9.4-plain", tag_file=False) / "html"


def test_the_summary_is_honest(root, convert):
    result = convert(root)
    assert "Doxygen search index" in result.summary.indexes
    assert "may be missing" not in result.notes
    assert re.search(r"skipped \d+: belongs to another site", result.notes)
    assert not [name for name in result.names if name.startswith(("ext::", "EXT_"))]


def test_an_unescaped_quote_in_the_search_tables(root, convert):
    before = convert(root).rows
    rewrite([root / "search/searchdata.js"], r'0: "_', '0: ""')
    assert convert(root).rows == before


def test_a_hand_written_front_page(root, convert):
    before = convert(root)
    (root / "index.html").write_text("<html><body>Welcome</body></html>")
    result = convert(root)
    kept = {key: address for key, address in before.rows.items() if key in result.rows or "index.html" not in address}
    assert (result.rows, result.summary.project, result.warnings) == (kept, "Geo", "")


def test_pages_whose_attributes_were_reordered(copy, convert):
    root = copy("cpp-1.9.1-lists", tag_file=False) / "html"
    before = convert(root).rows
    rewrite(root.glob("*.html"), r'<(t[dr]) ((?:class="mem\w+"|id="row_\w+")) (\w+="\w+")', r"<\1 \3 \2")
    assert convert(root).rows == before


def test_search_files_named_by_character_code(root, convert):
    """As in Doxygen 1.8.3: a flag for each character, in search.js."""
    before = convert(root).rows
    tables = (root / "search/searchdata.js").read_text()
    letters, names, _ = (dict(re.findall(r'(\d+): "(.*)"', part)) for part in tables.split("var ")[1:])
    old = root / "old"
    (root / "search").rename(old)
    (root / "search").mkdir()
    for number, category in names.items():
        for position, letter in enumerate(letters[number]):
            (old / f"{category}_{position:x}.js").rename(root / f"search/{category}_{ord(letter):x}.js")
        flags = "".join("01"[chr(code) in letters[number]] for code in range(256))
        tables = tables.replace(f'{number}: "{letters[number]}"', f'{number}: "{flags}"')
    (root / "search/search.js").write_text(tables)
    assert convert(root).rows == before


def test_search_results_as_html(saved, convert):
    first, second, third = ("a" + digit * 32 for digit in "123")
    page = f"""<html><body><div class="SRResult"><a class="SRSymbol" href="../classA.html#{first}">go</a>
    <span class="SRScope">A</span></div><div class="SRResult"><a class="SRSymbol" href="javascript:toggle()">run</a>
    <div class="SRChildren"><a class="SRScope" href="../classA.html#{second}">A::run(int x)</a>
    <a class="SRScope" href="../classA.html#{third}">A::run(char c)</a></div></div></body></html>"""
    rows = convert(saved(page, "functions_67.html")).rows
    assert rows["A::go", "cpp:function"] == f"classA.html#{first}"
    assert rows["A::run(char)", "cpp:function"] == f"classA.html#{third}"


def test_markdown_pages_keep_the_address_that_their_version_gave(copy, convert):
    for name, page in (("cpp-1.9.4-plain", "md_cpp_sub_notes.html"), ("cpp-1.18.0-plain", "md_cpp_2sub_2notes.html")):
        assert page in convert(copy(name, tag_file=False) / "html").rows.values()


def test_a_listed_concept_without_a_page_is_left_out(copy, convert):
    root = copy("cpp-1.9.7-layout", tag_file=False) / "html"
    (root / "conceptgeo_1_1Drawable.html").unlink()
    result = convert(root)
    assert "geo::Drawable" not in result.names
    assert not sites.dead(result.rows, root)


def test_a_class_name_that_the_list_cuts(copy, convert):
    root = copy("cpp-1.9.4-short", tag_file=False) / "html"
    before = convert(root).rows
    rewrite([root / "annotated.html"], r"Vec&lt; T \*, 1 &gt;</a>", "Vec&lt; T</a>")
    assert convert(root).rows == before


def test_a_missing_search_file_fails_only_where_the_pages_are_not_read(root, convert):
    before = convert(root).rows
    (root / "search/all_3.js").unlink()
    result = convert(root)
    assert sites.public(result.rows) == sites.public(before)
    assert (result.warnings, "all_3.js: missing" in result.notes, "--complete" in result.notes) == ("", True, False)
    with pytest.raises(InvBuilderError, match=r"all_3\.js: missing, though the search index names it"):
        convert(root, complete=False)


def test_a_copy_of_the_indexes_is_an_error_unless_it_lacks_the_front_page_too(root, convert):
    for page in root.glob("*.html"):
        if page.name.startswith(("class", "struct", "union", "namespacegeo", "group", "geo")):
            page.unlink()
    with pytest.raises(InvBuilderError, match="missing, like most of what"):
        convert(root)
    (root / "index.html").unlink()
    result = convert(root)
    assert "geo::Badge::pin" in result.names
    assert "missing, though the site's indexes name it" in result.warnings


def test_links_into_a_site_in_a_subfolder_are_not_ours(root, convert):
    rewrite([root / "annotated.html"], r'href="classgeo_1_1Pen\.html"', 'href="extras/classgeo_1_1Pen.html"')
    result = convert(root)
    assert (result.rows["geo::Pen", "cpp:class"], result.warnings) == ("classgeo_1_1Pen.html", "")


def test_a_missing_class_page_warns(copy, convert):
    root = copy("cpp-1.9.7-layout", tag_file=False) / "html"
    (root / "classgeo_1_1Pen.html").unlink()
    result = convert(root)
    assert "classgeo_1_1Pen.html: missing" in result.warnings
    assert not sites.dead(result.rows, root)


def test_a_missing_page_that_no_list_names_is_only_counted(root, convert):
    (root / "classgeo_1_1Pen.html").unlink()
    lists = [root / "annotated.html", root / "namespaces.html"]
    rewrite(lists, r'<a class="el" href="classgeo_1_1Pen.html"[^>]*>Pen</a>', "<b>Pen</b>")
    result = convert(root)
    assert ("geo::Pen" in result.names, result.warnings) == (False, "")
    assert "dead: the page or anchor is not on the site" in result.notes


def test_bases_are_read_from_pages_where_no_hierarchy_is_shown(copy, convert):
    lines = convert(copy("cpp-1.9.7-layout", tag_file=False) / "html").lines
    assert any(line.startswith("geo::Circle:bases") and "geo::Shape" in line for line in lines)


def test_a_cycle_in_the_navigation_tree_ends(copy, convert):
    root = copy("cpp-1.9.4-short", tag_file=False) / "html"
    before = convert(root).rows
    rewrite([root / "modules.js"], r'"a\d+" \]', '"modules" ]')
    assert convert(root).rows.keys() >= {key for key in before if key[1].startswith("cpp")}


@pytest.mark.parametrize("path", ["", "index.html", "search/all_0.js", "search", "db/df7/classgeo_1_1Shape.html", ".."])
def test_anything_in_a_site_stands_for_the_site(path, copy, convert):
    root = copy("cpp-1.9.7-german", tag_file=False) / "html"
    assert convert(root / path).data == convert(root).data


def test_an_anchor_that_its_page_lacks_gets_no_row(copy, convert):
    root = copy("cpp-1.9.7-layout", tag_file=False) / "html"
    anchor = convert(root).rows["geo::Badge::pin", "cpp:function"].partition("#")[2]
    rewrite([root / "classgeo_1_1Badge.html"], f'(id|name)="{anchor}"', 'id="gone"')
    result = convert(root)
    assert "geo::Badge::pin" not in result.names
    assert "skipped 1: dead" in result.notes


def test_the_search_indexs_filler_is_no_parameter_list(saved, convert):
    hits = [
        ("A", "1", "A::run()"),
        ("B", "2", "B::run(int x)"),
        ("B", "3", "B::run(char c)"),
        ("A", "4", "A::run(long)"),
    ]
    row = ",".join(f"['../class{owner}.html#a{digit * 32}',1,'{scope}']" for owner, digit, scope in hits)
    names = convert(saved(f"var searchData=\n[['run_0',['run',{row}]]];", "functions_0.js")).names
    assert "A::run(long)" in names
    assert "A::run()" not in names


def test_a_search_file_that_is_cut_short_is_noticed(root, convert):
    """A file that holds no row at all is noticed too, though no reader would take it for its own."""
    script = root / "search/all_3.js"
    whole = script.read_bytes()
    for length, message in ((len(whole) // 2, "the text is cut short"), (5, "and not Doxygen's search data")):
        script.write_bytes(whole[:length])
        result = convert(root)
        assert message in result.warnings + result.notes
