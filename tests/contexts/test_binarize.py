import itertools
from dataclasses import replace

import numpy as np
import pytest

from lotwise.contexts import analysis, minimum
from lotwise.contexts.analysis import BINARIZE
from lotwise.contexts.context import Context
from lotwise.contexts.results import BinarizeOptions
from lotwise.contexts.scaling import GivenCut
from lotwise.contexts.support_set import Cut
from lotwise.errors import TooLargeError
from lotwise.tables.build import table_of, table_of_context
from tests.contexts.test_support_set import every_candidate, random_case

LOT = table_of(
    {"serial": ["=1+1", "b", "c", "d", "e"], "T": [1, 2, 8, 9, np.nan], "y": list("ppfff")},
    {"serial": "id", "y": "label"},
)


def binarize(table, **options):
    return BINARIZE(table, BinarizeOptions(**options))


def export(outcome, name):
    return BINARIZE.files[name](outcome.result, outcome.exhibit).decode()


def labelled(table, classes):
    columns = {column.name: table.values(column.name) for column in table.columns}
    with_label = table_of(columns | {"y": np.where(classes < 0, np.nan, classes)}, {"y": "label"})
    return replace(with_label, censored=table.censored)


def test_a_blank_is_on_neither_side_and_is_reported():
    result = binarize(LOT).result
    assert (result.cuts, result.missing) == ([Cut("T", 5, 4)], {"T": 1})
    assert (result.pairs, result.inseparable_pairs, result.unseparated_rows) == (6, 2, [0, 1, 4])
    assert "1 missing reading" in result.notes[0]


def test_the_context_is_exported_in_three_formats():
    outcome = binarize(LOT)
    assert export(outcome, "context.csv").splitlines()[:2] == ['"serial","y","T>=5","T<5"', '"\'=1+1","p",0,1']
    assert export(outcome, "context.dat") == "1\n1\n0\n0\n\n"
    assert export(outcome, "context.cxt") == "B\n\n5\n2\n\n=1+1\nb\nc\nd\ne\nT>=5\nT<5\n.X\n.X\nX.\nX.\n..\n"


def test_numbered_items_keep_their_numbers():
    outcome = binarize(table_of_context(Context.from_transactions([[10, 2], [], [7]])))
    assert export(outcome, "context.dat") == "2 10\n\n7\n"


def test_a_huge_context_is_exported_only_in_the_sparse_format(monkeypatch):
    monkeypatch.setattr(analysis, "MAX_DENSE_CELLS", 9)
    assert binarize(LOT).files == ["context.dat"]


def test_poor_cuts_leave_more_pairs_than_are_inseparable():
    result = binarize(LOT, cuts=(GivenCut("T", 1.5),)).result
    assert (result.method, result.cuts) == ("given", [Cut("T", 1.5, 2)])
    assert (result.unseparated_pairs, result.inseparable_pairs) == (4, 2)


def test_tests_that_need_no_cut_tell_rows_apart_too():
    columns = {"hue": ["r", "g", "b", "b", None], "ok": [True, True, True, False, False], "y": list("abcde")}
    result = binarize(table_of(columns, {"y": "label"})).result
    assert (result.cuts, result.inseparable_pairs, result.unseparated_rows) == ([], 1, [3, 4])


def test_a_cap_leaves_the_result_incomplete():
    result = binarize(labelled(*random_case(3)), max_cuts=2).result
    assert (len(result.cuts), result.complete, result.inseparable_pairs) == (2, False, None)


def test_superseded_rows_are_left_out_and_the_rest_keep_their_numbers():
    result = binarize(replace(LOT, flags={"superseded": np.arange(5) == 0})).result
    assert (result.rows, result.unseparated_rows) == (4, [1, 4])


@pytest.mark.parametrize("seed", range(12))
def test_no_fewer_cuts_do_what_the_minimum_does(seed):
    table, classes = random_case(seed, rows=10)
    candidates = list(every_candidate(table, classes))
    separable = set().union(*candidates)
    result = binarize(labelled(table, classes), method="minimum").result
    assert result.complete
    assert sum(cut.pairs for cut in result.cuts) == len(separable)
    assert all(set().union(*fewer) != separable for fewer in itertools.combinations(candidates, len(result.cuts) - 1))


def test_the_minimum_beats_greed_and_says_when_it_is_unproved(monkeypatch):
    table = labelled(*random_case(6, rows=30))
    greedy = binarize(table).result
    assert len(binarize(table, method="minimum").result.cuts) < len(greedy.cuts)
    monkeypatch.setattr(minimum, "_NODES", 0)
    unproved = binarize(table, method="minimum").result
    assert (unproved.cuts, unproved.complete) == (greedy.cuts, False)


def test_the_minimum_of_a_large_table_is_refused():
    with pytest.raises(TooLargeError, match="use support_set"):
        binarize(labelled(table_of({"T": np.arange(1000)}), np.arange(1000) % 2), method="minimum")


def test_the_report_keeps_names_as_text():
    outcome = binarize(table_of({"<b>": [1, 2], "y": ["a", "b"]}, {"y": "label"}))
    assert "<code>&lt;b&gt;</code>" in BINARIZE.report(outcome.result, outcome.exhibit)
