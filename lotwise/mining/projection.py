"""A sparse child's own rows: the conditional database of LCM (Uno, Kiyomi and Arimura 2004).

Rows with the same candidates fall into the same concepts from here on. So they are merged into one, which has the
sum of their weights and the attributes that they share.
"""

import numpy as np

from lotwise.arrays import Words
from lotwise.kernels import kernel, lean_step
from lotwise.mining.census import Census, Child, SparseRows
from lotwise.mining.loops import BLOCK, HALF, Unsigned, signed, span

_SLOTS_FOR_A_ROW = 4


@kernel
def project(child: Child, census: Census) -> SparseRows:
    attributes = child.earlier + child.candidates
    node = SparseRows(
        np.empty(child.rows, np.uint32),
        np.empty(child.rows, np.uint32),
        np.empty(child.cells + BLOCK, np.uint32),
        np.empty(child.rows, np.uint32),
        np.empty(attributes, np.int32),
        np.empty(attributes, np.uint32),
        np.empty(attributes, np.uint32),
        np.empty(attributes, np.uint32),
        np.empty(child.cells, np.uint32),
    )
    hashes = np.empty(child.rows, np.uint64)
    _copy_attributes(child, census, node)
    _copy_rows(child, census, node, hashes)
    _merge_rows(child, census, node, hashes, np.empty(_SLOTS_FOR_A_ROW * child.rows, np.uint32))
    _list_holders(child, census, node)
    return node


@lean_step
def _copy_attributes(child: Child, census: Census, node: SparseRows) -> None:
    """Each candidate also gets a scattered key. A row's hash is the sum of its keys."""
    for number in range(len(node.names)):
        is_candidate = np.uint64(number >= child.earlier)
        node.names[number], node.supports[number] = census.names[number], census.supports[number] * is_candidate
        mixed = np.uint64(number + 1) * np.uint64(0x9E3779B97F4A7C15)
        census.keys[number] = (mixed ^ mixed >> HALF) * np.uint64(0xBF58476D1CE4E5B9) * is_candidate


@lean_step
def _copy_rows(child: Child, census: Census, node: SparseRows, hashes: Words) -> None:
    for row in range(child.rows):
        node.stops[row], hashes[row] = 0, 0
    for cell in range(child.cells):
        node.members[cell] = census.members[cell]
        node.stops[census.owners[cell]] = cell + 1
        hashes[census.owners[cell]] += census.keys[census.members[cell]]
    end = np.uint32(0)
    for row in range(child.rows):
        node.starts[row], node.weights[row] = end, census.weights[row]
        node.stops[row] = end = max(end, node.stops[row])


@lean_step
def _merge_rows(child: Child, census: Census, node: SparseRows, hashes: Words, table: Unsigned) -> None:
    """A row that is merged into another keeps its place, with no weight."""
    vacant = child.rows
    for slot in range(len(table)):
        table[slot] = vacant
    for row in range(child.rows):
        slot = signed((hashes[row] >> HALF) * np.uint64(len(table)) >> HALF)
        while table[slot] != vacant:
            twin = signed(table[slot])
            if hashes[twin] == hashes[row] and _absorb(node, twin, row, child.earlier, census.counts):
                break
            slot = slot + 1 if slot + 1 < len(table) else 0
        else:
            table[slot] = row


@lean_step
def _absorb(node: SparseRows, row: int, other: int, first_candidate: int, marks: Unsigned) -> bool:
    """Merge the other row into this one, if they have the same candidates."""
    unmatched = 0
    for position in span(node.starts[other], node.stops[other]):
        marks[node.members[position]] = 1
        unmatched += node.members[position] >= first_candidate
    for position in span(node.starts[row], node.stops[row]):
        unmatched += (node.members[position] >= first_candidate) * (-1 if marks[node.members[position]] else 1)
    if unmatched == 0:
        end = np.uint64(node.starts[row])
        for position in span(node.starts[row], node.stops[row]):
            node.members[end] = attribute = node.members[position]
            end += np.uint64(marks[attribute])
        node.stops[row] = end
        node.weights[row], node.weights[other] = node.weights[row] + node.weights[other], 0
    for position in span(node.starts[other], node.stops[other]):
        marks[node.members[position]] = 0
    return unmatched == 0


@lean_step
def _list_holders(child: Child, census: Census, node: SparseRows) -> None:
    """LCM's occurrence delivery: two passes over the cells give every attribute's rows."""
    for number in range(len(node.names)):
        node.holder_stops[number] = 0
    for cell in range(child.cells):
        node.holder_stops[census.members[cell]] += 1
    end = 0
    for number in range(len(node.names)):
        node.holder_starts[number], node.holder_stops[number], end = end, end, end + node.holder_stops[number]
    for cell in range(child.cells):
        number, row = census.members[cell], census.owners[cell]
        node.holders[node.holder_stops[number]] = row
        node.holder_stops[number] += node.weights[row] != 0
