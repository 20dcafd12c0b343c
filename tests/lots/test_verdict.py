from dataclasses import replace

import numpy as np
import pytest
from scipy.stats.contingency import association as cramers_v

from lotwise.lots.association import association, source_of
from lotwise.tables.table import Column
from tests.lots.lots import analyse, lot_of, readings, scattered

SITES = np.arange(240) % 4 + 1


def effects(result):
    return {link.column: link.effect for link in result.context}


def test_a_gap_that_follows_the_site_is_only_a_candidate():
    table = lot_of(readings(SITES == 3), site=SITES)
    result, _ = analyse(table)
    assert (result.verdict, [group.rule for group in result.groups]) == ("inconclusive", [[[]]])
    assert table.selects(result.candidates[0].rule).tolist() == (SITES == 3).tolist()
    assert "site" in result.candidates[0].reason
    assert effects(result) == {"site": "suggests_tester"}


@pytest.mark.parametrize("start", [100, 225])
def test_a_step_in_time_is_only_a_candidate(start):
    seconds = np.random.default_rng(0).permutation(240) * 1.7
    table = lot_of(readings(seconds >= start * 1.7), logged=seconds)
    columns = [replace(column, type="time") if column.name == "logged" else column for column in table.columns]
    result, _ = analyse(replace(table, columns=columns))
    assert (result.verdict, effects(result)) == ("inconclusive", {"logged": "suggests_tester"})


def test_a_split_that_follows_the_wafer_is_supported():
    wafers = np.random.default_rng(0).integers(1, 7, 240)
    result, _ = analyse(lot_of(readings(wafers > 4), wafer=wafers, site=SITES))
    assert (result.verdict, effects(result)) == ("mixed", {"wafer": "supports", "site": "none"})


def test_an_offset_on_one_site_does_not_hide_real_batches():
    tests = readings(scattered(240, share=0.5), tests=5, shifted=2)
    tests |= {name: tests[name] + 10 * (SITES > 2) for name in ("T4", "T5")}
    result, _ = analyse(lot_of(tests, site=SITES))
    assert result.verdict == "mixed"
    assert any("differ in site" in note for note in result.notes)


def test_a_split_that_follows_row_position_stands_with_a_note():
    result, _ = analyse(lot_of(readings(np.arange(240) >= 150)))
    assert result.verdict == "mixed"
    assert any("order of the rows" in note for note in result.notes)
    assert not analyse(lot_of(readings(scattered(240))))[0].notes


def test_a_column_that_differs_for_every_part_explains_nothing():
    result, _ = analyse(lot_of(readings(scattered(240)), socket=[f"s{number}" for number in range(240)]))
    assert (result.verdict, result.context[0].strength) == ("mixed", 0)


def test_the_strength_for_two_large_groups_is_cramers_v():
    counts = np.array([[9000, 4000, 1000], [1000, 3000, 7000]])
    assert association(counts).strength == pytest.approx(cramers_v(counts), abs=1e-3)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("TestHead", "equipment"),
        ("site#", "equipment"),
        ("website", "other"),
        ("LOT_ID", "material"),
        ("DateCode", "material"),
        ("timestamp", "time"),
        ("test order", "order"),
    ],
)
def test_a_context_column_is_known_by_its_name(name, source):
    assert source_of(Column(name, "number")) == source


def test_labels_that_rules_tell_apart_name_the_groups():
    tests = readings(np.zeros(300))
    label = np.where(tests["T2"] > 0.6, "hot", "cold")
    label[np.argmax(tests["T2"])] = "cold"
    result, parts = analyse(lot_of(tests, label))
    assert (result.verdict, result.evidence.basis) == ("mixed", "labels")
    assert [group.name for group in result.groups] == ["cold", "hot"]
    assert [part["row"] for part in parts if "label_differs" in part["flags"]] == [np.argmax(tests["T2"])]
    assert result.groups[0].homogeneity == 1


@pytest.mark.parametrize("share", [0.04, 0.5])
def test_random_labels_do_not_split_a_lot_however_rare(share):
    result, _ = analyse(lot_of(readings(np.zeros(400), tests=30), scattered(400, share)))
    assert (result.verdict, result.evidence.basis) == ("homogeneous", "readings")
    assert result.evidence.held_out.f1 < 0.65


def test_useless_labels_leave_the_verdict_to_the_readings():
    result, _ = analyse(lot_of(readings(scattered(200)), scattered(200, seed=9)))
    assert (result.verdict, [(group.name, group.size) for group in result.groups]) == (
        "mixed",
        [("G1", 130), ("G2", 70)],
    )


def test_a_class_too_rare_for_a_group_is_flagged_as_outliers():
    moved = scattered(200)
    label = np.where(moved, "B", "A")
    label[:3] = "C"
    result, parts = analyse(lot_of(readings(moved), label))
    assert [group.name for group in result.groups] == ["A", "B"]
    assert all("outlier" in part["flags"] and part["status"] == "grouped" for part in parts[:3])


def test_positive_finds_the_readings_that_go_with_a_class():
    tests = readings(np.zeros(400))
    result, _ = analyse(lot_of(tests, np.where(tests["T3"] > 1, "fail", "pass")), positive="fail")
    best = result.best_for_positive[0]
    assert ([condition.column for condition in best.rule[0]], best.share) == (["T3"], 1)
    assert best.p_value < 0.05


@pytest.mark.parametrize(("moved", "verdict"), [(np.zeros(200), "homogeneous"), (scattered(200), "mixed")])
@pytest.mark.parametrize("groups", [1, 2, 3])
def test_forced_groups_leave_the_verdict_alone(moved, verdict, groups):
    result, _ = analyse(lot_of(readings(moved)), groups=groups)
    assert (result.verdict, result.forced, len(result.groups)) == (verdict, True, groups)
