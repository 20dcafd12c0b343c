"""The `cover` analysis."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pyarrow as pa

from lotwise.analysis import Analysis, Outcome
from lotwise.contexts.context import Context
from lotwise.contexts.scaling import check_scaling, scale_with_notes
from lotwise.covers.methods import Cover, find_cover
from lotwise.covers.report import exhibit_of, report
from lotwise.covers.results import CoverConcept, CoverExhibit, CoverOptions, CoverResult
from lotwise.covers.stress import stress
from lotwise.errors import StoppedError
from lotwise.examples import example_transactions
from lotwise.measures.items import concept_batch
from lotwise.measures.names import Measure
from lotwise.measures.scorer import Columns, measure_concepts
from lotwise.run import Run
from lotwise.tables.table import Table

_MEASURES: tuple[Measure, ...] = ("stability", "separation", "uniformity")
_BATCH_MEMBERS = 1 << 19


def _compute(table: Table, options: CoverOptions, run: Run) -> Outcome[CoverResult, CoverExhibit]:
    table = table.included()
    scaled = scale_with_notes(table, options, run)
    context, notes = scaled.context, scaled.notes
    cover = find_cover(context, options, run)
    try:
        scores = measure_concepts(table, context, cover.intents, _MEASURES, seed=options.seed, run=run)
        run.check()
    except StoppedError:
        if run.canceled or options.method != "best":
            raise
        scores = {}
        notes = [*notes, "The time limit came first. This is the best cover so far, and its concepts are not measured."]

    size, cells, covered = len(cover.intents), len(context.rows.members), int(cover.new_cells.sum())
    means = {name: float(scores[name].mean()) if scores else None for name in _MEASURES}
    neumann, moore = stress(context.rows)
    result = CoverResult(
        summary=_summary(size, covered, cells) + _verdict(size, cover.lower_bound, options),
        complete=scaled.complete and bool(scores),
        notes=notes + cover.notes,
        method=options.method,
        size=size,
        lower_bound=cover.lower_bound,
        optimal=size == cover.lower_bound,
        essential=int(cover.essential.sum()),
        cells=cells,
        covered_cells=covered,
        coverage=covered / cells,
        mean_stability=means["stability"],
        mean_separation=means["separation"],
        mean_uniformity=means["uniformity"],
        neumann_stress=neumann,
        moore_stress=moore,
    )
    concepts = _concepts(table, context, cover, scores, options.extents)
    return Outcome(result, exhibit_of(context, cover), {"concepts": concepts})


def _summary(size: int, covered: int, cells: int) -> str:
    concepts = "One concept covers" if size == 1 else f"{size:,} concepts cover"
    # Rounded down, so that a partial cover never reads as 100%.
    share = "all" if covered == cells else f"{covered * 1000 // cells / 10:g}% of"
    return f"{concepts} {share} the context's {cells:,} ones."


def _verdict(size: int, bound: int, options: CoverOptions) -> str:
    if size == bound:
        return " That is optimal."
    return f" The optimum is at least {bound:,}." if options.method == "best" else ""


def _concepts(table: Table, context: Context, cover: Cover, scores: Columns, extents: bool) -> Iterator[pa.RecordBatch]:
    columns = {"support": cover.extents.sizes(), "new_cells": cover.new_cells, "essential": cover.essential} | scores
    attributes = pa.array(context.attributes, pa.string())
    members = cover.intents.offsets + extents * cover.extents.offsets
    starts = np.unique(members[:-1] // _BATCH_MEMBERS, return_index=True)[1].tolist()
    for start, stop in pairwise([*starts, len(cover.intents)]):
        values = {name: column[start:stop] for name, column in columns.items()}
        rows = cover.extents.slice(start, stop) if extents else None
        yield concept_batch(attributes, cover.intents.slice(start, stop), values, rows, table.positions)


def _examples() -> Iterator[tuple[Table, CoverOptions]]:
    table = example_transactions(rows=14, items=10, density=0.7)
    yield table, CoverOptions(effort=0.1)
    yield table, CoverOptions(coverage=0.8, effort=0.1)
    yield table, CoverOptions(method="concise")
    yield table, CoverOptions(method="greess")


COVER = Analysis(
    kind="cover",
    question="Which few concepts between them explain all of the data, or a given share of it?",
    options=CoverOptions,
    result=CoverResult,
    exhibit=CoverExhibit,
    compute=_compute,
    report=report,
    examples=_examples,
    check=check_scaling,
    lists={"concepts": CoverConcept},
)
