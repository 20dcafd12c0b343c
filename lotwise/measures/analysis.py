"""The `score` analysis: the measures of a caller's own intents or rules."""

from collections.abc import Iterator, Sequence

import numpy as np

from lotwise.analysis import Analysis, Outcome
from lotwise.arrays import Floats
from lotwise.conditions import Condition, Rule, rule_text
from lotwise.contexts.attributes import both_sides, check_size, context_of
from lotwise.contexts.context import Context
from lotwise.contexts.derivation import SetFamily, joined
from lotwise.contexts.scaling import check_scaling, scale_with_notes
from lotwise.examples import example_lot, example_transactions
from lotwise.listings import Listing
from lotwise.measures.items import concept_batch
from lotwise.measures.names import MEASURES, OF_CONTEXT, Measure, check_measures, suitable_measures
from lotwise.measures.report import report
from lotwise.measures.requests import ScoreOptions, rules_of
from lotwise.measures.results import ScoredRule, ScoreExhibit, ScoreResult
from lotwise.measures.scorer import Columns, Scorer
from lotwise.measures.stability import STEPS
from lotwise.run import Run
from lotwise.sets import Sets
from lotwise.tables.table import Table
from lotwise.tables.wording import counted

_REPORTED = 200
_STABILITY_STEPS = 8 * STEPS  # a caller's own concepts are few, so each can have more


class _Request:
    """The caller's rules in a context of their own, where a rule with alternatives is one more attribute."""

    def __init__(self, table: Table, rules: list[Rule], run: Run) -> None:
        self.conditions = list(dict.fromkeys(each for rule in rules for conditions in rule for each in conditions))
        self.shared = [set(rule[0]).intersection(*rule[1:]) for rule in rules]
        self.intents = _intents(self.shared, self.conditions)
        self.has_alternatives = np.array([len(rule) > 1 for rule in rules])
        columns, selectors = [context_of(table, self.conditions).columns], self.intents.tolist()
        for index in np.flatnonzero(self.has_alternatives):
            run.check()
            selectors[index] = [len(self.conditions) + len(columns) - 1]
            columns.append(Sets.from_dense(table.selects(rules[index])[None]))
        self.context = Context([], joined(columns, len(table)).transposed())
        self.selectors = Sets.from_lists(selectors, self.context.rows.universe)


def _intents(conjunctions: Sequence[set[Condition]], attributes: list[Condition]) -> Sets:
    index = {condition: attribute for attribute, condition in enumerate(attributes)}
    return Sets.from_lists(([index[each] for each in conditions] for conditions in conjunctions), len(attributes))


def _measures(table: Table, options: ScoreOptions) -> list[Measure]:
    asked = suitable_measures(table) if options.measures is None else options.measures
    return [measure for measure in MEASURES if measure in asked]


def _check(table: Table, options: ScoreOptions) -> None:
    rules = rules_of(table, options)
    cuts = {each for rule in rules for conditions in rule for each in conditions if each.op != "="}
    check_size(table, len(cuts) + sum(len(rule) > 1 for rule in rules), options.source)
    check_measures(table, _measures(table, options), options.positive)
    if set(_measures(table, options)) & set(OF_CONTEXT):
        check_scaling(table, options)


def _score(submitted: Table, options: ScoreOptions, run: Run) -> Outcome[ScoreResult, ScoreExhibit]:
    table, measures = submitted.included(), _measures(submitted, options)
    rules = rules_of(table, options)
    request = _Request(table, rules, run)
    of_rows = [measure for measure in measures if measure not in OF_CONTEXT]
    scores = Scorer(table, request.context, of_rows, positive=options.positive, seed=options.seed, run=run)(
        request.selectors
    )
    run.progress = 0.5
    notes = list(table.notes)
    if of_context := [measure for measure in measures if measure in OF_CONTEXT]:
        context_scores, scaling_notes = _score_in_context(table, request, of_context, options, run)
        scores, notes = context_scores | scores, notes + scaling_notes
    texts = [rule_text(rule) for rule in rules]
    result = ScoreResult(
        summary=f"Scored {counted(len(rules), options.source[:-1])} on {counted(len(table), 'row')}.",
        notes=[*notes, *_notes(scores, request, bool(of_context))],
        count=len(rules),
        rows=len(table),
        measures=measures,
        means={measure: _mean(scores[measure]) for measure in measures},
    )
    shown = {str(measure): scores[measure][:_REPORTED] for measure in measures}
    exhibit = ScoreExhibit(texts[:_REPORTED], scores["support"][:_REPORTED], shown)
    concepts = _listing(table, request, {**scores, "text": np.array(texts, object)}, options.extents)
    return Outcome(result, exhibit, {"concepts": concepts})


def _score_in_context(
    table: Table, request: _Request, measures: list[Measure], options: ScoreOptions, run: Run
) -> tuple[Columns, list[str]]:
    """Score in the table's own context, with the caller's cuts added. A rule with alternatives is no concept."""
    own = [
        side
        for each in request.conditions
        for side in ([each] if each.op == "=" else both_sides(each.column, float(each.value)))
    ]
    scaled = scale_with_notes(table, options, run, also=own)
    scorer = Scorer(table, scaled.context, measures, seed=options.seed, run=run, stability_steps=_STABILITY_STEPS)
    scores = scorer(_intents(request.shared, scaled.context.conditions))
    return {field: np.where(request.has_alternatives, np.nan, scores[field]) for field in scorer.fields}, scaled.notes


def _mean(scores: Floats) -> float | None:
    return None if np.isnan(scores).all() else float(np.nanmean(scores))


def _notes(scores: Columns, request: _Request, in_context: bool) -> Iterator[str]:
    if empty := np.count_nonzero(scores["support"] == 0):
        yield f"No row meets {empty:,} of the concepts."
    if in_context and request.has_alternatives.any():
        yield "A rule with alternatives has no stability, separation, uniformity or bond."
    if "stability" in scores and (bounded := np.count_nonzero(scores["stability_lower"] < scores["stability_upper"])):
        yield f"For {bounded:,} of the concepts, stability is not exact: see stability_lower and stability_upper."
    if "silhouette" in scores and (scores["silhouette_error"] > 0).any():
        yield "Silhouettes are estimated from samples of the rows: see silhouette_error."


def _listing(table: Table, request: _Request, scores: Columns, with_extents: bool) -> Listing:
    names = [condition.name for condition in request.conditions]
    if not with_extents:
        yield concept_batch(names, request.intents, scores)
        return
    for start, extents in SetFamily(request.context.columns).batches(request.selectors):
        stop = start + len(extents)
        some = {field: values[start:stop] for field, values in scores.items()}
        yield concept_batch(names, request.intents.slice(start, stop), some, extents, table.positions)


def _examples() -> Iterator[tuple[Table, ScoreOptions]]:
    high, low = Condition("T1", ">=", 3.5), Condition("T2", "<", -3.0)
    yield example_lot(labelled=True), ScoreOptions(rules=([[high]], [[high], [low]], [[]]), extents=True)
    yield example_transactions(), ScoreOptions(intents=(("0",), ("1", "2")))


SCORE = Analysis(
    kind="score",
    question="How good are these intents or rules, by the eight measures?",
    options=ScoreOptions,
    result=ScoreResult,
    exhibit=ScoreExhibit,
    compute=_score,
    report=report,
    examples=_examples,
    check=_check,
    lists={"concepts": ScoredRule},
)
