"""The `run` command."""

import contextlib
import json
import os
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

import click
from rich.console import Console
from rich.progress import Progress

from service.client.api import Client
from service.client.summary import print_summary
from service.stack.roles import free_port, is_ready, local_url, started
from workers.settings import Settings

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("kind")
@click.argument("arguments", metavar="FILE... [--OPTION VALUE]...", nargs=-1, required=True, type=click.UNPROCESSED)
@click.option("--url", envvar="LOTWISE_URL", help="A running service. Without it, a temporary one is started.")
@click.option("--key", envvar="LOTWISE_API_KEY", help="The service's API key.")
@click.option("--options", default="{}", help="Options as a JSON object.")
@click.option("--limits-file", type=_FILE, help="A table of specification limits.")
@click.option("--model-file", type=_FILE, help="For `apply`: a model.json that --save wrote.")
@click.option("--save", type=click.Path(file_okay=False, path_type=Path), help="Write all outputs to this folder.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def run(
    kind: str,
    arguments: tuple[str, ...],
    url: str | None,
    key: str | None,
    options: str,
    limits_file: Path | None,
    model_file: Path | None,
    save: Path | None,
    as_json: bool,
) -> None:
    """Run an analysis on files. Any option of the API works as a flag:

    lotwise run subgroups lot.csv --label result --positive fail --save out
    """
    paths, query = _split(arguments)
    parts = [("file", path) for path in paths] + [("limits", path) for path in [limits_file] if path]
    if model_file:
        parts.append(("model", model_file))
    with _service(url, key) as client:
        job = _follow(client, client.submit(quote(kind, safe=""), parts, urlencode(query), options))
        if save:
            _save(client, job, save)
        if as_json:
            click.echo(json.dumps(job["result"], indent=2, ensure_ascii=False))
        else:
            print_summary(job["result"], _first_pages(client, job))


def _split(arguments: tuple[str, ...]) -> tuple[list[Path], list[tuple[str, str]]]:
    """The files, and the flags as query parameters. A flag without a value is true."""
    paths, query, rest = [], [], list(arguments)
    while rest:
        if not (word := rest.pop(0)).startswith("--"):
            paths.append(Path(os.fsdecode(_FILE.convert(word, None, None))))
            continue
        name, equals, value = word[2:].partition("=")
        if not equals:
            value = rest.pop(0) if rest and not rest[0].startswith("--") else "true"
        query.append((name.replace("-", "_"), value))
    if not paths:
        raise click.UsageError("Name at least one file, before the options.")
    return paths, query


@contextlib.contextmanager
def _service(url: str | None, key: str | None) -> Iterator[Client]:
    if url:
        yield Client(url, key)
        return
    with tempfile.TemporaryDirectory(prefix="lotwise-") as folder, Path(folder, "log").open("wb") as log:
        private: Any = {"host": "127.0.0.1", "port": free_port(), "data_dir": folder, "redis_url": None, "api_keys": ""}
        settings = replace(Settings.from_environment(), api_processes=1, **private)
        with started(settings, ["worker", "api"], log) as stack:
            try:
                with Console(stderr=True).status("Starting Lotwise. The first start compiles for a minute or two."):
                    stack.wait_until(lambda: is_ready(settings))
            except click.ClickException:
                click.echo(Path(log.name).read_text(), err=True)
                raise
            yield Client(local_url(settings), None)


def _follow(client: Client, job: Any) -> Any:
    console = Console(stderr=True)
    try:
        with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
            bar = progress.add_task(job["status"], total=1)
            while not job["completed_at"]:
                progress.update(bar, description=job["status"], completed=job["progress"])
                job = client.poll(job)
    except KeyboardInterrupt:
        client.fetch("POST", f"{job['urls']['self']}/cancel")
        raise
    if job["status"] != "succeeded":
        raise click.ClickException(job["error"]["detail"] if job["error"] else "The job was canceled.")
    return job


def _lists(job: Any) -> list[str]:
    return [
        name for name in job["urls"] if name not in ("self", "result", "report", "record", "model") and "." not in name
    ]


def _first_pages(client: Client, job: Any) -> dict[str, Any]:
    """The start of each list, for a result that has no table of its own to show."""
    if any(isinstance(value, list) and value and name != "notes" for name, value in job["result"].items()):
        return {}
    pages = {name: json.loads(client.fetch("GET", f"{job['urls'][name]}?page_size=10")) for name in _lists(job)}
    return {f"{name} ({len(page['items'])} of {page['total']:,})": page["items"] for name, page in pages.items()}


def _save(client: Client, job: Any, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    endings = {"result": ".json", "record": ".json", "model": ".json", "report": ".html"}
    endings |= dict.fromkeys(_lists(job), ".csv")
    for name in job["urls"].keys() - {"self"}:
        content = client.fetch("GET", job["urls"][name], {"Accept": "text/csv, */*;q=0.5"})
        (folder / Path(name + endings.get(name, "")).name).write_bytes(content)
