"""The part of a tree that is reported."""

from typing import NamedTuple

import numpy as np

from lotwise.arrays import Ints
from lotwise.cobweb.nodes import NONE, ROOT, Tree
from lotwise.sets import Sets


class Outline(NamedTuple):
    """Concepts are numbered so that each is followed by its descendants, larger children first."""

    nodes: list[int]  # in the tree
    paths: Sets  # the concepts from the root down to each
    of_row: Ints  # for each of the tree's rows, the smallest concept that holds it


def outline_of(tree: Tree, count: int) -> Outline:
    """The root, the top level, and then the largest nodes. A parent outweighs its children, so none is missed."""
    used = np.flatnonzero(tree.sizes)
    paths: dict[int, tuple[int, ...]] = {NONE: ()}
    ranked = used[np.lexsort([-tree.sizes[used], tree.parents[used] > ROOT])[:count]].tolist()
    for rank, node in enumerate(ranked):
        paths[node] = (*paths[tree.parents[node]], rank)
    nodes = sorted(ranked, key=paths.__getitem__)
    concepts = np.full(len(tree.sizes), NONE)
    concepts[nodes] = range(len(nodes))
    holders = tree.leaves.copy()
    while (hidden := concepts[holders] == NONE).any():
        holders[hidden] = tree.parents[holders[hidden]]
    by_rank = concepts[ranked]
    return Outline(
        nodes, Sets.from_lists((by_rank[list(paths[node])] for node in nodes), len(nodes)), concepts[holders]
    )
