"""Which files are touched, and that nothing of them is lost."""

import os

import pytest
from click.testing import CliRunner

from inv_builder.adopt.project import saving
from inv_builder.cli import main
from tests.adopt.conftest import CIRCLE, URL

LINK, ROLE = f"`a <{CIRCLE}>`__", ":cpp:class:`a <geo::Circle>`"


@pytest.fixture
def write(geo, tmp_path):
    """Runs adopt --write in this process."""
    return lambda: CliRunner().invoke(main, ["adopt", str(geo.file), str(tmp_path / "docs"), "--url", URL, "--write"])


@pytest.mark.parametrize(
    ("setting", "name", "index", "reason"),
    [
        ("exclude_patterns = ['drafts']", "drafts/a.rst", "", "conf.py excludes it"),
        ("exclude_patterns = []\nif tags: exclude_patterns.append('**/a.*')", "b/a.rst", "", "conf.py excludes it"),
        ("include_patterns = ['index.rst']", "a.rst", "", "conf.py excludes it"),
        ("html_static_path = ['./_static/']", "_static/a.rst", "", "conf.py excludes it"),
        ("extensions = []", "a.md", "", "Markdown needs myst_parser"),
        ("source_suffix = '.txt'", "a.rst", "", "with its suffix"),
        ("", "a.rst", ".. literalinclude:: a.rst\n", "shows its source"),
        ("", "a.rst", ".. include:: /a.rst\n   :start-line: 2\n", "shows its source"),
        ("", "a.rst", ":download:`it <a.rst>`\n", "shows its source"),
        ("exclude_patterns = hidden()", "a.rst", "", "no toctree lists it"),
    ],
)
def test_a_file_that_is_no_document_is_left_and_named(setting, name, index, reason, configure, saved, write):
    configure(setting)
    saved(index, "docs/index.rst")
    file = saved(LINK, f"docs/{name}")
    result = write()
    assert (result.exit_code, file.read_text()) == (0, LINK)
    assert f"{name}: left as it is, because" in result.output
    assert reason in result.output


@pytest.mark.parametrize(
    ("setting", "name", "index"),
    [
        ("source_suffix = {'.txt': 'restructuredtext'}", "a.txt", ""),
        ("exclude_patterns = ['parts']", "parts/a.rst", ".. include:: parts/a.rst\n"),
        ("exclude_patterns = hidden()", "b/a.rst", ".. toctree::\n   :glob:\n\n   b/*\n"),
        ("exclude_patterns = hidden()", "a.rst", ".. toctree::\n\n   The first <a>\n"),
    ],
)
def test_a_document_is_taken(setting, name, index, configure, saved, write):
    configure(setting)
    saved(index, "docs/index.rst")
    file = saved(LINK, f"docs/{name}")
    assert ("cannot tell exclude_patterns without running it" in write().output) == ("hidden" in setting)
    assert file.read_text() == ROLE


def test_an_included_part_inside_the_project_is_not_called_outside(configure, saved, write):
    saved(".. include:: part.rst", "docs/index.rst")
    saved(LINK, "docs/part.rst")
    assert "left as it is" not in write().output


def test_an_included_readme_outside_the_project_is_named(configure, saved, write):
    readme = saved(LINK, "README.rst")
    saved(".. include:: ../README.rst", "docs/index.rst")
    assert "README.rst: left as it is, because it is outside the project" in write().output
    assert readme.read_text() == LINK


def test_a_symbolic_link_to_the_readme_is_left(configure, saved, write, tmp_path):
    readme = saved(LINK, "README.rst")
    (tmp_path / "docs/readme.rst").symlink_to(readme)
    assert "it is a symbolic link" in write().output
    assert readme.read_text() == LINK


@pytest.mark.parametrize(("setting", "after"), [("", "`表示ソ <CIRCLE>`__"), ("source_encoding = 'shift_jis'", None)])
def test_shift_jis_is_kept(setting, after, configure, saved, write):
    configure(setting)
    file = saved(f"`表示ソ <{CIRCLE}>`__".encode("shift_jis"), "docs/a.rst")
    write()
    wanted = after.replace("CIRCLE", CIRCLE) if after else ":cpp:class:`表示ソ <geo::Circle>`"
    assert file.read_bytes() == wanted.encode("shift_jis")


@pytest.mark.parametrize("encoding", ["utf-9", "hex"])
def test_an_unknown_encoding_is_named(encoding, configure, saved, write):
    configure(f"source_encoding = {encoding!r}")
    file = saved(LINK, "docs/a.rst")
    result = write()
    assert (result.exit_code, file.read_text()) == (1, LINK)
    assert f"conf.py: source_encoding is {encoding!r}" in result.output


@pytest.mark.parametrize(
    ("change", "reason"),
    [(lambda file: file.chmod(0o444), "read-only"), (lambda file: os.link(file, file.with_suffix(".x")), "hard link")],
)
def test_a_file_that_cannot_be_replaced_as_it_is_stays(change, reason, configure, saved, write):
    file = saved(LINK, "docs/a.rst")
    change(file)
    assert reason in write().output
    assert file.read_text() == LINK


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_the_owner_is_kept(configure, saved, write):
    file = saved(LINK, "docs/a.rst")
    os.chown(file, 1234, 1235)
    write()
    assert (file.read_text(), file.stat().st_uid, file.stat().st_gid) == (ROLE, 1234, 1235)


def test_a_file_that_is_saved_while_adopt_waits_for_the_site_is_left(command, configure, saved, serve, site):
    def save(request):
        if "Gone" in request.path:
            file.write_text("New words.")

    url = serve(site("cpp-1.9.4-plain") / "html", save).url
    file = saved(f"{url}classgeo_1_1Circle.html {url}classGone.html", "docs/a.rst")
    result = command("adopt", url, "docs", "--write")
    assert (result.returncode, file.read_text()) == (1, "New words.")
    assert "docs/a.rst: left as it is, because it has changed since it was read" in result.stderr


@pytest.mark.parametrize(
    ("fault", "status", "changed"), [(OSError(28, "No space"), 1, "ac"), (KeyboardInterrupt, 130, "a")]
)
def test_a_run_that_stops_lists_what_it_changed(fault, status, changed, configure, saved, write, monkeypatch):
    def copy_unless_second(path, draft):
        if path.stem == "b":
            raise fault

    files = [saved(LINK, f"docs/{name}.rst") for name in "abc"]
    monkeypatch.setattr(saving.shutil, "copystat", copy_unless_second)
    result = write()
    assert result.exit_code == status
    for file in files:
        assert (file.read_text() == ROLE) == (f"Changed {file}" in result.output) == (file.stem in changed)
    assert "inv_builder_mapping = {" in result.output
    assert not list(files[0].parent.glob(".*"))


def test_a_damaged_catalogue_stops_it(configure, saved, write):
    file = saved(LINK, "docs/a.rst")
    saved("nonsense", "docs/locales/de/LC_MESSAGES/a.po")
    assert "a.po: cannot be read" in write().output
    assert file.read_text() == LINK


def test_without_conf_py_a_role_has_its_prefix_and_a_note_says_why(saved, write):
    file = saved(LINK, "docs/a.rst")
    assert "note: no conf.py is above" in write().output
    assert file.read_text() == f":external+geo{ROLE}"


def test_relative_links_need_a_conf_py(command, geo, saved):
    result = command("adopt", geo.file, saved("", "a.rst"), "--url", "api/")
    assert "no conf.py is above it, so its relative links cannot be followed" in result.stderr
