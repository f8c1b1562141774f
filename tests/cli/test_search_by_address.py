"""The way back from a URL, and the cache that makes it quick."""

import pytest

from tests.tools import sites

CIRCLE = "classgeo_1_1Circle.html"
ROLE = ":cpp:class:`geo::Circle`\t"


@pytest.fixture
def geo(site):
    return site("cpp-1.9.4-plain")


@pytest.mark.parametrize("query", [CIRCLE, f"./{CIRCLE}", f"https://geo.example/api/{CIRCLE}?from=search"])
def test_a_page(command, geo, query):
    result = command("search", geo / "geo.tag", query)
    assert (result.returncode, result.stdout) == (0, f"{ROLE}{CIRCLE}\n")


def test_an_overload(command, geo):
    address = sites.Tags(geo / "geo.tag")("geo::Pen", "draw", "(long")
    assert command("search", geo / "html", address).stdout == f":cpp:func:`geo::Pen::draw(long)`\t{address}\n"


def test_an_anchor_that_is_gone(command, geo, serve):
    url = serve(geo / "html").url
    result = command("search", url, f"{url}{CIRCLE}#agone")
    assert (result.returncode, result.stdout) == (1, f"{ROLE}{url}{CIRCLE}\n")
    assert "the anchor is gone from its page. The role above leads to the page." in result.stderr


def test_a_url_outside_the_site(command, geo, serve):
    result = command("search", serve(geo / "html").url, f"https://other.example/{CIRCLE}")
    assert (result.returncode, result.stdout) == (1, "")
    assert "not in the site at" in result.stderr


@pytest.mark.parametrize("etags", [False, True])
@pytest.mark.slow
def test_a_second_search_asks_the_site_for_little(command, geo, serve, etags):
    server = serve(geo / "html", etags=etags)

    def requests(*arguments):
        server.requests.clear()
        assert command(*arguments).returncode == 0
        return len(server.requests)

    first = requests("search", server.url, "Circle")
    assert requests("search", server.url, "Pen") <= 5 < first
    assert requests("search", server.url, "Pen", "--refresh") == first
    assert requests("build", server.url) >= first - 1


@pytest.mark.slow
def test_a_new_deployment_is_read(command, geo, site, serve):
    server = serve(geo / "html")
    command("search", server.url, "Circle")
    server.root = site("kiln-1.9.4-plain") / "html"
    assert command("search", server.url, "Wheel").stdout.startswith(":cpp:class:`Wheel`")


@pytest.mark.slow
def test_when_the_host_is_down_the_cache_answers_with_a_warning(command, geo, serve):
    server = serve(geo / "html")
    command("search", server.url, "Circle")
    server.intercept = lambda handler: handler.reply(403)
    result = command("search", server.url, "Circle")
    assert (result.returncode, result.stdout.startswith(ROLE)) == (0, True)
    assert "using the cached inventory" in result.stderr
    assert command("search", server.url, "Circle", "--refresh").returncode == 1


def test_a_cache_that_cannot_be_written_is_a_warning(command, geo, serve, saved, user_cache):
    saved("in the way", user_cache)
    result = command("search", serve(geo / "html").url, "Circle")
    assert (result.returncode, "the inventory is not cached" in result.stderr) == (0, True)


def test_no_password_is_cached(command, geo, serve, user_cache):
    command("search", serve(geo / "html").url.replace("//", "//me:hunter2@"), "Circle")
    (file,) = user_cache.iterdir()
    assert b"hunter2" not in file.read_bytes()


def test_a_hit_is_checked_against_its_page(command, copy, serve):
    root = copy("cpp-1.9.4-plain", tag_file=False) / "html"
    server = serve(root, etags=True)
    old = command("search", server.url, "Badge::pin", "-n", "1").stdout.rpartition("#")[2].strip()
    sites.rewrite(root.glob("*Badge*.html"), old, "a" + "5" * 32)
    assert command("search", server.url, "Badge::pin", "-n", "1").stdout.endswith("#a" + "5" * 32 + "\n")
