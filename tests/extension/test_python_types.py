"""C++ names in Python's signatures."""

import subprocess
import sys
import sysconfig

import pybind11
import pytest
from lxml import html

from tests.extension.conftest import links_in
from tests.test_manual import recipe
from tests.tools.handmade import compound, tag_file_of

SIGNATURES = """
.. py:function:: paint(shape: geo::Circle, size: geo::Vec<float, 3>, n: int) -> geo::Pen

.. py:function:: all() -> list[geo::Vec<geo::Circle*, 1ul>]

.. py:function:: fields(a, b)

   :param a: Not geo::Shape.
   :type a: std::vector<geo::Circle, std::allocator<geo::Circle> > or None
   :rtype: geo::Pen const*

:py:class:`geo::Shape` :py:meth:`~geo::Circle::area`
"""


def test_cpp_names_link_and_the_text_stays(project, site):
    before = project(SIGNATURES).body.text_content()
    result = project(SIGNATURES, inv_builder_mapping={"geo": ("https://geo.example/", str(site("cpp-1.9.4-plain")))})
    assert result.warnings == ""
    assert result.body.text_content() == before.replace("geo::Circle::area()", "area()")
    linked = ["Circle", "Vec", "Pen", "Vec", "Circle", "Circle", "Circle", "Pen", "Shape"]
    assert result.texts == [*(f"geo::{name}" for name in linked), "area()"]
    assert result.links[1] != result.links[3]  # the second is a specialisation


@pytest.mark.parametrize(("ignored", "count"), [([], 1), ([("py:class", "other::Thing")], 0)])
def test_an_unknown_name_warns_unless_it_is_ignored_as_before(ignored, count, linked):
    result = linked(".. py:function:: f() -> other::Thing", nitpick_ignore=ignored)
    assert result.warnings.count("not found: other::Thing") == count


def test_the_projects_own_cpp_name_wins(linked):
    result = linked(".. cpp:class:: geo::Circle\n\n.. py:function:: f() -> geo::Circle")
    assert result.links[-1].startswith("#_CPP")


MODULE = """
#include <pybind11/pybind11.h>
namespace geo { struct Circle {}; struct Pen {}; template <class T, int N> struct Vec {}; }
PYBIND11_MODULE(pygeo, m) {
    m.def("paint", [](geo::Circle &, geo::Vec<float, 3>) { return geo::Pen(); }, "Paints.");
    m.def("size", [](const geo::Pen *) { return geo::Vec<geo::Circle, 2>(); });
}
"""


@pytest.mark.live
def test_the_manuals_recipe_for_pybind11(project, site):
    project.write("pygeo.cpp", MODULE)
    includes = [f"-I{pybind11.get_include()}", f"-I{sysconfig.get_path('include')}"]
    subprocess.run(
        ["g++", "-std=c++17", "-shared", "-fPIC", *includes, "pygeo.cpp", "-o", "pygeo.so"],
        cwd=project.folder,
        check=True,
    )
    source = repr(("https://geo.example/api/", str(site("cpp-1.9.4-plain"))))
    project.write("conf.py", recipe("pybind11 and nanobind").replace('"https://geo.example/api/"', source))
    project.write("index.rst", ".. automodule:: pygeo\n   :members:\n")
    subprocess.run([sys.executable, "-m", "sphinx", "-qnW", ".", "_build"], cwd=project.folder, check=True)
    texts, _ = links_in(html.parse(project.folder / "_build/index.html").xpath("//*[@role='main']")[0])
    assert texts == ["geo::Circle", "geo::Vec", "geo::Pen", "geo::Pen", "geo::Vec", "geo::Circle"]


def test_a_template_whose_arguments_settle_nothing_is_no_warning(project, saved):
    """Nobody wrote the signature, so nobody could mend it."""
    forms = ["Box", "Box&lt; T, int &gt;", "Box&lt; int, T &gt;"]
    parameter = "<templarg>typename T</templarg>"
    boxes = [compound(f"geo::{form}", parameter, page=f"{number}.html") for number, form in enumerate(forms)]
    mapping = {"geo": ("https://geo.example/", str(saved(tag_file_of(*boxes))))}
    assert "could be" in project(r":cpp:class:`geo::Box\<int, int>`", inv_builder_mapping=mapping).warnings
    result = project(".. py:function:: f() -> geo::Box<int, int>", inv_builder_mapping=mapping)
    assert (result.links, result.warnings) == ([], "")
