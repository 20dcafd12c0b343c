"""Scoring the concepts of a search as they come, and keeping those that meet the thresholds."""

import math
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from lotwise.arrays import Bools, Floats, Ints
from lotwise.concepts.options import ConceptsOptions
from lotwise.contexts.context import Context
from lotwise.contexts.derivation import joined
from lotwise.errors import StoppedError
from lotwise.measures.scorer import Columns, Scorer
from lotwise.mining.chunks import Chunk
from lotwise.mining.miner import Search, Speller
from lotwise.run import Run
from lotwise.sets import Sets
from lotwise.tables.table import Table

_SCORED_AT_ONCE = 4096  # so that threads share a chunk, and the time limit wastes little


@dataclass(frozen=True, eq=False)
class Scored:
    """Concepts in full."""

    intents: Sets
    scores: Columns

    @classmethod
    def joined(cls, parts: Sequence["Scored"]) -> "Scored":
        scores = {name: np.concatenate([part.scores[name] for part in parts]) for name in parts[0].scores}
        return cls(joined([part.intents for part in parts], parts[0].intents.universe), scores)

    def take(self, indices: Ints) -> "Scored":
        return Scored(self.intents.take(indices), _selected(self.scores, indices))

    def slice(self, start: int, stop: int) -> "Scored":
        return Scored(self.intents.slice(start, stop), _selected(self.scores, slice(start, stop)))


@dataclass(frozen=True, eq=False)
class Kept:
    """Concepts in their compact form."""

    chunk: Chunk
    measured: Columns

    def __len__(self) -> int:
        return len(self.chunk)

    @property
    def scores(self) -> Columns:
        return {"support": self.chunk.kept_supports()} | self.measured

    def where(self, wanted: Bools) -> "Kept":
        return self if wanted.all() else Kept(self.chunk.where(wanted), _selected(self.measured, wanted))


def _selected(scores: Columns, which: Any) -> Columns:
    return {name: values[which] for name, values in scores.items()}


class Sieve:
    def __init__(self, table: Table, context: Context, options: ConceptsOptions, run: Run) -> None:
        self.context, self.options, self.run = context, options, run
        self.speller, self._scorer = Speller(context), None
        if measures := options.scored_by:
            self._scorer = Scorer(table, context, measures, positive=options.positive, seed=options.seed, run=run)
        self.timed_out = False

    def sift(
        self, search: Search, most: float = math.inf, by_support: Callable[[Ints], Bools] | None = None
    ) -> Generator[Kept, None, None]:
        """The first `most` concepts that the search finds, less those that fail. At the time limit it ends early."""
        try:
            with closing(search.chunks(most)) as chunks:
                wanted = (chunk.where(by_support(chunk.kept_supports())) if by_support else chunk for chunk in chunks)
                if self._scorer is None:
                    yield from (Kept(chunk, {}) for chunk in wanted)
                else:
                    pieces = (piece for chunk in wanted for piece in chunk.pieces(_SCORED_AT_ONCE))
                    yield from self.run.map(partial(self._scored, self._scorer), pieces)
        except StoppedError:
            self.timed_out = True
        self.timed_out |= not search.complete and self.run.time_is_up()

    def _scored(self, scorer: Scorer, chunk: Chunk) -> Kept:
        parts = [scorer(part.intents) for part in self.speller(chunk)]
        scores = {field: np.concatenate([part[field] for part in parts]) for field in scorer.fields}
        passes = np.ones(len(chunk), np.bool_)
        for measure, threshold in self.options.thresholds.items():
            values = scores[measure].round(12)  # a score that is the threshold may have come out a little past it
            passes &= values <= threshold if measure == "scatter" else values >= threshold
        return Kept(chunk, scores).where(passes)

    def spell_out(self, kept: Kept) -> Iterator[Scored]:
        start = 0
        for part in self.speller(kept.chunk):
            measured = _selected(kept.measured, slice(start, start + len(part)))
            yield Scored(part.intents, {"support": part.supports} | measured)
            start += len(part)

    def nothing(self) -> Scored:
        measured = {field: np.empty(0) for field in (self._scorer.fields if self._scorer else ())}
        return Scored(joined([], self.context.rows.universe), {"support": np.empty(0, np.int64)} | measured)

    def merits(self, scores: Columns) -> Floats:
        """Higher is better. A concept whose measure is undefined comes last."""
        criterion = self.options.criterion
        if criterion == "stability":  # large concepts all round to 1
            merits = np.where(np.isnan(scores["stability_log"]), scores[criterion] * np.inf, scores["stability_log"])
        else:
            merits = -scores[criterion] if criterion == "scatter" else scores[criterion].astype(np.float64)
        return np.asarray(np.where(np.isnan(merits), -np.inf, merits).round(12))

    def best_merits(self, supports: Ints) -> Floats:
        """No concept of at most this support has more merit."""
        criterion, rows = self.options.criterion, self.context.rows
        if criterion == "stability" and not (rows.sizes() == rows.universe).any():
            return np.where(supports == 0, np.inf, supports)  # the empty subset of an extent loses its intent
        if criterion == "support":
            return supports.astype(np.float64)
        if criterion == "quality" and self._scorer:
            return self._scorer.classes.best_quality(supports).round(12)
        return np.full(len(supports), {"stability": np.inf, "scatter": 0.0}.get(criterion, 1.0))
