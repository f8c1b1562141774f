"""A site of few pages by URL: it is read on demand, and whole as soon as that leaves a reference without its link."""

import pytest

from tests.tools import sites

CIRCLE, PEN = "classgeo_1_1Circle.html", "classgeo_1_1Pen.html"


@pytest.fixture
def geo(copy, serve):
    return serve(copy("cpp-1.9.4-plain", tag_file=False) / "html")


def test_references_that_link_cost_only_their_pages(project, geo):
    result = project(":cpp:class:`Circle` :geo:`Circle` :cpp:expr:`int`", inv_builder_mapping={"geo": geo.url})
    assert result.links == [geo.url + CIRCLE] * 2
    assert [path for path in geo.requests if path.startswith("/class")] == [f"/{CIRCLE}"]


def test_a_typedoc_site_costs_only_the_pages_of_its_references(project, site, serve):
    server = serve(site("tskiln-0.28.20-single") / "html")
    assert project(":js:class:`Kiln`", inv_builder_mapping={"lib": server.url}).links
    assert [path for path in server.requests if path.startswith(("/classes", "/functions"))] == ["/classes/Kiln.html"]


def test_a_plain_label_that_no_index_lists_still_links_and_no_page_is_fetched_twice(project, geo):
    sites.rewrite([geo.root / PEN], "(?=</div><!-- contents)", '<a class="anchor" id="hidden"></a>')
    result = project(":cpp:class:`Circle` :ref:`it <hidden>`", inv_builder_mapping={"geo": geo.url})
    assert (result.links, result.warnings) == ([geo.url + CIRCLE, f"{geo.url}{PEN}#hidden"], "")
    assert geo.requests.count(f"/{CIRCLE}") == 1
    geo.requests.clear()
    assert project.build(freshenv=True).links == result.links
    assert geo.requests == []


def test_a_slip_in_one_sites_name_does_not_read_another(project, geo, copy, serve):
    kiln = serve(copy("kiln-1.9.4-plain", tag_file=False) / "html")
    project(":cpp:class:`geo::Circel`", inv_builder_mapping={"geo": geo.url, "kiln": kiln.url})
    assert f"/{PEN}" in geo.requests
    assert not [path for path in kiln.requests if path.startswith("/class")]


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        (":geo:`pin`", {}),  # which any class may have too
        (".. code-block:: cpp\n\n   geo::Circle circle; unlisted();", {"inv_builder_link_code": True}),
    ],
)
def test_what_an_unlisted_name_could_change_has_all_pages_read(text, settings, project, geo):
    assert project(text, inv_builder_mapping={"geo": geo.url}, **settings).body.xpath(
        ".//a[starts-with(@href, 'http')]"
    )
    assert f"/{PEN}" in geo.requests


@pytest.mark.parametrize(("role", "target"), [("std:ref", "hidden"), ("cpp:func", "pin")])
def test_a_reference_that_is_made_late_has_all_pages_read(role, target, project, geo):
    domain, type_ = role.split(":")
    sites.rewrite([geo.root / PEN], "(?=</div><!-- contents)", '<a class="anchor" id="hidden"></a>')
    conf = f"""
from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.transforms.post_transforms import SphinxPostTransform

class Late(SphinxPostTransform):
    default_priority = 1
    def run(self):
        options = dict(refdomain="{domain}", reftype="{type_}", reftarget="{target}", refexplicit=True, refdoc="index")
        options |= dict(inv_builder_entry="geo", refwarn=True) if "{domain}" == "cpp" else dict()
        self.document += nodes.paragraph("", "", pending_xref("", nodes.inline("", "it"), **options))

def setup(app):
    app.add_post_transform(Late)
"""
    assert project("", more=conf, inv_builder_mapping={"geo": geo.url}).links
    assert f"/{CIRCLE}" in geo.requests


def test_the_lists_of_the_members_of_classes_are_not_fetched(project, copy, serve):
    server = serve(copy("cpp-1.9.1-lists", tag_file=False) / "html")
    assert project(":cpp:func:`geo::Badge::pin`", inv_builder_mapping={"geo": server.url}).links
    assert not [path for path in server.requests if path.startswith("/functions")]


def test_a_site_whose_groups_have_names_that_nothing_lists_is_read_whole(project, copy, serve):
    """Else the struct's page would take the link of a typedef of the same name."""
    root = copy("cpp-1.9.1-lists", tag_file=False) / "html"
    for page in [*root.glob("globals*"), *root.glob("namespacemembers*")]:
        page.unlink()
    server = serve(root)
    assert project(":cpp:class:`geo::Circle`", inv_builder_mapping={"geo": server.url}).links
    assert f"/{PEN}" in server.requests
