"""The paper's pipeline on a grouping: a support set, the concepts over it, and their scores."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from scipy import sparse

from lotwise.arrays import Floats, Indices
from lotwise.conditions import Condition
from lotwise.contexts.attributes import context_of, nominal_conditions
from lotwise.contexts.context import Context
from lotwise.contexts.derivation import joined
from lotwise.contexts.support_set import Cut, support_set
from lotwise.lots.model import conditions_in
from lotwise.lots.options import SubgroupsOptions
from lotwise.lots.verdict import Grouping, Judgement
from lotwise.measures.names import OF_CLASSES, OF_READINGS, suitable_measures
from lotwise.measures.scorer import Columns, Scorer
from lotwise.mining.miner import mine
from lotwise.run import Run
from lotwise.sets import Sets
from lotwise.tables.table import Table

_EXACT_PARTS = 2000  # silhouettes are sampled in a larger lot


@dataclass(frozen=True, kw_only=True, eq=False)
class Ranking:
    """The best concepts, best first, and the same measures for the groups."""

    cuts: list[Cut]
    context: Context
    intents: Sets
    top: Sets  # the intent of the whole lot, which a lattice is drawn from
    scores: Columns
    group_scores: Columns
    ranked_by: Literal["silhouette", "quality"]
    count: int
    complete: bool


def rank_concepts(lot: Table, judgement: Judgement, options: SubgroupsOptions, run: Run) -> Ranking:
    support = support_set(lot, judgement.classes, max_cuts=options.max_cuts, run=run)
    nominal = _nominal_attributes(lot, judgement, room=options.max_cuts - len(support.cuts))
    context = context_of(lot, support.conditions + nominal)
    min_support = min(options.min_size(len(lot)), len(lot))
    concepts = mine(context, min_support=min_support, max_concepts=options.max_concepts, run=run)
    run.check()
    scores = _scores(lot, context, concepts.intents, judgement.grouping, options, run)
    count = len(concepts)
    ranked_by: Literal["silhouette", "quality"] = "quality" if lot.with_role("label") else "silhouette"
    merit = np.nan_to_num(scores[ranked_by][:count].round(9), nan=-np.inf)  # rounded, so that noise breaks no tie
    best = np.lexsort((-concepts.supports, -merit))[: options.top_k]
    return Ranking(
        cuts=support.cuts,
        context=context,
        intents=concepts.intents.take(best),
        top=concepts.intents.slice(0, 1),
        scores={name: values[best] for name, values in scores.items()},
        group_scores={name: values[count:] for name, values in scores.items()},
        ranked_by=ranked_by,
        count=count,
        complete=concepts.complete,
    )


def _nominal_attributes(lot: Table, judgement: Judgement, room: int) -> list[Condition]:
    """Of the attributes that need no cut: those in the rules, and then those that vary most between the classes."""
    conditions = nominal_conditions(lot)
    if not conditions:
        return []
    in_rules = set(conditions_in(judgement.grouping.rules))
    is_used = np.array([condition in in_rules for condition in conditions])
    between = _variation_between(context_of(lot, conditions), judgement.classes)
    chosen = np.lexsort((-between.round(9), ~is_used))[: max(room, min(is_used.sum(), 8))]
    return [conditions[index] for index in chosen]


def _variation_between(context: Context, classes: Indices) -> Floats:
    """For each attribute, its sum of squares between the classes; with only one class, its whole sum of squares."""
    members = _members(classes, int(classes.max()) + 1).sparse().astype(np.float64)
    counts, sizes = (members.T @ context.rows.sparse()).toarray(), members.sum(axis=0)
    totals = counts.sum(axis=0)
    explained = (counts**2).T @ (1 / np.maximum(sizes, 1)) if np.count_nonzero(sizes) > 1 else totals
    return np.asarray(explained - totals**2 / max(sizes.sum(), 1))


def _members(membership: Indices, groups: int) -> Sets:
    """For each row, the set of its one group, or of none."""
    placed = membership >= 0
    return Sets(np.concatenate([[0], np.cumsum(placed)]), membership[placed].astype(np.int32), groups)


def _scores(
    lot: Table, context: Context, intents: Sets, grouping: Grouping, options: SubgroupsOptions, run: Run
) -> Columns:
    """Of the concepts and then the groups. As further attributes, the groups share one pass over the distances."""
    groups, first = len(grouping.names), len(context.conditions)
    rows = sparse.hstack([context.rows.sparse(), _members(grouping.membership, groups).sparse()], format="csr")
    extended = Context(
        [*context.conditions, *(Condition("", "=", name) for name in grouping.names)], Sets.from_sparse(rows)
    )
    universe = first + groups
    of_groups = Sets.from_lists(([attribute] for attribute in range(first, universe)), universe)
    wanted = (*OF_READINGS, *OF_CLASSES)
    measures = [measure for measure in suitable_measures(lot) if measure in wanted]
    scorer = Scorer(
        lot, extended, measures, positive=options.positive, seed=options.seed, run=run, exact_rows=_EXACT_PARTS
    )
    scores = scorer(joined([replace(intents, universe=universe), of_groups], universe))
    return scores | {measure: np.full(len(intents) + groups, np.nan) for measure in wanted if measure not in scores}
