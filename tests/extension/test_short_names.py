"""Short names, and names that fit something in a library but are not meant for it."""

import pytest
import sphinx

from tests.tools.handmade import compound, foreign_inventory, member, tag_file_of

CV = [
    compound(
        "cv", member("uint8_t", "u8", kind="typedef"), member("blur", "blur", "(int)"), kind="namespace", page="cv.html"
    ),
    compound("cv::Net", member("connect", "connect", "(int)", page="Net.html"), page="Net.html"),
    compound(
        "cv::Image",
        member("spacing", "spacing", kind="variable", page="Image.html"),
        member("resize", "resize", "(int)", page="Image.html"),
        member("size", "size", "()", page="Image.html"),
        page="Image.html",
    ),
    compound("cv::Oven", member("heat", "heat", kind="variable"), member("size", "size2", "()"), page="Oven.html"),
    compound("cv::Twice", page="a.Twice.html"),
    compound("other::Twice", page="b.Twice.html"),
    compound("intro", kind="page", page="intro.html"),
    compound("std", kind="namespace", page="stub.html"),
    compound("std::hash&lt; cv::Net &gt;", page="hash.html"),
]
STD = [
    compound("std", member("size_t", "size_t", kind="typedef", page="types.html"), kind="namespace", page="std.html"),
    compound("std::string", page="string.html"),
    compound("std::vector", page="vector.html"),
    compound("std::cout", page="cout.html"),
]


@pytest.fixture
def build(project, saved):
    def build(text, with_std=False, cv=(), **settings):
        entry = {
            "url": "/cv/",
            "source": str(saved(tag_file_of(*CV), "cv.tag")),
            "python": {"cv": "cv2", "other": "other"},
            **dict(cv),
        }
        mapping = {"cv": entry}
        if with_std:
            mapping["ref"] = ("/std/", str(saved(tag_file_of(*STD), "std.tag")))
        project.configure(inv_builder_mapping=mapping, **settings)
        project.write("index.rst", text)
        return project.build(freshenv=True, verbosity=1)

    return build


def test_c_never_reaches_into_a_cpp_class_or_namespace(build):
    text = ":c:func:`connect` :c:func:`blur` :c:func:`cv.blur` :c:type:`Net`\n\n.. c:function:: void f(Net *net)"
    assert build(text, cv={"namespaces": ["cv"]}).links == []
    assert build(":cpp:func:`blur`").links == ["/cv/a.html#blur"]


def test_a_standard_type_never_links_to_a_librarys_copy(build):
    text = """
        :c:type:`uint8_t` :cpp:type:`uint8_t` :any:`uint8_t`

        .. c:function:: void f(uint8_t n)
        .. cpp:function:: void g(uint8_t n)
    """
    for namespaces in ([], ["cv"]):
        result = build(text, cv={"namespaces": namespaces})
        assert result.links == []
        assert "did you mean" not in result.warnings
    result = build(":cpp:type:`cv::uint8_t` :cv:`uint8_t` :cpp:type:`size_t`", with_std=True)
    assert result.links == ["/cv/a.html#u8", "/cv/a.html#u8", "/std/types.html#size_t"]


def test_in_the_projects_own_class_a_bare_word_reaches_no_unrelated_member(build):
    result = build(
        """
        .. py:class:: Grid

           :attr:`spacing` :any:`heat` :class:`Net` :func:`blur` :attr:`Image.spacing` :cpp:func:`resize`

        .. py:method:: Grid.shrink()

           :meth:`resize`

        .. cpp:class:: Mesh

           :cpp:func:`connect` :cv:`connect`
        """
    )
    assert result.texts == ["Net", "blur()", "Image.spacing", "connect()"]
    assert "py:attr reference target not found: spacing" in result.warnings


def test_in_the_projects_own_class_a_bare_word_reaches_the_members_of_its_bases(build):
    result = build(
        """
        .. py:class:: Grid(cv2.Image)

           :attr:`spacing` :meth:`size` :attr:`heat`

        .. cpp:class:: Mesh : public cv::Image
        .. cpp:class:: FineMesh : public Mesh

           :cpp:func:`resize` :cpp:func:`connect`
        """
    )
    members = [link.partition("#")[2] for link in result.links if link.startswith("/cv/") and "#" in link]
    assert members == ["spacing", "size", "resize"]


def test_a_plain_enumerator_is_no_member(linked):
    assert len(linked(".. py:class:: Grid\n\n   :py:data:`Fast` :py:attr:`Fast`").links) == 2


@pytest.mark.parametrize("role", ["py:obj", "cpp:any"])
def test_prose_in_the_default_role_reaches_no_member_and_is_quiet(role, build):
    result = build(
        "`heat` `size` `Twice` `Net` `Oven.heat` `resize()`".replace(".", "::" if "cpp" in role else "."),
        default_role=role,
        nitpicky=False,
    )
    assert result.links == ["/cv/Net.html", "/cv/a.html#heat"]
    assert result.warnings == ""
    assert "is ambiguous: Twice" in build("`Twice`", default_role=role).warnings
    assert "is ambiguous: Twice" in build(f":{role}:`Twice`", nitpicky=False).warnings


def test_a_modules_export_does_not_hide_a_global_of_javascript(project, saved):
    rows = [
        "Wire js:module",
        "Wire.Store js:class",
        "Wire.Store.fetch js:method",
        "Wire.fetch js:function",
        "Wire.Response js:class",
        "Wire.Batch js:class",
    ]
    inventory = saved(foreign_inventory(*(f"{row} 1 {row.split()[0]}.html -" for row in rows)), "web.inv")
    result = project(
        """
        :js:func:`fetch` :js:class:`Response` :any:`fetch` :js:func:`Store.fetch` :web:`Response` :js:class:`Batch`

        .. js:function:: send(b)

           :param Batch b: Only a short name.
        """,
        inv_builder_mapping={"web": ("/", str(inventory))},
    )
    assert result.links == ["/Wire.Store.fetch.html", "/Wire.Response.html", "/Wire.Batch.html"]


def test_a_scope_links_only_into_the_site_that_has_the_whole_name(build):
    text = ".. cpp:function:: void f(std::string s, cv::Net n)"
    result = build(text, with_std=True)
    assert (result.links, result.warnings) == (["/std/std.html", "/std/string.html", "/cv/cv.html", "/cv/Net.html"], "")
    result = build(text)
    assert (result.links, result.warnings) == (["/cv/cv.html", "/cv/Net.html"], "")


def test_short_names_can_be_turned_off_for_one_entry(build):
    result = build(":cpp:class:`Net` :cv:`Net` :cpp:class:`cv::Net` :cpp:class:`vector`", True, {"short_names": False})
    assert result.links == ["/cv/Net.html", "/std/vector.html"]
    assert "not found: Net; did you mean cv::Net?" in result.warnings
    assert build(":cpp:class:`Net`", cv={"short_names": False, "namespaces": ["cv"]}).links == ["/cv/Net.html"]


def test_each_link_by_a_short_name_is_logged_with_v(build, project):
    status = build(":cpp:func:`Net::connect` :cpp:class:`cv::Net`").status
    (line,) = (line for line in status.splitlines() if "is taken for" in line)
    assert "index.rst:1: inv-builder: Net::connect is taken for cv::Net::connect: /cv/Net.html#connect" in line
    assert "is taken for" not in project.build(freshenv=True).status


def test_an_unknown_name_in_std_is_a_notice(build):
    text = ":cpp:class:`std::vectr`\n\n.. cpp:function:: void f(std::unknown u)"
    result = build(text, with_std=True)
    assert result.warnings == ""
    assert (
        "index.rst:1: inv-builder: cpp:class reference target not found: std::vectr; did you mean std::vector?"
        in result.status
    )
    assert "std::unknown" not in result.status
    assert "not found" not in build(text, with_std=True, nitpicky=False).status
    assert "not found" not in build(text).status


def test_an_object_that_cppreference_lists_as_a_class(build):
    assert build(":cpp:var:`std::cout` :cpp:var:`cv::Net`", with_std=True).links == ["/std/cout.html"]


def test_the_entrys_role_takes_a_class_before_a_macro(project, saved):
    macro = compound("a.h", member("vtkDataArray", "m", kind="define"), kind="file")
    tag_file = saved(tag_file_of(macro, compound("vtkDataArray", page="class.html")))
    assert project(":vtk:`vtkDataArray`", inv_builder_mapping={"vtk": ("/", str(tag_file))}).links == ["/class.html"]


def test_a_disabled_domain_is_disabled_under_any_too(build):
    assert build(":any:`cv::Net`", intersphinx_disabled_reftypes=["cpp:*"]).links == []
    assert build(":any:`cv2.Net`", intersphinx_disabled_reftypes=["cpp:*"]).links == ["/cv/Net.html"]


def test_a_name_for_the_project_itself_is_not_the_entrys(build):
    if sphinx.version_info < (8, 2):
        pytest.skip("intersphinx_resolve_self is from Sphinx 8.2")
    result = build(".. _intro:\n\nOurs\n====\n\n:ref:`me:intro`", intersphinx_resolve_self="me")
    assert (result.links, result.warnings) == (["#intro"], "")
