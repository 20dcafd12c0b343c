"""Real Lotwise processes and webhook receivers on loopback, for tests and benchmarks."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
import redis
import requests

from service.stack.roles import free_port

ROOT = Path(__file__).parents[2]
CLEAN_LOT = (ROOT / "tests/inputs/clean.csv").read_bytes()
SECRET = "whsec_" + "c2VjcmV0" * 4
COMMAND = [sys.executable, "-m", "service"]
# Each row lacks one item, so every set of items is a concept: far too many to count in a test's time.
ENDLESS = {
    "data": {"transactions": [[item for item in range(60) if item != row] for row in range(60)]},
    "options": {"count_only": True},
}


def eventually(probe, seconds=60):
    """The first truthy answer of `probe`."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with contextlib.suppress(requests.ConnectionError, redis.ConnectionError):
            if answer := probe():
                return answer
        time.sleep(0.03)
    raise TimeoutError(f"{probe} stayed false")


def environment(**settings):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("LOTWISE_")}
    given = {f"LOTWISE_{name.upper()}": str(value) for name, value in settings.items()}
    return inherited | given | {"PYTHONPATH": str(ROOT)}


def is_alive(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Service:
    """One `lotwise` command, running inside a `with` block, and a client for it."""

    def __init__(self, folder, role="serve", key=None, **settings):
        self.folder, self.role, self.key = Path(folder), role, key
        self.settings = {"port": free_port(), "data_dir": self.folder / "data", **settings}
        self.url = f"http://127.0.0.1:{self.settings['port']}"
        self.log = self.folder / f"{role}-{self.settings['port']}.log"
        self._local = threading.local()

    def __enter__(self):
        with self.log.open("ab") as log:
            command, variables = [*COMMAND, self.role], environment(**self.settings)
            self.process = subprocess.Popen(command, env=variables, stdout=log, stderr=log)
        try:
            if self.role != "worker":
                self.wait_until_ready()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(30)

    def wait_until_ready(self):
        def is_ready():
            assert self.process.poll() is None, self.log.read_text()
            return self.get("/readyz" if self.role == "serve" else "/healthz").ok

        eventually(is_ready, 600)

    def processes(self, word=""):
        """The processes that this command started, and whose command line has the word."""
        found = []
        for child in psutil.Process(self.process.pid).children(recursive=True):
            with contextlib.suppress(psutil.NoSuchProcess):
                if is_alive(child) and word in " ".join(child.cmdline()):
                    found.append(child)
        return found

    def kill_all(self):
        victims = self.processes()
        self.process.kill()
        send(victims, signal.SIGKILL)
        self.process.wait()

    @property
    def redis_url(self):
        return self.settings.get("redis_url") or (self.settings["data_dir"] / "redis.url").read_text()

    def redis(self):
        return redis.Redis.from_url(self.redis_url, socket_timeout=10)

    def request(self, method, path, headers=None, **arguments):
        if not hasattr(self._local, "session"):
            self._local.session = requests.Session()
            self._local.session.trust_env = False
        headers = ({"Authorization": f"Bearer {self.key}"} if self.key else {}) | (headers or {})
        return self._local.session.request(method, self.url + path, headers=headers, timeout=300, **arguments)

    def get(self, path, **arguments):
        return self.request("GET", path, **arguments)

    def post(self, path, **arguments):
        return self.request("POST", path, **arguments)

    def submit(self, kind="subgroups", **arguments):
        """The accepted job. Without a body, it is for the sample lot."""
        body = {} if {"data", "json", "files"} & arguments.keys() else {"data": CLEAN_LOT}
        response = self.post(f"/v1/analyses/{kind}", **body, **arguments)
        assert response.status_code in (200, 202), response.text
        return response.json()

    def ended(self, job):
        def poll():
            latest = self.get(job["urls"]["self"], headers={"Prefer": "wait=5"}).json()
            return latest.get("completed_at") and latest

        return job if job["completed_at"] else eventually(poll, 300)

    def reaches(self, job, status):
        return eventually(lambda: self.get(job["urls"]["self"]).json().get("status") == status)

    def analyse(self, kind="subgroups", **arguments):
        job = self.ended(self.submit(kind, headers={"Prefer": "wait=60"}, **arguments))
        assert job["status"] == "succeeded", job["error"]
        return job

    def items(self, job, name):
        response = self.get(job["urls"][name], headers={"Accept": "application/x-ndjson"})
        return [json.loads(line) for line in response.content.splitlines()]

    def metric(self, name):
        lines = self.get("/metrics").text.splitlines()
        return sum(float(line.split()[-1]) for line in lines if line.startswith(name))


def send(processes, number):
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.send_signal(number)


@contextlib.contextmanager
def receiver(answer=lambda _count: 204):
    """A webhook receiver. `answer` gives the status for the nth request. `.calls` holds (headers, body)."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.calls.append((dict(self.headers), self.rfile.read(int(self.headers["Content-Length"]))))
            with contextlib.suppress(ConnectionError):
                self.send_response(answer(len(server.calls)))
                self.send_header("Location", "/elsewhere")
                self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.calls, server.url = [], f"http://127.0.0.1:{server.server_port}/hook"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
