"""The benchmark's inputs, when small, give what they are meant to. Nothing here is timed."""

import subprocess

import pytest

from tests.bench.shapes import SHAPES
from tests.tools import sites

SIZE = 12


def run(name, folder):
    write, _ = SHAPES[name]
    result = subprocess.run(write(folder, SIZE), capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    assert "warning" not in result.stderr.lower()
    return result


def rows_of(name, folder):
    run(name, folder)
    return sites.public(sites.load((folder / "objects.inv").read_bytes()))


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.slow
def test_each_shape_does_work_of_its_size(name, tmp_path):
    result = run(name, tmp_path)
    if "pasted" in name:
        assert result.stdout.count("<lib::Type") == 2 * SIZE
    elif pages := list(tmp_path.glob("docs/_build/page*.html")):
        assert sum(page.read_text("utf-8").count("https://lib.example/") for page in pages) >= SIZE
    else:
        assert len(sites.load((tmp_path / "objects.inv").read_bytes())) >= SIZE


def test_unrelated_classes_each_keep_the_members_that_they_share(tmp_path):
    rows = rows_of("classes that list the same 30 members", tmp_path)
    assert sum(type_ == "cpp:function" for _, type_ in rows) == SIZE * 30


def test_the_last_of_a_line_inherits_the_nearest_override(tmp_path):
    rows = rows_of("depth of inheritance", tmp_path)
    assert rows["Last::call", "cpp:function"].startswith(f"classType{SIZE - 1}.html")
    assert rows["Last::shared", "cpp:function"].startswith("classType0.html")


def test_a_lattice_hands_down_all_but_what_both_sides_override(tmp_path):
    rows = rows_of("depth of a lattice of diamonds", tmp_path)
    assert rows[f"Join{SIZE - 1}::shared", "cpp:function"].startswith("classJoin0.html")
    assert (f"Join{SIZE - 1}::call", "cpp:function") not in rows
