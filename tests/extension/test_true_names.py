import pytest
from sphinx.errors import ConfigError

from tests.tools.handmade import compound, member, tag_file_of

URL = "https://kiln.example/"


@pytest.fixture
def entry(site):
    return {"url": URL, "source": str(site("kiln-1.9.4-plain"))}


@pytest.fixture
def address_of(site, convert):
    rows = convert(site("kiln-1.9.4-plain")).rows
    return lambda name: URL + next(address for (row, _), address in rows.items() if row == name)


def test_references_through_typedefs_and_to_free_names(project, entry, address_of):
    links = {
        ":cpp:member:`kiln::Point::x`": "kiln::Spot::x",
        ":cpp:func:`Spot2f::norm`": "kiln::Spot::norm",
        ":cpp:func:`kiln::Stove::slide`": "kiln::Tray::slide",  # the base's, and not the entry of a friend
        ":cpp:func:`kiln::Pin::norm`": "kiln::Spot::norm",
        ":cpp:enumerator:`kiln::Firing::Glost`": "kiln::Oven::Mode::Glost",
        ":py:attr:`py.Point.x`": "kiln::Spot::x",
        ":cpp:func:`kiln::blend(const Oven &a, const Oven &b)`": "kiln::Oven::blend",
        ":cpp:func:`kiln::probe(_In_ HANDLE h)`": "kiln::probe(HANDLE)",
        ":cpp:func:`kiln::probe(const double *, int)`": "kiln::probe(const double*,int)",
    }
    result = project(" ".join(links), inv_builder_mapping={"kiln": entry | {"python": {"kiln": "py"}}})
    assert (result.links, result.warnings) == (list(map(address_of, links.values())), "")


def test_an_alias_of_a_pointer_or_a_parameter_leads_nowhere(project, entry):
    text = ":cpp:func:`kiln::OvenPtr::warm` :cpp:func:`kiln::Stack::Item::slide` :cpp:func:`kiln::Same::warm`"
    result = project(text, inv_builder_mapping={"kiln": entry})
    assert (result.links, result.warnings.count("not found")) == ([], 3)


def test_csharp(project, site):
    text = " ".join(f":cpp:func:`Rack::Load({type_})`" for type_ in ("int", "out int", "int?"))
    text += r" :cpp:class:`Rack` :cpp:class:`Store::Rack\<T>` :cpp:class:`Bin\<T>`"
    result = project(text, inv_builder_mapping={"store": (URL, str(site("cs-1.18.0-plain")))})
    assert (len(set(result.links)), result.warnings) == (6, "")


def test_an_entrys_own_aliases(project, entry, address_of):
    aliases = {"app::Dot": "app::Speck", "app::Speck": "kiln::Point", "kiln::OvenPtr": "kiln::Oven"}
    text = ":cpp:member:`app::Dot::x` :cpp:type:`app::Dot` :cpp:func:`kiln::OvenPtr::warm` :cpp:type:`kiln::OvenPtr`"
    result = project(text, inv_builder_mapping={"kiln": entry | {"aliases": aliases}})
    names = ["kiln::Spot::x", "kiln::Point", "kiln::Oven::warm", "kiln::OvenPtr"]
    assert (result.links, result.warnings) == (list(map(address_of, names)), "")
    project.configure(inv_builder_mapping={"kiln": entry})
    assert project.build().links == [address_of("kiln::OvenPtr")]


@pytest.mark.parametrize("aliases", [{"A": "kiln::Nothing"}, {"A": "B", "B": "A"}])
def test_an_alias_that_leads_nowhere_warns(aliases, project, entry):
    result = project("Text", inv_builder_mapping={"kiln": entry | {"aliases": aliases}})
    assert "kiln: the alias A leads nowhere" in result.warnings


@pytest.mark.parametrize("aliases", [["A"], {"A": 1}, {"A": "kiln::Oven *"}])
def test_aliases_of_the_wrong_form_are_refused(aliases, project, entry):
    with pytest.raises(ConfigError, match="aliases must pair full names of types"):
        project("Text", inv_builder_mapping={"kiln": entry | {"aliases": aliases}})


def test_a_stored_inventory_remembers_that_it_is_partial(project, site, saved, convert):
    stored = saved(convert(site("kiln-1.9.4-plain") / "geo.tag").data, "kiln.inv")
    result = project(":cpp:func:`kiln::cool`", inv_builder_mapping={"kiln": (URL, str(stored))})
    assert "the pages of kiln were not read" in result.warnings


def test_a_friends_free_name_does_not_change_doxylinks_choice(project, saved):
    member_swap = compound("n::A", member("swap", "member", "(A &)"))
    friend_swap = compound("n::Bag", member("swap", "friend", "(Bag &, Bag &)", kind="friend"))
    tag_file = saved(tag_file_of(member_swap, friend_swap))
    result = project(":old:`swap` :old:`n::swap`", doxylink={"old": (str(tag_file), URL)})
    assert result.links == [URL + "a.html#member", URL + "a.html#friend"]
