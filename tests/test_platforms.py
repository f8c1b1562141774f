"""What other systems do otherwise. Each test makes this one behave so."""

import builtins
import errno
import gzip
import os
import resource
import zlib
from pathlib import Path

import pytest
from click.testing import CliRunner

import inv_builder
from inv_builder import cli, output
from inv_builder.sources import folder
from inv_builder.sources.read_log import ReadLog


def test_a_file_system_that_ignores_case(saved, tmp_path, monkeypatch):
    saved("text", "api/readme/index.html")
    monkeypatch.setattr(folder, "open", lambda name, mode: builtins.open(name.replace("README", "readme"), mode), False)  # noqa: SIM115
    site = folder.Folder(str(tmp_path), ReadLog())
    assert (site.read("api/README/index.html"), site.read("api/readme/index.html")) == (None, b"text")


def test_windows_denies_access_to_a_folder(saved, tmp_path, monkeypatch):
    def deny(name, mode):
        raise PermissionError(errno.EACCES, "Permission denied")

    saved("text", "api/index.html")
    monkeypatch.setattr(folder, "open", deny, raising=False)
    assert folder.Folder(str(tmp_path), ReadLog()).read("api") is None


def test_windows_has_no_relative_path_to_another_drive(site, saved, tmp_path, monkeypatch):
    def no_way(path, start=None):
        raise ValueError("path is on mount 'C:', start on mount 'D:'")

    document = saved("`this <https://geo.example/classgeo_1_1Pen.html>`__\n", "docs/index.rst")
    monkeypatch.chdir(site("cpp-1.9.4-plain"))
    monkeypatch.setattr("inv_builder.cli.adopting.os.path.relpath", no_way)
    result = CliRunner().invoke(
        cli.main, ["adopt", "geo.tag", str(document), "--url", "https://geo.example/", "--write"]
    )
    assert (result.exit_code, Path("geo.tag").absolute().as_posix() in result.output) == (0, True)


def test_windows_refuses_to_replace_a_file_that_is_open(tmp_path, monkeypatch):
    refusals = [PermissionError(errno.EACCES, "Access is denied")]
    replace = Path.replace

    def busy_at_first(draft, path):
        if refusals:
            raise refusals.pop()
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", busy_at_first)
    output.replace_file(tmp_path / "cache", b"new")
    assert (tmp_path / "cache").read_bytes() == b"new"


def test_click_does_not_expand_arguments(monkeypatch):
    given = {}
    monkeypatch.setattr("click.Group.main", lambda self, *arguments, **options: given.update(options))
    cli.main()
    assert given["windows_expand_args"] is False


def test_the_text_form_has_unix_line_ends(site, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "linesep", "\r\n")
    inv_builder.build(site("c-1.9.4-plain") / "geo.tag", tmp_path / "objects.txt", format="text")
    assert b"\r" not in (tmp_path / "objects.txt").read_bytes()


def large_inventory():
    packer = zlib.compressobj(1)
    lines = b"name cpp:class 1 page.html -\n" * 2**20
    body = b"".join(packer.compress(lines) for _ in range(21)) + packer.flush()
    return b"# Sphinx inventory version 2\n# Project: p\n# Version: 1\n# zlib\n" + body


def large_tag_file():
    compounds = b'<compound kind="class"><name>A</name><filename>a.html</filename></compound>\n' * 2**18
    parts = [b"<tagfile>", *[compounds] * 20, b"</tagfile>"]
    packed = {part: gzip.compress(part, 1) for part in set(parts)}
    return b"".join(packed[part] for part in parts)


@pytest.mark.slow
@pytest.mark.parametrize("content", [large_inventory, large_tag_file])
def test_a_file_that_does_not_fit_into_memory_is_refused(content, saved, command):
    result = command("build", saved(content()), preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (10**9,) * 2))
    assert (result.returncode, "Check that this is the right file" in result.stderr) == (1, True)
