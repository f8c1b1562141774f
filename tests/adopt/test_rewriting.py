"""Which links become which roles, and which stay."""

import pytest
from msgspec.structs import replace

from inv_builder.adopt.links import DocumentLinks
from inv_builder.adopt.markup.reading import Obstacle
from tests.adopt.conftest import CIRCLE, URL


@pytest.mark.parametrize(
    ("suffix", "before", "after"),
    [
        ("rst", "A `round thing <CIRCLE>`_.", "A :cpp:class:`round thing <geo::Circle>`."),
        ("rst", "`geo::Circle <CIRCLE>`__", ":cpp:class:`geo::Circle`"),
        ("rst", "`Circle <CIRCLE>`__", ":cpp:class:`~geo::Circle`"),
        ("rst", "See CIRCLE.", "See :cpp:class:`geo::Circle`."),
        ("rst", "`a\\<b <CIRCLE>`__", ":cpp:class:`a\\<b <geo::Circle>`"),
        ("rst", "`!a <CIRCLE>`__", ":cpp:class:`\\!a <geo::Circle>`"),
        ("rst", f"`Guide <{URL}guide.html>`__", ":external+geo:ref:`Guide <guide>`"),
        ("rst", "`x <http://www.GEO.example/api/classgeo_1_1Circle.html>`__", ":cpp:class:`x <geo::Circle>`"),
        ("rst", f"`x <{URL}classgeo_1_1Circle>`__", ":cpp:class:`x <geo::Circle>`"),
        ("rst", "`x <CIRCLE#details>`__", ":cpp:class:`x <geo::Circle>`"),
        ("md", "[`a--`](CIRCLE)", "{cpp:class}`a-- <geo::Circle>`"),
        ("md", "A [round thing](CIRCLE).", "A {cpp:class}`round thing <geo::Circle>`."),
        ("md", "[`Circle`](CIRCLE)", "{cpp:class}`~geo::Circle`"),
        ("md", "<CIRCLE>", "{cpp:class}`geo::Circle`"),
        ("md", "[a [b] c](CIRCLE) [d]", "{cpp:class}`a [b] c <geo::Circle>` [d]"),
    ],
)
def test_a_link_becomes_a_role(adopted, suffix, before, after):
    result = adopted(before, suffix)
    assert (result.text, result.obstacles) == (after, [])


def test_an_overload_is_spelt_out(adopted, geo):
    (address,) = (row.address for row in geo.rows if row.name == "geo::Pen::draw(long)")
    assert adopted(f"`it <{URL}{address}>`__").text == ":cpp:func:`it <geo::Pen::draw(long)>`"


def test_the_text_is_dropped_only_if_the_role_shows_the_same(adopted, geo, saved):
    (address,) = (row.address for row in geo.rows if row.name == "geo::old_fn")
    text = f"`old_fn() <{URL}{address}>`__ `old_fn <{URL}{address}>`__"
    assert adopted(text).text == ":cpp:func:`~geo::old_fn` :cpp:func:`old_fn <geo::old_fn>`"
    saved("add_function_parentheses = False", "docs/conf.py")
    assert adopted(text).text == ":cpp:func:`old_fn() <geo::old_fn>` :cpp:func:`~geo::old_fn`"


@pytest.mark.parametrize(
    ("suffix", "text", "obstacle"),
    [
        ("rst", "``CIRCLE``", Obstacle.CODE),
        ("rst", "Code::\n\n   `a <CIRCLE>`_\n", Obstacle.CODE),
        ("rst", ".. code-block:: rst\n\n   `a <CIRCLE>`_\n", Obstacle.CODE),
        ("rst", '>>> open("CIRCLE")\n', Obstacle.CODE),
        ("rst", ".. `a <CIRCLE>`_\n", Obstacle.COMMENT),
        ("rst", ".. mermaid::\n\n   `a <CIRCLE>`_\n", Obstacle.DIRECTIVE),
        ("rst", f"`home <{URL}>`_", Obstacle.FRONT_PAGE),
        ("rst", f"`a <CIRCLE>`_\n{'=' * 70}\n", Obstacle.HEADING),
        ("rst", ":download:`a <CIRCLE>`", Obstacle.NO_LINK),
        ("rst", ".. image:: a.png\n   :target: CIRCLE\n", Obstacle.NO_LINK),
        ("rst", "`a <https://geo.example/v1/classgeo_1_1Circle.html>`_", Obstacle.OTHER_VERSION),
        ("rst", "`a <CIRCLE?lang=de>`_", Obstacle.QUERY),
        ("rst", "`Round <CIRCLE>`_ and round_", Obstacle.REFERRED_TO),
        ("rst", "`disc <CIRCLE>`_ `a`__\n\n__ disc_\n", Obstacle.REFERRED_TO),
        ("rst", "`disc <CIRCLE>`_\n\n.. code-block:: c\n   :caption: disc_\n\n   x\n", Obstacle.REFERRED_TO),
        ("rst", "`Pen's <CIRCLE>`__", Obstacle.TYPOGRAPHY),
        ("md", "[Pen -- x](CIRCLE)", Obstacle.TYPOGRAPHY),
        ("md", "[the class ](CIRCLE)for", Obstacle.TYPOGRAPHY),
        ("md", "[Circle in {{ v }}](CIRCLE)", Obstacle.FORMATTED),
        ("md", "[~~old~~](CIRCLE)", Obstacle.FORMATTED),
        ("md", "```{note} [a](CIRCLE)\n```\n", Obstacle.MISREAD),
        ("rst", "round_\n\n.. _round: CIRCLE\n", Obstacle.TARGET),
        ("md", "`CIRCLE`", Obstacle.CODE),
        ("md", "```\n[a](CIRCLE)\n```\n", Obstacle.CODE),
        ("md", "    [a](CIRCLE)\n", Obstacle.CODE),
        ("md", "```{code-block} md\n[a](CIRCLE)\n```\n", Obstacle.CODE),
        ("md", "% [a](CIRCLE)\n", Obstacle.COMMENT),
        ("md", "<!-- [a](CIRCLE) -->\n", Obstacle.COMMENT),
        ("md", "```{toctree}\nA <CIRCLE>\n```\n", Obstacle.DIRECTIVE),
        ("md", "[a *b*](CIRCLE)", Obstacle.FORMATTED),
        ("md", "[![a](a.png)](CIRCLE)", Obstacle.FORMATTED),
        ("md", "# [a](CIRCLE)\n", Obstacle.HEADING),
        ("md", '<a href="CIRCLE">a</a>', Obstacle.HTML),
        ("md", "\\\\[a](CIRCLE)", Obstacle.MISREAD),
        ("md", "[a\\<b](CIRCLE)", Obstacle.UNSPELLABLE),
        ("md", "Without linkify, CIRCLE is text.", Obstacle.NO_LINK),
        ("md", "[a]\n\n[a]: CIRCLE\n", Obstacle.TARGET),
        ("md", '[a](CIRCLE "tip")', Obstacle.TOOLTIP),
        ("md", "[a](CIRCLE){.external}", Obstacle.TOOLTIP),
    ],
)
def test_a_link_stays_with_its_reason(adopted, suffix, text, obstacle):
    result = adopted(text, suffix)
    assert (result.text, result.obstacles) == (text, [obstacle])


def test_links_elsewhere_are_not_mentioned(adopted):
    text = "https://geo.example/blog/ https://geo.example.org/api/classgeo_1_1Circle.html https://other.example/"
    result = adopted(text)
    assert (result.text, result.left) == (text, [])


def test_a_bare_url_in_markdown_is_a_link_with_linkify(adopted, configure):
    configure('myst_enable_extensions = ["linkify"]')
    assert adopted("See CIRCLE.", "md").text == "See {cpp:class}`geo::Circle`."


def test_one_role_that_would_be_misread_does_not_stop_the_others(adopted, geo):
    (address,) = (row.address for row in geo.rows if row.name == "geo::Circle")
    result = adopted(f"| a |\n|---|\n| [b](CIRCLE) |\n| [c\\|d]({URL}{address}) |\n| [e](CIRCLE) |\n", "md")
    assert result.text.count("{cpp:class}") == 2
    assert [(left.line, left.obstacle) for left in result.left] == [(4, Obstacle.MISREAD)]


def test_a_table_keeps_its_shape(adopted):
    link = f"`円 <{URL}classgeo_1_1Circle.html>`__"
    rule = f"+{'-' * (len(link) + 3)}+---+\n"
    lines = adopted(f"{rule}| {link} | b |\n{rule}").text.splitlines()
    assert lines[1].split() == ["|", ":cpp:class:`円", "<geo::Circle>`", "|", "b", "|"]
    assert len(lines[1]) + 1 == len(lines[0])  # the character is two columns wide


def test_a_role_that_is_wider_than_its_cell_stays_a_link(adopted, geo):
    row = max((row for row in geo.rows if row.type == "cpp:class"), key=lambda row: len(row.name) - len(row.address))
    link = f"`a <{URL}{row.address}>`__"
    rule = f"+{'-' * (len(link) + 2)}+---+\n"
    assert adopted(f"{rule}| {link} | b |\n{rule}").obstacles == [Obstacle.MISREAD]


def test_a_name_that_an_including_file_uses_stays(adopted, saved):
    saved("", "docs/conf.py")
    saved(".. include:: page.rst\n\nround_\n", "docs/index.rst")
    assert adopted("`round <CIRCLE>`_").obstacles == [Obstacle.REFERRED_TO]


def test_a_namesake_of_the_projects_own_is_stepped_around(adopted, saved):
    saved("", "docs/conf.py")
    saved(".. cpp:class:: geo::Circle\n", "docs/api.rst")
    assert adopted("`a <CIRCLE>`_").text == ":external+geo:cpp:class:`a <geo::Circle>`"


def test_beside_other_inventories_a_label_names_its_site(adopted, saved):
    saved(f'intersphinx_mapping = {{}}\ninv_builder_mapping = {{"shapes": "{URL}"}}', "docs/conf.py")
    assert adopted(f"`a <{URL}guide.html>`_").text == ":external+shapes:ref:`a <guide>`"


def test_a_name_that_a_scope_of_the_document_hides_stays(adopted, geo, monkeypatch):
    (circle,) = (row for row in geo.rows if row.name == "geo::Circle")
    monkeypatch.setattr(geo, "rows", [*geo.rows, replace(circle, name="Circle", address="classCircle.html")])
    link = f"`a <{URL}classCircle.html>`_"
    assert adopted(link).text == ":cpp:class:`a <Circle>`"
    assert adopted(f".. cpp:namespace:: geo\n\n{link}").obstacles == [Obstacle.SHADOWED]
    assert adopted(f".. cpp:class:: geo::Mine\n\n   {link}").obstacles == [Obstacle.SHADOWED]
    assert adopted(f".. cpp:class:: geo::Mine\n\n{link}").obstacles == []


def test_a_name_that_myst_cannot_show_whole_stays(adopted, geo):
    (address,) = (row.address for row in geo.rows if row.name == "geo::Shape::operator<=>")
    assert adopted(f"<{URL}{address}>", "md").obstacles == [Obstacle.UNSPELLABLE]


def test_without_smart_quotes_any_text_fits_a_role(adopted, configure):
    configure("smartquotes = False")
    assert adopted("`Pen's <CIRCLE>`__").text == ":cpp:class:`Pen's <geo::Circle>`"


@pytest.mark.parametrize("setting", ["rst_epilog = 'See disc_.'", "rst_prolog = open('x').read()"])
def test_a_name_that_conf_py_may_use_stays(setting, adopted, configure):
    configure(setting)
    assert adopted("`disc <CIRCLE>`_").obstacles == [Obstacle.REFERRED_TO]


@pytest.mark.parametrize(
    "setting",
    [
        "intersphinx_mapping = {'other': ('https://other.example/', None)}",
        "extensions.append('breathe')",
        "extensions += more()",
        "inv_builder_mapping = {'other': 'https://other.example/'}",
        "from shared import *",
        "def setup(app): pass",
        "print 'not Python 3'",
    ],
)
def test_a_role_has_its_prefix_unless_nothing_else_could_take_the_name(setting, adopted, configure):
    configure(setting)
    assert adopted("`a <CIRCLE>`__").text == ":external+geo:cpp:class:`a <geo::Circle>`"


def test_a_new_entry_does_not_take_another_inventorys_name(adopted, configure):
    configure("intersphinx_mapping = {'geo': ('https://other.example/', None)}")
    assert adopted("`a <CIRCLE>`__").text.startswith(":external+geo-api:")


@pytest.mark.parametrize(
    ("suffix", "text", "source"),
    [
        ("rst", "- See\n  `a <CIRCLE>`__.", "See `a <CIRCLE>`__."),
        ("rst", ".. versionadded:: 2.0 See `a <CIRCLE>`__.", "See `a <CIRCLE>`__."),
        ("md", "> See\n> [a](CIRCLE).", "See [a](CIRCLE)."),
    ],
)
def test_only_a_translated_paragraph_keeps_its_link(suffix, text, source, adopted, configure, saved):
    configure("locale_dirs = ['../po']")
    other = source.replace("See", "Also")
    catalogue = f'msgid "{source}"\nmsgstr "Siehe"\n\nmsgid "{other}"\nmsgstr ""\n'
    saved(catalogue.replace("CIRCLE", CIRCLE), "po/de/LC_MESSAGES/page.po")
    result = adopted(f"{text}\n\n{other}", suffix)
    assert (result.obstacles, result.text.count("geo::Circle")) == ([Obstacle.TRANSLATED], 1)
    assert result.text.startswith(text)


@pytest.mark.parametrize(
    ("root", "name", "link", "obstacles"),
    [
        ("api/", "page", "api/", []),
        ("api/", "dev/page", "../api/", []),
        ("api/", "api/page", "", []),
        ("../api/", "dev/page", "../../api/", []),
        ("/api/", "dev/page", "/api/", []),
        ("api/", "dev/page", "api/", [Obstacle.OTHER_VERSION]),
    ],
)
def test_a_relative_link_is_followed_from_its_page(root, name, link, obstacles, adopted):
    text = f"`a <{link}classgeo_1_1Circle.html>`__"
    result = adopted(text, root=root, name=name)
    assert (result.text, result.obstacles) == (text if obstacles else ":cpp:class:`a <geo::Circle>`", obstacles)


def test_a_relative_link_in_an_included_file_stays(adopted, saved):
    saved(".. include:: ../page.rst\n", "docs/dev/index.rst")
    assert adopted("`a <api/classgeo_1_1Circle.html>`__", root="api/").obstacles == [Obstacle.INCLUDED]


@pytest.mark.parametrize(
    ("suffix", "before", "after"),
    [
        ("rst", ":cls:`Circle`", ":cpp:class:`class Circle <geo::Circle>`"),
        ("rst", ":cls:`a disc <Circle>`", ":cpp:class:`a disc <geo::Circle>`"),
        ("rst", ":dox:`classgeo_1_1Circle.html`", ":cpp:class:`geo::Circle`"),
        ("md", "{cls}`disc <Circle>`", "{cpp:class}`disc <geo::Circle>`"),
        ("rst", ":issue:`1` ``:cls:`Circle```", ":issue:`1` ``:cls:`Circle```"),
    ],
)
def test_a_role_of_extlinks_becomes_ours(suffix, before, after, adopted, configure):
    configure(
        f"root = '{URL}'\nextlinks = {{'cls': (root + 'classgeo_1_1%s.html', 'class %s'), "
        "'issue': ('https://geo.example/issues/%s', None)}\nextlinks['dox'] = (f'{root}%s', None)"
    )
    assert adopted(before, suffix).text == after


def test_links_that_no_role_fits_cost_few_readings_of_the_whole(adopted, monkeypatch):
    sizes = []
    read = DocumentLinks.read
    monkeypatch.setattr(DocumentLinks, "read", lambda self, text: sizes.append(len(text)) or read(self, text))
    result = adopted("```{note} [a](CIRCLE)\n```\n\n[b](CIRCLE)\n\n" * 100, "md")
    assert (len(result.obstacles), result.text.count("geo::Circle")) == (100, 100)
    assert sum(sizes) < 10 * max(sizes)


def test_a_link_whose_text_names_a_class_and_that_leads_to_its_namespace_is_named(adopted):
    page = f"{URL}namespacegeo.html"
    result = adopted(f"`Circle <{page}>`__, `geo <{page}>`__, `the shapes <{page}>`__\n\n`geo::Pen <{page}>`__\n")
    assert [(each.line, each.named.name) for each in result.file.mismatches] == [(1, "geo::Circle"), (3, "geo::Pen")]
