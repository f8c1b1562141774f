"""One sample under the options that change the plugin's pages. The live tests generate every set-up."""

import re

import pytest

from inv_builder import InvBuilderError
from tests.tools import markdown_hosts, sites

PLUGIN_3, TERSE, STARLIGHT = "mdhearth-mkdocs-plugin3", "mdhearth-mkdocs-terse", "mdhearth-starlight-list"
IN_CORE = {
    "js:class": "Oven Tray Old Crust Recipe Sheet parts.Fan",
    "js:method": "Oven.constructor Oven.bake Oven.sweep Oven.old Oven.get Oven.close Tray.slide parts.Fan.spin",
    "js:attribute": "Oven.count Oven#count Oven.fuel Oven.heat Oven.tray Oven.onDone Oven.dials Tray.weight "
    "Tray.shelf-name Crust.Pale Crust.Dark Recipe.flour settings.isOn",
    "js:data": "settings usual",
    "js:function": "light parts.oil",
    "js:module": "parts",
}
OVEN_IN_PLUGIN_3 = "api/classes/core.Oven/"


def javascript(rows):
    return {key for key in rows if key[1].startswith("js:")}


@pytest.mark.parametrize("name", [PLUGIN_3, TERSE, STARLIGHT])
def test_every_declaration_has_its_row(name, site, convert):
    result = convert(site(name) / "html")
    wanted = {(f"core.{each}", kind) for kind, names in IN_CORE.items() for each in names.split()}
    assert wanted | {("web.serve", "js:function")} <= result.rows.keys()
    assert not [each for each in result.names if "Safety" in each or "Coiling" in each or "minutes" in each]
    assert not sites.dead(result.rows, site(name) / "html")
    assert not result.warnings


def test_declarations_that_share_a_page_lead_to_their_own_headings(site, convert):
    rows = convert(site(TERSE) / "html").rows
    assert rows["Crust.Dark", "js:attribute"] == "api/core/#dark"
    assert rows["Stove", "js:class"] == rows["Oven", "js:class"] == "api/core/#abstract-oven"


def test_headings_in_a_classs_comment_take_none_of_its_members(copy, convert):
    root = copy(TERSE) / "html"
    whole = convert(root).data
    comment = "<h2>Usage</h2><h2>Why</h2><h4>Note</h4>", "<h3>Unlike a rack</h3><p>It is flat.</p>"
    for pattern, text in zip(("<p>Holds loaves.</p>", "<p>How brown.</p>"), comment, strict=True):
        sites.rewrite([root / "api/core/index.html"], pattern, text)
    assert convert(root).data == whole


def test_members_that_no_class_has_taken_are_a_warning(copy, convert):
    root = copy(TERSE) / "html"
    sites.rewrite([root / "api/core/index.html"], "<p>Holds loaves.</p>", "<h3>Unlike a rack</h3>")
    assert "#shelf-name: this entry is in markup" in convert(root).warnings


def test_a_static_accessor_has_the_plain_name(site, convert):
    rows = convert(site(STARLIGHT) / "html").rows
    assert rows["Oven.count", "js:attribute"] == "api/core/classes/oven/#count-1"
    assert rows["Oven#count", "js:attribute"] == "api/core/classes/oven/#count"


def test_modules_without_pages_get_a_note(site, convert):
    assert "some modules have no page" in convert(site(STARLIGHT) / "html").notes


def test_plugin_3_names_the_fields_of_a_property(site, convert):
    assert convert(site(PLUGIN_3) / "html").rows["Oven.dials.top", "js:attribute"] == f"{OVEN_IN_PLUGIN_3}#dials"


def test_a_constructor_of_plugin_3_needs_no_type(copy, convert):
    root = copy(PLUGIN_3) / "html"
    whole = convert(root).data
    sites.rewrite([root / OVEN_IN_PLUGIN_3 / "index.html"], r"(<strong>new Oven</strong>.*?\)):.*?</p>", r"\1</p>")
    assert convert(root).data == whole


def test_a_page_of_plugin_3_that_no_list_names_states_its_own_module(copy, convert):
    root = copy(PLUGIN_3) / "html"
    whole = convert(root).data
    sites.rewrite([root / "api/modules/core/index.html"], r"<li><a href=[^>]*>Oven</a></li>", "")
    assert convert(root).data == whole


def test_a_union_in_a_type_argument_hides_no_field(copy, convert):
    root = copy(STARLIGHT) / "html"
    page = root / "api/core/type-aliases/recipe/index.html"
    sites.rewrite([page], "= <code", '= Pick&lt;Tray, "a" | "b"&gt; &amp; <code')
    assert ("Recipe.flour", "js:attribute") in convert(root).rows


def test_a_member_that_is_not_understood_is_a_warning(copy, convert):
    root = copy(PLUGIN_3) / "html"
    sites.rewrite([root / OVEN_IN_PLUGIN_3 / "index.html"], "<strong>new Oven", "<strong>make Oven")
    assert "core.Oven/index.html#constructor: this entry is in markup" in convert(root).warnings


def test_a_site_whose_members_are_not_understood_is_an_error(copy, convert):
    root = copy(PLUGIN_3) / "html"
    sites.rewrite(root.glob("api/[cie]*/*/index.html"), "<p>[•▸]", "<p>→")
    with pytest.raises(InvBuilderError, match="this entry is in markup that inv-builder does not know"):
        convert(root)


def assert_same_names_as_on_typedocs_theme(options, host, work, convert, not_shown="(?!)"):
    wanted = javascript(convert(markdown_hosts.own_theme(options, work)).rows)
    wanted = {key for key in wanted if not re.fullmatch(not_shown, " ".join(key))}
    root = markdown_hosts.render_with(options, host, work) / "html"
    result = convert(root)
    assert javascript(result.rows) == wanted
    assert not sites.dead(result.rows, root)
    assert not result.warnings


@pytest.mark.live
@pytest.mark.parametrize("set_up", markdown_hosts.SET_UPS)
def test_each_set_up_gives_the_names_of_typedocs_theme(set_up, tmp_path, convert):
    options = markdown_hosts.options_for("mdhearth", tmp_path) | markdown_hosts.SET_UPS[set_up]
    host = "vitepress" if set_up == "html" else "mkdocs"  # MkDocs leaves the Markdown in an HTML table as it is
    assert_same_names_as_on_typedocs_theme(options, host, tmp_path, convert)


@pytest.mark.live
@pytest.mark.parametrize("set_up", ["plugin3", "module"])
def test_rxjs_gives_the_names_of_typedocs_theme(set_up, tmp_path, convert):
    options = markdown_hosts.options_for_rxjs(tmp_path) | markdown_hosts.SET_UPS[set_up]
    not_shown = r"(ajax\.)+\w+ js:method" if set_up == "plugin3" else "(?!)"  # it omits the methods of a function
    assert_same_names_as_on_typedocs_theme(options, "mkdocs", tmp_path, convert, not_shown)


DEFAULT_EXPORT = (
    '<h2 id="properties">Properties</h2><h3 id="default">default</h3><p>• <strong>default</strong>: Object</p>'
)


@pytest.mark.parametrize("title", ["Module: web", "The server"])
def test_a_module_with_a_property_keeps_its_other_exports(title, copy, convert):
    root = copy(PLUGIN_3) / "html"
    whole = convert(root).rows
    page = root / "api/modules/web/index.html"
    sites.rewrite([page], '(?=<h2 id="functions_1">)', DEFAULT_EXPORT)
    sites.rewrite([page], "Module: web", title)
    result = convert(root)
    assert whole.items() <= result.rows.items()
    assert result.rows["web.default", "js:data"] == "api/modules/web/#default"
    assert not result.warnings


@pytest.mark.parametrize("has_breadcrumbs", [True, False])
def test_a_module_that_no_list_names_is_a_warning(has_breadcrumbs, copy, convert):
    root = copy(PLUGIN_3) / "html"
    if not has_breadcrumbs:
        sites.rewrite([root / "api/modules/web/index.html"], "<p><a .* / web</p>", "")
    sites.rewrite([root / "api/modules/index.html"], r'<li><a href="[./]*web/">web</a></li>', "")
    assert "api/modules/web/index.html: no list names this API page" in convert(root).warnings


@pytest.mark.parametrize("name", [TERSE, STARLIGHT])
def test_the_fields_of_an_inline_object(name, site, convert):
    rows = convert(site(name) / "html").rows
    assert rows["Oven.dials.top", "js:attribute"].startswith(rows["Oven", "js:class"].partition("#")[0] + "#")


def test_type_parameters_under_a_heading_with_a_colon_are_no_members(copy, convert):
    root = copy(PLUGIN_3) / "html"
    whole = convert(root).data
    table = "<table><tr><th>Name</th><th>Type</th></tr><tr><td><code>T</code></td><td>object</td></tr></table>"
    sites.rewrite([root / OVEN_IN_PLUGIN_3 / "index.html"], "</h1>", f"</h1><h2>Type parameters:</h2>{table}")
    assert convert(root).data == whole


def test_type_arguments_in_quotation_marks(copy, convert):
    root = copy(PLUGIN_3) / "html"
    whole = convert(root).data
    sites.rewrite(
        [root / OVEN_IN_PLUGIN_3 / "index.html"], "<strong>bake</strong>", "<strong>bake</strong>\u2039T\u203a"
    )
    assert convert(root).data == whole


def test_the_fields_of_one_side_of_a_union_are_not_the_types_own(copy, convert):
    root = copy(STARLIGHT) / "html"
    sites.rewrite([root / "api/core/type-aliases/recipe/index.html"], "= <code", "= string | <code")
    names = convert(root).names
    assert ("Recipe" in names, "Recipe.flour" in names) == (True, False)
