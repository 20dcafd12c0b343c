from dataclasses import replace

import numpy as np
import pytest

from lotwise.classifiers.analysis import CLASSIFIER
from lotwise.classifiers.model import predict
from lotwise.classifiers.schema import ClassifierOptions
from lotwise.contexts.scaling import GivenCut, both_sides
from lotwise.errors import InputError, TooLargeError
from lotwise.examples import example_lot
from lotwise.packing import pack, to_json, unpack
from lotwise.run import Run
from lotwise.tables.build import table_of
from lotwise.tables.read import read_file
from tests.contract import items
from tests.mdl.reference import intents

METHODS = ["mdl", "concepts", "rules", "tree"]
VARIANTS = [*({"method": method} for method in METHODS), {"method": "concepts", "selection": "mdl"}]


def labelled(labels, **tests):
    return table_of({"label": labels, **tests}, {"label": "label"})


def classify(table, **options):
    return CLASSIFIER(table, ClassifierOptions(**options))


def noisy_lot(parts=120):
    readings = np.random.default_rng(0).normal(size=(4, parts)).round(2)
    labels = np.where(readings[0] + readings[1] + readings[2] / 2 > 0.5, "fail", "pass")
    return labelled(labels, T1=readings[0], T2=readings[1], T3=readings[3])


@pytest.mark.parametrize("options", VARIANTS)
def test_two_clear_batches_are_told_apart(options):
    result = classify(example_lot(labelled=True), **options).result
    assert result.accuracy > 0.95
    assert np.sum(result.confusion_matrix) + sum(result.abstentions) == 90
    assert np.trace(result.confusion_matrix) / 90 == result.accuracy


@pytest.mark.parametrize("options", VARIANTS)
def test_random_labels_score_at_chance(options):
    """With 200 tests, cuts chosen outside the folds would score far above it."""
    random = np.random.default_rng(1)
    table = labelled(np.arange(200) % 2, **{f"T{test}": random.random(200) for test in range(200)})
    result = classify(table, folds=4, **options).result
    assert result.accuracy / (1 - result.abstained) == pytest.approx(0.5, abs=0.1)
    assert "not clearly better" in result.summary


@pytest.mark.parametrize(
    ("name", "classes", "published"),
    [
        ("iris", range(17, 20), 0.940),
        ("breast", range(19, 21), 0.941),
        ("wine", range(66, 69), 0.905),
        ("ticTacToe", range(28, 30), 0.859),
        ("mushroom", range(1, 3), 0.996),
    ],
)
def test_code_tables_are_as_accurate_as_krimp_and_slim(reference_data, name, classes, published):
    result = classify(read_file(reference_data / "lucs" / f"{name}.dat", label_items=tuple(map(str, classes)))).result
    assert result.accuracy + result.accuracy_error >= published


@pytest.mark.parametrize("method", ["rules", "tree"])
def test_rules_and_trees_are_right_on_every_training_part(method):
    lot = noisy_lot()
    model = classify(lot, method=method, folds=2).model
    assert [model.classes[label] for label in predict(model, lot).classes] == lot.labels().tolist()


@pytest.mark.parametrize("method", METHODS)
def test_a_lowered_flag_is_evidence_too(method):
    flags = np.random.default_rng(0).random((2, 200)) < 0.5
    assert classify(labelled(flags[0] ^ flags[1], a=flags[0], b=flags[1]), method=method).result.accuracy == 1


def test_every_concept_votes_and_is_measured_as_in_the_paper():
    lot = noisy_lot(40)
    outcome = classify(lot, method="concepts", min_precision=0, bins=2, folds=2)
    meets = {condition.name: lot.meets(condition) for condition in outcome.model.conditions()}
    rows = [frozenset(name for name in meets if meets[name][row]) for row in range(40)]
    patterns = items(outcome.lists["patterns"])
    assert {frozenset(pattern["items"]) for pattern in patterns} == intents(rows)
    for pattern in patterns:
        met = np.array([row >= set(pattern["items"]) for row in rows])
        own = np.array(lot.labels().tolist()) == pattern["predicts"]
        measures = [pattern[name] for name in ("precision", "recall", "support", "accuracy")]
        assert measures == pytest.approx([own[met].mean(), met[own].mean(), met.mean(), (met == own).mean()])
        assert pattern["precision"] >= 0.5


def test_precision_loss_is_measured_on_the_folds_own_parts():
    lot = noisy_lot()
    outcome = classify(lot, method="rules", folds=3, cuts=[GivenCut("T1", 0), GivenCut("T2", 0)])
    meets = {side.name: lot.meets(side) for column in ("T1", "T2") for side in both_sides(column, 0)}
    fold = np.array([part["fold"] for part in items(outcome.lists["parts"])])
    for pattern in items(outcome.lists["fold_patterns"]):
        met = np.all([meets[name] for name in pattern["items"]], axis=0)
        own, held_out = np.array(lot.labels().tolist()) == pattern["predicts"], fold == pattern["fold"]
        assert pattern["precision_loss"] == pytest.approx(own[met & ~held_out].mean() - own[met & held_out].mean())


def test_small_patterns_are_expected_to_lose_more_precision():
    patterns = items(classify(noisy_lot(400), method="rules").lists["patterns"])
    small, large = ([p["precision_loss"] for p in patterns if (p["parts"] < 8) == side] for side in (True, False))
    assert np.mean(small) > np.mean(large) + 0.1


def test_mdl_selects_few_of_the_concepts():
    outcomes = (classify(noisy_lot(), method="concepts", selection=s, min_precision=0) for s in ("all", "mdl"))
    every, selected = ({tuple(p["items"]) for p in items(outcome.lists["patterns"])} for outcome in outcomes)
    assert selected < every
    assert len(selected) < len(every) / 5


def test_folds_are_stratified_and_do_not_depend_on_the_order_of_the_rows():
    lot = noisy_lot()
    parts = items(classify(lot, folds=4).lists["parts"])
    assert parts == items(classify(lot.take(np.arange(120)[::-1]), folds=4).lists["parts"])
    assert np.ptp(np.bincount([part["fold"] for part in parts if part["label"] == "fail"])) <= 1


@pytest.mark.parametrize("method", METHODS)
def test_folds_can_travel_to_other_workers(method):
    class Remote(Run):
        def spread(self, task, shared, items):
            for item in items:
                answer = task(unpack(pack(shared), type(shared)), item, self)
                yield unpack(pack(answer), type(answer))

    options = ClassifierOptions(method=method, folds=2)
    here, there = CLASSIFIER(noisy_lot(), options), CLASSIFIER(noisy_lot(), options, Remote())
    assert to_json([here.result, here.model]) == to_json([there.result, there.model])


def test_priority_goes_to_the_named_class_or_else_to_the_rarest():
    options = {"method": "rules", "voting": "priority", "folds": 2}
    assert classify(noisy_lot(), **options).model.classes == ["fail", "pass"]
    assert classify(noisy_lot(), priority=("pass",), **options).model.classes == ["pass", "fail"]


def test_parts_without_a_label_and_superseded_retests_are_left_out():
    table = labelled([np.nan, 0, 0, 0, 1, 1, 1], T1=[5, 1, 2, 3, 7, 8, 9])
    outcome = classify(replace(table, flags={"superseded": np.arange(7) == 1}))
    assert [part["row"] for part in items(outcome.lists["parts"])] == [2, 3, 4, 5, 6]
    assert (outcome.result.folds, outcome.result.notes[0]) == (5, "Left out for want of a label: 1 part.")


@pytest.mark.parametrize("options", [*VARIANTS, {"scaling": "support_set"}])
@pytest.mark.parametrize("tests", [{"T1": [1.0, 2.0]}, {"hue": ["<b>", "$x$"]}, {"flag": [True, False]}])
def test_two_parts_are_enough_for_a_report(options, tests):
    outcome = classify(labelled(["<i>", "b"], **tests), **options)
    assert outcome.result.accuracy == 0
    assert "<i>" not in CLASSIFIER.report(outcome.result, outcome.exhibit)


@pytest.mark.parametrize("method", METHODS)
def test_a_part_without_readings_gets_no_class(method):
    readings = np.where(np.arange(60) < 10, np.nan, np.arange(60))
    outcome = classify(labelled(np.arange(60) >= 40, T1=readings), method=method)
    assert {part["predicted"] for part in items(outcome.lists["parts"])[:10]} == {None}
    assert "10 parts got no class" in outcome.result.summary


def test_concepts_vote_where_noise_leaves_none_precise():
    random = np.random.default_rng(0)
    labels = np.arange(2000) % 8
    flags = (labels >> np.arange(3)[:, None] & 1 == 1) ^ (random.random((3, 2000)) < 0.1)
    result = classify(labelled(labels, a=flags[0], b=flags[1], c=flags[2]), method="concepts", folds=2).result
    assert result.accuracy == pytest.approx(0.9**3, abs=0.03)


def test_max_depth_bounds_the_tree():
    assert classify(noisy_lot(), method="tree", max_depth=2).result.depth == 2


@pytest.mark.parametrize(
    ("table", "options", "words"),
    [
        (example_lot(), {}, "needs a label"),
        (labelled(["a", "a"], T1=[1, 2]), {}, "the label has 1"),
        (labelled(np.arange(200), T1=np.arange(200)), {}, "the label has 200"),
        (labelled(["a", "b"], T1=[1, 1]), {}, "no usable tests"),
        (noisy_lot(), {"voting": "unanimity"}, "not to mdl"),
        (noisy_lot(), {"method": "rules", "priority": ("fail",)}, "set voting"),
        (noisy_lot(), {"method": "rules", "voting": "priority", "priority": ("bad",)}, "is no class"),
    ],
)
def test_bad_input_is_refused_with_the_cause(table, options, words):
    with pytest.raises(InputError, match=words):
        classify(table, **options)


def test_a_tree_on_too_many_attributes_is_refused():
    table = labelled(np.arange(20_000) % 2, name=np.arange(20_000).astype(str))
    with pytest.raises(TooLargeError, match="parts × attributes"):
        classify(table, method="tree")
