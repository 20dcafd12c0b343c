from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np
import pytest

from lotwise.cobweb import growth
from lotwise.cobweb.growth import category_utilities, grow
from lotwise.cobweb.nodes import NONE, ROOT
from lotwise.run import Run
from lotwise.sets import Sets


@dataclass(eq=False)
class Node:
    rows: list[int]
    children: list["Node"] = field(default_factory=list)


class Reference:
    """COBWEB by the book, in exact fractions. A newer child comes first, and the first of equals wins."""

    def __init__(self, cells, copies, weights):
        self.cells, self.copies, self.weights = cells, copies, weights
        self.root, self.operations = Node([]), set()
        for row in range(len(cells)):
            self.insert(self.root, row)

    def guesses(self, rows):
        counts = self.copies[rows] @ self.cells[rows]
        return Fraction(int(self.weights @ counts**2), int(self.copies[rows].sum()) ** 2)

    def utility(self, parts):
        whole = [row for part in parts for row in part]
        gains = (int(self.copies[part].sum()) * (self.guesses(part) - self.guesses(whole)) for part in parts)
        return sum(gains) / int(self.copies[whole].sum()) / len(parts)

    def placed(self, children, host, row):
        return self.utility([[*child.rows, row] if child is host else child.rows for child in children])

    def choices(self, node, row):
        """Each operation's name, the children that it leaves, and the one that takes the row."""
        best = max(node.children, key=lambda host: self.placed(node.children, host, row))
        others = [child for child in node.children if child is not best]
        if others:
            yield "place", node.children, best
        yield "create", [new := Node([]), *node.children], new
        if len(others) > 1:
            second = max(others, key=lambda host: self.placed(node.children, host, row))
            merged = Node(best.rows + second.rows, [second, best])
            yield "merge", [merged, *(child for child in others if child is not second)], merged
        if best.children:
            promoted = best.children[::-1] + others
            yield from (("split", promoted, host) for host in promoted)

    def insert(self, node, row):
        if node.rows:
            node.children = node.children or [Node(list(node.rows))]
            operation, node.children, host = max(self.choices(node, row), key=lambda c: self.placed(*c[1:], row))
            self.operations.add(operation)
            if operation == "split":
                return self.insert(node, row)
            self.insert(host, row)
        return node.rows.append(row)

    def extents(self, node):
        return {frozenset(node.rows)}.union(*map(self.extents, node.children))


def random_rows(seed, rows=45):
    random = np.random.default_rng(seed)
    cells = random.permutation(np.unique(random.random((rows, 7)) < 0.4, axis=0))
    return cells, random.integers(1, 2 + seed % 3, len(cells)), random.integers(1, 3, 7)


def extents(tree):
    found = {}
    for row, node in enumerate(tree.leaves.tolist()):
        while node != NONE:
            found.setdefault(node, []).append(row)
            node = int(tree.parents[node])
    return found


def test_the_tree_equals_the_reference_and_all_four_operations_occur():
    operations = set()
    for seed in range(9):
        cells, copies, weights = random_rows(seed)
        tree, reference = grow(Sets.from_dense(cells), copies, weights, Run().flag), Reference(cells, copies, weights)
        assert set(map(frozenset, extents(tree).values())) == reference.extents(reference.root)
        utility = reference.utility([child.rows for child in reference.root.children])
        assert category_utilities(tree)[ROOT] == pytest.approx(float(utility))
        operations |= reference.operations
    assert operations == {"place", "create", "merge", "split"}


@pytest.mark.parametrize("max_counts", [growth.MAX_COUNTS, 150])
def test_each_node_counts_its_rows_even_when_the_nodes_run_out(monkeypatch, max_counts):
    monkeypatch.setattr(growth, "MAX_COUNTS", max_counts)
    cells, copies, weights = random_rows(1, rows=200)
    tree = grow(Sets.from_dense(cells), copies, weights, Run().flag)
    assert tree.counts.size <= max_counts
    for node, rows in extents(tree).items():
        counts = copies[rows] @ cells[rows]
        assert tree.counts[node].tolist() == counts.tolist()
        assert (tree.sizes[node], tree.squares[node]) == (copies[rows].sum(), weights @ counts**2)
