"""The smallest support set of a small table, as an integer program.

Each pair of rows from different classes needs a cut that separates it. Few of these constraints bind, so the program
starts with the pairs that the fewest cuts separate, and takes in others only when a solution leaves them together.
"""

from dataclasses import replace

import numpy as np

from lotwise.arrays import Bools, Bytes, Indices, Ints
from lotwise.contexts import pairs
from lotwise.contexts.attributes import number_tests
from lotwise.contexts.candidates import Candidates
from lotwise.contexts.clarify import distinct_sets
from lotwise.contexts.decimals import short_decimal
from lotwise.contexts.support_set import SupportSet, support_set
from lotwise.errors import TooLargeError
from lotwise.run import Run
from lotwise.sets import Sets
from lotwise.tables.table import Table

MAX_PAIRS_BY_CUTS = 20_000_000
_PAIRS_A_ROUND = 40
_ROUNDS = 30
_NODES = 20_000


def minimum_support_set(table: Table, classes: Indices, run: Run, field: str) -> SupportSet:
    """It is `complete` when it is proved to be smallest. Otherwise it is the greedy one."""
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
    separates = _separating_cuts(sides, blocks)
    chosen, proved = _fewer_than(len(greedy.cuts), separates, run)
    if chosen is None:
        return replace(greedy, complete=proved)
    chosen = chosen[np.argsort(-separates[:, chosen].sum(axis=0), kind="stable")]
    return SupportSet.of([cuts[cut] for cut in chosen], pairs.tally(blocks, sides[chosen], run), complete=True)


def _separating_cuts(sides: Bytes, blocks: Sets) -> Bools:
    """Pairs × cuts, for the pairs that can be separated, the hardest first whatever the order of the rows."""
    by_row = sides.T
    met = [by_row[blocks[half]][:, None] | by_row[blocks[half + 1]] for half in range(0, len(blocks), 2)]
    separates = np.concatenate([each.reshape(-1, len(sides)) for each in met]) == pairs.LOW | pairs.HIGH
    distinct, _ = distinct_sets(Sets.from_dense(separates))
    sizes = distinct.sizes()
    return distinct.take(np.argsort(sizes, kind="stable")[np.count_nonzero(sizes == 0) :]).dense()


def _fewer_than(known: int, separates: Bools, run: Run) -> tuple[Ints | None, bool]:
    """The fewest cuts if that is below `known`, and whether the search ran to its end."""
    import highspy

    solver, count = highspy.Highs(), separates.shape[1]
    cuts, ones = np.arange(count, dtype=np.int32), np.ones(count)
    solver.silent()
    solver.addVars(count, np.zeros(count), ones)
    solver.changeColsCost(count, cuts, ones)
    solver.changeColsIntegrality(count, cuts, ones.astype(np.uint8))
    solver.addRow(0, known - 1, count, cuts, ones)
    solver.cbMipInterrupt.subscribe(lambda event: event.interrupt(bool(run.flag[0])))
    together, nodes = np.arange(len(separates)), _NODES
    for _ in range(_ROUNDS):
        for pair in together[:_PAIRS_A_ROUND]:
            solver.addRow(1, np.inf, int(separates[pair].sum()), cuts[separates[pair]], ones[separates[pair]])
        solver.setOptionValue("mip_max_nodes", max(nodes, 1))
        solver.run()
        run.check()
        if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            return None, solver.getModelStatus() == highspy.HighsModelStatus.kInfeasible
        nodes -= solver.getInfo().mip_node_count
        chosen = np.flatnonzero(np.array(solver.getSolution().col_value) > 0.5)
        together = np.flatnonzero(~separates[:, chosen].any(axis=1))
        if not len(together):
            return chosen, True
    return None, False
