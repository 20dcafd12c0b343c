"""The smallest support set of a small table, by branch and bound.

Some cut must separate the hardest pair that is still together, so the search tries each that does, and rules it out
for the branches after it. Pairs that share no cut need one each, which bounds how many more cuts a branch takes.
"""

from dataclasses import replace

import numpy as np

from lotwise.arrays import Bytes, Indices, Ints, Words
from lotwise.contexts import pairs
from lotwise.contexts.attributes import number_tests
from lotwise.contexts.candidates import Candidates
from lotwise.contexts.clarify import distinct_sets
from lotwise.contexts.decimals import short_decimal
from lotwise.contexts.support_set import SupportSet, support_set
from lotwise.errors import TooLargeError
from lotwise.kernels import kernel, lean_step, lowest_bit, must_stop, popcount
from lotwise.run import Run
from lotwise.sets import Sets
from lotwise.tables.table import Table

MAX_PAIRS_BY_CUTS = 20_000_000
_NODES = 30_000_000
_INSPECTED_PAIRS = 48  # the hardest of those still together, at each node


def minimum_support_set(table: Table, classes: Indices, run: Run, field: str) -> SupportSet:
    """It is `complete` when it is proved to be smallest. Otherwise it is the smallest that was found."""
    blocks = pairs.class_pairs(classes)
    candidates = Candidates(table, sorted(number_tests(table), key=lambda test: test.name), classes, run)
    if (size := pairs.count_pairs(blocks) * candidates.count()) > MAX_PAIRS_BY_CUTS:
        message = f"minimum takes at most {MAX_PAIRS_BY_CUTS:,} pairs × candidate cuts, not {size:,}; use support_set"
        raise TooLargeError(message, field=field)
    greedy = support_set(table, classes, run=run)
    if len(greedy.cuts) < 2 or not greedy.complete:
        return greedy
    cuts = [(gap.column, short_decimal(gap.low, gap.high)) for gap in candidates.gaps()]
    sides = np.array([pairs.sides_of(table, *cut) for cut in cuts])
    cuts_of_pair = _separating_cuts(sides, blocks)
    pairs_of_cut = cuts_of_pair.transposed()
    best = np.empty(len(greedy.cuts), np.int64)
    size, proved = _search(cuts_of_pair.bitsets(), pairs_of_cut.bitsets(), best, _NODES, run.flag)
    run.check()
    if size == len(greedy.cuts):
        return replace(greedy, complete=proved)
    chosen = best[np.argsort(-pairs_of_cut.sizes()[best[:size]], kind="stable")]
    return SupportSet.of([cuts[cut] for cut in chosen], pairs.tally(blocks, sides[chosen], run), proved)


def _separating_cuts(sides: Bytes, blocks: Sets) -> Sets:
    """For each pair that can be separated, the cuts that do it. The hardest come first, in any order of rows."""
    by_row = sides.T
    met = [by_row[blocks[half]][:, None] | by_row[blocks[half + 1]] for half in range(0, len(blocks), 2)]
    separates = np.concatenate([each.reshape(-1, len(sides)) for each in met]) == pairs.LOW | pairs.HIGH
    distinct, _ = distinct_sets(Sets.from_dense(separates))
    sizes = distinct.sizes()
    return distinct.take(np.argsort(sizes, kind="stable")[np.count_nonzero(sizes == 0) :])


@kernel
def _search(cuts_of_pair: Words, pairs_of_cut: Words, best: Ints, nodes: int, flag: Indices) -> tuple[int, bool]:
    """Look for fewer cuts than `best` has room for. Return how many it then holds, and whether that is the least."""
    size, words = len(best), cuts_of_pair.shape[1]
    # By depth: the pairs already separated, the cuts ruled out, and the cuts still to try.
    done = np.zeros((size + 1, pairs_of_cut.shape[1]), np.uint64)
    banned, untried = np.zeros((size + 1, words), np.uint64), np.zeros((size + 1, words), np.uint64)
    path, used, depth = np.empty(size, np.int64), np.empty(words, np.uint64), 0
    _branch(cuts_of_pair, done[0], banned[0], size - 1, used, untried[0])
    while depth >= 0 and nodes and not must_stop(flag):
        cut = _take_lowest(untried[depth], banned[depth]) if depth + 1 < size else -1
        if cut < 0:
            depth -= 1
            continue
        path[depth] = cut
        depth, nodes = depth + 1, nodes - 1
        for word in range(done.shape[1]):
            done[depth, word] = done[depth - 1, word] | pairs_of_cut[cut, word]
        for word in range(words):
            banned[depth, word] = banned[depth - 1, word]
        if _branch(cuts_of_pair, done[depth], banned[depth], size - 1 - depth, used, untried[depth]):
            size = depth
            for place in range(size):
                best[place] = path[place]
    return size, depth < 0


@lean_step
def _take_lowest(untried: Words, banned: Words) -> int:
    for word in range(len(untried)):
        if untried[word]:
            bit = lowest_bit(untried[word])
            untried[word] ^= np.uint64(1) << np.uint64(bit)
            banned[word] |= np.uint64(1) << np.uint64(bit)
            return 64 * word + bit
    return -1


@lean_step
def _branch(cuts_of_pair: Words, done: Words, banned: Words, spare: int, used: Words, untried: Words) -> bool:
    """True if no pair is left. Otherwise write the cuts to try, which are none if `spare` more can't suffice."""
    inspected, needed, fewest = 0, 0, 64 * len(used) + 1
    for word in range(len(used)):
        used[word], untried[word] = 0, ~banned[word]
    pair = _next_together(done, 0)
    while pair < len(cuts_of_pair) and inspected < _INSPECTED_PAIRS and needed <= spare and fewest:
        choices = shared = 0
        for word in range(len(used)):
            # The one last cut must separate every pair.
            allowed = cuts_of_pair[pair, word] & (untried[word] if spare == 1 else ~banned[word])
            choices += popcount(allowed)
            shared += popcount(allowed & used[word])
        for word in range(0 if shared else len(used)):
            used[word] |= cuts_of_pair[pair, word]
        for word in range(len(used) if choices < fewest else 0):
            untried[word] = cuts_of_pair[pair, word] & (untried[word] if spare == 1 else ~banned[word])
        inspected, needed, fewest = inspected + 1, needed + (shared == 0), min(fewest, choices)
        pair = _next_together(done, pair + 1)
    for word in range(len(used) if needed > spare else 0):
        untried[word] = 0
    return not inspected


@lean_step
def _next_together(done: Words, pair: int) -> int:
    """The first pair from this one on that is not separated, or a number past the last."""
    for word in range(pair >> 6, len(done)):
        together = ~done[word] & ~np.uint64(0) << np.uint64(max(pair - 64 * word, 0))
        if together:
            return 64 * word + lowest_bit(together)
    return 64 * len(done)
