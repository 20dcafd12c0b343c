"""The `binarize` analysis."""

from collections.abc import Callable, Iterator

import numpy as np

from lotwise.analysis import Analysis, Outcome
from lotwise.arrays import Indices
from lotwise.contexts.files import MAX_DENSE_CELLS, NamedContext, as_csv, as_cxt, as_fimi
from lotwise.contexts.pairs import Tally
from lotwise.contexts.report import report
from lotwise.contexts.results import LISTED_ROWS, BinarizeOptions, BinarizeResult
from lotwise.contexts.scaling import Method, Scaled, check_scaling, scale_with_notes
from lotwise.contexts.separation import separation_by
from lotwise.contexts.support_set import Cut, support_set
from lotwise.examples import example_lot, example_transactions
from lotwise.run import Run
from lotwise.tables.build import table_of
from lotwise.tables.table import Table
from lotwise.tables.wording import counted


def _binarize(submitted: Table, options: BinarizeOptions, run: Run) -> Outcome[BinarizeResult, NamedContext]:
    table, method = submitted.included(), options.method_for(submitted)
    scaled, labels = scale_with_notes(table, options, run), table.labels()
    run.progress = 0.8
    cuts, tally, inseparable = scaled.cuts, None, None
    if labels:
        tally = separation_by(table, labels.codes, cuts, run)
        cuts = [Cut(cut.column, cut.value, gain) for cut, gain in zip(cuts, tally.gains, strict=False)]
        inseparable = _inseparable(table, labels.codes, method, scaled, tally, run)
    exhibit, missing = _named(table, scaled), _missing(table, scaled)
    dense = len(table) * len(exhibit.attributes) <= MAX_DENSE_CELLS
    result = BinarizeResult(
        summary=_summary(len(table), scaled, tally),
        complete=scaled.complete,
        notes=[*table.notes, *scaled.notes, *_notes(submitted, table, missing, dense)],
        method=method,
        rows=len(table),
        attributes=exhibit.attributes,
        cuts=cuts,
        missing=missing,
        pairs=tally.pairs if tally else None,
        unseparated_pairs=tally.left if tally else None,
        unseparated_rows=table.positions[tally.rows_left][:LISTED_ROWS].tolist() if tally else None,
        inseparable_pairs=inseparable,
    )
    return Outcome(result, exhibit, files=list(_FILES) if dense else ["context.dat"])


def _inseparable(table: Table, classes: Indices, method: Method, scaled: Scaled, tally: Tally, run: Run) -> int | None:
    if not tally.left or method in ("all_cuts", "minimum"):
        return tally.left
    if method == "support_set":
        return tally.left if scaled.complete else None
    # Other cuts may do better, on the rows that these leave together.
    rest = np.flatnonzero(tally.rows_left)
    table, classes = table.take(rest), classes[rest]
    found = support_set(table, classes, run=run)
    return separation_by(table, classes, found.cuts, run).left if found.complete else None


def _named(table: Table, scaled: Scaled) -> NamedContext:
    ids = [column.name for column in table.with_role("id")[:1]]
    names = ids + [column.name for column in table.with_role("label")[:1]]
    texts = {name: table.categories(name) for name in names}
    return NamedContext(scaled.context.attributes, scaled.context.rows, table.positions, next(iter(ids), None), texts)


def _missing(table: Table, scaled: Scaled) -> dict[str, int]:
    counts = {}
    for name in dict.fromkeys(condition.column for condition in scaled.context.conditions):
        if (column := table.column(name)).type != "item":
            gaps = table.categories(name).codes < 0 if column.type == "text" else np.isnan(table.values(name))
            counts[name] = int(np.count_nonzero(gaps))
    return {name: count for name, count in counts.items() if count}


def _summary(rows: int, scaled: Scaled, tally: Tally | None) -> str:
    tests = len({cut.column for cut in scaled.cuts})
    summary = f"The context has {counted(rows, 'row')} and {counted(len(scaled.context.conditions), 'attribute')}"
    summary += f", with {counted(len(scaled.cuts), 'cut')} on {counted(tests, 'test')}." if tests else "."
    if not tally or not tally.pairs:
        return summary
    share = f"all but {tally.left:,} of the" if tally.left else "all"
    return f"{summary} It tells apart {share} {counted(tally.pairs, 'pair')} of rows from different classes."


def _notes(submitted: Table, table: Table, missing: dict[str, int], dense: bool) -> Iterator[str]:
    if len(table) < len(submitted):
        yield f"The context leaves out {counted(len(submitted) - len(table), 'superseded row')}."
    if missing:
        yield f"No attribute holds for {counted(sum(missing.values()), 'missing reading')}, on either side of a cut."
    if (labels := table.labels()) and (unlabelled := int(np.count_nonzero(labels.codes < 0))):
        yield f"No pair includes the {counted(unlabelled, 'row')} without a label."
    if not dense:
        yield f"The context has more than {MAX_DENSE_CELLS:,} cells, so it is exported only as context.dat."


def _examples() -> Iterator[tuple[Table, BinarizeOptions]]:
    yield example_lot(labelled=True), BinarizeOptions()
    yield example_lot(), BinarizeOptions()
    yield example_transactions(), BinarizeOptions()
    # Classes that no one cut tells apart take several rounds.
    yield (
        table_of({"T": np.arange(9), "class": list("aaaabbbab")}, {"class": "label"}),
        BinarizeOptions(method="minimum"),
    )


_FILES: dict[str, Callable[[BinarizeResult, NamedContext], bytes]] = {
    "context.csv": lambda _result, context: as_csv(context),
    "context.dat": lambda _result, context: as_fimi(context),
    "context.cxt": lambda _result, context: as_cxt(context),
}

BINARIZE = Analysis(
    kind="binarize",
    question="Which cuts turn the readings into yes-or-no attributes, and which few tell the classes apart?",
    options=BinarizeOptions,
    result=BinarizeResult,
    exhibit=NamedContext,
    compute=_binarize,
    report=report,
    examples=_examples,
    check=check_scaling,
    files=_FILES,
)
