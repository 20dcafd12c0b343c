"""A cover of a context, by any of the methods."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from lotwise.arrays import Bools, Ints
from lotwise.contexts.context import Context
from lotwise.contexts.derivation import extents_of
from lotwise.covers.best import best_cover
from lotwise.covers.clarified import clarify
from lotwise.covers.concise import concise
from lotwise.covers.grecond import grecond
from lotwise.covers.greedy import Choice, until_covered
from lotwise.covers.greess import greess
from lotwise.covers.grid import sets_of
from lotwise.covers.meter import Budget, meter_for
from lotwise.covers.reduction import essential_cells
from lotwise.covers.results import CoverOptions
from lotwise.errors import InputError
from lotwise.run import Run
from lotwise.sets import Sets


@dataclass(frozen=True)
class Cover:
    """Concepts in the order chosen."""

    extents: Sets
    intents: Sets
    new_cells: Ints
    essential: Bools
    lower_bound: int
    notes: list[str]


def find_cover(context: Context, options: CoverOptions, run: Run) -> Cover:
    """At the time limit `best` returns what it has, and the other methods raise."""
    ones = len(context.rows.members)
    if not ones:
        raise InputError("there is nothing to cover: no row has any attribute")
    needed = math.ceil(Fraction(str(options.coverage)) * ones)
    bound, notes, meter = 1, list[str](), meter_for(run)
    if options.method == "concise":
        choices = _enough(concise(context, meter), needed, run)
        intents = sets_of([choice.intent for choice in choices], len(context.columns))
        extents = extents_of(context, intents)
    else:
        clarified = clarify(context)
        grid = clarified.grid
        if options.method == "best":
            budget = Budget(options.effort, np.random.default_rng(options.seed), run)
            choices, bound, notes = best_cover(clarified, needed, budget)
        elif options.method == "grecond":
            choices = _enough(grecond(grid, meter), needed, run)
        else:
            choices = _enough(greess(grid, essential_cells(grid, meter), meter), needed, run)
        extents, intents = clarified.concepts([choice.intent for choice in choices])
    essential = _meets_exactly(context.rows, extents, intents) & _meets_exactly(context.columns, intents, extents)
    if needed == ones:
        bound = max(bound, int(essential.sum()))
    return Cover(extents, intents, np.array([choice.gain for choice in choices], np.int64), essential, bound, notes)


def _enough(choices: Iterator[Choice], needed: int, run: Run) -> list[Choice]:
    taken: list[Choice] = []
    covered = 0
    for choice in until_covered(choices, needed):
        taken.append(choice)
        covered += choice.gain
        run.progress = min(1, covered / needed)
    run.check()
    return taken


def _meets_exactly(lines: Sets, members: Sets, shared: Sets) -> Bools:
    """For each concept, whether one of its member lines has only what they all share.

    Such a row makes it an object concept and such a column an attribute concept. With both it is essential.
    """
    return np.asarray(np.minimum.reduceat(lines.sizes()[members.members], members.offsets[:-1]) == shared.sizes())
