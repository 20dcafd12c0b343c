"""`classifier`: learn to tell a part's class, say how well that works on held-out parts, and export the model."""

import math
from collections.abc import Iterator

import numpy as np

from lotwise.analysis import Analysis, Outcome
from lotwise.arrays import Ints
from lotwise.classifiers.model import MAX_CLASSES, export
from lotwise.classifiers.patterns import FoldScores, expected_loss, fold_patterns, pattern_columns, pattern_scores
from lotwise.classifiers.report import exhibit_of, precision_loss_svg, report
from lotwise.classifiers.schema import (
    ClassifierExhibit,
    ClassifierOptions,
    ClassifierPattern,
    ClassifierResult,
    ClassScore,
    FoldPattern,
    HeldOutPart,
)
from lotwise.classifiers.training import Learnt
from lotwise.classifiers.validation import Experiment, cross_validate, experiment_on
from lotwise.contexts.scaling import check_scaling
from lotwise.errors import InputError
from lotwise.examples import example_lot
from lotwise.listings import Listing, listing, named, part_columns
from lotwise.run import Run
from lotwise.tables.table import Table
from lotwise.tables.wording import counted


def _labelled(table: Table, options: ClassifierOptions) -> tuple[Ints, Ints, list[str]]:
    """The rows to learn from, their classes, and the classes' names by falling priority."""
    labels = table.labels()
    if labels is None:
        raise InputError("a classifier needs a label: name the column that holds the classes", field="label")
    rows = np.flatnonzero((labels.codes >= 0) & ~table.excluded())
    sizes = np.bincount(labels.codes[rows], minlength=len(labels.levels))
    codes = {labels.levels[code]: code for code in np.flatnonzero(sizes).tolist()}
    if not 2 <= len(codes) <= MAX_CLASSES:
        message = f"a classifier needs 2 to {MAX_CLASSES} classes, and the label has {len(codes):,}"
        raise InputError(message, field="label")
    for name in options.priority:
        if name not in codes:
            some = ", ".join(map(repr, list(codes)[:10]))
            raise InputError(f"priority names {name!r}, which is no class; they include {some}", field="priority")
    classes = list(codes)
    if options.voting == "priority":
        classes = list(dict.fromkeys([*options.priority, *sorted(codes, key=lambda name: sizes[codes[name]])]))
    numbers = np.zeros(len(labels.levels), np.int64)
    numbers[[codes[name] for name in classes]] = np.arange(len(classes))
    return rows, numbers[labels.codes[rows]], classes


def _check(table: Table, options: ClassifierOptions) -> None:
    _labelled(table, options)
    check_scaling(table, options)


def _compute(table: Table, options: ClassifierOptions, run: Run) -> Outcome[ClassifierResult, ClassifierExhibit]:
    rows, labels, classes = _labelled(table, options)
    experiment = experiment_on(table.take(rows), labels, classes, options)
    final, fits = cross_validate(experiment, run)
    predicted = np.empty(len(rows), np.int64)
    for fold, fit in enumerate(fits):
        predicted[experiment.fold == fold] = fit.predicted
    caps = final.learnt.notes or next((fit.learnt.notes for fit in fits if fit.learnt.notes), [])
    result = _result(experiment, final.learnt, predicted, caps, len(table.included()) - len(rows))

    ensemble = final.learnt.ensemble
    folds = [FoldScores.of(experiment, fold, fit) for fold, fit in enumerate(fits)]
    scores = pattern_scores(ensemble.predicts, final.training_counts, experiment.labels)
    losses = expected_loss(ensemble, scores, folds)
    bits = ensemble.bits if options.method == "mdl" else np.full(len(losses), np.nan)
    lists = {
        "patterns": listing(**pattern_columns(ensemble, scores, classes), precision_loss=losses, bits=bits),
        "fold_patterns": fold_patterns(folds, classes),
        "parts": _parts(experiment, predicted),
    }
    exhibit = exhibit_of(experiment, final, scores, losses, folds)
    return Outcome(result, exhibit, lists, ["precision-loss.svg"], export(ensemble, options.method, table, classes))


def _result(
    experiment: Experiment, learnt: Learnt, predicted: Ints, caps: list[str], unlabelled: int
) -> ClassifierResult:
    labels, classes = experiment.labels, experiment.classes
    confusion = np.zeros((len(classes), len(classes) + 1), np.int64)
    np.add.at(confusion, (labels, predicted), 1)  # an abstention, -1, falls in the last column
    sizes, right, given = confusion.sum(axis=1), confusion.diagonal(), confusion.sum(axis=0)
    accuracy, baseline = int(right.sum()) / len(labels), int(sizes.max()) / len(labels)
    error = math.sqrt(accuracy * (1 - accuracy) / len(labels))
    lengths = learnt.ensemble.patterns.sizes()
    verdict = "against" if accuracy - 2 * error > baseline else "which is not clearly better than the"
    folds, abstained = int(experiment.fold.max()) + 1, given.item(-1)
    silence = f" {counted(abstained, 'part')} got no class, which counts as wrong." if abstained else ""
    return ClassifierResult(
        summary=f"Held-out parts get the right class {accuracy:.1%} of the time, {verdict} {baseline:.1%} from always "
        f"naming the most common class. The model has {counted(len(lengths), 'pattern')}.{silence}",
        complete=not caps,
        notes=caps + _notes(experiment, sizes, unlabelled),
        method=experiment.options.method,
        label=experiment.table.with_role("label")[0].name,
        parts=len(labels),
        folds=folds,
        accuracy=accuracy,
        accuracy_error=error,
        balanced_accuracy=float((right / sizes).mean()),
        baseline_accuracy=baseline,
        abstained=abstained / len(labels),
        fold_accuracies=(np.bincount(experiment.fold, predicted == labels) / np.bincount(experiment.fold)).tolist(),
        classes=[
            ClassScore(name=name, parts=size, precision=hits / named if named else None, recall=hits / size)
            for name, size, hits, named in zip(classes, sizes.tolist(), right.tolist(), given.tolist(), strict=False)
        ],
        confusion_matrix=confusion[:, :-1].tolist(),
        abstentions=confusion[:, -1].tolist(),
        ensemble_size=len(lengths),
        rule_length=float(lengths.mean()) if len(lengths) else None,
        depth=int(lengths.max()) if len(lengths) else None,
        average_depth=learnt.average_depth,
        optimal=learnt.optimal,
    )


def _notes(experiment: Experiment, sizes: Ints, unlabelled: int) -> list[str]:
    folds, notes = experiment.options.folds, []
    if unlabelled:
        notes.append(f"Left out for want of a label: {counted(unlabelled, 'part')}.")
    if len(experiment.labels) < folds:
        notes.append(f"There are fewer parts than {folds} folds, so each part is a fold.")
    elif rare := [name for name, size in zip(experiment.classes, sizes, strict=True) if size < folds]:
        notes.append(
            f"Some classes have fewer parts than there are folds, so their scores are rough: {', '.join(rare)}."
        )
    return notes


def _parts(experiment: Experiment, predicted: Ints) -> Listing:
    order = np.argsort(experiment.table.positions)
    columns = {
        "label": named(experiment.labels, experiment.classes),
        "fold": experiment.fold,
        "predicted": named(predicted, experiment.classes),
    }
    return [batch.take(order) for batch in listing(**part_columns(experiment.table, {}), **columns)]


def _examples() -> Iterator[tuple[Table, ClassifierOptions]]:
    lot = example_lot(labelled=True, parts=30)
    yield lot, ClassifierOptions(folds=2)
    yield lot, ClassifierOptions(folds=2, method="concepts")
    yield lot, ClassifierOptions(folds=2, method="tree")


CLASSIFIER = Analysis(
    kind="classifier",
    question="Can the tests tell a part's class, and by which patterns?",
    options=ClassifierOptions,
    result=ClassifierResult,
    exhibit=ClassifierExhibit,
    compute=_compute,
    report=report,
    examples=_examples,
    check=_check,
    lists={"patterns": ClassifierPattern, "fold_patterns": FoldPattern, "parts": HeldOutPart},
    files={"precision-loss.svg": lambda _result, exhibit: precision_loss_svg(exhibit)},
)
