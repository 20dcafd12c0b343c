"""The attributes that a classifier learns from. They are chosen on the training parts alone."""

import numpy as np

from lotwise.arrays import Ints
from lotwise.classifiers.entropy_cuts import entropy_cuts
from lotwise.classifiers.schema import ClassifierOptions
from lotwise.classifiers.training import balanced_sample
from lotwise.conditions import Condition
from lotwise.contexts.attributes import both_sides, context_of, nominal_conditions
from lotwise.contexts.scaling import choose_cuts
from lotwise.contexts.support_set import Cut
from lotwise.errors import TooLargeError
from lotwise.run import Run
from lotwise.tables.table import Table

MAX_CELLS = 200_000_000  # parts × attributes, for the methods that need every absence
_CUT_ROWS = 20_000
_ENTROPY_CUTS, _ENTROPY_CUTS_FOR_CONCEPTS = 64, 10  # each cut multiplies the concepts
_NEGATED_FLAGS = 64


def classifier_cuts(table: Table, labels: Ints, options: ClassifierOptions, run: Run) -> tuple[list[Cut], list[str]]:
    """The cuts, and a note if a cap stopped them."""
    if options.asked_method():
        cuts, complete = choose_cuts(table, options, run)
        return cuts, [] if complete else [f"A cap stopped the search for cuts, at {len(cuts)}."]
    # A support set tells the training parts apart, but has too few cuts to do as well on new ones.
    rows = balanced_sample(labels, _CUT_ROWS)
    sample = table.take(rows)
    most = _ENTROPY_CUTS_FOR_CONCEPTS if options.method == "concepts" else _ENTROPY_CUTS
    return entropy_cuts(sample, labels[rows], most, run) + choose_cuts(sample, options, run)[0], []


def choose_conditions(table: Table, cuts: list[Cut], options: ClassifierOptions) -> list[Condition]:
    sides = dict.fromkeys(side for cut in cuts for side in both_sides(cut.column, cut.value))
    nominal = nominal_conditions(table)
    flags = [condition for condition in nominal if condition.value is True]
    exact = options.method in ("rules", "tree")
    negated = flags if exact else _flags_worth_negating(table, flags)
    conditions = [*nominal, *(Condition(flag.column, "=", False) for flag in negated), *sides]
    if exact and len(table) * len(conditions) > MAX_CELLS:
        message = (
            f"the method {options.method} takes at most {MAX_CELLS:,} parts × attributes, and here are "
            f"{len(table):,} × {len(conditions):,}; use the method mdl, or ignore some columns"
        )
        raise TooLargeError(message, field="method")
    return conditions


def _flags_worth_negating(table: Table, flags: list[Condition]) -> list[Condition]:
    """The most common flags, unless they stand for the values of categories, where one absent means another present.

    That shows as rows whose number of flags varies much less than it would if the flags were independent.
    """
    if not flags:
        return []
    rows = context_of(table, flags).rows
    shares = np.bincount(rows.members, minlength=len(flags)) / len(rows)
    if rows.sizes().var() <= (shares * (1 - shares)).sum() / 4:
        return []
    return [flags[index] for index in np.sort(np.argsort(-shares, kind="stable")[:_NEGATED_FLAGS])]
