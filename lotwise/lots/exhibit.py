"""What the report's pictures are drawn from."""

from dataclasses import dataclass

import numpy as np

from lotwise.arrays import Floats, Indices, Ints
from lotwise.contexts.derivation import joined
from lotwise.grouping.readings import well_measured
from lotwise.lattice.diagram import Diagram, diagram_of
from lotwise.lots.accounts import FlaggedPart
from lotwise.lots.concepts import Ranking
from lotwise.lots.groups import Group
from lotwise.lots.limits import numeric_tests
from lotwise.lots.model import columns_in, conditions_in
from lotwise.lots.options import SubgroupsOptions
from lotwise.lots.verdict import Judgement, split_in_question
from lotwise.measures.names import MEASURES
from lotwise.measures.points import point_tests, standardised_points
from lotwise.tables.table import Column, Table
from lotwise.tendency.picture import Picture, picture, sample_rows

_HISTOGRAMS = 6
_BINS = 40
_MAPPED_PARTS = 300
_LISTED_CONCEPTS = 10
_DRAWN_CONCEPTS = 16


@dataclass(frozen=True, eq=False)
class Histogram:
    column: Column
    edges: Floats
    counts: Ints  # sides x bins
    cuts: list[float]
    beyond: int  # readings too far out to draw


@dataclass(frozen=True, eq=False)
class HeatMap:
    picture: Picture
    sides: Ints  # of each part shown


@dataclass(frozen=True)
class ListedConcept:
    conditions: list[str]
    support: int
    scores: dict[str, float]


@dataclass(frozen=True, kw_only=True, eq=False)
class SubgroupsExhibit:
    """Pictures are coloured by side: a part's group, or in a lot that stays whole, its side of the first candidate."""

    sides: list[str]
    histograms: list[Histogram]
    heat_map: HeatMap | None
    diagram: Diagram
    concepts: list[ListedConcept]
    flagged: list[FlaggedPart]
    cautions: list[str]
    positive: str | None


def exhibit_of(
    lot: Table,
    judgement: Judgement,
    groups: list[Group],
    ranking: Ranking,
    flagged: list[FlaggedPart],
    cautions: list[str],
    options: SubgroupsOptions,
) -> SubgroupsExhibit:
    split = split_in_question(lot, judgement)
    sides = judgement.grouping.membership if split is None else split
    shows_candidate = split is not None and len(groups) == 1
    return SubgroupsExhibit(
        sides=["the rest", judgement.candidates[0].text] if shows_candidate else judgement.grouping.names,
        histograms=_histograms(lot, judgement, groups, sides),
        heat_map=_heat_map(lot, sides, options.seed),
        diagram=_lattice(lot, ranking),
        concepts=_listed_concepts(ranking),
        flagged=flagged,
        cautions=cautions,
        positive=options.positive,
    )


def _histograms(lot: Table, judgement: Judgement, groups: list[Group], sides: Indices) -> list[Histogram]:
    """Of the tests in the rules and the evidence, and then of those that come nearest their specification."""
    doubted = [candidate.rule for candidate in judgement.candidates]
    rules = judgement.grouping.rules + doubted
    drawn = conditions_in(judgement.grouping.rules if len(groups) > 1 else doubted)
    splits = judgement.splits + [each.evidence for each in judgement.candidates if each.evidence]
    tests = {test.name: test for test in numeric_tests(lot)}
    by_capability = np.argsort(np.fmin.reduce([group.statistics.ppk for group in groups]), kind="stable")
    names = [
        *columns_in(rules),
        *(test.column for split in splits for test in split.tests),
        *np.array(list(tests), object)[by_capability[: 2 * _HISTOGRAMS]],
    ]
    shown = [name for name in dict.fromkeys(names) if name in tests and not np.isnan(lot.values(name)).all()]
    return [
        _histogram(lot, tests[name], sides, [float(c.value) for c in drawn if c.column == name])
        for name in shown[:_HISTOGRAMS]
    ]


def _heat_map(lot: Table, sides: Indices, seed: int) -> HeatMap | None:
    rows = well_measured(lot)
    if not point_tests(lot) or len(rows) < 2:
        return None
    rows = rows[sample_rows(len(rows), _MAPPED_PARTS, seed)]
    drawn = picture(standardised_points(lot.take(rows)), seed=seed, parts=_MAPPED_PARTS)
    return HeatMap(drawn, sides[rows[drawn.rows]].astype(np.int64))


def _lattice(lot: Table, ranking: Ranking) -> Diagram:
    """The best concepts, under the top one."""
    best = np.flatnonzero(ranking.scores["support"] < len(lot))[:_DRAWN_CONCEPTS]
    intents = joined([ranking.top, ranking.intents.take(best)], ranking.top.universe)
    scores = np.append(np.nan, ranking.scores[ranking.ranked_by][best])
    return diagram_of(
        lot,
        ranking.context,
        intents,
        scores=scores,
        score_name=ranking.ranked_by,
        classes=lot.labels(),
        total=ranking.count,
    )


def _listed_concepts(ranking: Ranking) -> list[ListedConcept]:
    measures = [name for name in MEASURES if name in ranking.scores and not np.isnan(ranking.scores[name]).all()]
    return [
        ListedConcept(
            [ranking.context.conditions[attribute].text for attribute in ranking.intents[index]],
            int(ranking.scores["support"][index]),
            {name: float(ranking.scores[name][index]) for name in measures},
        )
        for index in range(min(len(ranking.intents), _LISTED_CONCEPTS))
    ]


def _histogram(lot: Table, test: Column, sides: Indices, cuts: list[float]) -> Histogram:
    values = lot.values(test.name)
    measured = ~np.isnan(values)
    edges = _edges(np.sort(values[measured]), cuts)
    drawn = (values >= edges[0]) & (values <= edges[-1])
    counted = drawn & (sides >= 0)
    bins = np.searchsorted(edges[1:-1], values[counted], side="right")
    shape = int(sides.max()) + 1, len(edges) - 1
    counts = np.bincount(sides[counted] * shape[1] + bins, minlength=shape[0] * shape[1]).reshape(shape)
    return Histogram(test, edges, counts, sorted(set(cuts)), int((measured & ~drawn).sum()))


def _edges(ordered: Floats, cuts: list[float]) -> Floats:
    """Bins over all but the far outliers. A bin is a whole number of the tester's steps, or bars would alternate."""
    low, high = ordered[[len(ordered) // 100, -1 - len(ordered) // 100]]
    low, high = min([low, *cuts]), max([high, *cuts])
    margin = (high - low) / 2
    levels = np.unique(ordered[(ordered >= low - margin) & (ordered <= high + margin)])
    if len(levels) == 1:
        return np.asarray(levels[0] + np.array([-0.5, 0.5]) * (abs(levels[0]) or 1) / _BINS)
    span, step = levels[-1] - levels[0], np.median(np.diff(levels))
    step = max(step, span * 1e-6)
    width = step * np.ceil(span / _BINS / step)
    return np.asarray(levels[0] - step / 2 + width * np.arange(np.floor((span + step / 2) / width) + 2))
