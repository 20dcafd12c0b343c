import json

import msgspec
import numpy as np
import pytest

from lotwise.classifiers.analysis import CLASSIFIER
from lotwise.classifiers.model import ClassifierModel, predict
from lotwise.classifiers.schema import ClassifierOptions
from lotwise.contexts.context import Context
from lotwise.errors import InputError
from lotwise.examples import example_lot
from lotwise.packing import to_json
from lotwise.tables.build import table_of, table_of_context
from tests.mdl.reference import cover


def exported(table, **options):
    return json.loads(to_json(CLASSIFIER(table, ClassifierOptions(folds=2, **options)).model))


def voting_model(decision):
    votes = {"a": "pass", "b": "fail", "c": "pass"}
    patterns = [
        {"conditions": [{"column": item, "op": "=", "value": True}], "predicts": label} for item, label in votes.items()
    ]
    fields = {"kind": "classifier", "format": 1, "method": "rules", "label": "result", "classes": ["fail", "pass"]}
    return msgspec.convert(fields | {"decision": decision, "patterns": patterns}, ClassifierModel)


def transactions(*rows):
    return table_of_context(Context.from_transactions(rows))


@pytest.mark.parametrize(
    ("decision", "classes", "reasons"),
    [
        ("majority", [1, 1, 0, 1, -1], [[0, 2], [0, 2], [1], [0], []]),
        ("unanimity", [-1, 1, -1, -1, -1], [[], [0, 2], [], [], []]),
        ("priority", [0, 1, 0, 0, -1], [[1], [0, 2], [1], [1], []]),
    ],
)
def test_the_three_voting_rules(decision, classes, reasons):
    decisions = predict(voting_model(decision), transactions("abc", "ac", "bc", "ab", "z"))
    assert (decisions.classes.tolist(), decisions.reasons.tolist()) == (classes, reasons)


def test_an_item_that_no_new_transaction_holds_is_absent():
    assert predict(voting_model("majority"), transactions("b")).classes.tolist() == [0]


def test_a_missing_column_is_named():
    with pytest.raises(InputError, match="no column 'b'"):
        predict(voting_model("majority"), table_of({"a": [True], "c": [False]}))


def test_the_class_with_the_shortest_code_wins_and_its_cover_is_the_reason():
    lot = example_lot(labelled=True, parts=200)
    model = msgspec.convert(exported(lot, bins=4, candidates="slim"), ClassifierModel)
    decisions, meets = predict(model, lot), {condition: lot.meets(condition) for condition in model.conditions()}
    tables = [{frozenset(p.conditions): p.bits for p in model.patterns if p.predicts == c} for c in model.classes]
    for row in range(len(lot)):
        covers = [cover(frozenset(each for each in meets if meets[each][row]), table) for table in tables]
        best = np.argmin([model.class_bits[c] + sum(map(tables[c].get, covers[c])) for c in range(2)])
        assert decisions.classes[row] == best
        assert {frozenset(model.patterns[index].conditions) for index in decisions.reasons[row]} == set(covers[best])


@pytest.mark.parametrize("method", ["mdl", "concepts", "rules", "tree"])
def test_a_part_without_readings_gets_no_class(method):
    model = msgspec.convert(exported(example_lot(labelled=True), method=method), ClassifierModel)
    decisions = predict(model, table_of({"T1": [7, np.nan], "T2": [-6, np.nan], "T3": [0, np.nan], "T4": [5, np.nan]}))
    assert decisions.classes.tolist() == [model.classes.index("B"), -1]
    assert (decisions.reasons.sizes() > 0).tolist() == [True, False]


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda model: model.update(classes=["A", "A"]), "all different"),
        (lambda model: model.update(class_bits=[1.0]), "needs class_bits"),
        (lambda model: model.update(decision="majority"), "can't have bits"),
        (lambda model: model["patterns"].pop(), "by itself"),
        (lambda model: model["patterns"][0].update(predicts="C"), "not a class"),
        (lambda model: model["patterns"][0].update(bits=-1), "0 or more"),
        (lambda model: model["patterns"][0].update(conditions=[]), "each with a condition"),
        (lambda model: model["patterns"][0]["conditions"][0].update(value="high"), "without a number"),
    ],
)
def test_a_damaged_model_is_refused_with_the_cause(damage, words):
    model = exported(example_lot(labelled=True))
    damage(model)
    with pytest.raises(msgspec.ValidationError, match=words):
        msgspec.convert(model, ClassifierModel)
