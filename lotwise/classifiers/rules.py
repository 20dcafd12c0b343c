"""Test theory's complete system of shortest decision rules (section 2 of the subgroup discovery paper).

Each row gets a rule: some of its own attributes, such that every row of another class lacks one of them. That is a set
cover. A greedy cover comes first, and a depth-first search then looks for shorter ones while its work lasts.
"""

import math
from typing import NamedTuple

import numpy as np

from lotwise.arrays import Bools, Indices, Ints, Words
from lotwise.classifiers.schema import ClassifierOptions
from lotwise.classifiers.training import Examples, Learnt, voters
from lotwise.contexts.clarify import distinct_sets
from lotwise.errors import TooLargeError
from lotwise.kernels import kernel, lean_step, lowest_bit, must_stop, popcount
from lotwise.run import Run
from lotwise.sets import Sets

MAX_WORK = 2e11  # distinct rows² × attributes
_SEARCH_WORK = 5e7  # words read by the searches of all the rows together
_SAMPLE_ROWS, _SAMPLE_CELLS = 2500, 20_000_000


class _Table(NamedTuple):
    offsets: Ints  # by row, into `attributes`
    attributes: Indices
    labels: Ints
    columns: Words  # by attribute: the rows that have it
    members: Words  # by class: its rows


class _Search(NamedTuple):
    rivals: Words  # by depth: the rows of other classes that the rule so far admits
    allies: Words  # the rows of its own class that the greedy rule admits
    places: Ints  # by depth: the attribute being tried, as a place among the row's own
    rule: Indices


def learn_rules(examples: Examples, options: ClassifierOptions, run: Run) -> Learnt:
    cells, labels, weights = examples.decision_table()
    if len(cells) * cells.size > MAX_WORK:
        raise TooLargeError(
            f"rules compare every two rows, and {len(cells):,} distinct rows of {cells.shape[1]:,} attributes are too "
            "many; use the method tree or mdl, or fewer cuts",
            field="method",
        )
    rules, shortest = shortest_rules(cells, labels, options.effort * _SEARCH_WORK, run)
    # A row without readings has an empty rule, which would vote on every part.
    system = distinct_sets(rules.take(np.flatnonzero(cells.any(axis=1))))[0]
    ensemble = voters(examples, system, examples.class_counts(system, run), options.voting)
    lengths = rules.sizes()
    optimal = bool(shortest[lengths == lengths.max()].any())
    return Learnt(ensemble, average_depth=float(np.average(lengths, weights=weights)), optimal=optimal)


def sampled_rules(examples: Examples, effort: float, run: Run) -> Sets:
    """Short rules from as many rows as is quick, as candidates for another method."""
    attributes = max(len(examples.context.conditions), 1)
    most = min(_SAMPLE_ROWS * math.sqrt(effort), _SAMPLE_CELLS / attributes)
    cells, labels, _ = examples.sample(max(int(most), examples.classes)).decision_table()
    return distinct_sets(shortest_rules(cells, labels, effort * _SEARCH_WORK / 20, run)[0])[0]


def shortest_rules(cells: Bools, labels: Ints, work: float, run: Run) -> tuple[Sets, Bools]:
    """A rule for each row, and whether it is proven shortest.

    A row of another class that has all of a row's attributes can't be shut out, so it is let in.
    """
    rows = Sets.from_dense(cells)
    members = Sets.from_dense(labels == np.arange(labels.max() + 1)[:, None]).bitsets()
    table = _Table(rows.offsets, rows.members, labels, rows.transposed().bitsets(), members)
    depth, words = int(rows.sizes().max()) + 1, members.shape[1]
    search = _Search(
        np.empty((depth + 1, words), np.uint64),
        np.empty(words, np.uint64),
        np.empty(depth, np.int64),
        np.empty(depth, np.int32),
    )
    chosen, shortest = np.zeros(cells.shape, np.bool_), np.zeros(len(rows), np.bool_)
    _find_rules(table, search, int(work / len(rows)), chosen, shortest, run.flag)
    run.check()
    return Sets.from_dense(chosen), shortest


@lean_step
def _start(table: _Table, search: _Search, row: int) -> bool:
    """Returns whether the row has rivals."""
    rivals, own = search.rivals[0], table.members[table.labels[row]]
    for word in range(len(own)):
        rivals[word], search.allies[word] = 0, own[word]
    for position in range(table.offsets[row], table.offsets[row + 1]):
        column = table.columns[table.attributes[position]]
        for word in range(len(own)):
            rivals[word] |= ~column[word]
    found = np.uint64(0)
    for word in range(len(own)):
        everyone = np.uint64(0)
        for label in range(len(table.members)):
            everyone |= table.members[label, word]
        rivals[word] &= everyone & ~own[word]
        found |= rivals[word]
    return bool(found)


@lean_step
def _narrow(table: _Table, search: _Search, depth: int, attribute: int) -> bool:
    """Add an attribute to the rule. Returns whether rivals are left."""
    left = np.uint64(0)
    for word in range(len(search.allies)):
        search.rivals[depth + 1, word] = search.rivals[depth, word] & table.columns[attribute, word]
        left |= search.rivals[depth + 1, word]
    return bool(left)


@lean_step
def _greedy(table: _Table, search: _Search, row: int) -> int:
    """Take the attribute that leaves the fewest rivals, then the most allies, until none is left."""
    length, rivals_left = 0, True
    while rivals_left:
        best, least = 0, np.inf
        for position in range(table.offsets[row], table.offsets[row + 1]):
            attribute, rivals, allies = table.attributes[position], 0, 0
            for word in range(len(search.allies)):
                rivals += popcount(search.rivals[length, word] & table.columns[attribute, word])
                allies += popcount(search.allies[word] & table.columns[attribute, word])
            if rivals + 1 / (allies + 1) < least:
                best, least = attribute, rivals + 1 / (allies + 1)
        for word in range(len(search.allies)):
            search.allies[word] &= table.columns[best, word]
        rivals_left = _narrow(table, search, length, best)
        search.rule[length] = best
        length += 1
    return length


@lean_step
def _without_redundant(table: _Table, search: _Search, length: int) -> int:
    for index in range(length - 2, -1, -1):
        admitted = np.uint64(0)
        for word in range(len(search.allies)):
            rivals = search.rivals[index, word]
            for later in range(index + 1, length):
                rivals &= table.columns[search.rule[later], word]
            admitted |= rivals
        if not admitted:
            length -= 1
            search.rule[index] = search.rule[length]
    return length


@lean_step
def _first_rival(search: _Search, depth: int) -> tuple[int, np.uint64]:
    word = 0
    while not search.rivals[depth, word]:
        word += 1
    return word, np.uint64(1) << np.uint64(lowest_bit(search.rivals[depth, word]))


@lean_step
def _shorten(table: _Table, search: _Search, row: int, length: int, work: int) -> tuple[int, bool]:
    """Some attribute must shut out the first rival, so only those are tried. Also returns whether the search ended."""
    depth, places = 0, search.places
    places[0] = table.offsets[row] - 1
    while depth >= 0 and work > 0:
        word, rival = _first_rival(search, depth)
        places[depth] += 1
        while places[depth] < table.offsets[row + 1] and table.columns[table.attributes[places[depth]], word] & rival:
            places[depth] += 1
        work -= len(search.allies) + 16
        if places[depth] == table.offsets[row + 1] or depth + 1 >= length:
            depth -= 1
        elif not _narrow(table, search, depth, table.attributes[places[depth]]):
            length = depth + 1
            for index in range(length):
                search.rule[index] = table.attributes[places[index]]
        elif depth + 2 < length:
            depth += 1
            places[depth] = table.offsets[row] - 1
    return length, depth < 0


@kernel
def _find_rules(table: _Table, search: _Search, work: int, chosen: Bools, shortest: Bools, flag: Indices) -> None:
    for row in range(len(chosen)):
        if must_stop(flag):
            return
        length, shortest[row] = 0, True
        if _start(table, search, row):
            length = _without_redundant(table, search, _greedy(table, search, row))
            length, shortest[row] = _shorten(table, search, row, length, work)
        for index in range(length):
            chosen[row, search.rule[index]] = True
