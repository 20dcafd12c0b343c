"""A tree's nodes as probabilistic concepts, scored as formal concepts are."""

from typing import Any

import numpy as np

from lotwise.arrays import Floats
from lotwise.cobweb.growth import category_utilities
from lotwise.cobweb.nodes import NONE, ROOT, Tree
from lotwise.cobweb.outline import Outline
from lotwise.cobweb.results import AttributeProbability, CobwebOptions, ProbabilisticConcept
from lotwise.measures.names import OF_CONTEXT, suitable_measures
from lotwise.measures.scorer import measure_extents
from lotwise.run import Run
from lotwise.sets import Sets
from lotwise.tables.table import Table

_ATTRIBUTES = 12  # that describe a concept


def scores_for(table: Table, extents: Sets, options: CobwebOptions, run: Run) -> list[dict[str, Any]]:
    """Each concept's majority, and the measures that need no intent."""
    measures = [measure for measure in suitable_measures(table) if measure not in OF_CONTEXT]
    scores = measure_extents(table, extents, measures, positive=options.positive, seed=options.seed, run=run)
    return [
        {"majority": majority} | {measure: _defined(scores[measure], concept) for measure in measures}
        for concept, majority in enumerate(_majorities(table, extents))
    ]


def concepts_of(
    tree: Tree, outline: Outline, names: list[str], scores: list[dict[str, Any]]
) -> list[ProbabilisticConcept]:
    utilities = category_utilities(tree)
    children = np.bincount(tree.parents[tree.parents != NONE], minlength=len(tree.sizes))
    return [
        ProbabilisticConcept(
            id=concept,
            parent=path[-2] if len(path) > 1 else None,
            depth=len(path) - 1,
            size=tree.sizes.item(node),
            children=children.item(node),
            category_utility=_defined(utilities, node),
            attributes=_description(tree, node, names),
            **scores[concept],
        )
        for concept, (node, path) in enumerate(zip(outline.nodes, outline.paths.tolist(), strict=True))
    ]


def _description(tree: Tree, node: int, names: list[str]) -> list[AttributeProbability]:
    """The attributes that add most to the node's category utility, among those that at least half of it has."""
    inside, overall = (tree.counts[each] / tree.sizes[each] for each in (node, ROOT))
    likely = np.flatnonzero(inside >= 0.5)
    best = likely[np.lexsort([-inside[likely], (overall**2 - inside**2)[likely]])[:_ATTRIBUTES]]
    return [AttributeProbability(names[a], inside.item(a), overall.item(a)) for a in best]


def _majorities(table: Table, extents: Sets) -> list[str | None]:
    labels = table.labels()
    if labels is None:
        return [None] * len(extents)
    counts = (np.bincount(labels.codes[rows] + 1)[1:] for rows in extents)
    return [labels.levels[count.argmax()] if count.size else None for count in counts]


def _defined(values: Floats, index: int) -> float | None:
    return None if np.isnan(values[index]) else float(values[index])
