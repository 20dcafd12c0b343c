"""The measures, and what each needs of a table."""

from collections.abc import Sequence
from typing import Literal, get_args

from lotwise.errors import InputError, TooLargeError
from lotwise.measures.points import MAX_READINGS, point_tests
from lotwise.tables.table import Table

Measure = Literal["stability", "separation", "uniformity", "bond", "silhouette", "scatter", "homogeneity", "quality"]
MEASURES: tuple[Measure, ...] = get_args(Measure)
OF_CONTEXT, OF_READINGS, OF_CLASSES = MEASURES[:4], MEASURES[4:6], MEASURES[6:]


def suitable_measures(table: Table) -> tuple[Measure, ...]:
    """All the measures that this table allows."""
    return tuple(measure for measure in MEASURES if _obstacle(table, measure) is None)


def check_measures(table: Table, measures: Sequence[Measure], positive: str | None = None) -> None:
    for measure in measures:
        if obstacle := _obstacle(table, measure):
            raise obstacle
    if positive is not None:
        if "quality" not in measures:
            raise InputError("positive applies to the measure quality, which was not asked for", field="positive")
        positive_class(table, positive)


def positive_class(table: Table, positive: str) -> int:
    """The code of the class that `positive` names."""
    labels = table.labels()
    if labels is None:
        raise InputError("positive names a class, so it needs a label", field="label")
    if positive not in labels.levels:
        some = ", ".join(map(repr, labels.levels[:10]))
        raise InputError(f"no row has the label {positive!r}; the labels include {some}", field="positive")
    return labels.levels.index(positive)


def _obstacle(table: Table, measure: Measure) -> InputError | None:
    if measure in OF_CLASSES and not table.with_role("label"):
        return InputError(f"{measure} needs a label: name the column that holds the classes", field="measures")
    if measure in OF_READINGS:
        readings = len(point_tests(table)) * len(table)
        if not readings:
            return InputError(f"{measure} needs tests that hold numbers, true/false or items", field="measures")
        if readings > MAX_READINGS:
            message = f"{measure} takes at most {MAX_READINGS:,} rows × tests, and this table has {readings:,}"
            return TooLargeError(message, field="measures")
    return None
