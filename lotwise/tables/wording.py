"""Phrases for the readers' notes and errors."""

from collections.abc import Sequence

from lotwise.arrays import Ints

_LISTED = 5


def listed(things: Sequence[object] | Ints) -> str:
    """
    >>> listed(range(7))
    '0, 1, 2, 3, 4 and 2 more'
    """
    more = f" and {len(things) - _LISTED:,} more" if len(things) > _LISTED else ""
    return ", ".join(map(str, things[:_LISTED])) + more


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
