"""Stability: the share of an extent's subsets that have the same intent (Kuznetsov; Concise paper, equation 12).

An attribute outside the intent has a dissent: the extent's rows that lack it. A random subset keeps the intent unless
it misses a whole dissent, which it does with chance 2^-size. So the instability is a sum over the dissents in order:
the chance to miss that one, times the chance to miss none before it. The second factor is the same problem again,
on the earlier dissents less this one's rows.

Terms shrink by half with each row, so the expansion is cut off at ever smaller terms, until the bounds meet or a
budget of work is spent. If they are still far apart then, random subsets give an estimate between them.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from lotwise.arrays import Floats, Indices, Ints, Words
from lotwise.contexts.derivation import SetFamily
from lotwise.kernels import kernel, lean_step, must_stop
from lotwise.measures.cells import Batch, Cells, Scores
from lotwise.measures.dissents import CellContext, Census, Weights, chance, count_rows, find_dissents
from lotwise.run import Run
from lotwise.sets import Sets

STEPS = 1_000_000  # the budget of one concept, in operations on words
_EXACT = 1e-12  # bounds on the instability this close, relative to it, have met
_MOST_DISSENTS = 1024
_WIDE, _SUBSETS, _MOST_SAMPLED_CELLS = 0.02, 1024, 4096
_TIGHTENING = 2.0**-14
_TERM_STEPS = 30  # what a term costs however small it is


class _Terms(NamedTuple):
    """A stack of terms. Each is a factor times the instability of its dissents, which are bitsets of cells."""

    factors: Floats
    starts: Ints
    dissents: Words


class _Family(NamedTuple):
    """The dissents of the term in hand."""

    dissents: Words
    sizes: Ints
    order: Ints
    shared: Words  # the cells that are in two or more
    weights: Weights


class Stability:
    def __init__(self, cells: Cells, steps: int, seed: int, run: Run) -> None:
        self._cells, self._seed = cells, seed
        self._context = CellContext(cells.attributes.offsets, cells.attributes.members, cells.weights)
        self._attributes, self._steps, self._run = cells.attributes.universe, steps, run

    def _bounds(self, extents: Sets) -> Floats:
        words = (int(extents.sizes().max(initial=0)) + 63) // 64
        room = self._steps + 2 * words  # every word that is written is a step
        census = Census(*np.zeros((3, self._attributes + 1), np.int64))
        terms = _Terms(np.empty(room), np.empty(room, np.int64), np.empty(2 * room, np.uint64))
        family = _Family(
            np.empty(room, np.uint64),
            np.empty(_MOST_DISSENTS, np.int64),
            np.empty(_MOST_DISSENTS, np.int64),
            np.empty(words, np.uint64),
            Weights(np.empty(64 * words, np.int64), np.empty(words, np.uint64)),
        )
        found = _bound_all(
            self._context, extents.offsets, extents.members, census, terms, family, self._steps, self._run.flag
        )
        self._run.check()
        return found

    @cached_property
    def _rows(self) -> SetFamily:
        return SetFamily(self._cells.attributes)

    def _sampled_instability(self, extent: Indices) -> float:
        self._run.check()
        drawn = (
            np.random.default_rng(self._seed).random((_SUBSETS + 1, len(extent))) >= 0.5 ** self._cells.weights[extent]
        )
        drawn[0] = True  # the whole extent, whose intent the others are compared with
        subsets = Sets.from_dense(drawn)
        sizes = self._rows.intersections(Sets(subsets.offsets, extent[subsets.members], len(self._cells))).sizes()
        return float(np.mean(sizes[1:] > sizes[0]))

    def __call__(self, batch: Batch) -> Scores:
        smallest, low, high = self._bounds(batch.extents)
        middle, scale = (low + high) / 2, np.exp2(-smallest)
        low, high = (np.where(high - low <= _EXACT * low, middle, bound) for bound in (low, high))
        for concept in np.flatnonzero((scale * (high - low) > _WIDE) & (batch.extents.sizes() <= _MOST_SAMPLED_CELLS)):
            estimate = self._sampled_instability(batch.extents[concept]) / scale[concept]
            middle[concept] = np.clip(estimate, low[concept], high[concept])
        # No row has all the attributes of an empty extent, so only the bottom concept has a stability.
        scale[(batch.supports == 0) & (batch.intents.sizes() < self._attributes)] = np.nan
        return {
            "stability": 1 - scale * middle,
            "stability_lower": 1 - scale * high,
            "stability_upper": 1 - scale * low,
            "stability_log": smallest - np.log2(np.where(middle > 0, middle, np.nan)),
        }


@kernel
def _bound_all(
    context: CellContext,
    offsets: Ints,
    cells: Indices,
    census: Census,
    terms: _Terms,
    family: _Family,
    steps: int,
    flag: Indices,
) -> Floats:
    """For each extent: the size of its smallest dissent, and bounds on its instability in units of 2^-that."""
    found = np.zeros((3, len(offsets) - 1))
    for concept in range(len(offsets) - 1):
        if must_stop(flag):
            break
        extent = cells[offsets[concept] : offsets[concept + 1]]
        words = (len(extent) + 63) // 64
        most = min(_MOST_DISSENTS, max(1, steps // (8 * max(words, 1))))
        count, smallest, left_out = find_dissents(context, extent, census, terms.dissents, family.weights, most)
        if count:
            low, high = _bound(terms, family, count, words, smallest, steps)
            high = min(high + left_out, 1 / chance(smallest))
            found[0, concept], found[1, concept], found[2, concept] = smallest, low, high
    return found


@lean_step
def _bound(terms: _Terms, family: _Family, count: int, words: int, smallest: int, steps: int) -> tuple[float, float]:
    """Expand the first term again and again, further each time. It stays at the bottom of the stack."""
    terms.factors[0], terms.starts[0], terms.starts[1] = 1.0, 0, count * words
    low, high, cutoff = 1.0, np.inf, 1.0
    while steps > 0 and high - low > _EXACT * low and cutoff > _EXACT * _TIGHTENING:
        cutoff *= _TIGHTENING
        total = below = above = 0.0
        term, top, unit = 0, 1, smallest
        while True:
            count, spent = _keep_minimal(terms, term, family, words)
            steps -= spent
            affordable = steps >= count * count * words
            added, unknown, top = _expand(
                terms, terms.factors[term], top, family, count, words, unit, cutoff if affordable else np.inf
            )
            steps -= count * count * words if affordable else 0
            total, below, above = total + added, below + min(unknown, 0.0), above + max(unknown, 0.0)
            if top == 1:
                break
            term, top, unit = top - 1, top - 1, 0
        low, high = max(low, total + below), min(high, total + above)
    return min(low, high), high


@lean_step
def _keep_minimal(terms: _Terms, term: int, family: _Family, words: int) -> tuple[int, int]:
    """Copy the term's dissents that hold no other to `family`, smallest first. Return their count, and the work."""
    first, count = terms.starts[term], (terms.starts[term + 1] - terms.starts[term]) // words
    for index in range(count):
        size, place = count_rows(terms.dissents, first + index * words, words, family.weights), index
        while place and family.sizes[place - 1] > size:
            family.sizes[place], family.order[place] = family.sizes[place - 1], family.order[place - 1]
            place -= 1
        family.sizes[place], family.order[place] = size, first + index * words
    kept = 0
    for index in range(count):
        start, minimal = family.order[index], True
        for other in range(kept):
            word = 0
            while word < words and not family.dissents[other * words + word] & ~terms.dissents[start + word]:
                word += 1
            if word == words:
                minimal = False
                break
        if minimal:
            for word in range(words):
                family.dissents[kept * words + word] = terms.dissents[start + word]
            family.sizes[kept] = family.sizes[index]
            kept += 1
    return kept, _TERM_STEPS + count * (words + kept)


@lean_step
def _expand(
    terms: _Terms, factor: float, top: int, family: _Family, count: int, words: int, unit: int, cutoff: float
) -> tuple[float, float, int]:
    """Return what a term adds, the summed factors of its parts below the cutoff, and the top after pushing the rest.

    A dissent that overlaps no other is missed independently of them, and so only scales the factor.
    """
    _find_shared(family, count, words)
    added, unknown, tangled = 0.0, 0.0, 0
    for index in range(count):
        overlap = np.uint64(0)
        for word in range(words):
            overlap |= family.dissents[index * words + word] & family.shared[word]
        if overlap:
            family.order[tangled] = index
            tangled += 1
        else:
            added += factor * chance(family.sizes[index] - unit)
            factor *= 1 - chance(family.sizes[index])
    for place in range(tangled):
        share = factor * chance(family.sizes[family.order[place]] - unit)
        added += share
        if place and abs(share) < cutoff:
            unknown -= share
        elif place:
            _push_earlier(terms, top, -share, family, place, words)
            top += 1
    return added, unknown, top


@lean_step
def _find_shared(family: _Family, count: int, words: int) -> None:
    for word in range(words):
        once = twice = np.uint64(0)
        for index in range(count):
            twice |= once & family.dissents[index * words + word]
            once |= family.dissents[index * words + word]
        family.shared[word] = twice


@lean_step
def _push_earlier(terms: _Terms, top: int, factor: float, family: _Family, place: int, words: int) -> None:
    """Push the term of the dissents before `place`, less the rows of that one."""
    end, missed = terms.starts[top], family.order[place] * words
    for earlier in range(place):
        for word in range(words):
            terms.dissents[end] = (
                family.dissents[family.order[earlier] * words + word] & ~family.dissents[missed + word]
            )
            end += 1
    terms.factors[top], terms.starts[top + 1] = factor, end
