"""Killed runs, failed downloads and full disks. Servers are on loopback only."""

import os
import re
import resource
import signal
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from workflow.tiny_study import ACCURACY, Run

DOWNLOAD = "resources/downloads/shop.tsv"
FIRST_FILES = [
    DOWNLOAD,
    "results/tiny/work/samples/shop.parquet",
    "results/tiny/work/tagged/shop/lexicon.parquet",
    "results/tiny/compressors/shop/parsec/30/fold0.json",
    "results/tiny/work/compressed/shop/parsec.parquet",
    "results/tiny/work/verdicts/shop/keywords.parquet",
    ACCURACY,
]


@contextmanager
def killed_afterwards(study, *arguments):
    """Yields a function that waits until the run has made a file."""
    with study.path.joinpath("run.log").open("w") as log:
        process = study.start(*arguments, cores=1, start_new_session=True, stdout=log)

    def wait_for(pattern):
        while not any(study.path.glob(pattern)):
            assert process.poll() is None, study.read("run.log")
            time.sleep(0.002)
        return process

    try:
        yield wait_for
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def test_killing_each_stage_in_turn_on_one_core_changes_no_table(unstarted, finished):
    (unstarted.path / "results/tiny/tables").mkdir(parents=True)
    unstarted.write("results/tiny/tables/.0123456789ab.partial", "half a table")
    done, logs = set(), []
    for path in FIRST_FILES:
        with killed_afterwards(unstarted, ACCURACY) as wait_for:
            wait_for(path)
        logs.append(unstarted.read("run.log"))
    logs.append(unstarted.run(ACCURACY, cores=1).output)

    for log in logs:
        started = re.findall(r"^    output: (.*)\n(?:    .*\n)*?    jobid: (\d+)", log, re.M)
        assert not done & {outputs for outputs, _ in started}
        done |= {outputs for outputs, job in started if f"Finished jobid: {job} " in log}
    assert len(done) > 12
    assert sum(Run(0, log).jobs.total() for log in logs) > len(done)
    # The tables include each compressor's hash.
    assert unstarted.tables() == finished.tables()


def test_a_run_keeps_its_lock_while_any_of_its_jobs_lives(study):
    waiting = "open('waiting', 'w').close(); import signal; signal.pause()"
    study.write("mes juges/keyword_lists.py", waiting)
    with killed_afterwards(study, ACCURACY) as wait_for:
        snakemake = wait_for("waiting")
        snakemake.kill()
        snakemake.wait()
        second = study.attempt(ACCURACY, "--until", "tag", "--forcerun", "tag")
    assert second.code != 0
    assert "cannot be locked" in second.output


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/broken":
            return self.send_error(503)
        content = b"<html>Sign in</html>" if self.path == "/wrong" else self.server.content
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[:99] if self.path in ("/cut", "/stalled") else content)
        return self.server.finished.wait() if self.path == "/stalled" else None

    def log_message(self, *_):
        pass


@pytest.fixture
def server(unstarted):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.content = unstarted.read("le miroir/shop.tsv").encode()
        server.finished, server.url = threading.Event(), f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.finished.set()
        server.shutdown()


def assert_fails_cleanly(study, target, causes, **options):
    run = study.attempt(target, **options)
    assert run.code != 0
    assert "Traceback" not in run.output
    message = next(line for line in run.output.splitlines() if line.startswith("Error: "))
    for cause in causes:
        assert cause in message
    assert not list((study.path / target).parent.glob("*"))


def test_bad_downloads_leave_nothing_and_a_good_one_follows(unstarted, server):
    faults = {"broken": "HTTP 503", "wrong": "SHA-256 is", "cut": "cut short", "stalled": "silent"}
    unstarted.configure(mirror=None, download={"timeout": 1, "retries": 0})
    unstarted.write_source(server.content, " ".join(f"{server.url}/{path}" for path in faults))
    assert_fails_cleanly(unstarted, DOWNLOAD, ["shop.tsv", *faults.values()])
    unstarted.write_source(server.content, f"{server.url}/good")
    unstarted.run(DOWNLOAD)
    assert unstarted.read(DOWNLOAD).encode() == server.content


def test_a_corrupt_mirror_file(unstarted):
    unstarted.write("le miroir/shop.tsv", unstarted.read("le miroir/shop.tsv")[:-1])
    assert_fails_cleanly(unstarted, DOWNLOAD, ["le miroir", "replace or delete it"])


def test_no_room_for_a_file(unstarted):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    content = 20 * unstarted.read("le miroir/shop.tsv")
    unstarted.write("le miroir/shop.tsv", content)
    unstarted.write_source(content.encode())
    assert_fails_cleanly(unstarted, DOWNLOAD, ["can't be written"], preexec_fn=limit_file_size)


def test_a_mistake_is_one_line_before_any_job(unstarted):
    for mistake, cause in [({"bandz": [30]}, "bandz"), ({"methods": ["parsek"]}, "parsek")]:
        unstarted.configure(**mistake)
        run = unstarted.attempt()
        (message,) = (line for line in run.output.splitlines() if "profile" not in line)
        assert run.code != 0
        assert message.startswith("Can't start: ")
        assert cause in message
        assert not (unstarted.path / "results").exists()
