"""Many sets of small integers in two flat arrays: rows of a context, intents, extents, itemsets."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lotwise.arrays import Bools, Indices, Ints, Words
from lotwise.kernels import kernel


@dataclass(frozen=True, eq=False)
class Sets:
    """Set `i` is `members[offsets[i]:offsets[i + 1]]`, ascending, drawn from `range(universe)`.

    >>> sets = Sets.from_lists([[2, 0], [], [2]], universe=3)
    >>> sets.tolist(), sets.transposed().tolist()
    ([[0, 2], [], [2]], [[0], [], [0, 2]])
    """

    offsets: Ints
    members: Indices
    universe: int

    @classmethod
    def from_lists(cls, lists: Iterable[Iterable[int]], universe: int) -> "Sets":
        sets = [sorted(set(members)) for members in lists]
        offsets = np.cumsum([0, *map(len, sets)], dtype=np.int64)
        return cls(offsets, np.array([member for each in sets for member in each], np.int32), universe)

    @classmethod
    def from_dense(cls, matrix: Bools) -> "Sets":
        offsets = np.concatenate([[0], np.cumsum(np.count_nonzero(matrix, axis=1))]).astype(np.int64)
        columns = np.broadcast_to(np.arange(matrix.shape[1], dtype=np.int32), matrix.shape)
        return cls(offsets, columns[matrix], matrix.shape[1])

    @classmethod
    def from_sparse(cls, matrix: sparse.csr_array) -> "Sets":
        matrix.sort_indices()
        return cls(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32, copy=False), matrix.shape[1])

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, index: int | np.intp) -> Indices:
        return self.members[self.offsets[index] : self.offsets[index + 1]]

    def __iter__(self) -> Iterator[Indices]:
        return (self[index] for index in range(len(self)))

    def sizes(self) -> Ints:
        return np.diff(self.offsets)

    def tolist(self) -> list[list[int]]:
        return [members.tolist() for members in self]

    def take(self, indices: Ints | Indices) -> "Sets":
        return Sets.from_sparse(self.sparse()[indices])

    def slice(self, start: int, stop: int) -> "Sets":
        offsets = self.offsets[start : stop + 1]
        return Sets(offsets - offsets[0], self.members[offsets[0] : offsets[-1]], self.universe)

    def transposed(self) -> "Sets":
        """For each possible member, the sets that hold it."""
        return Sets(*_transpose(self.offsets, self.members, self.universe), len(self))

    def sparse(self) -> sparse.csr_array:
        ones = np.ones(len(self.members), np.bool_)
        return sparse.csr_array((ones, self.members, self.offsets), shape=(len(self), self.universe))

    def dense(self) -> Bools:
        return np.asarray(self.sparse().toarray())

    def bitsets(self) -> Words:
        """Shape (sets, ceil(universe / 64)). Member `m` is bit `m % 64` of word `m // 64`."""
        bits = np.zeros((len(self), (self.universe + 63) // 64), np.uint64)
        _set_bits(self.offsets, self.members, bits)
        return bits


@kernel
def _transpose(offsets: Ints, members: Indices, universe: int) -> tuple[Ints, Indices]:
    ends = np.zeros(universe + 2, np.int64)
    for member in members:
        ends[member + 2] += 1
    for position in range(2, universe + 2):
        ends[position] += ends[position - 1]
    holders = np.empty(len(members), np.int32)
    for index in range(len(offsets) - 1):
        for position in range(offsets[index], offsets[index + 1]):
            holders[ends[members[position] + 1]] = index
            ends[members[position] + 1] += 1
    return ends[:-1], holders


@kernel
def _set_bits(offsets: Ints, members: Indices, bits: Words) -> None:
    for index in range(len(offsets) - 1):
        for position in range(offsets[index], offsets[index + 1]):
            member = members[position]
            bits[index, member >> 6] |= np.uint64(1) << np.uint64(member & 63)
