"""A real web server on loopback that can be told to misbehave."""

import hashlib
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        server = self.server
        self.path = unquote(urlsplit(self.path).path)  # a proxy is sent the whole URL
        server.requests.append(self.path)
        server.headers.append(self.headers)
        server.ports.add(self.client_address[1])
        time.sleep(server.delay)
        if not (server.intercept and server.intercept(self)):
            self.serve()

    do_HEAD = do_GET

    def file(self):
        path = self.server.root / self.path.lstrip("/")
        return path / "index.html" if self.path.endswith("/") else path

    def serve(self):
        path = self.file()
        if path.is_dir():
            return self.reply(301, Location=self.path + "/")
        if not path.is_file():
            return self.reply(404, b"<html>Not found</html>")
        body = path.read_bytes()
        if not self.server.etags:
            return self.reply(200, body)
        etag = f'"{hashlib.sha256(body).hexdigest()}"'
        return self.reply(304) if self.headers["If-None-Match"] == etag else self.reply(200, body, ETag=etag)

    def reply(self, status, body=b"", length=None, **headers):
        """A length beyond the body's makes it a cut reply."""
        self.server.statuses.append(status)
        self.send_response(status)
        for name, value in {"Content-Length": length or len(body), **headers}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)
        self.close_connection = length is not None
        return True

    def log_message(self, *arguments):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, root, intercept=None, delay=0, etags=False, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.root, self.intercept, self.delay, self.etags = Path(root), intercept, delay, etags
        self.requests, self.headers, self.statuses, self.ports = [], [], [], set()
        self.stopped = threading.Event()
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"http{'s' if tls else ''}://127.0.0.1:{self.server_port}/"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def handle_error(self, request, client_address):
        """Clients hang up on purpose."""

    def __exit__(self, *arguments):
        self.stopped.set()
        self.shutdown()
        self.server_close()
