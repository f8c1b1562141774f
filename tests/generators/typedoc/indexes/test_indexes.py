import base64
import json
import zlib

import pytest

from inv_builder import InvBuilderError
from inv_builder.core.model import Kind
from inv_builder.core.options import ROUTERS
from inv_builder.core.report import Report
from inv_builder.generators.typedoc import naming
from inv_builder.generators.typedoc.model.declarations import Declaration
from tests.tools import sites

MODULES = [name for name in sites.TYPEDOC if name.endswith("modules")]
EXPORTED = {
    "js:class": "Base Widget Env Session SessionFactory Point Shape Both Callback Color Dir Größe snake_case Foo FOO"
    " Internal Env.Flags Env.Path Widget.IOptions Gadget Helper",
    "js:function": "parse arrow $ $$ _ 你好 世界 renamedFn Widget.helper",
    "js:data": "env config Env.Inner.deep parse.version",
    "js:method": "Widget.constructor Widget.on Widget.inherited Widget.create Widget#create Env.run Point.move",
    "js:attribute": "Widget.size Widget.$el Widget.count Widget#count Color.Red Color.red Point.x config.host",
    "js:module": "Widget Env tools",
}


def minor(name):
    return int(name.split(".")[1])


@pytest.mark.parametrize("name", sites.TYPEDOC)
def test_no_link_is_dead(name, site, convert):
    result = convert(site(name) / "html")
    assert not sites.dead(result.rows, site(name) / "html")
    assert not [row for row in result.names if "__type" in row or '"' in row]
    assert result.summary[:2] == ("Documentation" if "packages" in name else "@demo/tricky", "1.2.3")


@pytest.mark.parametrize("name", [name for name in sites.TYPEDOC if "packages" not in name and minor(name) >= 19])
def test_every_export_has_its_row(name, site, convert):
    rows, module = convert(site(name) / "html").rows, "" if "single" in name else "index."
    wanted = {(module + export, type_) for type_, exports in EXPORTED.items() for export in exports.split()}
    if minor(name) < 20:  # a merged declaration had one row, of any of its kinds
        assert {export for export, _ in wanted} - {row for row, _ in rows} <= {"index.tools"}
    else:
        assert not wanted - rows.keys()


@pytest.mark.parametrize("name", [name for name in sites.TYPEDOC if minor(name) >= 23])
def test_json_alone_gives_the_sites_addresses(name, site, convert):
    router = name.split("-", 2)[2]
    result = convert(site(name) / "api.json", router=router if router in ROUTERS else None)
    on_site = convert(site(name) / "html").rows
    assert result.rows == on_site
    assert f"assumed the latest TypeDoc 0.{minor(name)}" in result.notes


@pytest.mark.parametrize("name", MODULES)
def test_json_of_a_stated_version_has_no_dead_link(name, site, convert):
    result = convert(site(name) / "api.json", typedoc_version=name.split("-")[1])
    assert not sites.dead(result.rows, site(name) / "html")
    assert "assumed the latest" not in result.notes


@pytest.mark.parametrize("name", [name for name in MODULES if minor(name) >= 20])
def test_names_as_people_import_them(name, site, convert):
    root = site(name) / "html"
    rows = convert(root).rows
    assert rows["Scoped.m", "js:method"] == rows["@scope/pkg-name.Scoped.m", "js:method"]
    assert rows["Gadget", "js:class"] == rows["index.Widget", "js:class"]
    assert rows["renamedFn", "js:function"] == rows["sub/deep/mod.helperFn", "js:function"]
    assert ("Widget", "js:class") not in rows  # two modules have one
    for row, is_static in (("index.Widget.create", True), ("index.Widget#create", False)):
        page, _, anchor = rows[row, "js:method"].partition("#")
        entry = (root / page).read_text(encoding="utf-8").replace(' name="', ' id="').partition(f' id="{anchor}"')[2]
        assert (">Static<" in entry.partition("</h3>")[0]) == is_static


def test_packages_mode(site, convert):
    rows = convert(site("ts-0.28.20-packages") / "html").rows
    assert rows["@demo/util.Thing", "js:class"] == rows["@demo/util.index.Thing", "js:class"]
    assert rows["@demo/core.Thing", "js:class"] == "classes/_demo_core.Thing.html"
    assert ("Thing", "js:class") not in rows


def test_a_type_and_a_value_that_differ_in_case(site, convert):
    rows = convert(site("ts-0.28.20-single") / "html").rows
    assert (rows["Env", "js:class"], rows["env", "js:data"]) == ("interfaces/Env.html", "variables/env.html")


def test_old_pages_are_reachable_by_the_bare_name(site, convert):
    assert (
        convert(site("ts-0.19.2-modules") / "html").rows["Helper", "js:class"] == "classes/_sub_deep_mod_.helper.html"
    )


def test_documents_become_labels(site, convert):
    lines = convert(site("ts-0.28.20-modules") / "html").lines
    assert "Getting_Started std:label -1 documents/Getting_Started.html Getting Started" in lines


@pytest.mark.parametrize("name", [name for name in sites.TYPEDOC if minor(name) >= 25])
def test_navigation_alone_gives_the_pages(name, site, saved, convert):
    whole = sites.public(convert(site(name) / "html").rows)
    result = convert(saved((site(name) / "html/assets/navigation.js").read_bytes()))
    assert sites.public(result.rows).items() <= whole.items()
    assert set(result.rows.values()) >= {address for address in whole.values() if "#" not in address}
    assert "the site was not read" in result.notes


def test_json_adds_to_a_lone_index_what_it_lacks(site, saved, convert):
    folder = site("ts-0.28.20-group")
    index = saved((folder / "html/assets/search.js").read_bytes())
    assert "Gadget" not in convert(index).names
    assert convert([index, folder / "api.json"]).rows == convert(folder / "html").rows


def packed(value):
    return f'window.searchData = "{base64.b64encode(zlib.compress(json.dumps(value).encode())).decode()}";'


def test_an_unknown_kind_is_counted(saved, convert):
    rows = [{"kind": kind, "name": f"N{kind}", "url": f"{kind}.html"} for kind in (128, 3)]
    result = convert(saved(packed({"rows": rows})))
    assert sites.public(result.rows).keys() == {("N128", "js:class")}
    assert "skipped 1: a kind that is unknown" in result.notes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('window.searchData = "not base64!";', "not valid base64"),
        ('window.searchData = "eJwAAAAA";', "cut short or damaged"),
        (packed({"rows": 3}), "not in a shape"),
        ('{"name": "app", "version": "1.0"}', "not in a shape"),
        ('{"name": "app", "kind": 1, "children": [3]}', "not in a shape"),
    ],
)
def test_bad_data_gets_a_clear_error(text, cause, saved, convert):
    with pytest.raises(InvBuilderError, match=rf"saved\.txt: .*{cause}"):
        convert(saved(text))


def test_a_version_that_cannot_be_right(site, convert):
    with pytest.raises(InvBuilderError, match=r"looks like 0\.28"):
        convert(site("ts-0.28.20-single") / "api.json", typedoc_version="0.23")


@pytest.mark.parametrize("holders", ["a", "ab"])
def test_a_re_export_never_takes_a_namesake(holders, saved, convert):
    rows = [{"kind": 2, "name": module, "url": f"modules/{module}.html"} for module in "abc"]
    rows += [{"kind": 128, "name": "Pot", "parent": module, "url": f"classes/{module}.Pot.html"} for module in holders]
    rows += [{"kind": 2**22, "name": "Pot", "parent": "c", "url": "modules/c.html#pot"}]
    result = convert(saved(packed({"rows": rows})))
    assert "c.Pot" not in result.names
    assert "skipped 1: a re-export whose target" in result.notes


@pytest.mark.parametrize(("version", "page"), [("0.23.8", "index.env.html"), ("0.23.9", "index.env-2.html")])
def test_page_names_ignore_case_from_0_23_9(version, page, site, convert):
    rows = convert(site("ts-0.23.24-modules") / "api.json", typedoc_version=version).rows
    assert rows["env", "js:data"] == f"variables/{page}"


def test_a_name_without_its_module_never_joins_a_name_that_exists():
    declarations = [
        Declaration(("tools",), Kind.MODULE, "tools.html"),
        Declaration(("tools", "Pot"), Kind.FUNCTION, "inner.html"),
        Declaration(("Pot",), Kind.CLASS, "outer.html"),
    ]
    assert [each.address for each in naming.exported_symbols([], declarations, Report()) if each.path == ("Pot",)] == [
        "outer.html"
    ]


@pytest.mark.parametrize("name", ["ts-0.28.20-structure", "ts-0.20.37-modules"])
def test_json_in_its_sites_folder_takes_the_sites_addresses(name, copy, convert):
    folder = copy(name)
    result = convert((folder / "api.json").rename(folder / "html/api.json"))
    assert convert(folder / "html").rows.items() <= result.rows.items()
    assert not sites.dead(result.rows, folder / "html")


def test_json_that_fits_versions_with_different_pages_asks_for_the_version(site, convert):
    with pytest.raises(InvBuilderError, match=r"0\.21 or 0\.20 may have written this.*--typedoc-version"):
        convert(site("ts-0.20.37-modules") / "api.json")
