"""Completion in an editor, through Esbonio's language server."""

import json
import subprocess
import sys
from contextlib import contextmanager

import pytest


@contextmanager
def language_server(folder, settings):
    """Yields a function that sends a message, and waits for the answer or for the notification that it names."""
    command = ["timeout", "120", sys.executable, "-m", "esbonio.server"]
    server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder)

    def write(message):
        body = json.dumps({"jsonrpc": "2.0"} | message).encode()
        server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        server.stdin.flush()

    def read():
        headers = list(iter(lambda: server.stdout.readline().strip(), b""))
        return json.loads(server.stdout.read(int(headers[0].partition(b":")[2])))

    def send(method, parameters, until=None):
        write({"method": method, "params": parameters} | ({"id": "ours"} if until == "answer" else {}))
        while until:
            message = read()
            if message.get("id") == "ours" or message.get("method") == until:
                return message.get("result")
            if "id" in message:
                write({"id": message["id"], "result": None})
        return None

    try:
        start = {"processId": None, "capabilities": {}, "rootUri": folder.as_uri(), "initializationOptions": settings}
        send("initialize", start | {"workspaceFolders": [{"uri": folder.as_uri(), "name": "docs"}]}, "answer")
        send("initialized", {})
        yield send
        send("shutdown", None, "answer")
        send("exit", None)
    finally:
        server.terminate()
        server.communicate()


@pytest.mark.slow
def test_esbonio_completes_an_entrys_names(project, site, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(project.folder / "_data"))
    lines = [":external+geo:cpp:class:`", ":geo:`"]
    project.configure(inv_builder_mapping={"geo": ("https://geo.example/", str(site("cpp-1.9.4-plain")))})
    project.write("index.rst", "\n".join(lines))
    uri = (project.folder / "index.rst").as_uri()
    sphinx = {"pythonCommand": [sys.executable], "buildCommand": ["sphinx-build", "-M", "html", ".", "_build"]}
    with language_server(project.folder, {"sphinx": sphinx}) as send:
        document = {"uri": uri, "languageId": "restructuredtext", "version": 1, "text": "\n".join(lines)}
        send("textDocument/didOpen", {"textDocument": document}, "sphinx/appCreated")
        places = [
            {"textDocument": {"uri": uri}, "position": {"line": n, "character": len(line)}}
            for n, line in enumerate(lines)
        ]
        classes, names = (
            {item["label"] for item in send("textDocument/completion", place, "answer")["items"]} for place in places
        )
    assert "geo::Circle" in classes
    assert {"geo::Circle", "geo::Circle::area", "guide"} <= names
    assert "geo::Circle::area" not in classes
    assert not [name for name in names if name.endswith((":bases", ":summary", ":parameters"))]
