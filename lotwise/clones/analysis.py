"""The `clones` analysis."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa

from lotwise.analysis import Analysis, Outcome
from lotwise.arrays import Indices, Ints
from lotwise.clones.degrees import Pairs, near_clones
from lotwise.clones.originality import originality
from lotwise.clones.report import bubbles_svg, clones_report
from lotwise.clones.results import Bubbles, ClonePair, ClonePairItem, ClonesOptions, ClonesResult, OriginalityFactor
from lotwise.contexts.clarify import distinct_sets
from lotwise.contexts.context import Context
from lotwise.contexts.scaling import check_scaling, scale_with_notes
from lotwise.errors import InputError
from lotwise.examples import example_transactions
from lotwise.listings import Listing, listing, named
from lotwise.run import Run
from lotwise.tables.table import Table
from lotwise.tables.wording import counted

MAX_PAIRS = 2_000_000
MAX_EXPLAINED = 1000  # pairs whose originality factors are sought
_FACTORS = 10  # for each pair
_CLOSEST = 50
_BUBBLES = 1000
_PAIRS_IN_A_BATCH = 100_000


def _compute(table: Table, options: ClonesOptions, run: Run) -> Outcome[ClonesResult, Bubbles]:
    scaled = scale_with_notes(table.included(), options, run)
    context = Context(scaled.context.conditions, distinct_sets(scaled.context.rows)[0])
    names, twins = context.attributes, distinct_sets(context.columns)[1]
    examined = _explained(context, *_named_pair(names, twins, options.pair), run) if options.pair else None
    pairs, total, leaders = near_clones(context.rows, options.min_degree, MAX_PAIRS, run)
    first = pairs.take(slice(MAX_EXPLAINED if options.originality else _CLOSEST))
    closest = [
        _explained(context, a, b, run) if options.originality else ClonePair(names[a], names[b], degree, None)
        for a, b, degree in zip(first.a.tolist(), first.b.tolist(), first.degrees.tolist(), strict=True)
    ]
    caps = []
    if total > MAX_PAIRS:
        caps.append(f"Only the closest {MAX_PAIRS:,} pairs are listed. The classes count them all.")
    if options.originality and total > MAX_EXPLAINED:
        caps.append(f"Originality factors were sought for the closest {MAX_EXPLAINED:,} pairs only.")
    classes, identical = _classes(names, leaders), _classes(names, twins)
    reach = f"a degree of at least {options.min_degree:g}" if options.min_degree else "a degree above 0"
    result = ClonesResult(
        summary=f"Among {counted(len(names), 'attribute')}: {counted(len(classes), 'set')} of clones, "
        f"{counted(len(identical), 'set')} of identical columns, and {counted(total, 'pair')} with {reach}.",
        complete=scaled.complete and not caps,
        notes=scaled.notes + caps,
        attributes=len(names),
        distinct_rows=len(context.rows),
        clone_classes=classes,
        identical_columns=identical,
        pair_count=total,
        closest=closest[:_CLOSEST],
        examined=examined,
    )
    lists = {"pairs": _pair_list(names, pairs, closest if options.originality else None)}
    return Outcome(result, _bubbles(names, pairs.take(slice(_BUBBLES))), lists, ["bubbles.svg"])


def _named_pair(names: list[str], twins: Indices, pair: tuple[str, ...]) -> tuple[int, int]:
    for name in pair:
        if name not in names:
            raise InputError(f"there is no attribute {name!r}; attributes look like {names[0]!r}", field="pair")
    a, b = map(names.index, pair)
    if twins[a] == twins[b]:
        raise InputError(f"{pair[0]!r} and {pair[1]!r} are identical columns, which have no degree", field="pair")
    return a, b


def _explained(context: Context, a: int, b: int, run: Run) -> ClonePair:
    run.check()
    names = context.attributes
    degree, by_attribute = originality(context.rows, context.columns, a, b)
    raising = np.flatnonzero(by_attribute > 0)
    strongest = raising[np.argsort(-by_attribute[raising], kind="stable")[:_FACTORS]]
    return ClonePair(names[a], names[b], degree, [OriginalityFactor(names[c], by_attribute.item(c)) for c in strongest])


def _classes(names: list[str], keys: Ints | Indices) -> list[list[str]]:
    """The names that share their key with another."""
    by_key: dict[int, list[str]] = {}
    for name, key in zip(names, keys.tolist(), strict=True):
        by_key.setdefault(key, []).append(name)
    return [members for members in by_key.values() if len(members) > 1]


def _pair_list(names: list[str], pairs: Pairs, explained: list[ClonePair] | None) -> Listing:
    texts = pa.array(names, pa.string())
    for start in range(0, max(len(pairs.a), 1), _PAIRS_IN_A_BATCH):
        rows = slice(start, start + _PAIRS_IN_A_BATCH)
        batch = pairs.take(rows)
        yield from listing(
            a=named(batch.a, texts),
            b=named(batch.b, texts),
            degree=batch.degrees,
            shared=batch.shared,
            either=batch.either,
            **({} if explained is None else _factor_columns(explained[rows], len(batch.a))),
        )


def _factor_columns(explained: list[ClonePair], length: int) -> dict[str, Any]:
    factors, unexplained = [pair.factors or [] for pair in explained], [None] * (length - len(explained))
    names = [[factor.attribute for factor in each] for each in factors]
    gains = [[factor.originality for factor in each] for each in factors]
    return {
        "factors": pa.array([*names, *unexplained], pa.large_list(pa.string())),
        "originality": pa.array([*gains, *unexplained], pa.large_list(pa.float64())),
    }


def _bubbles(names: list[str], pairs: Pairs) -> Bubbles:
    shown, places = np.unique(np.append(pairs.a, pairs.b), return_inverse=True)
    a, b = np.split(places, 2)
    return Bubbles([names[attribute] for attribute in shown], a, b, pairs.degrees)


def _examples() -> Iterator[tuple[Table, ClonesOptions]]:
    yield example_transactions(items=4), ClonesOptions(min_degree=0, originality=True)


CLONES = Analysis(
    kind="clones",
    question="Which attributes can stand in for one another, and what keeps near clones apart?",
    options=ClonesOptions,
    result=ClonesResult,
    exhibit=Bubbles,
    compute=_compute,
    report=clones_report,
    examples=_examples,
    check=check_scaling,
    lists={"pairs": ClonePairItem},
    files={"bubbles.svg": bubbles_svg},
)
