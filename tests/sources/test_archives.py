import gzip
import io
import re
import resource
import shutil
import tarfile
import unicodedata
import zipfile

import pytest

from inv_builder import InvBuilderError
from tests.tools import sites


@pytest.mark.parametrize("form", ["zip", "tar", "gztar", "bztar", "xztar"])
def test_a_site_at_any_depth(form, tmp_path, convert):
    folder = sites.unpack("cpp-1.9.7-german", tmp_path / "packed/project-1.0/share/doc")
    archive = shutil.make_archive(tmp_path / "docs", form, tmp_path / "packed")
    assert convert(archive).data == convert(folder / "html").data


@pytest.mark.parametrize("form", ["zip", "tar", "gztar"])
def test_a_cut_archive_fails(form, site, saved, tmp_path, convert):
    with open(shutil.make_archive(tmp_path / "docs", form, site("c-1.9.4-plain")), "rb") as stream:
        data = stream.read()
    with pytest.raises(InvBuilderError, match="cut short or damaged"):
        convert(saved(data[: len(data) // 1024 * 512]))


def test_nothing_is_unpacked_where_an_archive_says(site, tmp_path, convert):
    with tarfile.open(tmp_path / "docs.tar", "w") as archive:
        archive.add(site("c-1.9.4-plain"), "docs")
        for name in (str(tmp_path / "escaped"), "../escaped"):
            archive.addfile(tarfile.TarInfo(name), io.BytesIO())
    assert "lib_open" in convert(tmp_path / "docs.tar").names
    assert not (tmp_path / "escaped").exists()
    assert not (tmp_path.parent / "escaped").exists()


def test_two_sites_in_one_archive_are_named(tmp_path, convert):
    for name in ("c-1.9.4-plain", "py-1.9.4-plain"):
        sites.unpack(name, tmp_path / "packed" / name)
    with pytest.raises(InvBuilderError, match=r"several sites .*c-1\.9\.4-plain/html.*py-1\.9\.4-plain/html"):
        convert(shutil.make_archive(tmp_path / "docs", "zip", tmp_path / "packed"))


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))


@pytest.mark.slow
def test_a_gzip_of_four_gigabytes_is_refused(saved, command):
    bomb = gzip.compress(b"<tagfile>") + gzip.compress(b" " * 2**24) * 256
    result = command("build", saved(bomb), preexec_fn=cap_memory)
    assert (result.returncode, "limit of 512 MiB" in result.stderr) == (1, True)


@pytest.mark.slow
def test_a_huge_file_in_a_zip_is_refused(tmp_path, command):
    with (
        zipfile.ZipFile(tmp_path / "docs.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("index.html", "w") as page,
    ):
        for _ in range(33):
            page.write(b" " * 2**24)
    assert "limit of 512 MiB" in command("build", "docs.zip", preexec_fn=cap_memory).stderr


@pytest.mark.parametrize(
    ("start", "opening", "closing", "end"),
    [
        ("var NAVTREE = [", '["a","a.html",[', "]]", "];"),
        ("window.navigationData = [", '{"text":"a","children":[', "]}", "]"),
        ('{"name":"a","kind":1,"children":[', '{"id":1,"name":"a","kind":4,"children":[', "]}", "]}"),
        ('window.searchData = {"rows":', "[", "]", "}"),
        ('<tagfile><compound kind="class"><name>A</name>', "<a>", "</a>", "</compound></tagfile>"),
    ],
)
@pytest.mark.slow
def test_deep_nesting_is_refused(start, opening, closing, end, saved, command):
    result = command("build", saved(start + opening * 200_000 + closing * 200_000 + end), preexec_fn=cap_memory)
    assert (result.returncode, "nested deeper than the limit" in result.stderr) == (1, True)


def zipped(root, path, rename=str):
    with zipfile.ZipFile(path, "w") as archive:
        for file in filter(lambda file: file.is_file(), root.rglob("*")):
            archive.writestr(rename(file.relative_to(root).as_posix()), file.read_bytes())
    return path


def with_header_field(path, offset, change):
    """Changes one byte in each entry of the central directory."""
    data = bytearray(path.read_bytes())
    for entry in re.finditer(b"PK\\x01\\x02", bytes(data)):
        data[entry.start() + offset] = change(data[entry.start() + offset])
    path.write_bytes(data)
    return path


@pytest.mark.parametrize("has_flag", [True, False])
def test_a_zip_from_macos(has_flag, site, convert, tmp_path):
    root = site("ts-0.28.20-single") / "html"
    archive = zipped(root, tmp_path / "docs.zip", lambda name: unicodedata.normalize("NFD", name))
    if not has_flag:
        with_header_field(archive, 9, lambda flags: 0)
        archive.write_bytes(re.sub(rb"(?s)(PK\x03\x04...)\x08", lambda found: found[1] + b"\0", archive.read_bytes()))
    result = convert(archive)
    assert (result.data, result.warnings) == (convert(root).data, "")


def test_a_folder_from_macos(copy, convert):
    root = copy("ts-0.28.20-single") / "html"
    before = convert(root).data
    page = root / "classes/Größe.html"
    page.rename(page.with_name(unicodedata.normalize("NFD", page.name)))
    assert convert(root).data == before


@pytest.mark.parametrize(("offset", "value", "cause"), [(6, 255, "zip file is damaged"), (8, 1, "is encrypted")])
def test_a_zip_that_cannot_be_opened(offset, value, cause, site, convert, tmp_path):
    archive = zipped(site("oven-1.9.4-plain"), tmp_path / "docs.zip")
    with pytest.raises(InvBuilderError, match=rf"docs\.zip.*{cause}"):
        convert(with_header_field(archive, offset, lambda old: value))


def test_a_zip_entry_without_a_name(site, convert, tmp_path):
    archive = zipped(site("oven-1.9.4-plain"), tmp_path / "docs.zip")
    with zipfile.ZipFile(archive, "a") as more:
        more.writestr("NAMELESS", "")
    archive.write_bytes(archive.read_bytes().replace(b"NAMELESS", b"\0AMELESS"))
    assert convert(archive).data == convert(site("oven-1.9.4-plain")).data


def test_a_tar_that_is_cut_between_two_members_fails(site, saved, tmp_path, convert):
    path = shutil.make_archive(tmp_path / "docs", "tar", site("c-1.9.4-plain"))
    with tarfile.open(path) as archive:
        start_of_last = archive.getmembers()[-1].offset
    with open(path, "rb") as stream, pytest.raises(InvBuilderError, match="cut short or damaged"):
        convert(saved(stream.read(start_of_last)))


def test_a_zip_whose_names_are_not_utf_8(site, convert, tmp_path):
    archive = zipped(site("oven-1.9.4-plain"), tmp_path / "docs.zip")
    with zipfile.ZipFile(archive, "a") as more:
        more.writestr("GROESSE", "")
    archive.write_bytes(archive.read_bytes().replace(b"GROESSE", "GRÖESSE".encode("cp437")))
    with pytest.raises(InvBuilderError, match=r"docs\.zip: the name of a file in it is not UTF-8\. Unpack it"):
        convert(archive)
