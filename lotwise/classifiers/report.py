"""The report of `classifier`: the confusion matrix, the main patterns, the tree, and the precision-loss plot."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from lotwise.arrays import Floats, Ints
from lotwise.classifiers.patterns import FoldScores, PatternScores, speaks_for_class
from lotwise.classifiers.schema import Branch, ClassifierExhibit, ClassifierResult, ShownPattern
from lotwise.classifiers.tree import questions_of
from lotwise.classifiers.validation import Experiment, Fit
from lotwise.mdl.wording import pattern_text
from lotwise.reports.figures import chart, colour, data_url
from lotwise.reports.pages import render_page

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PATTERNS, _POINTS = 24, 5000
_TREE_DEPTH, _TREE_LINES = 5, 80


def exhibit_of(
    experiment: Experiment, final: Fit, scores: PatternScores, losses: Floats, folds: list[FoldScores]
) -> ClassifierExhibit:
    ensemble = final.learnt.ensemble
    # Equation 9 of the subgroup discovery paper: how much richer in its class, times the root of its size.
    shares = np.bincount(experiment.labels) / len(experiment.labels)
    order = np.argsort(-np.sqrt(scores.support) * (scores.precision - shares[ensemble.predicts]), kind="stable")
    order = order[(speaks_for_class(ensemble) | (scores.precision > shares[ensemble.predicts]))[order]]
    patterns = [
        ShownPattern(
            text=pattern_text(ensemble.conditions, ensemble.patterns[index].tolist()),
            predicts=name,
            parts=scores.parts.item(index),
            precision=scores.precision.item(index),
            recall=scores.recall.item(index),
            precision_loss=None if math.isnan(losses[index]) else losses.item(index),
        )
        for label, name in enumerate(experiment.classes)
        for index in order[ensemble.predicts[order] == label][: math.ceil(_PATTERNS / len(shares))].tolist()
    ]
    points = np.concatenate(
        [np.c_[fold.training.precision, fold.training.recall, fold.precision_loss][fold.tested] for fold in folds]
    )
    is_tree = experiment.options.method == "tree"
    return ClassifierExhibit(
        patterns=patterns,
        losses=points[:: len(points) // _POINTS + 1].astype(np.float32),
        tree=_outline(final) if is_tree else [],
    )


def _outline(fit: Fit) -> list[Branch]:
    """The top levels of the tree. A node's question is one that all the leaves under it answer."""
    conditions, paths = fit.learnt.ensemble.conditions, fit.learnt.ensemble.patterns.sparse()
    questions = questions_of(conditions)

    def branches(leaves: Ints, asked: list[int]) -> Iterator[Branch]:
        holders = paths[leaves].T.tocsr()
        answered = np.bincount(questions, np.diff(holders.indptr))
        answered[asked] = 0
        question = int(answered.argmax())
        for answer in np.flatnonzero((questions == question) & (np.diff(holders.indptr) > 0)).tolist():
            below = leaves[holders.indices[holders.indptr[answer] : holders.indptr[answer + 1]]]
            counts = fit.training_counts[below].sum(axis=0).tolist()
            yield Branch(depth=len(asked), text=pattern_text(conditions, [answer]), counts=counts, leaves=len(below))
            if len(below) > 1 and len(asked) + 1 < _TREE_DEPTH:
                yield from branches(below, [*asked, question])

    return list(islice(branches(np.arange(paths.shape[0]), []), _TREE_LINES)) if paths.nnz else []


def precision_loss_svg(exhibit: ClassifierExhibit) -> bytes:
    def draw(figure: "Figure") -> None:
        from matplotlib.colors import LinearSegmentedColormap

        for index, (axes, measure) in enumerate(zip(figure.subplots(1, 2), ("precision", "recall"), strict=True)):
            shades = LinearSegmentedColormap.from_list("", ["#dfe6ec", colour(2 * index)])
            if len(exhibit.losses):
                points = exhibit.losses[:, index], exhibit.losses[:, 2]
                axes.hexbin(*points, gridsize=(28, 16), extent=(0, 1, -1, 1), bins="log", mincnt=1, cmap=shades)
            axes.axhline(0, color="#777777", linewidth=0.6)
            axes.set(xlim=(-0.04, 1.04), ylim=(-1.08, 1.08), xlabel=f"training {measure}", ylabel="precision loss")

    return chart(draw, 9, 3.6)


def report(result: ClassifierResult, exhibit: ClassifierExhibit) -> str:
    colours = [colour(index) for index in range(len(result.classes))]
    plot = data_url(precision_loss_svg(exhibit)) if len(exhibit.losses) else None
    return render_page("classifier.html", result=result, exhibit=exhibit, colours=colours, plot=plot)
