"""Single files, as they come out of a browser, a patch or a code viewer."""

import codecs
import gzip
import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inv_builder import InvBuilderError

INDEXES = [
    "cpp-1.9.4-plain/geo.tag",
    "cpp-1.9.4-plain/xml/index.xml",
    "cpp-1.9.4-plain/html/search/all_4.js",
    "cpp-1.9.4-plain/html/annotated.html",
    "cpp-1.9.4-plain/html/functions_func.html",
    "cpp-1.9.4-plain/html/classgeo_1_1Badge-members.html",
    "cpp-1.18.0-server/searchdata.xml",
    "cpp-1.9.1-xhtml/html/classgeo_1_1_pen.js",
    "cpp-1.18.0-plain/html/navtreeindex0.js",
    "ts-0.19.2-modules/html/assets/js/search.json",
    "ts-0.23.24-modules/html/assets/search.js",
    "ts-0.28.20-modules/html/assets/search.js",
    "ts-0.28.20-modules/api.json",
]


@pytest.fixture(scope="module")
def text_of(site):
    return lambda index: (site(index.partition("/")[0]) / index.partition("/")[2]).read_text(encoding="utf-8")


def each_line(pattern, text):
    return "".join(pattern.format(line=line, number=number) for number, line in enumerate(text.split("\n"), 1))


WRAPPERS = {
    "patch": lambda text: "--- /dev/null\n+++ b/index\n@@ -0,0 +1,9 @@\n" + each_line("+{line}\n", text),
    "table": lambda text: each_line("| {line} |\n", text),
    "numbered": lambda text: each_line("{number}\t{line}\n", text),
    "viewer": lambda text: f"<!DOCTYPE html><html><body><pre>{html.escape(text)}</pre></body></html>",
    "stray lines": lambda text: f"Raw | Blame | History\n{text}\nFooter\n",
}
SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "blank lines": lambda text: f"\n\n  {text}".encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("wrapper", WRAPPERS)
@pytest.mark.parametrize("index", [INDEXES[n] for n in (0, 2, 7, 8, 10)])
def test_a_wrapped_index_gives_all_its_entries(index, wrapper, text_of, saved, convert):
    expected = convert(saved(text_of(index))).data
    result = convert(saved(WRAPPERS[wrapper](text_of(index))))
    assert (result.data, result.warnings) == (expected, "")


@pytest.mark.parametrize("form", SAVED)
@pytest.mark.parametrize("index", INDEXES)
def test_a_file_as_people_save_it(index, form, text_of, saved, convert):
    expected = convert(saved(text_of(index))).data
    assert convert(saved(SAVED[form](text_of(index)), "Mes données/COPY 1.TAG")).data == expected


def test_a_declared_legacy_encoding(text_of, saved, convert):
    text = text_of(INDEXES[0]).replace("UTF-8", "ISO-8859-15").replace("größe", "œuvre")
    assert "geo::œuvre" in convert(saved(text.encode("iso-8859-15"))).names


def symbols(rows):
    """Each address with the last word of its name. Which overloads, enums and modules are known depends on the cut."""
    depend_on_overloads = ("invb:partial", "invb:parameters", "invb:defaults", "invb:header", "invb:written")
    rows = {key: address for key, address in rows.items() if key[1] not in depend_on_overloads}
    return {(*re.findall(r"\w+", name.partition("(")[0])[-1:], address) for (name, _), address in rows.items()}


@pytest.mark.parametrize("index", INDEXES)
@pytest.mark.slow
def test_an_index_cut_anywhere_warns_or_fails(index, text_of, convert, tmp_path):
    path, data = tmp_path / "cut.txt", text_of(index).encode().rstrip()
    path.write_bytes(data)
    whole = convert(path)

    @settings(max_examples=40)
    @given(st.integers(0, len(data) - 1))
    def cut(length):
        path.write_bytes(data[:length])
        try:
            result = convert(path)
        except InvBuilderError as error:
            result = str(error)
        if isinstance(result, str):
            assert result.startswith(f"{path}: ")
        else:
            assert "cut short" in result.warnings or result.data == whole.data
            assert symbols(result.rows) <= symbols(whole.rows)

    cut()


def test_a_cut_tag_file_invents_no_global(text_of, saved, convert):
    text = text_of(INDEXES[0])
    result = convert(saved(text[: text.index('<compound kind="namespace">')]))
    assert "geo::Pen::draw" in result.names
    assert "helper" not in result.names


def test_cut_text_fails_in_strict_mode(text_of, saved, convert):
    with pytest.raises(InvBuilderError, match="cut short"):
        convert(saved(text_of(INDEXES[2])[:-40]), strict=True)


def test_a_cut_compressed_file_always_fails(text_of, saved, convert):
    with pytest.raises(InvBuilderError, match="compressed data is cut short"):
        convert(saved(gzip.compress(text_of(INDEXES[0]).encode())[:-200]))


def test_a_class_script_gets_its_scope_from_its_variable(text_of, saved, convert):
    result = convert(saved(text_of(INDEXES[7])))
    assert result.rows["geo::Pen::lift", "cpp:function"] == result.rows["geo::Pen::lift", "cpp:member"]
    assert "13 members have no known kind" in result.notes


def test_a_navtreeindex_gives_pages_and_says_so(text_of, saved, convert):
    result = convert(saved(text_of(INDEXES[8])))
    assert result.rows["geo::Circle", "cpp:class"] == "classgeo_1_1Circle.html"
    assert "names no members" in result.notes


def test_a_page_without_its_links_holds_no_address(text_of, saved, convert):
    with pytest.raises(InvBuilderError, match="has lost its links"):
        convert(saved(re.sub(r"<[^>]*>", "", text_of(INDEXES[5]))))


def test_a_name_that_contradicts_the_declared_encoding_is_counted(text_of, saved, convert):
    result = convert(saved(text_of(INDEXES[0]).encode("cp1252")))
    assert convert(saved(text_of(INDEXES[0]))).names - result.names == {"geo::größe"}
    assert "skipped 1: the name is not in the encoding that its file declares" in result.notes


def test_a_tag_file_with_a_licence_header(text_of, saved, convert):
    text = text_of(INDEXES[0])
    header = "<!-- Licensed <to> you -->\n" * 40
    assert (
        convert(saved(text.replace("<tagfile", header + "<tagfile"), "a.tag").parent).data == convert(saved(text)).data
    )


def test_half_a_surrogate_pair_costs_one_name(text_of, saved, convert):
    assert "geo::Pen" in convert(saved(text_of(INDEXES[0]).replace("<name>pin<", "<name>pin&#xD800;<"))).names


def test_a_tag_file_that_is_nested_too_deeply_is_named(saved, convert):
    with pytest.raises(InvBuilderError, match=r"saved\.txt: nested deeper"):
        convert(saved(f'<tagfile><compound kind="class">{"<a>" * 5000}</compound></tagfile>'))
