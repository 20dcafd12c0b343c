"""A real Redis or Valkey for this service alone, which keeps its data on disk."""

import asyncio
import contextlib
import fcntl
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import platformdirs
from click import ClickException

from service.stack.supervisor import Supervisor
from workers.settings import MEMORY_MB, Settings

URL_FILE = "redis.url"
_LOCK_SECONDS = 5  # a service that was just killed may still be closing its files


def server_program() -> str:
    """One on PATH, or else conda-forge's build of Valkey, which is fetched once."""
    if found := shutil.which("valkey-server") or shutil.which("redis-server"):
        return found
    prefix = platformdirs.user_cache_path("lotwise", ensure_exists=True) / "valkey"
    with prefix.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (prefix / "installed").exists():
            try:
                asyncio.run(_install_valkey(prefix))
            except Exception as error:
                advice = "Install valkey-server or redis-server, or set LOTWISE_REDIS_URL."
                raise ClickException(f"Valkey could not be fetched from conda-forge: {error}\n{advice}") from None
            (prefix / "installed").touch()
    return str(prefix / "bin" / "valkey-server")


async def _install_valkey(prefix: Path) -> None:
    import rattler

    packages = await rattler.solve(["conda-forge"], ["valkey-server"], virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(packages, prefix, show_progress=False)


def _take(lock: IO[str], folder: Path) -> None:
    deadline = time.monotonic() + _LOCK_SECONDS
    while time.monotonic() < deadline:
        with contextlib.suppress(BlockingIOError):
            return fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        time.sleep(0.1)
    raise ClickException(f"Another Lotwise uses {folder}. Stop it, or set LOTWISE_DATA_DIR.")


@contextlib.contextmanager
def embedded_redis(settings: Settings) -> Iterator[tuple[str, Supervisor]]:
    """Its URL and its supervisor. It listens only on a socket, in a folder that no other user can enter."""
    folder = Path(settings.data_dir).resolve()
    (folder / "redis").mkdir(mode=0o700, parents=True, exist_ok=True)
    # The socket is not in the data folder, whose path may be too long for one.
    with (folder / "lock").open("w") as lock, tempfile.TemporaryDirectory(prefix="lotwise-") as private:
        _take(lock, folder)
        config = {
            "port": 0,
            "unixsocket": f"{private}/redis.sock",
            "unixsocketperm": 600,
            "dir": folder / "redis",
            "appendonly": "yes",
            "appendfsync": "always",
            "save": "",
            "maxmemory": f"{settings.redis_memory_mb or MEMORY_MB // 4}mb",
            "maxmemory-policy": "noeviction",
            "rdbcompression": "no",  # the chunks are compressed already
            "auto-aof-rewrite-min-size": "512mb",
            "set-proc-title": "no",
            "loglevel": "warning",
            "logfile": folder / "redis.log",
        }
        command = [server_program(), *(str(part) for name, value in config.items() for part in (f"--{name}", value))]
        url = f"unix://{config['unixsocket']}"
        (folder / URL_FILE).write_text(url)
        with Supervisor() as supervisor:
            supervisor.start("redis", command, pass_fds=[lock.fileno()], stdout=subprocess.DEVNULL)
            yield url, supervisor
