"""The processes of each role, started together and watched."""

import contextlib
import ipaddress
import logging
import os
import secrets
import signal
import socket
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from typing import IO, Literal

import urllib3
from click import ClickException
from redis import AuthenticationError, RedisError

from service.stack.embedded_redis import embedded_redis
from service.stack.supervisor import Supervisor
from workers.settings import Settings, variable
from workers.store.connection import Store, UnfitStoreError

Role = Literal["api", "worker"]
_TICK_SECONDS = 0.05

log = logging.getLogger(__name__)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def authority(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def local_url(settings: Settings) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    return f"http://{authority(host, settings.port)}"


class Stack:
    def __init__(self) -> None:
        self.supervisors: list[Supervisor] = []

    def wait_until(self, is_met: Callable[[], bool]) -> None:
        """For start-up, when a child that dies would only die again."""
        while not is_met():
            for child in (child for supervisor in self.supervisors for child in supervisor.dead()):
                where = "redis.log in the data folder" if child.name == "redis" else "its log"
                raise ClickException(f"The {child.name} process ended at start-up; {where} says why.")
            time.sleep(_TICK_SECONDS)

    def keep_running(self) -> None:
        while True:
            for supervisor in self.supervisors:
                supervisor.restart_dead()
            time.sleep(_TICK_SECONDS)


def is_ready(settings: Settings) -> bool:
    try:
        return urllib3.request("GET", f"{local_url(settings)}/readyz", retries=False, timeout=1).status == 200
    except urllib3.exceptions.HTTPError:
        return False


def free_port(host: str = "127.0.0.1", port: int = 0) -> int:
    """The port, or any free one for 0. Raises OSError when it is taken."""
    with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
        return int(probe.getsockname()[1])


def _check_address(settings: Settings) -> None:
    if not is_loopback(settings.host) and not settings.key_names:
        raise ClickException(f"Set LOTWISE_API_KEYS to listen on {settings.host}: others could reach it.")
    try:
        free_port(settings.host, settings.port)
    except OSError as error:
        address = authority(settings.host, settings.port)
        raise ClickException(f"Cannot listen on {address}: {error.strerror}. Set LOTWISE_PORT.") from None


def _store_answers(store: Store, *, complain: bool) -> bool:
    try:
        store.check_fitness()
    except (UnfitStoreError, AuthenticationError) as error:
        raise ClickException(f"Cannot use this Redis: {error}") from None
    except RedisError as error:
        if complain:
            log.warning("waiting for Redis", extra={"facts": {"exception": type(error).__name__}})
            time.sleep(1)
        return False
    store.redis.close()
    return True


def _interrupt(*_: object) -> None:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)  # make passes a signal on, and a second one would cut the clean-up short
    raise KeyboardInterrupt


@contextlib.contextmanager
def started(settings: Settings, roles: Sequence[Role], logs: IO[bytes] | None = None) -> Iterator[Stack]:
    """Run the roles, on an embedded Redis unless the settings name another. A signal raises KeyboardInterrupt."""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, _interrupt)
    if "api" in roles:
        _check_address(settings)
    stack, is_external = Stack(), settings.redis_url is not None
    with contextlib.ExitStack() as running:
        if not is_external:
            url, redis = running.enter_context(embedded_redis(settings))
            settings = replace(settings, redis_url=url)
            stack.supervisors.append(redis)
        store = Store(settings)
        stack.wait_until(lambda: _store_answers(store, complain=is_external))
        stack.supervisors.append(supervisor := running.enter_context(Supervisor()))
        # A job's threads are ours to share out, so the numerical libraries get one each.
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
        environment |= {variable(name): str(value) for name, value in asdict(settings).items() if value is not None}
        name = f"{socket.gethostname()}-{secrets.token_hex(4)}"
        modules = {"api": [["service.server"]], "worker": [["workers.worker", name], ["workers.reaper", name]]}
        for module in (module for role in roles for module in modules[role]):
            command = [sys.executable, "-P", "-m", *module]
            supervisor.start(module[0].partition(".")[2], command, env=environment, stdout=logs, stderr=logs)
        yield stack
