"""The commands on a site that has more pages than are read without being asked for."""

import re
import shutil

import pytest
from click.testing import CliRunner

from inv_builder import cli

OVEN = "classkiln_1_1Oven.html"


def run(*arguments):
    result = CliRunner().invoke(cli.main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def class_pages(server):
    return {path for path in server.requests if path.startswith("/classkiln")}


@pytest.fixture
def server(copy, serve, as_large):
    return serve(copy("kiln-1.9.4-plain", tag_file=False) / "html", etags=True)


def test_search_reads_the_pages_of_its_hits(server):
    hit = run("search", server.url, "kiln::Oven::quiet", "-n", "1")
    assert f":cpp:func:`kiln::Oven::quiet`\t{server.url}{OVEN}#" in hit
    assert len(class_pages(server)) <= 3


def test_search_offers_only_what_is_cached_while_the_site_is_down(server, monkeypatch):
    monkeypatch.setattr("inv_builder.sources.http.session.BACKOFF", 0)
    run("search", server.url, "kiln::Oven", "-n", "1")
    server.intercept = lambda request: request.reply(503)
    output = run("search", server.url, "kiln", "-n", "0", "-k", "cpp")
    assert "HTTP 503" in output
    pages = {f"/{page}" for page in re.findall(rf"\t{server.url}([^#\s]+)", output)}
    assert pages <= set(server.requests[: server.statuses.index(503)])


def test_adopt_reads_the_pages_of_its_links(server, convert, saved):
    address = convert(server.root).rows["kiln::Oven::quiet", "cpp:function"]
    document = saved(f"See `this <{server.url}{address}>`__.\n", "docs/index.rst")
    run("adopt", server.url, document, "--write")
    assert document.read_text() == "See :external+geo:cpp:func:`this <kiln::Oven::quiet>`.\n"
    assert len(class_pages(server)) <= 3


def test_build_says_how_many_pages_it_will_read(server, tmp_path):
    assert re.match(r"Reading about \d+ pages\.\n", run("build", server.url, "-o", tmp_path / "kiln.inv"))


@pytest.mark.slow
def test_the_limit_is_500_pages(copy, serve):
    folder = copy("oven-1.9.4-plain")
    server = serve(folder)
    tag_file = (folder / "geo.tag").read_text(encoding="utf-8")
    for total in (500, 501):
        names = [f"p{number}" for number in range(total - 3)]  # beside the front page, the file and the struct
        for name in names:
            shutil.copy(folder / "html/index.html", folder / f"html/{name}.html")
        pages = [
            f'<compound kind="page"><name>{name}</name><filename>{name}.html</filename></compound>' for name in names
        ]
        (folder / "geo.tag").write_text(re.sub("(?=</tagfile>)", "".join(pages), tag_file), encoding="utf-8")
        server.requests.clear()
        run("search", server.url + "html/", "ovenn", "--refresh")  # a slip, for which all pages are worth reading
        assert (len(server.requests) < 80) == (total > 500)
