"""What `score` is asked: its options, and their attribute names as conditions."""

import math
import re
from dataclasses import dataclass
from typing import Literal, cast

from lotwise.conditions import Condition, Rule, value_text
from lotwise.contexts.scaling import ScalingOptions
from lotwise.errors import InputError, TooLargeError
from lotwise.measures.names import OF_CONTEXT, Measure
from lotwise.options import option
from lotwise.tables.table import Table

MAX_CONCEPTS = 1_000_000
_TRUTHS = {"true": True, "false": False, "1": True, "0": False}


@dataclass(frozen=True, kw_only=True)
class ScoreOptions(ScalingOptions):
    intents: tuple[tuple[str, ...], ...] | None = option(
        None, "Lists of attribute names, such as `17`, `colour=red` or `T4>=2.925`. A cut may be your own."
    )
    rules: tuple[Rule, ...] | None = option(None, "Rules, each a list of alternatives, each a list of conditions.")
    measures: tuple[Measure, ...] | None = option(None, "The default is all that the data allows.")
    positive: str | None = option(None, "The class that `quality` looks for. The default is each concept's majority.")
    extents: bool = option(False, "List each concept's rows.")

    @property
    def source(self) -> str:
        """The option that holds the concepts."""
        return "intents" if self.rules is None else "rules"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.intents is not None and self.rules is not None:
            raise InputError("give intents or rules, not both", field="rules")
        if not (concepts := self.intents or self.rules):
            raise InputError("there is nothing to score: give intents or rules", field=self.source)
        if len(concepts) > MAX_CONCEPTS:
            raise TooLargeError(f"one job scores at most {MAX_CONCEPTS:,} concepts", field=self.source)
        if not all(self.rules or ()):
            raise InputError("a rule needs at least one alternative; [[]] holds for all rows", field="rules")
        if self.measures is not None and self.asked_method() and not set(self.measures) & set(OF_CONTEXT):
            raise InputError(f"scaling affects only {', '.join(OF_CONTEXT)}, and none was asked for", field="scaling")


def rules_of(table: Table, options: ScoreOptions) -> list[Rule]:
    """The intents or rules, checked against the table and with each value in the type of its column."""
    try:
        if options.rules is not None:
            return [[[_typed(table, each) for each in conditions] for conditions in rule] for rule in options.rules]
        intents = options.intents or ()
        parsed = {name: _parsed(table, name) for name in dict.fromkeys(name for intent in intents for name in intent)}
        return [[[parsed[name] for name in intent]] for intent in intents]
    except InputError as error:
        raise InputError(str(error), field=options.source, column=error.column) from None


def _parsed(table: Table, name: str) -> Condition:
    """A column's name may hold operators too, so the longest name that is a column counts."""
    if name in table and table.column(name).type in ("item", "boolean"):
        return Condition(name, "=", True)
    for operator in reversed(list(re.finditer(">=|<|=", name))):
        column, value = name[: operator.start()], name[operator.end() :]
        if column in table or (column := column.rstrip()) in table:
            value = value if column == name[: operator.start()] else value.lstrip()
            return _typed(table, Condition(column, cast(Literal[">=", "<", "="], operator[0]), value))
    raise InputError(f"{name!r} is not an attribute of this data: use an item, or a column with >=, < or = and a value")


def _typed(table: Table, condition: Condition) -> Condition:
    name, text = condition.column, value_text(condition.value)
    kind = table.column(name).type
    if kind == "text":
        if condition.op != "=":
            raise InputError(f"column {name!r} holds text, so it takes = and not {condition.op}", column=name)
        return Condition(name, "=", text)
    if kind in ("item", "boolean") and condition.op == "=":
        if text not in _TRUTHS:
            raise InputError(f"column {name!r} is true or false, not {text!r}", column=name)
        return Condition(name, "=", _TRUTHS[text])
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise InputError(f"column {name!r} is compared with a finite number, not {text!r}", column=name)
    return Condition(name, condition.op, number)
