"""The state of a depth-first walk over the tree of concepts: where it is, what it found, and when it pauses.

A node's children are named by their pivots, so a range of pivots for each depth says where a walk starts and ends.
"""

from typing import NamedTuple

from lotwise.arrays import Indices, Ints
from lotwise.kernels import lean_step, must_stop

# The places in `Walk.tally`. Work is counted in words read, or their equal.
ENTERED, LEAVES, ADDED, WORK, WORK_TO_START = range(5)
FINISHED = -1  # in place of the depth at which a walk paused

_WORK_OF_A_NODE = 30
_WORK_OF_A_LISTED_ATTRIBUTE = 8
_PAYBACK = 5  # a walk may do this many times the work of reaching its start, whatever its budget


class Walk(NamedTuple):
    min_support: int
    budget: int
    listing: bool  # otherwise it only counts
    retraced: int  # the first nodes entered are those that lead to the start
    flag: Indices
    tally: Ints
    # By depth: the pivots still to be tried, and the size of the parent's intent.
    next_pivots: Ints
    stop_pivots: Ints
    sizes: Ints
    # By node entered, when listing. `added` holds the attributes that each one adds to its parent's intent.
    depths: Indices
    supports: Indices
    offsets: Ints
    added: Indices


@lean_step
def add_attribute(walk: Walk, attribute: int) -> None:
    """Put an attribute into the intent of the node that is about to be entered."""
    walk.added[walk.tally[ADDED]] = attribute
    walk.tally[ADDED] += 1


@lean_step
def enter(walk: Walk, depth: int, support: int, pivots: int) -> bool:
    """Record a node, and say whether it is new. A node that is only retraced keeps its given range of pivots."""
    node = walk.tally[ENTERED]
    walk.tally[ENTERED] = node + 1
    walk.tally[WORK] += _WORK_OF_A_NODE
    if walk.listing:
        walk.depths[node], walk.supports[node], walk.offsets[node + 1] = depth, support, walk.tally[ADDED]
        walk.sizes[depth + 1] = walk.sizes[depth] + walk.tally[ADDED] - walk.offsets[node]
        walk.tally[WORK] += _WORK_OF_A_LISTED_ATTRIBUTE * walk.sizes[depth + 1]
    if node < walk.retraced:
        return False
    walk.next_pivots[depth], walk.stop_pivots[depth] = 0, pivots
    return True


@lean_step
def must_pause(walk: Walk) -> bool:
    """Whether to stop before the next node. A walk gets past its start first, so that every walk advances."""
    if walk.tally[ENTERED] <= walk.retraced:
        walk.tally[WORK_TO_START] = walk.tally[WORK]
        return False
    if walk.listing and (walk.tally[ENTERED] == len(walk.depths) or 2 * walk.tally[ADDED] > len(walk.added)):
        return True
    return walk.tally[WORK] > walk.budget + _PAYBACK * walk.tally[WORK_TO_START] or must_stop(walk.flag)
