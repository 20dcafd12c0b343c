"""COBWEB (Fisher 1987), as Algorithm 2 of the subgroup paper gives it.

Each row descends the tree. At every node it takes the operation that leaves the children with the highest category
utility: be placed in a child, create a new child, merge the two best children, or split the best one.

A node of n rows with counts c has the mass sum(c^2) / n, and the category utility of K children is
(the sum of their masses - the parent's mass) / (n K). So a node keeps its sum of squares, and trying a row in a child
costs one look-up for each attribute of the row.
"""

from typing import NamedTuple

import numpy as np

from lotwise.arrays import Floats, Indices, Ints
from lotwise.cobweb.nodes import NONE, ROOT, Tree, adopt, empty_tree, new_child, product, push_down, split
from lotwise.kernels import kernel, lean_step, must_stop
from lotwise.sets import Sets

MAX_COUNTS = 2**26  # nodes x attributes, of four bytes each
_PLACE, _CREATE, _MERGE, _SPLIT = range(4)
_TIE = 1e-13  # of the parent's mass: a smaller gain is rounding, and the earlier choice stands


class _Row(NamedTuple):
    attributes: Indices
    copies: int
    weight: int  # of all its attributes


def grow(rows: Sets, copies: Ints, weights: Ints, flag: Indices) -> Tree:
    """Insert these distinct rows in order. An attribute counts `weights` times in the utility."""
    tree = empty_tree(2 * growing_rows(rows), len(rows), weights)
    _insert_all(tree, rows.offsets, rows.members, copies, flag)
    return tree


def growing_rows(rows: Sets) -> int:
    """How many rows there are nodes for. Any further ones are placed, and leave the shape of the tree alone."""
    return min(len(rows), max(MAX_COUNTS // (2 * rows.universe + 1), 2))


def category_utilities(tree: Tree) -> Floats:
    """Of each node's children, or NaN where it has none."""
    below = tree.parents != NONE
    sizes = np.where(tree.first_child == NONE, np.nan, tree.sizes)
    children = np.bincount(tree.parents[below], minlength=len(sizes))
    masses = np.bincount(tree.parents[below], tree.squares[below] / tree.sizes[below], len(sizes))
    return np.asarray((masses - tree.squares / sizes) / (sizes * children))


@kernel
def _insert_all(tree: Tree, offsets: Ints, members: Indices, copies: Ints, flag: Indices) -> None:
    for index in range(len(copies)):
        if must_stop(flag):
            return
        attributes, weight = members[offsets[index] : offsets[index + 1]], 0
        for attribute in attributes:
            weight += tree.weights[attribute]
        growing = 2 * index < len(tree.sizes)
        tree.leaves[index] = leaf = _descend(tree, _Row(attributes, copies[index], weight), growing)
        if growing:
            tree.founders[leaf] = index


@lean_step
def _descend(tree: Tree, row: _Row, growing: bool) -> int:
    """Add the row to each node on its way down, and return its leaf."""
    node = int(np.int64(ROOT))  # a bare constant would compile every step a second time
    while tree.first_child[node] != NONE or (growing and tree.sizes[node]):
        if tree.first_child[node] == NONE:
            push_down(tree, node)
        operation, best, second = _choose(tree, node, row, growing)
        if operation == _SPLIT:
            split(tree, best)
            continue
        _add(tree, node, row)
        node = best if operation == _PLACE else new_child(tree, node)
        if operation == _MERGE:
            adopt(tree, node, best)
            adopt(tree, node, second)
    _add(tree, node, row)
    return node


@lean_step
def _choose(tree: Tree, node: int, row: _Row, growing: bool) -> tuple[int, int, int]:
    """The best operation, and the two children that suit the row best."""
    parent_mass = _square_with(tree, node, row) / (tree.sizes[node] + row.copies)
    tie = _TIE * parent_mass
    children, masses, best, gain, second = _rank_children(tree, node, row, tie)
    if not growing:
        return _PLACE, best, second
    surplus = masses - parent_mass
    operation, utility = _CREATE, (surplus + row.weight * row.copies) / (children + 1)
    if children > 1 and (surplus + gain) / children >= utility - tie:
        operation, utility = _PLACE, (surplus + gain) / children
    if children > 2:
        merged = (surplus + _merge_gain(tree, best, second, row)) / (children - 1)
        if merged > utility + tie:
            operation, utility = _MERGE, merged
    if tree.first_child[best] != NONE:
        promoted, promoted_masses, _, promoted_gain, _ = _rank_children(tree, best, row, tie)
        # The row goes to the best of the promoted children, or to the runner-up among the present ones.
        gain = max(promoted_gain, _gain(tree, second, row))
        if (surplus - _mass(tree, best) + promoted_masses + gain) / (children + promoted - 1) > utility + tie:
            operation = _SPLIT
    return operation, best, second


@lean_step
def _rank_children(tree: Tree, node: int, row: _Row, tie: float) -> tuple[int, float, int, float, int]:
    """Their number and summed mass, the one whose mass gains most from the row, that gain, and the runner-up."""
    children, masses = 0, 0.0
    best, best_gain, second, second_gain = NONE, -np.inf, NONE, -np.inf
    child = tree.first_child[node]
    while child != NONE:
        children, masses, gain = children + 1, masses + _mass(tree, child), _gain(tree, child, row)
        if gain > best_gain + tie:
            best, best_gain, second, second_gain = child, gain, best, best_gain
        elif gain > second_gain + tie:
            second, second_gain = child, gain
        child = tree.next_sibling[child]
    return children, masses, best, best_gain, second


@lean_step
def _mass(tree: Tree, node: int) -> float:
    return float(tree.squares[node] / tree.sizes[node])


@lean_step
def _gain(tree: Tree, node: int, row: _Row) -> float:
    return float(_square_with(tree, node, row) / (tree.sizes[node] + row.copies) - _mass(tree, node))


@lean_step
def _merge_gain(tree: Tree, first: int, second: int, row: _Row) -> float:
    square = _square_with(tree, first, row) + _square_with(tree, second, row) + 2 * product(tree, first, second)
    mass = (square - row.weight * row.copies * row.copies) / (tree.sizes[first] + tree.sizes[second] + row.copies)
    return float(mass - _mass(tree, first) - _mass(tree, second))


@lean_step
def _square_with(tree: Tree, node: int, row: _Row) -> int:
    """The node's sum of squares, were the row added."""
    shared = 0
    for attribute in row.attributes:
        shared += tree.weights[np.uint32(attribute)] * tree.counts[node, np.uint32(attribute)]
    return int(tree.squares[node] + row.copies * (2 * shared + row.copies * row.weight))


@lean_step
def _add(tree: Tree, node: int, row: _Row) -> None:
    tree.squares[node] = _square_with(tree, node, row)
    tree.sizes[node] += row.copies
    for attribute in row.attributes:
        tree.counts[node, np.uint32(attribute)] += row.copies
