from typing import get_type_hints

import numpy as np
import pytest

from lotwise.errors import StoppedError
from lotwise.mining.miner import count_concepts, mine
from lotwise.mining.shards import Shard
from lotwise.packing import pack, unpack
from lotwise.run import Run
from tests.mining.reference import context_of, contranominal, pairs_of, random_cells


class DistantRun(Run):
    """Sends everything as bytes, works backwards, and does each shard twice, as if the first were lost."""

    def __init__(self):
        super().__init__()
        self.counts = []

    def spread(self, task, shared, items):
        shared_type, item_type, _, answer_type = get_type_hints(task).values()
        shared = unpack(pack(shared), shared_type)
        answers = [[task(shared, unpack(pack(item), item_type), Run()) for _ in "12"][1] for item in reversed(items)]
        self.counts += [answer.count for answer in answers]
        yield from (unpack(pack(answer), answer_type) for answer in reversed(answers))


@pytest.fixture
def small_shards(monkeypatch):
    monkeypatch.setattr("lotwise.mining.shards.LEAST_BUDGET", 20_000)


@pytest.mark.usefixtures("small_shards")
@pytest.mark.parametrize("shape", [(100, 25, 0.3), (600, 900, 0.005), (12, 300, 0.4)])
def test_the_list_is_the_same_whoever_runs_the_shards(shape):
    context, distant = context_of(random_cells(*shape)), DistantRun()
    expected = pairs_of(mine(context))
    assert pairs_of(mine(context, run=Run(threads=3))) == expected
    assert pairs_of(mine(context, run=distant)) == expected
    assert len(distant.counts) > 1


@pytest.mark.usefixtures("small_shards")
def test_no_shard_of_a_large_search_holds_more_than_a_hundredth():
    run = DistantRun()
    assert count_concepts(context_of(contranominal(19)), run=run) == 2**19 - 1
    assert max(run.counts) < 2**19 / 100
    assert len(run.counts) < 3000


def test_a_small_search_is_one_shard():
    run = DistantRun()
    assert count_concepts(context_of(contranominal(16)), run=run) == 2**16 - 1
    assert len(run.counts) == 1


def test_a_search_without_end_stops_at_its_cap_with_the_same_concepts_on_any_threads():
    context = context_of(contranominal(30))
    one, three = (mine(context, max_concepts=400_000, run=Run(threads)) for threads in (1, 3))
    assert (len(one), one.complete) == (400_000, False)
    assert np.array_equal(one.intents.members, three.intents.members)


def test_a_cancel_stops_a_search_without_end():
    class CancelingRun(Run):
        def spread(self, task, shared, items):
            if len(items) > 1:
                self.cancel()
            return super().spread(task, shared, items)

    with pytest.raises(StoppedError, match="canceled"):
        count_concepts(context_of(contranominal(50)), run=CancelingRun(threads=2))


def test_a_shard_is_cut_nearest_the_root():
    parts = Shard([4, 2, 7], [6, 9, 8], share=1.0).split(3)
    assert [(part.starts, part.stops) for part in parts] == [([4, 2, 7], [5, 5, 8]), ([4, 5], [5, 9]), ([5], [6])]
