"""Each way to write a reference, with its exact address and its text."""

import pytest

from tests.extension.conftest import Project, links_in

# The role, the declaration that it must link to, and its text.
RST = [
    (":cpp:class:`geo::Circle`", "geo geo::Circle", "geo::Circle"),
    (":cpp:class:`Circle`", "geo geo::Circle", "Circle"),
    (":cpp:class:`::geo::Circle`", "geo geo::Circle", "::geo::Circle"),
    (":cpp:class:`~geo::Circle`", "geo geo::Circle", "Circle"),
    (":cpp:class:`a disc <Circle>`", "geo geo::Circle", "a disc"),
    (":cpp:struct:`geo::Point`", "geo geo::Point", "geo::Point"),
    (":cpp:class:`geo::Inl`", "geo geo::v2::Inl", "geo::Inl"),
    (":cpp:func:`geo::inl_fn`", "geo geo::v2 inl_fn", "geo::inl_fn()"),
    (":cpp:class:`Shape`", "geo geo::Shape", "Shape"),
    (":cpp:any:`Shape`", "geo geo::Shape", "Shape"),
    (":cpp:func:`Shape::Shape`", "geo geo::Shape Shape", "Shape::Shape()"),
    (":cpp:func:`Shape::~Shape`", "geo geo::Shape ~Shape", "Shape::~Shape()"),
    (":cpp:func:`~Shape`", "geo geo::Shape ~Shape", "~Shape()"),
    (":cpp:enumerator:`Color::Red`", "geo geo Red", "Color::Red"),
    (":cpp:enumerator:`Mode::Fast`", "geo geo Fast", "Mode::Fast"),
    (":cpp:concept:`Drawable`", "geo geo::Drawable", "Drawable"),
    (":cpp:member:`Obj::size`", "geo geo::Obj size ·", "Obj::size"),
    (":cpp:func:`Obj::size`", "geo geo::Obj size ()", "Obj::size()"),
    # Overloads
    (":cpp:func:`Pen::draw`", "geo geo::Pen draw long", "Pen::draw()"),
    (":cpp:func:`Pen::draw()`", "geo geo::Pen draw long", "Pen::draw()"),
    (":cpp:func:`.draw(float)`", "geo geo::Pen draw float", "draw(float)"),
    (":cpp:func:`void Pen::draw(float f)`", "geo geo::Pen draw float", "void Pen::draw(float f)"),
    (":cpp:func:`Pen::draw( float x = 2 ) override`", "geo geo::Pen draw float", "Pen::draw( float x = 2 ) override"),
    (":geo:`draw(Mode, const char *) noexcept`", "geo geo::Pen draw Mode", "draw(Mode, const char *) noexcept"),
    (":geo:`draw(geo::Mode, char const*)`", "geo geo::Pen draw Mode", "draw(geo::Mode, char const*)"),
    (
        r":cpp:func:`~geo::Pen::draw(const std::vector\<int>&)`",
        "geo geo::Pen draw vector",
        "draw(const std::vector<int>&)",
    ),
    (":cpp:func:`by length <Pen::draw(float)>`", "geo geo::Pen draw float", "by length"),
    (":cpp:func:`Pen::take() const &`", "geo geo::Pen take const", "Pen::take() const &"),
    (":cpp:func:`Pen::take() &&`", "geo geo::Pen take &&", "Pen::take() &&"),
    (":cpp:func:`Pen::width()`", "geo geo::Pen width const", "Pen::width()"),
    (":cpp:func:`Pen::lift()`", "geo geo::Pen lift void", "Pen::lift()"),
    (":cpp:func:`Pen::lift(Real)`", "geo geo::Pen lift Real", "Pen::lift(Real)"),
    (":cpp:func:`Circle::area()`", "geo geo::Circle area", "Circle::area()"),
    (":cpp:func:`lonely_fn(char const *)`", "geo geo.h lonely_fn", "lonely_fn(char const *)"),
    # Templates and operators
    (r":cpp:class:`Vec\<int>`", "geo geo::Vec", "Vec<int>"),
    (r":cpp:class:`Vec\<T *, 1>`", "geo geo::Vec<·T·*,·1·>", "Vec<T *, 1>"),
    (r":cpp:func:`geo::Vec\<int>::get`", "geo geo::Vec get", "geo::Vec<int>::get()"),
    (r":cpp:func:`Vec\<T*,1>::get`", "geo geo::Vec<·T·*,·1·> get", "Vec<T*,1>::get()"),
    (":cpp:func:`Pen::operator()`", "geo geo::Pen operator()", "Pen::operator()"),
    (":cpp:func:`Pen::operator()(int, int) const`", "geo geo::Pen operator() j", "Pen::operator()(int, int) const"),
    (":cpp:func:`Pen::operator ==`", "geo geo::Pen operator==", "Pen::operator ==()"),
    (":cpp:func:`Shape::operator bool`", "geo geo::Shape operator·bool", "Shape::operator bool()"),
    (":cpp:func:`Shape::operator<`", "geo geo::Shape operator<", "Shape::operator<()"),
    (r":cpp:func:`Shape::operator\<=>`", "geo geo::Shape operator<=>", "Shape::operator<=>()"),
    # Inherited members
    (":cpp:member:`Badge::radius`", "geo geo::Circle radius", "Badge::radius"),
    (":cpp:func:`Badge::area`", "geo geo::Circle area", "Badge::area()"),
    (":cpp:func:`geo::Badge::rename(int)`", "geo geo::Named rename int", "geo::Badge::rename(int)"),
    (":cpp:enumerator:`Badge::Kind::Round`", "geo geo::Shape Round", "Badge::Kind::Round"),
    # Near kinds
    (":cpp:func:`lib_close`", "lib lib.h lib_close", "lib_close()"),
    (":cpp:func:`GEO_MAX()`", "geo geo.h GEO_MAX", "GEO_MAX()"),
    (":c:func:`LIB_MIN`", "lib lib.h LIB_MIN", "LIB_MIN()"),
    (":c:macro:`LIB_MIN()`", "lib lib.h LIB_MIN", "LIB_MIN()"),
    (":c:member:`point.x`", "lib point x", "point.x"),
    (":c:struct:`point`", "lib point", "point"),
    (":c:type:`point`", "lib lib.h point", "point"),
    (":c:struct:`node_t`", "lib lib.h node_t", "node_t"),
    (":c:func:`stat`", "lib lib.h stat", "stat()"),
    (":js:func:`Helper.help`", "web classes/sub_deep_mod.Helper.html#help", "Helper.help()"),
    (":js:meth:`Helper#help`", "web classes/sub_deep_mod.Helper.html#help", "Helper#help()"),
    (":js:meth:`Widget#create`", "web classes/index.Widget.html#create", "Widget#create()"),
    (":js:meth:`Widget.create`", "web classes/index.Widget.html#create-2", "Widget.create()"),
    (":js:attr:`Gadget.size`", "web classes/index.Widget.html#size", "Gadget.size"),
    (":js:attr:`.Options.x`", "web interfaces/index.Session.Options.html#x", "Options.x"),
    (":js:interface:`Env`", "web interfaces/index.Env.html", "Env"),
    (":js:typealias:`Callback`", "web types/index.Callback.html", "Callback"),
    (":js:mod:`@scope/pkg-name`", "web modules/_scope_pkg-name.html", "@scope/pkg-name"),
    # Python
    (":py:class:`Thing`", "pkg pkg::mod::Thing", "Thing"),
    (":py:meth:`~pkg.mod.Thing.go`", "pkg pkg::mod::Thing go", "go()"),
    (":py:const:`LIMIT`", "pkg pkg::mod LIMIT", "LIMIT"),
    (":py:class:`pygeo.Circle`", "geo geo::Circle", "pygeo.Circle"),
    (":py:meth:`pygeo.Badge.rename`", "geo geo::Named rename", "pygeo.Badge.rename()"),
    # Every way in
    (":any:`Circle`", "geo geo::Circle", "Circle"),
    (":any:`Pen::draw(float)`", "geo geo::Pen draw float", "Pen::draw(float)"),
    (":ref:`core_api`", "geo core_api", "Core API"),
    (":ref:`geo:GUIDE`", "geo guide", "User's guide"),
    (":external+geo:cpp:func:`draw(float)`", "geo geo::Pen draw float", "draw(float)"),
    (":external:cpp:class:`Circle`", "geo geo::Circle", "Circle"),
    (":external+web:js:class:`index.Base`", "web classes/index.Base.html", None),
    (":external+geo:ref:`guide`", "geo guide", "User's guide"),
    (":cpp:class:`geo:Circle`", "geo geo::Circle", None),
    (":geo:`Pen::draw(float)`", "geo geo::Pen draw float", "Pen::draw(float)"),
    (":geo:`~geo::Badge::pin`", "geo geo::Badge pin", "pin()"),
    (":geo:`Shape`", "geo geo::Shape", "Shape"),
    (":geo:`geo.h`", "geo geo.h", "geo.h"),
    (":geo:`core_api`", "geo core_api", "Core API"),
    (":geo:`core_api::grouped_fn`", "geo geo grouped_fn", "core_api::grouped_fn()"),
    (":lib:`point`", "lib point", "point"),
    (":web:`Env`", "web interfaces/index.Env.html", "Env"),
]
MYST = [
    ("{cpp:func}`Pen::draw(float)`", "geo geo::Pen draw float", "Pen::draw(float)"),
    (r"{cpp:class}`Vec\<int>`", "geo geo::Vec", "Vec<int>"),
    (r"{cpp:func}`Vec\<int>::get`", "geo geo::Vec get", "Vec<int>::get()"),
    ("{cpp:class}`Vec <Vec<T*, 1>>`", "geo geo::Vec<·T·*,·1·>", "Vec"),
    ("{cpp:func}`Pen::operator()`", "geo geo::Pen operator()", "Pen::operator()"),
    ("{geo}`Circle::area`", "geo geo::Circle area", "Circle::area()"),
    ("<inv:geo#geo::Circle>", "geo geo::Circle", "geo::Circle"),
    ("[open](inv:lib:c#lib_close)", "lib lib.h lib_close", "open"),
    ("[](#guide)", "geo guide", "User's guide"),
]


@pytest.fixture(scope="module", params=["fresh", "published"])
def pages(request, tmp_path_factory, mapping, convert):
    project = Project(tmp_path_factory.mktemp("spellings"))
    if request.param == "published":
        entries = {
            name: value if isinstance(value, dict) else dict(zip(("url", "source"), value, strict=True))
            for name, value in mapping.items()
        }
        for name, entry in entries.items():
            (project.folder / f"{name}.inv").write_bytes(convert(entry["source"], python=entry.get("python")).data)
        mapping = {name: (entry["url"], f"{name}.inv") for name, entry in entries.items()}
    project.configure(extensions=["sphinx_ext", "myst_parser"], inv_builder_mapping=mapping, smartquotes=False)
    project.write("index.rst", "\n\n".join(role for role, *_ in RST))
    project.write("myst.md", "---\norphan: true\n---\n" + "\n\n".join(role for role, *_ in MYST))
    rst = project.build()
    paragraphs = [*rst.body.xpath(".//p"), *project.build(page="myst.html").body.xpath(".//p")]
    return rst.warnings, {
        role: links_in(paragraph) for (role, *_), paragraph in zip(RST + MYST, paragraphs, strict=True)
    }


@pytest.mark.parametrize(("role", "declaration", "text"), RST + MYST)
def test_spelling(role, declaration, text, pages, address):
    texts, links = pages[1][role]
    assert links == [address(declaration)]
    assert text is None or texts == [text]


def test_no_spelling_warns(pages):
    assert pages[0] == ""
