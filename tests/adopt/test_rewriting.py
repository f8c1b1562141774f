"""Which links become which roles, and which stay."""

import pytest

from inv_builder.adopt.reading import Obstacle
from tests.adopt.conftest import URL


@pytest.mark.parametrize(
    ("suffix", "before", "after"),
    [
        ("rst", "A `round thing <CIRCLE>`_.", "A :cpp:class:`round thing <geo::Circle>`."),
        ("rst", "`geo::Circle <CIRCLE>`__", ":cpp:class:`geo::Circle`"),
        ("rst", "`Circle <CIRCLE>`__", ":cpp:class:`~geo::Circle`"),
        ("rst", "See CIRCLE.", "See :cpp:class:`geo::Circle`."),
        ("rst", "`a\\<b <CIRCLE>`__", ":cpp:class:`a\\<b <geo::Circle>`"),
        ("rst", "`!a <CIRCLE>`__", ":cpp:class:`\\!a <geo::Circle>`"),
        ("rst", f"`Guide <{URL}guide.html>`__", ":external:ref:`Guide <guide>`"),
        ("rst", "`x <http://www.GEO.example/api/classgeo_1_1Circle.html>`__", ":cpp:class:`x <geo::Circle>`"),
        ("rst", f"`x <{URL}classgeo_1_1Circle>`__", ":cpp:class:`x <geo::Circle>`"),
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
        ("md", "[a\\<b](CIRCLE)", Obstacle.MYST_TITLE),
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


def test_a_bare_url_in_markdown_is_a_link_with_linkify(adopted, saved):
    saved('myst_enable_extensions = ["linkify"]', "docs/conf.py")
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
    assert adopted("`a <CIRCLE>`_").text == ":external:cpp:class:`a <geo::Circle>`"


def test_beside_other_inventories_a_label_names_its_site(adopted, saved):
    saved(f'intersphinx_mapping = {{}}\ninv_builder_mapping = {{"shapes": "{URL}"}}', "docs/conf.py")
    assert adopted(f"`a <{URL}guide.html>`_").text == ":external+shapes:ref:`a <guide>`"


def test_a_name_that_a_scope_of_the_document_hides_stays(adopted, geo, monkeypatch):
    (circle,) = (row for row in geo.rows if row.name == "geo::Circle")
    monkeypatch.setattr(geo, "rows", [*geo.rows, circle._replace(name="Circle", address="classCircle.html")])
    link = f"`a <{URL}classCircle.html>`_"
    assert adopted(link).text == ":cpp:class:`a <Circle>`"
    assert adopted(f".. cpp:namespace:: geo\n\n{link}").obstacles == [Obstacle.SHADOWED]
