"""References that only the rules of C and C++ settle, against real output of Doxygen."""

import shutil

import pytest

from tests.extension.conftest import Project, links_in
from tests.tools.sites import Tags

URL = "https://shop.example/"

# Each reference, and the declaration that it links to as compound, member and a part of the parameters.
LINKS = {
    ":cpp:class:`Pane`": ["kiln::Pane"],
    ":cpp:class:`gpu::Pane`": ["kiln::gpu::Pane"],
    ":cpp:func:`Oven::heat`": ["kiln::Oven", "heat"],
    ":cpp:func:`Furnace(int)`": ["kiln::Furnace", "Furnace"],
    # Asking for more
    ":shop:`Pane`": ["kiln::Pane"],
    ":shop:`Session`": ["kiln::detail::Session"],
    ":external+shop:cpp:var:`timeout`": ["kiln::Shelf", "timeout"],
    ":cpp:class:`.Queue`": ["kiln::gpu::Queue"],
    ":py:attr:`.timeout`": ["kiln::Shelf", "timeout"],
    ":py:class:`Pane`": ["kiln::Pane"],
    # Parameters
    ":cpp:func:`Oven::heat(double)`": ["kiln::Oven", "heat"],
    ":cpp:func:`Oven::heat()`": ["kiln::Oven", "heat"],
    ":cpp:func:`Oven::log(const char *, int, double)`": ["kiln::Oven", "log"],
    ":cpp:func:`load(const std::string &, bool)`": ["kiln", "load", "is_hot"],
    ":cpp:func:`load(const std::string &, bool, int)`": ["kiln", "load", "is_hot"],
    ":cpp:func:`save`": ["kiln", "save", "slot"],
    ":cpp:func:`put(std::integral auto)`": ["kiln", "put", "integral"],
    ":cpp:func:`put(std::floating_point auto x)`": ["kiln", "put", "floating"],
    # Using-declarations
    ":cpp:func:`kiln::sift(double)`": ["kiln::v1", "sift", "double"],
    ":cpp:func:`kiln::sift(int)`": ["kiln", "sift", "int"],
    ":cpp:class:`Sieve`": ["kiln::Sieve"],
    ":cpp:enumerator:`kiln::Mesh::Wide`": ["kiln::v1", "Wide"],
    # Templates
    r":cpp:func:`Vec\<float, 1>::get`": ["kiln::Vec< T, 1 >", "get"],
    r":cpp:func:`Vec\<float, 1>::only`": ["kiln::Vec< T, 1 >", "only"],
    r":cpp:class:`Vec\<float, 2>`": ["kiln::Vec"],
    r":cpp:class:`Vec\<T, N>`": ["kiln::Vec"],
    r":cpp:class:`Vec\<int *, 2>`": ["kiln::Vec< T *, N >"],
    r":cpp:class:`kiln::Blend\<kiln::Rye>`": ["kiln::Blend< Rye >"],
    r":cpp:class:`Blend\<Grain>`": ["kiln::Blend< Rye >"],
    r":cpp:class:`Blend\<other::Rye>`": ["kiln::Blend"],
    r":cpp:class:`Blend\<int>`": ["kiln::Blend"],
    r":cpp:class:`Blend\<U *>`": ["kiln::Blend< T * >"],
    r":cpp:class:`Blend\<int *>`": ["kiln::Blend< T * >"],
    r":cpp:class:`Blend\<char const *>`": ["kiln::Blend< const T * >"],
    ":cpp:func:`Single::get`": ["kiln::Vec< T, 1 >", "get"],
    ":cpp:func:`Lone::only`": ["kiln::Vec< T, 1 >", "only"],
    ":cpp:func:`Rack::add`": ["kiln::Rack< T >", "add"],
    r":cpp:func:`Rack\<int>::add`": ["kiln::Rack< T >", "add"],
    # One thing under several names
    ":shop:`Furnace`": ["kiln::Furnace"],
    ":shop:`Crane`": ["quay::dock::Crane"],
    ":cpp:func:`peek`": ["kiln", "peek"],
    ":shop:`Rope`": ["quay::dock::v1::Rope"],
    ":cpp:class:`quay::Ware::Lid`": ["quay::Crate::Lid"],
}
# A tag file does not say these things.
LINKS_FROM_PAGES = {
    ":cpp:func:`save(Store &, const char *, double)`": ["kiln::Store", "save"],
    ":cpp:class:`wm::Race`": ["watermill::Race"],
    r":cpp:class:`Vec\<float>`": ["kiln::Vec"],
}
# Each reference that stays unlinked, and a part of its warning.
WARNINGS = {
    ":cpp:class:`Session`": 'did you mean kiln::detail::Session? Write the full name, or add "kiln::detail" to the '
    "entry's namespaces.",
    ":cpp:var:`timeout`": "did you mean kiln::Shelf::timeout? Write the full name",
    ":py:attr:`timeout`": "did you mean pykiln.Shelf.timeout? Write the full name",
    ":any:`Queue`": "did you mean kiln::gpu::Queue?",
    ":cpp:func:`Oven::heat(const char *, int, int)`": "no overload: Oven::heat(const char *, int, int); there are "
    "kiln::Oven::heat(double) [inv_builder.overload]",
    ":shop:`Oven::heat(int, int)`": "matches no overload",
    ":cpp:func:`GasOven::heat(double)`": "there are kiln::GasOven::heat(int,int)",
    ":cpp:func:`load(const std::string &)`": "matches no overload",
    ":cpp:func:`load(const std::string &, bool, int, int)`": "matches no overload",
    r":cpp:class:`Vec\<int *, 1>`": "it could be kiln::Vec<T,1>, kiln::Vec<T*,N>",
    r":cpp:class:`Vec\<int, 2 - 1>`": "it could be kiln::Vec, kiln::Vec<T,1>",
    r":cpp:class:`Measure\<int>`": "is ambiguous",
    r":cpp:func:`Vec\<float, 2>::only`": "not found",
    ":cpp:class:`Ware::Lid`": "is ambiguous: Ware::Lid; it could be kiln::Ware, quay::Ware",
    ":shop:`Ware::Lid`": "is ambiguous",
}
REFERENCES = [*LINKS, *LINKS_FROM_PAGES, *WARNINGS, ":shop:`inspect`"]


@pytest.fixture(scope="module")
def tags(site):
    return Tags(site("shop-1.18.0-plain") / "geo.tag")


@pytest.fixture(scope="module", params=["the site", "the pages alone", "the tag file alone"])
def results(request, site, tmp_path_factory):
    """For each reference its links and its warnings, and then which source gave them."""
    project, folder = Project(tmp_path_factory.mktemp("shop")), site("shop-1.18.0-plain")
    source = folder
    if request.param == "the pages alone":
        source = shutil.copytree(folder / "html", tmp_path_factory.mktemp("pages") / "html")
    elif request.param == "the tag file alone":
        source = shutil.copy(folder / "geo.tag", tmp_path_factory.mktemp("tags"))
    entry = {"url": URL, "source": str(source), "python": {"kiln": "pykiln"}}
    result = project("\n\n".join(REFERENCES), inv_builder_mapping={"shop": entry}, smartquotes=False)
    found = {}
    for number, paragraph in enumerate(result.body.xpath(".//p")):
        warnings = [line for line in result.warnings.splitlines() if f"index.rst:{2 * number + 1}:" in line]
        found[REFERENCES[number]] = (links_in(paragraph)[1], "\n".join(warnings))
    return found, request.param


@pytest.mark.parametrize("reference", LINKS)
def test_a_reference_links_to_its_declaration(reference, results, tags):
    assert results[0][reference] == ([URL + tags(*LINKS[reference])], "")


@pytest.mark.parametrize("reference", LINKS_FROM_PAGES)
def test_what_only_the_pages_say_is_never_guessed_from_a_tag_file(reference, results, tags):
    links, warning = results[0][reference]
    if results[1] == "the tag file alone":
        assert (links, bool(warning)) == ([], True)
    else:
        assert (links, warning) == ([URL + tags(*LINKS_FROM_PAGES[reference])], "")


@pytest.mark.parametrize("reference", WARNINGS)
def test_a_reference_that_nothing_settles_stays_unlinked(reference, results):
    links, warning = results[0][reference]
    assert links == []
    assert WARNINGS[reference] in warning


def test_a_friend_template_is_one_thing_with_its_declaration(results):
    links, warning = results[0][":shop:`inspect`"]
    assert (len(links), warning) == (1, "")


@pytest.fixture
def shop(project, site):
    def shop(text, entry=(), **settings):
        entry = {"url": URL, "source": str(site("shop-1.18.0-plain")), "python": {"kiln": "pykiln"}, **dict(entry)}
        result = project(text, inv_builder_mapping={"shop": entry}, **settings)
        result.members = [link.removeprefix(URL) for link in result.links if link.startswith(URL) and "#" in link]
        return result

    return shop


def test_the_only_declaration_links_with_other_types_and_warns_under_nitpicky(shop, tags):
    text = ":cpp:func:`Oven::heat(float)`"
    result = shop(text)
    assert result.members == [tags("kiln::Oven", "heat")]
    assert "it links to the only declaration, kiln::Oven::heat(double) [inv_builder.overload]" in result.warnings
    assert shop(text + " ", nitpicky=False).warnings == ""
    assert shop(text, nitpick_ignore=[("cpp:func", "Oven::heat(float)")]).warnings == ""


def test_an_entrys_aliases_supply_a_namespace_alias_that_doxygen_drops(shop, tags):
    result = shop(":cpp:class:`mill::Race`", {"aliases": {"mill": "watermill"}})
    assert (result.links, result.warnings) == ([URL + tags("watermill::Race")], "")


OWN_CPP = """
    .. cpp:namespace:: app
    .. cpp:class:: Mine : public kiln::Shelf

       :cpp:func:`run`

       .. cpp:function:: size_type count()

    .. cpp:class:: Finer : public Mine
    .. cpp:type:: Alias = Finer
    .. cpp:type:: kiln::Shelf Old
    .. cpp:namespace:: nullptr

    :cpp:func:`app::Mine::run` :cpp:var:`app::Alias::timeout` :cpp:func:`app::Old::run`
"""


def test_own_classes_and_aliases_lead_on_into_the_site(shop, tags):
    result = shop(OWN_CPP)
    names = ["run", "size_type", "run", "timeout", "run"]
    assert (result.members, result.warnings) == ([tags("kiln::Shelf", name) for name in names], "")


def test_without_short_names_a_bare_word_in_an_own_class_does_not_link(shop, tags):
    result = shop(OWN_CPP, {"short_names": False})
    assert result.members == [tags("kiln::Shelf", name) for name in ("run", "timeout", "run")]
    assert "not found: run" in result.warnings


def test_own_python_classes_lead_on_from_any_document(shop, project, tags):
    project.write("other.rst", ":orphan:\n\n.. py:module:: app\n.. py:class:: Mine(pykiln.Shelf)")
    assert shop(":py:meth:`app.Mine.run`").members == [tags("kiln::Shelf", "run")]
    project.write("other.rst", ":orphan:\n\n.. py:module:: app\n.. py:class:: Mine(pykiln.Oven)")
    assert project.build().links == []


def test_what_the_project_declares_hides_the_sites_namesakes(shop):
    result = shop("""
        .. cpp:class:: Oven
        .. cpp:class:: Middle : public kiln::Shelf

           .. cpp:function:: void run()

        .. cpp:class:: Last : public Middle
        .. cpp:class:: template<class Shelf> Mixin : public Shelf
        .. cpp:type:: kiln::Shelf *Pointer

        :cpp:func:`Oven::heat` :cpp:func:`Last::run` :cpp:func:`Pointer::run`

        .. cpp:function:: template<class Shelf> void Mixin<Shelf>::go()

           :cpp:func:`run`
    """, {"namespaces": ["kiln"]})  # fmt: skip
    assert result.members == []


def test_c_keeps_structs_apart_from_other_names(project, site):
    text = """
        .. c:function:: void turn(struct shaft *t, shaft s)

        :c:expr:`tally(0)` :c:expr:`struct tally` :c:expr:`tally.count` :c:func:`tally(1, 2, 3)`
    """
    folder = site("mill-1.18.0-plain")
    result, tags = project(text, inv_builder_mapping={"mill": (URL, str(folder))}), Tags(folder / "geo.tag")
    declarations = ["shaft", "one.c shaft", "one.c tally", "tally", "tally", "tally count", "one.c tally"]
    assert (result.links, result.warnings) == ([URL + tags(*each.split()) for each in declarations], "")


def test_a_file_leads_to_its_own_macro(project, site):
    folder = site("mill-1.18.0-plain")
    result = project(":mill:`two.c::LIMIT` :mill:`one.c::LIMIT`", inv_builder_mapping={"mill": (URL, str(folder))})
    assert result.links == [URL + Tags(folder / "geo.tag")(file, "LIMIT") for file in ("two.c", "one.c")]
