"""TypeScript's names as authors write them."""

import pytest

from tests.tools.handmade import compound, member

KILN = "https://kiln.example/"
OTHER = "https://other.example/"


@pytest.fixture
def kiln(project, site):
    """Builds a page against one build of the kiln sample, and any other sites."""

    def kiln(text, name="tskiln-0.28.20-single", other=None, **settings):
        mapping = {"other": (OTHER, str(other))} if other else {}
        mapping["kiln"] = (KILN, str(site(name) / "html"))
        result = project(text, inv_builder_mapping=mapping, **settings)
        result.links = [link.removeprefix(KILN) for link in result.links]
        return result

    return kiln


def roles(role, names):
    return " ".join(f":{role}:`{name}`" for name in names.split())


def test_a_site_of_one_module_goes_by_its_title(kiln):
    result = kiln(roles("js:class", "@acme/kiln.Kiln kiln.Kiln @acme/kiln!Kiln kiln!Kiln ~@acme/kiln!Kiln"))
    assert (result.links, result.warnings) == (["classes/Kiln.html"] * 5, "")
    assert result.texts[-1].removesuffix("()") == "Kiln"


def test_entry_points_are_parts_of_the_package(kiln):
    names = "@acme/kiln.Kiln @acme/kiln/core.Kiln kiln/web!Oven @acme/core.Kiln core!Kiln @acme/kiln/legacy.Gauge"
    result = kiln(roles("js:class", names), "tskiln-0.28.20-modules")
    assert (result.links, result.warnings) == (["classes/core.Kiln.html"] * 5 + ["classes/legacy.Gauge.html"], "")


def test_modules_that_carry_the_scope(kiln):
    result = kiln(roles("js:class", "core.Thing @demo/core!Thing util.Thing util/extra.Extra"), "ts-0.28.20-packages")
    pages = ["core.Thing", "core.Thing", "util.index.Thing", "util.extra.Extra"]
    assert (result.links, result.warnings) == ([f"classes/_demo_{page}.html" for page in pages], "")


def test_a_title_that_is_one_of_the_packages_does_not_reach_the_others(kiln, site, convert, saved):
    other = saved(convert(site("ts-0.28.20-packages") / "html", project="@demo/core").data, "other.inv")
    result = kiln(":js:class:`@demo/core.Extra` :js:class:`@demo/core.Thing`", other=other)
    assert result.links == [f"{OTHER}classes/_demo_core.Thing.html"]


def test_the_main_entry_point_settles_a_name_that_two_modules_have(kiln):
    assert kiln(":js:class:`@demo/tricky.Widget`", "ts-0.28.20-modules").links == ["classes/index.Widget.html"]


def test_a_prefix_that_is_not_the_sites_links_nowhere(kiln, site):
    names = "@other/kiln.Kiln @acme/other!Kiln other.Kiln @acme/shop.Lid @acme/kiln.Widget @demo/tricky.Kiln"
    result = kiln(roles("js:class", names), other=site("ts-0.28.20-single") / "html")
    assert result.links == []
    assert result.warnings.count("not found") == 6


def test_a_package_parts_two_sites_that_have_one_name(kiln, site):
    result = kiln(roles("js:class", "kiln.Env tricky.Env Env"), other=site("ts-0.28.20-single") / "html")
    assert result.links == ["interfaces/Env.html", f"{OTHER}interfaces/Env.html"]
    assert "ambiguous" in result.warnings


THROUGH_TYPES = {
    "env.wasm.threads": "Flags.threads",
    ".wasm.threads": "Flags.threads",
    "Session.create": "SessionFactory.create",
    "Pot.fire": "Kiln.fire",
    "Pot#fire": "Kiln.fire",
    "Crock.tray.slide": "Tray#slide",
    "Pot.close": "Kiln#close",
    "Oven.top.weight": "Tray.weight",
    "Oven#close": "Kiln#close",
    "Kiln.below.weight": "Tray.weight",
    "Batch.heat": "Spec.heat",
    "Batch.label": "Labelled.label",
    "Rack.empty": "Tray.empty",
    "@acme/kiln!env.wasm": "Env.wasm",
}
LEAD_NOWHERE = "Load.heat Specs.heat Key.heat Kiln.trays.weight Kiln.either.weight Kiln.later.weight Kiln.maker.weight"


@pytest.mark.parametrize("version", ["0.22.18", "0.24.8", "0.26.11", "0.27.9", "0.28.20"])
@pytest.mark.slow
def test_members_are_reached_through_types(version, kiln):
    name = f"tskiln-{version}-modules"
    result = kiln(roles("js:attr", " ".join([*THROUGH_TYPES, *THROUGH_TYPES.values()])), name)
    assert result.warnings == ""
    assert result.links[: len(THROUGH_TYPES)] == result.links[len(THROUGH_TYPES) :]

    result = kiln(roles("js:attr", f"{LEAD_NOWHERE} Session#create Batch.weight"), name)
    assert result.links == []
    assert "ambiguous: Batch.weight; it could be core.Spec.weight, core.Tray.weight" in result.warnings


def test_an_instance_has_no_export_of_its_classes_namespace(kiln):
    result = kiln(":js:func:`Widget#helper` :js:class:`env.Flags` :js:attr:`Both.z.z`", "ts-0.28.20-single")
    assert result.links == []


def test_a_type_leads_only_into_its_own_site(kiln, site, convert, saved):
    other = saved(convert(site("ts-0.28.20-single") / "html").data, "other.inv")
    result = kiln(":js:attr:`kiln.env.debug` :js:attr:`env.debug` :js:attr:`env.wasm.threads`", other=other)
    assert result.links == [f"{OTHER}interfaces/Env.html#debug", "interfaces/Flags.html#threads"]


def test_a_declared_name_outranks_one_that_another_site_only_leads_to(kiln, site, saved, convert):
    json = (site("tskiln-0.28.20-single") / "api.json").read_text(encoding="utf-8")
    other = saved(convert(saved(json.replace('"Pot"', '"Jar"').replace('"Kiln"', '"Pot"'))).data, "other.inv")
    assert kiln(":js:meth:`Pot.fire`", other=other).links == [f"{OTHER}classes/Pot.html#fire"]


def test_a_typescript_alias_leaves_a_cpp_typedef_of_its_name_alone(kiln, tags, saved):
    rack = member("Rack", "a1", kind="typedef").replace("<type>int", "<type>Shelf")
    shelf = compound("Shelf", member("empty", "a2", "()", page="classShelf.html"), page="classShelf.html")
    other = saved(tags(compound("a.h", rack, kind="file"), shelf).data, "other.inv")
    assert kiln(":cpp:func:`Rack::empty`", other=other).links == [f"{OTHER}classShelf.html#a2"]


def test_a_method_and_a_function_of_the_merged_namespace(kiln):
    result = kiln(":js:func:`Tray#slide` :js:func:`Tray.slide` :js:meth:`Tray.slide`")
    assert result.links == ["classes/Tray.html#slide", "functions/Tray.slide.html", "classes/Tray.html#slide"]


def test_a_name_that_a_dependency_shares_is_ambiguous(kiln):
    result = kiln(":js:class:`Gauge` :js:func:`knead`", "tskiln-0.28.20-modules")
    assert result.links == ["functions/core.knead.html"]
    assert "ambiguous: Gauge" in result.warnings


def test_the_entrys_role_takes_an_interface_before_a_constant(kiln):
    result = kiln(":kiln:`Session` :js:data:`Session`")
    assert (result.links, result.warnings) == (["interfaces/Session.html", "variables/Session.html"], "")


@pytest.mark.parametrize("name", ["ts-0.20.37-modules", "ts-0.28.20-modules"])
def test_a_method_named_by_a_symbol(name, kiln):
    names = "Gadget[Symbol.iterator] Gadget.[iterator] Gadget#[Symbol.iterator] ~Gadget.prototype[Symbol.iterator]"
    result = kiln(roles("js:meth", names), name)
    assert (len(result.links), len(set(result.links)), result.warnings) == (4, 1, "")
    assert result.texts[-1] == "[Symbol.iterator]()"


FIELDS = """
    .. js:class:: Shelf

    .. js:function:: bake(specs, where, later, options)

       :param Spec[] specs: How.
       :param Kiln|Tray where: Where.
       :param later: When.
       :type later: Promise<?Glaze | Shelf | null>
       :param options: The rest.
       :type options: {heat: Flags, mode: "Kiln"}
"""


def test_each_part_of_a_fields_type_links(kiln):
    result = kiln(FIELDS)
    assert (result.texts, result.warnings) == (["Spec", "Kiln", "Tray", "Glaze", "Shelf", "Flags"], "")
    assert "(Promise<?Glaze | Shelf | null>)" in result.body.text_content()


def test_an_unknown_part_is_reported_unless_the_whole_type_is_ignored(kiln):
    text = ".. js:function:: f(a, b)\n\n   :param Kiln|Bogus a: A.\n   :param Other[] b: B."
    warnings = kiln(text).warnings
    assert "not found: Bogus" in warnings
    assert "not found: Other[]" in warnings
    result = kiln(text + " ", nitpick_ignore_regex=[("js:.*", r"Kiln\|Bogus|Other\[\]")])
    assert (result.texts, result.warnings) == (["Kiln"], "")
