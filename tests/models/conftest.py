"""A model host on loopback that can misbehave."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from facilitator.models.manifest import Source


class Host(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files = {}
        self.asked = []
        """The first byte of each request."""
        self.allowances = []
        """How many bytes each coming reply gets before its connection drops."""
        self.busy = []
        """The numbers of the requests, from 1, that are answered 503."""
        self.ranges = True
        self.open = threading.Event()
        self.open.set()
        self.url = f"http://127.0.0.1:{self.server_port}"

    def offer(self, name, content):
        self.files[f"/{name}"] = content
        return Source(name, len(content), hashlib.sha256(content).hexdigest(), url=f"{self.url}/{name}")

    def stop(self):
        self.open.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        host = self.server
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if host.ranges else 0
        host.asked.append(start)
        host.open.wait(30)
        if len(host.asked) in host.busy:
            return self.send_error(503)
        if self.path not in host.files:
            return self.send_error(404)
        body = host.files[self.path][start:]
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Content-Type", "text/html" if self.path.endswith("/") else "application/octet-stream")
        self.end_headers()
        self.wfile.write(body[: host.allowances.pop(0)] if host.allowances else body)
        return None

    def log_message(self, *_):
        pass


@pytest.fixture
def host(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("huggingface_hub.file_download.time", SimpleNamespace(sleep=lambda _: None))
    server = Host()
    server.pauses = []
    monkeypatch.setattr("facilitator.models.download.time", SimpleNamespace(sleep=server.pauses.append))
    monkeypatch.setattr("facilitator.models.download._reached", set())
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.stop()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty models folder."""
    monkeypatch.setenv("FACILITATOR_MODELS", str(tmp_path / "models"))
    return tmp_path / "models"
