"""`subgroups`: from a lot to a verdict, groups with rules, limits and a sampling plan."""

from collections.abc import Iterator

import numpy as np

from lotwise.analysis import Analysis, Outcome
from lotwise.errors import InputError
from lotwise.examples import example_lot
from lotwise.grouping.order import canonical_order
from lotwise.lots import report
from lotwise.lots.accounts import account_for
from lotwise.lots.concepts import rank_concepts
from lotwise.lots.context_links import context_links
from lotwise.lots.exhibit import SubgroupsExhibit, exhibit_of
from lotwise.lots.groups import Group, describe, limits_batch, measure_groups
from lotwise.lots.limits import numeric_tests
from lotwise.lots.model import ModelGroup, SubgroupsModel, stored_limits
from lotwise.lots.options import SubgroupsOptions
from lotwise.lots.parts import LotPart
from lotwise.lots.result import Evidence, GroupLimits, SubgroupsResult
from lotwise.lots.sampling import SampleOptions
from lotwise.lots.verdict import Judgement, cautions, judge, split_in_question
from lotwise.lots.wording import notes_on, summary_of
from lotwise.measures.items import ScoredConcept, concept_batch
from lotwise.measures.names import positive_class
from lotwise.run import Run
from lotwise.tables.table import Table
from lotwise.targets.search import TargetSubgroup, best_subgroups


def _check(table: Table, options: SubgroupsOptions) -> None:
    parts = len(table) - int(table.excluded().sum())
    if not parts:
        raise InputError("the data has no parts: send at least one row of readings")
    if not table.with_role("test"):
        raise InputError("there are no usable tests: no column has the role of a test; name some in test_columns")
    if options.positive is not None:
        positive_class(table, options.positive)
    options.check_room(parts)


def _compute(table: Table, options: SubgroupsOptions, run: Run) -> Outcome[SubgroupsResult, SubgroupsExhibit]:
    # Every step sees the parts in an order that follows from their readings, so the order of rows changes nothing.
    rows = np.flatnonzero(~table.excluded())[canonical_order(table.included())]
    lot = table.take(rows)
    judgement = judge(lot, options, run)
    run.progress = 0.5
    ranking = rank_concepts(lot, judgement, options, run)
    run.progress = 0.75
    groups = measure_groups(lot, judgement.grouping, options, run)
    limits = [limits_batch(lot, group) for group in groups]
    accounts = account_for(table, rows, judgement, groups)
    split, plan = split_in_question(lot, judgement), options.sample or SampleOptions()
    warnings = cautions(lot, judgement)
    result = SubgroupsResult(
        summary=summary_of(judgement, groups, options),
        complete=ranking.complete,
        notes=[*warnings, *notes_on(groups, accounts.counts, ranking, options)],
        verdict=judgement.verdict,
        evidence=_evidence(lot, judgement, options),
        forced=options.groups is not None,
        counts=accounts.counts,
        groups=list(describe(lot, groups, limits, ranking.group_scores, judgement.grouping.outliers, plan)),
        candidates=judgement.candidates,
        context=[] if split is None else context_links(lot, split),
        support_set=ranking.cuts,
        concept_count=ranking.count,
        ranked_by=ranking.ranked_by,
        best_for_positive=_best_for_positive(lot, options, run),
    )
    exhibit = exhibit_of(lot, judgement, groups, ranking, accounts.flagged(), warnings, options)
    concepts = concept_batch(ranking.context.attributes, ranking.intents, ranking.scores)
    lists = {"parts": accounts.listing(), "concepts": [concepts], "limits": limits}
    files = ["lattice.svg", *["heatmap.png"] * bool(exhibit.heat_map), *["histograms.svg"] * bool(exhibit.histograms)]
    return Outcome(result, exhibit, lists, files, _model(lot, groups))


def _evidence(lot: Table, judgement: Judgement, options: SubgroupsOptions) -> Evidence:
    return Evidence(
        text=judgement.text,
        basis="labels" if judgement.by_labels else "readings",
        parts=len(lot),
        tests=len(lot.with_role("test")),
        min_group_size=options.min_size(len(lot)),
        splits=judgement.splits,
        held_out=judgement.held_out,
    )


def _best_for_positive(lot: Table, options: SubgroupsOptions, run: Run) -> list[TargetSubgroup] | None:
    labels = lot.labels()
    if labels is None or options.positive is None:
        return None
    rows = np.flatnonzero(labels.codes >= 0)
    positive = labels.codes[rows] == positive_class(lot, options.positive)
    return best_subgroups(lot.take(rows), positive, min_size=options.min_size(len(lot)), seed=options.seed, run=run)


def _model(lot: Table, groups: list[Group]) -> SubgroupsModel:
    tests = numeric_tests(lot)
    return SubgroupsModel(
        units={test.name: test.unit for test in tests if test.unit},
        groups=[ModelGroup(group.name, group.rule, stored_limits(tests, group.statistics)) for group in groups],
    )


def _examples() -> Iterator[tuple[Table, SubgroupsOptions]]:
    yield example_lot(), SubgroupsOptions()
    yield example_lot(), SubgroupsOptions(groups=3)
    yield example_lot(labelled=True), SubgroupsOptions(positive="B")


SUBGROUPS = Analysis(
    kind="subgroups",
    question="Is this lot one population, and if not, which limits on its readings split it?",
    options=SubgroupsOptions,
    result=SubgroupsResult,
    exhibit=SubgroupsExhibit,
    compute=_compute,
    report=report.page,
    examples=_examples,
    check=_check,
    lists={"parts": LotPart, "concepts": ScoredConcept, "limits": GroupLimits},
    files={"lattice.svg": report.lattice, "heatmap.png": report.heat_map, "histograms.svg": report.histograms},
)
