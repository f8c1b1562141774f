import base64
import gzip
import importlib.util
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import closing
from datetime import datetime

import pytest
import trustme

from inv_builder import InvBuilderError, inventory
from inv_builder.convert import convert as convert_with
from inv_builder.core.options import Options
from inv_builder.sources.access import Access
from inv_builder.sources.http import client, rate_limit, session
from inv_builder.sources.http.settings import Network
from inv_builder.sources.read_log import ReadLog
from tests.tools import sites
from tests.tools.server import Handler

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


@pytest.mark.parametrize("status", [429, 503])
def test_retry_after_is_obeyed_by_all_connections(status, bare, expected, serve, convert):
    asked = []

    def pause_once(request):
        asked.append(time.monotonic())
        return len(asked) == 1 and request.reply(status, Retry_After="1")

    assert convert(serve(bare, pause_once).url + "html/").data == expected
    assert asked[1] - asked[0] >= 1


def test_a_pause_beyond_the_hour_fails_at_once_and_is_quoted(bare, serve, convert):
    server = serve(bare, lambda request: request.reply(429, Retry_After="3601"))
    with pytest.raises(InvBuilderError, match='HTTP 429 with "Retry-After: 3601"'):
        convert(server.url + "html/")
    assert len(server.requests) == 1


def test_rate_and_user_agent(copy, serve, command):
    asked = []
    server = serve(copy("oven-1.9.4-plain") / "html", lambda request: asked.append(time.monotonic()))
    assert command("build", server.url, "--rate", "40", "--user-agent", "Ann's docs").returncode == 0
    assert asked[-1] - asked[0] >= (len(asked) - 10) / 40
    assert {headers["User-Agent"] for headers in server.headers} == {"Ann's docs"}


@pytest.mark.parametrize("option", [{"rate": 0}, {"rate": "4"}, {"rate": float("nan")}, {"user_agent": "a\nb"}])
def test_a_wrong_rate_or_user_agent_is_refused(option, bare, convert):
    with pytest.raises(InvBuilderError, match="; write "):
        convert(bare / "html", **option)


def test_a_body_that_stalls_once_is_fetched_again(bare, expected, serve):
    def stall(request):
        request.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 999\r\n\r\nvar")
        return request.server.stopped.wait(2) or True

    server = serve(bare, on(NEEDED, stall, times=1))
    with Access(Network(timeout=0.5)) as access:
        assert inventory.dump(convert_with([server.url + "html/"], Options(), access).inventory) == expected


def test_a_dropped_handshake_is_tried_again(bare, expected, serve, convert, tmp_path, monkeypatch):
    authority = trustme.CA()
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "authority.pem"))
    server = serve(bare, tls=context)
    dropped = []

    def drop_the_first():
        if not dropped:
            connection, _ = socket.socket.accept(server.socket)
            dropped.append(connection.recv(4096))
            connection.close()
        return server.socket.accept()

    server.get_request = drop_the_first
    assert (convert(server.url + "html/").data, len(dropped)) == (expected, 1)


def test_a_socks_proxy_without_its_library_is_named(bare, serve, convert, monkeypatch):
    if importlib.util.find_spec("socks"):
        pytest.skip("PySocks is installed")
    server = serve(bare)
    monkeypatch.setenv("all_proxy", server.url.replace("http", "socks5"))
    with pytest.raises(InvBuilderError, match="needs PySocks"):
        convert(server.url + "html/")


def test_an_encoding_that_was_not_asked_for_is_named(bare, serve, convert):
    server = serve(bare, lambda request: request.reply(200, b"\x1b\x03", Content_Encoding="lzma"))
    with pytest.raises(InvBuilderError, match="compressed as 'lzma', which was not asked for"):
        convert(server.url + "html/")


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (lambda request: request.reply(503), "HTTP 503"),
        (lambda request: request.reply(429), "HTTP 429"),
        (lambda request: request.reply(403), "HTTP 403"),
        (lambda request: request.reply(200, b"var searchData=", length=1000), "cut short"),
        (lambda request: request.reply(302, Location=NEEDED), "redirects"),
    ],
)
@pytest.mark.slow
def test_a_lasting_fault_fails_with_its_cause(fault, cause, bare, serve, convert):
    with pytest.raises(InvBuilderError, match=rf"all_3\.js: .*{cause}"):
        convert(serve(bare, on(NEEDED, fault)).url + "html/")


def test_an_index_that_the_host_has_only_in_part_gives_way_to_the_pages(bare, serve, convert):
    server = serve(bare, on(NEEDED, lambda request: request.reply(200, request.file().read_bytes()[:-30])))
    result = convert(server.url + "html/")
    assert "all_3.js: the text is cut short" in " ".join(result.summary.warnings)
    assert result.rows == convert(bare / "html").rows


def test_a_lasting_refusal_names_the_file_that_was_refused(bare, serve):
    server = serve(bare, on(NEEDED, lambda request: request.reply(429)))
    with closing(client.Client(Network(), ReadLog())) as http:
        for path in (NEEDED[1:], "html/index.html"):
            with pytest.raises(InvBuilderError, match=r"all_3\.js: .*HTTP 429"):
                http.get(server.url + path)
    assert set(server.requests) == {NEEDED}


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


@pytest.mark.parametrize(
    ("certificate", "cause"),
    [({"not_after": datetime(2001, 1, 1)}, "certificate has expired"), ({"host": "other.example"}, "for another host")],
)
def test_a_certificates_own_fault_is_named(certificate, cause, bare, serve, convert, monkeypatch, tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    host = certificate.get("host", "127.0.0.1")
    authority.issue_cert(host, not_after=certificate.get("not_after")).configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "ca.pem"))
    with pytest.raises(InvBuilderError, match=cause):
        convert(serve(bare / "html", tls=context).url)


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_a_proxy_that_wants_a_login_is_named(scheme, bare, serve, convert, monkeypatch):
    monkeypatch.setattr(Handler, "do_CONNECT", Handler.do_GET, raising=False)
    proxy = serve(bare, lambda request: request.reply(407))
    monkeypatch.setenv(f"{scheme}_proxy", proxy.url)
    with pytest.raises(InvBuilderError, match="the proxy wants a login"):
        convert(serve(bare).url.replace("http", scheme))
    assert len(proxy.requests) == 1  # asking again cannot help


@pytest.mark.parametrize("status", [408, 421])
def test_a_request_that_may_be_repeated_is(status, bare, expected, serve, convert):
    assert convert(serve(bare, on(NEEDED, lambda request: request.reply(status), 1)).url + "html/").data == expected


@pytest.mark.parametrize("status", [403, 429])
def test_a_robot_check_is_named_at_once(status, bare, serve, convert):
    server = serve(bare, lambda request: request.reply(status, cf_mitigated="challenge"))
    with pytest.raises(InvBuilderError, match=f"HTTP {status} with a robot check"):
        convert(server.url)
    assert len(server.requests) == 1


@pytest.mark.parametrize("encoding", ["aws-chunked", "none", "aws-chunked, gzip"])
def test_an_encoding_that_is_no_compression_is_ignored(encoding, bare, expected, serve, convert):
    def encoded(request):
        body = request.file().read_bytes()
        return request.reply(200, gzip.compress(body) if "gzip" in encoding else body, Content_Encoding=encoding)

    assert convert(serve(bare, on(NEEDED, encoded)).url + "html/").data == expected


@pytest.mark.parametrize("content", ["0; html/", "0; URL = html/", "0,url='html/'"])
def test_each_spelling_of_a_refresh_is_followed(content, bare, serve, convert):
    (bare / "start").mkdir()
    (bare / "start/index.html").write_text(
        f'<meta http-equiv="refresh" content="{content.replace("html", "../html")}">'
    )
    assert convert(serve(bare).url + "start/").summary.project == "Geo"


def test_the_command_says_at_once_that_it_waits(bare, serve):
    server = serve(bare, lambda request: request.reply(429, Retry_After="900"))
    call = [sys.executable, "-m", "inv_builder", "build", "--quiet", server.url]
    with subprocess.Popen(call, cwd=bare, stderr=subprocess.PIPE, text=True) as process:
        line = process.stderr.readline()
        process.kill()
    assert "asks for a pause, so inv-builder waits for 15 minutes" in line


@pytest.mark.parametrize(
    ("host", "headers", "rate", "interval"),
    [
        ("geo.readthedocs.io", {}, None, 1 / 3.5),
        ("docs.geo.example", {"X_RTD_Project": "geo"}, None, 1 / 3.5),
        ("geo.readthedocs.io", {}, 100, 1 / 100),
        ("docs.geo.example", {}, None, 0),
    ],
)
def test_read_the_docs_gets_its_rate_by_default(host, headers, rate, interval, bare, serve, monkeypatch):
    monkeypatch.setenv("http_proxy", serve(bare, lambda request: request.reply(200, **headers)).url)  # which answers
    with closing(client.Client(Network(rate=rate), ReadLog())) as http:
        http.get(http.adopt(f"http://{host}/"))
        assert http._rate_limit._interval == interval
