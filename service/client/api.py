"""The few calls that the command makes."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import urllib3
from click import ClickException


class Client:
    def __init__(self, url: str, key: str | None) -> None:
        self.url = url.rstrip("/") if "://" in url else f"http://{url}"
        self._headers = {"Authorization": f"Bearer {key}"} if key else {}

    def fetch(self, method: str, path: str, headers: dict[str, str] | None = None, **request: Any) -> bytes:
        retries = urllib3.Retry(4, backoff_factor=0.3, raise_on_status=False)
        try:
            response = urllib3.request(
                method,
                self.url + path,
                headers=self._headers | (headers or {}),
                retries=retries,
                timeout=600,
                **request,
            )
        except urllib3.exceptions.HTTPError:
            raise ClickException(f"No Lotwise answers at {self.url}.") from None
        if response.status >= 400:
            is_problem = response.headers.get("Content-Type") == "application/problem+json"
            raise ClickException(response.json()["detail"] if is_problem else f"{self.url} says {response.status}.")
        return response.data

    def submit(self, kind: str, files: Sequence[tuple[str, Path]], query: str, options: str) -> Any:
        parts = [*((part, (path.name, path.read_bytes())) for part, path in files), ("options", options)]
        return json.loads(self.fetch("POST", f"/v1/analyses/{kind}?{query}", {"Prefer": "wait=1"}, fields=parts))

    def poll(self, job: Any) -> Any:
        return json.loads(self.fetch("GET", job["urls"]["self"], {"Prefer": "wait=1"}))
