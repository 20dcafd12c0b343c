"""Concepts as a walk found them: each one is its parent and the attributes that it adds, in a few bytes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lotwise.arrays import Bools, Indices, Ints
from lotwise.kernels import kernel, lean_step
from lotwise.mining.loops import span
from lotwise.sets import Sets

Counts = NDArray[np.integer[Any]]


@dataclass(frozen=True, eq=False)
class Chunk:
    """Nodes in depth-first order, so that each one's parent is the last one before it at the depth above."""

    depths: Counts
    gains: Counts  # how many of `added` are the node's
    added: Counts
    supports: Counts
    kept: Bools  # the other nodes are only there as parents
    of_rows: bool = False  # whether it holds extents in place of intents

    @classmethod
    def of(cls, depths: Counts, gains: Counts, added: Counts, supports: Counts, first_kept: int) -> "Chunk":
        kept = np.ones(len(depths), np.bool_)
        kept[:first_kept] = False
        return cls(_compact(depths), _compact(gains), _compact(added), _compact(supports), kept)

    @classmethod
    def single(cls, members: Counts, support: int) -> "Chunk":
        return cls.of(np.zeros(1, np.int64), np.array([len(members)]), members, np.array([support]), 0)

    def __len__(self) -> int:
        return int(np.count_nonzero(self.kept))

    def kept_supports(self) -> Ints:
        return self.supports[self.kept].astype(np.int64)

    def kept_sizes(self) -> Ints:
        return self._sizes()[self.kept]

    def where(self, wanted: Bools) -> "Chunk":
        """`wanted` has a place for each kept node. Nodes that are then no one's parent go."""
        if wanted.all():
            return self
        kept = self.kept.copy()
        kept[self.kept] = wanted
        needed = _with_ancestors(self.depths.astype(np.int32), kept)
        depths, gains, supports = self.depths[needed], self.gains[needed], self.supports[needed]
        return Chunk(depths, gains, self.added[np.repeat(needed, self.gains)], supports, kept[needed], self.of_rows)

    def first(self, count: int) -> "Chunk":
        return self.where(np.arange(len(self)) < count)

    def pieces(self, most: int) -> Iterator["Chunk"]:
        """The same concepts in order, in chunks of at most this size."""
        if len(self) > most:
            early = np.arange(len(self)) < len(self) // 2
            yield from self.where(early).pieces(most)
            yield from self.where(~early).pieces(most)
        elif len(self):
            yield self

    def as_extents(self) -> "Chunk":
        """The chunk of a transposed context, read as concepts of the context itself."""
        return replace(self, supports=_compact(self._sizes()), of_rows=True)

    def _sizes(self) -> Ints:
        return _sizes(self.depths.astype(np.int32), self.gains.astype(np.int64))

    def sets(self, universe: int) -> Sets:
        """The kept nodes' sets in full."""
        added = Sets(_offsets(self.gains), self.added.astype(np.int32), universe)
        added = added.transposed().transposed()  # which sorts each set
        offsets = _offsets(self._sizes())
        sets = Sets(offsets, np.empty(offsets[-1], np.int32), universe)
        _spell_out(self.depths.astype(np.int32), added.offsets, added.members, sets.offsets, sets.members)
        first = len(self.kept) - len(self)
        return sets.slice(first, len(sets)) if self.kept[first:].all() else sets.take(np.flatnonzero(self.kept))


def _compact(values: Counts) -> Counts:
    return values.astype(np.min_scalar_type(values.max(initial=0)))


def _offsets(sizes: Counts) -> Ints:
    offsets = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, dtype=np.int64, out=offsets[1:])
    return offsets


@kernel
def _with_ancestors(depths: Indices, kept: Bools) -> Bools:
    needed, wanted_depth = np.empty(len(depths), np.bool_), -1  # of the nearest ancestor that is still to come
    for node in range(len(depths) - 1, -1, -1):
        needed[node] = kept[node] or depths[node] == wanted_depth
        wanted_depth = depths[node] - 1 if needed[node] else wanted_depth
    return needed


@kernel
def _sizes(depths: Indices, gains: Ints) -> Ints:
    sizes, on_path = np.empty(len(depths), np.int64), np.empty(len(depths) + 1, np.int64)
    on_path[0] = 0
    for node in range(len(depths)):
        sizes[node] = on_path[depths[node] + 1] = on_path[depths[node]] + gains[node]
    return sizes


@kernel
def _spell_out(depths: Indices, added_offsets: Ints, added: Indices, offsets: Ints, members: Indices) -> None:
    on_path = np.empty(len(depths), np.int64)
    for node in range(len(depths)):
        on_path[depths[node]] = node
        inherited = offsets[node + 1] - offsets[node] - (added_offsets[node + 1] - added_offsets[node])
        source = offsets[on_path[max(depths[node] - 1, 0)]]
        _merge(members, source, source + inherited, added, added_offsets[node], added_offsets[node + 1], offsets[node])


@lean_step
def _merge(members: Indices, start: int, stop: int, added: Indices, first: int, last: int, place: int) -> None:
    """Write `members[start:stop]` and `added[first:last]` from `place` on, in order."""
    for position in span(start, stop):
        member = members[position]
        while first < last and added[first] < member:
            members[place] = added[first]
            first, place = first + 1, place + 1
        members[np.uint64(place)] = member
        place += 1
    for position in span(first, last):
        members[place] = added[position]
        place += 1
