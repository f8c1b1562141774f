"""Someone else's fault costs only the links that it touches, and is a warning only to those who lose one."""

import threading

import pytest

from inv_builder import cache_file
from inv_builder.sources.access import Access, wait_for_requests
from inv_builder.sources.http import rate_limit, session, silence
from inv_builder.sources.http.settings import WORKER
from tests.tools import lost_pages, sites
from tests.tools.sweep import LOGIN

pytestmark = pytest.mark.slow

CIRCLE, BADGE = "classgeo_1_1Circle.html", "classgeo_1_1Badge.html"
FOUR = ":cpp:class:`geo::Circle` :cpp:func:`geo::Badge::pin` :cpp:class:`Pen` :geo:`Shape`"
FAULTS = {
    "403": lambda request: request.reply(403),
    "404": lambda request: request.reply(404),
    "500": lambda request: request.reply(500),
    "login": lambda request: request.reply(200, LOGIN),
    "cut": lambda request: request.reply(200, request.file().read_bytes()[:4000]),
    "broken": lambda request: request.reply(200, b"<html>", length=1000),
}


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(session, "BACKOFF", 0)


@pytest.fixture
def root(copy):
    return copy("cpp-1.9.4-plain", tag_file=False) / "html"


@pytest.fixture(params=["small", "large"])
def geo(request, root, serve):
    if request.param == "large":
        request.getfixturevalue("as_large")
    return serve(root, etags=True)


def failing(page, fault):
    return lambda request: request.path == f"/{page}" and FAULTS[fault](request)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_page_that_fails_costs_its_own_link_until_it_comes(fault, project, geo):
    geo.intercept = failing(BADGE, fault)
    result = project(FOUR, inv_builder_mapping={"geo": geo.url})
    (warning,) = result.warnings.splitlines()
    assert (len(result.links), "geo::Badge::pin gets no link" in warning, BADGE in warning) == (3, True, True)

    geo.requests.clear()
    assert project.build().warnings == result.warnings
    assert set(geo.requests) == {f"/{BADGE}"}

    geo.intercept = None
    result = project.build()
    assert (len(result.links), result.warnings, f"/{CIRCLE}" in geo.requests) == (4, "", False)


def test_a_member_is_not_looked_for_in_the_base_of_a_class_whose_page_failed(project, geo):
    geo.intercept = failing(BADGE, "500")
    assert project(":cpp:member:`geo::Badge::radius`", inv_builder_mapping={"geo": geo.url}).links == []


def test_the_page_of_a_namespace_does_not_cost_its_classes(project, geo):
    geo.intercept = failing("namespacegeo.html", "500")
    result = project(FOUR, inv_builder_mapping={"geo": geo.url})
    assert (len(result.links), result.warnings) == (4, "")


def test_a_short_name_does_not_link_while_a_page_that_could_have_its_namesake_is_lost(project, copy, serve):
    server = serve(copy("poxy-0.27.2-kiln") / "html", failing("namespacepot_1_1cold.html", "500"))
    next(server.root.glob("*.tagfile.xml")).unlink()
    result = project(
        ":lib:`fire` :cpp:func:`pot::hot::fire` :cpp:class:`Oven`", inv_builder_mapping={"lib": server.url}
    )
    (warning,) = result.warnings.splitlines()
    assert (result.texts, "fire gets no link" in warning) == (["pot::hot::fire()", "Oven"], True)


@pytest.mark.parametrize(
    ("name", "step"),
    [("poxy-0.27.2-kiln", 1), ("mdkiln-vitepress-list", 2), ("tskiln-0.22.18-modules", 1), ("cpp-1.13.2-separate", 12)],
)
def test_no_lost_page_gives_a_wrong_link(name, step, tmp_path):
    cases = list(lost_pages.wrong_links(name, tmp_path, step=step))
    assert [(page, wrong) for page, wrong, _ in cases if wrong] == []
    assert sum(share for *_, share in cases) > 0.8 * len(cases)


def test_an_index_that_fails_is_a_warning_only_beside_an_unknown_name(project, geo):
    geo.intercept = failing("search/all_3.js", "500")
    result = project(FOUR, inv_builder_mapping={"geo": geo.url})
    assert (len(result.links), result.warnings, "all_3.js" in result.status) == (4, "", True)
    geo.requests.clear()
    assert (project.build().warnings, set(geo.requests)) == ("", {"/search/all_3.js"})
    project.write("index.rst", ":cpp:class:`geo::Unknown`")
    assert "all_3.js: the server answers HTTP 500" in project.build().warnings
    geo.intercept = None
    assert "all_3.js" not in project.build(freshenv=True).warnings


def test_a_host_that_goes_down_is_not_asked_for_every_page(project, root, serve):
    server = serve(root)
    server.intercept = lambda request: f"/{BADGE}" in server.requests and request.reply(500)
    assert "HTTP 500" in project(FOUR, inv_builder_mapping={"geo": server.url}).warnings
    assert "/structgeo_1_1Vec.html" not in server.requests


@pytest.mark.parametrize("by_url", [False, True])
def test_a_missing_page_that_no_reference_needs_is_a_notice(by_url, project, root, serve):
    (root / BADGE).unlink()
    server = serve(root)
    entry = server.url if by_url else (server.url, str(root))
    result = project(
        ":cpp:class:`Circle` :cpp:class:`other::Thing`", inv_builder_mapping={"geo": entry}, nitpicky=False
    )
    assert (result.links, result.warnings, result.status.count(BADGE)) == ([server.url + CIRCLE], "", 1)
    server.requests.clear()
    assert (project.build().warnings, f"/{BADGE}" in server.requests) == ("", False)


def test_a_defect_of_the_whole_site_is_a_warning_only_beside_an_unknown_name(project, copy):
    root = copy("poxy-0.27.2-kiln") / "html"
    (root / "classkiln_1_1_oven.html").unlink()
    entries = {"kiln": ("https://kiln.example/", str(root))}
    ignored = [("cpp:class", "kiln::Ignored")]
    text = ":cpp:type:`kiln` :cpp:class:`kiln::Ignored` :py:class:`dict`"
    assert "missing" not in project(text, inv_builder_mapping=entries, nitpick_ignore=ignored).warnings
    assert "oven.html: missing" in project(":cpp:class:`kiln::Oven`", inv_builder_mapping=entries).warnings


@pytest.mark.parametrize("verbosity", [0, 1])
def test_skipped_entries_are_counted_only_under_v(verbosity, project, mapping):
    project.configure(inv_builder_mapping={"geo": mapping["geo"]})
    project.write("index.rst", "Nothing")
    assert ("geo: skipped" in project.build(verbosity=verbosity).status) == bool(verbosity)


# Waiting


@pytest.mark.parametrize(
    "fault",
    [
        lambda request: request.reply(503, Retry_After="100"),
        lambda request: request.reply(408),
        lambda request: request.reply(202, b"<html>One moment</html>"),
        lambda request: request.path == f"/{CIRCLE}" and request.reply(403),
    ],
)
def test_a_cache_that_is_due_answers_at_once_with_a_notice(fault, project, root, serve):
    server = serve(root)
    project(FOUR, inv_builder_mapping={"geo": server.url}, intersphinx_cache_limit=0)
    server.intercept = fault
    result = project.build(freshenv=True)
    assert (len(result.links), result.warnings) == (4, "")
    assert ("using the cached inventory" in result.status, "waits" in result.status) == (True, False)


def test_all_entries_share_two_minutes_of_pauses_and_each_is_announced(project, root, serve, monkeypatch):
    monkeypatch.setattr(rate_limit.RateLimit, "wait", lambda self: None)  # the pauses are counted, and not sat out
    first, second = serve(root), serve(root)
    for server in (first, second):
        server.intercept = lambda request: len(request.server.requests) == 1 and request.reply(429, Retry_After="70")
    result = project(":one:`Circle` :two:`Circle`", inv_builder_mapping={"one": first.url, "two": second.url})
    (warning,) = result.warnings.splitlines()
    assert (result.links, "the limit for all pauses is 2 minutes" in warning) == ([first.url + CIRCLE], True)
    assert "asks for a pause, so inv-builder waits for 70 seconds" in result.status


def hang(request):
    return request.server.stopped.wait()


@pytest.fixture
def short_silences(monkeypatch):
    monkeypatch.setattr(silence, "NOTICEABLE", 1)


@pytest.mark.parametrize("days", [0, 5])
@pytest.mark.usefixtures("short_silences")
def test_with_a_cache_a_silent_host_gets_one_request_from_all_entries(days, project, geo):
    entries = {"geo": geo.url, "again": {"url": "https://again.example/", "source": geo.url, "language": "cpp"}}
    project(":geo:`Circle`", inv_builder_mapping=entries, intersphinx_cache_limit=days)
    geo.intercept = hang
    geo.requests.clear()
    project.write("index.rst", ":geo:`Circle` :geo:`Sprocket` :again:`Sprocket`")
    result = project.build()
    assert (result.links, "using the cached inventory" in result.status) == ([geo.url + CIRCLE], True)
    assert len(geo.requests) <= (1 if days == 0 else 8)  # else the first requests are those for new pages


@pytest.mark.usefixtures("short_silences")
def test_pages_that_hang_are_announced_and_share_the_time_for_pauses(project, root, serve, monkeypatch):
    monkeypatch.setattr("sphinx_ext._inv_builder.entries.library._ALL_PAUSES", 2)
    server = serve(root, lambda request: "structgeo" in request.path and hang(request))
    result = project(":cpp:struct:`geo::Point`", inv_builder_mapping={"geo": server.url})
    assert "has been silent for 1 second" in result.status
    assert "the limit for all waits is 2 seconds" in result.warnings


@pytest.mark.usefixtures("short_silences")
def test_a_low_rate_is_no_silence(project, site, serve):
    moved = {"/one": "/two", "/two": "/geo.tag"}
    server = serve(site("c-1.9.4-plain"))
    server.intercept = lambda request: request.path in moved and request.reply(302, Location=moved[request.path])
    entry = {"url": "https://c.example/", "source": server.url + "one", "rate": 0.9}
    result = project(":c:struct:`stat`", inv_builder_mapping={"c": entry})
    assert (len(result.links), "silent" in result.status) == (1, False)


def test_without_any_thread_a_site_is_still_fetched(root, serve, convert, monkeypatch):
    url = serve(root).url
    start = threading.Thread.start

    def refuse(thread):
        if thread.name == WORKER:
            raise RuntimeError("can't start new thread")
        start(thread)

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert convert(url).data == convert(root).data


def test_a_timeout_from_the_command_line(project, root, serve):
    project.configure(inv_builder_mapping={"geo": serve(root).url})
    project.write("index.rst", FOUR)
    assert len(project.build(confoverrides={"intersphinx_timeout": "30"}).links) == 4


# Sources that are not there


@pytest.mark.parametrize("source", ["../not-built-yet", "empty", "file:///not/built/yet"])
def test_an_absent_source_is_one_warning(source, project):
    (project.folder / "empty").mkdir(parents=True)
    text = ":geo:`Circle` :external+geo:cpp:class:`Badge`"
    result = project(text, inv_builder_mapping={"geo": ("https://geo.example/", source)})
    (warning,) = result.warnings.splitlines()
    assert ("no such file or folder" in warning, "[inv_builder.source]" in warning) == (True, True)
    assert (result.links, result.body.text_content().split()) == ([], ["Circle", "Badge"])


def test_one_absent_source_leaves_the_others(project, root):
    result = project(FOUR, inv_builder_mapping={"geo": ("https://geo.example/", ["absent.tag", str(root)])})
    assert (len(result.links), len(result.warnings.splitlines())) == (4, 1)


@pytest.mark.parametrize("first", ["copy", "absent", "down"])
def test_none_stands_for_the_site_if_no_other_source_is_there(first, project, root, serve):
    server, mirror = serve(root), serve(root, lambda request: request.reply(503))
    source = {"copy": str(root), "absent": "/no/such/folder", "down": mirror.url + "geo.tag"}[first]
    result = project(FOUR, inv_builder_mapping={"geo": (server.url, (source, None))})
    assert (len(result.links), result.warnings, bool(server.requests)) == (4, "", first != "copy")


# Secrets


def stored_files(result):
    return b"".join(path.read_bytes() for path in result.output.rglob("*") if path.is_file())


def test_a_login_after_a_space_is_not_stored(project, root):
    result = project(FOUR, inv_builder_mapping={"geo": (" https://me:SECRET@geo.example/ ", str(root))})
    assert (result.links[0], b"SECRET" in stored_files(result)) == (f"https://geo.example/{CIRCLE}", False)


@pytest.mark.parametrize("token", ["SECRET", "SECRET%2Fand-longer"])
def test_a_token_that_a_page_repeats_is_not_saved(token, project, root, as_large):
    def repeat_own_url(request):
        meta = f'<head><meta property="og:url" content="{request.requestline.split()[1]}">'.encode()
        return request.file().is_file() and request.reply(200, request.file().read_bytes().replace(b"<head>", meta))

    url = as_large(root, intercept=repeat_own_url)
    assert len(project(FOUR, inv_builder_mapping={"geo": f"{url}?token={token}"}).links) == 4
    (path,) = project.folder.rglob("*.cache")
    log = cache_file.read(path).log
    assert [url for url in log.bodies if b"SECRET" in log.saved_reply(url)[1]] == []


def test_a_site_that_is_rolled_back_to_older_files(project, root, serve):
    date = ["Tue, 02 Jan 2024 00:00:00 GMT"]

    def dated(request):
        if request.headers["If-Modified-Since"]:  # no file is newer than any date that was given
            return request.reply(304)
        return request.file().is_file() and request.reply(200, request.file().read_bytes(), Last_Modified=date[0])

    server = serve(root, dated)
    project(":cpp:func:`geo::Badge::pin`", inv_builder_mapping={"geo": server.url}, intersphinx_cache_limit=0)
    assert " rows from " not in project.build().status
    date[0] = "Mon, 01 Jan 2024 00:00:00 GMT"
    sites.rewrite([root / BADGE], "a3696e0ce553ca56c4b329f838ec85f86", "a" + "5" * 32)
    assert project.build().links == [f"{server.url}{BADGE}#a{'5' * 32}"]


def test_requests_can_be_waited_for_before_a_fork(root, serve):
    server = serve(root, delay=0.2)
    with Access() as access:
        request = access.client.submit(server.url)
        wait_for_requests()
        assert request.done()
