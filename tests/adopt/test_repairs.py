"""Links that have rotted."""

import pytest
from click.testing import CliRunner

from inv_builder.adopt.site import SiteRoots
from inv_builder.cli import main
from inv_builder.core.model import Row
from tests.adopt.conftest import URL

GONE = "#a" + "0" * 32
CPP, TS = "cpp-1.9.4-plain", "tskiln-0.28.20-modules"
ROOT = "https://lib.example/docs/latest/"


@pytest.fixture
def repaired(command, configure, saved, site):
    def repaired(name, text, url, *flags):
        link = f"`{text} <{url if '://' in url else ROOT + url}>`__"
        file = saved(link, "docs/a.rst")
        result = command("adopt", site(name) / "html", "docs", "--url", ROOT, "--write", *flags)
        return None if file.read_text() == link else file.read_text(), result.stderr

    return repaired


@pytest.mark.parametrize(
    ("name", "text", "url", "role"),
    [
        (CPP, "area", f"classgeo_1_1Circle.html{GONE}", ":cpp:func:`area <geo::Circle::area>`"),
        (CPP, "Circle::area()", f"classgeo_1_1Circle.html{GONE}", ":cpp:func:`Circle::area() <geo::Circle::area>`"),
        (CPP, "draw(float)", f"classgeo_1_1Pen.html{GONE}", ":cpp:func:`draw(float) <geo::Pen::draw(float)>`"),
        (CPP, "it", "d1/d2f/structgeo_1_1_circle.html", ":cpp:class:`it <geo::Circle>`"),
        (CPP, "it", "https://lib.example/docs/v2_1/classgeo_1_1Circle.html", ":cpp:class:`it <geo::Circle>`"),
        (TS, "it", "classes/core.Tray-1.html", ":js:class:`it <Tray>`"),
        (TS, "it", "classes/core.kiln.html#Fire", ":js:meth:`it <Kiln.fire>`"),
        (TS, "knead", "modules/core.html#knead-1", ":js:func:`knead <knead>`"),
        # Each of these could mean two things, or something that is gone.
        (CPP, "draw", f"classgeo_1_1Pen.html{GONE}", None),
        (CPP, "Square::area", f"classgeo_1_1Circle.html{GONE}", None),
        (CPP, "Circle", f"classgeo_1_1Circle.html{GONE}", None),
        (CPP, "this function", f"classgeo_1_1Circle.html{GONE}", None),
        (CPP, "area", "classgeo_1_1Circle.html#pub-methods", None),
        (CPP, "it", "https://lib.example/docs/other/classgeo_1_1Circle.html", None),
        (TS, "it", "functions/core.kiln.html", None),
        (TS, "it", "classes/core.KILN.html", None),
    ],
)
@pytest.mark.slow
def test_a_link_is_mended_where_only_one_thing_can_be_meant(name, text, url, role, repaired):
    assert repaired(name, text, url, "--repair")[0] == role


@pytest.mark.parametrize(
    ("own", "other", "is_a_version"),
    [
        ("stm32f4", "stm32f7", False),
        ("api", "api2", False),
        ("esp32", "esp8266", False),
        ("2d", "3d", False),
        ("stm32f4/latest", "stm32f7/v2", False),
        ("stm32f4/latest", "stm32f4/v2", True),
        ("4.x", "3.4.1", True),
        ("geo-2", "geo-3.0rc1", True),
        ("vtk9.1", "vtk9.3", True),
        ("docs", "docs/1_2_0", True),
    ],
)
def test_a_number_in_a_products_name_is_no_version(own, other, is_a_version):
    address = SiteRoots([f"https://lib.example/{own}/"]).address_in_other_version(f"https://lib.example/{other}/a.html")
    assert (address == "a.html") is is_a_version


def test_a_numbered_page_says_nothing_of_what_it_documented(repaired, site, convert):
    name = "cpp-1.9.4-short"
    page = convert(site(name) / "html").rows["geo::Circle", "cpp:class"]
    assert repaired(name, "area", page + GONE, "--repair")[0] is None


def test_repairs_are_listed_apart_and_need_the_flag(repaired):
    old = f"{ROOT}classgeo_1_1Circle.html{GONE}"
    role, said = repaired(CPP, "area", old)
    assert role is None
    assert "Add --repair to mend 1 of the links" in said
    _, said = repaired(CPP, "area", old, "--repair")
    assert f"docs/a.rst:1: mended:\n    old: {old}\n    new: {ROOT}classgeo_1_1Circle.html#a" in said
    assert "left, because" not in said


def test_a_large_sites_pages_are_read_for_a_repair(configure, saved, site, as_large):
    url = as_large(site(CPP) / "html")
    file = saved(f"`area <{url}structgeo_1_1Circle.html{GONE}>`__", "docs/a.rst")
    assert CliRunner().invoke(main, ["adopt", url, str(file), "--write", "--repair"]).exit_code == 0
    assert file.read_text() == ":cpp:func:`area <geo::Circle::area>`"


@pytest.mark.parametrize(("anchor", "is_mended"), [(GONE, True), ("#intro", False)])
def test_a_classs_name_means_its_constructor_only_after_a_members_anchor(anchor, is_mended, adopted, geo, monkeypatch):
    constructor = Row("geo::Circle::Circle", "cpp:function", f"classgeo_1_1Circle.html#a{'1' * 32}")
    monkeypatch.setattr(geo, "rows", [*geo.rows, constructor])
    assert ("geo::Circle::Circle" in adopted(f"`Circle <CIRCLE{anchor}>`__", repairs=True).text) == is_mended


@pytest.mark.parametrize(
    ("pages", "is_mended"), [(["structKnob.html"], True), (["structKnob.html", "unionKnob.html"], False)]
)
def test_a_page_that_two_others_could_have_replaced_is_not_mended(pages, is_mended, adopted, geo, monkeypatch):
    knobs = [Row(f"Knob{number}", "cpp:class", page) for number, page in enumerate(pages)]
    monkeypatch.setattr(geo, "rows", [*geo.rows, *knobs])
    assert ("Knob0" in adopted(f"`it <{URL}classKnob.html>`__", repairs=True).text) == is_mended
