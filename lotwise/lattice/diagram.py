"""What a line diagram shows: a few concepts with reduced labels, and the edges among them."""

from dataclasses import dataclass

import numpy as np

from lotwise.arrays import Floats, Indices, Ints
from lotwise.contexts.context import Context
from lotwise.contexts.derivation import extents_of
from lotwise.lattice.edges import covering_edges
from lotwise.sets import Sets
from lotwise.tables.table import Categories, Table

MAX_NODES = 70
_LISTED_ATTRIBUTES = 4
_LISTED_ROWS = 3


@dataclass(frozen=True)
class DiagramNode:
    """Labels are reduced: an attribute stands at the highest concepts that have it, a row at the lowest."""

    support: int
    attributes: list[str]  # the first few
    attribute_count: int
    rows: list[str]  # only when they are few
    row_count: int
    score: float | None
    majority: int | None  # its commonest class
    homogeneity: float | None


@dataclass(frozen=True)
class Diagram:
    nodes: list[DiagramNode]
    edges: list[tuple[int, int]]  # upper, lower
    total: int  # concepts in all, shown or not
    score_name: str | None
    classes: list[str]


def diagram_of(
    table: Table,
    context: Context,
    intents: Sets,
    *,
    scores: Floats | None = None,
    score_name: str | None = None,
    classes: Categories | None = None,
    total: int | None = None,
    supports: Ints | None = None,
    limit: int = MAX_NODES,
) -> Diagram:
    """The best `limit` concepts by score, or else by support. The top concept stays, if it is among the intents.

    `total` counts the concepts that `intents` were drawn from. Pass `supports`, if known, along with many intents.
    """
    chosen = np.arange(len(intents))
    if len(intents) > limit:
        merits = supports if scores is None else scores
        chosen = _best(context, intents, extents_of(context, intents).sizes() if merits is None else merits, limit)
    shown = intents.take(chosen)
    extents, edges = extents_of(context, shown), covering_edges(shown)
    new_attributes, own_rows = _reduced(shown, edges[:, 0], edges[:, 1]), _reduced(extents, edges[:, 1], edges[:, 0])
    ids = table.ids()
    nodes = [
        DiagramNode(
            support=len(extent),
            attributes=[context.conditions[attribute].name for attribute in attributes[:_LISTED_ATTRIBUTES]],
            attribute_count=len(attributes),
            rows=[_row_name(table, ids, row) for row in rows] if len(rows) <= _LISTED_ROWS else [],
            row_count=len(rows),
            score=None if scores is None or np.isnan(scores[concept]) else float(scores[concept]),
            majority=majority,
            homogeneity=homogeneity,
        )
        for concept, extent, attributes, rows in zip(chosen, extents, new_attributes, own_rows, strict=True)
        for majority, homogeneity in [_majority(classes, extent)]
    ]
    links = [(upper, lower) for upper, lower in edges.tolist()]
    return Diagram(nodes, links, total or len(intents), score_name, classes.levels if classes else [])


def _best(context: Context, intents: Sets, merits: Floats | Ints, limit: int) -> Ints:
    ranks = np.nan_to_num(-merits.astype(np.float64), nan=np.inf)
    smallest = int(intents.sizes().argmin())
    if len(extents_of(context, intents.slice(smallest, smallest + 1)).members) == len(context.rows):
        ranks[smallest] = -np.inf
    return np.sort(np.argsort(ranks, kind="stable")[:limit])


def _reduced(sets: Sets, sources: Ints, heirs: Ints) -> list[Indices]:
    """Each set, less what it inherits along an edge."""
    reduced = []
    for index, members in enumerate(sets):
        inherited = np.zeros(sets.universe, np.bool_)
        for source in sources[heirs == index]:
            inherited[sets[source]] = True
        reduced.append(members[~inherited[members]])
    return reduced


def _row_name(table: Table, ids: Categories | None, row: int) -> str:
    return ids.levels[ids.codes[row]] if ids and ids.codes[row] >= 0 else f"row {table.positions[row]}"


def _majority(classes: Categories | None, extent: Indices) -> tuple[int | None, float | None]:
    if classes is None:
        return None, None
    counts = np.bincount(classes.codes[extent] + 1)[1:]
    return (int(counts.argmax()), float(counts.max() / counts.sum())) if counts.any() else (None, None)
