import base64
import shutil
import ssl
import time

import pytest
import trustme

from inv_builder import InvBuilderError
from inv_builder.convert import convert as convert_with
from inv_builder.core.options import Options
from inv_builder.sources.access import Access
from inv_builder.sources.http import client, rate_limit, session
from inv_builder.sources.http.settings import Network
from tests.tools import sites

NEEDED = "/html/search/all_3.js"


@pytest.fixture
def bare(copy):
    return copy("cpp-1.9.4-plain", tag_file=False)


@pytest.fixture
def expected(bare, convert):
    return convert(bare / "html").data


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(session, "BACKOFF", 0.005)
    monkeypatch.setattr(rate_limit, "_FIRST_PAUSE", 0.001)


def on(path, fault, times=1000):
    """Misbehave for one path, a number of times."""
    return lambda request: request.path == path and request.server.requests.count(path) <= times and fault(request)


@pytest.mark.parametrize(
    ("name", "tag_file"), [*((name, False) for name in sites.NAMES), *((name, True) for name in sites.DOXYGEN)]
)
@pytest.mark.slow
def test_every_way_to_a_site_gives_the_same_bytes(name, tag_file, copy, serve, convert, tmp_path):
    folder = copy(name, tag_file)
    archive = shutil.make_archive(tmp_path / "docs", "zip", folder)
    local = convert(folder / "html")
    page = max((address for address in local.rows.values() if "#" in address), key=lambda address: address.count("/"))
    url = serve(tmp_path).url
    for source in (f"{url}{name}/html/", f"{url}{name}/html", f"{url}{name}/html/{page}", archive, f"{url}docs.zip"):
        assert convert(source).data == local.data, source


def test_requests_are_few_polite_and_inside_the_site(bare, serve, convert):
    server = serve(bare.parent)
    convert(f"{server.url}{bare.name}/html/")
    assert len(set(server.requests)) < 150
    assert len(server.requests) - len(set(server.requests)) < 25  # asked again at the end, to notice a deployment
    assert len(server.ports) <= 8
    assert all(headers["User-Agent"].startswith("inv-builder/") for headers in server.headers)
    outside = [path for path in server.requests if not path.startswith(f"/{bare.name}/html/")]
    assert all(path.startswith(f"/{bare.name}/") and "tag" in path for path in outside)


def test_a_linked_tag_file_is_found(copy, serve, convert):
    folder = copy("cpp-1.9.4-plain")
    (folder / "geo.tag").rename(folder / "html/unusual.tag")
    with (folder / "html/index.html").open("a") as page:
        page.write('<a href="unusual.tag">tags</a>')
    assert convert(serve(folder / "html").url).summary.indexes[0] == "Doxygen tag file unusual.tag"


@pytest.mark.parametrize("tag", ['http-equiv="Refresh" content="0; URL={}"', "content=0;url={} http-equiv=refresh"])
def test_a_stub_page_is_followed_only_on_its_host(tag, bare, expected, serve, convert):
    (bare / "latest").mkdir()
    server, other = serve(bare), serve(bare)
    (bare / "latest/index.html").write_text(f"<html><meta {tag.format('../html/')}></html>")
    assert convert(server.url + "latest/").data == expected
    (bare / "latest/index.html").write_text(f"<html><meta {tag.format(other.url + 'html/')}></html>")
    with pytest.raises(InvBuilderError):
        convert(server.url + "latest/")
    assert not other.requests


def test_redirects_are_followed(bare, expected, serve, convert):
    server = serve(bare, on("/latest/", lambda request: request.reply(302, Location="/html/")))
    assert convert(server.url + "latest/").data == expected


@pytest.mark.parametrize(
    "fault",
    [
        lambda request: request.reply(503),
        lambda request: request.reply(429, Retry_After="0"),
        lambda request: request.reply(200, b"var searchData=", length=1000),
        lambda request: request.connection.close() or True,
    ],
    ids=["503", "429", "cut body", "hang-up"],
)
@pytest.mark.slow
def test_a_passing_fault_is_retried(fault, bare, expected, serve, convert):
    server = serve(bare, on(NEEDED, fault, times=1))
    assert convert(server.url + "html/").data == expected
    assert server.requests.count(NEEDED) == 2


def test_retry_after_is_obeyed_within_a_bound(bare, expected, serve, convert, monkeypatch):
    monkeypatch.setattr(rate_limit, "LONGEST_PAUSE", 0.3)
    asked = []
    fault = on(
        NEEDED,
        lambda request: asked.append(time.monotonic()) or (len(asked) == 1 and request.reply(429, Retry_After="86400")),
    )
    assert convert(serve(bare, fault).url + "html/").data == expected
    assert asked[1] - asked[0] >= 0.3


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (lambda request: request.reply(503), "HTTP 503"),
        (lambda request: request.reply(429), "HTTP 429"),
        (lambda request: request.reply(403), "HTTP 403"),
        (lambda request: request.reply(200, b"var searchData=", length=1000), "cut short"),
        (lambda request: request.reply(200, request.file().read_bytes()[:-30]), "cut short"),
        (lambda request: request.reply(302, Location=NEEDED), "redirects"),
    ],
)
@pytest.mark.slow
def test_a_lasting_fault_fails_with_its_cause(fault, cause, bare, serve, convert):
    with pytest.raises(InvBuilderError, match=rf"all_3\.js: .*{cause}"):
        convert(serve(bare, on(NEEDED, fault)).url + "html/")


@pytest.mark.slow
def test_no_failed_fetch_ends_with_rows_missing(copy, serve, convert):
    folder = copy("c-1.9.4-plain", tag_file=False)
    server = serve(folder / "html")
    whole = convert(server.url).data
    for path in set(server.requests):
        server.intercept = on(path, lambda request: request.reply(500))
        try:
            outcome = convert(server.url).data
        except InvBuilderError as error:
            outcome = "HTTP 500" in str(error)
        assert outcome in (whole, True), path


def test_a_stalled_reply_times_out(bare, serve):
    server = serve(bare, on(NEEDED, lambda request: request.server.stopped.wait()))
    with Access(Network(timeout=0.5)) as access, pytest.raises(InvBuilderError, match="stopped answering"):
        convert_with([server.url + "html/"], Options(), access)


@pytest.mark.parametrize("name", ["cpp-1.9.4-plain", "cpp-1.9.1-lists", "ts-0.19.2-modules"])
@pytest.mark.parametrize("status", [403, 200])
@pytest.mark.slow
def test_a_missing_file_in_disguise(name, status, copy, serve, convert):
    root = copy(name, tag_file=False) / "html"
    body = (root / "index.html").read_bytes() if status == 200 else b"AccessDenied"
    server = serve(root, lambda request: not request.file().is_file() and request.reply(status, body))
    assert convert(server.url).data == convert(root).data


def test_the_number_of_requests_is_limited(bare, serve, convert, monkeypatch):
    monkeypatch.setattr(client, "MAX_FETCHES", 20)
    with pytest.raises(InvBuilderError, match="limit of 20 requests"):
        convert(serve(bare / "html").url)


def test_credentials_go_to_their_own_host_alone(bare, expected, serve, command, tmp_path):
    mirror = serve(bare)
    token = "Basic " + base64.b64encode(b"ann:p@ss").decode()

    def guard(request):
        if request.headers["Authorization"] != token:
            return request.reply(401)
        return request.path == NEEDED and request.reply(302, Location=mirror.url + NEEDED[1:])

    url = serve(bare, guard).url + "html/"
    result = command("build", "-v", url.replace("//", "//ann:p%40ss@"))
    assert (tmp_path / "objects.inv").read_bytes() == expected
    assert [headers["Authorization"] for headers in mirror.headers] == [None]
    refused = command("build", url.replace("//", "//ann:wrong@"))
    assert "HTTP 401" in refused.stderr
    assert "ann:" not in result.stderr + refused.stderr


def test_the_proxy_variables_are_obeyed(bare, expected, serve, convert, monkeypatch):
    proxy, origin = serve(bare), serve(bare)
    monkeypatch.setenv("HTTP_PROXY", proxy.url)
    assert convert(origin.url + "html/").data == expected
    assert not origin.requests


def test_certificates_are_verified(bare, expected, serve, convert, monkeypatch, tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    url = serve(bare / "html", tls=context).url
    with pytest.raises(InvBuilderError, match="could not be verified"):
        convert(url)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "ca.pem"))
    assert convert(url).data == expected
