import pytest

from tests.tools.handmade import compound, tag_file_of

CASES = [
    ("Shape", "geo::Shape", "Shape"),
    ("Shape::Shape", "geo::Shape Shape", "Shape::Shape()"),
    ("~Shape", "geo::Shape ~Shape", "~Shape()"),
    ("Pen::draw", "geo::Pen draw long", "Pen::draw()"),
    ("draw(float length)", "geo::Pen draw float", "draw(float length)"),
    ("the pen <geo::Pen>", "geo::Pen", "the pen"),
    (r"draw(const std::vector\<int>&) const", "geo::Pen draw vector", "draw(const std::vector<int>&) const"),
    ("geo.h", "geo.h", "geo.h"),
    ("geo.h::global_fn(double)", "geo.h global_fn double", "geo.h::global_fn(double)"),
    ("geo.h::GEO_MAX", "geo.h GEO_MAX", "geo.h::GEO_MAX"),
    ("core_api", "core_api", "core_api"),
    ("core_api::grouped_over", "geo grouped_over int", "core_api::grouped_over()"),
    ("util.h", "util.h", "util.h"),
    ("Shape::Registry", "geo::Shape Registry", "Shape::Registry"),
    ("Shape()", "geo::Shape Shape", "Shape()"),
    # Ties: the shortest name, among those that have the parameters.
    ("Point", "geo::Point", "Point"),
    ("area", "geo area", "area()"),
    ("area() const", "geo::Shape area", "area() const"),
    ("get", "geo::Vec get", "get()"),
    # What doxylink itself cannot link.
    ("Bits::i", "geo::Bits i", "Bits::i"),
    ("Color::Red", "geo Red", "Color::Red"),
    ("Badge::rename(int)", "geo::Named rename int", "Badge::rename(int)"),
    ("~geo::Circle", "geo::Circle", "Circle"),
]


@pytest.fixture
def tag_file(site):
    return str(site("cpp-1.9.4-plain") / "geo.tag")


def test_role_text_and_link_text(project, tag_file, address):
    result = project(
        "\n\n".join(f":geo:`{text}`" for text, _, _ in CASES),
        doxylink={"geo": [tag_file, "https://geo.example"]},
        doxylink_parse_error_ignore_regexes=["Skipping .*"],
    )
    assert result.warnings == ""
    assert list(zip(result.texts, result.links, strict=True)) == [(text, address(f"geo {to}")) for _, to, text in CASES]
    assert not result.body.xpath(".//code")


def test_members_of_files_that_share_a_name(project, tag_file):
    result = project(":geo:`util.h::sub_util` :geo:`util.h::other_util`", doxylink={"geo": (tag_file, "/")})
    assert [link.partition("#")[0] for link in result.links] == ["/sub_2util_8h.html", "/other_2util_8h.html"]


def test_ties_are_broken_under_its_roles_alone(project, tag_file):
    result = project(":geo:`x` :cpp:var:`.x`", doxylink={"geo": (tag_file, "https://geo.example/")})
    assert len(result.links) == 1
    assert "ambiguous: x" in result.warnings


def test_paths_as_doxylink_reads_them(project, site, monkeypatch):
    monkeypatch.chdir(site("cpp-1.9.4-plain"))
    project.write("deep/page.rst", ":orphan:\n\n:geo:`Badge::pin`")
    project("", doxylink={"geo": ("geo.tag", "api/html")}, add_function_parentheses=False)
    result = project.build(page="deep/page.html")
    assert (result.texts, result.links[0].partition("#")[0]) == (["Badge::pin"], "../api/html/classgeo_1_1Badge.html")


def test_a_missing_tag_file_is_one_warning(project):
    result = project(":geo:`Circle` :geo:`Pen`", doxylink={"geo": ("absent.tag", "https://geo.example/")})
    (warning,) = result.warnings.splitlines()
    assert "absent.tag: no such file" in warning
    assert result.body.text_content().split() == ["Circle", "Pen"]


def test_latex_links_into_the_pdf(project, tag_file, saved, address):
    pdf = saved(b"%PDF-1.4", "manual.pdf")
    project.configure(
        doxylink={"geo": (tag_file, "https://geo.example/", "pdf/g.pdf")}, doxylink_pdf_files={"pdf/g.pdf": str(pdf)}
    )
    project.write("index.rst", "Title\n=====\n\n:geo:`Badge::pin` :geo:`Pen`")
    result = project.build("latex")
    latex = next(result.output.glob("*.tex")).read_text().replace("\\", "")
    assert f"{{pdf/g.pdf#classgeo_1_1Badge_{address('geo geo::Badge pin').partition('#')[2]}}}" in latex
    assert "{pdf/g.pdf#classgeo_1_1Pen}" in latex
    assert ((result.output / "pdf/g.pdf").read_bytes(), result.warnings) == (b"%PDF-1.4", "")


def test_ties_do_not_depend_on_how_pages_are_named(project, saved):
    compounds = [
        compound("a::Pot", kind="struct", page="a00001.html"),
        compound("longer::Pot", page="a00002.html"),
        compound("setup", kind="group", page="a00003.html"),
        compound("Setup", kind="page", page="a00004.html"),
    ]
    result = project(":api:`Pot` :api:`setup`", doxylink={"api": (str(saved(tag_file_of(*compounds))), "/")})
    assert result.links == ["/a00002.html", "/a00003.html"]


def test_a_stored_inventory_breaks_ties_by_its_page_names(project, saved, convert):
    compounds = [compound("a::Pot", kind="struct", page="structa.html"), compound("longer::Pot", page="classb.html")]
    stored = saved(convert(saved(tag_file_of(*compounds))).data, "api.inv")
    assert project(":api:`Pot`", doxylink={"api": (str(stored), "/")}).links == ["/classb.html"]


def test_the_warning_about_an_absent_tag_file_says_where_its_path_starts(project):
    result = project("", doxylink={"geo": ("absent.tag", "https://geo.example/")})
    assert "a path is relative to the working directory" in result.warnings
