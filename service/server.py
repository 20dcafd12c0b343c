"""The app under gunicorn: `python -m service.server`."""

import gc
import logging
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from lotwise.tables.read import warm_readers
from service.app import create_app
from service.resources import THREADS
from service.stack.roles import authority
from workers.logs import log_as_json
from workers.settings import Settings


class _Logger(Logger):  # type: ignore[misc]
    """Sends gunicorn's own warnings to the JSON log."""

    def setup(self, _config: Any) -> None:
        self.error_log.propagate = True
        self.error_log.setLevel(logging.WARNING)


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        super().__init__()

    def load_config(self) -> None:
        config = {
            "bind": authority(self._settings.host, self._settings.port),
            "workers": self._settings.api_processes,
            "worker_class": "gthread",
            "threads": THREADS,
            "preload_app": True,
            "timeout": 120,
            "graceful_timeout": 5,
            "keepalive": 30,
            "limit_request_line": 8190,
            "logger_class": _Logger,
            "control_socket_disable": True,
        }
        for name, value in config.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        app = create_app(self._settings)
        warm_readers()
        gc.freeze()
        return app


if __name__ == "__main__":
    log_as_json()
    Server(Settings.from_environment()).run()
