"""Each pattern as a classifier by itself: equations 2 to 6 of "MDL for FCA"."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from lotwise.arrays import Bools, Floats, Ints
from lotwise.classifiers.ensemble import Ensemble
from lotwise.classifiers.validation import Experiment, Fit
from lotwise.listings import named, named_sets
from lotwise.mdl.wording import pattern_text

_PRECISION_BANDS = 10
_LEAST_EVIDENCE = 5  # held-out parts behind an expected loss


class PatternScores(NamedTuple):
    """By pattern. NaN is undefined."""

    parts: Ints
    precision: Floats
    recall: Floats
    support: Floats
    accuracy: Floats


def pattern_scores(predicts: Ints, counts: Ints, labels: Ints) -> PatternScores:
    """`counts` has, by pattern and class, those of the labelled parts that meet the pattern."""
    right, met = counts[np.arange(len(counts)), predicts], counts.sum(axis=1)
    of_class = np.bincount(labels, minlength=counts.shape[1])[predicts]
    wrong = (met - right) + (of_class - right)
    with np.errstate(invalid="ignore"):
        return PatternScores(met, right / met, right / of_class, met / len(labels), 1 - wrong / len(labels))


class FoldScores(NamedTuple):
    ensemble: Ensemble
    training: PatternScores
    held_out: PatternScores

    @classmethod
    def of(cls, experiment: Experiment, fold: int, fit: Fit) -> "FoldScores":
        ensemble, held_out = fit.learnt.ensemble, experiment.fold == fold
        return cls(
            ensemble,
            pattern_scores(ensemble.predicts, fit.training_counts, experiment.labels[~held_out]),
            pattern_scores(ensemble.predicts, fit.held_out_counts, experiment.labels[held_out]),
        )

    @property
    def precision_loss(self) -> Floats:
        return self.training.precision - self.held_out.precision

    @property
    def tested(self) -> Bools:
        return speaks_for_class(self.ensemble) & ~np.isnan(self.precision_loss)


def speaks_for_class(ensemble: Ensemble) -> Bools:
    """Every code table has every single condition, so there a single says nothing about the class."""
    return (ensemble.patterns.sizes() > 1) | (ensemble.decision != "shortest_code")


def expected_loss(ensemble: Ensemble, scores: PatternScores, folds: list[FoldScores]) -> Floats:
    """The final patterns have no held-out parts, so each gets the loss of the folds' patterns that are like it."""
    kinds = np.concatenate([_kinds(fold.training)[fold.tested] for fold in folds])
    met = np.concatenate([fold.held_out.parts[fold.tested] for fold in folds])
    losses = np.concatenate([fold.precision_loss[fold.tested] for fold in folds])
    own = _kinds(scores)
    size = own.max(initial=0) + 1
    lost, evidence = np.bincount(kinds, losses * met, size)[own], np.bincount(kinds, met, size)[own]
    return np.where(speaks_for_class(ensemble) & (evidence >= _LEAST_EVIDENCE), lost / np.maximum(evidence, 1), np.nan)


def _kinds(scores: PatternScores) -> Ints:
    """Patterns are alike when their numbers of parts share a power of two, and their precisions a band."""
    bands = (np.nan_to_num(scores.precision) * _PRECISION_BANDS).astype(np.int64)
    return np.asarray(np.frexp(scores.parts)[1] * (_PRECISION_BANDS + 1) + bands)


def pattern_columns(ensemble: Ensemble, scores: PatternScores, classes: list[str]) -> dict[str, Any]:
    texts = [pattern_text(ensemble.conditions, pattern) for pattern in ensemble.patterns.tolist()]
    return {
        "items": named_sets(ensemble.patterns, [condition.name for condition in ensemble.conditions]),
        "text": pa.array(texts, pa.string()),
        "predicts": named(ensemble.predicts, classes),
        **scores._asdict(),
    }


def fold_patterns(folds: list[FoldScores], classes: list[str]) -> Iterator[pa.RecordBatch]:
    for number, fold in enumerate(folds):
        columns = pattern_columns(fold.ensemble, fold.held_out, classes) | {
            "fold": np.full(len(fold.ensemble.patterns), number),
            "training_precision": fold.training.precision,
            "precision_loss": fold.precision_loss,
        }
        yield pa.record_batch(columns).filter(speaks_for_class(fold.ensemble))
