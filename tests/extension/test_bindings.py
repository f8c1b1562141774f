"""The Python names of wrapped C++."""

import sys

import pytest

from tests.tools.handmade import compound, member, tag_file_of

VTK = [
    compound(
        "vtkObject",
        member("GetMTime", "mtime", "()", page="vtkObject.html"),
        member("init", "init", "()", page="vtkObject.html"),
        member("SetName", "upper", "()", page="vtkObject.html"),
        member("setName", "lower", "()", page="vtkObject.html"),
        page="vtkObject.html",
    ),
    compound(
        "vtkPolyData",
        "<base>vtkObject</base>",
        member("SetLength", "length", "(int)", page="vtkPolyData.html"),
        member("create", "create", "()", page="vtkPolyData.html"),
        member("CELL_KIND", "kind", kind="variable", page="vtkPolyData.html"),
        page="vtkPolyData.html",
    ),
    compound("a.h", member("VTK_FLOAT", "float", kind="define"), member("Update", "update", "()"), kind="file"),
]
MODULES = {"": ["vtk", "vtkmodules.*"]}


@pytest.fixture
def tag_file(saved):
    return str(saved(tag_file_of(*VTK), "vtk.tag"))


@pytest.fixture
def bound(project, tag_file):
    def bound(text, python=MODULES, **settings):
        return project(text, inv_builder_mapping={"v": {"url": "/", "source": tag_file, "python": python}}, **settings)

    return bound


def objects(names):
    return " ".join(f":py:obj:`{name}`" for name in names.split())


@pytest.mark.parametrize("python", [MODULES, {"": "vtkmodules.*"}, {"": ("other", "vtkmodules.*")}])
def test_a_star_stands_for_one_or_more_parts(python, bound):
    result = bound(objects("vtkmodules.a.vtkObject vtkmodules.a.b.vtkPolyData.GetMTime"), python)
    assert (result.links, result.warnings) == (["/vtkObject.html", "/vtkObject.html#mtime"], "")
    assert bound(objects("vtkmodules.vtkObject pv.a.vtkObject vtkmodules.a.vtkObject.Update"), python).links == []


def test_the_command_line_takes_several_modules_for_one_scope(command, tag_file, project, tmp_path):
    assert (
        command("build", tag_file, "--python", "=vtk", "--python", "=v2", "--python", "=vtkmodules.*").returncode == 0
    )
    mapping = {"v": ("/", str(tmp_path / "objects.inv"))}
    result = project(objects("vtk.vtkObject v2.vtkObject vtkmodules.a.vtkObject"), inv_builder_mapping=mapping)
    assert result.links == ["/vtkObject.html"] * 3


def test_names_as_bindings_spell_them(bound):
    names = "vtkPolyData_create vtkPolyData.set_length vtkPolyData.get_m_time VTK_POLY_DATA_CELL_KIND VTK_FLOAT"
    result = bound(objects(" ".join(f"vtk.{name}" for name in names.split())) + " :py:data:`vtkmodules.a.VTK_FLOAT`")
    assert [link.partition("#")[2] for link in result.links] == ["create", "length", "mtime", "kind", "float", "float"]
    assert result.warnings == ""


def test_a_spelling_that_is_not_surely_one_thing_stays_unlinked(bound):
    text = (
        objects("vtk.vtkObject.set_name vtk.vtkObject.__init__ vtkPolyData.set_length") + " :py:class:`vtk.VTK_FLOAT`"
    )
    result = bound(text)
    assert result.links == []
    assert "is ambiguous: vtk.vtkObject.set_name" in result.warnings
    assert bound(text + " ", nitpicky=False).warnings == ""


def test_a_macro_is_data_only_in_the_modules_of_its_own_site(project, tag_file, mapping):
    entries = {"v": ("/", tag_file), "geo": mapping["geo"]}
    assert project(objects("pygeo.VTK_FLOAT pygeo.GEO_VERSION"), inv_builder_mapping=entries).texts == [
        "pygeo.GEO_VERSION"
    ]


def test_a_suggestion_is_the_class_of_that_name_once(bound):
    assert (
        "not found: a.b.vtkPolyData; did you mean vtk.vtkPolyData?"
        in bound(":py:class:`a.b.vtkPolyData`", {"": ["vtk", "vtk2"]}).warnings
    )


WRAPPED = """
    class vtkObject: ...
    class vtkPolyData(vtkObject): ...
"""
DERIVED = '''
    from vtkmodules.vtkCommon import vtkObject, vtkPolyData


    class Mesh(vtkPolyData):
        """See :meth:`GetMTime`."""

        def copy(self, other: vtkObject) -> vtkPolyData:
            """Copies."""

        def merge(self, other):
            """Merges.

            Args:
                other (vtk.vtkObject or None): What to add.

            Returns:
                vtkmodules.vtkCommon.vtkPolyData: Both.
            """
'''


@pytest.mark.filterwarnings("ignore:The mapping interface for autodoc")  # which napoleon itself uses
def test_through_autodoc(project, bound, monkeypatch):
    project.write("vtkmodules/vtkCommon.py", WRAPPED)
    project.write("meshes.py", DERIVED)
    monkeypatch.syspath_prepend(project.folder)
    result = bound(
        ".. autoclass:: meshes.Mesh\n   :members:\n   :show-inheritance:",
        extensions=["sphinx.ext.autodoc", "sphinx.ext.napoleon", "sphinx_ext"],
    )
    for name in ("meshes", "vtkmodules", "vtkmodules.vtkCommon"):
        del sys.modules[name]
    pages = ["vtkPolyData.html", "vtkObject.html#mtime", *["vtkObject.html", "vtkPolyData.html"] * 2]
    assert (result.links, result.warnings) == ([f"/{page}" for page in pages], "")
