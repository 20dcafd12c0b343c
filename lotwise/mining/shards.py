"""A search in shards, none of which is large.

The size of a subtree can't be told in advance. So a shard has a budget of work, and hands back the part that it did
not reach, to be split for the next round. The plan follows from the data alone, whoever runs the shards.
"""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from lotwise.mining.census import census_for
from lotwise.mining.chunks import Chunk
from lotwise.mining.tree import Root, walk_tree
from lotwise.mining.walk import ADDED, ENTERED, FINISHED, LEAVES, WORK, WORK_TO_START, Walk
from lotwise.run import Run, shard_task

LEAST_BUDGET = 60_000_000  # a few hundredths of a second
_GREATEST_BUDGET = 50 * LEAST_BUDGET  # what a lost worker can cost
_BUDGETS_IN_WORK_DONE = 200
CHUNK_NODES = 1 << 18
_WIDEST_ROUND = 128
_ROUND_GROWTH = 6  # shards in a round, for each shard so far that spent its budget


@dataclass(frozen=True, eq=False)
class Job:
    """What all the shards of a search share."""

    root: Root
    min_support: int
    listing: bool
    # Set when the tree is that of the transposed context: the sizes of the extents to keep.
    extent_sizes: tuple[int, int] | None = None


@dataclass(frozen=True)
class Shard:
    """The pivots from `starts[d]` to `stops[d]` at depth `d`. Each range but the last begins with the next's node."""

    starts: list[int]
    stops: list[int]
    share: float  # of the search, if all siblings were alike
    budget: int = 0
    with_root: bool = False

    def split(self, pieces: int) -> list["Shard"]:
        """Cut as near the root as possible, where the subtrees are largest. The parts are in the order of the walk."""
        stops, later = list(self.stops), list[tuple[list[int], list[int]]]()
        for depth, start in enumerate(self.starts):
            count = min(pieces - len(later), stops[depth] - start)
            cuts = [start + (stops[depth] - start) * part // count for part in range(1, count + 1)]
            path = self.starts[:depth]
            later[:0] = [([*path, low], [*(pivot + 1 for pivot in path), high]) for low, high in pairwise(cuts)]
            stops[depth] = cuts[0]
        return [Shard(*ranges, self.share / (len(later) + 1)) for ranges in [(self.starts, stops), *later]]


@dataclass(frozen=True, eq=False)
class Harvest:
    count: int
    chunk: Chunk | None  # when listing
    work: int
    rest: Shard | None


@shard_task
def mine_shard(job: Job, shard: Shard, run: Run) -> Harvest:
    root, walk = job.root, _walk_for(job, shard, run)
    rows = root.rows._replace(supports=root.rows.supports.copy())
    depth = walk_tree(rows, root.intent, root.support, census_for(rows), walk)
    rest = None
    if depth != FINISHED:
        starts, stops = walk.next_pivots[: depth + 1] - 1, walk.stop_pivots[: depth + 1]
        rest = Shard(starts.tolist(), stops.tolist(), shard.share)
    nodes, first_new, work = int(walk.tally[ENTERED]), walk.retraced - shard.with_root, int(walk.tally[WORK])
    if not walk.listing:
        return Harvest(nodes - first_new + int(walk.tally[LEAVES]), None, work, rest)
    gains, added = np.diff(walk.offsets[: nodes + 1]), walk.added[: walk.tally[ADDED]]
    chunk = Chunk.of(walk.depths[:nodes], gains, added, walk.supports[:nodes], first_new)
    if job.extent_sizes:
        chunk = chunk.as_extents()
        sizes = chunk.kept_supports()
        chunk = chunk.where((sizes >= job.extent_sizes[0]) & (sizes <= job.extent_sizes[1]))
    return Harvest(len(chunk), chunk if job.listing else None, work, rest)


def _walk_for(job: Job, shard: Shard, run: Run) -> Walk:
    listing = job.listing or job.extent_sizes is not None
    attributes, retraced = len(job.root.rows.names) + len(job.root.intent), len(shard.starts)
    next_pivots, stop_pivots, sizes = np.zeros((3, attributes + 2), np.int64)
    next_pivots[:retraced], stop_pivots[:retraced] = shard.starts, shard.stops
    nodes = (retraced + CHUNK_NODES) * listing
    offsets = np.empty(nodes + 1, np.int64)
    offsets[0] = 0
    return Walk(
        min_support=job.min_support,
        budget=shard.budget,
        listing=listing,
        retraced=retraced,
        flag=run.flag,
        tally=np.zeros(WORK_TO_START + 1, np.int64),
        next_pivots=next_pivots,
        stop_pivots=stop_pivots,
        sizes=sizes,
        depths=np.empty(nodes, np.int32),
        supports=np.empty(nodes, np.int32),
        offsets=offsets,
        added=np.empty(3 * nodes + 2 * attributes, np.int32),
    )


class Rounds:
    """Iterate over it, once, for each shard's harvest in a fixed order. At the time limit it ends early."""

    def __init__(self, job: Job, run: Run) -> None:
        self._job, self._run = job, run
        self.share_done = 0.0
        self.complete = False

    def __iter__(self) -> Generator[Harvest, None, None]:
        shards = [Shard([0], [self._job.root.pivots], 1.0, LEAST_BUDGET, with_root=self._job.root.is_top)]
        work = spent = 0
        while shards:
            rests: list[Shard] = []
            with closing(self._run.spread(mine_shard, self._job, shards)) as harvests:
                for shard, harvest in zip(shards, harvests, strict=True):
                    work += harvest.work
                    if harvest.rest:
                        rests.append(harvest.rest)
                    else:
                        self.share_done += shard.share
                    self.complete = shard is shards[-1] and not rests
                    yield harvest
                    if self._run.time_is_up():
                        return
            spent += len(rests)
            shards = self._next_round(rests, work, spent)

    def _next_round(self, rests: list[Shard], work: int, spent: int) -> list[Shard]:
        """Rounds widen and budgets grow with the work done, so that a small search has few shards."""
        budget = min(max(work // _BUDGETS_IN_WORK_DONE, LEAST_BUDGET), _GREATEST_BUDGET)
        if self._job.listing:
            budget = LEAST_BUDGET  # which bounds the size of a chunk in full
        width = min(_ROUND_GROWTH * spent, _WIDEST_ROUND)
        return [replace(part, budget=budget) for rest in rests for part in rest.split(-(-width // len(rests)))]
