"""Every classifier here is a list of patterns, each with a class, and a way to decide among them."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from lotwise.arrays import Bools, Floats, Indices, Ints
from lotwise.conditions import Condition
from lotwise.contexts.derivation import SetFamily, joined
from lotwise.kernels import kernel
from lotwise.mdl.covering import TINY, row_covers
from lotwise.run import Run
from lotwise.sets import Sets

Voting = Literal["majority", "unanimity", "priority"]
Decision = Literal["shortest_code", Voting]

ABSTAIN = -1
MAX_REASONS = 10  # how many of the votes for a part's class are named
_CHUNK_ROWS = 4096


@dataclass(frozen=True, eq=False, kw_only=True)
class Ensemble:
    """Voting patterns stand best first. Code tables stand class by class, each in cover order."""

    conditions: list[Condition]
    patterns: Sets  # of conditions
    predicts: Ints  # by pattern
    classes: int  # numbered by falling priority
    decision: Decision
    bits: Floats = field(default_factory=lambda: np.empty(0))  # for `shortest_code`: by pattern
    class_bits: Floats = field(default_factory=lambda: np.empty(0))


class Decisions(NamedTuple):
    classes: Ints  # by row, or ABSTAIN
    reasons: Sets  # by row: the patterns behind the decision


def decide(ensemble: Ensemble, rows: Sets, run: Run) -> Decisions:
    """`rows` holds the conditions that each row meets."""
    method = _by_shortest_code if ensemble.decision == "shortest_code" else _by_votes

    def decide_chunk(start: int) -> Decisions:
        run.check()
        return method(ensemble, rows.slice(start, start + _CHUNK_ROWS))

    chunks = list(run.map(decide_chunk, range(0, len(rows), _CHUNK_ROWS)))
    classes = np.concatenate([np.empty(0, np.int64), *(chunk.classes for chunk in chunks)])
    return Decisions(classes, joined([chunk.reasons for chunk in chunks], len(ensemble.patterns)))


def _by_shortest_code(ensemble: Ensemble, rows: Sets) -> Decisions:
    """A row that meets no condition gives no evidence, and a tie gives no answer."""
    covers = []
    lengths = np.tile(ensemble.class_bits, (len(rows), 1))
    for label in range(ensemble.classes):
        table = np.flatnonzero(ensemble.predicts == label)
        cover = row_covers(rows, ensemble.patterns.take(table))
        lengths[:, label] += cover.sparse() @ ensemble.bits[table]
        covers.append(Sets(cover.offsets, table[cover.members].astype(np.int32), len(ensemble.patterns)))
    shortest = lengths <= lengths.min(axis=1, keepdims=True) + TINY
    classes = np.where((shortest.sum(axis=1) == 1) & (rows.sizes() > 0), shortest.argmax(axis=1), ABSTAIN)
    winning = joined(covers, len(ensemble.patterns)).take(shortest.argmax(axis=1) * len(rows) + np.arange(len(rows)))
    return Decisions(classes, _filtered(winning, np.repeat(classes != ABSTAIN, winning.sizes())))


def _by_votes(ensemble: Ensemble, rows: Sets) -> Decisions:
    """A tie goes to the class of the best pattern."""
    nobody = len(ensemble.patterns)
    votes = np.zeros((len(rows), ensemble.classes), np.int64)
    voters = np.full((*votes.shape, MAX_REASONS), nobody, np.int32)
    for start, extents in SetFamily(rows.transposed()).batches(ensemble.patterns):
        _tally(start, extents.offsets, extents.members, ensemble.predicts, votes, voters)
    voters[~_leading(votes, ensemble.decision)] = nobody
    winners = voters[:, :, 0].argmin(axis=1)
    reasons = voters[np.arange(len(rows)), winners]
    slots = Sets(MAX_REASONS * np.arange(len(rows) + 1), reasons.ravel(), nobody)
    return Decisions(np.where(reasons[:, 0] < nobody, winners, ABSTAIN), _filtered(slots, slots.members < nobody))


@kernel
def _tally(start: int, offsets: Ints, rows: Indices, predicts: Ints, votes: Ints, voters: Indices) -> None:
    """Count the votes of the patterns from `start` on, and note the first voters, by row and class."""
    for index in range(len(offsets) - 1):
        label = predicts[start + index]
        for position in range(offsets[index], offsets[index + 1]):
            row = rows[position]
            if votes[row, label] < MAX_REASONS:
                voters[row, label, votes[row, label]] = start + index
            votes[row, label] += 1


def _leading(votes: Ints, decision: Decision) -> Bools:
    """By row and class: whether the class may win."""
    if decision == "majority":
        return np.asarray(votes == votes.max(axis=1, keepdims=True))
    if decision == "unanimity":
        return np.asarray(votes == votes.sum(axis=1, keepdims=True))
    return np.asarray(votes == votes.cumsum(axis=1))


def _filtered(sets: Sets, kept: Bools) -> Sets:
    return Sets(np.concatenate([[0], np.cumsum(kept)])[sets.offsets], sets.members[kept], sets.universe)
