"""What a link says about where it leads."""

import json

import pytest
from sphinx.domains import c, cpp, javascript, python, std

from inv_builder.inventory import private
from tests.tools import sites
from tests.tools.handmade import compound, tag_file_of


@pytest.fixture
def tooltips(project):
    def tooltips(source, text):
        result = project(text, inv_builder_mapping={"lib": ("https://lib.example/", str(source))})
        assert result.warnings == ""
        return [link.get("title").replace("\N{EM DASH}", "-") for link in result.body.xpath(".//p/a")]

    return tooltips


@pytest.mark.parametrize(
    ("name", "text", "wanted"),
    [
        *(
            (name, ":js:class:`Kiln` :js:meth:`Kiln.fire`", ["Kiln - Fires pots.", f"Kiln.fire({parameters}) - Fires."])
            for name, parameters in [
                ("tskiln-0.19.2-modules", "spec?: Spec"),
                ("tskiln-0.22.18-modules", "spec?: Spec"),
                ("tskiln-0.24.8-modules", "spec?"),
                ("tskiln-0.28.20-modules", "spec?: Spec"),
                ("tskiln-0.28.20-oxide", "spec?: Spec"),
                ("mdkiln-vitepress-list", "spec?"),
                ("mdkiln-docusaurus-table", "spec?"),
            ]
        ),
        ("mdhearth-mkdocs-plugin3", ":js:class:`Oven` :js:attr:`Oven.dials.top`", ["Oven - Bakes.", "Oven.dials.top"]),
        *(
            (
                name,
                ":cpp:class:`Tray` :cpp:enum:`Oven::Door` :cpp:enumerator:`Oven::Open`",
                ["kiln::Tray - A shelf.", "kiln::Oven::Door - Its door.", "kiln::Oven::Open - Wide."],
            )
            for name in ("kiln-1.9.1-lists", "kiln-1.18.0-plain", "poxy-0.27.2-kiln")
        ),
    ],
)
@pytest.mark.slow
def test_a_tooltip_has_the_name_and_the_first_sentence(name, text, wanted, site, tooltips):
    assert [tooltip.partition(" (in ")[0] for tooltip in tooltips(site(name) / "html", text)] == wanted


@pytest.fixture
def commented(copy):
    def commented(comment):
        root = copy("cpp-1.9.4-plain") / "html"
        sites.rewrite([root / "classgeo_1_1Circle.html"], "<p >area </p>", f"<p>{comment}</p>")
        return root

    return commented


@pytest.mark.parametrize(
    ("comment", "summary"),
    [
        ("Uses <b>pi</b>, e.g. 3.14 or so. Then rounds.", "Uses pi, e.g. 3.14 or so."),
        ("A &quot;&gt;&lt;script&gt;go()&lt;/script&gt;\u202e; b", 'A "><script>go()</script>?; b'),
        ("<code>#include &lt;geo.h&gt;</code></p><p>Measures.", "Measures."),
        ("word " * 1000, "word " * 39 + "word…"),
    ],
)
def test_a_comment_stays_short_plain_text(comment, summary, commented, tooltips):
    (tooltip,) = tooltips(commented(comment), ":cpp:func:`Circle::area`")
    assert tooltip.startswith(f"geo::Circle::area() const - {summary} (in ")


def test_an_overload_shows_its_own_parameters(site, tooltips):
    found = tooltips(site("cpp-1.9.4-plain"), ":cpp:func:`Pen::draw` :cpp:func:`Pen::draw(Mode, const char*)`")
    assert [each.partition(")")[0] for each in found] == ["geo::Pen::draw(long", "geo::Pen::draw(Mode, const char*"]


def test_an_inventory_has_summaries_only_when_asked(commented, convert, saved, tooltips, command):
    root = commented("Measures it.")
    plain, full = convert(root), convert(root, summaries=True)
    assert sites.public(plain.rows) == sites.public(full.rows)
    assert not [key for key in plain.rows if key[1] in (private.SUMMARY, private.SIGNATURE)]
    assert "Measures it." in tooltips(saved(full.data, "full.inv"), ":cpp:func:`Circle::area`")[0]
    assert json.loads(command("search", "full.inv", "Circle::area", "--json").stdout)[0]["summary"] == "Measures it."


def test_no_private_type_passes_for_a_real_one_without_its_domain():
    domains = (c.CDomain, cpp.CPPDomain, javascript.JavaScriptDomain, python.PythonDomain, std.StandardDomain)
    ours = {value.removeprefix("invb:") for value in vars(private).values() if str(value).startswith("invb:")}
    assert "summary" in ours
    assert ours.isdisjoint(type_ for domain in domains for type_ in domain.object_types)


def test_search_prints_a_name_that_the_terminal_cannot_encode(command, saved, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    file = saved(tag_file_of(compound("说明.h", kind="file", page="a_8h.html")))
    result = command("search", file, "说明.h")
    assert (result.returncode, "a_8h.html" in result.stdout) == (0, True)


def test_a_tooltip_is_readable_text_with_the_entrys_title(project, site):
    entry = {"url": "https://tug.example/", "source": str(site("tug-1.18.0-plain") / "html"), "title": "Tugs"}
    text = " ".join(f":cpp:func:`Tug::{name}`" for name in ("wait(int)", "wait(double)", "drift", "honk"))
    text += "\n\n.. code-block:: cpp\n\n   #include <tug.h>\n"
    result = project(text, inv_builder_mapping={"tug": entry}, inv_builder_link_code=True)
    assert [title.replace("\N{EM DASH}", "-") for title in result.body.xpath(".//a/@title")] == [
        "port::Tug::wait(int) - Waits for 2^n seconds. (in Tugs v1.0)",
        "port::Tug::wait(double) - Waits for 2^n seconds. (in Tugs v1.0)",
        "port::Tug::drift(int) (in Tugs v1.0)",
        "port::Tug::honk() (in Tugs v1.0)",
        "tug.h (in Tugs v1.0)",
    ]


def test_members_that_a_theme_wraps_in_sections_keep_their_sentences(tooltips, copy):
    folder = copy("cpp-1.9.4-plain", tag_file=False)
    text = ":cpp:func:`geo::Circle::scale`"
    wanted = tooltips(folder, text)
    page = folder / "html/classgeo_1_1Circle.html"
    block = r'(?s)<a id="\w+" name="\w+"></a>\n<h2 class="memtitle">.*?\n</div>\n</div>\n'
    sites.rewrite([page], block, r"<section>\g<0></section>")
    assert "memdesc:" not in page.read_text("utf-8")  # so only the member's block has its sentence
    assert " - " in wanted[0]
    assert tooltips(folder, text) == wanted
