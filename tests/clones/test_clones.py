import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lotwise.clones import analysis, degrees, remainders
from lotwise.clones.analysis import CLONES
from lotwise.clones.results import ClonesOptions
from lotwise.contexts.context import Context
from lotwise.errors import InputError, TooLargeError
from lotwise.sets import Sets
from lotwise.tables.build import table_of, table_of_context
from lotwise.tables.read import read_file
from tests.contract import items

# The paper's customers: a and b are clones until c is added.
CUSTOMERS = ["a12", "b12", "a23", "b23", "a13c", "b13", "a123", "b123c"]
transactions = st.lists(st.sets(st.sampled_from("abcdef")), min_size=1, max_size=25).filter(any)


def clones(rows, **options):
    return CLONES(table_of_context(Context.from_transactions(rows)), ClonesOptions(**options))


def degree(rows, a, b):
    of_a, of_b = ({frozenset(row) - {x} for row in rows if x in row and y not in row} for x, y in ((a, b), (b, a)))
    return len(of_a & of_b) / len(of_a | of_b) if of_a | of_b else None


def pairs_within(classes):
    return {pair for members in classes for pair in itertools.combinations(members, 2)}


@given(transactions, st.sampled_from([0, 0.25, 0.5, 1]))
def test_pairs_classes_and_identical_columns_equal_the_definition(rows, min_degree):
    every = {pair: degree(rows, *pair) for pair in itertools.combinations(sorted(set().union(*rows)), 2)}
    outcome = clones(rows, min_degree=min_degree)
    listed = {(pair["a"], pair["b"]): pair["degree"] for pair in items(outcome.lists["pairs"])}
    assert listed == {pair: value for pair, value in every.items() if value and value >= min_degree}
    assert list(listed.values()) == sorted(listed.values(), reverse=True)
    assert pairs_within(outcome.result.clone_classes) == {pair for pair, value in every.items() if value == 1}
    assert pairs_within(outcome.result.identical_columns) == {pair for pair, value in every.items() if value is None}


@given(transactions)
def test_originality_is_the_degree_without_an_attribute_less_the_degree_with_it(rows):
    for pair in items(clones(rows, min_degree=0, originality=True).lists["pairs"]):
        a, b = pair["a"], pair["b"]
        gains = {c: degree([row - {c} for row in rows], a, b) - pair["degree"] for c in set("abcdef") - {a, b}}
        expected = {c: gain for c, gain in gains.items() if gain > 0}
        assert dict(zip(pair["factors"], pair["originality"], strict=True)) == pytest.approx(expected)


def test_the_papers_product_c_is_an_originality_factor():
    examined = clones(CUSTOMERS, pair=("a", "b")).result.examined
    assert examined.degree == pytest.approx(1 / 3)
    assert {factor.attribute: factor.originality for factor in examined.factors}["c"] == pytest.approx(2 / 3)


def test_a_named_pair_is_examined_even_at_degree_zero():
    examined = clones(["a1c", "b1"], pair=("a", "b")).result.examined
    assert (examined.degree, [(f.attribute, f.originality) for f in examined.factors]) == (0, [("c", 1)])


@pytest.mark.parametrize(
    ("pair", "cause"), [(("a",), "two different"), (("a", "z"), "no attribute 'z'"), (("a", "b"), "identical")]
)
def test_a_pair_without_a_degree_is_refused(pair, cause):
    with pytest.raises(InputError, match=cause):
        clones(["ab", "c"], pair=pair)


def test_a_hash_collision_is_noticed():
    rows = Sets.from_lists([[0, 1], [2, 3]], universe=4)
    assert not remainders._is_exact(rows, remainders._hashed_alike(rows, np.ones(4, np.uint64)))


def test_a_cut_list_says_so_and_its_classes_stay_whole(monkeypatch):
    monkeypatch.setattr(analysis, "MAX_PAIRS", 4)
    monkeypatch.setattr(analysis, "MAX_EXPLAINED", 2)
    monkeypatch.setattr(degrees, "_PAIRS_AT_ONCE", 5)
    outcome = clones("abcdef", originality=True)
    assert [pair["factors"] for pair in items(outcome.lists["pairs"])] == [[], [], None, None]
    assert (outcome.result.complete, outcome.result.pair_count) == (False, 15)
    assert outcome.result.clone_classes == [list("abcdef")]


def test_too_many_matches_are_refused():
    with pytest.raises(TooLargeError, match="id_column"):
        clones([[item] for item in range(40_000)])


def test_too_many_crosses_are_refused(monkeypatch):
    monkeypatch.setattr(degrees, "MAX_CROSSES", 10)
    with pytest.raises(TooLargeError, match="fewer cuts"):
        clones(CUSTOMERS)


def test_a_numeric_table_is_named_in_its_own_columns():
    result = CLONES(table_of({"V": [1, 1, 9, 9], "hue": ["red", "<b>", "red", "<b>"]})).result
    assert sorted(map(sorted, result.clone_classes)) == [["V<5", "V>=5"], ["hue=<b>", "hue=red"]]


def test_the_report_keeps_names_as_text():
    outcome = clones([["<script>"], ["$x^$"]])
    assert "<script>" not in CLONES.report(outcome.result, outcome.exhibit)


def test_mushroom_has_the_papers_four_pairs_and_its_triple(reference_data):
    outcome = CLONES(read_file(reference_data / "contexts/mushroom.dat"), ClonesOptions(min_degree=0))
    found = [pair["degree"] for pair in items(outcome.lists["pairs"])]
    classes = sorted(sorted(map(int, members)) for members in outcome.result.clone_classes)
    assert classes == [[19, 21], [25, 26], [30, 31], [86, 87], [103, 104, 105]]
    assert (len(found), sum(value >= 0.5 for value in found), round(found[7], 3)) == (113, 14, 0.964)
