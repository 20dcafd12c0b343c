"""The `lotwise` command. Each subcommand imports only what it needs, so that all start quickly."""

import contextlib
import socket
from dataclasses import replace
from pathlib import Path

import click
from redis import RedisError

from lotwise.errors import InputError
from service.client.command import run
from service.stack.embedded_redis import URL_FILE
from service.stack.roles import Role, is_ready, local_url, started
from workers.logs import log_as_json
from workers.settings import Settings, variable
from workers.store.connection import Store
from workers.store.slots import live_workers


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> None:
        try:
            super().invoke(context)
        except InputError as error:
            raise click.ClickException(f"{variable(error.field or '')}: {error}") from None


@click.group(cls=_Commands)
@click.version_option(package_name="lotwise")
def main() -> None:
    """Find explainable, homogeneous subgroups in test data. Settings are LOTWISE_* variables."""


main.add_command(run)


@main.command()
def serve() -> None:
    """Run the whole service: Redis, the API, a worker and its reaper."""
    settings = Settings.from_environment()
    log_as_json()
    with contextlib.suppress(KeyboardInterrupt), started(settings, ["worker", "api"]) as stack:
        stack.wait_until(lambda: is_ready(settings))
        url, key = local_url(settings), " -H 'Authorization: Bearer KEY'" if settings.key_names else ""
        click.echo(f"Lotwise is ready at {url} (API reference at {url}/docs). Try:\n")
        click.echo(f"  curl --data-binary @examples/lot.csv -H 'Prefer: wait=60'{key} {url}/v1/analyses/subgroups\n")
        stack.keep_running()


def _run_role(role: Role) -> None:
    settings = Settings.from_environment()
    if settings.redis_url is None:
        raise click.ClickException("Set LOTWISE_REDIS_URL, or use `lotwise serve`, which has its own Redis.")
    log_as_json()
    with contextlib.suppress(KeyboardInterrupt), started(settings, [role]) as stack:
        stack.keep_running()


@main.command()
def api() -> None:
    """Run only the API, on LOTWISE_REDIS_URL."""
    _run_role("api")


@main.command()
def worker() -> None:
    """Run only a worker and its reaper, on LOTWISE_REDIS_URL."""
    _run_role("worker")


@main.command()
def check_worker() -> None:
    """Fail unless a worker on this host is taking jobs. For a container's health check."""
    with contextlib.suppress(RedisError):
        if any(name.startswith(f"{socket.gethostname()}-") for name in live_workers(_running_store())):
            return
    raise click.ClickException("No worker on this host is taking jobs.")


@main.command("compile")
def compile_kernels() -> None:
    """Compile the kernels now, so that the first start is quick."""
    from workers import warmup

    log_as_json()
    warmup.compile_kernels()


@main.command()
def webhook_secret() -> None:
    """Print the secret that signs the running service's webhooks."""
    from workers.webhooks.delivery import signing_secret

    try:
        click.echo(signing_secret(_running_store()))
    except RedisError:
        raise click.ClickException("Redis does not answer. Is the service running, with these settings?") from None


def _running_store() -> Store:
    settings = Settings.from_environment()
    embedded = Path(settings.data_dir, URL_FILE)
    if not (settings.redis_url or embedded.exists()):
        raise click.ClickException("Set LOTWISE_DATA_DIR or LOTWISE_REDIS_URL, as for the running service.")
    return Store(replace(settings, redis_url=settings.redis_url or embedded.read_text()))
