"""References into sites whose declarations Doxygen shows in a misleading way. The tag file has the right address."""

import pytest

from tests.tools.sites import Tags

CASES = {
    "rover-1.18.0-plain": [
        (":cpp:func:`rover::rows`", "rover", "rows"),
        (":cpp:var:`rover::callback`", "rover", "callback"),
        (":py:func:`rover.start`", "rover", "start"),
        (":py:attr:`rover.Settings.limit`", "rover::Settings", "limit"),
        (":py:mod:`rover`", "rover"),
        (":lib:`Mast::angle`", "rover::Mast", "angle", ""),
        (":lib:`Mast::angle()`", "rover::Mast", "angle", "const"),
        (":cpp:func:`Rope::Rope()`", "rover::Rope", "Rope", "int n"),
        (":cpp:func:`Rope::tie`", "rover::Rope", "tie", "other"),
        (":cpp:func:`Tug::Tug(int)`", "rover::Base", "Base", "int n"),
        (":cpp:func:`Barge::Barge(const char*)`", "rover::Base", "Base", "char"),
        (":cpp:func:`Barge::Barge`", "rover::Barge", "Barge", "width"),
        (":cpp:func:`Row::size`", "rover::Row< List< T... > >", "size"),
        (":cpp:func:`Bin::empty`", "rover::Bag", "empty"),
        (":cpp:func:`Bin::fill`",),
        (":cpp:class:`rover::Settings`",),
    ],
    "barn-1.18.0-plain": [
        (":cpp:func:`Barn::Feed(params Oat[])`", "Farm::Barn", "Feed", "Oat"),
        (":cpp:func:`Barn::Feed(Rye[])`", "Farm::Barn", "Feed", "Rye"),
        (":cpp:func:`Saw::Take`", "Farm::Saw", "Take< T >"),
        (":cpp:func:`Saw::Get(int)`", "Farm::Saw", "Get< T >"),
        (":cpp:func:`Saw::Get`", "Farm::Saw", "Get"),
        (":cpp:member:`Quern::Width`", "Farm::Stone", "Width"),
    ],
    "silo-1.9.4-hidden": [(":cpp:func:`tank::fill`", "tank::fill"), (":cpp:func:`tank::DrainAll`", "tank", "drainall")],
    "pier-1.18.0-plain": [
        (":lib:`Pier`", "Pier"),
        (":lib:`Pier-p`", "Pier-p"),
        (":lib:`Pier::close`", "Pier", "close"),
        (":lib:`Pier-p::close`", "Pier-p", "close"),
        (":lib:`Pier::moor`", "Pier-p", "moor"),
    ],
}


def addresses(references, folder, project):
    result = project("\n\n".join(references), inv_builder_mapping={"lib": ("/", str(folder / "html"))})
    return ["".join(paragraph.xpath(".//a/@href"))[1:] for paragraph in result.body.xpath(".//p")]


@pytest.mark.parametrize("has_tag_file", [False, True])
@pytest.mark.parametrize("name", CASES)
def test_each_reference_leads_to_its_declaration(name, has_tag_file, project, site, copy):
    tags = Tags(site(name) / "geo.tag")
    wanted = {reference: tags(*declaration) if declaration else "" for reference, *declaration in CASES[name]}
    assert dict(zip(wanted, addresses(wanted, copy(name, has_tag_file), project), strict=True)) == wanted


def test_templates_that_differ_only_in_the_kind_of_their_parameter(project, site):
    references = [r"get\<int>", "template<class T> T rover::get()", r"get\<0>", "template<int I> double rover::get()"]
    found = addresses([f":cpp:func:`{text}`" for text in references], site("rover-1.18.0-plain"), project)
    by_type, by_position = found[0], found[2]
    assert (found, by_type != by_position, all(found)) == ([by_type, by_type, by_position, by_position], True, True)


def test_the_values_of_an_enum_without_a_comment_lead_to_its_block(project, site):
    references = [":cpp:enum:`fault`", ":cpp:enumerator:`fault::none`", ":cpp:enumerator:`rover::snapped`"]
    enum, *values = addresses(references, site("rover-1.18.0-plain"), project)
    assert (values, "#" in enum) == ([enum, enum], True)


def test_a_fortran_module_without_a_page_ignores_case_too(project, saved):
    member = "<type>subroutine</type><name>tank::drainall</name><anchorfile>a.html</anchorfile><anchor>a1</anchor>"
    file = f'<compound kind="file"><name>a.f90</name><filename>a.html</filename><member kind="function">{member}'
    tags = saved(f"<tagfile>{file}</member></compound></tagfile>")
    assert project(":cpp:func:`tank::DrainAll`", inv_builder_mapping={"lib": ("/", str(tags))}).links == ["/a.html#a1"]
