"""A plant's side of the integration: submit a lot, verify the webhook, then hold or release the lot.

    export LOTWISE_WEBHOOK_SECRET=$(lotwise webhook-secret)
    python examples/plant.py examples/lot.csv 127.0.0.1:9000

The second argument is where this script listens. Start the service with that host in LOTWISE_WEBHOOK_ALLOW.
LOTWISE_URL and LOTWISE_API_KEY say where the service is.
"""

import json
import os
import sys
import uuid
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import Any

import urllib3
from standardwebhooks import Webhook, WebhookVerificationError

URL = os.environ.get("LOTWISE_URL", "http://localhost:8000")
HEADERS = {"Authorization": f"Bearer {os.environ.get('LOTWISE_API_KEY', '')}"}
# Repeating a POST is safe, because of its Idempotency-Key. urllib3 honours Retry-After.
RETRIES = urllib3.Retry(10, backoff_factor=0.5, status_forcelist=[429, 503], allowed_methods=None)

ended_jobs: dict[str, Any] = {}  # by id, since a webhook may arrive more than once


def call(method: str, path: str, headers: dict[str, str] | None = None, **request: Any) -> Any:
    response = urllib3.request(method, URL + path, headers=HEADERS | (headers or {}), retries=RETRIES, **request)
    if response.status >= 400:
        sys.exit(response.json()["detail"])
    return response.json()


def submit(lot: Path, webhook: str) -> str:
    parts = {"file": (lot.name, lot.read_bytes()), "metadata": json.dumps({"lot": lot.stem}), "webhook": webhook}
    return str(call("POST", "/v1/analyses/subgroups", {"Idempotency-Key": str(uuid.uuid4())}, fields=parts)["id"])


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        try:
            event = Webhook(os.environ["LOTWISE_WEBHOOK_SECRET"]).verify(body, dict(self.headers))
        except WebhookVerificationError:
            self.send_error(401)
            return
        ended_jobs[event["data"]["id"]] = event["data"]
        self.send_response(204)
        self.end_headers()


def decide(job: Any) -> str:
    """Only a homogeneous lot is released. Anything else, a failed job too, is for an engineer."""
    lot = job["metadata"]["lot"]
    if job["status"] != "succeeded":
        return f"HOLD {lot}: the analysis {job['status']}."
    result = call("GET", job["urls"]["result"])
    decision = "RELEASE" if result["verdict"] == "homogeneous" else "HOLD"
    return f"{decision} {lot}: {result['summary']} Report: {URL}{job['urls']['report']}"


def main(lot: str, address: str) -> None:
    host, port = address.rsplit(":", 1)
    with HTTPServer((host, int(port)), Receiver) as server:
        job_id = submit(Path(lot), f"http://{address}/")
        while job_id not in ended_jobs:
            server.handle_request()
    print(decide(ended_jobs[job_id]))


if __name__ == "__main__":
    main(*sys.argv[1:])
