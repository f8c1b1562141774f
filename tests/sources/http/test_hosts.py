"""Hosts as they really are: a conversion is whole, or says that it is not."""

import base64
import time

import pytest

from inv_builder import InvBuilderError
from inv_builder.convert import convert as convert_with
from inv_builder.core.addresses import without_credentials
from inv_builder.core.options import Options
from inv_builder.sources.access import Access
from inv_builder.sources.http import rate_limit, session
from inv_builder.sources.http.settings import Network
from tests.tools import sites, sweep
from tests.tools.sweep import LOGIN

BOT_CHECK = b"<html><head><title>Just a moment...</title></head><body>Checking</body></html>"
PAGES = {"oven-1.9.4-plain": "structoven.html", "tskiln-0.28.20-modules": "classes/core.Kiln.html"}


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(session, "BACKOFF", 0.001)
    monkeypatch.setattr(rate_limit, "_FIRST_PAUSE", 0.001)


@pytest.fixture(params=PAGES)
def root(request, copy):
    return copy(request.param, tag_file=False) / "html"


@pytest.fixture
def page(root):
    return PAGES[root.parent.name]


@pytest.fixture
def oven(copy):
    return copy("oven-1.9.4-plain", tag_file=False) / "html"


def missing(fault):
    return lambda request: not request.file().exists() and fault(request)


@pytest.mark.parametrize("moment", [1, 2, 3, 8, 20, 30])
@pytest.mark.slow
def test_a_host_that_turns_to_a_robot_check(moment, root, serve, convert):
    server = serve(root, lambda request: len(request.server.requests) > moment and request.reply(200, BOT_CHECK))
    with pytest.raises(InvBuilderError, match=server.url):
        convert(server.url)


@pytest.mark.parametrize(
    ("fault", "what_came"),
    [
        (lambda request: request.reply(200, LOGIN), 'a page titled "Example Corp"'),
        (lambda request: request.reply(200), "an empty file"),
        (lambda request: request.reply(302, Location="/index.html"), "a page titled"),
    ],
)
def test_something_else_in_a_pages_place(fault, what_came, root, page, serve, convert):
    server = serve(root, lambda request: request.path == f"/{page}" and fault(request))
    with pytest.raises(InvBuilderError, match=f"{server.url}{page}: the server sent {what_came}"):
        convert(server.url)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda root, page: b"<html><title>Hello</title></html>", 'holds a page titled "Hello"'),
        (lambda root, page: (root / "index.html").read_bytes(), "holds the page"),
        (lambda root, page: (root / page).read_bytes()[: (root / page).stat().st_size // 2], "the text is cut short"),
    ],
)
def test_an_odd_page_is_a_warning(content, cause, root, page, serve, convert):
    server = serve(root, lambda request: request.path == f"/{page}" and request.reply(200, content(root, page)))
    assert f"{server.url}{page}: {cause}" in convert(server.url).warnings


def test_a_login_page_in_the_front_pages_place_alone(root, serve, convert):
    server = serve(root, lambda request: request.path in ("/", "/index.html") and request.reply(200, LOGIN))
    with pytest.raises(InvBuilderError, match='the server sent a page titled "Example Corp"'):
        convert(server.url)


def test_a_firewall_is_not_taken_for_the_hosts_way_to_say_missing(root, page, serve, convert):
    def deny(request):
        if request.path == f"/{page}":
            return request.reply(403, b"<html><title>Blocked by firewall</title></html>")
        return not request.file().exists() and request.reply(403, b"<Error><Code>AccessDenied</Code></Error>")

    with pytest.raises(InvBuilderError, match='HTTP 403 with a page titled "Blocked by firewall"'):
        convert(serve(root, deny).url)


def test_a_login_page_in_a_copy_is_a_warning(root, page, convert):
    (root / page).write_bytes(LOGIN)
    assert f'{page}: holds a page titled "Example Corp"' in convert(root).warnings


@pytest.mark.parametrize("status", [400, 401, 406, 500, 302])
@pytest.mark.slow
def test_a_guess_never_fails_a_healthy_site(status, root, serve, convert):
    result = convert(serve(root, missing(lambda request: request.reply(status, Location=request.path))).url)
    assert (result.data, result.warnings) == (convert(root).data, "")
    assert ("went on without" in result.notes) == (status == 500 and "oven" in str(root))  # TypeDoc needs no guess


@pytest.mark.parametrize("body", [b"", b"Not found", LOGIN])
def test_a_missing_file_that_gets_200(body, root, serve, convert):
    assert convert(serve(root, missing(lambda request: request.reply(200, body))).url).data == convert(root).data


def test_a_copy_by_wget_is_an_error(oven, convert):
    for file in oven.rglob("*.*"):
        if file.name not in ("index.html", "menudata.js", "searchdata.js"):
            file.unlink()
    with pytest.raises(InvBuilderError, match=r"annotated\.html: missing, like most of what the site's menus"):
        convert(oven)


@pytest.mark.slow
def test_a_host_with_clean_urls(root, page, serve, convert):
    def clean(request):
        if request.path.endswith(".html"):
            return request.reply(308, Location=request.path.removesuffix("/index.html").removesuffix(".html"))
        if request.path.endswith("/"):
            return request.reply(308, Location=request.path.rstrip("/"))
        for file in (request.file() / "index.html", request.file().with_name(f"{request.file().name}.html")):
            if file.is_file():
                return request.reply(200, file.read_bytes())
        return False

    url = serve(root.parent, clean).url + "html"
    for source in (url, f"{url}/", f"{url}/{page}", f"{url}/{page.removesuffix('.html')}"):
        with Access() as access:
            assert convert_with([source], Options(), access).url == f"{url}/"
        assert convert(source).data == convert(root).data


def test_a_site_that_keeps_changing_fails_after_a_second_attempt(oven, serve, convert):
    def changing(request):
        comment = f"// {len(request.server.requests)}".encode()
        return request.path == "/menudata.js" and request.reply(200, request.file().read_bytes() + comment)

    server = serve(oven, changing)
    with pytest.raises(InvBuilderError, match="from another build of the site"):
        convert(server.url)
    assert server.requests.count("/menudata.js") == 4


def test_a_page_that_stays_from_another_version(root, page, serve, convert):
    sites.rewrite([root / page], r"&#160;1\.0<|v2\.0\.0<", "9.9<")
    assert "is from another build" in convert(root).warnings
    with pytest.raises(InvBuilderError, match=f"{page}: is from another build"):
        convert(serve(root).url)


def test_a_list_that_is_left_from_an_earlier_build_is_ignored(oven, site, convert):
    before = convert(oven).data
    earlier = (site("cpp-1.9.4-plain") / "html/namespaces.html").read_text().replace("&#160;1.0", "0.9")
    (oven / "namespaces.html").write_text(earlier)
    result = convert(oven)
    assert (result.data, result.warnings) == (before, "")


def test_a_tag_file_from_an_earlier_build_is_overruled_and_named(copy, convert):
    folder = copy("cpp-1.9.4-plain")
    for pattern, replacement in sweep.SITES["cpp-1.9.4-plain"]:
        sites.rewrite(filter(lambda file: file.is_file(), (folder / "html").rglob("*")), pattern, replacement)
    result = convert(folder / "html")
    assert ("geo::Badge::clip" in result.names, "geo::Badge::pin" in result.names) == (True, False)
    assert "the pages overrule" in result.notes


def test_a_token_in_each_copy_of_a_page_is_no_deployment(root, serve, convert):
    def stamp(request):
        token = f"<!-- {len(request.server.requests)} -->".encode()
        is_page = request.file().is_file() and request.file().suffix == ".html"
        return is_page and request.reply(200, request.file().read_bytes() + token)

    assert convert(serve(root, stamp).url).data == convert(root).data


def test_a_steady_limit_pauses_all_connections_and_does_not_fail(oven, serve, convert, monkeypatch):
    monkeypatch.setattr(session.Session, "retry_after", lambda self, header: 0.05)  # the header has whole seconds
    served = []

    def limit(request):
        now = time.monotonic()
        if len([moment for moment in served if now - moment < 0.05]) >= 5:
            return request.reply(429, Retry_After="1")
        served.append(now)
        return False

    server = serve(oven, limit)
    assert convert(server.url).data == convert(oven).data
    assert 0 < server.statuses.count(429) < len(served) / 2


@pytest.mark.parametrize("start", [b"HTTP/1.1 200 OK\r\nX-Slow: ", b"HTTP/1.1 200 OK\r\nContent-Length: 99999\r\n\r\n"])
@pytest.mark.slow
def test_a_reply_that_trickles_meets_its_deadline(start, oven, serve):
    def trickle(request):
        request.wfile.write(start)
        while not request.server.stopped.wait(0.05):
            request.wfile.write(b"x")
        return True

    server = serve(oven, lambda request: request.path == "/structoven.html" and trickle(request))
    with Access(Network(timeout=0.5)) as access, pytest.raises(InvBuilderError, match=r"next to nothing in 1\.5 s"):
        convert_with([server.url], Options(), access)


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("http://me:ab/SECRET@host/", "http://host/"),
        ("http://me:12/SECRET@docs.example/api/", "http://docs.example/api/"),
        ("http://me:a#SECRET@host/", "http://host/"),
        ("http://me:a@b/SECRET@docs.example/@acme/kiln/", "http://docs.example/@acme/kiln/"),
        ("htp://me:SECRET@host/", "htp://host/"),
        ("me:SECRET@host/api/", "host/api/"),
        ("https://docs.example/a.zip?job=1&private_token=SECRET", "https://docs.example/a.zip?job=&private_token="),
        ("https://cdn.example/kiln@1.0.0/docs/", "https://cdn.example/kiln@1.0.0/docs/"),
        ("http://docs:8080/@acme/kiln@2.0/", "http://docs:8080/@acme/kiln@2.0/"),
    ],
)
def test_a_secret_is_found_in_a_malformed_url(url, shown):
    assert without_credentials(url) == shown


@pytest.mark.parametrize("form", ["http://me:ab/SECRET@{}", "http://me:[SECRET@{}", "htp://me:SECRET@{}"])
def test_a_secret_in_a_malformed_url_is_not_shown(form, oven, serve, command):
    server = serve(oven)
    result = command("build", "-v", form.format(server.url.removeprefix("http://")))
    assert (result.returncode, "SECRET" in result.stderr, server.requests) == (1, False, [])
    assert ("ercent-encode" in result.stderr) == form.startswith("http")


def test_a_token_in_a_query_is_sent_and_not_shown(copy, serve, command):
    sent = []
    server = serve(copy("oven-1.9.4-plain"), lambda request: sent.append(request.requestline))
    result = command("build", "-v", f"{server.url}geo.tag?token=SECRET")
    assert (result.returncode, "SECRET" in result.stderr, "token=SECRET" in sent[0]) == (0, False, True)


def test_the_urls_login_holds_after_a_redirect(oven, serve, convert, saved, monkeypatch):
    monkeypatch.setenv("NETRC", str(saved("machine 127.0.0.1 login bob password other")))

    def guard(request):
        if request.headers["Authorization"] != "Basic " + base64.b64encode(b"ann:pw").decode():
            return request.reply(401)
        return request.path == "/latest/" and request.reply(302, Location="/html/")

    url = serve(oven.parent, guard).url.replace("//", "//ann:pw@")
    assert convert(url + "latest/").data == convert(oven).data


def test_the_summary_names_a_root_that_lies_below_the_folder(oven, convert):
    assert f"the site's root is {oven}" in convert(oven.parent).notes
    assert "the site's root is" not in convert(oven).notes


def test_a_host_that_sends_its_front_page_for_anything_with_a_new_token_each_time(root, serve, convert):
    def with_token(request):
        file = request.file() if request.file().is_file() else root / "index.html"
        token = f"<script>ray='{len(request.server.statuses):08}{time.monotonic_ns()}'</script></body>".encode()
        return request.reply(200, file.read_bytes().replace(b"</body>", token))

    assert convert(serve(root, with_token).url).data == convert(root).data


@pytest.mark.parametrize("body", ['<form><input name="email"></form>', '<a href="/auth">Sign in with Example</a>'])
def test_a_login_without_a_password_in_the_front_pages_place(body, root, serve, convert):
    page = f"<html><head><title>Example Corp</title></head><body>{body}</body></html>".encode()
    server = serve(root, lambda request: request.path == "/index.html" and request.reply(200, page))
    with pytest.raises(InvBuilderError, match='the server sent a page titled "Example Corp"'):
        convert(server.url)


def test_a_front_page_by_another_hand_is_named(oven, convert):
    (oven / "index.html").write_text("<html><head><title>Welcome</title></head><body>Hello</body></html>")
    result = convert(oven)
    assert (result.warnings, 'holds a page titled "Welcome"' in result.notes) == ("", True)
