"""`apply`: run the model of a `subgroups` or `classifier` job on new parts."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import msgspec
import numpy as np

from lotwise.analysis import Analysis, Outcome, Result
from lotwise.apply.models import Model, parse_model, ready_for
from lotwise.apply.placement import Placement, classify, place_in_groups
from lotwise.classifiers.model import ClassifierModel, ModelPattern
from lotwise.conditions import Condition, rule_text
from lotwise.examples import example_lot
from lotwise.listings import listing
from lotwise.lots.model import ModelGroup, StoredLimits, SubgroupsModel
from lotwise.lots.parts import PlacedPart, placement_columns
from lotwise.options import AnalysisOptions, described, option
from lotwise.reports.pages import render_page
from lotwise.run import Run
from lotwise.tables.table import Table
from lotwise.tables.wording import counted, listed

_LISTED_PARTS = 50


@dataclass(frozen=True, kw_only=True)
class ApplyOptions(AnalysisOptions):
    model: dict[str, Any] | str = described(
        "The id of a `subgroups` or `classifier` job, or the model that it exports."
    )


@dataclass(frozen=True, kw_only=True)
class ApplyResult(Result):
    """The `counts`, the unassigned and the excluded parts add up to those submitted."""

    model_kind: Literal["subgroups", "classifier"]
    submitted: int
    counts: dict[str, int] = described("The parts in each group or class.")
    unassigned: int = described("Parts that meet no rule, or on which the classifier abstains.")
    excluded: int = described("Rows that a retest superseded.")
    novel: int | None = described("Parts outside their group's stored limits, or in no group though fully measured.")


@dataclass(frozen=True, kw_only=True)
class AppliedPart(PlacedPart):
    outside_limits: list[str] | None = option(None, "For `subgroups`: the tests that make it `novel`.")
    patterns: list[str] | None = option(None, "For a classifier: the patterns behind its class, which is `group`.")


@dataclass(frozen=True)
class ApplyExhibit:
    rules: dict[str, str]
    flagged: list[dict[str, Any]]  # the first few novel or unassigned items of the list of parts


def _check(table: Table, options: ApplyOptions) -> None:
    ready_for(parse_model(options.model), table)


def _compute(table: Table, options: ApplyOptions, run: Run) -> Outcome[ApplyResult, ApplyExhibit]:
    model = parse_model(options.model)
    table = ready_for(model, table)
    placed = place_in_groups(model, table, run) if isinstance(model, SubgroupsModel) else classify(model, table, run)
    [parts] = listing(**placement_columns(table, placed.membership, placed.names, placed.flags), **placed.reasons)
    flagged = ((placed.membership < 0) & ~table.excluded()) | placed.flags.get("novel", False)
    exhibit = ApplyExhibit(
        rules={group.name: rule_text(group.rule) for group in model.groups}
        if isinstance(model, SubgroupsModel)
        else {},
        flagged=parts.take(np.flatnonzero(flagged)[:_LISTED_PARTS]).to_pylist(),
    )
    return Outcome(_result(model, table, placed), exhibit, {"parts": [parts]})


def _result(model: Model, table: Table, placed: Placement) -> ApplyResult:
    unplaced, *sizes = np.bincount(placed.membership + 1, minlength=len(placed.names) + 1).tolist()
    counts, excluded = dict(zip(placed.names, sizes, strict=True)), int(table.excluded().sum())
    novel = int(placed.flags["novel"].sum()) if "novel" in placed.flags else None
    others = {"unassigned": unplaced - excluded, "excluded": excluded}
    places = [f"{size:,} in {name}" for name, size in counts.items() if size]
    places += [f"{size:,} {status}" for status, size in others.items() if size]
    novelty = "" if novel is None else f" Novel: {novel or 'none'}."
    return ApplyResult(
        summary=f"Of {counted(len(table), 'part')}: {listed(places)}.{novelty}",
        notes=placed.notes,
        model_kind=model.kind,
        submitted=len(table),
        counts=counts,
        unassigned=others["unassigned"],
        excluded=excluded,
        novel=novel,
    )


def _examples() -> Iterator[tuple[Table, ApplyOptions]]:
    low, high = Condition("T1", "<", 3.5), Condition("T1", ">=", 3.5)
    groups = [ModelGroup("G1", [[low]], {"T2": StoredLimits(-2, 2)}), ModelGroup("G2", [[high]], {})]
    patterns = [ModelPattern(conditions=[low], predicts="A"), ModelPattern(conditions=[high], predicts="B")]
    classifier = ClassifierModel(
        kind="classifier",
        format=1,
        method="rules",
        label="batch",
        classes=["A", "B"],
        decision="majority",
        patterns=patterns,
    )
    for model in (SubgroupsModel(units={}, groups=groups), classifier):
        yield example_lot(), ApplyOptions(model=msgspec.to_builtins(model))


APPLY = Analysis(
    kind="apply",
    question="Which group or class does each new part belong to, by a stored model?",
    options=ApplyOptions,
    result=ApplyResult,
    exhibit=ApplyExhibit,
    compute=_compute,
    report=lambda result, exhibit: render_page("apply.html", result=result, exhibit=exhibit),
    examples=_examples,
    check=_check,
    lists={"parts": AppliedPart},
)
