"""One signed POST. All of the service's outbound HTTP goes through `deliver`."""

import base64
import secrets
from datetime import UTC, datetime

import msgspec
import urllib3
from standardwebhooks import Webhook
from urllib3.util import Url

from lotwise.errors import InputError
from workers.store.connection import Store, moment
from workers.store.jobs import JobRecord
from workers.webhooks.addresses import checked_addresses, parse_webhook

_TIMEOUT = urllib3.Timeout(connect=3, read=7)


def new_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()


def signing_secret(store: Store) -> str:
    return store.settings.webhook_secret or store.keep_first("webhook_secret", new_secret())


def deliver(store: Store, job: JobRecord) -> str | None:
    """Send a job's webhook once. Returns what went wrong, or None."""
    assert job.webhook
    assert job.event
    event = {"type": f"job.{job.status}", "timestamp": moment(job.completed_at), "data": job.public()}
    body, now = msgspec.json.encode(event), datetime.now(UTC)
    url = parse_webhook(job.webhook)
    headers = {
        "Host": str(url.netloc),
        "Content-Type": "application/json",
        "User-Agent": "Lotwise",
        "webhook-id": job.event,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(signing_secret(store)).sign(job.event, now, body.decode()),
    }
    try:
        addresses = checked_addresses(url, store.settings.allowed_receivers)
    except InputError as error:
        return str(error)
    except OSError:
        return f"the name {url.host} does not resolve"
    for address in addresses:
        try:
            status = _post(url, address, headers, body)
        except urllib3.exceptions.HTTPError as error:
            failure = f"no answer from the receiver ({type(error).__name__})"
        else:
            return None if 200 <= status < 300 else f"the receiver answered {status}"
    return failure


def _post(url: Url, address: str, headers: dict[str, str], body: bytes) -> int:
    """Connect to the address that was checked, since a second look-up could give another."""
    name = str(url.host).strip("[]")
    if url.scheme == "https":
        pool: urllib3.HTTPConnectionPool = urllib3.HTTPSConnectionPool(address, url.port, server_hostname=name)
    else:
        pool = urllib3.HTTPConnectionPool(address, url.port)
    with pool:
        response = pool.urlopen(
            "POST", url.request_uri, body, headers, retries=False, timeout=_TIMEOUT, preload_content=False
        )
        response.close()
        return response.status
