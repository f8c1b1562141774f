"""m.css, as poxy runs it."""

import pytest

from tests.tools import sites
from tests.tools.handmade import compound, tag_file_of

# m.css shows no property, no deprecated function and no member of a group that has no title.
NOT_SHOWN = {"geo::Obj::size", "geo::old_fn", "kiln::Latch::lift", "kiln::Latch::weight", "kiln::Oven::quiet"}
NOT_SHOWN |= {"geo::Shape::undocumented", "kiln::Oven::mute"}
# Nor does it show the scope of these, which has no page or name.
NOT_SHOWN |= {"kiln::Crate::Lid::open", "shed::Count", "geo::Shape::pos::x"}


def declarations(rows):
    return {key for key in rows if key[1].startswith(("c:", "cpp:"))}


@pytest.fixture(params=["cpp", "kiln"])
def sample(request):
    return request.param


def test_the_same_names_as_on_doxygens_pages(sample, site, convert):
    root = site(f"poxy-0.27.2-{sample}") / "html"
    result = convert(root)
    wanted = declarations(convert(site(f"{sample}-1.9.4-plain") / "html").rows)
    assert {name for name, _ in wanted - declarations(result.rows)} <= NOT_SHOWN
    assert not sites.dead(result.rows, root)
    assert (result.summary.project, result.warnings) == ("Geo", "")


def test_the_pages_alone_give_every_kind(copy, convert):
    root = copy("poxy-0.27.2-cpp") / "html"
    tags = sites.Tags(root / "Geo.tagfile.xml")
    (root / "Geo.tagfile.xml").unlink()
    result = convert(root)
    assert result.rows["geo::Pen::draw(float)", "cpp:function"] == tags("geo::Pen", "draw", "float")
    assert result.rows["geo::Pen::take()&&", "cpp:function"] == tags("geo::Pen", "take", "&&")
    assert result.rows.keys() >= {
        ("geo::Vec<T*,1>", "cpp:class"),
        ("geo::Bits", "cpp:union"),
        ("geo::Color::Red", "cpp:enumerator"),
        ("geo::Fast", "cpp:enumerator"),
        ("geo::Drawable", "cpp:concept"),
        ("geo::Inl", "cpp:class"),
        ("geo::related_fn", "cpp:function"),
        ("geo::grouped_over(int)", "cpp:function"),
        ("GEO_MAX", "c:macro"),
        *((label, "std:label") for label in ("geo.h", "core_api", "guide", "guide_start")),
    }
    assert not {"geo::Red", "pub-methods"} & result.names
    assert "geo::Circle:bases invb:bases -1 classgeo_1_1_circle.html geo::Shape" in result.lines
    assert not sites.dead(result.rows, root)


def test_a_typedef_leads_to_its_target(copy, convert):
    root = copy("poxy-0.27.2-kiln") / "html"
    (root / "Geo.tagfile.xml").unlink()
    assert any(line.startswith("kiln::Stove:alias") and line.endswith(" kiln::Oven") for line in convert(root).lines)


@pytest.mark.parametrize(
    ("name", "link"), [("Geo.tagfile.xml", ""), ("odd.tagfile.xml", '<a href="odd.tagfile.xml">x</a>')]
)
@pytest.mark.parametrize("folder", ["html", "."])
def test_a_site_in_an_unknown_theme_is_read_from_its_tag_file(folder, name, link, copy, serve, convert):
    built = copy("c-1.9.4-plain")
    wanted = sites.public(convert(built / "geo.tag").rows)
    (built / "geo.tag").rename(built / folder / name)
    root = built / "html"
    for file in [*root.rglob("*.js"), *root.glob("search/*"), root / "annotated.html", root / "files.html"]:
        file.unlink(missing_ok=True)
    link = link.replace('"odd', '"../odd') if folder == "." else link
    (root / "index.html").write_text(f"<html><title>Geo: a library</title><body>{link}</body></html>")
    for source in (root, serve(built).url + "html/"):
        assert sites.public(convert(source, verify=True).rows) == wanted


def test_such_a_tag_file_may_declare_its_encoding(saved, convert):
    root = saved("<html><title>Geo</title></html>", "html/index.html").parent
    saved("<html></html>", "html/a.html")
    text = '<?xml version="1.0" encoding="ISO-8859-1"?>' + tag_file_of(compound("Größe"))
    saved(text.encode("latin-1"), "geo.tag")
    assert "Größe" in convert(root).names


def test_a_page_with_only_its_head_is_reported(copy, convert):
    root = copy("poxy-0.27.2-cpp") / "html"
    sites.rewrite([root / "classgeo_1_1_circle.html"], r"(?s)</head>.*", "<style>.m-navbar {}</style></head></html>")
    assert "classgeo_1_1_circle.html" in convert(root).warnings
