"""Accuracy in percent, by stratified cross-validation with default options; an abstention counts as wrong. The `.dat`
sets have 10 folds, and the tables of readings 5. The random forest is scikit-learn's, with 100 trees, on the same
folds. Times are on one thread, and ours includes the final model. The target is the best recorded accuracy of the C++
Krimp and Slim and of scikit-mine, to be met within sampling error (±, one standard error). The second table has the
sizes of the concept ensembles, and the third the accuracy after the labels are shuffled.
"""

import time
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from benchmarks.harness import Row, reference_data
from lotwise.classifiers.analysis import CLASSIFIER
from lotwise.classifiers.schema import ClassifierOptions, ClassifierResult
from lotwise.tables.read import read_file
from lotwise.tables.table import Categories, Table

# The class items, and the target.
TRANSACTIONS = {
    "iris": (range(17, 20), 94.0),
    "breast": (range(19, 21), 94.1),
    "wine": (range(66, 69), 90.5),
    "ticTacToe": (range(28, 30), 85.9),
    "mushroom": (range(1, 3), 99.6),
}
LABELS = {
    "wine": "cultivar",
    "wdbc": "diagnosis",
    "steel_plates": "fault",
    "secom_431": "label",
    "genes_golub": "label",
}


def _tables() -> Iterator[tuple[str, Table, float | None]]:
    for name, (items, target) in TRANSACTIONS.items():
        yield f"{name}.dat", read_file(reference_data(f"lucs/{name}.dat"), label_items=tuple(map(str, items))), target
    for name, label in LABELS.items():
        yield f"{name}.csv", read_file(reference_data(f"tables/{name}.csv"), label=label), None


def _result(table: Table, **options: object) -> ClassifierResult:
    return CLASSIFIER(table, ClassifierOptions(**options)).result


def _forest(table: Table, folds: np.ndarray) -> tuple[float, float]:
    readings, labels = np.array([table.values(test.name) for test in table.with_role("test")]).T, table.labels().codes
    start = time.perf_counter()
    given = cross_val_predict(RandomForestClassifier(random_state=0), readings, labels, cv=PredefinedSplit(folds))
    return 100 * float(np.mean(given == labels)), time.perf_counter() - start


def _beside_forest(name: str, table: Table, target: float | None) -> Row:
    folds, start = 10 if target else 5, time.perf_counter()
    outcome = CLASSIFIER(table, ClassifierOptions(folds=folds))
    seconds = time.perf_counter() - start
    forest, forest_seconds = _forest(table, np.concatenate([batch["fold"] for batch in outcome.lists["parts"]]))
    return {
        "Data": name,
        "`mdl`": f"{100 * outcome.result.accuracy:.1f} ± {100 * outcome.result.accuracy_error:.1f}",
        "Target": target,
        "`rules`": 100 * _result(table, method="rules", folds=folds).accuracy,
        "`tree`": 100 * _result(table, method="tree", folds=folds).accuracy,
        "Forest": forest,
        "`mdl`, s": seconds,
        "Forest, s": forest_seconds,
        "Ratio": forest_seconds / seconds,
    }


def _ensembles(name: str, table: Table) -> Row:
    every, selected = (_result(table, method="concepts", selection=selection) for selection in ("all", "mdl"))
    return {
        "Data": name,
        "All concepts": 100 * every.accuracy,
        "Voters": every.ensemble_size,
        "MDL-selected": 100 * selected.accuracy,
        "Voters selected": selected.ensemble_size,
    }


def _shuffled(table: Table) -> Iterator[Row]:
    labels = table.labels()
    codes = np.random.default_rng(0).permutation(labels.codes)
    table = replace(table, texts=[Categories(codes, text.levels) if text is labels else text for text in table.texts])
    for method in ("mdl", "concepts", "rules", "tree"):
        result = _result(table, method=method)
        yield {
            "wdbc.csv, shuffled": f"`{method}`",
            "Accuracy": 100 * result.accuracy,
            "Abstained": 100 * result.abstained,
            "Balanced, where it answered": 100 * result.balanced_accuracy / (1 - result.abstained),
            "Chance": 50,
        }


def measure() -> Iterator[Row]:
    for table, options in CLASSIFIER.examples():
        CLASSIFIER(table, options)
    tables = list(_tables())
    yield from (_beside_forest(*each) for each in tables)
    yield from (_ensembles(name, table) for name, table, target in tables if target)
    yield from _shuffled(next(table for name, table, _ in tables if name == "wdbc.csv"))
