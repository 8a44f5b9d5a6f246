"""A loopback web server over a mirror folder, which can be told to misbehave."""

import hashlib
import json
import threading
import time
from collections import defaultdict, namedtuple
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

Request = namedtuple("Request", "path headers status at")


def answer(status, body=b"", **headers):
    def send(handler):
        handler.send_response(status)
        for name, value in ({"Content_Length": len(body)} | headers).items():
            handler.send_header(name.replace("_", "-"), str(value))
        handler.end_headers()
        handler.wfile.write(body)

    return send


def hang(handler):
    handler.server.stopping.wait(30)


class Site(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = folder
        self.requests, self.posted = [], []
        self.faults = defaultdict(list)  # by the end of a path, the answers to give first
        self.stopping = threading.Event()

    def __str__(self):
        return f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self.shutdown()
        self.server_close()

    def asked_for(self, ending):
        return [request for request in self.requests if request.path.endswith(ending)]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.server.folder / self.path.lstrip("/")
        for ending, answers in self.server.faults.items():
            if self.path.endswith(ending) and answers:
                return answers.pop(0)(self)
        if not path.is_file():
            return answer(404)(self)
        tag = f'"{hashlib.sha256(path.read_bytes()).hexdigest()}"'
        if self.headers["If-None-Match"] == tag:
            return answer(304)(self)
        return answer(200, path.read_bytes(), ETag=tag)(self)

    def do_POST(self):
        self.server.posted.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        answer(200)(self)

    def log_request(self, code="-", size="-"):
        self.server.requests.append(Request(self.path, self.headers, code, time.monotonic()))
