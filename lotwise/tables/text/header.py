"""Which row is the header: of those above the first parts, the one that names the most columns."""

import numpy as np

from lotwise.tables.text.quantities import quantity
from lotwise.tables.text.sample import COLUMNS_SEEN, Sample
from lotwise.tables.vocabulary import meaning

RUN = 3  # this many parts in a row show that the data has begun
_CANDIDATES = 12
_MANY_COLUMNS = 12


def find_header(top: Sample, stop: int) -> int | None:
    """The header's index in the sample, if there is one before `stop`."""
    if not top.numeric.any():
        return _header_of_text(top, stop)
    start = _start_of_parts(top, stop)
    promising = np.argsort(-(top.misfits + top.filled)[:start], kind="stable")[:_CANDIDATES].tolist()
    candidates = [index for index in promising if _may_head(top, index)]
    if start < stop and _numbers_are_names(top, start) and all(top.is_sparse[candidates]):
        return start
    # Of two rows that name as much, the first is the header, unless a blank line parts them.
    blocks = np.cumsum(np.diff(top.rows, prepend=top.rows[0]) > 1)
    return max(candidates, key=lambda index: (_naming(top, index), blocks[index], -index), default=None)


def _start_of_parts(top: Sample, stop: int) -> int:
    """Where the first run of parts starts."""
    run = 0
    for index in range(stop):
        run = run + 1 if top.is_part(index) and not top.is_sparse[index] else 0
        if run == RUN:
            return _past_details(top, index + 1 - run, stop)
    return stop - run


def _past_details(top: Sample, start: int, stop: int) -> int:
    """Details such as `Lot,27` can look like parts. Then a better header than any above them is still to come."""
    later = start + np.flatnonzero(top.misfits[start:stop] == top.numeric.sum())
    for index in later[:1].tolist():
        heads_more = top.regular[index:].sum() > index - start or top.names_ids(index)
        if heads_more and all(_naming(top, index) > _naming(top, above) for above in range(start)):
            return int(index) + 1
    return start


def _may_head(top: Sample, index: int) -> bool:
    """A row that differs from a part only by a stray word or a gap is no header."""
    words = [cell for _, cell in top.named(index)]
    if not words:
        return False
    mostly_words = top.misfits[index] >= top.numbers[top.numeric, index].sum()
    return bool(mostly_words or any(map(meaning, words)) or _numbers_are_names(top, index))


def _naming(top: Sample, index: int) -> float:
    """How much a row looks like the names of the columns."""
    cells, words, label = top.cells(index), top.named(index), top.label(index)
    names = {cell for column, cell in words if top.numeric[column] and not quantity(cell)}
    meanings = {meaning(cell) for _, cell in words} - {None}
    score = len(set(cells[: top.width]) - {""}) + len(names) + 1.5 * top.names_ids(index)
    is_legend = label and label[0] != "aside" and len(meanings) < 2
    return score / 2 if is_legend or any(cell.endswith(":") for cell in cells) else score


def _numbers_are_names(top: Sample, index: int) -> bool:
    """Whether a row of numbers heads the others: test numbers that rise, or items over 0s and 1s."""
    columns = top.numeric & top.numbers[:, index]
    names, below = top.values[columns, index], top.values[columns, index + 1 :]
    if len(set(names.tolist())) < len(names) or not below.size:
        return False
    if np.any(names > 1) and np.all((below == 0) | (below == 1) | np.isnan(below)):
        return True
    rising = np.all(below[1:] > below[:-1], axis=0)
    steady = np.all(names == np.floor(names)) or len(names) > _MANY_COLUMNS
    return bool(len(names) >= RUN and steady and np.all(names[1:] > names[:-1]) and not rising.any())


def _header_of_text(top: Sample, stop: int) -> int | None:
    """With no numbers to go by, the header is the first row that is too full for a title."""
    width = min(top.width, COLUMNS_SEEN)
    for index in range(stop):
        cells, label = top.cells(index), top.label(index)
        is_full = 2 * len({cells[0], *filter(None, cells)}) > width
        stands_apart = index + 2 < stop and top.follows_gap(index + 1) and len(cells) < width
        if is_full and not stands_apart and (label is None or label[0] != "aside"):
            return index
    return 0 if stop else None
