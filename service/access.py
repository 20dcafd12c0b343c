"""Who may call: the holder of an API key, or, while there are no keys, programs on this machine."""

import hmac
from urllib.parse import urlsplit

from flask import g, request
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Forbidden, Unauthorized

from service.resources import resources
from service.stack.roles import is_loopback

_KEYLESS_OWNER = ""


def guard_request() -> None:
    names = resources().settings.key_names
    if not names:
        _refuse_web_pages()
        g.owner = _KEYLESS_OWNER
    elif request.path.startswith(("/v1/", "/metrics")):
        g.owner = _owner(names)


def _refuse_web_pages() -> None:
    """A page on another site can make the browser call localhost, or point its own name at 127.0.0.1."""
    if not is_loopback(urlsplit(f"//{request.host}").hostname or ""):
        raise Forbidden("Without API keys, Lotwise answers only as localhost. Set LOTWISE_API_KEYS.")
    if request.origin is not None and request.origin != f"{request.scheme}://{request.host}":
        raise Forbidden("Without API keys, Lotwise takes no requests from other sites' pages.")


def _owner(names: dict[str, str]) -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    matches = [name for key, name in names.items() if hmac.compare_digest(key.encode(), token.strip().encode())]
    if scheme.lower() != "bearer" or not matches:
        raise Unauthorized(
            "Send an API key, as `Authorization: Bearer KEY`.", www_authenticate=WWWAuthenticate("bearer")
        )
    # What was stored before there were keys goes to the first name ever listed, and stays with it.
    heir = resources().store.keep_first("heir", next(iter(names.values())))
    return _KEYLESS_OWNER if matches[0] == heir else matches[0]


def owner() -> str:
    return str(g.owner)
