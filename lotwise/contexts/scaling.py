"""Conceptual scaling: the binary context of a table.

Items and true/false tests are attributes as they are, and a text gives one attribute for each value. A number is cut,
and each cut gives two attributes, `T4>=c` and `T4<c`. A missing reading has neither.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from lotwise.arrays import Floats
from lotwise.conditions import Condition
from lotwise.contexts.attributes import both_sides, check_size, context_of, nominal_conditions, number_tests
from lotwise.contexts.candidates import Candidates, Gap
from lotwise.contexts.context import Context
from lotwise.contexts.decimals import short_decimal
from lotwise.contexts.minimum import minimum_support_set
from lotwise.contexts.support_set import MAX_CUTS, Cut, support_set
from lotwise.errors import InputError, TooLargeError
from lotwise.options import AnalysisOptions, option
from lotwise.run import Run
from lotwise.tables.table import Column, Table

__all__ = ["CutOptions", "ScalingOptions", "both_sides", "check_scaling", "context_of", "scale", "scale_with_notes"]

Method = Literal["support_set", "minimum", "all_cuts", "quantiles", "given"]
METHOD_HELP = (
    "How numbers are cut. The default is `given` with `cuts`, else `quantiles` with `bins` or without a label, "
    "else `support_set`."
)
DEFAULT_BINS = 4
_FOR_CLASSES = ("support_set", "minimum")
MAX_LISTED_CUTS = 500_000
_CUT_SHORT = {
    "support_set": "The support set stopped at its cap, with {} cuts. More cuts would tell more rows apart.",
    "minimum": "The search spent its budget before it proved that no fewer than {} cuts suffice.",
}


@dataclass(frozen=True)
class GivenCut:
    column: str
    value: float


@dataclass(frozen=True, kw_only=True)
class CutOptions(AnalysisOptions):
    """The settings of the methods. A subclass has the field that chooses one, and names it in `method_field`."""

    method_field = "scaling"

    bins: int | None = option(
        None, f"For `quantiles`: ranges of equal count in each test (default {DEFAULT_BINS}).", at_least=2, at_most=1000
    )
    cuts: tuple[GivenCut, ...] | None = option(None, "For `given`: the cuts, each a `column` and a `value`.")
    max_cuts: int | None = option(None, "For `support_set`: stop after this many cuts.", at_least=1, at_most=MAX_CUTS)

    def __post_init__(self) -> None:
        super().__post_init__()
        method = self.asked_method()
        for field, owner in self._settings():
            if owner != method:
                raise InputError(f"{field} applies to {owner} only, not to {method}", field=field)
        if method == "given" and not self.cuts:
            raise InputError("given needs cuts: a list of objects with a column and a value", field="cuts")
        if not all(math.isfinite(cut.value) for cut in self.cuts or ()):
            raise InputError("the value of a cut must be a finite number", field="cuts")

    def _settings(self) -> list[tuple[str, Method]]:
        owners: dict[str, Method] = {"cuts": "given", "bins": "quantiles", "max_cuts": "support_set"}
        return [(field, owner) for field, owner in owners.items() if getattr(self, field) is not None]

    def asked_method(self) -> Method | None:
        """The method that was named, or that a setting implies."""
        named: Method | None = getattr(self, self.method_field)
        return named or next((owner for _, owner in self._settings()), None)

    def method_for(self, table: Table) -> Method:
        return self.asked_method() or ("support_set" if table.with_role("label") else "quantiles")


@dataclass(frozen=True, kw_only=True)
class ScalingOptions(CutOptions):
    """The options of an analysis that scales its table first."""

    scaling: Method | None = option(None, METHOD_HELP)


class Scaled(NamedTuple):
    context: Context
    cuts: list[Cut]
    notes: list[str]
    complete: bool  # false when a cap or a budget stopped the search for cuts


def check_scaling(table: Table, options: CutOptions) -> None:
    """The quick checks of the options against the columns."""
    if not table.with_role("test"):
        raise InputError("there are no usable tests: no column has the role of a test")
    if options.method_for(table) in _FOR_CLASSES and not table.with_role("label"):
        message = "a support set tells classes apart, so it needs a label; name one, or use quantiles"
        raise InputError(message, field="label")
    numbers = {test.name for test in number_tests(table)} if options.cuts else set()
    for cut in options.cuts or ():
        if cut.column not in numbers:
            raise InputError(f"{cut.column!r} is not a test that holds numbers", field="cuts", column=cut.column)


def scale(table: Table, options: CutOptions, run: Run) -> Context:
    """The context of a table whose excluded rows are already dropped."""
    return scale_with_notes(table, options, run).context


def scale_with_notes(table: Table, options: CutOptions, run: Run, also: Sequence[Condition] = ()) -> Scaled:
    """The same, with how it was cut. The attributes `also` are added, unless it has them already."""
    check_scaling(table, options)
    method = options.method_for(table)
    cuts, complete = choose_cuts(table, options, run)
    conditions = nominal_conditions(table) + [side for cut in cuts for side in both_sides(cut.column, cut.value)]
    if also:
        conditions = list(dict.fromkeys([*conditions, *also]))
    if not conditions:
        cause = "none tells two classes apart" if method in _FOR_CLASSES else "each is constant or empty"
        raise InputError(f"there are no usable tests: {cause}")
    run.check()
    notes = [] if complete else [_CUT_SHORT[method].format(len(cuts))]
    return Scaled(context_of(table, conditions), cuts, notes, complete)


def choose_cuts(table: Table, options: CutOptions, run: Run) -> tuple[list[Cut], bool]:
    """The cuts, and whether they are all that the method asks for."""
    method, labels, tests = options.method_for(table), table.labels(), number_tests(table)
    if method == "given":
        check_size(table, len(options.cuts or ()), "cuts")
        return [Cut(cut.column, float(cut.value), None) for cut in dict.fromkeys(options.cuts or ())], True
    if not tests:
        return [], True
    if method in _FOR_CLASSES:
        assert labels is not None
        if method == "minimum":
            found = minimum_support_set(table, labels.codes, run, options.method_field)
        else:
            found = support_set(table, labels.codes, max_cuts=options.max_cuts, run=run)
        return found.cuts, found.complete
    tests.sort(key=lambda test: test.name)
    if method == "quantiles":
        gaps = _quantile_gaps(table, tests, options.bins or DEFAULT_BINS, run)
        _check_count(table, len(gaps), "bins")
    else:
        # Without a label each row is a class of its own, so that every gap is a candidate.
        candidates = Candidates(table, tests, labels.codes if labels else np.arange(len(table), dtype=np.int32), run)
        _check_count(table, candidates.count(), options.method_field)
        gaps = candidates.gaps()
    return [Cut(gap.column, short_decimal(gap.low, gap.high), None) for gap in gaps], True


def _check_count(table: Table, cuts: int, field: str) -> None:
    if cuts > MAX_LISTED_CUTS:
        message = f"that makes more than {MAX_LISTED_CUTS:,} cuts; use a support set or fewer bins, or ignore columns"
        raise TooLargeError(message, field=field)
    check_size(table, cuts, field)


def _quantile_gaps(table: Table, tests: Sequence[Column], bins: int, run: Run) -> list[Gap]:
    gaps: list[Gap] = []
    for test in tests:
        run.check()
        values = table.values(test.name)
        if bounds := table.censored.get(test.name):
            values = np.where(bounds.below, np.nextafter(values, -np.inf), values)
        gaps += [Gap(test.name, low, high) for low, high in _nearest_gaps(np.sort(values[np.isfinite(values)]), bins)]
        _check_count(table, len(gaps), "bins")
    return gaps


def _nearest_gaps(ordered: Floats, bins: int) -> list[tuple[float, float]]:
    """The gap nearest to each quantile. Equal readings stay together, so ties may leave fewer ranges."""
    ends = np.flatnonzero(ordered[1:] > ordered[:-1]) + 1
    if not len(ends):
        return []
    wanted = np.arange(1, bins) * len(ordered) / bins
    nearest = dict.fromkeys(ends[np.searchsorted((ends[1:] + ends[:-1]) / 2, wanted)].tolist())
    return [(ordered.item(end - 1), ordered.item(end)) for end in nearest]
