"""From a context to its grid, and back."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lotwise.arrays import Indices, Ints
from lotwise.contexts.clarify import distinct_sets
from lotwise.contexts.context import Context
from lotwise.contexts.derivation import SetFamily, extents_of, intents_of
from lotwise.covers.grid import Grid, grid_of, sets_of, submatrix
from lotwise.errors import TooLargeError
from lotwise.sets import Sets

MAX_AREA = 2**32  # distinct rows × distinct attributes: 512 MB of bitsets
_WIDE = 2048  # growing a concept is quadratic in the columns, so past this the shorter side becomes the columns


class _Classes(NamedTuple):
    """Classes of equal sets. The empty set has none."""

    firsts: Ints
    counts: Ints


def _classes(sets: Sets) -> _Classes:
    _, firsts, counts = np.unique(distinct_sets(sets)[1], return_index=True, return_counts=True)
    filled = sets.sizes()[firsts] > 0
    return _Classes(firsts[filled], counts[filled])


@dataclass(frozen=True)
class Clarified:
    """A context and its grid. The grid's columns are attributes, or rows when it is `flipped`."""

    context: Context
    grid: Grid
    origins: Ints
    flipped: bool

    def concepts(self, intents: list[Indices]) -> tuple[Sets, Sets]:
        """The extents and the intents in the context of the concepts with these intents in the grid."""
        context = self.context
        origins = [self.origins[intent] for intent in intents]
        if self.flipped:
            attributes = intents_of(context, sets_of(origins, len(context.rows)))
            return extents_of(context, attributes), attributes
        rows = extents_of(context, sets_of(origins, len(context.columns)))
        return rows, intents_of(context, rows)

    def columns_of(self, intent: Indices) -> Indices:
        """The other way: the columns of the concept with this intent in the context."""
        members = intent
        if self.flipped:
            members = self._columns.intersections(sets_of([intent], len(self.context.columns))).members
        places = np.minimum(np.searchsorted(self.origins, members), len(self.origins) - 1)
        return np.asarray(places[self.origins[places] == members], np.int32)

    @cached_property
    def _columns(self) -> SetFamily:
        return SetFamily(self.context.columns)


def clarify(context: Context) -> Clarified:
    rows, columns = _classes(context.rows), _classes(context.columns)
    height, width = len(rows.firsts), len(columns.firsts)
    if height * width > MAX_AREA:
        message = (
            f"{height:,} distinct rows by {width:,} distinct attributes is past the limit of {MAX_AREA:,} cells; "
            "use method=concise, which has no such limit"
        )
        raise TooLargeError(message, field="method")
    flipped = width > max(height, _WIDE)
    sets, rows, columns = (context.columns, columns, rows) if flipped else (context.rows, rows, columns)
    # Columns keep their order, which breaks ties. Rows stay sorted, which leaves fewer non-zero words.
    order = np.argsort(columns.firsts)
    grid = grid_of(submatrix(sets, rows.firsts, columns.firsts[order]), rows.counts, columns.counts[order])
    return Clarified(context, grid, columns.firsts[order], flipped)
