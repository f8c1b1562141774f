import base64
import ssl
import subprocess
import sys

import pytest
import trustme

from inv_builder import cache_file
from tests.tools import sites, sweep
from tests.tools.handmade import foreign_inventory

CIRCLE = "classgeo_1_1Circle.html"
TEXT = ":cpp:class:`Circle`"


def was_converted(result):
    return " rows from " in result.status


def cache_files(project):
    return list(project.folder.rglob("*.cache"))


@pytest.fixture
def folder(copy):
    return copy("cpp-1.9.4-plain")


def test_a_url_is_enough(project, folder, serve):
    url = serve(folder).url + "html/"
    result = project(TEXT, inv_builder_mapping={"geo": url + "namespacegeo.html#details"})
    assert (result.links, result.warnings) == ([url + CIRCLE], "")


def test_an_unchanged_source_is_not_converted_again(project, folder):
    assert was_converted(project(TEXT, inv_builder_mapping={"geo": ("https://geo.example/", str(folder / "html"))}))
    (folder / "geo.tag").touch()
    assert not was_converted(project.build())
    (folder / "geo.tag").unlink()
    assert was_converted(project.build())


def test_files_of_one_name_are_not_confused(project, site):
    entries = {}
    for name in ("c", "cpp"):
        project.write(f"{name}/api.tag", (site(f"{name}-1.9.4-plain") / "geo.tag").read_text(encoding="utf-8"))
        entries[name] = (f"https://{name}.example/", f"{name}/api.tag")
    project(":cpp:class:`Circle` :c:struct:`stat`", inv_builder_mapping=entries)
    assert project.build(freshenv=True).links == [f"https://cpp.example/{CIRCLE}", "https://c.example/structstat.html"]


@pytest.mark.parametrize("etags", [True, False])
@pytest.mark.slow
def test_a_remote_source_is_revalidated_after_the_limit(etags, project, folder, serve):
    server = serve(folder, etags=etags)
    entries = {"geo": ("https://geo.example/", server.url + "geo.tag")}
    project(TEXT, inv_builder_mapping=entries)
    server.requests.clear()
    project.build()
    assert server.requests == []
    project.configure(inv_builder_mapping=entries, intersphinx_cache_limit=-1)
    project.build()
    assert server.requests == []
    project.configure(inv_builder_mapping=entries, intersphinx_cache_limit=0)
    assert not was_converted(project.build())
    assert server.statuses[-1] == (304 if etags else 200)
    (folder / "geo.tag").write_bytes((folder / "geo.tag").read_bytes().replace(CIRCLE.encode(), b"moved.html"))
    assert project.build().links == ["https://geo.example/moved.html"]


@pytest.mark.slow
def test_an_outage_with_a_cache_is_a_notice(project, folder, serve):
    server = serve(folder / "html")
    project(TEXT, inv_builder_mapping={"geo": server.url}, intersphinx_cache_limit=0, inv_builder_cache_dir="kept")
    assert [path.parent.name for path in cache_files(project)] == ["kept"]
    server.intercept = lambda request: request.reply(503)
    result = project.build("dirhtml")
    assert (result.links, result.warnings) == ([server.url + CIRCLE], "")
    assert "using the cached inventory" in result.status


@pytest.mark.slow
def test_an_outage_without_a_cache_is_one_warning(project, folder, serve):
    entries = {"geo": serve(folder, lambda request: request.reply(503)).url}
    text = ":geo:`Circle` :external+geo:cpp:class:`Circle`"
    (warning,) = project(text, inv_builder_mapping=entries).warnings.splitlines()
    assert "HTTP 503" in warning
    assert project(text, inv_builder_mapping=entries, suppress_warnings=["inv_builder.source"]).warnings == ""


def test_a_damaged_cache_or_another_versions_is_rebuilt(project, mapping, monkeypatch):
    project(TEXT, inv_builder_mapping={"geo": mapping["geo"]})
    (path,) = cache_files(project)
    for damaged in (b"", path.read_bytes()[:-9], path.read_bytes().replace(b"[", b"{", 1)):
        path.write_bytes(damaged)
        result = project.build()
        assert (was_converted(result), result.warnings) == (True, "")
    monkeypatch.setattr(cache_file, "digest_of_code", lambda package: b"another version")
    assert was_converted(project.build())


def test_a_sources_warning_is_repeated_from_the_cache(project, folder):
    project.write("cut.tag", (folder / "geo.tag").read_text(encoding="utf-8")[:-500])
    project(TEXT, inv_builder_mapping={"geo": ("https://geo.example/", "cut.tag")})
    assert "cut short" in project.build().warnings


@pytest.mark.slow
def test_builds_at_once_share_a_cache(project, mapping):
    project.configure(inv_builder_mapping=mapping, inv_builder_cache_dir="kept")
    project.write("index.rst", TEXT)
    calls = [[sys.executable, "-m", "sphinx", "-qW", ".", f"_build/{number}"] for number in range(3)]
    builds = [subprocess.Popen(call, cwd=project.folder) for call in calls]
    assert [build.wait() for build in builds] == [0, 0, 0]
    assert not was_converted(project.build())


def test_credentials_reach_no_file_and_no_message(project, folder, serve):
    token = "Basic " + base64.b64encode(b"ann:secret").decode()
    server = serve(folder / "html", lambda request: request.headers["Authorization"] != token and request.reply(401))
    result = project(
        TEXT, inv_builder_mapping={"geo": server.url.replace("//", "//ann:secret@")}, intersphinx_cache_limit=0
    )
    again = project.build()
    assert result.links == [server.url + CIRCLE]
    assert 401 not in server.statuses
    assert "secret" not in result.status + again.status
    assert not [path for path in result.output.rglob("*") if path.is_file() and b"secret" in path.read_bytes()]


@pytest.mark.filterwarnings("ignore::urllib3.exceptions.InsecureRequestWarning")
def test_sphinxs_network_settings_apply(project, folder, serve, tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    server = serve(folder, tls=context)
    settings = {"inv_builder_mapping": {"geo": server.url + "geo.tag"}, "intersphinx_cache_limit": 0}
    assert "could not be verified" in project(TEXT, **settings).warnings
    assert project(TEXT, tls_cacerts=str(tmp_path / "ca.pem"), user_agent="Manual/1", **settings).links
    assert server.headers[-1]["User-Agent"] == "Manual/1"
    server.intercept = lambda request: request.server.stopped.wait()
    assert "stopped answering" in project(TEXT, tls_verify=False, intersphinx_timeout=0.3, **settings).status


def test_an_edit_that_keeps_a_files_size_is_seen(project, folder):
    project(TEXT, inv_builder_mapping={"geo": ("https://geo.example/", str(folder / "geo.tag"))})
    moved = CIRCLE.replace("Circle", "Circus")
    (folder / "geo.tag").write_bytes((folder / "geo.tag").read_bytes().replace(CIRCLE.encode(), moved.encode()))
    assert project.build().links == [f"https://geo.example/{moved}"]


def test_other_options_get_another_cache_file(project, folder):
    entry = {"url": "https://geo.example/", "source": str(folder / "geo.tag")}
    project(TEXT, inv_builder_mapping={"geo": entry})
    result = project(":py:class:`pygeo.Circle`", inv_builder_mapping={"geo": entry | {"python": {"geo": "pygeo"}}})
    assert result.links == [f"https://geo.example/{CIRCLE}"]


@pytest.fixture
def builds(tmp_path):
    """Two builds with one front page, in first/html and second/html."""
    sweep.two_builds("cpp-1.9.4-plain", tmp_path / "site")
    return tmp_path / "site"


@pytest.mark.parametrize("etags", [False, True])
@pytest.mark.slow
def test_a_redirect_that_moves_on_refreshes_the_cache(etags, project, builds, serve):
    target = ["/first/html/"]
    server = serve(
        builds, lambda request: request.path == "/latest/" and request.reply(302, Location=target[0]), etags=etags
    )
    settings = {"inv_builder_mapping": {"geo": server.url + "latest/"}, "intersphinx_cache_limit": 0}
    assert "/first/" in project(":cpp:class:`Badge`", **settings).links[0]
    target[0] = "/second/html/"
    assert "/second/" in project.build().links[0]


@pytest.mark.slow
def test_a_check_of_an_unchanged_site_downloads_nothing(project, builds, serve):
    server = serve(builds / "first/html", etags=True)
    project(":cpp:func:`Badge::clip`", inv_builder_mapping={"geo": server.url}, intersphinx_cache_limit=0)
    server.statuses.clear()
    project.build()
    assert set(server.statuses) == {304, 404}
    server.root = builds / "second/html"
    assert project.build().links


@pytest.mark.slow
def test_a_site_that_is_published_anew_has_its_pages_checked(project, builds, serve):
    def dated(request):
        file = request.file()
        return file.is_file() and request.reply(200, file.read_bytes(), Last_Modified=str(file.stat().st_mtime_ns))

    root = builds / "first/html"
    project(":ref:`flue`", inv_builder_mapping={"geo": serve(root, dated).url}, intersphinx_cache_limit=0)
    sites.rewrite([root / "guide.html"], '<div class="contents">', r'\g<0><a class="anchor" id="flue"></a>')
    (root / "index.html").touch()
    assert project.build().links


def test_a_robot_check_is_never_cached(project, builds, serve):
    server = serve(builds / "first/html", lambda request: "Badge" in request.path and request.reply(200, sweep.LOGIN))
    assert (
        "the server sent a page titled"
        in project(":cpp:func:`Badge::pin`", inv_builder_mapping={"geo": server.url}).warnings
    )
    server.intercept = None
    assert project.build(freshenv=True).links


def test_a_read_only_cache_that_is_due_is_used_with_a_notice(project, builds, serve, monkeypatch):
    mapping = {"geo": serve(builds / "first/html").url}
    project(":cpp:class:`Badge`", inv_builder_mapping=mapping, intersphinx_cache_limit=0)

    def refuse(*arguments):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr("inv_builder.output._swap_in", refuse)  # permissions do not stop root
    result = project.build()
    assert (len(result.links), result.warnings) == (1, "")
    assert "cannot be brought up to date" in result.status


def test_a_malformed_login_reaches_no_file_and_no_message(project, builds, serve):
    url = serve(builds).url.replace("//", "//me:ab/SECRET@")
    result = project(":cpp:class:`Badge`", inv_builder_mapping={"geo": url})
    assert "Percent-encode" in result.warnings
    stored = b"".join(file.read_bytes() for file in result.output.rglob("*") if file.is_file())
    assert "SECRET" not in result.warnings + result.status + stored.decode("latin-1")


def test_a_sites_escapes_do_not_reach_the_terminal(project, saved):
    stored = saved(foreign_inventory("Lid cpp:class 1 a\x9b.html -", "Lid cpp:union 1 b.html -"))
    warnings = project(":any:`Lid`", inv_builder_mapping={"api": ("/\x1b[31m/", str(stored))}).warnings
    assert "/?[31m/a%C2%9B.html" in warnings


def test_tls_verify_off_is_quiet(project, builds, serve):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    mapping = {"geo": serve(builds / "first/html", tls=context).url}
    result = project(":cpp:class:`Badge`", inv_builder_mapping=mapping, tls_verify=False)  # a warning would raise
    assert (len(result.links), result.warnings) == (1, "")


def test_a_renamed_anchor_is_noticed_where_etags_are_hashes(project, copy, serve):
    root = copy("kiln-1.9.4-plain", tag_file=False) / "html"
    sites.rewrite([root / "classkiln_1_1Oven.html"], '(?=<div class="textblock">)', '<a class="anchor" id="old"></a>')
    entries = {"kiln": serve(root, etags=True).url}
    assert project(":ref:`Old <old>`", inv_builder_mapping=entries, intersphinx_cache_limit=0).links
    sites.rewrite([root / "classkiln_1_1Oven.html"], 'id="old"', 'id="new"')
    assert "undefined label: 'old'" in project.build().warnings


def test_new_validators_for_the_same_bytes_are_kept(project, folder, serve):
    deployment = ["1"]

    def with_etag(request):
        etag = f'"{deployment[0]}"'
        if request.headers["If-None-Match"] == etag:
            return request.reply(304)
        return request.file().is_file() and request.reply(200, request.file().read_bytes(), ETag=etag)

    server = serve(folder / "html", with_etag)
    project(TEXT, inv_builder_mapping={"geo": server.url}, intersphinx_cache_limit=0)
    deployment[0] = "2"
    assert not was_converted(project.build())
    server.statuses.clear()
    project.build()
    assert set(server.statuses) == {304, 404}


def test_a_site_that_is_gone_is_a_warning(project, folder, serve):
    server = serve(folder / "html")
    project(TEXT, inv_builder_mapping={"geo": server.url}, intersphinx_cache_limit=0)
    server.intercept = lambda request: request.reply(404)
    result = project.build()
    assert (result.links, "the cached links may be dead" in result.warnings) == ([server.url + CIRCLE], True)


@pytest.mark.parametrize("status", [401, 403])
def test_a_site_that_wants_a_login_is_not_gone(status, project, folder, serve):
    server = serve(folder / "html")
    project(TEXT, inv_builder_mapping={"geo": server.url}, intersphinx_cache_limit=0)
    # The missing class list shows that something has changed, so the site is read anew.
    server.intercept = lambda request: request.reply(404 if "annotated" in request.path else status)
    result = project.build()
    assert (result.links, result.warnings) == ([server.url + CIRCLE], "")
    assert "using the cached inventory" in result.status


def test_sources_that_differ_only_in_a_query_are_kept_apart_and_not_stored(project, site, serve):
    def by_key(request):
        sample = "c" if "=SECRET1" in request.requestline else "cpp"
        return request.reply(200, (site(f"{sample}-1.9.4-plain") / "geo.tag").read_bytes())

    url = serve(project.folder, by_key).url
    entries = {name: (f"https://{name}.example/", f"{url}doc.tag?build=SECRET{name[-1]}") for name in ("a1", "b2")}
    result = project(":c:struct:`stat` " + TEXT, inv_builder_mapping=entries)
    assert result.links == ["https://a1.example/structstat.html", f"https://b2.example/{CIRCLE}"]
    assert not [path for path in result.output.rglob("*") if path.is_file() and b"SECRET" in path.read_bytes()]


def test_a_query_is_no_part_of_a_links_start(project, folder):
    entries = {"geo": ("https://geo.example/html/?token=x", str(folder / "geo.tag"))}
    assert project(TEXT, inv_builder_mapping=entries).links == [f"https://geo.example/html/{CIRCLE}"]
