"""The `cobweb` analysis."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import pyarrow as pa

from lotwise.analysis import Analysis, Outcome
from lotwise.arrays import Indices, Ints
from lotwise.cobweb.concepts import concepts_of, scores_for
from lotwise.cobweb.growth import category_utilities, grow, growing_rows
from lotwise.cobweb.nodes import NONE, ROOT, Tree
from lotwise.cobweb.outline import Outline, outline_of
from lotwise.cobweb.report import cobweb_report, tree_svg
from lotwise.cobweb.results import CobwebExhibit, CobwebOptions, CobwebPart, CobwebResult, ProbabilisticConcept
from lotwise.contexts.context import Context
from lotwise.contexts.scaling import check_scaling, scale_with_notes
from lotwise.examples import example_lot
from lotwise.grouping.order import canonical_order
from lotwise.listings import Listing, listing, part_columns
from lotwise.measures.cells import Cells
from lotwise.measures.names import positive_class
from lotwise.run import Run
from lotwise.tables.table import Table

_MOST_ORDERS = 16
_WORK = 4_000_000  # over all orders: a row costs its attributes, and a fraction of all attributes for a merge


def _check(table: Table, options: CobwebOptions) -> None:
    check_scaling(table, options)
    if options.positive is not None:
        positive_class(table, options.positive)


def _compute(table: Table, options: CobwebOptions, run: Run) -> Outcome[CobwebResult, CobwebExhibit]:
    included = table.included()
    context, _, notes, complete = scale_with_notes(included, options, run)
    cells = Cells.of(context)
    tree = _best_tree(context, cells, cells.of_row[canonical_order(included)], options, run)
    outline = outline_of(tree, options.max_nodes)
    of_row = outline.of_row[cells.of_row]
    scores = scores_for(included, outline.paths.take(of_row).transposed(), options, run)
    nodes = concepts_of(tree, outline, context.attributes, scores)
    if (growing := growing_rows(cells.attributes)) < len(cells):
        notes.append(f"A random {growing:,} of the {len(cells):,} distinct rows shaped the tree; the rest were placed.")
        complete = False
    result = CobwebResult(
        summary=_summary(nodes[0]),
        complete=complete,
        notes=notes,
        category_utility=nodes[0].category_utility,
        node_count=int(np.count_nonzero(tree.sizes)),
        nodes=nodes,
    )
    labels = included.labels()
    exhibit = CobwebExhibit(labels.levels if labels else [])
    return Outcome(result, exhibit, {"parts": _part_list(table, outline, of_row)}, ["tree.svg"])


def _best_tree(context: Context, cells: Cells, ordered_cells: Indices, options: CobwebOptions, run: Run) -> Tree:
    """Its rows are the cells: equal parts go in together, so that they stay together."""
    # A true/false test has an attribute for one of its two values, and the other adds just as much to the utility.
    weights = np.array([2 if condition.value is True else 1 for condition in context.conditions], np.int64)
    work = len(cells.attributes.members) + len(cells) * len(weights) // 8
    orders = options.orders or min(max(_WORK // (work + 1), 1), _MOST_ORDERS)

    def tree_for(attempt: int) -> Tree:
        order = pd.unique(np.random.default_rng([options.seed, attempt]).permutation(ordered_cells))
        tree = grow(cells.attributes.take(order), cells.weights[order], weights, run.flag)
        run.check()
        run.progress = max(run.progress, attempt / orders)
        return tree._replace(leaves=tree.leaves[np.argsort(order)])

    return max(run.map(tree_for, range(orders)), key=lambda tree: category_utilities(tree)[ROOT])


def _summary(root: ProbabilisticConcept) -> str:
    if root.category_utility is None:
        return "All parts have the same attributes, so the tree is one concept."
    return (
        f"The {root.size:,} parts fall into {root.children:,} concepts on the top level, "
        f"with a category utility of {root.category_utility:.4g}."
    )


def _part_list(table: Table, outline: Outline, of_row: Ints) -> Listing:
    concepts = np.full(len(table), NONE)
    concepts[~table.excluded()] = of_row
    tops = np.array([path[1] if len(path) > 1 else NONE for path in outline.paths] + [NONE], np.int64)[concepts]
    return listing(
        **part_columns(table, {}),
        concept=pa.array(concepts, mask=concepts == NONE),
        top_concept=pa.array(tops, mask=tops == NONE),
    )


def _examples() -> Iterator[tuple[Table, CobwebOptions]]:
    yield example_lot(labelled=True), CobwebOptions()
    yield example_lot(), CobwebOptions(orders=2)


COBWEB = Analysis(
    kind="cobweb",
    question="Which tree of probabilistic concepts describes the parts?",
    options=CobwebOptions,
    result=CobwebResult,
    exhibit=CobwebExhibit,
    compute=_compute,
    report=cobweb_report,
    examples=_examples,
    check=_check,
    lists={"parts": CobwebPart},
    files={"tree.svg": tree_svg},
)
