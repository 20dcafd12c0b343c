"""Errors, as RFC 9457 has them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Cause:
    """Names the field at fault, or the line (from 1) and column."""

    detail: str
    field: str | None = None
    line: int | None = None
    column: str | None = None


@dataclass(frozen=True)
class Problem:
    type: str
    title: str
    status: int
    detail: str
    errors: list[Cause]
