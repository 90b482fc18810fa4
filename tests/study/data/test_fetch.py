"""Downloads are tested against a loopback server only."""

import gzip
import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from parsec_text.errors import InputError
from parsec_text.study.data.fetch import fetch

NAME = "reviews.json.gz"
CONTENT = gzip.compress(b"some reviews\n" * 50, mtime=0)
SHA256 = hashlib.sha256(CONTENT).hexdigest()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        if self.path == "/absent":
            return self.send_error(404)
        if self.path == "/broken" or (self.path == "/flaky" and len(self.server.requests) < 4):
            return self.send_error(503)
        body = {"/wrong": b"<html>Sign in</html>", "/empty": b""}.get(self.path, CONTENT)
        self.send_response(200)
        if self.path != "/cut-unsized":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:20] if self.path.startswith(("/cut", "/stalled")) else body)
        if self.path == "/stalled":
            self.server.finished.wait()
        return None

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.finished = [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.finished.set()
        server.shutdown()


@pytest.fixture
def destination(tmp_path):
    return tmp_path / "téléchargés here" / NAME


@pytest.fixture
def mirror(tmp_path):
    (tmp_path / NAME).write_bytes(CONTENT)
    return tmp_path


def test_the_mirror_comes_first(server, destination, mirror):
    assert fetch(destination, SHA256, (f"{server.url}/good",), mirror) == SHA256
    assert (destination.read_bytes(), server.requests) == (CONTENT, [])


def test_a_file_that_was_repacked_may_have_either_hash(destination, mirror):
    one, other = "a" * 64, "b" * 64
    assert fetch(destination, f"{one} {SHA256}", (), mirror) == SHA256
    with pytest.raises(InputError, match=f"not {one} or {other}"):
        fetch(destination, f"{one} {other}", (), mirror)


@pytest.mark.parametrize("known", [SHA256, ""])
def test_a_download_returns_its_hash(server, destination, known):
    assert (
        fetch(destination, known, (f"{server.url}/good",), destination.parent / "no mirror")
        == SHA256
    )
    assert destination.read_bytes() == CONTENT


def test_a_fault_is_retried_before_the_next_url(server, destination):
    urls = tuple(f"{server.url}/{path}" for path in ("absent", "flaky", "good"))
    assert fetch(destination, SHA256, urls, None, retries=1) == SHA256
    assert server.requests == ["/absent", "/absent", "/flaky", "/flaky"]


@pytest.mark.parametrize(
    ("path", "known", "cause"),
    [
        ("absent", SHA256, "404"),
        ("broken", SHA256, "503"),
        ("cut", "", "20 bytes read"),
        ("cut-unsized", SHA256, "its SHA-256 is"),
        ("cut-unsized", "", "not a whole gzip"),
        ("wrong", SHA256, "its SHA-256 is"),
        ("wrong", "", "not a whole gzip"),
        ("empty", "", "it is empty"),
        ("stalled", SHA256, "timed out"),
    ],
)
def test_a_bad_download_is_explained_and_leaves_nothing(server, destination, path, known, cause):
    url = f"{server.url}/{path}"
    timeout = 0.3 if path == "stalled" else 30
    with pytest.raises(InputError) as error:
        fetch(destination, known, (url,), None, timeout, retries=0)
    for part in (NAME, url, cause, "`mirror`", "config/demo.yaml"):
        assert part in str(error.value)
    assert not list(destination.parent.iterdir())


def test_a_corrupt_mirror_file(destination, mirror):
    (mirror / NAME).write_bytes(CONTENT[:-1])
    with pytest.raises(InputError, match=r"its SHA-256 is .* replace or delete it"):
        fetch(destination, SHA256, (), mirror)
    assert not list(destination.parent.iterdir())
