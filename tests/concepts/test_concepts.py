import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lotwise.concepts.analysis import CONCEPTS
from lotwise.concepts.options import ConceptsOptions
from lotwise.errors import InputError, TooLargeError
from lotwise.measures.names import MEASURES
from lotwise.run import Run
from lotwise.tables.build import table_of, table_of_context
from lotwise.tables.read import read_file
from tests.contract import items
from tests.mining.reference import all_concepts, context_of, contranominal, random_cells


def concepts(table, run=None, **options):
    outcome = CONCEPTS(table, ConceptsOptions(**options), run)
    return outcome.result, {name: items(listing) for name, listing in outcome.lists.items()}


def labelled(cells, seed=0):
    labels = np.where(cells[:, 0] ^ (np.random.default_rng(seed).random(len(cells)) < 0.2), "fail", "pass")
    return table_of({f"a{index:03}": column for index, column in enumerate(cells.T)} | {"y": labels}, {"y": "label"})


def transactions(cells):
    return table_of_context(context_of(cells))


@given(st.sampled_from([(14, 9), (6, 70), (30, 5)]), st.integers(0, 3), st.integers(0, 2**32))
def test_the_list_and_its_extents_match_the_reference(shape, min_support, seed):
    cells = random_cells(*shape, 0.5, seed)
    cells = cells[:, cells.any(axis=0)]
    result, lists = concepts(labelled(cells), min_support=min_support, extents=True)
    found = [([int(name[1:]) for name in each["intent"]], each) for each in lists["concepts"]]
    assert sorted((intent, each["support"]) for intent, each in found) == all_concepts(cells, min_support)
    assert all(each["extent"] == np.flatnonzero(cells[:, intent].all(axis=1)).tolist() for intent, each in found)
    assert result.count == len(found) == concepts(labelled(cells), min_support=min_support, count_only=True)[0].count


@pytest.mark.parametrize("positive", [None, "fail"])
@pytest.mark.parametrize("shape", [(60, 12), (9, 70)])
@pytest.mark.parametrize("criterion", ["support", *MEASURES])
def test_top_k_is_the_start_of_the_sorted_full_list(criterion, shape, positive, monkeypatch):
    monkeypatch.setattr("lotwise.concepts.ranking._FIRST_ROUND", 5)
    monkeypatch.setattr("lotwise.concepts.sieve._SCORED_AT_ONCE", 50)
    table, common = labelled(random_cells(*shape, 0.5)), {"measures": MEASURES, "positive": positive, "min_support": 0}

    def rank(concept):
        value = concept[criterion]
        return np.inf if value is None else round(value if criterion == "scatter" else -value, 11), -concept["support"]

    everything = concepts(table, **common)[1]["concepts"]
    for size in (1, 7, 10_000):
        best = concepts(table, top_k=size, rank_by=criterion, **common)[1]["concepts"]
        assert list(map(rank, best)) == sorted(map(rank, everything))[:size]
        assert len({tuple(concept["intent"]) for concept in best}) == len(best)


@pytest.mark.parametrize("criterion", ["support", "homogeneity"])
def test_a_bound_ends_a_ranking_that_has_too_many_concepts_to_visit(criterion):
    cells = contranominal(60)
    table = table_of({f"a{index}": column for index, column in enumerate(cells.T)} | {"y": ["x"] * 60}, {"y": "label"})
    result, lists = concepts(table, top_k=100, rank_by=criterion)
    assert result.complete
    assert [concept["support"] for concept in lists["concepts"]] == [60] + [59] * 60 + [58] * 39


def test_thresholds_keep_what_the_full_list_says_and_count_the_same():
    table, limits = labelled(random_cells(60, 12, 0.5)), {"min_stability": 0.5, "max_scatter": 0.9}
    everything = concepts(table, measures=("stability", "scatter"))[1]["concepts"]
    expected = [each for each in everything if each["stability"] >= 0.5 and each["scatter"] <= 0.9]
    assert 0 < len(expected) < len(everything)
    assert concepts(table, **limits)[1]["concepts"] == expected
    assert concepts(table, count_only=True, **limits)[0].count == len(expected)
    assert concepts(table, max_concepts=3, **limits)[1]["concepts"] == expected[:3]


@pytest.mark.parametrize(("cap", "complete"), [(254, False), (255, True)])
def test_a_cap_is_reported_and_never_limits_a_count(cap, complete):
    table = transactions(contranominal(8))
    result, lists = concepts(table, max_concepts=cap)
    assert (result.count, len(lists["concepts"]), result.complete) == (cap, cap, complete)
    assert concepts(table, max_concepts=1, count_only=True)[0].count == 255


@pytest.mark.parametrize(
    "options", [{"count_only": True}, {"min_bond": 0.9}, {"top_k": 3, "rank_by": "separation", "lattice": True}]
)
def test_at_the_time_limit_a_search_returns_what_it_has(options):
    result, _ = concepts(transactions(contranominal(50)), Run(threads=2), time_limit=0.2, **options)
    assert not result.complete
    assert "time limit" in result.summary


def test_edges_join_the_neighbours_of_the_list():
    _, lists = concepts(transactions(random_cells(15, 7, 0.5)), lattice=True, min_support=0)
    intents = [set(concept["intent"]) for concept in lists["concepts"]]
    expected = [
        {"upper": upper, "lower": lower}
        for upper, above in enumerate(intents)
        for lower, below in enumerate(intents)
        if above < below and not any(above < between < below for between in intents)
    ]
    assert lists["edges"] == expected


def test_a_large_lattice_is_drawn_in_part_and_says_so():
    outcome = CONCEPTS(transactions(contranominal(8)), ConceptsOptions(lattice=True))
    assert b"The best 70 of 255 concepts" in CONCEPTS.files["lattice.svg"](outcome.result, outcome.exhibit)


def test_no_concept_at_all_is_an_empty_list_and_picture():
    outcome = CONCEPTS(transactions(contranominal(4)), ConceptsOptions(min_support=9, lattice=True, extents=True))
    assert (outcome.result.count, outcome.result.complete, items(outcome.lists["concepts"])) == (0, True, [])
    assert "Found 0 concepts" in CONCEPTS.report(outcome.result, outcome.exhibit)


def test_a_share_is_rounded_up_to_rows():
    assert [ConceptsOptions(min_share=share).least_support(100) for share in (0.07, 0.071)] == [7, 8]


def test_options_that_contradict_each_other_are_refused():
    with pytest.raises(InputError, match="not both"):
        ConceptsOptions(min_share=0.1, min_support=2)
    with pytest.raises(InputError, match="count_only makes none"):
        ConceptsOptions(count_only=True, top_k=2)
    with pytest.raises(InputError, match="quality needs a label"):
        concepts(transactions(contranominal(3)), rank_by="quality")


@pytest.mark.parametrize("shape", [(30, 40), (10, 300)])
def test_a_list_of_long_intents_ends_sooner(shape, monkeypatch):
    monkeypatch.setattr("lotwise.concepts.analysis.MAX_CONCEPTS", 1)
    monkeypatch.setattr("lotwise.concepts.analysis._ATTRIBUTES_FOR_A_CONCEPT", 1)
    result, lists = concepts(transactions(random_cells(*shape, 0.7)), max_concepts=2000)
    assert not result.complete
    assert 1700 < sum(len(concept["intent"]) for concept in lists["concepts"]) <= 2000


def test_too_many_rows_in_the_extents_are_refused(monkeypatch):
    monkeypatch.setattr("lotwise.concepts.analysis.MAX_EXTENT_ROWS", 100)
    with pytest.raises(TooLargeError, match="raise min_support"):
        concepts(transactions(contranominal(8)), extents=True)


@pytest.mark.parametrize(("name", "count"), [("livingbeings_en", 19), ("tealady", 65), ("bob-ross", 3463)])
def test_public_cross_tables_have_their_known_counts(reference_data, name, count):
    assert concepts(read_file(reference_data / "cxt" / f"{name}.cxt"), min_support=0)[0].count == count
