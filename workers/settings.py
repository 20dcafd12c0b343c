"""Every setting of the service, with its default. `port` is read from `LOTWISE_PORT`, and so on."""

import dataclasses
import os
from collections.abc import Mapping
from dataclasses import dataclass

import msgspec
import psutil
from standardwebhooks import Webhook

from lotwise.errors import InputError
from lotwise.options import Options, option

MEGABYTE = 2**20
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
MEMORY_MB = psutil.virtual_memory().total // MEGABYTE


@dataclass(frozen=True, kw_only=True, repr=False)
class Settings(Options):
    host: str = option("127.0.0.1", "The address to listen on. Any but loopback needs API keys.")
    port: int = option(8000, "The port to listen on.", at_least=1, at_most=65535)
    data_dir: str = option(".lotwise", "Where the embedded Redis keeps its data.")
    redis_url: str | None = option(None, "A Redis or Valkey 7 or later, in place of the embedded one.")
    api_keys: str = option("", "Comma-separated `name:key` entries. Data belongs to the name.")
    webhook_secret: str | None = option(None, "Signs webhooks: `whsec_` and base64. Generated when unset.")
    webhook_allow: str = option("", "Comma-separated non-public hosts or networks that webhooks may reach.")
    concurrency: int = option(0, "Long jobs at once on a worker. 0 is one for each core, up to 8.", at_least=0)
    threads: int = option(0, "Threads for each job. 0 shares the cores among the running jobs.", at_least=0)
    api_processes: int = option(2, "gunicorn processes.", at_least=1)
    retention_days: float = option(30.0, "Days to keep ended jobs and unused datasets. 0 is for ever.", at_least=0)
    max_queued: int = option(10_000, "Queued jobs at which submissions get a 429.", at_least=1)
    max_upload_mb: int | None = option(None, "Lowers or raises the limit on bytes uploaded or unpacked.", at_least=1)
    max_cells: int | None = option(None, "Lowers or raises the limit on a table's cells.", at_least=1)
    max_columns: int | None = option(None, "Lowers or raises the limit on a table's columns.", at_least=1)
    job_memory_mb: int = option(0, "Memory at which a job fails. 0 is a third of the machine's.", at_least=0)
    redis_memory_mb: int = option(0, "The embedded Redis's limit. 0 is a quarter of the machine's.", at_least=0)
    lease_seconds: float = option(10.0, "Silence after which a worker's job is run again.", at_least=1)

    def __post_init__(self) -> None:
        super().__post_init__()
        entries = [entry.partition(":") for entry in _entries(self.api_keys)]
        if not all(name and key for name, _, key in entries) or len(self.key_names) < len(entries):
            raise InputError("api_keys must be `name:key` entries, each key used once", field="api_keys")
        if self.webhook_secret is not None:
            try:
                Webhook(self.webhook_secret)
            except Exception:
                raise InputError("webhook_secret must be `whsec_` and base64", field="webhook_secret") from None

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> "Settings":
        given = {}
        for field in dataclasses.fields(cls):
            if text := environment.get(variable(field.name)):
                try:
                    given[field.name] = msgspec.convert(text, field.type, strict=False)
                except msgspec.ValidationError:
                    raise InputError(f"{field.name} must be a number, not {text!r}", field=field.name) from None
        return cls(**given)

    @property
    def key_names(self) -> dict[str, str]:
        """The owner's name for each API key, in the order given."""
        return {key: name for name, _, key in (entry.partition(":") for entry in _entries(self.api_keys))}

    @property
    def allowed_receivers(self) -> list[str]:
        return _entries(self.webhook_allow)

    @property
    def slots(self) -> int:
        return self.concurrency or max(1, min(CORES // (self.threads or 1), 8))

    @property
    def retention_ms(self) -> int:
        return round(self.retention_days * 86_400_000)

    @property
    def lease_ms(self) -> int:
        return round(self.lease_seconds * 1000)

    def threads_among(self, jobs: int) -> int:
        return self.threads or max(1, CORES // jobs)


def variable(setting: str) -> str:
    return f"LOTWISE_{setting.upper()}"


def _entries(text: str) -> list[str]:
    return [entry.strip() for entry in text.split(",") if entry.strip()]
