"""The measures straight from their definitions, on a dense table of crosses."""

import itertools
from collections import Counter

import numpy as np
from sklearn.metrics import silhouette_samples


def all_intents(cells):
    intents = {tuple(range(cells.shape[1]))}
    for row in cells:
        intents |= {tuple(attribute for attribute in intent if row[attribute]) for intent in intents}
    return [list(intent) for intent in sorted(intents)]


def stabilities(cells):
    """By intent. Each subset of the rows counts for the concept that it closes to."""
    subsets = itertools.product([False, True], repeat=len(cells))
    counts = Counter(tuple(np.flatnonzero(cells[list(subset)].all(axis=0))) for subset in subsets)
    return {intent: count / 2 ** cells[:, list(intent)].all(axis=1).sum() for intent, count in counts.items()}


def divide(numerator, denominator):
    return numerator / denominator if denominator else np.nan


def area_measures(cells, intent):
    rows = cells[cells[:, intent].all(axis=1)]
    area = len(rows) * len(intent)
    return {
        "support": len(rows),
        "separation": divide(area, rows.sum() + cells[:, intent].sum() - area),
        "uniformity": divide(sum(divide(len(intent), row.sum()) for row in rows), len(rows)),
        "bond": divide(len(rows), cells[:, intent].any(axis=1).sum()),
    }


def standardised(readings):
    filled = np.where(np.isnan(readings), np.nanmedian(readings, axis=0), readings)
    varying = filled[:, filled.std(axis=0) > 0]
    return (varying - varying.mean(axis=0)) / varying.std(axis=0)


def silhouette(points, inside):
    return silhouette_samples(points, inside)[inside].mean() if 0 < inside.sum() < len(points) else np.nan


def scatter(points, inside):
    return np.linalg.norm(points[inside].var(axis=0)) / np.linalg.norm(points.var(axis=0)) if inside.any() else np.nan


def class_measures(labels, inside, positive):
    overall, counts = (Counter(label for label in each if label) for each in (labels, labels[inside]))
    if not counts:
        return {"homogeneity": np.nan, "quality": np.nan}
    targets = [positive] if positive else [label for label in counts if counts[label] == max(counts.values())]
    lift = max(counts[label] / counts.total() - overall[label] / overall.total() for label in targets)
    return {
        "homogeneity": max(counts.values()) / counts.total(),
        "quality": (counts.total() / overall.total()) ** 0.5 * lift,
    }
