"""What only a site's pages show."""

import pytest

from inv_builder import InvBuilderError
from tests.tools import sites
from tests.tools.sites import rewrite

KILNS = [name for name in sites.DOXYGEN if name.startswith("kiln")]
SHOWING_SCOPES = [name for name in KILNS if "german" not in name]
OVEN = "classkiln_1_1Oven.html"


@pytest.fixture
def root(copy):
    return copy("kiln-1.9.4-plain", tag_file=False) / "html"


@pytest.mark.parametrize("name", SHOWING_SCOPES)
def test_namespaces_without_a_comment(name, read):
    result = read(name)
    assert {"shed::sweep(double)", "shed::Broom::Soft", "shed::Count"} <= result.names
    assert result.rows["pot::hot::fire", "cpp:function"] != result.rows["pot::cold::fire", "cpp:function"]
    assert not {"fire", "sweep", "Count"} & result.names


def test_a_tag_file_alone_counts_what_it_cannot_name(site, convert):
    result = convert(site("kiln-1.9.4-plain") / "geo.tag")
    assert "skipped 1: an overload with the same parameter types" in result.notes
    assert "the site was not read" in result.notes
    assert result.summary.indexes == ["Doxygen tag file"]


def test_an_entry_that_shows_only_a_signature(read):
    names = read("kiln-1.9.4-plain").names
    assert "kiln::Oven::quiet" in names
    assert "kiln::Oven::mute" in names  # though its name is only in the summary


@pytest.mark.parametrize("name", KILNS)
def test_every_anchor_and_section_is_a_label(name, read):
    labels = {address.partition("#")[2] for (_, type_), address in read(name).rows.items() if type_ == "std:label"}
    assert labels == {"", "flue", "Flue", "vents", "vents2", "dip", "salt", "soda", "door"}


def test_a_concept_beside_a_struct_of_its_name(read):
    rows = read("kiln-1.13.2-layout").rows
    assert [key for key in rows if key[0].endswith("knot")] == [
        ("quay::knot", "cpp:class"),
        ("quay::rules::knot", "cpp:concept"),
    ]


def test_lists_that_show_no_scopes(copy, convert):
    """As Doxygen 1.7 wrote them with HIDE_SCOPE_NAMES."""
    root = copy("py-1.18.0-lists", tag_file=False) / "html"
    before = convert(root).rows
    rewrite([root / "annotated.html"], r'id="row_[\d_]*?(\d+)_"', r'id="row_\1_"')
    assert convert(root).rows == before


def test_an_architecture_in_vhdl(read):
    names = {name for name in read("vhdl-1.18.0-plain").names if name.startswith("Winch")}
    assert names == {"Winch", "Winch::clock", "Winch::rtl", "Winch::rtl::taut"}


def test_a_page_wins_over_the_tag_file(copy, convert):
    folder = copy("kiln-1.9.4-plain")
    before = convert(folder).rows
    rewrite([folder / "geo.tag"], "<name>warm</name>", "<name>chill</name>")
    assert convert(folder).rows == before


def test_inherited_copies_get_no_rows(site, convert):
    names = convert(site("cpp-1.13.2-all")).names
    assert "geo::Shape::pos" in names
    assert not {"geo::Circle::related_fn", "geo::Circle::Shape"} & names


def test_a_function_that_runs_on_among_the_fields(root, convert):
    before = convert(root).rows
    rewrite([root / OVEN], "pub-methods", "pub-attribs")
    assert convert(root).rows == before


def test_minified_pages(root, convert):
    before = convert(root).data
    for pattern, replacement in [
        (r"(?s)<!--.*?-->|</(?:td|tr|li|body|html)>", ""),
        (r'(?<=\w=)"([\w./#:-]+)"(?=[ >])', r"\1"),
        (r"\s*\n\s*", " "),
    ]:
        rewrite(root.glob("*.html"), pattern, replacement)
    result = convert(root)
    assert (result.data, result.warnings) == (before, "")


@pytest.mark.parametrize(
    "listing",
    [
        '<div class="fragment"><div class="line">warm();</div></div><!-- fragment -->',
        '<div class="fragment"><pre class="fragment">warm();</pre></div>',
        "<div class=fragment><div class=line>warm();</div></div><!-- fragment -->",
    ],
)
def test_example_code_hides_nothing_around_it(listing, root, convert):
    before = convert(root).rows
    example = f'<a class="anchor" id="above"></a>{listing}<a class="anchor" id="between"></a>{listing}'
    rewrite([root / OVEN], '<div class="contents">', rf"\g<0>{example}")
    labels = {(name, "std:label"): f"{OVEN}#{name}" for name in ("above", "between")}
    rows = convert(root).rows
    assert rows.items() >= (before | labels).items()


def test_a_title_in_the_banner_is_not_the_title_of_the_page(root, convert):
    before = convert(root).data
    rewrite(root.glob("*.html"), '<div id="titlearea">', r'<div class="title">Pottery</div>\g<0>')
    assert convert(root).data == before


def test_markup_as_before_version_1_8(root, convert):
    before = convert(root).rows
    for pattern, replacement in [
        (r'<table class="memberdecls">', "<table>"),
        (r'<tr class="(?:memitem|memdesc|heading)[^"]*">', "<tr>"),
        (r'<h2 class="memtitle">.*</h2>', ""),
        (r'<a id="(\w+)" name="\w+"></a>', r'<a class="anchor" name="\1"></a>'),
        (r'<span class="mlabel">(\w+)</span>', r"<code> [\1]</code>"),
        (r'<div class="title">(.*?)</div>', r"<h1>\1</h1>"),
    ]:
        rewrite(root.glob("*.html"), pattern, replacement)
    assert convert(root).rows.items() >= before.items()


def test_a_page_that_is_cut_short_warns_and_loses_no_indexed_row(root, convert):
    text = (root / OVEN).read_text(encoding="utf-8")
    (root / OVEN).write_text(text[: text.index(">warm<")], encoding="utf-8")
    result = convert(root)
    assert f"{OVEN}: the text is cut short" in result.warnings
    assert "kiln::Oven::warm" in result.names


@pytest.mark.parametrize("tag_file", [True, False])
def test_build_reads_every_page_unless_asked_for_the_outline(tag_file, copy, as_large, convert):
    folder = copy("kiln-1.9.4-plain", tag_file)
    url = as_large(folder) + "html/"
    result = convert(url, complete=False)
    assert (result.notes.count("this outline was read from the indexes alone"), result.warnings) == (1, "")
    assert (":partial", "invb:partial") in result.rows
    assert result.data == convert(folder / "html", complete=False).data
    assert convert(url).data == convert(folder / "html").data


def test_a_summary_is_not_trusted_about_a_page_that_nothing_else_names(copy, convert):
    root = copy("cpp-1.9.4-short", tag_file=False) / "html"
    page = root / convert(root).rows["geo::Circle", "cpp:class"]
    left = '<td class="memItemLeft">void</td>'
    right = f'<td class="memItemRight"><a class="el" href="a09999.html#a{"0" * 32}">borrowed</a> ()</td>'
    rewrite([page], r'(?=<tr class="separator:)', f"<tr>{left}{right}</tr>")
    names = convert(root).names
    assert ("geo::Circle::scale" in names, "geo::Circle::borrowed" in names) == (True, False)


def test_an_empty_index_is_not_blamed_on_the_missing_site(saved, convert):
    page = saved('<html><body><td class="memItemRight"></td></body></html>', "namespacelib.html")
    with pytest.raises(InvBuilderError, match=r"holds no symbols\. Check that"):
        convert(page)


def test_a_python_name_that_a_page_states_for_a_function(root, convert):
    cells = "".join(f"<tr><td></td><td>{name}(</td></tr>" for name in ("k.Oven.warm_up", "k.Oven_warm_up"))
    address = convert(root).rows["kiln::Oven::cool", "cpp:function"]
    block = rf'(?s)id="{address.partition("#")[2]}".*?</table>'
    rewrite([root / OVEN], block, rf'\g<0><table class="python_language">{cells}</table>')
    rows = convert(root, python={"kiln": "k"}).rows
    assert {name: rows[name, type_] for name, type_ in sites.public(rows) if "warm_up" in name} == {
        "k.Oven.warm_up": address
    }


def test_an_anchor_in_a_row_that_repeats_a_base_is_kept(copy, convert):
    folder = copy("cpp-1.9.4-plain", tag_file=False) / "html"
    first_inherited_cell = r'(?s)\A(.*?<tr class="memitem:\w+ inherit [^>]*><td[^>]*>)'
    rewrite([folder / "classgeo_1_1Circle.html"], first_inherited_cell, r'\1<a class="anchor" id="inside"></a>')
    assert convert(folder).rows["inside", "std:label"] == "classgeo_1_1Circle.html#inside"


def test_a_head_in_the_authors_own_html_is_not_taken_for_the_pages(root, convert):
    whole = convert(root).rows
    rewrite([root / OVEN], "</head>", "")
    rewrite([root / OVEN], "<!-- contents -->", "<head></head><!-- contents -->")
    assert convert(root).rows == whole
