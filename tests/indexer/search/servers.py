"""The real search server that tests use, and a proxy that disguises it or injects faults."""

import json
import os
import re
import socket
import ssl
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
import urllib3

VENDOR_TYPE = re.compile(r"application/vnd\.elasticsearch\+([\w-]+); ?compatible-with=\d+")
# By default urllib3 repeats a request after 3 seconds, and an index cannot be created twice.
PATIENT = {"timeout": 120, "retries": False}


def cluster_url():
    url = os.environ.get("BAIKELINK_TEST_SEARCH_URL")
    return url or pytest.skip("BAIKELINK_TEST_SEARCH_URL names no search server")


def closed_url():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return f"http://127.0.0.1:{listener.getsockname()[1]}"


def ask(method, path):
    return urllib3.request(method, cluster_url() + path, **PATIENT).json()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def answer(self):
        proxy = self.server
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        request = SimpleNamespace(
            method=self.command, path=self.path, headers=self.headers, body=body
        )
        proxy.requests.append(request)
        status, reply = proxy.intercept(request) or forward(request)
        data = json.dumps(reply).encode()
        # A client that timed out has hung up.
        with suppress(OSError):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(data)))
            if proxy.product == "elasticsearch":
                self.send_header("X-Elastic-Product", "Elasticsearch")
            self.end_headers()
            self.wfile.write(data)

    do_GET = do_PUT = do_POST = do_DELETE = answer

    def log_message(self, *_):
        pass


def forward(request):
    """Passes a request to OpenSearch, which does not know Elasticsearch's media types."""
    media = VENDOR_TYPE.sub(r"application/\1", request.headers.get("content-type", ""))
    reply = urllib3.request(
        request.method,
        cluster_url() + request.path,
        body=request.body,
        headers={"content-type": media or "application/json"},
        **PATIENT,
    )
    return reply.status, reply.json()


@contextmanager
def proxy(product, certificate=None):
    """Set `intercept` to a function that gives (status, reply), or None to pass a request on."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        server.url = f"http{'s' if certificate else ''}://127.0.0.1:{server.server_port}"
        server.product, server.requests, server.intercept = product, [], lambda _request: None
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
