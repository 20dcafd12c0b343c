"""The arrays of a COBWEB tree, and the steps that change its shape."""

from typing import NamedTuple

import numpy as np

from lotwise.arrays import Indices, Ints
from lotwise.kernels import lean_step

ROOT, NONE = 0, -1


class Tree(NamedTuple):
    """Arrays by node. The root's siblings are the unused nodes."""

    counts: Indices  # (nodes, attributes)
    sizes: Ints
    squares: Ints  # the weighted sum of the squared counts
    parents: Ints
    first_child: Ints
    next_sibling: Ints
    founders: Ints  # the row that a leaf was made for
    leaves: Ints  # by row
    weights: Ints  # by attribute


def empty_tree(nodes: int, rows: int, weights: Ints) -> Tree:
    sizes, squares = np.zeros((2, nodes), np.int64)
    parents, first_child, founders = np.full((3, nodes), NONE)
    counts, leaves = np.zeros((nodes, len(weights)), np.int32), np.zeros(rows, np.int64)
    return Tree(counts, sizes, squares, parents, first_child, np.arange(1, nodes + 1), founders, leaves, weights)


@lean_step
def product(tree: Tree, first: int, second: int) -> int:
    """The weighted sum of the products of two nodes' counts."""
    total = 0
    for attribute in range(len(tree.weights)):
        total += tree.weights[attribute] * tree.counts[first, attribute] * tree.counts[second, attribute]
    return total


@lean_step
def new_child(tree: Tree, parent: int) -> int:
    child = int(tree.next_sibling[ROOT])
    tree.next_sibling[ROOT] = tree.next_sibling[child]
    _link(tree, parent, child)
    return child


@lean_step
def push_down(tree: Tree, leaf: int) -> None:
    """Give a leaf a copy of itself as its first child."""
    child = new_child(tree, leaf)
    _absorb(tree, child, leaf)
    tree.founders[child] = tree.founders[leaf]
    tree.leaves[tree.founders[leaf]] = child


@lean_step
def adopt(tree: Tree, parent: int, sibling: int) -> None:
    _unlink(tree, sibling)
    _link(tree, parent, sibling)
    _absorb(tree, parent, sibling)


@lean_step
def split(tree: Tree, node: int) -> None:
    """Put a node's children in its place, and hand it back empty to the unused nodes."""
    while tree.first_child[node] != NONE:
        child = tree.first_child[node]
        _unlink(tree, child)
        _link(tree, tree.parents[node], child)
    _unlink(tree, node)
    tree.parents[node] = NONE
    tree.sizes[node] = tree.squares[node] = 0
    for attribute in range(len(tree.weights)):
        tree.counts[node, attribute] = 0
    tree.next_sibling[node], tree.next_sibling[ROOT] = tree.next_sibling[ROOT], node


@lean_step
def _absorb(tree: Tree, node: int, other: int) -> None:
    tree.squares[node] += tree.squares[other] + 2 * product(tree, node, other)
    tree.sizes[node] += tree.sizes[other]
    for attribute in range(len(tree.weights)):
        tree.counts[node, attribute] += tree.counts[other, attribute]


@lean_step
def _link(tree: Tree, parent: int, child: int) -> None:
    tree.parents[child], tree.next_sibling[child], tree.first_child[parent] = parent, tree.first_child[parent], child


@lean_step
def _unlink(tree: Tree, child: int) -> None:
    before = tree.first_child[tree.parents[child]]
    if before == child:
        tree.first_child[tree.parents[child]] = tree.next_sibling[child]
        return
    while tree.next_sibling[before] != child:
        before = tree.next_sibling[before]
    tree.next_sibling[before] = tree.next_sibling[child]
