"""flask-smorest's blueprint, with the types that it does not ship."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import flask

__all__ = ["Blueprint"]

View = TypeVar("View", bound=Callable[..., flask.Response])

if TYPE_CHECKING:

    class Blueprint(flask.Blueprint):
        def __init__(self, name: str, import_name: str, *, description: str, url_prefix: str = "") -> None: ...
        def doc(self, **document: Any) -> Callable[[View], View]: ...
        def response(self, status: int, schema: Any = None, *, content_type: str = "") -> Callable[[View], View]: ...

else:
    from flask_smorest import Blueprint
