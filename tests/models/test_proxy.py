"""Downloads through a SOCKS5 proxy on loopback, which is the only way to the model host's name."""

import hashlib
import os
import pickle
import select
import socket
import subprocess
import sys
import threading
from dataclasses import replace
from socketserver import StreamRequestHandler, ThreadingTCPServer

import pytest

from facilitator.models.manifest import Source
from tests.models.test_install import WEIGHTS, files_in, toy, zipped

NAME = "models.invalid"


class Socks(StreamRequestHandler):
    def handle(self):
        _, methods = self.rfile.read(2)
        self.rfile.read(methods)
        self.wfile.write(self.server.greeting)
        if header := self.rfile.read(5):
            self.server.asked.append(self.rfile.read(header[4] + 2)[:-2].decode())
            self.wfile.write(bytes([5, 0, 0, 1]) + bytes(6))
            self.relay()

    def relay(self):
        with socket.create_connection(self.server.target) as far:
            other = {self.request: far, far: self.request}
            while data := (ready := select.select(list(other), [], [])[0][0]).recv(1 << 16):
                other[ready].sendall(data)


@pytest.fixture
def proxy(host):
    with ThreadingTCPServer(("127.0.0.1", 0), Socks) as server:
        server.target, server.asked, server.greeting = host.server_address, [], bytes([5, 0])
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def fetch(model, proxy, scheme):
    """The last line of the error, if any."""
    env = {name: value for name, value in os.environ.items() if "proxy" not in name.lower() and "PIP_" not in name}
    env |= {"all_proxy": f"{scheme}://127.0.0.1:{proxy.server_address[1]}", "PIP_CONFIG_FILE": os.devnull}
    env |= {"PIP_INDEX_URL": f"http://{NAME}/simple", "PIP_TRUSTED_HOST": NAME, "PIP_NO_CACHE_DIR": "1"}
    code = "import pickle, sys; from facilitator.models.install import install; install(pickle.load(sys.stdin.buffer))"
    done = subprocess.run([sys.executable, "-c", code], input=pickle.dumps(model), env=env, capture_output=True)
    return done.stderr.decode().splitlines()[-1] if done.returncode else None


@pytest.fixture
def model(host):
    return toy(replace(host.offer("weights", WEIGHTS), url=f"http://{NAME}/weights"))


@pytest.mark.parametrize("scheme", ["socks5", "socks5h", "socks"])
def test_a_file_comes_through_the_proxy(model, proxy, folder, scheme):
    assert fetch(model, proxy, scheme) is None
    assert (files_in(folder), proxy.asked) == ({"toy/weights": WEIGHTS}, [NAME])


def test_so_does_a_wheel(host, proxy, folder):
    about = {"METADATA": "Metadata-Version: 2.1\nName: toy\nVersion: 1\n", "WHEEL": "Wheel-Version: 1.0\n"}
    wheel = zipped({"toy/weights": WEIGHTS} | {f"toy-1.dist-info/{name}": text for name, text in about.items()})
    host.offer(name := "toy-1-py3-none-any.whl", wheel)
    host.offer("simple/toy/", f'<!DOCTYPE html><a href="/{name}">{name}</a>'.encode())
    source = Source(name, len(wheel), hashlib.sha256(wheel).hexdigest(), requirement="toy==1")
    assert fetch(toy(source, recipe="unzip", inside="toy/weights"), proxy, "socks5h") is None
    assert (files_in(folder), set(proxy.asked)) == ({"toy/weights": WEIGHTS}, {NAME})


@pytest.mark.parametrize("scheme", ["socks4", "socks5"])
def test_a_proxy_of_another_kind_is_named_as_the_cause(model, proxy, folder, scheme):
    proxy.greeting = b"HTTP/1.1 400 Bad Request"
    assert "could not be fetched: the proxy cannot be used" in fetch(model, proxy, scheme)
