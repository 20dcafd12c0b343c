"""Where a webhook may go: to public addresses, and to those that the operator lists."""

import contextlib
import ipaddress
import socket
from collections.abc import Sequence

from urllib3.exceptions import LocationParseError
from urllib3.util import Url, parse_url

from lotwise.errors import InputError

Address = ipaddress.IPv4Address | ipaddress.IPv6Address
_MAX_URL_LENGTH = 2048
_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ipaddress.ip_network("2000::/3")


def parse_webhook(text: str) -> Url:
    try:
        url = parse_url(text)
    except LocationParseError:
        url = Url()
    if url.scheme not in ("http", "https") or not url.host or len(text) > _MAX_URL_LENGTH or not text.isprintable():
        raise InputError(f"webhook must be an http(s) URL of at most {_MAX_URL_LENGTH} characters", field="webhook")
    if url.auth is not None:
        raise InputError("webhook must not hold a user or password; verify its signature instead", field="webhook")
    return url


def _innermost(address: Address) -> Address:
    """The IPv4 address that an IPv6 address stands for, if any."""
    if isinstance(address, ipaddress.IPv4Address):
        return address
    if address in _NAT64:
        return ipaddress.IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address


def _is_public(address: Address) -> bool:
    return address.is_global and not address.is_multicast and (address.version == 4 or address in _GLOBAL_UNICAST)


def is_allowed(host: str, address: str, allowed: Sequence[str]) -> bool:
    """Whether a webhook for `host` may connect to `address`. `allowed` holds host names and networks."""
    target = _innermost(ipaddress.ip_address(address))
    for entry in allowed:
        if entry.lower() == host.lower():
            return True
        with contextlib.suppress(ValueError):
            if target in ipaddress.ip_network(entry, strict=False):
                return True
    return _is_public(target)


def checked_addresses(url: Url, allowed: Sequence[str]) -> list[str]:
    """The addresses to connect to. Raises OSError when the name does not resolve."""
    host = str(url.host).strip("[]")
    found = socket.getaddrinfo(host.encode(), None, type=socket.SOCK_STREAM)
    addresses = [address for *_, (address, *_) in found if is_allowed(host, str(address), allowed)]
    if not addresses:
        message = f"webhook host {host} is not a public address; the operator can list it in LOTWISE_WEBHOOK_ALLOW"
        raise InputError(message, field="webhook")
    return list(map(str, addresses))
