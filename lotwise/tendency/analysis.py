"""The `tendency` analysis."""

from collections.abc import Iterator

import numpy as np

from lotwise.analysis import Analysis, Outcome
from lotwise.errors import InputError
from lotwise.examples import example_lot
from lotwise.grouping.order import canonical_order
from lotwise.grouping.readings import well_measured
from lotwise.measures.points import point_tests, standardised_points
from lotwise.run import Run
from lotwise.tables.table import Table
from lotwise.tendency.blocks import block_sizes
from lotwise.tendency.picture import picture, sample_rows
from lotwise.tendency.report import heatmap, tendency_report
from lotwise.tendency.results import TendencyExhibit, TendencyOptions, TendencyResult

MAX_READINGS = 20_000_000  # of the parts shown


def _check(table: Table, _options: TendencyOptions) -> None:
    if not point_tests(table):
        raise InputError("there are no usable tests: distances need tests that hold numbers, true/false or items")


def _compute(table: Table, options: TendencyOptions, run: Run) -> Outcome[TendencyResult, TendencyExhibit]:
    included = table.included()
    table = included.take(well_measured(included))
    limit = min(options.max_parts, max(MAX_READINGS // len(point_tests(table)), 2))
    shown = table.take(canonical_order(table)[sample_rows(len(table), limit, options.seed)])
    points = standardised_points(shown)
    if not points.size:
        raise InputError("there are no usable tests: each is constant or empty")
    run.check()
    drawn = picture(points, parts=limit, method=options.method)
    run.check()
    sizes = block_sizes(points[drawn.rows], drawn.joins, options.seed, run)
    result = TendencyResult(
        summary=f"The picture suggests {len(sizes)} separate groups of parts."
        if len(sizes) > 1
        else "The picture shows no separate groups of parts.",
        notes=list(_notes(table, len(shown), len(included) - len(table))),
        method=options.method,
        suggested_groups=len(sizes),
        group_shares=[size / len(shown) for size in sizes],
        parts=len(table),
        sampled=len(shown) < len(table),
        order=shown.positions[drawn.rows].tolist(),
    )
    labels = shown.labels()
    codes = labels.codes[drawn.rows].astype(np.int64) if labels else None
    return Outcome(result, TendencyExhibit(drawn, codes, labels.levels if labels else []), files=["heatmap.png"])


def _notes(table: Table, shown: int, unmeasured: int) -> Iterator[str]:
    if unmeasured:
        yield f"Parts that lack most of their readings were left out: {unmeasured:,}."
    if shown < len(table):
        yield f"The picture shows a random {shown:,} of the {len(table):,} parts."
    if texts := sum(test.type == "text" for test in table.with_role("test")):
        yield f"Tests that hold text have no distances and were left out: {texts:,}."


def _examples() -> Iterator[tuple[Table, TendencyOptions]]:
    yield example_lot(), TendencyOptions()
    yield example_lot(labelled=True), TendencyOptions(method="vat", max_parts=60)


TENDENCY = Analysis(
    kind="tendency",
    question="Do the parts fall into separate groups, and into how many?",
    options=TendencyOptions,
    result=TendencyResult,
    exhibit=TendencyExhibit,
    compute=_compute,
    report=tendency_report,
    examples=_examples,
    check=_check,
    files={"heatmap.png": heatmap},
)
