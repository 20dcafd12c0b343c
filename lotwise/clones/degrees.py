"""Clone items, and the degree to which two attributes are clones (section 4 of the clone paper).

For attributes a and b, take the distinct rows that have exactly one of them, and remove a and b. The degree is the
Jaccard index of a's remainders and b's, and at degree 1 the two are clones. Only pairs that share a remainder have a
degree above 0, so the shared remainders are found once and no other pair is looked at.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lotwise.arrays import Bools, Bytes, Floats, Indices, Ints
from lotwise.clones.remainders import NOTHING, shared_remainders
from lotwise.errors import TooLargeError
from lotwise.kernels import kernel, must_stop
from lotwise.run import Run
from lotwise.sets import Sets

MAX_CROSSES = 60_000_000  # each takes about 20 bytes
MAX_MATCHES = 500_000_000
_PAIRS_AT_ONCE = 2_000_000


class Pairs(NamedTuple):
    """Attributes `a < b`, the remainders that both have, and those that either has."""

    a: Ints
    b: Ints
    shared: Ints
    either: Ints

    @property
    def degrees(self) -> Floats:
        return self.shared / self.either

    def take(self, which: Ints | Bools | slice) -> "Pairs":
        return Pairs(*(column[which] for column in self))


class NearClones(NamedTuple):
    pairs: Pairs  # by falling degree
    total: int  # pairs that reach the degree asked for, kept or not
    leaders: Ints  # for each attribute, the first of its clone class


def near_clones(rows: Sets, min_degree: float, max_pairs: int, run: Run) -> NearClones:
    """The pairs with a degree above 0 and of at least `min_degree`, in these distinct rows."""
    if len(rows.members) > MAX_CROSSES:
        message = f"the distinct rows have {len(rows.members):,} crosses, and the limit for clones is {MAX_CROSSES:,}"
        raise TooLargeError(f"{message}; use fewer cuts, or ignore columns")
    batches, total, leaders = [Pairs(*np.empty((4, 0), np.int64))], 0, np.arange(rows.universe)
    for pairs in _pair_batches(rows, min_degree, run):
        clones = pairs.take(pairs.shared == pairs.either)
        np.minimum.at(leaders, clones.b, clones.a)
        batches.append(pairs)
        total += len(pairs.a)
        if sum(len(batch.a) for batch in batches) > 2 * max_pairs:
            batches = [_best(batches, max_pairs)]
    return NearClones(_best(batches, max_pairs), total, leaders)


def _best(batches: list[Pairs], count: int) -> Pairs:
    pairs = Pairs(*map(np.concatenate, zip(*batches, strict=True)))
    return pairs.take(np.lexsort([pairs.a << 32 | pairs.b, -pairs.degrees])[:count])


def _pair_batches(rows: Sets, min_degree: float, run: Run) -> Iterator[Pairs]:
    columns = rows.transposed()
    supports = columns.sizes()
    marks = np.zeros(len(rows), np.uint8)
    for a, b, shared in _shared_counts(rows, run):
        # Each pair once, from its more frequent side, so that the shorter list of rows is the one that is walked.
        surplus = supports[a] - supports[b]
        wanted = ((surplus > 0) | ((surplus == 0) & (a < b))) & (shared / (shared + np.abs(surplus)) >= min_degree)
        a, b, shared = a[wanted], b[wanted], shared[wanted]
        both = _rows_with_both(columns.offsets, columns.members, a, b, marks, run.flag)
        run.check()
        pairs = Pairs(np.minimum(a, b), np.maximum(a, b), shared, supports[a] + supports[b] - 2 * both - shared)
        yield pairs.take(pairs.degrees >= min_degree)


def _shared_counts(rows: Sets, run: Run) -> Iterator[tuple[Ints, Ints, Ints]]:
    """Batches of (a, b, how many remainders they share), in order of `a`."""
    found = shared_remainders(rows)
    run.check()
    groups, removed = found.groups[found.removed != NOTHING], found.removed[found.removed != NOTHING]
    sizes = np.bincount(groups)
    if (matches := int(sizes @ (sizes - 1)) // 2) > MAX_MATCHES:
        raise TooLargeError(
            f"{matches:,} pairs of rows differ by one swapped attribute, and the limit is {MAX_MATCHES:,}. "
            "A column with a value for each part does this: name it in `id_column` or `ignore`"
        )
    by_group = sparse.csr_array((np.ones_like(groups), (groups, removed)), shape=(found.group_count, rows.universe))
    by_attribute = by_group.T.tocsr()
    work = np.cumsum(np.bincount(removed, sizes[groups], rows.universe))
    blocks = np.split(np.arange(rows.universe), np.flatnonzero(np.diff(work // _PAIRS_AT_ONCE)) + 1)
    for done, block in enumerate(blocks):
        run.progress = done / len(blocks)
        counts = (by_attribute[block] @ by_group).tocoo()
        yield block[counts.row], counts.col.astype(np.int64), counts.data


@kernel
def _rows_with_both(offsets: Ints, rows: Indices, a: Ints, b: Ints, marks: Bytes, flag: Indices) -> Ints:
    """For each pair, with equal `a` side by side. `marks` is all zeros before and after."""
    both = np.zeros(len(a), np.int64)
    for pair in range(len(a)):
        if must_stop(flag):
            break
        rows_of_a = rows[offsets[a[pair]] : offsets[a[pair] + 1]]
        if pair == 0 or a[pair - 1] != a[pair]:
            for row in rows_of_a:
                marks[row] = 1
        count = 0
        for row in rows[offsets[b[pair]] : offsets[b[pair] + 1]]:
            count += marks[np.uint32(row)]
        both[pair] = count
        if pair + 1 == len(a) or a[pair + 1] != a[pair]:
            for row in rows_of_a:
                marks[row] = 0
    return both
