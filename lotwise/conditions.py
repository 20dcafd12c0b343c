"""Conditions on a column, and the rules made of them."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Condition:
    """`>=` and `<` compare a number. `=` compares text, or true and false. A missing reading meets none.

    >>> [c.name for c in (Condition("T4", "<", 2.925), Condition("hue", "=", "red"), Condition("17", "=", True))]
    ['T4<2.925', 'hue=red', '17']
    """

    column: str
    op: Literal[">=", "<", "="]
    value: bool | float | str

    @property
    def name(self) -> str:
        """The condition as an attribute of a context."""
        return self.column if self.value is True else f"{self.column}{self.op}{value_text(self.value)}"

    @property
    def text(self) -> str:
        return f"{self.column} {self.op} {value_text(self.value)}"


# Alternatives, each of conditions that must all hold. `[[]]` holds for every row.
Rule = list[list[Condition]]


def value_text(value: bool | float | str) -> str:
    """The shortest text that reads back as exactly this value."""
    if isinstance(value, bool):
        return str(value).lower()
    return value if isinstance(value, str) else repr(float(value)).removesuffix(".0")


def rule_text(rule: Rule) -> str:
    """
    >>> rule_text([[Condition("a", "<", 1), Condition("b", ">=", 2.5)], [Condition("c", "=", "x")]])
    '(a < 1 and b >= 2.5) or c = x'
    """
    texts = [" and ".join(condition.text for condition in conditions) or "all parts" for conditions in rule]
    return " or ".join(
        f"({text})" if len(rule) > 1 and len(conditions) > 1 else text
        for text, conditions in zip(texts, rule, strict=True)
    )
