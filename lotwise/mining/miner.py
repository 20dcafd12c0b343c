"""The concepts of a context that have enough rows: counted, listed whole, or streamed."""

import math
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lotwise.arrays import Ints
from lotwise.contexts.context import Context
from lotwise.contexts.derivation import SetFamily, joined
from lotwise.errors import TooLargeError
from lotwise.mining.chunks import Chunk
from lotwise.mining.shards import Harvest, Job, Rounds
from lotwise.mining.tree import root_of
from lotwise.run import Run
from lotwise.sets import Sets

MAX_CONCEPTS = 10_000_000
MAX_CROSSES = 2**31
_WIDE = 3  # attributes for each row


@dataclass(frozen=True, eq=False)
class Concepts:
    """Concepts in a fixed order, the top first."""

    intents: Sets
    supports: Ints
    complete: bool = True

    def __len__(self) -> int:
        return len(self.supports)


def mine(
    context: Context, *, min_support: int = 1, max_concepts: int = MAX_CONCEPTS, run: Run | None = None
) -> Concepts:
    """All concepts with at least `min_support` rows, or those found before the cap or the time limit.

    >>> found = mine(Context.from_transactions(["ab", "b", "bc"]))
    >>> found.intents.tolist(), found.supports.tolist()
    ([[1], [0, 1], [1, 2]], [3, 1, 1])
    """
    run = run or Run()
    search = Search(context, min_support, run)
    parts = [part for parts in run.map(Speller(context), list(search.chunks(max_concepts))) for part in parts]
    intents = joined([part.intents for part in parts], context.rows.universe)
    return Concepts(
        intents, np.concatenate([np.empty(0, np.int64), *(part.supports for part in parts)]), search.complete
    )


def count_concepts(context: Context, *, min_support: int = 1, run: Run | None = None) -> int:
    """Raises when the run must stop."""
    run = run or Run()
    search = Search(context, min_support, run)
    count = search.count()
    if not search.complete:
        run.check()
    return count


class Speller:
    """Turns a chunk into its concepts, in one or more parts."""

    def __init__(self, context: Context) -> None:
        self._rows = context.rows

    def __call__(self, chunk: Chunk) -> list[Concepts]:
        supports = chunk.kept_supports()
        if not chunk.of_rows:
            return [Concepts(chunk.sets(self._rows.universe), supports)]
        batches = self._family.batches(chunk.sets(len(self._rows)))
        return [Concepts(intents, supports[start : start + len(intents)]) for start, intents in batches]

    def intent_sizes(self, chunk: Chunk) -> Ints:
        if not chunk.of_rows:
            return chunk.kept_sizes()
        batches = self._family.batches(chunk.sets(len(self._rows)))
        return np.concatenate([np.empty(0, np.int64), *(intents.sizes() for _, intents in batches)])

    @cached_property
    def _family(self) -> SetFamily:
        return SetFamily(self._rows)


class Search:
    """One search, to be counted or listed. `complete` is known at the end."""

    def __init__(self, context: Context, min_support: int, run: Run, *, sets_progress: bool = False) -> None:
        if len(context.rows.members) >= MAX_CROSSES:
            raise TooLargeError(f"the miner takes fewer than {MAX_CROSSES:,} crosses")
        self._context, self._min_support, self._run, self._sets_progress = context, min_support, run, sets_progress
        self.complete = False

    def count(self, enough: float = math.inf) -> int:
        """The number of concepts. It may stop once that is above `enough`."""
        return sum(harvest.count for harvest in self._harvests(enough, listing=False))

    def chunks(self, max_concepts: float = math.inf) -> Generator[Chunk, None, None]:
        """The concepts in a compact form, for a `Speller`. With a cap they are the start of the full list."""
        room = max_concepts
        with closing(self._harvests(max_concepts, listing=True)) as harvests:
            for harvest in harvests:
                assert harvest.chunk is not None
                if harvest.count and room > 0:
                    yield harvest.chunk if harvest.count <= room else harvest.chunk.first(int(room))
                room -= harvest.count

    def _advance_to(self, share: float) -> None:
        if self._sets_progress:
            self._run.progress = min(max(self._run.progress, share), 1)

    def _harvests(self, enough: float, *, listing: bool) -> Generator[Harvest, None, None]:
        count = 0
        with closing(self._all_harvests(listing)) as harvests:
            for harvest in harvests:
                count += harvest.count
                self._advance_to(count / max(enough, 1))
                yield harvest
                if count > enough:
                    self.complete = False
                    return

    def _all_harvests(self, listing: bool) -> Generator[Harvest, None, None]:
        rows, least = self._context.rows, max(self._min_support, 1)
        self.complete = len(rows) < least
        if not self.complete:
            if _suits_transposing(rows, least):
                job = Job(root_of(self._context.columns, 1), 1, listing, (least, len(rows) - 1))
                yield _alone(Chunk.single(np.arange(len(rows)), len(rows)).as_extents())
            else:
                job = Job(root_of(rows, least), least, listing)
            yield from self._harvests_of(Rounds(job, self._run))
        if self.complete and self._min_support == 0 and not (rows.sizes() == rows.universe).any():
            yield _alone(Chunk.single(np.arange(rows.universe), 0))

    def _harvests_of(self, rounds: Rounds) -> Iterator[Harvest]:
        with closing(iter(rounds)) as harvests:
            for harvest in harvests:
                self._advance_to(rounds.share_done)
                yield harvest
        self.complete = rounds.complete


def _alone(chunk: Chunk) -> Harvest:
    return Harvest(1, chunk, 0, None)


def _suits_transposing(rows: Sets, min_support: int) -> bool:
    """A wide context has the same concepts as its transpose, whose rows are short. But support can't prune there.

    Extents smaller than `min_support` are found and dropped. That is little waste as long as random sets of that
    many rows still share an attribute, because the number of concepts grows geometrically up to that size.
    """
    if rows.universe <= max(_WIDE * len(rows), 64):
        return False
    density = len(rows.members) / (len(rows) * rows.universe)
    return min_support == 1 or (2 * min_support <= len(rows) and rows.universe * density**min_support >= 1)
