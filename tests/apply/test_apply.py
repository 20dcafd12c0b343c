import json
from pathlib import Path

import numpy as np
import pytest

from lotwise.apply.analysis import APPLY, ApplyOptions
from lotwise.errors import InputError
from lotwise.lots.analysis import SUBGROUPS
from lotwise.packing import to_json
from lotwise.tables.build import table_of
from lotwise.tables.read import read_file
from tests.contract import items

INPUTS = Path(__file__).parents[1] / "inputs"
HEADER = "serial,VTH,RDSON,IDSS,BVDSS\n"
USUAL = "2.80,0.0405,2e-8,66"
CLASSIFIER = {
    "kind": "classifier",
    "format": 1,
    "method": "rules",
    "label": "result",
    "classes": ["pass", "fail"],
    "decision": "majority",
    "units": {"VTH": "V"},
    "patterns": [
        {"conditions": [{"column": "VTH", "op": "<", "value": 2}], "predicts": "fail"},
        {"conditions": [{"column": "VTH", "op": ">=", "value": 3}], "predicts": "pass"},
    ],
}


def exported(table):
    return json.loads(to_json(SUBGROUPS(table).model))


def model_of(*rules):
    groups = [{"name": f"G{number}", "rule": rule, "limits": {}} for number, rule in enumerate(rules, 1)]
    return {"kind": "subgroups", "format": 1, "units": {}, "groups": groups}


@pytest.fixture(scope="module")
def model():
    return exported(read_file(INPUTS / "limit-rows.csv"))


@pytest.fixture
def apply(tmp_path):
    def apply(model, text, name="new.csv", **options):
        (tmp_path / name).write_text(text)
        outcome = APPLY(read_file(tmp_path / name, **options), ApplyOptions(model=model))
        return outcome.result, items(outcome.lists["parts"])

    return apply


@pytest.mark.parametrize("name", ["prober.txt", "long-with-retest.csv"])
def test_a_lot_s_own_model_gives_back_its_groups(name):
    table = read_file(INPUTS / name)
    before, after = SUBGROUPS(table), APPLY(table, ApplyOptions(model=exported(table)))
    placed = [[(p["id"], p["group"], p["status"]) for p in items(each.lists["parts"])] for each in (before, after)]
    assert placed[0] == placed[1]
    assert after.result.counts == {"G1": 73, "G2": 47}
    assert after.result.unassigned + after.result.excluded == 1


@pytest.mark.parametrize(
    ("readings", "group", "flags", "outside"),
    [
        (USUAL, "G1", [], []),
        ("2.80,0.0405,9e-7,66", "G1", ["novel"], ["IDSS"]),
        (",,2e-8,", None, ["missing_reading"], []),
        ("999.9,999.9,2e-8,999.9", None, ["missing_reading", "over_range"], []),
    ],
)
def test_a_single_new_part_is_placed_and_flagged(apply, model, readings, group, flags, outside):
    result, [part] = apply(model, f"{HEADER}X1,{readings}\n")
    assert (part["group"], sorted(part["flags"]), part["outside_limits"]) == (group, flags, outside)
    assert result.novel == len(outside)


def test_a_test_that_the_reader_takes_for_an_id_is_still_read(apply):
    low, high = ([[{"column": "ID", "op": op, "value": 5}]] for op in ("<", ">="))
    assert [part["group"] for part in apply(model_of(low, high), "ID,VTH\n7,2.5\n3,2.6\n")[1]] == ["G2", "G1"]


def test_a_test_without_pat_limits_is_held_to_the_range_that_was_seen(apply):
    model = exported(table_of({"T1": np.random.default_rng(0).normal(size=60), "trim": [4] * 58 + [3, 5]}))
    assert [part["flags"] for part in apply(model, "T1,trim\n0.1,5\n0.1,6\n")[1]] == [[], ["novel"]]


def test_a_value_that_no_rule_knows_is_novel(apply):
    _, parts = apply(model_of([[{"column": "hue", "op": "=", "value": "red"}]]), "hue,n\nred,1.5\nteal,1.5\n")
    assert [(part["status"], part["flags"]) for part in parts] == [("grouped", []), ("unassigned", ["novel"])]


def test_an_item_that_new_transactions_lack_is_absent(apply):
    has, lacks = ([[{"column": "void", "op": "=", "value": value}]] for value in (True, False))
    assert apply(model_of(has, lacks), "scratch tilt\nscratch\n", "new.dat")[0].counts == {"G1": 0, "G2": 2}


def test_a_missing_column_that_only_has_limits_gets_a_note(apply, model):
    result, _ = apply(model, "serial,VTH,RDSON,BVDSS\nX1,2.80,0.0405,66\n")
    assert result.counts["G1"] == 1
    assert any("IDSS" in note for note in result.notes)


def test_a_classifier_gives_its_patterns_or_abstains(apply):
    result, parts = apply(CLASSIFIER, "serial,VTH\na,1.5\nb,2.5\nc,3.5\nc,3.6\n")
    assert [(part["group"], part["patterns"], part["flags"]) for part in parts] == [
        ("fail", ["VTH < 2"], []),
        (None, [], ["abstained"]),
        (None, [], ["superseded"]),
        ("pass", ["VTH >= 3"], []),
    ]
    assert (result.counts, result.unassigned, result.excluded) == ({"pass": 1, "fail": 1}, 1, 1)


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("serial,IDSS\nX1,2e-8\n", {}, "columns that the data lacks"),
        ("serial,VTH,RDSON,IDSS,BVDSS\nUnit,mV,Ohm,A,V\nX1,2800,0.0405,2e-8,66\n", {}, "in mV, but the model"),
        (f"{HEADER}X1,high,0.0405,2e-8,66\n", {}, "holds text"),
        (f"{HEADER}X1,{USUAL}\n", {"ignore": ("VTH",)}, "ignore can't name it"),
    ],
)
def test_data_that_does_not_fit_the_model_is_refused(apply, model, text, options, cause):
    with pytest.raises(InputError, match=cause):
        apply(model, text, **options)


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        ("job_1", "not a JSON object"),
        ({"kind": ["subgroups"]}, "kind must be"),
        (model_of([[]]) | {"format": 2}, "format is 2"),
        (model_of(), "at least one group"),
        (model_of([[{"column": "VTH", "op": ">", "value": 1}]]), r"groups\[0\]\.rule"),
        (model_of([[{"column": "VTH", "op": "<", "value": "x"}]]), "without a number"),
        (model_of([[]], [[]]), "overlap"),
        (CLASSIFIER | {"classes": ["pass"]}, "classes"),
    ],
)
def test_a_faulty_model_is_refused_with_its_fault(apply, model, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        apply(model, f"{HEADER}X1,{USUAL}\n")
    assert refusal.value.field == "model"
