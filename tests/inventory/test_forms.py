import json

import pytest
import sphobjinv

from inv_builder import InvBuilderError, build
from tests.tools.handmade import foreign_inventory

FILES = {"text": "objects.txt", "json": "objects.json"}


@pytest.fixture
def geo(site):
    return site("cpp-1.9.4-plain")


@pytest.fixture
def written(geo, tmp_path):
    def written(form):
        build(geo, tmp_path / FILES[form], format=form)
        return tmp_path / FILES[form]

    return written


@pytest.mark.parametrize("form", FILES)
@pytest.mark.parametrize("sample", ["cpp-1.9.4-plain", "tskiln-0.28.20-ja"])
@pytest.mark.slow
def test_a_form_holds_the_whole_inventory(form, sample, site, command, convert, tmp_path):
    assert command("build", site(sample), "--format", form).returncode == 0
    assert not (tmp_path / "objects.inv").exists()
    result = convert(tmp_path / FILES[form])
    assert (result.data, result.warnings) == (convert(site(sample)).data, "")


def test_sphobjinv_reads_both_forms(written, geo, convert):
    theirs = sphobjinv.Inventory(zlib=convert(geo).data)
    assert sphobjinv.Inventory(fname_plain=written("text")) == theirs
    assert sphobjinv.Inventory(dict_json=json.loads(written("json").read_bytes())) == theirs


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_row_added_to_the_text_in_an_editor(encoding, written, convert):
    path = written("text")
    text = path.read_text(encoding="utf-8") + "\n# by hand\ngeo::Café cpp:class 1 cafe.html -"
    path.write_text(text, encoding=encoding, newline="\r\n")
    result = convert(path)
    assert (result.rows["geo::Café", "cpp:class"], result.warnings) == ("cafe.html", "")
    assert result.summary.project == "Geo"


def test_a_row_copied_in_the_json_with_its_number_and_the_old_count(written, geo, convert):
    path = written("json")
    row = {"name": "New", "domain": "cpp", "role": "class", "priority": "1", "uri": "new.html", "dispname": "-"}
    path.write_text(path.read_text().rstrip().removesuffix("}") + f', "0": {json.dumps(row)}}}')
    assert convert(path).rows == convert(geo).rows | {("New", "cpp:class"): "new.html"}


def test_a_malformed_row_is_a_warning(written, convert):
    text, as_json = written("text"), written("json")
    text.write_bytes(text.read_bytes() + b"geo::New cpp:class new.html\n")
    assert "first 'geo::New cpp:class new.html'" in convert(text).warnings
    as_json.write_text(as_json.read_text().replace('"uri"', '"url"', 1))
    assert "which has no 'uri'" in convert(as_json).warnings


def test_cut_json_is_an_error(written, convert):
    path = written("json")
    path.write_bytes(path.read_bytes()[:900])
    with pytest.raises(InvBuilderError, match=r"objects.json: not valid JSON \(.*line"):
        convert(path)


@pytest.mark.parametrize("form", FILES)
@pytest.mark.slow
def test_search_and_check_take_a_form(form, written, geo, command):
    path = written(form)
    assert command("search", path, "Circle").stdout.startswith(":cpp:class:`geo::Circle`")
    assert command("check", path, geo / "html").stderr.startswith("Checked ")


def test_a_name_that_ends_in_a_dollar_is_put_into_its_address_once(saved, convert):
    stored = saved(foreign_inventory("clicks$ js:data 1 api.html#$ -"))
    assert convert(stored).rows == {("clicks$", "js:data"): "api.html#clicks%24"}


def test_an_unknown_format(geo, tmp_path):
    with pytest.raises(InvBuilderError, match="choose one of inv, text, json"):
        build(geo, tmp_path / "out", format="xml")
