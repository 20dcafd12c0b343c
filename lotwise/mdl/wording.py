"""Patterns in words."""

from collections.abc import Iterable, Sequence

from lotwise.conditions import Condition


def pattern_text(conditions: Sequence[Condition], pattern: Iterable[int]) -> str:
    """Of several bounds on one side of a test, only the tightest is named.

    >>> pattern_text([Condition("a", "<", 5), Condition("a", "<", 2), Condition("17", "=", True)], [0, 1, 2])
    'a < 2 and 17'
    """
    tightest: dict[tuple[str, str], Condition] = {}
    for condition in (conditions[attribute] for attribute in pattern):
        key, tighter = (condition.column, condition.op), max if condition.op == ">=" else min
        tightest[key] = tighter(tightest.get(key, condition), condition, key=lambda each: each.value)
    return " and ".join(each.name if each.value is True else each.text for each in tightest.values()) or "all parts"
