import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lotwise.contexts.context import Context
from lotwise.errors import StoppedError
from lotwise.mining.miner import count_concepts, mine
from lotwise.run import Run
from lotwise.tables.read import read_file
from tests.mining.reference import all_concepts, context_of, contranominal, pairs_of, random_cells


def assert_matches_reference(cells, min_support):
    context, expected = context_of(cells), all_concepts(cells, min_support)
    found = mine(context, min_support=min_support)
    assert sorted(pairs_of(found)) == expected
    assert found.complete
    assert found.supports[:1].tolist() == [len(cells)] * bool(expected)
    assert count_concepts(context, min_support=min_support) == len(expected)


@given(st.integers(0, 12), st.integers(0, 12), st.floats(0, 1), st.integers(0, 4), st.integers(0, 2**32))
def test_small_contexts_match_the_reference(rows, attributes, density, min_support, seed):
    assert_matches_reference(random_cells(rows, attributes, density, seed), min_support)


@given(st.sampled_from([63, 64, 65, 127, 128, 129, 192, 193]), st.integers(0, 6), st.integers(0, 2**32))
def test_concepts_match_the_reference_across_word_boundaries(attributes, min_support, seed):
    cells = random_cells(70, attributes, 0.08, seed)
    cells[np.arange(attributes) % 70, np.arange(attributes)] = True
    assert_matches_reference(cells, min_support)


@given(st.sampled_from([63, 64, 65, 128, 129, 300]), st.integers(4, 9), st.integers(0, 2**32))
def test_thin_contexts_with_repeated_rows_match_the_reference_across_word_boundaries(rows, min_support, seed):
    cells = random_cells(rows, 30, 0.12, seed)
    assert_matches_reference(cells[np.random.default_rng(seed).integers(rows, size=rows)], min_support)


def patterned_cells(seed):
    """Sparse, with planted patterns, skewed supports, and repeated rows and columns."""
    random = np.random.default_rng(seed)
    patterns, uses = random.random((30, 900)) < 0.012, random.random((700, 30)) < 0.03
    cells = (uses @ patterns) & (random.random((700, 900)) < 0.9) | (
        random.random((700, 900)) < 0.5 / np.arange(1, 901)
    )
    cells[:, -20:], cells[-100:] = cells[:, :20], cells[:100]
    return cells


SHAPES = {
    "sparse": (patterned_cells(0), 1),
    "sparse, with a support": (patterned_cells(1), 4),
    "sparse at every depth": (random_cells(1200, 1500, 0.003) | (np.arange(1500) < 3) & random_cells(1200, 1, 0.9), 2),
    "tall": (random_cells(3000, 10, 0.4), 1),
    "tall, with a support": (random_cells(2000, 90, 0.2), 60),
    "wide": (random_cells(10, 700, 0.4), 0),
    "wide, with a low support": (random_cells(12, 700, 0.4), 4),
    "wide, with a high support": (random_cells(30, 1000, 0.3), 9),
    "ordinal": (
        np.hstack([np.random.default_rng(seed).random((40, 1)) < np.linspace(0, 1, 30) for seed in range(3)]),
        1,
    ),
    "dense in two words": (random_cells(40, 70, 0.6), 14),
    "a long chain": (np.tri(300, dtype=bool), 1),
    "an attribute that all rows have": (patterned_cells(2) | (np.arange(900) == 70), 3),
}


@pytest.mark.parametrize(("cells", "min_support"), SHAPES.values(), ids=SHAPES)
@pytest.mark.parametrize("budget", [None, 2000], ids=["whole", "in tiny shards"])
def test_each_shape_of_context_matches_the_reference(cells, min_support, budget, monkeypatch):
    if budget:
        monkeypatch.setattr("lotwise.mining.shards.LEAST_BUDGET", budget)
        monkeypatch.setattr("lotwise.mining.shards.CHUNK_NODES", 50)
    assert_matches_reference(cells, min_support)


def test_one_row_is_one_concept():
    assert pairs_of(mine(context_of(np.ones((1, 40), bool)), min_support=0)) == [(list(range(40)), 1)]


def test_rows_that_share_nothing_have_only_the_top_at_a_support_of_two():
    assert pairs_of(mine(Context.from_transactions("abc"), min_support=2)) == [([], 3)]


@pytest.mark.parametrize("cap", [0, 1, 100, 254, 255, 256])
def test_a_cap_keeps_the_start_of_the_full_list(cap):
    context = context_of(contranominal(8))
    capped = mine(context, min_support=0, max_concepts=cap)
    assert pairs_of(capped) == pairs_of(mine(context, min_support=0))[:cap]
    assert capped.complete == (cap == 256)


def test_a_count_that_is_cut_short_raises_while_a_list_says_so():
    context, run = context_of(contranominal(40)), Run()
    run.flag[0] = 1
    assert not mine(context, run=run).complete
    with pytest.raises(StoppedError, match="time_limit"):
        count_concepts(context, run=run)


COUNTS = {
    "apj": 798,
    "americas_small": 2_764,
    "americas_large": 36_991,
    "dna": 4_483,
    "paleo": 10_225,
    "breast-cancer": 9_862,
    "house-votes": 10_644,
    "spect": 14_534,
    "tic-tac-toe": 59_505,
    "mushroom": 238_710,
    "soybean-large": 806_032,
    "dermatology": 1_484_090,
}


@pytest.mark.parametrize(
    ("name", "min_support", "count"),
    [
        *((name, 0, count) for name, count in COUNTS.items()),
        ("chess", 959, 5_316_468),
        ("retail", 10, 159_397),
        ("T10I4D100K", 50, 46_994),
    ],
)
def test_public_contexts_have_their_known_counts(reference_data, name, min_support, count):
    rows = read_file(reference_data / "contexts" / f"{name}.dat").items
    assert count_concepts(Context([], rows), min_support=min_support) == count
