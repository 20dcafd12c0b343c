import numpy as np
import pytest

from lotwise.contexts import derivation
from lotwise.contexts.clarify import distinct_sets
from lotwise.contexts.context import Context
from lotwise.contexts.derivation import SetFamily, extents_of, intents_of
from lotwise.sets import Sets


def random_cells(rows, attributes, seed=0):
    """Columns from nearly empty to nearly full, so that some have a bitset and some don't."""
    random = np.random.default_rng(seed)
    return random.random((rows, attributes)) < random.random(attributes) ** 6


@pytest.mark.parametrize("shape", [(1, 1), (63, 65), (64, 64), (129, 5), (2000, 40), (5, 0)])
def test_derivation_and_unions_equal_their_definitions(shape):
    cells = random_cells(*shape)
    chosen = np.random.default_rng(1).random((200, shape[1])) < 2 / max(shape[1], 1)
    context, intents = Context([], Sets.from_dense(cells)), Sets.from_dense(chosen)
    extents = extents_of(context, intents)
    assert extents.tolist() == [np.flatnonzero(cells[:, each].all(axis=1)).tolist() for each in chosen]
    assert intents_of(context, extents).tolist() == [np.flatnonzero(cells[e].all(axis=0)).tolist() for e in extents]
    unions = SetFamily(context.columns).union_sizes(intents)
    assert unions.tolist() == [cells[:, each].any(axis=1).sum() for each in chosen]


def test_batches_join_up_to_the_same_extents(monkeypatch):
    context = Context([], Sets.from_dense(random_cells(100, 10)))
    intents = Sets.from_lists([[], [1], [2, 3], []] * 5, 10)
    whole = extents_of(context, intents).tolist()
    monkeypatch.setattr(derivation, "_BATCH_MEMBERS", 50)
    assert extents_of(context, intents).tolist() == whole


def test_no_intents_have_no_extents():
    assert extents_of(Context.from_transactions(["ab"]), Sets.from_lists([], 2)).tolist() == []


@pytest.mark.parametrize("universe", [3, 300, 70_000])
def test_distinct_sets_are_sorted_and_lose_nothing(universe):
    random = np.random.default_rng(0)
    pool = random.integers(universe, size=4)
    sets = Sets.from_lists([random.choice(pool, random.integers(3)).tolist() for _ in range(60)], universe)
    distinct, index = distinct_sets(sets)
    assert distinct.tolist() == [list(each) for each in sorted(set(map(tuple, sets.tolist())))]
    assert distinct.take(index).tolist() == sets.tolist()
