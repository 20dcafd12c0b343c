"""`mdl`: the few patterns that describe the data in the fewest bits."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple, cast

import numpy as np
import pyarrow as pa

from lotwise.analysis import Analysis, Outcome
from lotwise.contexts.context import Context
from lotwise.contexts.scaling import check_scaling, scale_with_notes
from lotwise.contexts.support_set import Cut
from lotwise.errors import InputError, StoppedError
from lotwise.examples import example_lot, example_transactions
from lotwise.listings import listing, named_sets
from lotwise.mdl.candidates import Frequent, frequent_concepts
from lotwise.mdl.code_table import CodeTable, Compressor
from lotwise.mdl.krimp import ORDERS, candidate_order, krimp
from lotwise.mdl.report import cover_svg, exhibit_of, report
from lotwise.mdl.schema import CANDIDATES, CodedPattern, MdlExhibit, MdlOptions, MdlResult
from lotwise.mdl.slim import slim
from lotwise.mdl.wording import pattern_text
from lotwise.measures.names import MEASURES, Measure, check_measures
from lotwise.measures.scorer import measure_concepts
from lotwise.run import Run
from lotwise.tables.table import Table
from lotwise.tables.wording import counted

# At an effort of 1. A unit of work takes a nanosecond or two.
_SLIM_WORK, _KRIMP_WORK = 6e9, 1.5e10
_RESTARTS, _RESTART_WORK = 24, 4e8

_NESTED_CUTS = (
    "The cuts of one test imply each other, which saves bits even when the tests are unrelated. "
    "Patterns that span several tests are the findings."
)


class _Search(NamedTuple):
    table: CodeTable
    notes: list[str]  # each names something that cut it short
    candidates: Frequent | None = None


def _check(table: Table, options: MdlOptions) -> None:
    check_scaling(table, options)
    if options.order in MEASURES:
        try:
            check_measures(table, [options.order])
        except InputError as error:
            raise type(error)(str(error), field="order") from None


def _compute(table: Table, options: MdlOptions, run: Run) -> Outcome[MdlResult, MdlExhibit]:
    table = table.included()
    scaled = scale_with_notes(table, options, run)
    context = scaled.context
    search = _slim(context, options, run) if options.method == "slim" else _krimp(table, context, options, run)
    found = search.table.in_use()
    lengths = found.itemsets.sizes()
    data_bits = float(found.usage @ found.code_bits)
    result = MdlResult(
        summary=_summary(found),
        complete=scaled.complete and not search.notes,
        notes=scaled.notes + search.notes + ([_NESTED_CUTS] if _has_nested_cuts(scaled.cuts) else []),
        method=options.method,
        rows=len(table),
        attributes=len(context.conditions),
        bits=found.bits,
        baseline_bits=found.baseline_bits,
        ratio=found.ratio,
        data_bits=data_bits,
        table_bits=found.bits - data_bits,
        size=int((lengths > 1).sum()),
        singles=int((lengths == 1).sum()),
        coverage=int((found.usage * lengths)[lengths > 1].sum()) / max(len(context.rows.members), 1),
        candidates=len(search.candidates.concepts) if search.candidates else None,
        min_support=search.candidates.min_support if search.candidates else None,
    )
    texts = [pattern_text(context.conditions, itemset) for itemset in found.itemsets.tolist()]
    items = named_sets(found.itemsets, context.attributes)
    patterns = listing(
        items=items, text=pa.array(texts, pa.string()), usage=found.usage, bits=found.code_bits, support=found.support
    )
    return Outcome(result, exhibit_of(context, found, texts), {"patterns": patterns}, files=["cover.svg"])


def _slim(context: Context, options: MdlOptions, run: Run) -> _Search:
    compressor = Compressor(context.rows, options.effort * _SLIM_WORK, run, shows_progress=True)
    ended = slim(compressor, options.seed, round(options.effort * _RESTARTS), options.effort * _RESTART_WORK)
    return _Search(compressor.table(), [] if ended else [_cut_short(run)])


def _krimp(table: Table, context: Context, options: MdlOptions, run: Run) -> _Search:
    asked, most = options.min_support or 1, options.max_concepts or int(min(options.effort, 20) * CANDIDATES) or 1
    frequent = frequent_concepts(context, asked, most, run)
    intents, order, scores = frequent.concepts.intents, options.order or "standard", None
    if order not in ORDERS:
        measure, order = cast(Measure, order), "standard"
        with suppress(StoppedError):  # Krimp then stops at once too, with the single attributes as its table
            values = measure_concepts(table, context, intents, [measure], seed=options.seed, run=run)[measure]
            scores = -values if measure == "scatter" else values
    compressor = Compressor(context.rows, options.effort * _KRIMP_WORK, run, shows_progress=True)
    ended = krimp(compressor, intents.take(candidate_order(intents, frequent.concepts.supports, order, scores)))
    notes = [] if ended and frequent.concepts.complete else [_cut_short(run)]
    if frequent.min_support > asked:
        notes.append(
            f"There are too many concepts to try, so only those of {frequent.min_support:,} rows or more were "
            "candidates. Raise max_concepts, or use the method slim, which needs no such limit."
        )
    return _Search(compressor.table(), notes, frequent)


def _cut_short(run: Run) -> str:
    setting = "time_limit" if run.time_is_up() else "effort"
    return f"The search was stopped early. The table is valid, and a higher {setting} may give a shorter one."


def _has_nested_cuts(cuts: list[Cut]) -> bool:
    return len({cut.column for cut in cuts}) < len(cuts)


def _summary(table: CodeTable) -> str:
    size = int(np.count_nonzero(table.itemsets.sizes() > 1))
    if not size:
        return f"No pattern was found that codes the data in fewer bits than single attributes do ({table.bits:,.0f})."
    return (
        f"With {counted(size, 'pattern')} the data takes {table.bits:,.0f} bits, {table.ratio:.1%} of the "
        f"{table.baseline_bits:,.0f} that it takes with single attributes."
    )


def _examples() -> Iterator[tuple[Table, MdlOptions]]:
    yield example_lot(), MdlOptions(effort=0.1)
    yield example_transactions(), MdlOptions(method="krimp")


MDL = Analysis(
    kind="mdl",
    question="Which few patterns describe the data in the fewest bits?",
    options=MdlOptions,
    result=MdlResult,
    exhibit=MdlExhibit,
    compute=_compute,
    report=report,
    examples=_examples,
    check=_check,
    lists={"patterns": CodedPattern},
    files={"cover.svg": lambda _result, exhibit: cover_svg(exhibit)},
)
