"""Stratified cross-validation. Cuts and patterns are learnt inside each fold, and each fold is a shard."""

from dataclasses import dataclass, replace

import numpy as np

from lotwise.arrays import Ints
from lotwise.classifiers.code_tables import learn_code_tables
from lotwise.classifiers.concepts import learn_concepts
from lotwise.classifiers.ensemble import decide
from lotwise.classifiers.features import choose_conditions, classifier_cuts
from lotwise.classifiers.rules import learn_rules
from lotwise.classifiers.schema import ClassifierOptions
from lotwise.classifiers.training import Examples, Learnt, voters
from lotwise.classifiers.tree import learn_tree
from lotwise.contexts.attributes import context_of
from lotwise.errors import InputError
from lotwise.grouping.order import canonical_order
from lotwise.run import Run, shard_task
from lotwise.sets import Sets
from lotwise.tables.table import Table

_LEARNERS = {"mdl": learn_code_tables, "concepts": learn_concepts, "rules": learn_rules, "tree": learn_tree}
_NO_FOLD = -1


@dataclass(frozen=True, eq=False)
class Experiment:
    """Labelled parts in a random order that follows from their readings and the seed."""

    table: Table
    labels: Ints
    classes: list[str]
    fold: Ints  # by row
    options: ClassifierOptions


@dataclass(frozen=True, eq=False)
class Fit:
    """What was learnt without one fold, and how it did on that fold."""

    learnt: Learnt
    predicted: Ints  # by held-out row
    training_counts: Ints  # patterns × classes: the parts that meet each
    held_out_counts: Ints


def experiment_on(table: Table, labels: Ints, classes: list[str], options: ClassifierOptions) -> Experiment:
    order = canonical_order(table)[np.random.default_rng(options.seed).permutation(len(table))]
    fold = np.empty(len(table), np.int64)
    fold[np.argsort(labels[order], kind="stable")] = np.arange(len(table)) % options.folds
    return Experiment(table.take(order), labels[order], classes, fold, options)


def cross_validate(experiment: Experiment, run: Run) -> tuple[Fit, list[Fit]]:
    """The fit to all the parts, and the fit without each fold."""
    folds, fits = [_NO_FOLD, *range(experiment.fold.max() + 1)], []
    for fit in run.spread(fit_classifier, experiment, folds):
        fits.append(fit)
        run.progress = len(fits) / len(folds)
    return fits[0], fits[1:]


@shard_task
def fit_classifier(experiment: Experiment, fold: int, run: Run) -> Fit:
    options, labels, classes = experiment.options, experiment.labels, len(experiment.classes)
    kept, left_out = np.flatnonzero(experiment.fold != fold), np.flatnonzero(experiment.fold == fold)
    table = experiment.table.take(kept)
    cuts, notes = classifier_cuts(table, labels[kept], options, run)
    conditions = choose_conditions(table, cuts, options)
    training = Examples(context_of(table, conditions), labels[kept], classes)
    held_out = Examples(context_of(experiment.table.take(left_out), conditions), labels[left_out], classes)
    if conditions:
        learnt = _LEARNERS[options.method](training, options, run)
    elif fold == _NO_FOLD:
        raise InputError("there are no usable tests: none tells two classes apart")
    else:
        learnt = Learnt(voters(training, Sets.from_lists([], 0), np.empty((0, classes), np.int64)))
    run.check()
    learnt = replace(learnt, notes=notes + learnt.notes)
    patterns, predicted = learnt.ensemble.patterns, decide(learnt.ensemble, held_out.context.rows, run).classes
    return Fit(learnt, predicted, training.class_counts(patterns, run), held_out.class_counts(patterns, run))
